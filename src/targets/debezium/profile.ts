import { code, listed } from "../../base/text.js";
import { isCaptured } from "../../envelope/capture.js";
import type { Connector, Field } from "../../envelope/connector.js";
import { describeField } from "../../envelope/fields.js";
import { messageOf } from "../../envelope/message.js";
import type { NameList } from "../../links/name-list.js";
import type { ListEntry, Profile, SentColumn, SentTable } from "../../links/profile.js";
import type { ListedLink } from "../../links/standing.js";
import type { Table } from "../../schema/table.js";
import type { Stream } from "./rules/common.js";

const OPERATIONS = { c: "inserts", u: "updates", d: "deletes", t: "truncates" };

/** `doubt` is what may hide a field that nothing surely does. */
export function sendField({ column, name, type, shield, isOmitted }: Field, doubt?: string): SentColumn {
  const renamed = name === column.name ? "" : ` named ${code(name)}`;
  const masked = shield?.does === "mask" && doubt === undefined ? ` under ${code(shield.key)}` : "";
  return {
    name: column.name,
    as: isOmitted && doubt === undefined ? undefined : describeField(type) + renamed + masked,
    shield: shield && {
      key: shield.key,
      shown: Number(/^column\.truncate\.to\.(\d+)/.exec(shield.key)?.[1] ?? 0),
      isAllowList: shield.does === "allow",
      doubt,
    },
  };
}

function sendTable(connector: Connector, table: Table): SentTable | undefined {
  if (!isCaptured(connector, table)) return undefined;
  const { converters, skippedOperations, sendsQueries, traits } = connector;
  const [sure, possible] = [messageOf(connector, table), messageOf(connector, table, { certainty: "perhaps" })];
  const columns = sure.value.map((field, index) => {
    // No list applies to the key, nor to a statement's text.
    if (sendsQueries || possible.key.some(({ column, shield }) => column === field.column && !shield))
      return sendField({ ...field, shield: undefined, isOmitted: false });
    const perhaps = possible.value[index];
    if (field.shield || !perhaps?.shield) return sendField(field);
    const maybes = perhaps.shield.list?.entries.filter(
      ({ matches }) => matches(table.database, table.name, field.column.name) === undefined,
    );
    return sendField(perhaps, maybes?.map(({ text }) => text).join() ?? perhaps.shield.text);
  });
  const formatOf = (converter: string | undefined): string =>
    converter ? code(converter.replace(/.*\./, "")) : "the worker's";
  const events = Object.entries(OPERATIONS).flatMap(([letter, name]) =>
    skippedOperations.includes(letter) ? [] : name,
  );
  return {
    database: table.database,
    name: table.name,
    to: possible.topic,
    key: [
      ...possible.key.map(({ name, type }) => `${code(name)} as ${describeField(type)}`),
      ...possible.marks.map((mark) => `the text ${code(mark)}`),
    ],
    columns,
    traits: {
      ...traits,
      events: listed(events),
      shape: sure.isWrapped ? "Debezium's envelope" : "the bare row",
      "key format": formatOf(converters.key),
      "value format": formatOf(converters.value),
    },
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

export const describeDoubts = ({
  deployedKeys,
  transforms,
}: Pick<Connector, "deployedKeys" | "transforms">): string[] => [
  ...deployedKeys.map((key) => `${code(key)} is filled in at deployment, so the worse case is assumed.`),
  ...transforms
    .filter(({ isKnown }) => !isKnown)
    .map(({ label }) => `What ${label} does is not known. A change to a column that its settings name is unchecked.`),
];

export function profileOf({ link: stream, added }: ListedLink<Stream>): Profile {
  const { connector, compatibility, assumptions } = stream;
  const isAssumed = (about: string): boolean => assumptions.some((one) => one.about === about);
  const registry =
    compatibility === "none"
      ? "No schema registry checks its events."
      : `A schema registry checks its events for ${compatibility} compatibility.`;
  return {
    link: connector.name ?? "",
    file: connector.file,
    line: connector.line,
    added,
    version: `${connector.release.version}${isAssumed("version") ? " (assumed)" : ""}`,
    assumptions: [
      `${registry} Set \`debezium.compatibility\` if that is not so.`,
      ...describeDoubts(connector),
      ...connector.ignoredKeys.map((key) => `${code(key)} has no effect beside \`topic.prefix\`.`),
    ],
    entries: entriesOf(connector),
    send: (table) => sendTable(connector, table),
  };
}
