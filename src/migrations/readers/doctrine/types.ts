// How DBAL writes a column, and how it reads one back. It knows fewer types than MySQL, so the two may differ.

import type { Answer } from "../../../base/answer.js";
import { alike, byName, wordSet } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import type { Column, Table } from "../../../schema/table.js";
import { isLob, maxLength } from "../../../schema/types.js";
import { hasPlaceholder } from "../../../sql/names.js";
import { Arguments } from "../../code/call.js";
import { literalDefault, sqlValue } from "../../code/hosts/sql.js";
import { openType } from "../../code/hosts/types.js";
import { Unknown } from "../../code/values.js";
import { type ColumnSpec, columnSql, sized, withMembers } from "../../sending/specs.js";
import { HOLE, NotKnown } from "../../sending/unknown.js";
import type { DoctrineSettings } from "./settings.js";

const LOB_SIZES = [
  [255, "tiny"],
  [65535, ""],
  [16777215, "medium"],
] as const;

const lob = (kind: string) => (given: Arguments) => {
  const length = given.number("length") || Number.POSITIVE_INFINITY;
  return `${LOB_SIZES.find(([most]) => length <= most)?.[1] ?? "long"}${kind}`;
};
const fixedOr = (kind: string) => (given: Arguments) =>
  sized(given.flag("fixed") ? kind : `var${kind}`, given.length("length") || 255);

const TYPES = byName<string | ((given: Arguments) => string)>({
  smallint: "smallint",
  integer: "int",
  bigint: "bigint",
  boolean: "tinyint(1)",
  float: "double",
  smallfloat: "float",
  ...alike(["decimal", "number"], (given: Arguments) =>
    sized("decimal", given.number("precision") || 10, given.number("scale") ?? 0),
  ),
  ...alike(["string", "ascii_string"], fixedOr("char")),
  binary: fixedOr("binary"),
  ...alike(["text", "array", "simple_array", "object"], lob("text")),
  blob: lob("blob"),
  guid: "char(36)",
  enum: (given) => withMembers("enum", given.texts("values")),
  ...alike(["json", "json_array", "json_object", "jsonb", "jsonb_object"], "json"),
  ...alike(["date", "date_immutable"], "date"),
  ...alike(["time", "time_immutable"], "time"),
  ...alike(["datetime", "datetime_immutable"], (given: Arguments) =>
    given.flag("version") ? "timestamp" : "datetime",
  ),
  ...alike(["datetimetz", "datetimetz_immutable"], "datetime"),
  dateinterval: "varchar(255)",
});

/** The constants of the classes `Types` and `Type`. */
export const TYPE_CONSTANTS: Record<string, string> = {
  ...Object.fromEntries(Object.keys(TYPES).map((name) => [name.toUpperCase(), name])),
  ...Object.fromEntries(
    ["date", "time", "datetime", "datetimetz"].map((name) => [`${name.toUpperCase()}_MUTABLE`, name]),
  ),
  TARRAY: "array",
};

/** Before version 4, DBAL notes these types in the column's comment. */
const HINTED = /^(array|simple_array|json_array|object|guid|dateinterval|\w+_immutable)$/;
const HINT = /\(DC2Type:(\w+)\)/;

export const COLUMN_OPTIONS = wordSet(`type length precision scale unsigned fixed notnull default autoincrement comment
  columnDefinition values charset collation version jsonb`);

function defaultSql(given: Arguments, type: string): string | undefined {
  const value = given.get("default");
  if (/(text|blob)$/.test(type)) return undefined;
  if (value === "CURRENT_TIMESTAMP" && /^(datetime|timestamp)/.test(type)) return value;
  return literalDefault(typeof value === "boolean" ? Number(value) : value);
}

