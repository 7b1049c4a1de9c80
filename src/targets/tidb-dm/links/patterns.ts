import { escapeRegExp } from "../../../base/text.js";
import type { Pattern } from "./link.js";

const POSIX_CLASSES: Record<string, string> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  digit: "0-9",
  lower: "a-z",
  space: "\\s",
  upper: "A-Z",
  word: "\\w",
};

/** Translates the Go syntax that JavaScript spells differently. Throws a SyntaxError for what is not valid. */
export function goRegExp(text: string, ignoresCase: boolean, anchored = false): RegExp {
  const [prefix = "", inline = ""] = /^\(\?([ims]+)\)/.exec(text) ?? [];
  const body = text
    .slice(prefix.length)
    .replaceAll("(?P<", "(?<")
    .replace(/\[:(\w+):\]/g, (whole, name: string) => POSIX_CLASSES[name] ?? whole)
    .replace(/\\(.)/g, (whole, letter: string) => (letter === "A" ? "^" : letter === "z" ? "$" : whole));
  return new RegExp(anchored ? `^(?:${body})$` : body, [...new Set(inline + (ignoresCase ? "i" : ""))].join(""));
}

const makePattern = (text: string, expression: RegExp): Pattern => ({ text, matches: (name) => expression.test(name) });

/** `*`, `?`, `[a-z]` and `[!a-z]`, against the whole name. */
export function wildcard(text: string, ignoresCase: boolean): Pattern {
  if (text.slice(0, -1).includes("*")) throw new SyntaxError("`*` may only be the last character");
  const body = text.replace(/\[(!?)([^\]]+)\]|./gs, (part, negation: string | undefined, range: string | undefined) => {
    if (range !== undefined) return `[${negation ? "^" : ""}${range.replace(/[\\^]/g, "\\$&")}]`;
    return part === "*" ? ".*" : part === "?" ? "." : escapeRegExp(part);
  });
  return makePattern(text, new RegExp(`^${body}$`, ignoresCase ? "is" : "s"));
}

/** Lists and routes, but not filters, take a regular expression after `~`. */
export const wildcardOrRegExp = (text: string, ignoresCase: boolean): Pattern =>
  text.startsWith("~") ? makePattern(text, goRegExp(text.slice(1), ignoresCase)) : wildcard(text, ignoresCase);

export const isLiteral = (pattern: Pattern): boolean => !/^~|[*?[]/.test(pattern.text);
