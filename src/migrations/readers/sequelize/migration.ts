import { underscore } from "inflection";
import { alike, byName, wordSet } from "../../../base/collections.js";
import { spaced } from "../../../base/text.js";
import type { Column } from "../../../schema/table.js";
import { printType } from "../../../schema/types.js";
import { sameName } from "../../../sql/names.js";
import { backquote } from "../../../sql/print.js";
import { Arguments, asList, asText, type Call, notKnown } from "../../code/call.js";
import { codeReader, runStep } from "../../code/framework.js";
import { keyActions } from "../../code/hosts/builders.js";
import { partialMap, Questions } from "../../code/hosts/questions.js";
import { knownSql, sendRaw, sendUpdate } from "../../code/hosts/sql.js";
import { exportsOf, javascript } from "../../code/languages/javascript.js";
import { builder, Dict, Host, setting, UNKNOWN, Unknown, type Value } from "../../code/values.js";
import { readAbove } from "../../project.js";
import { lossNote } from "../../sending/losses.js";
import type { Sender } from "../../sending/sender.js";
import {
  CLAUSE,
  columnSql,
  foreignKeySql,
  type KeySpec,
  keySql,
  optionsSql,
  primaryKeySql,
  sized,
  specialIndex,
} from "../../sending/specs.js";
import { within } from "../../sending/unknown.js";
import { withBindings } from "../common/bindings.js";
import { callEach, modelLine, quoted } from "../common/spellings.js";
import { readAttribute, tableName } from "./columns.js";

function keyParts(fields: Value): KeySpec["parts"] {
  return asList(fields, "fields").map((field) => {
    if (field instanceof Unknown) return { sql: knownSql(field, "fields") };
    if (!(field instanceof Dict)) return asText(field, "fields");
    const given = Arguments.of(field);
    const column = backquote(given.maybeText("name") ?? given.text("attribute"));
    return { sql: spaced(sized(column, given.number("length")), given.maybeText("order")) };
  });
}

const fieldNames = (fields: Value): string[] =>
  asList(fields, "fields").map((field) =>
    asText(field instanceof Dict ? (field.get("name") ?? field.get("attribute")) : field, "fields"),
  );
const indexName = (table: string, fields: Value): string => underscore(`${table}_${fieldNames(fields).join("_")}`);

/** The fields stand before the options, or in them. */
const keyOptions = ({ args: [, second, third] }: Call): Arguments =>
  Array.isArray(second) ? Arguments.of(third).with({ fields: second }) : Arguments.of(second);

function createTable(sender: Sender, table: string, { args: [, attributes, more] }: Call): void {
  const options = Arguments.of(more);
  const all = [...Arguments.of(attributes, "its columns").values].flatMap(
    ([name, value]) =>
      sender.tolerate(() =>
        readAttribute((value instanceof Dict && Arguments.of(value).maybeText("field")) || name, value),
      ) ?? [],
  );
  const primary = all.filter(({ column }) => column.primary).map(({ column }) => column.name);
  const uniques = [...options.nested("uniqueKeys").values].map(([name, key]) =>
    keySql({ kind: "unique", name, parts: Arguments.of(key).texts("fields") }),
  );
  const elements = [
    ...all.map(({ column }) => columnSql({ ...column, primary: false, first: false, after: undefined })),
    ...uniques,
    ...primaryKeySql(primary),
    ...all.flatMap(({ key }) => (key ? foreignKeySql(key) : [])),
  ];
  const settings = {
    engine: options.maybeText("engine") ?? "InnoDB",
    charset: options.maybeText("charset"),
    collation: options.maybeText("collate"),
    comment: options.remark("comment"),
  };
  sender.createTable(table, elements, optionsSql(settings), true);
}

function constraintClause(table: string, given: Arguments): string {
  const columns = fieldNames(given.get("fields"));
  const named = (suffix: string): string => given.maybeText("name") ?? `${table}_${columns.join("_")}_${suffix}`;
  const type = given.text("type").toLowerCase();
  const target = given.nested("references");
  if (type === "foreign key") {
    const parent = tableName(target.get("table"));
    const references = target.texts(target.has("fields") ? "fields" : "field");
    return CLAUSE.addForeignKey({
      name: named(`${parent}_fk`),
      columns,
      table: parent,
      references,
      ...keyActions(given),
    });
  }
  if (type === "unique") return CLAUSE.addKey({ kind: "unique", name: named("uk"), parts: columns });
  return type === "primary key"
    ? CLAUSE.addKey({ kind: "primary", parts: columns })
    : CLAUSE.addCheck(named("ck"), "…");
}

