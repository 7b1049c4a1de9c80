// What the languages' methods of texts are made from.

import { LIMITS } from "../../../base/limits.js";
import { HOLE } from "../../sending/unknown.js";
import type { Call } from "../call.js";
import { textOfSql } from "../hosts/sql.js";
import { callUnseen } from "../unseen.js";
import { Dict, joinText, UNKNOWN, type Value } from "../values.js";
import type { Method } from "./library.js";

/** Fills `%s`, `%d` and their named forms. What any other directive gives is not known. */
export function formatText(template: string, values: readonly Value[], byName?: Value): Value {
  const rest = [...values];
  const fill = (part: string): Value => {
    if (part === "%%") return "%";
    const name = /^%[(<{](\w+)/.exec(part)?.[1];
    const value = name === undefined ? rest.shift() : byName instanceof Dict ? byName.get(name) : undefined;
    const isPlain =
      /^%([(<]\w+[)>])?s$|^%\{/.test(part) || (/^%([(<]\w+[)>])?d$/.test(part) && Number.isInteger(value));
    return isPlain ? value : UNKNOWN;
  };
  const parts = template.split(/(%%|%\{\w+\}|%(?:[(<]\w+[)>])?[-+#$.\d]*[a-z])/i);
  return joinText(parts.map((part, index) => (index % 2 ? fill(part) : part)));
}

/** A method whose first argument must be a text. */
export const withText =
  (work: (text: string, argument: string) => Value): Method<string> =>
  (text, call) => {
    const [argument] = call.args;
    return typeof argument === "string" && argument !== "" ? work(text, argument) : callUnseen(text, call);
  };

export const lowerCase: Method<string> = (text) => text.toLowerCase();
export const upperCase: Method<string> = (text) => text.toUpperCase();
export const trim: Method<string> = (text) => joinText([text.trim()]);
export const itself: Method<string> = (text) => joinText([text]);
export const startsWith = withText((text, start) => text.startsWith(start));
export const endsWith = withText((text, end) => text.endsWith(end));
export const includes = withText((text, part) => text.includes(part));
export const indexOf = withText((text, part) => text.indexOf(part));
export const splitText = (text: string, separator: string): string[] => text.split(separator, LIMITS.listLength);
export const words: Method<string> = (text) => text.match(/\S+/g)?.slice(0, LIMITS.listLength) ?? [];

/** Languages count the characters beyond ASCII in different ways. */
export const lengthOf = (text: string): Value => (/^\p{ASCII}*$/u.test(text) ? text.length : UNKNOWN);

/** A replacement with `$` or a backslash may refer to what it replaces. */
export const replacing =
  (which: "first" | "all"): Method<string> =>
  (text: string, call: Call) => {
    const [from, to] = call.args;
    if (typeof from !== "string" || from === "" || call.callback) return callUnseen(text, call);
    const [head = "", ...rest] = text.split(from);
    const parts = which === "all" || rest.length === 0 ? [head, ...rest] : [head, rest.join(from)];
    const result = joinText(parts, typeof to === "string" && !/[$\\]/.test(to) ? to : HOLE);
    call.evaluator.net.rework(text, textOfSql(result));
    return result;
  };
