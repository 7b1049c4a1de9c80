import { join } from "node:path";
import { TOOLS } from "../servers.js";

export const lines = (text) => text.trim().split(/\s*\n\s*/);
export const parts = (text) => text.trim().split(/\s*[|\n]\s*/);

export const SERVER = 'host: process.env.DB_HOST, port: Number(process.env.DB_PORT), database: "shop"';
const onNode = (script) => ({
  env: { NODE_PATH: join(TOOLS, "node/node_modules"), APP_ROOT_PATH: "." },
  command: (path) => [process.execPath, "-e", `const migration = require("./${path}"); (async () => { ${script} })()`],
});
const altering = (text) => lines(text).map((change) => `await knex.schema.alterTable("T", (t) => { ${change} });`);

const knex = {
  name: "Knex",
  types:
    parts(`integer("c")|integer("c", 3).unsigned()|tinyint("c")|smallint("c")|mediumint("c")|bigInteger("c")|float("c")|float("c", 6, 1)|decimal("c", 10, 3)|double("c")|double("c", 9)
    boolean("c")|bit("c", 4)|string("c")|string("c", 9).defaultTo("x")|text("c")|text("c", "longtext")|mediumtext("c")|binary("c")|binary("c", 8)|date("c")|time("c")|datetime("c", { precision: 3 })|timestamp("c")
    enu("c", ["a", "b"])|json("c")|jsonb("c")|uuid("c")|uuid("c", { useBinaryUuid: true })|point("c")|specificType("c", "char(2)")`),
  modifiers: ["_", "_.notNullable()", "_.nullable()", '_.comment("why")'],
  plain: ['decimal("c", 10, 2).notNullable()', 'bigInteger("c")'],
  create:
    'await knex.schema.createTable("T", (t) => { t.increments(); t.A; t.integer("k").unsigned().index(); t.string("s", 20).unique(); t.integer("p").unsigned().references("T.id"); });',
  changes: [
    ...altering(`t.B.alter()
      t.dropColumn("c"); t.timestamps(true, true)
      t.renameColumn("c", "d")
      t.renameColumn("id", "no")
      t.setNullable("c"); t.dropNullable("k")
      t.dropIndex("k"); t.dropUnique("s"); t.dropForeign("p")
      t.index(["k", "s"], "two"); t.unique(["c", "k"]); t.foreign("k").references("id").inTable("T").onDelete("CASCADE")
      t.integer("f").first(); t.integer("g").after("id"); t.dropColumns("k", "s")`),
    'await knex.schema.renameTable("T", "T_2");',
    'await knex.schema.dropTableIfExists("T");',
    'await knex.schema.createTableLike("T_2", "T"); await knex("T_2").truncate();',
    'await knex.schema.createTable("T_2", (t) => { t.integer("a"); t.primary(["a"]); }).table("T_2", (t) => t.dropPrimary());',
    'if (await knex.schema.hasColumn("T", "c")) await knex.raw("ALTER TABLE ?? DROP ??", ["T", "c"]);',
    'knex.schema.dropTable("T");',
  ],
  file: (n, body) => [`migrations/${n}_step.js`, `exports.up = async (knex) => {\n${body.join("\n")}\n};`],
  ...onNode(
    `const knex = require("knex")({ client: "mysql2", connection: { ${SERVER}, user: "root" } }); await migration.up(knex); await knex.destroy();`,
  ),
};

