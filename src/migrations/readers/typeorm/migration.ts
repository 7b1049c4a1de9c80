import { asList, asText, asTexts, type Call, notKnown, Options } from "../../code/call.js";
import { codeReader, rowBuilder, runStep, startingQueries } from "../../code/framework.js";
import { exportedMigrations, javascript, withBindings } from "../../code/languages/javascript.js";
import { builder, Dict, Host, type Native, truthValue, UNKNOWN, Unknown, type Value } from "../../code/values.js";
import type { Sender } from "../../sending/sender.js";
import { CLAUSE, optionsSql } from "../../sending/specs.js";
import { TYPEORM } from "./spelling.js";
import { nameIn, TypeormTable } from "./table.js";

/** What the entity manager and the data source do with rows. */
const ROW_METHODS =
  /^(find\w*|count\w*|exists\w*|sum|average|m(in|ax)imum|save|insert|update|upsert|delete|remove|soft\w+|restore|recover|(in|de)crement|create|merge|preload|(get|with)\w*Repository|(get|has)Metadata|createQueryBuilder)$/;

function queryRunner(sender: Sender): Host {
  const { schema } = sender;
  const onTable =
    (work: (table: TypeormTable, args: Value[], name: string, call: Call) => void): Native =>
    (call) => {
      const name = nameIn(call.args[0], "table");
      sender.about(name, () => work(new TypeormTable(name, sender), call.args.slice(1), name, call));
    };
  const query: Native = ({ args }) => sender.raw(withBindings(args[0], args[1]));
  const clear: Native = () => {
    throw notKnown("the table that it truncates");
  };
  const rows = (): Host => rowBuilder("a query", { "query sql": query, clear });
  const manager: Host = builder(
    "the entity manager",
    { "query sql": query, clear, transaction: (call) => call.yield(manager), createQueryRunner: () => host },
    {
      other: (name) =>
        ({ manager, connection: manager, dataSource: manager, queryRunner: host })[name] ??
        startingQueries(ROW_METHODS, rows)(name),
    },
  );
  const host: Host = builder("TypeORM's query runner", {
    "query sql": query,
    manager,
    "connection dataSource": manager,
    hasTable: ({ args: [table] }) =>
      table instanceof Unknown ? UNKNOWN : truthValue(schema.hasTable(nameIn(table, "table"))),
    hasColumn: ({ args: [table, column] }) =>
      table instanceof Unknown || typeof column !== "string"
        ? UNKNOWN
        : truthValue(schema.hasColumn(nameIn(table, "table"), column)),
    getTable: ({ args: [table] }) => (typeof table === "string" ? new TypeormTable(table, sender).describe() : UNKNOWN),
    createTable: onTable((table, [isGuarded, hasForeignKeys], name, { args }) =>
      sender.unless(isGuarded ? schema.hasTable(name) : false, () =>
        table.create(Options.of(args[0]), hasForeignKeys !== false),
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
    dropPrimaryKey: onTable((_table, _args, name) => sender.alter(name, CLAUSE.dropPrimaryKey())),
    updatePrimaryKeys: onTable((table, [columns]) =>
      table.setPrimaryKey(asList(columns).map((column) => nameIn(column, "column"))),
    ),
    changeTableComment: onTable((_, [comment], name) =>
      sender.alter(name, optionsSql({ comment: typeof comment === "string" ? comment : "" })),
    ),
    [Object.keys(new TypeormTable("", sender).changes).join(" ")]: onTable((table, [items], _name, { name }) => {
      for (const item of asList(items)) table.changes[name]?.(item);
    }),
    "connect release startTransaction commitTransaction rollbackTransaction getCurrentDatabase getTables": () =>
      UNKNOWN,
  });
  return host;
}

/** `Table`, `TableColumn` and the like only hold their options. */
const LIBRARY = new Host(
  "typeorm",
  {},
  {
    other: (name) =>
      /^Table/.test(name) ? ({ args: [options] }) => options : new Unknown(name, new Unknown("typeorm")),
  },
);

export const read = codeReader({
  language: javascript,
  spelling: TYPEORM,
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
      runStep(evaluator, migration, direction, [queryRunner(evaluator.sender)], direction === "down");
  },
});