function changeColumn(sender: Sender, table: string, { args }: Call): void {
  const { column, key } = readAttribute(asText(args[1]), args[2]);
  const before = sender.schema.column(table, column.name);
  const note = key
    ? "With `references`, Sequelize's `changeColumn` only adds the key. The type and nullability are not sent."
    : lossNote(before, column, "Sequelize's `changeColumn` resets all that is not restated");
  sender.alter(table, key ? CLAUSE.addForeignKey(key) : CLAUSE.change(column.name, column), note);
}

/** Version 7 does not say which kind of key it drops. */
const dropConstraint = (name: string): string => `DROP CONSTRAINT ${backquote(name)}`;

/** The calls whose first argument is a table. */
const CHANGES = byName<(sender: Sender, table: string, call: Call, isVersion7: boolean) => void>({
  createTable,
  changeColumn,
  dropTable: (sender, table) => sender.dropTable(table, true),
  renameTable: (sender, table, { args }) => sender.alter(table, CLAUSE.renameTo(tableName(args[1]))),
  addColumn(sender, table, { args }) {
    const { column, key } = readAttribute(asText(args[1]), args[2]);
    sender.alter(table, [
      CLAUSE.add(column),
      ...(key ? [CLAUSE.addForeignKey({ ...key, name: `${table}_${column.name}_foreign_idx` })] : []),
    ]);
  },
  removeColumn(sender, table, { args }, isVersion7) {
    if (isVersion7)
      for (const { name } of sender.schema.foreignKeysOn(table, asText(args[1])))
        sender.alter(table, dropConstraint(name));
    else sender.dropForeignKeysOn(table, asText(args[1]));
    sender.alter(table, CLAUSE.drop(asText(args[1])));
  },
  truncate: (sender, table) => sender.truncate(table),
  renameColumn: (sender, table, { args }) =>
    sender.renameColumn(
      table,
      asText(args[1]),
      asText(args[2], "new name"),
      ({ name, type, nullable, default: value, isPartial }) => ({ name, type, nullable, default: value, isPartial }),
    ),
  addIndex(sender, table, call, isVersion7) {
    const given = keyOptions(call);
    const type = given.maybeText("type") ?? given.maybeText("indicesType");
    const kind = given.flag("unique") ? "unique" : (specialIndex(type) ?? "index");
    const suffix = isVersion7 && given.flag("unique") ? "_unique" : "";
    const name =
      given.maybeText("name") ?? given.maybeText("indexName") ?? indexName(table, given.get("fields")) + suffix;
    sender.alter(table, CLAUSE.addKey({ kind, name, parts: keyParts(given.get("fields")) }));
  },
  removeIndex: (sender, table, { args: [, index] }) =>
    sender.dropIndex(table, Array.isArray(index) ? indexName(table, index) : asText(index)),
  addConstraint: (sender, table, call) => sender.alter(table, constraintClause(table, keyOptions(call))),
  removeConstraint(sender, table, { args }, isVersion7) {
    const name = asText(args[1]);
    const { foreignKeys, indexes, complete } = sender.schema.table(table);
    if (isVersion7) sender.alter(table, dropConstraint(name));
    else if (foreignKeys.some((key) => sameName(key.name, name))) sender.alter(table, CLAUSE.dropForeignKey(name));
    else if (complete || sameName(name, "PRIMARY") || indexes.some((index) => sameName(index.name, name)))
      sender.dropIndex(table, name);
    else sender.alter(table, /fk|foreign/i.test(name) ? CLAUSE.dropForeignKey(name) : CLAUSE.dropIndex(name));
  },
});

const HARMLESS = wordSet(`insert upsert update delete increment decrement select rawSelect quoteIdentifier quoteTable
  showConstraint getForeignKeysForTables getForeignKeyReferencesForTable showConstraints quoteIdentifiers
  showAllSchemas listTables listSchemas listDatabases fetchDatabaseVersion nameIndexes assertTableHasColumn dropAllEnums
  unsafeToggleForeignKeyChecks`);

const modelsIn = (text: string): string[] =>
  [...text.matchAll(/\bclass\s+(\w+)\s+extends\s+(?:Sequelize\.)?Model\b/g)].map(([, name = ""]) => name);

