// The SQL of Django's query expressions. What a sync meets of one is the columns that it reads, and its functions.

import { byName } from "../../../base/collections.js";
import { backquote } from "../../../sql/print.js";
import { emptyCall, notKnown } from "../../code/call.js";
import type { Evaluator } from "../../code/evaluator.js";
import { literalSql } from "../../code/hosts/sql.js";
import { Unknown, type Value } from "../../code/values.js";

type ColumnOf = (field: string) => string;

/** Django's functions whose name in MySQL is not their own in capitals. */
const FUNCTIONS: Record<string, string> = byName({ Length: "CHAR_LENGTH", Substr: "SUBSTRING", Ceil: "CEILING" });
const SAME_NAMES =
  /^(Lower|Upper|Trim|LTrim|RTrim|Left|Right|Concat|Coalesce|Abs|Floor|Round|MD5|SHA1|Reverse|Replace|NullIf|Greatest|Least|Power|Mod|Sqrt)$/;

const COMBINED = "CombinedExpression";

const isExpression = (value: Value): boolean =>
  value instanceof Unknown && value.call !== undefined && (value.name === COMBINED || value.path.startsWith("django."));

export const combine = (left: Value, sign: string, right: Value, evaluator: Evaluator): Value =>
  isExpression(left) || isExpression(right)
    ? new Unknown(COMBINED, undefined, emptyCall(evaluator, left, sign, right))
    : undefined;

export function expressionSql(value: Value, columnOf: ColumnOf = String): string {
  if (typeof value === "string") return backquote(columnOf(value));
  const sql = value instanceof Unknown ? callSql(value, columnOf) : literalSql(value);
  if (sql === undefined) throw notKnown("the SQL of its expression");
  return sql;
}

function callSql({ name, call }: Unknown, columnOf: ColumnOf): string | undefined {
  if (!call) return undefined;
  const { args } = call;
  const inner = (value: Value): string => expressionSql(value, columnOf);
  if (name === "Value") return literalSql(args[0]);
  if (name === "F" || name === "ExpressionWrapper") return inner(args[0] ?? call.named.get("expression"));
  if (name === COMBINED && typeof args[1] === "string" && /^[-+*/]$/.test(args[1]))
    return `(${inner(args[0])} ${args[1]} ${inner(args[2])})`;
  const known = FUNCTIONS[name] ?? (SAME_NAMES.test(name) ? name.toUpperCase() : undefined);
  return known && `${known}(${args.map(inner).join(", ")})`;
}

/** A part of an index: a column, or an expression in brackets. */
export function indexPartSql(value: Value, columnOf: ColumnOf): string {
  if (value instanceof Unknown && value.name === "OrderBy" && value.call)
    return indexPartSql(value.call.args[0], columnOf) + (value.call.named.get("descending") === true ? " DESC" : "");
  const sql = expressionSql(value, columnOf);
  return sql.startsWith("`") ? sql : `(${sql})`;
}
