import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { branch, CONFIG, noticeRules, repository, reviewBranch } from "../support/project.js";
import { TABLES, VIEWS } from "../support/store.js";

const OLD = "TRUNCATE notes;\nALTER TABLE books ADD COLUMN isbn INT;\n";
const BASE = {
  "db/V1__tables.sql": TABLES,
  "db/V2__old.sql": OLD,
  "db/V5__last.sql": "ALTER TABLE authors ADD COLUMN bio TEXT;\n",
};
const places = ({ statements }) => statements.map(({ file, line, class: name }) => `${file}:${line} ${name}`);

test.each([
  ["that waited for its first file", { "other/.gitkeep": "" }, "[db, other]", "[db, other]"],
  ["whose old one is given up", { "other/README.md": "" }, "[db, other]", "[other]"],
  ["of another database", {}, "[{ path: db, database: a }]", "[{ path: other, database: b }]"],
])("a file that is moved into an empty history %s runs there", async (_name, files, before, after) => {
  const report = await reviewBranch(
    { ...files, "db/V1__reset.sql": "TRUNCATE notes;", [CONFIG]: `migrations: ${before}` },
    { "db/V1__reset.sql": null, "other/V1__reset.sql": "TRUNCATE notes;", [CONFIG]: `migrations: ${after}` },
  );
  expect(places(report)).toEqual(["other/V1__reset.sql:1 disrupted"]);
});

describe("a merged migration", () => {
  test.each(["db/V2__old.sql", "db/V5__last.sql"])("that is edited is judged where it changes: %s", async (path) => {
    const report = await reviewBranch(BASE, { [path]: `-- note\n\nTRUNCATE books;\n${BASE[path]}` });
    expect(places(report)).toEqual([`${path}:3 disrupted`]);
    expect(noticeRules(report)).toEqual(["migration/edited"]);
  });

  test("that is edited is judged against views that came later", async () => {
    const base = { ...BASE, [CONFIG]: "polardb-search: { views: [] }", "db/V6__views.sql": VIEWS };
    const { findings } = await reviewBranch(base, { "db/V2__old.sql": `${OLD}TRUNCATE authors;` });
    expect(findings[0]).toMatchObject({ link: "books_v1", class: "disrupted", line: 3 });
  });

  test("whose added column changes breaks nothing", async () => {
    const report = await reviewBranch(
      BASE,
      { "db/V2__old.sql": OLD.replace("isbn INT", "isbn BIGINT") },
      "--targets",
      "polardb-search,tidb-dm",
    );
    expect([report.status, noticeRules(report)]).toEqual([0, ["migration/edited"]]);
  });

  test("whose dynamic SQL changes is judged", async () => {
    const text = (sql) => `SET @s = '${sql}';\nPREPARE s FROM @s;\nEXECUTE s;\n`;
    const report = await reviewBranch(
      { ...BASE, "db/V3__x.sql": text("SELECT 1") },
      { "db/V3__x.sql": text("TRUNCATE books") },
    );
    expect(places(report)).toEqual(["db/V3__x.sql:1 disrupted"]);
  });

  test("passes when only comments, spacing or case change", async () => {
    const report = await reviewBranch(BASE, {
      "db/V2__old.sql": `-- why\r\n${OLD.toLowerCase().replaceAll(" ", " /* x */\n")}`,
    });
    expect(report).toMatchObject({ status: 0, statements: [], notices: [] });
  });

  test("that is deleted warns, and its effects remain", async () => {
    const report = await reviewBranch(BASE, {
      "db/V2__old.sql": null,
      "db/V6__new.sql": "ALTER TABLE books MODIFY isbn SMALLINT",
    });
    expect([places(report), noticeRules(report)]).toEqual([["db/V6__new.sql:1 normal"], ["migration/deleted"]]);
  });

  test("that is renumbered and not edited warns, and does not block", async () => {
    const report = await reviewBranch(BASE, { "db/V2__old.sql": null, "db/V6__old.sql": OLD });
    expect([report.status, report.statements.length, noticeRules(report)]).toEqual([0, 0, ["migration/renumbered"]]);
  });

  test("that keeps its version under a new description does not", async () => {
    expect(await reviewBranch(BASE, { "db/V2__old.sql": null, "db/V2__better.sql": OLD })).toMatchObject({
      status: 0,
      statements: [],
    });
  });

  test("nor does a history that moves to another folder", async () => {
    const moved = Object.fromEntries(Object.entries(BASE).map(([path, text]) => [`server/${path}`, text]));
    const report = await reviewBranch(
      { ...BASE, [CONFIG]: "migrations: [db]" },
      { db: null, ...moved, [CONFIG]: "migrations: [server/db]" },
    );
    expect([report.statements, noticeRules(report)]).toEqual([[], ["config/changed"]]);
  });
});

