// The columns that the JDBC sink makes. Their types are given in MySQL's words, whatever the copy's database is.

import { unique } from "../../../base/collections.js";
import type { Version } from "../../../binlog/past.js";
import { mayList } from "../../../envelope/capture.js";
import type { Field } from "../../../envelope/connector.js";
import type { Learnt } from "../../../envelope/fields.js";
import type { Column, Table } from "../../../schema/table.js";
import { type ColumnType, type Family, integerRange, isLob, maxLength, typeFamily } from "../../../schema/types.js";
import { arrivingField, type Dialect, type JdbcPipeline } from "./sink.js";

export interface CopyColumn {
  type: ColumnType;
  isOptional: boolean;
  hasDefault: boolean;
}

const named = (name: string, length?: number, scale?: number): ColumnType => ({
  name,
  length,
  scale,
  unsigned: false,
  zerofill: false,
  members: undefined,
});

export const isFlag = ({ name, length }: ColumnType): boolean => name === "bit" && length === 1;

const BY_BASE: Record<string, ColumnType> = {
  boolean: named("bit", 1),
  int8: named("tinyint"),
  int16: named("smallint"),
  int32: named("int"),
  int64: named("bigint"),
  float32: named("float"),
  float64: named("double"),
  bytes: named("longblob"),
};
const LONG_TEXT = named("longtext");

/** What the sink can tell from a field alone. */
function typeOfField({ type: { base, means }, column }: Field, dialect: Dialect): ColumnType {
  switch (means) {
    case undefined:
      return base === "int8" && dialect !== "mysql" ? named("smallint") : (BY_BASE[base] ?? LONG_TEXT);
    case "decimal":
      return column.type.name === "decimal"
        ? named("decimal", column.type.length, column.type.scale)
        : named("decimal", 20, 0);
    case "enum":
    case "set":
      return dialect === "mysql" ? column.type : LONG_TEXT;
    case "time":
    case "datetime":
    case "timestamp":
      return named(means, 6);
    default:
      return named(means);
  }
}

/** The values that a field may bring: those of its column, unless it arrives as something of another kind. */
export function valuesOf(field: Field): ColumnType {
  const sent = typeOfField(field, "mysql");
  return typeFamily(sent) === typeFamily(field.column.type) && !isFlag(sent) ? field.column.type : sent;
}

/** The type that the sink gives a new column. */
export function madeType({ source, jdbc }: JdbcPipeline, table: Table, field: Field): ColumnType {
  const [plain, own] = [typeOfField(field, jdbc.dialect), valuesOf(field)];
  const isPropagated =
    mayList(source.propagated.columns, table, field.column.name) ||
    mayList(source.propagated.types, table, field.column.type.name);
  if (!isPropagated) return plain;
  const isSized =
    own.name === "char" || own.name === "varchar" || (typeFamily(own) === "temporal" && own.length !== undefined);
  return isSized || (jdbc.dialect === "mysql" && typeFamily(own) === "integer") ? own : plain;
}

/** MySQL's long text takes no literal default, so the sink leaves that out. */
export const losesDefault = ({ jdbc }: JdbcPipeline, type: ColumnType): boolean =>
  jdbc.dialect === "mysql" && (isLob(type) || type.name === "json");

/** Whether a column takes all, some or none of the values of a type. */
export type Fit = "all" | "some" | "none";

const allIf = (isSo: boolean): Fit => (isSo ? "all" : "some");
const wholeDigits = (type: ColumnType): number =>
  typeFamily(type) === "integer" ? String(integerRange(type).max).length : (type.length ?? 0) - (type.scale ?? 0);

function fitInTime(copy: ColumnType, values: ColumnType): Fit {
  const isMoment = ({ name }: ColumnType): boolean => name === "datetime" || name === "timestamp";
  if (copy.name === values.name || (isMoment(copy) && isMoment(values)))
    return allIf((copy.length ?? 0) >= (values.length ?? 0));
  if (isMoment(copy) && values.name === "date") return "all";
  return copy.name === "date" && isMoment(values) ? "some" : "none";
}

const hasMembers = (copy: ColumnType, values: ColumnType): Fit =>
  values.members?.every((member) => copy.members?.includes(member)) ? "all" : "none";
const hasDigits = (copy: ColumnType, values: ColumnType): Fit =>
  allIf(wholeDigits(copy) >= wholeDigits(values) && (copy.scale ?? 0) >= (values.scale ?? 0));
