// What the languages' methods of lists and maps are made from.

import type { Answer } from "../../../base/answer.js";
import { not } from "../../../base/answer.js";
import { LIMITS } from "../../../base/limits.js";
import type { Call } from "../call.js";
import type { Evaluator } from "../evaluator.js";
import { Exit } from "../flow.js";
import { asKey } from "../members.js";
import { callUnseen } from "../unseen.js";
import {
  Closure,
  Dict,
  FROZEN,
  isNothing,
  isOpaque,
  limitListLength,
  oneOf,
  truthValue,
  UNKNOWN,
  UNSURE,
  unsure,
  type Value,
} from "../values.js";
import type { Method } from "./library.js";

/** A new list that is as sure as the one which it was made from. */
export const like = (list: Value[], model: Value[]): Value[] => unsure(list, UNSURE.get(model));

export const mapAlike = (items: Value[], change: (item: Value) => Value): Value[] => like(items.map(change), items);

export function joinLists(lists: readonly Value[][]): Value[] {
  limitListLength(lists.reduce((sum, { length }) => sum + length, 0));
  return lists.reduce(like, lists.flat());
}

export function extend(list: Value[], more: Value[], { flow }: Evaluator): Value[] {
  flow.push(list, more);
  return like(list, more);
}

/** One level. An unknown item may be a list. */
export function flatten(items: Value[]): Value[] {
  const lists = items.map((item) => (Array.isArray(item) ? item : isOpaque(item) ? unsure([item], "partial") : [item]));
  return like(joinLists(lists), items);
}

/** The arguments that a language gives to a callback. */
export type Passing = (item: Value, index: Value, items: Value[]) => Value[];

/** Calls a call's callback with each item. `take` gives what is kept of each round. */
export function mapItems(
  items: Value[],
  call: Call,
  passing: Passing,
  take = (_item: Value, result: Value): Value => result,
): Value[] {
  const { evaluator, args } = call;
  const callback = call.block ?? args[0];
  if (items.length === 0 && callback instanceof Closure)
    evaluator.skip([callback.syntax], call.operands, callback.scope);
  // In Ruby, a symbol names a method.
  const apply = (item: Value, index: Value): Value =>
    typeof call.block === "string"
      ? evaluator.calls.method(item, call.with([], call.block).withoutBlock())
      : call.invoke(callback, ...passing(item, index, items));
  return evaluator.flow.each(items, (item, index) => take(item, apply(item, index)));
}

/** The items for which a callback gives `wanted`. With `isFirst`, it stops at the first that surely does. */
function select(items: Value[], call: Call, passing: Passing, wanted: boolean, isFirst = false): Value[] {
  const { evaluator } = call;
  const kept: Value[] = [];
  let isFound = false;
  const rounds = mapItems(items, call, passing, (item, result) => {
    const truth = evaluator.isTrue(result);
    if (truth === !wanted) return undefined;
    kept.push(item);
    if (truth === undefined) unsure(kept, "doubtful");
    isFound ||= truth !== undefined && item !== UNKNOWN && !UNSURE.has(items);
    if (isFirst && truth === undefined) evaluator.flow.perhaps(stop);
    return isFirst && truth !== undefined ? stop() : undefined;
  });
  return isFirst && isFound ? kept : like(kept, rounds);
}

/** Ends the loop under way. */
export function stop(): never {
  throw new Exit("break", undefined);
}

export const hasAny = (items: Value[]): Answer => (UNSURE.has(items) ? undefined : items.length > 0);

export const isEmpty: Method<Value[]> = (items) => truthValue(not(hasAny(items)));
export const sizeOf: Method<Value[]> = (items) => (UNSURE.has(items) ? UNKNOWN : items.length);
export const firstOf = (items: Value[]): Value => (UNSURE.has(items) ? oneOf([...items, UNKNOWN]) : items[0]);
export const reversed = (items: Value[]): Value[] => like(items.toReversed(), items);
export const copy = (items: Value[]): Value[] => like([...items], items);

