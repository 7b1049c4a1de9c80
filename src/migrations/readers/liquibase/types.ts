import { alike, byName } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import { hasPlaceholder } from "../../../sql/names.js";
import { quoteString } from "../../../sql/print.js";
import type { ToolVersion } from "../../project.js";
import { HOLE, NotKnown } from "../../sending/unknown.js";

/** Liquibase's own names, and what it makes of them on MySQL. Any other type is sent as it is written. */
const TYPES = byName<string>({
  ...alike(["int", "integer", "int4", "serial"], "INT"),
  ...alike(["bigint", "int8", "bigserial"], "BIGINT"),
  ...alike(["smallint", "int2"], "SMALLINT"),
  ...alike(["varchar", "varchar2"], "VARCHAR"),
  ...alike(["nvarchar", "nvarchar2"], "NVARCHAR"),
  ...alike(["clob", "longvarchar", "nclob", "longnvarchar", "ntext"], "LONGTEXT"),
  ...alike(["longvarbinary", "image"], "LONGBLOB"),
  bytea: "BLOB",
  ...alike(["uuid", "uniqueidentifier"], "CHAR(36)"),
  ...alike(["currency", "money", "smallmoney"], "DECIMAL"),
  ...alike(["number", "numeric"], "NUMERIC"),
  real: "FLOAT",
  ...alike(["smalldatetime", "datetime2"], "DATETIME"),
  timestamptz: "TIMESTAMP",
});

/** What a boolean is from each version on, newest first. */
const BOOLEANS: [since: string, type: string][] = [
  ["5.0.4", "TINYINT(1)"],
  ["4.25.1", "TINYINT"],
  ["4.24", "TINYINT(1)"],
];

/** These have no size on MySQL. */
const UNSIZED = /^(INT|BIGINT|SMALLINT|TINYINT|LONGTEXT|LONGBLOB|CHAR\(36\)|DATE)$/;

export function typeSql(written: string, version: ToolVersion): string {
  const [, name = "", size = "", rest = ""] =
    /^\s*(?:java\.(?:sql\.Types|\w+)\.)?(\w+)\s*(\(.*\))?\s*(.*)$/is.exec(written) ?? [];
  if (hasPlaceholder(written)) throw new NotKnown(`no property gives ${code(written)} a value`);
  if (/^bool(ean)?$/i.test(name)) return BOOLEANS.find(([since]) => version.isAtLeast(since))?.[1] ?? "BIT(1)";
  const type = TYPES[name.toLowerCase()] ?? name.toUpperCase();
  return `${type}${UNSIZED.test(type) && !(type === "TINYINT" && size) ? "" : size} ${rest.replace(/with(out)? time ?zone/i, "")}`.trim();
}

/** The literal or the expression in the attributes that start with `prefix`, such as `defaultValueNumeric`. */
export function valueSql(attributes: Readonly<Record<string, string>>, prefix: string): string | undefined {
  const [text, number, flag, date, computed] = ["", "Numeric", "Boolean", "Date", "Computed"].map(
    (suffix) => attributes[prefix + suffix],
  );
  if (flag !== undefined) return /^(true|1)$/i.test(flag) ? "1" : "0";
  if (date !== undefined) return /^\d/.test(date) ? quoteString(date.replace("T", " ")) : date;
  const sql = text === undefined ? (number ?? computed) : quoteString(text);
  return hasPlaceholder(sql) ? HOLE : sql || undefined;
}
