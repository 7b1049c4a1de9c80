import { describe, expect, test } from "vitest";
import { connector } from "../rules/examples/debezium.js";
import { dm, filtered, listed } from "../rules/examples/dm.js";
import { checkChange } from "../support/memory.js";
import { CONFIG, noticeRules, review, shopFiles, verdicts } from "../support/project.js";

const LONG = "customer_shipping_address_validation_events";
/** Only a backtracking engine can run it, and that takes for ever on `LONG`. */
const ENDLESS = String.raw`shop\.(?!tmp)(\w+_?)+_outbox`;
const TRUNCATED = "debezium/truncate disrupted";
const UNCAPTURED = "debezium/not-captured skipped";

const outcome = (report) => [...verdicts(report), ...noticeRules(report)];

test("an endless pattern may match, and is named", async () => {
  const report = await review(`TRUNCATE ${LONG}`, connector({ "table.include.list": ENDLESS }));
  expect(outcome(report)).toEqual([TRUNCATED, "config/pattern"]);
  expect(report.notices[0].message).toContain(`\`${ENDLESS}\``);
});

test("a list that is full of endless patterns ends, and leaves plain ones and the next review working", async () => {
  const list = Array.from({ length: 300 }, (_, index) => ENDLESS + index).join();
  const report = await review(
    `TRUNCATE ${LONG}; TRUNCATE other.a`,
    connector({ "table.include.list": list, "database.include.list": "sh.*" }),
  );
  expect([verdicts(report), report.notices.length]).toEqual([[TRUNCATED, UNCAPTURED], 300]);
  expect(report.notices.at(-1).message).toContain("together took more");
  expect(
    verdicts(await review(`TRUNCATE ${LONG}`, connector({ "table.include.list": String.raw`shop\.(\w+_?)+x` }))),
  ).toEqual([UNCAPTURED]);
}, 20_000);

describe("DM", () => {
  const HUGE = String.raw`(?:\w?){1000}`.repeat(400);
  const DROP = "ALTER TABLE tickets DROP no";
  const PAUSES = "dm/drop-column disrupted";

  test.each([
    ["an allow list", listed(`do-dbs: ['~${HUGE}x']`)],
    ["a block list", listed(`ignore-dbs: ['~${HUGE}']`)],
    ["a filter", filtered(`sql-pattern: ['${HUGE}']`)],
    ["a rule for shadow tables", dm(`shadow-table-rules: ['(${HUGE})']`)],
  ])("%s that is too slow keeps nothing from TiDB", async (_name, setting) =>
    expect(outcome(await review(DROP, setting))).toEqual([PAUSES, "config/pattern"]),
  );
});

test("an endless glob excludes nothing", async () => {
  const name = "a".repeat(60);
  const base = shopFiles("", { config: `targets: [polardb-search]\nexclude: ["db/!(x)${"*a".repeat(20)}*b"]` });
  const report = await checkChange(base, { [`db/V3__${name}.sql`]: `TRUNCATE ${name}` });
  expect([report.status, report.notices]).toMatchObject([1, [{ rule: "config/pattern", file: CONFIG }]]);
});
