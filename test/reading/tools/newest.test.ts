// Calls and settings of each tool's newest release, as its source gives them.

import { describe, expect, test } from "vitest";
import { evaluate } from "../../support/evaluate.js";
import { checkChange, checkFiles } from "../../support/memory.js";
import { CONFIG } from "../../support/project.js";
import { migrationOf } from "../evaluator/snippets.js";

async function sentBy(path, text, files) {
  const { sent, unread } = await evaluate(path, text, files);
  expect(unread).toEqual([]);
  return sent.join("\n");
}

describe("Laravel", () => {
  const altering = (call) => migrationOf("php", `Schema::table("books", function ($table) { $table->${call}; });`);

  test.each([
    ["rawIndex('(lower(title))', 'low')", "ADD INDEX `low` ((lower(title)))"],
    ["addColumn('string', 'a', ['length' => 9, 'nullable' => true])", "ADD `a` varchar(9) NULL"],
    ["addColumn('integer', 'a', ['unsigned' => true, 'change' => true])", /MODIFY `a` int unsigned/i],
    ["geography('a', 'point')", /`a` point .*SRID 4326/],
    ["multiPolygon('a')", "`a` multipolygon"],
    ["vector('a', 3)", "`a` vector(3)"],
    ["unsignedDouble('a')", /`a` double unsigned/i],
    ["foreignUuidFor(Shelf::class)", "`shelf_id` char(36)"],
    ["foreignUlidFor(Shelf::class)", "`shelf_id` char(26)"],
    ["dropForeignIdFor(Shelf::class)", "DROP COLUMN `shelf_id`"],
    ["nullableTimestampsTz(3)", "`updated_at` timestamp(3) NULL"],
    ["morphs('owner', after: 'id')", /AFTER `id`.*AFTER `owner_type`/s],
    ["string('a')->type('text')", "`a` text"],
    ["integer('a'); $table->removeColumn('a')", /^$/],
  ])("%s", async (call, sql) => expect(await sentBy(...altering(call))).toMatch(sql));

  test("dropForeignIdFor keeps the column before version 12", async () => {
    const files = { "composer.json": '{ "laravel/framework": "^11.0" }' };
    expect(await sentBy(...altering("dropForeignIdFor(Shelf::class)"), files)).toMatch("DROP FOREIGN KEY");
  });

  test("the providers give the precision and the type of a morph's key", async () => {
    const files = { "app/Providers/App.php": "Schema::defaultTimePrecision(6);\nSchema::morphUsingUlids();" };
    expect(await sentBy(...altering("morphs('a'); $table->dateTime('b')"), files)).toMatch(
      /char\(26\).*datetime\(6\)/s,
    );
  });

  test.each([
    ["Schema::create('a', function ($t) { $t->temporary(); $t->innoDb(); $t->id(); });", "CREATE TEMPORARY TABLE"],
    ["Schema::whenTableHasIndex('a', 'i', fn ($t) => $t->dropIndex('i'));", "DROP INDEX `i`"],
    ["if (Schema::hasView('v') || Schema::hasForeignKey('a', ['b'])) Schema::drop('a');", "DROP TABLE"],
    ["Schema::dropDatabaseIfExists('depot');", "DROP DATABASE IF EXISTS `depot`"],
  ])("%s", async (call, sql) => expect(await sentBy(...migrationOf("php", call))).toMatch(sql));

  test.each(["addColumn('money', 'a')", "addColumn('integer', 'a', ['odd' => true])"])("%s is not read", async (call) =>
    expect((await evaluate(...altering(call))).unread).not.toEqual([]),
  );
});

describe("Rails", () => {
  test.each([
    ["disable_index :books, :i", "ALTER INDEX `i` INVISIBLE"],
    ["revert { disable_index :books, :i }", "ALTER INDEX `i` VISIBLE"],
    ["add_index :books, :a, enabled: false", "(`a`) INVISIBLE"],
    ["change_table(:books) { |t| t.unsigned_decimal :a, precision: 5 }", "decimal(5) unsigned"],
    ["change_table(:books) { |t| t.primary_key :a }", "PRIMARY KEY"],
    ["create_enum :mood, %w[a b]", /^$/],
    ["drop_database :depot", "DROP DATABASE IF EXISTS `depot`"],
    ["add_column :books, :a, :integer, nullable: false", /ADD `a` int$/],
    ["create_table(:a) { |t| t.references :book, dependent: :destroy }", "`book_id` bigint"],
    [
      'case connection.adapter_name\nin "PostgreSQL" | "SQLite" then drop_table :a\nin /mysql/i then drop_table :b\nend',
      /^DROP TABLE `b`$/,
    ],
    ["case rand\nin 1 then drop_table :a\nin Float => n then drop_table :b\nend", /`a`.*`b`/s],
    ["end\ndef alter(...) = change_table(...)\ndef up\nalter(:books) { |t| t.remove :a }", "DROP COLUMN `a`"],
    ["end\ndef cut(*, **) = remove_column(*, **)\ndef up\ncut :books, :a, if_exists: true", "DROP COLUMN `a`"],
  ])("%s", async (call, sql) => expect(await sentBy(...migrationOf("ruby", call))).toMatch(sql));

  test("from 7.1, an unknown option is not read", async () => {
    const [path, text] = migrationOf("ruby", "add_column :books, :a, :integer, nullable: false");
    expect((await evaluate(path, text.replace("7.0", "7.1"))).unread).toEqual([expect.stringContaining("nullable")]);
  });
});

