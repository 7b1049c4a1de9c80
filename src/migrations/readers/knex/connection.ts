import type { Column } from "../../../schema/table.js";
import { asText } from "../../code/call.js";
import { rowBuilder, startingQueries } from "../../code/framework.js";
import { withBindings } from "../../code/languages/javascript.js";
import {
  aliased,
  builder,
  Dict,
  Host,
  type Native,
  type Result,
  truthValue,
  UNKNOWN,
  type Value,
} from "../../code/values.js";
import { described, toDict } from "../../sending/inspector.js";
import { type Sender, sqlValue, textOfSql } from "../../sending/sender.js";
import { sized, tableSql } from "../../sending/specs.js";
import { KnexTable } from "./table.js";

/** A builder sends nothing until it is awaited or returned. */
export function deferred(
  label: string,
  sender: Sender,
  make: (later: (work: () => Result, isQuestion?: boolean) => Host) => Record<string, Native>,
): Host {
  const waiting: (() => Value)[] = [];
  const promises: (() => void)[] = [];
  const keep = (): void => {
    for (const kept of promises.splice(0)) kept();
  };
  const later = (work: () => Result, isQuestion = false): Host => {
    const { site } = sender;
    if (!isQuestion) promises.push(sender.promise());
    waiting.push(() => sender.resume(site, work));
    return host;
  };
  // Whoever takes its SQL sends it.
  const itself: Native = () => host;
  const host: Host = builder(
    label,
    { "toQuery toString compile transacting connection debug timeout": itself, ...make(later) },
    {
      discard: keep,
      settle() {
        keep();
        return waiting.splice(0).reduce<Value>((_, work) => work() ?? UNKNOWN, UNKNOWN);
      },
    },
  );
  return host;
}

function schemaBuilder(sender: Sender): Host {
  let database = "";
  const named = (value: Value): string => database + asText(value, "table");
  return deferred("Knex's schema builder", sender, (later) => ({
    withSchema: ({ args }) =>
      later(() => {
        database = `${asText(args[0], "database")}.`;
      }),
    "createTable createTableIfNotExists": (call) =>
      later(() => new KnexTable(named(call.args[0]), sender).create(call)),
    "table alterTable": (call) => later(() => new KnexTable(named(call.args[0]), sender).alter(call)),
    createTableLike: (call) =>
      later(() => {
        sender.send(`CREATE TABLE ${tableSql(named(call.args[0]))} LIKE ${tableSql(named(call.args[1]))}`);
        if (call.callback) new KnexTable(named(call.args[0]), sender).alter(call);
      }),
    "dropTable dropTableIfExists": ({ name, args }) =>
      later(() => sender.dropTable(named(args[0]), name !== "dropTable")),
    "dropView dropViewIfExists": ({ name, args }) =>
      later(() => sender.send(`DROP VIEW ${name === "dropView" ? "" : "IF EXISTS "}${tableSql(named(args[0]))}`)),
    renameTable: ({ args }) => later(() => sender.renameTable(named(args[0]), asText(args[1], "new name"))),
    hasTable: ({ args: [table] }) =>
      later(() => (typeof table === "string" ? truthValue(sender.schema.hasTable(named(table))) : UNKNOWN), true),
    hasColumn: ({ args: [table, column] }) =>
      later(
        () =>
          typeof table === "string" && typeof column === "string"
            ? truthValue(sender.schema.hasColumn(named(table), column))
            : UNKNOWN,
        true,
      ),
    raw: ({ args }) => later(() => sender.raw(withBindings(args[0], args[1]))),
  }));
}

function queryBuilder(sender: Sender, first: Value): Host {
  let table = first;
  const writing =
    (verb: "insert" | "update" | "delete"): Native =>
    () => {
      sender.write(verb, table);
      return host;
    };
  const describe = (column: Column): Value => [
    column.name,
    described({ type: column.type.name, nullable: column.nullable }),
  ];
  const host: Host = rowBuilder("a query", {
    "table from into": ({ args }) => {
      [table] = args;
      return host;
    },
    insert: writing("insert"),
    "increment decrement": writing("update"),
    update: ({ args: [values, value] }) => {
      sender.update(table, typeof values === "string" ? Dict.of({ [values]: value }) : values);
      return host;
    },
    "del delete": writing("delete"),
    truncate: ({ args: [own = table] }) => sender.truncate(asText(own, "table")),
    columnInfo: ({ args }) =>
      typeof table === "string" && args.length === 0
        ? toDict(sender.schema.list(table, ({ columns }) => columns, describe))
        : UNKNOWN,
  });
  return host;
}

const QUERY_STARTS =
  /^(select|first|pluck|columns?|distinct|count|min|max|sum|avg|from\w*|table|into|with(?!UserParams)\w*|where\w*|union\w*|insert|batchInsert|update|del(ete)?|truncate|queryBuilder)$/;

export function makeKnex(sender: Sender): Host {
  const raw: Native = ({ args, evaluator }) => {
    const sql = withBindings(args[0], args[1]);
    const { site } = sender;
    const itself: Native = () => query;
    const query: Host = new Host(
      "a raw query",
      aliased({ "toQuery toString transacting timeout options connection queryContext debug on": itself }),
      {
        sql,
        discard: () => evaluator.net.rework(textOfSql(args[0]), ""),
        settle: () => sender.resume(site, () => sender.raw(sql)),
      },
    );
    return query;
  };
  const functions = new Host("knex.fn", {
    now: ({ args: [precision] }) =>
      sqlValue(sized("CURRENT_TIMESTAMP", typeof precision === "number" ? precision : undefined)),
    uuid: () => sqlValue("(UUID())"),
  });
  const startQuery = startingQueries(QUERY_STARTS, () => queryBuilder(sender, undefined));
  const host: Host = builder(
    "the connection",
    {
      raw,
      fn: functions,
      ref: ({ args: [name] }) => (typeof name === "string" ? sqlValue(tableSql(name)) : UNKNOWN),
      transaction: (call) => (call.callback ? call.yield(host) : host),
      "commit rollback on isCompleted": () => UNKNOWN,
    },
    {
      call: ({ args }) => queryBuilder(sender, args[0]),
      other: (name) => (name === "schema" ? schemaBuilder(sender) : startQuery(name)),
    },
  );
  return host;
}