const hasLength = (copy: ColumnType, values: ColumnType): Fit => allIf(maxLength(copy) >= maxLength(values));

const WITHIN_FAMILY: Record<Family, (copy: ColumnType, values: ColumnType) => Fit> = {
  integer(copy, values) {
    const [held, wanted] = [integerRange(copy), integerRange(values)];
    return allIf(held.min <= wanted.min && wanted.max <= held.max);
  },
  decimal: hasDigits,
  float: (copy, values) => allIf(copy.name === "double" || values.name === "float"),
  bit: (copy, values) => allIf((copy.length ?? 1) >= (values.length ?? 1)),
  temporal: fitInTime,
  text: hasLength,
  binary: hasLength,
  enum: hasMembers,
  set: hasMembers,
  json: () => "all",
  vector: () => "all",
  spatial: (copy, values) => allIf(copy.name === "geometry" || copy.name === values.name),
};

const isNumber = (type: ColumnType): boolean => ["integer", "decimal", "float"].includes(typeFamily(type));

export function fit(copy: ColumnType, values: ColumnType, dialect: Dialect): Fit {
  const [held, arriving] = [typeFamily(copy), typeFamily(values)];
  if (held === arriving) return WITHIN_FAMILY[held](copy, values);
  if (held === "text") return allIf(copy.name === "longtext" && arriving !== "binary" && arriving !== "spatial");
  if (held === "decimal" && arriving === "integer") return hasDigits(copy, values);
  if (isNumber(copy) && isNumber(values)) return "some";
  // MySQL's booleans are numbers.
  if (dialect === "mysql" && isNumber(copy) && isFlag(values)) return "all";
  return dialect === "mysql" && isFlag(copy) && isNumber(values) ? "some" : "none";
}

/** A type for the new values that takes the old ones too, where there is one. */
export function widened(old: ColumnType, fresh: ColumnType): ColumnType {
  if (old.members && fresh.name === old.name)
    return { ...fresh, members: unique([...old.members, ...(fresh.members ?? [])]) };
  const isExact = (type: ColumnType): boolean => ["integer", "decimal"].includes(typeFamily(type));
  if (fresh.name !== "decimal" || !isExact(old)) return fresh;
  const scale = Math.max(old.scale ?? 0, fresh.scale ?? 0);
  return named("decimal", Math.min(65, Math.max(wholeDigits(old), wholeDigits(fresh)) + scale), scale);
}

function made(pipeline: JdbcPipeline, table: Table, field: Field): CopyColumn {
  const type = madeType(pipeline, table, field);
  return { type, isOptional: field.isOptional, hasDefault: field.hasDefault && !losesDefault(pipeline, type) };
}

/**
 * The column that a column's versions have left in the copy. The sink keeps what it made from the first. Where a later
 * one would have stopped it, its owners are taken to have altered the copy, since it still runs.
 */
export function copyAfter(
  pipeline: JdbcPipeline,
  table: Table,
  versions: readonly Version[],
  learnt: Learnt,
): CopyColumn | undefined {
  let copy: CopyColumn | undefined;
  for (const version of versions) {
    const field = version && arrivingField(pipeline, table, version, { learnt });
    if (!field || field.isOmitted) {
      copy &&= { ...copy, isOptional: copy.isOptional || !copy.hasDefault };
      continue;
    }
    const fresh = made(pipeline, table, field);
    const isHeld = copy && fit(copy.type, valuesOf(field), pipeline.jdbc.dialect) === "all";
    copy = copy
      ? { ...copy, type: isHeld ? copy.type : fresh.type, isOptional: copy.isOptional || fresh.isOptional }
      : fresh;
  }
  return copy;
}

/** A sink that adds nothing by itself writes into tables that someone made. In MySQL they are often the source's own. */
export const handMadeCopy = ({ jdbc }: JdbcPipeline, column: Column): ColumnType | undefined =>
  !jdbc.evolves && jdbc.dialect === "mysql" ? column.type : undefined;

/** The type for a MODIFY of the copy's column. A table that someone made may have an index on it, which takes no long text. */
export function restated(pipeline: JdbcPipeline, type: ColumnType, column: Column): ColumnType {
  const own = handMadeCopy(pipeline, column);
  return own && isLob(type) && typeFamily(own) === typeFamily(type) ? own : type;
}