test.each([
  "class A { accessor size = 1 }",
  "export @sealed class A {}",
  "class A { constructor(@inject() b) {} }",
  'import data from "data" assert { type: "json" };',
  'import defer * as later from "later";',
])("TypeScript parses: %s", async (line) => {
  const text = `${line}\nexport const up = (knex) => knex.schema.dropTable("a");`;
  expect(await sentBy("migrations/1_step.ts", text)).toBe("DROP TABLE `a`");
});

const typeorm = (call) =>
  `import { View, TableColumn } from "typeorm";\nexport class Step { async up(queryRunner) { await queryRunner.${call}; } }`;
const sequelize = (call) => `module.exports = { async up(queryInterface) { await queryInterface.${call}; } };`;

test.each([
  ["typeorm", 'createView(new View({ name: "v", expression: "SELECT 1" }))', /^CREATE VIEW `v` AS SELECT 1$/],
  ["typeorm", 'dropView("v")', /^DROP VIEW `v`$/],
  ["typeorm", 'hasDatabase("depot")', /^$/],
  ["typeorm", 'dropDatabase("depot", true)', /^DROP DATABASE IF EXISTS `depot`$/],
  ["typeorm", 'stream("TRUNCATE books")', /^TRUNCATE books$/],
  [
    "typeorm",
    'changeColumn("books", "a", new TableColumn({ name: "a", type: "int", asExpression: "id", generatedType: "STORED" }))',
    /^ALTER TABLE `books` CHANGE .*STORED[^\n]*$/,
  ],
  ["sequelize", "showAllSchemas()", /^$/],
  ["sequelize", 'dropSchema("depot")', /^DROP DATABASE IF EXISTS `depot`$/],
])("%s: %s", async (format, call, sql) => {
  const files = {
    [CONFIG]: `migrations: [{ path: db, format: ${format}, baseline: base.sql }]`,
    "base.sql": "CREATE TABLE books (id INT PRIMARY KEY, a INT)",
    "db/1-step.ts": { typeorm, sequelize }[format](call),
  };
  const { statements } = await checkFiles(files, "db/1-step.ts");
  expect(statements.map((one) => one.sql).join("\n")).toMatch(sql);
});

test.each([
  ['editor.add_index(Book, models.Index(fields=["a"], name="i"))', /^CREATE INDEX `i` ON `shop_book` \(`a`\)$/],
  [
    'editor.remove_constraint(Book, models.UniqueConstraint(fields=["a"], name="u"))',
    /^DROP INDEX `u` ON `shop_book`$/,
  ],
  ['editor.delete_model(apps.get_model("shop.Book"))', /^DROP TABLE `shop_book`/],
  ['editor.alter_db_table(Book, "shop_book", "titles")', /^RENAME TABLE `shop_book` TO `titles`$/],
  ['Book._meta.db_table = "other"; editor.delete_model(Book)', /editor.delete_model/],
])("Django's editor: %s", async (call, sql) => {
  const migration = (after, operation) =>
    `class Migration(migrations.Migration):\n  dependencies = [${after}]\n  operations = [migrations.${operation}]\n`;
  const head = "from django.db import migrations, models\n";
  const fields = '[("id", models.AutoField(primary_key=True)), ("a", models.IntegerField())]';
  const options = '{"constraints": [models.UniqueConstraint(fields=["a"], name="u")]}';
  const step = `def step(apps, editor):\n  Book = apps.get_model("shop", "Book")\n  ${call}\n`;
  const files = {
    "shop/migrations/0001_a.py": head + migration("", `CreateModel("Book", ${fields}, ${options})`),
    "shop/migrations/0002_b.py": head + step + migration('("shop", "0001_a")', "RunPython(step)"),
  };
  const { statements } = await checkFiles(files, "shop/migrations/0002_b.py");
  expect(statements.map((one) => one.sql).join("\n")).toMatch(sql);
});

