import { RE2JS } from "re2js";
import { escapeRegExp } from "../../../base/text.js";
import type { Expression, Pattern } from "./link.js";

/** Throws for what Go does not take. */
export const goRegExp = (text: string, ignoresCase: boolean): RE2JS =>
  RE2JS.compile(text, ignoresCase ? RE2JS.CASE_INSENSITIVE : 0);

const makePattern = (text: string, expression: Expression): Pattern => ({
  text,
  matches: (name) => expression.test(name),
});

/** `*`, `?`, `[a-z]` and `[!a-z]`, against the whole name. */
export function wildcard(text: string, ignoresCase: boolean): Pattern {
  if (text.slice(0, -1).includes("*")) throw new SyntaxError("`*` may only be the last character");
  const body = text.replace(/\[(!?)([^\]]+)\]|./gs, (part, negation: string | undefined, range: string | undefined) => {
    if (range !== undefined) return `[${negation ? "^" : ""}${range.replace(/[\\^]/g, "\\$&")}]`;
    return part === "*" ? ".*" : part === "?" ? "." : escapeRegExp(part);
  });
  return makePattern(text, new RegExp(`^${body}$`, ignoresCase ? "is" : "s"));
}

/** Lists and routes, but not filters, take a regular expression after `~`. DM lowers its text, so `\S` becomes `\s`. */
export const wildcardOrRegExp = (text: string, ignoresCase: boolean): Pattern =>
  text.startsWith("~")
    ? makePattern(text, goRegExp(ignoresCase ? text.slice(1).toLowerCase() : text.slice(1), ignoresCase))
    : wildcard(text, ignoresCase);
