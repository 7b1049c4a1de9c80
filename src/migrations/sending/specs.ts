// What the frameworks' builders describe, and the one printer that turns it into SQL.

import { bare, type MappedSql, type Span } from "../../base/source.js";
import { spaced } from "../../base/text.js";
import type { Column, ForeignKey } from "../../schema/table.js";
import { catalogSpelling } from "../../schema/types.js";
import type { IndexType } from "../../sql/ast.js";
import { hasPlaceholder } from "../../sql/names.js";
import { PARTLY_UNKNOWN } from "../../sql/parser/column.js";
import { SAME_TYPE } from "../../sql/parser/open-facts.js";
import { backquote, quoteString } from "../../sql/print.js";
import { HOLE } from "./unknown.js";

export interface ColumnSpec {
  name: string;
  /** As SQL. So are `default`, `onUpdate`, `check` and a generated column's expression. A type, length, collation, default or comment that is not known is `HOLE`. */
  type: string;
  unsigned?: boolean | undefined;
  /** Undefined leaves it to MySQL. */
  nullable?: boolean | undefined;
  default?: string | undefined;
  onUpdate?: string | undefined;
  autoIncrement?: boolean | undefined;
  primary?: boolean | undefined;
  unique?: boolean | undefined;
  check?: string | undefined;
  comment?: string | undefined;
  charset?: string | undefined;
  collation?: string | undefined;
  generated?: { sql: string; stored: boolean } | undefined;
  srid?: number | undefined;
  invisible?: boolean | undefined;
  /** The tool says more of it than this holds. */
  isPartial?: boolean | undefined;
  first?: boolean | undefined;
  after?: string | undefined;
}

export interface KeySpec {
  kind: IndexType;
  name?: string | undefined;
  /** A column's name, or the SQL of a key part. */
  parts: readonly (string | { sql: string })[];
  invisible?: boolean | undefined;
}

export interface ForeignKeySpec {
  name?: string | undefined;
  columns: readonly string[];
  table: string;
  references: readonly string[];
  onDelete?: string | undefined;
  onUpdate?: string | undefined;
}

export interface TableOptions {
  engine?: string | undefined;
  charset?: string | undefined;
  collation?: string | undefined;
  comment?: string | undefined;
}

const names = (list: readonly string[]): string => list.map(backquote).join(", ");

/** A dot parts a database from its table. */
export const tableSql = (name: string): string => name.split(".").map(backquote).join(".");

/** A type with the sizes that are given. */
export function sized(type: string, ...sizes: (number | typeof HOLE | undefined)[]): string {
  const given = sizes[0] === undefined ? [] : sizes.filter((size) => size !== undefined);
  return given.length > 0 ? `${type}(${given.join(", ")})` : type;
}

export const withMembers = (type: string, members: readonly string[]): string =>
  `${type}(${members.map(quoteString).join(", ")})`;

const isPartlyKnown = (column: ColumnSpec): boolean =>
  column.isPartial === true ||
  hasPlaceholder(column.type) ||
  [column.default, column.comment, column.charset, column.collation].includes(HOLE);

export const columnSql = (column: ColumnSpec): string =>
  spaced(
    backquote(column.name),
    isPartlyKnown(column) && PARTLY_UNKNOWN,
    column.type,
    column.unsigned && !/unsigned/i.test(column.type) && "UNSIGNED",
    column.charset && `CHARACTER SET ${column.charset}`,
    column.collation && `COLLATE ${column.collation}`,
    column.srid !== undefined && `SRID ${column.srid}`,
    column.generated && `AS (${column.generated.sql}) ${column.generated.stored ? "STORED" : "VIRTUAL"}`,
    column.nullable !== undefined && (column.nullable ? "NULL" : "NOT NULL"),
    column.default !== undefined && column.default !== HOLE && `DEFAULT ${column.default}`,
    column.onUpdate && `ON UPDATE ${column.onUpdate}`,
    column.autoIncrement && "AUTO_INCREMENT",
    column.primary ? "PRIMARY KEY" : column.unique && "UNIQUE",
    column.invisible && "INVISIBLE",
    column.comment && column.comment !== HOLE && `COMMENT ${quoteString(column.comment)}`,
    column.check && `CHECK (${column.check})`,
    column.first ? "FIRST" : column.after && `AFTER ${backquote(column.after)}`,
  );

const partsSql = ({ parts, invisible }: KeySpec): string =>
  `(${parts.map((part) => (typeof part === "string" ? backquote(part) : part.sql)).join(", ")})${invisible ? " INVISIBLE" : ""}`;
const keyWords = ({ kind, name }: KeySpec): string =>
  spaced(kind !== "index" && kind.toUpperCase(), "INDEX", name && backquote(name));