/** The methods that take a callback. */
export function iterating(
  passing: Passing,
): Record<"each" | "map" | "flatMap" | "filter" | "reject" | "find" | "some" | "every", Method<Value[]>> {
  const exists = (items: Value[], call: Call, wanted: boolean): Answer =>
    hasAny(select(items, call, passing, wanted, true));
  return {
    each: (items, call) => mapItems(items, call, passing) && items,
    map: (items, call) => mapItems(items, call, passing),
    flatMap: (items, call) => flatten(mapItems(items, call, passing)),
    filter: (items, call) => select(items, call, passing, true),
    reject: (items, call) => select(items, call, passing, false),
    find: (items, call) => firstOf(select(items, call, passing, true, true)),
    some: (items, call) => truthValue(exists(items, call, true)),
    every: (items, call) => truthValue(not(exists(items, call, false))),
  };
}

/** `start` holds the first total, if one is given. */
export function reduce(items: Value[], call: Call, start: Value[]): Value {
  const { flow } = call.evaluator;
  const state = Dict.of({ total: start.length > 0 ? start[0] : firstOf(items) });
  const rest = start.length > 0 || UNSURE.has(items) ? items : items.slice(1);
  const add = (item: Value): Value =>
    call.invoke(call.block ?? call.args[0], state.get("total"), item, UNKNOWN, UNKNOWN);
  flow.each(rest, (item) => void flow.set(state, "total", add(item)));
  return state.get("total");
}

/** Undefined unless every language would sort them alike. */
export const sorted = (items: Value[]): Value[] | undefined =>
  items.every((item) => typeof item === "string" && /^[a-z_][ -~]*$/i.test(item))
    ? like(items.toSorted(), items)
    : undefined;

/** A method that puts a list into another order. */
export const reordering =
  (order: (items: Value[]) => Value[] | undefined, isInPlace: boolean): Method<Value[]> =>
  (items, call) => {
    const result = order(items);
    if (!result || (isInPlace && !call.evaluator.flow.owns(items))) return callUnseen(items, call);
    return isInPlace ? Object.assign(items, result) : result;
  };

/** Items may equal each other, unless they are plain values, or tuples of them that plainly differ. */
export function distinct(items: Value[]): Value[] {
  const isPlain = (item: Value): boolean => typeof item === "string" || typeof item === "number";
  const isTuple = (item: Value): boolean => Array.isArray(item) && !UNSURE.has(item) && item.every(isPlain);
  const isSure = items.every(isPlain) || (items.every(isTuple) && new Set(items.map(String)).size === items.length);
  return unsure(like([...new Set(items)], items), isSure ? undefined : "doubtful");
}

export function frozen(value: Value): Value {
  if (typeof value === "object" && value !== null) FROZEN.add(value);
  return value;
}

/** Later entries win. */
export function mergeMaps(target: Dict, others: readonly Value[], { flow }: Evaluator): Dict {
  for (const other of others.filter((one) => !isNothing(one))) {
    if (!(other instanceof Dict) || other.isPartial) {
      target.isPartial = true;
      for (const [key, value] of target) flow.set(target, key, oneOf([value, UNKNOWN]));
    }
    if (other instanceof Dict) for (const [key, value] of other) flow.set(target, key, value);
  }
  return target;
}

/** An entry's value, or `fallback` where there is none. */
export function entryOr(map: Dict, written: Value, fallback: () => Value, evaluator: Evaluator): Value {
  const key = asKey(written);
  const isPlain = (typeof key === "string" || typeof key === "number") && !evaluator.blurredTexts.has(key);
  if (isPlain && !map.isPartial) return map.has(String(key)) ? map.get(String(key)) : fallback();
  const value = evaluator.member(map, key) ?? UNKNOWN;
  return isOpaque(value) ? oneOf([value, evaluator.flow.perhaps(fallback), UNKNOWN]) : value;
}

/** Takes an entry out of a map, and gives its value. */
export const takeEntry: Method<Dict> = (map, call) => {
  const { evaluator } = call;
  const [key, fallback = null] = call.args;
  if (typeof key !== "string" || !evaluator.flow.owns(map)) return callUnseen(map, call);
  const value = entryOr(map, key, () => fallback, evaluator);
  map.delete(key);
  return value;
};

/** A long range is taken for one of rows. */
export const range = (from: Value, to: Value): Value[] =>
  Number.isInteger(from) && Number.isInteger(to) && Number(to) - Number(from) <= LIMITS.listLength
    ? Array.from({ length: Number(to) - Number(from) }, (_, step) => Number(from) + step)
    : unsure([], "partial");
