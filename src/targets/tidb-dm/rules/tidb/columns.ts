import { wordSet } from "../../../../base/collections.js";
import { code } from "../../../../base/text.js";
import { type Column, covers, findColumn, findPrimaryKey, type Table } from "../../../../schema/table.js";
import { hasCharset, printType, sameType } from "../../../../schema/types.js";
import type { ColumnDefinition, QualifiedName } from "../../../../sql/ast.js";
import { nameKey, sameName } from "../../../../sql/names.js";
import type { ClausePiece } from "../../model/pieces.js";
import { isWrappedLiteral } from "../../model/print.js";
import { canConvert, rewritesData } from "../../model/types.js";
import {
  caveat,
  columnLabel,
  DM_SOURCE,
  type DmRule,
  type DmRuling,
  documented,
  MODIFY,
  NEW_TABLE,
  pauses,
  type Say,
  TIDB_SOURCE,
} from "../common.js";
import { charsetChange, collationChange } from "./charsets.js";

const NEW_COLUMN = "Add a new column, copy the values, and drop the old one.";

const runs = { ...documented, basis: "source", source: MODIFY } as const;

const depended = {
  ...pauses,
  when: "A generated column or an expression index reads the column",
  message: "{task} pauses, because TiDB cannot change {column} while {dependent} is computed from it.",
  remedy: "Drop {dependent} first, and add it again afterwards.",
} as const;

export const COLUMN_RULES = {
  addColumn: {
    ...runs,
    id: "dm/add-column",
    title: "Add a column",
    source: `${TIDB_SOURCE}/00aaecbd/pkg/ddl/add_column.go`,
    cases: {
      key: {
        ...pauses,
        when: "It has `UNIQUE` or `PRIMARY KEY` in its definition",
        message: "{task} pauses, because TiDB cannot add {column} together with its key.",
        remedy: "Add the key in a clause of its own.",
      },
      autoIncrement: {
        ...pauses,
        when: "It is `AUTO_INCREMENT` or `SERIAL`",
        message: "{task} pauses, because TiDB cannot add {column} as an `AUTO_INCREMENT` column.",
        remedy: NEW_TABLE,
      },
      stored: {
        ...pauses,
        when: "It is a `STORED` generated column",
        message: "{task} pauses, because TiDB cannot add {column} as a `STORED` generated column.",
        remedy: "Make it `VIRTUAL`, which can still be indexed.",
      },
      volatile: {
        ...pauses,
        when: "Its default calls `RAND`, `UUID`, `UUID_TO_BIN`, `REPLACE` or `UPPER`",
        message: "{task} pauses, because TiDB cannot add {column} with a default that calls {what}.",
        remedy: "Add the column without that default, and fill it with `UPDATE`.",
      },
    },
  },
  modifyColumn: {
    ...runs,
    id: "dm/modify-column",
    title: "Change a column's definition",
    cases: {
      unknown: {
        when: "The old type is unknown",
        class: "type-dependent",
        message:
          "{task} pauses if this rewrites a primary key or a partitioned table, or is a conversion that TiDB lacks. The history does not show the old type of {column}.",
        remedy: "Give the history a `baseline`, or check the old type yourself.",
      },
      rewrite: {
        ...pauses,
        when: "The data must be rewritten, and the column is generated or in the primary key, or the table is partitioned",
        message: "{task} pauses, because {from} to {to} rewrites {column}, which TiDB refuses for {obstacle}.",
        remedy: `Only widen the type. Or ${NEW_TABLE.toLowerCase()}`,
      },
      conversion: {
        ...pauses,
        when: "TiDB has no conversion between the two types",
        message: "{task} pauses, because TiDB cannot convert {column} from {from} to {to}.",
        remedy: NEW_COLUMN,
      },
      constraint: {
        ...pauses,
        when: "The definition has `PRIMARY KEY`, `UNIQUE`, `REFERENCES` or `CHECK`",
        message: "{task} pauses, because TiDB does not take {what} inside the new definition of {column}.",
        remedy: "Give the constraint a clause of its own.",
      },
      autoIncrement: {
        ...pauses,
        when: "It adds or removes `AUTO_INCREMENT`",
        message: "{task} pauses, because TiDB cannot {what} `AUTO_INCREMENT` on {column}.",
        remedy: "{instead}",
      },
      depended,
    },
  },
  renameColumn: { ...runs, id: "dm/rename-column", title: "Rename a column", cases: { depended } },
  dropColumn: {
    ...runs,
    id: "dm/drop-column",
    title: "Drop a column",
    source: `${DM_SOURCE}/syncer/error.go`,
    cases: {
      indexed: {
        ...pauses,
        when: "It is in an index of several columns",
        message: "{task} pauses, because TiDB cannot drop {column} while it is part of the index {index}.",
        remedy: "Drop {index} first, and add it again without the column.",
      },
      primary: {
        ...pauses,
        when: "It is in the primary key",
        message: "{task} pauses, because TiDB cannot drop {column} while it is part of the primary key.",
        remedy: NEW_TABLE,
      },
    },
  },
  default: {
    ...caveat,
    id: "dm/default",
    title: "A default that DM prints differently",
    source: `${DM_SOURCE}/pkg/parser/common.go`,
    message: "{task} drifts: it loses the backslash's escape, so {column} gets another default in TiDB.",
    remedy: "Use a default without a backslash, or correct it on TiDB afterwards.",
    cases: {
      parentheses: {
        when: "A literal stands in parentheses",
        message:
          "{task} sends the default of {column} without its parentheses, and pauses if TiDB refuses it in that form.",
        remedy: "Leave the default out, and have the application write the value.",
      },
    },
  },
} satisfies Record<string, DmRule>;

