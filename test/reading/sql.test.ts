import { describe, expect, test } from "vitest";
import { review, verdicts } from "../support/project.js";
import { TABLES } from "../support/store.js";

const setting = (more = "") => ({ history: TABLES + more, config: "targets: [polardb-search]\n" });
const found = async (sql, more?) =>
  (await review(sql, setting(more))).findings
    .filter(({ level }) => level !== "none")
    .map(({ rule, line }) => `${rule}:${line}`);

test.each([
  String.raw`SET @'a\'b' = 1; TRUNCATE books; -- '`,
  String.raw`SET @"a\"b" = 1; TRUNCATE books; -- "`,
  String.raw`DROP USER 'u'@'a\'b'; TRUNCATE books; -- '`,
  String.raw`SET sql_mode = 'NO_BACKSLASH_ESCAPES'; SET @'a\' = 1; TRUNCATE books; -- '`,
  String.raw`SET sql_mode = 'ANSI_QUOTES'; SET @"a\" = 1; TRUNCATE books; -- "`,
  "SET @`a\\` = 1; TRUNCATE books; -- `",
  "SET @`a``b` = 'TRUNCATE books'; SET @ab = 'DO 1'; PREPARE s FROM @'a`b'; EXECUTE s",
  "SET @a = 'DO 1'; SET @'a''b' = 'TRUNCATE books'; PREPARE s FROM @`a'b`; EXECUTE s",
  "DELETE FROM books WHERE id = @'a;b'; TRUNCATE books",
  "SET @@session.`sql_log_bin` = 0; DELETE FROM books; SET sql_log_bin = 1; TRUNCATE books",
  "SET sql_log_bin = 0; SET @'@sql_log_bin' = 1; DELETE FROM books; SET sql_log_bin = 1; TRUNCATE books",
])("a variable's quoted name hides nothing: %s", async (sql) =>
  expect(await found(sql)).toContain("search/truncate:1"),
);

test("a variable's name that is never closed is not read", async () =>
  expect(await found("SET @'a = 1; TRUNCATE books")).toEqual(["sql/syntax:1"]));

test.each([
  ["XA ROLLBACK 'x'", "disrupted"],
  ["XA PREPARE 'x'; xa rollback 'x'", "disrupted"],
  ["XA PREPARE 'x'; XA COMMIT 'x'", "normal"],
])("after a DELETE and %s, a TRUNCATE is %s", async (end, expected) => {
  const sql = `XA START 'x'; DELETE FROM books; XA END 'x'; ${end}; TRUNCATE books`;
  const { statements } = await review(sql, { history: TABLES, config: "targets: [polardb-search, debezium]" });
  expect(statements.at(-1).findings.map((finding) => finding.class)).toEqual([expected, expected]);
});

