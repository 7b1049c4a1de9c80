import { literalSql, textOfSql } from "../../code/hosts/sql.js";
import type { Value } from "../../code/values.js";
import { Dict, isNothing, joinText, UNKNOWN, Unknown } from "../../code/values.js";
import { tableSql } from "../../sending/specs.js";

/** Puts values in the places of `?`, `??`, `:name` and `:name:`, as the tools for Node.js do. */
export function withBindings(sql: Value, bindings: Value): Value {
  if (isNothing(bindings)) return sql;
  const rest = bindings instanceof Dict || bindings instanceof Unknown ? [] : [bindings].flat();
  const fill = (mark: string): Value => {
    const name = mark.replaceAll(":", "");
    if (mark.startsWith(":") && !(bindings instanceof Dict && bindings.has(name))) return mark;
    const value = bindings instanceof Dict ? bindings.get(name) : rest.shift();
    const isName = mark === "??" || mark.endsWith(":");
    if (isName) return typeof value === "string" ? tableSql(value) : UNKNOWN;
    return literalSql(value) ?? UNKNOWN;
  };
  const parts = textOfSql(sql).split(/(\?\??|:\w+:?)/);
  return joinText(parts.map((part, index) => (index % 2 ? fill(part) : part)));
}
