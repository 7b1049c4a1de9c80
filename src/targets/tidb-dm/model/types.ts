import { type ColumnType, integerBits, integerRange, maxLength, sameType, typeFamily } from "../../../schema/types.js";

const isString = (type: ColumnType): boolean => typeFamily(type) === "text" || typeFamily(type) === "binary";
const isPadded = (type: ColumnType): boolean => type.name === "char" || type.name === "binary";

const DEFAULT_WIDTHS: Record<string, number> = { tinyint: 4, smallint: 6, mediumint: 9, int: 11, bigint: 20 };

/** The display width that TiDB keeps for an integer. By default that has room for a sign. */
export const displayWidth = ({ name, length, writtenWidth, unsigned }: ColumnType): number =>
  writtenWidth ?? length ?? (DEFAULT_WIDTHS[name] ?? 0) - Number(unsigned && name !== "bigint");

const onlyAppends = (before: ColumnType, after: ColumnType): boolean =>
  (before.members ?? []).every((member, index) => after.members?.[index] === member);

/** Whether TiDB must rewrite the stored values, as opposed to only the definition. */
export function rewritesData(before: ColumnType, after: ColumnType): boolean {
  if (sameType(before, after)) return false;
  if (before.unsigned !== after.unsigned) return true;
  if (isString(before) && isString(after)) {
    if (isPadded(before) !== isPadded(after)) return true;
    return before.name === "binary" ? maxLength(after) !== maxLength(before) : maxLength(after) < maxLength(before);
  }
  if (typeFamily(before) === "integer" && typeFamily(after) === "integer")
    return integerBits(after) < integerBits(before);
  if (before.name !== after.name) return true;
  if (before.members) return !onlyAppends(before, after);
  if (before.name === "decimal") return before.length !== after.length || before.scale !== after.scale;
  const shrinks = (from = 0, to = typeFamily(after) === "float" ? from : 0): boolean => to < from;
  return shrinks(before.length, after.length) || shrinks(before.scale, after.scale);
}

/** By the new type's name: the families that TiDB cannot convert to it. */
const NOT_FROM: Record<string, string[]> = {
  bit: ["temporal", "text", "binary", "json"],
  enum: ["temporal", "decimal", "float", "json", "bit"],
  set: ["temporal", "decimal", "float", "json", "bit"],
  date: ["enum", "set", "bit", "decimal", "float"],
  datetime: ["enum", "set", "bit", "decimal", "float"],
  timestamp: ["enum", "set", "bit", "decimal", "float"],
  time: ["enum", "set", "bit"],
};

export const canConvert = (before: ColumnType, after: ColumnType): boolean =>
  !NOT_FROM[after.name]?.includes(typeFamily(before));

/** Whether a column that keeps the type `kept` can take every value of the type `written`. */
export function holds(kept: ColumnType, written: ColumnType): boolean {
  if (sameType(kept, written)) return true;
  if (typeFamily(kept) !== typeFamily(written)) return false;
  if (typeFamily(kept) === "integer") {
    const [room, values] = [integerRange(kept), integerRange(written)];
    return room.min <= values.min && values.max <= room.max;
  }
  if (isString(kept)) return maxLength(kept) >= maxLength(written);
  if (written.members) return onlyAppends(written, kept);
  if (kept.name !== written.name) return kept.name === "double" || kept.name === "datetime";
  const whole = (type: ColumnType): number => (type.length ?? 0) - (type.scale ?? 0);
  return (
    whole(kept) >= whole(written) && (kept.scale ?? 0) >= (written.scale ?? 0) && (written.unsigned || !kept.unsigned)
  );
}
