import { underscore } from "inflection";
import { printType } from "../../../schema/types.js";
import type { IndexType } from "../../../sql/ast.js";
import { sameName } from "../../../sql/names.js";
import { backquote } from "../../../sql/print.js";
import { asList, asText, type Call, notKnown, Options } from "../../code/call.js";
import { codeReader, runStep } from "../../code/framework.js";
import { exportsOf, javascript, withBindings } from "../../code/languages/javascript.js";
import {
  aliased,
  builder,
  Dict,
  Host,
  joinText,
  type Native,
  setting,
  truthValue,
  UNKNOWN,
  Unknown,
  type Value,
} from "../../code/values.js";
import { described, toDict } from "../../sending/inspector.js";
import { type Sender, textOfSql } from "../../sending/sender.js";
import {
  CLAUSE,
  columnSql,
  dropIndexSql,
  foreignKeySql,
  type KeySpec,
  keySql,
  optionsSql,
  sized,
} from "../../sending/specs.js";
import { readAttribute, tableName } from "./columns.js";
import { SEQUELIZE } from "./spelling.js";

function keyParts(fields: Value): KeySpec["parts"] {
  return asList(fields, "fields").map((field) => {
    if (field instanceof Unknown) return { sql: asText(joinText([textOfSql(field)]), "fields") };
    if (!(field instanceof Dict)) return asText(field, "fields");
    const given = Options.of(field);
    return {
      sql: `${sized(backquote(given.maybeText("name") ?? given.text("attribute")), given.number("length"))} ${given.maybeText("order") ?? ""}`.trim(),
    };
  });
}

const fieldNames = (fields: Value): string[] =>
  asList(fields, "fields").map((field) =>
    asText(field instanceof Dict ? (field.get("name") ?? field.get("attribute")) : field, "fields"),
  );
const indexName = (table: string, fields: Value): string => underscore(`${table}_${fieldNames(fields).join("_")}`);

/** The fields stand before the options, or in them. */
const keyOptions = ({ args: [, second, third] }: Call): Options =>
  Array.isArray(second) ? Options.of(third).with({ fields: second }) : Options.of(second);

