import { code, listed } from "../../../base/text.js";
import type { BinlogEvent } from "../../../binlog/event.js";
import { type Certainty, keyColumns } from "../../../envelope/capture.js";
import type { Connector, Field } from "../../../envelope/connector.js";
import { describeField } from "../../../envelope/fields.js";
import { dropsNewKey, dropsPrimaryKey, findUniqueColumn } from "../../../envelope/grammar.js";
import { fieldNamed, keyOf } from "../../../envelope/message.js";
import type { TableChange } from "../../../schema/change.js";
import { findColumn, findPrimaryKey, unknownColumn } from "../../../schema/table.js";
import { sameType } from "../../../schema/types.js";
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
    lost: {
      repair: "resume",
      when: "DROP PRIMARY KEY stands after the new key",
      message: "{connector} applies the clauses one by one, so the events on {topic} are left with no key.",
      remedy: "Put `DROP PRIMARY KEY` first.",
    },
    kept: {
      class: "type-dependent",
      when: "DROP INDEX takes the key's index away",
      message: "The events on {topic} keep the key {before}, which two rows may now share.",
      remedy: "Check that its values stay unique.",
    },
    marked: {
      when: "A table is renamed under a router that puts its name into the key",
      message:
        "The router of {connector} puts the table's name into each key on {topic}, so a row's new events no longer replace its old ones.",
      remedy: "Keep the table's name, or first give both names one value with the router's `key.field.regex`.",
    },
  },
} satisfies DebeziumRule;

export const sendsTruncates = ({ release, skippedOperations }: Connector): boolean =>
  release.has("truncateEvents") && !skippedOperations.includes("t");

const describeKey = (key: readonly Field[]): string =>
  listed(
    key.map(({ name, type }) => `${code(name)} as ${describeField(type)}`),
    16,
  ) || "none";

/** Whether the table loses its key by a DROP INDEX, which the connector does not follow. */
export function keepsKey({ table, after, changes, step }: BinlogEvent<"alter-table">, connector: Connector): boolean {
  const old = keyColumns(connector, table);
  const isIntact =
    old.length > 0 &&
    old.every(({ name, type }) => sameType(type, findColumn(after, name)?.type ?? unknownColumn(name).type));
  const dropsIndex = changes.some(({ kind }) => kind === "drop-index" || kind === "primary-key");
  return isIntact && dropsIndex && !findPrimaryKey(after) && !dropsPrimaryKey(step.statement, step.statement);
}

export function judgeKey(event: BinlogEvent<"alter-table">, stream: Stream): DebeziumRuling | undefined {
  const { keys, transforms } = stream.connector;
  const mayDoubt = keys.length + transforms.length > 0;
  return compareKeys(event, stream, "surely") ?? (mayDoubt ? compareKeys(event, stream, "perhaps") : undefined);
}

function keyAfter(
  { table, after, step }: BinlogEvent<"alter-table">,
  connector: Connector,
  certainty: Certainty,
): readonly Field[] {
  const key = keyOf(connector, after, { certainty });
  const unique = connector.release.has("requiredColumnKeys") ? undefined : findUniqueColumn(step.statement);
  const staysKeyless = key.length === 0 && table.complete && keyColumns(connector, table).length === 0;
  return staysKeyless && unique !== undefined ? [fieldNamed(connector, after, unique)] : key;
}

function compareKeys(
  event: BinlogEvent<"alter-table">,
  stream: Stream,
  certainty: Certainty,
): DebeziumRuling | undefined {
  const { table, after, changes, step } = event;
  const { connector } = stream;
  const old = keyOf(connector, table, { certainty });
  const fresh = keyAfter(event, connector, certainty);
  const keyChange = changes.find((change) => change.kind === "primary-key");
  const touches = (change: TableChange): boolean =>
    "name" in change && [...old, ...fresh].some(({ column }) => sameName(column.name, change.name));
  const say = sayAt(stream, (keyChange ?? changes.find(touches) ?? event).span, after);
  const facts = { before: describeKey(old), after: describeKey(fresh) };
  const usesOwnKey = !connector.keys.some((key) => key.table.matches(after.database, after.name));
  const isOwnKey = usesOwnKey && fresh.every(({ column }) => keyColumns(connector, after).includes(column));
  if (isOwnKey && dropsNewKey(step.statement)) return say(KEY_RULE, {}, "lost");
  // The migrations do not show the key, so only a clause that names the primary key is known to change it.
  if (!table.complete && old.length === 0)
    return keyChange && usesOwnKey ? say(KEY_RULE, { ...facts, before: "what it was" }) : undefined;
  return facts.before === facts.after
    ? undefined
    : say(KEY_RULE, facts, keepsKey(event, connector) ? "kept" : undefined);
}
