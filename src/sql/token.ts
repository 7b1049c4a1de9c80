import { indexAt, type Span } from "../base/source.js";
import { nameKey } from "./names.js";

export type TokenKind =
  "word" | "quoted" | "string" | "number" | "variable" | "symbol" | "delimiter" | "invalid" | "end";

export interface Token extends Span {
  kind: TokenKind;
  /** Without quotes and escapes. An invalid token holds what is wrong with it. */
  text: string;
  /** What keywords and symbols are compared with: upper case, and empty for anything quoted. */
  key: string;
  /** What the parser took a word for. Without a role it is a keyword. */
  role: "name" | "verbatim" | undefined;
}

export const isName = (token: Token | undefined): boolean => token?.kind === "word" || token?.kind === "quoted";

/** How a token changes the depth of nesting. `END` counts only to close a `CASE`, since it can also be a name. */
function track(open: string[], token: Token, previous: Token | undefined): void {
  if (token.key === "(" || (token.key === "CASE" && previous?.key !== ".")) open.push(token.key);
  else if (token.key === "END" && open.at(-1) === "CASE" && previous?.key !== ".") open.pop();
  else if (token.key === ")") open.length = Math.max(0, open.lastIndexOf("("));
}

/** The positions of the tokens that stand outside all parentheses and CASE expressions and have one of `keys`. */
export function findOutermost(tokens: readonly Token[], ...keys: string[]): number[] {
  const found: number[] = [];
  const open: string[] = [];
  tokens.forEach((token, index) => {
    const previous = tokens[index - 1];
    if (open.length === 0 && keys.includes(token.key) && previous?.key !== ".") found.push(index);
    track(open, token, previous);
  });
  return found;
}

/** Cuts at each of `keys` that stands outside all parentheses. */
export function splitAt(tokens: readonly Token[], ...keys: string[]): Token[][] {
  if (tokens.length === 0) return [];
  const cuts = findOutermost(tokens, ...keys);
  return [-1, ...cuts].map((after, index) => tokens.slice(after + 1, cuts[index]));
}

export const splitAtCommas = (tokens: readonly Token[]): Token[][] => splitAt(tokens, ",");

/** The position of the `)` that closes the `(` at `open`, or -1. */
export function closingParenthesis(tokens: readonly Token[], open: number): number {
  let depth = 0;
  for (let index = open; index < tokens.length; index++) {
    const key = tokens[index]?.key;
    if (key === "(") depth++;
    else if (key === ")" && --depth === 0) return index;
  }
  return -1;
}

export const tokensIn = (tokens: readonly Token[], span: Span): Token[] =>
  tokens.slice(indexAt(tokens, span.start), indexAt(tokens, span.end));

export const tokenSpan = (tokens: readonly Token[]): Span => ({
  start: tokens[0]?.start ?? 0,
  end: tokens.at(-1)?.end ?? 0,
});

/** Equal for token lists that differ only in comments, white space, quoting and the letter case of words. */
export const fingerprint = (tokens: readonly Token[]): string =>
  tokens.map((token) => (token.kind === "string" ? JSON.stringify(token.text) : token.text.toUpperCase())).join(" ");

/** The lower-case names that an expression may read. */
export const namesIn = (expression: readonly Token[]): string[] =>
  expression
    .filter((token, index) => isName(token) && expression[index + 1]?.key !== "(")
    .map((token) => nameKey(token.text));

/** An expression without the parentheses around all of it. */
export function unwrapped(tokens: readonly Token[]): readonly Token[] {
  const isWrapped = tokens[0]?.key === "(" && closingParenthesis(tokens, 0) === tokens.length - 1;
  return isWrapped ? unwrapped(tokens.slice(1, -1)) : tokens;
}
