import { code, listed } from "../../base/text.js";
import { isCaptured, keyColumns, omittedBy, shieldOf } from "../../envelope/capture.js";
import type { Compatibility, Connector } from "../../envelope/connector.js";
import { describeField, fieldType } from "../../envelope/fields.js";
import { routeOf } from "../../envelope/topics.js";
import type { NameList } from "../../links/name-list.js";
import type { ListEntry, Profile, SentColumn, SentTable } from "../../links/profile.js";
import type { ListedLink } from "../../links/standing.js";
import type { Column, Table } from "../../schema/table.js";

const OPERATIONS = { c: "inserts", u: "updates", d: "deletes", t: "truncates" };

function sendColumn(connector: Connector, table: Table, { name, type }: Column): SentColumn {
  const as = describeField(fieldType(type, connector.modes));
  const list = shieldOf(connector, table, name) ?? shieldOf(connector, table, name, "perhaps");
  if (!list) return { name, as };
  const maybes = list.entries.filter(({ matches }) => matches(table.database, table.name, name) === undefined);
  const shield = {
    key: list.key,
    shown: Number(/^column\.truncate\.to\.(\d+)/.exec(list.key)?.[1] ?? 0),
    isAllowList: list === connector.columns.include,
    doubt: shieldOf(connector, table, name) ? undefined : maybes.map(({ text }) => text).join(),
  };
  if (omittedBy(connector, table, name)) return { name, as: undefined, shield };
  return { name, as: connector.masks.includes(list) ? `${as} under ${code(list.key)}` : as, shield };
}

function sendTable(connector: Connector, table: Table): SentTable | undefined {
  if (!isCaptured(connector, table)) return undefined;
  const { modes, formats, skippedOperations } = connector;
  const { topic, marks } = routeOf(connector, table);
  const key = keyColumns(connector, table, "perhaps").map(
    ({ name, type }) => `${code(name)} as ${describeField(fieldType(type, modes))}`,
  );
  const formatOf = (converter: string | undefined): string =>
    converter ? code(converter.replace(/.*\./, "")) : "the worker's";
  const events = Object.entries(OPERATIONS).flatMap(([letter, name]) =>
    skippedOperations.includes(letter) ? [] : name,
  );
  return {
    database: table.database,
    name: table.name,
    to: topic,
    key: [...key, ...marks.map((mark) => `the text ${code(mark)}`)],
    columns: table.columns.map((column) => sendColumn(connector, table, column)),
    traits: { events: listed(events), "key format": formatOf(formats.key), "value format": formatOf(formats.value) },
  };
}

function entriesOf({ tables, columns, masks, keys, signalTable }: Connector): ListEntry[] {
  const inList = (list: NameList | undefined, of: ListEntry["of"]): ListEntry[] =>
    (list?.entries ?? [])
      // The owners make the table for signals, and no migration does.
      .filter(({ names, isDoubtful }) => !isDoubtful && names.at(-1) !== (signalTable ?? "").split(".").at(-1))
      .map((entry) => ({
        ...entry,
        key: list?.key ?? "",
        line: list?.place.line ?? 1,
        of,
        isPrecaution: list === tables.exclude,
      }));
  const keyColumnsOf = ({ table, columns: own }: Connector["keys"][number]): ListEntry[] =>
    inList(table, "table").flatMap((ofTable) =>
      inList(own, "column").map((entry) => ({
        ...entry,
        text: `${ofTable.text}:${entry.text}`,
        names: [...ofTable.names, entry.names[0]],
        matches: (database, name = "", column) => ofTable.matches(database, name) && entry.matches(column),
      })),
    );
  return [
    ...[tables.include, tables.exclude].flatMap((list) => inList(list, "table")),
    ...[columns.include, columns.exclude, ...masks].flatMap((list) => inList(list, "column")),
    ...keys.flatMap(keyColumnsOf),
  ];
}

function assumptionsOf(
  { formats, deployedKeys, ignoredKeys }: Connector,
  compatibility: Compatibility | undefined,
): string[] {
  const registry = formats.value
    ? "A schema registry checks backward compatibility if the converter is Avro's, and nothing otherwise."
    : "It names no converter, so no schema registry checks its events.";
  return [
    ...(compatibility ? [] : [`${registry} Set \`debezium.compatibility\` if that is not so.`]),
    ...deployedKeys.map((key) => `${code(key)} is filled in at deployment, so the worse case is assumed.`),
    ...ignoredKeys.map((key) => `${code(key)} has no effect beside \`topic.prefix\`.`),
  ];
}

/** `compatibility` is the config's. */
export const profileOf = (
  { link: connector, added }: ListedLink<Connector>,
  compatibility: Compatibility | undefined,
): Profile => ({
  link: connector.name ?? "",
  file: connector.file,
  line: connector.line,
  added,
  version: connector.isVersion1 ? "1.9, by its keys" : "3.2 (assumed)",
  assumptions: assumptionsOf(connector, compatibility),
  entries: entriesOf(connector),
  send: (table) => sendTable(connector, table),
});
