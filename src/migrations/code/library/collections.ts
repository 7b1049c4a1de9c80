import { LIMITS } from "../../../base/limits.js";
import { count } from "../../../base/text.js";
import type { Call } from "../call.js";
import { areEqual, holdsItem } from "../equality.js";
import { itemsOf, readMember } from "../members.js";
import {
  aliased,
  Closure,
  Dict,
  HOLE,
  isNothing,
  joinItems,
  joinText,
  PastLimit,
  type Truth,
  truthValue,
  UNKNOWN,
  UNSURE,
  Unknown,
  unsure,
  type Value,
} from "../values.js";
import { type Method, TEXT_METHODS, TIDYING } from "./texts.js";

export function joinLists(lists: readonly Value[][]): Value[] {
  const all = lists.flat();
  if (all.length > LIMITS.listLength)
    throw new PastLimit(`it builds a list of more than ${count(LIMITS.listLength, "item")}`);
  for (const list of lists) unsure(all, UNSURE.get(list));
  return all;
}

export const flatten = (items: Value[]): Value[] =>
  unsure(joinLists(items.map((item) => (Array.isArray(item) ? item : [item]))), UNSURE.get(items));

/** Calls a call's callback with each item, and gives what `take` makes of the item and the result. */
function mapItems(items: Value[], call: Call, take = (_item: Value, result: Value): Value => result): Value[] {
  const { evaluator, callback } = call;
  // A block takes one argument, which it may take apart. A symbol names a method.
  const apply = (item: Value, index: Value): Value =>
    typeof callback === "string"
      ? evaluator.calls.method(item, call.with([], callback))
      : call.invoke(callback, ...(call.block && !call.name.endsWith("with_index") ? [item] : [item, index]));
  const forget = (): void =>
    void (callback instanceof Closure && evaluator.forgetAssigned(callback.syntax.body, callback.scope));
  return evaluator.flow.each(items, (item, index) => take(item, apply(item, index)), forget);
}

function filterItems(items: Value[], call: Call, wanted = true): Value[] {
  const tests = mapItems(items, call, (item, result) => [item, call.evaluator.isTrue(result)]) as [Value, Truth][];
  const kept = tests.filter(([item, truth]) => truth !== !wanted && item !== UNKNOWN);
  const isDoubtful = kept.some(([, truth]) => truth === undefined);
  return unsure(
    unsure(
      kept.map(([item]) => item),
      isDoubtful ? "doubtful" : undefined,
    ),
    UNSURE.get(tests),
  );
}

const sizeOf = (items: Value[]): Value => (UNSURE.has(items) ? UNKNOWN : items.length);

function hasAny(items: Value[]): Truth {
  const state = UNSURE.get(items);
  return items.length > 0 && state !== "doubtful" ? true : state ? undefined : false;
}

const firstOf = (items: Value[]): Value => (hasAny(items) === undefined ? UNKNOWN : items[0]);
const not = (truth: Truth): Value => (truth === undefined ? UNKNOWN : !truth);
const sameState = (list: Value[], like: Value[]): Value[] => unsure(list, UNSURE.get(like));

