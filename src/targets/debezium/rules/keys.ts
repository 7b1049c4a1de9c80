import { code, listed } from "../../../base/text.js";
import { type Certainty, keyColumns } from "../../../envelope/capture.js";
import { describeField, fieldType } from "../../../envelope/fields.js";
import type { TableChange } from "../../../schema/change.js";
import type { Column, Table } from "../../../schema/table.js";
import { sameName } from "../../../sql/names.js";
import { breaks, type DebeziumRule, type DebeziumRuling, measured, type Stream, sayAt } from "./common.js";

export const KEY_RULE = {
  ...measured,
  ...breaks("topic"),
  id: "debezium/key",
  title: "Change the columns of the events' key, or their names or types",
  message:
    "The key of the events on {topic} goes from {before} to {after}, so a row's new events no longer replace its old ones.",
  remedy: "Keep the key, or move the consumers to a new topic.",
  cases: {
    marked: {
      when: "A table is renamed under a router that puts its name into the key",
      message:
        "The router of {connector} puts the table's name into each key on {topic}, so a row's new events no longer replace its old ones.",
      remedy: "Keep the table's name, or first give both names one value with the router's `key.field.regex`.",
    },
  },
} satisfies DebeziumRule;

/** The changes of one statement to one table, which leave it as `after`. */
export const judgeKey = (changes: readonly TableChange[], after: Table, stream: Stream): DebeziumRuling | undefined =>
  compareKeys(changes, after, stream, "surely") ??
  (stream.connector.keys.length > 0 ? compareKeys(changes, after, stream, "perhaps") : undefined);

function compareKeys(
  changes: readonly TableChange[],
  after: Table,
  stream: Stream,
  certainty: Certainty,
): DebeziumRuling | undefined {
  const [first] = changes;
  if (!first) return undefined;
  const { connector } = stream;
  const [old, fresh] = [keyColumns(connector, first.table, certainty), keyColumns(connector, after, certainty)];
  const describe = (columns: Column[]): string =>
    listed(
      columns.map(({ name, type }) => `${code(name)} as ${describeField(fieldType(type, connector.modes))}`),
      16,
    ) || "none";
  const keyChange = changes.find((change) => change.kind === "primary-key");
  const facts = { before: describe(old), after: describe(fresh) };
  if (!first.table.complete && old.length === 0) {
    // The migrations do not show the key, so only a clause that names the primary key is known to change it.
    const isConfigured = connector.keys.some(({ table }) => table.matches(after.database, after.name));
    return keyChange && !isConfigured
      ? sayAt(stream, keyChange.span, after)(KEY_RULE, { ...facts, before: "what it was" })
      : undefined;
  }
  const touches = (change: TableChange): boolean =>
    "name" in change && [...old, ...fresh].some(({ name }) => sameName(name, change.name));
  return facts.before === facts.after
    ? undefined
    : sayAt(stream, (keyChange ?? changes.find(touches) ?? first).span, after)(KEY_RULE, facts);
}
