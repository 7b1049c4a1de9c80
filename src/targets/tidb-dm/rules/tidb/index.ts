import { bare, type Span } from "../../../../base/source.js";
import { code } from "../../../../base/text.js";
import type { Conflict } from "../../../../schema/change.js";
import { findColumn, type Table } from "../../../../schema/table.js";
import type { ColumnDefinition } from "../../../../sql/ast.js";
import { sameName } from "../../../../sql/names.js";
import type { Downstream } from "../../model/downstream.js";
import { collatedIn, collatedInClause } from "../../model/parts.js";
import type { Piece } from "../../model/pieces.js";
import { type DmRule, type DmRuling, type DmSay, pauses, SPLITTER, sayAbout, sending } from "../common.js";
import { PAGE_RULES, pageRuling } from "../page.js";
import { SKIP_RULES } from "../skips.js";
import { judgeConvert, judgeMembers, unsupportedCollation } from "./charsets.js";
import { judgeAddColumn, judgeColumnName, judgeDropColumn, judgeModifyColumn, judgeRenameColumn } from "./columns.js";
import { judgeDefault, judgeSetLiteral, judgeWrappedDefault } from "./defaults.js";
import { judgeGenerated } from "./expressions.js";
import { judgeDropKeyIndex } from "./foreign-keys.js";
import { judgeAddConstraint, judgeConstraint, judgeDropConstraint, judgeDropPrimaryKey } from "./keys.js";
import { judgePartition, judgePartitionBy, PARTITION_RULES } from "./partitions.js";
import { judgeCreateOption, judgeOptions, judgeOther, TABLE_RULES } from "./tables.js";

export const CLAUSE_RULES = {
  clauseOrder: {
    ...pauses,
    id: "dm/clause-order",
    title: "Clauses that work only when MySQL resolves them together",
    source: SPLITTER,
    message: "{task} pauses, because it runs the clauses one at a time, and at this one the {what} {name} {problem}.",
    remedy: "Order the clauses so that each works on its own.",
  },
} satisfies Record<string, DmRule>;

/** What TiDB makes of a piece that reaches it. The first ruling is about the piece itself, the rest about its parts. */
export function judgeOnTidb(piece: Piece, downstream: Downstream): DmRuling[] {
  const say = sayAbout(downstream, piece);
  const conflict = piece.kind === "clause" ? piece.conflict : undefined;
  const own = conflict ? judgeConflict(conflict, say) : (judgeWhole(piece, downstream, say) ?? pageRuling(piece, say));
  const parts = conflict ? [] : judgeParts(piece, downstream, say);
  const isSent = own.class !== "skipped" && own.case !== "lost";
  return [isSent ? sending(own, piece, downstream) : own, ...parts];
}

const judgeConflict = ({ what, name, problem }: Conflict, say: DmSay): DmRuling =>
  say(CLAUSE_RULES.clauseOrder, {
    what,
    name: code(name),
    problem: problem === "exists" ? "still exists" : "does not exist",
  });

function judgeParts(piece: Piece, downstream: Downstream, say: DmSay): DmRuling[] {
  const parts: DmRuling[] = [];
  // The parts of a shadow table's stored clause lie in another statement.
  const isInPlace = piece.kind !== "clause" || piece.span === piece.clause;
  const note = (span: Span, ruling: DmRuling | undefined): void => {
    if (ruling) parts.push(isInPlace ? { ...ruling, span: bare(span) } : ruling);
  };
  const { release, link, schema } = downstream;
  const isStrict =
    link.addsCollations &&
    (piece.kind === "create-table" || (piece.kind === "database" && piece.node.verb === "create"));
  for (const place of piece.kind === "clause" ? collatedInClause(piece.clause) : collatedIn(piece.statement.node))
    note(place, unsupportedCollation(place, isStrict, release, say));
  const noteColumn = (span: Span, column: ColumnDefinition, table: Table): void =>
    note(
      span,
      judgeColumnName(column.name, say) ??
        judgeWrappedDefault(column, piece.table, downstream) ??
        judgeDefault(column, piece.table, release, say) ??
        judgeGenerated(column, table, say) ??
        judgeMembers(column, table, say),
    );
  if (piece.kind === "create-table") {
    const table = piece.changes.findLast(({ kind }) => kind === "create-table")?.table ?? schema.lookUp(piece.table);
    for (const element of piece.node.elements) {
      if (element.kind === "column") noteColumn(element, element, table);
      else note(element, judgeConstraint(element, table, piece, downstream));
    }
    for (const option of piece.node.options) note(option, judgeCreateOption(option, say));
    if (piece.node.partitioning?.subpartitioned) parts.push(say(PARTITION_RULES.partition, {}, "subpartitions"));
  } else if (piece.kind === "clause") {
    const { clause } = piece;
    if ("column" in clause) noteColumn(clause, clause.column, piece.after);
    else if (clause.kind === "column-default")
      note(
        clause,
        judgeSetLiteral(clause.default, findColumn(piece.before, clause.name), piece.table, say) ??
          judgeDefault(clause, piece.table, release, say),
      );
    else if (clause.kind === "rename-column") note(clause, judgeColumnName(clause.to, say));
  }
  return parts;
}

function judgeWhole(piece: Piece, downstream: Downstream, say: DmSay): DmRuling | undefined {
  if (piece.kind === "rename-table" && piece.isView) return say(SKIP_RULES.view, {}, "renamed");
  if (piece.kind !== "clause") return undefined;
  const { clause } = piece;
  switch (clause.kind) {
    case "add-column":
      return judgeAddColumn(clause.column, piece, say);
    case "change-column":
      return judgeModifyColumn(clause, piece, downstream);
    case "rename-column":
      return judgeRenameColumn(clause.name, piece, say);
    case "drop-column":
      return judgeDropColumn(clause.name, piece, downstream, say);
    case "drop-index":
      return sameName(clause.name, "PRIMARY")
        ? judgeDropPrimaryKey(piece, downstream, say)
        : judgeDropKeyIndex(clause.name, piece, downstream);
    case "drop-constraint":
      return clause.of === "any" ? judgeDropConstraint(clause.name, piece, say) : undefined;
    case "add-constraint":
      return judgeAddConstraint(clause, piece, downstream);
    case "rename-table":
      return say(PAGE_RULES.renameTable);
    case "convert":
      return judgeConvert(piece, downstream, say);
    case "options":
      return judgeOptions(clause.options, piece, say);
    case "other":
      return judgeOther(clause.label, say);
    case "tablespace":
      return say(TABLE_RULES.transportTablespace);
    case "partition":
      return judgePartition(clause, piece, downstream);
    case "partition-by":
      return judgePartitionBy(clause, downstream, say);
    default:
      return undefined;
  }
}
