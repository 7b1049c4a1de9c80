import type { Answer } from "../../../base/answer.js";
import { alike, byName, wordSet } from "../../../base/collections.js";
import { sameName } from "../../../sql/names.js";
import { backquote } from "../../../sql/print.js";
import { Arguments, asList, asText, asTexts, type Call, notKnown } from "../../code/call.js";
import type { Evaluator } from "../../code/evaluator.js";
import { codeReader, runStep } from "../../code/framework.js";
import { startingQueries } from "../../code/hosts/builders.js";
import { sendRaw } from "../../code/hosts/sql.js";
import { exportedMigrations, javascript } from "../../code/languages/javascript.js";
import { builder, Dict, Host, type Native, truthValue, UNKNOWN, Unknown, type Value } from "../../code/values.js";
import { CLAUSE, optionsSql, tableSql } from "../../sending/specs.js";
import { withBindings } from "../common/bindings.js";
import { callEach, modelLine, quoted } from "../common/spellings.js";
import { nameIn, TypeormTable } from "./table.js";

/** What the entity manager and the data source do with rows. */
const ROW_METHODS =
  /^(find\w*|count\w*|exists\w*|sum|average|m(in|ax)imum|save|insert|update|upsert|delete|remove|soft\w+|restore|recover|(in|de)crement|create|merge|preload|(get|with)\w*Repository|(get|has)Metadata|createQueryBuilder)$/;

const MANAGERS = wordSet("manager connection dataSource");

const HARMLESS = wordSet(`connect release startTransaction commitTransaction rollbackTransaction getCurrentDatabase
  getTables getDatabases getSchemas getCurrentSchema getView getViews getReplicationMode hasDatabase hasSchema
  beforeMigration afterMigration`);

const nameOfIndex = (table: TypeormTable, index: Value): string =>
  asText(index instanceof Dict ? table.index(index).name : index, "index");
const nameOfForeignKey = (table: TypeormTable, key: Value): string =>
  asText(key instanceof Dict ? (key.get("name") ?? table.foreignKey(key).name) : key, "foreign key");

/** What `ifExists` asks before a drop. */
const EXISTS = byName<(table: TypeormTable, item: Value) => Answer>({
  ...alike(["dropColumn", "dropColumns"], ({ sender, name }, column) =>
    sender.schema.hasColumn(name, nameIn(column, "column")),
  ),
  ...alike(["dropIndex", "dropIndices"], (table, index) =>
    table.sender.schema.hasIndex(table.name, nameOfIndex(table, index)),
  ),
  ...alike(["dropForeignKey", "dropForeignKeys"], (table, key) =>
    table.sender.schema.hasForeignKey(table.name, ({ name }) => sameName(name, nameOfForeignKey(table, key))),
  ),
});

/** Each of these takes one item, and has a plural that takes a list. */
const ITEM_CHANGES: Record<string, (table: TypeormTable, item: Value) => void> = {
  ...alike(["addColumn", "addColumns"], (table, column) => table.addColumn(column)),
  ...alike(["dropColumn", "dropColumns"], (table, column) => table.dropColumn(nameIn(column, "column"))),
  changeColumns: (table, pair) =>
    table.changeColumn(Arguments.of(pair).get("oldColumn"), Arguments.of(pair).get("newColumn")),
  ...alike(["createIndex", "createIndices"], (table, index) =>
    table.sender.createIndex(table.name, table.index(index)),
  ),
  ...alike(["dropIndex", "dropIndices"], (table, index) =>
    table.sender.dropIndex(table.name, nameOfIndex(table, index)),
  ),
  ...alike(["createForeignKey", "createForeignKeys"], (table, key) =>
    table.alter(CLAUSE.addForeignKey(table.foreignKey(key))),
  ),
  ...alike(["dropForeignKey", "dropForeignKeys"], (table, key) =>
    table.alter(CLAUSE.dropForeignKey(nameOfForeignKey(table, key))),
  ),
};

