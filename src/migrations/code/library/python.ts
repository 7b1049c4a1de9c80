import type { Answer } from "../../../base/answer.js";
import { not } from "../../../base/answer.js";
import { alike, byName, uniqueBy } from "../../../base/collections.js";
import { Call } from "../call.js";
import { holdsItem } from "../equality.js";
import { itemsOf } from "../members.js";
import { callUnseen } from "../unseen.js";
import {
  type ClassValue,
  Dict,
  enumCase,
  joinItems,
  joinText,
  type Native,
  truthValue,
  UNKNOWN,
  UNORDERED,
  Unknown,
  type Value,
} from "../values.js";
import {
  copy,
  distinct,
  entryOr,
  extend,
  flatten,
  frozen,
  joinLists,
  mapAlike,
  mergeMaps,
  range,
  reordering,
  reversed,
  sizeOf,
  sorted,
  takeEntry,
} from "./collections.js";
import { type Library, type Method, methods } from "./library.js";
import {
  endsWith,
  indexOf,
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

/** Fills `{}`, `{0}` and `{name}`. What any other field gives is not known. */
const format: Method<string> = (template, { args, named, evaluator }) => {
  let next = 0;
  const fill = (field: string): Value => {
    if (field === "{{" || field === "}}") return field.charAt(0);
    const [, key = "", more] = /^\{(\w*)(.*)\}$/s.exec(field) ?? [];
    const value = key === "" ? args[next++] : /^\d+$/.test(key) ? args[Number(key)] : named.get(key);
    return more || value === undefined ? UNKNOWN : evaluator.asText(value);
  };
  return joinText(template.split(/(\{\{|\}\}|\{[^{}]*\})/).map((part, index) => (index % 2 ? fill(part) : part)));
};

/** A function of one collection. With any further argument it is not worked out. */
const ofItems =
  (work: (items: Value[], call: Call) => Value | undefined): Native =>
  (call) =>
    (call.args.length <= 1 && call.named.size === 0 ? work(itemsOf(call.args[0], "keys"), call) : undefined) ??
    callUnseen(undefined, call);

function holdsTruth(items: Value[], wanted: boolean, { evaluator }: Call): Answer {
  const truths = mapAlike(items, (item) => truthValue(evaluator.isTrue(item)));
  return holdsItem(truths, wanted, evaluator);
}

const partial: Native =
  ({ args: [callee, ...first], named, evaluator }) =>
  (call) => {
    const all = mergeMaps(new Dict(), [named, call.named], evaluator);
    const whole = new Call("", joinLists([first, call.args]), all, undefined, call.site, evaluator);
    return evaluator.calls.apply(callee, whole);
  };

/** An enum's members stay their plain values, and a loop over it meets each with its name. */
function listCases(type: ClassValue): void {
  if (!type.parents.some((base) => base instanceof Unknown && /^enum\.\w*Enum$/.test(base.path))) return;
  const members = [...type.members].filter(([name, value]) => /^[a-z]\w*$/i.test(name) && value !== type);
  // One that has an earlier one's value is only another name for it.
  const own = uniqueBy(members, ([, value]) => value);
  type.cases = own.map(([name, value]) => enumCase(type, name, value));
}

export const PYTHON: Library = {
  finishClass: listCases,
  globals: byName<Value>({
    list: ofItems(copy),
    tuple: ofItems((items) => frozen(copy(items))),
    ...alike(
      ["set", "frozenset"],
      ofItems((items) => {
        const set = distinct(items);
        UNORDERED.add(set);
        return set;
      }),
    ),
    sorted: ofItems(sorted),
    reversed: ofItems(reversed),
    enumerate: ofItems((items) => itemsOf(items, "pairs")),
    any: ofItems((items, call) => truthValue(holdsTruth(items, true, call))),
    all: ofItems((items, call) => truthValue(not(holdsTruth(items, false, call)))),
    len: (call) =>
      typeof call.args[0] === "string" ? lengthOf(call.args[0]) : sizeOf(itemsOf(call.args[0], "keys"), call),
    dict: (call) =>
      call.args.some(Array.isArray)
        ? callUnseen(undefined, call)
        : mergeMaps(new Dict(), [...call.args, call.named], call.evaluator),
    range: ({ args }) =>
      args.length === 1 ? range(0, args[0]) : range(args[0], args.length === 2 ? args[1] : UNKNOWN),
    str: ({ args: [value], evaluator }) => joinText([evaluator.asText(value)]),
    getattr: ({ args: [object, name, ...fallback], evaluator }) => evaluator.member(object, name) ?? fallback[0],
    ...alike(["isinstance", "hasattr", "type"], () => UNKNOWN),
    __name__: "a migration",
    "#flatten": ofItems(flatten),
  }),
  packages: byName<Native>({
    "functools.partial": partial,
    // Indentation means nothing to SQL.
    ...alike(["textwrap.dedent", "inspect.cleandoc"], ({ args: [text] }) =>
      typeof text === "string" || text instanceof Unknown ? text : UNKNOWN,
    ),
  }),
  tidying: methods({ "strip/0": trim }),
  texts: methods({
    "lower/0": lowerCase,
    "upper/0": upperCase,
    "startswith/1": startsWith,
    "endswith/1": endsWith,
    "find/1": indexOf,
    "split/0": words,
    "split/1": withText(splitText),
    "replace/2": replacing("all"),
    "format/*": format,
    "join/1": (separator, { args: [items] }) => joinItems(itemsOf(items, "keys"), separator),
  }),
  lists: methods({
    "append/1": (items, { args, evaluator }) => {
      extend(items, args, evaluator);
      return null;
    },
    "extend/1": (items, { args: [more], evaluator }) => {
      extend(items, itemsOf(more, "keys"), evaluator);
      return null;
    },
    "copy/0": copy,
    "reverse/0": reordering(reversed, true),
    "sort/0": reordering(sorted, true),
  }),
  maps: methods({
    "keys/0": (map) => itemsOf(map, "keys"),
    "values/0": (map) => itemsOf(map, "values"),
    "items/0": (map) => itemsOf(map, "pairs"),
    ...alike(["get/1", "get/2"], (map, { args: [key, fallback = null], evaluator }) =>
      entryOr(map, key, () => fallback, evaluator),
    ),
    ...alike(["pop/1", "pop/2"], takeEntry),
    "setdefault/2": (map, call) => {
      const [key, fallback] = call.args;
      if (typeof key !== "string") return callUnseen(map, call);
      const value = entryOr(map, key, () => fallback, call.evaluator);
      call.evaluator.flow.set(map, key, value);
      return value;
    },
    "copy/0": (map, { evaluator }) => mergeMaps(new Dict(), [map], evaluator),
    "update/*": (map, { args, named, evaluator }) => {
      mergeMaps(map, [...args, named], evaluator);
      return null;
    },
  }),
};
