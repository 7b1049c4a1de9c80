import { alike, byName, wordSet } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import type { Column } from "../../../schema/table.js";
import { isBoolean } from "../../../schema/types.js";
import { quoteString } from "../../../sql/print.js";
import { Arguments } from "../../code/call.js";
import { knownSql, literalDefault, sqlValue } from "../../code/hosts/sql.js";
import { Host, Unknown, type Value } from "../../code/values.js";
import { type ColumnSpec, sized, withMembers } from "../../sending/specs.js";
import { HOLE, NotKnown } from "../../sending/unknown.js";
import type { PhinxSettings } from "./settings.js";

/** The limits that stand for a size of integer, text or blob. */
export const LIMIT = { TINY: 255, SMALL: 65535, MEDIUM: 16777215, REGULAR: 1073741823, LONG: 2147483647 };

type Sizes = readonly (readonly [limit: number, type: string])[];

const INTEGERS: Sizes = [
  [LIMIT.TINY, "tinyint"],
  [LIMIT.SMALL, "smallint"],
  [LIMIT.MEDIUM, "mediumint"],
  [LIMIT.REGULAR, "int"],
  [LIMIT.LONG, "bigint"],
];
const lobs = (kind: string): Sizes => [
  [LIMIT.TINY, `tiny${kind}`],
  [LIMIT.SMALL, kind],
  [LIMIT.MEDIUM, `medium${kind}`],
  [LIMIT.LONG, `long${kind}`],
];

const largestWithin = (sizes: Sizes, limit = 0): string | undefined => sizes.findLast(([own]) => own <= limit)?.[1];

interface Size {
  limit: number | undefined;
  settings: PhinxSettings;
}

const blob = ({ limit = LIMIT.SMALL, settings }: Size): string =>
  settings.version.isAtLeast("0.12.4")
    ? (lobs("blob").find(([own]) => own >= limit)?.[1] ?? "longblob")
    : (largestWithin(lobs("blob"), limit) ?? "blob");
const blobOf = (usual: number) => (size: Size) => blob({ ...size, limit: size.limit ?? usual });
const bytes = (type: string) => (size: Size) => ((size.limit ?? 0) > 255 ? blob(size) : sized(type, size.limit ?? 255));
const withLimit = (type: string, usual?: number) => (size: Size) => sized(type, size.limit || usual);

const TYPES = byName<string | ((size: Size) => string)>({
  ...Object.fromEntries(
    [...wordSet("float double decimal date enum set json geometry point linestring polygon year")].map((name) => [
      name,
      name,
    ]),
  ),
  ...alike(["uuid", "nativeuuid"], "char(36)"),
  binaryuuid: "binary(16)",
  boolean: "tinyint(1)",
  tinyinteger: ({ limit }) => (limit === 1 ? "tinyint(1)" : "tinyint"),
  smallinteger: "smallint",
  mediuminteger: "mediumint",
  biginteger: "bigint",
  integer: ({ limit }) => largestWithin(INTEGERS, limit) ?? "int",
  string: withLimit("varchar", 255),
  char: withLimit("char", 255),
  bit: withLimit("bit", 64),
  datetime: withLimit("datetime"),
  timestamp: withLimit("timestamp"),
  time: withLimit("time"),
  text: ({ limit }) => largestWithin(lobs("text"), limit) ?? "text",
  binary: bytes("binary"),
  varbinary: bytes("varbinary"),
  blob,
  tinyblob: blobOf(LIMIT.TINY),
  mediumblob: blobOf(LIMIT.MEDIUM),
  longblob: blobOf(LIMIT.LONG),
});

export const TYPE_NAMES = Object.keys(TYPES);

export const COLUMN_OPTIONS = wordSet(`name type limit length precision scale default null identity autoIncrement after
  update comment signed values collation encoding srid timezone properties seed increment generated`);

function typeSql(given: Arguments, settings: PhinxSettings): string {
  const type = given.get("type");
  if (type instanceof Host) return knownSql(type, "type");
  const name = given.text("type");
  const sizing = TYPES[name];
  if (!sizing) throw new NotKnown(`its type ${code(name)} is not one that syncguard knows`);
  const isOpen = ["limit", "length"].some((option) => given.get(option) instanceof Unknown);
  if (isOpen && name === "string") return sized("varchar", HOLE);
  const [limit, scale] = [
    given.number("precision") ?? given.number("length") ?? given.number("limit"),
    given.number("scale"),
  ];
  if (name === "enum" || name === "set") {
    const members = given.get("values");
    return withMembers(name, typeof members === "string" ? members.split(/,\s*/) : given.texts("values"));
  }
  if (typeof sizing !== "string") return sizing({ limit, settings });
  // Phinx leaves out a precision that has no scale.
  return limit && scale ? sized(sizing, limit, scale) : sizing;
}

function defaultSql(value: Value, type: string): string | undefined {
  if (typeof value !== "string") return literalDefault(typeof value === "boolean" ? Number(value) : value);
  if (/^CURRENT_TIMESTAMP/i.test(value)) return value;
  return /text|blob|json/.test(type) ? `(${quoteString(value)})` : quoteString(value);
}

/** `given` holds the column's name, its type and its options. */
export function readColumn(given: Arguments, settings: PhinxSettings): ColumnSpec {
  const type = typeSql(given.requireKnown(COLUMN_OPTIONS), settings);
  const autoIncrement = given.flag("identity") || given.flag("autoIncrement");
  const after = given.maybeText("after");
  return {
    name: given.text("name"),
    type,
    unsigned: given.flag("signed") === false && /^(\w*int|float|double|decimal)\b/.test(type) && type !== "point",
    nullable: given.flag("null") ?? (settings.isNullByDefault && !autoIncrement),
    default: defaultSql(given.get("default"), type),
    onUpdate: given.maybeText("update"),
    autoIncrement,
    comment: given.remark("comment"),
    charset: given.remark("encoding"),
    collation: given.remark("collation"),
    srid: given.number("srid"),
    first: after === "FIRST",
    after,
  };
}

const NAME_OF_TYPE = byName({
  varchar: "string",
  int: "integer",
  ...Object.fromEntries(["tiny", "small", "medium", "big"].map((size) => [`${size}int`, `${size}integer`])),
  ...alike(["tinytext", "mediumtext", "longtext"], "text"),
});

/** What CakePHP's `updateColumn` keeps of a column. The size stays only with the type. */
export function keptOptions({ type, nullable, attributes, collation }: Column, wanted: Value): Arguments {
  const own = isBoolean(type) ? "boolean" : (NAME_OF_TYPE[type.name] ?? type.name);
  const limit = lobs("text").find(([, name]) => name === type.name)?.[0] ?? type.length;
  return Arguments.from({
    type: wanted ?? own,
    ...((wanted ?? own) === own ? { limit, scale: type.scale } : {}),
    null: nullable,
    default: attributes.default && sqlValue(attributes.default),
    comment: attributes.comment,
    signed: !type.unsigned,
    collation,
  });
}
