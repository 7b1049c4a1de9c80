import { expect, test } from "vitest";
import { BASE_SETTINGS, connector, HISTORY } from "../rules/examples/debezium.js";
import { checkChange, checkFiles } from "../support/memory.js";
import { CONFIG, review, shopFiles, shopProject, verdicts } from "../support/project.js";

const SETTINGS = { ...BASE_SETTINGS, "table.include.list": "shop\\.orders", "database.password": "hunter2" };
const properties = (prefix) =>
  Object.entries(SETTINGS)
    .map(([key, value]) => `${prefix}${key} = ${value.replaceAll("\\", "\\\\")}`)
    .join("\n");
const inFolder = (files) => ({
  history: HISTORY,
  config: "debezium: { connectors: deploy }",
  files: Object.fromEntries(Object.entries(files).map(([name, text]) => [`deploy/${name}`, text])),
});
const OTHERS = {
  "sink.json": '{ "config": { "connector.class": "io.debezium.connector.jdbc.JdbcSinkConnector" } }',
  "service.yaml": "kind: Service",
};
const { "connector.class": className, ...rest } = SETTINGS;

test.each([
  ["wrapped.json", JSON.stringify({ name: "feed", config: SETTINGS }, null, "\t"), "feed"],
  ["flat.json", JSON.stringify({ name: "feed", ...SETTINGS }), "feed"],
  ["mysql.properties", `# a comment\r\nname: fe\\\r\n  ed\r\n${properties("")}`, "feed"],
  ["application.properties", `debezium.sink.type=kafka\n${properties("debezium.source.")}`, "cdc"],
  [
    "strimzi.yaml",
    `kind: KafkaConnect\n---\nkind: KafkaConnector\nmetadata: { name: feed }\nspec:\n  class: ${className}\n  config: ${JSON.stringify(rest)}`,
    "feed",
  ],
])("%s is read, and is the only link", async (name, text, link) => {
  const report = await review("TRUNCATE orders; TRUNCATE spare", inFolder({ ...OTHERS, [name]: text }));
  expect([report.links, verdicts(report)]).toEqual([
    [{ target: "debezium", link, state: "broken" }],
    ["debezium/truncate disrupted", "debezium/not-captured skipped"],
  ]);
  expect(JSON.stringify(report)).not.toContain("hunter2");
});

test.each([
  ["a.json", '{\n "database.password": "hunter2"\n "connector.class": 1 }', /a.json:\d: this is not valid/],
  ["a.yaml", "a: 1\n---\nconnector.class: 1\nconnector.class: hunter2", /a.yaml:4: .*duplicate key/],
  [
    "a.properties",
    `${properties("")}\ncolumn.mask.hash.MD5.with.salt.hunter2=(`,
    /a.properties:6: .*regular expression/,
  ],
  ["a.properties", `${properties("")}\ntable.exclude.list=a`, /:6: table.exclude.list: .*together with/],
  ["a.properties", `${properties("")}\ntime.precision.mode=hunter2`, /:6: .*allowed values/],
])("a mistake in %s has its line and cause", async (name, text, expected) => {
  const { status, complaint } = await shopProject("TRUNCATE orders", inFolder({ [name]: text })).run(["audit"]);
  expect([status, complaint, complaint.includes("hunter2")]).toEqual([2, expect.stringMatching(expected), false]);
});

test.each(["shop_\\d+\\.orders", "(eu|us).orders", "a.b|shop.orders", ".*orders", "${env:TABLES}"])(
  "with no database given, %s captures the table",
  async (list) => {
    const files = shopFiles("TRUNCATE orders", connector({ "table.include.list": list }));
    files[CONFIG] = files[CONFIG].replace("    database: shop\n", "");
    expect((await checkFiles(files, "db/V2__change.sql")).status).toBe(1);
  },
);

test("the config edit must be merged before a masked column is renamed, and a list may grow with its table", async () => {
  const base = shopFiles(
    "",
    connector({ "column.exclude.list": "shop.orders.card", "table.include.list": "shop.orders" }),
  );
  const { files } = connector({
    "column.exclude.list": "shop.orders.(card|pan)",
    "table.include.list": "shop.orders,shop.later",
  });
  const report = await checkChange(base, {
    ...files,
    "db/V3__a.sql": "ALTER TABLE orders RENAME COLUMN card TO pan; CREATE TABLE later (id INT)",
  });
  expect(verdicts(report).filter((verdict) => !verdict.endsWith("skipped"))).toEqual([
    "debezium/exposed-column disrupted",
  ]);
});

test("a name that the parser does not take has a fix", async () =>
  expect((await review("ALTER TABLE orders ADD cycle INT", connector())).findings[0].fix).toBe(
    "ALTER TABLE orders ADD `cycle` INT;",
  ));

test("explain says how a connector sends a column", async () =>
  expect((await shopProject("", connector()).json(["explain", "orders.id"])).matches[0].links).toMatchObject([
    { link: "feed", how: "sends it to `cdc.shop.orders` as int32, in the key" },
  ]));
