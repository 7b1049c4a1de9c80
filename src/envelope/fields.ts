import type { Column } from "../schema/table.js";
import { type ColumnType, type Family, typeFamily } from "../schema/types.js";
import type { Compatibility, Modes } from "./connector.js";

/** A field's type in Kafka Connect, and what its value means. */
export interface FieldType {
  base: string;
  unit?: string;
}

const INTEGERS: Record<string, [signed: string, unsigned: string]> = {
  tinyint: ["int16", "int16"],
  smallint: ["int16", "int32"],
  mediumint: ["int32", "int32"],
  int: ["int32", "int64"],
  bigint: ["int64", "int64"],
};

const DAYS = { base: "int32", unit: "days" };
const time = (unit: string, base = "int64"): FieldType => ({ base, unit: `${unit} of the day` });
const moment = (unit: string): FieldType => ({ base: "int64", unit: `${unit} since 1970` });
const iso = (unit: string): FieldType => ({ base: "string", unit });

/** By `time.precision.mode`. A DATETIME has one type up to three digits of a second, and one beyond. */
const TEMPORAL: Record<string, { date: FieldType; time: FieldType; datetime: FieldType; fine?: FieldType }> = {
  adaptive_time_microseconds: {
    date: DAYS,
    time: time("microseconds"),
    datetime: moment("milliseconds"),
    fine: moment("microseconds"),
  },
  connect: { date: DAYS, time: time("milliseconds", "int32"), datetime: moment("milliseconds") },
  isostring: { date: iso("date"), time: iso("time"), datetime: iso("date and time") },
  microseconds: { date: DAYS, time: time("microseconds"), datetime: moment("microseconds") },
  nanoseconds: { date: DAYS, time: time("nanoseconds"), datetime: moment("nanoseconds") },
};

function temporal({ name, length = 0 }: ColumnType, mode: string): FieldType {
  const types = TEMPORAL[mode] as (typeof TEMPORAL)[string];
  if (name === "timestamp") return iso("date and time in UTC");
  if (name === "year") return { base: "int32", unit: "year" };
  return name === "date" || name === "time" ? types[name] : (length > 3 && types.fine) || types.datetime;
}

const decimal = (scale = 0): FieldType => ({ base: "bytes", unit: `decimal of scale ${scale}` });

const BY_FAMILY: Record<Family, (type: ColumnType, modes: Modes) => FieldType> = {
  integer: ({ name, unsigned }, modes) =>
    name === "bigint" && unsigned && modes.unsignedBigint === "precise"
      ? decimal()
      : { base: INTEGERS[name]?.[Number(unsigned)] ?? "int64" },
  decimal: ({ scale }, modes) =>
    modes.decimal === "precise" ? decimal(scale) : { base: modes.decimal === "double" ? "float64" : "string" },
  float: ({ name, length }) => ({ base: name === "float" && length === undefined ? "float32" : "float64" }),
  bit: ({ length }) => (length === 1 ? { base: "boolean" } : { base: "bytes", unit: "bits" }),
  temporal: (type, modes) => temporal(type, modes.time),
  text: () => ({ base: "string" }),
  binary: (_, modes) => (modes.binary === "bytes" ? { base: "bytes" } : { base: "string", unit: modes.binary }),
  enum: () => ({ base: "string", unit: "enum" }),
  set: () => ({ base: "string", unit: "set" }),
  json: () => ({ base: "string", unit: "JSON" }),
  vector: () => ({ base: "array" }),
  spatial: ({ name }) => ({ base: "struct", unit: name === "point" ? "point" : "geometry" }),
};

export const fieldType = (type: ColumnType, modes: Modes): FieldType => BY_FAMILY[typeFamily(type)](type, modes);

export const describeField = ({ base, unit }: FieldType): string => (unit ? `${base} (${unit})` : base);

/** What Avro reads each type as, besides itself. It has no int16. */
const PROMOTIONS: Record<string, string[]> = {
  int16: ["int32", "int64", "float32", "float64"],
  int32: ["int16", "int64", "float32", "float64"],
  int64: ["float32", "float64"],
  float32: ["float64"],
  string: ["bytes"],
  bytes: ["string"],
};

/** Avro compares no units, except that a struct's is its name. */
export const readsType = (reader: FieldType, writer: FieldType): boolean =>
  reader.base === writer.base
    ? reader.base !== "struct" || reader.unit === writer.unit
    : Boolean(PROMOTIONS[writer.base]?.includes(reader.base));

/** Debezium passes on a literal default and CURRENT_TIMESTAMP, and no other expression. */
const hasDefault = (column: Column): boolean =>
  column.nullable || (column.default !== undefined && !column.default.startsWith("("));

/** Whether a schema with the field `reader` reads events that were written with `writer`. Either may lack the field. */
function reads(reader: Column | undefined, writer: Column | undefined, modes: Modes): boolean {
  if (!reader) return true;
  if (!writer) return hasDefault(reader);
  return (
    (reader.nullable || !writer.nullable) && readsType(fieldType(reader.type, modes), fieldType(writer.type, modes))
  );
}

/** Whether a schema registry takes the schema in which one field has gone from `before` to `after`. */
export function isCompatible(
  before: Column | undefined,
  after: Column | undefined,
  modes: Modes,
  compatibility: Compatibility,
): boolean {
  const [backward, forward] = [reads(after, before, modes), reads(before, after, modes)];
  return { none: true, backward, forward, full: backward && forward }[compatibility];
}
