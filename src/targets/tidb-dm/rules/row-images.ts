import { code } from "../../../base/text.js";
import { mayBeSameTable } from "../../../schema/identity.js";
import { nameKey, sameName } from "../../../sql/names.js";
import { backquote } from "../../../sql/print.js";
import { matchingRoutes } from "../links/scope.js";
import type { Downstream } from "../model/downstream.js";
import type { Piece } from "../model/pieces.js";
import { caveat, columnLabel, DM_SOURCE, type DmRule, type DmRuling, drifts, sayAbout } from "./common.js";

/** What a task does with each row by its columns' names or places. */
export const ROW_IMAGE_RULES = {
  expressionFilter: {
    ...drifts,
    id: "dm/expression-filter",
    title: "Rename or drop a column that an expression filter reads",
    source: `${DM_SOURCE}/syncer/expr_filter_group.go`,
    message:
      "{task} drifts: without {column} its expression filter {filter} matches nothing, so the rows that it kept out reach TiDB.",
    remedy: "Have the task's owner take the column out of {filter} first.",
  },
  extracted: {
    ...caveat,
    id: "dm/extracted-column",
    title: "Add a last column to a table whose route extracts values",
    basis: "inferred",
    source: `${DM_SOURCE}/syncer/syncer.go`,
    message:
      "{task} may drift: its route {route} appends values to each row, and in TiDB {column} would stand after their columns.",
    remedy: "Give it a place with `AFTER`.",
  },
} satisfies Record<string, DmRule>;

export function judgeRowImage(piece: Piece, downstream: Downstream): DmRuling[] {
  if (piece.kind !== "clause") return [];
  const { link } = downstream;
  const { clause, table, before, changes } = piece;
  const say = sayAbout(downstream, piece);
  if (clause.kind === "add-column") {
    const route = matchingRoutes(link, table).find(({ extracts }) => extracts);
    if (!route || clause.position) return [];
    const last = before.complete ? before.columns.at(-1) : undefined;
    const ruling = say(ROW_IMAGE_RULES.extracted, {
      route: code(route.name),
      column: columnLabel(table, clause.column.name),
    });
    const edits =
      last && clause.start < clause.column.start
        ? [{ start: clause.end, end: clause.end, text: ` AFTER ${backquote(last.name)}` }]
        : undefined;
    return [{ ...ruling, fix: edits && { title: "Place the column after the last one of MySQL's", edits } }];
  }
  const lost = changes.flatMap((change) =>
    change.kind === "drop-column" || (change.kind === "rename-column" && !sameName(change.name, change.to))
      ? change.name
      : [],
  );
  return lost.flatMap((name) =>
    link.expressionFilters
      .filter((filter) => mayBeSameTable(filter, table) && filter.columns.includes(nameKey(name)))
      .map(({ id }) => say(ROW_IMAGE_RULES.expressionFilter, { filter: code(id), column: columnLabel(table, name) })),
  );
}
