import { isOneOf } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import type { Step } from "../../../replay/step.js";
import type { QualifiedName } from "../../../sql/ast.js";
import type { Filter } from "../links/link.js";
import { isListed, stoppingFilter, tableRole, takesRows } from "../links/scope.js";
import { findAftermath } from "../model/aftermath.js";
import type { Downstream } from "../model/downstream.js";
import { filterEvent } from "../model/events.js";
import type { Piece } from "../model/pieces.js";
import {
  DM_SOURCE,
  type DmRule,
  type DmRuling,
  drifts,
  type JudgedPiece,
  leavesRows,
  pauses,
  sayAbout,
  sayAt,
  skipped,
  TIDB_SOURCE,
} from "./common.js";

/** What a task's lists and filters do. Both see the real table behind a working table's name. */
export const FILTER_RULES = {
  list: {
    ...skipped,
    id: "dm/block-allow-list",
    title: "A table or database outside the task",
    source: `${TIDB_SOURCE}/dec3dec3/pkg/util/filter/filter.go`,
    message: "{task} does not copy {table}.",
    cases: {
      full: {
        when: "The task's `task-mode` reads no binlog",
        message: "{task} copies the data once, and reads no binlog.",
      },
      leaves: {
        ...drifts,
        when: "A rename takes a table out of the list",
        message: "{task} drifts: {other} is outside its list, so it skips the rename and TiDB's {table} goes stale.",
        remedy: "Add {other} to the task's block-allow list first.",
      },
      enters: {
        ...pauses,
        when: "A listed table is renamed from, or created `LIKE`, one outside the list",
        message:
          "{task} skips this because {other} is outside its list, and pauses at the first row that TiDB's {table} cannot take.",
        remedy: "Use a full `CREATE TABLE` and `INSERT … SELECT`, or add {other} to the task first.",
      },
      exchange: {
        ...drifts,
        when: "Only one side of an `EXCHANGE PARTITION` is listed",
        message:
          "{task} drifts: {other} is outside its list, so it skips the exchange and TiDB's {table} keeps its old rows.",
        remedy: "Move the rows with `DELETE` and `INSERT … SELECT`.",
      },
    },
  },
  filter: {
    ...skipped,
    id: "dm/event-filter",
    title: "An event that a filter stops",
    source: `${DM_SOURCE}/syncer/filter.go`,
    message: "{task} ignores this, by its filter {filter}.",
    cases: {
      rows: {
        ...leavesRows,
        when: "The ignored statement removes rows",
        message: "{task} ignores this, by its filter {filter}, so TiDB keeps the rows of {table}.",
      },
      misfit: {
        ...pauses,
        when: "Later rows need the ignored change",
        message:
          "{task} ignores this, by its filter {filter}, and pauses at the first row that TiDB's {table} cannot take.",
        remedy: "Make the same change on TiDB first, or take the event out of the filter.",
      },
      unknown: {
        when: "Whether later rows fit depends on an unknown definition",
        class: "type-dependent",
        message:
          "{task} ignores this, by its filter {filter}, and pauses if later rows do not fit the old {table}, which the migrations do not show.",
        remedy: "Add a `baseline` to the config, or make the same change on TiDB first.",
      },
      error: {
        ...pauses,
        when: "The filter's action is `Error`",
        message: "{task} pauses, because its filter {filter} is set to stop at this statement ({event}).",
        remedy: "Agree the change with the task's owner, who can apply it on TiDB and skip the event.",
      },
    },
  },
} satisfies Record<string, DmRule>;

export function judgeWithoutBinlog({ statement }: Step, downstream: Downstream): JudgedPiece[] {
  const ruling = sayAt(downstream, statement)(FILTER_RULES.list, {}, "full");
  return isOneOf(statement.node.kind, ["write", "rollback"])
    ? []
    : [{ piece: undefined, rulings: [ruling], page: () => ruling }];
}

export function judgeList(piece: Piece, downstream: Downstream): DmRuling | undefined {
  const { link } = downstream;
  const isInside = (name: QualifiedName): boolean => isListed(link, tableRole(link, name).real);
  const { table, other = table } = piece;
  const hasTable = isInside(table);
  const say = sayAbout(downstream, piece);
  if (hasTable === isInside(other)) return hasTable ? undefined : say(FILTER_RULES.list);

  const [inside, outside] = hasTable ? [table, other] : [other, table];
  const facts = { table: code(inside.name), other: code(outside.name) };
  const isRename =
    piece.kind === "clause" ? piece.clause.kind === "rename-table" : piece.kind === "rename-table" && !piece.isView;
  if (isRename) return say(FILTER_RULES.list, facts, hasTable ? "leaves" : "enters");
  if (piece.kind === "clause") return say(FILTER_RULES.list, facts, "exchange");
  return piece.kind === "create-table" && hasTable
    ? say(FILTER_RULES.list, facts, "enters")
    : say(FILTER_RULES.list, { table: facts.other });
}

export function judgeFilters(piece: Piece, sql: string, downstream: Downstream): DmRuling | undefined {
  const { link, release } = downstream;
  const roles = [piece.table, ...(piece.other ? [piece.other] : [])].map((name) => tableRole(link, name));
  const isSwap = piece.kind === "rename-table" && roles.some(({ kind }) => kind !== "real");
  if (isSwap) return undefined;
  const event = filterEvent(piece, release);
  const filter = roles.map(({ real }) => stoppingFilter(link, real, event, sql)).find(Boolean);
  if (filter?.action !== "Error") return filter && judgeIgnored(piece, filter, downstream);
  return sayAbout(downstream, piece)(FILTER_RULES.filter, { filter: code(filter.name), event: code(event) }, "error");
}

export function judgeIgnored(piece: Piece, filter: Filter, downstream: Downstream): DmRuling {
  const { link } = downstream;
  const written = piece.kind === "rename-table" ? piece.other : piece.table;
  const isCopied = tableRole(link, written).kind === "real" && takesRows(link, written);
  return sayAbout(downstream, piece)(
    FILTER_RULES.filter,
    { filter: code(filter.name) },
    isCopied ? findAftermath(piece) : undefined,
  );
}