test("a repeatable migration that changes is judged whole", async () => {
  const report = await reviewBranch(
    { ...BASE, "db/R__reset.sql": "TRUNCATE notes;" },
    { "db/R__reset.sql": "-- again\nTRUNCATE notes;" },
  );
  expect([places(report), report.notices]).toEqual([["db/R__reset.sql:2 disrupted"], []]);
});

test("a new migration that sorts early warns, and runs last", async () => {
  const report = await reviewBranch(BASE, { "db/V3__early.sql": "ALTER TABLE authors MODIFY bio TEXT" });
  expect([places(report), noticeRules(report)]).toEqual([["db/V3__early.sql:1 normal"], ["migration/out-of-order"]]);
});

test("a changeset that is appended to a Liquibase file is new, not an edit", async () => {
  const old = `--liquibase formatted sql\n--changeset x:1\nCREATE TABLE t (a INT);\n--changeset x:2\nTRUNCATE t;\n`;
  const report = await reviewBranch(
    { "migrations/all.sql": old },
    { "migrations/all.sql": `${old}--changeset x:3\nTRUNCATE t;\n` },
  );
  expect([places(report), report.notices]).toEqual([["migrations/all.sql:7 disrupted"], []]);
});

test("a changelog that only includes one more file is not unchecked", async () => {
  const master = (more) => `<databaseChangeLog><changeSet id="1"/>${more}</databaseChangeLog>`;
  const changes = {
    "changelog/master.xml": master('\n<include file="2.sql"/>'),
    "changelog/2.sql": "CREATE INDEX i ON t (a)",
  };
  expect(places(await reviewBranch({ "changelog/master.xml": master("") }, changes))).toEqual([
    "changelog/2.sql:1 normal",
  ]);
});

test("--base starts at the merge base, and includes uncommitted work", async () => {
  const project = branch(BASE, {});
  project.git("switch", "--quiet", "main");
  project.commit({ "db/V6__theirs.sql": "TRUNCATE books" });
  project.git("switch", "--quiet", "feature");
  project.write({ "db/V7__我的.sql": "TRUNCATE authors" });
  const report = await project.json(["check", "--base", "main"], { folder: "db" });
  expect([places(report), report.notices]).toEqual([["db/V7__我的.sql:1 disrupted"], []]);
});

test("a migration behind a symbolic link changes with its target", async () => {
  const project = repository({ ...BASE, "shared/more.txt": "SELECT 1;" });
  symlinkSync("../shared/more.txt", join(project.root, "db/V6__link.sql"));
  const base = project.commit();
  project.commit({ "shared/more.txt": "TRUNCATE books;" });
  expect(places(await project.json(["check", "--base", base]))).toEqual(["db/V6__link.sql:1 disrupted"]);
});

test("a submodule of migrations that moves is unchecked", async () => {
  const inner = repository(BASE);
  const project = repository({});
  project.git("-c", "protocol.file.allow=always", "submodule", "add", inner.root, "schema");
  const base = project.commit();
  inner.commit({ "db/V6__x.sql": "TRUNCATE books" });
  project.git("-C", "schema", "pull", "--quiet");
  project.commit();
  expect(places(await project.json(["check", "--base", base]))).toEqual(["schema:1 unchecked"]);
});
