import { pluralize } from "inflection";
import type { Answer } from "../../../base/answer.js";
import { alike, byName, sameItems } from "../../../base/collections.js";
import { type ForeignKey, indexColumns, isPrimary, type Table } from "../../../schema/table.js";
import { typeFamily } from "../../../schema/types.js";
import { backquote } from "../../../sql/print.js";
import { Arguments, asText, type Call } from "../../code/call.js";
import { builder, Dict, type Native, type Returned, truthValue, UNKNOWN, type Value } from "../../code/values.js";
import { lossNote } from "../../sending/losses.js";
import type { Sender, SqlPiece } from "../../sending/sender.js";
import type { ForeignKeySpec } from "../../sending/specs.js";
import { CLAUSE, type ColumnSpec, type KeySpec, optionsSql, restated } from "../../sending/specs.js";
import { type Defaults, defaultSql, hasType, properName, readColumn, TYPE_NAMES, timestampOptions } from "./columns.js";
import { checkName, indexName, readForeignKey, readIndex, readReference } from "./keys.js";
import { namesAndOptions } from "./new-table.js";

/** `from:` and `to:` make a change reversible. */
const newValue = (value: Value): Value => (value instanceof Dict && value.has("to") ? value.get("to") : value);

/** What a migration does to a table that exists. */
export class RailsTable {
  /** Set inside `change_table(bulk: true)`, which makes one ALTER. */
  private bulk: SqlPiece[] | undefined;

  constructor(
    readonly name: string,
    readonly sender: Sender,
    readonly defaults: Defaults,
  ) {}

  alter(clauses: string | string[], note?: string): void {
    const { sender, bulk } = this;
    if (bulk) bulk.push(...[clauses].flat().map((sql) => sender.piece(sql, note)));
    else sender.alter(this.name, clauses, note);
  }

  addIndex(key: KeySpec): void {
    if (this.bulk) this.alter(CLAUSE.addKey(key));
    else this.sender.createIndex(this.name, key);
  }

  dropIndex(name: string): void {
    if (this.bulk) this.alter(CLAUSE.dropIndex(name));
    else this.sender.dropIndex(this.name, name);
  }

  addForeignKey(key: ForeignKeySpec): void {
    this.alter(CLAUSE.addForeignKey({ ...key, table: properName(key.table, this.defaults) }));
  }

  addColumn(name: string, type: string, given: Arguments, call: Call): void {
    const exists = given.flag("if_not_exists") ? this.sender.schema.hasColumn(this.name, name) : false;
    this.sender.unless(exists, () => this.alter(CLAUSE.add(readColumn(name, type, given, this.defaults, call))));
  }

  /** Rails drops a column's foreign key first. */
  removeColumns(names: readonly string[]): void {
    for (const key of names.flatMap((name) => this.sender.schema.foreignKeysOn(this.name, name)))
      this.alter(CLAUSE.dropForeignKey(key.name));
    this.alter(names.map(CLAUSE.drop));
  }

  /** Rails restates the column as it is, so with no known definition there is nothing to judge. */
  restate(name: string, changes: Partial<ColumnSpec>): void {
    const column = this.sender.schema.column(this.name, name);
    if (column) this.alter(CLAUSE.change(name, { ...restated(column), ...changes }));
  }

