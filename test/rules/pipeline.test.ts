import { describe, expect, test } from "vitest";
import { noticeRules, review, verdicts } from "../support/project.js";
import { AVRO, BASE_SETTINGS, connector, HISTORY, inTurn, JSON_EVENTS, VERSION_1 } from "./examples/debezium.js";
import { chain } from "./examples/pipelines.js";

const ADD_REQUIRED = "ALTER TABLE orders ADD extra INT NOT NULL";
const connectorFile = (name, more = {}) => JSON.stringify({ name, config: { ...BASE_SETTINGS, ...more } });
const blocked = ({ findings }) => findings.filter((finding) => finding.class === "disrupted");

describe("a worker's properties", () => {
  const reviewUnderWorker = (listed, own = {}) =>
    review(ADD_REQUIRED, {
      history: HISTORY,
      config: `debezium:\n  connectors: [${listed}]\n`,
      files: {
        "cdc/feed.json": connectorFile("feed", own),
        "cdc/worker.properties": `bootstrap.servers=kafka:9092\nvalue.converter=${AVRO["value.converter"]}\n`,
      },
    });

  test.each(["cdc/feed.json, cdc/worker.properties", "cdc"])("give the converter when %s is listed", async (listed) => {
    const report = await reviewUnderWorker(listed);
    expect([verdicts(report), noticeRules(report)]).toEqual([["debezium/add-column disrupted"], []]);
  });

  test("do not count when they are not listed", async () => {
    const report = await reviewUnderWorker("cdc/feed.json");
    expect([verdicts(report), noticeRules(report)]).toEqual([[], ["debezium/assumed-registry"]]);
  });

  test("yield to the connector's own converter", async () => {
    const report = await reviewUnderWorker("cdc", JSON_EVENTS);
    expect([verdicts(report), noticeRules(report)]).toEqual([[], []]);
  });
});

describe("compatibility", () => {
  test.each([
    [ADD_REQUIRED, ["audit"]],
    ["ALTER TABLE orders DROP code", ["feed-eu"]],
  ])("is each connector's own, in %s", async (sql, stopped) => {
    const names = ["feed-eu", "loose", "audit"];
    const report = await review(sql, {
      history: HISTORY,
      config: "debezium:\n  connectors: [cdc]\n  compatibility: { 'feed-*': forward, loose: none }\n",
      files: Object.fromEntries(names.map((name) => [`cdc/${name}.json`, connectorFile(name, AVRO)])),
    });
    expect(blocked(report).map(({ link }) => link)).toEqual(stopped);
  });

  test.each([
    ["backward", "DROP qty", "ADD qty TEXT"],
    ["forward", "ALTER code SET DEFAULT 'x'", "DROP code"],
    ["full", "DROP qty", "ADD qty TEXT"],
  ])("%s_transitive looks back past the last schema", async (mode, earlier, clause) => {
    const countUnder = async (compatibility) => {
      const setting = connector(AVRO, { compatibility });
      const files = { ...setting.files, "db/V1.1__earlier.sql": inTurn(earlier) };
      return blocked(await review(inTurn(clause), { ...setting, files })).length;
    };
    expect([await countUnder(mode), await countUnder(`${mode}_transitive`)]).toEqual([0, 1]);
  });
});

test.each([
  ["version 1's keys", VERSION_1, "", ["array"]],
  ["version 1's keys, against the config", VERSION_1, "3.7", ["array"]],
  ["a mode of 3.7", { "time.precision.mode": "structured" }, "", ["engine_attribute"]],
  ["a key of 3.6, against the config", { "ddl.parser.type": "default" }, "3.2", ["engine_attribute"]],
  ["the config", {}, "3.7", ["engine_attribute"]],
  ["nothing, and so is 3.2", {}, "", ["cycle"]],
])("the version is taken from %s", async (_name, keys, version, refused) => {
  const names = ["array", "cycle", "engine_attribute"];
  const sql = names.map((name) => `ALTER TABLE orders ADD ${name} INT;`).join("\n");
  const report = await review(sql, connector(keys, { version }));
  expect(blocked(report).map(({ line }) => names[line - 1])).toEqual(refused);
});

