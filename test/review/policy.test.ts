import { describe, expect, test } from "vitest";
import { CONFIG, noticeRules, Project, review, reviewBranch, shopProject } from "../support/project.js";
import { TABLES, task, VIEWS } from "../support/store.js";

const BASE = { "db/V1__tables.sql": TABLES };
const BREAK = { "db/V2__break.sql": "TRUNCATE books" };

describe("fail-on", () => {
  test.each([
    ["TRUNCATE books", "none", 0],
    ["FROB", "disrupted", 0],
    ["FROB", "disrupted,unchecked", 1],
    ["ALTER TABLE books MODIFY pages BIGINT", "disrupted unchecked", 0],
    ["ALTER TABLE books MODIFY pages BIGINT", "Type-Dependent", 1],
    ["TRUNCATE books", "type-dependent", 1],
    ["DROP TRIGGER t", "skipped", 1],
  ])("%s with %s exits %i", async (sql, failOn, status) => {
    expect(
      (await shopProject(sql, { history: TABLES }).json(["check", "db/V2__change.sql", "--fail-on", failOn])).status,
    ).toBe(status);
  });
});

describe("a change cannot silence itself", () => {
  test.each([
    ["by loosening fail-on", "migrations: [db]", "migrations: [db]\nfail-on: none"],
    ["by dropping a target", "migrations: [db]", "migrations: [db]\ntargets: [tidb-dm]"],
    ["by pointing elsewhere", "migrations: [db]", "migrations: [other]"],
    ["by pointing away from convention", "fail-on: disrupted", "migrations: [other]"],
    ["by declaring that no view exists", "migrations: [db]", "migrations: [db]\npolardb-search: { views: [] }"],
    ["by declaring a task", "migrations: [db]", "migrations: [db]\ntidb-dm: { tasks: [task.yaml] }"],
    ["by deleting the config", "migrations: [db]", null],
    ["by adding the first config", undefined, "fail-on: none\ntargets: [tidb-dm]"],
    ["by mending a broken config", "fail_on: x", "fail-on: none"],
  ])("%s", async (_name, before, after) => {
    const base = { ...BASE, "other/1.sql": "", "task.yaml": task(), ...(before && { [CONFIG]: before }) };
    const report = await reviewBranch(base, { ...BREAK, [CONFIG]: after });
    expect([report.status, noticeRules(report)]).toEqual([1, ["config/changed"]]);
  });

  test.each([["CREATE SEARCH VIEW n AS SELECT id FROM notes;"], [null]])(
    "by taking a view out of its file: %s",
    async (views) => {
      const base = { ...BASE, [CONFIG]: "polardb-search: { views: [views.sql] }", "views.sql": VIEWS };
      const report = await reviewBranch(base, { ...BREAK, "views.sql": views });
      expect([report.findings[0].link, report.status]).toEqual(["books_v1", 1]);
    },
  );

  test("and a view that it adds to the file counts", async () => {
    const base = { ...BASE, [CONFIG]: "polardb-search: { views: [views.sql] }", "views.sql": "" };
    expect((await reviewBranch(base, { ...BREAK, "views.sql": VIEWS })).findings[0]).toMatchObject({
      link: "books_v1",
      level: "error",
    });
  });
});

describe("config mistakes", () => {
  test.each([
    ["\nfail_on: none", /syncguard\.yml:2: fail_on: .*allowed keys are .*fail-on/],
    ["# Saved with CR line ends\rfail_on: none\r", /syncguard\.yml:2: fail_on: /],
    ["fail-on: [disrupted, broken]", /:1: fail-on: "broken" is not known.*type-dependent/],
    ["targets: [polardb]", /:1: targets: .*polardb-search, tidb-dm/],
    ["targets: []", /:1: targets: it is empty/],
    ["migrations:\n  - path: db\n    format: ladder", /:3: migrations\[0\]\.format: .*flyway/],
    ["migrations:\n  - pth: db", /:2: migrations\[0\]\.pth: .*allowed keys are path/],
    ["migrations:\n  - database: shop", /:2: migrations\[0\]\.path: this key is missing/],
    ["tidb-dm:\n  version: latest", /:2: tidb-dm\.version: .*8\.5/],
    ["polardb-search:\n  views: [gone.sql]", /gone\.sql matches no file/],
    ["migrations:\n  - { path: db, baseline: gone.sql }", /gone\.sql: this baseline does not exist/],
    ["targets: [a\n", /syncguard\.yml:\d: this is not valid YAML/],
    ["- db", /:1: expected a mapping/],
  ])("%j", async (config, message) => {
    expect(await new Project({ ...BASE, [CONFIG]: config }).run(["audit"])).toMatchObject({
      status: 2,
      complaint: expect.stringMatching(message),
    });
  });

  test("a config that is named must exist", async () => {
    expect((await new Project(BASE).run(["audit", "--config", "x.yml"])).complaint).toBe(
      "x.yml: this config file does not exist.",
    );
  });
});

test("a path that is given keeps the settings of its config entry", async () => {
  const project = shopProject("DROP TABLE books", { history: TABLES });
  const { findings } = await project.json(["check", "db/V2__change.sql", "--migrations", "./db/"]);
  expect(findings.flatMap(({ sends }) => sends ?? [])).toEqual(["DROP TABLE IF EXISTS `shop`.`books`"]);
});

test("a view in one history is broken by another", async () => {
  const files = { "search/V1__view.sql": "CREATE SEARCH VIEW b AS SELECT id FROM shop.books" };
  const { findings } = await review("TRUNCATE books", {
    history: TABLES,
    config: "  - { path: search, database: search }\n",
    files,
  });
  expect(findings[0]).toMatchObject({ link: "b", class: "disrupted" });
});
