import type { Answer } from "../base/answer.js";
import type { UserPattern, WrittenPattern } from "../base/patterns.js";
import { javaPattern } from "./java-pattern.js";

/** One setting that lists regular expressions for dotted names, such as `table.include.list`. */
export interface NameList {
  key: string;
  text: string;
  place: Omit<WrittenPattern, "text">;
  /** With an unknown database, whether it matches in some database. */
  matches(database: string | undefined, ...rest: string[]): Answer;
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
function withoutDatabase(origin: WrittenPattern): UserPattern | undefined {
  const rest = /^(?:\[[^\]]*\]|\([^()]*\)|\\[^.]|\.[*+?]|[^.\\([])*\\?\.(?![*+?])(.+)/.exec(origin.text)?.[1];
  return rest === undefined ? undefined : javaPattern(origin, rest, true);
}

function matcher(origin: WrittenPattern): NameList["matches"] {
  const [whole, rest] = [javaPattern(origin, origin.text, true), withoutDatabase(origin)];
  const guesses = [...new Set(origin.text.match(/[\w-]+/g)), "any"];
  return (database, ...parts) => {
    const inDatabase = (name: string): Answer => whole.test([name, ...parts].join("."));
    if (database !== undefined) return inDatabase(database);
    if (parts.length === 0) return true;
    const inAny = rest ? rest.test(parts.join(".")) : false;
    return inAny === false ? anyOf(guesses, inDatabase) : inAny;
  };
}

/** Throws a SyntaxError for a pattern that is not valid. */
export function nameList(key: string, text: string, place: Omit<WrittenPattern, "text">): NameList {
  const matchers = (text.match(/(?:\\.|\{\d*,\d*\}|[^,])+/gs) ?? [])
    .map((part) => part.trim())
    .filter(Boolean)
    .map((part) => matcher({ ...place, text: part }));
  return { key, text, place, matches: (...names) => anyOf(matchers, (matches) => matches(...names)) };
}
