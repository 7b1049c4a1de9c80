// Finds DDL in a file of any language, by its look alone.

import type { Source, Span } from "../../base/source.js";
import { readsAsDdl } from "../text/signs.js";
import { namesBuilder } from "./traces.js";

/** A statement, or a call that stands for one. */
export interface DdlString extends Span {
  sql: string;
  /** The code joins nothing to it. */
  isWhole: boolean;
}

const KEYWORDS = String.raw`(?:ALTER|DROP|RENAME|TRUNCATE|CREATE)\s+(?:[A-Z]+ +){0,2}?(?:TABLES?|INDEX|DATABASE|SCHEMA)(?![A-Za-z])`;
/** What a statement follows: the start of a line, a string or an element, or another statement. */
const LEAD = /(^|["'`;>({[]|: |\\n|\*\/)[ \t]*$/;
/** A line that opens a string of several lines. */
const OPENS_BLOCK = /<<[-~<]?\s*["']?[A-Z]|(\[\[|["'`]|: [|>][-+]?)\s*$|[(=]\s*\w?("""|`)/;
/** Its keywords are all in one case, where a sentence would start with one capital. `truncate` is also a class in CSS. */
const START = new RegExp(
  `${KEYWORDS}|${KEYWORDS.toLowerCase()}|Alter [Tt]able |TRUNCATE |(?<=(?:[Ee]xec(?:ute)?|[Qq]uery|raw)\\(["'\`])truncate `,
  "g",
);

/** A call that is named like DDL and takes away or retypes, up to the end of its line. With no receiver, it starts its line. */
const CALL =
  /(?:(?:\.|->|::)|^(?=.*[^{:\s]$)[ \t]*)(?:drop|rename|alter|modify|change|remove|truncate)_?(?:table|column|primary)\w*(?:\(| ["':]).*|\bSchema::(?:drop|rename)\w*\(.*/gim;
/** Grids and data frames have such methods too, so they count only in a file that speaks of a database. */
const DATABASE_FOLDER = /(^|\/)(\w*migrat\w*|patches|upgrades?|db|database|schema)\//i;
const BUILDERS =
  /\bSchema::|\.schema\b|\b(Migrator|Migration|xorm|java\.sql|database\/sql)\b|[dD]rop_?[tT]ables?\(["']/;

/** How far the text around a keyword is looked at. */
const REACH = { line: 400, statement: 20_000 };

const COMMENT = /^\s*(\/\/|\/\*|\*(\s|$)|#|--|<!--)/;
/** Messages quote what they are about. */
const MESSAGE =
  /\b(log(ger)?\.\w+|console\.\w+|Errorf|errors\.\w+|Wrapf?|new \w*(Error|Exception)|raise \w+)\([^()]*$/i;
/** The start of a line, up to what shows that it declares a function or an entry. */
const DECLARATION = /^\s*(?!\s|(if|for|else|while|defer|return)\b)(func \([^)]*\))?["']?[\w\s.<>*&]*["']?\s*([(:={]|$)/;
const WAY_BACK =
  /^(?!.*\b(class|struct|object|module)\b).*\b((safe|[Mm]igrat[a-z]+|[Tt]ear|v?\d+)?_?([Dd]own(grade)?|[Rr]ollback|[Rr]evert|[Uu]ndo)\b|[Dd]own[A-Z\d_])/;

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
  const [block = ""] = rest.split(/;|\n[ \t]*(?:\n|[A-Z_]+;?\n)|"""|\]\]|<\//, 1);
  // So does a quote that has no partner.
  const [written = ""] = /^(?:`[^`\n]*`|"[^"\n]*"|'[^'\n]*'|[^`"'])*/.exec(block) ?? [];
  return { written, sql: written };
}

/** Where the string opens that a line is a part of. */
function findOpening(text: string, offset: number): number {
  const from = Math.max(0, offset - REACH.statement);
  const lines = [...text.slice(from, offset).matchAll(/\S.*(?=\r?\n)/g)];
  const opener = lines.findLast(([line]) => OPENS_BLOCK.test(line.slice(-REACH.line)));
  return opener ? from + opener.index : offset;
}

function findStatements(text: string): DdlString[] {
  const found: DdlString[] = [];
  let last = { quote: "", opening: 0, end: 0 };
  for (const { index } of text.matchAll(START)) {
    const line = lineBefore(text, index);
    if (index < last.end || !LEAD.test(line)) continue;
    const before = text.slice(Math.max(last.end, index - REACH.line), index);
    const lead = /(["'`])\s*$/.exec(before);
    // A statement that follows another is in the same string.
    const follows = /^;(\s|\\n)*$/.test(before);
    const quote = lead?.[1] ?? (follows ? last.quote : "");
    const rest = text.slice(index, index + REACH.statement);
    const { written, sql } = quote ? readQuoted(rest, quote) : readBare(rest);
    if (!readsAsDdl(sql)) continue;
    const own = (): number => (line.trim() ? index : findOpening(text, index));
    const opening = lead ? index - lead[0].length : follows ? last.opening : own();
    last = { quote, opening, end: index + written.length };
    const isWhole =
      !/append\W*$|\+=\W*$/i.test(line) && !/^["'`]\s*(\+|%|\.\s*\$|\.concat)/.test(rest.slice(written.length));
    if (mayRun(text, opening)) found.push({ start: opening, end: index + written.trimEnd().length, sql, isWhole });
  }
  // Each statement stands for its whole string, since a comment can go only above that.
  const ends = new Map(found.map(({ start, end }) => [start, end]));
  return found.map((statement) => ({ ...statement, end: ends.get(statement.start) ?? statement.end }));
}

function findCalls({ path, text }: Source): DdlString[] {
  if (!DATABASE_FOLDER.test(path) && !BUILDERS.test(text) && !namesBuilder(text)) return [];
  return [...text.matchAll(CALL)]
    .map(({ index, 0: line }) => ({
      start: index + line.search(/\S/),
      end: index + line.length,
      sql: line.trim(),
      isWhole: false,
    }))
    .filter(({ start }) => mayRun(text, start));
}

/** A CI job or a hook makes and drops its own database. */
const isScratch = (path: string, { sql }: DdlString): boolean =>
  path.startsWith(".") && /^drop\s+(database|schema)/i.test(sql);

/** The DDL in a file, less what stands in comments, messages and down steps. */
export const findDdlStrings = (file: Source): DdlString[] =>
  [...findStatements(file.text), ...findCalls(file)]
    .filter((found) => !isScratch(file.path, found))
    .sort((one, other) => one.start - other.start);