export const sequelize = {
  name: "Sequelize",
  types:
    parts(`STRING|STRING(9)|STRING(9, true)|CHAR(2)|TEXT|TEXT("tiny")|BLOB|BLOB("long")|TINYINT|SMALLINT.UNSIGNED|MEDIUMINT|INTEGER|INTEGER(4).UNSIGNED.ZEROFILL|BIGINT|FLOAT|FLOAT(7, 2)|REAL|DOUBLE|DECIMAL|DECIMAL(8, 2)
    BOOLEAN|DATE|DATE(3)|DATEONLY|TIME|UUID|JSON|ENUM("a", "b")|ENUM({ values: ["a"] })|GEOMETRY("POINT")`),
  modifiers: [
    "Sequelize._",
    "{ type: Sequelize._, allowNull: false }",
    '{ type: Sequelize.DataTypes._, comment: "why" }',
  ],
  plain: ["{ type: Sequelize.INTEGER, defaultValue: 1 }", "Sequelize.BIGINT"],
  create:
    'await q.createTable("T", { id: { type: Sequelize.INTEGER, primaryKey: true, autoIncrement: true }, c: A, s: { type: Sequelize.STRING(20), unique: true }, parent: { type: Sequelize.INTEGER, field: "p", references: { model: "T" } } });',
  changes: lines(`await q.changeColumn("T", "c", B);
    await q.addColumn("T", "d", B);
    await q.addColumn("T", "d", { type: Sequelize.INTEGER, after: "id", references: { model: "T", key: "id" }, onDelete: "cascade" });
    await q.changeColumn("T", "c", { type: Sequelize.TEXT, references: { model: "T" } });
    await q.renameColumn("T", "c", "d");
    await q.removeColumn("T", "p");
    await q.addIndex("T", ["c", { name: "s", length: 4 }]); await q.addIndex("T", { fields: ["c"], unique: true }); await q.removeIndex("T", ["c"]);
    await q.addConstraint("T", { type: "unique", fields: ["c", "s"] }); await q.removeConstraint("T", "s");
    await q.addConstraint("T", { type: "foreign key", fields: ["c"], references: { table: "T", field: "id" } }); await q.removeConstraint("T", "T_ibfk_1");
    await q.renameTable("T", "T_2");
    await q.dropTable("T");
    await q.bulkDelete("T", null, { truncate: true });
    if ((await q.describeTable("T")).c) await q.sequelize.query("ALTER TABLE T DROP c");`),
  file: (n, body) => [
    `migrations/${n}-step.js`,
    `module.exports = { async up(queryInterface, Sequelize) { const q = queryInterface;\n${body.join("\n")}\n} };`,
  ],
  ...onNode(
    `const Sequelize = require("sequelize"); const db = new Sequelize({ dialect: "mysql", ${SERVER}, username: "root", logging: false }); await migration.up(db.getQueryInterface(), Sequelize); await db.close();`,
  ),
};

export const typeorm = {
  name: "TypeORM",
  types:
    parts(`"int"|"integer"|"int", unsigned: true|"tinyint"|"boolean"|"bigint"|"varchar"|"varchar", length: "255"|"varchar", length: "9"|"char", length: "2"|"varbinary"|"text"|"longblob"|"decimal", precision: 9, scale: 2|"decimal", precision: 9, scale: 3
    "float"|"double"|"date"|"datetime", precision: 6|"timestamp"|"json"|"enum", enum: ["a", "b"]`),
  modifiers: ['{ name: "c", type: _ }', '{ name: "c", type: _, isNullable: true }'],
  plain: ['{ name: "c", type: "int", unsigned: true, isNullable: true }', '{ name: "c", type: "int" }'],
  create:
    'await queryRunner.createTable(new Table({ name: "T", columns: [{ name: "id", type: "int", isPrimary: true }, A, { name: "k", type: "int" }, { name: "s", type: "varchar", length: "20", isUnique: true }], indices: [{ columnNames: ["k"] }] }));',
  changes: lines(`changeColumn("T", "c", new TableColumn(B))
    changeColumn("T", "k", new TableColumn({ name: "j", type: "int", isNullable: true }))
    changeColumn("T", "s", new TableColumn({ name: "s", type: "varchar", length: "20" }))
    changeColumn("T", "id", new TableColumn({ name: "id", type: "bigint", isPrimary: true }))
    renameColumn("T", "k", "j")
    addColumns("T", [new TableColumn({ name: "d", type: "int", isUnique: true }), new TableColumn({ name: "e", type: "int", isPrimary: true })])
    dropColumns("T", ["k", "s"])
    createIndex("T", new TableIndex({ columnNames: ["s", "k"], isUnique: true }))
    dropIndex("T", (await queryRunner.getTable("T")).indices.find((index) => index.columnNames[0] === "k"))
    createForeignKey("T", new TableForeignKey({ columnNames: ["k"], referencedTableName: "T", referencedColumnNames: ["id"], onDelete: "CASCADE" }))
    dropPrimaryKey("T")
    updatePrimaryKeys("T", [new TableColumn({ name: "k", type: "int" })])
    renameTable("T", "T_2")
    clearTable("T")
    dropTable("T", true)`).map((call) => `await queryRunner.${call};`),
  file: (n, body) => [
    `migrations/${n}-Step.js`,
    `const { Table, TableColumn, TableIndex, TableForeignKey } = require("typeorm");\nmodule.exports = class Step170000000000${n} { async up(queryRunner) {\n${body.join("\n")}\n} };`,
  ],
  ...onNode(
    `const db = await new (require("typeorm").DataSource)({ type: "mysql", ${SERVER}, username: "root", migrations: [migration] }).initialize(); await db.runMigrations(); await db.destroy();`,
  ),
};

