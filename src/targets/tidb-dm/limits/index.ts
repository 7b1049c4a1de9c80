import { sameName } from "../../../schema/table.js";
import type { CreateTable } from "../../../sql/ast.js";
import type { Span } from "../../../sql/source.js";
import { code } from "../../../text.js";
import type { ClausePiece, Piece } from "../pieces.js";
import type { DmVerdict, Say } from "../rules/common.js";
import { RULES } from "../rules/index.js";
import { unsupportedCollation } from "./charsets.js";
import { garbledDefault, judgeAddColumn, judgeDropColumn, judgeModifyColumn, judgeRenameColumn } from "./columns.js";
import { collatedIn, collatedInClause } from "./parser.js";
import {
  type Downstream,
  judgeConstraint,
  judgeConvert,
  judgeDropConstraint,
  judgeDropPrimaryKey,
  judgeOptions,
  judgeOther,
  judgePartition,
  judgePartitionBy,
} from "./tables.js";

/** Files a verdict, if there is one, under the part of a piece that it is about. */
type Note = (span: Span, verdict: DmVerdict | undefined) => void;

/** What TiDB makes of a piece that reaches it. The first verdict is about the piece itself, the rest about its parts. */
export function judgePiece(piece: Piece, downstream: Downstream, say: Say): [DmVerdict, ...DmVerdict[]] {
  const places = piece.kind === "clause" ? collatedInClause(piece.clause) : collatedIn(piece.statement.node);
  const parts: DmVerdict[] = [];
  const note: Note = (span, verdict) => void (verdict && parts.push({ ...verdict, span }));
  for (const place of places) note(place, unsupportedCollation(place, downstream.since, say));
  if (piece.kind === "create-table") {
    noteElements(piece.node, downstream, say, note);
    if (piece.node.partitioning?.subpartitioned) parts.push(say(RULES.partition, {}, "subpartitions"));
  }
  if (piece.kind !== "clause") return [pageVerdict(piece, say), ...parts];
  const { clause, conflict } = piece;
  if (conflict) {
    const problem = conflict.problem === "exists" ? "still exists" : "does not exist";
    return [say(RULES.clauseOrder, { what: conflict.what, name: code(conflict.name), problem })];
  }
  const { default: value, name } =
    "column" in clause ? clause.column : clause.kind === "column-default" ? clause : NO_DEFAULT;
  note(clause, garbledDefault(value, piece.table, name, say));
  return [judgeClause(piece, downstream, say) ?? pageVerdict(piece, say), ...parts];
}

const NO_DEFAULT = { default: undefined, name: "" };

/** The verdict of DM's DDL page alone. */
export function pageVerdict(piece: Piece, say: Say): DmVerdict {
  const guard = (guarded: boolean) => (guarded ? "guarded" : undefined);
  switch (piece.kind) {
    case "database":
      if (piece.node.verb === "alter") return say(RULES.alterDatabase);
      return say(
        piece.node.verb === "create" ? RULES.createDatabase : RULES.dropDatabase,
        {},
        guard(piece.node.guarded),
      );
    case "create-table":
      return say(RULES.createTable, {}, guard(piece.node.ifNotExists));
    case "drop-table":
      return say(RULES.dropTable, {}, guard(piece.guarded));
    case "truncate":
      return say(RULES.truncate);
    case "rename-table":
      return say(RULES.renameTable);
    case "clause":
      if (piece.form !== "drop-index" || piece.clause.kind !== "drop-index") return say(RULES.alterTable);
      return say(RULES.dropIndex, {}, guard(piece.clause.ifExists));
  }
}

function noteElements({ elements, table }: CreateTable, downstream: Downstream, say: Say, note: Note): void {
  for (const element of elements) {
    if (element.kind === "column") note(element, garbledDefault(element.default, table, element.name, say));
    else note(element, judgeConstraint(element, downstream, say));
  }
}

function judgeClause(piece: ClausePiece, downstream: Downstream, say: Say): DmVerdict | undefined {
  const { clause } = piece;
  switch (clause.kind) {
    case "add-column":
      return judgeAddColumn(clause.column, piece, say);
    case "change-column":
      return judgeModifyColumn(clause.name, clause.column, piece, downstream.link.removesAutoIncrement, say);
    case "rename-column":
      return judgeRenameColumn(clause.name, piece, say);
    case "drop-column":
      return judgeDropColumn(clause.name, piece, say);
    case "drop-index":
      return sameName(clause.name, "PRIMARY") ? judgeDropPrimaryKey(piece, downstream, say) : undefined;
    case "drop-constraint":
      return clause.of === "any" ? judgeDropConstraint(clause.name, piece, say) : undefined;
    case "add-constraint": {
      const { constraint } = clause;
      if (clause.inColumnList) return say(RULES.addIndex, {}, "lost");
      if (constraint.kind !== "index") return judgeConstraint(constraint, downstream, say);
      if (constraint.type === "fulltext" && piece.form === "create-index")
        return say(RULES.addIndex, {}, "createFulltext");
      return judgeConstraint(constraint, downstream, say) ?? say(RULES.addIndex);
    }
    case "rename-table":
      return say(RULES.renameTable);
    case "convert":
      return judgeConvert(piece, say);
    case "options":
      return judgeOptions(clause.options, piece, say);
    case "other":
      return judgeOther(clause.label, say);
    case "tablespace":
      return say(RULES.transportTablespace);
    case "partition":
      return judgePartition(clause, piece, downstream, say);
    case "partition-by":
      return judgePartitionBy(clause, downstream, say);
    default:
      return undefined;
  }
}
