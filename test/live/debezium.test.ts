import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import { Source } from "../../src/base/source.js";
import { findRefusal, UNQUOTABLE } from "../../src/envelope/grammar.js";
import { readStatements } from "../../src/sql/reader.js";
import { connector, DEBEZIUM_EXAMPLES, HISTORY, LISTED, swap } from "../rules/examples/debezium.js";
import { clauses } from "../support/ddl.js";
import { review } from "../support/project.js";
import { Debezium, MARKER } from "./debezium.js";
import { connect } from "./mysql.js";

let debezium: Debezium;
beforeAll(() => {
  debezium = new Debezium(inject("mysql"));
});
afterAll(() => debezium.close());

const SECRET = "777123";
const VALUES = [
  [/date|timestamp/, "'2024-01-02'"],
  [/point/, "ST_GeomFromText('POINT(1 1)', 4326)"],
];

/** The tables of the examples, with a connector on them. */
async function stream(settings, history = HISTORY) {
  const mysql = await connect();
  const { query } = mysql;
  await query(`${MARKER}; ${history}`);
  onTestFinished(async () => {
    await debezium.stop();
    await query("DROP DATABASE syncguard_marks");
  });
  expect((await debezium.start(settings, query)).stopped).toBeUndefined();
  let number = 0;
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
    async write() {
      number++;
      await query("USE shop; SET foreign_key_checks = 0");
      const views = (await query("SHOW FULL TABLES"))
        .filter(({ Table_type }) => Table_type === "VIEW")
        .map(({ Tables_in_shop }) => Tables_in_shop);
      for (const [table, { columns }] of Object.entries(await mysql.schema())) {
        const value = ({ name, type }) =>
          VALUES.find(([pattern]) => pattern.test(type))?.[1] ?? `'${/card|pan/.test(name) ? SECRET : number}'`;
        if (views.includes(table)) continue;
        const generated = await query("SHOW COLUMNS FROM ?? WHERE Extra LIKE '% GENERATED%'", [table]);
        const isGenerated = ({ name }) => generated.some(({ Field }) => Field === name);
        const values = columns.map((column) => (isGenerated(column) ? "DEFAULT" : value(column)));
        await query(`INSERT INTO ?? VALUES (${values.join()})`, [table]);
      }
      return debezium.read(query);
    },
    async restart(changed) {
      await debezium.stop();
      return debezium.start(changed, query, true);
    },
  };
}

const typesOf = (fields) => JSON.stringify(Object.entries(fields).map(([name, { type }]) => [name, type]));
const lastByTopic = (events) => new Map(events.filter(({ op }) => op === "c").map((event) => [event.topic, event]));
const showsSecret = (events) => JSON.stringify(events).includes(SECRET);

/** Writes a row before and after a migration, and names what happens to the stream. */
async function measure(sql, { settings, compatibility, config }) {
  const live = await stream(settings);
  const before = await live.write();
  await live.migrate(
    config.includes("run-with") ? `${swap(sql.replace("ALTER TABLE orders ", ""))}; DROP TABLE _orders_del` : sql,
  );
  const after = await live.write();
  if (after.stopped !== undefined || (settings["value.converter"] && after.events.some(({ avroError }) => avroError)))
    return ["stops"];

  const seen = new Set();
  const [old, fresh] = [lastByTopic(before.events), lastByTopic(after.events)];
  const all = [...before.events, ...after.events];
  for (const [topic, now] of fresh) {
    const own = all.filter((event) => event.topic === topic);
    const copied = own.reduce((rows, { op }) => (op === "t" ? 0 : rows + ({ c: 1, d: -1 }[op] ?? 0)), 0);
    const [{ rows }] = await live.query("SELECT COUNT(*) `rows` FROM ??", [now.table]).catch(() => [{ rows: copied }]);
    if (copied !== rows) seen.add("rows differ");
    const was = old.get(topic);
    if (!was) {
      seen.add("new topic");
      continue;
    }
    if (typesOf(was.key) !== typesOf(now.key)) seen.add("new key");
    for (const [name, { type }] of Object.entries(was.row))
      if (now.row[name]?.type !== type) seen.add(now.row[name] ? "field changes" : "field goes");
    if (Object.keys(now.row).some((name) => !was.row[name])) seen.add("field comes");
    const [reader, writer] = compatibility === "forward" ? [was, now] : [now, was];
    if (compatibility !== "none" && !(await debezium.canRead(reader.avro, writer.avro))) seen.add("refused");
  }
  if ([...old.keys()].some((topic) => !fresh.has(topic))) seen.add("topic ends");
  const nulled = await live.query("UPDATE orders SET code = NULL").then(
    () => debezium.read(live.query),
    () => ({ events: [] }),
  );
  if (nulled.events.some(({ row }) => row.code && row.code.value !== "null")) seen.add("null lost");
  if (!showsSecret(before.events) && showsSecret(after.events)) seen.add("exposed");
  return [...seen];
}

