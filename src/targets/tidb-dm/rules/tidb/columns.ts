import { code } from "../../../../base/text.js";
import { type Column, covers, findColumn, findPrimaryKey, type Table } from "../../../../schema/table.js";
import { hasCharset, printType, sameType, typeFamily } from "../../../../schema/types.js";
import type { ColumnDefinition } from "../../../../sql/ast.js";
import { nameKey, sameName } from "../../../../sql/names.js";
import type { Downstream } from "../../model/downstream.js";
import type { ClauseOf, ClausePiece } from "../../model/pieces.js";
import { canConvert, rewritesData } from "../../model/types.js";
import { CHECKED, type TidbRelease } from "../../model/version.js";
import {
  columnLabel,
  DM_SOURCE,
  type DmRule,
  type DmRuling,
  type DmSay,
  documented,
  EXECUTOR,
  MODIFY,
  NEW_TABLE,
  pauses,
  type Redefinition,
  refused,
  replacementRoute,
  sayAbout,
  TIDB_SOURCE,
} from "../common.js";
import { CHARSET_RULES, charsetChange, collationChange, effectiveCollation } from "./charsets.js";
import { findUnfillable } from "./defaults.js";
import { judgeRegenerated } from "./expressions.js";
import { judgeDropKeyColumn, judgeResizedKeyColumn } from "./foreign-keys.js";

const runs = { ...documented, basis: "source", source: MODIFY } as const;

const depended = {
  ...pauses,
  when: "A generated column or an expression index reads the column",
  message: "{task} pauses, because TiDB cannot change {column} while {dependent} is computed from it.",
  remedy: "Drop {dependent} first, and add it again afterwards. TiDB adds a generated column only as `VIRTUAL`.",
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
        when: "Its default is a call, other than of the time or of `STR_TO_DATE`",
        message: "{task} pauses, because TiDB cannot fill the old rows of {column} with {what}.",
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
          "{task} pauses if this rewrites a primary key or a partitioned table, or is a conversion that TiDB lacks. The migrations do not show the old type of {column}.",
        remedy: "Add a `baseline` to the config, or check the old type yourself.",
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
        remedy: "{instead}",
      },
      partitioning: {
        ...refused,
        checkedUpTo: CHECKED.release,
        when: "The table is partitioned by the column, and its nullability, sign or collation changes",
        message: "{task} pauses, because TiDB can only lengthen {column} while {table} is partitioned by it.",
        remedy: NEW_TABLE,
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
        remedy: "First replace {index} by an index without the column: add the new one, then drop the old one.",
      },
      autoIncrement: {
        ...refused,
        when: "It is `AUTO_INCREMENT`",
        message: "{task} pauses, because TiDB cannot drop {column}, which is `AUTO_INCREMENT`.",
        remedy: `Have the task's session set \`tidb_allow_remove_auto_inc\`. Or ${NEW_TABLE.toLowerCase()}`,
      },
      primary: {
        ...pauses,
        when: "It is in the primary key",
        message: "{task} pauses, because TiDB cannot drop {column} while it is part of the primary key.",
        remedy: NEW_TABLE,
      },
    },
  },
  reservedName: {
    ...refused,
    id: "dm/column-name",
    title: "A column named `_tidb_rowid`",
    source: EXECUTOR,
    message: "{task} pauses, because TiDB keeps the name `_tidb_rowid` for itself.",
    remedy: "Choose another name.",
  },
} satisfies Record<string, DmRule>;

export const judgeColumnName = (name: string, say: DmSay): DmRuling | undefined =>
  sameName(name, "_tidb_rowid") ? say(COLUMN_RULES.reservedName) : undefined;

export function judgeAddColumn(column: ColumnDefinition, { table }: ClausePiece, say: DmSay): DmRuling {
  const facts = { column: columnLabel(table, column.name) };
  if (column.autoIncrement) return say(COLUMN_RULES.addColumn, facts, "autoIncrement");
  if (column.generated?.stored) return say(COLUMN_RULES.addColumn, facts, "stored");
  if (column.constraints.some((constraint) => constraint.kind === "index"))
    return say(COLUMN_RULES.addColumn, facts, "key");
  const what = findUnfillable(column.default);
  return what ? say(COLUMN_RULES.addColumn, { ...facts, what }, "volatile") : say(COLUMN_RULES.addColumn);
}

export function judgeDropColumn(name: string, piece: ClausePiece, downstream: Downstream, say: DmSay): DmRuling {
  const { before, table } = piece;
  const holders = before.indexes.filter((index) => index.type !== "fulltext" && covers(index, name));
  const facts = { column: columnLabel(table, name) };
  if (holders.some((index) => index.type === "primary")) return say(COLUMN_RULES.dropColumn, facts, "primary");
  if (findColumn(before, name)?.autoIncrement && !downstream.link.removesAutoIncrement)
    return say(COLUMN_RULES.dropColumn, facts, "autoIncrement");
  const composite = holders.find((index) => index.parts.length > 1);
  if (composite) return say(COLUMN_RULES.dropColumn, { ...facts, index: code(composite.name) }, "indexed");
  return judgeDropKeyColumn(name, piece, downstream) ?? say(COLUMN_RULES.dropColumn);
}

