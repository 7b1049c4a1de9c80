// What a schema registry takes, by Avro's rules.

import type { Field, FieldType } from "./connector.js";

export const COMPATIBILITIES = [
  "backward",
  "forward",
  "full",
  "backward_transitive",
  "forward_transitive",
  "full_transitive",
  "none",
] as const;
export type Compatibility = (typeof COMPATIBILITIES)[number];

/** Whether a new schema must suit every earlier one, and which way it must be read. */
const MODES: Record<Compatibility, { readsOld: boolean; isReadByOld: boolean; isTransitive: boolean }> = {
  backward: { readsOld: true, isReadByOld: false, isTransitive: false },
  forward: { readsOld: false, isReadByOld: true, isTransitive: false },
  full: { readsOld: true, isReadByOld: true, isTransitive: false },
  backward_transitive: { readsOld: true, isReadByOld: false, isTransitive: true },
  forward_transitive: { readsOld: false, isReadByOld: true, isTransitive: true },
  full_transitive: { readsOld: true, isReadByOld: true, isTransitive: true },
  none: { readsOld: false, isReadByOld: false, isTransitive: false },
};

export const isTransitive = (compatibility: Compatibility): boolean => MODES[compatibility].isTransitive;

/** What Avro reads each type as, besides itself. It has no int8 and no int16. */
const PROMOTIONS: Record<string, string[]> = {
  int8: ["int16", "int32", "int64", "float32", "float64"],
  int16: ["int8", "int32", "int64", "float32", "float64"],
  int32: ["int8", "int16", "int64", "float32", "float64"],
  int64: ["float32", "float64"],
  float32: ["float64"],
  string: ["bytes"],
  bytes: ["string"],
};

/** Avro compares no units, except that a struct's is its name. */
const readsType = (reader: FieldType, writer: FieldType): boolean =>
  reader.base === writer.base
    ? reader.base !== "struct" || reader.unit === writer.unit
    : Boolean(PROMOTIONS[writer.base]?.includes(reader.base));

/** Whether a schema with the field `reader` reads events that were written with `writer`. Either may lack the field. */
function reads(reader: Field | undefined, writer: Field | undefined): boolean {
  if (!reader) return true;
  if (!writer) return reader.isOptional || reader.hasDefault;
  return (reader.isOptional || !writer.isOptional) && readsType(reader.type, writer.type);
}

/** Whether a schema registry takes the schema in which one field has gone from `before` to `after`. */
export function isCompatible(
  before: Field | undefined,
  after: Field | undefined,
  compatibility: Compatibility,
): boolean {
  const { readsOld, isReadByOld } = MODES[compatibility];
  return (!readsOld || reads(after, before)) && (!isReadByOld || reads(before, after));
}

export const isAvroName = (name: string): boolean => /^[\p{L}_][\p{L}\p{Nd}_]*$/u.test(name);

export const asAvroName = (name: string): string => name.replace(/\W/g, "_").replace(/^\d/, "_$&");
