import { alike, byName, wordSet } from "../../../base/collections.js";
import { capitalised, code } from "../../../base/text.js";
import { sameName } from "../../../sql/names.js";
import { Arguments, asList, asText } from "../../code/call.js";
import { literalDefault } from "../../code/hosts/sql.js";
import { findMember } from "../../code/members.js";
import { Unknown, type Value } from "../../code/values.js";
import type { ToolVersion } from "../../project.js";
import { type ColumnSpec, sized, withMembers } from "../../sending/specs.js";
import { HOLE, NotKnown } from "../../sending/unknown.js";

/** What depends on the project. */
export interface LaravelSettings {
  version: ToolVersion;
  stringLength: number;
  timePrecision: number;
  /** `int`, `uuid` or `ulid`. */
  morphKey: string;
  collation: string | undefined;
  prefix: string;
  /** Without Doctrine, version 10 changes columns as later ones do. */
  hasDoctrine: boolean;
  /** The driver of each connection that the config names. */
  drivers: ReadonlyMap<string, string>;
}

/** The names of a method's arguments, and the column that it makes of them. */
type ColumnMethod = [
  parameters: string,
  make: (given: Arguments, settings: LaravelSettings) => Omit<ColumnSpec, "name">,
  name?: string,
];

const fixed = (type: string, name?: string): ColumnMethod => ["column", () => ({ type }), name];
const timed = (type: string): ColumnMethod => [
  "column precision",
  (given, { timePrecision }) => ({ type: sized(type, (given.number("precision") ?? timePrecision) || undefined) }),
];

const serial = (type: string): ColumnMethod => ["column", () => ({ type, autoIncrement: true, unsigned: true }), "id"];
const lowerFirst = (name: string): string => name.charAt(0).toLowerCase() + name.slice(1);

function integersOf(size: string, type: string): Record<string, ColumnMethod> {
  const make = (given: Arguments) => ({
    type,
    autoIncrement: given.flag("autoIncrement"),
    unsigned: given.flag("unsigned"),
  });
  return {
    [lowerFirst(`${size}Integer`)]: ["column autoIncrement unsigned", make],
    [`unsigned${capitalised(size)}Integer`]: ["column autoIncrement", (given) => ({ ...make(given), unsigned: true })],
    [lowerFirst(`${size}Increments`)]: serial(type),
  };
}

const scaled = (type: string, given: Arguments, total?: number, places?: number): string =>
  sized(type, given.number("total") ?? total, given.number("places") ?? places);

/** Laravel takes the value of an enum's case, or else its name. */
const membersIn = (given: Arguments): string[] =>
  asList(given.get("allowed"), "members").map((one) =>
    asText(findMember(one, "value") ?? findMember(one, "name") ?? one, "members"),
  );

const SHAPES = [...wordSet("point lineString polygon geometryCollection multiPoint multiLineString multiPolygon")];

const spatial = (srid?: number): ColumnMethod => [
  "column subtype srid",
  (given) => ({
    type: SHAPES.find((shape) => sameName(shape, given.maybeText("subtype")))?.toLowerCase() ?? "geometry",
    srid: (given.number("srid") ?? srid) || undefined,
  }),
];

const PLAIN_TYPES = ["tinyText", "text", "mediumText", "longText", "json", "date", "year"];

