import type { Answer } from "../../../base/answer.js";
import { alike, remembered } from "../../../base/collections.js";
import { emptyTable, type Table } from "../../../schema/table.js";
import type { IndexType } from "../../../sql/ast.js";
import { nameKey, sameName } from "../../../sql/names.js";
import { type Arguments, asList, asText, asTexts, type Call, notKnown } from "../../code/call.js";
import type { Evaluator } from "../../code/evaluator.js";
import { chained } from "../../code/hosts/builders.js";
import { Dict, type Host, type Native, truthValue, UNKNOWN, Unknown, type Value } from "../../code/values.js";
import type { TablePart } from "../../sending/inspector.js";
import { specialIndex } from "../../sending/specs.js";
import { DraftColumn } from "./column.js";
import { type DraftIndex, type DraftKey, draftOfIndex, draftOfKey, generatedName, indexHost, keyHost } from "./keys.js";
import { Parts } from "./parts.js";
import type { DoctrineSettings } from "./settings.js";

export const PRIMARY = "PRIMARY";

/** DBAL takes a name in quotes as one to be quoted. */
export const bareName = (value: Value, what = "name"): string => asText(value, what).replace(/[`"]/g, "");
const bareNames = (value: Value): string[] => asTexts(value, "columns").map((name) => bareName(name));

/** The columns of `PrimaryKeyConstraint::editor()->setUnquotedColumnNames(…)->create()`. */
function editedColumns(constraint: Value): string[] {
  const calls = constraint instanceof Unknown ? constraint.chain : [];
  const naming = calls.findLast(({ name }) => /^set(Unq|Q)uotedColumnNames$/.test(name));
  if (!naming?.call) throw notKnown("its columns");
  return bareNames(naming.call.args);
}

/** A table of the `Schema` object. It notes what the migration does to it, and sends nothing. */
export class DraftTable {
  readonly columns = new Parts<DraftColumn>();
  readonly indexes = new Parts<DraftIndex>();
  readonly keys = new Parts<DraftKey>();
  readonly options = new Dict();
  /** The database's columns that the migration has taken in hand. */
  readonly touched = new Map<string, DraftColumn>();
  /** As the database had it. */
  readonly before: Table;

  constructor(
    public name: string,
    readonly isNew: boolean,
    private readonly settings: DoctrineSettings,
    private readonly evaluator: Evaluator,
  ) {
    this.before = isNew ? emptyTable({ database: undefined, name }, "created") : evaluator.sender.schema.table(name);
  }

  existing(name: string): DraftColumn {
    return remembered(
      this.touched,
      nameKey(name),
      () => new DraftColumn(name, this.before, this.settings, this.evaluator),
    );
  }

  private column(name: string): DraftColumn {
    const own = this.columns.addition(name);
    // Where a guard has added it, the database may have had it already.
    return own && (this.isNew || !own.site.conditional || this.evaluator.flow.isConditional)
      ? own.part
      : this.existing(name);
  }

  private addColumn(call: Call): Host {
    const given = call.bind("name typeName options");
    const column = new DraftColumn(bareName(given.get("name")), undefined, this.settings, this.evaluator);
    column.set("type", given.get("typeName"));
    column.setAll(given.get("options"));
    this.columns.add(column, call.site);
    return column.host();
  }

  private renameColumn(call: Call): Host {
    const given = call.bind("oldName newName");
    const [from, to] = [bareName(given.get("oldName")), bareName(given.get("newName"))];
    const column = this.column(from);
    if (!this.columns.addition(from)) {
      this.touched.delete(nameKey(from));
      this.columns.remove(from, call.site);
      this.columns.add(Object.assign(column, { formerName: from, site: call.site }), call.site);
    }
    column.name = to;
    return column.host();
  }

  private addIndex(kind: IndexType, given: Arguments, { site }: Call): void {
    const columns = bareNames(given.get("columnNames"));
    const lengths = asList(given.nested("options").get("lengths")).map((length) =>
      length ? Number(asText(length, "length")) : undefined,
    );
    const name = given.maybeText("indexName") ?? generatedName(kind === "unique" ? "uniq" : "idx", this.name, columns);
    const flagged = given.texts("flags").map(specialIndex).find(Boolean);
    this.indexes.add({ name: bareName(name), kind: flagged ?? kind, columns, lengths }, site);
  }

  private setPrimaryKey(columns: string[], { site }: Call): void {
    this.indexes.add({ name: PRIMARY, kind: "primary", columns, lengths: [] }, site);
    for (const name of columns)
      if (this.columns.addition(name) || this.before.columns.some((one) => sameName(one.name, name) && one.nullable))
        this.column(name).set("notnull", true);
  }

  private index(name: string): DraftIndex | undefined {
    const old = this.indexes.removal(name) ? undefined : this.before.indexes.find((one) => sameName(one.name, name));
    return this.indexes.addition(name)?.part ?? (old && draftOfIndex(old));
  }

  private renameIndex(call: Call): void {
    const given = call.bind("oldName newName");
    const index = this.index(bareName(given.get("oldName")));
    if (!index) throw notKnown("the index that it renames");
    const name =
      given.maybeText("newName") ?? generatedName(index.kind === "unique" ? "uniq" : "idx", this.name, index.columns);
    this.indexes.remove(index.name, call.site);
    this.indexes.add({ ...index, name }, call.site);
  }

  private addForeignKey(call: Call): void {
    const given = call.bind("foreignTableName localColumnNames foreignColumnNames options name");
    const [parent, options] = [given.get("foreignTableName"), given.nested("options")];
    const columns = bareNames(given.get("localColumnNames"));
    const key = {
      name: given.maybeText("name") ?? generatedName("fk", this.name, columns),
      columns,
      table: bareName(
        typeof parent === "string" ? parent : this.evaluator.calls.method(parent, call.with([], "getName")),
        "table",
      ),
      references: bareNames(given.get("foreignColumnNames")),
      onDelete: options.maybeText("onDelete"),
      onUpdate: options.maybeText("onUpdate"),
    };
    this.keys.add(key, call.site);
  }

  private changes(): Record<string, (call: Call) => unknown> {
    const removing = (parts: Pick<Parts<never>, "remove">) => (call: Call) =>
      parts.remove(bareName(call.bind("name").get("name")), call.site);
    return {
      ...alike(["modifyColumn", "changeColumn"], (call) => {
        const given = call.bind("name options");
        this.column(bareName(given.get("name"))).setAll(given.get("options"));
      }),
      dropColumn: removing(this.columns),
      setPrimaryKey: (call) =>
        this.setPrimaryKey(bareNames(call.bind("columnNames indexName").get("columnNames")), call),
      addPrimaryKeyConstraint: (call) => this.setPrimaryKey(editedColumns(call.args[0]), call),
      dropPrimaryKey: ({ site }) => this.hasIndex(PRIMARY) !== false && this.indexes.remove(PRIMARY, site),
      addIndex: (call) => this.addIndex("index", call.bind("columnNames indexName flags options"), call),
      addUniqueIndex: (call) => this.addIndex("unique", call.bind("columnNames indexName options"), call),
      // The comparison passes over unique constraints and options, so they count only for a new table.
      addUniqueConstraint: (call) =>
        this.isNew && this.addIndex("unique", call.bind("columnNames indexName flags options"), call),
      addOption: ({ args }) => this.options.set(asText(args[0], "option"), args[1]),
      setComment: ({ args }) => this.options.set("comment", args[0]),
      dropIndex: removing(this.indexes),
      renameIndex: (call) => this.renameIndex(call),
      addForeignKeyConstraint: (call) => this.addForeignKey(call),
      ...alike(["removeForeignKey", "dropForeignKey"], removing(this.keys)),
    };
  }

  private hasIndex(name: string): Answer {
    return this.indexes.has(name, !this.isNew && this.evaluator.sender.schema.hasIndex(this.before.name, name));
  }

  /** All parts of one kind, by their names in lower case. */
  private listing(kind: TablePart, parts: Parts<{ name: string }>, describe: (name: string) => Value): Dict {
    const { sure, isWhole } = this.isNew
      ? { sure: [], isWhole: true }
      : this.evaluator.sender.schema.list(this.before.name, kind);
    const names = [...sure, ...parts.added.map(({ part }) => part)].map(({ name }) => name);
    const isSure = [...parts.added, ...parts.removed].every(({ site }) => !site.conditional);
    const kept = names.filter((name) => parts.has(name, true));
    return new Dict(kept.map((name) => [nameKey(name), describe(name)])).perhapsMore(!isWhole || !isSure);
  }

  private questions(): Record<string, Native> {
    const { schema } = this.evaluator.sender;
    const { before, isNew, columns, indexes, keys } = this;
    const asking =
      (answer: (name: string) => Answer): Native =>
      ({ args: [name] }) =>
        typeof name === "string" ? truthValue(this.evaluator.net.answers.note(answer(bareName(name)))) : UNKNOWN;
    const unseen = (): Value => Unknown.from({ kind: "live", label: "Doctrine's table" });
    const index = (name: string): Value => {
      const found = this.index(name);
      return found ? indexHost(found) : unseen();
    };
    const key = (name: string): Value => {
      const old = before.foreignKeys.find((one) => sameName(one.name, name));
      const found = keys.addition(name)?.part ?? (old && draftOfKey(old));
      return found ? keyHost(found) : unseen();
    };
    return {
      getName: () => this.name,
      hasColumn: asking((name) => columns.has(name, !isNew && schema.hasColumn(before.name, name))),
      hasIndex: asking((name) => this.hasIndex(name)),
      hasPrimaryKey: (call) => asking((name) => this.hasIndex(name))(call.with([PRIMARY])),
      hasForeignKey: asking((name) =>
        keys.has(name, !isNew && schema.hasForeignKey(before.name, (one) => sameName(one.name, name))),
      ),
      getColumn: ({ args }) => this.column(bareName(args[0])).host(),
      getIndex: ({ args }) => index(bareName(args[0])),
      getForeignKey: ({ args }) => key(bareName(args[0])),
      getPrimaryKey: () => (this.hasIndex(PRIMARY) === false ? null : index(PRIMARY)),
      getColumns: () => this.listing("columns", columns, (name) => this.column(name).host()),
      getIndexes: () => this.listing("indexes", indexes, index),
      getForeignKeys: () => this.listing("foreignKeys", keys, key),
      ...alike(
        ["columnsAreIndexed", "hasUniqueConstraint", "hasOption", "getOption", "getOptions", "getComment"],
        () => UNKNOWN,
      ),
    };
  }

  host(): Host {
    const host = chained("Doctrine's table", this.changes(), { table: this.name });
    Object.assign(host.members, this.questions());
    host.members.addColumn = (call) => this.addColumn(call);
    host.members.renameColumn = (call) => this.renameColumn(call);
    return host;
  }
}
