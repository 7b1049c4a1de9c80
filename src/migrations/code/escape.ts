// What becomes of values that reach code which is not followed.

import { unique } from "../../base/collections.js";
import { HOLE, NotKnown } from "../sending/unknown.js";
import type { Evaluator } from "./evaluator.js";
import { textOfSql } from "./hosts/sql.js";
import { CodeScope } from "./scope.js";
import {
  Closure,
  classesOf,
  Dict,
  FROZEN,
  Host,
  isCallable,
  ObjectValue,
  OneOf,
  oneOf,
  UNKNOWN,
  Unknown,
  unsure,
  type Value,
} from "./values.js";

/** What a builder or a connection is called, if the value is one or was reached from one. */
export function liveLabel(value: Value): string | undefined {
  if (value instanceof Host) return value.traits.isLive ? value.label : undefined;
  if (value instanceof ObjectValue) return classesOf(value).map(liveLabel).find(Boolean);
  return value instanceof Unknown && value.origin?.kind === "live" ? value.origin.label : undefined;
}

function partsIn(value: Value): Iterable<Value> {
  if (value instanceof OneOf) return value.options;
  if (value instanceof ObjectValue) return [value.fields];
  return value instanceof Dict ? value.values() : Array.isArray(value) ? value : [];
}

const holdsParts = (value: Value): boolean => [...partsIn(value)].length > 0;

/** Some values, and all that they hold. */
function contentsOf(values: readonly Value[], evaluator: Evaluator): Value[] {
  const found = new Set(values);
  for (const value of found) for (const part of partsIn(value)) found.add(part);
  evaluator.spend(found.size / 10);
  return [...found];
}

export const isActive = (value: Value): boolean =>
  isCallable(value) || value instanceof Host || liveLabel(value) !== undefined;

/** Something that is not followed may change these values, so their lists and maps are unknown from now on. */
export function forget(values: readonly Value[], evaluator: Evaluator): Value[] {
  const all = contentsOf(values, evaluator);
  const { arraysAreValues } = evaluator.language;
  const fields = new Set<Value>(all.flatMap((value) => (value instanceof ObjectValue ? value.fields : [])));
  const hasActive = all.some(isActive);
  for (const value of all) {
    if (typeof value !== "object" || value === null || FROZEN.has(value) || (arraysAreValues && !fields.has(value)))
      continue;
    if (Array.isArray(value)) {
      // An item that is no function or builder may hold one.
      const active = hasActive ? value.filter((item) => isActive(item) || holdsParts(item)) : [];
      unsure(value, "partial").splice(0, value.length, ...(active.length > 0 ? [oneOf([...active, UNKNOWN])] : []));
    } else if (value instanceof Dict) {
      value.isPartial = true;
      for (const [key, item] of value) if (!isActive(item)) value.set(key, oneOf([item, UNKNOWN]));
    }
  }
  return all;
}

/** A list or a map that was changed in an unknown way may now hold these functions and builders. */
export function mayHold(holder: Value, values: readonly Value[], evaluator: Evaluator): void {
  const active = contentsOf(values, evaluator).filter(isActive);
  if (active.length === 0) return;
  const item = oneOf([...active, UNKNOWN]);
  for (const one of holder instanceof OneOf ? holder.options : [holder])
    if (Array.isArray(one) && !FROZEN.has(one)) unsure(one, "partial").push(item);
    else if (one instanceof Dict) one.set(`${HOLE}${one.size}`, item);
}

function reachedFrom(holder: Value | CodeScope): Iterable<Value | CodeScope> {
  if (holder instanceof CodeScope) return [holder.variables, holder.parent];
  return holder instanceof Closure ? [holder.scope] : partsIn(holder);
}

/** Texts have no identity here. So when one is changed in place, each text that may be the same one becomes unknown. */
export function forgetText(text: Value, evaluator: Evaluator): void {
  const isAnyText = text === UNKNOWN || text instanceof OneOf;
  if (!evaluator.language.hasMutableTexts || (typeof text !== "string" && !isAnyText)) return;
  const mayBeIt = (value: Value): boolean => typeof value === "string" && (isAnyText || value === text);
  const found = new Set<Value | CodeScope>(evaluator.calls.scopes);
  for (const holder of found) {
    for (const part of reachedFrom(holder)) found.add(part);
    if (Array.isArray(holder)) {
      for (const [index, item] of holder.entries()) if (mayBeIt(item)) holder[index] = UNKNOWN;
    } else if (holder instanceof Dict)
      for (const [key, item] of holder) if (mayBeIt(item)) evaluator.flow.set(holder, key, UNKNOWN);
  }
  evaluator.spend(found.size / 10);
}

/** Throws if the values hold a builder or a connection. Gives the functions among them. */
export function handOver(values: readonly Value[], receiver: string, evaluator: Evaluator): Closure[] {
  const all = forget(values, evaluator);
  const label = all.map(liveLabel).find(Boolean) ?? (all.some((value) => typeof value === "function") && "a function");
  if (label) {
    const tables = unique(
      all.filter(isActive).map((value) => (value instanceof Host ? value.traits.table : undefined)),
    );
    const error = new NotKnown(`it hands ${label} to ${receiver}, which cannot be seen`);
    error.onlyTable = tables.length === 1 ? tables[0] : undefined;
    throw error;
  }
  for (const value of all)
    if (typeof value === "string" || value instanceof Unknown) evaluator.net.expect(textOfSql(value));
  return all.filter((value) => value instanceof Closure);
}