export const LARAVEL_TYPES = byName<ColumnMethod>({
  ...integersOf("tiny", "tinyint"),
  ...integersOf("small", "smallint"),
  ...integersOf("medium", "mediumint"),
  ...integersOf("", "int"),
  ...integersOf("big", "bigint"),
  id: serial("bigint"),
  integerIncrements: serial("int"),
  foreignId: ["column", () => ({ type: "bigint", unsigned: true })],
  string: [
    "column length",
    (given, { stringLength }) => ({ type: sized("varchar", given.length("length") || stringLength) }),
  ],
  char: [
    "column length",
    (given, { stringLength }) => ({ type: sized("char", given.length("length") ?? stringLength) }),
  ],
  ...Object.fromEntries(PLAIN_TYPES.map((name) => [name, fixed(name.toLowerCase())])),
  jsonb: fixed("json"),
  geometry: spatial(),
  geography: spatial(4326),
  // Up to version 10, each shape has a method of its own.
  ...Object.fromEntries(SHAPES.map((name) => [name, fixed(name.toLowerCase())])),
  vector: ["column dimensions", (given) => ({ type: sized("vector", given.number("dimensions") || undefined) })],
  point: ["column srid", (given) => ({ type: "point", srid: given.number("srid") })],
  boolean: fixed("tinyint(1)"),
  ...alike(["uuid", "foreignUuid"], fixed("char(36)", "uuid")),
  ...alike(
    ["ulid", "foreignUlid"],
    ["column length", (given) => ({ type: sized("char", given.number("length") ?? 26) }), "ulid"],
  ),
  ipAddress: fixed("varchar(45)", "ip_address"),
  macAddress: fixed("varchar(17)", "mac_address"),
  decimal: [
    "column total places unsigned",
    (given) => ({ type: scaled("decimal", given, 8, 2), unsigned: given.flag("unsigned") }),
  ],
  unsignedDecimal: ["column total places", (given) => ({ type: scaled("decimal", given, 8, 2), unsigned: true })],
  unsignedFloat: ["column total places", (given) => ({ type: scaled("double", given, 8, 2), unsigned: true })],
  unsignedDouble: [
    "column total places",
    (given) => ({ type: given.number("places") ? scaled("double", given) : "double", unsigned: true }),
  ],
  float: [
    "column total places",
    (given, { version }) => ({
      type: version.isAtLeast("11")
        ? sized("float", given.number("precision") ?? given.number("total") ?? 53)
        : scaled("double", given, 8, 2),
    }),
  ],
  double: [
    "column total places",
    (given, { version }) => ({
      type: version.isAtLeast("11") || !given.number("places") ? "double" : scaled("double", given),
    }),
  ],
  enum: ["column allowed", (given) => ({ type: withMembers("enum", membersIn(given)) })],
  set: ["column allowed", (given) => ({ type: withMembers("set", membersIn(given)) })],
  binary: [
    "column length fixed",
    (given, { version }) => ({
      type:
        version.isAtLeast("11") && given.number("length")
          ? sized(given.flag("fixed") ? "binary" : "varbinary", given.number("length"))
          : "blob",
    }),
  ],
  ...alike(["dateTime", "dateTimeTz"], timed("datetime")),
  ...alike(["timestamp", "timestampTz"], timed("timestamp")),
  ...alike(["time", "timeTz"], timed("time")),
  rawColumn: ["column definition", (given) => ({ type: given.text("definition") })],
});

function expressionIn(value: Value): string | undefined {
  const sql = value instanceof Unknown && /raw|Expression/.test(value.name) && value.call?.args[0];
  return typeof sql === "string" ? sql : undefined;
}

/** The blueprint reads the first of these itself. MySQL's grammar has no use for the others, or they change no column. */
const SET_NOTHING = wordSet(`change renameTo primary unique index fullText fulltext spatialIndex from startingValue
  always generatedAs persisted using instant lock references on constrained onDelete onUpdate cascadeOnDelete
  cascadeOnUpdate nullOnDelete restrictOnDelete`);

/** What each modifier sets. */
export const MODIFIERS = byName<(value: Value, column: ColumnSpec) => Partial<ColumnSpec>>({
  nullable: (value) => ({ nullable: Arguments.from({ value }).flag("value") ?? false }),
  unsigned: (value, { type }) => ({ unsigned: Boolean(value) && /int|decimal|float|double/.test(type) }),
  autoIncrement: (value) => ({ autoIncrement: Boolean(value) }),
  default: (value) => ({
    default: expressionIn(value) ?? literalDefault(typeof value === "boolean" ? Number(value) : value),
  }),
  useCurrent: (_, { type }) => ({ default: type.replace(/^\w+/, "CURRENT_TIMESTAMP") }),
  useCurrentOnUpdate: (_, { type }) => ({ onUpdate: type.replace(/^\w+/, "CURRENT_TIMESTAMP") }),
  comment: (value) => ({ comment: typeof value === "string" ? value : HOLE }),
  invisible: (value) => ({ invisible: Boolean(value) }),
  charset: (value) => ({ charset: Arguments.from({ value }).remark("value") }),
  collation: (value) => ({ collation: Arguments.from({ value }).remark("value") }),
  length: (value, { type }) => ({
    type: /char/.test(type) ? `${type.replace(/\(.*/, "")}(${asText(value, "length")})` : type,
  }),
  type: (value, { name }) => {
    if (!PLAIN_TYPES.includes(asText(value, "type")))
      throw new NotKnown(`the type that ${code(name)} is given afterwards is not followed`);
    return { type: asText(value).toLowerCase() };
  },
  ...alike(SET_NOTHING, () => ({})),
  first: () => ({ first: true }),
  after: (value) => ({ after: asText(value, "column") }),
  virtualAs: (value) => ({ generated: { sql: expressionIn(value) ?? asText(value, "expression"), stored: false } }),
  storedAs: (value) => ({ generated: { sql: expressionIn(value) ?? asText(value, "expression"), stored: true } }),
});
