// What operators can mean. Each language's lowering says which of these its own signs stand for.

import type { Answer } from "../../base/answer.js";
import { not } from "../../base/answer.js";
import { HOLE } from "../sending/unknown.js";
import { areEqual, areLooselyEqual, areSame, holdsItem } from "./equality.js";
import { forgetText } from "./escape.js";
import type { Evaluator } from "./evaluator.js";
import { extend, joinLists } from "./library/collections.js";
import { formatText } from "./library/texts.js";
import { itemsOf } from "./members.js";
import type { CodeScope } from "./scope.js";
import type { Operator, Syntax } from "./syntax.js";
import {
  Dict,
  FROZEN,
  FromEnvironment,
  isNothing,
  isOpaque,
  joinText,
  OneOf,
  oneOf,
  spelledOut,
  truthValue,
  UNKNOWN,
  Unknown,
  type Value,
} from "./values.js";

type Calculation = (left: Value, right: Value, evaluator: Evaluator) => Value;

const onNumbers =
  (work: (left: number, right: number) => Value): Calculation =>
  (left, right) => {
    const result = typeof left === "number" && typeof right === "number" ? work(left, right) : UNKNOWN;
    return typeof result === "number" && !Number.isSafeInteger(result) && left !== 0 ? UNKNOWN : result;
  };

const asking =
  (ask: (left: Value, right: Value, evaluator: Evaluator) => Answer): Calculation =>
  (left, right, evaluator) =>
    truthValue(ask(left, right, evaluator));

/** A framework may give the sign a meaning for its own objects. */
const arithmetic =
  (sign: string, work: (left: number, right: number) => number): Calculation =>
  (left, right, evaluator) =>
    evaluator.bindings.combine?.(left, sign, right) ?? onNumbers(work)(left, right, evaluator);

const sum = arithmetic("+", (a, b) => a + b);
const isText = (value: Value): boolean =>
  typeof value === "string" || (value instanceof Unknown && value.text !== HOLE);
const add: Calculation = (left, right, evaluator) =>
  isText(left) || isText(right) ? joinText([left, right]) : sum(left, right, evaluator);
const concatenate: Calculation = (left, right, evaluator) =>
  Array.isArray(left) || Array.isArray(right)
    ? joinLists([itemsOf(left, "values"), itemsOf(right, "values")])
    : add(left, right, evaluator);

/** Where the left side is one of several lists, each of them may change. */
const inPlace =
  (change: (list: Value[], right: Value, evaluator: Evaluator) => void, otherwise: Calculation): Calculation =>
  (left, right, evaluator) => {
    if (left instanceof OneOf)
      return evaluator.flow.either(
        ...left.options.map((option) => () => inPlace(change, otherwise)(option, right, evaluator)),
      );
    if (!Array.isArray(left) || FROZEN.has(left)) return otherwise(left, right, evaluator);
    change(left, right, evaluator);
    return left;
  };

type ShortCircuit = "||" | "&&" | "??";

const OPERATORS: Record<Exclude<Operator, ShortCircuit>, Calculation> = {
  other: () => UNKNOWN,
  "!": (value, _, evaluator) => truthValue(not(evaluator.isTrue(value))),
  sum,
  "-": arithmetic("-", (a, b) => a - b),
  "*": arithmetic("*", (a, b) => a * b),
  "/": arithmetic("/", (a, b) => a / b),
  "**": onNumbers((a, b) => a ** b),
  "<": onNumbers((a, b) => a < b),
  ">": onNumbers((a, b) => a > b),
  "<=": onNumbers((a, b) => a <= b),
  ">=": onNumbers((a, b) => a >= b),
  /** Python's `/` divides, or joins a path. */
  "join path": (left, right) => (typeof right === "string" ? joinText([left, right], "/") : UNKNOWN),
  add,
  concatenate,
  extend: inPlace((list, right, evaluator) => extend(list, itemsOf(right, "keys"), evaluator), concatenate),
  append: inPlace(
    (list, right, { flow }) => flow.push(list, [right]),
    (left, right, evaluator) => {
      if (typeof left === "number") return onNumbers((a, b) => a * 2 ** b)(left, right, evaluator);
      if (typeof left === "string" || isText(right) || right === UNKNOWN) forgetText(left, evaluator);
      return joinText([left, right]);
    },
  ),
  format: (left, right) =>
    typeof left === "string" ? formatText(left, right instanceof Dict ? [] : [right].flat(), right) : UNKNOWN,
  equal: asking(areEqual),
  same: asking(areSame),
  "loosely equal": asking(areLooselyEqual),
  /** Ruby's `when` and `=~` take patterns, ranges and classes. */
  matches: asking((left, right, evaluator) => (Array.isArray(right) ? undefined : areEqual(left, right, evaluator))),
  in: asking((item, container, evaluator) => holdsItem(container, item, evaluator)),
};

/** For each operator that may skip its right side: whether the left one settles it. */
const SETTLES: Record<ShortCircuit, (left: Value, evaluator: Evaluator) => Answer> = {
  "||": (left, evaluator) => evaluator.isTrue(left),
  "&&": (left, evaluator) => not(evaluator.isTrue(left)),
  "??": (left) => (isOpaque(left) ? undefined : !isNothing(left)),
};

export function operate(node: Extract<Syntax, { kind: "operator" }>, scope: CodeScope, evaluator: Evaluator): Value {
  const { operator } = node;
  const left = evaluator.evaluate(node.left, scope);
  const findRight = (): Value => evaluator.evaluate(node.right, scope);
  if (operator !== "||" && operator !== "&&" && operator !== "??")
    return OPERATORS[operator](left, findRight(), evaluator);
  const isSettled = SETTLES[operator](left, evaluator);
  if (isSettled) evaluator.skip([node.right], [node.left], scope);
  if (isSettled !== undefined) return isSettled ? left : findRight();
  const rights: Value[] = [];
  evaluator.flow.perhaps(() => rights.push(findRight()));
  const spelled = operator !== "&&" && typeof rights[0] === "string" && left instanceof Unknown && spelledOut(left);
  // A variable of the environment keeps its name, whatever its default.
  if (spelled) return new FromEnvironment(HOLE, spelled);
  // `x || true` is true and `x && false` is false, whatever `x` is.
  return operator !== "??" && rights[0] === (operator === "||") ? rights[0] : oneOf([left, ...rights, UNKNOWN]);
}
