import { linearPattern, type UserPattern, type WrittenPattern } from "../../../base/patterns.js";
import { escapeRegExp } from "../../../base/text.js";
import { isDeployed } from "../../../links/deployed.js";
import type { NamePattern } from "./link.js";

const makePattern = (text: string, expression: UserPattern): NamePattern => ({
  text,
  matches: (name) => expression.test(name),
});

/** A name with a part that is filled in at deployment may be any that starts as it does. */
function deployedPattern(text: string): NamePattern {
  const start = /^[\w-]*/.exec(text)?.[0].toLowerCase() ?? "";
  return { text, matches: (name) => (name.toLowerCase().startsWith(start) ? undefined : false) };
}

/** `*`, `?`, `[a-z]` and `[!a-z]`, against the whole name. With `*` only at the end, it cannot backtrack. */
export function wildcard(text: string, ignoresCase: boolean): NamePattern {
  if (isDeployed(text)) return deployedPattern(text);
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
  return text.startsWith("~") && !isDeployed(text)
    ? makePattern(text, linearPattern(origin, ignoresCase ? text.slice(1).toLowerCase() : text.slice(1), ignoresCase))
    : wildcard(text, ignoresCase);
}
