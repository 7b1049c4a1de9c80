import { alike, byName, wordSet } from "../../../base/collections.js";
import { bare } from "../../../base/source.js";
import { code } from "../../../base/text.js";
import { backquote } from "../../../sql/print.js";
import type { ToolVersion } from "../../project.js";
import { lossNote } from "../../sending/losses.js";
import type { Sender, Site, SqlPiece } from "../../sending/sender.js";
import {
  CLAUSE,
  type ColumnSpec,
  columnSql,
  foreignKeySql,
  keySql,
  optionsSql,
  primaryKeySql,
  tableSql,
} from "../../sending/specs.js";
import { NotKnown } from "../../sending/unknown.js";
import { childrenNamed, type Element, isFalse, isTrue } from "./document.js";
import { typeSql, valueSql } from "./types.js";

/** One change, with its attributes' properties filled in. */
export class ChangeElement {
  constructor(
    readonly element: Element,
    readonly sender: Sender,
    readonly version: ToolVersion,
  ) {}

  maybeText(name: string): string | undefined {
    return this.element.attributes[name] || undefined;
  }

  /** Required. */
  text(name: string): string {
    const value = this.maybeText(name);
    if (!value) throw new NotKnown(`it has no ${code(name)}`);
    return value;
  }

  names(name: string): string[] {
    return this.text(name)
      .split(",")
      .map((part) => part.trim());
  }

  is(name: string): boolean {
    return isTrue(this.element.attributes[name]);
  }

  type(name: string): string {
    return typeSql(this.text(name), this.version);
  }

  /** `prefix` tells the tables of one change apart, as in `baseTableName`. To MySQL, a catalog is a schema. */
  table(prefix = ""): string {
    const keys = [`${prefix}TableCatalogName`, `${prefix}TableSchemaName`, "catalogName", "schemaName"];
    const database = keys.map((key) => this.maybeText(key)).find(Boolean);
    return [database, this.text(prefix ? `${prefix}TableName` : "tableName")].filter(Boolean).join(".");
  }

  parts(name: string): ChangeElement[] {
    return childrenNamed(this.element, name).map((child) => new ChangeElement(child, this.sender, this.version));
  }

  alter(clauses: string | (string | SqlPiece)[], note?: string): void {
    this.sender.alter(this.table(), clauses, note);
  }

  /** These changes restate only the type. */
  restate(
    clause: (column: ColumnSpec) => string,
    typeKey: string,
    more: Partial<ColumnSpec> = {},
    name = this.text("columnName"),
  ): void {
    const column = { name, type: this.type(typeKey), ...more };
    const how = `Liquibase's ${code(this.element.name)} restates the column from ${code(typeKey)} alone`;
    const asked = { type: typeKey === "newDataType", nullable: "nullable" in more };
    this.alter(clause(column), lossNote(this.sender.schema.column(this.table(), name), column, how, asked));
  }
}

interface ChangeColumn {
  spec: ColumnSpec;
  site: Site;
  constraints: ChangeElement | undefined;
  /** It is filled after it is added. */
  hasValue: boolean;
}

function readColumns(change: ChangeElement): ChangeColumn[] {
  const { sender } = change;
  return change.parts("column").flatMap((column) => {
    const [constraints] = column.parts("constraints");
    const { attributes } = column.element;
    const read = (): ColumnSpec => ({
      name: column.text("name"),
      type: column.type("type"),
      nullable: !(isFalse(constraints?.element.attributes.nullable) || constraints?.is("primaryKey")),
      default: valueSql(attributes, "defaultValue"),
      autoIncrement: column.is("autoIncrement"),
      comment: attributes.remarks,
      after: attributes.afterColumn,
    });
    const spec = sender.tolerate(read);
    const site = { ...sender.site, at: { source: sender.site.at.source, ...bare(column.element) } };
    return spec ? { spec, site, constraints, hasValue: valueSql(attributes, "value") !== undefined } : [];
  });
}

