import { expect, onTestFinished, test } from "vitest";
import { READERS } from "../../src/migrations/readers/index.js";

import { TARGETS } from "../../src/targets/index.js";
import { checkChange } from "../support/memory.js";
import { CONFIG } from "../support/project.js";
import { wiper } from "./toy-reader/index.js";
import { mirror } from "./toy-target/index.js";

function enlist(list, entry) {
  list.unshift(entry);
  onTestFinished(() => void list.shift());
}

test("a target is one folder and one list entry", async () => {
  enlist(TARGETS, mirror);
  const base = { "migrations/1_init.sql": "CREATE TABLE a (id INT); CREATE TABLE b (id INT)" };
  const change = { "migrations/2_more.sql": "ALTER TABLE a ADD x INT; ALTER TABLE b ADD x INT" };
  expect((await checkChange(base, change)).status).toBe(0);
  const report = await checkChange({ ...base, [CONFIG]: "mirror: { lists: [lists] }", "lists/east.txt": "b" }, change);
  expect(report.statements.map(({ targets }) => targets.mirror)).toEqual(["normal", "disrupted"]);

  expect(report.findings.find(({ target }) => target === "mirror")).toMatchObject({
    link: "b",
    level: "error",
    message: "The mirror of b stops.",
  });
});

test("so is a reader, which is found by its own traces and can consult the catalog", async () => {
  enlist(READERS, wiper);
  const { statements } = await checkChange(
    {
      "wiper.conf": "steps chores",
      "chores/begin.sql": "CREATE TABLE a (id INT, last INT)",
      "chores/calm.yml": "wipe ",
    },
    { "chores/last.yml": "\nwipe a" },
  );
  expect(statements).toMatchObject([{ line: 2, sql: "ALTER TABLE a DROP last" }]);
});
