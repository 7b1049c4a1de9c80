import { linearPattern, type UserPattern, type WrittenPattern } from "../../../base/patterns.js";
import { escapeRegExp } from "../../../base/text.js";
import type { NamePattern } from "./link.js";

const makePattern = (text: string, expression: UserPattern): NamePattern => ({
  text,
  matches: (name) => expression.test(name),
});

/** `*`, `?`, `[a-z]` and `[!a-z]`, against the whole name. With `*` only at the end, it cannot backtrack. */
export function wildcard(text: string, ignoresCase: boolean): NamePattern {
  if (text.slice(0, -1).includes("*")) throw new SyntaxError("`*` may only be the last character");
  const body = text.replace(
    /\[(!?)([^\]]{1,256})\]|./gs,
    (part, negation: string | undefined, range: string | undefined) => {
      if (range !== undefined) return `[${negation ? "^" : ""}${range.replace(/[\\^]/g, "\\$&")}]`;
      return part === "*" ? ".*" : part === "?" ? "." : escapeRegExp(part);
    },
  );
  return makePattern(text, new RegExp(`^${body}$`, ignoresCase ? "is" : "s"));
}

/** Lists and routes, but not filters, take a regular expression after `~`. DM lowers its text, so `\S` becomes `\s`. */
export function wildcardOrRegExp(origin: WrittenPattern, ignoresCase: boolean): NamePattern {
  const { text } = origin;
  return text.startsWith("~")
    ? makePattern(text, linearPattern(origin, ignoresCase ? text.slice(1).toLowerCase() : text.slice(1), ignoresCase))
    : wildcard(text, ignoresCase);
}
