// The functions of each language that code uses to build names and SQL. Any other is unknown.

import { settle } from "../call.js";
import { testsForDatabase } from "../databases.js";
import { areEqual, holdsItem } from "../equality.js";
import { Exit } from "../flow.js";
import { itemsOf } from "../members.js";
import {
  aliased,
  ClassValue,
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
  unsure,
  type Value,
} from "../values.js";
import { joinLists, mergeMaps, range } from "./collections.js";
import { formatText, type Method } from "./texts.js";

/** Makes a function of a method, whose subject is the argument at `position`. */
const asFunction =
  (name: string, position = 0): Native =>
  (call) =>
    call.evaluator.calls.method(
      call.args[position],
      call.with(
        call.args.filter((_, index) => index !== position),
        name,
      ),
    );

const first: Native = ({ args: [value] }) => value;
const keys: Native = ({ args: [value] }) => itemsOf(value, "keys");
const values: Native = ({ args: [value] }) => itemsOf(value, "values");
const pairs: Native = ({ args: [value] }) => itemsOf(value, "pairs");
const toText: Native = ({ args: [value] }) => joinText([value]);
const namespace = (label: string, members: Record<string, Native>, call?: Native): Host =>
  new Host(label, aliased(members), { call });

/** Promises are settled in the order of writing. */
export const PROMISE = namespace(
  "Promise",
  {
    resolve: ({ args: [value] }) => settle(value),
    "all allSettled": ({ args: [items] }) =>
      Array.isArray(items) ? unsure(items.map(settle), UNSURE.get(items)) : UNKNOWN,
    "each map mapSeries": (call) =>
      asFunction("map")(
        call.with([itemsOf(call.args[0], "values"), (inner) => settle(call.invoke(call.args[1], ...inner.args))]),
      ) as Value,
  },
  (call) =>
    void call.yield(
      ({ args: [value] }) => settle(value),
      () => undefined,
    ),
);

export const JAVASCRIPT_GLOBALS = aliased<Value>({
  Promise: PROMISE,
  Object: namespace("Object", {
    keys,
    values,
    entries: pairs,
    freeze: first,
    assign: ({ args: [target, ...others] }) => (target instanceof Dict ? mergeMaps(target, others) : UNKNOWN),
    hasOwn: asFunction("has"),
  }),
  Array: namespace("Array", { from: ({ args }) => (args.length === 1 ? itemsOf(args[0], "values") : UNKNOWN) }),
  Set: values,
  String: toText,
  // Logging does nothing with a builder that it is handed.
  console: new Host("console", {}, { other: () => () => undefined }),
});

export const JAVASCRIPT_METHODS = aliased<Method>({
  // biome-ignore lint/suspicious/noThenProperty: it is the method of the language that is read.
  then: (value, call) => (isCallable(call.args[0]) ? settle(call.invoke(call.args[0], settle(value))) : settle(value)),
  "catch finally": (value, call) => {
    const result = settle(value);
    if (call.name === "finally") call.yield();
    else call.evaluator.flow.perhaps(() => call.yield(UNKNOWN));
    return result;
  },
  test: (_pattern, call) => testsForDatabase(call.with([_pattern])) ?? UNKNOWN,
});

export const RUBY_METHODS = aliased<Method>({
  "nil?": (value) => truthValue(areEqual(value, null)),
  "present?": (value, { evaluator }) =>
    truthValue(Array.isArray(value) ? (UNSURE.has(value) ? undefined : value.length > 0) : evaluator.isTrue(value)),
  new: (type, call) =>
    type instanceof Unknown
      ? call.evaluator.calls.apply(new Unknown("new", type), call)
      : call.evaluator.calls.apply(type, call),
  call: (callee, call) =>
    call.evaluator.calls.apply(callee instanceof Unknown ? new Unknown("call", callee) : callee, call),
  "lambda proc": (_self, call) => call.block,
  "send public_send try": (value, call) =>
    call.evaluator.calls.method(
      value,
      call.with(call.args.slice(1), typeof call.args[0] === "string" ? call.args[0] : ""),
    ),
  "include extend prepend": (type, { args }) => void (type instanceof ClassValue && type.parents.push(...args)),
  "format sprintf": (_self, { args: [template, ...rest] }) =>
    typeof template === "string" ? formatText(template, rest, rest[0]) : UNKNOWN,
  "raise fail exit abort": () => {
    throw new Exit("throw", UNKNOWN);
  },
  loop: (_self, call) => void (call.block instanceof Closure && call.evaluator.calls.perhapsInvoke(call.block, call)),
  "puts print p pp warn sleep rand require require_relative private public protected attr_reader attr_accessor Integer Float String Array block_given? respond_to? is_a? class":
    () => UNKNOWN,
});

export const PHP_GLOBALS = aliased<Value>({
  "collect array_values": values,
  array_keys: ({ args: [value] }) => (value instanceof Dict ? itemsOf(value, "keys") : UNKNOWN),
  array_map: asFunction("map", 1),
  array_filter: asFunction("filter"),
  array_merge: ({ args }) => (args.every(Array.isArray) ? joinLists(args) : mergeMaps(new Dict(), args)),
  array_key_exists: asFunction("has", 1),
  in_array: ({ args: [item, items] }) => truthValue(holdsItem(itemsOf(items, "values"), item)),
  "implode join": ({ args: [separator, items] }) => joinItems(itemsOf(items, "values"), separator),
  explode: asFunction("split", 1),
  count: asFunction("count"),
  str_replace: asFunction("replace", 2),
  strtolower: asFunction("lower"),
  strtoupper: asFunction("upper"),
  trim: asFunction("trim"),
  sprintf: ({ args: [template, ...rest] }) => (typeof template === "string" ? formatText(template, rest) : UNKNOWN),
  range: ({ args: [from, to] }) => range(from, typeof to === "number" ? to + 1 : to),
} satisfies Record<string, Native>);

export const PYTHON_GLOBALS = aliased<Value>({
  "list tuple set frozenset sorted": keys,
  reversed: ({ args: [items] }) => unsure(itemsOf(items, "keys").toReversed(), UNSURE.get(itemsOf(items, "keys"))),
  enumerate: ({ args: [items] }) => itemsOf(itemsOf(items, "keys"), "pairs"),
  dict: ({ args, named }) => (args.some(Array.isArray) ? UNKNOWN : mergeMaps(new Dict(), [...args, named])),
  range: ({ args }) => (args.length === 1 ? range(0, args[0]) : args.length === 2 ? range(args[0], args[1]) : UNKNOWN),
  len: asFunction("length"),
  str: toText,
  any: ({ args: [items], evaluator }) =>
    truthValue(
      holdsItem(
        unsure(
          itemsOf(items, "keys").map((item) => truthValue(evaluator.isTrue(item))),
          UNSURE.get(itemsOf(items, "keys")),
        ),
        true,
      ),
    ),
  "print isinstance hasattr": () => UNKNOWN,
} satisfies Record<string, Native>);