const truncates = (options: Value): boolean => options instanceof Dict && Boolean(options.get("truncate"));

function queryInterface(sender: Sender, isVersion7: boolean): Host {
  const questions = new Questions(sender.schema);
  const describe = ({ type, nullable }: Column): Value => partialMap({ type: printType(type), allowNull: nullable });
  const transaction = new Host("a transaction", { commit: () => undefined, rollback: () => undefined });
  const connection: Host = builder(
    "the connection",
    {
      ...alike(["query", "queryRaw"], ({ args: [sql, options] }) =>
        sendRaw(sender, withBindings(sql, options instanceof Dict ? options.get("replacements") : undefined)),
      ),
      startUnmanagedTransaction: () => transaction,
      transaction: (call) => (call.callback ? call.yield(transaction) : transaction),
      getQueryInterface: () => host,
      ...alike(
        ["getDialect", "getDatabaseName", "databaseVersion", "fetchDatabaseVersion", "authenticate"],
        ({ name }) => setting(name),
      ),
      models: new Unknown("models"),
      ...alike(["Sequelize", "QueryTypes", "Op"], new Unknown("Sequelize")),
      ...alike(
        ["literal", "fn", "col", "escape", "define", "model", "import"],
        (call) => new Unknown(call.name, undefined, call),
      ),
    },
    { other: (name) => (name === "queryInterface" ? host : undefined) },
  );
  const host: Host = builder(
    "Sequelize's query interface",
    {
      ...alike(Object.keys(CHANGES), (call) => {
        const table = tableName(call.args[0]);
        const alone = call.name === "renameTable" ? undefined : table;
        sender.about(table, () => within(alone, () => CHANGES[call.name]?.(sender, table, call, isVersion7)));
      }),
      sequelize: connection,
      describeTable: questions.about((table) => questions.columnsByName(table, describe)),
      showIndex: questions.listing("indexes", ({ name }) => partialMap({ name })),
      tableExists: questions.hasTable,
      showAllTables: questions.tables,
      withoutForeignKeyChecks: (call) => call.yield(UNKNOWN),
      // To MySQL, a schema is a database.
      ...alike(["createDatabase", "createSchema"], ({ args: [name, more] }) => {
        const given = Arguments.of(more);
        const options = optionsSql({ charset: given.remark("charset"), collation: given.remark("collate") });
        sender.send(`CREATE DATABASE IF NOT EXISTS ${backquote(asText(name))} ${options}`.trim());
      }),
      ...alike(["dropDatabase", "dropSchema"], ({ args }) =>
        sender.send(`DROP DATABASE IF EXISTS ${backquote(asText(args[0]))}`),
      ),
      bulkInsert: ({ args }) => sender.write("insert", args[0]),
      bulkUpdate: ({ args }) => sendUpdate(sender, args[0], args[1]),
      bulkDelete: ({ args }) =>
        truncates(args[2]) ? sender.truncate(tableName(args[0])) : sender.write("delete", args[0]),
      ...alike(HARMLESS, () => UNKNOWN),
    },
    // Umzug's `context` is whatever the project passes: this, the connection, or an object that holds either.
    {
      other: (name) =>
        name === "context" ? host : /^[qQ]ueryGenerator$/.test(name) ? setting(name) : connection.find(name),
    },
  );
  return host;
}

export const read = codeReader({
  language: javascript,
  spelling: {
    migration: callEach("js", (sql) => `await queryInterface.sequelize.query(${quoted(sql)});`),
    keepColumn: modelLine("js", (field, column) => `${field}: { field: "${column}", … },`),
  },
  words: { connections: /^sequelize$/i },
  async prepare(folder) {
    // Version 7 is a package of another name.
    const isVersion7 = (await readAbove(folder, "package.json")).includes('"@sequelize/core"');
    return (evaluator, direction) => {
      evaluator.bindings = {
        ownPackages: /^(sequelize|@sequelize\/core)\b/i,
        unknown({ name, call, of }) {
          if (name === "destroy" && truncates(call?.args[0])) throw notKnown("the table that it truncates");
          // A model's `init` is given the connection, and sends nothing.
          if (name === "init" && call && modelsIn(evaluator.main.source.text).includes(of?.name ?? ""))
            return new Unknown("model");
          return undefined;
        },
      };
      const args = [queryInterface(evaluator.sender, isVersion7), new Unknown("Sequelize")];
      runStep(evaluator, exportsOf(evaluator, direction), direction, ...args);
    };
  },
});
