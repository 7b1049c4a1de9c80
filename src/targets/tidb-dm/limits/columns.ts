import { wordSet } from "../../../collections.js";
import { type Column, covers, findColumn, primaryKeyOf, sameName, type Table } from "../../../schema/table.js";
import { hasCharset, printType, sameType } from "../../../schema/types.js";
import type { ColumnDefinition } from "../../../sql/ast.js";
import type { Token } from "../../../sql/token.js";
import { code } from "../../../text.js";
import type { ClausePiece } from "../pieces.js";
import { isWrappedLiteral } from "../print.js";
import type { DmVerdict, Say } from "../rules/common.js";
import { RULES } from "../rules/index.js";
import { charsetChange, collationChange } from "./charsets.js";
import { canConvert, rewritesData } from "./types.js";

const REFUSED_IN_DEFAULTS = wordSet("RAND UUID UUID_TO_BIN REPLACE UPPER");

export const columnLabel = (table: { name: string }, name: string): string => code(`${table.name}.${name}`);

export function judgeAddColumn(column: ColumnDefinition, { table }: ClausePiece, say: Say): DmVerdict {
  const facts = { column: columnLabel(table, column.name) };
  if (column.autoIncrement) return say(RULES.addColumn, facts, "autoIncrement");
  if (column.generated?.stored) return say(RULES.addColumn, facts, "stored");
  if (column.constraints.some((constraint) => constraint.kind === "index")) return say(RULES.addColumn, facts, "key");
  const call = column.default?.find((token, at, all) => REFUSED_IN_DEFAULTS.has(token.key) && all[at + 1]?.key === "(");
  return call ? say(RULES.addColumn, { ...facts, what: code(call.key) }, "volatile") : say(RULES.addColumn);
}

export function judgeDropColumn(name: string, { before, table }: ClausePiece, say: Say): DmVerdict {
  const holders = before.indexes.filter((index) => index.type !== "fulltext" && covers(index, name));
  const facts = { column: columnLabel(table, name) };
  if (holders.some((index) => index.type === "primary")) return say(RULES.dropColumn, facts, "primary");
  const composite = holders.find((index) => index.parts.length > 1);
  return composite
    ? say(RULES.dropColumn, { ...facts, index: code(composite.name) }, "indexed")
    : say(RULES.dropColumn);
}

/** The generated column or expression index that reads a column. */
function dependentOf(table: Table, name: string): string | undefined {
  const key = name.toLowerCase();
  const dependent =
    table.columns.find((column) => column.generated?.uses.includes(key)) ??
    table.indexes.find((index) => index.parts.some((part) => part.expression?.uses.includes(key)));
  return dependent && code(dependent.name);
}

export function judgeRenameColumn(name: string, { before, table }: ClausePiece, say: Say): DmVerdict {
  const dependent = dependentOf(before, name);
  if (!dependent) return say(RULES.renameColumn);
  return say(RULES.renameColumn, { column: columnLabel(table, name), dependent }, "depended");
}

function inlineConstraint({ constraints: [first], references }: ColumnDefinition): string | undefined {
  if (!first) return references ? "REFERENCES" : undefined;
  return first.kind === "check" ? "CHECK" : first.type === "primary" ? "PRIMARY KEY" : "UNIQUE";
}

export function judgeModifyColumn(
  name: string,
  definition: ColumnDefinition,
  piece: ClausePiece,
  removesAutoIncrement: boolean,
  say: Say,
): DmVerdict {
  const column = columnLabel(piece.table, name);
  const constraint = inlineConstraint(definition);
  if (constraint) return say(RULES.modifyColumn, { column, what: code(constraint) }, "constraint");
  const dependent = dependentOf(piece.before, name);
  if (dependent) return say(RULES.modifyColumn, { column, dependent }, "depended");
  const before = findColumn(piece.before, name);
  const after = findColumn(piece.after, definition.name);
  if (!before || before.doubtful || !after) return say(RULES.modifyColumn, { column }, "unknown");
  if (before.autoIncrement !== after.autoIncrement) {
    const change = after.autoIncrement
      ? { what: "add", instead: "Create a new table with this definition, copy the rows, and swap the names." }
      : {
          what: "remove",
          instead: "Keep `AUTO_INCREMENT`, or have the task's session set `tidb_allow_remove_auto_inc`.",
        };
    if (after.autoIncrement || !removesAutoIncrement)
      return say(RULES.modifyColumn, { column, ...change }, "autoIncrement");
  }
  return (
    typeChange(piece.before, before, after, column, say) ??
    textChange(piece.before, before, after, column, say) ??
    say(sameName(name, definition.name) ? RULES.modifyColumn : RULES.renameColumn)
  );
}

function rewriteObstacle(table: Table, column: Column): string | undefined {
  const primary = primaryKeyOf(table);
  if (primary && covers(primary, column.name)) return "a column of the primary key";
  if (table.partitioning) return "a partitioned table";
  return column.generated ? "a generated column" : undefined;
}

function typeChange(table: Table, before: Column, after: Column, column: string, say: Say): DmVerdict | undefined {
  if (sameType(before.type, after.type)) return undefined;
  const facts = { column, from: code(printType(before.type)), to: code(printType(after.type)) };
  if (!canConvert(before.type, after.type)) return say(RULES.modifyColumn, facts, "conversion");
  const obstacle = rewritesData(before.type, after.type) ? rewriteObstacle(table, before) : undefined;
  return obstacle ? say(RULES.modifyColumn, { ...facts, obstacle }, "rewrite") : undefined;
}

function textChange(table: Table, before: Column, after: Column, column: string, say: Say): DmVerdict | undefined {
  if (!hasCharset(before.type) || !hasCharset(after.type)) return undefined;
  const involvesGbk = before.charset === "gbk" || after.charset === "gbk";
  if (rewritesData(before.type, after.type) && !involvesGbk) return undefined;
  return charsetChange(before, after, column, say) ?? collationChange(table, before, after, column, say);
}

/** A default whose meaning DM's printer changes. */
export function garbledDefault(
  tokens: readonly Token[] | undefined,
  table: { name: string },
  name: string,
  say: Say,
): DmVerdict | undefined {
  if (tokens?.some((token) => token.kind === "string" && token.text.includes("\\"))) {
    return say(RULES.default, { column: columnLabel(table, name) });
  }
  return isWrappedLiteral(tokens) ? say(RULES.default, { column: columnLabel(table, name) }, "parentheses") : undefined;
}
