import { describe, expect, test } from "vitest";
import { checkChange, checkFiles } from "../support/memory.js";
import { CONFIG, verdicts } from "../support/project.js";

const SEARCH = { [CONFIG]: "targets: [polardb-search]" };
const CREATE = "CREATE TABLE books (id INT PRIMARY KEY, title VARCHAR(20), price DECIMAL(10, 2) NOT NULL)";
const indented = (text, spaces) => text.replace(/^/gm, " ".repeat(spaces));

/** For each tool: the file of the nth migration, and how it spells raw SQL, a rename, a write of rows and a call of unseen code. */
const TOOLS = {
  knex: {
    file: (n, body) => [`migrations/${n}_step.js`, `exports.up = async (knex) => {\n${body}\n};`],
    raw: (sql) => `await knex.raw(${sql});`,
    mark: "//",
    rename: 'await knex.schema.alterTable("books", (t) => t.renameColumn("title", "name"));',
    data: 'for (const row of await knex("books").select()) await knex("books").where(row).update({ title: "" });',
    unseen: 'await require("helper").run(knex);',
  },
  sequelize: {
    file: (n, body) => [
      `migrations/${n}-step.cjs`,
      `module.exports = { async up(queryInterface, Sequelize) {\n${body}\n} };`,
    ],
    raw: (sql) => `await queryInterface.sequelize.query(${sql});`,
    mark: "//",
    rename: 'await queryInterface.renameColumn("books", "title", "name");',
    data: 'await queryInterface.bulkUpdate("books", { title: "" }, {});',
    unseen: "await queryInterface.frobnicate();",
  },
  typeorm: {
    file: (n, body) => [
      `migrations/170000000000${n}-Step.ts`,
      `export class Step170000000000${n} implements MigrationInterface { async up(queryRunner: QueryRunner): Promise<void> {\n${body}\n} }`,
    ],
    raw: (sql) => `await queryRunner.query(${sql});`,
    mark: "//",
    rename: 'await queryRunner.renameColumn("books", "title", "name");',
    data: "await queryRunner.query(`UPDATE books SET title = ${process.env.TITLE}`);",
    unseen: "await queryRunner.query(process.env.SQL);",
  },
  rails: {
    file: (n, body) => [
      `db/migrate/2024010100000${n}_step${n}.rb`,
      `class Step${n} < ActiveRecord::Migration[7.1]; def up\n${body}\nend; end`,
    ],
    raw: (sql) => `execute ${sql}`,
    mark: "#",
    rename: "rename_column :books, :title, :name",
    data: 'Book.find_each { |book| book.update!(title: "") }',
    unseen: 'execute ENV["SQL"]',
  },
  laravel: {
    file: (n, body) => [
      `database/migrations/2024_01_01_00000${n}_step.php`,
      `<?php use Illuminate\\Database\\Migrations\\Migration; return new class extends Migration { public function up(): void {\n${body}\n} };`,
    ],
    raw: (sql) => `DB::statement(${sql});`,
    mark: "//",
    rename: "Schema::table('books', fn (Blueprint $table) => $table->renameColumn('title', 'name'));",
    data: "DB::table('books')->update(['title' => '']);",
    unseen: "DB::statement(getenv('SQL'));",
  },
  alembic: {
    file: (n, body) => [
      `alembic/versions/r${9 - n}_step.py`,
      `def upgrade():\n${indented(body, 4)}\nfrom alembic import op\nimport os, sqlalchemy as sa\nrevision = "r${n}"\ndown_revision = ${n > 1 ? `"r${n - 1}"` : "None"}`,
    ],
    raw: (sql) => `op.execute(${sql})`,
    mark: "#",
    rename: 'op.alter_column("books", "title", new_column_name="name", existing_type=sa.String(20))',
    data: 'op.bulk_insert(sa.table("books"), [{"id": 1}])',
    unseen: 'op.execute(os.environ["SQL"])',
  },
};

