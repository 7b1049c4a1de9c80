import { describe, expect, test } from "vitest";
import { checkChange } from "../support/memory.js";
import { CONFIG, Project, reviewBranch } from "../support/project.js";

const rules = ({ findings }) => [...new Set(findings.filter((one) => one.class !== "normal").map(({ rule }) => rule))];
const sent = ({ statements }) => statements.map(({ sql }) => sql).join("\n");
const CREATE = "CREATE TABLE parcel (id INT PRIMARY KEY, note VARCHAR(20), weight INT)";
const RENAME = "ALTER TABLE parcel RENAME COLUMN note TO remark";

describe("Flyway's own naming", () => {
  test.each([
    ["flyway.conf", "flyway.sqlMigrationPrefix=M", "M1__a.sql", "M2__b.sql"],
    ["flyway.toml", 'sqlMigrationSuffixes = [".sql", ".pkg"]', "V1__a.sql", "V2__b.pkg"],
    ["pom.xml", "<sqlMigrationSeparator>-</sqlMigrationSeparator>", "V1-a.sql", "V2-b.sql"],
    ["application.yml", "    repeatable-sql-migration-prefix: Again", "V1__a.sql", "Again__b.sql"],
    ["flyway.conf", "", "V1__a.sql", "afterMigrateOperationFinish.sql"],
  ])("%s with %s runs %s and %s", async (file, setting, first, second) => {
    const base = { [file]: setting, [`migrations/${first}`]: CREATE, "migrations/R__view.sql": "SELECT 1" };
    const report = await reviewBranch(base, { [`migrations/${second}`]: RENAME });
    expect([rules(report), report.notices]).toEqual([["search/rename-column"], []]);
  });
});

