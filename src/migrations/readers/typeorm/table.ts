import { sameItems } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import { findPrimaryKey, indexColumns, isPrimary, type Table } from "../../../schema/table.js";
import { asList, asText, Options } from "../../code/call.js";
import { findMember } from "../../code/members.js";
import { aliased, Dict, NotKnown, UNKNOWN, UNSURE, type Value } from "../../code/values.js";
import { described } from "../../sending/inspector.js";
import type { Sender } from "../../sending/sender.js";
import {
  CLAUSE,
  columnSql,
  createIndexSql,
  dropIndexSql,
  type ForeignKeySpec,
  foreignKeySql,
  type KeySpec,
  keySql,
  optionsSql,
  restated,
  restatedForeignKey,
} from "../../sending/specs.js";
import { findRecreation, keyName, loadedColumn, readColumn } from "./columns.js";

/** An argument that is a name, or an object with one. */
export const nameIn = (value: Value, what: string): string =>
  asText(value instanceof Dict ? value.get("name") : value, what);

/** What the query runner does to one table. */
export class TypeormTable {
  constructor(
    private readonly name: string,
    private readonly sender: Sender,
  ) {}

  private get current(): Table {
    return this.sender.schema.table(this.name);
  }

  private get primaryColumns(): string[] {
    const key = findPrimaryKey(this.current);
    return key ? indexColumns(key) : [];
  }

  private alter(clauses: string | string[], note?: string): void {
    this.sender.alter(this.name, clauses, note);
  }

  private index(value: Value, isUnique = false): KeySpec {
    const given = Options.of(value, "an index");
    const parts = given.texts("columnNames");
    const kind =
      isUnique || given.flag("isUnique")
        ? "unique"
        : given.flag("isFulltext")
          ? "fulltext"
          : given.flag("isSpatial")
            ? "spatial"
            : "index";
    return { kind, name: given.maybeText("name") ?? keyName("IDX", this.name, parts), parts };
  }

  private foreignKey(value: Value): ForeignKeySpec {
    const given = Options.of(value, "a foreign key");
    const columns = given.texts("columnNames");
    const name = given.maybeText("name") ?? keyName("FK", this.name, columns);
    return {
      name,
      columns,
      table: given.text("referencedTableName"),
      references: given.texts("referencedColumnNames"),
      onDelete: given.maybeText("onDelete"),
      onUpdate: given.maybeText("onUpdate"),
    };
  }

  create(given: Options, hasForeignKeys: boolean): void {
    const { sender, name } = this;
    const listed = (key: string): Value[] => asList(given.get(key), key);
    const flagged = (flag: string): string[] =>
      listed("columns")
        .filter((column) => Options.of(column).flag(flag))
        .map((column) => nameIn(column, "column"));
    const keys = [
      ...listed("uniques").map((key) => this.index(key, true)),
      ...listed("indices").map((key) => this.index(key)),
    ];
    const own = flagged("isUnique").filter(
      (column) => !keys.some(({ kind, parts }) => kind === "unique" && sameItems(parts, [column])),
    );
    const elements = [
      ...listed("columns").flatMap((column) => sender.tolerate(() => columnSql(readColumn(column))) ?? []),
      ...own.map((column) => keySql({ kind: "unique", name: keyName("UQ", name, [column]), parts: [column] })),
      ...keys.map(keySql),
      ...(hasForeignKeys ? listed("foreignKeys") : []).map((key) => foreignKeySql(this.foreignKey(key))),
      ...(flagged("isPrimary").length > 0 ? [keySql({ kind: "primary", parts: flagged("isPrimary") })] : []),
    ];
    sender.createTable(
      name,
      elements,
      optionsSql({ engine: given.maybeText("engine") ?? "InnoDB", comment: given.remark("comment") }),
    );
  }

  /** AUTO_INCREMENT needs a key, so it is taken off while there is none. */
  setPrimaryKey(columns: readonly string[], note?: string): void {
    const serial = this.current.columns.find(({ autoIncrement }) => autoIncrement);
    if (serial) this.alter(CLAUSE.change(serial.name, { ...restated(serial), autoIncrement: false }), note);
    if (this.primaryColumns.length > 0 || !this.current.complete) this.alter(CLAUSE.dropPrimaryKey(), note);
    if (columns.length > 0) this.alter(CLAUSE.addKey({ kind: "primary", parts: columns }), note);
    if (serial && columns.includes(serial.name)) this.alter(CLAUSE.change(serial.name, restated(serial)), note);
  }

  addColumn(value: Value, note?: string): void {
    const [given, column, primary] = [Options.of(value), readColumn(value), this.primaryColumns];
    const joinsKey = given.flag("isPrimary") && primary.length > 0;
    this.alter(CLAUSE.add({ ...column, primary: given.flag("isPrimary") && !joinsKey }), note);
    if (joinsKey)
      this.setPrimaryKey(
        [...primary, column.name],
        note ?? "TypeORM drops the primary key and adds it again with the new column.",
      );
    if (given.flag("isUnique")) this.addUnique(column.name);
  }

  private addUnique(column: string): void {
    this.alter(CLAUSE.addKey({ kind: "unique", name: keyName("IDX", this.name, [column]), parts: [column] }));
  }

  dropColumn(name: string, note?: string): void {
    const primary = this.primaryColumns;
    if (primary.includes(name))
      this.setPrimaryKey(
        primary.filter((other) => other !== name),
        note,
      );
    const index = this.sender.schema.indexesOn(this.name, [name]).find(({ implicit }) => !implicit);
    if (index) this.alter(CLAUSE.dropIndex(index.name), note);
    this.alter(CLAUSE.drop(name), note);
  }