/** What each verdict claims. The first pattern that matches counts. */
const CLAIMS = [
  [
    /syntax:skipped|:unsent|add-column:leftOut|create-table:leftOut|:same |:emptied|:sent|table-options|other-object|sameTopic|^debezium\/not-captured skipped(, debezium\/uncaptured-database)?$/,
    [],
  ],
  [/syntax|clause-order|:columns|:image|unknownSource|illegalName/, ["stops"]],
  [/:staysRequired/, ["null lost"]],
  [/:refused/, ["refused"]],
  [/exposed-column/, ["exposed"]],
  [/\/key/, ["new key"]],
  [/:enters|truncate|partition-rows|sql-log-bin|binlog-format|foreign-key/, ["rows differ"]],
  [/rename-table|drop-table/, ["topic ends"]],
  [/:copied|create-table/, ["new topic"]],
  [/change-type/, ["field changes"]],
  [/drop-column|rename-column/, ["field goes"]],
  [/add-column/, ["field comes"]],
];
const BREAKS = ["stops", "refused", "exposed", "new key", "rows differ", "topic ends"];

describe.each(DEBEZIUM_EXAMPLES)("%s", (_name, setting, examples) => {
  const rows = Object.entries(examples).flatMap(([labels, statements]) =>
    [statements].flat().map((sql) => [labels, sql]),
  );
  test.each(rows)("%s: %s", async (labels, sql) => {
    const [, claimed] = CLAIMS.find(([pattern]) => pattern.test(labels));
    const seen = await measure(sql, setting);
    if (claimed.length === 0) expect(seen).toEqual([]);
    else expect(seen).toEqual(expect.arrayContaining(claimed));
    if (!labels.includes("disrupted"))
      expect(seen.filter((one) => BREAKS.includes(one) && !claimed.includes(one))).toEqual([]);
  });
});

const TYPES =
  `TINYINT|TINYINT(1)|TINYINT UNSIGNED|SMALLINT|SMALLINT UNSIGNED|MEDIUMINT|MEDIUMINT UNSIGNED|INT|INT UNSIGNED|BIGINT|BIGINT UNSIGNED|FLOAT|FLOAT(7,2)|DOUBLE|DECIMAL(9)|DECIMAL(8,2)|DECIMAL(12,2)|BIT|BIT(9)|CHAR(3)|VARCHAR(9)|TEXT|BINARY(3)|BLOB|ENUM('a')|SET('a')|JSON|DATE|TIME|TIME(6)|DATETIME|DATETIME(3)|DATETIME(6)|TIMESTAMP|YEAR|POINT|POLYGON|GEOMETRY`.split(
    "|",
  );

