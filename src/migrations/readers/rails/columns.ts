import { alike, byName, wordSet } from "../../../base/collections.js";
import { Arguments, type Call } from "../../code/call.js";
import { literalDefault } from "../../code/hosts/sql.js";
import { Closure, type Native, truthValue, type Value } from "../../code/values.js";
import { type ColumnSpec, sized } from "../../sending/specs.js";

/** What depends on the project, and on the version in a migration's brackets. */
export interface Defaults {
  version: number;
  stringLimit: number;
  prefix: string;
  suffix: string;
}

export const properName = (table: string, { prefix, suffix }: Pick<Defaults, "prefix" | "suffix">): string =>
  prefix + table + suffix;

/** The options that are followed, and those that change nothing on MySQL or nothing that a sync meets. */
const OPTIONS =
  wordSet(`limit precision scale size null default comment collation charset unsigned auto_increment primary_key
  first after as stored type index unique name column columns length order using where algorithm polymorphic foreign_key
  to_table on_delete on_update if_exists if_not_exists id force options temporary table_name column_options bulk from to
  validate deferrable array opclass include nulls_not_distinct cascade expression internal enum_type references enabled lock`);

/** Rails refuses an option that it does not know from `Migration[7.1]`. Before, it passes over it. */
export function checkOptions(given: Arguments, { version }: Defaults): Arguments {
  return version >= 7.1 ? given.requireKnown(OPTIONS) : given;
}

const SIZES: [prefix: string, bytes: number][] = [
  ["tiny", 0xff],
  ["", 0xffff],
  ["medium", 0xffffff],
  ["long", Number.POSITIVE_INFINITY],
];
const lob = (type: string, given: Arguments): string =>
  `${given.maybeText("size") ?? SIZES.find(([, bytes]) => (given.number("limit") ?? 0xffff) <= bytes)?.[0]}${type}`;
const integer = (given: Arguments): string =>
  ["int", "tinyint", "smallint", "mediumint", "int"][given.number("limit") ?? 0]?.toString() ?? "bigint";
const decimal = (given: Arguments): string => sized("decimal", given.number("precision"), given.number("scale"));

const MYSQL_TYPES = wordSet("tinytext mediumtext longtext tinyblob mediumblob longblob json date bigint");

const TYPES = byName<(given: Arguments, defaults: Defaults, name: string) => string>({
  string: (given, { stringLimit }) => sized("varchar", given.length("limit") ?? stringLimit),
  text: (given) => lob("text", given),
  blob: (given) => lob("blob", given),
  binary: (given) =>
    (given.number("limit") ?? 0xffff) <= 0xfff ? sized("varbinary", given.number("limit")) : lob("blob", given),
  ...alike(MYSQL_TYPES, (_given, _defaults, name) => name),
  // Rails takes 11, the old display width, for four bytes.
  integer: (given) => (given.number("limit") === 11 ? "int" : integer(given)),
  unsigned_integer: (given) => `${integer(given)} unsigned`,
  unsigned_bigint: () => "bigint unsigned",
  float: (given) => sized("float", given.number("limit") ?? 24),
  unsigned_float: (given) => `${sized("float", given.number("limit") ?? 24)} unsigned`,
  unsigned_decimal: (given) => `${decimal(given)} unsigned`,
  ...alike(["decimal", "numeric"], decimal),
  boolean: () => "tinyint(1)",
  datetime: (given, { version }) =>
    sized("datetime", given.has("precision") ? given.number("precision") : version >= 7 ? 6 : undefined),
  ...alike(["timestamp", "time"], (given, _defaults, name) => sized(name, given.number("precision"))),
  primary_key: (given, { version }) =>
    version < 5.1 && !given.has("limit") ? "int" : given.number("limit") === 4 ? "int" : "bigint",
});

export const TYPE_NAMES = [...Object.keys(TYPES).filter((name) => name !== "primary_key"), "virtual"];

const POSTGRESQL_TYPES = wordSet("citext hstore jsonb uuid inet cidr macaddr ltree tsvector interval enum timestamptz");

/** `respond_to?` for a table. A gem may add any other method. */
export const hasType: Native = ({ args: [name], evaluator }) => {
  const isKnown = typeof name === "string" && (TYPE_NAMES.includes(name) || POSTGRESQL_TYPES.has(name));
  return truthValue(evaluator.net.answers.note(isKnown ? TYPE_NAMES.includes(name) : undefined));
};

/** A lambda gives an expression. */
export function defaultSql(value: Value, call: Call): string | undefined {
  const expression = value instanceof Closure ? call.invoke(value) : undefined;
  return typeof expression === "string" ? expression : literalDefault(value);
}

/** Any other type is sent as it is written. */
export function readColumn(
  name: string,
  written: string,
  given: Arguments,
  defaults: Defaults,
  call: Call,
): ColumnSpec {
  const type = written === "virtual" ? given.text("type") : written;
  const isSerial =
    type === "primary_key" ||
    (given.flag("primary_key") === true && /^(integer|bigint)$/.test(type) && !given.has("default"));
  const isPrimary = type === "primary_key" || given.flag("primary_key");
  const expression = given.maybeText("as");
  return {
    name,
    type: TYPES[type]?.(given, defaults, type) ?? sized(type, type.includes("(") ? undefined : given.number("limit")),
    unsigned: given.flag("unsigned"),
    nullable: isPrimary || given.flag("null") === false ? false : type === "timestamp" ? true : undefined,
    default: defaultSql(given.get("default"), call),
    autoIncrement: given.flag("auto_increment") ?? isSerial,
    primary: isPrimary,
    comment: given.remark("comment"),
    charset: given.remark("charset"),
    collation: given.remark("collation"),
    generated: expression ? { sql: expression, stored: given.flag("stored") ?? false } : undefined,
    first: given.flag("first"),
    after: given.maybeText("after"),
  };
}

export const timestampOptions = (given: Arguments, { version }: Defaults): Arguments =>
  Arguments.from({ null: version < 5, precision: version >= 6 ? 6 : null }).with(given);
