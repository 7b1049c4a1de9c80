import { alike, byName } from "../../../base/collections.js";
import type { Call } from "../call.js";
import { areEqual, areLooselyEqual, holdsItem } from "../equality.js";
import { findMember, itemsOf } from "../members.js";
import { callUnseen } from "../unseen.js";
import {
  type ClassValue,
  Dict,
  enumCase,
  isNothing,
  joinItems,
  type Native,
  OneOf,
  oneOf,
  truthValue,
  UNKNOWN,
  UNSURE,
  unsure,
  type Value,
} from "../values.js";
import { iterating, joinLists, mapAlike, mapItems, mergeMaps, range, reversed, sizeOf } from "./collections.js";
import type { Library, Method } from "./library.js";
import { formatText, lowerCase, replacing, splitText, trim, upperCase, withText } from "./texts.js";

const { filter } = iterating((item, index) => [item, index]);

/** A function of this many arguments, of which the one at `position` is a text. */
const ofText =
  (amount: number, position: number, method: Method<string>): Native =>
  (call) => {
    const text = call.args[position];
    return typeof text === "string" && call.args.length === amount
      ? method(text, call.with(call.args.toSpliced(position, 1)))
      : callUnseen(undefined, call);
  };

/** What a text is searched for is never sent, however it reads. */
const searching =
  (holds: (text: string, part: string) => boolean): Native =>
  (call) => {
    const [text, part] = call.args;
    if (typeof part === "string") call.evaluator.net.rework(part, "");
    return typeof text === "string" && typeof part === "string" ? holds(text, part) : callUnseen(undefined, call);
  };

/** What is left of a list keeps its old keys, so an item's position is no longer known. */
export const withGaps = (kept: Value, all: Value[]): Value =>
  Array.isArray(kept) && kept.length < all.length ? unsure(kept, "doubtful") : kept;

function toMap(array: Value): Dict {
  if (array instanceof Dict) return array.copy();
  const isSure = isNothing(array) || (Array.isArray(array) && !UNSURE.has(array));
  const entries = itemsOf(array, "values").map((item, index): [string, Value] => [
    String(index),
    isSure ? item : oneOf([item, UNKNOWN]),
  ]);
  return new Dict(entries).perhapsMore(!isSure);
}

/** An array is a value, so a write to it makes another. With no key, the item is added at the end. */
function withItem({ args: [array, item, ...keys], evaluator }: Call): Value {
  const [key] = keys;
  const isList =
    Array.isArray(array) ||
    isNothing(array) ||
    (array instanceof OneOf && !array.options.some((one) => one instanceof Dict));
  if (keys.length === 0 && isList) return joinLists([itemsOf(array, "values"), [item]]);
  if (typeof array === "string" || (typeof array === "object" && !isList && !(array instanceof Dict)))
    return oneOf([array, item, UNKNOWN]);
  const result = toMap(array);
  if (typeof key === "string" || typeof key === "number") return result.set(String(key), item);
  // Its key is not known, so it may be any entry or a new one.
  if (keys.length > 0) mergeMaps(result, [UNKNOWN], evaluator);
  return result.set(String(-result.size - 1), item).perhapsMore();
}

/** Stands before the name of each case in an enum's body. */
export const ENUM_CASE = "case ";

function makeCases(type: ClassValue): void {
  const cases = [...type.members].flatMap(([key, value]) => {
    if (!key.startsWith(`.${ENUM_CASE}`)) return [];
    const name = key.slice(ENUM_CASE.length + 1);
    const own = enumCase(type, name, value);
    type.members.set(`.${name}`, own);
    return own;
  });
  if (cases.length > 0) type.members.set(".cases", () => [...cases]);
}

/** One member of each item, where every item is known to have it. */
export const pluck: Method<Value[]> = (items, call) =>
  items.every((item) => findMember(item, String(call.args[0])) !== undefined) && call.args.length === 1
    ? mapAlike(items, (item) => findMember(item, String(call.args[0])))
    : callUnseen(items, call);

export const PHP: Library = {
  finishClass: makeCases,
  globals: byName<Native>({
    array_column: (call) =>
      Array.isArray(call.args[0]) ? pluck(call.args[0], call.with(call.args.slice(1))) : callUnseen(undefined, call),
    "#with": withItem,
    // A reader may know the classes of its tool.
    "#instanceof": () => UNKNOWN,
    array_values: ({ args: [items] }) => itemsOf(items, "values"),
    array_keys: ({ args }) => (args[0] instanceof Dict && args.length === 1 ? itemsOf(args[0], "keys") : UNKNOWN),
    array_reverse: (call) =>
      Array.isArray(call.args[0]) && call.args.length === 1 ? reversed(call.args[0]) : callUnseen(undefined, call),
    array_map: (call) =>
      Array.isArray(call.args[1]) && call.args.length === 2
        ? mapItems(call.args[1], call, (item) => [item])
        : callUnseen(undefined, call),
    array_filter: (call) => {
      const [items, ...rest] = call.args;
      return Array.isArray(items) && rest.length === 1
        ? withGaps(filter(items, call.with(rest)), items)
        : callUnseen(undefined, call);
    },
    array_merge: (call) => {
      const isKeyed = (array: Value): boolean =>
        array instanceof Dict && [...array.keys()].every((key) => !/^-?\d/.test(key));
      if (call.args.every(isKeyed)) return mergeMaps(new Dict(), call.args, call.evaluator);
      return call.args.some((array) => array instanceof Dict)
        ? callUnseen(undefined, call)
        : joinLists(call.args.map((array) => itemsOf(array, "values")));
    },
    array_key_exists: ({ args: [key, array], evaluator }) =>
      array instanceof Dict ? truthValue(holdsItem(array, key, evaluator)) : UNKNOWN,
    in_array: ({ args: [item, items, isStrict], evaluator }) =>
      truthValue(holdsItem(itemsOf(items, "values"), item, evaluator, isStrict === true ? areEqual : areLooselyEqual)),
    count: (call) => sizeOf(itemsOf(call.args[0], "values"), call),
    ...alike(["implode", "join"], ({ args: [separator, items = UNKNOWN] }) =>
      joinItems(itemsOf(items, "values"), separator),
    ),
    explode: ofText(2, 1, withText(splitText)),
    str_replace: ofText(3, 2, replacing("all")),
    str_starts_with: searching((text, part) => text.startsWith(part)),
    str_ends_with: searching((text, part) => text.endsWith(part)),
    str_contains: searching((text, part) => text.includes(part)),
    strtolower: ofText(1, 0, lowerCase),
    strtoupper: ofText(1, 0, upperCase),
    trim: ofText(1, 0, trim),
    sprintf: ({ args: [template, ...rest] }) => (typeof template === "string" ? formatText(template, rest) : UNKNOWN),
    // It counts down where the end is the smaller.
    range: ({ args: [from, to, step] }) =>
      range(from, typeof to === "number" && Number(from) <= to && step === undefined ? to + 1 : UNKNOWN),
    call_user_func: (call) => call.evaluator.calls.apply(call.args[0], call.with(call.args.slice(1))),
  }),
};