export const LIST_METHODS = aliased<Method<Value[]>>({
  "each forEach each_with_index each_pair reverse_each": (items, call) => {
    mapItems(call.name === "reverse_each" ? sameState(items.toReversed(), items) : items, call);
    return items;
  },
  "map collect": (items, call) => mapItems(items, call),
  "flatMap flat_map": (items, call) => flatten(mapItems(items, call)),
  "filter select find_all": (items, call) =>
    call.callback ? filterItems(items, call) : sameState(items.filter(Boolean), items),
  reject: (items, call) => filterItems(items, call, false),
  "find detect": (items, call) => firstOf(filterItems(items, call)),
  "some any?": (items, call) => truthValue(hasAny(call.callback ? filterItems(items, call) : items)),
  "none? empty? blank? isEmpty": (items, call) => not(hasAny(call.callback ? filterItems(items, call) : items)),
  "every all?": (items, call) => not(hasAny(filterItems(items, call, false))),
  "reduce inject": (items, call) => {
    let total = call.args.find((value) => value !== call.callback);
    const step = (item: Value): undefined => {
      total =
        total === undefined && call.args.length < 2 && !call.block ? item : call.invoke(call.callback, total, item);
    };
    call.evaluator.flow.each(items, step, () => undefined);
    return UNSURE.has(items) ? UNKNOWN : total;
  },
  "includes include? contains has": (items, { args: [item] }) => truthValue(holdsItem(items, item)),
  indexOf: (items, { args: [item] }) =>
    holdsItem(items, item) === undefined ? UNKNOWN : items.findIndex((one) => areEqual(one, item)),
  "length size count": (items, call) => sizeOf(call.callback ? filterItems(items, call) : items),
  "join implode": (items, { args: [separator = ""] }) => joinItems(items, separator),
  "push append add": (items, { args, evaluator }) => void evaluator.flow.push(items, args),
  extend: (items, { args: [more], evaluator }) => {
    evaluator.flow.push(items, itemsOf(more, "keys"));
    return sameState(items, itemsOf(more, "keys"));
  },
  concat: (items, { args }) => joinLists([items, flatten(args)]),
  "flat flatten": flatten,
  "reverse toReversed": (items) => sameState(items.toReversed(), items),
  "freeze dup copy to_a toArray all values uniq compact": (items) =>
    sameState(
      items.filter((item) => !isNothing(item)),
      items,
    ),
  "sort toSorted": (items) =>
    items.every((item) => typeof item === "string") ? sameState(items.toSorted(), items) : items,
  entries: (items) => itemsOf(items, "pairs"),
  first: firstOf,
  last: (items) => (UNSURE.has(items) ? UNKNOWN : items.at(-1)),
  slice: (items, { args: [from = 0, to = items.length] }) =>
    typeof from === "number" && typeof to === "number" && !UNSURE.has(items) ? items.slice(from, to) : UNKNOWN,
});

export function mergeMaps(target: Dict, others: readonly Value[]): Dict {
  for (const other of others) {
    if (other instanceof Dict) for (const entry of other) target.set(...entry);
    target.isPartial ||= other instanceof Unknown || (other instanceof Dict && other.isPartial);
  }
  return target;
}

export const MAP_METHODS = aliased<Method<Dict>>({
  keys: (map) => itemsOf(map, "keys"),
  values: (map) => itemsOf(map, "values"),
  "items entries to_a": (map) => itemsOf(map, "pairs"),
  "each each_pair map flat_map any? select": (map, call) => LIST_METHODS[call.name]?.(itemsOf(map, "pairs"), call),
  each_key: (map, call) => mapItems(itemsOf(map, "keys"), call),
  each_value: (map, call) => mapItems(itemsOf(map, "values"), call),
  "key? has_key? include? hasOwnProperty has": (map, { args: [key] }) => truthValue(holdsItem(map, key)),
  "get fetch": (map, { args: [key, fallback], evaluator }) => readMember(map, key, true, evaluator) ?? fallback,
  "pop delete": (map, { args: [key, fallback], evaluator }) => {
    const value = readMember(map, key, true, evaluator) ?? fallback;
    map.delete(String(key));
    return value;
  },
  setdefault: (map, { args: [key, fallback] }) =>
    map.get(String(key)) ?? map.set(String(key), fallback).get(String(key)),
  "merge dup copy freeze symbolize_keys": (map, { args }) => mergeMaps(new Dict(), [map, ...args]),
  "update merge!": (map, { args, named }) => mergeMaps(map, [...args, named]),
});

const UNITS = ["byte", "kilobyte", "megabyte", "gigabyte"];

export const NUMBER_METHODS = aliased<Method<number>>({
  ...Object.fromEntries(UNITS.map((unit, power) => [`${unit} ${unit}s`, (amount: number) => amount * 1024 ** power])),
  times: (amount, call) => mapItems(range(0, amount), call),
  "to_s toString": (amount) => String(amount),
});

/** A long range is taken for one of rows. */
export const range = (from: Value, to: Value): Value[] =>
  typeof from === "number" && typeof to === "number" && to - from <= LIMITS.listLength
    ? Array.from({ length: to - from }, (_, step) => from + step)
    : unsure([], "partial");

/** A method that most languages' texts, lists, maps or numbers have under this name. */
export function findMethod(subject: Value, name: string): Method | undefined {
  const tidy = TIDYING[name];
  if (tidy && typeof subject === "string") return () => tidy(subject);
  if (tidy && subject instanceof Unknown && subject.text !== HOLE) return () => joinText([tidy(subject.text)]);
  const table =
    typeof subject === "string"
      ? TEXT_METHODS
      : typeof subject === "number"
        ? NUMBER_METHODS
        : Array.isArray(subject)
          ? LIST_METHODS
          : subject instanceof Dict
            ? MAP_METHODS
            : undefined;
  return table?.[name] as Method | undefined;
}
