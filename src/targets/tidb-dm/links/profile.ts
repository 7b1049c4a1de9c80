import { unique } from "../../../base/collections.js";
import { code, listed } from "../../../base/text.js";
import { isDeployed } from "../../../links/deployed.js";
import type { ListEntry, Profile, SentTable } from "../../../links/profile.js";
import type { ListedLink } from "../../../links/standing.js";
import { mayBeSameTable } from "../../../schema/identity.js";
import { indexColumns, rowKeys, type Table } from "../../../schema/table.js";
import { printType } from "../../../schema/types.js";
import { printName } from "../../../sql/print.js";
import { linkName, type TablePattern, type TaskLink } from "./link.js";
import { isLiteral, routed, takesEvent } from "./scope.js";

const EVENTS = ["insert", "update", "delete", "truncate table", "drop table"];

function sendTable(link: TaskLink, table: Table): SentTable | undefined {
  const events = EVENTS.filter((event) => takesEvent(link, table, event));
  if (!link.readsBinlog || events.length === 0) return undefined;
  const filters = link.expressionFilters.filter((filter) => mayBeSameTable(filter, table));
  const [key] = rowKeys(table);
  return {
    database: table.database,
    name: table.name,
    to: printName(routed(link, table), String),
    server: link.server,
    key: key ? indexColumns(key).map(code) : [],
    columns: table.columns.map(({ name, type }) => ({ name, as: printType(type) })),
    traits: {
      events: listed(events),
      "row filters": listed(
        filters.map(({ text }) => code(text)),
        filters.length,
      ),
    },
  };
}

const toEntry = (key: string, { database, table, line }: TablePattern): ListEntry => ({
  key,
  line,
  of: "table",
  isPrecaution: key === "ignore-tables",
  text: `${database.text}.${table.text}`,
  names: [database, table].map((pattern) => (isLiteral(pattern) ? pattern.text : undefined)),
  matches: (own, name = "") => (own === undefined || database.matches(own) !== false) && table.matches(name),
});

function assumptionsOf({ list, routes }: TaskLink): string[] {
  const tables = [...list.doTables, ...list.ignoreTables, ...routes].flatMap(({ database, table }) => [
    database,
    table,
  ]);
  return [...list.doDatabases, ...list.ignoreDatabases, ...tables]
    .filter((pattern) => pattern && isDeployed(pattern.text))
    .map((pattern) => `${code(pattern?.text ?? "")} is filled in at deployment, so the worse case is assumed.`);
}

export const profileOf = ({ link, added }: ListedLink<TaskLink>, version: string): Profile => ({
  link: linkName(link) ?? "",
  file: link.task?.file ?? "",
  line: link.task?.line ?? 1,
  added,
  version,
  assumptions: unique(assumptionsOf(link)),
  entries: [
    ...link.list.doTables.map((pattern) => toEntry("do-tables", pattern)),
    ...link.list.ignoreTables.map((pattern) => toEntry("ignore-tables", pattern)),
  ],
  send: (table) => sendTable(link, table),
});
