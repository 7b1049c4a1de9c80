import { byName } from "../base/collections.js";
import { errorMessage } from "../base/errors.js";
import { anchoredPattern, linearPattern, type UserPattern, unrunnable, type WrittenPattern } from "../base/patterns.js";
import { escapeRegExp } from "../base/text.js";

/** An escape, a class up to its first `]`, the opening of a special group, or a possessive repetition. */
const PART = /\\[pPx]\{|\\.|\[(?:\\.|[^\]\\])*\]?|\(\?.?|[*+?}]\+/gs;
/** What JavaScript refuses, or reads as something else. */
const JAVA_ONLY = /^(?:\\(?:[aehvzAEGHNPRVXZp0]|x\{)|\(\?[^:=!<]|[*+?}]\+)/;

/** Java's classes can be nested and intersected. Both other engines would take those signs as members. */
const combinesClasses = (part: string): boolean =>
  part.startsWith("[") && /\[|&&|^\^?\]/.test(part.slice(1).replace(/\\./gs, "_"));

const isJavaOnly = (part: string): boolean =>
  part.startsWith("[") ? (part.match(/\\x\{|\\./gs) ?? []).some(isJavaOnly) : JAVA_ONLY.test(part);

/** Java's named classes are ASCII only. */
const POSIX: Record<string, string> = byName({
  Lower: "a-z",
  Upper: "A-Z",
  Alpha: "a-zA-Z",
  Digit: "0-9",
  Alnum: "a-zA-Z0-9",
  XDigit: "0-9a-fA-F",
  Punct: "!-\\/:-@\\[-`{-~",
  Graph: "!-~",
  Print: " -~",
  Space: " \\t-\\r",
  Blank: " \\t",
});
const ANCHORS: Record<string, string> = byName({ "\\A": "^", "\\z": "$", "\\Z": "$" });

/** What matches one character, and a possessive repetition of it. */
const ATOM = /(\\[pP]\{\w+\}|\\.|\[(?:\\.|[^\]\\])*\]|[^()|*+?{}])([*+?]\+)?/gs;

function plainAtom(atom: string): string {
  if (atom.startsWith("[")) return atom.replace(/\\p\{(\w+)\}|\\./gs, (whole, name = "") => POSIX[name] ?? whole);
  const [, letter, name = ""] = /^\\([pP])\{(\w+)\}$/.exec(atom) ?? [];
  const members = POSIX[name];
  return members ? `[${letter === "P" ? "^" : ""}${members}]` : (ANCHORS[atom] ?? atom);
}

/** Spells out those of Java's own forms that JavaScript can say. A possessive repetition leaves nothing that it could take. */
const inCommonSyntax = (text: string): string =>
  text.replace(ATOM, (_, written: string, possessive: string | undefined) => {
    const atom = plainAtom(written);
    if (!possessive) return atom;
    return possessive === "?+" ? `(?:${atom}|(?!${atom}))` : `${atom}${possessive.charAt(0)}(?!${atom})`;
  });

const LACKING = "it uses a part of Java's syntax that syncguard lacks";

/** One of Java's regular expressions, against a whole name. Throws a SyntaxError for one that is not valid. */
export function javaPattern(origin: WrittenPattern, text: string, ignoresCase: boolean): UserPattern {
  const plain = text.replace(/\\Q(.*?)(?:\\E|$)|\\./gs, (whole, quoted: string | undefined) =>
    quoted === undefined ? whole : escapeRegExp(quoted),
  );
  const body = inCommonSyntax(plain.replace(/^\(\?i\)/, ""));
  const [source, isCaseless] = [`^(?:${body})$`, ignoresCase || plain.startsWith("(?i)")];
  const parts = body.match(PART) ?? [];
  if (parts.some(combinesClasses)) return unrunnable(origin, LACKING);
  if (!parts.some(isJavaOnly)) return anchoredPattern(origin, new RegExp(source, isCaseless ? "i" : ""));
  try {
    return linearPattern(origin, source, isCaseless);
  } catch (error) {
    if (/missing closing|unexpected \)/.test(errorMessage(error))) throw new SyntaxError("unmatched bracket");
    return unrunnable(origin, LACKING);
  }
}

/** Gives the named groups in a replacement their numbers. */
export function numberGroups(pattern: string, replacement: string): string {
  const openings = [...pattern.matchAll(/\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?<(\w+)>|(?!\?))/gs)];
  const names = openings.filter(([text]) => text.startsWith("(")).map(([, name]) => name);
  return replacement.replace(/\$\{(\w+)\}/g, (whole, name: string) =>
    names.includes(name) ? `$${names.indexOf(name) + 1}` : whole,
  );
}
