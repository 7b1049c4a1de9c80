import type { Answer } from "../../base/answer.js";
import { all } from "../../base/answer.js";
import { compareDialect } from "./databases.js";
import type { Evaluator } from "./evaluator.js";
import { itemsOf } from "./members.js";
import { Dict, FROZEN, isNothing, isOpaque, UNORDERED, UNSURE, Unknown, type Value } from "./values.js";

const isPrimitive = (value: Value): boolean =>
  isNothing(value) || (typeof value !== "object" && typeof value !== "function");

/** Two lists are compared one level deep, so that no comparison takes long. */
function listsEqual(left: Value[], right: Value[], evaluator: Evaluator): Answer {
  if (UNSURE.has(left) || UNSURE.has(right)) return undefined;
  if (left.length !== right.length) return false;
  // In Python, a tuple equals no list.
  if (UNORDERED.has(left) || UNORDERED.has(right) || FROZEN.has(left) !== FROZEN.has(right)) return undefined;
  evaluator.spend(left.length);
  const pairs = left.map((item, index) => (Array.isArray(item) ? undefined : areEqual(item, right[index], evaluator)));
  return all(pairs);
}

/** Equality of values, where that is the same in every language. */
export function areEqual(left: Value, right: Value, evaluator: Evaluator): Answer {
  if (isOpaque(left) || isOpaque(right)) return compareDialect(left, right, evaluator);
  if (isNothing(left) || isNothing(right)) return isNothing(left) && isNothing(right);
  if (Array.isArray(left) && Array.isArray(right)) return listsEqual(left, right, evaluator);
  if (!isPrimitive(left) || !isPrimitive(right)) return left === right || undefined;
  // In Python, `True` is 1.
  const types = [typeof left, typeof right];
  if (types.includes("boolean") && types.includes("number")) return undefined;
  return left === right && evaluator.blurredTexts.has(left) ? undefined : left === right;
}

/** JavaScript's `===` and Python's `is`, which tell equal lists apart. */
export function areSame(left: Value, right: Value, evaluator: Evaluator): Answer {
  if (Array.isArray(left) && Array.isArray(right)) return left === right;
  return isNothing(left) && isNothing(right) && left !== right ? undefined : areEqual(left, right, evaluator);
}

/** The `==` of JavaScript and PHP, which converts between types, and in PHP between texts and numbers. */
export function areLooselyEqual(left: Value, right: Value, evaluator: Evaluator): Answer {
  const truth = isPrimitive(left) || isPrimitive(right) ? areEqual(left, right, evaluator) : undefined;
  const isWord = (value: Value): boolean => typeof value === "string" && /^[a-z_]/i.test(value);
  const isOneType = isPrimitive(left) && isPrimitive(right) && typeof left === typeof right;
  const isPlain = isOneType && (typeof left !== "string" || isWord(left) || isWord(right));
  const isTrueBesideNothing = [left, right].some(isNothing) && [left, right].some((side) => evaluator.isTrue(side));
  return truth === false && !isPlain && !isTrueBesideNothing && !isOpaque(left) && !isOpaque(right) ? undefined : truth;
}

export function holdsItem(container: Value, item: Value, evaluator: Evaluator, equal = areEqual): Answer {
  if (isOpaque(container)) return compareDialect(container, item, evaluator);
  if (typeof container === "string") return typeof item === "string" ? container.includes(item) : undefined;
  // A key that is only perhaps there has an unknown value.
  if (container instanceof Dict && container.isPartial && container.get(String(item)) instanceof Unknown)
    return undefined;
  const items = itemsOf(container, "keys");
  evaluator.spend(items.length / 10);
  const matches = items.map((one) => equal(one, item, evaluator));
  if (matches.includes(true)) return UNSURE.has(items) ? undefined : true;
  return matches.includes(undefined) || UNSURE.get(items) === "partial" ? undefined : false;
}
