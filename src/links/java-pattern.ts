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

const LACKING = "it uses a part of Java's syntax that syncguard lacks";

/** One of Java's regular expressions, against a whole name. Throws a SyntaxError for one that is not valid. */
export function javaPattern(origin: WrittenPattern, text: string, ignoresCase: boolean): UserPattern {
  const plain = text.replace(/\\Q(.*?)(?:\\E|$)|\\./gs, (whole, quoted: string | undefined) =>
    quoted === undefined ? whole : escapeRegExp(quoted),
  );
  const body = plain.replace(/^\(\?i\)/, "");
  const [source, isCaseless] = [`^(?:${body})$`, ignoresCase || body !== plain];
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