describe("statements", () => {
  test.each([
    ["a version comment is code", "/*!50500 TRUNCATE books */;", ["search/truncate:1"]],
    [
      "comments and strings are not",
      "-- TRUNCATE books;\n/* TRUNCATE books; */ INSERT INTO notes (body) VALUES ('; TRUNCATE books;');",
      [],
    ],
    [
      "a routine's body does not run",
      "DELIMITER $$\nCREATE PROCEDURE p() BEGIN TRUNCATE books; END$$\nDELIMITER ;\nTRUNCATE notes;",
      ["search/truncate:4"],
    ],
    [
      "a body needs no DELIMITER",
      "CREATE PROCEDURE p() BEGIN\n IF 1 THEN TRUNCATE books; END IF;\nEND;\nTRUNCATE notes;",
      ["search/truncate:4"],
    ],
    [
      "a finding is on its clause's line",
      "ALTER TABLE books\n ADD COLUMN a INT,\n RENAME COLUMN title TO b;",
      ["search/rename-column:3"],
    ],
    [
      "the statement after an unreadable one is reviewed",
      "ALTER TABLE books FROB;\nTRUNCATE notes;",
      ["sql/syntax:1", "search/truncate:2"],
    ],
    ["a missing semicolon hides nothing", "ALTER TABLE books ADD COLUMN a INT\nTRUNCATE notes;", ["sql/syntax:2"]],
    ["nor does one after data", "INSERT INTO notes (id) VALUES (1)\nTRUNCATE TABLE notes;", ["sql/syntax:2"]],
    ["nor does an open string", "INSERT INTO notes (body) VALUES ('a);\nTRUNCATE notes;", ["sql/syntax:1"]],
    ["BOM and CRLF", "\ufeff-- a\r\n\r\ntruncate BOOKS\r\n", ["search/truncate:3"]],
    [
      "ANSI_QUOTES",
      'SET sql_mode = \'ANSI_QUOTES\';\nALTER TABLE "books" RENAME COLUMN "title" TO "名";',
      ["search/rename-column:2"],
    ],
    ["MariaDB's guards", "ALTER TABLE IF EXISTS books ADD COLUMN IF NOT EXISTS a INT, DROP INDEX IF EXISTS place;", []],
    ["PolarDB's syntax", "CREATE COLUMNAR INDEX ON books; ALTER TABLE books COMMENT 'COLUMNAR=1';", []],
    ["a placeholder", "TRUNCATE ${schema}.books;", ["search/truncate:1"]],
  ])("%s", async (_name, sql, expected) => expect(await found(sql)).toEqual(expected));

  test("an unreadable statement says what was expected", async () => {
    const [finding] = (await review("ALTER TABLE books RENAME COLUMN title heading", setting())).findings;
    expect(finding).toMatchObject({ class: "unchecked", target: null, message: expect.stringMatching(/expected.*TO/) });
  });

  test.each([
    ["header", "CREATE PROCEDURE p(IN a INT BEGIN\nSELECT 1;\nTRUNCATE books;\nEND", /expected `\)`/],
    ["body", "CREATE PROCEDURE p() BEGIN SELECT 1; IF 1 SELECT 1;\nTRUNCATE books;\nEND IF;\nEND", /expected `THEN`/],
    ["depth", `CREATE PROCEDURE p() ${"BEGIN ".repeat(300)}SELECT 1;\n\n\n${"END;".repeat(299)} END`, /nests deeper/],
  ])("a routine with an unreadable %s is one finding, which ends at its delimiter", async (_name, routine, cause) => {
    const sql = `DELIMITER //\n${routine}//\nDELIMITER ;\nTRUNCATE notes;`;
    expect(await found(sql)).toEqual([expect.stringMatching(/^sql\//), "search/truncate:7"]);
    const { findings } = await review(sql, setting());
    expect(findings.find((finding) => finding.class === "unchecked").message).toMatch(cause);
  });

  test("an unreadable statement in the history blocks nothing, and makes its table uncertain", async () => {
    const report = await review("ALTER TABLE books MODIFY pages INT", setting("ALTER TABLE books FROB pages;"));
    expect(verdicts(report)).toEqual(["search/change-type type-dependent"]);
  });

  test("a file that is not UTF-8 says so", async () => {
    const [finding] = (await review(Buffer.from("\ufeffTRUNCATE books", "utf16le"), setting())).findings;
    expect(finding).toMatchObject({ rule: "migration/file", message: expect.stringContaining("UTF-8") });
  });

  test("so does UTF-16 with no byte order mark", async () => {
    expect(
      (await review(Buffer.from("TRUNCATE books", "utf16le"), setting())).statements.map((one) => one.class),
    ).toEqual(["unchecked"]);
  });
});

describe("hidden DDL", () => {
  const RUN = "\nPREPARE s FROM @s;\nEXECUTE s;";
  const WIPE =
    "CREATE PROCEDURE wipe(t TEXT) BEGIN SET @q = CONCAT('TRUNCATE ', t); PREPARE q FROM @q; EXECUTE q; END;";

  test.each([
    [`SET @s = 'TRUNCATE books';${RUN}`, ["search/truncate:1"]],
    [`SELECT 'TRUNCATE books' INTO @s;${RUN}`, ["search/truncate:1"]],
    [`SET @s = IF((SELECT COUNT(*) FROM notes) > 0, 'SELECT 1',\n'TRUNCATE books');${RUN}`, ["search/truncate:2"]],
    [`SET @s = (SELECT body FROM notes);${RUN}`, ["sql/dynamic:3"]],
    ["CALL never_defined();", ["sql/call:1"]],
    ["\nCALL wipe('books');", ["search/truncate:2"]],
    ["CREATE PROCEDURE p()\nTRUNCATE books;\nCALL p();", ["search/truncate:2"]],
    ["CREATE PROCEDURE p() CALL p();\nCALL p();", ["sql/limit:1"]],
    ["CREATE EVENT nightly ON SCHEDULE EVERY 1 DAY DO\nTRUNCATE books;", ["sql/event:2"]],
  ])("%s", async (sql, expected) => expect(await found(sql, WIPE)).toEqual(expected));

  test("an event warns and does not block", async () => {
    const report = await review("CREATE EVENT e ON SCHEDULE EVERY 1 DAY DO TRUNCATE books", setting());
    expect([report.status, report.statements.length, verdicts(report)]).toEqual([0, 1, ["sql/event normal!"]]);
  });
});

describe("limits", () => {
  test.each([
    ["nesting", `ALTER TABLE books ADD CHECK (${"(".repeat(5000)}1${")".repeat(5000)})`, /nest/],
    [
      "a built string",
      `SET @s = 'TRUNCATE books ';${"SET @s = CONCAT(@s, @s);".repeat(40)} PREPARE s FROM @s; EXECUTE s`,
      /more than 1 MiB/,
    ],
  ])("past the one for %s, a statement is unchecked", async (_name, sql, message) => {
    expect((await review(sql, setting())).findings).toMatchObject([
      { rule: "sql/limit", message: expect.stringMatching(message) },
    ]);
  });
});
