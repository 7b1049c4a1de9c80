import type { Answer } from "../../../base/answer.js";
import { not } from "../../../base/answer.js";
import { alike, byName, wordSet } from "../../../base/collections.js";
import type { Call } from "../call.js";
import { areEqual, holdsItem } from "../equality.js";
import { Exit } from "../flow.js";
import { findMember, itemsOf } from "../members.js";
import { callUnseen, perhapsInvoke } from "../unseen.js";
import {
  ClassValue,
  Closure,
  Dict,
  isNothing,
  isOpaque,
  joinItems,
  joinText,
  oneOf,
  truthValue,
  UNKNOWN,
  UNSURE,
  Unknown,
  unsure,
  type Value,
} from "../values.js";
import {
  copy,
  distinct,
  entryOr,
  extend,
  firstOf,
  flatten,
  frozen,
  hasAny,
  isEmpty,
  iterating,
  like,
  mapItems,
  mergeMaps,
  range,
  reduce,
  reordering,
  reversed,
  sizeOf,
  sorted,
  takeEntry,
} from "./collections.js";
import { type Library, type Method, methods } from "./library.js";
import {
  endsWith,
  formatText,
  includes,
  itself,
  lengthOf,
  lowerCase,
  replacing,
  splitText,
  startsWith,
  trim,
  upperCase,
  withText,
  words,
} from "./texts.js";

const { each, map, flatMap, filter, reject, find, some, every } = iterating((item) => [item]);

const HARMLESS = wordSet(`puts print printf p pp warn sleep rand require require_relative private public protected
  module_function private_constant Integer Float String block_given?`);

/** The functions that are called on no object. */
export const KERNEL = byName<Value>({
  lambda: ({ block }) =>
    block instanceof Closure ? new Closure({ ...block.syntax, role: "lambda" }, block.scope) : block,
  proc: ({ block }) => block,
  ...alike(["format", "sprintf"], ({ args: [template, ...rest] }) =>
    typeof template === "string" ? formatText(template, rest, rest[0]) : UNKNOWN,
  ),
  ...alike(["raise", "fail", "exit", "abort"], () => {
    throw new Exit("throw", UNKNOWN);
  }),
  loop: (call) => {
    if (call.block instanceof Closure) perhapsInvoke(call.block, call);
    return UNKNOWN;
  },
  Array: ({ args: [value] }) =>
    Array.isArray(value) ? value : typeof value === "string" ? [value] : itemsOf(value, "pairs"),
  ...alike(HARMLESS, () => UNKNOWN),
});

function isBlank(value: Value): Answer {
  if (typeof value === "string") return value.trim() === "";
  if (Array.isArray(value) || value instanceof Dict) return not(hasAny(itemsOf(value, "keys")));
  return isNothing(value) || value === false ? true : typeof value === "object" ? undefined : false;
}

const flattenAll = (items: Value[], depth = 0): Value[] =>
  items.some(Array.isArray) && depth < 10
    ? flattenAll(flatten(items), depth + 1)
    : unsure(flatten(items), items.some(Array.isArray) ? "partial" : undefined);

const onPairs =
  (method: Method<Value[]>): Method<Dict> =>
  (own, call) =>
    method(itemsOf(own, "pairs"), call);

const holds = (container: Value, { args: [item], evaluator }: Call): Value =>
  truthValue(holdsItem(container, item, evaluator));

const UNITS = ["byte", "kilobyte", "megabyte", "gigabyte"];

const times = (power: number) => (amount: number) => amount * 1024 ** power;

