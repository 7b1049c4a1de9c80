import { alike } from "../../../base/collections.js";
import { backquote } from "../../../sql/print.js";
import { Arguments, asList, asText, asTexts, type Call } from "../../code/call.js";
import type { Evaluator } from "../../code/evaluator.js";
import { chained, startingQueries } from "../../code/hosts/builders.js";
import { knownSql, literalDefault } from "../../code/hosts/sql.js";
import { builder, Dict, Host, Unknown } from "../../code/values.js";
import type { Sender } from "../../sending/sender.js";
import { CLAUSE, type ColumnSpec, columnSql, type ForeignKeySpec, foreignKeySql, keySql } from "../../sending/specs.js";

const LABEL = "Kysely's schema builder";

type Steps = Record<string, (call: Call) => unknown>;

/** Awaiting or executing it sends what `finish` makes of its calls. */
function statement(sender: Sender, steps: Steps, finish: () => void): Host {
  const [keep, send] = [sender.promise(), sender.postpone(finish)];
  const run = (): void => {
    keep();
    send();
  };
  const host = chained(LABEL, steps, { settle: run });
  host.members.execute = run;
  host.members.compile = () => new Host("a query", { sql: host }, { settle: run });
  return host;
}

function readColumn(call: Call): ColumnSpec {
  const [name, type] = call.args;
  const column: ColumnSpec = { name: asText(name), type: knownSql(type, "type") };
  const set = (values: Partial<ColumnSpec>): void => void Object.assign(column, values);
  const modifiers: Steps = {
    primaryKey: () => set({ primary: true }),
    autoIncrement: () => set({ autoIncrement: true }),
    notNull: () => set({ nullable: false }),
    unique: () => set({ unique: true }),
    unsigned: () => set({ unsigned: true }),
    defaultTo: ({ args: [value] }) =>
      set({ default: value instanceof Unknown && value.call ? knownSql(value, "default") : literalDefault(value) }),
    // MySQL ignores a reference in a column's definition.
    ...alike(["references", "onDelete", "onUpdate"], () => undefined),
  };
  if (call.callback) call.invoke(call.callback, chained(LABEL, modifiers));
  return column;
}

function readForeignKey(call: Call): ForeignKeySpec {
  const [name, columns, parent, references] = call.args;
  const key = {
    name: asText(name),
    columns: asTexts(columns),
    table: asText(parent, "table"),
    references: asTexts(references),
  };
  const setAction = (own: Call): unknown => Object.assign(key, { [own.name]: asText(own.args[0], "action") });
  if (call.callback) call.invoke(call.callback, chained(LABEL, { onDelete: setAction, onUpdate: setAction }));
  return key;
}

function tableStatement(sender: Sender, table: string, isNew: boolean): Host {
  const parts: string[] = [];
  let isGuarded = false;
  const add = (sql: string): void => void parts.push(isNew ? sql : `ADD ${sql}`);
  const steps: Steps = {
    ifNotExists() {
      isGuarded = true;
    },
    addColumn: (call) => add(columnSql(readColumn(call))),
    addPrimaryKeyConstraint: ({ args }) => add(keySql({ kind: "primary", parts: asTexts(args[1]) })),
    addUniqueConstraint: ({ args }) => add(keySql({ kind: "unique", name: asText(args[0]), parts: asTexts(args[1]) })),
    addForeignKeyConstraint: (call) => add(foreignKeySql(readForeignKey(call))),
    modifyColumn: (call) => parts.push(CLAUSE.modify(readColumn(call))),
    dropColumn: ({ args }) => parts.push(CLAUSE.drop(asText(args[0]))),
    renameColumn: ({ args }) => parts.push(CLAUSE.rename(asText(args[0]), asText(args[1], "new name"))),
    renameTo: ({ args }) => parts.push(CLAUSE.renameTo(asText(args[0]))),
    dropIndex: ({ args }) => parts.push(CLAUSE.dropIndex(asText(args[0]))),
    dropConstraint: ({ args }) => parts.push(`DROP CONSTRAINT ${backquote(asText(args[0]))}`),
  };
  return statement(sender, steps, () =>
    isNew ? sender.createTable(table, parts, "", isGuarded) : sender.alter(table, parts),
  );
}

/** A statement that is described by its calls' arguments alone. */
function simpleStatement(sender: Sender, calls: string[], finish: (given: Arguments) => void): Host {
  const given = new Dict();
  const remember = ({ name, args: [value = true] }: Call): unknown =>
    given.set(name, name === "column" ? [...asList(given.get(name)), value] : value);
  return statement(sender, alike(calls, remember), () => finish(new Arguments(given)));
}

const QUERY_STARTS =
  /^(select(No)?From|(insert|replace|merge)Into|updateTable|deleteFrom|with(Recursive)?|fn|dynamic)$/;

export function makeKysely(evaluator: Evaluator): Host {
  const { sender } = evaluator;
  const schema = builder(LABEL, {
    ...alike(["createTable", "alterTable"], ({ name, args }) =>
      tableStatement(sender, asText(args[0], "table"), name === "createTable"),
    ),
    dropTable: ({ args }) =>
      simpleStatement(sender, ["ifExists", "cascade"], (given) =>
        sender.dropTable(asText(args[0], "table"), given.has("ifExists")),
      ),
    createIndex: ({ args }) =>
      simpleStatement(sender, ["on", "column", "columns", "unique"], (given) => {
        const kind = given.has("unique") ? "unique" : "index";
        const parts = [...given.texts("column"), ...given.texts("columns")];
        sender.createIndex(given.text("on"), { kind, name: asText(args[0]), parts });
      }),
    dropIndex: ({ args }) =>
      simpleStatement(sender, ["on"], (given) => sender.dropIndex(given.text("on"), asText(args[0]))),
  });
  const transaction = builder("a transaction", { execute: (call) => call.yield(host) });
  const other = startingQueries(QUERY_STARTS, evaluator);
  const host: Host = builder("the connection", { schema, transaction: () => transaction }, { other });
  return host;
}
