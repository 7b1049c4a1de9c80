import { describe, expect, test } from "vitest";
import { checkChange } from "../support/memory.js";
import { CONFIG } from "../support/project.js";

const verdicts = ({ statements }) =>
  statements.flatMap(({ findings }) =>
    findings
      .filter((one) => one.class !== "normal" || one.rule === "migration/call")
      .filter((one) => one.class !== "rewritten")
      .map((one) => `${one.rule}${one.case ? `:${one.case}` : ""}`),
  );
const sent = ({ statements }) => statements.map(({ sql }) => sql).join("\n");
const said = ({ statements }) => statements.flatMap(({ findings }) => findings.map(({ remedy }) => remedy)).join();

const READS_OTHERS = "targets: [polardb-search]\npolardb-search:\n  tables: [shelves]\n";

const TOOLS = {
  rails: [
    (n, body) => [
      `db/migrate/${n}_step.rb`,
      `class Step < ActiveRecord::Migration[7.1]\ndef change\n${body}\nend\nend`,
    ],
    "create_table(:crates) { |t| t.string :label; t.string :code, index: true }",
  ],
  knex: [
    (n, body) => [`migrations/${n}_step.js`, `exports.up = async (knex) => {\n${body}\n};`],
    'await knex.schema.createTable(`${process.env.APP || ""}crates`, (t) => { t.increments(); t.string("label"); });',
  ],
  laravel: [
    (n, body) => [
      `database/migrations/${n}_step.php`,
      `<?php use Illuminate\\Support\\Facades\\Schema; use App\\State;\nreturn new class extends Migration { public function up() {\n${body}\n} };`,
    ],
    'Schema::create("crates", function ($t) { $t->id(); $t->string("label"); });',
  ],
  alembic: [
    (n, body) => [
      `alembic/versions/r${n}.py`,
      `import os, enum, pathlib, stamps\nimport sqlalchemy as sa\nfrom alembic import op\nrevision = "${n}"\ndown_revision = ${n > 1 ? '"1"' : "None"}\ndef upgrade():\n${body.replace(/^/gm, "  ")}\n`,
    ],
    'op.create_table("crates", sa.Column("id", sa.Integer, primary_key=True), sa.Column("label", sa.String(40)))',
  ],
  django: [
    (n, body) => [
      `depot/migrations/000${n}_step.py`,
      `import stamps\nfrom django.db import migrations, models\nclass Migration(migrations.Migration):\n  dependencies = [${n > 1 ? '("depot", "0001_step")' : ""}]\n  operations = [migrations.${body}]\n`,
    ],
    'CreateModel("Crate", [("id", models.AutoField(primary_key=True)), ("label", models.CharField(max_length=9)), ("born", stamps.Born())])',
  ],
};

function review(tool, body, files = {}) {
  const [file, first] = TOOLS[tool];
  return checkChange(
    { ...Object.fromEntries([file(1, first)]), "alembic/env.py": "", ...files },
    Object.fromEntries([file(2, body)]),
  );
}

