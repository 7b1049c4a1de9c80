import { bare, matchSpan, type Source, type Span } from "../../base/source.js";
import { sqlOperation, type Unread } from "../../replay/operation.js";
import type { SqlSection } from "../../sql/reader.js";
import { type ChangeSet, oneSet } from "../reader.js";

const STRING_OR_COMMENT = String.raw`'[^'\\]*(?:\\[^][^'\\]*)*'|"[^"\\]*(?:\\[^][^"\\]*)*"|/\*[^]*?\*/|(?:--\s|#).*`;

/** The matches of a pattern that start outside strings and comments. It is matched by lines, in any letter case. */
export const matchesInCode = (text: string, pattern: string): RegExpExecArray[] =>
  [...text.matchAll(new RegExp(`(${pattern})|${STRING_OR_COMMENT}`, "gim"))].filter((match) => match[1] !== undefined);

/** Cuts a span at a tool's own terminator. */
export function splitAtTerminator(source: Source, span: Span, terminator: string): Span[] {
  const text = source.slice(span);
  if (!new RegExp(terminator, "im").test(text)) return [span];
  const cuts = matchesInCode(text, terminator).map(matchSpan);
  return [{ end: 0 }, ...cuts].map(({ end }, index) => ({
    start: span.start + end,
    end: span.start + (cuts[index]?.start ?? text.length),
  }));
}

export const wholeFile = (source: Source, comments?: SqlSection["comments"]): ChangeSet[] =>
  oneSet([sqlOperation(source, { ...bare(source.whole), comments })]);

/** Comments as most languages write them. One at a line's end that holds a quote may be the rest of a string. */
const COMMENTS =
  /^.*syncguard-accept.*|^[ \t]*(?:(?:\/\/|#(?!\S)|-- ).*|\/\*(?!!)[\s\S]{0,5000}?\*\/)|[ \t](?:\/\/|#) [^"'`\n]*$/gm;

/** Comments, spacing, the kind of quotes and last commas change nothing that a migration does. */
const essence = (text: string): string =>
  text
    .replace(COMMENTS, "")
    .replace(/;$/gm, "")
    .replace(/\s+/g, "")
    .replace(/,(?=[)\]}])/g, "")
    .replaceAll("'", '"');

export const wholeUnread = (source: Source, unread: Unread): ChangeSet[] =>
  oneSet([{ kind: "unread", at: source.whole, identity: essence(source.text), ...unread }]);

/**
 * Cuts at each line that `marker` matches; its group 1 is the directive. `up` and `down` turn the direction, and
 * any other one only ends a statement. Text before the first marker counts as up, so that nothing escapes review.
 */
export function cutAtDirectives(
  source: Source,
  marker: RegExp,
  sending: Pick<SqlSection, "comments" | "isOneQuery">,
): ChangeSet[] {
  const set: ChangeSet = { id: "", repeatable: false, up: [], down: [] };
  let direction: "up" | "down" = "up";
  let section = { ...sending, start: 0 };
  for (const match of source.text.matchAll(marker)) {
    const directive = match[1]?.toLowerCase();
    set[direction].push(sqlOperation(source, { ...section, end: match.index }));
    // A tool that sends comments sends its own marker too.
    const start = sending.comments === "sent" ? match.index : matchSpan(match).end;
    section = { ...sending, start, isOneQuery: sending.isOneQuery || directive === "statementbegin" };
    if (directive === "up" || directive === "down") direction = directive;
  }
  set[direction].push(sqlOperation(source, { ...section, end: source.text.length }));
  return [set];
}
