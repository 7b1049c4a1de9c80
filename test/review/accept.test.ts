import { describe, expect, test } from "vitest";
import { PLACEHOLDER } from "../../src/report/accepting.js";
import { auditFiles, checkChange } from "../support/memory.js";
import { noticeRules, review, shopFiles, shopProject } from "../support/project.js";
import { TABLES } from "../support/store.js";

const setting = { history: TABLES };
const ACCEPT = "-- syncguard-accept search/truncate: rebuilt in OPS-1\n";
const CHECK = ["check", "db/V2__change.sql"];

describe("a comment", () => {
  test("keeps the finding and its runbook, and stops the block", async () => {
    const report = await review(`${ACCEPT}TRUNCATE books`, setting);
    expect(report).toMatchObject({ status: 0, counts: { disrupted: 1 }, notices: [], runbooks: [{}] });
    expect(report.findings[0].accepted).toEqual({ reason: "rebuilt in OPS-1", file: "db/V2__change.sql", line: 1 });
  });

  test.each([
    "-- syncguard-accept sql/syntax: a vendor's extension\r\nFROB books",
    "# syncguard-accept search/truncate: planned\n-- more words\n\nTRUNCATE books",
    "ALTER TABLE books\n  -- syncguard-accept search/rename-column: planned\n  RENAME COLUMN title TO b",
    `${ACCEPT}SET @s = 'TRUNCATE books'; PREPARE s FROM @s; EXECUTE s`,
    `SET @s = 'TRUNCATE books'; PREPARE s FROM @s;\n${ACCEPT}EXECUTE s`,
    `CREATE PROCEDURE p() BEGIN\n${ACCEPT}TRUNCATE books; END; CALL p()`,
    `INSERT INTO notes (id) VALUES (1);\n${ACCEPT}TRUNCATE books`,
  ])("accepts %j", async (sql) => expect(await review(sql, setting)).toMatchObject({ status: 0, notices: [] }));

  test.each([
    [`${ACCEPT}TRUNCATE books;\nTRUNCATE notes`, []],
    [`CREATE PROCEDURE p() BEGIN\n${ACCEPT}TRUNCATE books;\nTRUNCATE notes; END; CALL p()`, []],
    [`INSERT INTO notes (body) VALUES ('\n${ACCEPT}');\nTRUNCATE books`, []],
    ["-- syncguard-accept search/truncate\nTRUNCATE books", ["accept/invalid"]],
    ["-- syncguard-accept search/truncat: typo\nTRUNCATE books", ["accept/invalid"]],
    [`SELECT 1; ${ACCEPT}TRUNCATE books`, ["accept/invalid"]],
    ["-- syncguard-accept search/drop-table: other rule\nTRUNCATE books", ["accept/unused"]],
    [`TRUNCATE books;\n${ACCEPT}`, ["accept/unused"]],
  ])("does not accept %j", async (sql, notices) => {
    const report = await review(sql, setting);
    expect([report.status, noticeRules(report)]).toEqual([1, notices]);
  });

  test("accepts a migration in code", async () => {
    const files = { "db/V3__B.java": "// syncguard-accept migration/code: it only copies rows\nclass B {}" };
    expect((await shopProject("", { files }).json(["check", "db/V3__B.java"])).status).toBe(0);
  });
});

describe("the accept file", () => {
  const guarded = (entries?) => ({
    history: TABLES,
    config: "accept-file: accepted.yml\n",
    files: entries ? { "accepted.yml": entries } : {},
  });
  const entry = (sql, file = "db/V2__change.sql") =>
    `- { file: ${file}, rule: search/truncate, sql: "${sql}", reason: planned }\n`;

  test("takes the place of comments", async () => {
    const report = await review(`${ACCEPT}TRUNCATE books`, guarded());
    expect([report.status, report.notices[0].message]).toEqual([1, expect.stringContaining("accepted.yml")]);
  });

  test("accepts a statement however it is laid out", async () => {
    const { status, findings } = await review(
      "truncate\n  `books`;",
      guarded(`# guarded\n${entry("TRUNCATE books;")}`),
    );
    expect([status, findings[0].accepted]).toEqual([0, { reason: "planned", file: "accepted.yml", line: 2 }]);
  });

  test("lapses when the statement changes", async () => {
    const report = await review("TRUNCATE notes", guarded(entry("TRUNCATE books")));
    expect([report.status, noticeRules(report)]).toEqual([1, ["accept/unused"]]);
  });

  test("is bound to the migration", async () => {
    expect(await review("TRUNCATE books", guarded(entry("TRUNCATE books", "db/V1__history.sql")))).toMatchObject({
      status: 1,
      notices: [],
    });
  });

  test.each([
    'ALTER TABLE books\r\n  RENAME COLUMN title TO `a "b": #c`',
    `ALTER TABLE books RENAME COLUMN title TO b, COMMENT '${"x".repeat(2000)}'`,
    "CREATE USR app IDENTIFIED BY 'hunter2'",
    "SET @s = 'TRUNCATE books'; PREPARE s FROM @s; EXECUTE s",
    Buffer.from([0xff, 0xfe, 0x41]),
  ])("takes the entry that the report prints: %#", async (sql) => {
    const project = shopProject(sql, guarded());
    const { output } = await project.run([...CHECK, "--format", "markdown"]);
    expect(output).not.toContain("hunter2");
    const [, entry] = /```yaml\n(.*?)\n```/s.exec(output);
    expect((await project.write({ "accepted.yml": entry }).json(CHECK)).status).toBe(1);
    project.write({ "accepted.yml": entry.replace(PLACEHOLDER, "planned") });
    expect(await project.json(CHECK)).toMatchObject({ status: 0, notices: [] });
  });
});

describe("the printed placeholder", () => {
  const pasted = `-- syncguard-accept search/truncate: ${PLACEHOLDER}\n`;
  const FILE = "db/V2__change.sql";

  test("is no reason for a new acceptance, in a new or an edited migration", async () => {
    const base = shopFiles("DO 0;", setting);
    for (const path of [FILE, "db/V3__new.sql"]) {
      const report = await checkChange(base, { [path]: `${pasted}TRUNCATE books` });
      expect([report.status, noticeRules(report)]).toEqual([1, expect.arrayContaining(["accept/invalid"])]);
    }
  });

  test("stays valid in a comment that was merged", async () => {
    const base = shopFiles(`${pasted}TRUNCATE books`, setting);
    expect((await auditFiles(base)).status).toBe(0);
    expect((await checkChange(base, { [FILE]: `${pasted}TRUNCATE notes` })).status).toBe(0);
  });

  test("stays valid in an entry that was merged", async () => {
    const entry = `- { file: db/V3__new.sql, rule: search/truncate, sql: TRUNCATE books, reason: "${PLACEHOLDER}" }`;
    const base = shopFiles("", { ...setting, config: "accept-file: accepted.yml", files: { "accepted.yml": entry } });
    expect((await checkChange(base, { "db/V3__new.sql": "TRUNCATE books" })).status).toBe(0);
  });
});
