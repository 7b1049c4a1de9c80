import { alike, byName } from "../../../base/collections.js";
import type { Call } from "../../code/call.js";
import { areLooselyEqual, holdsItem } from "../../code/equality.js";
import type { Passing } from "../../code/library/collections.js";
import { copy, firstOf, hasAny, isEmpty, iterating, mapItems, sizeOf, stop } from "../../code/library/collections.js";
import type { Library } from "../../code/library/library.js";
import { methods } from "../../code/library/library.js";
import { PHP, pluck, withGaps } from "../../code/library/php.js";
import { itemsOf } from "../../code/members.js";
import { callUnseen } from "../../code/unseen.js";
import type { Value } from "../../code/values.js";
import { Dict, joinItems, truthValue, UNKNOWN } from "../../code/values.js";

const { map, filter, reject } = iterating((item, index) => [item, index]);

/** A collection's `each` stops when its callback gives `false`. */
function eachUntilFalse(items: Value[], call: Call, passing: Passing): Value[] {
  mapItems(items, call, passing, (_, result) => (result === false ? stop() : undefined));
  return items;
}

/** PHP, where a list or a map may be one of Laravel's collections. */
export const WITH_COLLECTIONS: Library = {
  ...PHP,
  globals: byName<Value>({
    ...PHP.globals,
    collect: ({ args: [items] }) => (items instanceof Dict ? items : copy(itemsOf(items, "values"))),
  }),
  lists: methods({
    "each/1": (items, call) => eachUntilFalse(items, call, (item, index) => [item, index]),
    "map/1": map,
    "pluck/1": pluck,
    "filter/1": (items, call) => withGaps(filter(items, call), items),
    "reject/1": (items, call) => withGaps(reject(items, call), items),
    "contains/1": (items, call) =>
      call.callback
        ? callUnseen(items, call)
        : truthValue(holdsItem(items, call.args[0], call.evaluator, areLooselyEqual)),
    "count/0": sizeOf,
    "isEmpty/0": isEmpty,
    "isNotEmpty/0": (items) => truthValue(hasAny(items)),
    "first/0": firstOf,
    ...alike(["implode/1", "join/1"], (items, { args: [separator] }) => joinItems(items, separator)),
    ...alike(["all/0", "toArray/0", "values/0"], copy),
  }),
  maps: methods({
    "each/1": (own, call) =>
      eachUntilFalse(itemsOf(own, "pairs"), call, (pair) =>
        Array.isArray(pair) ? pair.toReversed() : [UNKNOWN, UNKNOWN],
      ) && own,
    "keys/0": (own) => itemsOf(own, "keys"),
    ...alike(["all/0", "toArray/0"], (own) => own),
  }),
};
