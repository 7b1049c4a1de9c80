import { LIMITS } from "../base/limits.js";
import type { Token, TokenKind } from "./token.js";

/** The parts of `sql_mode` that change how text is read. They may change between two statements. */
export interface SqlMode {
  ansiQuotes: boolean;
  noBackslashEscapes: boolean;
  /** It was set from a value that is not known. */
  isUncertain: boolean;
}

export const defaultSqlMode = (): SqlMode => ({ ansiQuotes: false, noBackslashEscapes: false, isUncertain: false });

const NOWHERE = Number.POSITIVE_INFINITY;
const SPACE = /[ \t-\r]*/y;
// A migration tool's ${placeholder} is part of the name around it.
const WORD = /(?:\$\{[\w.:-]{1,200}\}|[\w\u0080-\uffff]+|\$){1,200}/y;

const NUMBER = /0x[\da-f]+|0b[01]+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy;
const VARIABLE = /@@?[\w$.\u0080-\uffff]*/y;
/** What a quoted name may follow: `@`, `@@`, or `@@` and a scope. */
const BEFORE_QUOTED_NAME = /^(?:@@?|@@\w+\.)$/;
const OPERATOR = /<=>|->>|->|:=|<=|>=|<>|!=|<<|>>|\|\||&&/y;
const REST_OF_LINE = /[^\r\n]*/y;
const BLANK_TO_LINE_END = /[ \t]*(?:[\r\n]|$)/y;
// PolarDB's dumps carry a second number. 99999 is the idiom for "never run this".
const VERSION_COMMENT = /\/\*!(?!99999)(?:99990 \d{9}|\d{5,6})?/y;
/** A version comment for a server after 8.0. */
const LATER_VERSION = /^\/\*!(?:8[1-9]\d{3}|9\d{4}|\d{6})$/;
const AFTER_LONE_CR = /\r+[^\r\n]/y;
const UNCERTAIN_STRING =
  "where a string with `\\'` ends depends on `sql_mode`, which was set from a value that is not known. Write `''` for a quote, or set the mode to a literal";

const NOUNS = { string: "a string", quoted: "a quoted name" };

const ESCAPES: Record<string, string> = {
  "0": "\0",
  b: "\b",
  n: "\n",
  r: "\r",
  t: "\t",
  Z: "\x1a",
  "%": "\\%",
  _: "\\_",
};

const isDigit = (char: string): boolean => char >= "0" && char <= "9";
const isQuote = (char: string): boolean => char === "'" || char === '"' || char === "`";
const startsWord = (char: string): boolean => /[A-Za-z_$\u0080-\uffff]/.test(char);

export class Lexer {
  /** Where the latest version comment opened, and where the latest one closed. */
  versionOpenedAt = -1;
  versionClosedAt = -1;
  /** Where the latest version comment for a later server opened. */
  laterVersionAt = -1;
  private isInStatement = false;
  private delimiter: string | undefined;
  private delimiterEndsLine = false;
  private delimiterAt = NOWHERE;
  private nameEndedAt = -1;
  private hasLineFeeds: boolean | undefined;

  constructor(
    readonly text: string,
    public offset: number,
    readonly mode: SqlMode,
  ) {}

  get hasOwnDelimiter(): boolean {
    return this.delimiter !== undefined;
  }

  /** A semicolon still ends a statement outside a routine's body, because the server splits there too. */
  useDelimiter(delimiter: string, endsLine = false): void {
    this.delimiter = delimiter === ";" ? undefined : delimiter;
    this.delimiterEndsLine = endsLine;
    this.findDelimiter();
  }

  restOfLine(): string {
    const start = this.offset;
    this.offset = this.matchEnd(REST_OF_LINE, start);
    return this.text.slice(start, this.offset);
  }