export const mikroOrm = {
  name: "MikroORM",
  types: parts("int|varchar(9)|text|decimal(8,2)|datetime(3)"),
  modifiers: ["_", "_ not null"],
  plain: ["int", "bigint"],
  create: 'this.addSql("create table T (id int primary key, c A);");',
  changes: lines(`this.addSql("alter table T modify c B;");
    this.addSql("alter table T add later int;"); await this.execute("alter table T add sooner int");
    this.addSql(this.getKnex().schema.alterTable("T", (t) => t.string("d", 9)).toQuery());
    if (await this.getKnex().schema.hasTable("T")) this.addSql("drop table T");`),
  file: (n, body) => [
    `migrations/Migration${n}.js`,
    `const { Migration } = require("@mikro-orm/migrations");\nexports.Step = class Step${n} extends Migration { async up() {\n${body.join("\n")}\n} };`,
  ],
  ...onNode(`const orm = await require("@mikro-orm/mysql").MikroORM.init({ ${SERVER.replace("database", "dbName")}, user: "root", entities: [], discovery: { warnWhenNoEntities: false },
    extensions: [require("@mikro-orm/migrations").Migrator], migrations: { snapshot: false, migrationsList: [{ name: migration.Step.name, class: migration.Step }] } }); await orm.migrator.up(); await orm.close();`),
};

/** These are modules for a newer Node.js. They find their packages through a link, since `NODE_PATH` serves only `require`. */
const onNewestNode = (script) => ({
  command: (path) => [
    join(TOOLS, "release/bin/node"),
    "--input-type=module",
    "-e",
    `import fs from "node:fs";
    if (!fs.existsSync("node_modules")) fs.symlinkSync(${JSON.stringify(join(TOOLS, "node/node_modules"))}, "node_modules");
    const migration = await import("./${path}"); ${script}`,
  ],
});

const lucid = {
  ...knex,
  name: "Lucid",
  types: knex.types.slice(0, 4),
  create: knex.create.replace("await knex", "this"),
  changes: lines(`this.schema.alterTable("T", (t) => { t.B.alter(); });
    this.schema.alterTable("T", (t) => { t.timestamp("at", { precision: 3 }).defaultTo(this.now(3)); t.integer("n").defaultTo(this.raw("1")); });
    this.schema.table("T", (t) => t.integer("later")); await this.db.rawQuery("ALTER TABLE ?? ADD sooner INT", ["T"]);
    this.defer(async (db) => { await db.rawQuery("ALTER TABLE T ADD one INT").exec(); this.schema.table("T", (t) => t.integer("three")); }); this.schema.raw("ALTER TABLE T ADD two INT");
    this.defer((db) => db.schema.alterTable("T", (t) => t.renameColumn("c", "d")));
    this.defer(async (db) => { await db.from("T").update({ k: 1 }); await db.truncate("T"); });
    if (await this.schema.hasColumn("T", "c")) this.schema.alterTable("T", (t) => t.dropColumn("c"));
    if (this.db.dialect.name === "postgres") this.schema.dropTable("T"); else this.schema.renameTable("T", "T_2");
    this.db.rawQuery("DROP TABLE T");
    this.schema.dropTable("T");`),
  file: (n, body) => [
    `database/migrations/${n}_step.mjs`,
    `import { BaseSchema } from "@adonisjs/lucid/schema";\nexport default class extends BaseSchema { async up() {\n${body.join("\n")}\n} }`,
  ],
  ...onNewestNode(`const { Database } = await import("@adonisjs/lucid/database");
    const connections = { main: { client: "mysql2", connection: { ${SERVER}, user: "root" } } };
    const db = new Database({ connection: "main", connections }, { trace() {} }, { emit() {}, hasListeners: () => false });
    await new migration.default(db.connection(), "step").execUp(); await db.manager.closeAll();`),
};