test.each([
  ["class A extends Model {}; A.init({}, { sequelize: q.sequelize }); await A.update({}, {});", false],
  ["class A extends Model {}; A.init({}, { sequelize: q.sequelize }); await A.sync();", true],
  ["await other.init({}, { sequelize: q.sequelize });", true],
])("whether a Sequelize model is unchecked: %s", async (body, isUnchecked) => {
  const text = `const { Model } = require("sequelize"); const other = require("other");
    module.exports = { async up(queryInterface) { const q = queryInterface; ${body} } };`;
  const { findings } = await checkFiles({ "migrations/1-a.js": text }, "migrations/1-a.js");
  expect(findings.some(({ rule }) => rule === "migration/call")).toBe(isUnchecked);
});

describe("Liquibase", () => {
  const xml = (body) => `<databaseChangeLog>${body}</databaseChangeLog>`;
  const set = (id, sql, more = "") => `<changeSet id="${id}" author="a" ${more}><sql>${sql}</sql></changeSet>`;
  const first = set(1, "CREATE TABLE books (id INT PRIMARY KEY)");
  const DROP = "DROP TABLE books";
  const MASTER = "src/main/resources/db/changelog/master.xml";
  const beside = (name) => MASTER.replace("master.xml", name);
  async function drops(base, head) {
    const { statements } = await checkChange({ [MASTER]: xml(first), ...base }, head);
    return statements.some(({ sql }) => sql === DROP);
  }

  test.each([
    ['<include file="more/deep/2.xml" ignore="true"/>', false],
    ['<include file="more/deep/2.xml" ignore="false"/>', true],
    ['<include file="more/deep/2.xml" ignore="true"/><includeAll path="more"/>', true],
    ['<includeAll path="more" maxDepth="1"/>', false],
    ['<includeAll path="more" maxDepth="2"/>', true],
    ['<includeAll path="more" minDepth="3"/>', false],
    ['<includeAll path="more" endsWithFilter=".sql"/>', false],
  ])("whether %s runs a file", async (include, runs) => {
    const head = { [MASTER]: xml(first + include), [beside("more/deep/2.xml")]: xml(set(2, DROP)) };
    expect(await drops({}, head)).toBe(runs);
  });

  test("a file is reviewed when its include stops ignoring it", async () => {
    const master = (more) => ({ [MASTER]: xml(`${first}<include file="2.xml" ${more}/>`) });
    expect(await drops({ ...master('ignore="true"'), [beside("2.xml")]: xml(set(2, DROP)) }, master(""))).toBe(true);
  });

  const own = (contexts) => ({ "liquibase.properties": `contexts=${contexts}` });
  const spring = (name, text) => ({ [`src/main/resources/application${name}`]: text });
  const block = (contexts) => `spring:\n  liquibase:\n    enabled: true\n    contexts: ${contexts}\n`;

  test.each([
    ["seed", {}, true],
    ["seed", own("live"), false],
    ["seed, LIVE", own("live"), true],
    ["!live", own("live"), false],
    ["not (seed or demo) and live", own("live"), true],
    ["live and !(eu)", own("live, eu"), false],
    ["live", own("dev"), true],
    ["seed", own("${CONTEXTS}"), true],
    ["seed", spring(".properties", "spring.liquibase.contexts=live"), false],
    ["seed", { ...spring("-prod.yml", block("live")), ...spring("-dev.yml", block("seed")) }, false],
    ["seed", { ...spring(".yml", block("live")), ...spring("-eu.yml", block("seed")) }, true],
    ["seed", spring(".yml", `spring:\n  liquibase:\n${"    # why\n\n".repeat(40)}  other:\n    contexts: live`), true],
    ["seed", spring("-staging.yml", block("live")), true],
    ["seed", spring(".yml", `a: b\n---\nspring.config.activate.on-profile: staging\n${block("live")}`), true],
  ])("whether the context %s runs under %j", async (context, settings, runs) =>
    expect(await drops(settings, { [MASTER]: xml(first + set(2, DROP, `context="${context}"`)) })).toBe(runs),
  );

  test("a changeset is reviewed when the settings take up its context", async () => {
    const base = { ...own("live"), [MASTER]: xml(first + set(2, DROP, 'context="seed"')) };
    expect(await drops(base, own("live, seed"))).toBe(true);
    expect(await drops(base, { "liquibase.properties": "" })).toBe(true);
    const report = await checkChange(base, own("live\nlogLevel=info"));
    expect([report.statements, report.notices]).toEqual([[], []]);
  });

  test.each([
    ["context:seed", false],
    ["context:seed or live", true],
  ])("whether formatted SQL with %s runs", async (context, runs) => {
    const text = `--liquibase formatted sql\n--changeset a:2 ${context}\n${DROP};`;
    expect(await drops(own("live"), { [beside("2.sql")]: text })).toBe(runs);
  });

  test("labels may be a list", async () => {
    const text = `databaseChangeLog:\n- changeSet: { id: 1, author: a, labels: [a, b], changes: [sql: ${DROP}] }`;
    const { statements } = await checkFiles({ "db/changelog.yml": text }, "db/changelog.yml");
    expect(statements.map(({ sql }) => sql)).toEqual([DROP]);
  });
});
