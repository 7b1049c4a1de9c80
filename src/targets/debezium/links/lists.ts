import { escapeRegExp } from "../../../base/text.js";
import type { NameList } from "./connector.js";

/** Java's expressions, as far as JavaScript's differ. Debezium matches whole names. */
export function javaRegExp(text: string, flags: string): RegExp {
  const plain = text.replace(/\\Q(.*?)\\E/g, (_, quoted: string) => escapeRegExp(quoted));
  return new RegExp(`^(?:${plain.replace(/^\(\?i\)/, "")})$`, plain.startsWith("(?i)") ? "i" : flags);
}

/** What follows the database in a pattern: after the first dot that is not repeated or bracketed. */
function withoutDatabase(text: string): RegExp | undefined {
  const rest = /^(?:\[[^\]]*\]|\([^()]*\)|\\[^.]|\.[*+?]|[^.\\([])*\\?\.(?![*+?])(.+)/.exec(text)?.[1];
  return rest === undefined ? undefined : javaRegExp(rest, "i");
}

function matcher(text: string): NameList["matches"] {
  const [whole, rest] = [javaRegExp(text, "i"), withoutDatabase(text)];
  const guesses = [...(text.match(/[\w-]+/g) ?? []), "any"];
  return (database, ...parts) => {
    if (database !== undefined) return whole.test([database, ...parts].join("."));
    return (
      parts.length === 0 ||
      Boolean(rest?.test(parts.join("."))) ||
      guesses.some((guess) => whole.test([guess, ...parts].join(".")))
    );
  };
}

/** Throws a SyntaxError for a pattern that is not valid. */
export function nameList(key: string, text: string): NameList {
  const matchers = text
    .split(/(?<!\\),(?![^{}]*\})/)
    .map((part) => part.trim())
    .filter(Boolean)
    .map(matcher);
  return { key, text, matches: (...names) => matchers.some((matches) => matches(...names)) };
}
