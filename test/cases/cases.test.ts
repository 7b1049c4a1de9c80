import { expect, test } from "vitest";
import { CLASSES, LEVELS } from "../../src/rules/classes.js";
import { checkFiles } from "../support/memory.js";
import { CONFIG } from "../support/project.js";
import replay from "./replay.js";
import tools from "./tools.js";

const worst = (order, values) => order.find((value) => values.includes(value)) ?? order.at(-1);

const COLUMNS = { search: "polardb-search", dm: "tidb-dm", debezium: "debezium" };
const DEFAULT_CONFIG = "migrations:\n  - path: db\n    database: shop\n";

// A case is a change, and any of: the exit status, each target's worst class, the highest level, and texts.
// `empty` says that no statement is reported.
const rows = [...replay, ...tools].flatMap(({ files, cases }) =>
  cases.map(([change, expected]) => {
    const changed = typeof change === "string" ? { "db/V9__change.sql": change } : change;
    return [String(Object.values(changed)[0]).slice(0, 120), files, changed, expected];
  }),
);

/** Debezium is not among the default targets, so it reviews the same files alone. */
const withDebezium = (files) => ({ ...files, [CONFIG]: `${files[CONFIG]}\ntargets: [debezium]` });

function classFor({ statements }, target) {
  const classes = statements.map(({ targets }) => targets[target]);
  expect(classes, `${target} has judged nothing`).toContainEqual(expect.any(String));
  return worst(CLASSES, classes);
}

test.each(rows)("%j", async (_name, files, changed, { says, notInRunbook, empty = false, ...expected }) => {
  const all = { [CONFIG]: DEFAULT_CONFIG, ...files, ...changed };
  const check = (tree) => checkFiles(tree, ...Object.keys(changed));
  const report = await check(all);
  const { status, statements, findings, notices, runbooks } = report;
  const levels = [...findings, ...notices].map(({ level }) => level);
  const plain = { exit: status, level: worst(LEVELS, levels) };
  for (const [key, allowed] of Object.entries(expected)) {
    const judged = key === "debezium" ? await check(withDebezium(all)) : report;
    expect([allowed].flat(), key).toContain(key in COLUMNS ? classFor(judged, COLUMNS[key]) : plain[key]);
  }
  expect(statements.length === 0, "no statement is reported").toBe(empty);
  if (says) expect(findings.map(({ message }) => message).join()).toContain(says);
  if (notInRunbook) {
    expect(runbooks).not.toEqual([]);
    expect(JSON.stringify(runbooks).replaceAll("`", "")).not.toContain(notInRunbook);
  }
});