test.each([
  {},
  {
    "decimal.handling.mode": "double",
    "time.precision.mode": "connect",
    "bigint.unsigned.handling.mode": "precise",
    "binary.handling.mode": "hex",
  },
  { "decimal.handling.mode": "string", "time.precision.mode": "isostring", "binary.handling.mode": "base64" },
  { "time.precision.mode": "microseconds" },
  { "time.precision.mode": "nanoseconds" },
])("every pair of types under %j", async (modes) => {
  const setting = connector(modes, { compatibility: "backward" });
  const live = await stream(setting.settings, "CREATE TABLE t (id SERIAL PRIMARY KEY, c INT)");
  for (const type of TYPES)
    await live.query(`ALTER TABLE t DROP c; ALTER TABLE t ADD c ${type} NULL; INSERT INTO t () VALUES ()`);
  const { events } = await debezium.read(live.query);
  const pairs = TYPES.flatMap((from, old) =>
    TYPES.map((to, fresh) => ({ from, to, was: events[old], now: events[fresh] })),
  );
  const history = pairs.map(({ from }, n) => `CREATE TABLE t${n} (id INT PRIMARY KEY, c ${from});`).join("\n");
  const { findings } = await review(pairs.map(({ to }, n) => `ALTER TABLE t${n} MODIFY c ${to};`).join("\n"), {
    ...setting,
    history,
  });
  const wrong = [];
  for (const [n, { from, to, was, now }] of pairs.entries()) {
    const isSame = was.row.c.type === now.row.c.type;
    const real = !(await debezium.canRead(now.avro, was.avro)) ? "disrupted" : isSame ? "normal" : "type-dependent";
    // Text, and bytes that are sent as text, share a Connect type and not a meaning.
    const isEncoded = isSame && modes["binary.handling.mode"] && /BINARY|BLOB/.test(from) !== /BINARY|BLOB/.test(to);
    if (findings[n].class !== (isEncoded ? "type-dependent" : real))
      wrong.push(`${from} to ${to}: ${real}, not ${findings[n].class}`);
  }
  expect(wrong).toEqual([]);
});

/** Each phrase that is refused, and its nearest form that is not. */
const PHRASES = [
  ...`ALTER CONSTRAINT c ENFORCED|ALTER CHECK c ENFORCED|CONVERT TO CHARSET DEFAULT|DEFAULT CHARSET = DEFAULT|ORDER BY a, b DESC|ORDER BY a, b|AUTOEXTEND_SIZE = 4M|AUTOEXTEND_SIZE = 4194304
  SECONDARY_ENGINE = NULL|SECONDARY_ENGINE = rapid|SECONDARY_LOAD|ADD a INT NOT SECONDARY|ADD PARTITION PARTITIONS 4|REORGANIZE PARTITION|REPAIR PARTITION p QUICK|REPAIR PARTITION p
  ADD a INT REMOVE PARTITIONING|REMOVE PARTITIONING|ADD a CHAR(2) UNICODE|ADD a CHAR(2) BYTE|ADD a CHAR(2) CHARACTER SET ascii|ADD a POINT NOT NULL SRID 0|ADD a POINT SRID 0 NOT NULL
  ADD a POINT NOT NULL /*!80003 SRID 0 */|ENGINE = MERGE|ENGINE = MRG_MYISAM|ADD a DATE DEFAULT DATE '2020-01-01'|ADD KEY i TYPE BTREE (a)|DROP COLUMN a CASCADE|DROP a RESTRICT
  ADD a INT ENGINE_ATTRIBUTE '{}'|ENGINE_ATTRIBUTE = '{}'|ADD INDEX skip (a)|ADD a NVARCHAR(9)|ADD a INT GENERATED ALWAYS AS (CAST(b AS SIGNED))`
    .split(/\||\n +/)
    .map((clause) => `ALTER TABLE t ${clause}`),
  "RENAME TABLES t TO u",
  "CREATE UNDO TABLESPACE u ADD DATAFILE 'u.ibu'",
  "ALTER TABLESPACE s RENAME TO u",
  "CREATE TABLESPACE s",
  "CREATE TABLESPACE s ADD DATAFILE 's.ibd'",
  "CREATE EVENT e ON SCHEDULE EVERY 1 DAY DO DELETE FROM t WHERE a IN (TABLE u)",
];

