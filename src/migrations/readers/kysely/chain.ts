// Kysely's builders never change: each call gives a new one, which holds the calls so far.

import { alike, wordSet } from "../../../base/collections.js";
import type { Call } from "../../code/call.js";
import { builder, Host, type Native, UNKNOWN, type Value } from "../../code/values.js";
import type { Sender, Site } from "../../sending/sender.js";
import { NotKnown } from "../../sending/unknown.js";

export const LABEL = "Kysely's schema builder";

export class Chain {
  constructor(readonly calls: readonly Call[] = []) {}

  has(name: string): boolean {
    return this.named(name).length > 0;
  }

  named(...names: string[]): Call[] {
    return this.calls.filter(({ name }) => names.includes(name));
  }

  /** The first argument of the last call of this name. */
  value(name: string): Value {
    return this.named(name).at(-1)?.args[0];
  }
}

const CHAINS = new WeakMap<Host, Chain>();

function chainBuilder(names: Iterable<string>, chain: Chain, extend: (longer: Chain) => Host): Host {
  const host: Host = builder(LABEL, {
    ...alike(names, (call) => extend(new Chain([...chain.calls, call]))),
    $call: (call) => call.invoke(call.args[0], host),
  });
  CHAINS.set(host, chain);
  return host;
}

/** The calls on the builder that the callback at `position` returns. `names` are that builder's methods. */
export function describedBy(call: Call, position: number, names: string): Chain {
  const callback = call.args[position];
  if (callback === undefined) return new Chain();
  const start = (chain: Chain): Host => chainBuilder(wordSet(names), chain, start);
  const built = call.invoke(callback, start(new Chain()));
  const chain = built instanceof Host && CHAINS.get(built);
  if (!chain) throw new NotKnown("which builder its callback returns is not known");
  return chain;
}

/** A statement stands at the whole chain that ends in this call, which is what advice replaces. */
function wholeChain({ site, node }: Call): Site {
  if (!node || node.end !== site.at.end) return site;
  const at = { ...site.at, start: node.start };
  return { ...site, at, callers: [...(site.callers ?? []).slice(0, -1), at] };
}

/** A builder with these methods, whose `execute` hands its calls to `send`. */
export function statement(sender: Sender, names: readonly string[], send: (chain: Chain) => void): Host {
  const start = (chain: Chain): Host => {
    const keep = sender.promise();
    const host = chainBuilder(names, chain, (longer) => {
      keep();
      return start(longer);
    });
    const execute = (call: Call): Value => {
      keep();
      sender.resume(wholeChain(call), () => send(chain));
      return UNKNOWN;
    };
    const compile: Native = (call) => {
      const traits = { settle: () => execute(call) };
      return new Host("a query", { sql: new Host("a query", {}, traits) }, traits);
    };
    Object.assign(host.members, { execute, compile });
    const { site } = sender;
    host.traits.settle = () => {
      keep();
      sender.unread({ cause: "call", detail: "it is awaited, but Kysely sends nothing without `execute`" }, site);
      return host;
    };
    return host;
  };
  return start(new Chain());
}
