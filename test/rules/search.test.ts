import { describe, expect, test } from "vitest";
import { noticeRules, review, verdicts } from "../support/project.js";
import { TABLES, VIEWS, WITH_VIEWS } from "../support/store.js";

const search = async (sql, setting = WITH_VIEWS) => verdicts(await review(sql, setting), "polardb-search");
const codeOf = ({ runbooks }) => runbooks.flatMap(({ steps }) => steps.map(({ code }) => code)).join("\n");

describe("against known views", () => {
  test.each([
    ["ALTER TABLE books RENAME COLUMN title TO heading", "search/rename-column disrupted"],
    ["ALTER TABLE books CHANGE title heading VARCHAR(100) NOT NULL", "search/rename-column disrupted"],
    ["ALTER TABLE books RENAME COLUMN listed TO visible", "search/rename-column disrupted"],
    ["ALTER TABLE books RENAME COLUMN title TO Title", "search/rename-column normal!"],
    ["ALTER TABLE books DROP COLUMN pages", "search/drop-column normal!"],
    ["ALTER TABLE books DROP COLUMN author_id", "search/drop-column disrupted"],
    ["ALTER TABLE books MODIFY pages BIGINT", "search/change-type type-dependent"],
    ["ALTER TABLE books MODIFY pages VARCHAR(20)", "search/change-type disrupted"],
    ["ALTER TABLE books MODIFY format ENUM('audio', 'paper') NOT NULL", "search/change-type type-dependent"],
    ["ALTER TABLE books MODIFY id CHAR(36) NOT NULL", "search/change-type disrupted"],
    ["ALTER TABLE books DROP PRIMARY KEY, ADD PRIMARY KEY (id, author_id)", "search/primary-key disrupted"],
    ["TRUNCATE authors", "search/truncate disrupted"],
    ["DELETE FROM authors; TRUNCATE authors", "search/truncate normal!"],
    ["DELETE FROM authors WHERE id > 5; TRUNCATE authors", "search/truncate disrupted"],
    ["ALTER TABLE loans DROP PARTITION p2024", "search/drop-partition disrupted"],
    ["DELETE FROM loans PARTITION (p2024); ALTER TABLE loans DROP PARTITION p2024", "search/drop-partition normal!"],
    ["DELETE FROM loans PARTITION (p2025); ALTER TABLE loans DROP PARTITION p2024", "search/drop-partition disrupted"],
    ["ALTER TABLE loans TRUNCATE PARTITION p2024", "search/truncate-partition disrupted"],
    ["ALTER TABLE loans EXCHANGE PARTITION p2024 WITH TABLE old_loans", "search/exchange-partition disrupted"],
    ["ALTER TABLE loans REPAIR PARTITION p2024", "search/repair-partition disrupted"],
    [
      "ALTER TABLE stock REORGANIZE PARTITION north INTO (PARTITION north VALUES IN (1))",
      "search/reorganize-partition disrupted",
    ],
    ["ALTER TABLE books DISCARD TABLESPACE", "search/discard-tablespace disrupted"],
    ["ALTER TABLE books IMPORT TABLESPACE", "search/import-tablespace disrupted"],
    ["DROP TABLESPACE cold", "search/drop-tablespace disrupted"],
    ["RENAME TABLE authors TO writers", "search/rename-table disrupted"],
    ["ALTER TABLE authors RENAME TO archive.authors", "search/rename-table disrupted"],
    ["DROP TABLE notes, authors", "search/drop-table disrupted"],
    ["ALTER TABLE authors ENGINE = BLACKHOLE", "search/table-options disrupted"],
    ["SET sql_log_bin = 0; UPDATE authors SET name = ''", "search/unlogged-write disrupted"],
    ["DROP SEARCH VIEW stock_v1", "search/drop-view normal!"],
    ["CREATE SEARCH VIEW notes_v1 AS SELECT id, bdy FROM notes", "search/create-view disrupted"],
    ["CREATE TABLE log (line TEXT); CREATE SEARCH VIEW log_v1 AS SELECT line FROM log", "search/create-view disrupted"],
  ])("%s", async (sql, expected) => expect(await search(sql)).toEqual([expected]));

  test.each([
    "ALTER TABLE books ADD COLUMN isbn CHAR(13)",
    "ALTER TABLE books RENAME COLUMN shelf TO rack",
    "ALTER TABLE books DROP COLUMN bin",
    "ALTER TABLE books MODIFY title VARCHAR(300) NOT NULL",
    "ALTER TABLE books MODIFY title VARCHAR(100) NOT NULL COMMENT 'COLUMNAR=1'",
    "ALTER TABLE books MODIFY pages TINYINT",
    "ALTER TABLE books MODIFY pages INTEGER(11)",
    "ALTER TABLE books MODIFY format ENUM('paper', 'audio', 'ebook') NOT NULL",
    "ALTER TABLE books ADD INDEX (title), ALTER COLUMN pages SET DEFAULT 0",
    "ALTER TABLE loans ADD PARTITION (PARTITION p2026 VALUES LESS THAN (2027))",
    "ALTER TABLE loans ADD COLUMN due DATE; ALTER TABLE loans RENAME COLUMN due TO due_on",
    "OPTIMIZE TABLE books",
    "TRUNCATE notes",
    "TRUNCATE archive.books",
    "CREATE TEMPORARY TABLE books (id INT); DROP TABLE books",
  ])("passes %s", async (sql) => expect(await search(sql)).toEqual([]));

  test("a column that is dropped and added again breaks the view", async () => {
    expect(await search("ALTER TABLE books DROP COLUMN pages; ALTER TABLE books ADD COLUMN pages INT")).toContain(
      "search/add-column disrupted",
    );
  });

  test("dropping the database breaks every view", async () => {
    const { findings } = await review("DROP DATABASE shop", WITH_VIEWS);
    const links = findings.filter(({ rule }) => rule === "search/drop-database").map(({ link }) => link);
    expect(links.sort()).toEqual(["books_v1", "loans_v1", "stock_v1"]);
  });

  test("a type is compared with the one that the view was built for", async () => {
    const history = `${TABLES}${VIEWS} ALTER TABLE books MODIFY pages SMALLINT;`;
    expect(await search("ALTER TABLE books MODIFY pages INT", { ...WITH_VIEWS, history })).toEqual([]);
  });

  test("a view that cannot be parsed reads every column", async () => {
    const history = `${TABLES} CREATE SEARCH VIEW odd AS SELECT id FROM books NATURAL JOIN authors;`;
    expect(await search("ALTER TABLE books RENAME COLUMN shelf TO rack", { ...WITH_VIEWS, history })).toEqual([
      "search/rename-column disrupted",
    ]);
  });
});

