// Phinx is not run by the live tests. The expected SQL follows its source.

import { expect, test } from "vitest";
import { auditFiles } from "../../support/memory.js";
import { reviewStep } from "../../support/steps.js";

const PHINX = "Phinx\\Migration\\AbstractMigration";
const CAKE = "Migrations\\BaseMigration";
const PATH = "db/20260101000000_step.php";
const file = (members, base = PHINX) =>
  `<?php\nuse Phinx\\Db\\Adapter\\MysqlAdapter;\nclass Step extends ${base} {\n${members}\n}`;
const review = (body, { base, ...options } = {}) =>
  reviewStep(PATH, file(`public function change() { ${body} }`, base), options);
const onBooks = (calls, options) => review(`$this->table('books')->${calls};`, options);
const version = (number) => ({ files: { "composer.json": `{ "require": { "robmorgan/phinx": "^${number}" } }` } });

test.each([
  ["'string'", "varchar(255) NULL"],
  ["'string', ['length' => 9, 'null' => false, 'default' => 'x']", "varchar(9) NOT NULL DEFAULT 'x'"],
  ["'text', ['limit' => MysqlAdapter::TEXT_MEDIUM]", "mediumtext NULL"],
  ["'text', ['limit' => 300]", "tinytext NULL"],
  ["'blob', ['limit' => 300]", "blob NULL"],
  ["'integer', ['limit' => MysqlAdapter::INT_SMALL, 'signed' => false]", "smallint UNSIGNED NULL"],
  ["'decimal', ['precision' => 8, 'scale' => 2]", "decimal(8, 2) NULL"],
  ["'decimal', ['precision' => 8]", "decimal NULL"],
  ["'boolean', ['default' => true, 'after' => MysqlAdapter::FIRST]", "tinyint(1) NULL DEFAULT 1 FIRST"],
  ["'enum', ['values' => 'a, b']", "enum('a', 'b') NULL"],
  ["\\Phinx\\Util\\Literal::from('mediumint')", "mediumint NULL"],
])("a column of %s", async (type, sql) =>
  expect((await onBooks(`addColumn('c', ${type})->save()`)).sent).toEqual([`ALTER TABLE books ADD c ${sql}`]),
);

test.each([
  ["renameColumn('title', 'name')", ["CHANGE title name varchar(50) NOT NULL"]],
  ["removeColumn('pages')->addIndex('title', ['limit' => 4])", ["ADD INDEX (title(4))", "DROP COLUMN pages"]],
  [
    "changeColumn('n', 'biginteger')->renameColumn('pages', 'n')",
    ["CHANGE pages n int NULL", "CHANGE n n bigint NULL"],
  ],
  ["changePrimaryKey(['id', 'title'])", ["DROP PRIMARY KEY, ADD PRIMARY KEY (id, title)"]],
  [
    "addForeignKey('pages', 'books', 'id', ['delete' => 'SET_NULL'])",
    ["ADD FOREIGN KEY (pages) REFERENCES books (id) ON DELETE SET NULL"],
  ],
  ["addColumn((new \\Phinx\\Db\\Table\\Column())->setName('c')->setType('date'))", ["ADD c date NULL"]],
])("a save of %s", async (calls, clauses) =>
  expect((await onBooks(`${calls}->update()`)).sent).toEqual(clauses.map((one) => `ALTER TABLE books ${one}`)),
);

test.each([
  ["0.16", "id int UNSIGNED NOT NULL AUTO_INCREMENT, c date NULL, PRIMARY KEY (id)) COLLATE utf8mb4_unicode_ci"],
  ["0.12", "id int NOT NULL AUTO_INCREMENT, c date NOT NULL, PRIMARY KEY (id)) COLLATE utf8_general_ci"],
])("a save creates a table that is not there, with the defaults of %s", async (number, sql) => {
  const { sent } = await review(
    "$this->table('shelves')->addColumn('c', 'date', ['after' => 'id'])->save();",
    version(number),
  );
  expect(sent).toEqual([`CREATE TABLE shelves (${sql}`]);
});

test.each(["0.9", "0.16"])("a change that is never saved counts under %s", async (number) =>
  expect(await onBooks("drop()", version(number))).toEqual({ status: 1, sent: ["DROP TABLE books"], unread: [] }),
);

