import { createConnection } from "mysql2/promise";
import { inject, onTestFinished } from "vitest";

/** A connection to the database `shop`, which lasts for one test. */
export async function connect() {
  const connection = await createConnection({
    uri: inject("mysql"),
    multipleStatements: true,
    dateStrings: true,
    supportBigNumbers: true,
    jsonStrings: true,
  });
  // Without IF NOT EXISTS, so that a server that has a real `shop` is left alone.
  await connection.query("CREATE DATABASE shop CHARACTER SET utf8mb4; USE shop");
  onTestFinished(async () => {
    await connection.query("DROP DATABASE shop");
    await connection.end();
  });
  const query = async (sql, values?) => (await connection.query(sql, values))[0];
  return {
    query,
    reset: () => query("DROP DATABASE shop; CREATE DATABASE shop CHARACTER SET utf8mb4; USE shop"),
    /** Whether MySQL takes a statement. A refused RENAME INDEX leaves its mark on the cached table, so that is flushed. */
    takes: (sql) =>
      query(sql).then(
        () => true,
        () => query("FLUSH TABLES t, u, w").then(() => false),
      ),
    schema: () => schemaOf(query),
    /** A connection with no variables or temporary tables. */
    session: () => createConnection({ uri: inject("mysql"), database: "shop" }),
  };
}

const byName = (list) => list.toSorted((a, b) => (a.name < b.name ? -1 : 1));

/** MySQL gives indexes in an order of its own. */
export const comparable = (tables) =>
  Object.fromEntries(
    Object.entries(tables).map(([name, { columns, indexes, foreignKeys, partitions }]) => [
      name,
      { columns, indexes: byName(indexes), foreignKeys: byName(foreignKeys), partitions },
    ]),
  );

/** In the shape that `syncguard schema` prints. */
async function schemaOf(query) {
  const [columns, parts, keys, partitions] = await query(`
    SELECT table_name t, column_name name, column_type type, is_nullable nullable
      FROM information_schema.columns WHERE table_schema = 'shop' ORDER BY ordinal_position;
    SELECT table_name t, index_name name, non_unique plain, index_type kind, column_name col, sub_part prefix
      FROM information_schema.statistics WHERE table_schema = 'shop' ORDER BY seq_in_index;
    SELECT table_name t, constraint_name name, column_name col FROM information_schema.key_column_usage
      WHERE table_schema = 'shop' AND referenced_table_name IS NOT NULL ORDER BY ordinal_position;
    SELECT table_name t, partition_name name FROM information_schema.partitions
      WHERE table_schema = 'shop' AND partition_name IS NOT NULL ORDER BY partition_ordinal_position`);
  const tables = {};
  for (const { t, name, type, nullable } of columns) {
    tables[t] ??= { columns: [], indexes: [], foreignKeys: [], partitions: [] };
    tables[t].columns.push({ name, type, nullable: nullable === "YES" });
  }
  const entry = (list, initial) =>
    list.find(({ name }) => name === initial.name) ?? list[list.push({ ...initial, columns: [] }) - 1];
  for (const { t, name, plain, kind, col, prefix } of parts) {
    const type = name === "PRIMARY" ? "primary" : kind === "FULLTEXT" ? "fulltext" : plain ? "index" : "unique";
    entry(tables[t].indexes, { name, type }).columns.push(prefix ? `${col}(${prefix})` : col);
  }
  for (const { t, name, col } of keys) entry(tables[t].foreignKeys, { name }).columns.push(col);
  for (const { t, name } of partitions) tables[t].partitions.push(name);
  return comparable(tables);
}

/** A table's definition, with its keys in a fixed order, and its rows. `column` is read even if it is invisible. */
export async function stateOf(query, table, column) {
  const [{ "Create Table": definition }] = await query(`SHOW CREATE TABLE ${table}`);
  // MySQL repeats a column's collation wherever it was written out, so that is read apart.
  const lines = definition.replace(/ (CHARACTER SET|COLLATE) \w+/g, "").split(/,?\n/);
  const collations = (await query(`SHOW FULL COLUMNS FROM ${table}`)).map(({ Collation }) => Collation);
  const isKey = (line) => /^ {2}[A-Z]/.test(line);
  return {
    definition: [...lines.filter((line) => !isKey(line)), ...lines.filter(isKey).sort()],
    collations,
    rows: await query(`SELECT *, ${column} FROM ${table} ORDER BY id`),
  };
}
