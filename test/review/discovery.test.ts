import { describe, expect, test } from "vitest";
import { auditFiles, checkChange } from "../support/memory.js";
import { CONFIG, noticeRules, verdicts } from "../support/project.js";

const PIER = "CREATE TABLE pier (id INT NOT NULL, name VARCHAR(30), PRIMARY KEY (id));\n";
const BOAT = "CREATE TABLE boat (id INT NOT NULL PRIMARY KEY);\n";
const RENAME = "ALTER TABLE pier RENAME COLUMN name TO title;\n";
const RENAMED = ["search/rename-column disrupted"];
const search = async (base, changes) => verdicts(await checkChange(base, changes), "polardb-search");

test("a change that touches no migration passes quietly, with or without a history", async () => {
  for (const base of [{}, { "migrations/1_a.sql": PIER }])
    expect(await checkChange(base, { "README.md": "a" })).toMatchObject({
      status: 0,
      statements: [],
      notices: [],
      ignored: [],
    });
});

test("a setting that matches nothing is an error, and so is an audit of nothing", async () => {
  await expect(checkChange({ [CONFIG]: "migrations: nope" }, { "README.md": "a" })).rejects.toThrow(
    "nope matches no migration",
  );
  await expect(auditFiles({ "reports/daily.sql": "SELECT 1" })).rejects.toThrow("The most SQL files are in reports");
});

test.each([
  ["store/upgrades/1.9.sql", "store/upgrades/1.10.sql"],
  ["sql/delta/v1-v2/a.sql", "sql/delta/v2-v3/a.sql"],
  ["sql/1.0/mysql/a.sql", "sql/1.1/mysql/a.sql"],
  ["db2/migrations/1_a.sql", "db2/migrations/2_b.sql"],
  ["src/main/resources/com/example/migration/V1__a.sql", "src/main/resources/com/example/migration/V2__b.sql"],
  ["harbour/steps/001_a.sql", "harbour/steps/002_b.sql"],
])("%s is the history of %s", async (old, added) => {
  const base = { [old]: PIER, "billing/migrations/1_a.sql": BOAT };
  expect(await search(base, { [added]: "ALTER TABLE pier MODIFY name BLOB" })).toEqual([
    "search/change-type disrupted",
  ]);
});

test.each([
  ["postgres/migrations/2_b.sql", {}, "it is for postgres"],
  ["migrations/oracle/2_b.sql", { "migrations/mysql/1_a.sql": PIER }, "it is for oracle"],
  ["migrations/2_b.sql", { "migrations/1_a.sql": "CREATE TABLE pier (id BIGSERIAL)" }, "it is for PostgreSQL"],
  [
    "prisma/migrations/2_b/migration.sql",
    { "prisma/migrations/migration_lock.toml": 'provider = "sqlite"' },
    "it is for sqlite",
  ],
  ["drizzle/0001_b.sql", { "drizzle/meta/_journal.json": '{"dialect":"postgresql"}' }, "it is for postgresql"],
  ["testdata/migrations/2_b.sql", {}, "it is in `testdata/`"],
  ["migrations/2_b.sql", { [CONFIG]: "exclude: ['**/2_*']" }, "the config excludes it"],
  [
    "other/2_b.sql",
    { [CONFIG]: "migrations: db", "db/1_a.sql": PIER },
    "it is outside the configured `migrations` and `schemas`",
  ],
])("%s is listed, and not reviewed", async (file, base, reason) => {
  expect(await checkChange(base, { [file]: RENAME })).toMatchObject({
    status: 0,
    statements: [],
    ignored: [{ file, reason }],
  });
});

test("`table-prefix` is an error for a tool that has no prefix, and a change may take it out", async () => {
  const base = { [CONFIG]: "migrations: [{ path: db, table-prefix: app_ }]", "db/V1__a.sql": PIER };
  await expect(auditFiles(base)).rejects.toThrow("db is read as flyway, and `table-prefix` is only for rails");
  expect((await checkChange(base, { [CONFIG]: "migrations: db" })).status).toBe(0);
});

test("a file of SQL that bears the marks of two tools is read by the first", async () => {
  const text = `-- +goose Up\n${BOAT}--> statement-breakpoint\n-- +goose Down\nDROP TABLE pier;\n`;
  const base = { [CONFIG]: "migrations: [{ path: db, format: plain }]", "db/1_a.sql": PIER };
  expect((await checkChange(base, { "db/2_b.sql": text })).status).toBe(0);
});

test("a slip of syntax does not make a history another database's", async () => {
  expect(
    (await checkChange({ "migrations/1_a.sql": PIER }, { "migrations/2_b.sql": "ALTER TABLE pier ADD a JSONB" })).counts
      .unchecked,
  ).toBe(1);
});