describe("one unknown fact of a column", () => {
  test.each([
    ["rails", "add_column :crates, :note, :string, limit: Sizes.note, collation: Depot.order", []],
    ["rails", "create_table(:bins, id: Depot.key_kind) { |t| t.integer :aisle }", []],
    ["rails", "create_table(:bins) { |t| t.references :crate, type: Depot.key_kind, foreign_key: true }", []],
    ["rails", "change_column :crates, :label, :string, collation: Depot.order", ["migration/call:outsideKeys"]],
    ["rails", "change_column :crates, :label, :string, limit: Sizes.note", ["migration/call:outsideKeys"]],
    ["rails", "change_column :crates, :code, :string, collation: Depot.order", ["migration/call:column"]],
    ["laravel", 'Schema::table("crates", fn ($t) => $t->string("note", config("a.b")));', []],
    ["alembic", 'op.add_column("crates", sa.Column("note", sa.String(stamps.SIZE)))', []],
    ["alembic", 'op.add_column("crates", sa.Column("born", stamps.Born()))', ["migration/call:harmless"]],
    ["alembic", 'op.add_column("crates", sa.Column("spot", stamps.Geometry()))', ["migration/call"]],
    ["alembic", 'op.alter_column("crates", "label", type_=stamps.Born())', ["migration/call:column"]],
    ["django", 'AddField("crate", "seen", stamps.Born(null=True))', ["migration/call:harmless"]],
    ["django", 'AddField("crate", "tags", stamps.Tags(through="stamps.Tagged", to="stamps.Tag"))', []],
    ["django", 'AddField("crate", "owner", stamps.Link(to="depot.Crate"))', ["migration/call"]],
    ["django", 'AlterField("crate", "label", stamps.Born())', ["migration/call:column"]],
  ])("%s: %s", async (tool, body, expected) => expect(verdicts(await review(tool, body))).toEqual(expected));

  test("does not hide what else the statement does", async () => {
    const body = 'op.alter_column("crates", "label", new_column_name="name", existing_type=sa.String(stamps.SIZE))';
    expect(verdicts(await review("alembic", body))).toContain("search/rename-column");
  });

  test("is no ground for a later verdict", async () => {
    const report = await review("django", 'AlterField("crate", "born", models.DateTimeField())');
    expect([report.conclusion, report.counts["type-dependent"]]).toEqual(["success", 1]);
  });

  test("`types` leaves a field its own size", async () => {
    const config = "migrations:\n  - path: depot/migrations\n    types: { Born: VARCHAR(40) }\n";
    const report = await review("django", 'AlterField("crate", "born", stamps.Born(max_length=22))', {
      [CONFIG]: config,
    });
    expect(sent(report)).toContain("MODIFY `born` VARCHAR(22)");
  });

  test("shows no stand-in", async () =>
    expect(JSON.stringify(await review("django", 'AlterField("crate", "born", stamps.Born(size=2))'))).not.toMatch(
      /191/,
    ));

  test("blocks nothing in a table that no sync reads", async () => {
    const report = await review("django", 'AlterField("crate", "label", stamps.Born())', { [CONFIG]: READS_OTHERS });
    expect([verdicts(report), report.conclusion]).toEqual([["migration/call:harmless"], "success"]);
  });

  test("gives the line for `types`, which settles it", async () => {
    const body = 'AlterField("crate", "label", stamps.Born())';
    const [, line] = /`(types: .*?)`/.exec(said(await review("django", body)));
    const config = `migrations:\n  - path: depot/migrations\n    ${line.replace("MYSQL_TYPE", "DATETIME(6)")}\n`;
    const report = await review("django", body, { [CONFIG]: config });
    expect([sent(report), verdicts(report)[0]]).toEqual([
      expect.stringContaining("`label` DATETIME(6)"),
      "search/change-type:incompatible",
    ]);
  });
});

describe("an unread call", () => {
  const NESTED = "change_table(:crates) { |t| t.string :a; execute Depot.sql }";
  test.each([
    ["rails", "change_table(:crates) { |t| t.money :price }", "success"],
    ["rails", "add_column :crates, :price, Depot.kind", "success"],
    ["laravel", 'Schema::table("crates", fn ($t) => \\Nested\\Set::columns($t));', "success"],
    ["alembic", 'op.drop_column("crates", stamps.NAME)', "success"],
    ["rails", "change_table(:shelves) { |t| t.money :price }", "failure"],
    ["rails", "rename_table :crates, Depot.name", "failure"],
    ["laravel", 'Schema::table("crates", fn ($t) => $t->getConnection()->run(config("a.b")));', "failure"],
    ["rails", NESTED, "failure"],
    ["knex", 'await knex.schema.alterTable("crates", (t) => t.tidy(knex));', "failure"],
    ["laravel", 'Schema::table("crates", fn ($t) => $t->tidy(DB::connection()));', "failure"],
    ["rails", "change_table(:crates) { |t| drop_table Depot.name }", "failure"],
    ["laravel", 'Schema::table("crates", fn ($t) => $t->rename(config("a.b")));', "failure"],
    ["laravel", 'Schema::table("crates", fn ($t) => \\Nested\\Set::columns($t, DB::connection()));', "failure"],
  ])("%s: %s", async (tool, body, conclusion) => {
    const report = await review(tool, body, { [CONFIG]: READS_OTHERS });
    expect([report.conclusion, verdicts(report).length]).toEqual([conclusion, 1]);
  });

  test("blocks where every table is taken to be synced", async () =>
    expect((await review("rails", "change_table(:crates) { |t| t.money :price }")).conclusion).toBe("failure"));
});