describe("Liquibase", () => {
  const xml = (...parts) => `<databaseChangeLog>${parts.join("\n")}</databaseChangeLog>`;
  const set = (id, body, more = "") => `<changeSet id="${id}" author="a" ${more}>${body}</changeSet>`;
  const first = set(1, `<sql>${CREATE}</sql>`);
  const rename = `<sql>${RENAME}</sql>`;
  const review = (parts, files = {}) =>
    reviewBranch({ "db/changelog.xml": xml(first) }, { "db/changelog.xml": xml(first, ...parts), ...files });
  const guarded = (test) => set(2, `<preConditions onFail="MARK_RAN">${test}</preConditions>${rename}`);

  test.each([
    ["a context beside another database's", [set(2, rename, 'context="live or h2"')], ["search/rename-column"]],
    ["only another database's context", [set(2, rename, 'context="oracle"')], []],
    ["a missing include", ['<include file="jar/more.xml"/>'], ["migration/call"]],
    ["a folder that may be missing", ['<includeAll path="later" errorIfMissingOrEmpty="false"/>'], []],
    ["a missing file of SQL", [set(2, '<sqlFile path="gone.sql"/>')], ["migration/call"]],
    [
      "an edit in one context",
      [set(2, `${rename}<modifySql context="test"><prepend value="-- "/></modifySql>`)],
      ["migration/call"],
    ],
    [
      "a property with rivals",
      [
        '<property name="kind" value="INT" context="test"/><property name="kind" value="TEXT"/>',
        set(2, '<modifyDataType tableName="parcel" columnName="weight" newDataType="${kind}"/>'),
      ],
      ["migration/call"],
    ],
    [
      "a guard with a placeholder",
      [guarded('<columnExists tableName="parcel" columnName="${old}"/>')],
      ["search/rename-column"],
    ],
    [
      "a guard in another database",
      [guarded('<columnExists schemaName="old" tableName="parcel" columnName="code"/>')],
      ["search/rename-column"],
    ],
    [
      "properties that multiply",
      [1, 2, 3, 4, 5, 6].map((n) => `<property name="p${n}" value="${`\${p${n + 1}}`.repeat(60)}"/>`),
      ["migration/call"],
    ],
  ])("%s", async (_, parts, expected) => {
    expect(rules(await review(parts))).toEqual(expected);
  });

  test("a catalog is a database", async () => {
    expect(sent(await review([set(2, '<dropTable catalogName="old" tableName="box"/>')]))).toContain("`old`.`box`");
  });

  test("an included file is no fixture, unless it is excluded", async () => {
    const [parts, files] = [['<include file="samples/2.xml"/>'], { "db/samples/2.xml": xml(set(2, rename)) }];
    expect(rules(await review(parts, files))).toEqual(["search/rename-column"]);
    const base = { "db/changelog.xml": xml(first), [CONFIG]: "exclude: [db/samples]" };
    expect(rules(await reviewBranch(base, { "db/changelog.xml": xml(first, ...parts), ...files }))).toEqual([]);
  });

  test("changelogs whose names start with a word are one history", async () => {
    const retype = set(2, '<modifyDataType tableName="parcel" columnName="weight" newDataType="TEXT"/>');
    const report = await reviewBranch({ "app/db/shop-1.9.xml": xml(first) }, { "app/db/shop-1.10.xml": xml(retype) });
    expect(rules(report)).toEqual(["search/change-type"]);
  });

  const yaml = (changes, before = "") =>
    `databaseChangeLog:\n${before}  - changeSet:\n      id: 1\n      author: a\n      changes:\n${changes.map((one) => `        - ${one}\n`).join("")}`;
  const reviewYaml = (...args) => reviewBranch({}, { "db/changelog.yaml": yaml(...args) });

  test("YAML's words for true, false and no value", async () => {
    const column = (name, constraints) => `{column: {name: ${name}, type: INT, constraints: {${constraints}}}}`;
    const columns = [column("id", "primaryKey: True"), column("a", "nullable: no"), column('"no"', "nullable: Yes")];
    const text = yaml([`createTable: {schemaName: null, tableName: box, columns: [${columns}]}`]);
    const { tables } = await new Project({ "db/changelog.yaml": text }).json(["schema"]);
    expect(tables.box.columns.map(({ name, nullable }) => `${name} ${nullable}`)).toEqual([
      "id false",
      "a false",
      "no true",
    ]);
  });

  test("each plain sql change runs", async () => {
    expect(rules(await reviewYaml([`sql: ${RENAME}`, "sql: SELECT 1"]))).toEqual(["search/rename-column"]);
  });

  test("an alias stands for its anchor, and aliases that double are refused", async () => {
    expect(sent(await reviewYaml(["comment: &name box", "dropTable: {tableName: *name}"]))).toContain("`box`");
    const doubling = Array.from({ length: 40 }, (_, n) => `  - k${n + 1}: &k${n + 1} [*k${n}, *k${n}]\n`).join("");
    expect(rules(await reviewYaml(["sql: SELECT 1"], `  - k0: &k0 [a]\n${doubling}`))).toEqual(["migration/call"]);
  });
});

