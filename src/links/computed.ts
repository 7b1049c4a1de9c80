// A mapping or a tag where a value belongs, as `{ Ref: Tables }` or `!Sub`, is worked out at deployment.

import { createHash } from "node:crypto";
import { groupBy } from "../base/collections.js";
import { labelOf } from "./deployed.js";
import type { Setting } from "./documents.js";

/** A tag, or a function that is written as a mapping. */
const FUNCTION = /^(!|Fn::|Ref$)/;
/** Gives its text, with the expressions in it filled in. */
const SUBSTITUTION = /^(!|Fn::)Sub$/;
const LONGEST_LABEL = 80;

/** Whether a key takes one value. `name` is its last part as the file has it, dots included. */
export type TakesValue = (key: string, name: string) => boolean;

/** How many parts of a setting's path make the key that it gives a value to. */
function findDepth({ path = [] }: Setting, prefix: string, takesValue: TakesValue): number {
  const index = path.findIndex((name, place) => {
    const key = path.slice(0, place + 1).join(".");
    return key.startsWith(prefix) && (FUNCTION.test(path[place + 1] ?? "") || takesValue(key, name));
  });
  return index < 0 ? path.length : index + 1;
}

/** An expression that changes whenever its parts do, so that an edit to them is seen. */
function expressionFor(parts: readonly Setting[], depth: number): string {
  const [first] = parts;
  if (first && parts.length === 1 && SUBSTITUTION.test(first.path?.slice(depth).join(".") ?? "")) return first.value;
  const text = parts.flatMap(({ path = [], value }) => [...path.slice(depth), value]).join(" ");
  const isLabel = text.length <= LONGEST_LABEL && /^!?[a-z]/i.test(text);
  return labelOf(isLabel ? text : `value ${createHash("sha256").update(text).digest("hex").slice(0, 8)}`);
}

/** Makes one expression of each such mapping. `settings` are by their keys after `prefix`. */
export function withComputed(
  settings: readonly [string, Setting][],
  prefix: string,
  takesValue: TakesValue,
): [string, Setting][] {
  const placed = settings.map(([key, setting]) => {
    const depth = findDepth(setting, prefix, takesValue);
    const inner = setting.path?.slice(depth) ?? [];
    return { key: inner.length > 0 ? key.slice(0, -inner.join(".").length - 1) : key, setting, depth, inner };
  });
  return [...groupBy(placed, ({ key }) => key)].map(([key, group]) => {
    const { setting, depth, inner } = group[0] as (typeof placed)[number];
    if (inner.length === 0) return [key, setting];
    const parts = group.map((one) => one.setting);
    return [key, { ...setting, key: prefix + key, value: expressionFor(parts, depth) }];
  });
}
