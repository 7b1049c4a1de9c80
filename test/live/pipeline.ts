import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { createConnection } from "mysql2/promise";
import { inject } from "vitest";
import { checkFiles } from "../support/memory.js";
import { shopFiles } from "../support/project.js";
import { request } from "./kafka.js";

const PATIENCE = 90_000;
let count = 0;

/** The first answer that is truthy, or the last. */
async function until(ask) {
  const end = Date.now() + PATIENCE;
  for (;;) {
    const answer = await ask();
    if (answer || Date.now() > end) return answer;
    await setTimeout(300);
  }
}

/** One spelling for what the two databases print in their own ways. */
const plain = (value) =>
  ({ t: "1", f: "0" })[value] ??
  String(value ?? "NULL")
    .replace(/(\.\d*?)0+$/, "$1")
    .replace(/\.$/, "");

const BITS = { tinyint: 8n, smallint: 16n, int: 32n, bigint: 64n };

/** A value that takes all the room that its column has. */
function largest({ type, definition, length, digits, scale, fraction }) {
  if (definition === "tinyint(1)") return 1;
  if (BITS[type]) return String(2n ** (BITS[type] - (definition.includes("unsigned") ? 0n : 1n)) - 1n);
  if (type === "decimal") return `${"9".repeat(digits - scale)}.${"9".repeat(scale)}`;
  if (type === "enum") return /'(\w+)'\)$/.exec(definition)[1];
  if (type === "date") return "2030-01-02";
  if (type === "datetime") return `2030-01-02 03:04:05.${"1".repeat(fraction).padEnd(6, "0")}`;
  return "z".repeat(length);
}

/** An example's connector and sink, on a database, topics and a copy of their own. */
export class Pipeline {
  name = `shop_${process.pid}_${++count}`;
  serverId = 5000 + count;
  lastId = 100;
  running = new Map();

  constructor(
    readonly servers,
    readonly setting,
  ) {
    this.isMysql = setting.sink["connection.url"].startsWith("jdbc:mysql");
  }

  /** The examples call their database `shop` and their prefix `cdc`. Two connectors cannot share a prefix. */
  own = (value) => JSON.parse(JSON.stringify(value).replaceAll(/shop|cdc/g, this.name));

  review(sql) {
    const config = `${this.setting.config}  version: "${this.servers.version}"\n`;
    return checkFiles(this.own(shopFiles(sql, { ...this.setting, config })), "db/V2__change.sql");
  }

  async open() {
    const options = { multipleStatements: true, dateStrings: true, supportBigNumbers: true };
    const session = async (database) => {
      const connection = await createConnection({ uri: inject("mysql"), ...options });
      await connection.query(`CREATE DATABASE ${database}; USE ${database}`);
      return connection;
    };
    this.source = await session(this.name);
    if (this.isMysql) this.copy = await session(`${this.name}_copy`);
    else await this.servers.postgresql.psql("postgres", `CREATE DATABASE ${this.name}`);
  }

  async close() {
    for (const role of this.running.keys()) await request("DELETE", this.urlOf(role));
    await this.source.query(`DROP DATABASE ${this.name}; DROP DATABASE IF EXISTS ${this.name}_copy`);
    await Promise.all([this.source.end(), this.copy?.end()]);
  }

  inSource = async (sql, values?) => (await this.source.query(sql, values))[0];
  inCopy = async (sql) =>
    this.isMysql
      ? (await this.copy.query({ sql, rowsAsArray: true }))[0]
      : this.servers.postgresql.psql(this.name, sql);

  urlOf = (role) => `${this.servers.connect}/connectors/${this.name}-${role}`;

  /** Starts the source or the sink, or restarts it with more settings. */
  configure(role, settings) {
    this.running.set(role, { ...this.running.get(role), ...settings });
    return request("PUT", `${this.urlOf(role)}/config`, this.running.get(role));
  }

  startSource() {
    const { hostname, port } = new URL(inject("mysql"));
    return this.configure("source", {
      ...this.own(this.setting.source),
      "database.hostname": hostname,
      "database.port": port,
      "database.user": "root",
      "database.password": "",
      "database.server.id": this.serverId,
      "database.connectionTimeZone": "UTC",
      "snapshot.locking.mode": "none",
      "include.schema.changes": "false",
      "errors.max.retries": "0",
      "poll.interval.ms": "100",
      "schema.history.internal": "io.debezium.storage.file.history.FileSchemaHistory",
      "schema.history.internal.file.filename": join(this.servers.folder, `${this.name}.history`),
      "schema.history.internal.store.only.captured.databases.ddl": "true",
    });
  }

