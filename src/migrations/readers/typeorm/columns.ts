import { createHash } from "node:crypto";
import { code } from "../../../base/text.js";
import { type Column, covers, type Index, isPrimary, type Table } from "../../../schema/table.js";
import { sameName } from "../../../sql/names.js";
import { Arguments } from "../../code/call.js";
import { literalDefault } from "../../code/hosts/sql.js";
import { Dict, UNKNOWN, type Value } from "../../code/values.js";
import { type ColumnSpec, sized, withMembers } from "../../sending/specs.js";

/** The lengths that TypeORM takes for granted, and so does not load. */
const DEFAULT_LENGTHS: Record<string, number> = { varchar: 255, char: 1, binary: 1, varbinary: 255 };

export function readColumn(value: Value): ColumnSpec {
  const given = Arguments.of(value, "a column");
  const type = given.text("type");
  const strategy = given.flag("isGenerated") ? given.maybeText("generationStrategy") : undefined;
  const length =
    given.length("length") ??
    (given.get("generationStrategy") === "uuid" ? 36 : /^(n?varchar|varbinary)$/.test(type) ? 255 : undefined);
  const expression = given.maybeText("asExpression");
  const written = given.get("default");
  return {
    name: given.text("name"),
    type: given.has("enum")
      ? withMembers(type, given.texts("enum"))
      : length
        ? sized(type, length)
        : sized(type, given.number("width") ?? given.number("precision"), given.number("scale")),
    unsigned: given.flag("unsigned") || given.flag("zerofill"),
    charset: given.remark("charset"),
    collation: given.remark("collation"),
    generated: expression ? { sql: expression, stored: given.get("generatedType") === "STORED" } : undefined,
    nullable: given.flag("isNullable") ?? false,
    autoIncrement: strategy === "increment",
    comment: given.remark("comment"),
    default: typeof written === "string" ? written : literalDefault(written),
    onUpdate: given.maybeText("onUpdate"),
  };
}

/** A column as TypeORM loads it from the database. */
export function loadedColumn(column: Column, table: Table): Dict {
  const { name, type, generated } = column;
  const hasLength = type.name in DEFAULT_LENGTHS;
  const isOnly = ({ parts }: Index): boolean => parts.length === 1 && sameName(parts[0]?.column, name);
  const loaded = Dict.of({
    name,
    type: type.name,
    length: hasLength && type.length !== DEFAULT_LENGTHS[type.name] ? String(type.length) : "",
    precision: hasLength ? undefined : type.length,
    scale: type.scale,
    enum: type.members,
    unsigned: type.unsigned,
    isNullable: column.nullable,
    isGenerated: column.autoIncrement,
    generationStrategy: column.autoIncrement ? "increment" : undefined,
    isPrimary: table.indexes.some((index) => isPrimary(index) && covers(index, name)),
    isUnique: table.indexes.some((index) => index.type === "unique" && isOnly(index)),
    default: column.attributes.isPartial ? UNKNOWN : column.attributes.default,
    onUpdate: column.attributes.onUpdate,
    comment: column.attributes.comment,
    collation: column.collation === table.collation ? undefined : column.collation,
    asExpression: generated?.expression,
    generatedType: generated && (generated.stored ? "STORED" : "VIRTUAL"),
  });
  return loaded.set("clone", () => new Dict(loaded));
}

/** Why `changeColumn` drops the column and adds it again, if it does. */
export function findRecreation(before: Arguments, after: Arguments): string | undefined {
  const differs = (key: string): boolean => String(before.get(key) || "") !== String(after.get(key) || "");
  if (differs("type")) return `its type was ${code(before.text("type"))} and is now ${code(after.text("type"))}`;
  if (differs("length"))
    return `its length was ${before.maybeText("length") ?? "not stated"} and is now ${after.maybeText("length") ?? "not stated"}`;
  if (differs("isGenerated") && after.get("generationStrategy") !== "uuid") return "`isGenerated` differs";
  // A plain column can become a stored one in place, and the reverse.
  const isVirtual = [before, after].some((column) => column.get("generatedType") === "VIRTUAL");
  return differs("generatedType") && isVirtual ? "`generatedType` differs" : undefined;
}

/** The names that TypeORM gives to keys. */
export const keyName = (prefix: "IDX" | "FK" | "UQ", table: string, columns: readonly string[]): string =>
  `${prefix}_${createHash("sha1")
    .update(`${table.split(".").at(-1)}_${columns.toSorted().join("_")}`)
    .digest("hex")
    .slice(0, prefix === "IDX" ? 26 : 27)}`;
