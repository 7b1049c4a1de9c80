import { byName } from "../../../base/collections.js";
import { backquote, quoteString } from "../../../sql/print.js";
import { type Arguments, asList, asText, asTexts, type Call, notKnown } from "../../code/call.js";
import type { DraftedColumn } from "../../code/hosts/builders.js";
import { keyActions } from "../../code/hosts/builders.js";
import { knownSql, textOfSql } from "../../code/hosts/sql.js";
import { Dict, isNothing, Unknown, type Value } from "../../code/values.js";
import type { Sender } from "../../sending/sender.js";
import {
  type ColumnSpec,
  checkSql,
  columnSql,
  type ForeignKeySpec,
  foreignKeySql,
  type KeySpec,
  keySql,
  optionsSql,
  primaryKeySql,
  sized,
  specialIndex,
} from "../../sending/specs.js";
import { HOLE } from "../../sending/unknown.js";
import { readType } from "./types.js";

/** A call of one of SQLAlchemy's classes, such as `Column(…)`. */
const findCall = (value: Value, name: string): Call | undefined =>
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
  if (sql.includes(HOLE)) return HOLE;
  const isFunctionCall = /^(?!current_timestamp|now)\w+\(/i.test(sql);
  return /^[\w'(]/.test(sql) && !isFunctionCall ? sql : `(${sql})`;
}

/** Its targets are written as `table.column`. */
function foreignKey(columns: string[], targets: string[], given: Arguments): ForeignKeySpec {
  const table = targets[0]?.split(".").slice(0, -1).join(".") ?? "";
  const references = targets.map((target) => target.split(".").at(-1) ?? "");
  return { name: given.maybeText("name"), columns, table, references, ...keyActions(given, "ondelete", "onupdate") };
}

export interface SchemaColumn extends DraftedColumn {
  given: Arguments;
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
      sql: knownSql(computed.get("sqltext"), "expression"),
      stored: computed.flag("persisted") ?? false,
    },
  };
  return { spec, site: call.site, given, keys };
}

export function readIndex(name: Value, columns: Value, given: Arguments): KeySpec {
  const lengths = given.get("mysql_length");
  const parts = asList(columns, "columns").map((part) => {
    if (typeof part !== "string") return { sql: knownSql(part, "columns") };
    const length = lengths instanceof Dict ? lengths.get(part) : lengths;
    return typeof length === "number" ? { sql: sized(backquote(part), length) } : part;
  });
  return {
    kind: specialIndex(given.maybeText("mysql_prefix")) ?? (given.flag("unique") ? "unique" : "index"),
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

const CONSTRAINTS = byName<(call: Call) => string>({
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
  const isSerial = ({ spec, given: own, keys }: SchemaColumn): boolean => {
    if (!primary.includes(spec.name) || !/int/i.test(spec.type)) return false;
    const asked = own.get("autoincrement");
    if (typeof asked === "boolean") return asked;
    const isForeign = keys.length > 0 || referring.includes(spec.name);
    return primary.length === 1 && !isForeign && !own.has("default") && !spec.default;
  };
  const elements = [
    ...columns.map((column) => ({
      sql: columnSql({ ...column.spec, autoIncrement: isSerial(column) }),
      site: column.site,
    })),
    ...primaryKeySql(primary),
    ...items.flatMap((item) => (item instanceof Unknown && item.call && CONSTRAINTS[item.name]?.(item.call)) || []),
    ...columns.flatMap((column) => [...ownUnique(column).map(keySql), ...column.keys.map(foreignKeySql)]),
  ];
  const option = (name: string): string | undefined => {
    const found = [...given.values].find(([key]) => new RegExp(`^mysql_(default.)?${name}$`, "i").test(key));
    if (!found) return undefined;
    const [, value] = found;
    return value instanceof Unknown && name !== "engine" ? HOLE : asText(value, name);
  };
  const [engine, charset, collation] = ["engine", "(charset|character.set)", "collate"].map(option);
  const options = optionsSql({ engine, charset, collation, comment: given.remark("comment") });
  sender.createTable(table, elements, options, given.flag("if_not_exists"));
  const indexes = callsOf("Index").map((index) => readIndex(index.args[0], index.args.slice(1), index.bind("")));
  for (const key of [...columns.flatMap((column) => ownIndex(table, column)), ...indexes])
    sender.createIndex(table, key);
}
