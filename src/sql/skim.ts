import type { Span } from "./source.js";

/** A statement whose text shows, without parsing, that it can change one table and nothing else. */
export interface Skimmed extends Span {
  /** Without its database. */
  table: string;
}

// The bounds keep the patterns' stacks small. What they or the patterns do not cover is read in the ordinary way.
const GAP = String.raw`[ \t\r\n]`;
const COMMENT = String.raw`--[ \t].*\r?\n`;
const NAME = "(?:`[^`]+`|\\w+)";
const VERB = `CREATE${GAP}+(?:TABLE(?:${GAP}+IF NOT EXISTS)?|(?:UNIQUE${GAP}+)?INDEX${GAP}+${NAME}${GAP}+ON)|ALTER${GAP}+TABLE`;
const HEAD = new RegExp(
  `(?:${GAP}|${COMMENT}){0,999}(?:${VERB})${GAP}+(?!IF\\b)(?:${NAME}\\.)?(${NAME})(?=${GAP}*\\(|${GAP}+\\w)`,
  "iy",
);
const BODY = new RegExp(`(?:[^'"\`;#/\\0-]+|'[^'\\\\]*'|\`[^\`]*\`|-(?!-)|${COMMENT}){0,9999}`, "y");
/** Words that bring in another table or statement, or a change that a target remembers. */
const REACHES_OUT = /\b(?:TABLES?|LIKE|SELECT|RENAME|PARTITION|CREATE|TRUNCATE)\b/i;

/** The statement that comes next after `start`, if it is a plain CREATE TABLE, ALTER TABLE or CREATE INDEX. */
export function skim(text: string, start: number): Skimmed | undefined {
  HEAD.lastIndex = start;
  const name = HEAD.exec(text)?.[1];
  if (name === undefined) return undefined;
  BODY.lastIndex = HEAD.lastIndex;
  BODY.test(text);
  const end = BODY.lastIndex;
  if ((end < text.length && text[end] !== ";") || REACHES_OUT.test(text.slice(HEAD.lastIndex, end))) return undefined;
  return { table: name.startsWith("`") ? name.slice(1, -1) : name, start, end };
}