test("the config's prefix and flags count", async () => {
  const files = {
    "phinx.yml": "feature_flags:\n  column_null_default: false\nenvironments:\n  main:\n    table_prefix: bo\n",
  };
  const { sent } = await review("$this->table('oks')->addColumn('c', 'date')->update();", { files });
  expect(sent).toEqual(["ALTER TABLE books ADD c date NOT NULL"]);
});

test.each([
  ["updateColumn('title', null, ['limit' => 80])", "CHANGE title title varchar(80) NOT NULL"],
  ["updateColumn('title', null, ['null' => true])", "CHANGE title title varchar(50) NULL"],
  ["addColumn('c', 'date')", "ADD c date NOT NULL"],
  ["addIndex($this->index('title')->setName('k')->setType('unique'))", "ADD UNIQUE INDEX k (title)"],
])("CakePHP's %s", async (calls, clause) =>
  expect((await onBooks(`${calls}->update()`, { base: CAKE })).sent).toEqual([`ALTER TABLE books ${clause}`]),
);

test("CakePHP's connection tells its driver, and sends SQL", async () => {
  const body = String.raw`$db = \Cake\Datasource\ConnectionManager::get('default');
    if ($db->getDriver() instanceof \Cake\Database\Driver\Postgres) $db->execute('DROP TABLE books');
    else $this->getAdapter()->getCakeConnection()->execute('TRUNCATE books');`;
  expect(await review(body, { base: CAKE })).toMatchObject({ sent: ["TRUNCATE books"], unread: [] });
});

test("CakePHP's own primary keys", async () => {
  const members = `public bool $autoId = false;
    function up() { $this->table('a')->addColumn('n', 'integer', ['autoIncrement' => true])->addPrimaryKey(['n'])->create(); }`;
  const { sent } = await reviewStep(PATH, file(members, CAKE));
  expect(sent).toEqual(["CREATE TABLE a (n int NOT NULL AUTO_INCREMENT, PRIMARY KEY (n))"]);
});

test("`change` takes the place of `up`, and guards are answered", async () => {
  const members = `function up() { $this->table('books')->drop()->save(); }
    function change() {
      $t = $this->table('books');
      if ($this->getAdapter()->getAdapterType() === 'pgsql' || !$t->exists()) $t->drop()->save();
      if ($t->hasColumn('pages') && !$t->hasIndex('pages')) $this->getAdapter()->getConnection()->exec('TRUNCATE books');
    }`;
  expect(await reviewStep(PATH, file(members))).toMatchObject({ sent: ["TRUNCATE books"], unread: [] });
});

test.each([
  "$this->table('books')->partitionBy('HASH', 'id')->update();",
  "$this->table('books')->addColumn('c', 'date', ['frob' => 1])->update();",
  "$this->table($name)->drop()->save();",
  "$this->execute($sql);",
  "tidy($this->getAdapter());",
])("%s is unchecked", async (body) => expect((await review(body)).unread).not.toEqual([]));

test("a base class that cannot be seen is unchecked", async () =>
  expect((await review("$this->table('books')->update();", { base: "Acme\\Base" })).unread).toHaveLength(1));

test.each([
  ["", 0],
  ["use \\Acme\\Steps;", 1],
])("a class with no step, and %j, has %d unchecked", async (members, count) =>
  expect((await reviewStep(PATH, file(members))).unread).toHaveLength(count),
);

test("the config names the folder, and a stray import of Laravel's does not mislead", async () => {
  const text = file("function up() { $this->execute('TRUNCATE a'); }").replace(
    "\n",
    "\nuse Illuminate\\Database\\Migrations\\Migration;\n",
  );
  const { histories, statements } = await auditFiles({
    "phinx.php": "<?php return ['paths' => ['migrations' => '%%PHINX_CONFIG_DIR%%/steps']];",
    "steps/20260101000000_step.php": text,
  });
  expect([histories, statements.map(({ sql }) => sql)]).toEqual([["steps"], ["TRUNCATE a"]]);
});

test("an acceptance of the whole file still holds", async () => {
  const text = file("function up() { $this->table('books')->drop()->save(); tidy($this->getAdapter()); }");
  const accepted = text.replace("\n", "\n// syncguard-accept migration/code: its SQL passes\n");
  expect([(await reviewStep(PATH, text)).status, (await reviewStep(PATH, accepted)).status]).toEqual([1, 0]);
});