describe("the grammar", () => {
  const isRefused = (sql) => [...readStatements(new Source("", sql))].some(findRefusal);

  test("refuses these names and no others", async () => {
    const { query } = await connect();
    const refused = [];
    for (const word of await debezium.ask("keywords")) {
      const sql = `CREATE TABLE t (a INT, ${word} INT)`;
      if (
        !(await debezium.ask("parses", sql)) &&
        (await query("PREPARE p FROM ?", [sql]).then(
          () => true,
          ({ code }) => code !== "ER_PARSE_ERROR",
        ))
      )
        refused.push(word);
    }
    expect(refused.sort()).toEqual([...UNQUOTABLE].sort());
  });

  test("takes what syncguard says it takes", async () => {
    const wrong = [];
    for (const sql of [...PHRASES, ...clauses(20261227, 1500).map((clause) => `ALTER TABLE t ${clause}`)])
      if (isRefused(sql) === (await debezium.ask("parses", sql))) wrong.push(sql);
    expect(wrong).toEqual([]);
  });
});

describe("runbooks", () => {
  /** Runs a migration's runbook, as far as an embedded engine can, and gives the events from then on. */
  async function follow(sql, setting, isEditFirst = false) {
    const live = await stream(setting.settings);
    await live.write();
    const {
      runbooks: [{ steps }],
    } = await review(sql, setting);
    const events = [];
    if (!isEditFirst) await live.migrate(sql).then(live.write);
    let { settings } = setting;
    for (const { where, code } of steps) {
      if (where === "source") await live.query(code);
      if (where !== "connector") continue;
      settings = { ...settings, ...JSON.parse(code) };
      const started = await live.restart(settings);
      expect(started.stopped).toBeUndefined();
      events.push(...started.events);
    }
    if (isEditFirst) await live.migrate(sql);
    // A snapshot's rows come between the stream's.
    for (let round = 0; round < 3; round++) events.push(...(await live.write()).events);
    return events.filter(({ table }) => table === "orders");
  }
  const idsOf = (events, op) => events.filter((event) => event.op === op).map(({ row }) => row.id.value);

  test.each([
    "ALTER TABLE orders ADD cycle INT",
    "SET sql_log_bin = 0; ALTER TABLE orders ADD cycle INT",
    "ALTER TABLE orders ADD qty BIGINT, DROP qty, ADD `cycle` INT",
  ])("resume after %s, and lose no row", async (sql) => {
    const events = await follow(sql, connector(LISTED));
    expect(idsOf(events, "c")).toEqual(expect.arrayContaining(["2", "3", "5"]));
    expect(events.at(-1).row).toHaveProperty("cycle");
  });

  test("take a snapshot by signal", async () =>
    expect(idsOf(await follow("TRUNCATE orders", connector(LISTED)), "r")).toContain("2"));

  test("move a new key to a new topic, with the old rows", async () => {
    const events = (await follow("ALTER TABLE orders MODIFY id BIGINT", connector())).filter(
      ({ topic }) => topic === "cdc.shop.orders.v2",
    );
    expect(idsOf(events, "r")).toContain("1");
  });

  test.each(["RENAME COLUMN card TO pan", "MODIFY card BIGINT"])(
    "keep a masked column in, through %s",
    async (clause) => {
      const events = await follow(
        `ALTER TABLE orders ${clause}`,
        connector({ "column.mask.with.4.chars": "shop.orders.card" }),
        true,
      );
      expect([events.length, showsSecret(events)]).toEqual([3, false]);
    },
  );
});

test("a route keeps a masked column in, and its SQL without the edit to the connector would not", async () => {
  const setting = connector({ "column.mask.with.4.chars": "shop.orders.card" });
  const { findings } = await review("ALTER TABLE orders RENAME COLUMN card TO pan", setting);
  const [edit, ...steps] = findings.find(({ safeMigration }) => safeMigration).safeMigration;
  const live = await stream(setting.settings);
  const follow = async () => {
    const events = [];
    for (const { sql } of steps) events.push(...(await live.migrate(sql).then(live.write)).events);
    return events;
  };
  await live.write();
  expect(showsSecret(await follow())).toBe(true);

  await live.migrate("ALTER TABLE orders RENAME COLUMN pan TO card");
  await live.write();
  await live.restart({ ...setting.settings, ...JSON.parse(`{${edit.code}}`) });
  const events = await follow();
  expect([events.at(-1).op, showsSecret(events)]).toEqual(["c", false]);
});
