import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { worstSteps } from "../../src/base/backtracking.js";
import { mayBeSameName } from "../../src/sql/names.js";
import { connector } from "../rules/examples/debezium.js";
import { checkChange } from "../support/memory.js";
import { noticeRules, review, shopFiles, verdicts } from "../support/project.js";

const LONG = "customer_shipping_address_validation_events";
/** Java takes it, and neither engine does. */
const ATOMIC = String.raw`shop\.(?>\w+)`;
const TRUNCATED = "debezium/truncate disrupted";
const UNCAPTURED = "debezium/not-captured skipped";

const outcome = (report) => [
  ...verdicts(report),
  ...noticeRules(report).filter((rule) => rule !== "link/unmatched-entry"),
];
const under = async (settings, sql) => outcome(await review(sql, connector(settings)));

test.each([
  ["(a+)+b", false],
  ["(a|a)*b", false],
  ["((a?))*b", false],
  ["(?=(a|a)*b)", false],
  ["(?:){999999999}", false],
  [".*".repeat(9), false],
  ["a?".repeat(40), false],
  ["(a|a)".repeat(40), false],
  ["((?!tmp|old).)*", true],
  ["(?!.*_tmp$).*", true],
  [String.raw`(a|b)\)+[(a+)+]`, true],
])("whether %s cannot backtrack far: %s", (source, isShort) => expect(worstSteps(source)(64) < 1e7).toBe(isShort));

describe("a connector's list", () => {
  test.each([
    [String.raw`shop\.(\w+_?)+_outbox`, LONG, UNCAPTURED],
    [String.raw`shop\.(\w+_?)+_outbox`, `${LONG}_OUTBOX`, TRUNCATED],
    [String.raw`shop\..*.*.*.*.*.*.*.*.*.*.*.*x`, LONG, UNCAPTURED],
    [String.raw`shop\.(?!tmp_).*`, "orders", TRUNCATED],
    [String.raw`shop\.(?!tmp_).*`, "tmp_orders", UNCAPTURED],
    [String.raw`shop\.((?!tmp).)*`, "a_tmp_b", UNCAPTURED],
    [String.raw`shop\.((?!tmp).)*`, "orders", TRUNCATED],
    [String.raw`shop\..*(?<!_old)`, "orders_old", UNCAPTURED],
    [String.raw`\Ashop\.\p{L}{2,6},other.x`, "orders", TRUNCATED],
    [String.raw`shop\.\p{Alpha}+\z`, "orders", TRUNCATED],
    [String.raw`shop\.[\p{Digit}_]+`, "orders", UNCAPTURED],
    [String.raw`shop\.\P{Digit}+`, "orders", TRUNCATED],
    [String.raw`shop\.\w++`, "orders", TRUNCATED],
    [String.raw`shop\.\w++s`, "orders", UNCAPTURED],
    [String.raw`shop\.o?+orders`, "orders", UNCAPTURED],
    [String.raw`shop\.\w{1\,6}`, "orders", TRUNCATED],
    [String.raw`\Qshop.\Eorders`, "orders", TRUNCATED],
    [String.raw`shop\.(?-i)ORDERS`, "orders", UNCAPTURED],
  ])("%s answers for %s", async (list, table, verdict) =>
    expect(await under({ "table.include.list": list }, `TRUNCATE ${table}`)).toEqual([verdict]),
  );

  test.each([ATOMIC, "shop.(?>a|b)", "shop.(a|b)++", "shop.[a-z&&[^x]]+", "(?x) shop.a"])(
    "%s may match, and is named",
    async (pattern) => {
      const report = await review(`TRUNCATE ${LONG}`, connector({ "table.include.list": `shop.a,${pattern}` }));
      expect(outcome(report)).toEqual([TRUNCATED, "config/pattern"]);
      expect(report.notices.at(-1)).toMatchObject({
        level: "warning",
        file: "connector.json",
        line: 7,
        message: expect.stringContaining(`\`${pattern}\``),
      });
    },
  );

  test("gives no warning where another of its patterns decides", async () =>
    expect(await under({ "table.include.list": `shop.orders,${ATOMIC}` }, "TRUNCATE orders")).toEqual([TRUNCATED]));
});

