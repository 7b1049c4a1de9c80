import type { PicomatchOptions } from "picomatch";
import type { Answer } from "./answer.js";
import { errorMessage } from "./errors.js";
import { anchoredPattern, loadPatternEngine, onPatternClock, unrunnable } from "./patterns.js";

/** picomatch's look-aheads against `.`, `..` and an empty name. No path has such a part, and re2js has no look-ahead. */
const GUARDS = [String.raw`(?!(?:^|\/)\.{1,2}(?:\/|$))`, String.raw`(?!\.{1,2}(?:\/|$))`, "(?=.)"];

const withoutGuards = (source: string): string =>
  GUARDS.reduce((rest, guard) => rest.replaceAll(guard, ""), source).replaceAll("(?:.)*", ".*");

/** Texts that every match holds. They settle most of a large repository's paths, at no cost to the review's allowance. */
const literalsIn = (glob: string): string[] =>
  /^[\w./*?-]+$/.test(glob) ? (glob.toLowerCase().match(/[\w-]+/g) ?? []) : [];

export async function globMatcher(glob: string, options: PicomatchOptions): Promise<(name: string) => Answer> {
  const { default: picomatch } = await import("picomatch");
  // One wildcard cannot backtrack far.
  if (/[({+]|\*[^*]+\*/.test(glob)) await loadPatternEngine();
  const origin = { text: glob };
  try {
    const { source, flags } = onPatternClock(glob.length ** 3, () => picomatch.makeRe(glob, options));
    const pattern = anchoredPattern(origin, new RegExp(withoutGuards(source), flags));
    const literals = literalsIn(glob);
    const mayMatch = (name: string): boolean =>
      name !== "" && name !== "." && literals.every((text) => name.includes(text));
    return (name) => name === glob || (mayMatch(name.toLowerCase()) && pattern.test(name));
  } catch (error) {
    return unrunnable(origin, errorMessage(error)).test;
  }
}

/** Matches the name of a table or a link, in any letter case. `*` stands for any text, and a maybe counts as a match. */
export async function nameMatcher(glob: string): Promise<(name: string) => boolean> {
  const matches = await globMatcher(glob, { bash: true, dot: true, nocase: true, nonegate: true });
  return (name) => matches(name) ?? true;
}
