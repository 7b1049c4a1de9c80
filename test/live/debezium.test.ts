import { afterAll, beforeAll, describe, expect, inject, test } from "vitest";
import { Source } from "../../src/base/source.js";
import { ASSUMED_CONNECTOR } from "../../src/envelope/connector.js";
import { findRefusal } from "../../src/envelope/grammar.js";
import { UNQUOTABLE } from "../../src/envelope/refusals.js";
import { releaseOf } from "../../src/envelope/version.js";
import { readStatements } from "../../src/sql/reader.js";
import { connector, DEBEZIUM_EXAMPLES, HISTORY, LISTED } from "../rules/examples/debezium.js";
import { PIPELINE_EXAMPLES } from "../rules/examples/pipelines.js";
import { clauses } from "../support/ddl.js";
import { review } from "../support/project.js";
import { judge } from "../support/rules.js";
import { Debezium } from "./debezium.js";
import { measure, showsSecret, stream } from "./measure.js";
import { connect } from "./mysql.js";
import { STATEMENTS } from "./phrases.js";

let debezium: Debezium;

/** For the tests of the enclosing block. */
function useEngine(version) {
  beforeAll(() => {
    debezium = new Debezium(inject("mysql"), version);
  });
  afterAll(() => debezium.close());
}

/** What each verdict claims. The first pattern that matches counts. */
const CLAIMS = [
  [/^$/, []],
  [/syntax:skipped|:unsent|:leftOut skipped|:same |:emptied|:sent|:outbox|key:kept|drop-column:added|sameTopic/, []],
  [/rename-column:kept/, ["stops before"]],
  [/rename-column:added/, ["field comes"]],
  [/^debezium\/(table-options|other-object|column-default|not-captured) \w+(, debezium\/uncaptured-database)?$/, []],
  [/syntax|clause-order|misread|:columns|:image|unknownSource|illegalName|\/transform/, ["stops"]],
  [/:staysRequired|column-values /, ["null lost"]],
  [/:wraps|:rounds|:escapes/, ["wrong value"]],
  [/column-values:lost/, ["value lost"]],
  [/charset/, ["garbled text"]],
  [/:refused|add-column:retyped/, ["refused"]],
  [/exposed-column/, ["exposed"]],
  [/:optionalKey/, ["optional key"]],
  [/key:lost/, ["key goes"]],
  [/\/key/, ["new key"]],
  [/:enters|truncate|partition-rows|sql-log-bin|binlog-format|foreign-key/, ["rows differ"]],
  [/rename-table|drop-table/, ["topic ends"]],
  [/:copied|create-table/, ["new topic"]],
  [/change-type/, ["field changes"]],
  [/drop-column|rename-column/, ["field goes"]],
  [/add-column/, ["field comes"]],
];
const HARMS = [
  "stops before",
  "stops",
  "refused",
  "exposed",
  "new key",
  "optional key",
  "rows differ",
  "topic ends",
  "null lost",
  "wrong value",
  "value lost",
  "garbled text",
];

/** What some verdicts need before or after their migration to show. */
const STAGES = [
  [/charset:later/, { sequel: "; ALTER TABLE people ADD city TEXT" }],
  [/charset:database/, { sequel: "; CREATE TABLE later (id INT PRIMARY KEY, city TEXT)" }],
  [/charset:perhaps/, { isStreamed: true }],
  [
    /:unknownValues/,
    { unknown: "CREATE TABLE legacy (id INT PRIMARY KEY) PARTITION BY LIST (id) (PARTITION p VALUES IN (1, 2))" },
  ],
];

/** There is no engine of version 1.9 here, and no class for the unknown transform. */
const EXAMPLES = [...DEBEZIUM_EXAMPLES, ...PIPELINE_EXAMPLES]
  .flatMap(([name, setting, examples]) =>
    Object.entries(examples).flatMap(([labels, statements]) =>
      [statements].flat().map((sql) => ({ name, setting, labels, sql })),
    ),
  )
  .filter(({ setting, labels }) => setting.version !== "1.9" && !labels.includes("unchecked"));

/** Each example, with the verdict that it gets on 3.7. */
async function examplesOn37() {
  const own = [];
  for (const example of EXAMPLES) {
    const { setting, sql } = example;
    const config = `${setting.config.replace(/ {2}version: .*\n/, "")}  version: "3.7"\n`;
    const { labels } = await judge("debezium", sql, { ...setting, config });

    own.push({ ...example, labels, stated: example.labels });
  }
  return own;
}

const EXAMPLES_BY_VERSION = {
  "3.2": EXAMPLES.filter(({ setting }) => setting.version !== "3.7"),
  "3.7": await examplesOn37(),
};

