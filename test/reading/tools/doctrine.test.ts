// What the record of DBAL 3 does not settle. The expected SQL follows the source of the runner and of DBAL 4.

import { expect, test } from "vitest";
import { buildSchema } from "../../../src/review/schema.js";
import { exportSchema } from "../../../src/schema/output/export.js";
import { memoryTree } from "../../support/memory.js";
import { reviewStep } from "../../support/steps.js";

const PATH = "db/migrations/Version20260101000000.php";
const file = (members, base = "\\Doctrine\\Migrations\\AbstractMigration") =>
  `<?php\nnamespace App\\Migrations;\nuse Doctrine\\DBAL\\Platforms\\{AbstractMySQLPlatform, PostgreSQLPlatform};\nfinal class Version20260101000000 extends ${base} {\n${members}\n}`;
const up = (body) => `public function up(Schema $schema): void { ${body} }`;
const review = (body, options) => reviewStep(PATH, file(up(body)), options);
const onBooks = (body, options) => review(`$t = $schema->getTable('books'); ${body}`, options);
const DROP = "$this->addSql('DROP TABLE books');";

test.each([
  ["$this->skipIf($schema->hasTable('books'), 'done');", 0],
  ["$this->skipIf(!$schema->hasTable('books'), 'done');", 1],
  ["$this->skipIf(getenv('SKIP'));", 1],
  ["$this->abortIf($this->connection->getDatabasePlatform()->getName() !== 'mysql', 'no');", 1],
  ["$this->abortIf(!$this->platform instanceof PostgreSQLPlatform);", 0],
  ["if (!$this->platform instanceof AbstractMySQLPlatform) return;", 1],
  ["if ($this->platform instanceof AbstractMySQLPlatform) return;", 0],
  ["$this->skipIf(!$this->platform instanceof \\Doctrine\\DBAL\\Platforms\\MySQL80Platform);", 1],
  ["$this->skipIf(!$this->platform instanceof \\Doctrine\\DBAL\\Platforms\\MariaDb1027Platform);", 1],
  ["if ($other instanceof AbstractMySQLPlatform) return;", 1],
])("after %s, a drop gives status %i", async (guard, status) =>
  expect(await review(`${guard} ${DROP}`)).toMatchObject({ status, unread: [] }),
);

test("the steps run in order, and only the middle one's schema is compared", async () => {
  const members = `function postUp(Schema $schema): void { $this->connection->executeStatement('ALTER TABLE books ADD d INT'); }
    ${up("$schema->getTable('books')->addColumn('c', 'date'); $this->addSql('ALTER TABLE books ADD b INT');")}
    function preUp(Schema $schema): void { $schema->dropTable('books'); $this->addSql('ALTER TABLE books ADD a INT'); }`;
  const files = {
    "db/migrations/Version1.php": file(up("$this->addSql('CREATE TABLE books (id INT)');")),
    [PATH]: file(members),
  };
  const { histories } = await buildSchema(memoryTree(files), {});
  expect(exportSchema(histories).tables.books.columns.map(({ name }) => name)).toEqual(["id", "a", "b", "c", "d"]);
});

test.each([
  ["$t->renameColumn('title', 'name')->setLength(60);", ["CHANGE title name varchar(60) NOT NULL"]],
  ["$t->dropColumn('pages'); $t->addColumn('n', 'integer', ['notnull' => false]);", ["CHANGE pages n int NULL"]],
  ["if (getenv('X')) $t->getColumn('title')->setLength(9);", ["CHANGE title title varchar(9) NOT NULL"]],
  ["if (!$t->hasColumn('title')) $t->dropColumn('pages');", []],
  ["$t->addColumn('c', 'date'); $t->dropColumn('c');", []],
  [
    "$t->dropPrimaryKey(); $t->addPrimaryKeyConstraint(PrimaryKeyConstraint::editor()->setUnquotedColumnNames('title')->create());",
    ["DROP PRIMARY KEY", "ADD PRIMARY KEY (title)"],
  ],
])("%s", async (body, clauses) =>
  expect(await onBooks(body)).toMatchObject({ sent: clauses.map((one) => `ALTER TABLE books ${one}`), unread: [] }),
);

test("a renamed table is a new one and a drop", async () =>
  expect((await review("$schema->renameTable('books', 'titles');")).sent).toEqual([
    "CREATE TABLE titles LIKE books",
    "DROP TABLE books",
  ]));

test.each([
  "$schema->getTable('other')->getColumn('c')->setLength(9);",
  "$t = $schema->getTable('other'); $t->dropColumn('a'); $t->addColumn('b', 'integer');",
  "$c = $t->getColumn('title'); if (getenv('X')) $c->setType('text'); else $c->setType('integer');",
  "$t->addColumn('c', 'date', ['frob' => 1]);",
  "$t->edit();",
  "tidy($schema);",
  "$this->addSql($sql);",
  "$this->sm->createTable($table);",
  "$schema->dropTable('books'); $schema->createTable('books');",
])("%s is unchecked", async (body) => expect((await onBooks(body)).unread).not.toEqual([]));

test("the config's types name a project's own", async () => {
  const { sent } = await onBooks("$t->addColumn('c', 'ulid');", { settings: 'types: { ulid: "BINARY(16)" }' });
  expect(sent).toEqual(["ALTER TABLE books ADD c BINARY(16) NOT NULL"]);
});

test.each([
  ["protected string $prefix;", ""],
  ["protected $prefix = ''; function setPrefix($prefix) { $this->prefix = $prefix; }", ""],
  ["function setContainer($container) { $this->prefix = $container->getParameter('app.db_table_prefix'); }", ""],
  ["protected $prefix = 'bo';", "fixed"],
])("a base class with %s", async (members, isFixed) => {
  const base = `<?php namespace App;\nabstract class Base extends \\Doctrine\\Migrations\\AbstractMigration { ${members}
    protected function addSql(string $sql): void {
      if (str_starts_with($sql, 'DROP TABLE ')) throw new \\LogicException('no');
      parent::addSql($sql);
    } }`;
  const text = file(up('$this->addSql("TRUNCATE {$this->prefix}oks");'), "\\App\\Base");
  const sentWith = async (settings) => await reviewStep(PATH, text, { files: { "src/Base.php": base }, settings });
  expect(await sentWith("table-prefix: bo")).toMatchObject({ sent: ["TRUNCATE books"], unread: [] });
  expect((await sentWith("")).sent).toEqual([isFixed ? "TRUNCATE books" : "TRUNCATE ${table_prefix}oks"]);
});

test("a property that has a setter is not known", async () => {
  const members = `private $isOn = false; function setIsOn($on) { $this->isOn = $on; } ${up(`if ($this->isOn) ${DROP}`)}`;
  expect(await reviewStep(PATH, file(members))).toMatchObject({ sent: ["DROP TABLE books"], unread: [] });
});

test("an acceptance of the whole file still holds", async () => {
  const text = file(up(`${DROP} tidy($schema);`));
  const accepted = text.replace("\n", "\n// syncguard-accept migration/code: its SQL passes\n");
  expect([(await reviewStep(PATH, text)).status, (await reviewStep(PATH, accepted)).status]).toEqual([1, 0]);
});
