// What a connector does with a name.

import { code } from "../../../base/text.js";
import { type Column, findColumn, findPrimaryKey, indexColumns, rowKeys, type Table } from "../../../schema/table.js";
import { typeFamily } from "../../../schema/types.js";
import type { QualifiedName } from "../../../sql/ast.js";
import { hasPlaceholder } from "../../../sql/names.js";
import type { Connector, NameList } from "../links/connector.js";

const BUILT_IN = /^(mysql|sys|information_schema|performance_schema)$/i;

const databaseOf = ({ database }: QualifiedName): string | undefined =>
  hasPlaceholder(database) ? undefined : database;

/** An unknown database may be any that is let in, and is kept out only by a pattern for every database. */
export const takesDatabase = ({ databases: { include, exclude } }: Connector, database: string | undefined): boolean =>
  database === undefined ||
  hasPlaceholder(database) ||
  (!BUILT_IN.test(database) && (include?.matches(database) ?? !exclude?.matches(database)));

export function isCaptured(connector: Connector, table: QualifiedName): boolean {
  const { include, exclude } = connector.tables;
  if (!takesDatabase(connector, table.database)) return false;
  if (hasPlaceholder(table.name)) return true;
  return (
    include?.matches(databaseOf(table), table.name) ??
    !exclude?.matches(databaseOf(table) ?? onlyDatabase(connector) ?? "\0", table.name)
  );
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

export const topicOf = (connector: Connector, table: QualifiedName): string =>
  connector.routers.reduce(
    (topic, { pattern, replacement }) => topic.replace(pattern, replacement),
    `${connector.topicPrefix}.${dottedName(connector, table)}`.replace(/[^\w.-]/g, "_"),
  );

/** The list that keeps a column out of the events. */
export function omittedBy(
  { columns: { include, exclude } }: Connector,
  table: QualifiedName,
  column: string,
): NameList | undefined {
  if (include) return include.matches(databaseOf(table), table.name, column) ? undefined : include;
  return exclude?.matches(databaseOf(table), table.name, column) ? exclude : undefined;
}

export const maskedBy = ({ masks }: Connector, table: QualifiedName, column: string): NameList | undefined =>
  masks.find((mask) => mask.matches(databaseOf(table), table.name, column));

/** The list that keeps a column's values from being sent in the clear. A mask works only on text. */
export function shieldOf(connector: Connector, table: Table, name: string): NameList | undefined {
  const column = findColumn(table, name);
  const isText = !column || typeFamily(column.type) === "text";
  return omittedBy(connector, table, name) ?? (isText ? maskedBy(connector, table, name) : undefined);
}

/** The columns of an event's key: the configured ones, else the primary key, else a unique key without nulls. */
export function keyColumns({ keys }: Connector, table: Table): Column[] {
  const own = keys.filter((key) => key.table.matches(databaseOf(table), table.name));
  const configured = table.columns.filter(({ name }) => own.some(({ columns }) => columns.matches(name)));
  if (configured.length > 0) return configured;
  const candidates = rowKeys(table).map((index) =>
    indexColumns(index).flatMap((name) => findColumn(table, name) ?? []),
  );
  return candidates.find((columns) => findPrimaryKey(table) || columns.every(({ nullable }) => !nullable)) ?? [];
}

/** With no connector declared, the topic's name is not known. */
export const topicLabel = (connector: Connector, table: QualifiedName): string =>
  connector.name === null ? `the topic of ${code(table.name)}` : code(topicOf(connector, table));
