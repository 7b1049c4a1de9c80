import { LIMITS } from "../base/limits.js";
import type { Source } from "../base/source.js";
import type { Assignment } from "../sql/ast.js";
import { sameName } from "../sql/names.js";
import { mayFindNoRow, parseVariable, selectList } from "../sql/parser/session.js";
import { quoteString } from "../sql/print.js";
import {
  closingParenthesis,
  findOutermost,
  isName,
  splitAtCommas,
  type Token,
  tokenSpan,
  unwrapped,
} from "../sql/token.js";
import { certainText, coalesce, concat, either, known, NULL, replace, type TextValue, UNKNOWN_TEXT } from "./values.js";

export interface ExpressionScope {
  source: Source;
  database: string | undefined;
  read(variable: Pick<Assignment, "scope" | "name">): TextValue | undefined;
}

/** Every string that an expression may give. Conditions are not evaluated, so each branch is a variant. */
export function evaluate(tokens: readonly Token[], scope: ExpressionScope, depth = 0): TextValue {
  const [first, second] = tokens;
  if (!first || depth > LIMITS.nesting) return UNKNOWN_TEXT;
  const inner = (part: readonly Token[]): TextValue => evaluate(part, scope, depth + 1);
  const last = tokens.length - 1;
  const strings = /^(_\w+|N)$/.test(first.key) && second ? tokens.slice(1) : tokens;
  if (strings.every((token) => token.kind === "string")) {
    return known(strings.map((token) => token.text).join(""), { source: scope.source, ...tokenSpan(strings) });
  }
  if (!second) return single(first, scope);
  if (first.key === "SELECT") {
    const [item, ...others] = selectList(tokens).items;
    if (!item || others.length > 0 || findOutermost(tokens, "UNION").length > 0) return UNKNOWN_TEXT;
    return mayFindNoRow(tokens) ? either(inner(item), NULL) : inner(item);
  }
  if (first.key === "(" && closingParenthesis(tokens, 0) === last) return inner(tokens.slice(1, -1));
  if (second.key === "(" && first.key !== "CASE" && closingParenthesis(tokens, 1) === last) {
    return callFunction(first.key, splitAtCommas(tokens.slice(2, -1)), inner, scope);
  }
  if (tokens[last - 1]?.key === "AS" || tokens[last - 1]?.key === "COLLATE") return inner(tokens.slice(0, -2));
  if (first.key === "CASE" && tokens[last]?.key === "END") return caseResults(tokens.slice(1, -1), inner);
  return UNKNOWN_TEXT;
}

function single(token: Token, scope: ExpressionScope): TextValue {
  if (token.kind === "number") return known(token.text);
  if (token.key === "NULL") return NULL;
  if (token.key === "TRUE" || token.key === "FALSE") return known(token.key === "TRUE" ? "1" : "0");
  return ((token.kind === "variable" || isName(token)) && scope.read(parseVariable(token))) || UNKNOWN_TEXT;
}

function caseResults(body: readonly Token[], inner: (part: readonly Token[]) => TextValue): TextValue {
  const marks = findOutermost(body, "WHEN", "THEN", "ELSE");
  const results = marks.flatMap((at, index) =>
    body[at]?.key === "WHEN" ? [] : [inner(body.slice(at + 1, marks[index + 1]))],
  );
  return either(...results, body[marks.at(-1) ?? 0]?.key === "ELSE" ? [] : NULL);
}

function callFunction(
  name: string,
  parts: Token[][],
  inner: (part: readonly Token[]) => TextValue,
  scope: ExpressionScope,
): TextValue {
  const argument = (index: number): TextValue => inner(parts[index] ?? []);
  switch (name) {
    case "IF":
      return either(argument(1), argument(2));
    case "CONCAT":
      return concat(parts.map(inner));
    case "CONCAT_WS": {
      const [separator = UNKNOWN_TEXT, ...values] = parts.map(inner);
      const present = values
        .filter((value) => certainText(value) !== null)
        .map((value) => coalesce([value, known("")]));
      return concat(present.flatMap((value, index) => (index === 0 ? [value] : [separator, value])));
    }
    case "IFNULL":
    case "COALESCE":
      return coalesce(parts.map(inner));
    case "REPLACE":
      return replace(argument(0), argument(1), argument(2));
    case "QUOTE": {
      const text = certainText(argument(0));
      return typeof text === "string" ? known(quoteString(text)) : UNKNOWN_TEXT;
    }
    case "DATABASE":
    case "SCHEMA":
      return known(scope.database ?? "${database}");
    default:
      return UNKNOWN_TEXT;
  }
}

/** Decides `parameter = literal`, `<>` and `IS [NOT] NULL` from a procedure's arguments. Anything else may go either way. */
export function decide(condition: readonly Token[], scope: ExpressionScope): boolean | undefined {
  const [subject, operator, ...rest] = unwrapped(condition);
  const left = subject && isName(subject) ? certainText(scope.read(parseVariable(subject)) ?? UNKNOWN_TEXT) : undefined;
  if (left === undefined || rest.length > 2) return undefined;
  if (operator?.key === "IS" && rest.at(-1)?.key === "NULL") return (left === null) === (rest.length === 1);
  const right = rest.length === 1 ? certainText(evaluate(rest, scope)) : undefined;
  if (right === undefined || !["=", "<>", "!="].includes(operator?.key ?? "")) return undefined;
  if (left === null || right === null) return false;
  const isEqual = areEqual(left, right);
  return isEqual === undefined ? undefined : isEqual === (operator?.key === "=");
}

/** Undefined where that depends on a collation, or on how a type rounds or converts a value. */
function areEqual(left: string, right: string): boolean | undefined {
  const both = (pattern: RegExp): boolean => pattern.test(left) && pattern.test(right);
  if (both(/^\d+$/)) return left === right || (Number(left) === Number(right) ? undefined : false);
  if (!both(/^(?:[a-z_][ -~]*)?$/i)) return undefined;
  return left === right || (sameName(left.trim(), right.trim()) ? undefined : false);
}