  /** A key that has TypeORM's own name follows a rename. */
  private renameKeys(before: Table, table: string, rename: (column: string) => string): void {
    const { sender } = this;
    for (const index of before.indexes.filter((one) => one.name === keyName("IDX", before.name, indexColumns(one)))) {
      const parts = indexColumns(index).map(rename);
      const name = keyName("IDX", table, parts);
      if (name !== index.name)
        sender.alter(table, [CLAUSE.dropIndex(index.name), CLAUSE.addKey({ kind: index.type, name, parts })]);
    }
    for (const key of before.foreignKeys.filter((one) => one.name === keyName("FK", before.name, one.columns))) {
      const columns = key.columns.map(rename);
      const name = keyName("FK", table, columns);
      if (name !== key.name)
        sender.alter(table, [
          CLAUSE.dropForeignKey(key.name),
          CLAUSE.addForeignKey({ ...restatedForeignKey(key), name, columns }),
        ]);
    }
  }

  rename(to: string): void {
    const before = this.current;
    this.sender.renameTable(this.name, to);
    this.renameKeys(before, to, String);
  }

  renameColumn(from: string, to: string): void {
    const before = this.current;
    this.sender.renameColumn(this.name, from, to);
    this.renameKeys(before, this.name, (column) => (column === from ? to : column));
  }

  changeColumn(old: Value, value: Value): void {
    const from = nameIn(old, "column");
    const found = this.sender.schema.column(this.name, from);
    if (!found && !(old instanceof Dict))
      throw new NotKnown(
        `TypeORM may drop ${code(from)} and add it again, depending on a definition that the history does not show`,
      );
    const loaded = found && Options.of(loadedColumn(found, this.current));
    const [before, after, column] = [
      old instanceof Dict ? Options.of(old) : (loaded as Options),
      Options.of(value),
      readColumn(value),
    ];
    const why = findRecreation(before, after);
    if (why) {
      const note = `TypeORM's \`changeColumn\` drops ${code(from)} and adds it again, which loses its values, because ${why}. Use \`queryRunner.query()\` with \`MODIFY\` instead.`;
      this.dropColumn(from, note);
      this.addColumn(value, note);
      return;
    }
    if (column.name !== from) this.renameColumn(from, column.name);
    if (columnSql({ ...readColumn(before.values), name: column.name }) !== columnSql(column))
      this.alter(
        CLAUSE.change(column.name, column),
        this.sender.lossNote(
          this.name,
          column.name,
          column,
          "TypeORM's `changeColumn` resets all that is not restated",
        ),
      );
    const gains = (flag: string): boolean | undefined =>
      Boolean(before.get(flag)) === Boolean(after.get(flag)) ? undefined : Boolean(after.get(flag));
    const others = this.primaryColumns.filter((name) => name !== column.name);
    if (gains("isPrimary") !== undefined)
      this.setPrimaryKey(
        gains("isPrimary") ? [...others, column.name] : others,
        "TypeORM's `changeColumn` changes the primary key, because `isPrimary` differs.",
      );
    if (gains("isUnique")) this.addUnique(column.name);
    const key = this.sender.schema.indexesOn(this.name, [column.name]).find(({ type }) => type === "unique");
    if (gains("isUnique") === false && key) this.alter(CLAUSE.dropIndex(key.name));
  }

  /** Each of these takes one item, and has a plural that takes a list. */
  readonly changes = aliased<(item: Value) => void>({
    "addColumn addColumns": (column) => this.addColumn(column),
    "dropColumn dropColumns": (column) => this.dropColumn(nameIn(column, "column")),
    changeColumns: (pair) => this.changeColumn(Options.of(pair).get("oldColumn"), Options.of(pair).get("newColumn")),
    "createIndex createIndices": (index) => this.sender.send(createIndexSql(this.name, this.index(index))),
    "dropIndex dropIndices": (index) =>
      this.sender.send(
        dropIndexSql(this.name, asText(index instanceof Dict ? this.index(index).name : index, "index")),
      ),
    "createForeignKey createForeignKeys": (key) => this.alter(CLAUSE.addForeignKey(this.foreignKey(key))),
    "dropForeignKey dropForeignKeys": (key) =>
      this.alter(
        CLAUSE.dropForeignKey(
          asText(key instanceof Dict ? (key.get("name") ?? this.foreignKey(key).name) : key, "foreign key"),
        ),
      ),
  });

  /** The table as `getTable` gives it. */
  describe(): Value {
    const {
      name,
      current,
      sender: { schema },
    } = this;
    if (schema.hasTable(name) === false) return null;
    const columns = schema.list(
      name,
      (table) => table.columns,
      (column) => loadedColumn(column, current),
    );
    return described({
      name,
      columns,
      indices: schema.list(
        name,
        ({ indexes }) => indexes.filter((index) => !isPrimary(index) && !index.implicit),
        (index) => Dict.of({ name: index.name, columnNames: indexColumns(index), isUnique: index.type === "unique" }),
      ),
      foreignKeys: schema.list(
        name,
        ({ foreignKeys }) => foreignKeys,
        (key) =>
          Dict.of({
            name: key.name,
            columnNames: key.columns,
            referencedTableName: key.parent.name,
            referencedColumnNames: key.parentColumns,
          }),
      ),
      findColumnByName: ({ args: [wanted] }) =>
        columns.find((column) => findMember(column, "name") === wanted) ?? (UNSURE.has(columns) ? UNKNOWN : undefined),
    });
  }
}