test("a script outside every history is still reviewed", async () => {
  expect(await search({ "migrations/1_a.sql": PIER }, { "ops/hotfix.sql": RENAME })).toEqual(RENAMED);
});

test("a snapshot is no migration, and supplies the tables that the history lacks", async () => {
  const base = { "db/migrations/1_a.sql": BOAT, "db/schema.sql": BOAT + PIER };
  const report = await checkChange(base, {
    "db/migrations/2_b.sql": "DROP TABLE IF EXISTS pier",
    "db/schema.sql": BOAT,
  });
  expect(verdicts(report, "polardb-search")).toEqual(["search/drop-table disrupted"]);
  expect(report.ignored).toMatchObject([{ file: "db/schema.sql" }]);
});

describe("a declarative schema", () => {
  const sqlFor = async (changes) =>
    (await checkChange({ "schema/pier.sql": PIER }, changes)).statements.map(({ sql }) => sql);

  test("is reviewed by the DDL that leads to it", async () => {
    expect(await sqlFor({ "schema/pier.sql": PIER.replace("30", "40").replace("KEY (id)", "KEY (id, name)") })).toEqual(
      [
        "ALTER TABLE `pier` MODIFY COLUMN `name` VARCHAR(40) NOT NULL, DROP PRIMARY KEY, ADD PRIMARY KEY (`id`, `name`)",
      ],
    );
    expect(await sqlFor({ "schema/pier.sql": null })).toEqual(["DROP TABLE `pier`"]);
    expect(await sqlFor({ "schema/pier.sql": null, "schema/all.sql": PIER.toLowerCase() })).toEqual([]);
  });

  test.each([
    ["ENGINE=InnoDB AUTO_INCREMENT=9 COMMENT='new'", []],
    ["ENGINE=BLACKHOLE", ["search/table-options disrupted"]],
  ])("reviews the options that change: %s", async (options, expected) => {
    const schema = (own) => ({ "schema/pier.sql": `CREATE TABLE pier (id INT PRIMARY KEY) ${own};` });
    expect(await search(schema("engine = innodb AUTO_INCREMENT=5"), schema(options))).toEqual(expected);
  });
});

describe("a template", () => {
  const base = { "migrations/1_a.up.sql": PIER.replace("pier", "{{.prefix}}pier") };
  const prefixed = RENAME.replace("pier", "{{.prefix}}pier");

  test.each([
    [`{{if .mysql}}${prefixed}{{end}}`, RENAMED],
    [`{{if or .sqlite .postgres}}${prefixed}{{else}}DO 0;{{end}}`, []],
    [`{{if eq .Dialect "postgres"}}DO 0;{{else if .big}}${prefixed}{{end}}`, RENAMED],
    [`{{- /* why */ -}}\n{{addColumn "a"}}`, ["sql/dynamic unchecked"]],
  ])("%s", async (text, expected) => expect(await search(base, { "migrations/2_b.up.sql": text })).toEqual(expected));

  test("takes its values from the config", async () => {
    const config = "migrations: [{ path: migrations, placeholders: { prefix: app_ } }]";
    const { statements } = await checkChange({ ...base, [CONFIG]: config }, { "migrations/2_b.up.sql": prefixed });
    expect(statements[0].sql).toBe("ALTER TABLE app_pier RENAME COLUMN name TO title");
  });
});

test.each([
  ["exclude: ['**/2_*']"],
  ["schemas: [migrations/2_b.sql]"],
  ["migrations: [{ path: migrations, placeholders: { t: other } }]"],
])("a pull request cannot use `%s` on itself", async (config) => {
  const base = { "migrations/1_a.sql": `${PIER}CREATE SEARCH VIEW v AS SELECT * FROM pier` };
  expect(
    (await checkChange(base, { ".github/syncguard.yaml": config, "migrations/2_b.sql": "TRUNCATE ${t}" })).status,
  ).toBe(1);
});

describe("an edit is judged by its effect", () => {
  const base = { "migrations/V1__a.sql": PIER, "migrations/V2__b.sql": RENAME };

  test.each([
    ["respelled", "ALTER TABLE pier CHANGE name title VARCHAR(30);"],
    ["with other line ends and a byte order mark", `\ufeff${RENAME.replace("\n", "\r\n")}`],
  ])("%s", async (_name, text) => {
    expect(await checkChange(base, { "migrations/V2__b.sql": text })).toMatchObject({ statements: [], notices: [] });
  });

  test("a late file warns only for a tool that minds", async () => {
    expect(noticeRules(await checkChange(base, { "migrations/V1.5__c.sql": BOAT }))).toEqual([
      "migration/out-of-order",
    ]);
    const dbmate = (sql) => `-- migrate:up\n${sql}`;
    expect(
      noticeRules(await checkChange({ "migrations/2_a.sql": dbmate(PIER) }, { "migrations/1_c.sql": dbmate(BOAT) })),
    ).toEqual([]);
  });
});
