import type { UserPattern } from "../../../base/patterns.js";
import { isDeployed } from "../../../links/deployed.js";
import type { QualifiedName } from "../../../sql/ast.js";
import { hasPlaceholder } from "../../../sql/names.js";
import { INCOMPATIBLE_EVENTS, ROW_EVENTS } from "./event-names.js";
import type { Filter, NamePattern, Selector, TaskLink, TaskRoute } from "./link.js";

// What a task does with a name. An empty table name stands for the database itself.

const SYSTEM_SCHEMA = /^(mysql|sys|dm_heartbeat|(information|performance|metrics|inspection|workload)_schema)$/i;

const isKnown = (name: string | undefined): name is string => name !== undefined && !hasPlaceholder(name);
export const isLiteral = ({ text }: NamePattern): boolean => !/^~|[*?[]/.test(text) && !isDeployed(text);

/** An unknown name may be one that a rule lets in, and is only kept out by a rule for every name. */
const mayMatch = (pattern: NamePattern, name: string | undefined): boolean =>
  !isKnown(name) || pattern.matches(name) !== false;
const mustMatch = (pattern: NamePattern, name: string | undefined): boolean =>
  isKnown(name) ? pattern.matches(name) === true : pattern.text === "*";
/** A route that may match may merge tables, or clash with another. */
const mayRoute = (pattern: NamePattern, name: string | undefined): boolean =>
  isKnown(name) ? mayMatch(pattern, name) : mustMatch(pattern, name);

export function isListed({ list }: TaskLink, { database, name }: QualifiedName): boolean {
  if (database !== undefined && SYSTEM_SCHEMA.test(database)) return false;
  const takesDatabase =
    list.doDatabases.length > 0
      ? list.doDatabases.some((pattern) => mayMatch(pattern, database))
      : !list.ignoreDatabases.some((pattern) => mustMatch(pattern, database));
  if (!takesDatabase || name === "") return takesDatabase;
  if (list.doTables.some((entry) => mayMatch(entry.database, database) && mayMatch(entry.table, name))) return true;
  if (list.ignoreTables.some((entry) => mustMatch(entry.database, database) && mustMatch(entry.table, name)))
    return false;
  return list.doTables.length === 0;
}

const allowedDatabases = ({ list }: TaskLink): readonly NamePattern[] =>
  list.doDatabases.length > 0 ? list.doDatabases : list.doTables.map((entry) => entry.database);

/** Whether the task allows only other databases. One that it ignores by name is left out on purpose. */
export function overlooks(link: TaskLink, database: string): boolean {
  const patterns = allowedDatabases(link);
  return patterns.length > 0 && !patterns.some((pattern) => pattern.matches(database) !== false);
}

/** The one database that the task replicates, which is then what an unqualified name must mean. */
export function onlyDatabase(link: TaskLink): string | undefined {
  const patterns = allowedDatabases(link);
  const [first] = patterns;
  return first && isLiteral(first) && patterns.every(({ text }) => text === first.text) ? first.text : undefined;
}

const selects = (selector: Selector, { database, name }: QualifiedName, matches = mustMatch): boolean =>
  mayMatch(selector.database, database) && (!selector.table || matches(selector.table, name));

/** The routes at the level that decides. More than one is a routing error. */
export function matchingRoutes({ routes }: TaskLink, name: QualifiedName): readonly TaskRoute[] {
  if (routes.length === 0) return routes;
  const matching = routes.filter((route) => mayRoute(route.database, name.database) && selects(route, name, mayRoute));
  const byTable = name.name === "" ? [] : matching.filter((route) => route.table);
  return byTable.length > 0 ? byTable : matching.filter((route) => !route.table);
}

export function routed(link: TaskLink, name: QualifiedName): QualifiedName {
  const route = matchingRoutes(link, name)[0];
  if (!route) return name;
  return { database: route.toDatabase ?? name.database, name: (name.name && route.toTable) || name.name };
}

/** Whether other tables may share this one's table in TiDB. */
export function isMerged(link: TaskLink, name: QualifiedName): boolean {
  if (link.shardMode && (link.task?.sources ?? 1) > 1) return true;
  const route = matchingRoutes(link, name)[0];
  if (!route) return false;
  const mergesTables = route.toTable !== undefined && route.table !== undefined && !isLiteral(route.table);
  return mergesTables || (route.toDatabase !== undefined && !isLiteral(route.database));
}

function listsEvent({ events }: Filter, event: string): boolean {
  const group = ROW_EVENTS.has(event) ? "dml" : "ddl";
  for (const name of events) {
    if (name === "none" || name === `none ${group}`) return false;
    if (name === event || name === "all" || name === `all ${group}`) return true;
    if (name === "incompatible ddl changes" && INCOMPATIBLE_EVENTS.has(event)) return true;
  }
  return false;
}

/** The filter that stops an event: `Ignore` and `Error` when a test matches, `Do` when one fails. */
export function stoppingFilter(
  link: TaskLink,
  name: QualifiedName,
  event: string | undefined,
  sql: string | undefined,
): Filter | undefined {
  return link.filters.find((filter) => {
    if (!selects(filter, name, filter.action === "Error" ? mayMatch : mustMatch)) return false;
    const stopsOn = filter.action !== "Do";
    if (event !== undefined && listsEvent(filter, event) === stopsOn) return true;
    if (sql === undefined || filter.sql.length === 0) return false;
    // A pattern that only may match keeps no statement from TiDB, and may raise its error.
    return filter.sql.some((pattern) => pattern.test(sql) ?? filter.action !== "Ignore") === stopsOn;
  });
}

/** The rule for every table that lets DM pass over a statement which it failed on. */
export function rescuingFilter(link: TaskLink, sql: string): Filter | undefined {
  const filter = stoppingFilter(link, { database: "", name: "" }, undefined, sql);
  return filter?.action === "Error" ? undefined : filter;
}

export function takesEvent(link: TaskLink, name: QualifiedName, event: string): boolean {
  const action = stoppingFilter(link, name, event, undefined)?.action;
  return isListed(link, name) && (action === undefined || action === "Error");
}

export const takesRows = (link: TaskLink, name: QualifiedName): boolean =>
  takesEvent(link, name, "insert") || takesEvent(link, name, "update");

export interface TableRole {
  kind: "real" | "shadow" | "trash";
  /** The table that lists and filters see. */
  real: QualifiedName;
}

function roleBy(
  rules: readonly UserPattern[],
  kind: TableRole["kind"],
  { database, name }: QualifiedName,
): TableRole | undefined {
  for (const rule of rules) {
    const real = rule.exec(name)?.[1];
    if (real !== undefined) return { kind, real: { database, name: real } };
  }
  return undefined;
}

export const tableRole = (link: TaskLink, name: QualifiedName): TableRole =>
  roleBy(link.shadowTables, "shadow", name) ?? roleBy(link.trashTables, "trash", name) ?? { kind: "real", real: name };
