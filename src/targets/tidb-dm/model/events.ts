import { isOneOf } from "../../../base/collections.js";
import { covers, findColumn } from "../../../schema/table.js";
import { type ColumnType, typeFamily } from "../../../schema/types.js";
import type { Clause } from "../../../sql/ast.js";
import { sameName } from "../../../sql/names.js";
import type { ClauseOf, ClausePiece, Piece } from "./pieces.js";
import { rewritesData } from "./types.js";
import type { TidbRelease } from "./version.js";

const OPTION_EVENTS: Record<string, string> = {
  CHARSET: "modify charset",
  COLLATE: "modify collation",
  ENGINE: "modify storage engine",
};

const CLAUSE_EVENTS: Partial<Record<Clause["kind"], string>> = {
  "add-constraint": "modify constraint",
  "column-default": "modify default value",
  "drop-column": "drop column",
  "rename-column": "rename column",
  "rename-index": "rename index",
  "rename-table": "rename table",
  convert: "modify charset",
};

/** The one name by which event filters know a piece. */
export function filterEvent(piece: Piece, release: TidbRelease): string {
  if (piece.kind === "database") return `${piece.node.verb} database`;
  if (piece.kind === "truncate") return "truncate table";
  if (piece.kind !== "clause") return piece.kind.replace("-", " ");
  if (piece.form !== "alter") return piece.form.replace("-", " ");
  return (release.has("clauseEvents") ? clauseEvent(piece) : undefined) ?? "alter table";
}

function clauseEvent(piece: ClausePiece): string | undefined {
  const { clause } = piece;
  switch (clause.kind) {
    case "drop-index":
      return sameName(clause.name, "PRIMARY") ? "drop primary key" : "drop index";
    case "options":
      return clause.options.map((option) => OPTION_EVENTS[option.name]).find(Boolean);
    case "partition":
      return isOneOf(clause.operation, ["drop", "truncate", "reorganize", "rebuild", "coalesce", "exchange"])
        ? `${clause.operation} table partition`
        : undefined;
    case "change-column":
      return redefinitionEvent(clause, piece);
    default:
      return CLAUSE_EVENTS[clause.kind];
  }
}

function rewriteEvent(before: ColumnType, after: ColumnType): string {
  const family = typeFamily(before);
  if (before.name === after.name) {
    return family === "decimal" || family === "integer" || before.name === "binary"
      ? "precision decrease"
      : "value range decrease";
  }
  const swapsPadding = [before.name, after.name].some((name) => name === "char" || name === "binary");
  const narrows = family === typeFamily(after) && isOneOf(family, ["integer", "text", "binary"]) && !swapsPadding;
  return narrows ? "value range decrease" : "modify column";
}

function redefinitionEvent(clause: ClauseOf<"change-column">, piece: ClausePiece): string | undefined {
  const before = findColumn(piece.before, clause.name);
  const after = findColumn(piece.after, clause.column.name);
  if (!before || before.doubtful || !after) return "modify column";
  if (rewritesData(before.type, after.type)) return rewriteEvent(before.type, after.type);
  const hasKey = (type: string): boolean =>
    piece.before.indexes.some(
      (index) => index.type === type && covers(index, before.name) && (type === "primary" || index.parts.length === 1),
    );
  const tests: [holds: boolean, event: string][] = [
    [before.autoIncrement && !after.autoIncrement, "remove auto increment"],
    [hasKey("primary"), "drop primary key"],
    [hasKey("unique"), "drop unique key"],
    [before.default !== after.default, "modify default value"],
    [before.charset !== after.charset, "modify charset"],
    [before.collation !== after.collation, "modify collation"],
    [clause.position !== undefined, "modify columns order"],
    [before.key !== after.key, "rename column"],
  ];
  return tests.find(([holds]) => holds)?.[1];
}
