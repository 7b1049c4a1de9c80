// What a connector does with a name.

import type { Answer } from "../base/answer.js";
import type { NameList } from "../links/name-list.js";
import { type Column, findColumn, findPrimaryKey, indexColumns, rowKeys, type Table } from "../schema/table.js";
import { typeFamily } from "../schema/types.js";
import type { QualifiedName } from "../sql/ast.js";
import { hasPlaceholder } from "../sql/names.js";
import type { Connector, NameFilter } from "./connector.js";

const BUILT_IN = /^(mysql|sys|information_schema|performance_schema)$/i;

const databaseOf = ({ database }: QualifiedName): string | undefined =>
  hasPlaceholder(database) ? undefined : database;

/** Whether a pattern that answers maybe counts. Each question asks for the one that does harm. */
export type Certainty = "surely" | "perhaps";

const holds = (answer: Answer, certainty: Certainty): boolean => answer ?? certainty === "perhaps";

const mayLetIn = ({ include, exclude }: NameFilter, database: string): boolean =>
  include ? include.matches(database) !== false : !exclude?.matches(database);

/** An unknown database may be any that is let in, and is kept out only by a pattern for every database. */
export const takesDatabase = ({ databases }: Connector, database: string | undefined): boolean =>
  database === undefined || hasPlaceholder(database) || (!BUILT_IN.test(database) && mayLetIn(databases, database));

export function isCaptured(connector: Connector, table: QualifiedName): boolean {
  const { include, exclude } = connector.tables;
  if (!takesDatabase(connector, table.database)) return false;
  if (hasPlaceholder(table.name)) return true;
  return include
    ? include.matches(databaseOf(table), table.name) !== false
    : !exclude?.matches(databaseOf(table) ?? onlyDatabase(connector) ?? "\0", table.name);
}

const onlyDatabase = ({ databases: { include } }: Connector): string | undefined =>
  /^[\w-]+$/.test(include?.text ?? "") ? include?.text : undefined;

/** As Debezium's settings spell it. */
export const dottedName = (connector: Connector, table: QualifiedName): string =>
  `${databaseOf(table) ?? onlyDatabase(connector) ?? "DATABASE"}.${table.name}`;

/** What matches a table, or one of its columns, in a connector's lists. */
export function listPattern(connector: Connector, table: QualifiedName, ...column: string[]): string {
  const literal = (name: string): string => name.replace(/\W/gu, (mark) => (mark < "\x80" ? `\\${mark}` : mark));
  const database = databaseOf(table) ?? onlyDatabase(connector);
  return [database === undefined ? "[^.]+" : literal(database), ...[table.name, ...column].map(literal)].join(".");
}

/** The list that keeps a column out of the events. */
export function omittedBy(
  { columns: { include, exclude } }: Connector,
  table: QualifiedName,
  column: string,
  certainty: Certainty = "surely",
): NameList | undefined {
  const list = include ?? exclude;
  const isListed = list?.matches(databaseOf(table), table.name, column);
  const isOmitted = include && isListed !== undefined ? !isListed : isListed;
  return holds(isOmitted, certainty) ? list : undefined;
}

export const maskedBy = (
  { masks }: Connector,
  table: QualifiedName,
  column: string,
  certainty: Certainty = "surely",
): NameList | undefined => masks.find((mask) => holds(mask.matches(databaseOf(table), table.name, column), certainty));

/** The list that keeps a column's values from being sent in the clear. A mask works only on text. */
export function shieldOf(
  connector: Connector,
  table: Table,
  name: string,
  certainty: Certainty = "surely",
): NameList | undefined {
  const column = findColumn(table, name);
  const isText = !column || typeFamily(column.type) === "text";
  return (
    omittedBy(connector, table, name, certainty) ?? (isText ? maskedBy(connector, table, name, certainty) : undefined)
  );
}

/** The columns of an event's key: the configured ones, else the primary key, else a unique key without nulls. */
export function keyColumns({ keys }: Connector, table: Table, certainty: Certainty = "surely"): Column[] {
  const own = keys.filter((key) => holds(key.table.matches(databaseOf(table), table.name), certainty));
  const configured = table.columns.filter(({ name }) =>
    own.some(({ columns }) => holds(columns.matches(name), certainty)),
  );
  if (configured.length > 0) return configured;
  const candidates = rowKeys(table).map((index) =>
    indexColumns(index).flatMap((name) => findColumn(table, name) ?? []),
  );
  return candidates.find((columns) => findPrimaryKey(table) || columns.every(({ nullable }) => !nullable)) ?? [];
}
