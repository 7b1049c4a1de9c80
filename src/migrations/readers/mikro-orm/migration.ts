import { settle } from "../../code/call.js";
import { codeReader, rowBuilder, runStep } from "../../code/framework.js";
import { exportedMigrations, javascript, withBindings } from "../../code/languages/javascript.js";
import { builder, Host, type Native, type Value } from "../../code/values.js";
import { described } from "../../sending/inspector.js";
import type { Sender } from "../../sending/sender.js";
import { makeKnex } from "../knex/connection.js";
import { makeKysely } from "./kysely.js";
import { MIKRO_ORM } from "./spelling.js";

/** The class `Migration`. `addSql` waits until the step has returned, and `execute` does not. */
function baseClass(sender: Sender, queue: (() => Value)[]): Host {
  const execute = (sql: Value): Value => (sql instanceof Host && sql.traits.settle ? settle(sql) : sender.raw(sql));
  const atOnce: Native = ({ args }) => execute(args[0] instanceof Host ? args[0] : withBindings(args[0], args[1]));
  const builders = { getKnex: () => makeKnex(sender), getKysely: () => makeKysely(sender) };
  const manager: Host = rowBuilder("the entity manager", {
    ...builders,
    execute: atOnce,
    transactional: (call) => call.yield(manager),
  });
  return builder("MikroORM's migration", {
    ...builders,
    addSql: ({ args: [sql], site }) => void queue.push(() => sender.resume(site, () => execute(sql))),
    execute: atOnce,
    getEntityManager: () => manager,
    driver: manager,
    reset: () => void queue.splice(0),
  });
}

export const read = codeReader({
  language: javascript,
  spelling: MIKRO_ORM,
  prepare: async () => (evaluator, direction) => {
    const queue: (() => Value)[] = [];
    const library = described({ Migration: baseClass(evaluator.sender, queue) });
    evaluator.bindings = { module: (specifier) => (specifier.startsWith("@mikro-orm/") ? library : undefined) };
    for (const migration of exportedMigrations(evaluator))
      runStep(evaluator, migration, direction, [], direction === "down");
    for (const send of queue) send();
  },
});
