import { wordSet } from "../../base/collections.js";
import type { Block, BodyItem, Node, Parameter } from "../ast.js";
import { findOutermost, isName, splitAtCommas, type Token, tokenSpan } from "../token.js";
import { acceptCharset } from "./column.js";
import { Cursor } from "./cursor.js";
import { parseDataType } from "./data-type.js";

const CHARACTERISTICS = wordSet(
  "LANGUAGE SQL NOT DETERMINISTIC CONTAINS NO READS MODIFIES DATA SECURITY DEFINER INVOKER",
);
const BLOCK_ENDS = wordSet("END ELSE ELSEIF WHEN UNTIL");
const STORED_PROGRAMS = wordSet("PROCEDURE FUNCTION TRIGGER EVENT DEFINER");

export function opensStoredProgram(tokens: Token[], at = 0): boolean {
  const kind = tokens[at + (tokens[at + 1]?.key === "OR" ? 3 : 1)];
  return tokens[at]?.key === "CREATE" && STORED_PROGRAMS.has(kind?.key ?? "");
}

export function parseParameters(cursor: Cursor): Parameter[] {
  return splitAtCommas(cursor.parenthesised()).map(([first, second]) => {
    const hasMode = first?.key === "IN" || first?.key === "OUT" || first?.key === "INOUT";
    return { name: (hasMode ? second : first)?.text.toLowerCase() ?? "", writes: hasMode && first?.key !== "IN" };
  });
}

/** [RETURNS type] characteristic... */
export function skipRoutineHeader(cursor: Cursor): void {
  if (cursor.accept("RETURNS")) parseDataType(cursor);
  for (;;) {
    if (acceptCharset(cursor) || cursor.acceptOneOf("COLLATE", "COMMENT")) cursor.value();
    else if (CHARACTERISTICS.has(cursor.key()) && cursor.key(1) !== ":") cursor.index++;
    else if (!cursor.acceptOneOf("BINARY", "ASCII", "UNICODE")) return;
  }
}

/** The compound statements of stored programs. Parsing them is the only sure way to find where a body ends. */
export class BodyParser {
  private depth = 0;

  constructor(
    private readonly cursor: Cursor,
    private readonly parseSimple: (cursor: Cursor) => Node,
  ) {}

  item(): BodyItem {
    const { cursor } = this;
    cursor.checkDepth(++this.depth);
    const labelled = isName(cursor.peek()) && cursor.key(1) === ":";
    if (labelled) cursor.index += 2;
    const item = this.unlabelled();
    if (labelled && isName(cursor.peek())) cursor.index++;
    this.depth--;
    return item;
  }

  private unlabelled(): BodyItem {
    const { cursor } = this;
    if (cursor.accept("BEGIN")) {
      cursor.accept("NOT", "ATOMIC");
      const body = this.block();
      cursor.expect("END");
      return { kind: "block", body };
    }
    if (cursor.accept("IF")) return this.ifBranches();
    if (cursor.accept("CASE")) return this.caseBranches();
    const loop = cursor.acceptOneOf("LOOP", "WHILE", "REPEAT");
    if (loop) return this.loop(loop);
    if (cursor.accept("DECLARE")) return this.declaration();
    if (cursor.acceptOneOf("LEAVE", "ITERATE", "RETURN", "SIGNAL", "RESIGNAL")) {
      cursor.rest();
      return { kind: "leave" };
    }
    return this.simple();
  }

  private block(): Block {
    const { cursor } = this;
    const body: Block = [];
    while (!BLOCK_ENDS.has(cursor.key())) {
      body.push(this.item());
      cursor.expectEnd();
      if (!cursor.extend()) cursor.fail("`;` and the rest of the body");
      cursor.expect(";");
    }
    return body;
  }

  private until(keyword: string): Token[] {
    const { cursor } = this;
    const ahead = cursor.tokens.slice(cursor.index);
    const length = findOutermost(ahead, keyword)[0] ?? ahead.length;
    cursor.index += length;
    cursor.expect(keyword);
    return ahead.slice(0, length);
  }

  private ifBranches(): BodyItem {
    const branches = [];
    do branches.push({ condition: this.until("THEN"), body: this.block() });
    while (this.cursor.accept("ELSEIF"));
    return this.closeBranches(branches, "IF");
  }

  private caseBranches(): BodyItem {
    const branches = [];
    this.until("WHEN");
    do {
      this.until("THEN");
      branches.push({ condition: [], body: this.block() });
    } while (this.cursor.accept("WHEN"));
    return this.closeBranches(branches, "CASE");
  }

  private closeBranches(branches: { condition: Token[]; body: Block }[], keyword: string): BodyItem {
    const otherwise = { condition: undefined, body: this.cursor.accept("ELSE") ? this.block() : [] };
    this.cursor.expect("END");
    this.cursor.expect(keyword);
    return { kind: "branches", source: this.cursor.source, branches: [...branches, otherwise] };
  }

  private loop(keyword: string): BodyItem {
    if (keyword === "WHILE") this.until("DO");
    const body = this.block();
    if (keyword === "REPEAT") this.until("END");
    else this.cursor.expect("END");
    this.cursor.expect(keyword);
    return { kind: "loop", body };
  }

  private declaration(): BodyItem {
    const { cursor } = this;
    if (cursor.key(1) === "HANDLER") {
      this.until("FOR");
      cursor.list(() => {
        if (cursor.accept("SQLSTATE")) cursor.accept("VALUE");
        else cursor.accept("NOT");
        cursor.take("a condition");
      });
      return { kind: "handler", body: [this.item()] };
    }
    const names = cursor.list(() => cursor.name().toLowerCase());
    const rest = cursor.rest();
    const [at] = findOutermost(rest, "DEFAULT");
    return { kind: "declare", source: cursor.source, names, value: at === undefined ? undefined : rest.slice(at + 1) };
  }

  private simple(): BodyItem {
    const { cursor } = this;
    // Stored programs do not nest, so the body before this one lacks its END.
    if (cursor.done || opensStoredProgram(cursor.tokens, cursor.index)) cursor.fail("a statement or `END`");
    const { source } = cursor;
    const tokens = cursor.rest();
    const { start, end } = tokenSpan(tokens);
    const node = this.parseSimple(new Cursor(source, tokens));
    return { kind: "statement", statement: { source, leadStart: start, start, end, tokens, node } };
  }
}