  next(): Token {
    const { text } = this;
    for (;;) {
      const start = this.matchEnd(SPACE, this.offset);
      const char = text.charAt(start);
      this.offset = start;
      if (start >= text.length) return this.finish();
      if (start > this.delimiterAt) this.findDelimiter();
      if (start === this.delimiterAt) return this.emit("delimiter", start + (this.delimiter?.length ?? 0), "", "");
      if (startsWord(char)) return this.word();

      const token = this.punctuated(char);
      if (token) return token;
    }
  }

  /** Everything that is not a plain word. A comment gives no token. */
  private punctuated(char: string): Token | undefined {
    const { text, offset } = this;
    const pair = text.slice(offset, offset + 2);
    if (isQuote(char)) return this.quoted();
    if (isDigit(char) || (char === "." && isDigit(pair.charAt(1)) && offset !== this.nameEndedAt)) return this.number();
    if (char === "#" || (pair === "--" && this.startsDashComment())) return this.lineComment();
    // The `mysql` client's other terminators.
    if (pair === "\\G" || pair === "\\g") return this.emit("delimiter", offset + 2, "", "");
    if (pair === "/*") return this.blockComment();
    if (pair === "*/" && this.versionOpenedAt > this.versionClosedAt) {
      this.offset += 2;
      this.versionClosedAt = this.offset;
      return undefined;
    }
    if (char === "@") return this.variable();
    if (char === "\0") return this.emit("invalid", text.length, "it holds a NUL byte, so it is not UTF-8 text", "");
    const end = Math.max(this.matchEnd(OPERATOR, offset), offset + 1);
    const symbol = text.slice(offset, end);
    return this.emit("symbol", end, symbol, symbol);
  }

  /** MySQL wants a space after the dashes. At the start of a line, migration tools and the client do not. */
  private startsDashComment(): boolean {
    const { text, offset } = this;
    if (!(text.charCodeAt(offset + 2) > 32) || text.startsWith("-->", offset)) return true;
    // Within a statement it may be two minus signs, and then what follows the semicolon runs.
    if (this.isInStatement && /;\s*\w/.test(text.slice(offset, this.matchEnd(REST_OF_LINE, offset)))) return false;
    let before = offset - 1;
    while (text[before] === " " || text[before] === "\t") before--;
    return before < 0 || text[before] === "\n" || text[before] === "\r" || text[before] === ";";
  }

  private lineComment(): Token | undefined {
    this.restOfLine();
    if (this.matchEnd(AFTER_LONE_CR, this.offset) === this.offset) return undefined;
    this.hasLineFeeds ??= this.text.includes("\n");
    const problem = "a comment holds a lone CR (U+000D), where MySQL reads on and some tools stop";
    return this.hasLineFeeds ? this.emit("invalid", this.offset + 1, problem, "") : undefined;
  }

  private blockComment(): Token | undefined {
    const { text, offset } = this;
    const codeStart = this.matchEnd(VERSION_COMMENT, offset);
    if (codeStart > offset) {
      this.versionOpenedAt = offset;
      if (LATER_VERSION.test(text.slice(offset, codeStart))) this.laterVersionAt = offset;
      // Adjacent comments share an offset, and "open" must stay the later of the two.
      this.versionClosedAt = Math.min(this.versionClosedAt, offset - 1);
      this.offset = codeStart;
      return undefined;
    }
    const close = text.indexOf("*/", offset + 2);
    if (close < 0) return this.emit("invalid", text.length, "a comment is never closed", "");
    this.offset = close + 2;
    return undefined;
  }

  private word(): Token {
    const end = Math.min(this.matchEnd(WORD, this.offset), this.delimiterAt);
    const word = this.text.slice(this.offset, end);
    this.nameEndedAt = end;
    return this.emit("word", end, word, word.toUpperCase());
  }

  private number(): Token {
    const { text, offset } = this;
    const end = this.matchEnd(NUMBER, offset);
    const digits = text.slice(offset, end);
    const continuesName = text[offset - 1] === "." && this.nameEndedAt === offset - 1;
    const runsOn = startsWord(text.charAt(end)) && end !== this.delimiterAt && !digits.includes(".");
    return continuesName || runsOn ? this.word() : this.emit("number", end, digits, "");
  }

