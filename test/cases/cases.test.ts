import { expect, test } from "vitest";
import { CLASSES, LEVELS } from "../../src/rules/classes.js";
import { checkFiles } from "../support/memory.js";
import { CONFIG } from "../support/project.js";
import replay from "./replay.js";
import tools from "./tools.js";

const worst = (order, values) => order.find((value) => values.includes(value)) ?? order.at(-1);

// A case is a change, and any of: the exit status, each target's worst class, the highest level, and texts.
const rows = [...replay, ...tools].flatMap(({ files, cases }) =>
  cases.map(([change, expected]) => {
    const changed = typeof change === "string" ? { "db/V9__change.sql": change } : change;
    return [String(Object.values(changed)[0]).slice(0, 120), files, changed, expected];
  }),
);

test.each(rows)("%j", async (_name, files, changed, { says = "", notInRunbook, empty, ...expected }) => {
  const config = { [CONFIG]: "migrations:\n  - path: db\n    database: shop\n" };
  const { status, statements, findings, notices, runbooks } = await checkFiles(
    { ...config, ...files, ...changed },
    ...Object.keys(changed),
  );
  const classFor = (target) =>
    worst(
      CLASSES,
      statements.map(({ targets }) => targets[target]),
    );
  const actual = {
    exit: status,
    search: classFor("polardb-search"),
    dm: classFor("tidb-dm"),
    level: worst(
      LEVELS,
      [...findings, ...notices].map(({ level }) => level),
    ),
  };
  for (const [key, allowed] of Object.entries(expected)) expect([allowed].flat(), key).toContain(actual[key]);
  expect(empty || statements.length > 0).toBe(true);
  expect(findings.map(({ message }) => message).join()).toContain(says);
  if (notInRunbook) expect(JSON.stringify(runbooks).replaceAll("`", "")).not.toContain(notInRunbook);
});
