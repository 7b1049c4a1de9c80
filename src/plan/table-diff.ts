import { groupBy, sameItems, wordSet } from "../base/collections.js";
import type { Span } from "../base/source.js";
import { printColumn, printIndex } from "../schema/output/print.js";
import {
  type Column,
  type ForeignKey,
  findColumn,
  type Index,
  isPrimary,
  NO_ATTRIBUTES,
  type Table,
} from "../schema/table.js";
import { sameType } from "../schema/types.js";
import type { Option, Statement, TableElement } from "../sql/ast.js";
import { NameMap } from "../sql/names.js";
import { backquote } from "../sql/print.js";
import { findOutermost } from "../sql/token.js";

/** A table as a schema file declares it. */
export interface DeclaredTable {
  table: Table;
  /** Its CREATE TABLE. */
  statement: Statement;
}

/** One clause of an ALTER TABLE, and the text that calls for it. */
export interface DiffClause {
  sql: string;
  at: Span;
}

const elements = ({ statement: { node } }: DeclaredTable): TableElement[] =>
  node.kind === "create-table" ? node.elements : [];

const missingFrom = <Item>(others: readonly Item[], items: readonly Item[], print: (item: Item) => string): Item[] => {
  const printed = new Set(others.map((item) => print(item)));
  return items.filter((item) => !printed.has(print(item)));
};

export const columnsOnlyIn = (table: Table, other: Table): Column[] =>
  missingFrom(other.columns, table.columns, ({ key }) => key);

/** Equal for two definitions that differ only in how they are spelled, or in what no sync reads. */
const meaning = (column: Column): string =>
  printColumn({ ...column, name: "", attributes: { ...NO_ATTRIBUTES, default: column.default } });

/** The columns that keep their place and type under a new name, each with its old self. */
export function findRenames(before: Table, after: Table): Map<Column, Column> {
  const [gone, fresh] = [columnsOnlyIn(before, after), columnsOnlyIn(after, before)];
  // Its place is the last column before it that both tables have.
  const placeOf = (column: Column, { columns }: Table, others: Column[]): string | undefined =>
    columns.slice(0, columns.indexOf(column)).findLast((one) => !others.includes(one))?.key;
  const candidates = groupBy(gone, (column) => placeOf(column, before, gone));
  return new Map(
    [...groupBy(fresh, (column) => placeOf(column, after, fresh))].flatMap(([place, own]) =>
      own.flatMap((column, index): [Column, Column][] => {
        const old = candidates.get(place)?.[index];
        return old && sameType(old.type, column.type) ? [[column, old]] : [];
      }),
    ),
  );
}

function columnClauses(before: Table, declared: DeclaredTable, renames: ReadonlyMap<Column, Column>): DiffClause[] {
  const { table, statement } = declared;
  const dropped = columnsOnlyIn(before, table)
    .filter((column) => ![...renames.values()].includes(column))
    .map(({ name }) => ({
      sql: `DROP COLUMN ${backquote(name)}`,
      at: statement,
    }));
  const others = table.columns.flatMap((column, index) => {
    const at =
      elements(declared).find((element) => element.kind === "column" && element.name === column.name) ?? statement;
    const old = findColumn(before, column.name);
    const sql = printColumn(column);
    if (old) return meaning(old) === meaning(column) ? [] : { sql: `MODIFY COLUMN ${sql}`, at };
    const renamed = renames.get(column);
    if (renamed) return { sql: `CHANGE COLUMN ${backquote(renamed.name)} ${sql}`, at };
    const previous = table.columns[index - 1];
    const isAtEnd = table.columns.slice(index).every((one) => !findColumn(before, one.name) && !renames.has(one));
    return { sql: `ADD COLUMN ${sql}${isAtEnd ? "" : previous ? ` AFTER ${backquote(previous.name)}` : " FIRST"}`, at };
  });
  return [...dropped, ...others];
}