  changeColumn(call: Call): void {
    const given = call.bind("column type …");
    const name = given.text("column");
    const old = this.sender.schema.column(this.name, name);
    const column = readColumn(name, given.text("type"), given, this.defaults, call);
    if (old && !given.has("null")) column.nullable = old.nullable;
    if (old && !given.has("default")) column.default = restated(old).default;
    if (old && !given.has("comment")) column.comment = old.attributes.comment;
    column.isPartial = old?.attributes.isPartial;
    if (old && !given.has("auto_increment")) column.autoIncrement = old.autoIncrement;
    // Only a type that is written as MySQL names it keeps its collation, and only from 7.1.
    if (/char|text/.test(given.text("type")) && this.defaults.version >= 7.1 && !column.charset)
      column.collation ??= old?.collation;
    const isLossy =
      old && old.type.name === column.type.replace(/\(.*/, "")
        ? !given.has("limit")
        : old && typeFamily(old.type) === "integer" && column.type === "int";
    const how = "Rails' `change_column` does not keep a limit or `unsigned` that is not restated";
    this.alter(CLAUSE.change(name, column), isLossy ? lossNote(old, column, how) : undefined);
  }

  /** An index that has Rails' own name follows a rename. */
  renameIndexes(before: Table, table: string, rename: (column: string) => string): void {
    for (const index of this.bulk ? [] : before.indexes) {
      const name = indexName(table, indexColumns(index).map(rename));
      if (index.name === indexName(before.name, indexColumns(index)) && name !== index.name)
        this.sender.alter(table, CLAUSE.renameIndex(index.name, name));
    }
  }

  findIndex(call: Call): { name: string; exists: Answer; given: Arguments } {
    const { schema } = this.sender;
    const given = call.bind("column …");
    const columns = given.texts("column");
    const name =
      given.maybeText("name") ??
      schema.indexesOn(this.name, columns).find((index) => !isPrimary(index))?.name ??
      indexName(this.name, columns);
    return { name, exists: schema.hasIndex(this.name, given.maybeText("name") ?? columns), given };
  }

  foreignKeyTest(call: Call): (key: ForeignKey) => boolean {
    const given = call.bind("to_table …");
    const tests: [string, (key: ForeignKey) => string][] = [
      ["to_table", (key) => key.parent.name],
      ["column", (key) => key.columns.join()],
      ["name", (key) => key.name],
    ];
    return (key) => tests.every(([option, read]) => !given.has(option) || given.texts(option).join() === read(key));
  }

  /** The block of `change_table`. `run` carries out a command. */
  change(call: Call, run: (call: Call) => Returned): void {
    const typed: Native = (own) => {
      const [names, given] = namesAndOptions(own);
      for (const name of names) {
        run(own.with([name, own.name, given.values], "add_column"));
        if (given.flag("index")) run(own.with([name, given.get("index")], "add_index"));
      }
    };
    this.bulk = call.bind("…").flag("bulk") ? [] : undefined;
    call.invoke(
      call.block,
      builder(
        "Rails' table",
        {
          ...alike(TYPE_NAMES, typed),
          ...alike(Object.keys(TABLE_COMMANDS), run),
          name: () => this.name,
          "respond_to?": hasType,
        },
        { table: this.name },
      ),
    );
    this.sender.alter(this.name, this.bulk ?? []);
  }
}

/** By Rails' names, and by the shorter ones inside `change_table`. Each takes the call without its table. */
export const TABLE_COMMANDS = byName<(table: RailsTable, call: Call) => Returned>({
  ...alike(["add_column", "column"], (table, call) =>
    table.addColumn(asText(call.args[0]), asText(call.args[1], "type"), call.bind("column type …"), call),
  ),
  primary_key(table, call) {
    const given = call.bind("column type …").with({ primary_key: true });
    table.addColumn(given.text("column"), given.maybeText("type") ?? "primary_key", given, call);
  },
  remove_column(table, call) {
    const name = asText(call.args[0]);
    const exists = call.bind("column type …").flag("if_exists")
      ? table.sender.schema.hasColumn(table.name, name)
      : true;
    table.sender.when(exists, () => table.removeColumns([name]));
  },
  ...alike(["remove_columns", "remove"], (table, call) => table.removeColumns(namesAndOptions(call)[0])),
  ...alike(["change_column", "change"], (table, call) => table.changeColumn(call)),
  ...alike(["change_column_null", "change_null"], (table, { args: [name, nullable] }) =>
    table.restate(asText(name), { nullable: Arguments.from({ nullable }).flag("nullable") }),
  ),
  change_column_comment: (table, { args: [name, comment] }) =>
    table.restate(asText(name), { comment: Arguments.from({ comment: newValue(comment) }).remark("comment") }),
  ...alike(["change_column_default", "change_default"], (table, call) =>
    table.alter(CLAUSE.setDefault(asText(call.args[0]), defaultSql(newValue(call.args[1]), call))),
  ),
  change_table_comment: (table, { args }) => table.alter(optionsSql({ comment: String(newValue(args[0]) ?? "") })),
  ...alike(["rename_column", "rename"], (table, { args }) => {
    const [before, from, to] = [table.sender.schema.table(table.name), asText(args[0]), asText(args[1], "new name")];
    table.alter(CLAUSE.rename(from, to));
    table.renameIndexes(before, table.name, (column) => (column === from ? to : column));
  }),
  rename_table(table, { args }) {
    const before = table.sender.schema.table(table.name);
    const name = properName(asText(args[0], "new name"), table.defaults);
    table.sender.renameTable(table.name, name);
    table.renameIndexes(before, name, String);
  },
  ...alike(["add_timestamps", "timestamps"], (table, call) => {
    const given = timestampOptions(call.bind("…"), table.defaults);
    const add = (name: string): string => CLAUSE.add(readColumn(name, "datetime", given, table.defaults, call));
    table.alter([add("created_at"), add("updated_at")]);
  }),
  remove_timestamps: (table) => table.removeColumns(["updated_at", "created_at"]),
  ...alike(["add_index", "index"], (table, call) => {
    const given = call.bind("column …");
    const key = readIndex(table.name, given.texts("column"), given);
    const exists = given.flag("if_not_exists") ? table.sender.schema.hasIndex(table.name, key.name ?? "") : false;
    table.sender.unless(exists, () => table.addIndex(key));
  }),
  remove_index(table, call) {
    const { name, exists, given } = table.findIndex(call);
    table.sender.when(given.flag("if_exists") ? exists : true, () => table.dropIndex(name));
  },
  ...alike(["enable_index", "disable_index"], (table, { name, args }) =>
    table.alter(`ALTER INDEX ${backquote(asText(args[0]))} ${name === "enable_index" ? "VISIBLE" : "INVISIBLE"}`),
  ),
  rename_index: (table, { args }) => table.alter(CLAUSE.renameIndex(asText(args[0]), asText(args[1], "new name"))),
  ...alike(["add_reference", "add_belongs_to", "references", "belongs_to"], (table, call) => {
    const [names, given] = namesAndOptions(call);
    for (const { columns, index, key } of names.map((name) => readReference(table.name, name, given, table.defaults))) {
      for (const column of columns) table.addColumn(...column, call);
      if (index) table.addIndex(index);
      if (key) table.addForeignKey(key);
    }
  }),
  ...alike(["remove_reference", "remove_belongs_to", "remove_references"], (table, call) => {
    const [names, given] = namesAndOptions(call);
    const suffixes = given.flag("polymorphic") ? ["id", "type"] : ["id"];
    for (const name of names) for (const suffix of suffixes) table.removeColumns([`${name}_${suffix}`]);
  }),
  ...alike(["add_foreign_key", "foreign_key"], (table, call) => {
    const given = call.bind("parent …");
    const key = readForeignKey(table.name, given.text("parent"), given);
    const matches = ({ columns }: ForeignKey): boolean => sameItems(columns, key.columns);
    const exists = given.flag("if_not_exists") ? table.sender.schema.hasForeignKey(table.name, matches) : false;
    table.sender.unless(exists, () => table.addForeignKey(key));
  }),
  remove_foreign_key(table, call) {
    const { schema } = table.sender;
    const [given, matches] = [call.bind("to_table …"), table.foreignKeyTest(call)];
    const parent = given.maybeText("to_table") ?? pluralize(given.maybeText("column")?.replace(/_id$/, "") ?? "");
    const key = schema.table(table.name).foreignKeys.find(matches) ?? readForeignKey(table.name, parent, given);
    const exists = given.flag("if_exists") ? schema.hasForeignKey(table.name, matches) : true;
    table.sender.when(exists, () => table.alter(CLAUSE.dropForeignKey(key.name ?? "")));
  },
  ...alike(["add_check_constraint", "check_constraint"], (table, call) => {
    const check = asText(call.args[0]);
    table.alter(CLAUSE.addCheck(checkName(table.name, check, call.bind("check …")), check));
  }),
  remove_check_constraint(table, call) {
    const given = call.bind("check …");
    table.alter(CLAUSE.dropCheck(checkName(table.name, given.maybeText("check") ?? "", given)));
  },
  "column_exists?": (table, { args: [name, type] }) => {
    const exists = typeof name === "string" ? table.sender.schema.hasColumn(table.name, name) : undefined;
    return truthValue(exists && type !== undefined ? undefined : exists);
  },
  "check_constraint_exists?": () => UNKNOWN,
  "index_exists?": (table, call) => truthValue(table.findIndex(call).exists),
  "index_name_exists?": ({ sender, name }, { args }) => truthValue(sender.schema.hasIndex(name, asText(args[0]))),
  "foreign_key_exists?": (table, call) =>
    truthValue(table.sender.schema.hasForeignKey(table.name, table.foreignKeyTest(call))),
});