function createTable(sender: Sender, table: string, { args: [, attributes, more] }: Call): void {
  const options = Options.of(more);
  const all = [...Options.of(attributes, "its columns").values].flatMap(
    ([name, value]) =>
      sender.tolerate(() =>
        readAttribute((value instanceof Dict && Options.of(value).maybeText("field")) || name, value),
      ) ?? [],
  );
  const primary = all.filter(({ column }) => column.primary).map(({ column }) => column.name);
  const uniques = [...options.nested("uniqueKeys").values].map(([name, key]) =>
    keySql({ kind: "unique", name, parts: Options.of(key).texts("fields") }),
  );
  const elements = [
    ...all.map(({ column }) => columnSql({ ...column, primary: false, first: false, after: undefined })),
    ...uniques,
    ...(primary.length > 0 ? [keySql({ kind: "primary", parts: primary })] : []),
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

function addConstraint(sender: Sender, table: string, given: Options): void {
  const columns = fieldNames(given.get("fields"));
  const named = (suffix: string): string => given.maybeText("name") ?? `${table}_${columns.join("_")}_${suffix}`;
  const type = given.text("type").toLowerCase();
  const target = given.nested("references");
  if (type === "unique" || type === "primary key")
    sender.alter(
      table,
      CLAUSE.addKey({ kind: type === "unique" ? type : "primary", name: named("uk"), parts: columns }),
    );
  else if (type === "foreign key") {
    const parent = tableName(target.get("table"));
    const references = target.texts(target.has("fields") ? "fields" : "field");
    sender.alter(
      table,
      CLAUSE.addForeignKey({
        name: named(`${parent}_fk`),
        columns,
        table: parent,
        references,
        onDelete: given.maybeText("onDelete"),
        onUpdate: given.maybeText("onUpdate"),
      }),
    );
  } else sender.alter(table, CLAUSE.addCheck(named("ck"), "…"));
}

function changeColumn(sender: Sender, table: string, { args }: Call): void {
  const { column, key } = readAttribute(asText(args[1]), args[2]);
  if (key)
    sender.alter(
      table,
      CLAUSE.addForeignKey(key),
      "With `references`, Sequelize's `changeColumn` only adds the key. The type and nullability are not sent.",
    );
  else
    sender.alter(
      table,
      CLAUSE.change(column.name, column),
      sender.lossNote(table, column.name, column, "Sequelize's `changeColumn` resets all that is not restated"),
    );
}

/** The calls whose first argument is a table. */
const CHANGES = aliased<(sender: Sender, table: string, call: Call) => void>({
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
  removeColumn(sender, table, { args }) {
    for (const { name } of sender.schema.foreignKeysOn(table, asText(args[1])))
      sender.alter(table, CLAUSE.dropForeignKey(name));
    sender.alter(table, CLAUSE.drop(asText(args[1])));
  },
  renameColumn: (sender, table, { args }) =>
    sender.renameColumn(
      table,
      asText(args[1]),
      asText(args[2], "new name"),
      ({ name, type, nullable, default: value, isPartial }) => ({ name, type, nullable, default: value, isPartial }),
    ),
  addIndex(sender, table, call) {
    const given = keyOptions(call);
    const special = /^(unique|fulltext|spatial)$/i
      .exec(given.maybeText("type") ?? given.maybeText("indicesType") ?? "")?.[0]
      .toLowerCase() as IndexType | undefined;
    const name = given.maybeText("name") ?? given.maybeText("indexName") ?? indexName(table, given.get("fields"));
    sender.alter(
      table,
      CLAUSE.addKey({
        kind: given.flag("unique") ? "unique" : (special ?? "index"),
        name,
        parts: keyParts(given.get("fields")),
      }),
    );
  },
  removeIndex: (sender, table, { args: [, index] }) =>
    sender.send(dropIndexSql(table, Array.isArray(index) ? indexName(table, index) : asText(index))),
  addConstraint: (sender, table, call) => addConstraint(sender, table, keyOptions(call)),
  removeConstraint(sender, table, { args }) {
    const name = asText(args[1]);
    const { foreignKeys, indexes, complete } = sender.schema.table(table);
    if (foreignKeys.some((key) => sameName(key.name, name))) sender.alter(table, CLAUSE.dropForeignKey(name));
    else if (complete || sameName(name, "PRIMARY") || indexes.some((index) => sameName(index.name, name)))
      sender.send(dropIndexSql(table, name));
    else sender.alter(table, /fk|foreign/i.test(name) ? CLAUSE.dropForeignKey(name) : CLAUSE.dropIndex(name));
  },
});

const truncates = (options: Value): boolean => options instanceof Dict && Boolean(options.get("truncate"));

function queryInterface(sender: Sender): Host {
  const { schema } = sender;
  const asking =
    (answer: (table: string) => Value): Native =>
    ({ args: [table] }) =>
      typeof table === "string" ? answer(table) : UNKNOWN;
  const transaction = new Host("a transaction", aliased({ "commit rollback": () => undefined }));
  const connection: Host = builder(
    "the connection",
    {
      query: ({ args: [sql, options] }) =>
        sender.raw(withBindings(sql, options instanceof Dict ? options.get("replacements") : undefined)),
      transaction: (call) => (call.callback ? call.yield(transaction) : transaction),
      getQueryInterface: () => host,
      "getDialect getDatabaseName databaseVersion authenticate": ({ name }) => setting(name),
      models: new Unknown("models"),
      "Sequelize QueryTypes Op": new Unknown("Sequelize"),
      "literal fn col escape define model import": (call) => new Unknown(call.name, undefined, call),
    },
    { other: (name) => (name === "queryInterface" ? host : undefined) },
  );
  const host: Host = builder(
    "Sequelize's query interface",
    {
      [Object.keys(CHANGES).join(" ")]: (call) => {
        const table = tableName(call.args[0]);
        sender.about(table, () => CHANGES[call.name]?.(sender, table, call));
      },
      sequelize: connection,
      describeTable: asking((table) =>
        toDict(
          schema.list(
            table,
            ({ columns }) => columns,
            (column) => [column.name, described({ type: printType(column.type), allowNull: column.nullable })],
          ),
        ),
      ),
      showIndex: asking((table) =>
        schema.list(
          table,
          ({ indexes }) => indexes,
          ({ name }) => described({ name }),
        ),
      ),
      tableExists: asking((table) => truthValue(schema.hasTable(table))),
      showAllTables: () => schema.tableNames(),
      bulkInsert: ({ args }) => sender.write("insert", args[0]),
      bulkUpdate: ({ args }) => sender.update(args[0], args[1]),
      bulkDelete: ({ args }) =>
        truncates(args[2]) ? sender.truncate(tableName(args[0])) : sender.write("delete", args[0]),
      "insert upsert update delete increment decrement select rawSelect quoteIdentifier quoteTable showConstraint getForeignKeysForTables getForeignKeyReferencesForTable":
        () => UNKNOWN,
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
  spelling: SEQUELIZE,
  prepare: async () => (evaluator, direction) => {
    evaluator.bindings = {
      ownPackages: /^(sequelize|@sequelize\/core)\b/i,
      unknown({ name, call }) {
        if (name === "destroy" && truncates(call?.args[0])) throw notKnown("the table that it truncates");
        return undefined;
      },
    };
    runStep(
      evaluator,
      exportsOf(evaluator, direction),
      direction,
      [queryInterface(evaluator.sender), new Unknown("Sequelize")],
      direction === "down",
    );
  },
});
