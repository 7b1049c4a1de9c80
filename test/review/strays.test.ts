import { describe, expect, test } from "vitest";
import { branch, CONFIG, reviewBranch } from "../support/project.js";

const rules = ({ findings }) => [
  ...new Set(findings.filter((one) => /disrupted|unchecked/.test(one.class)).map(({ rule }) => rule)),
];
const RENAME = "ALTER TABLE parcel RENAME COLUMN note TO remark";
const goList = (...sql) => `package store\n\nvar steps = []string{\n${sql.map((one) => `\t\`${one}\`,\n`).join("")}}\n`;

describe("DDL in a file of no known tool", () => {
  test.each([
    [
      "patches/Rename.java",
      `class Rename {\n  void apply(Connection c) {\n    c.prepare("${RENAME}").execute();\n  }\n}`,
    ],
    ["src/Joined.kt", 'fun go() = run("ALTER TABLE parcel " +\n  "DROP COLUMN note")'],
    ["src/Built.cs", 'db.Run("DROP TABLE " + name);'],
    ["src/schema.rs", `conn.exec(r#"\n  ${RENAME};\n"#)`],
    ["lib/step.lua", "db:query([[\n  truncate table parcel;\n]])"],
    ["bin/deploy", `mysql shop <<SQL\n${RENAME};\nSQL\n`],
    ["deploy/job.yaml", `args:\n  - "TRUNCATE parcel"\n`],
    ["app/second.py", 'run("CREATE TABLE box (id INT PRIMARY KEY); DROP TABLE parcel")'],
    ["app/Prune.php", "<?php\nSchema::dropIfExists('parcel');"],
    ["app/gorm.go", 'func Run() {\n\tdb.Migrator().DropColumn(&Parcel{}, "note")\n}'],
    ["app/patches/Drop.java", 'class Drop {\n  void apply() {\n    dropTable("parcel");\n  }\n}'],
    ["app/Revert.java", `class RevertNote {\n  void up() {\n    exec("${RENAME}");\n  }\n}`],
    ["app/menu.go", `func removeDropDown() {\n\t*err = db.Exec("/* old */ ${RENAME}")\n}`],
    ["app/pieces.js", 'run("ALTER TABLE parcel ADD COLUMN a INT" + more);'],
    ["app/later.js", 'run("UPDATE parcel SET a = 1; DROP TABLE parcel");'],
    ["app/clear.js", 'db.query("truncate parcel");'],
    ["app/after.go", `func Up(tx *Tx) {\n\tdefer tx.Rollback()\n\ttx.Exec("${RENAME}")\n}`],
    ["app/both.go", `func Down() {\n\tnothing()\n}\n\nfunc Up() {\n\tExec("${RENAME}")\n}`],
  ])("is unchecked in %s", async (path, text) => {
    const report = await reviewBranch({}, { [path]: text });
    expect([report.status, rules(report)]).toEqual([1, ["migration/string"]]);
    expect(JSON.stringify(report)).toContain("exclude: [");
  });

  test.each([
    ["app/add.go", goList("ALTER TABLE parcel ADD COLUMN weight INT", "CREATE TABLE box (id INT PRIMARY KEY)")],
    ["app/down.go", `var step = Step{\n\tRollback: func(db *DB) error {\n\t\treturn db.Exec("${RENAME}")\n\t},\n}`],
    ["app/Down.cs", `void Down()\n{\n    Sql(@"\nDROP TABLE parcel");\n}`],
    ["app/comment.js", `// "${RENAME}" would break the search.\n`],
    ["app/message.go", 'return fmt.Errorf("drop table parcel")'],
    ["web/Menu.tsx", '<b className="truncate bold" title="Drop table here" />'],
    ["web/grid.ts", "grid.removeColumn(2);"],
    ["app/db/editor.ts", "class Editor {\n  dropTable(name) {\n  }\n}"],
    ["app/store_test.go", goList("DROP TABLE parcel")],
    ["tests/setup.py", 'run("DROP TABLE parcel")'],
    ["data/demo.db", "\0\0\nDROP TABLE parcel;"],
    [".github/workflows/ci.yml", 'run: mysql -e "DROP DATABASE IF EXISTS test"'],
    ["docs/guide.md", `${RENAME};`],
    ["store/postgres/steps.go", goList("DROP TABLE parcel")],
    ["store/steps.go", goList("ALTER TABLE parcel ALTER COLUMN note TYPE JSONB")],
  ])("passes in %s", async (path, text) => {
    expect((await reviewBranch({}, { [path]: text })).status).toBe(0);
  });

  const old = { "store/steps.go": goList("DROP TABLE crate") };
  const grown = { "store/steps.go": goList("DROP TABLE crate", RENAME) };

  test("counts only where it is gained", async () => {
    const { statements } = await reviewBranch(old, grown);
    expect(statements.map(({ line }) => line)).toEqual([5]);
    const moved = await reviewBranch(old, { "store/steps.go": null, "db/list.go": old["store/steps.go"] });
    expect(moved.status).toBe(0);
  });

  test("has a way out", async () => {
    const accept = (text) =>
      text.replace("\t`ALTER", "\t// syncguard-accept migration/string: a scratch database\n\t`ALTER");
    const accepted = { "store/steps.go": accept(grown["store/steps.go"]) };
    expect((await reviewBranch(old, accepted)).status).toBe(0);
    expect((await reviewBranch({ ...old, [CONFIG]: 'exclude: ["store/steps.go"]' }, grown)).status).toBe(0);
    const later = { "store/steps.go": accept(goList("DROP TABLE crate", RENAME, "DROP TABLE parcel")) };
    expect((await reviewBranch(accepted, later)).status).toBe(1);
  });

  test.each([
    [
      "app/a.go",
      "func a() {\n\tExec(`\nUPDATE a SET b = 1;\nDROP TABLE a;\nDROP TABLE b`)\n}",
      "above line 2",
      "// ",
      2,
    ],
    ["bin/a.sh", "set -e\nmysql <<SQL\nDROP TABLE a;\nSQL\n", "above line 2", "# ", 2],
  ])("is accepted above its string, in the language of %s", async (path, text, place, opening, line) => {
    const { output } = await branch({}, { [path]: text }).run(["check", "--base", "main"]);
    expect(output).toContain(`${place}:\n    ${opening}syncguard-accept`);
    const lines = text.split("\n").toSpliced(line - 1, 0, `${opening}syncguard-accept migration/string: scratch`);
    expect((await reviewBranch({}, { [path]: lines.join("\n") })).status).toBe(0);
  });

  test("gets an entry of the accept file to paste in JSON", async () => {
    const { status, output } = await branch({}, { "steps.json": '["DROP TABLE a"]' }).run(["check", "--base", "main"]);
    expect([status, output]).toEqual([1, expect.stringContaining("add to .github/syncguard-accepted.yml:")]);
  });

  test("a Go file with a version in its name is a migration", async () => {
    const report = await reviewBranch({}, { "models/migrations/v34.go": "package migrations\n" });
    expect(rules(report)).toEqual(["migration/code"]);
  });
});