describe("Django", () => {
  const migration = (operation, dependencies = "") =>
    `import seals\nfrom django.db import migrations, models\nfrom shop.fields import Code\n\nclass Migration(migrations.Migration):\n    dependencies = [${dependencies}]\n    operations = [migrations.${operation}]\n`;
  const FIELDS = `from django.db import models\n\nclass Code(models.CharField):\n    def db_type(self, connection):\n        return "char(%d)" % self.max_length\n`;
  const ID = '("id", models.AutoField(primary_key=True))';
  const review = (field, operation, { folder = "shop/migrations", files = {}, key = ID, name = "0002_next" } = {}) =>
    reviewBranch(
      {
        "manage.py": "",
        "shop/fields.py": FIELDS,
        [`${folder}/__init__.py`]: "",
        [`${folder}/0001_initial.py`]: migration(`CreateModel("Parcel", [${key}, ("note", ${field})])`),
        ...files,
      },
      { [`${folder}/${name}.py`]: migration(operation, '("shop", "0001_initial")') },
    );
  const TEXT = "models.CharField(max_length=9)";
  const alter = (field) => `AlterField("parcel", "note", ${field})`;

  test.each([
    [{ folder: "shop/history", files: { "site/settings.py": 'MIGRATION_MODULES = {"shop": "shop.history"}' } }],
    [{ folder: "site/steps/one", files: { "site/settings.py": 'MIGRATION_MODULES["shop"] = "site.steps.one"' } }],
    [{ folder: "site/migrations/shop" }],
    [{ name: "0002_re-name" }],
  ])("finds the app of %j", async (place) => {
    const report = await review(TEXT, 'RenameField("parcel", "note", "remark")', place);
    expect(sent(report)).toBe("ALTER TABLE `shop_parcel` RENAME COLUMN `note` TO `remark`");
  });

  test.each([
    ["seals.Seal(size=4)", "seals.Seal(size=4, help_text='Four')", []],
    ["seals.Seal(size=4)", "seals.Seal(size=2)", ["migration/call"]],
    ["seals.Seal(size=4)", "seals.Stamp(size=4)", ["migration/call"]],
    [TEXT, "models.CharField(max_length=9, db_compression='lz4')", ["migration/call"]],
  ])("from %s to %s", async (from, to, expected) => {
    expect(rules(await review(from, alter(to)))).toEqual(expected);
  });

  test.each([
    [alter("Code(max_length=12)"), "char(12)"],
    ['AddField("parcel", "a", models.TextField(db_default="x"))', "DEFAULT ('x')"],
    ['AddField("parcel", "a", models.TextField(default="x"))', "DEFAULT ('x')"],
    ['AddField("parcel", "a", models.IntegerField(db_default=models.Value(3)))', "DEFAULT 3"],
    ['AddField("parcel", "a", models.ForeignKey("shop.parcel", on_delete=models.DB_CASCADE))', "ON DELETE CASCADE"],
  ])("%s sends %s", async (operation, sql) => {
    expect(sent(await review(TEXT, operation))).toContain(sql);
  });

  test("a composite primary key is the table's key", async () => {
    const key =
      '("pk", models.CompositePrimaryKey("shelf", "note", primary_key=True)), ("shelf", models.IntegerField())';
    const files = { [CONFIG]: "targets: [debezium]" };
    expect(rules(await review("models.IntegerField()", alter(TEXT), { key, files }))).toContain("debezium/key");
  });
});

describe("a reader takes only its own tool's files", () => {
  test.each([
    [
      "database/migrations/1_a.ts",
      'const Schema = use("Schema"); // Knex\nexport default class extends Schema {\n  up() { this.schema.alterTable("a", (t) => t.dropColumn("b")); }\n}',
    ],
    ["db/migrations/1_a.php", "<?php\nuse yii\\db\\Migration;\nuse Illuminate\\Support\\Facades\\DB;\n"],
  ])("%s", async (path, text) => {
    expect(rules(await reviewBranch({}, { [path]: text }))).toEqual(["migration/code"]);
  });

  test("TypeORM's may have no digits in its name", async () => {
    const text = `export class Step implements MigrationInterface {\n  name = named();\n  up(queryRunner) { return queryRunner.query("${RENAME}"); }\n}`;
    expect(rules(await reviewBranch({}, { "migrations/step.ts": text }))).toEqual(["search/rename-column"]);
  });
});

describe("what the project's own files settle", () => {
  test("Knex's name for its driver", async () => {
    const step = `exports.up = async (knex) => { if (knex.client.config.client !== "mysql") await knex.raw("${RENAME}"); };`;
    const review = (client) =>
      reviewBranch({ "knexfile.js": `module.exports = { client: "${client}" };` }, { "migrations/1_a.js": step });
    expect(rules(await review("mysql2"))).toEqual(["search/rename-column"]);
    expect(rules(await review("mysql"))).toEqual([]);
  });

  test("a job of a Rails application", async () => {
    const job = `class RenameJob < ActiveJob::Base\n  def perform = ActiveRecord::Base.connection.execute("${RENAME}")\nend`;
    const step = "class A < ActiveRecord::Migration[7.0]\n  def up = RenameJob.perform_now\nend";
    const report = await reviewBranch({ "app/jobs/rename_job.rb": job }, { "db/migrate/1_a.rb": step });
    expect(rules(report)).toEqual(["search/rename-column"]);
  });

  test("Composer's class map", async () => {
    const base = {
      "composer.json": '{"autoload": {"classmap": ["database/seeds"]}}',
      "database/seeds/Rows.php": '<?php class Rows { function run() { DB::table("parcel")->truncate(); } }',
    };
    const step =
      "<?php use Illuminate\\Database\\Migrations\\Migration; class A extends Migration { function up() { (new Rows)->run(); } }";
    expect(rules(await reviewBranch(base, { "database/migrations/1_a.php": step }))).toEqual(["search/truncate"]);
  });
});

