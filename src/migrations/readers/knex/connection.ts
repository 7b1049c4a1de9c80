import { alike, wordSet } from "../../../base/collections.js";
import type { Column } from "../../../schema/table.js";
import type { Call } from "../../code/call.js";
import { asText } from "../../code/call.js";
import type { Evaluator } from "../../code/evaluator.js";
import { chained, rowBuilder } from "../../code/hosts/builders.js";
import { partialMap, Questions } from "../../code/hosts/questions.js";
import { sendRaw, sendUpdate, sqlValue, textOfSql } from "../../code/hosts/sql.js";
import { builder, Dict, Host, type Native, type Returned, UNKNOWN, type Value } from "../../code/values.js";
import type { Words } from "../../code/vocabulary.js";
import type { Sender } from "../../sending/sender.js";
import { sized, tableSql } from "../../sending/specs.js";
import { withBindings } from "../common/bindings.js";
import { KnexTable } from "./table.js";

/** It sends nothing until it is awaited or returned. */
function schemaBuilder(sender: Sender): Host {
  let database = "";
  const named = (value: Value): string => database + asText(value, "table");
  const questions = new Questions(sender.schema, named);
  const waiting: (() => Returned)[] = [];
  const promises: (() => void)[] = [];
  const ask = (work: Native) => (call: Call) => waiting.push(sender.postpone(() => work(call)));
  const later = (work: Native) => (call: Call) => {
    promises.push(sender.promise());
    ask(work)(call);
  };
  const keep = (): void => {
    for (const kept of promises.splice(0)) kept();
  };
  const settle = (): Value => {
    keep();
    const results = waiting.splice(0).map((work) => work());
    return results.at(-1) ?? UNKNOWN;
  };
  const table = (name: Value): KnexTable => new KnexTable(named(name), sender);
  const methods: Record<string, (call: Call) => unknown> = {
    // Whoever takes its SQL sends it.
    ...alike(["toQuery", "toString", "compile", "transacting", "connection", "debug", "timeout"], () => undefined),
    withSchema: later(({ args }) => {
      database = `${asText(args[0], "database")}.`;
    }),
    ...alike(
      ["createTable", "createTableIfNotExists"],
      later((call) => table(call.args[0]).create(call)),
    ),
    ...alike(
      ["table", "alterTable"],
      later((call) => table(call.args[0]).alter(call)),
    ),
    createTableLike: later((call) => {
      sender.send(`CREATE TABLE ${tableSql(named(call.args[0]))} LIKE ${tableSql(named(call.args[1]))}`);
      if (call.callback) table(call.args[0]).alter(call);
    }),
    dropTable: later(({ args }) => sender.dropTable(named(args[0]))),
    dropTableIfExists: later(({ args }) => sender.dropTable(named(args[0]), true)),
    dropView: later(({ args }) => sender.send(`DROP VIEW ${tableSql(named(args[0]))}`)),
    dropViewIfExists: later(({ args }) => sender.send(`DROP VIEW IF EXISTS ${tableSql(named(args[0]))}`)),
    renameTable: later(({ args }) => sender.renameTable(named(args[0]), asText(args[1], "new name"))),
    hasTable: ask(questions.hasTable),
    hasColumn: ask(questions.hasColumn),
    raw: later(({ args }) => sendRaw(sender, withBindings(args[0], args[1]))),
  };
  return chained("Knex's schema builder", methods, { discard: keep, settle });
}

function queryBuilder(evaluator: Evaluator, first: Value): Host {
  const { sender } = evaluator;
  let table = first;
  const writing =
    (verb: "insert" | "update" | "delete"): Native =>
    () => {
      sender.write(verb, table);
      return host;
    };
  const describe = ({ type, nullable }: Column): Value => partialMap({ type: type.name, nullable });
  const host: Host = rowBuilder(evaluator, {
    ...alike(["table", "from", "into"], ({ args }) => {
      [table] = args;
      return host;
    }),
    insert: writing("insert"),
    ...alike(["increment", "decrement"], writing("update")),
    update: ({ args: [values, value] }) => {
      sendUpdate(sender, table, typeof values === "string" ? Dict.of({ [values]: value }) : values);
      return host;
    },
    ...alike(["del", "delete"], writing("delete")),
    truncate: ({ args: [own = table] }) => sender.truncate(asText(own, "table")),
    columnInfo: ({ args }) =>
      typeof table === "string" && args.length === 0
        ? new Questions(sender.schema).columnsByName(table, describe)
        : UNKNOWN,
  });
  return host;
}

const QUERY_STARTS =
  /^(select|first|pluck|columns?|distinct|count|min|max|sum|avg|from\w*|table|into|with(?!UserParams)\w*|where\w*|union\w*|insert|batchInsert|update|del(ete)?|truncate|queryBuilder)$/;

export const KNEX_WORDS: Words = {
  settings: /^userParams$/,
  doors: /^(knex|(get|create)(Knex\w*|Kysely))$/,
  applying: /^modify$/,
  connections: /^knex$/i,
};

export function makeKnex(evaluator: Evaluator): Host {
  const { sender, net } = evaluator;
  const raw: Native = ({ args }) => {
    const sql = withBindings(args[0], args[1]);
    const send = sender.postpone(() => sendRaw(sender, sql));
    const passing = wordSet("toQuery toString transacting timeout options connection queryContext debug on");
    const discard = (): void => net.rework(textOfSql(args[0]), "");
    const query: Host = new Host(
      "a raw query",
      alike(passing, () => query),
      { sql, discard, settle: () => send() ?? UNKNOWN },
    );
    return query;
  };
  const functions = new Host("knex.fn", {
    now: ({ args: [precision] }) =>
      sqlValue(sized("CURRENT_TIMESTAMP", typeof precision === "number" ? precision : undefined)),
    uuid: () => sqlValue("(UUID())"),
  });
  const startQuery = (name: string): Value =>
    QUERY_STARTS.test(name) ? queryBuilder(evaluator, undefined).find(name) : undefined;
  const host: Host = builder(
    "the connection",
    {
      raw,
      fn: functions,
      ref: ({ args: [name] }) => (typeof name === "string" ? sqlValue(tableSql(name)) : UNKNOWN),
      transaction: (call) => (call.callback ? call.yield(host) : host),
      ...alike(["commit", "rollback", "on", "isCompleted"], () => UNKNOWN),
    },
    {
      call: ({ args }) => queryBuilder(evaluator, args[0]),
      other: (name) => (name === "schema" ? schemaBuilder(sender) : startQuery(name)),
    },
  );
  return host;
}