function queryRunner(evaluator: Evaluator): Host {
  const { sender } = evaluator;
  const { schema } = sender;
  const onTable =
    (work: (table: TypeormTable, args: Value[], name: string, call: Call) => void): Native =>
    (call) => {
      const name = nameIn(call.args[0], "table");
      sender.about(name, () => work(new TypeormTable(name, sender), call.args.slice(1), name, call));
    };
  const query: Native = ({ args }) => sendRaw(sender, withBindings(args[0], args[1]));
  const clear: Native = () => {
    throw notKnown("the table that it truncates");
  };
  const startQuery = startingQueries(ROW_METHODS, evaluator, { query, sql: query, clear });
  const manager: Host = builder(
    "the entity manager",
    {
      ...alike(["query", "sql"], query),
      clear,
      transaction: (call) => call.yield(manager),
      createQueryRunner: () => host,
    },
    { other: (name) => (name === "queryRunner" ? host : MANAGERS.has(name) ? manager : startQuery(name)) },
  );
  const host: Host = builder("TypeORM's query runner", {
    ...alike(["query", "sql", "stream"], query),
    ...alike(MANAGERS, manager),
    hasTable: ({ args: [table] }) =>
      table instanceof Unknown ? UNKNOWN : truthValue(schema.hasTable(nameIn(table, "table"))),
    hasColumn: ({ args: [table, column] }) =>
      table instanceof Unknown || typeof column !== "string"
        ? UNKNOWN
        : truthValue(schema.hasColumn(nameIn(table, "table"), column)),
    getTable: ({ args: [table] }) => (typeof table === "string" ? new TypeormTable(table, sender).describe() : UNKNOWN),
    createTable: onTable((table, [isGuarded, hasForeignKeys], name, { args }) =>
      sender.unless(isGuarded ? schema.hasTable(name) : false, () =>
        table.create(Arguments.of(args[0]), hasForeignKeys !== false),
      ),
    ),
    dropTable: onTable((_, [isGuarded], name) =>
      sender.when(isGuarded ? schema.hasTable(name) : true, () => sender.dropTable(name)),
    ),
    clearTable: onTable((_table, _args, name) => sender.truncate(name)),
    renameTable: onTable((table, [to]) => table.rename(asText(to, "new name"))),
    renameColumn: onTable((table, [from, to]) =>
      to instanceof Dict
        ? table.changeColumn(from, to)
        : table.renameColumn(nameIn(from, "column"), asText(to, "new name")),
    ),
    changeColumn: onTable((table, [from, to]) => table.changeColumn(from, to)),
    createPrimaryKey: onTable((_, [columns], name) =>
      sender.alter(name, CLAUSE.addKey({ kind: "primary", parts: asTexts(columns) })),
    ),
    dropPrimaryKey: onTable((_table, [, isGuarded], name) =>
      sender.when(isGuarded === true ? schema.hasIndex(name, "PRIMARY") : true, () =>
        sender.alter(name, CLAUSE.dropPrimaryKey()),
      ),
    ),
    createView: ({ args: [view] }) => {
      const query = Arguments.of(view, "its view").get("expression");
      sender.send(`CREATE VIEW ${tableSql(nameIn(view, "view"))} AS ${typeof query === "string" ? query : "SELECT …"}`);
    },
    dropView: ({ args: [view] }) => sender.send(`DROP VIEW ${tableSql(nameIn(view, "view"))}`),
    createDatabase: ({ args: [name, isGuarded] }) =>
      sender.send(`CREATE DATABASE ${isGuarded ? "IF NOT EXISTS " : ""}${backquote(asText(name))}`),
    dropDatabase: ({ args: [name, isGuarded] }) =>
      sender.send(`DROP DATABASE ${isGuarded ? "IF EXISTS " : ""}${backquote(asText(name))}`),
    updatePrimaryKeys: onTable((table, [columns]) =>
      table.setPrimaryKey(asList(columns).map((column) => nameIn(column, "column"))),
    ),
    changeTableComment: onTable((_, [comment], name) =>
      sender.alter(name, optionsSql({ comment: typeof comment === "string" ? comment : "" })),
    ),
    ...alike(
      Object.keys(ITEM_CHANGES),
      onTable((table, [items, isGuarded], _name, { name }) => {
        const exists = isGuarded === true ? EXISTS[name] : undefined;
        for (const item of asList(items))
          sender.when(exists ? exists(table, item) : true, () => ITEM_CHANGES[name]?.(table, item));
      }),
    ),
    ...alike(HARMLESS, () => UNKNOWN),
  });
  return host;
}

/** `Table`, `TableColumn` and the like only hold their options. */
const libraryMember = (name: string): Value =>
  /^(Table|View$)/.test(name) ? ({ args: [options] }) => options : new Unknown(name, new Unknown("typeorm"));

const LIBRARY = new Host("typeorm", {}, { other: libraryMember });

export const read = codeReader({
  language: javascript,
  spelling: {
    migration: callEach("ts", (sql) => `await queryRunner.query(${quoted(sql)});`),
    keepColumn: modelLine("ts", (field, column) => `@Column({ name: "${column}", … })\n${field}: …;`),
  },
  words: { doors: /^(queryRunner|(get|create)QueryRunner)$/ },
  prepare: async () => (evaluator, direction) => {
    evaluator.bindings = {
      module: (specifier) => (/^typeorm\b/.test(specifier) ? LIBRARY : undefined),
      ownPackages: /^typeorm\b/,
      unknown({ name, call, path }) {
        if (call && name === "clear" && /Repository|manager/i.test(path)) throw notKnown("the table that it truncates");
        return undefined;
      },
    };
    for (const migration of exportedMigrations(evaluator))
      runStep(evaluator, migration, direction, queryRunner(evaluator));
  },
});