describe("a name from the environment", () => {
  const alter = (name, call) => `await knex.schema.alterTable(${name}, (t) => t.${call});`;
  test.each([
    [alter('process.env.APP + "crates"', 'integer("weight")'), []],
    [alter('process.env.APP + "crates"', 'renameColumn("label", "name")'), ["search/rename-column"]],
    ["await knex.raw(`TRUNCATE ${process.env.APP}crates`);", ["search/truncate"]],
    ["await knex.raw(`ALTER TABLE crates ADD a INT ${process.env.MORE}`);", ["sql/dynamic"]],
    [alter("process.env.APP", 'integer("weight")'), ["migration/call"]],
    [alter('helper.app + "crates"', 'integer("weight")'), ["migration/call"]],
  ])("%s", async (body, expected) =>
    expect(verdicts(await review("knex", body)).filter((rule) => !rule.startsWith("dm/"))).toEqual(expected),
  );

  test("takes its value from `placeholders`", async () => {
    const config = "migrations:\n  - path: migrations\n    placeholders: { APP: shop_ }\n";
    const report = await review("knex", alter('process.env.APP + "crates"', 'integer("a")'), { [CONFIG]: config });
    expect(sent(report)).toBe("ALTER TABLE `shop_crates` ADD `a` int");
  });
});

describe("ordinary code", () => {
  const DROP = "ALTER TABLE crates DROP label";
  const FILES = {
    "sql/drop.sql": DROP,
    "database/sql/other.sql": DROP,
    "packages/names/package.json": '{ "name": "@depot/names" }',
    "packages/names/src/index.ts": 'export enum Field { label = "label" }',
    "app/State.php": '<?php namespace App; enum State: string { case Open = "open"; case Shut = "shut"; }',
  };
  const state = (members) => `Schema::table("crates", fn ($t) => $t->enum("state", ${members}));`;
  test.each([
    ["knex", 'await knex.raw(fs.readFileSync(path.join(__dirname, "..", "sql", "drop.sql"), "utf8"));', DROP],
    ["knex", "await knex.raw((await fs.promises.readFile(`${__dirname}/../sql/drop.sql`)).toString());", DROP],
    ["knex", 'await knex.raw(`ALTER TABLE crates DROP ${require("@depot/names").Field.label}`);', DROP],
    ["rails", 'execute File.read(Rails.root.join("sql", "drop.sql"))', DROP],
    ["rails", 'execute Rails.root.join("sql/drop.sql").read', DROP],
    ["laravel", 'DB::unprepared(file_get_contents(database_path("sql/other.sql")));', DROP],
    ["laravel", 'DB::unprepared(File::get(__DIR__ . "/../sql/other.sql"));', DROP],
    ["alembic", 'op.execute((pathlib.Path(__file__).parent.parent / "sql" / "drop.sql").read_text())', DROP],
    [
      "alembic",
      'with open(os.path.join(os.path.dirname(__file__), "../sql/drop.sql")) as f:\n  op.execute(f.read())',
      DROP,
    ],
    ["laravel", state("State::cases()"), "enum('open', 'shut')"],
    ["laravel", state('array_column(State::cases(), "value")'), "enum('open', 'shut')"],
    ["laravel", state('collect(State::cases())->pluck("name")->all()'), "enum('Open', 'Shut')"],
    ["laravel", state("[State::Shut->value]"), "enum('shut')"],
    [
      "alembic",
      'class K(enum.Enum):\n  A = "a"\n  B = "b"\nop.add_column("crates", sa.Column("k", sa.Enum(*[k.value for k in K])))',
      "ENUM('a', 'b')",
    ],
    ["alembic", 'class K(enum.Enum):\n  A = "label"\nop.drop_column("crates", K.A.value)', "DROP COLUMN `label`"],
    [
      "alembic",
      'for (t, c), n in {("crates", "a"): 5}.items():\n  op.add_column(t, sa.Column(c, sa.String(n)))',
      "`a` VARCHAR(5)",
    ],
    ["alembic", 'op.drop_column("crates", {("a", 1): "label", ("a", 2): "id"}[("a", 1)])', "DROP COLUMN `label`"],
    [
      "rails",
      'execute ActiveRecord::Base.sanitize_sql(["ALTER TABLE crates ALTER label SET DEFAULT ?", "x"])',
      "DEFAULT 'x'",
    ],
    ["rails", "change_table(:crates) { |t| t.respond_to?(:citext) ? t.citext(:a) : t.text(:a) }", "`a` text"],
    ["rails", '1.upto(2) { |n| add_column :crates, "c#{n}", :integer }', "`c2` int"],
    [
      "django",
      'AddField("crate", "n", models.GeneratedField(expression=models.F("id") * 2, output_field=models.IntegerField(), db_persist=False))',
      "AS ((`id` * 2)) VIRTUAL",
    ],
    ["django", 'AddIndex("crate", models.Index(models.functions.Lower("label"), name="low"))', "((LOWER(`label`)))"],
  ])("%s: %s", async (tool, body, sql) => {
    const report = await review(tool, body, FILES);
    expect([sent(report), report.counts.unchecked]).toEqual([expect.stringContaining(sql), 0]);
  });

  test.each([
    ['path.join(__dirname, dialect(), "drop.sql")', {}],
    ['path.join(__dirname, "sql/drop.sql")', { "migrations/sql/drop.sql": "SELECT 1" }],
    ['path.join(__dirname, "missing.sql")', {}],
  ])("a file that is not sure is not read: %s", async (path, more) => {
    const report = await review("knex", `await knex.raw(fs.readFileSync(${path}, "utf8"));`, {
      ...FILES,
      "drop.sql": DROP,
      ...more,
    });
    expect(report.counts.unchecked).toBe(1);
  });
});

