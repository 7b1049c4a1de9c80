import { LINE_END, type Span } from "../base/source.js";
import { capitalised, clip, code, listed } from "../base/text.js";
import type { Finding } from "../report/report.js";
import { maskPasswords } from "../sql/redact.js";
import type { Listing } from "./listing.js";

const LONGEST_CLAUSE = 400;
const EXCERPT_MARGIN = 100;

function clauseText({ sql, start, unread }: Listing, span: Span): string {
  const from = Math.max(0, span.start - start);
  if (unread || from >= sql.length) return sql.slice(0, LONGEST_CLAUSE);
  return sql.slice(from, Math.min(span.end - start, from + LONGEST_CLAUSE));
}

/** Says in a few words what a finding's clause does. */
export function clauseTitle(listing: Listing, span: Span): string {
  if (listing.isWholeFile) return "The whole file";
  const { changes, object, start, text } = listing;
  if (object && object.names.length > 0)
    return `${capitalised(`${object.verb} ${object.object}`.toLowerCase())} ${listed(
      object.names.map(({ name }) => code(name)),
      2,
    )}`;
  const change = listing.mainChangeAt(span);
  const described = change && (span.end - span.start < text.length || changes.length === 1) && change.title;
  if (described) return described;
  const clause = code(clip(maskPasswords(clauseText(listing, span)).replace(/\s+/g, " "), 70));
  return change?.table && span.start !== start ? `${clause} on ${code(change.table)}` : clause;
}

/** The first line of a finding's clause, and the clause's place in it. */
export function clauseExcerpt({ sql, start }: Listing, span: Span): Finding["excerpt"] {
  // A cut could fall inside a password, and leave a part that no longer looks like one.
  if (maskPasswords(sql) !== sql) return { text: "", start: 0, end: 0 };
  const from = Math.min(Math.max(0, span.start - start), sql.length);
  const before =
    sql
      .slice(Math.max(0, from - EXCERPT_MARGIN), from)
      .split(LINE_END)
      .at(-1) ?? "";
  const after = /^.*/.exec(sql.slice(from, from + 2 * EXCERPT_MARGIN))?.[0] ?? "";
  const length = Math.min(after.length, span.end - start - from);
  return { text: before + after, start: before.length, end: before.length + length };
}
