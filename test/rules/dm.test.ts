import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { noticeRules, review, shopProject, verdicts } from "../support/project.js";
import { TABLES, task, withTask } from "../support/store.js";

const dm = async (sql, setting = withTask()) => verdicts(await review(sql, setting), "tidb-dm");
const sends = async (sql, setting = withTask()) =>
  (await review(sql, setting)).findings.flatMap((one) => one.sends ?? []);

test.each([
  ["do-dbs: [shops]", ["dm/unlisted-database"]],
  ["do-tables: [{ db-name: shops, tbl-name: books }]", ["dm/unlisted-database"]],
  ["do-dbs: ['sh*']", []],
  ["ignore-dbs: [shop]", []],
])("a list that may have a typo for the database gets a warning: %s", async (list, rules) => {
  const setting = withTask(task(`block-allow-list:\n  some:\n    ${list}`, "block-allow-list: some"));
  expect(noticeRules(await review("TRUNCATE books", setting))).toEqual(rules);
});

describe("a task that copies everything", () => {
  test.each([
    ["CREATE DATABASE archive", "dm/create-database rewritten"],
    ["DROP DATABASE archive", "dm/drop-database rewritten"],
    ["CREATE TABLE t (id INT PRIMARY KEY)", "dm/create-table rewritten"],
    ["DROP TABLE notes", "dm/drop-table rewritten"],
    ["DROP INDEX place ON books", "dm/drop-index rewritten"],
    ["CREATE TRIGGER t BEFORE INSERT ON books FOR EACH ROW SET NEW.pages = 1", "dm/trigger skipped"],
    ["CREATE DEFINER = app@localhost PROCEDURE p() SELECT 1", "dm/procedure skipped"],
    ["DROP FUNCTION f", "dm/function skipped"],
    ["DROP EVENT e", "dm/event skipped"],
    ["CREATE OR REPLACE VIEW v AS SELECT 1", "dm/view skipped"],
    ["GRANT SELECT ON shop.* TO app", "dm/account skipped"],
    ["FLUSH PRIVILEGES", "dm/flush skipped"],
    ["ANALYZE TABLE books", "dm/maintenance skipped"],
    ["CREATE TEMPORARY TABLE t (id INT)", "dm/temporary-table skipped"],
    ["CREATE TABLE t (id INT PRIMARY KEY, place POINT)", "dm/syntax disrupted"],
    ["CREATE TABLE IF NOT EXISTS t (id INT PRIMARY KEY) COLLATE utf8mb4_czech_ci", "dm/collation disrupted"],
    ["ALTER TABLE books ADD COLUMN isbn CHAR(13) UNIQUE", "dm/add-column disrupted"],
    ["ALTER TABLE books ADD COLUMN total INT AS (pages * 2) STORED", "dm/add-column disrupted"],
    ["ALTER TABLE books DROP COLUMN bin", "dm/drop-column disrupted"],
    ["ALTER TABLE books DROP PRIMARY KEY", "dm/drop-primary-key disrupted"],
    ["ALTER TABLE books MODIFY id VARCHAR(20) NOT NULL", "dm/modify-column disrupted"],
    ["ALTER TABLE legacy MODIFY total BIGINT", "dm/modify-column type-dependent"],
    ["ALTER TABLE books DISCARD TABLESPACE", "dm/transport-tablespace disrupted"],
    ["ALTER TABLE loans REBUILD PARTITION p2024", "dm/partition disrupted"],
    ["CREATE FULLTEXT INDEX words ON notes (body)", "dm/add-index disrupted"],
    [
      "ALTER TABLE books ADD FOREIGN KEY (author_id) REFERENCES authors (id) ON DELETE CASCADE",
      "dm/foreign-key normal!",
    ],
    ["SET sql_log_bin = 0; ALTER TABLE books ADD COLUMN a INT", "dm/sql-log-bin disrupted"],
    ["SET binlog_format = 'STATEMENT'; UPDATE books SET pages = 0", "dm/binlog-format disrupted"],
    ["/* why */ DROP TRIGGER t", "dm/comment skipped!"],
  ])("%s", async (sql, expected) => expect(await dm(sql)).toEqual([expected]));

  test.each([
    "CREATE TABLE IF NOT EXISTS t (id INT PRIMARY KEY)",
    "ALTER TABLE books ADD COLUMN isbn CHAR(13), ADD UNIQUE (isbn)",
    "ALTER TABLE books RENAME COLUMN title TO heading",
    "ALTER TABLE books MODIFY id BIGINT NOT NULL",
    "ALTER TABLE books DROP INDEX place, DROP COLUMN bin",
    "TRUNCATE books",
    "RENAME TABLE books TO titles",
    "INSERT INTO notes (id) VALUES (1)",
  ])("runs %s as it is", async (sql) => expect(await dm(sql)).toEqual([]));

  test("a statement is split, qualified and guarded", async () => {
    expect(await sends("DROP TABLE notes, archive.old")).toEqual([
      "DROP TABLE IF EXISTS `shop`.`notes`",
      "DROP TABLE IF EXISTS `archive`.`old`",
    ]);
  });

  test("the version decides what TiDB can do", async () => {
    const sql = "ALTER TABLE loans REMOVE PARTITIONING";
    expect(await dm(sql)).toEqual([]);
    expect(await dm(sql, withTask(task(), '  version: "7.1"\n'))).toEqual(["dm/partition disrupted"]);
  });

  test("a pause blocks only a user who has said that DM runs", async () => {
    const sql = "ALTER TABLE books ADD COLUMN isbn CHAR(13) UNIQUE";
    expect((await review(sql, { history: TABLES })).status).toBe(0);
    expect((await review(sql, { history: TABLES, config: "targets: [tidb-dm]" })).status).toBe(1);
  });

  test("a declared task with no view makes DM the only target", async () => {
    expect((await review("TRUNCATE books", withTask())).statements[0].targets).toEqual({ "tidb-dm": "normal" });
  });
});

