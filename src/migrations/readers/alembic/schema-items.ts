import type { IndexType } from "../../../sql/ast.js";
import { backquote, quoteString } from "../../../sql/print.js";
import { asList, asText, asTexts, type Call, notKnown, type Options } from "../../code/call.js";
import { aliased, Dict, HOLE, isNothing, joinText, Unknown, type Value } from "../../code/values.js";
import { type Sender, type Site, textOfSql } from "../../sending/sender.js";
import {
  type ColumnSpec,
  checkSql,
  columnSql,
  createIndexSql,
  type ForeignKeySpec,
  foreignKeySql,
  type KeySpec,
  keySql,
  optionsSql,
  sized,
} from "../../sending/specs.js";
import { readType } from "./types.js";

/** A call of one of SQLAlchemy's classes, such as `Column(…)`. */
export const findCall = (value: Value, name: string): Call | undefined =>
  value instanceof Unknown && value.name === name ? value.call : undefined;

const FUNCTIONS: Record<string, string> = {
  true: "TRUE",
  false: "FALSE",
  now: "now()",
  current_timestamp: "CURRENT_TIMESTAMP",
};

export function serverDefault(value: Value): string | undefined {
  if (!(value instanceof Unknown)) return typeof value === "string" ? quoteString(value) : value ? HOLE : undefined;
  const sql = FUNCTIONS[value.name] ?? textOfSql(value);
  return sql.includes(HOLE)
    ? HOLE
    : /^[\w']|^\(/.test(sql) && !/^(?!current_timestamp|now)\w+\(/i.test(sql)
      ? sql
      : `(${sql})`;
}

const actions = (given: Options): Partial<ForeignKeySpec> => ({
  name: given.maybeText("name"),
  onDelete: given.maybeText("ondelete"),
  onUpdate: given.maybeText("onupdate"),
});

/** Its targets are written as `table.column`. */
function foreignKey(columns: string[], targets: string[], given: Options): ForeignKeySpec {
  const table = targets[0]?.split(".").slice(0, -1).join(".") ?? "";
  return { columns, table, references: targets.map((target) => target.split(".").at(-1) ?? ""), ...actions(given) };
}

export interface SchemaColumn {
  spec: ColumnSpec;
  site: Site;
  given: Options;
  keys: ForeignKeySpec[];
}

/** `findType` gives the type of the column that a foreign key points at, for one that states none. */
export function readColumn(value: Value, findType: (key: ForeignKeySpec) => Value): SchemaColumn {
  const call = findCall(value, "Column");
  if (!call) throw notKnown("a column");
  const given = call.bind("name type_");
  const name = given.text("name");
  const keys = call.args
    .flatMap((item) => findCall(item, "ForeignKey") ?? [])
    .map((key) => foreignKey([name], key.bind("column").texts("column"), key.bind("column")));
  const computed = call.args
    .map((item) => findCall(item, "Computed"))
    .find(Boolean)
    ?.bind("sqltext persisted");
  const inherited = findCall(given.get("type_"), "ForeignKey") && keys[0] ? findType(keys[0]) : undefined;
  const type = typeof inherited === "string" ? { type: inherited } : readType(given.get("type_"), call);
  const nullable = given.flag("nullable") ?? !given.flag("primary_key");
  const spec: ColumnSpec = {
    name,
    ...type,
    nullable: nullable && !/^timestamp/i.test(type.type) ? undefined : nullable,
    default: serverDefault(given.get("server_default")),
    comment: given.remark("comment"),
    generated: computed && {
      sql: asText(joinText([textOfSql(computed.get("sqltext"))]), "expression"),
      stored: computed.flag("persisted") ?? false,
    },
  };
  return { spec, site: call.site, given, keys };
}

export function readIndex(name: Value, columns: Value, given: Options): KeySpec {
  const lengths = given.get("mysql_length");
  const parts = asList(columns, "columns").map((part) => {
    if (typeof part !== "string") return { sql: asText(joinText([textOfSql(part)]), "columns") };
    const length = lengths instanceof Dict ? lengths.get(part) : lengths;
    return typeof length === "number" ? { sql: sized(backquote(part), length) } : part;
  });
  const prefix = given.maybeText("mysql_prefix")?.toLowerCase() as IndexType | undefined;
  return {
    kind: prefix ?? (given.flag("unique") ? "unique" : "index"),
    name: isNothing(name) ? undefined : asText(name),
    parts,
  };
}

/** The index that a column asks for with `index=True`. */
export const ownIndex = (table: string, { spec: { name }, given }: SchemaColumn): KeySpec[] =>
  given.flag("index")
    ? [{ kind: given.flag("unique") ? "unique" : "index", name: `ix_${table}_${name}`, parts: [name] }]
    : [];

export const ownUnique = ({ spec, given }: SchemaColumn): KeySpec[] =>
  given.flag("unique") && !given.flag("index") ? [{ kind: "unique", parts: [spec.name] }] : [];

const CONSTRAINTS = aliased<(call: Call) => string>({
  UniqueConstraint: (call) =>
    keySql({ kind: "unique", name: call.bind("").maybeText("name"), parts: asTexts(call.args) }),
  ForeignKeyConstraint: (call) =>
    foreignKeySql(foreignKey(asTexts(call.args[0]), asTexts(call.args[1]), call.bind("columns refcolumns name"))),
  CheckConstraint: (call) =>
    checkSql(call.bind("sqltext name").maybeText("name"), textOfSql(call.args[0]).replaceAll(HOLE, "…")),
});

export function createTable(sender: Sender, table: string, call: Call, findType: (key: ForeignKeySpec) => Value): void {
  const [given, items] = [call.bind(""), call.args.slice(1)];
  const callsOf = (name: string): Call[] => items.flatMap((item) => findCall(item, name) ?? []);
  const isColumn = (item: Value): boolean => !(item instanceof Unknown && /Constraint$|^Index$/.test(item.name));
  const columns = items.filter(isColumn).flatMap((item) => sender.tolerate(() => readColumn(item, findType)) ?? []);
  const declared = callsOf("PrimaryKeyConstraint").flatMap(({ args }) => asTexts(args));
  const primary =
    declared.length > 0
      ? declared
      : columns.filter((column) => column.given.flag("primary_key")).map(({ spec }) => spec.name);
  const referring = callsOf("ForeignKeyConstraint").flatMap(({ args }) => asTexts(args[0]));
  /** SQLAlchemy makes a lone integer key count up, unless it is a foreign key or has a default. */
  const isSerial = ({ spec, given: own, keys }: SchemaColumn): boolean =>
    primary.includes(spec.name) &&
    /int/i.test(spec.type) &&
    (own.get("autoincrement") === true ||
      (own.get("autoincrement") !== false &&
        primary.length === 1 &&
        keys.length === 0 &&
        !referring.includes(spec.name) &&
        !own.has("default") &&
        !spec.default));
  const elements = [
    ...columns.map((column) => ({
      sql: columnSql({ ...column.spec, autoIncrement: isSerial(column) }),
      site: column.site,
    })),
    ...(primary.length > 0 ? [keySql({ kind: "primary", parts: primary })] : []),
    ...items.flatMap((item) => (item instanceof Unknown && item.call && CONSTRAINTS[item.name]?.(item.call)) || []),
    ...columns.flatMap((column) => [...ownUnique(column).map(keySql), ...column.keys.map(foreignKeySql)]),
  ];
  const option = (name: string): string | undefined =>
    [...given.values].flatMap(([key, value]) =>
      new RegExp(`^mysql_(default.)?${name}$`, "i").test(key) ? asText(value, name) : [],
    )[0];
  sender.createTable(
    table,
    elements,
    optionsSql({
      engine: option("engine"),
      charset: option("(charset|character.set)"),
      collation: option("collate"),
      comment: given.remark("comment"),
    }),
    given.flag("if_not_exists"),
  );
  const indexes = callsOf("Index").map((index) => readIndex(index.args[0], index.args.slice(1), index.bind("")));
  for (const key of [...columns.flatMap((column) => ownIndex(table, column)), ...indexes])
    sender.send(createIndexSql(table, key));
}
