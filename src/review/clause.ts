import type { Span } from "../base/source.js";
import { capitalised, clip, code, listed } from "../base/text.js";
import { isWholeFile } from "../replay/operation.js";
import type { Finding } from "../report/report.js";
import type { TableChange } from "../schema/change.js";
import { printType, sameType } from "../schema/types.js";
import { maskPasswords } from "../sql/redact.js";
import type { Listing } from "./listing.js";

const LONGEST_CLAUSE = 400;
const EXCERPT_MARGIN = 100;

function describe(change: TableChange): string | undefined {
  const table = code(change.table.name);
  const column = (name: string): string => code(`${change.table.name}.${name}`);
  switch (change.kind) {
    case "create-table":
      return `Create table ${table}`;
    case "drop-table":
      return `Drop table ${table}`;
    case "rename-table":
      return change.to.name === change.table.name
        ? `Move table ${table} to another database`
        : `Rename table ${table} to ${code(change.to.name)}`;
    case "truncate":
      return `Truncate ${table}`;
    case "add-column":
      return `Add ${column(change.after.name)}`;
    case "drop-column":
      return `Drop ${column(change.name)}`;
    case "rename-column":
      return `Rename ${column(change.name)} to ${code(change.to)}`;
    case "modify-column":
      return change.before && sameType(change.before.type, change.after.type)
        ? `Redefine ${column(change.name)}`
        : `Change ${column(change.name)} to ${code(clip(printType(change.after.type), 40))}`;
    case "primary-key":
      return `${!change.after ? "Drop the" : change.before ? "Change the" : "Add a"} primary key ${change.after && !change.before ? "to" : "of"} ${table}`;
    default:
      return undefined;
  }
}

function clauseText({ sql, start, unread }: Listing, span: Span): string {
  const from = Math.max(0, span.start - start);
  if (unread || from >= sql.length) return sql.slice(0, LONGEST_CLAUSE);
  return sql.slice(from, Math.min(span.end - start, from + LONGEST_CLAUSE));
}

/** Says in a few words what a finding's clause does. */
export function clauseTitle(listing: Listing, span: Span): string {
  if (isWholeFile(listing.unread)) return "The whole file";
  const { changes, object, start, text } = listing;
  if (object && object.names.length > 0)
    return `${capitalised(`${object.verb} ${object.object}`.toLowerCase())} ${listed(
      object.names.map(({ name }) => code(name)),
      2,
    )}`;
  const own = listing.changesAt(span).filter((change) => change.table !== undefined);
  const whole = span.start === start && changes.length === 1 && changes[0]?.table ? changes[0] : undefined;
  const change = own.find(({ kind }) => kind === "rename-column") ?? own[0] ?? whole;
  const described = change && (span.end - span.start < text.length || changes.length === 1) && describe(change);
  if (described) return described;
  const clause = code(clip(maskPasswords(clauseText(listing, span)).replace(/\s+/g, " "), 70));
  return change && span.start !== start ? `${clause} on ${code(change.table.name)}` : clause;
}

/** The first line of a finding's clause, and the clause's place in it. */
export function clauseExcerpt({ sql, start }: Listing, span: Span): Finding["excerpt"] {
  // A cut could fall inside a password, and leave a part that no longer looks like one.
  if (maskPasswords(sql) !== sql) return { text: "", start: 0, end: 0 };
  const from = Math.min(Math.max(0, span.start - start), sql.length);
  const before = /.*$/.exec(sql.slice(Math.max(0, from - EXCERPT_MARGIN), from))?.[0] ?? "";
  const after = /^.*/.exec(sql.slice(from, from + 2 * EXCERPT_MARGIN))?.[0] ?? "";
  const length = Math.min(after.length, span.end - start - from);
  return { text: before + after, start: before.length, end: before.length + length };
}