describe("lists, filters and routes", () => {
  const listed = withTask(
    task(
      "block-allow-list:\n  some:\n    do-dbs: [shop]\n    ignore-tables: [{ db-name: shop, tbl-name: 'note*' }]",
      "block-allow-list: some",
    ),
  );
  const filtered = (events, action = "Ignore") =>
    withTask(
      task(
        `filters:\n  f: { schema-pattern: shop, table-pattern: books, events: [${events}], action: ${action} }`,
        "filter-rules: [f]",
      ),
    );
  const routed = (more = "") =>
    withTask(
      task(
        `routes:\n  r: { schema-pattern: shop, table-pattern: 'lo*', target-schema: dw, target-table: all_loans }\n${more}`,
        "route-rules: [r]",
      ),
    );

  test.each([
    ["ALTER TABLE notes ADD COLUMN a INT UNIQUE", listed, "dm/block-allow-list skipped"],
    ["ALTER TABLE notes ADD COLUMN place POINT", listed, "dm/syntax disrupted"],
    ["RENAME TABLE books TO notes_books", listed, "dm/block-allow-list disrupted"],
    ["TRUNCATE books", filtered("truncate table"), "dm/event-filter skipped!"],
    ["ALTER TABLE books ADD COLUMN a INT", filtered("all ddl"), "dm/event-filter disrupted"],
    ["ALTER TABLE books ADD INDEX (title)", filtered("all ddl"), "dm/event-filter skipped"],
    ["TRUNCATE books", filtered("truncate table", "Error"), "dm/event-filter disrupted"],
    ["TRUNCATE loans", routed("shard-mode: pessimistic"), "dm/shard-merge skipped!"],
    ["RENAME TABLE loans TO loans_2", routed("shard-mode: optimistic"), "dm/shard-merge disrupted"],
    ["CREATE TABLE _books_gho LIKE books", withTask(task("online-ddl: true")), "dm/online-ddl skipped!"],
  ])("%s", async (sql, setting, expected) => expect(await dm(sql, setting)).toEqual([expected]));

  test("a route changes the name that TiDB sees", async () => {
    expect(await sends("ALTER TABLE loans ADD COLUMN due DATE", routed())).toEqual([
      "ALTER TABLE `dw`.`all_loans` ADD COLUMN `due` DATE",
    ]);
  });

  test("a missing rule is an error with its file and line, and no password", async () => {
    const { status, complaint } = await shopProject("TRUNCATE books", withTask(task("", "route-rules: [gone]"))).run([
      "audit",
    ]);
    expect(status).toBe(2);
    expect(complaint).toMatch(/^task\.yaml:6: .*gone/);
    expect(complaint).not.toContain("hunter2");
  });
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