describe("with views unknown", () => {
  const assumed = { history: TABLES, config: "" };

  test("every table is taken to be synced", async () => {
    const { findings, status } = await review("TRUNCATE notes", assumed);
    expect(findings[0]).toMatchObject({ rule: "search/truncate", link: null, level: "error" });
    expect(status).toBe(1);
  });

  test("what the change itself creates is in no view", async () => {
    const sql = "CREATE TABLE t (a INT); ALTER TABLE t RENAME COLUMN a TO b; TRUNCATE t; DROP TABLE t";
    expect(await search(sql, assumed)).toEqual([]);
  });

  test("an unknown old type leaves a type change open", async () => {
    expect(await search("ALTER TABLE legacy MODIFY total BIGINT", assumed)).toEqual([
      "search/change-type type-dependent",
    ]);
  });

  test("a view that the change adds does not end the assumption", async () => {
    const sql = "CREATE SEARCH VIEW authors_v1 AS SELECT id FROM authors; TRUNCATE notes";
    expect(await search(sql, assumed)).toEqual(["search/truncate disrupted"]);
  });

  test("until `views` is set, a table in no known view still warns", async () => {
    expect(await search("TRUNCATE notes", { history: TABLES + VIEWS, config: "" })).toEqual([
      "search/truncate normal!",
    ]);
  });
});

describe("views in a file", () => {
  const inFile = (text) => ({
    history: TABLES,
    config: "polardb-search:\n  views: [views.sql]\n",
    files: { "views.sql": text },
  });

  test("are judged like those in migrations", async () => {
    const { findings } = await review("TRUNCATE authors", inFile(VIEWS));
    expect(findings[0]).toMatchObject({ link: "books_v1", class: "disrupted" });
  });

  test("warn about a name that the history lacks", async () => {
    const report = await review("TRUNCATE authors", inFile("CREATE SEARCH VIEW a AS SELECT id FROM autors;"));
    expect(noticeRules(report)).toEqual(["search/unknown-name"]);
  });
});

describe("runbooks", () => {
  test("one covers all of a view's findings, and keeps the field names", async () => {
    const report = await review(
      "ALTER TABLE books RENAME COLUMN title TO heading; RENAME TABLE authors TO writers",
      WITH_VIEWS,
    );
    expect(report.runbooks.map(({ link }) => link)).toEqual(["books_v1"]);
    expect(codeOf(report)).toMatch(
      /CREATE SEARCH VIEW books_v2 AS\s+SELECT b.id, b.heading AS title,[^;]+JOIN writers a/,
    );
  });

  test("the new name is one that is not in use", async () => {
    const history = `${TABLES}${VIEWS} CREATE SEARCH VIEW books_v2 AS SELECT id FROM notes;`;
    expect(codeOf(await review("TRUNCATE authors", { ...WITH_VIEWS, history }))).toContain("PUT books_v3");
  });

  test("a successor in the same change leaves only the remaining steps, and still blocks", async () => {
    const report = await review(
      "TRUNCATE stock; CREATE SEARCH VIEW stock_v2 AS SELECT id, region FROM stock",
      WITH_VIEWS,
    );
    expect(report.status).toBe(1);
    expect(codeOf(report)).not.toContain("CREATE SEARCH VIEW");
    expect(codeOf(report)).toContain("DROP SEARCH VIEW stock_v1");
  });

  test("a new column gets an optional one", async () => {
    const report = await review("ALTER TABLE loans ADD COLUMN due DATE", WITH_VIEWS);
    expect(report).toMatchObject({ status: 0, runbooks: [{ link: "loans_v1", optional: true }] });
    expect(codeOf(report)).toContain('"due": { "type": "date"');
  });

  test("removing a partition names DELETE and its catches", async () => {
    const [{ remedy }] = (await review("ALTER TABLE loans DROP PARTITION p2024", WITH_VIEWS)).findings;
    for (const part of ["PARTITION (p2024)", "trigger", "cascade", "AUTO_INCREMENT", "binlog"])
      expect(remedy).toContain(part);
  });
});
