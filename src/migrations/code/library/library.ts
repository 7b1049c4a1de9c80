import { byName } from "../../../base/collections.js";
import { HOLE } from "../../sending/unknown.js";
import type { Call } from "../call.js";
import { type ClassValue, Closure, Dict, type Native, Unknown, type Value } from "../values.js";

export type Method<Subject = Value> = (subject: Subject, call: Call) => Value;

/**
 * Methods by their names and shapes: `join/1` takes one argument, `each/0&` none and a block, and `push/*` any.
 * A call of another shape may mean something else, so it is not worked out.
 */
export type Methods<Subject> = Record<string, Method<Subject>>;

export const methods = <Subject>(table: Methods<Subject>): Methods<Subject> => byName(table);

/** All that is worked out of one language. */
export interface Library {
  globals: Record<string, Value>;
  /** Functions of its standard packages, by their paths. */
  packages?: Record<string, Native>;
  /** What the language makes of a class once its body has run. */
  finishClass?(type: ClassValue): void;
  texts?: Methods<string>;
  /** Those that keep the known parts of a text meaningful, so they also apply to one with unknown parts. */
  tidying?: Methods<string>;
  lists?: Methods<Value[]>;
  maps?: Methods<Dict>;
  numbers?: Methods<number>;
  functions?: Methods<Closure | Native>;
  any?: Methods<Value>;
}

function tableFor(library: Library, subject: Value): Methods<never> | undefined {
  if (typeof subject === "string") return library.texts;
  if (typeof subject === "number") return library.numbers;
  if (subject instanceof Closure || typeof subject === "function") return library.functions;
  return Array.isArray(subject) ? library.lists : subject instanceof Dict ? library.maps : undefined;
}

export function findMethod(library: Library, subject: Value, { name, args, named, block }: Call): Method | undefined {
  const shape = `${name}/${named.size > 0 ? "named" : args.length}${block === undefined ? "" : "&"}`;
  const find = <Subject>(table: Methods<Subject> | undefined): Method<Subject> | undefined =>
    table?.[shape] ?? table?.[`${name}/*`];
  const text = subject instanceof Unknown && subject.text !== HOLE ? subject.text : subject;
  const tidy = typeof text === "string" && find(library.tidying);
  if (tidy) return (_, call) => tidy(text, call);
  return (find(tableFor(library, subject)) as Method | undefined) ?? find(library.any);
}