describe.each(Object.entries(TOOLS))("%s", (_name, { file, raw, mark, rename, data, unseen }) => {
  const base = { ...SEARCH, ...Object.fromEntries([file(1, raw(`"${CREATE}"`))]) };
  const adding = (body, more = {}) => checkChange({ ...base, ...more }, Object.fromEntries([file(2, body)]));

  test("a break is found on the code's own line, with the SQL that is sent", async () => {
    const report = await adding(`${data}\n${rename}`);
    expect(report.statements).toMatchObject([
      { line: 3, sql: expect.stringMatching(/^ALTER TABLE `books` .*`title`.*`name`/) },
    ]);
    expect(verdicts(report)).toEqual(["search/rename-column disrupted"]);
  });

  test("what cannot be read is unchecked at its line, and the rest is judged", async () => {
    const { findings } = await adding(`${unseen}\n${raw('"TRUNCATE books"')}`);
    expect(findings.map((finding) => `${finding.class}:${finding.line}`)).toEqual(["unchecked:2", "disrupted:3"]);
  });

  test("a syntax error is unchecked, with its cause", async () =>
    expect((await adding("(((")).findings).toMatchObject([
      { class: "unchecked", level: "error", message: expect.stringContaining("syntax error") },
    ]));

  test("a comment above the call accepts it", async () =>
    expect(await adding(`${mark} syncguard-accept search/rename-column: planned\n${rename}`)).toMatchObject({
      status: 0,
      notices: [],
    }));

  test("a stored acceptance of migration/code covers the file, and is never unused", async () => {
    for (const body of [data, `${unseen}\n${rename}`])
      expect(await adding(`${mark} syncguard-accept migration/code: checked\n${body}`)).toMatchObject({
        status: 0,
        notices: [],
      });
  });

  test("a reformatted file passes, and an edit is judged by what it adds", async () => {
    const merged = { ...base, ...Object.fromEntries([file(2, rename)]) };
    const editing = (body) => checkChange(merged, Object.fromEntries([file(2, body)]));
    expect(await editing(`${mark} tidied\n\n${rename.replaceAll(", ", ",  ")}`)).toMatchObject({
      status: 0,
      statements: [],
    });
    expect(verdicts(await editing(`${rename}\n${raw('"TRUNCATE books"')}`))).toEqual(["search/truncate disrupted"]);
  });
});

describe("the evaluator", () => {
  const knex = async (body, more = {}) => {
    const files = Object.fromEntries([TOOLS.knex.file(1, TOOLS.knex.raw(`"${CREATE}"`)), TOOLS.knex.file(2, body)]);
    return checkFiles({ ...SEARCH, ...files, ...more }, "migrations/2_step.js");
  };
  const sent = async (body, more?) => (await knex(body, more)).statements.map(({ sql }) => sql.replaceAll("`", ""));

  test.each([
    ['for (const name of ["a", "b"]) await knex.schema.dropTable(name);', ["DROP TABLE a", "DROP TABLE b"]],
    [
      'if (knex.client.config.client === "pg") await knex.schema.dropTable("a"); else await knex.schema.dropTable("b");',
      ["DROP TABLE b"],
    ],
    ['if (await knex.schema.hasColumn("books", "gone")) await knex.schema.dropTable("books");', []],
    [
      'await knex.transaction((trx) => trx("books").truncate()).then(() => knex.schema.dropTable("a"));',
      ["TRUNCATE TABLE books", "DROP TABLE a"],
    ],
  ])("%s", async (body, expected) => expect(await sent(body)).toEqual(expected));

  test("follows a helper in the repository", async () =>
    expect(
      await sent('await require("../lib/drop").drop(knex, "books");', {
        "lib/drop.js": "exports.drop = (db, name) => db.schema.dropTable(name);",
      }),
    ).toEqual(["DROP TABLE books"]));

  test.each([
    ["an endless loop", "for (let n = 0; n >= 0; n++) {}"],
    ["endless recursion", "const again = () => again(knex); again();"],
    ["an import from outside the repository", 'require("../../outside")(knex);'],
    ["an import cycle", 'require("../lib/a").run(knex);'],
  ])("gives up on %s", async (_, body) => {
    const { status, findings } = await knex(body, {
      "lib/a.js": 'module.exports = require("./b");',
      "lib/b.js": 'module.exports = require("./a");',
    });
    expect([status, findings[0].class]).toEqual([1, "unchecked"]);
  });
});

