// CakePHP's own connection, which its migrations may reach beside the adapter.

import { alike, wordSet } from "../../../base/collections.js";
import { compareDialect } from "../../code/databases.js";
import type { Evaluator } from "../../code/evaluator.js";
import { rowBuilder } from "../../code/hosts/builders.js";
import { builder, type Host, type Native, setting, truthValue, UNKNOWN, Unknown } from "../../code/values.js";
import { sendsSql } from "../common/php-classes.js";

const QUERY_STARTS = wordSet("newQuery selectQuery insertQuery updateQuery deleteQuery insert update delete");
const HARMLESS = wordSet("config configName quote begin commit rollback getSchemaCollection");

export function cakeConnection(evaluator: Evaluator): Host {
  const host: Host = builder("the connection", {
    ...alike(["execute", "query", "prepare"], sendsSql),
    ...alike(QUERY_STARTS, (call) => evaluator.calls.method(rowBuilder(evaluator), call)),
    ...alike(HARMLESS, () => UNKNOWN),
    ...alike(["transactional", "disableConstraints"], (call) => call.yield(host)),
    getDriver: () => setting("driver"),
  });
  return host;
}

/** `$driver instanceof Postgres` is a test of the dialect. */
export const isInstance: Native = ({ args: [subject, type], evaluator }) => {
  const name = type instanceof Unknown ? /^Cake\\Database\\Driver\\(\w+)$/.exec(type.name)?.[1] : undefined;
  return name ? truthValue(compareDialect(subject, name.toLowerCase(), evaluator)) : UNKNOWN;
};
