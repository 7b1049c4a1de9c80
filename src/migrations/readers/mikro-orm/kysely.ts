import { backquote } from "../../../sql/print.js";
import { asList, asText, asTexts, type Call, Options } from "../../code/call.js";
import { rowBuilder, startingQueries } from "../../code/framework.js";
import { builder, Dict, Host, joinText, type Native, Unknown, type Value } from "../../code/values.js";
import { type Sender, textOfSql } from "../../sending/sender.js";
import {
  CLAUSE,
  type ColumnSpec,
  columnSql,
  createIndexSql,
  dropIndexSql,
  type ForeignKeySpec,
  foreignKeySql,
  keySql,
  literalDefault,
} from "../../sending/specs.js";

/** A builder whose every call gives it back. Awaiting or executing it sends what `finish` makes of those calls. */
function statement(
  sender: Sender,
  methods: Record<string, (args: Value[], call: Call) => void>,
  finish?: () => void,
): Host {
  const { site } = sender;
  const keep = finish && sender.promise();
  const run = (): Value => {
    keep?.();
    return finish && sender.resume(site, finish);
  };
  const chained = Object.entries(methods).map(([names, work]): [string, Native] => [
    names,
    (call) => {
      work(call.args, call);
      return host;
    },
  ]);
  const host: Host = builder(
    "Kysely's schema builder",
    {
      ...Object.fromEntries(chained),
      compile: () => new Host("a query", { sql: host }, { settle: run }),
      execute: run,
    },
    { settle: run },
  );
  return host;
}

const sqlIn = (value: Value, what: string): string => asText(joinText([textOfSql(value)]), what);

function readColumn(sender: Sender, [name, type]: Value[], call: Call): ColumnSpec {
  const column: ColumnSpec = { name: asText(name), type: sqlIn(type, "type") };
  const set = (values: Partial<ColumnSpec>): void => void Object.assign(column, values);
  const modifiers = {
    primaryKey: () => set({ primary: true }),
    autoIncrement: () => set({ autoIncrement: true }),
    notNull: () => set({ nullable: false }),
    unique: () => set({ unique: true }),
    unsigned: () => set({ unsigned: true }),
    defaultTo: ([value]: Value[]) =>
      set({ default: value instanceof Unknown && value.call ? sqlIn(value, "default") : literalDefault(value) }),
    // MySQL ignores a reference in a column's definition.
    "references onDelete onUpdate": () => undefined,
  };
  if (call.callback) call.invoke(call.callback, statement(sender, modifiers));
  return column;
}

function tableStatement(sender: Sender, table: string, isNew: boolean): Host {
  const parts: string[] = [];
  let isGuarded = false;
  const add = (sql: string): void => void parts.push(isNew ? sql : `ADD ${sql}`);
  const foreignKey = ([name, columns, parent, references]: Value[], call: Call): void => {
    const key: ForeignKeySpec = {
      name: asText(name),
      columns: asTexts(columns),
      table: asText(parent, "table"),
      references: asTexts(references),
    };
    const actions = {
      "onDelete onUpdate": ([action]: Value[], own: Call) =>
        void Object.assign(key, { [own.name]: asText(action, "action") }),
    };
    if (call.callback) call.invoke(call.callback, statement(sender, actions));
    add(foreignKeySql(key));
  };
  return statement(
    sender,
    {
      ifNotExists() {
        isGuarded = true;
      },
      addColumn: (args, call) => add(columnSql(readColumn(sender, args, call))),
      addPrimaryKeyConstraint: ([, columns]) => add(keySql({ kind: "primary", parts: asTexts(columns) })),
      addUniqueConstraint: ([name, columns]) =>
        add(keySql({ kind: "unique", name: asText(name), parts: asTexts(columns) })),
      addForeignKeyConstraint: foreignKey,
      modifyColumn: (args, call) => parts.push(CLAUSE.modify(readColumn(sender, args, call))),
      dropColumn: ([name]) => parts.push(CLAUSE.drop(asText(name))),
      renameColumn: ([from, to]) => parts.push(CLAUSE.rename(asText(from), asText(to, "new name"))),
      renameTo: ([name]) => parts.push(CLAUSE.renameTo(asText(name))),
      dropIndex: ([name]) => parts.push(CLAUSE.dropIndex(asText(name))),
      dropConstraint: ([name]) => parts.push(`DROP CONSTRAINT ${backquote(asText(name))}`),
    },
    () => (isNew ? sender.createTable(table, parts, "", isGuarded) : sender.alter(table, parts)),
  );
}

/** A statement that is described by its calls' arguments alone. */
function simpleStatement(sender: Sender, calls: string, finish: (given: Options) => void): Host {
  const given = new Dict();
  const remember = ([value = true]: Value[], { name }: Call): void =>
    void given.set(name, name === "column" ? [...asList(given.get(name)), value] : value);
  return statement(sender, { [calls]: remember }, () => finish(new Options(given)));
}

export function makeKysely(sender: Sender): Host {
  const schema = builder("Kysely's schema builder", {
    "createTable alterTable": ({ name, args }) =>
      tableStatement(sender, asText(args[0], "table"), name === "createTable"),
    dropTable: ({ args }) =>
      simpleStatement(sender, "ifExists cascade", (given) =>
        sender.dropTable(asText(args[0], "table"), given.has("ifExists")),
      ),
    createIndex: ({ args }) =>
      simpleStatement(sender, "on column columns unique", (given) =>
        sender.send(
          createIndexSql(given.text("on"), {
            kind: given.has("unique") ? "unique" : "index",
            name: asText(args[0]),
            parts: [...given.texts("column"), ...given.texts("columns")],
          }),
        ),
      ),
    dropIndex: ({ args }) =>
      simpleStatement(sender, "on", (given) => sender.send(dropIndexSql(given.text("on"), asText(args[0])))),
  });
  const transaction = builder("a transaction", { execute: (call) => call.yield(host) });
  const host: Host = builder(
    "the connection",
    { schema, transaction: () => transaction },
    {
      other: startingQueries(
        /^(select(No)?From|(insert|replace|merge)Into|updateTable|deleteFrom|with(Recursive)?|fn|dynamic)$/,
        () => rowBuilder("a query"),
      ),
    },
  );
  return host;
}
