// Kysely's connection, and its `sql` tag.

import { alike, wordSet } from "../../../base/collections.js";
import { asText, settle } from "../../code/call.js";
import type { Evaluator } from "../../code/evaluator.js";
import { chained, rowBuilder, startingQueries } from "../../code/hosts/builders.js";
import { literalSql, sendRaw, sendUpdate } from "../../code/hosts/sql.js";
import { itemsOf } from "../../code/members.js";
import { builder, Dict, Host, joinItems, type Native, UNKNOWN, UNSURE, unsure, type Value } from "../../code/values.js";
import { tableSql } from "../../sending/specs.js";
import { NotKnown } from "../../sending/unknown.js";
import { type Naming, SchemaModule } from "./statements.js";

const QUERY_STARTS = /^(select(No)?From|mergeInto|with(Recursive)?|fn|dynamic|case)$/;
const SAME_CONNECTION = wordSet("withTables $extendTables $omitTables $pickTables");
const TRANSACTION_STEPS = wordSet("commit rollback savepoint rollbackToSavepoint releaseSavepoint");

export function sqlTag({ sender }: Evaluator, naming: Naming): Host {
  const fragment = (sql: Value): Host => {
    const send = (): Value => sendRaw(sender, sql);
    const methods: Record<string, Native> = {
      execute: send,
      compile: () => new Host("a query", { sql }, { settle: send }),
      ...alike(["as", "$castTo", "$notNull"], () => host),
    };
    const host: Host = new Host("an expression", methods, { sql });
    return host;
  };
  const named: Native = ({ args }) =>
    fragment(args.every((part) => typeof part === "string") ? tableSql(naming(args.join("."))) : UNKNOWN);
  const valueSql = (value: Value): Value => (value instanceof Host ? value : (literalSql(value) ?? UNKNOWN));
  const raw: Native = ({ args }) => fragment(args[0]);
  const methods: Record<string, Native> = {
    raw,
    ...alike(["ref", "table", "id"], named),
    ...alike(["lit", "val", "literal", "value"], ({ args }) => fragment(args[0] === null ? "NULL" : valueSql(args[0]))),
    join({ args: [list, separator] }) {
      const items = itemsOf(list, "values");
      const between = separator instanceof Host ? separator.traits.sql : (separator ?? ", ");
      return fragment(joinItems(unsure(items.map(valueSql), UNSURE.get(items)), between));
    },
  };
  return new Host("sql", methods, { call: raw });
}

/** `database` is what `withSchema` puts before each table. */
export function makeKysely(evaluator: Evaluator, naming: Naming = (name) => name, database = ""): Host {
  const { sender } = evaluator;
  const tableOf = (name: Value): Value => (typeof name === "string" ? naming(database + name.split(" ")[0]) : name);
  const writing =
    (verb: "insert" | "delete"): Native =>
    ({ args }) => {
      sender.write(verb, tableOf(args[0]));
      return rowBuilder(evaluator);
    };
  const updateTable: Native = ({ args: [table] }) => {
    const query: Host = rowBuilder(evaluator, {
      set({ args: [values, value] }) {
        const given = typeof values === "string" ? Dict.of({ [values]: value }) : values;
        const pairs = given instanceof Dict ? [...given] : [];
        sendUpdate(sender, tableOf(table), new Dict(pairs.map(([column, own]) => [naming(column), own])));
        return query;
      },
    });
    return query;
  };
  const session: Native = () => {
    const own = chained(
      "a transaction",
      alike(["setIsolationLevel", "setAccessMode"], () => undefined),
    );
    own.members.execute = (call) => (call.callback ? call.yield(host) : host);
    return own;
  };
  const host: Host = builder(
    "the connection",
    {
      schema: new SchemaModule(sender, naming, database).host(),
      withSchema: ({ args }) => makeKysely(evaluator, naming, `${asText(args[0], "database")}.`),
      ...alike(SAME_CONNECTION, () => host),
      ...alike(["transaction", "startTransaction", "connection"], session),
      ...alike(TRANSACTION_STEPS, session),
      ...alike(["insertInto", "replaceInto"], writing("insert")),
      deleteFrom: writing("delete"),
      updateTable,
      introspection: builder(
        "the connection",
        alike(["getTables", "getSchemas", "getMetadata"], () => UNKNOWN),
      ),
      executeQuery({ args: [query] }) {
        if (!(query instanceof Host && query.traits.settle))
          throw new NotKnown("its query is not one that was built here");
        return settle(query, evaluator);
      },
    },
    { other: startingQueries(QUERY_STARTS, evaluator) },
  );
  return host;
}
