import { LIMITS } from "../../base/limits.js";
import type { Source } from "../../base/source.js";
import { clip, code } from "../../base/text.js";
import type { TableName, Unreadable } from "../ast.js";
import { isName, type Token } from "../token.js";

export class ParseError extends Error {
  constructor(readonly problem: Unreadable) {
    super(problem.reason);
  }
}

/** A position in one statement's tokens, with the small moves that every production is made of. */
export class Cursor {
  index = 0;

  constructor(
    readonly source: Source,
    readonly tokens: Token[],
    /** Appends a semicolon and the tokens up to the next one. Only a routine's body asks for it. */
    readonly extend: () => boolean = () => false,
  ) {}

  get done(): boolean {
    return this.index >= this.tokens.length;
  }

  /** Where the next token starts. */
  get start(): number {
    return this.peek()?.start ?? this.end;
  }

  /** Where the last consumed token ends. */
  get end(): number {
    return this.tokens[this.index - 1]?.end ?? 0;
  }

  peek(ahead = 0): Token | undefined {
    return this.tokens[this.index + ahead];
  }

  key(ahead = 0): string {
    return this.peek(ahead)?.key ?? "";
  }

  /** Consumes these keywords or symbols if all of them come next. */
  accept(...keys: string[]): boolean {
    if (!keys.every((key, ahead) => this.key(ahead) === key)) return false;
    this.index += keys.length;
    return true;
  }

  acceptOneOf(...keys: string[]): string | undefined {
    const key = this.key();
    if (!keys.includes(key)) return undefined;
    this.index++;
    return key;
  }

  expect(key: string): void {
    if (!this.accept(key)) this.fail(code(key));
  }

  expectOneOf(...keys: string[]): string {
    return this.acceptOneOf(...keys) ?? this.fail(keys.map(code).join(" or "));
  }

  expectEnd(): void {
    if (!this.done) this.fail("the end of the statement");
  }

  ifExists(): boolean {
    return this.accept("IF", "EXISTS");
  }

  ifNotExists(): boolean {
    return this.accept("IF", "NOT", "EXISTS");
  }

  take(expected: string): Token {
    const token = this.peek() ?? this.fail(expected);
    this.index++;
    return token;
  }

  name(expected = "a name"): string {
    const token = this.peek();
    // Double quotes can only mean a name here, so the connection must have ANSI_QUOTES.
    const doubleQuoted = token?.kind === "string" && this.source.text[token.start] === '"';
    if (!token || !(isName(token) || doubleQuoted)) return this.fail(expected);
    token.role = "name";
    this.index++;
    return token.text;
  }

  tableName(expected = "a table name"): TableName {
    const { start } = this;
    const first = this.name(expected);
    if (!this.accept(".")) return { database: undefined, name: first, start, end: this.end };
    return { database: first, name: this.name(expected), start, end: this.end };
  }

  /** A word, string or number that is neither keyword nor name, such as an engine or a collation. */
  value(expected = "a value"): string {
    const token = this.peek();
    if (!token || token.kind === "symbol") return this.fail(expected);
    token.role = "verbatim";
    this.index++;
    return token.text;
  }

  number(): number {
    if (this.peek()?.kind !== "number") this.fail("a number");
    return Number(this.take("a number").text);
  }

  list<Item>(item: (cursor: Cursor) => Item): Item[] {
    const items = [item(this)];
    while (this.accept(",")) items.push(item(this));
    return items;
  }

  parenthesisedList<Item>(item: (cursor: Cursor) => Item): Item[] {
    this.expect("(");
    const items = this.list(item);
    if (!this.accept(")")) this.fail("`,` or `)`");
    return items;
  }

  names(): string[] {
    return this.parenthesisedList((cursor) => cursor.name());
  }

  /** Steps over `( … )` and returns what is inside. */
  parenthesised(): Token[] {
    this.expect("(");
    const from = this.index;
    for (let depth = 1; depth > 0; ) {
      const token = this.take("`)`");
      token.role = "verbatim";
      if (token.key === "(") this.checkDepth(++depth);
      else if (token.key === ")") depth--;
    }
    return this.tokens.slice(from, this.index - 1);
  }

  since(index: number): Token[] {
    return this.tokens.slice(index, this.index);
  }

  rest(): Token[] {
    const from = this.index;
    this.index = this.tokens.length;
    return this.since(from);
  }

  checkDepth(depth: number): void {
    if (depth > LIMITS.nesting) this.stop("limit", `it nests deeper than ${LIMITS.nesting} levels`);
  }

  fail(expected: string): never {
    const token = this.peek();
    // A string may be a password.
    const shown = token?.kind === "string" ? "a string" : token && code(clip(token.text, 40));
    const words = this.tokens.filter(({ kind }) => kind === "word" || kind === "symbol").map(({ text }) => text);
    const invisible = /[\p{Cc}\p{Cf}\p{Z}]/u.exec(words.join(""))?.[0].codePointAt(0)?.toString(16).toUpperCase();
    const hint = invisible ? `. It holds the invisible character U+${invisible.padStart(4, "0")}` : "";
    return this.stop("syntax", `expected ${expected}, found ${shown ?? "the end of the statement"}${hint}`);
  }

  stop(cause: Unreadable["cause"], reason: string): never {
    const { start, end } = this.peek() ?? this.tokens.at(-1) ?? { start: 0, end: 0 };
    throw new ParseError({ kind: "unreadable", cause, reason, at: { start, end } });
  }
}