function ownKeys({ spec: { name }, constraints }: ChangeColumn): string[] {
  const {
    references,
    referencedTableName,
    referencedColumnNames = "",
    foreignKeyName,
    uniqueConstraintName,
  } = constraints?.element.attributes ?? {};
  const [, table = referencedTableName, columns = referencedColumnNames] =
    /^\s*([^(]+?)\s*\((.*)\)/.exec(references ?? "") ?? [];
  const onDelete = constraints?.is("deleteCascade") ? "CASCADE" : undefined;
  const parts = columns.split(",").map((part) => part.trim());
  const keys = constraints?.is("unique") ? [keySql({ kind: "unique", name: uniqueConstraintName, parts: [name] })] : [];
  if (table) keys.push(foreignKeySql({ name: foreignKeyName, columns: [name], table, references: parts, onDelete }));
  return keys;
}

const isKey = ({ constraints }: ChangeColumn): boolean => constraints?.is("primaryKey") ?? false;

function createTable(change: ChangeElement): void {
  const columns = readColumns(change);
  const parts = columns.filter(isKey).map(({ spec }) => spec.name);
  const elements = [
    ...columns.map(({ spec, site }) => ({ sql: columnSql({ ...spec, after: undefined }), site })),
    ...primaryKeySql(parts),
    ...columns.flatMap(ownKeys),
  ];
  change.sender.createTable(
    change.table(),
    elements,
    optionsSql({ comment: change.maybeText("remarks") }),
    change.is("ifNotExists"),
  );
}

function addColumn(change: ChangeElement): void {
  const columns = readColumns(change);
  change.alter(
    columns.map((column) => ({
      sql: CLAUSE.add({ ...column.spec, nullable: column.spec.nullable || column.hasValue, primary: isKey(column) }),
      site: column.site,
    })),
  );
  for (const sql of columns.flatMap(ownKeys)) change.alter(`ADD ${sql}`);
  for (const { spec } of columns.filter(({ hasValue }) => hasValue)) {
    change.sender.write("update", change.table());
    if (!spec.nullable) change.alter(CLAUSE.modify({ name: spec.name, type: spec.type, nullable: false }));
  }
}

function addLookupTable(change: ChangeElement): void {
  const { sender } = change;
  const [from, column, table, name] = ["existingTableName", "existingColumnName", "newTableName", "newColumnName"].map(
    (key) => change.text(key),
  ) as [string, string, string, string];
  sender.send(
    `CREATE TABLE ${tableSql(table)} AS SELECT DISTINCT ${backquote(column)} AS ${backquote(name)} FROM ${tableSql(from)}`,
    "Liquibase's `addLookupTable` uses `CREATE TABLE … SELECT`.",
  );
  sender.alter(table, CLAUSE.modify({ name, type: change.type("newColumnDataType"), nullable: false }));
  sender.alter(table, CLAUSE.addKey({ kind: "primary", parts: [name] }));
  sender.alter(
    from,
    CLAUSE.addForeignKey({
      name: change.maybeText("constraintName") ?? `FK_${from}_${table}`.toUpperCase(),
      columns: [column],
      table,
      references: [name],
    }),
  );
}

const indexPart = (column: ChangeElement): { sql: string } => ({
  sql: `${/\W/.test(column.text("name")) ? column.text("name") : backquote(column.text("name"))}${column.is("descending") ? " DESC" : ""}`,
});
const bodyOf = ({ element }: ChangeElement, key: string): string => element.attributes[key] ?? element.text;

/** What each type of change sends, but for `sql` and `sqlFile`. */
export const CHANGE_TYPES = byName<(change: ChangeElement) => void>({
  createTable,
  addColumn,
  addLookupTable,
  dropTable: (change) => change.sender.dropTable(change.table()),
  renameTable: (change) => change.sender.alter(change.table("old"), CLAUSE.renameTo(change.table("new"))),
  setTableRemarks: (change) => change.alter(optionsSql({ comment: change.maybeText("remarks") ?? "" })),
  dropColumn: (change) =>
    change.alter(
      (change.maybeText("columnName")
        ? [change.text("columnName")]
        : change.parts("column").map((column) => column.text("name"))
      ).map(CLAUSE.drop),
    ),
  renameColumn(change) {
    const [from, to] = [change.text("oldColumnName"), change.text("newColumnName")];
    const clause = (column: ColumnSpec): string => CLAUSE.change(from, { ...column, name: to });
    // Only version 5 runs it without a type.
    if (!change.maybeText("columnDataType")) change.alter(CLAUSE.rename(from, to));
    else change.restate(clause, "columnDataType", { comment: change.maybeText("remarks") }, from);
  },
  modifyDataType: (change) => change.restate(CLAUSE.modify, "newDataType"),
  addNotNullConstraint: (change) => change.restate(CLAUSE.modify, "columnDataType", { nullable: false }),
  dropNotNullConstraint: (change) => change.restate(CLAUSE.modify, "columnDataType", { nullable: true }),
  addAutoIncrement: (change) => change.restate(CLAUSE.modify, "columnDataType", { autoIncrement: true }),
  setColumnRemarks: (change) =>
    change.restate(CLAUSE.modify, "columnDataType", { comment: change.maybeText("remarks") }),
  ...alike(["addDefaultValue", "dropDefaultValue"], (change) =>
    change.alter(CLAUSE.setDefault(change.text("columnName"), valueSql(change.element.attributes, "defaultValue"))),
  ),
  mergeColumns(change) {
    change.alter(CLAUSE.add({ name: change.text("finalColumnName"), type: change.type("finalColumnType") }));
    for (const key of ["column1Name", "column2Name"])
      change.alter(CLAUSE.drop(change.text(key)), "Liquibase's `mergeColumns` drops both of its sources.");
  },
  addPrimaryKey: (change) => change.alter(CLAUSE.addKey({ kind: "primary", parts: change.names("columnNames") })),
  dropPrimaryKey: (change) => change.alter(CLAUSE.dropPrimaryKey()),
  addUniqueConstraint: (change) =>
    change.alter(
      CLAUSE.addKey({
        kind: "unique",
        name: change.maybeText("constraintName"),
        parts: change.names("columnNames"),
      }),
    ),
  dropUniqueConstraint: (change) => change.alter(CLAUSE.dropIndex(change.text("constraintName"))),
  createIndex: (change) =>
    change.sender.createIndex(change.table(), {
      kind: change.is("unique") ? "unique" : "index",
      name: change.text("indexName"),
      parts: change.parts("column").map(indexPart),
    }),
  dropIndex: (change) => change.sender.dropIndex(change.table(), change.text("indexName")),
  addForeignKeyConstraint(change) {
    const actions = {
      onDelete: change.is("deleteCascade") ? "CASCADE" : change.maybeText("onDelete"),
      onUpdate: change.maybeText("onUpdate"),
    };
    const key = {
      name: change.maybeText("constraintName"),
      columns: change.names("baseColumnNames"),
      table: change.table("referenced"),
      references: change.names("referencedColumnNames"),
    };
    change.sender.alter(change.table("base"), CLAUSE.addForeignKey({ ...key, ...actions }));
  },
  dropForeignKeyConstraint: (change) =>
    change.sender.alter(change.table("base"), CLAUSE.dropForeignKey(change.text("constraintName"))),
  dropAllForeignKeyConstraints(change) {
    for (const { name } of change.sender.schema.table(change.table("base")).foreignKeys)
      change.sender.alter(change.table("base"), CLAUSE.dropForeignKey(name));
  },
  createView: (change) =>
    change.sender.send(
      change.is("fullDefinition")
        ? bodyOf(change, "selectQuery")
        : `CREATE ${change.is("replaceIfExists") ? "OR REPLACE " : ""}VIEW ${tableSql(change.text("viewName"))} AS ${bodyOf(change, "selectQuery").trim() || "SELECT …"}`,
    ),
  dropView: (change) => change.sender.send(`DROP VIEW ${tableSql(change.text("viewName"))}`),
  renameView: (change) => change.sender.renameTable(change.text("oldViewName"), change.text("newViewName")),
  dropProcedure: (change) => change.sender.send(`DROP PROCEDURE ${tableSql(change.text("procedureName"))}`),
  ...alike(["insert", "loadData", "loadUpdateData"], (change) => change.sender.write("insert", change.table())),
  update(change) {
    const computed = change.parts("column").flatMap((column): [string, string][] => {
      const sql = column.maybeText("valueComputed");
      return sql ? [[column.text("name"), sql]] : [];
    });
    change.sender.update(change.table(), new Map(computed));
  },
  delete: (change) =>
    change.element.attributes.where !== undefined || change.parts("where").length > 0
      ? change.sender.write("delete", change.table())
      : change.sender.send(`DELETE FROM ${tableSql(change.table())}`),
  // MySQL has no sequences.
  ...alike(
    wordSet(`tagDatabase output empty stop comment validCheckSum preConditions rollback modifySql
        createSequence alterSequence dropSequence renameSequence`),
    () => undefined,
  ),
});