  /** A variable's name in quotes ends where any other string or quoted name does. */
  private variable(): Token {
    const { text, offset: start } = this;
    const end = Math.min(this.matchEnd(VARIABLE, start), this.delimiterAt);
    const prefix = text.slice(start, end);
    if (!isQuote(text.charAt(end)) || end === this.delimiterAt || !BEFORE_QUOTED_NAME.test(prefix))
      return this.emit("variable", end, prefix, "");
    this.offset = end;
    const name = this.quoted();
    if (name.kind === "invalid") return { ...name, start };
    // Without its quotes, `@'@a'` would pass for a system variable.
    const plain = name.text.startsWith("@") ? `'${name.text}'` : name.text;
    return { ...name, kind: "variable", start, text: prefix + plain };
  }

  private quoted(): Token {
    const { text, offset } = this;
    const quote = text.charAt(offset);
    const kind = quote === "`" || (quote === '"' && this.mode.ansiQuotes) ? "quoted" : "string";
    const escapes = kind === "string" && !this.mode.noBackslashEscapes;
    let close = offset;
    for (;;) {
      close = text.indexOf(quote, close + 1);
      if (close < 0) return this.emit("invalid", text.length, `${NOUNS[kind]} is never closed`, "");
      let backslashes = 0;
      while (escapes && text[close - 1 - backslashes] === "\\") backslashes++;
      if (backslashes % 2 === 1) continue;
      if (text[close + 1] !== quote) break;
      close++;
    }
    if (kind === "quoted") this.nameEndedAt = close + 1;
    if (this.mode.isUncertain && quote !== "`" && text.slice(offset, close + 1).includes(`\\${quote}`))
      return this.emit("invalid", close + 1, UNCERTAIN_STRING, "");
    const raw = text.slice(offset + 1, close);
    // Nothing reads a string that is past the limit, and decoding it would fill the memory.
    return this.emit(kind, close + 1, raw.length > LIMITS.builtStringLength ? raw : decode(raw, quote, escapes), "");
  }

  private finish(): Token {
    if (this.versionOpenedAt <= this.versionClosedAt) return this.emit("end", this.offset, "", "");
    this.versionClosedAt = this.offset;
    return this.emit("invalid", this.offset, "a version comment is never closed", "");
  }

  private findDelimiter(): void {
    const { text, delimiter } = this;
    let at = delimiter === undefined ? -1 : text.indexOf(delimiter, this.offset);
    while (delimiter !== undefined && this.delimiterEndsLine && at >= 0) {
      BLANK_TO_LINE_END.lastIndex = at + delimiter.length;
      const insideWord = /^\w\w/.test(text.charAt(at - 1) + delimiter);
      if (BLANK_TO_LINE_END.test(text) && !insideWord) break;
      at = text.indexOf(delimiter, at + 1);
    }
    this.delimiterAt = at < 0 ? NOWHERE : at;
  }

  private matchEnd(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    return pattern.test(this.text) ? pattern.lastIndex : from;
  }

  private emit(kind: TokenKind, end: number, text: string, key: string): Token {
    const token = { kind, start: this.offset, end, text, key, role: undefined };
    this.offset = end;
    this.isInStatement = key !== ";" && kind !== "delimiter";
    return token;
  }
}

function decode(raw: string, quote: string, escapes: boolean): string {
  if (!escapes) return raw.replaceAll(quote + quote, quote);
  return raw.replace(/\\(.)|''|""/gs, (match, char: string | undefined) => {
    if (char !== undefined) return ESCAPES[char] ?? char;
    return match[0] === quote ? quote : match;
  });
}

export function tokenize(text: string, mode = defaultSqlMode()): Token[] {
  const lexer = new Lexer(text, 0, mode);
  const tokens: Token[] = [];
  for (let token = lexer.next(); token.kind !== "end"; token = lexer.next()) tokens.push(token);
  return tokens;
}
