// Runs a migration under a real connector, and names what happens to its events.

import { expect, onTestFinished } from "vitest";
import { groupBy } from "../../src/base/collections.js";
import { Source } from "../../src/base/source.js";
import { readStatements } from "../../src/sql/reader.js";
import { HISTORY, swap } from "../rules/examples/debezium.js";
import { MARKER } from "./debezium.js";
import { connect } from "./mysql.js";

const SECRET = "777123";
export const showsSecret = (events) => JSON.stringify(events).includes(SECRET);

/** A value that shows whether a column of this type is read rightly. It is compared with what arrives. */
function probe({ name, type }, number) {
  if (/card|pan|aggregatetype/.test(name)) return undefined;
  if (/char|text/.test(type)) return `é${number}`;
  if (type === "int unsigned") return `${4_000_000_000 + number}`;
  if (type === "double") return "0.123456789012";
  if (type === "float") return "0.5";
  return type === "int" ? `${number}` : /^enum\('(.*?)'/.exec(type)?.[1];
}

function literal(column, number) {
  const { name, type } = column;
  if (/card|pan/.test(name)) return `'${SECRET}'`;
  if (name === "aggregatetype") return "'order'";
  if (/date|timestamp/.test(type)) return "'2024-01-02'";
  return /point/.test(type) ? "ST_GeomFromText('POINT(1 1)', 4326)" : `'${probe(column, number) ?? number}'`;
}

/** The tables of the examples, with a connector on them. */
export async function stream(debezium, settings, history = HISTORY) {
  const mysql = await connect();
  const { query } = mysql;
  await query(`${MARKER}; ${history}`);
  onTestFinished(async () => {
    await debezium.stop();
    await query("DROP DATABASE syncguard_marks");
  });
  expect((await debezium.start(settings, query)).stopped).toBeUndefined();
  let number = 0;

  /** Each table with the columns that can be written. */
  async function writable() {
    const rows = await query(`
      SELECT table_name t, column_name name, column_type type, is_nullable = 'YES' nullable
      FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
      WHERE table_schema = 'shop' AND table_type = 'BASE TABLE' AND extra NOT LIKE '% GENERATED%'
      ORDER BY table_name, ordinal_position`);
    return [...groupBy(rows, ({ t }) => t)];
  }

  return {
    ...mysql,
    /** Runs a migration on a connection of its own. */
    async migrate(sql) {
      const session = await mysql.session();
      for (const statement of readStatements(new Source("", sql)))
        await session.query(statement.source.slice(statement));
      await session.end();
    },
    /** Writes a row to every table, and gives what the connector has sent since the last time. */
    async write(patience?) {
      number++;
      await query("USE shop; SET foreign_key_checks = 0");
      const probes = {};
      for (const [table, columns] of await writable()) {
        const values = columns.map((column) => literal(column, number));
        await query(`INSERT INTO ?? (??) VALUES (${values.join()})`, [table, columns.map(({ name }) => name)]);
        probes[table] = Object.fromEntries(columns.map((column) => [column.name, probe(column, number)]));
      }
      return { ...(await debezium.read(query, patience)), probes };
    },
    /** Writes NULL wherever `orders` takes it, and says whether Kafka's JSON converter gives something else. */
    async losesNull() {
      const [, columns = []] = (await writable()).find(([table]) => table === "orders") ?? [];
      const nulls = columns.filter(({ nullable }) => nullable).map(({ name }) => name);
      if (nulls.length === 0) return false;
      await query("UPDATE orders SET ?", [Object.fromEntries(nulls.map((name) => [name, null]))]);
      const rows = (await debezium.read(query)).events.map(({ json }) => JSON.parse(json));
      return rows.some((row) => nulls.some((name) => ((row.after ?? row)[name] ?? null) !== null));
    },
    async restart(changed) {
      await debezium.stop();
      return debezium.start(changed, query, true);
    },
  };
}

/** The value counts only for the field that a router adds. */
const typesOf = (fields) =>
  JSON.stringify(
    Object.entries(fields).map(([name, { type, value }]) => [name, type, name.startsWith("__dbz") && value]),
  );
const lastByTopic = (events) => new Map(events.filter(({ op }) => op === "c").map((event) => [event.topic, event]));

/** What is wrong with the values of a row that has just been written. */
const faultsIn = ({ table, row }, probes) =>
  Object.entries(row).flatMap(([name, { value }]) => {
    const written = probes[table]?.[name];
    if (written === undefined || value === written) return [];
    if (value === "null") return "value lost";
    return written.startsWith("é") && value.endsWith(written.slice(1)) ? "garbled text" : "wrong value";
  });

function* differences(was, now) {
  if (typesOf(was.key) !== typesOf(now.key)) yield "new key";
  if (typesOf(was.key) !== "[]" && typesOf(now.key) === "[]") yield "key goes";
  if (Object.entries(was.key).some(([name, { optional }]) => !optional && now.key[name]?.optional))
    yield "optional key";
  for (const [name, { type }] of Object.entries(was.row))
    if (now.row[name]?.type !== type) yield now.row[name] ? "field changes" : "field goes";
  if (Object.keys(now.row).some((name) => !was.row[name])) yield "field comes";
}

/** A registry compares each schema with the one before it. */
async function isRefused(debezium, events, compatibility) {
  const schemas = events.map(({ avro }) => avro);
  for (const [index, fresh] of schemas.slice(1).entries()) {
    const [reader, writer] = compatibility === "forward" ? [schemas[index], fresh] : [fresh, schemas[index]];
    if (reader !== writer && !(await debezium.canRead(reader, writer))) return true;
  }
  return false;
}

/** Writes a row before and after a migration. `isStreamed`: the connector learns the history from the binlog. */
export async function measure(debezium, sql, setting, isStreamed = false) {
  const { settings, history, compatibility, config, usesAvro } = setting;
  const live = await stream(debezium, settings, isStreamed ? "DO 0" : history);
  if (isStreamed) await live.migrate(history);
  const before = await live.write();
  if (before.stopped !== undefined) return ["stops before"];
  await live.migrate(
    config.includes("run-with") ? `${swap(sql.replace("ALTER TABLE orders ", ""))}; DROP TABLE _orders_del` : sql,
  );
  const after = await live.write();
  expect(after.isLate).toBeUndefined();
  if (after.stopped !== undefined || (usesAvro && after.events.some(({ avroError }) => avroError))) return ["stops"];

  const seen = [];
  const [old, fresh] = [lastByTopic(before.events), lastByTopic(after.events)];
  const all = [...before.events, ...after.events];
  for (const [topic, now] of fresh) {
    const own = all.filter((event) => event.topic === topic);
    const copied = own.reduce((rows, { op }) => (op === "t" ? 0 : rows + ({ c: 1, d: -1 }[op] ?? 0)), 0);
    const [{ rows }] = await live.query("SELECT COUNT(*) `rows` FROM ??", [now.table]).catch(() => [{ rows: copied }]);
    if (copied !== rows) seen.push("rows differ");
    seen.push(...faultsIn(now, after.probes), ...(old.has(topic) ? differences(old.get(topic), now) : ["new topic"]));
    if (compatibility !== "none" && (await isRefused(debezium, own, compatibility))) seen.push("refused");
  }
  if ([...old.keys()].some((topic) => !fresh.has(topic))) seen.push("topic ends");
  if (await live.losesNull()) seen.push("null lost");
  if (!showsSecret(before.events) && showsSecret(after.events)) seen.push("exposed");
  return [...new Set(seen)];
}
