// What the readers make their tools' objects from.

import { code } from "../../../base/text.js";
import type { Site } from "../../sending/sender.js";
import type { ColumnSpec, ForeignKeySpec } from "../../sending/specs.js";
import { isSchemaVerb, isVagueVerb } from "../../text/signs.js";
import type { Arguments, Call } from "../call.js";
import { handOver } from "../escape.js";
import type { Evaluator } from "../evaluator.js";
import { perhapsInvoke } from "../unseen.js";
import type { Native, Traits, Value } from "../values.js";
import { builder, Closure, Host, UNKNOWN, Unknown } from "../values.js";

/** A column as a table's callback describes it, and where. */
export interface DraftedColumn {
  spec: ColumnSpec;
  site: Site;
}

/** A live builder whose methods each give it back. */
export function chained(label: string, methods: Record<string, (call: Call) => unknown>, traits?: Traits): Host {
  const host = builder(label, {}, traits);
  for (const [name, work] of Object.entries(methods))
    host.members[name] = (call) => {
      work(call);
      return host;
    };
  return host;
}

/** A query, which only reads or writes rows. A call gives it back, and callbacks may run. */
export function rowBuilder({ vocabulary }: Evaluator, methods: Record<string, Native> = {}): Host {
  const pass: Native = (call) => {
    const [first] = call.args;
    if (vocabulary.has("applying", call.name) && first instanceof Unknown)
      handOver(call.args, code(first.path), call.evaluator);
    call.evaluator.sender.runDataCode();
    for (const value of [...call.args, call.block]) if (value instanceof Closure) perhapsInvoke(value, call);
    return host;
  };
  const other = (name: string): Value => {
    if (vocabulary.has("doors", name)) return Unknown.from({ kind: "live", label: "the connection" }, name);
    return /^(then|catch|finally)$/.test(name) || isSchemaVerb(name) || isVagueVerb(name) ? undefined : pass;
  };
  const host: Host = new Host("a query", methods, { isOpaque: true, other, settle: () => UNKNOWN });
  return host;
}

/** For a connection: the members that start a query. */
export function startingQueries(names: RegExp, evaluator: Evaluator, methods?: Record<string, Native>) {
  return (name: string): Value => (names.test(name) ? rowBuilder(evaluator, methods).find(name) : undefined);
}

/** A package of which syncguard supplies some members. */
export const packageWith = (name: string, members: Record<string, Value>, call?: Native): Host =>
  new Host(name, members, { call, other: (other) => new Unknown(other, new Unknown(name)) });

/** A foreign key's actions, from the options of these names. */
export function keyActions(given: Arguments, onDelete = "onDelete", onUpdate = "onUpdate"): Partial<ForeignKeySpec> {
  return { onDelete: given.maybeText(onDelete), onUpdate: given.maybeText(onUpdate) };
}