/** The generated column or expression index that reads a column. */
function findDependent(table: Table, name: string): string | undefined {
  const key = nameKey(name);
  const dependent =
    table.columns.find((column) => column.generated?.uses.includes(key)) ??
    table.indexes.find((index) => index.parts.some((part) => part.expression?.uses.includes(key)));
  return dependent && code(dependent.name);
}

export function judgeRenameColumn(name: string, { before, table }: ClausePiece, say: DmSay): DmRuling {
  const dependent = findDependent(before, name);
  if (!dependent) return say(COLUMN_RULES.renameColumn);
  return say(COLUMN_RULES.renameColumn, { column: columnLabel(table, name), dependent }, "depended");
}

function inlineConstraint({ constraints: [first], references }: ColumnDefinition): string | undefined {
  if (!first) return references ? "REFERENCES" : undefined;
  return first.kind === "check" ? "CHECK" : first.type === "primary" ? "PRIMARY KEY" : "UNIQUE";
}

export function judgeModifyColumn(
  { name, column: definition }: ClauseOf<"change-column">,
  piece: ClausePiece,
  downstream: Downstream,
): DmRuling {
  const say = sayAbout(downstream, piece);
  const column = columnLabel(piece.table, name);
  const constraint = inlineConstraint(definition);
  if (constraint) return say(COLUMN_RULES.modifyColumn, { column, what: code(constraint) }, "constraint");
  const dependent = findDependent(piece.before, name);
  if (dependent) return say(COLUMN_RULES.modifyColumn, { column, dependent }, "depended");
  const before = findColumn(piece.before, name);
  const after = findColumn(piece.after, definition.name);
  if (!before || before.doubtful || !after) return say(COLUMN_RULES.modifyColumn, { column }, "unknown");
  const redefinition = { table: piece.before, before, after, downstream, say };
  return (
    serialChange(redefinition, column) ??
    judgeRegenerated(redefinition) ??
    typeChange(redefinition) ??
    textChange(redefinition) ??
    judgeResizedKeyColumn(redefinition) ??
    partitioningChange(redefinition) ??
    say(sameName(name, definition.name) ? COLUMN_RULES.modifyColumn : COLUMN_RULES.renameColumn)
  );
}

function serialChange({ before, after, downstream, say }: Redefinition, column: string): DmRuling | undefined {
  if (before.autoIncrement === after.autoIncrement) return undefined;
  const refuse = (what: string, instead: string): DmRuling =>
    say(COLUMN_RULES.modifyColumn, { column, what, instead }, "autoIncrement");
  if (after.autoIncrement) return refuse("add", NEW_TABLE);
  if (downstream.link.removesAutoIncrement) return undefined;
  return refuse("remove", "Keep `AUTO_INCREMENT`, or have the task's session set `tidb_allow_remove_auto_inc`.");
}

function rewriteObstacle(table: Table, column: Column, release: TidbRelease): string | undefined {
  const primary = findPrimaryKey(table);
  if (primary && covers(primary, column.name)) return "a column of the primary key";
  if (table.partitioning && !release.has("partitionedRewrite")) return "a partitioned table";
  return column.generated ? "a generated column" : undefined;
}

const describeRetyping = ({ table, before, after, downstream }: Redefinition) => ({
  column: columnLabel(table, before.name),
  from: code(printType(before.type)),
  to: code(printType(after.type)),
  instead: replacementRoute(table, before.name, downstream.schema),
});

function typeChange(redefinition: Redefinition): DmRuling | undefined {
  const { table, before, after, downstream, say } = redefinition;
  if (sameType(before.type, after.type)) return undefined;
  if (!canConvert(before.type, after.type))
    return say(COLUMN_RULES.modifyColumn, describeRetyping(redefinition), "conversion");
  const obstacle = rewritesData(before.type, after.type) && rewriteObstacle(table, before, downstream.release);
  return obstacle
    ? say(COLUMN_RULES.modifyColumn, { ...describeRetyping(redefinition), obstacle }, "rewrite")
    : undefined;
}

/** To TiDB, binary is a character set too. */
function textChange(redefinition: Redefinition): DmRuling | undefined {
  const { table, before, after, say } = redefinition;
  const involvesGbk = before.charset === "gbk" || after.charset === "gbk";
  if (rewritesData(before.type, after.type) && !involvesGbk) return undefined;
  const subject = columnLabel(table, before.name);
  const families = [typeFamily(before.type), typeFamily(after.type)];
  if (families.includes("binary") && families.includes("text"))
    return say(CHARSET_RULES.charset, { ...describeRetyping(redefinition), subject }, "binary");
  if (!hasCharset(before.type) || !hasCharset(after.type)) return undefined;
  return charsetChange(before, after, subject, say) ?? collationChange(redefinition);
}

function partitioningChange({ table, before, after, say }: Redefinition): DmRuling | undefined {
  if (!table.partitioning?.columns.includes(before.key)) return undefined;
  const isKept =
    before.nullable === after.nullable &&
    !rewritesData(before.type, after.type) &&
    effectiveCollation(before) === effectiveCollation(after);
  return isKept
    ? undefined
    : say(COLUMN_RULES.modifyColumn, { column: columnLabel(table, before.name) }, "partitioning");
}