export const RUBY: Library = {
  globals: byName<Value>({
    ...Object.fromEntries(Object.entries(KERNEL).map(([name, work]) => [`#${name}`, work])),
    "#constant": ({ args: [own, file, ...path] }) => {
      if (!(own instanceof Unknown)) return own;
      if (file instanceof Unknown) return file.origin ? file : own;
      return path.reduce((holder, name) => findMember(holder, String(name)), file) ?? own;
    },
    "#perhaps": ({ args: [value] }) => oneOf([value, UNKNOWN]),
    "#range": ({ args: [from, to] }) => frozen(range(from, to)),
    "#blur": ({ args, evaluator }) => {
      for (const text of args) evaluator.blurredTexts.add(text);
    },
    /** What a variable holds after a method that changes a string in place. */
    "#changed": ({ args: [value] }) =>
      typeof value === "string" || (value instanceof Unknown && value.text !== UNKNOWN.text) ? UNKNOWN : value,
  }),
  tidying: methods({
    ...alike(["strip/0", "strip_heredoc/0"], trim),
    "squish/0": (text) => joinText([text.trim().replace(/\s+/g, " ")]),
    "chomp/0": (text) => joinText([text.replace(/\r?\n$/, "")]),
    ...alike(["to_s/0", "to_sym/0", "freeze/0", "dup/0"], (text, call) => {
      // The symbol and the string are one value here.
      if (call.name === "to_sym") call.evaluator.blurredTexts.add(text);
      return itself(text, call);
    }),
  }),
  texts: methods({
    "downcase/0": lowerCase,
    "upcase/0": upperCase,
    "start_with?/1": startsWith,
    "end_with?/1": endsWith,
    "include?/1": includes,
    ...alike(["length/0", "size/0"], lengthOf),
    "empty?/0": (text) => text === "",
    "split/0": words,
    // Empty parts at the end are left out.
    "split/1": withText((text, separator) => {
      const parts = splitText(text, separator);
      return separator === " " ? UNKNOWN : parts.slice(0, parts.findLastIndex(Boolean) + 1);
    }),
    "sub/2": replacing("first"),
    "gsub/2": replacing("all"),
  }),
  numbers: methods({
    ...Object.fromEntries(
      UNITS.flatMap((unit, power) => [unit, `${unit}s`].map((name) => [`${name}/0`, times(power)])),
    ),
    "times/0&": (amount, call) => each(range(0, amount), call) && amount,
    "upto/1&": (first, call) =>
      each(range(first, typeof call.args[0] === "number" ? call.args[0] + 1 : UNKNOWN), call) && first,
    "to_s/0": (amount) => String(amount),
  }),
  lists: methods({
    "each/0&": each,
    "reverse_each/0&": (items, call) => each(reversed(items), call) && items,
    "each_with_index/0&": (items, call) => mapItems(items, call, (item, index) => [item, index]) && items,
    ...alike(["map/0&", "collect/0&"], map),
    "flat_map/0&": flatMap,
    ...alike(["select/0&", "filter/0&", "find_all/0&"], filter),
    "reject/0&": reject,
    ...alike(["find/0&", "detect/0&"], find),
    "any?/0&": some,
    "all?/0&": every,
    "none?/0&": (items, call) => truthValue(not(call.evaluator.isTrue(some(items, call)))),
    "any?/0": (items) =>
      items.every((item) => item !== false && !isNothing(item) && !isOpaque(item))
        ? truthValue(hasAny(items))
        : UNKNOWN,
    "empty?/0": isEmpty,
    ...alike(["reduce/0&", "reduce/1&", "inject/0&", "inject/1&"], (items, call) => reduce(items, call, call.args)),
    "include?/1": holds,
    ...alike(["length/0", "size/0", "count/0"], sizeOf),
    ...alike(["join/0", "join/1"], (items, { args: [separator = ""] }) => joinItems(items, separator)),
    ...alike(["push/*", "append/*"], (items, { args, evaluator }) => extend(items, args, evaluator)),
    "concat/1": (items, { args: [more], evaluator }) => extend(items, itemsOf(more, "values"), evaluator),
    "flatten/0": (items) => flattenAll(items),
    "reverse/0": reversed,
    "sort/0": reordering(sorted, false),
    "uniq/0": distinct,
    "compact/0": (items) => {
      const kept = items.filter((item) => !isNothing(item));
      return unsure(like(kept, items), items.some(isOpaque) ? "doubtful" : undefined);
    },
    "dup/0": copy,
    "to_a/0": (items) => items,
    "freeze/0": frozen,
    "first/0": firstOf,
    "last/0": (items) => (UNSURE.has(items) ? firstOf(items) : items.at(-1)),
  }),
  maps: methods({
    "keys/0": (own) => itemsOf(own, "keys"),
    "values/0": (own) => itemsOf(own, "values"),
    "to_a/0": (own) => itemsOf(own, "pairs"),
    ...alike(["each/0&", "each_pair/0&"], (own, call) => onPairs(each)(own, call) && own),
    "each_key/0&": (own, call) => each(itemsOf(own, "keys"), call) && own,
    "each_value/0&": (own, call) => each(itemsOf(own, "values"), call) && own,
    "map/0&": onPairs(map),
    "flat_map/0&": onPairs(flatMap),
    "any?/0&": onPairs(some),
    "empty?/0": onPairs(isEmpty),
    ...alike(["key?/1", "has_key?/1", "include?/1"], holds),
    ...alike(["fetch/1", "fetch/2"], (own, { args: [key, fallback = UNKNOWN], evaluator }) =>
      entryOr(own, key, () => fallback, evaluator),
    ),
    "delete/1": takeEntry,
    ...alike(["merge/1", "dup/0", "symbolize_keys/0"], (own, { args, evaluator }) =>
      mergeMaps(new Dict(), [own, ...args], evaluator),
    ),
    ...alike(["merge!/1", "update/1"], (own, { args, evaluator }) => mergeMaps(own, args, evaluator)),
    "freeze/0": frozen,
  }),
  functions: methods({ "call/*": (callee, call) => call.evaluator.calls.apply(callee, call) }),
  any: methods({
    "nil?/0": (value, { evaluator }) => truthValue(areEqual(value, null, evaluator)),
    "blank?/0": (value) => truthValue(isBlank(value)),
    "present?/0": (value) => truthValue(not(isBlank(value))),
    "new/*": (type, call) =>
      type instanceof ClassValue ? call.evaluator.calls.construct(type, call) : callUnseen(type, call),
    ...alike(["send/*", "public_send/*", "try/*"], (value, call) => {
      const [name, ...rest] = call.args;
      return call.name === "try" && isNothing(value)
        ? null
        : call.evaluator.calls.method(value, call.with(rest, typeof name === "string" ? name : ""));
    }),
    // The module that is included last is asked first.
    ...alike(["include/*", "extend/*"], (type, call) =>
      type instanceof ClassValue ? type.parents.unshift(...call.args) && type : callUnseen(type, call),
    ),
    ...alike(["respond_to?/*", "is_a?/1", "kind_of?/1"], () => UNKNOWN),
  }),
};
