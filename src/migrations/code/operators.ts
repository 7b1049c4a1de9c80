// Code asks which database it runs on in many ways, and nearly always by comparing something with a database's name.

import { areEqual, holdsItem } from "./equality.js";
import type { Evaluator } from "./evaluator.js";
import { joinLists } from "./library/collections.js";
import { formatText } from "./library/texts.js";
import { itemsOf } from "./members.js";
import { Dict, HOLE, isNothing, joinText, type Truth, truthValue, UNKNOWN, Unknown, type Value } from "./values.js";

const negated = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);

const ARITHMETIC: Record<string, (left: number, right: number) => Value> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (a % b === 0 ? a / b : UNKNOWN),
  "**": (a, b) => a ** b,
  "<<": (a, b) => a * 2 ** b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
};

/** `a && b`, `a || b` and `a ?? b`. */
function shortCircuit(operator: string, left: Value, right: () => Value, evaluator: Evaluator): Value {
  const decides = operator === "||";
  const isSettled =
    operator === "??"
      ? left instanceof Unknown
        ? undefined
        : !isNothing(left)
      : operator === "||"
        ? evaluator.isTrue(left)
        : negated(evaluator.isTrue(left));
  if (isSettled !== undefined) return isSettled ? left : right();
  const others: Value[] = [];
  evaluator.flow.perhaps(() => others.push(right()));
  return operator !== "??" && others[0] === decides ? decides : UNKNOWN;
}

export function operate(operator: string, left: Value, findRight: () => Value, evaluator: Evaluator): Value {
  if (/^(&&|\|\||\?\?)$/.test(operator)) return shortCircuit(operator, left, findRight, evaluator);
  const right = findRight();
  if (typeof left === "number" && typeof right === "number" && Object.hasOwn(ARITHMETIC, operator))
    return ARITHMETIC[operator]?.(left, right);
  switch (operator) {
    case "!":
      return truthValue(negated(evaluator.isTrue(left)));
    case "==":
    case "=~":
      return truthValue(areEqual(left, right));
    case "!=":
    case "!~":
      return truthValue(negated(areEqual(left, right)));
    case "in":
      return truthValue(holdsItem(right, left));
    case "%":
      return typeof left === "string" ? formatText(left, right instanceof Dict ? [] : [right].flat(), right) : UNKNOWN;
    case "<<":
      if (Array.isArray(left)) evaluator.flow.push(left, [right]);
      return Array.isArray(left) ? left : joinText([left, right]);
    case "+":
      if (Array.isArray(left)) return joinLists([left, itemsOf(right, "values")]);
      return [left, right].some((side) => typeof side === "string" || (side instanceof Unknown && side.text !== HOLE))
        ? joinText([left, right])
        : UNKNOWN;
    default:
      return UNKNOWN;
  }
}
