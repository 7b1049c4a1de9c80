import { pluralize } from "inflection";
import { sameItems } from "../../../base/collections.js";
import { type ForeignKey, indexColumns, isPrimary, type Table } from "../../../schema/table.js";
import { typeFamily } from "../../../schema/types.js";
import { asText, type Call, Options } from "../../code/call.js";
import {
  aliased,
  builder,
  Dict,
  type Native,
  type Result,
  type Truth,
  truthValue,
  UNKNOWN,
  type Value,
} from "../../code/values.js";
import type { Piece, Sender } from "../../sending/sender.js";
import {
  CLAUSE,
  type ColumnSpec,
  createIndexSql,
  dropIndexSql,
  type KeySpec,
  optionsSql,
  restated,
} from "../../sending/specs.js";
import { type Defaults, defaultSql, properName, readColumn, TYPE_NAMES, timestampOptions } from "./columns.js";
import { checkName, indexName, readForeignKey, readIndex, readReference } from "./keys.js";
import { namesAndOptions } from "./new-table.js";

/** `from:` and `to:` make a change reversible. */
const newValue = (value: Value): Value => (value instanceof Dict && value.has("to") ? value.get("to") : value);

/** What a migration does to a table that exists. Each method takes the call without its table. */
export class RailsTable {
  /** Set inside `change_table(bulk: true)`, which makes one ALTER. */
  private bulk: Piece[] | undefined;

  constructor(
    private readonly name: string,
    private readonly sender: Sender,
    private readonly defaults: Defaults,
  ) {}

  private alter(clauses: string | string[], note?: string): void {
    const { sender, bulk } = this;
    if (bulk) bulk.push(...[clauses].flat().map((sql) => ({ sql, site: { ...sender.site, note } })));
    else sender.alter(this.name, clauses, note);
  }

  private addIndex(key: KeySpec): void {
    if (this.bulk) this.alter(CLAUSE.addKey(key));
    else this.sender.send(createIndexSql(this.name, key));
  }

  private addColumn(name: string, type: string, given: Options, call: Call): void {
    this.sender.unless(given.flag("if_not_exists") ? this.sender.schema.hasColumn(this.name, name) : false, () =>
      this.alter(CLAUSE.add(readColumn(name, type, given, this.defaults, call))),
    );
  }

  /** Rails drops a column's foreign key first. */
  private removeColumns(names: readonly string[]): void {
    for (const key of names.flatMap((name) => this.sender.schema.foreignKeysOn(this.name, name)))
      this.alter(CLAUSE.dropForeignKey(key.name));
    this.alter(names.map(CLAUSE.drop));
  }

  /** Rails restates the column as it is, so with no known definition there is nothing to judge. */
  private restate(name: string, changes: Partial<ColumnSpec>): void {
    const column = this.sender.schema.column(this.name, name);
    if (column) this.alter(CLAUSE.change(name, { ...restated(column), ...changes }));
  }

  private changeColumn(call: Call): void {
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
    this.alter(
      CLAUSE.change(name, column),
      isLossy
        ? this.sender.lossNote(
            this.name,
            name,
            column,
            "Rails' `change_column` does not keep a limit or `unsigned` that is not restated",
          )
        : undefined,
    );
  }

  /** An index that has Rails' own name follows a rename. */
  private renameIndexes(before: Table, table: string, rename: (column: string) => string): void {
    for (const index of this.bulk ? [] : before.indexes) {
      const name = indexName(table, indexColumns(index).map(rename));
      if (index.name === indexName(before.name, indexColumns(index)) && name !== index.name)
        this.sender.alter(table, CLAUSE.renameIndex(index.name, name));
    }
  }

  private findIndex(call: Call): { name: string; exists: Truth; given: Options } {
    const { schema } = this.sender;
    const given = call.bind("column …");
    const columns = given.texts("column");
    const name =
      given.maybeText("name") ??
      schema.indexesOn(this.name, columns).find((index) => !isPrimary(index))?.name ??
      indexName(this.name, columns);
    return { name, exists: schema.hasIndex(this.name, given.maybeText("name") ?? columns), given };
  }

  private foreignKeyTest(call: Call): (key: ForeignKey) => boolean {
    const given = call.bind("to_table …");
    const tests: [string, (key: ForeignKey) => string][] = [
      ["to_table", (key) => key.parent.name],
      ["column", (key) => key.columns.join()],
      ["name", (key) => key.name],
    ];
    return (key) => tests.every(([option, read]) => !given.has(option) || given.texts(option).join() === read(key));
  }