/** The kind of index that a tool's word names, other than a plain one. */
export const specialIndex = (word: unknown): IndexType | undefined =>
  (["unique", "fulltext", "spatial"] as const).find((kind) => typeof word === "string" && kind === word.toLowerCase());

export const keySql = (key: KeySpec): string =>
  `${key.kind === "primary" ? "PRIMARY KEY" : keyWords(key)} ${partsSql(key)}`;
export const createIndexSql = (table: string, key: KeySpec): string =>
  `CREATE ${keyWords(key)} ON ${tableSql(table)} ${partsSql(key)}`;

/** The element of CREATE TABLE for its primary key, if it has one. */
export const primaryKeySql = (parts: readonly string[] = []): string[] =>
  parts.length > 0 ? [keySql({ kind: "primary", parts })] : [];

export const foreignKeySql = ({ name, columns, table, references, onDelete, onUpdate }: ForeignKeySpec): string =>
  spaced(
    name && `CONSTRAINT ${backquote(name)}`,
    `FOREIGN KEY (${names(columns)}) REFERENCES ${tableSql(table)} (${names(references)})`,
    onDelete && `ON DELETE ${onDelete.toUpperCase()}`,
    onUpdate && `ON UPDATE ${onUpdate.toUpperCase()}`,
  );

export const checkSql = (name: string | undefined, expression: string): string =>
  spaced(name && `CONSTRAINT ${backquote(name)}`, `CHECK (${expression})`);

export const optionsSql = ({ engine, charset, collation, comment }: TableOptions): string =>
  spaced(
    engine && `ENGINE = ${engine}`,
    charset && charset !== HOLE && `DEFAULT CHARACTER SET ${charset}`,
    collation && collation !== HOLE && `COLLATE ${collation}`,
    comment !== undefined && `COMMENT ${quoteString(comment)}`,
  );

/** A statement whose parts, with commas between them, each lead back to their own place in the file. */
export function listSql(head: string, parts: readonly { sql: string; at: Span }[], tail = ""): MappedSql {
  const origins: MappedSql["origins"] = [];
  let text = head;
  for (const { sql, at } of parts) {
    if (origins.length > 0) text += ", ";
    origins.push({ sql: { start: text.length, end: text.length + sql.length }, file: bare(at) });
    text += sql;
  }
  return { text: text + tail, origins };
}

/** The clauses of ALTER TABLE. */
export const CLAUSE = {
  add: (column: ColumnSpec) => `ADD ${columnSql(column)}`,
  modify: (column: ColumnSpec) => `MODIFY ${columnSql(column)}`,
  change: (from: string, column: ColumnSpec) => `CHANGE ${backquote(from)} ${columnSql(column)}`,
  rename: (from: string, to: string) => `RENAME COLUMN ${backquote(from)} TO ${backquote(to)}`,
  drop: (name: string) => `DROP COLUMN ${backquote(name)}`,
  setDefault: (name: string, value: string | undefined) =>
    spaced(
      `ALTER COLUMN ${backquote(name)}`,
      value === HOLE && PARTLY_UNKNOWN,
      value === undefined || value === HOLE ? "DROP DEFAULT" : `SET DEFAULT ${value}`,
    ),
  addKey: (key: KeySpec) => `ADD ${keySql(key)}`,
  dropIndex: (name: string) => `DROP INDEX ${backquote(name)}`,
  renameIndex: (from: string, to: string) => `RENAME INDEX ${backquote(from)} TO ${backquote(to)}`,
  dropPrimaryKey: () => "DROP PRIMARY KEY",
  addForeignKey: (key: ForeignKeySpec) => `ADD ${foreignKeySql(key)}`,
  dropForeignKey: (name: string) => `DROP FOREIGN KEY ${backquote(name)}`,
  addCheck: (name: string | undefined, expression: string) => `ADD ${checkSql(name, expression)}`,
  dropCheck: (name: string) => `DROP CHECK ${backquote(name)}`,
  renameTo: (name: string) => `RENAME TO ${tableSql(name)}`,
};

/** A column as a tool reads it back from the database. */
export const restated = (column: Column): ColumnSpec => ({
  name: column.name,
  type: column.doubtful && column.attributes.open ? SAME_TYPE : catalogSpelling(column.type),
  nullable: column.nullable,
  default: column.attributes.default,
  onUpdate: column.attributes.onUpdate,
  comment: column.attributes.comment,
  srid: column.attributes.srid,
  invisible: column.attributes.invisible,
  isPartial: column.attributes.isPartial,
  autoIncrement: column.autoIncrement,
  collation: column.collation,
  charset: column.collation ? undefined : column.charset,
  generated: column.generated && { sql: column.generated.expression, stored: column.generated.stored },
});

export const restatedForeignKey = ({ name, columns, parent, parentColumns, actions }: ForeignKey): ForeignKeySpec => ({
  name,
  columns,
  table: parent.name,
  references: parentColumns,
  ...actions,
});
