import { expect, test } from "vitest";
import { connector } from "../rules/examples/debezium.js";
import { review, verdicts } from "../support/project.js";

const LONG = "customer_shipping_address_validation_events";
/** Only a backtracking engine can run it, and that takes for ever on `LONG`. */
const ENDLESS = String.raw`shop\.(?!tmp)(\w+_?)+_outbox`;
const TRUNCATED = "debezium/truncate disrupted";
const UNCAPTURED = "debezium/not-captured skipped";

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
