// What each of a table's pending actions sends.

import { code, spaced } from "../../../base/text.js";
import type { ForeignKey } from "../../../schema/table.js";
import { sameNames } from "../../../sql/names.js";
import { backquote } from "../../../sql/print.js";
import type { Arguments } from "../../code/call.js";
import { Dict } from "../../code/values.js";
import { lossNote } from "../../sending/losses.js";
import type { Sender } from "../../sending/sender.js";
import {
  CLAUSE,
  type ForeignKeySpec,
  type KeySpec,
  optionsSql,
  restated,
  sized,
  specialIndex,
} from "../../sending/specs.js";
import { NotKnown } from "../../sending/unknown.js";
import { keptOptions, readColumn } from "./columns.js";
import { INDEX_OPTIONS, KEY_OPTIONS } from "./objects.js";
import type { PhinxSettings } from "./settings.js";

export function fullName(name: string, { prefix, suffix }: PhinxSettings): string {
  if (suffix === undefined) throw new NotKnown("only the deployment knows its `table_suffix`");
  return prefix + name + suffix;
}

export const isOn = (columns: readonly string[]) => (key: Pick<ForeignKey, "columns">) =>
  sameNames(key.columns, columns);

export function readIndex(given: Arguments): KeySpec {
  const columns = given.requireKnown(INDEX_OPTIONS).texts("columns");
  // One limit for all goes to the last column.
  const limitOf = (column: string): number | undefined => {
    if (given.get("limit") instanceof Dict) return given.nested("limit").number(column);
    return column === columns.at(-1) ? given.number("limit") : undefined;
  };
  return {
    kind: given.flag("unique") ? "unique" : (specialIndex(given.maybeText("type")) ?? "index"),
    name: given.maybeText("name"),
    parts: columns.map((column) => ({
      sql: spaced(sized(backquote(column), limitOf(column) || undefined), given.nested("order").maybeText(column)),
    })),
  };
}

function readForeignKey(given: Arguments, settings: PhinxSettings): ForeignKeySpec {
  const either = (one: string, other: string): string | undefined => given.maybeText(one) ?? given.maybeText(other);
  return {
    name: either("constraint", "name"),
    columns: given.requireKnown(KEY_OPTIONS).texts("columns"),
    table: fullName(given.text("referencedTable"), settings),
    references: given.has("referencedColumns") ? given.texts("referencedColumns") : ["id"],
    onDelete: either("delete", "onDelete")?.replace("_", " "),
    onUpdate: either("update", "onUpdate")?.replace("_", " "),
  };
}

export interface Target {
  table: string;
  sender: Sender;
  settings: PhinxSettings;
}

export interface Clause {
  sql: string;
  note?: string | undefined;
}

const plain = (...clauses: string[]): Clause[] => clauses.map((sql) => ({ sql }));

function changeColumn(given: Arguments, { table, sender, settings }: Target): Clause[] {
  const from = given.text("from");
  const before = sender.schema.column(table, from);
  let own = given.only((name) => name !== "from" && name !== "preserveUnspecified");
  if (given.flag("preserveUnspecified")) {
    if (!before || before.doubtful)
      throw new NotKnown(`it keeps the rest of ${code(from)}, which the history does not show`);
    own = keptOptions(before, own.get("type")).with(own.only((name) => name !== "type"));
  }
  const column = readColumn(own.with({ name: own.get("name") ?? from }), settings);
  const asked = { type: true, nullable: given.has("null"), default: given.has("default") };
  const note = lossNote(before, column, "Phinx's `changeColumn` resets all that is not restated", asked);
  return [{ sql: CLAUSE.change(from, column), note: note && settings.version.qualify(note) }];
}

/** Phinx restates the column, less its collation. */
function renameColumn(given: Arguments, { table, sender }: Target): Clause[] {
  const [from, name] = [given.text("oldName"), given.text("newName")];
  const column = sender.schema.column(table, from);
  if (!column || column.doubtful) return plain(CLAUSE.rename(from, name));
  return plain(CLAUSE.change(from, { ...restated(column), name, charset: undefined, collation: undefined }));
}

