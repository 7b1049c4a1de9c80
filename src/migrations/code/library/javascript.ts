import { alike, byName } from "../../../base/collections.js";
import { type Call, settle } from "../call.js";
import { areSame, holdsItem } from "../equality.js";
import { packageWith } from "../hosts/builders.js";
import { itemsOf } from "../members.js";
import { callUnseen } from "../unseen.js";
import {
  Closure,
  Dict,
  Host,
  isCallable,
  joinItems,
  joinText,
  type Native,
  truthValue,
  UNKNOWN,
  UNSURE,
  Unknown,
  type Value,
} from "../values.js";
import {
  copy,
  distinct,
  flatten,
  frozen,
  iterating,
  joinLists,
  like,
  mapAlike,
  mapItems,
  mergeMaps,
  reduce,
  reordering,
  reversed,
  sorted,
} from "./collections.js";
import { type Library, methods } from "./library.js";
import {
  endsWith,
  includes,
  indexOf,
  itself,
  lowerCase,
  replacing,
  splitText,
  startsWith,
  trim,
  upperCase,
  withText,
} from "./texts.js";

function settled(promises: Value, { evaluator }: Call): Value[] {
  return mapAlike(itemsOf(promises, "values"), (item) => settle(item, evaluator));
}

/** Promises are settled in the order of writing. Bluebird's has `each` and `map` too. */
export const PROMISE = packageWith(
  "Promise",
  {
    resolve: ({ args: [value], evaluator }) => settle(value, evaluator) ?? UNKNOWN,
    all: (call) => settled(call.args[0], call),
    allSettled: (call) => {
      settled(call.args[0], call);
      return UNKNOWN;
    },
    ...alike(["each", "map", "mapSeries"], (call) => {
      const items = settled(settle(call.args[0], call.evaluator), call);
      const results = mapItems(
        items,
        call.with(call.args.slice(1)),
        (item, index) => [item, index],
        (_, result) => settle(result, call.evaluator),
      );
      return call.name === "each" ? items : results;
    }),
  },
  (call) => {
    call.yield(
      ({ args: [value], evaluator }) => settle(value, evaluator),
      () => undefined,
    );
    return UNKNOWN;
  },
);

/** The keys of a list are its positions, as texts. */
const ofObject =
  (takes: "keys" | "values" | "pairs"): Native =>
  ({ args: [value] }) =>
    Array.isArray(value) && takes !== "values" ? UNKNOWN : copy(itemsOf(value, takes));

const hasKey = (map: Value, { args, evaluator }: Call): Value =>
  map instanceof Dict ? truthValue(holdsItem(map, args.at(-1), evaluator)) : UNKNOWN;

const { each, map, flatMap, filter, find, some, every } = iterating((item, index, items) => [item, index, items]);

const runHandler = (handler: Value, call: Call, ...args: Value[]): Value =>
  settle(call.invoke(handler, ...args), call.evaluator);

/** A CommonJS file's default export is the whole of it. */
export const defaultExport = (exported: Value): Value =>
  exported instanceof Dict ? (exported.get("default") ?? exported) : exported;

