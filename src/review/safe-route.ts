import { restated } from "../migrations/sending/specs.js";
import type { SafeStep } from "../report/report.js";
import type { Change, TableChange } from "../schema/change.js";
import { freeName } from "../schema/free-name.js";
import { type Column, covers, findColumn, rowKeys, type Table } from "../schema/table.js";
import { hasCharset, printType, sameType } from "../schema/types.js";
import type { QualifiedName } from "../sql/ast.js";
import { sameName } from "../sql/names.js";
import { printName, quoteIfNeeded } from "../sql/print.js";

const tableName = (table: QualifiedName): string => printName(table, quoteIfNeeded);

const BATCHES = "On a large table, work in batches.";

function typeOf(column: Column, table: Table): string {
  const { type, charset, collation } = column;
  const own = !hasCharset(type)
    ? ""
    : collation && collation !== table.collation
      ? ` COLLATE ${collation}`
      : charset && charset !== table.charset
        ? ` CHARACTER SET ${charset}`
        : "";
  return printType(type) + own;
}

/** A second column stands beside the old one until nothing reads that. A key or a generated column cannot be doubled so. */
function sideBySide(table: Table, old: string, fresh: Column): SafeStep[] | undefined {
  const isKey = rowKeys(table).some((index) => covers(index, old));
  if (isKey || fresh.autoIncrement || fresh.generated || findColumn(table, fresh.name)) return undefined;
  const [name, from, to, type] = [
    tableName(table),
    quoteIfNeeded(old),
    quoteIfNeeded(fresh.name),
    typeOf(fresh, table),
  ];
  const attributes = `${fresh.nullable ? "" : " NOT NULL"}${fresh.default === undefined ? "" : ` DEFAULT ${restated(fresh).default}`}`;
  const copy = `UPDATE ${name} SET ${to} = ${from};`;
  return [
    {
      title: `Now, add the new column and fill it. ${BATCHES}`,
      sql: `ALTER TABLE ${name} ADD COLUMN ${to} ${type};\n${copy}`,
    },
    {
      title:
        "Make the application write both columns, and fill the new one again. Give it the old one's indexes and foreign keys, and move each sync and each reader to it.",
      sql: copy,
    },
    {
      title: "In a later migration, drop the old column.",
      sql: `${attributes ? `ALTER TABLE ${name} MODIFY ${to} ${type}${attributes};\n` : ""}ALTER TABLE ${name} DROP COLUMN ${from};`,
    },
  ];
}

function deleting(table: Table, partitions: readonly string[], drops: boolean): SafeStep[] {
  const names = partitions.map(quoteIfNeeded).join(", ");
  const deletion = `DELETE FROM ${tableName(table)}${names && ` PARTITION (${names})`};`;
  const sql = drops ? `${deletion}\nALTER TABLE ${tableName(table)} DROP PARTITION ${names};` : deletion;
  return [{ title: `Delete the rows, so that each one reaches the sync. ${BATCHES}`, sql }];
}

/** The SQL that reaches a change's end while every sync keeps running. `siblings` are the statement's other changes. */
export function findSafeRoute(change: TableChange, siblings: readonly Change[]): SafeStep[] | undefined {
  const { table } = change;
  switch (change.kind) {
    case "truncate":
      return deleting(table, [], false);
    case "partition":
      return change.operation === "drop" || change.operation === "truncate"
        ? deleting(table, change.names, change.operation === "drop")
        : undefined;
    case "rename-column": {
      const restated = siblings.find(
        (other) => other.kind === "modify-column" && other.span.start === change.span.start,
      );
      const column = restated?.kind === "modify-column" ? restated.after : change.before;
      return column && sideBySide(table, change.name, { ...column, name: change.to });
    }
    case "modify-column": {
      if (
        !sameName(change.name, change.after.name) ||
        (change.before && sameType(change.before.type, change.after.type))
      )
        return undefined;
      const name = freeName(`${change.name}_new`, (one) => findColumn(table, one) !== undefined);
      return sideBySide(table, change.name, { ...change.after, name });
    }
    case "rename-table": {
      // In a swap, the new name is taken or the old one is wanted.
      if (
        siblings.some(
          (other) =>
            other.kind === "rename-table" &&
            (sameName(other.to.name, table.name) || sameName(other.table.name, change.to.name)) &&
            other !== change,
        )
      )
        return undefined;
      const [from, to] = [tableName(table), tableName(change.to)];
      return [
        {
          title:
            "Now, offer the new name as a view, which the application can read and write. The syncs keep the old table.",
          sql: `CREATE VIEW ${to} AS SELECT * FROM ${from};`,
        },
        {
          title: "Later, at a time agreed for rebuilding the syncs, rename the table.",
          sql: `DROP VIEW ${to};\nRENAME TABLE ${from} TO ${to};`,
        },
      ];
    }
    default:
      return undefined;
  }
}
