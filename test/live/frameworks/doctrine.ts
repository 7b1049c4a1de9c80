import { execFileSync } from "node:child_process";
import { lines, parts } from "./javascript.js";

/** Debian has DBAL and not the runner, so this stands in for it: `addSql` first, then DBAL's comparison. */
const runner = (path) => `namespace Doctrine\\Migrations;
  require "Doctrine/DBAL/autoload.php";
  class AbstractMigration {
    public $queue = [];
    function __construct(public $connection) {}
    function addSql($sql) { $this->queue[] = $sql; }
  }
  require "${path}";
  $connection = \\Doctrine\\DBAL\\DriverManager::getConnection(["driver" => "pdo_mysql", "host" => getenv("DB_HOST"), "port" => getenv("DB_PORT"), "dbname" => "shop", "user" => "root",
    "defaultTableOptions" => ["charset" => "utf8mb4", "collation" => "utf8mb4_unicode_ci"]]);
  $manager = $connection->createSchemaManager();
  $from = $manager->introspectSchema();
  $step = new \\Step($connection);
  $step->up($to = clone $from);
  $changes = $connection->getDatabasePlatform()->getAlterSchemaSQL($manager->createComparator()->compareSchemas($from, $to));
  foreach ([...$step->queue, ...$changes] as $sql) $connection->executeStatement($sql);`;

const onTable = (text) => lines(text).map((change) => `$t = $schema->getTable('T'); ${change};`);

export const doctrine = {
  name: "Doctrine",
  types:
    parts(`'smallint', [|'integer', ['unsigned' => true,|Types::BIGINT, [|'boolean', ['default' => false,|'float', [|'decimal', [|'decimal', ['precision' => 8, 'scale' => 2,
    'string', [|'string', ['length' => 9, 'default' => 'x',|'string', ['length' => 2, 'fixed' => true,|'ascii_string', [|'text', [|'text', ['length' => 300,|'blob', ['length' => 70000,|'binary', ['length' => 8,|'guid', [
    'json', [|'simple_array', [|Types::DATE_MUTABLE, [|'time', [|'datetime', ['default' => 'CURRENT_TIMESTAMP',|'datetime_immutable', [|'datetimetz', [|'dateinterval', [`),
  modifiers: ["_ ]", "_ 'notnull' => false]", "_ 'comment' => 'why']"],
  plain: ["'integer', ['notnull' => false, 'default' => 1]", "'bigint'"],
  create: `$t = $schema->createTable('T'); $t->addColumn('id', 'integer', ['autoincrement' => true]); $t->addColumn('c', A); $t->addColumn('k', 'integer'); $t->addColumn('s', 'string')->setLength(20);
    $t->setPrimaryKey(['id']); $t->addIndex(['k'], 'by_k'); $t->addUniqueIndex(['s']); $t->addColumn('p', 'integer'); $t->addForeignKeyConstraint('T', ['p'], ['id'], [], 'T_up');
    $this->addSql("CREATE TABLE T_raw (id INT PRIMARY KEY, tiny TINYINT UNSIGNED, middle MEDIUMINT, ratio FLOAT, at TIMESTAMP(3) NULL ON UPDATE CURRENT_TIMESTAMP(3), body TEXT, latin VARCHAR(5) CHARSET latin1)");`,
  changes: [
    ...onTable(`$t->dropColumn('c'); $t->addColumn('c', B)
      $t->dropColumn('c'); $t->addColumn('d', B)
      $t->dropColumn('c'); $t->addColumn('d', A)
      $t->dropColumn('c'); $t->addColumn('d', A); $t->addColumn('e', A)
      $t->getColumn('c')->setType(Type::getType('string'))->setLength(30)
      $t->modifyColumn('s', ['length' => 10, 'notnull' => false])
      $t->getColumn('s')->setLength(20); $t->addColumn('d', 'string', ['columnDefinition' => 'MEDIUMINT NOT NULL'])
      if ($t->getColumn('s')->getLength() !== 20) $t->dropColumn('c')
      $t->dropIndex('by_k'); $t->addIndex(['c', 's'], null, [], ['lengths' => [null, 4]])
      $t->dropIndex('by_k'); $t->addUniqueIndex(['k'], 'one_k')
      $t->dropIndex('by_k'); $t->addIndex(['k', 'c'], 'by_k')
      $t->renameIndex('by_k', 'other')
      $t->addIndex(['s'], 'words', ['fulltext'])
      $t->removeForeignKey('T_up'); $t->addForeignKeyConstraint($t, ['c'], ['id'], ['onDelete' => 'CASCADE'])
      $t->removeForeignKey('T_up'); $t->addForeignKeyConstraint('T', ['p'], ['id'], [], 'T_same')
      $t->addColumn('later', 'date'); $this->addSql('ALTER TABLE T ADD second INT'); $this->connection->executeStatement('ALTER TABLE T ADD first INT')
      $t->addColumn('d', 'date'); if ($t->hasColumn('d')) $t->dropColumn('k')
      if ($this->connection->getDatabasePlatform() instanceof \\Doctrine\\DBAL\\Platforms\\PostgreSQLPlatform) $t->dropColumn('k'); else $t->dropColumn('c')`),
    "$t = $schema->getTable('T_raw'); foreach (['tiny', 'middle', 'ratio', 'at', 'body', 'latin'] as $name) $t->getColumn($name)->setComment('why');",
    "$t = $schema->getTable('T_raw'); $t->dropPrimaryKey(); $t->setPrimaryKey(['id', 'latin']);",
    "$schema->getTable('T_raw')->dropPrimaryKey();",
    "$schema->dropTable('T');",
  ],
  project() {
    const version = execFileSync("dpkg-query", ["--show", "--showformat=${Version}", "php-doctrine-dbal"], {
      encoding: "utf8",
    });
    return {
      "composer.json": JSON.stringify({ require: { "doctrine/dbal": /^\d+\.\d+/.exec(version)[0] } }),
      "config/packages/doctrine.yaml":
        "doctrine:\n  dbal:\n    default_table_options:\n      charset: utf8mb4\n      collation: utf8mb4_unicode_ci\n",
    };
  },
  file: (n, body) => [
    `migrations/Version${n}.php`,
    `<?php\nuse Doctrine\\DBAL\\Types\\{Type, Types};\nclass Step extends Doctrine\\Migrations\\AbstractMigration { public function up($schema) {\n${body.join("\n")}\n} }`,
  ],
  command: (path) => ["php", "-r", runner(path)],
};
