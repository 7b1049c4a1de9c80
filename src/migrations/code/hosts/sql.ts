// Values that stand for SQL.

import { quoteString } from "../../../sql/print.js";
import type { Sender } from "../../sending/sender.js";
import { HOLE } from "../../sending/unknown.js";
import { asText } from "../call.js";
import type { Value } from "../values.js";
import { Dict, FromEnvironment, Host, isNothing, joinText, UNKNOWN, Unknown } from "../values.js";

/** The SQL in a value: a text, or what `raw()` or `text()` made of one. It has a `HOLE` for each unknown part. */
export function textOfSql(value: Value): string {
  if (value instanceof Unknown && value.call && /^(text|raw|literal|col|DDL|sql)$/.test(value.name))
    return textOfSql(value.call.args[0]);
  const text = joinText([value]);
  if (text instanceof FromEnvironment && text.hasOnlyPrefixes) return text.spelled;
  return text instanceof Unknown ? text.text : text;
}

/** A text as a value that stands for SQL. */
export const sqlValue = (sql: Value): Host => new Host("an expression", {}, { sql });

/** Undefined for a value that is not known. */
export function literalSql(value: Value): string | undefined {
  if (typeof value === "string") return quoteString(value);
  if (typeof value === "number" || typeof value === "boolean") return String(value).toUpperCase();
  return value instanceof Host && typeof value.traits.sql === "string" ? value.traits.sql : undefined;
}

/** A default that is not known decides no verdict, but its column cannot be written again. */
export const literalDefault = (value: Value): string | undefined =>
  isNothing(value) ? undefined : (literalSql(value) ?? HOLE);

/** The SQL in a value, which must be known whole. */
export const knownSql = (value: Value, what: string): string => asText(joinText([textOfSql(value)]), what);

/** Sends SQL that the author wrote. What it gives back is not known. */
export function sendRaw(sender: Sender, sql: Value): Unknown {
  sender.raw(textOfSql(sql));
  return UNKNOWN;
}

/** Sends an UPDATE that sets a map's keys to its values. */
export function sendUpdate(sender: Sender, table: Value, values: Value): void {
  const entries = values instanceof Dict ? [...values] : [];
  const computed = entries.filter(([, value]) => value instanceof Unknown || value instanceof Host);
  sender.update(table, new Map(computed.map(([column, value]) => [column, textOfSql(value)])));
}
