import { isOneOf } from "../../../base/collections.js";
import { findRowLoss, loggingOf } from "../../../binlog/rows.js";
import type { Step } from "../../../replay/step.js";
import type { Write } from "../../../sql/ast.js";
import { isListed, stoppingFilter, tableRole, takesEvent } from "../links/scope.js";
import type { Downstream } from "../model/downstream.js";
import { filterEvent } from "../model/events.js";
import type { Piece } from "../model/pieces.js";
import { loggedText } from "../model/print.js";
import {
  caveat,
  DM_SOURCE,
  type DmRule,
  type DmRuling,
  drifts,
  EXECUTOR,
  type JudgedPiece,
  sayAbout,
  sayAt,
} from "./common.js";
import { FILTER_RULES, judgeIgnored } from "./filters.js";
import { PAGE_RULES } from "./page.js";
import { SKIP_RULES } from "./skips.js";

/** Changes that never reach DM as row events or DDL. */
export const BINLOG_RULES = {
  unlogged: {
    ...drifts,
    id: "dm/sql-log-bin",
    title: "A change made with `sql_log_bin` off",
    source: `${DM_SOURCE}/syncer/ddl.go`,
    message: "{task} drifts: with `sql_log_bin` off, this change to {table} never reaches TiDB.",
    remedy: "Leave `sql_log_bin` on, or make the same change on TiDB.",
  },
  statementFormat: {
    ...drifts,
    id: "dm/binlog-format",
    title: "Rows written with another `binlog_format` or `binlog_row_image`",
    source: `${DM_SOURCE}/syncer/ddl.go`,
    message: "{task} drifts: it skips writes that are logged as statements, so these rows of {table} never reach TiDB.",
    remedy: "Leave `binlog_format` at `ROW`.",
    cases: {
      image: {
        when: "`binlog_row_image` is MINIMAL",
        basis: "inferred",
        message: "{task} needs whole rows, and cannot copy those of {table} that are logged without all their columns.",
        remedy: "Leave `binlog_row_image` at `FULL`.",
      },
    },
  },
  lostRows: {
    ...drifts,
    id: "dm/lost-rows",
    title: "DDL that removes rows in MySQL, and not in TiDB",
    basis: "inferred",
    source: EXECUTOR,
    message: "{task} drifts: the BLACKHOLE engine discards every row of {table}, and TiDB keeps them.",
    remedy: "Remove the rows with `DELETE FROM` first.",
    cases: {
      values: {
        ...caveat,
        basis: "inferred",
        when: "New LIST partitions hold fewer values, or may",
        message: "MySQL deletes the rows of {table} that no new partition takes. TiDB does not, so {task} may pause.",
        remedy: "List every old value, or delete the other rows first.",
      },
    },
  },
} satisfies Record<string, DmRule>;

const WRITE_EVENTS: Record<string, string> = { UPDATE: "update", DELETE: "delete" };

export function judgeWrite(node: Write, step: Step, downstream: Downstream): JudgedPiece[] {
  const { settings, statement, temporary } = step;
  const logging = loggingOf(settings);
  if (temporary || logging === "rows") return [];
  const { link } = downstream;
  return node.tables
    .map(downstream.alterContext(step).qualify)
    .filter(
      (table) => tableRole(link, table).kind === "real" && takesEvent(link, table, WRITE_EVENTS[node.verb] ?? "insert"),
    )
    .map((table) => {
      const say = sayAt(downstream, statement, table);
      const ruling =
        logging === "nothing"
          ? say(BINLOG_RULES.unlogged)
          : say(BINLOG_RULES.statementFormat, {}, logging === "partial rows" ? "image" : undefined);
      return { piece: undefined, rulings: [ruling], page: () => say(PAGE_RULES.alterTable) };
    });
}

/** TiDB repeats or refuses all other DDL that loses rows. */
export function judgeLostRows(piece: Piece, downstream: Downstream): DmRuling | undefined {
  const losses = piece.changes.map(findRowLoss);
  const say = sayAbout(downstream, piece);
  if (losses.includes("blackhole")) return say(BINLOG_RULES.lostRows);
  const losesValues = losses.includes("lost-list-values") || losses.includes("unknown-list-values");
  return losesValues ? say(BINLOG_RULES.lostRows, {}, "values") : undefined;
}

export function judgeUnlogged(piece: Piece, downstream: Downstream): DmRuling {
  const { link, release } = downstream;
  const say = sayAbout(downstream, piece);
  const names = [piece.table, ...(piece.kind === "rename-table" ? [piece.other] : [])];
  if (!names.some((name) => isListed(link, tableRole(link, name).real))) return say(FILTER_RULES.list);
  const filter = stoppingFilter(link, piece.table, filterEvent(piece, release), loggedText(piece.statement));
  if (filter && filter.action !== "Error") return judgeIgnored(piece, filter, downstream);
  return say(changesNothingInTidb(piece) ? SKIP_RULES.server : BINLOG_RULES.unlogged);
}

/** Storage options and maintenance, which it is wise to keep out of the binlog. */
function changesNothingInTidb(piece: Piece): boolean {
  if (piece.kind === "database")
    return piece.node.verb === "alter" && piece.node.options.every(({ name }) => name === "READ ONLY");
  if (piece.kind !== "clause" || piece.changes.some((change) => findRowLoss(change) === "blackhole")) return false;
  const { clause } = piece;
  if (clause.kind === "partition")
    return isOneOf(clause.operation, ["analyze", "check", "optimize", "rebuild", "repair"]);
  if (clause.kind === "options") return clause.options.every(({ name }) => name !== "CHARSET" && name !== "COLLATE");
  return clause.kind === "modifier" || clause.kind === "other";
}
