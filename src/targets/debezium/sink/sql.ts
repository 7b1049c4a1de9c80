// Statements for the copy, in its own database's SQL.

import { byName, wordSet } from "../../../base/collections.js";
import { spaced } from "../../../base/text.js";
import type { Field } from "../../../envelope/connector.js";
import type { Column } from "../../../schema/table.js";
import { type ColumnType, printType, typeFamily } from "../../../schema/types.js";
import { backquote, quoteString } from "../../../sql/print.js";
import { RESERVED } from "../../../sql/reserved.js";
import { type CopyColumn, isFlag, losesDefault } from "./copy.js";
import type { Jdbc, JdbcPipeline } from "./sink.js";

/** The words that PostgreSQL takes as a column's name only in quotes. */
const RESERVED_IN_POSTGRESQL = wordSet(`
  ALL ANALYSE ANALYZE AND ANY ARRAY AS ASC ASYMMETRIC AUTHORIZATION BINARY BOTH CASE CAST CHECK COLLATE COLLATION COLUMN
  CONCURRENTLY CONSTRAINT CREATE CROSS CURRENT_CATALOG CURRENT_DATE CURRENT_ROLE CURRENT_SCHEMA CURRENT_TIME
  CURRENT_TIMESTAMP CURRENT_USER DEFAULT DEFERRABLE DESC DISTINCT DO ELSE END EXCEPT FALSE FETCH FOR FOREIGN FREEZE FROM
  FULL GRANT GROUP HAVING ILIKE IN INITIALLY INNER INTERSECT INTO IS ISNULL JOIN LATERAL LEADING LEFT LIKE LIMIT LOCALTIME
  LOCALTIMESTAMP NATURAL NOT NOTNULL NULL OFFSET ON ONLY OR ORDER OUTER OVERLAPS PLACING PRIMARY REFERENCES RETURNING RIGHT
  SELECT SESSION_USER SIMILAR SOME SYMMETRIC SYSTEM_USER TABLE TABLESAMPLE THEN TO TRAILING TRUE UNION UNIQUE USER USING
  VARIADIC VERBOSE WHEN WHERE WINDOW WITH
`);

/** Without `quote.identifiers`, the sink writes a name bare, and in MySQL looks a column up in lower case. */
export function isUnwritable({ quotes, dialect }: Jdbc, name: string, of: "table" | "column"): boolean {
  if (quotes) return false;
  if (dialect !== "mysql")
    return !/^[\p{L}_][\p{L}\w$]*$/u.test(name) || RESERVED_IN_POSTGRESQL.has(name.toUpperCase());
  return (
    !/^[\p{L}\w$]+$/u.test(name) || RESERVED.has(name.toUpperCase()) || (of === "column" && name !== name.toLowerCase())
  );
}

const IN_POSTGRESQL: Record<string, string> = byName({
  tinyint: "smallint",
  mediumint: "integer",
  int: "integer",
  float: "real",
  double: "double precision",
  longtext: "text",
  longblob: "bytea",
  datetime: "timestamp",
  timestamp: "timestamptz",
});

export class CopySql {
  private readonly isMysql: boolean;
  private readonly table: string;

  constructor(
    private readonly pipeline: JdbcPipeline,
    table: string,
  ) {
    this.isMysql = pipeline.jdbc.dialect === "mysql";
    this.table = table
      .split(".")
      .map((part) => this.name(part))
      .join(".");
  }

  /** As the sink means it. A bare name is in lower case to PostgreSQL. */
  private name(name: string): string {
    const { jdbc } = this.pipeline;
    if (!jdbc.quotes && !isUnwritable(jdbc, name, "table")) return name;
    return this.isMysql ? backquote(name) : `"${name.replaceAll('"', '""')}"`;
  }

  type(type: ColumnType): string {
    if (isFlag(type)) return "boolean";
    if (this.isMysql) return printType(type);
    return printType({ ...type, name: IN_POSTGRESQL[type.name] ?? type.name, unsigned: false }).toLowerCase();
  }

  /** What the rows that are there get from a new column, if that is a plain number or text. */
  literal(
    { default: value, attributes, nullable, generated, autoIncrement }: Column,
    type: ColumnType,
  ): string | undefined {
    if (generated || autoIncrement || attributes.default?.startsWith("(")) return undefined;
    const family = typeFamily(type);
    if (family === "text" || family === "enum") {
      const text = value ?? (nullable ? undefined : (type.members?.[0] ?? ""));
      if (text === undefined || (attributes.default !== undefined && !/^['\d]/.test(attributes.default)))
        return undefined;
      if (!this.isMysql) return `'${text.replaceAll("'", "''")}'`;
      return losesDefault(this.pipeline, type) ? `(${quoteString(text)})` : quoteString(text);
    }
    const number =
      (byName({ TRUE: "1", FALSE: "0" })[value ?? ""] ?? value)?.replace(/^- /, "-") ?? (nullable ? undefined : "0");
    if (number === undefined || !/^-?\d+(\.\d+)?$/.test(number)) return undefined;
    if (isFlag(type)) return String(Number(number) !== 0);
    return family === "integer" || family === "decimal" || family === "float" ? number : undefined;
  }

  /** It allows NULL, since events without the field may still be on their way. */
  add(name: string, type: ColumnType, literal?: string): string {
    return spaced(
      `ALTER TABLE ${this.table} ADD COLUMN ${this.name(name)} ${this.type(type)}`,
      literal && `DEFAULT ${literal}`,
    );
  }

  retype(name: string, type: ColumnType, old: CopyColumn): string {
    const [column, own] = [this.name(name), this.type(type)];
    if (this.isMysql) return `ALTER TABLE ${this.table} MODIFY ${column} ${own}`;
    // PostgreSQL casts a boolean only from and to an integer.
    const step = isFlag(type) || isFlag(old.type) ? "::integer" : "";
    const dropped =
      old.hasDefault && typeFamily(old.type) !== typeFamily(type) ? `ALTER COLUMN ${column} DROP DEFAULT, ` : "";
    return `ALTER TABLE ${this.table} ${dropped}ALTER COLUMN ${column} TYPE ${own} USING ${column}${step}::${own}`;
  }

  allowNull(name: string, type: ColumnType): string {
    return this.isMysql
      ? `ALTER TABLE ${this.table} MODIFY ${this.name(name)} ${this.type(type)} NULL`
      : `ALTER TABLE ${this.table} ALTER COLUMN ${this.name(name)} DROP NOT NULL`;
  }

  setAside(name: string): string {
    return `ALTER TABLE ${this.table} RENAME COLUMN ${this.name(name)} TO ${this.name(`${name}_dropped`)}`;
  }

  create(columns: readonly (readonly [Field, ColumnType])[], key: readonly Field[]): string {
    const isInKey = ({ name }: Field): boolean => key.some((one) => one.name === name);
    // MySQL takes no long text as a key.
    const typeOf = (field: Field, type: ColumnType): string =>
      this.type(this.isMysql && isInKey(field) && losesDefault(this.pipeline, type) ? field.column.type : type);
    const lines = columns.map(([field, type]) => `${this.name(field.name)} ${typeOf(field, type)}`);
    if (key.length > 0) lines.push(`PRIMARY KEY (${key.map(({ name }) => this.name(name)).join(", ")})`);
    return `CREATE TABLE ${this.table} (${lines.join(", ")})`;
  }

  createForSignals(): string {
    return `CREATE TABLE IF NOT EXISTS ${this.table} (id VARCHAR(64) PRIMARY KEY, type TEXT, data TEXT)`;
  }

  empty(): string {
    return `DELETE FROM ${this.table}`;
  }
}