  /** By Rails' names for them, and after a space by their names inside `change_table`. */
  readonly commands = aliased<Native>({
    "add_column column": (call) =>
      this.addColumn(asText(call.args[0]), asText(call.args[1], "type"), call.bind("column type …"), call),
    remove_column: (call) =>
      this.sender.when(
        call.bind("column type …").flag("if_exists")
          ? this.sender.schema.hasColumn(this.name, asText(call.args[0]))
          : true,
        () => this.removeColumns([asText(call.args[0])]),
      ),
    "remove_columns remove": (call) => this.removeColumns(namesAndOptions(call)[0]),
    "change_column change": (call) => this.changeColumn(call),
    "change_column_null change_null": ({ args: [name, nullable] }) =>
      this.restate(asText(name), { nullable: new Options(Dict.of({ nullable })).flag("nullable") }),
    change_column_comment: ({ args: [name, comment] }) =>
      this.restate(asText(name), { comment: new Options(Dict.of({ comment: newValue(comment) })).remark("comment") }),
    "change_column_default change_default": (call) =>
      this.alter(CLAUSE.setDefault(asText(call.args[0]), defaultSql(newValue(call.args[1]), call))),
    change_table_comment: ({ args }) => this.alter(optionsSql({ comment: String(newValue(args[0]) ?? "") })),
    "rename_column rename": ({ args }) => {
      const [before, from, to] = [this.sender.schema.table(this.name), asText(args[0]), asText(args[1], "new name")];
      this.alter(CLAUSE.rename(from, to));
      this.renameIndexes(before, this.name, (column) => (column === from ? to : column));
    },
    rename_table: ({ args }) => {
      const before = this.sender.schema.table(this.name);
      const name = properName(asText(args[0], "new name"), this.defaults);
      this.sender.renameTable(this.name, name);
      this.renameIndexes(before, name, String);
    },
    "add_timestamps timestamps": (call) =>
      this.alter(
        ["created_at", "updated_at"].map((name) =>
          CLAUSE.add(
            readColumn(name, "datetime", timestampOptions(call.bind("…"), this.defaults), this.defaults, call),
          ),
        ),
      ),
    remove_timestamps: () => this.removeColumns(["updated_at", "created_at"]),
    "add_index index": (call) => {
      const given = call.bind("column …");
      const key = readIndex(this.name, given.texts("column"), given);
      this.sender.unless(
        given.flag("if_not_exists") ? this.sender.schema.hasIndex(this.name, key.name ?? "") : false,
        () => this.addIndex(key),
      );
    },
    remove_index: (call) => {
      const { name, exists, given } = this.findIndex(call);
      this.sender.when(given.flag("if_exists") ? exists : true, () =>
        this.bulk ? this.alter(CLAUSE.dropIndex(name)) : this.sender.send(dropIndexSql(this.name, name)),
      );
    },
    rename_index: ({ args }) => this.alter(CLAUSE.renameIndex(asText(args[0]), asText(args[1], "new name"))),
    "add_reference add_belongs_to references belongs_to": (call) => {
      const [names, given] = namesAndOptions(call);
      for (const { columns, index, key } of names.map((name) => readReference(this.name, name, given, this.defaults))) {
        for (const column of columns) this.addColumn(...column, call);
        if (index) this.addIndex(index);
        if (key) this.alter(CLAUSE.addForeignKey({ ...key, table: properName(key.table, this.defaults) }));
      }
    },
    "remove_reference remove_belongs_to remove_references": (call) => {
      const [names, given] = namesAndOptions(call);
      for (const name of names)
        for (const suffix of given.flag("polymorphic") ? ["id", "type"] : ["id"])
          this.removeColumns([`${name}_${suffix}`]);
    },
    "add_foreign_key foreign_key": (call) => {
      const given = call.bind("parent …");
      const key = readForeignKey(this.name, given.text("parent"), given);
      this.sender.unless(
        given.flag("if_not_exists")
          ? this.sender.schema.hasForeignKey(this.name, ({ columns }) => sameItems(columns, key.columns))
          : false,
        () => this.alter(CLAUSE.addForeignKey({ ...key, table: properName(key.table, this.defaults) })),
      );
    },
    remove_foreign_key: (call) => {
      const [given, matches] = [call.bind("to_table …"), this.foreignKeyTest(call)];
      const parent = given.maybeText("to_table") ?? pluralize(given.maybeText("column")?.replace(/_id$/, "") ?? "");
      const name =
        this.sender.schema.table(this.name).foreignKeys.find(matches)?.name ??
        readForeignKey(this.name, parent, given).name;
      this.sender.when(given.flag("if_exists") ? this.sender.schema.hasForeignKey(this.name, matches) : true, () =>
        this.alter(CLAUSE.dropForeignKey(name ?? "")),
      );
    },
    "add_check_constraint check_constraint": (call) =>
      this.alter(
        CLAUSE.addCheck(checkName(this.name, asText(call.args[0]), call.bind("check …")), asText(call.args[0])),
      ),
    remove_check_constraint: (call) =>
      this.alter(
        CLAUSE.dropCheck(checkName(this.name, call.bind("check …").maybeText("check") ?? "", call.bind("check …"))),
      ),
    "column_exists?": ({ args: [name, type] }) => {
      const exists = typeof name === "string" ? this.sender.schema.hasColumn(this.name, name) : undefined;
      return truthValue(exists && type !== undefined ? undefined : exists);
    },
    "check_constraint_exists?": () => UNKNOWN,
    "index_exists?": (call) => truthValue(this.findIndex(call).exists),
    "index_name_exists?": ({ args }) => truthValue(this.sender.schema.hasIndex(this.name, asText(args[0]))),
    "foreign_key_exists?": (call) => truthValue(this.sender.schema.hasForeignKey(this.name, this.foreignKeyTest(call))),
  });

  /** The block of `change_table`. `run` carries out a command. */
  change(call: Call, run: (call: Call) => Result): void {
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
      builder("Rails' table", { [TYPE_NAMES.join(" ")]: typed, [Object.keys(this.commands).join(" ")]: run }),
    );
    this.sender.alter(this.name, this.bulk ?? []);
  }
}