test.each([
  ["DROP card", ["debezium/transform unchecked"]],
  ["MODIFY card TEXT", ["debezium/transform unchecked"]],
  ["MODIFY card VARCHAR(20) COMMENT 'restated'", []],
  ["DROP note", ["debezium/drop-column normal!"]],
])("under an unknown transform that names one column, %s", async (clause, expected) => {
  const setting = connector(chain({ own: { type: "com.example.Encrypt", columns: "card" } }));
  expect(verdicts(await review(inTurn(clause), setting))).toEqual(expected);
});

describe.each([
  ["ADD extra INT NOT NULL DEFAULT 1", "ALTER extra DROP DEFAULT"],
  ["DROP qty", "ADD qty TEXT"],
])("a registry sees the net change of %s and %s", (first, second) => {
  test.each([
    ["nothing", "DO 0", [3]],
    ["a write to another table", "UPDATE items SET order_id = 1", [3]],
    ["a write to the table", "UPDATE orders SET note = 'x'", []],
  ])("with %s between", async (_name, between, lines) => {
    const report = await review([inTurn(first), between, inTurn(second)].join(";\n"), connector(AVRO));
    expect(blocked(report).map(({ line }) => line)).toEqual(lines);
  });
});

test("the safe migration for a renamed NOT NULL column is not blocked under backward", async () => {
  const setting = connector(AVRO);
  const { findings } = await review(inTurn("RENAME COLUMN code TO sku"), setting);
  const steps = findings[0].safeMigration.filter(({ sql }) => sql);
  expect(steps.length).toBeGreaterThan(2);
  let { history } = setting;
  for (const { sql } of steps) {
    expect(blocked(await review(sql, { ...setting, history })), sql).toEqual([]);
    history += `\n${sql}`;
  }
});

describe("a table's first character set", () => {
  const LATIN = "CREATE TABLE people (id INT PRIMARY KEY, name TEXT) CHARSET latin1;";
  const create = (name) => `CREATE TABLE ${name} (id INT PRIMARY KEY, name TEXT) CHARSET utf8mb4;`;

  test.each([
    [`DROP TABLE people; ${create("people")}`, []],
    [`${create("fresh")} RENAME TABLE people TO old, fresh TO people;`, []],
    [
      `RENAME TABLE people TO old; ALTER TABLE old CHARSET utf8mb4; ${create("people")} DROP TABLE people; RENAME TABLE old TO people;`,
      ["debezium/charset type-dependent"],
    ],
  ])("goes with the table, and not with its name: %s", async (since, expected) => {
    const history = `${HISTORY} ${LATIN} ${since}`;
    const report = await review("ALTER TABLE people ADD city TEXT", { ...connector(), history });
    expect(verdicts(report).filter((verdict) => verdict.includes("charset"))).toEqual(expected);
  });
});

describe("an outbox", () => {
  const OUTBOX =
    "CREATE TABLE outbox (id INT PRIMARY KEY, aggregatetype TEXT, aggregateid TEXT, payload TEXT, note TEXT);";
  const router = chain({ own: { type: "io.debezium.transforms.outbox.EventRouter", predicate: "outbox" } });

  test.each(["RENAME COLUMN note TO remark", "MODIFY note INT"])("exposes no unsent column at %s", async (clause) => {
    const setting = connector({ ...router, "column.mask.with.3.chars": "shop.outbox.note" });
    expect(blocked(await review(`ALTER TABLE outbox ${clause}`, { ...setting, history: HISTORY + OUTBOX }))).toEqual(
      [],
    );
  });

  test("needs its fields even when it is new", async () => {
    const report = await review(`${OUTBOX} ALTER TABLE outbox RENAME COLUMN payload TO body`, connector(router));
    expect(blocked(report).map(({ rule }) => rule)).toEqual(["debezium/transform"]);
  });
});

test("a flattened column is masked again under both its names", async () => {
  const kafka = "org.apache.kafka.connect.transforms";
  const flat = { type: `${kafka}.Flatten$Value`, delimiter: "_" };
  const mask = { type: `${kafka}.MaskField$Value`, fields: "before_card,after_card" };
  const report = await review("ALTER TABLE orders RENAME COLUMN card TO pan", connector(chain({ flat, mask })));
  expect(JSON.stringify(report.runbooks)).toContain("before_card,after_card,before_pan,after_pan");
});