const building = (text) => lines(text).map((chain) => `await db.schema.${chain}.execute();`);

const kysely = {
  name: "Kysely",
  types: parts(
    '"integer"|"bigint"|"boolean"|"varchar(9)"|"char(2)"|"text"|"decimal(8, 2)"|"double precision"|"datetime(3)"|"date"|"json"|"varbinary(8)"|sql`enum("a", "b")`|sql`mediumint unsigned`',
  ),
  modifiers: ['"c", _', '"c", _, (c) => c.notNull()', '"c", _, (c) => c.modifyEnd(sql`comment ${sql.lit("why")}`)'],
  plain: ['"c", "integer", (c) => c.unsigned().defaultTo(1)', '"c", "bigint"'],
  create:
    'await db.schema.createTable("T").addColumn("id", "integer", (c) => c.primaryKey()).addColumn(A).addColumn("k", "integer").addColumn("s", "varchar(20)", (c) => c.unique()).addIndex("by_k", ["k"]).execute();',
  changes: [
    ...building(`alterTable("T").modifyColumn(B)
      alterTable("T").dropColumn("c").addColumn("d", "serial").renameColumn("k", "j")
      alterTable("T").alterColumn("c", (c) => c.dropDefault()).alterColumn("k", (c) => c.setDefault(2))
      alterTable("T").addColumn("g", "integer", (c) => c.generatedAlwaysAs(sql\`k + 1\`).stored()).addColumn("h", "integer", (c) => c.check(sql\`h > 0\`)).addColumn("i", "integer", (c) => c.references("T.id"))
      alterTable("T").addColumn("d", "varchar(5)", (c) => { c.notNull(); return c.modifyFront(sql\`character set latin1\`).modifyEnd(sql\`after id\`); })
      alterTable("T").addForeignKeyConstraint("T_own", ["k"], "T", ["id"]).onDelete("cascade")
      alterTable("T").addUniqueConstraint("two", ["c", "k"])
      alterTable("T").addCheckConstraint("T_check", sql\`k > 0\`)
      alterTable("T").addIndex("two").columns(["c", "k desc"]).unique().using("btree")
      alterTable("T").dropIndex("by_k")
      alterTable("T").dropConstraint("s")
      alterTable("T").$call((table) => table.dropColumn("s"))
      withSchema("shop").alterTable("T").renameTo("T_2")
      createIndex("two").on("T").column("c").expression(sql\`s(4)\`)
      dropIndex("by_k").on("T")
      createTable("T_2").ifNotExists().addColumn("a", "integer").addPrimaryKeyConstraint("pk", ["a"]).addForeignKeyConstraint("T_up", ["a"], "T", ["id"], (key) => key.onUpdate("cascade")).modifyEnd(sql\`charset latin1\`)
      dropTable("T").ifExists()`),
    '{ const table = db.schema.alterTable("T"); await table.dropColumn("c").execute(); await db.executeQuery(table.dropColumn("s").compile()); }',
    'await sql`alter table ${sql.table("T")} rename column ${sql.ref("c")} to ${sql.id("d")}`.execute(db);',
    'await db.transaction().execute((trx) => sql.raw("truncate table T").execute(trx));',
  ],
  file: (n, body) => [
    `migrations/${n}_step.mjs`,
    `import { sql } from "kysely";\nexport async function up(db) {\n${body.join("\n")}\n}`,
  ],
  ...onNewestNode(`const { Kysely, MysqlDialect } = await import("kysely");
    const pool = (await import("mysql2")).createPool({ ${SERVER}, user: "root" });
    const db = new Kysely({ dialect: new MysqlDialect({ pool }) }); await migration.up(db); await db.destroy();`),
};

export const JAVASCRIPT = [knex, sequelize, typeorm, mikroOrm, lucid, kysely];