const REFUSED_IN_DEFAULTS = wordSet("RAND UUID UUID_TO_BIN REPLACE UPPER");

export function judgeAddColumn(column: ColumnDefinition, { table }: ClausePiece, say: Say): DmRuling {
  const facts = { column: columnLabel(table, column.name) };
  if (column.autoIncrement) return say(COLUMN_RULES.addColumn, facts, "autoIncrement");
  if (column.generated?.stored) return say(COLUMN_RULES.addColumn, facts, "stored");
  if (column.constraints.some((constraint) => constraint.kind === "index"))
    return say(COLUMN_RULES.addColumn, facts, "key");
  const call = column.default?.find((token, at, all) => REFUSED_IN_DEFAULTS.has(token.key) && all[at + 1]?.key === "(");
  return call
    ? say(COLUMN_RULES.addColumn, { ...facts, what: code(call.key) }, "volatile")
    : say(COLUMN_RULES.addColumn);
}

export function judgeDropColumn(name: string, { before, table }: ClausePiece, say: Say): DmRuling {
  const holders = before.indexes.filter((index) => index.type !== "fulltext" && covers(index, name));
  const facts = { column: columnLabel(table, name) };
  if (holders.some((index) => index.type === "primary")) return say(COLUMN_RULES.dropColumn, facts, "primary");
  const composite = holders.find((index) => index.parts.length > 1);
  return composite
    ? say(COLUMN_RULES.dropColumn, { ...facts, index: code(composite.name) }, "indexed")
    : say(COLUMN_RULES.dropColumn);
}

/** The generated column or expression index that reads a column. */
function findDependent(table: Table, name: string): string | undefined {
  const key = nameKey(name);
  const dependent =
    table.columns.find((column) => column.generated?.uses.includes(key)) ??
    table.indexes.find((index) => index.parts.some((part) => part.expression?.uses.includes(key)));
  return dependent && code(dependent.name);
}

export function judgeRenameColumn(name: string, { before, table }: ClausePiece, say: Say): DmRuling {
  const dependent = findDependent(before, name);
  if (!dependent) return say(COLUMN_RULES.renameColumn);
  return say(COLUMN_RULES.renameColumn, { column: columnLabel(table, name), dependent }, "depended");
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
): DmRuling {
  const column = columnLabel(piece.table, name);
  const constraint = inlineConstraint(definition);
  if (constraint) return say(COLUMN_RULES.modifyColumn, { column, what: code(constraint) }, "constraint");
  const dependent = findDependent(piece.before, name);
  if (dependent) return say(COLUMN_RULES.modifyColumn, { column, dependent }, "depended");
  const before = findColumn(piece.before, name);
  const after = findColumn(piece.after, definition.name);
  if (!before || before.doubtful || !after) return say(COLUMN_RULES.modifyColumn, { column }, "unknown");
  if (before.autoIncrement !== after.autoIncrement) {
    const change = after.autoIncrement
      ? { what: "add", instead: "Create a new table with this definition, copy the rows, and swap the names." }
      : {
          what: "remove",
          instead: "Keep `AUTO_INCREMENT`, or have the task's session set `tidb_allow_remove_auto_inc`.",
        };
    if (after.autoIncrement || !removesAutoIncrement)
      return say(COLUMN_RULES.modifyColumn, { column, ...change }, "autoIncrement");
  }
  return (
    typeChange(piece.before, before, after, column, say) ??
    textChange(piece.before, before, after, column, say) ??
    say(sameName(name, definition.name) ? COLUMN_RULES.modifyColumn : COLUMN_RULES.renameColumn)
  );
}

function rewriteObstacle(table: Table, column: Column): string | undefined {
  const primary = findPrimaryKey(table);
  if (primary && covers(primary, column.name)) return "a column of the primary key";
  if (table.partitioning) return "a partitioned table";
  return column.generated ? "a generated column" : undefined;
}

function typeChange(table: Table, before: Column, after: Column, column: string, say: Say): DmRuling | undefined {
  if (sameType(before.type, after.type)) return undefined;
  const facts = { column, from: code(printType(before.type)), to: code(printType(after.type)) };
  if (!canConvert(before.type, after.type)) return say(COLUMN_RULES.modifyColumn, facts, "conversion");
  const obstacle = rewritesData(before.type, after.type) ? rewriteObstacle(table, before) : undefined;
  return obstacle ? say(COLUMN_RULES.modifyColumn, { ...facts, obstacle }, "rewrite") : undefined;
}

function textChange(table: Table, before: Column, after: Column, column: string, say: Say): DmRuling | undefined {
  if (!hasCharset(before.type) || !hasCharset(after.type)) return undefined;
  const involvesGbk = before.charset === "gbk" || after.charset === "gbk";
  if (rewritesData(before.type, after.type) && !involvesGbk) return undefined;
  return charsetChange(before, after, column, say) ?? collationChange(table, before, after, column, say);
}

/** A default whose meaning DM's printer changes. */
export function garbledDefault(
  { name, default: tokens }: Pick<ColumnDefinition, "name" | "default">,
  table: QualifiedName,
  say: Say,
): DmRuling | undefined {
  if (tokens?.some((token) => token.kind === "string" && token.text.includes("\\"))) {
    return say(COLUMN_RULES.default, { column: columnLabel(table, name) });
  }
  return isWrappedLiteral(tokens)
    ? say(COLUMN_RULES.default, { column: columnLabel(table, name) }, "parentheses")
    : undefined;
}