describe("a maybe does harm", () => {
  const COLUMN = String.raw`shop\.orders\.car(?>\w+)`;
  const RENAME = "ALTER TABLE orders RENAME COLUMN card TO cards";
  const EXPOSED = "debezium/exposed-column disrupted";
  const router = { transforms: "r", "transforms.r.type": "RegexRouter", "transforms.r.replacement": "all" };

  test.each([
    [{ "table.exclude.list": ATOMIC }, "TRUNCATE orders", TRUNCATED],
    [{ "database.include.list": "(?>s)hop" }, "TRUNCATE orders", TRUNCATED],
    [{ "column.exclude.list": COLUMN }, RENAME, EXPOSED],
    [{ "column.include.list": COLUMN }, RENAME, EXPOSED],
    [{ "column.mask.with.4.chars": COLUMN }, RENAME, EXPOSED],
    [{ "column.mask.with.4.chars": COLUMN }, "ALTER TABLE orders MODIFY card BIGINT", EXPOSED],
    [{ "column.mask.with.4.chars": COLUMN }, "UPDATE orders SET note = card", EXPOSED],
    [{ "column.exclude.list": COLUMN }, "ALTER TABLE orders DROP card", "debezium/drop-column normal!"],
    [{ "message.key.columns": `${ATOMIC}:code` }, "ALTER TABLE orders DROP code", "debezium/key disrupted"],
    [{ "message.key.columns": `${ATOMIC}:code` }, "ALTER TABLE orders DROP PRIMARY KEY", "debezium/key disrupted"],
    [{ ...router, "transforms.r.regex": "(?>.+)" }, "RENAME TABLE orders TO sales", "debezium/rename-table disrupted"],
  ])("%j: %s", async (settings, sql, verdict) =>
    expect(await under(settings, sql)).toEqual([verdict, "config/pattern"]),
  );
});

test("a router's groups are filled in, however it would backtrack", async () => {
  const settings = {
    transforms: "r",
    "transforms.r.type": "RegexRouter",
    "transforms.r.regex": String.raw`(?:(?:\w+_?|\.)+_outbox|(\w+)\.shop\.(.*))`,
    "transforms.r.replacement": "$2-$10-$0",
  };
  const { findings } = await review(`TRUNCATE ${LONG}`, connector(settings));
  expect(findings[0].message).toContain(`\`${LONG}-cdc0-cdc.shop.${LONG}\``);
});

test("routers that double the topic end", async () => {
  const names = Array.from({ length: 40 }, (_, index) => `r${index}`);
  const routers = names.flatMap((name) =>
    Object.entries({ type: "RegexRouter", regex: ".*", replacement: "$0$0" }).map(([key, value]) => [
      `transforms.${name}.${key}`,
      value,
    ]),
  );
  expect(await under({ transforms: names.join(), ...Object.fromEntries(routers) }, "TRUNCATE orders")).toEqual([
    TRUNCATED,
  ]);
});

test.each([
  [String.raw`(\w+_?)+_outbox`, ["search/truncate normal!"]],
  [String.raw`(\w+_?)+_events`, ["search/truncate disrupted"]],
  [String.raw`(?>\w+)_outbox`, ["search/truncate disrupted", "config/pattern"]],
])("a sync of the tables %s", async (pattern, expected) => {
  const options = `'database-name'='shop','table-name'='${pattern.replaceAll("\\", "\\\\")}','index'='all'`;
  const history = `CREATE TABLE ${LONG} (id INT PRIMARY KEY); CALL dbms_etl.sync_by_sql('search', "CREATE TABLE s WITH (${options})")`;
  const report = await review(`TRUNCATE ${LONG}`, { history, config: "targets: [polardb-search]" });
  expect(outcome(report).filter((one) => /truncate|pattern/.test(one))).toEqual(expected);
});

describe("a glob", () => {
  const NAME = "a".repeat(60);
  const STARS = `${"*a".repeat(20)}*b`;
  const change = { [`db/V3__${NAME}.sql`]: `TRUNCATE ${NAME}` };
  const check = (config) => checkChange(shopFiles("", { config: `targets: [polardb-search]\n${config}` }), change);

  test.each([
    [`exclude: ["db/${STARS}"]`, 1],
    [`exclude: ["**/${STARS}", "db/${"*a".repeat(20)}*l"]`, 0],
    [`schemas: ["db/${STARS}"]`, 1],
    [`owners: { "${STARS}": "@a" }`, 1],
    [`polardb-search: { tables: ["${STARS}"] }`, 0],
    [`polardb-search: { tables: ["${STARS}", "${"*a".repeat(20)}"] }`, 1],
  ])("with many stars answers: %s", async (config, status) => {
    const report = await check(config);
    expect([report.status, noticeRules(report).includes("config/pattern")]).toEqual([status, false]);
  });
});

test("placeholders in a name stand for any text, however many they are", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "B"), maxLength: 3 });
  fc.assert(
    fc.property(
      fc.array(text, { minLength: 2, maxLength: 4 }),
      fc.array(text, { maxLength: 3 }),
      (parts, name) =>
        void expect(mayBeSameName(parts.join("${x}"), name.join(""))).toBe(
          new RegExp(`^${parts.join(".*")}$`, "i").test(name.join("")),
        ),
    ),
  );
  expect(mayBeSameName(`${"a${x}".repeat(30)}b`, "a".repeat(64))).toBe(false);
});
