import type { Answer } from "../base/answer.js";
import type { UserPattern, WrittenPattern } from "../base/patterns.js";
import { EXPRESSION } from "./deployed.js";
import { javaPattern } from "./java-pattern.js";

type Matches = (database: string | undefined, ...rest: string[]) => Answer;

/** One regular expression of a list. With an unknown database, it answers for some database. */
export interface NameEntry {
  text: string;
  /** What stands between its dots, where that is a plain name. */
  names: (string | undefined)[];
  /** What stands before its first dot, as it is written, if it has a part for each name. */
  database?: string | undefined;
  /** A part of it is filled in at deployment, so it never gives a yes. */
  isDoubtful?: boolean;
  matches: Matches;
}

/** One setting that lists regular expressions for dotted names, such as `table.include.list`. */
export interface NameList extends ListSetting {
  text: string;
  entries: NameEntry[];
  matches: Matches;
}

export interface ListSetting {
  key: string;
  place: Omit<WrittenPattern, "text">;
  /** How many parts its names have. */
  depth: number;
  /** A database that is filled in at deployment is taken for the one at hand. Any other such part gives a maybe. */
  trustsDatabase: boolean;
}

/** Yes if any item gives a yes, else maybe if any gives a maybe. */
function anyOf<Item>(items: readonly Item[], ask: (item: Item) => Answer): Answer {
  let answer: Answer = false;
  for (const item of items) {
    const own = ask(item);
    if (own) return true;
    if (own === undefined) answer = undefined;
  }
  return answer;
}

/** What follows the database in a pattern: after the first dot that is not repeated or bracketed. */
function withoutDatabase(origin: WrittenPattern, pattern: string): UserPattern | undefined {
  const rest = /^(?:\[[^\]]*\]|\([^()]*\)|\\[^.]|\.[*+?]|[^.\\([])*\\?\.(?![*+?])(.+)/.exec(pattern)?.[1];
  return rest === undefined ? undefined : javaPattern(origin, rest, true);
}

function matcher(origin: WrittenPattern, pattern: string): Matches {
  const [whole, rest] = [javaPattern(origin, pattern, true), withoutDatabase(origin, pattern)];
  const guesses = [...new Set(pattern.match(/[\w-]+/g)), "any"];
  return (database, ...parts) => {
    const inDatabase = (name: string): Answer => whole.test([name, ...parts].join("."));
    if (database !== undefined) return inDatabase(database);
    if (parts.length === 0) return true;
    const inAny = rest ? rest.test(parts.join(".")) : false;
    return inAny === false ? anyOf(guesses, inDatabase) : inAny;
  };
}

/** Stands for an expression while a pattern is taken apart. */
const GAP = "\0";

/** Most people write a bare dot between two names. */
const splitAtDots = (pattern: string): string[] =>
  pattern
    .replace(/(\\\.|\[\.\]|\.(?![*+?{]))|\\.|\[(?:\\.|[^\]\\])*\]/gs, (whole, dot) => (dot ? "\n" : whole))
    .split("\n");

const plainName = (part: string): string | undefined =>
  /^\^?((?:[\p{L}\w-]|\\\W)+)\$?$/u.exec(part)?.[1]?.replaceAll("\\", "");

function readEntry(text: string, { place, depth, trustsDatabase }: ListSetting): NameEntry {
  const pattern = text.replace(EXPRESSION, GAP).replaceAll("\\,", ",");
  const parts = splitAtDots(pattern);
  const expressions = [...(text.match(EXPRESSION) ?? [])];
  const isWhole = parts.length === depth;
  const matches = matcher({ ...place, text }, pattern.replaceAll(GAP, isWhole ? "(?:[^.]*)" : "(?:.*)"));
  const isDoubtful = parts.slice(Number(isWhole && trustsDatabase)).some((part) => part.includes(GAP));
  return {
    text,
    names: parts.map(plainName),
    database: isWhole ? parts[0]?.replaceAll(GAP, () => expressions.shift() ?? "") : undefined,
    isDoubtful,
    matches: isDoubtful ? (...names) => (matches(...names) === false ? false : undefined) : matches,
  };
}

const ENTRY = new RegExp(`(?:${EXPRESSION.source}|\\\\.|\\{\\d*,\\d*\\}|[^,])+`, "gs");

/** Throws a SyntaxError for a pattern that is not valid. */
export function nameList(setting: ListSetting, text: string): NameList {
  const entries = (text.match(ENTRY) ?? [])
    .map((part) => part.trim())
    .filter(Boolean)
    .map((part) => readEntry(part, setting));
  return { ...setting, text, entries, matches: (...names) => anyOf(entries, ({ matches }) => matches(...names)) };
}