/** Where the history does not show the key, its name is the one that MySQL would have chosen. */
function removeIndex(given: Arguments, { table, sender }: Target): Clause[] {
  const columns = given.texts("columns");
  const [index] = sender.schema.indexesOn(table, columns);
  return plain(index?.type === "primary" ? CLAUSE.dropPrimaryKey() : CLAUSE.dropIndex(index?.name ?? columns[0] ?? ""));
}

function dropForeignKey(given: Arguments, { table, sender }: Target): Clause[] {
  const name = given.maybeText("constraint");
  const keys = name ? [{ name }] : sender.schema.table(table).foreignKeys.filter(isOn(given.texts("columns")));
  return plain(
    ...(keys.length > 0 ? keys : [{ name: `${table}_ibfk_1` }]).map((key) => CLAUSE.dropForeignKey(key.name)),
  );
}

function changePrimaryKey(given: Arguments, { table, sender }: Target): Clause[] {
  const parts = given.texts("columns");
  const dropped = sender.schema.hasIndex(table, "PRIMARY") === false ? [] : [CLAUSE.dropPrimaryKey()];
  return plain(...dropped, ...(parts.length > 0 ? [CLAUSE.addKey({ kind: "primary", parts })] : []));
}

/** A save sends one ALTER TABLE for each stage, in this order. */
export const STAGES = ["columns", "renamed columns", "old keys", "new keys", "indexes", "removals", "table"] as const;

export interface Action {
  /** The names of its arguments. */
  takes: string;
  stage: (typeof STAGES)[number];
  clauses(given: Arguments, target: Target): Clause[];
}

export const ACTIONS = {
  addColumn: {
    takes: "name type options",
    stage: "columns",
    clauses: (given, { settings }) => plain(CLAUSE.add(readColumn(given, settings))),
  },
  changeColumn: { takes: "from type options", stage: "columns", clauses: changeColumn },
  updateColumn: {
    takes: "from type options",
    stage: "columns",
    clauses: (given, target) => changeColumn(given.with({ preserveUnspecified: !given.has("name") }), target),
  },
  renameColumn: { takes: "oldName newName", stage: "columns", clauses: renameColumn },
  removeColumn: {
    takes: "columnName",
    stage: "removals",
    clauses: (given) => plain(CLAUSE.drop(given.text("columnName"))),
  },
  addIndex: { takes: "columns options", stage: "indexes", clauses: (given) => plain(CLAUSE.addKey(readIndex(given))) },
  removeIndex: { takes: "columns", stage: "indexes", clauses: removeIndex },
  removeIndexByName: {
    takes: "name",
    stage: "indexes",
    clauses: (given) => plain(CLAUSE.dropIndex(given.text("name"))),
  },
  addForeignKey: {
    takes: "columns referencedTable referencedColumns options",
    stage: "new keys",
    clauses: addForeignKey,
  },
  addForeignKeyWithName: {
    takes: "name columns referencedTable referencedColumns options",
    stage: "new keys",
    clauses: addForeignKey,
  },
  dropForeignKey: { takes: "columns constraint", stage: "old keys", clauses: dropForeignKey },
  changePrimaryKey: { takes: "columns", stage: "table", clauses: changePrimaryKey },
  changeComment: {
    takes: "comment",
    stage: "table",
    clauses: (given) => plain(optionsSql({ comment: given.remark("comment") ?? "" })),
  },
  dropPartition: {
    takes: "name",
    stage: "table",
    clauses: (given) => plain(`DROP PARTITION ${backquote(given.text("name"))}`),
  },
} satisfies Record<string, Action>;

function addForeignKey(given: Arguments, { settings }: Target): Clause[] {
  return plain(CLAUSE.addForeignKey(readForeignKey(given, settings)));
}
