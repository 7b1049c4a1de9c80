import { describe, expect, test } from "vitest";
import { checkChange } from "../support/memory.js";
import { Project } from "../support/project.js";

const loud = ({ statements, notices }) =>
  [...statements.flatMap(({ findings }) => findings), ...notices]
    .filter(({ level, target }) => level !== "notice" && target !== "tidb-dm")
    .map(({ rule }) => rule);
const CRATE = "CREATE TABLE crate (id INT PRIMARY KEY, label VARCHAR(40), weight INT, KEY by_label (label));\n";
const RENAME = "ALTER TABLE crate RENAME COLUMN label TO name;\n";

describe("another database's files", () => {
  test.each([
    ["db/migrations-sqlite", true],
    ["db/migrations_pg", true],
    ["src/PostgresMigrations", true],
    ["src/AppSqlite/Migrations", true],
    ["db/migrations-db2", false],
    ["import-from-sqlite/migrations", false],
    ["postgres/MySqlMigrations", false],
  ])("%s: %s", async (folder, isLeftOut) => {
    const report = await checkChange({ [`${folder}/1_a.sql`]: CRATE }, { [`${folder}/2_b.sql`]: RENAME });
    expect(loud(report)).toEqual(isLeftOut ? [] : ["search/rename-column"]);
  });

  test.each([
    ["2-upgrade-pg.sql", RENAME, []],
    ["2-upgrade-gauss.sql", `${RENAME}COMMENT ON COLUMN crate.name IS 'a';`, []],
    ["2-upgrade-data.sql", RENAME, ["search/rename-column"]],
  ])("%s beside MySQL's", async (name, sql, expected) => {
    const head = { "db/upgrade/2-upgrade-mysql.sql": "SELECT 1;", [`db/upgrade/${name}`]: sql };
    expect(loud(await checkChange({ "db/upgrade/1-upgrade-mysql.sql": CRATE }, head))).toEqual(expected);
  });

  const rails = (body) => `class Step < ActiveRecord::Migration[8.0]\ndef change\n${body}\nend\nend`;
  const SQLITE = "base: &base\n  adapter: sqlite3\n  pool: <%= ENV.fetch('N') { 5 } %>\nproduction:\n";
  const SPLIT = `${SQLITE}  primary: { adapter: mysql2 }\n  queue:\n    <<: *base\n    migrations_paths: db/queue_migrate`;
  test.each([
    ["db/queue_migrate", SPLIT, "mysql2", true],
    ["db/migrate", SPLIT, "mysql2", false],
    ["db/migrate", `${SQLITE}  <<: *base`, "sqlite3", true],
    ["db/migrate", `${SQLITE}  <<: *base`, "mysql2", false],
    ["db/migrate", `${SQLITE}  adapter: <%= ENV['A'] %>`, "sqlite3", false],
  ])("Rails' %s under %j with %s", async (folder, config, gem, isLeftOut) => {
    const base = {
      Gemfile: `gem "${gem}"`,
      "config/database.yml": config,
      [`${folder}/1_step.rb`]: rails("create_table(:jobs) { |t| t.string :a }"),
    };
    const report = await checkChange(base, { [`${folder}/2_step.rb`]: rails("rename_column :jobs, :a, :b") });
    expect(loud(report)).toEqual(isLeftOut ? [] : ["search/rename-column"]);
  });
});

describe("a schema file", () => {
  test.each([
    [
      "a new name in the same place, with the same type",
      CRATE.replaceAll(/\blabel/g, "name"),
      ["search/rename-column"],
    ],
    [
      "another type",
      CRATE.replace("weight INT", "mass DOUBLE"),
      ["search/drop-column", "search/add-column", "migration/perhaps-renamed"],
    ],
    ["a missing comma", CRATE.replace("INT, KEY by", "INT KEY by"), ["sql/syntax"]],
  ])("with %s", async (_, text, expected) =>
    expect(loud(await checkChange({ "db/schema.sql": CRATE }, { "db/schema.sql": text }))).toEqual(expected),
  );

  test("is audited where there is no migration", async () => {
    const project = new Project({ "db/schema.sql": CRATE, "db/postgres/schema.sql": CRATE });
    const { status, statements } = await project.json(["audit"]);
    expect([status, statements.map(({ file }) => file)]).toEqual([0, ["db/schema.sql"]]);
  });
});

test.each([
  ["SET FOREIGN_KEY_CHECKS = 0;", []],
  ["/*!40014 SET @OLD=@@FOREIGN_KEY_CHECKS, FOREIGN_KEY_CHECKS=0 */;", []],
  ["", ["search/drop-table"]],
])("after %j, a foreign key shows that its parent exists, or does not", async (start, expected) => {
  const dump = `${start} CREATE TABLE bin (a INT PRIMARY KEY, FOREIGN KEY (a) REFERENCES crate (id)); DROP TABLE IF EXISTS crate; ${CRATE}`;
  const rules = loud(await checkChange({ "README.md": "" }, { "migrations/1_dump.sql": dump }));
  expect(rules.filter((rule) => rule === "search/drop-table")).toEqual(expected);
});

describe("a merged migration of a tool that is not read", () => {
  const STEP = "class V1 implements Step {\n  void up() { run(\"ALTER TABLE a ADD b INT\", 'x'); }\n}\n";
  test.each([
    ["comments", `/**\n * The first.\n */\n// Kept.\n${STEP.replace("}\n}", "} // done\n}")}`, "success"],
    ["a restyle", STEP.replace("'x')", '"x",\n)').replace("{ run", "{\n    run"), "success"],
    ["other SQL", STEP.replace("ADD b INT", "DROP b"), "failure"],
  ])("with %s", async (_, text, conclusion) => {
    const path = "migrations/V1__a.java";
    expect((await checkChange({ [path]: STEP }, { [path]: text })).conclusion).toBe(conclusion);
  });
});

test.each([
  ["-- atlas:delimiter //\nALTER TABLE crate ADD a INT//\nTRUNCATE crate//"],
  ["-- Adds a.\n-- atlas:delimiter \\n\\n\nALTER TABLE crate ADD a INT;\n\nTRUNCATE\n\ncrate;"],
])("Atlas takes a delimiter only from the first line: %j", async (text) => {
  const report = await checkChange({ "db/atlas.sum": "", "db/1_a.sql": CRATE }, { "db/2_b.sql": text });
  expect(loud(report)).toEqual(["search/add-column", "search/truncate"]);
});

test("a stray control character is named", async () => {
  const { statements } = await checkChange({}, { "migrations/1_a.sql": `${CRATE}\u001a` });
  expect(statements.at(-1).findings[0].message).toContain("U+001A");
});
