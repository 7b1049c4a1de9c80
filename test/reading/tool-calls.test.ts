// Calls whose meaning the records of the real tools do not settle.

import { expect, test } from "vitest";
import { droppedBy, evaluate } from "../support/evaluate.js";
import { checkFiles } from "../support/memory.js";
import { CONFIG } from "../support/project.js";
import { migrationOf } from "./evaluator/snippets.js";

const sentBy = async (language, snippet) => (await evaluate(...migrationOf(language, snippet))).sent;

/** The SQL that is reported for a migration, after some history. */
async function reportedAfter(history, path, text) {
  const files = { [CONFIG]: "migrations: [{ path: db, baseline: base.sql }]", "base.sql": history, [path]: text };
  return (await checkFiles(files, path)).statements.map(({ sql }) => sql).join("\n");
}

test("a call inside syntax that is not followed is still made", async () => {
  const sent = await sentBy("javascript", 'delete (await drop("a")).result;');
  expect(sent.flatMap(droppedBy)).toEqual(["books.a"]);
});

test("Laravel's dropColumn takes any number of names", async () => {
  const sent = await sentBy("php", 'Schema::table("books", fn ($table) => $table->dropColumn("a", "b"));');
  expect(sent.flatMap(droppedBy)).toEqual(["books.a", "books.b"]);
});

test.each([
  'with op.batch_alter_table("books", schema="depot") as batch: batch.drop_column("a")',
  'with op.batch_alter_table("books", "depot") as batch: batch.drop_column("a")',
  'op.create_foreign_key("k", "books", "shelves", ["a"], ["id"], source_schema="depot")',
])("Alembic alters the table of the database that it names: %s", async (snippet) =>
  expect(await sentBy("python", snippet)).toEqual([expect.stringContaining("ALTER TABLE `depot`.`books`")]),
);

test.each([
  ["rename_table :books, :titles", /`titles` (RENAME )?TO `books`/],
  ["rename_column :books, :title, :heading", /`heading` TO `title`/],
  ["add_column :books, :isbn, :string", /DROP (COLUMN )?`isbn`/],
])("Rails' revert turns %s round", async (call, sql) =>
  expect(await sentBy("ruby", `revert { ${call} }`)).toEqual([expect.stringMatching(sql)]),
);

test.each([
  ["a table that is only partly known", "ALTER TABLE books ADD pages INT", true],
  ["a table that is known to lack it", "CREATE TABLE books (id INT PRIMARY KEY)", false],
])("whether what asks for a column runs on %s", async (_name, history, runs) => {
  const text = `exports.up = async (knex) => {
    if (await knex.schema.hasColumn("books", "title")) await knex.raw("TRUNCATE books");
  };`;
  expect((await reportedAfter(history, "db/1_step.js", text)).includes("TRUNCATE")).toBe(runs);
});

const has = (column) => `<columnExists tableName="books" columnName="${column}"/>`;

test.each([
  [has("id"), true],
  [has("isbn"), false],
  [`<not>${has("id")}</not>`, false],
  [`<not>${has("isbn")}</not>`, true],
  [`<or>${has("id")}${has("isbn")}</or>`, true],
  [`<and>${has("id")}${has("isbn")}</and>`, false],
])("whether Liquibase runs a changeset under %s", async (condition, runs) => {
  const text = `<databaseChangeLog><changeSet id="1" author="ann">
    <preConditions onFail="MARK_RAN">${condition}</preConditions><sql>TRUNCATE books</sql>
  </changeSet></databaseChangeLog>`;
  const sql = await reportedAfter("CREATE TABLE books (id INT PRIMARY KEY)", "db/changelog.xml", text);
  expect(sql.includes("TRUNCATE")).toBe(runs);
});

test.each([
  ["ruby", "add_reference :books, :shelf, foreign_key: true", "`shelves`"],
  ["ruby", "add_reference :books, :shelf, foreign_key: { to_table: :racks }", "`racks`"],
  ["python", 'op.create_table("a", sa.Column("b", sa.Integer, sa.ForeignKey("racks.id")))', "`racks`"],
  ["python", 'op.create_table("a", sa.Column("b", sa.Integer, sa.ForeignKey("depot.racks.id")))', "`depot`.`racks`"],
])("a foreign key in %s leads to its parent: %s", async (language, snippet, parent) =>
  expect((await sentBy(language, snippet)).join()).toContain(`REFERENCES ${parent} (\`id\`)`),
);
