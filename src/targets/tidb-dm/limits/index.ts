import { sameName } from "../../../schema/table.js";
import type { CreateTable, TableElement } from "../../../sql/ast.js";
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

const at = (span: Span, verdict: DmVerdict | undefined): DmVerdict[] => (verdict ? [{ ...verdict, span }] : []);

/** What TiDB makes of a piece that reaches it. The first verdict is about the piece itself, the rest about its parts. */
export function judgePiece(piece: Piece, downstream: Downstream, say: Say): [DmVerdict, ...DmVerdict[]] {
  const places = piece.kind === "clause" ? collatedInClause(piece.clause) : collatedIn(piece.statement.node);
  const parts = places.flatMap((place) => at(place, unsupportedCollation(place, downstream.since, say)));
  if (piece.kind === "create-table") parts.push(...partsOfTable(piece.node, downstream, say));
  if (piece.kind !== "clause") return [pageVerdict(piece, say), ...parts];
  const { clause, conflict } = piece;
  if (conflict) {
    const problem = conflict.problem === "exists" ? "still exists" : "does not exist";
    return [say(RULES.clauseOrder, { what: conflict.what, name: code(conflict.name), problem })];
  }
  const { default: value, name } =
    "column" in clause ? clause.column : clause.kind === "column-default" ? clause : NO_DEFAULT;
  parts.push(...at(clause, garbledDefault(value, piece.table, name, say)));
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

function partsOfTable(node: CreateTable, downstream: Downstream, say: Say): DmVerdict[] {
  const judge = (element: TableElement): DmVerdict | undefined =>
    element.kind === "column"
      ? garbledDefault(element.default, node.table, element.name, say)
      : judgeConstraint(element, downstream, say);
  const parts = node.elements.flatMap((element) => at(element, judge(element)));
  return node.partitioning?.subpartitioned ? [...parts, say(RULES.partition, {}, "subpartitions")] : parts;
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
