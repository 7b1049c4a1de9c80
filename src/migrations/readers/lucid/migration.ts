import { alike, byName } from "../../../base/collections.js";
import { asText, type Call, settle } from "../../code/call.js";
import type { Evaluator } from "../../code/evaluator.js";
import { codeReader, runStep } from "../../code/framework.js";
import { packageWith } from "../../code/hosts/builders.js";
import { sqlValue } from "../../code/hosts/sql.js";
import { exportedMigrations, javascript } from "../../code/languages/javascript.js";
import { builder, Dict, Host, type Native, UNKNOWN, type Value } from "../../code/values.js";
import { NotKnown } from "../../sending/unknown.js";
import { withBindings } from "../common/bindings.js";
import { callEach, camelCase, modelLine, quoted } from "../common/spellings.js";
import { KNEX_WORDS, makeKnex } from "../knex/connection.js";

/** A method that is another object's, perhaps under another name. */
const lent =
  (owner: Value, name: string): Native =>
  (call: Call) =>
    call.evaluator.calls.method(owner, call.with(call.args, name));

/** Lucid's query client, which is a thin layer over Knex. */
function queryClient(knex: Host, evaluator: Evaluator): Host {
  const rawQuery: Native = (call) => {
    const query = lent(knex, "raw")(call) ?? undefined;
    if (query instanceof Host) query.members.exec = () => settle(query, evaluator);
    return query;
  };
  const client: Host = builder(
    "the connection",
    {
      rawQuery,
      knexRawQuery: lent(knex, "raw"),
      raw: ({ args }) => sqlValue(withBindings(args[0], args[1])),
      ...alike(["ref", "from", "table"], (call) => lent(knex, call.name)(call)),
      ...alike(["query", "insertQuery", "knexQuery", "modelQuery"], lent(knex, "queryBuilder")),
      ...alike(["getReadClient", "getWriteClient"], () => knex),
      truncate: ({ args }) => evaluator.sender.truncate(asText(args[0], "table")),
      columnsInfo: (call) => lent(call.invoke(knex, call.args[0]), "columnInfo")(call.with(call.args.slice(1))),
      transaction: (call) => (call.callback ? call.yield(client) : client),
      connection: ({ args }) => {
        if (args.length > 0) throw new NotKnown("it names a connection, which may be to another database");
        return client;
      },
      ...alike(
        [
          "commit",
          "rollback",
          "getAllTables",
          "getAllViews",
          "getPrimaryKeys",
          "getAdvisoryLock",
          "releaseAdvisoryLock",
        ],
        () => UNKNOWN,
      ),
    },
    { other: (name) => (name === "schema" ? knex.find(name) : undefined) },
  );
  return client;
}

/** The class `BaseSchema`. Each use of `schema`, and each `defer`, waits in line until the step has returned. */
function baseClass(knex: Host, db: Host, evaluator: Evaluator, queue: (() => Value)[]): Host {
  const queuedSchema = (): Value => {
    const schema = knex.find("schema");
    queue.push(() => settle(schema, evaluator));
    return schema;
  };
  return builder(
    "Lucid's migration",
    {
      db,
      now: lent(knex.find("fn"), "now"),
      raw: lent(knex, "raw"),
      knex: lent(knex, "queryBuilder"),
      defer: (call) => void queue.push(evaluator.sender.postpone(() => call.yield(db))),
    },
    { other: (name) => (name === "schema" ? queuedSchema() : name === "dryRun" ? false : undefined) },
  );
}

export const read = codeReader({
  language: javascript,
  spelling: {
    migration: callEach("ts", (sql) => `this.schema.raw(${quoted(sql)});`),
    placement: "If that is inside a table's callback, take it out, and put this after the callback.",
    keepColumn: modelLine(
      "ts",
      (field, column) => `@column({ columnName: "${column}" })\ndeclare ${camelCase(field)}: …;`,
    ),
  },
  words: { ...KNEX_WORDS, settings: /^(connectionName|mode)$/ },
  prepare: async () => (evaluator, direction) => {
    const queue: (() => Value)[] = [];
    const knex = makeKnex(evaluator);
    const db = queryClient(knex, evaluator);
    const BaseSchema = baseClass(knex, db, evaluator, queue);
    const modules = byName<Value>({
      "@adonisjs/lucid/schema": packageWith("@adonisjs/lucid", { BaseSchema }),
      "@ioc:Adonis/Lucid/Schema": Dict.of({ default: BaseSchema }),
      ...alike(["@adonisjs/lucid/services/db", "@ioc:Adonis/Lucid/Database"], Dict.of({ default: db })),
    });
    evaluator.bindings = { module: (specifier) => modules[specifier] };
    for (const migration of exportedMigrations(evaluator)) runStep(evaluator, migration, direction);
    // What is deferred may add to the line.
    for (const send of queue) send();
  },
});