describe("what only the deployment knows", () => {
  const laravel = (body) =>
    `<?php use Illuminate\\Database\\Migrations\\Migration; return new class extends Migration { function up() { ${body} } };`;
  const rails = (body) => `class Step < ActiveRecord::Migration[7.0]\n  def up\n    ${body}\n  end\nend`;
  const inParcel = (method, body) => laravel(`Schema::${method}("parcel", function ($t) { ${body} });`);
  const PREFIXED = {
    Laravel: {
      base: {
        "config/database.php": "<?php return ['mysql' => ['driver' => 'mysql', 'prefix' => env('DB_PREFIX', '')]];",
        "database/migrations/1_a.php": inParcel("create", '$t->id(); $t->string("note");'),
      },
      path: "database/migrations/3_c.php",
      rename: inParcel("table", '$t->renameColumn("note", "remark");'),
      add: inParcel("table", '$t->string("size")->nullable();'),
      bare: { "database/migrations/2_b.php": laravel('DB::statement("ALTER TABLE parcel ADD a INT");') },
    },
    Rails: {
      base: {
        "config/application.rb": 'config.active_record.table_name_prefix = ENV.fetch("PREFIX", "")',
        "db/migrate/1_a.rb": rails("create_table(:parcel) { |t| t.string :note }"),
      },
      path: "db/migrate/3_c.rb",
      rename: rails("rename_column :parcel, :note, :remark"),
      add: rails("add_column :parcel, :size, :string"),
      bare: { "db/migrate/2_b.rb": rails('execute "ALTER TABLE parcel ADD a INT"') },
    },
  };
  const LISTED = "polardb-search:\n  tables: [app_parcel]\n";

  test.each(Object.entries(PREFIXED))("%s's table prefix", async (_, { base, path, rename, add, bare }) => {
    const review = (text, files) => checkChange({ ...base, [CONFIG]: LISTED, ...files }, { [path]: text });
    const withPrefix = (prefix) => ({
      [CONFIG]: `${LISTED}migrations:\n  - path: ${path.replace(/\/[^/]*$/, "")}\n    table-prefix: "${prefix}"`,
    });
    const open = await review(rename);
    expect(rules(open)).toEqual(["search/rename-column"]);
    expect(open.statements[0].note).toContain("`table-prefix`");
    expect(rules(await review(add))).toEqual([]);
    expect(rules(await review(rename, withPrefix("app_")))).toEqual(["search/rename-column"]);
    expect(rules(await review(rename, withPrefix("")))).toEqual([]);
    expect(sent(await review(rename, bare))).toContain("ALTER TABLE `parcel`");
  });

  test.each([
    ["mysql2", []],
    ["trilogy", ["search/rename-column"]],
  ])("Rails' adapter, with the gem %s", async (gem, expected) => {
    const step = rails(`execute "${RENAME}" unless connection.adapter_name == "Mysql2"`);
    expect(rules(await checkChange({ Gemfile: `gem "${gem}"` }, { "db/migrate/1_a.rb": step }))).toEqual(expected);
  });

  test("each of Composer's files is loaded", async () => {
    const files = ["a", "b", "c", "d", "e"].map((name) => `app/${name}.php`);
    const base = {
      ...Object.fromEntries(files.map((path) => [path, "<?php"])),
      "composer.json": JSON.stringify({ autoload: { files } }),
      "app/e.php": '<?php function tidy() { DB::table("parcel")->truncate(); }',
    };
    const report = await checkChange(base, { "database/migrations/1_a.php": laravel("tidy();") });
    expect(rules(report)).toEqual(["search/truncate"]);
  });
});
