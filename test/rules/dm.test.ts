import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { review } from "../support/project.js";
import { task, withTask } from "../support/store.js";

test.each([
  [task("", "route-rules: [gone]"), /^task.yaml:6: .*`gone` is missing from `routes`/],
  [task("", "filter-rules: [gone]"), /`gone` is missing from `filters`/],
  [task("", "block-allow-list: gone"), /`gone` is missing from `block-allow-list`/],
  [task("routes: { r: { target-schema: a } }", "route-rules: [r]"), /routes.r: `schema-pattern` is missing/],
  [
    task("block-allow-list: { l: { do-dbs: ['*a'] } }", "block-allow-list: l"),
    /l.do-dbs\[0\]: .*only be the last character/,
  ],
  [task("shadow-table-rules: ['a.*']"), /shadow-table-rules\[0\]: .*exactly one capture group/],
  [task("strict-optimistic-shard-mode: true"), /only with `shard-mode: optimistic`/],
  [task("shard-mode: maybe"), /expected pessimistic or optimistic/],
  [task("online-ddl: maybe"), /expected true or false/],
  ["name: a\nmysql-instances: []", /expected at least one source/],
])("a mistake in a task is named, and its password is not: %#", async (text, expected) => {
  const { message } = await review("TRUNCATE books", withTask(text)).catch((error) => error);
  expect(message).toMatch(expected);
  expect(message).not.toContain("hunter2");
});

describe("the runbook", () => {
  const commandsOf = async (sql) =>
    (await review(sql, withTask())).runbooks
      .flatMap(({ steps }) => steps.filter(({ where }) => where === "dmctl").map(({ code }) => code))
      .join("\n");

  test("gives a shell the task, the source and the SQL as they are", async () => {
    const commands = await commandsOf("ALTER TABLE books ADD COLUMN `it's $HOME` INT UNIQUE");
    const replace = commands.split("\n").find((line) => line.includes("binlog replace"));
    const script = `dmctl() { printf '%s\\n' "$@"; }; tiup() { shift; dmctl "$@"; }; ${replace}`;
    const words = execFileSync("sh", ["-c", script], { encoding: "utf8" });
    expect(words).toMatch(/^copy$/m);
    expect(words).toMatch(/^primary$/m);
    expect(words).toContain("ALTER TABLE `shop`.`books` ADD COLUMN `it's $HOME` INT");
  });

  test("offers to skip only what changes no column or key", async () => {
    expect(await commandsOf("ALTER TABLE loans REBUILD PARTITION p2024")).toContain("binlog skip");
    expect(await commandsOf("ALTER TABLE books DROP PRIMARY KEY")).not.toContain("binlog skip");
  });
});

test.each([
  ["CREATE TABLE w (id INT PRIMARY KEY, Until DATE)", true],
  ["CREATE TABLE w (id INT PRIMARY KEY, /*!50000array INT*/)", true],
  ["CREATE TABLE w (id INT PRIMARY KEY, `until` DATE, valid_until DATE COMMENT 'until')", false],
  ["CREATE TABLE shop.until (id INT PRIMARY KEY)", false],
  ["DROP TABLE until", false],
])("whether a name that TiDB reserves stops %s: %s", async (sql, stops) => {
  const { findings } = await review(sql, { config: "targets: [tidb-dm]" });
  expect(findings.some(({ message }) => message.includes("which TiDB reserves"))).toBe(stops);
});
