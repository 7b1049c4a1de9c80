import { byName } from "../../../base/collections.js";
import { spaced } from "../../../base/text.js";
import { Arguments, asText, asTexts, notKnown } from "../../code/call.js";
import { keyActions } from "../../code/hosts/builders.js";
import { literalDefault } from "../../code/hosts/sql.js";
import { Dict, isNothing, Unknown, type Value } from "../../code/values.js";
import { type ColumnSpec, type ForeignKeySpec, sized, withMembers } from "../../sending/specs.js";
import { HOLE } from "../../sending/unknown.js";

const plainly = (type: string) => (): string => type;
const numeric =
  (type: string) =>
  (given: Arguments): string =>
    sized(type, given.number("length") ?? given.number("precision"), given.number("scale") ?? given.number("decimals"));
const lob =
  (type: string) =>
  (given: Arguments): string =>
    `${/^(tiny|medium|long)$/i.exec(given.maybeText("length") ?? "")?.[0] ?? ""}${type}`.toUpperCase();
const characters =
  (type: string) =>
  (given: Arguments): string =>
    `${sized(type, given.length("length") ?? 255)}${given.get("scale") === true ? " BINARY" : ""}`;

const NUMBERS = ["TINYINT", "SMALLINT", "MEDIUMINT", "INTEGER", "BIGINT", "FLOAT", "REAL", "DOUBLE", "DECIMAL"];

const TYPES = byName<(given: Arguments, args: Value[]) => string>({
  STRING: characters("VARCHAR"),
  CHAR: characters("CHAR"),
  TEXT: lob("TEXT"),
  BLOB: lob("BLOB"),
  ...Object.fromEntries(NUMBERS.map((type) => [type, numeric(type)])),
  NUMERIC: numeric("DECIMAL"),
  BOOLEAN: plainly("TINYINT(1)"),
  DATE: (given) => sized("DATETIME", given.number("length") || undefined),
  DATEONLY: plainly("DATE"),
  TIME: plainly("TIME"),
  UUID: plainly("CHAR(36) BINARY"),
  JSON: plainly("JSON"),
  ENUM: (given, args) => withMembers("ENUM", given.has("values") ? given.texts("values") : asTexts(args, "members")),
  GEOMETRY: (given) => given.maybeText("length") ?? "GEOMETRY",
});

/** Reads a chain such as `Sequelize.INTEGER(11).UNSIGNED`. */
function typeSql(type: Value, column: Arguments): string {
  if (typeof type === "string") return type;
  const chain = type instanceof Unknown ? type.chain : [];
  const link = chain.find(({ name }) => TYPES[name]);
  if (!link) throw notKnown("a column's type");
  const call = chain.findLast((one) => one.call)?.call;
  const given = (call?.bind("length scale …") ?? new Arguments()).with(
    column.has("values") ? { values: column.get("values") } : {},
  );
  const flags = chain.map(({ name }) => name).filter((name) => /^(UNSIGNED|ZEROFILL|BINARY)$/.test(name));
  const isListed = link.name === "ENUM" && !(call?.args[0] instanceof Dict);
  return spaced(TYPES[link.name]?.(isListed ? column : given, call?.args ?? []), ...flags);
}

function defaultSql(type: string, value: Value): string | undefined {
  if (/BLOB|TEXT|GEOMETRY|JSON/.test(type)) return undefined;
  if (!(value instanceof Unknown)) return literalDefault(value);
  const [first] = value.call?.args ?? [];
  if (value.name === "literal" || value.name === "fn") {
    if (typeof first !== "string") return HOLE;
    return value.name === "literal" ? first : `${first}()`;
  }
  // Sequelize fills these in itself.
  return /^(NOW|UUIDV[14])$/.test(value.name) ? undefined : HOLE;
}

export interface Attribute {
  column: ColumnSpec;
  key: ForeignKeySpec | undefined;
}

export const tableName = (value: Value): string =>
  value instanceof Dict ? asText(value.get("tableName"), "table") : asText(value, "table");

/** An attribute is a type, or options with one. */
export function readAttribute(name: string, value: Value): Attribute {
  const given = value instanceof Dict ? Arguments.of(value) : Arguments.from({ type: value });
  const type = typeSql(given.get("type"), given);
  const column: ColumnSpec = {
    name,
    type,
    nullable: given.flag("allowNull") === false ? false : undefined,
    autoIncrement: given.flag("autoIncrement"),
    default: defaultSql(type, given.get("defaultValue")),
    unique: given.get("unique") === true,
    primary: given.flag("primaryKey"),
    comment: given.remark("comment"),
    first: given.flag("first"),
    after: given.maybeText("after"),
  };
  const target = given.get("references");
  if (isNothing(target)) return { column, key: undefined };
  const table = tableName(target instanceof Dict ? (target.get("table") ?? target.get("model")) : target);
  const references = [given.nested("references").maybeText("key") ?? "id"];
  return { column, key: { columns: [name], table, references, ...keyActions(given) } };
}
