// Follows a table through a connector and its transforms.

import { code } from "../base/text.js";
import { type Column, emptyTable, findColumn, type Table, unknownColumn } from "../schema/table.js";
import type { QualifiedName } from "../sql/ast.js";
import { type Certainty, dottedName, findList, holds, keyColumns, mayList } from "./capture.js";
import type { Connector, Field, FieldType, Message, ShieldSetting, Transform } from "./connector.js";
import { fieldType, hasDefault, type Learnt } from "./fields.js";
import { asAvroName } from "./registry.js";

export interface Reading {
  certainty?: Certainty;
  learnt?: Learnt;
  /** A sink's transforms, which come after the connector's. */
  further?: readonly Transform[];
}

function convertedType({ booleans }: Connector, table: QualifiedName, { name, type }: Column): FieldType | undefined {
  if (!booleans || type.name !== "tinyint") return undefined;
  const hasWidth = !booleans.needsWidthOne || (type.length ?? type.writtenWidth) === 1;
  return hasWidth && (!booleans.selector || mayList(booleans.selector, table, name)) ? { base: "boolean" } : undefined;
}

const plainField = (connector: Connector, table: Table, column: Column, learnt: Learnt): Field => ({
  column,
  name: connector.adjustsFieldNames ? asAvroName(column.name) : column.name,
  type: convertedType(connector, table, column) ?? fieldType(column, connector, learnt),
  isOptional: column.nullable,
  hasDefault: hasDefault(column, connector),
  isOmitted: false,
  shield: undefined,
  neededBy: [],
  refusedBy: [],
  namedBy: [],
});

/** With fewer `columns` than the table has, only those fields of the answer count. */
export function messageOf(connector: Connector, table: Table, reading: Reading = {}, columns = table.columns): Message {
  const { certainty = "surely", learnt = "snapshot", further = [] } = reading;
  const { topicPrefix, topicDelimiter, transforms } = connector;
  const name = topicDelimiter + dottedName(connector, table).replace(".", topicDelimiter);
  let message: Message = {
    topic: topicPrefix + name.replace(/[^\w.-]/g, "_"),
    isTopicInDoubt: false,
    marks: [],
    // No list applies to the key.
    key: keyColumns(connector, table, certainty).map((column) => plainField(connector, table, column, learnt)),
    value: columns.map((column) => {
      const shield = findList(connector, table, column, certainty);
      return {
        ...plainField(connector, table, column, learnt),
        shield,
        isOmitted: shield !== undefined && shield.does !== "mask",
      };
    }),
    isWrapped: true,
    isOutbox: false,
    lacking: [],
  };
  for (const transform of [...transforms, ...further]) {
    const applies = transform.applies(message.topic);
    if (applies === false) continue;
    const applied = transform.apply(message);
    const isTopicInDoubt = applied.isTopicInDoubt || (applies === undefined && applied.topic !== message.topic);
    message = { ...(holds(applies, certainty) ? applied : message), isTopicInDoubt };
  }
  return message;
}

export const fieldOf = (connector: Connector, table: Table, column: Column, reading?: Reading): Field =>
  messageOf(connector, table, reading, [column]).value[0] as Field;

/** By its name alone, where the migrations do not show the column. */
export const fieldNamed = (connector: Connector, table: Table, name: string, reading?: Reading): Field =>
  fieldOf(connector, table, findColumn(table, name) ?? unknownColumn(name), reading);

/** The setting that keeps a column's values from being sent in the clear. */
export const shieldOf = (
  connector: Connector,
  table: Table,
  name: string,
  certainty: Certainty = "surely",
): ShieldSetting | undefined => fieldNamed(connector, table, name, { certainty }).shield;

/** Only a transform can take the key from the other fields. */
export const keyOf = (connector: Connector, table: Table, reading: Reading = {}): readonly Field[] =>
  messageOf(connector, table, reading, connector.transforms.length > 0 || reading.further ? table.columns : []).key;

/** The part of a message that needs no column. */
export const routeOf = (
  connector: Connector,
  table: QualifiedName,
  reading?: Reading,
): Pick<Message, "topic" | "isTopicInDoubt" | "marks" | "isOutbox"> =>
  messageOf(connector, emptyTable(table, "assumed"), reading);

export const topicOf = (connector: Connector, table: QualifiedName): string => routeOf(connector, table).topic;

/** With no connector declared, the topic's name is not known. */
export const topicLabel = (connector: Connector, table: QualifiedName): string =>
  connector.name === null ? `the topic of ${code(table.name)}` : code(topicOf(connector, table));
