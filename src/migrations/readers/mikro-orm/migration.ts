import { alike } from "../../../base/collections.js";
import { settle } from "../../code/call.js";
import type { Evaluator } from "../../code/evaluator.js";
import { codeReader, runStep } from "../../code/framework.js";
import { packageWith, startingQueries } from "../../code/hosts/builders.js";
import { sendRaw } from "../../code/hosts/sql.js";
import { exportedMigrations, javascript } from "../../code/languages/javascript.js";
import { builder, Host, type Native, setting, UNKNOWN, type Value } from "../../code/values.js";
import { withBindings } from "../common/bindings.js";
import { callEach, camelCase, modelLine, quoted } from "../common/spellings.js";
import { KNEX_WORDS, makeKnex } from "../knex/connection.js";
import { makeKysely } from "../kysely/builder.js";

const ROW_METHODS =
  /^(find\w*|count|create|assign|persist\w*|remove\w*|flush|clear|insert\w*|upsert\w*|native\w+|populate|refresh|getReference|getRepository|repo|createQueryBuilder|qb)$/;

/** The class `Migration`. `addSql` waits until the step has returned, and `execute` does not. */
function baseClass(evaluator: Evaluator, queue: (() => Value)[]): Host {
  const { sender } = evaluator;
  const execute = (sql: Value): Value =>
    sql instanceof Host && sql.traits.settle ? settle(sql, evaluator) : sendRaw(sender, sql);
  const atOnce: Native = ({ args }) => execute(args[0] instanceof Host ? args[0] : withBindings(args[0], args[1]));
  const builders = { getKnex: () => makeKnex(evaluator), getKysely: () => makeKysely(evaluator) };
  const manager: Host = builder(
    "the entity manager",
    {
      ...builders,
      execute: atOnce,
      transactional: (call) => call.yield(manager),
      ...alike(["fork", "getConnection", "getDriver"], () => manager),
      getPlatform: () => setting("platform"),
    },
    { other: startingQueries(ROW_METHODS, evaluator) },
  );
  return builder("MikroORM's migration", {
    ...builders,
    addSql: ({ args: [sql] }) => void queue.push(sender.postpone(() => execute(sql))),
    execute: atOnce,
    getEntityManager: () => manager,
    driver: manager,
    ...alike(["isTransactional", "getQueries", "setTransactionContext"], () => UNKNOWN),
    reset: () => void queue.splice(0),
  });
}

export const read = codeReader({
  language: javascript,
  spelling: {
    migration: callEach("ts", (sql) => `this.addSql(${quoted(sql)});`),
    keepColumn: modelLine(
      "ts",
      (field, column) => `@Property({ fieldName: "${column}", … })\n${camelCase(field)}!: …;`,
    ),
  },
  words: KNEX_WORDS,
  prepare: async () => (evaluator, direction) => {
    const queue: (() => Value)[] = [];
    const library = packageWith("@mikro-orm", { Migration: baseClass(evaluator, queue) });
    evaluator.bindings = { module: (specifier) => (specifier.startsWith("@mikro-orm/") ? library : undefined) };
    for (const migration of exportedMigrations(evaluator)) runStep(evaluator, migration, direction);
    for (const send of queue) send();
  },
});
