import { groupBy } from "../../base/collections.js";
import { printName } from "../../sql/print.js";
import { findPrimaryKey, indexColumns, type Table } from "../table.js";
import { catalogSpelling } from "../types.js";

function describeTable(table: Table) {
  const primary = findPrimaryKey(table);
  return {
    columns: table.columns.map(({ name, type, nullable }) => ({ name, type: catalogSpelling(type), nullable })),
    primaryKey: primary ? indexColumns(primary) : [],
    indexes: table.indexes.map(({ name, type, parts }) => ({
      name,
      type,
      columns: parts.map(({ column, expression, prefix }) =>
        prefix ? `${column}(${prefix})` : (column ?? `(${expression?.sql})`),
      ),
    })),
    foreignKeys: table.foreignKeys.map(({ name, columns }) => ({ name, columns })),
    partitions: table.partitioning?.partitions.map((partition) => partition.name) ?? [],
    uncertain: !table.complete,
  };
}

/** The tables that migrations created. A name that several share gets its database, or else its history, in front. */
export function exportSchema(histories: readonly { path: string; tables: Table[] }[]) {
  const created = histories.flatMap(({ path, tables }) =>
    tables.filter((table) => table.presence === "created").map((table) => ({ path, table })),
  );
  const entries = [...groupBy(created, ({ table }) => table.name)].flatMap(([name, namesakes]) =>
    namesakes.map(({ path, table }) => {
      const sharesDatabase = namesakes.some(
        (other) => other.table !== table && other.table.database === table.database,
      );
      const key = namesakes.length === 1 ? name : `${sharesDatabase ? `${path}:` : ""}${printName(table, String)}`;
      return [key, describeTable(table)] as const;
    }),
  );
  return { tables: Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1))) };
}