const TYPES =
  `TINYINT|TINYINT(1)|TINYINT UNSIGNED|SMALLINT|SMALLINT UNSIGNED|MEDIUMINT|MEDIUMINT UNSIGNED|INT|INT UNSIGNED|BIGINT|BIGINT UNSIGNED|FLOAT|FLOAT(7,2)|DOUBLE|DECIMAL(9)|DECIMAL(8,2)|DECIMAL(12,2)|BIT|BIT(9)|CHAR(3)|VARCHAR(9)|TEXT|BINARY(3)|BLOB|ENUM('a')|SET('a')|JSON|DATE|TIME|TIME(6)|DATETIME|DATETIME(3)|DATETIME(6)|TIMESTAMP|YEAR|POINT|POLYGON|GEOMETRY`.split(
    "|",
  );

describe.each(["3.2", "3.7"])("Debezium %s", (version) => {
  useEngine(version);

  for (const { name, setting, labels, sql, stated = labels } of EXAMPLES_BY_VERSION[version])
    test(`${name}: ${labels}: ${sql}`, async () => {
      const [, claimed] = CLAIMS.find(([pattern]) => pattern.test(labels));
      const [, { sequel = "", unknown = "", isStreamed = false } = {}] =
        STAGES.find(([pattern]) => pattern.test(stated)) ?? [];
      const history = (setting.history || HISTORY) + unknown;
      const seen = await measure(debezium, sql + sequel, { ...setting, history }, isStreamed);
      expect(seen).toEqual(claimed.length === 0 && !sequel ? [] : expect.arrayContaining(claimed));
      if (!labels.includes("disrupted"))
        expect(seen.filter((one) => HARMS.includes(one) && !claimed.includes(one))).toEqual([]);
    });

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
    ...(version === "3.7" ? [{ "time.precision.mode": "structured" }] : []),
  ])("every pair of types under %j", async (modes) => {
    const setting = connector(modes, { compatibility: "backward", version });
    const live = await stream(debezium, setting.settings, "CREATE TABLE t (id SERIAL PRIMARY KEY, c INT)");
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

  describe("the grammar", () => {
    const own = { ...ASSUMED_CONNECTOR, release: releaseOf(version) };

    async function findMisjudged(statements) {
      const wrong = [];
      for (const sql of statements) {
        const isRefused = [...readStatements(new Source("", sql))].some((statement) => findRefusal(statement, own));
        if (isRefused === (await debezium.ask("parses", sql))) wrong.push(`${isRefused ? "takes" : "refuses"} ${sql}`);
      }
      return wrong;
    }

    test("refuses the names that syncguard says it refuses", async () => {
      const { query } = await connect();
      const keywords = (await query("SELECT word AS word FROM information_schema.keywords")).map(({ word }) => word);
      const valid = [];
      for (const word of new Set([...keywords, ...UNQUOTABLE.keys()])) {
        const sql = `CREATE TABLE t (a INT, ${word} INT)`;
        const error = await query("PREPARE p FROM ?", [sql]).catch((thrown) => thrown);
        if (error.code !== "ER_PARSE_ERROR") valid.push(sql);
      }
      expect(valid.length).toBeGreaterThan(400);
      expect(await findMisjudged(valid)).toEqual([]);
    });

    test("takes the phrases that syncguard says it takes, in bodies too", async () =>
      expect(await findMisjudged(STATEMENTS)).toEqual([]));

    test("takes the random clauses that syncguard says it takes", async () =>
      expect(await findMisjudged(clauses(20261227, 1500).map((clause) => `ALTER TABLE t ${clause}`))).toEqual([]));
  });
});

describe("runbooks", () => {
  useEngine("3.2");

  /** Runs a migration's runbook, as far as an embedded engine can, and gives the events from then on. */
  async function follow(sql, setting, isEditFirst = false) {
    const live = await stream(debezium, setting.settings, setting.history);
    await live.write();
    const {
      runbooks: [{ steps }],
    } = await review(sql, setting);
    const events = [];
    if (!isEditFirst) {
      await live.migrate(sql);
      // A connector that stops before it has sent the statement's offset would misread the statement a second time.
      const { stopped } = await debezium.read(live.query);
      await live.write(stopped === undefined ? undefined : 0);
    }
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

  test("send garbled text again, and rightly", async () => {
    const history = `${HISTORY} ALTER TABLE orders CONVERT TO CHARACTER SET latin1;`;
    const events = await follow("ALTER TABLE orders CONVERT TO CHARACTER SET utf8mb4", {
      ...connector(LISTED),
      history,
    });
    const notes = new Map(events.map(({ row }) => [row.id.value, row.note.value]));
    expect([notes.get("2"), notes.get("5")]).toEqual(["é2", "é5"]);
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

  test("a route keeps a masked column in, and its SQL without the edit to the connector would not", async () => {
    const setting = connector({ "column.mask.with.4.chars": "shop.orders.card" });
    const { findings } = await review("ALTER TABLE orders RENAME COLUMN card TO pan", setting);
    const [edit, ...steps] = findings.find(({ safeMigration }) => safeMigration).safeMigration;
    const live = await stream(debezium, setting.settings, setting.history);
    const follow = async () => {
      const events = [];
      for (const { sql } of steps) events.push(...(await live.migrate(sql).then(() => live.write())).events);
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
});
