import { describe, expect, test } from "vitest";
import { auditFiles, checkChange } from "../support/memory.js";
import { CONFIG, review, shopFiles, shopProject } from "../support/project.js";
import { TABLES, WITH_VIEWS } from "../support/store.js";

const withViews = (config) => ({ ...WITH_VIEWS, config: `${WITH_VIEWS.config}${config}\n` });
const outcome = ({ status, findings }) => [
  status,
  ...findings.filter(({ target }) => target === "polardb-search").map((one) => `${one.class} ${one.level}`),
];

describe("rules", () => {
  test.each([
    ["TRUNCATE books", "rules: { search/truncate: warning }", [0, "disrupted warning"]],
    ["TRUNCATE books", "rules: { search/truncate: notice }", [0, "disrupted notice"]],
    ["TRUNCATE books", "rules: { search/truncate: off }", [0, "disrupted none"]],
    ["ALTER TABLE books DROP pages", "rules: { search/drop-column: error }", [1, "normal error"]],
    ["ALTER TABLE books DROP bin", "rules: { search/drop-column: error }", [0, "normal none"]],
    ["ALTER TABLE books DROP pages", "rules: { search/drop-column: error }\nfail-on: none", [0, "normal warning"]],
    [
      "-- syncguard-accept search/drop-column: planned\nALTER TABLE books DROP pages",
      "rules: { search/drop-column: error }",
      [0, "normal notice"],
    ],
  ])("%s under %s", async (sql, config, expected) =>
    expect(outcome(await review(sql, withViews(config)))).toEqual(expected),
  );

  test("set a notice's level too", async () => {
    const setting = (level) => ({
      history: TABLES,
      config: `polardb-search: { tables: boks }\nrules: { search/unknown-table: ${level} }`,
    });
    expect(await review("SELECT 1", setting("error"))).toMatchObject({
      status: 1,
      notices: [{ line: 4, message: expect.stringContaining("Did you mean `books`?") }],
    });
    expect(await review("SELECT 1", setting("off"))).toMatchObject({ status: 0, notices: [] });
  });

  test("name the id that a misspelt one means", async () => {
    const { status, complaint } = await shopProject("", { config: "rules:\n  search/drop-colum: off" }).run(["audit"]);
    expect([status, complaint]).toEqual([2, expect.stringMatching(/:5: .*Did you mean `search\/drop-column`\?$/)]);
  });
});

describe("one history", () => {
  test("is audited after its `since`", async () => {
    const files = (since) => ({
      ...shopFiles("TRUNCATE books", { history: TABLES, config: `    since: ${since}` }),
      "db/V3__later.sql": "TRUNCATE notes",
    });
    expect((await auditFiles(files("V2__change.sql"))).statements).toMatchObject([{ sql: "TRUNCATE notes" }]);
    await expect(auditFiles(files("V2__chang.sql"))).rejects.toThrow("Did you mean `V2__change.sql`?");
  });

  test("has its own `targets`", async () => {
    const config = "migrations:\n  - { path: a, targets: [tidb-dm] }\n  - { path: b, targets: debezium }\n  - c";
    const { statements } = await auditFiles({
      [CONFIG]: config,
      "a/1.sql": "TRUNCATE t",
      "b/1.sql": "TRUNCATE t",
      "c/1.sql": "TRUNCATE t",
    });
    expect(statements.map(({ targets }) => targets)).toEqual([
      { "tidb-dm": "normal" },
      { debezium: "disrupted" },
      { "polardb-search": "disrupted", "tidb-dm": "normal" },
    ]);
  });
});

describe.each([
  ["no config", {}],
  ["a config", { [CONFIG]: "migrations: [db]" }],
])("over a base with %s, a pull request", (_, config) => {
  const base = { ...config, "db/V1__tables.sql": TABLES, "views.sql": "CREATE SEARCH VIEW v AS SELECT * FROM notes" };

  test.each([
    "rules: { search/truncate: off }",
    "exclude: [db/V2*]",
    "polardb-search: { tables: [notes] }",
    "polardb-search: { views: [views.sql] }",
    "migrations: [{ path: db, targets: [tidb-dm] }]",
    "migrations: [{ path: db, since: V2__change.sql }]",
    "owners: { '*': '@acme/all' }",
  ])("cannot set %s for itself", async (text) => {
    const { status, findings } = await checkChange(base, { [CONFIG]: text, "db/V2__change.sql": "TRUNCATE books" });
    expect([status, findings.flatMap(({ owners = [] }) => owners)]).toEqual([1, []]);
  });
});
