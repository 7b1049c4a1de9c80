import type { DataType } from "../sql/ast.js";
import { quoteString } from "../sql/print.js";

/** A type as MySQL stores it: defaults filled in, and `TEXT(500)` or `CHARACTER SET binary` resolved. */
export interface ColumnType extends DataType {
  /** The display width that an integer was given, which MySQL drops and a copy of the table may keep. */
  writtenWidth?: number;
}

export type Family =
  | "integer"
  | "decimal"
  | "float"
  | "bit"
  | "temporal"
  | "text"
  | "binary"
  | "enum"
  | "set"
  | "json"
  | "vector"
  | "spatial";

const INTEGER_BITS: Record<string, number> = { tinyint: 8, smallint: 16, mediumint: 24, int: 32, bigint: 64 };
const ZEROFILL_WIDTH: Record<string, number> = { tinyint: 3, smallint: 5, mediumint: 8, int: 10, bigint: 20 };
const LOB_BYTES: [prefix: string, bytes: number][] = [
  ["tiny", 255],
  ["", 65_535],
  ["medium", 16_777_215],
  ["long", 4_294_967_295],
];
const FAMILIES = new Map(
  Object.entries({
    integer: "tinyint smallint mediumint int bigint",
    decimal: "decimal",
    float: "float double",
    bit: "bit",
    temporal: "date time datetime timestamp year",
    text: "char varchar tinytext text mediumtext longtext",
    binary: "binary varbinary tinyblob blob mediumblob longblob",
    enum: "enum",
    set: "set",
    json: "json",
    vector: "vector",
  }).flatMap(([family, names]) => names.split(" ").map((name) => [name, family as Family])),
);

export const typeFamily = (type: ColumnType): Family => FAMILIES.get(type.name) ?? "spatial";

export const isLob = (type: ColumnType): boolean => type.name.endsWith("text") || type.name.endsWith("blob");

export const isBoolean = (type: ColumnType): boolean => type.name === "tinyint" && type.length === 1;

export function hasCharset(type: ColumnType): boolean {
  const family = typeFamily(type);
  return family === "text" || family === "enum" || family === "set";
}

export const integerBits = (type: ColumnType): number => INTEGER_BITS[type.name] ?? 0;

export function integerRange(type: ColumnType): { min: bigint; max: bigint } {
  const size = 1n << BigInt(integerBits(type));
  return type.unsigned ? { min: 0n, max: size - 1n } : { min: -size / 2n, max: size / 2n - 1n };
}

/** The most that a text or binary type holds: characters for CHAR and VARCHAR, otherwise bytes. */
export const maxLength = (type: ColumnType): number =>
  isLob(type) ? (LOB_BYTES.find(([prefix]) => prefix === type.name.slice(0, -4))?.[1] ?? 0) : (type.length ?? 0);

export function bytesPerCharacter(charset = "utf8mb4"): number {
  if (/^(utf8mb4|utf16|utf16le|utf32|gb18030)$/.test(charset)) return 4;
  if (/^(utf8|ujis|eucjpms)$/.test(charset)) return 3;
  return /^(ucs2|big5|gbk|gb2312|sjis|cp932|euckr)$/.test(charset) ? 2 : 1;
}

/** The smallest TEXT or BLOB that holds `bytes`. */
export function lobHolding(type: ColumnType, bytes: number): ColumnType {
  const prefix = LOB_BYTES.find(([, most]) => bytes <= most)?.[0] ?? "long";
  return { ...type, name: prefix + type.name.slice(-4), length: undefined };
}

export function resolveType(written: DataType, charset: string | undefined): ColumnType {
  const { name, length, scale } = written;
  switch (typeFamily(written)) {
    case "integer": {
      if (written.zerofill) return { ...written, length: length ?? ZEROFILL_WIDTH[name] };
      return length === undefined || (isBoolean(written) && !written.unsigned)
        ? written
        : { ...written, length: undefined, writtenWidth: length };
    }
    case "decimal":
      return length && scale !== undefined ? written : { ...written, length: length || 10, scale: scale ?? 0 };
    case "float":
      if (length === undefined || scale !== undefined) return written;
      return { ...written, name: length > 24 ? "double" : name, length: undefined };
    case "temporal":
      return length === 0 || name === "year" ? { ...written, length: undefined, unsigned: false } : written;
    case "bit":
      return { ...written, length: length ?? 1 };
    case "text":
      if (charset !== "binary") return sized(written, bytesPerCharacter(charset));
      return sized({ ...written, name: name.replace("char", "binary").replace("text", "blob") }, 1);
    case "binary":
      return sized(written, 1);
    default:
      return written;
  }
}

function sized(type: ColumnType, bytesEach: number): ColumnType {
  if (!isLob(type)) return type.length === undefined ? { ...type, length: 1 } : type;
  if (type.length === undefined) return type;
  return type.length === 0 ? { ...type, length: undefined } : lobHolding(type, type.length * bytesEach);
}

function spell(type: ColumnType, keyword: (word: string) => string): string {
  const members = type.members?.map(quoteString).join(",");
  const size = members ?? (type.scale === undefined ? type.length : `${type.length},${type.scale}`);
  const flags = (type.unsigned ? " unsigned" : "") + (type.zerofill ? " zerofill" : "");
  return keyword(type.name) + (size === undefined ? "" : `(${size})`) + keyword(flags);
}

/** As `information_schema.COLUMNS.COLUMN_TYPE` has it. */
export const catalogSpelling = (type: ColumnType): string => spell(type, (word) => word);

export const printType = (type: ColumnType): string => spell(type, (word) => word.toUpperCase());

export const sameType = (a: ColumnType, b: ColumnType): boolean => a === b || catalogSpelling(a) === catalogSpelling(b);