function declared(name: string, given: Arguments, { version, types }: DoctrineSettings): ColumnSpec {
  const own = given.requireKnown(COLUMN_OPTIONS).get("type") instanceof Unknown ? HOLE : given.text("type");
  const sizing = types.get(own) ?? TYPES[own] ?? openType(own);
  const type = typeof sizing === "string" ? sizing : sizing(given);
  const hint = HINTED.test(own) && !version.isAtLeast("4") ? `(DC2Type:${own})` : "";
  const isText = /^(\w*char|\w*text|enum)\b/.test(type);
  return {
    name,
    type,
    unsigned: /^(smallint|int|bigint|double|float|decimal)/.test(type) && given.flag("unsigned"),
    nullable: given.flag("notnull") === false,
    default: defaultSql(given, type),
    autoIncrement: given.flag("autoincrement"),
    comment: hint ? (given.maybeText("comment") ?? "") + hint : given.remark("comment"),
    charset: isText ? given.remark("charset") : undefined,
    collation: isText ? given.remark("collation") : undefined,
  };
}

export function writeColumn(name: string, given: Arguments, settings: DoctrineSettings): ColumnSpec {
  const definition = given.maybeText("columnDefinition");
  return definition ? { name, type: definition } : declared(name, given, settings);
}

/** DBAL compares what it would write for each, less any `columnDefinition`. */
export function areAlike(one: Arguments, other: Arguments, settings: DoctrineSettings): Answer {
  const [old, fresh] = [declared("", one, settings), declared("", other, settings)];
  if (old.nullable !== fresh.nullable) return false;
  const isOpen = (spec: ColumnSpec): boolean => Object.values(spec).some((fact) => hasPlaceholder(String(fact)));
  const print = (spec: ColumnSpec): string =>
    columnSql({ ...spec, default: spec.default && plainDefault(spec.default) });
  return isOpen(old) || isOpen(fresh) ? undefined : print(old) === print(fresh);
}

const plainDefault = (sql: string): string =>
  sql
    .replace(/^'(.*)'$/s, "$1")
    .replace(/^true$/i, "1")
    .replace(/^false$/i, "0");

const READ_AS = byName({
  tinyint: "boolean",
  ...alike(["mediumint", "int"], "integer"),
  ...alike(["char", "varchar"], "string"),
  ...alike(["tinytext", "mediumtext", "longtext"], "text"),
  ...alike(["tinyblob", "mediumblob", "longblob"], "blob"),
  varbinary: "binary",
  double: "float",
  timestamp: "datetime",
  year: "date",
  set: "simple_array",
});

/** DBAL spells out the collation that MySQL chose, and a consumer may not have that one. */
const USUAL_COLLATIONS = byName({ latin1: "latin1_swedish_ci", utf8mb4: "utf8mb4_0900_ai_ci", gbk: "gbk_chinese_ci" });

function typeRead({ name, type }: Column, { version }: DoctrineSettings): string {
  if (type.name === "float" && version.isAtLeast("4.1")) return "smallfloat";
  if (type.name === "enum" && !version.isAtLeast("4.2"))
    throw new NotKnown(`this version of DBAL has no type for the \`ENUM\` of ${code(name)}`);
  return READ_AS[type.name] ?? type.name;
}

/** The options of a column that DBAL has read from the database. */
export function readColumn(column: Column, table: Table, settings: DoctrineSettings): Arguments {
  const { type, attributes, charset, collation } = column;
  const hinted = settings.version.isAtLeast("4") ? "" : (HINT.exec(attributes.comment ?? "")?.[1] ?? "");
  const isOwnCollation = charset !== table.charset || collation !== table.collation;
  const length = isLob(type) ? (type.name.startsWith("long") ? null : maxLength(type)) : type.length;
  return Arguments.from({
    type: TYPES[hinted] ? hinted : typeRead(column, settings),
    ...(type.name === "decimal" ? { precision: type.length, scale: type.scale } : {}),
    length: /char|binary|text|blob/.test(type.name) ? length : null,
    fixed: type.name === "char" || type.name === "binary",
    values: type.members,
    unsigned: type.unsigned,
    notnull: !column.nullable,
    default: column.default === undefined ? null : sqlValue(attributes.default),
    autoincrement: column.autoIncrement,
    comment: TYPES[hinted] ? attributes.comment?.replace(HINT, "") : attributes.comment,
    ...(isOwnCollation ? { charset, collation: collation ?? USUAL_COLLATIONS[charset ?? ""] } : {}),
  });
}
