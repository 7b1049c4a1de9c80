// Finds DDL in a file of any language, by its look alone.

import type { Source, Span } from "../../base/source.js";
import { readsAsDdl } from "./signs.js";

/** A statement, or a call that stands for one. */
export interface DdlString extends Span {
  sql: string;
}

const KEYWORDS =
  "(?:ALTER|DROP|RENAME|TRUNCATE|CREATE) +(?:[A-Z]+ +){0,2}?(?:TABLES?|INDEX|DATABASE|SCHEMA)(?![A-Za-z])";
/** What a statement follows: the start of a line, a string or an element, or another statement. */
const LEAD = /(^|["'`;>({[]|: |\\n)[ \t]*$/;
/** Its keywords are all in one case, where a sentence would start with one capital. */
const START = new RegExp(`${KEYWORDS}|${KEYWORDS.toLowerCase()}|TRUNCATE `, "g");

/** A call that is named like DDL and takes away or retypes, up to the end of its line. With no receiver, it starts its line. */
const CALL =
  /(?:(?:\.|->|::)|^(?=.*[^{:\s]$)[ \t]*)(?:drop|rename|alter|modify|change|remove|truncate)_?(?:table|column|primary)\w*(?:\(| ["':]).*|\bSchema::(?:drop|rename)\w*\(.*/gim;
/** Grids and data frames have such methods too, so they count only in a file that speaks of a database. */
const DATABASE_FOLDER = /(^|\/)(\w*migrat\w*|patches|upgrades?|db|database|schema)\//i;
const BUILDERS = /\bSchema::|\.schema\b|\bqueryRunner\b|\bqueryInterface\b|\bActiveRecord\b|\balembic\b|\bMigrator\(/;

/** How far the text around a keyword is looked at. */
const REACH = { line: 400, statement: 20_000 };

const COMMENT = /^\s*(\/\/|\/?\*|#|--|<!--)/;
/** Messages quote what they are about. */
const MESSAGE =
  /\b(log(ger)?\.\w+|console\.\w+|Errorf|errors\.\w+|Wrapf?|new \w*(Error|Exception)|raise \w+)\([^()]*$/i;
/** The start of a line, up to what shows that it declares a function or an entry. */
const DECLARATION = /^\s*(?!\s|(if|for|else|while|defer|return)\b)(func \([^)]*\))?["']?[\w\s.<>*&]*["']?\s*([(:={]|$)/;
const WAY_BACK = /((?<![A-Za-z])down|Down)(grade)?(?![a-z])|[Rr]ollback|[Rr]evert|\b[Uu]ndo/;

/** The part of a line before a place. */
const lineBefore = (text: string, offset: number): string =>
  text.slice(Math.max(0, offset - REACH.line), offset).replace(/^[\s\S]*\n/, "");

/** Whether one of the blocks around a place is named as a way back. Blocks are told by their indentation. */
function isInDownStep(text: string, offset: number): boolean {
  const lines = text.slice(Math.max(0, offset - REACH.statement), offset + 1).split("\n");
  let depth = Number.POSITIVE_INFINITY;
  for (const line of lines.reverse()) {
    const indentation = line.search(/\S/);
    // A brace on a line of its own belongs to the line above it.
    if (indentation < 0 || indentation >= depth || /^\s*[{)]/.test(line) || COMMENT.test(line)) continue;
    if (WAY_BACK.test(DECLARATION.exec(line.slice(0, REACH.line))?.[0] ?? "")) return true;
    depth = indentation;
  }
  return false;
}

function mayRun(text: string, offset: number): boolean {
  const line = lineBefore(text, offset);
  return !COMMENT.test(line) && !MESSAGE.test(line) && !isInDownStep(text, offset);
}

/** A statement in a string ends with it, or at a semicolon. Strings that are joined count as one. */
function readQuoted(rest: string, quote: string): { written: string; sql: string } {
  const joint = String.raw`${quote}\s*(?:[+.]\s*)?${quote}`;
  const [written = ""] = new RegExp(String.raw`^(?:\\[\s\S]|${joint}|[^;${quote}])*`).exec(rest) ?? [];
  const spelled = (_: string, escaped = ""): string => (/[nrt]/.test(escaped) ? " " : escaped);
  return { written, sql: written.replace(new RegExp(String.raw`\\([\s\S])|${joint}`, "g"), spelled) };
}

/** One in a block of text ends at a semicolon, or at what may close the block. */
function readBare(rest: string): { written: string; sql: string } {
  const [written = ""] = rest.split(/;|\n[ \t]*(?:\n|[A-Z_]+;?\n)|"""|\]\]|<\//, 1);
  return { written, sql: written };
}

function findStatements(text: string): DdlString[] {
  const found: DdlString[] = [];
  let last = { quote: "", opening: 0, end: 0 };
  for (const { index } of text.matchAll(START)) {
    if (index < last.end || !LEAD.test(lineBefore(text, index))) continue;
    const before = text.slice(Math.max(last.end, index - REACH.line), index);
    const lead = /(["'`])\s*$/.exec(before);
    // A statement that follows another is in the same string.
    const outer = /^;(\s|\\n)*$/.test(before) ? last : { quote: "", opening: index };
    const { quote, opening } = lead ? { quote: lead[1] ?? "", opening: index - lead[0].length } : outer;
    const rest = text.slice(index, index + REACH.statement);
    const { written, sql } = quote ? readQuoted(rest, quote) : readBare(rest);
    if (!readsAsDdl(sql)) continue;
    last = { quote, opening, end: index + written.length };
    if (mayRun(text, opening)) found.push({ start: index, end: index + written.trimEnd().length, sql });
  }
  return found;
}

function findCalls({ path, text }: Source): DdlString[] {
  const matches = DATABASE_FOLDER.test(path) || BUILDERS.test(text) ? [...text.matchAll(CALL)] : [];
  return matches
    .map(({ index, 0: line }) => ({ start: index + line.search(/\S/), end: index + line.length, sql: line.trim() }))
    .filter(({ start }) => mayRun(text, start));
}

/** The DDL in a file, less what stands in comments, messages and down steps. */
export const findDdlStrings = (file: Source): DdlString[] =>
  [...findStatements(file.text), ...findCalls(file)].sort((one, other) => one.start - other.start);
