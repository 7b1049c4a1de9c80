import { createHash } from "node:crypto";
import { pluralize, singularize } from "inflection";
import type { IndexType } from "../../../sql/ast.js";
import { backquote } from "../../../sql/print.js";
import { Options } from "../../code/call.js";
import { Dict, type Value } from "../../code/values.js";
import { type ForeignKeySpec, type KeySpec, sized } from "../../sending/specs.js";
import type { Defaults } from "./columns.js";

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 10);

export function indexName(table: string, columns: readonly string[]): string {
  const name = `index_${table}_on_${columns.join("_and_")}`;
  return name.length <= 62 ? name : `${`idx_on_${columns.join("_")}`.slice(0, 51)}_${digest(name)}`;
}

export function readIndex(table: string, columns: readonly string[], given: Options): KeySpec {
  /** An option is for all columns, or for each by name. */
  const optionOf = (key: string, column: string): Value =>
    given.get(key) instanceof Dict ? given.nested(key).get(column) : given.get(key);
  const parts = columns.map((column) => {
    const [length, order] = [optionOf("length", column), optionOf("order", column)];
    return {
      sql: /\W/.test(column)
        ? column
        : `${sized(backquote(column), typeof length === "number" ? length : undefined)}${order === "desc" ? " DESC" : ""}`,
    };
  });
  const kind = /^(fulltext|spatial)$/.exec(given.maybeText("type") ?? "")?.[0] as IndexType | undefined;
  return {
    kind: kind ?? (given.flag("unique") ? "unique" : "index"),
    name: given.maybeText("name") ?? indexName(table, columns),
    parts,
  };
}

const ACTIONS: Record<string, string> = { cascade: "CASCADE", nullify: "SET NULL", restrict: "RESTRICT" };

export function readForeignKey(table: string, parent: string, given: Options): ForeignKeySpec {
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

export const checkName = (table: string, expression: string, given: Options): string =>
  given.maybeText("name") ?? `chk_rails_${digest(`${table}_${expression}_chk`)}`;

/** What `references` stands for. */
export function readReference(
  table: string,
  name: string,
  given: Options,
  { version }: Defaults,
): { columns: [name: string, type: string, Options][]; index: KeySpec | undefined; key: ForeignKeySpec | undefined } {
  const own = new Options(
    new Dict([...given.values].filter(([key]) => !/^(index|type|polymorphic|foreign_key)$/.test(key))),
  );
  const shared = new Options(new Dict([...own.values].filter(([key]) => /^(null|first|after)$/.test(key))));
  const columns: [string, string, Options][] = [
    [`${name}_id`, given.maybeText("type") ?? (version < 5.1 ? "integer" : "bigint"), own],
  ];
  const isPolymorphic = given.flag("polymorphic");
  if (isPolymorphic) columns.unshift([`${name}_type`, "string", shared.with(given.nested("polymorphic"))]);
  const indexOptions = new Options(
    Dict.of(isPolymorphic && version >= 6.1 ? { name: `index_${table}_on_${name}` } : {}),
  ).with(given.nested("index"));
  const keyOptions = given.nested("foreign_key").with({ column: `${name}_id` });
  return {
    columns,
    index:
      (given.flag("index") ?? version >= 5)
        ? readIndex(
            table,
            columns.map(([column]) => column),
            indexOptions,
          )
        : undefined,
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
