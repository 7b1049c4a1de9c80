// What the entries of links' lists name, beside what the migrations hold.

import { unique } from "../base/collections.js";
import { nearest } from "../base/names.js";
import { mayBeSameDatabase, mayBeSameTable } from "../schema/identity.js";
import { type Column, emptyTable, findColumn, NO_ATTRIBUTES, type Table } from "../schema/table.js";
import type { QualifiedName } from "../sql/ast.js";
import { nameKey, sameName } from "../sql/names.js";
import type { ListEntry } from "./profile.js";

/** An entry that lacks a part is taken to lack the first. */
function namesIn({ of, names }: ListEntry): Record<"database" | "table" | "column", string | undefined> {
  const [column, table, database] = [...(of === "table" ? [undefined] : []), ...names.toReversed()];
  return { database, table, column };
}

const matchesIn = ({ of, matches }: ListEntry, { database, name, columns }: Table): boolean =>
  of === "table"
    ? matches(database, name) !== false
    : columns.some((column) => matches(database, name, column.name) !== false);

const dotted = ({ database, name }: QualifiedName, ...column: string[]): string =>
  [database, name, ...column].filter(Boolean).join(".");

/** The table or column that an entry which matches nothing probably means. */
function findMeant(entry: ListEntry, tables: readonly Table[]): string | undefined {
  const { table: name, column } = namesIn(entry);
  const near =
    name &&
    nearest(
      name,
      tables.map((table) => table.name),
    );
  const candidates = tables.filter((table) => (name ? table.name === near : entry.of === "column"));
  if (entry.of === "table") return candidates[0] && dotted(candidates[0]);
  const names = candidates.flatMap(({ columns }) => columns.map((one) => one.name));
  const meant = column && nearest(column, names);
  const table = candidates.find((one) => findColumn(one, meant));
  return table && meant ? dotted(table, meant) : undefined;
}

/**
 * Undefined for an entry that matches, or that may be about what the migrations do not show. `meant` is the nearest
 * name, if any is near.
 */
export function findMismatch(entry: ListEntry, tables: readonly Table[]): { meant: string | undefined } | undefined {
  const { database, table: name, column } = namesIn(entry);
  const mayBeNamed = (table: Table): boolean => name === undefined || sameName(table.name, name);
  const mayMatch = (table: Table): boolean =>
    matchesIn(entry, table) || (!table.complete && entry.matches(table.database, table.name, column ?? "") !== false);
  // Those of the same name go first, since most entries are plain.
  if (tables.filter(mayBeNamed).some(mayMatch) || tables.some(mayMatch)) return undefined;

  const databases = unique(tables.flatMap((table) => table.database ?? []));
  if (database !== undefined && !tables.some((table) => mayBeSameDatabase(table.database, database))) {
    const isMisspelt = nearest(database, databases) !== undefined && tables.some(mayBeNamed);
    return isMisspelt ? { meant: findMeant(entry, tables) } : undefined;
  }
  const meant = findMeant(entry, tables);
  const isOurs = databases.some((one) => sameName(one, database));
  return meant !== undefined || (isOurs && !entry.isPrecaution) ? { meant } : undefined;
}

/** Masks work on text, so a column of an unknown type is taken for that. */
const unknownColumn = (name: string): Column => ({
  name,
  key: nameKey(name),
  type: { name: "text", length: undefined, scale: undefined, unsigned: false, zerofill: false, members: undefined },
  doubtful: true,
  nullable: true,
  default: undefined,
  autoIncrement: false,
  generated: undefined,
  attributes: NO_ATTRIBUTES,
  charset: undefined,
  collation: undefined,
});

/** Adds what the entries name and the migrations do not show, so that a change to those entries is seen too. */
export function withNamed(
  known: readonly Table[],
  entries: readonly ListEntry[],
  isGone: (name: QualifiedName) => boolean,
): Table[] {
  const tables = [...known];
  for (const entry of entries) {
    const { database, table: name, column } = namesIn(entry);
    if (name === undefined || findMismatch(entry, known)?.meant) continue;
    const found = tables.findIndex((table) => mayBeSameTable(table, { database, name }));
    if (found < 0 && isGone({ database, name })) continue;
    const table = tables[found] ?? emptyTable({ database, name }, "assumed");
    const isMissing = column !== undefined && !table.complete && !findColumn(table, column);
    tables[found < 0 ? tables.length : found] = isMissing
      ? { ...table, columns: [...table.columns, unknownColumn(column)] }
      : table;
  }
  return tables;
}