describe("Django", () => {
  const migration = (dependencies, operations) =>
    `from django.db import migrations, models\nclass Migration(migrations.Migration):\n    dependencies = [${dependencies}]\n    operations = [${operations}]\n`;
  const base = {
    ...SEARCH,
    "manage.py": "",
    "shop/migrations/__init__.py": "",
    "loans/migrations/__init__.py": "",
    "shop/migrations/0001_initial.py": migration(
      "",
      'migrations.CreateModel("Book", [("id", models.AutoField(primary_key=True)), ("title", models.CharField(max_length=9))])',
    ),
    "loans/migrations/0001_initial.py": migration(
      '("shop", "0001_initial")',
      'migrations.CreateModel("Loan", [("id", models.AutoField(primary_key=True)), ("book", models.ForeignKey("shop.Book", models.CASCADE))])',
    ),
  };
  const adding = (operation, more = {}) =>
    checkChange(
      { ...base, ...more },
      { "shop/migrations/0002_step.py": migration('("shop", "0001_initial")', operation) },
    );

  test("sends nothing for what is not in the database", async () =>
    expect(
      (await adding('migrations.AlterField("book", "title", models.CharField(max_length=9, help_text="x"))'))
        .statements,
    ).toEqual([]));

  test("takes the MySQL side of a branch on the settings' engine", async () => {
    const text = `from django.conf import settings\nNAME = "a"\nif settings.DATABASES["default"]["ENGINE"].find("sqlite") > -1:\n    NAME = "b"\n${migration("", 'migrations.RunSQL("TRUNCATE " + NAME)')}`;
    expect((await checkChange(base, { "shop/migrations/0002_step.py": text })).statements).toMatchObject([
      { sql: "TRUNCATE a" },
    ]);
  });

  test("gives a key's new type to other apps' tables", async () => {
    const { statements } = await adding('migrations.AlterField("book", "id", models.BigAutoField(primary_key=True))');
    expect(statements).toContainEqual(
      expect.objectContaining({
        sql: expect.stringMatching(/`loans_loan` MODIFY `book_id` bigint/),
        note: expect.stringContaining("refers to"),
      }),
    );
  });
});

describe("Liquibase", () => {
  const changeLog = (changes, head = "") =>
    `${head}<databaseChangeLog>\n<changeSet id="1" author="a">\n${changes}\n</changeSet></databaseChangeLog>`;
  const check = (text, name = "db/changelog.xml") => checkFiles({ ...SEARCH, [name]: text }, name);

  test("reviews a new change set in a changelog that no history holds", async () => {
    const old = changeLog('<dropTable tableName="old"/>');
    const edited = old.replace(
      "</databaseChangeLog>",
      '<changeSet id="2" author="a"><dropTable tableName="books"/></changeSet>$&',
    );
    const { statements } = await checkChange({ "resources/to-latest.xml": old }, { "resources/to-latest.xml": edited });
    expect(statements).toMatchObject([{ sql: expect.stringContaining("books"), class: "disrupted" }]);
  });

  test("reads XML and YAML", async () => {
    expect((await check(changeLog('<dropTable tableName="books"/>'))).findings).toMatchObject([
      { rule: "search/drop-table", line: 3 },
    ]);
    const yaml =
      "databaseChangeLog:\n  - changeSet:\n      id: 1\n      author: a\n      changes:\n        - dropTable: { tableName: books }";
    expect((await check(yaml, "db/changelog.yaml")).findings).toMatchObject([{ rule: "search/drop-table", line: 6 }]);
  });

  test.each([
    ["a custom change", changeLog('<customChange class="a.B"/>')],
    ["an outside entity", changeLog("<sql>&outside;</sql>", '<!DOCTYPE a [<!ENTITY outside SYSTEM "other.sql">]>')],
  ])("leaves %s unchecked", async (_, text) =>
    expect((await check(text)).findings).toMatchObject([{ class: "unchecked" }]),
  );
});
