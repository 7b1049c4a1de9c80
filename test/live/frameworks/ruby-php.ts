import { execFileSync } from "node:child_process";
import { lines, parts } from "./javascript.js";

export const rails = {
  name: "Active Record",
  types:
    parts(`:string|:string, limit: 9|:text|:text, limit: 16.megabytes|:text, size: :tiny|:integer|:integer, limit: 1|:integer, limit: 3|:integer, limit: 5|:integer, unsigned: true|:bigint|:float|:float, limit: 53|:decimal|:decimal, precision: 8, scale: 2
    :boolean|:date|:time|:datetime|:datetime, precision: 3|:timestamp|:binary|:binary, limit: 16|:binary, limit: 1.megabyte|:blob|:json|"char(2)"`),
  modifiers: ["_", "_, null: false", '_, comment: "why"'],
  plain: [":integer, limit: 2, default: 1", ":integer"],
  create:
    "create_table(:T) { |t| t.column :c, A; t.string :s, limit: 20, index: { unique: true }; t.references :parent, foreign_key: { to_table: :T }; t.references :owner, polymorphic: true; t.timestamps }",
  changes: lines(`change_column :T, :c, B
    add_column :T, :d, B
    change_column_null :T, :c, false
    change_column_default :T, :c, from: 1, to: 2
    change_column_comment :T, :c, "why"
    rename_column :T, :s, :z
    remove_column :T, :parent_id
    remove_columns :T, :c, :s
    remove_reference :T, :owner, polymorphic: true
    add_reference :T, :other, foreign_key: { to_table: :T, on_delete: :cascade }
    remove_foreign_key :T, column: :parent_id
    remove_timestamps :T; add_timestamps :T, null: true
    remove_index :T, :s; add_index :T, [:c, :s], length: { s: 4 }; rename_index :T, "index_T_on_c_and_s", "two"
    change_table(:T, bulk: true) { |t| t.string :d; t.remove :c; t.index :d }
    change_table(:T) { |t| t.rename :c, :d; t.change :s, :string }
    rename_table :T, :T_2
    drop_table :T, if_exists: true
    create_join_table :T, :jobs
    create_table(:T_2, id: :string, limit: 9) { |t| t.virtual :v, type: :integer, as: "1" }
    revert { add_column :T, :c, :integer }
    reversible { |dir| dir.up { execute "TRUNCATE T" }; dir.down { drop_table :T } }
    remove_column :T, :c if column_exists?(:T, :c)`),
  file: (n, body) => [
    `db/migrate/${n}_step.rb`,
    `class Step < ActiveRecord::Migration[6.1]\n  def change\n${body.join("\n")}\n  end\nend\n`,
  ],
  command: (path) => [
    "ruby",
    "-rlogger",
    "-ractive_record",
    "-ractive_support/all",
    "-e",
    `ActiveRecord::Base.establish_connection(adapter: "mysql2", host: ENV["DB_HOST"], port: ENV["DB_PORT"], username: "root", database: "shop", encoding: "utf8mb4"); load "${path}"; Step.migrate(:up)`,
  ],
};

const LOAD = 'require "Illuminate/Database/autoload.php"; require "Doctrine/DBAL/autoload.php";';
const altering = (text) => lines(text).map((change) => `Schema::table('T', function (Blueprint $t) { ${change}; });`);

export const laravel = {
  name: "Laravel's schema builder",
  // Doctrine, which changes columns before version 11, knows only some types.
  types: parts(
    "string('c')|string('c', 9)|text('c')|mediumText('c')|longText('c')|integer('c')|unsignedInteger('c')|smallInteger('c')|bigInteger('c')|unsignedBigInteger('c')|decimal('c')|decimal('c', 10, 3)|boolean('c')|date('c')|dateTime('c')|time('c')",
  ),
  modifiers: ["_", "_->nullable()"],
  plain: ["unsignedSmallInteger('c')->nullable()->default(1)", "integer('c')"],
  create:
    "Schema::create('T', function (Blueprint $t) { $t->id(); $t->A; $t->string('s', 20)->unique(); $t->foreignId('p')->constrained('T'); $t->morphs('owner'); $t->timestamps(); $t->softDeletes(); $t->rememberToken(); });",
  changes: [
    ...altering(`$t->B->change()
      $t->char('a', 2)->first(); $t->tinyInteger('b')->after('id'); $t->mediumInteger('d', false, true); $t->float('e'); $t->double('f'); $t->enum('g', ['a']); $t->set('h', ['a']); $t->json('i'); $t->binary('j')
      $t->uuid('a'); $t->ipAddress('b'); $t->macAddress('d'); $t->year('e'); $t->timestamp('f', 3)->useCurrent(); $t->nullableUuidMorphs('g'); $t->integer('h')->virtualAs('1')
      $t->renameColumn('c', 'd')
      $t->dropColumn(['c', 's']); $t->integer('d')
      $t->dropMorphs('owner'); $t->dropTimestamps(); $t->dropSoftDeletes(); $t->dropRememberToken()
      $t->dropConstrainedForeignId('p')
      $t->dropUnique(['s']); $t->index(['c', 's']); $t->renameIndex('T_c_s_index', 'two')
      $t->dropForeign(['p']); $t->foreign('p', 'T_own')->references('id')->on('T')->cascadeOnDelete()
      $t->rename('T_2')`),
    "Schema::rename('T', 'T_2');",
    "Schema::dropIfExists('T');",
    "if (Schema::hasColumn('T', 'c')) DB::table('T')->truncate();",
    "DB::statement('ALTER TABLE T DROP c');",
  ],
  project() {
    const version = execFileSync("dpkg-query", ["--show", "--showformat=${Version}", "php-illuminate-database"], {
      encoding: "utf8",
    });
    return { "composer.json": JSON.stringify({ require: { "laravel/framework": version.split(".")[0] } }) };
  },
  file: (n, body) => [
    `database/migrations/2026_01_0${n}_000000_step.php`,
    `<?php\nuse Illuminate\\Database\\Schema\\Blueprint;\nreturn new class extends Illuminate\\Database\\Migrations\\Migration { public function up() {\n${body.join("\n")}\n} };`,
  ],
  command: (path) => [
    "php",
    "-r",
    `${LOAD} class DB extends Illuminate\\Database\\Capsule\\Manager {} class Schema { static function __callStatic($name, $args) { return DB::schema()->$name(...$args); } }
    $db = new DB; $db->addConnection(["driver" => "mysql", "host" => getenv("DB_HOST"), "port" => getenv("DB_PORT"), "database" => "shop", "username" => "root"]); $db->setAsGlobal(); (require "${path}")->up();`,
  ],
};
