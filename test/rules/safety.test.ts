import { describe, expect, test, vi } from "vitest";
import { Project, review, shopProject } from "../support/project.js";
import { dmRunbookCode, REMOVAL } from "../support/rules.js";
import { dm, ROUTE } from "./examples/dm.js";

// Each of DM's examples is held to this too, in test/support/rules.ts.
describe("no DM runbook removes rows that the migration did not", () => {
  const stopping = "filters:\n  f: { schema-pattern: shop, events: [all ddl], action: Error }";
  test.each([
    ["a route", dm(`${ROUTE}\n${stopping}`, "route-rules: [r]\nfilter-rules: [f]")],
    ["a second source", dm(`  - source-id: second\n${stopping}`, "filter-rules: [f]")],
    ["shard merge", dm(`shard-mode: optimistic\n${stopping}`, "filter-rules: [f]")],
    [
      "ignored deletes",
      dm(`${stopping}\n  g: { schema-pattern: 's*', events: [delete], action: Ignore }`, "filter-rules: [f, g]"),
    ],
  ])("where %s may leave other rows in TiDB's table", async (_name, setting) => {
    for (const sql of [
      "TRUNCATE loans",
      "DROP TABLE loans, notes",
      "DROP DATABASE shop",
      "ALTER TABLE loans DROP PARTITION p2024",
      "ALTER TABLE loans TRUNCATE PARTITION ALL",
      "ALTER TABLE loans EXCHANGE PARTITION p2024 WITH TABLE spare",
    ]) {
      const code = dmRunbookCode(await review(sql, setting));
      expect(code, sql).toContain("binlog skip");
      expect(code, sql).not.toMatch(REMOVAL);
    }
  });
});

test.each(["text", "markdown", "json"])("no password is in the %s report", async (format) => {
  const sql = `ALTER TABLE books ADD c CHAR(3) UNIQUE COMMENT 'mysql://app:hunter2@host/db';
    CREATE USER app IDENTIFIED BY 'hunter2';
    ALTER TABLE books SHUFFLE 'mysql://app:hunter2@host/db';`;
  const { output } = await shopProject(sql, dm()).run(["check", "db/V2__change.sql", "--format", format]);
  expect(output).toContain("app:***");
  expect(output).not.toContain("hunter2");
});

test.each([
  ["migrations/1_a.js", 'const kit = require("kit");\nexports.up = (knex) => kit.connect(knex, "app", "hunter2");'],
  ["migrations/1_a.js", 'const password = "hunter2";\nexports.up = (knex) => {'],
  [
    "database/migrations/2026_01_01_000000_a.php",
    "<?php class A extends Migration { function up() { Schema::a(1 'hunter2'); } }",
  ],
  ["migrations/1_a.sql", `ALTER TABLE t SHUFFLE '{ password: "hunter2" }'`],
])("no secret is quoted from what could not be read: %s %s", async (path, text) => {
  const { status, output } = await new Project({ [path]: text }).run(["check", path, "--format", "json"]);
  expect([status, output]).toEqual([1, expect.not.stringContaining("hunter")]);
});

test("the YAML library prints nothing of a connector's text", async () => {
  const warn = vi.spyOn(process, "emitWarning");
  const files = { "c.yaml": "kind: KafkaConnector\nspec:\n  config:\n    database.password: {{ hunter2 }}" };
  await review("DO 0", { config: "debezium: { connectors: [c.yaml] }", files });
  expect(warn).not.toHaveBeenCalled();
});
