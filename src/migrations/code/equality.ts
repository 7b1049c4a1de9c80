import { mentionsMysql } from "./databases.js";
import { itemsOf } from "./members.js";
import { isNothing, Pattern, type Truth, UNSURE, Unknown, type Value } from "./values.js";

export function areEqual(left: Value, right: Value): Truth {
  if (left instanceof Unknown || right instanceof Unknown) return mentionsMysql(left) ?? mentionsMysql(right);
  if (isNothing(left) || isNothing(right)) return isNothing(left) && isNothing(right);
  if (Array.isArray(left) && Array.isArray(right)) {
    if (UNSURE.has(left) || UNSURE.has(right)) return undefined;
    const pairs = left.map((item, index) => areEqual(item, right[index]));
    return left.length !== right.length || pairs.includes(false) ? false : pairs.includes(undefined) ? undefined : true;
  }
  return left instanceof Pattern || right instanceof Pattern ? undefined : left === right;
}

export function holdsItem(container: Value, item: Value): Truth {
  if (container instanceof Unknown) return mentionsMysql(item);
  if (typeof container === "string") return typeof item === "string" ? container.includes(item) : undefined;
  const items = itemsOf(container, "keys");
  const matches = items.map((one) => areEqual(one, item));
  if (matches.includes(true)) return UNSURE.get(items) === "doubtful" ? undefined : true;
  return matches.includes(undefined) || UNSURE.get(items) === "partial" ? undefined : false;
}
