import type { Step } from "../../../replay/step.js";
import type { Write } from "../../../sql/ast.js";
import { isListed, stoppingFilter, tableRole, takesEvent } from "../links/scope.js";
import type { Downstream } from "../model/downstream.js";
import { filterEvent } from "../model/events.js";
import type { Piece } from "../model/pieces.js";
import { loggedText } from "../model/print.js";
import { DM_SOURCE, type DmRule, type DmRuling, drifts, type Judged, sayAbout, sayAt } from "./common.js";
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
    title: "Rows written with a `binlog_format` other than ROW",
    source: `${DM_SOURCE}/syncer/ddl.go`,
    message: "{task} drifts: it skips writes that are logged as statements, so these rows of {table} never reach TiDB.",
    remedy: "Leave `binlog_format` at `ROW`.",
  },
} satisfies Record<string, DmRule>;

const WRITE_EVENTS: Record<string, string> = { UPDATE: "update", DELETE: "delete" };

export function judgeWrite(node: Write, step: Step, downstream: Downstream): Judged[] {
  const { settings, statement, temporary } = step;
  if (temporary || (settings.logsToBinlog && !settings.logsStatements)) return [];
  const { link } = downstream;
  return node.tables
    .map(downstream.alterContext(step).qualify)
    .filter(
      (table) => tableRole(link, table).kind === "real" && takesEvent(link, table, WRITE_EVENTS[node.verb] ?? "insert"),
    )
    .map((table) => {
      const say = sayAt(downstream, statement, table);
      const ruling = say(settings.logsToBinlog ? BINLOG_RULES.statementFormat : BINLOG_RULES.unlogged);
      return { piece: undefined, rulings: [ruling], page: () => say(PAGE_RULES.alterTable) };
    });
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
  if (piece.kind !== "clause") return false;
  const { clause } = piece;
  if (clause.kind === "partition") return /^(analyze|check|optimize|rebuild|repair)$/.test(clause.operation);
  if (clause.kind === "options") return clause.options.every(({ name }) => !/^(CHARSET|COLLATE)$/.test(name));
  return clause.kind === "modifier" || clause.kind === "other";
}