export const JAVASCRIPT: Library = {
  globals: byName<Value>({
    Promise: PROMISE,
    Object: packageWith("Object", {
      keys: ofObject("keys"),
      values: ofObject("values"),
      entries: ofObject("pairs"),
      freeze: ({ args: [value] }) => frozen(value),
      assign: (call) =>
        call.args[0] instanceof Dict
          ? mergeMaps(call.args[0], call.args.slice(1), call.evaluator)
          : callUnseen(UNKNOWN, call),
      hasOwn: (call) => hasKey(call.args[0], call),
    }),
    Array: packageWith("Array", {
      from: (call) =>
        call.args.length === 1 && !(call.args[0] instanceof Dict)
          ? copy(itemsOf(call.args[0], "values"))
          : callUnseen(UNKNOWN, call),
      isArray: ({ args: [value] }) =>
        value instanceof Unknown || value instanceof Host ? UNKNOWN : Array.isArray(value),
    }),
    Set: ({ args: [items] }) => distinct(itemsOf(items, "values")),
    String: ({ args: [value], evaluator }) => joinText([evaluator.asText(value)]),
    Boolean: ({ args: [value], evaluator }) => truthValue(evaluator.isTrue(value)),
    "#default": ({ args: [exported] }) => defaultExport(exported),
  }),
  tidying: methods({ "trim/0": trim, "toString/0": itself }),
  texts: methods({
    "toLowerCase/0": lowerCase,
    "toUpperCase/0": upperCase,
    "startsWith/1": startsWith,
    "endsWith/1": endsWith,
    "includes/1": includes,
    "indexOf/1": indexOf,
    "split/1": withText(splitText),
    "replace/2": replacing("first"),
    "replaceAll/2": replacing("all"),
    "concat/*": (text, { args }) => joinText([text, ...args]),
  }),
  numbers: methods({ "toString/0": String }),
  lists: methods({
    "forEach/1": (items, call) => void each(items, call),
    "map/1": map,
    "flatMap/1": flatMap,
    "filter/1": filter,
    "find/1": find,
    "some/1": some,
    "every/1": every,
    ...alike(["reduce/1", "reduce/2"], (items, call) => reduce(items, call, call.args.slice(1))),
    ...alike(["includes/1", "has/1"], (items, { args: [item], evaluator }) =>
      truthValue(holdsItem(items, item, evaluator, areSame)),
    ),
    "indexOf/1": (items, { args: [item], evaluator }) => {
      const matches = items.map((one) => areSame(one, item, evaluator));
      if (UNSURE.has(items) || matches.includes(undefined)) return UNKNOWN;
      return matches.indexOf(true);
    },
    ...alike(["join/0", "join/1"], (items, { args: [separator = ","] }) => joinItems(items, separator)),
    "push/*": (items, { args, evaluator }) => {
      evaluator.flow.push(items, args);
      like(items, args);
      return UNKNOWN;
    },
    "concat/*": (items, { args }) => joinLists([items, flatten(args)]),
    "flat/0": flatten,
    "reverse/0": reordering(reversed, true),
    "toReversed/0": reversed,
    "sort/0": reordering(sorted, true),
    "toSorted/0": reordering(sorted, false),
    "entries/0": (items) => itemsOf(items, "pairs"),
    "slice/0": copy,
    ...alike(["slice/1", "slice/2"], (items, { args: [from, to = items.length] }) =>
      typeof from === "number" && typeof to === "number" && !UNSURE.has(items)
        ? items.slice(from, to)
        : like([...items], itemsOf(UNKNOWN, "values")),
    ),
  }),
  maps: methods({ "hasOwnProperty/1": hasKey }),
  functions: methods({
    "call/*": (callee, call) => call.evaluator.calls.apply(callee, call.with(call.args.slice(1)), call.args[0]),
    "apply/2": (callee, call) =>
      call.evaluator.calls.apply(callee, call.with(itemsOf(call.args[1], "values")), call.args[0]),
    "bind/*": (callee, { args: [self, ...first] }) =>
      callee instanceof Closure && first.length === 0
        ? new Closure(callee.syntax, callee.scope, callee.self ?? self)
        : (call) => call.evaluator.calls.apply(callee, call.with(joinLists([first, call.args])), self),
  }),
  any: methods({
    ...alike(["then/1", "then/2"], (promise, call) => {
      const [onValue, onError] = call.args;
      const { flow } = call.evaluator;
      const value = settle(promise, call.evaluator);
      if (onError) flow.perhaps(() => runHandler(onError, call, UNKNOWN));
      return isCallable(onValue) || onValue instanceof Unknown ? runHandler(onValue, call, value) : value;
    }),
    "catch/1": (promise, call) => {
      const value = settle(promise, call.evaluator);
      return call.evaluator.flow.either(
        () => value,
        () => runHandler(call.args[0], call, UNKNOWN),
      );
    },
    "finally/1": (promise, call) => {
      const value = settle(promise, call.evaluator);
      runHandler(call.args[0], call);
      return value;
    },
  }),
};