function keyClauses(before: Table, declared: DeclaredTable): DiffClause[] {
  const { table, statement } = declared;
  const explicit = ({ indexes }: Table): Index[] => indexes.filter(({ implicit }) => !implicit);
  const [old, now] = [explicit(before), explicit(table)];
  const findPlace = (index: Index): Span =>
    elements(declared).find(
      (element) =>
        element.kind === "index" && (isPrimary(index) ? element.type === "primary" : element.name === index.name),
    ) ?? statement;
  // Foreign keys that have no name are numbered by their place, which says nothing.
  const printKey = ({ columns, parent, cascade }: ForeignKey): string =>
    JSON.stringify([columns, parent.name, cascade]);
  const added = missingFrom(before.foreignKeys, table.foreignKeys, printKey);
  const written = elements(declared).filter(
    (element) => element.kind === "foreign-key" && added.some(({ columns }) => sameItems(columns, element.columns)),
  );
  return [
    ...missingFrom(table.foreignKeys, before.foreignKeys, printKey).map(({ name }) => ({
      sql: `DROP FOREIGN KEY ${backquote(name)}`,
      at: statement,
    })),
    ...missingFrom(now, old, printIndex).map((index) => ({
      sql: isPrimary(index) ? "DROP PRIMARY KEY" : `DROP INDEX ${backquote(index.name)}`,
      at: findPlace(index),
    })),
    ...missingFrom(old, now, printIndex).map((index) => ({ sql: `ADD ${printIndex(index)}`, at: findPlace(index) })),
    ...written.map((at) => ({ sql: `ADD ${statement.source.slice(at)}`, at })),
  ];
}

/** A rename takes the column's keys along. */
function withRenamedKeys(before: Table, renames: ReadonlyMap<Column, Column>): Table {
  const names = new NameMap([...renames].map(([column, old]) => [old.name, column.name]));
  const rename = (name: string): string => names.get(name) ?? name;
  return {
    ...before,
    indexes: before.indexes.map((index) => ({
      ...index,
      parts: index.parts.map((part) => ({ ...part, column: part.column && rename(part.column) })),
    })),
    foreignKeys: before.foreignKeys.map((key) => ({ ...key, columns: key.columns.map(rename) })),
  };
}

/** No sync reads the first two, and the columns show what the others change. */
const QUIET_OPTIONS = wordSet("AUTO_INCREMENT COMMENT CHARSET COLLATE");

function optionClauses(before: DeclaredTable, after: DeclaredTable): DiffClause[] {
  const options = ({ statement: { node } }: DeclaredTable): Option[] =>
    node.kind === "create-table" ? node.options : [];
  return missingFrom(options(before), options(after), ({ name, value }) => `${name} ${value.toUpperCase()}`)
    .filter(({ name }) => !QUIET_OPTIONS.has(name))
    .map((at) => ({ sql: after.statement.source.slice(at), at }));
}

/** The clauses that turn one table into another. */
export function alterations(before: DeclaredTable, after: DeclaredTable): DiffClause[] {
  const renames = findRenames(before.table, after.table);
  return [
    ...columnClauses(before.table, after, renames),
    ...keyClauses(withRenamedKeys(before.table, renames), after),
    ...optionClauses(before, after),
  ];
}

const partitionText = ({ statement }: DeclaredTable): Span | undefined => {
  const start = statement.tokens[findOutermost(statement.tokens, "PARTITION")[0] ?? -1]?.start;
  return start === undefined ? undefined : { start, end: statement.tokens.at(-1)?.end ?? start };
};

/** MySQL takes a change of partitions only in a statement of its own. */
export function repartitioning(before: Table, after: DeclaredTable): DiffClause[] {
  const [old, now] = [before.partitioning, after.table.partitioning];
  if (JSON.stringify(old) === JSON.stringify(now)) return [];
  const at = partitionText(after);
  if (!now || !at) return [{ sql: "REMOVE PARTITIONING", at: after.statement }];
  const dropped = old?.method === now.method ? missingFrom(now.partitions, old.partitions, ({ name }) => name) : [];
  if (dropped.length > 0 && (now.method === "RANGE" || now.method === "LIST"))
    return [{ sql: `DROP PARTITION ${dropped.map(({ name }) => backquote(name)).join(", ")}`, at }];
  return [{ sql: after.statement.source.slice(at), at }];
}
