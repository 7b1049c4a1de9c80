import { createHash } from "node:crypto";
import { pluralize, singularize } from "inflection";
import { spaced } from "../../../base/text.js";
import { backquote } from "../../../sql/print.js";
import { Arguments } from "../../code/call.js";
import { Dict, type Value } from "../../code/values.js";
import { type ForeignKeySpec, type KeySpec, sized, specialIndex } from "../../sending/specs.js";
import type { Defaults } from "./columns.js";

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 10);

export function indexName(table: string, columns: readonly string[]): string {
  const name = `index_${table}_on_${columns.join("_and_")}`;
  return name.length <= 62 ? name : `${`idx_on_${columns.join("_")}`.slice(0, 51)}_${digest(name)}`;
}

export function readIndex(table: string, columns: readonly string[], given: Arguments): KeySpec {
  /** An option is for all columns, or for each by name. */
  const optionOf = (key: string, column: string): Value =>
    given.get(key) instanceof Dict ? given.nested(key).get(column) : given.get(key);
  const parts = columns.map((column) => {
    const [length, order] = [optionOf("length", column), optionOf("order", column)];
    if (/\W/.test(column)) return { sql: column };
    return {
      sql: spaced(
        sized(backquote(column), typeof length === "number" ? length : undefined),
        order === "desc" && "DESC",
      ),
    };
  });
  return {
    kind: specialIndex(given.maybeText("type")) ?? (given.flag("unique") ? "unique" : "index"),
    name: given.maybeText("name") ?? indexName(table, columns),
    parts,
    invisible: given.flag("enabled") === false,
  };
}

const ACTIONS: Record<string, string> = { cascade: "CASCADE", nullify: "SET NULL", restrict: "RESTRICT" };

export function readForeignKey(table: string, parent: string, given: Arguments): ForeignKeySpec {
  const columns = given.has("column") ? given.texts("column") : [`${singularize(parent)}_id`];
  return {
    name: given.maybeText("name") ?? `fk_rails_${digest(`${table}_${columns.join("_and_")}_fk`)}`,
    columns,
    table: parent,
    references: given.has("primary_key") ? given.texts("primary_key") : ["id"],
    onDelete: ACTIONS[given.maybeText("on_delete") ?? ""],
    onUpdate: ACTIONS[given.maybeText("on_update") ?? ""],
  };
}

export const checkName = (table: string, expression: string, given: Arguments): string =>
  given.maybeText("name") ?? `chk_rails_${digest(`${table}_${expression}_chk`)}`;

/** What `references` stands for. */
export function readReference(
  table: string,
  name: string,
  given: Arguments,
  { version }: Defaults,
): { columns: [name: string, type: string, Arguments][]; index: KeySpec | undefined; key: ForeignKeySpec | undefined } {
  const own = given.only((option) => !["index", "type", "polymorphic", "foreign_key"].includes(option));
  const shared = given.only((option) => ["null", "first", "after"].includes(option));
  const columns: [string, string, Arguments][] = [
    [`${name}_id`, given.remark("type") ?? (version < 5.1 ? "integer" : "bigint"), own],
  ];
  const isPolymorphic = given.flag("polymorphic");
  if (isPolymorphic) columns.unshift([`${name}_type`, "string", shared.with(given.nested("polymorphic"))]);
  const naming = Arguments.from(isPolymorphic && version >= 6.1 ? { name: `index_${table}_on_${name}` } : {});
  const names = columns.map(([column]) => column);
  const hasIndex = given.flag("index") ?? version >= 5;
  const keyOptions = given.nested("foreign_key").with({ column: `${name}_id` });
  return {
    columns,
    index: hasIndex ? readIndex(table, names, naming.with(given.nested("index"))) : undefined,
    key: given.flag("foreign_key")
      ? readForeignKey(table, keyOptions.maybeText("to_table") ?? pluralize(name), keyOptions)
      : undefined,
  };
}

/** Two names that start alike share that start. */
export const joinTableName = (tables: readonly string[]): string =>
  tables
    .toSorted()
    .join("\0")
    .replace(/^(.*[_.])(.+)\0\1(.+)/, "$1$2_$3")
    .replace("\0", "_");