  startSink(settings = {}) {
    const url = this.isMysql
      ? `jdbc:mysql://${new URL(inject("mysql")).host}/${this.name}_copy?nullDatabaseMeansCurrent=true`
      : `jdbc:postgresql://127.0.0.1:${this.servers.postgresql.port}/${this.name}`;
    return this.configure("sink", {
      ...this.own(this.setting.sink),
      "connection.url": url,
      "connection.username": "root",
      "connection.password": "",
      "connection.pool.min_size": "1",
      "connection.pool.acquire_increment": "1",
      "flush.max.retries": "0",
      ...settings,
    });
  }

  /** The old failure shows until the task has started again. */
  async restartSink() {
    await request("POST", `${this.urlOf("sink")}/tasks/0/restart`);
    await until(async () => !(await this.failure()));
  }

  /** Which task has stopped, and why. */
  async failure() {
    for (const role of this.running.keys()) {
      const { tasks } = await request("GET", `${this.urlOf(role)}/status`);
      if (tasks[0]?.state === "FAILED")
        return { outcome: `the ${role} stops`, why: tasks[0].trace.match(/^\S.*/gm).join("\n") };
    }
  }

  /** Waits until `isDone`, or until a task stops. It gives the failure, if there is one. */
  async settle(isDone) {
    const end = await until(async () => (await isDone()) || this.failure());
    if (!end) throw new Error("no task stopped, and nothing arrived");
    return end === true ? undefined : end;
  }

  hasSentTo = async (topic) =>
    (await request("GET", `${this.urlOf("source")}/topics`))[`${this.name}-source`].topics.includes(topic);

  columnsOf = (table) =>
    this.inSource(
      `SELECT column_name name, data_type type, column_type definition, is_nullable = 'YES' nullable, column_key != '' isUnique,
        character_maximum_length length, numeric_precision digits, numeric_scale scale, datetime_precision fraction
      FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = ? AND generation_expression = ''`,
      [table],
    );

  /** Writes what the table allows: a row of the largest values, one with every NULL, and one with a text of its own. */
  async write(table, kinds = ["full", "empty", "last"]) {
    const columns = await this.columnsOf(table);
    for (const kind of kinds) {
      const id = ++this.lastId;
      const valueFor = (column) => {
        if (column.name === "id") return id;
        if (kind === "empty" && column.nullable) return null;
        const isOwn = column.type === "varchar" && (column.isUnique || kind === "last");
        return isOwn ? String(id).padEnd(column.length, "z") : largest(column);
      };
      const row = Object.fromEntries(columns.map((column) => [column.name, valueFor(column)]));
      await this.inSource("INSERT INTO ?? SET ?", [table, row]);
    }
  }

  /** Undefined while the copy lacks the table or a column. */
  async copied(table, names) {
    const quoted = (name) => (this.isMysql ? `\`${name}\`` : `"${name}"`);
    const sql = `SELECT ${names.map(quoted)} FROM ${quoted(table)} ORDER BY id`;
    const rows = await this.inCopy(sql).catch((error) => {
      if (!/does not exist|doesn't exist|Unknown column|definition has changed/.test(error.message)) throw error;
    });
    return rows?.map((row) => row.map(plain));
  }

  /** A topic keeps its order, so the last row comes last. */
  catchUp(table) {
    return this.settle(async () => (await this.copied(table, ["id"]))?.flat().includes(String(this.lastId)));
  }

  /** The rows of a table in MySQL, and the same columns of its copy. */
  async rows(table) {
    const [rows, fields] = await this.source.query({
      sql: `SELECT * FROM \`${table}\` ORDER BY id`,
      rowsAsArray: true,
    });
    const copy = await this.copied(
      table,
      fields.map(({ name }) => name),
    );
    return { source: rows.map((row) => row.map(plain)), copy };
  }

  async isEqual(table) {
    const { source, copy } = await this.rows(table);
    return isDeepStrictEqual(source, copy);
  }
}
