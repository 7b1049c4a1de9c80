// Transforms and converters that depend on a column.

import { code } from "../../../base/text.js";
import type { BinlogEvent } from "../../../binlog/event.js";
import type { Connector, Field, Transform } from "../../../envelope/connector.js";
import { fieldNamed, messageOf } from "../../../envelope/message.js";
import type { CaseName, Facts } from "../../../rules/rule.js";
import type { Table } from "../../../schema/table.js";
import { printType, sameType } from "../../../schema/types.js";
import { breaks, type DebeziumRule, measured } from "./common.js";

export const TRANSFORM_RULE = {
  ...measured,
  ...breaks("config"),
  id: "debezium/transform",
  title: "A change to a column that a transform or a converter names",
  message: "{connector} stops, because {transform} needs the field {name}.",
  remedy: "Keep the column as it is, or first change the transform.",
  cases: {
    lacking: {
      when: "A new table lacks a field that a transform needs",
      message: "{connector} stops at the first row of {table}, because {transform} needs a field {name}.",
      remedy: "Add that column, or first keep the table from the transform with a predicate or a list.",
    },
    refused: {
      when: "The transform does not take the new type",
      message: "{connector} stops or sends wrong values, because {transform} does not take {name} as {after}.",
    },
    unknown: {
      class: "unchecked",
      basis: "inferred",
      when: "What the transform or converter does is not known",
      message: "In {connector}, {transform} names {name}, and what it does when that changes is not known.",
      remedy: "Ask the connector's owners, and accept this.",
    },
  },
} satisfies DebeziumRule;

export type ColumnEvent = BinlogEvent<"drop-column" | "rename-column" | "modify-column">;

/** With a sink's `further` transforms, only those count. */
const isOwn = (label: string, further: readonly Transform[] | undefined): boolean =>
  further?.some((transform) => transform.label === label) ?? true;

export function findMisuse(
  { change, table, after }: ColumnEvent,
  connector: Connector,
  further?: readonly Transform[],
): { circumstance: CaseName<typeof TRANSFORM_RULE> | undefined; facts: Facts } | undefined {
  if ((further ?? connector.transforms).length === 0) return undefined;
  const reading = { certainty: "perhaps", further: further ?? [] } as const;
  const name =
    change.kind === "rename-column" ? change.to : change.kind === "modify-column" ? change.after.name : undefined;
  const was = fieldNamed(connector, table, change.name, reading);
  const is =
    name === undefined ? undefined : fieldNamed(connector, after ?? table, name, { ...reading, learnt: "stream" });
  const find = (labels: (field: Field) => readonly string[], field: Field | undefined, other: Field | undefined) =>
    field && labels(field).find((label) => isOwn(label, further) && !(other && labels(other).includes(label)));
  const facts = { name: code(change.name), after: is ? code(printType(is.column.type)) : "" };

  // The rename in the same clause answers for the name.
  const needing = change.kind !== "modify-column" && find(({ neededBy }) => neededBy, was, is);
  if (needing) return { circumstance: undefined, facts: { ...facts, transform: needing } };
  const refusing = change.kind === "modify-column" && find(({ refusedBy }) => refusedBy, is, was);
  if (refusing) return { circumstance: "refused", facts: { ...facts, transform: refusing } };
  const isRestated =
    change.kind === "modify-column" && change.before && sameType(change.before.type, change.after.type);
  const naming = !isRestated && find(({ namedBy }) => namedBy, was, undefined);
  return naming ? { circumstance: "unknown", facts: { ...facts, transform: naming } } : undefined;
}

/** The field that a transform would miss in a new table. */
export function findLack(table: Table, connector: Connector, further?: readonly Transform[]): Facts | undefined {
  if (!table.complete || (further ?? connector.transforms).length === 0) return undefined;
  const lack = messageOf(connector, table, { further: further ?? [] }).lacking.find(({ transform }) =>
    isOwn(transform, further),
  );
  return lack && { transform: lack.transform, name: code(lack.field) };
}
