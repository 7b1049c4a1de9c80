import { backquote, quoteString } from "../../sql/print.js";
import type { Column, Index, IndexPart } from "../table.js";
import { printType } from "../types.js";

/** The catalog holds a literal without its quotes. */
export const printDefault = (value: string): string =>
  /^(\( .* \)|(CURRENT_TIMESTAMP|NOW|LOCALTIME(STAMP)?)( \(.*\))?|TRUE|FALSE|[-+] [\d.]+|[BX] ".*"|0X[\dA-F]+|[\d.]+)$/.test(
    value,
  )
    ? value.replace(/^([BX]) "(.*)"$/, "$1'$2'")
    : quoteString(value);

export function printColumn({
  name,
  type,
  charset,
  collation,
  generated,
  nullable,
  default: value,
  autoIncrement,
}: Column): string {
  const parts = [
    backquote(name),
    printType(type),
    charset && `CHARACTER SET ${charset}`,
    collation && `COLLATE ${collation}`,
    generated && `AS (${generated.expression}) ${generated.stored ? "STORED" : "VIRTUAL"}`,
    !nullable && "NOT NULL",
    value !== undefined && `DEFAULT ${printDefault(value)}`,
    autoIncrement && "AUTO_INCREMENT",
  ];
  return parts.filter(Boolean).join(" ");
}

export function printIndex({ type, name, parts }: Index): string {
  const printPart = ({ column, expression, prefix, descending }: IndexPart): string =>
    `${column === undefined ? `(${expression?.sql})` : backquote(column)}${prefix ? `(${prefix})` : ""}${descending ? " DESC" : ""}`;
  const head =
    type === "primary" ? "PRIMARY KEY" : `${type === "index" ? "" : `${type.toUpperCase()} `}KEY ${backquote(name)}`;
  return `${head} (${parts.map(printPart).join(", ")})`;
}