test.each([
  ["DB::getDriverName()", ["ALTER TABLE crates ADD a INT"]],
  ['config("a.b")', ["ALTER TABLE crates ADD a INT", "DROP TABLE crates"]],
])("a base class picks the migration's method by %s", async (subject, expected) => {
  const base = `<?php namespace App; use Illuminate\\Support\\Facades\\DB; class Base {
    function up() { match (${subject}) { "mysql" => $this->upOne(), "sqlite" => $this->upOther() }; }
    function down() { $this->backOne(); } }`;
  const step = `<?php use Illuminate\\Support\\Facades\\DB; return new class extends \\App\\Base {
    function upOne() { DB::statement("ALTER TABLE crates ADD a INT"); }
    function upOther() { DB::statement("DROP TABLE crates"); }
    function backOne() { DB::statement("ALTER TABLE crates DROP a"); } };`;
  const report = await checkChange({ "app/Base.php": base }, { "database/migrations/2_step.php": step });
  expect([sent(report), report.counts.unchecked]).toEqual([expected.join("\n"), 0]);
});

test.each(["MODIFY label ${same_type}", "ADD a ${unknown}"])(
  "a placeholder of SQL is no open fact: %s",
  async (clause) => {
    const base = { "db/V1__a.sql": "CREATE TABLE crates (id INT PRIMARY KEY, label TEXT)" };
    expect(verdicts(await checkChange(base, { "db/V2__b.sql": `ALTER TABLE crates ${clause}` }))).toEqual([
      "sql/syntax",
    ]);
  },
);

test("an abort that Doctrine's migration catches stops nothing", async () => {
  const step = `<?php use Doctrine\\Migrations\\AbstractMigration; class Version2 extends AbstractMigration { function up($schema) {
    try { $this->abortIf(true); } catch (Exception $e) {} $this->addSql("DROP TABLE crates"); } }`;
  expect(verdicts(await checkChange({}, { "migrations/Version2.php": step }))).toContain("search/drop-table");
});

test.each([
  ["abstract class Base extends AbstractMigration {}", ""],
  [
    'class Version2 extends AbstractMigration { function up($schema) { $this->addSQL("CREATE TABLE a (id INT)"); } }',
    "(id INT)",
  ],
  [
    'class Version2 extends AbstractMigration { function up($schema) { $schema->createTable("a")->addColumn("id", Uuid::NAME); } }',
    "${unknown}",
  ],
])("Doctrine: %s", async (text, sql) => {
  const report = await checkChange(
    {},
    { "migrations/Version2.php": `<?php use Doctrine\\Migrations\\AbstractMigration;\n${text}` },
  );
  expect([sent(report), report.conclusion]).toEqual([expect.stringContaining(sql), "success"]);
});