describe("a schema of models with no migrations", () => {
  const prisma = (field, provider = "mysql") =>
    `datasource db {\n  provider = "${provider}"\n}\nmodel Parcel {\n  id Int @id\n  ${field} String\n}\n`;
  const drizzle = (field) =>
    `import { int, mysqlTable } from "drizzle-orm/mysql-core";\nexport const parcel = mysqlTable("parcel", { ${field}: int() });\n`;
  const PATH = "prisma/schema.prisma";
  const ACCEPT = "// syncguard-accept migration/models: its SQL passes\n";

  test.each([
    [PATH, prisma, "prisma migrate diff"],
    ["src/db/schema.ts", drizzle, "drizzle-kit generate"],
  ])("is unchecked when %s changes", async (path, schema, command) => {
    const report = await reviewBranch({ [path]: schema("note") }, { [path]: schema("remark") });
    expect([report.status, rules(report)]).toEqual([1, ["migration/models"]]);
    expect(JSON.stringify(report)).toContain(command);
  });

  test("is unchecked when a file of it is deleted", async () => {
    const base = { "package.json": '{"dependencies":{"drizzle-orm":"1"}}', "src/db/schema.ts": drizzle("note") };
    expect(rules(await reviewBranch(base, { "src/db/schema.ts": null }))).toEqual(["migration/models"]);
  });

  test.each([
    ["a comment", { [PATH]: prisma("note") }, `// Parcels\n${prisma("note")}`, 0],
    ["another database", { [PATH]: prisma("note", "sqlite") }, prisma("remark", "sqlite"), 0],
    ["migrations", { [PATH]: prisma("note"), "prisma/migrations/0_a/migration.sql": "SELECT 1;" }, prisma("remark"), 0],
    [
      "another tool's old history",
      { [PATH]: prisma("note"), "db/migrations/1_a.sql": "SELECT 1;" },
      prisma("remark"),
      1,
    ],
    ["a field named import", { [PATH]: prisma("import") }, prisma("import").replace("import String", ""), 1],
    ["a new acceptance", { [PATH]: prisma("note") }, ACCEPT + prisma("remark"), 0],
    ["an old acceptance", { [PATH]: ACCEPT + prisma("note") }, ACCEPT + prisma("remark"), 1],
  ])("with %s", async (_, base, text, status) => {
    expect((await reviewBranch(base, { [PATH]: text })).status).toBe(status);
  });
});

describe("a schema file that is renamed", () => {
  const dump = (key) => `CREATE TABLE a (id INT, n INT, PRIMARY KEY (${key}));\nCREATE TABLE b (id INT PRIMARY KEY);\n`;

  test.each([
    ["id", []],
    ["id, n", ["search/primary-key"]],
  ])("is compared with its old text: key %s", async (key, expected) => {
    const report = await reviewBranch(
      { "conf/shop.sql": dump("id") },
      { "conf/shop.sql": null, "conf/all.sql": dump(key) },
    );
    expect(rules(report)).toEqual(expected);
  });
});
