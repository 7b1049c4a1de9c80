import { groupBy, NONE } from "../collections.js";
import type { Collated, IndexType, Partitioning, QualifiedName } from "../sql/ast.js";
import type { ColumnType } from "./types.js";

/** An undefined character set or collation is the server's default, which no migration shows. */
export interface Column extends Collated {
  name: string;
  /** The name in lower case, since column names ignore case. */
  key: string;
  type: ColumnType;
  /** Something unread may have changed the type since it was declared. */
  doubtful: boolean;
  nullable: boolean;
  default: string | undefined;
  autoIncrement: boolean;
  generated: { expression: string; stored: boolean; uses: string[] } | undefined;
}

export interface IndexPart {
  /** Undefined for an expression. */
  column: string | undefined;
  expression: { sql: string; uses: string[] } | undefined;
  prefix: number | undefined;
  descending: boolean;
}

export interface Index {
  name: string;
  type: IndexType;
  parts: IndexPart[];
  options: string;
  /** MySQL made it for a foreign key, and drops it once another index can serve. */
  implicit: boolean;
  nonclustered: boolean;
}

export interface ForeignKey {
  name: string;
  columns: string[];
  parent: QualifiedName;
  cascade: string | undefined;
}

/** Never changed in place, so that a step can hold the table before and after. */
export interface Table extends QualifiedName, Collated {
  /** `assumed`: no migration created it. `dropped` and `view`: the name is known not to be a table. */
  presence: "created" | "assumed" | "dropped" | "view";
  /** Whether what is not listed here is known not to exist. */
  complete: boolean;
  columns: readonly Column[];
  indexes: readonly Index[];
  foreignKeys: readonly ForeignKey[];
  checks: readonly string[];
  partitioning: Partitioning | undefined;
}

export type TableParts = Pick<Table, "columns" | "indexes" | "foreignKeys" | "checks">;

export const emptyTable = ({ database, name }: QualifiedName, presence: Table["presence"]): Table => ({
  database,
  name,
  presence,
  complete: presence === "created",
  charset: undefined,
  collation: undefined,
  columns: NONE,
  indexes: NONE,
  foreignKeys: NONE,
  checks: NONE,
  partitioning: undefined,
});

/** Names each field, since a spread that is then overwritten is many times slower, and every statement makes a table. */
export const rebuilt = (table: Table, { charset, collation }: Collated, parts: TableParts): Table => ({
  database: table.database,
  name: table.name,
  presence: table.presence,
  complete: table.complete,
  charset,
  collation,
  columns: parts.columns,
  indexes: parts.indexes,
  foreignKeys: parts.foreignKeys,
  checks: parts.checks,
  partitioning: table.partitioning,
});

export const exists = (table: Table | undefined): boolean =>
  table?.presence === "created" || table?.presence === "assumed";

export const sameName = (a: string | undefined, b: string | undefined): boolean =>
  a === b || (a?.length === b?.length && a?.toLowerCase() === b?.toLowerCase());

/** An unknown database stands for any. */
export const mayBeSameDatabase = (a: string | undefined, b: string | undefined): boolean =>
  a === undefined || b === undefined || sameName(a, b);

export const mayBeSameTable = (a: QualifiedName, b: QualifiedName): boolean =>
  sameName(a.name, b.name) && mayBeSameDatabase(a.database, b.database);

const columnIn = (columns: readonly Column[], key: string): Column | undefined =>
  columns.find((column) => column.key === key);

/** Finds columns by name, with an index once it has been asked often enough for one to pay off. */
export class ColumnFinder {
  private byKey: Map<string, Column[]> | undefined;
  private lookups = 0;

  constructor(private readonly columns: readonly Column[]) {}

  find(name: string | undefined): Column | undefined {
    if (name === undefined) return undefined;
    const key = name.toLowerCase();
    if (++this.lookups <= 8) return columnIn(this.columns, key);
    this.byKey ??= groupBy(this.columns, (column) => column.key);
    return this.byKey.get(key)?.[0];
  }
}

const NARROW = 64;
const finders = new WeakMap<readonly Column[], ColumnFinder>();

export function findColumn(table: Table | undefined, name: string): Column | undefined {
  if (!table) return undefined;
  const { columns } = table;
  if (columns.length <= NARROW) return columnIn(columns, name.toLowerCase());
  const finder = finders.get(columns) ?? new ColumnFinder(columns);
  finders.set(columns, finder);
  return finder.find(name);
}

export const knownType = (column: Column | undefined): ColumnType | undefined =>
  column && !column.doubtful ? column.type : undefined;

export const columnsOf = (index: Index): string[] =>
  index.parts.map((part) => part.column).filter((name) => name !== undefined);

export const covers = (index: Index, column: string): boolean =>
  index.parts.some((part) => sameName(part.column, column));

export const isPrimary = (index: Index): boolean => index.type === "primary";

export const primaryKeyOf = (table: Table | undefined): Index | undefined => table?.indexes.find(isPrimary);

/** The keys that tell one row from another: the primary key, or else the unique keys. */
export function rowKeysOf(table: Table | undefined): Index[] {
  const primary = primaryKeyOf(table);
  return primary ? [primary] : (table?.indexes.filter((index) => index.type === "unique") ?? []);
}

export function doubted(table: Table): Table {
  if (!table.complete && table.columns.every((column) => column.doubtful)) return table;
  return { ...table, complete: false, columns: table.columns.map((column) => ({ ...column, doubtful: true })) };
}
