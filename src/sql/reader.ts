import { LIMITS } from "../base/limits.js";
import type { Source, Span } from "../base/source.js";
import { count } from "../base/text.js";
import type { Node, Statement, Unreadable } from "./ast.js";
import { defaultSqlMode, Lexer, type SqlMode } from "./lexer.js";
import { Cursor } from "./parser/cursor.js";
import { opensStoredProgram } from "./parser/routine.js";
import { parseOrExplain, runOnProblem } from "./parser/statement.js";
import type { Token } from "./token.js";

/** A stretch of a file that is sent to the server on its own. */
export interface SqlSection extends Span {
  /** The tool's own terminator, which counts at the end of a line. */
  delimiter?: string;
  comments?: Statement["comments"];
  /** The tool does not split it at semicolons. */
  isOneQuery?: boolean;
}

/** How many tokens are kept of a data statement whose values may come from columns. */
const QUERY_TOKENS = 20_000;
/** How many tokens of a data statement are kept. Of a list of rows, that is enough to name its table. */
const HEAD_TOKENS = new Map([
  ["INSERT", 8],
  ["REPLACE", 8],
  ["UPDATE", QUERY_TOKENS],
  ["DELETE", QUERY_TOKENS],
]);
// Rows are stepped over in runs. A run stops where the lexer must decide: a comment, an escape, a line that starts with
// DDL. The bound keeps the pattern's stack small.
const PLAIN_DATA =
  /(?:[^'"`;#/*\\\n\0-]+|'[^'\\]*'(?!\\)|`[^`]*`|-(?!-)|\n(?![ \t]*(?:alter|create|drop|rename|truncate)\s)){0,400}/iy;
const SELECT = /\b(select|table)\b/i;
const BLANK = /\s*/y;

const CHANGES_TABLES = new Set<Node["kind"]>([
  "create-table",
  "alter-table",
  "drop-table",
  "rename-table",
  "truncate",
  "database",
]);
const LATER_PART = "a part of it is in a version comment for a server after MySQL 8.0, so it has two meanings";

const endsStatement = (token: Token): boolean =>
  token.key === ";" || token.kind === "delimiter" || token.kind === "end";

/** Reads statements one at a time, because each may change the `sql_mode` for the next. */
export class StatementReader {
  private readonly lexer: Lexer;
  private terminator: Token | undefined;
  private end = 0;
  private problem: Unreadable | undefined;

  constructor(
    private readonly source: Source,
    private readonly section: SqlSection,
    mode: SqlMode,
  ) {
    this.lexer = new Lexer(source.text.slice(0, section.end), section.start, mode);
    if (section.delimiter) this.lexer.useDelimiter(section.delimiter, true);
  }

  next(): Statement | undefined {
    const { lexer } = this;
    for (;;) {
      const leadStart = lexer.offset;
      const first = lexer.next();
      if (first.kind === "end") return undefined;
      if (endsStatement(first) || (first.key === "DELIMITER" && this.changeDelimiter())) continue;
      const opensInComment = lexer.versionOpenedAt >= leadStart && lexer.versionOpenedAt > lexer.versionClosedAt;
      const start = opensInComment ? lexer.versionOpenedAt : first.start;
      const tokens: Token[] = [];
      const node = this.read(first, tokens);
      const isPartlyForLater = lexer.laterVersionAt > first.start && CHANGES_TABLES.has(node.kind);
      return {
        source: this.source,
        leadStart,
        start,
        end: this.end,
        tokens,
        node: isPartlyForLater ? { kind: "unreadable", cause: "syntax", reason: LATER_PART, at: first } : node,
        comments: this.section.comments,
        isOneQuery: this.section.isOneQuery || lexer.hasOwnDelimiter,
        takesNoEscapes: lexer.mode.noBackslashEscapes,
        mayBeSkipped: lexer.laterVersionAt >= leadStart,
      };
    }
  }

  private changeDelimiter(): boolean {
    const { offset } = this.lexer;
    const delimiter = /^\s*(['"`]?)(\S+)\1/.exec(this.lexer.restOfLine().trim() || this.nextLine())?.[2];
    if (delimiter) this.lexer.useDelimiter(delimiter);
    else this.lexer.offset = offset;
    return delimiter !== undefined;
  }

  /** Some tools also take the delimiter from the line after the word. */
  private nextLine(): string {
    BLANK.lastIndex = this.lexer.offset;
    BLANK.test(this.lexer.text);
    this.lexer.offset = BLANK.lastIndex;
    return /^[^\w\s]+$/.exec(this.lexer.restOfLine().trim())?.[0] ?? "";
  }

  private read(first: Token, tokens: Token[]): Node {
    this.problem = this.source.text.startsWith("{{", first.start)
      ? { kind: "unreadable", cause: "dynamic", reason: "", at: first }
      : undefined;
    const headTokens = HEAD_TOKENS.get(first.key);
    const stoppedAt = this.collect(first, tokens, headTokens ?? LIMITS.statementTokens);
    if (stoppedAt) {
      if (headTokens === undefined) this.tooLong(first);
      const resume = this.lexer.offset;
      this.skipRest(stoppedAt);
      if (tokens.length < QUERY_TOKENS && this.selectsSince(first.start)) {
        this.lexer.offset = resume;
        const next = this.collect(stoppedAt, tokens, QUERY_TOKENS);
        if (next) this.skipRest(next);
      }
    }
    if (this.problem) return this.problem;
    const node = this.parse(tokens);
    if (node.kind === "write" && node.tables[0] && first.key === "INSERT" && !this.selectsSince(first.start))
      this.skipMoreInserts(first.start, node.tables[0].end);
    return this.problem ?? node;
  }

  /** Whether the text that was last read may hold a query. */
  private selectsSince(start: number): boolean {
    return SELECT.test(this.lexer.text.slice(start, this.end));
  }

  private parse(tokens: Token[]): Node {
    const { lexer, end } = this;
    const { offset } = lexer;
    const { length } = tokens;
    const node = parseOrExplain(new Cursor(this.source, tokens, () => this.continueBody(tokens)));
    if (node.kind !== "unreadable" || (tokens.length === length && !opensStoredProgram(tokens))) return node;
    if (lexer.hasOwnDelimiter) {
      const { problem } = this;
      while (this.terminator?.key === ";") this.skipRest(lexer.next());
      // The body's own DDL is no sign of a missing semicolon. An open quote is kept, since it hides the rest of the file.
      this.problem = problem ?? (this.terminator?.kind === "end" ? this.problem : undefined);
    } else {
      // Nothing says where a broken body ends, so what follows is read as statements rather than lost.
      lexer.offset = offset;
      tokens.length = length;
      this.end = end;
    }
    return node;
  }

  /** A routine's body goes on past a semicolon. */
  private continueBody(tokens: Token[]): boolean {
    if (this.terminator?.key !== ";") return false;
    tokens.push(this.terminator);
    const stoppedAt = this.collect(this.lexer.next(), tokens, LIMITS.statementTokens);
    if (stoppedAt) {
      this.tooLong(stoppedAt);
      this.skipRest(stoppedAt);
    }
    return this.problem === undefined;
  }

  /** Returns the first token that was not kept, if the statement has more than `most`. */
  private collect(first: Token, tokens: Token[], most: number): Token | undefined {
    let token = first;
    for (; !endsStatement(token); token = this.lexer.next()) {
      if (tokens.length >= most) return token;
      if (token.kind === "invalid") this.invalid(token);
      tokens.push(token);
      this.end = token.end;
    }
    this.close(token);
    return undefined;
  }

  private skipRest(first: Token): void {
    const { lexer } = this;
    let token = first;
    for (let previous = first; !endsStatement(token); previous = token, token = lexer.next()) {
      if (token.kind === "invalid") this.invalid(token);
      this.problem ??= runOnProblem(this.source, token, previous);
      if (!lexer.hasOwnDelimiter) {
        PLAIN_DATA.lastIndex = lexer.offset;
        PLAIN_DATA.test(lexer.text);
        lexer.offset = PLAIN_DATA.lastIndex;
      }
      this.end = lexer.offset;
    }
    this.close(token);
  }

  /** A run of INSERTs into one table is one statement here, which keeps a dump of a million rows cheap. */
  private skipMoreInserts(start: number, tableEnd: number): void {
    const { lexer } = this;
    const head = lexer.text.slice(start, tableEnd + 1);
    if (!/[\s(]$/.test(head)) return;
    while (!this.problem) {
      BLANK.lastIndex = lexer.offset;
      BLANK.test(lexer.text);
      if (!lexer.text.startsWith(head, BLANK.lastIndex)) return;
      const { offset } = lexer;
      const { end } = this;
      lexer.offset = BLANK.lastIndex + head.length - 1;
      this.skipRest(lexer.next());
      if (this.problem || !this.selectsSince(offset)) continue;
      // One that copies from a query is a statement of its own.
      lexer.offset = offset;
      this.end = end;
      return;
    }
  }

  private close(terminator: Token): void {
    this.terminator = terminator;
    this.end = Math.max(this.end, this.lexer.versionClosedAt);
  }

  private invalid(token: Token): void {
    this.problem ??= { kind: "unreadable", cause: "syntax", reason: token.text, at: token };
  }

  private tooLong(at: Span): void {
    const reason = `it has more than ${count(LIMITS.statementTokens, "token")}`;
    this.problem ??= { kind: "unreadable", cause: "limit", reason, at };
  }
}

export function readStatements(
  source: Source,
  section: SqlSection = { start: 0, end: source.text.length },
  mode = defaultSqlMode(),
): Statement[] {
  const reader = new StatementReader(source, section, mode);
  const statements: Statement[] = [];
  for (let statement = reader.next(); statement; statement = reader.next()) statements.push(statement);
  return statements;
}
