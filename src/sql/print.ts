import type { QualifiedName } from "./ast.js";
import { RESERVED } from "./reserved.js";
import type { Token } from "./token.js";

export const backquote = (name: string): string => `\`${name.replaceAll("`", "``")}\``;

export const quoteIfNeeded = (name: string): string =>
  /^[a-z_][\w$]*$/i.test(name) && !RESERVED.has(name.toUpperCase()) ? name : backquote(name);

/** Line ends are escaped, since git and editors change those that stand in a file as they are. */
const ESCAPES: Record<string, string> = { "\\": "\\\\", "'": "''", "\n": "\\n", "\r": "\\r", "\0": "\\0" };

export const quoteString = (text: string): string =>
  `'${text.replace(/[\\'\n\r\0]/g, (mark) => ESCAPES[mark] ?? mark)}'`;

export const printName = ({ database, name }: QualifiedName, quote = backquote): string =>
  database === undefined ? quote(name) : `${quote(database)}.${quote(name)}`;

function printToken(token: Token): string {
  if (token.kind === "quoted" || token.role === "name") return backquote(token.text);
  if (token.kind === "string") return quoteString(token.text);
  return token.kind === "word" && token.role === undefined ? token.key : token.text;
}

/** One line with upper-case keywords, quoted names, single-quoted strings and no comments. */
export function printTokens(tokens: readonly Token[]): string {
  let text = "";
  let previousKey = "(";
  let previousEnd = 0;
  for (const token of tokens) {
    const { key } = token;
    const tight = previousKey === "(" || previousKey === "." || key === ")" || key === ",";
    if (!tight && (previousEnd < token.start || previousKey === ",")) text += " ";
    text += printToken(token);
    previousKey = key;
    previousEnd = token.end;
  }
  return text;
}
