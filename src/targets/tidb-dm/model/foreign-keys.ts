import type { Step } from "../../../replay/step.js";
import { mayBeSameTable, TableMap } from "../../../schema/identity.js";
import { type ForeignKey, findColumn, type Index, type SchemaView, type Table } from "../../../schema/table.js";
import type { Clause } from "../../../sql/ast.js";
import { NameSet, sameName } from "../../../sql/names.js";
import { type ClausePiece, tableBefore } from "./pieces.js";

/** A foreign key as TiDB holds it. */
export interface HeldKey {
  key: ForeignKey;
  /** Why TiDB still has it, if MySQL has dropped it. */
  left?: "constraint" | "name";
  /** False where it depends on whether an old statement reached TiDB by the binlog or by the first import. */
  isCertain: boolean;
}

/** Follows the keys that MySQL drops and TiDB keeps: by `DROP CONSTRAINT`, or under a name that TiDB did not give. */
export class TidbForeignKeys {
  private readonly left = new TableMap<HeldKey[]>();
  /** The unnamed keys that the change adds, by MySQL's names for them. */
  private readonly unnamed = new TableMap<NameSet>();

  /** What a clause leaves in TiDB. */
  findLeft(clause: Clause, table: Table, isNew = true): HeldKey | undefined {
    if (clause.kind !== "drop-constraint" || clause.of === "check") return undefined;
    const key = table.foreignKeys.find(({ name }) => sameName(name, clause.name));
    if (key && clause.of === "any") return { key, left: "constraint", isCertain: isNew };
    return key && !key.isNamed
      ? { key, left: "name", isCertain: this.unnamed.get(table)?.has(key.name) ?? false }
      : undefined;
  }

  /** The table's keys as a piece meets them. */
  heldAt({ before, start, clause, statement: { node } }: ClausePiece): HeldKey[] {
    const earlier = node.kind === "alter-table" ? node.clauses.filter((other) => other.start < clause.start) : [];
    return [
      ...before.foreignKeys.map((key) => ({ key, isCertain: true })),
      ...earlier.flatMap((other) => this.findLeft(other, start) ?? []),
      ...(this.left.get(start) ?? []),
    ];
  }

  track(step: Step): void {
    const { node } = step.statement;
    const isNew = step.origin !== "history";
    for (const change of step.changes) {
      if (change.kind === "drop-table") this.left.delete(change.table);
      if (change.kind === "add-foreign-key" && isNew && !change.after.isNamed)
        this.unnamed.set(change.table, (this.unnamed.get(change.table) ?? new NameSet()).add(change.after.name));
    }
    if (node.kind !== "alter-table") return;
    const table = tableBefore(step, node);
    const left = [
      ...(this.left.get(table) ?? []),
      ...node.clauses.flatMap((clause) => this.findLeft(clause, table, isNew) ?? []),
    ];
    // A column that is gone in MySQL was dealt with in TiDB too, or the task would not be running.
    if (left.length > 0)
      this.left.set(
        table,
        left.filter(({ key }) => key.columns.every((name) => findColumn(step.after, name))),
      );
  }
}

/** Whether an index starts with these columns, whole. */
export const serves = (index: Index, columns: readonly string[]): boolean =>
  columns.length > 0 &&
  columns.every((name, at) => sameName(index.parts[at]?.column, name) && !index.parts[at]?.prefix);

/** The foreign keys that point at a table. */
export const keysTo = (table: Table, schema: SchemaView): { child: Table; key: ForeignKey }[] =>
  schema
    .tables()
    .flatMap((child) =>
      child.foreignKeys
        .filter(({ parent }) => mayBeSameTable({ ...parent, database: parent.database ?? child.database }, table))
        .map((key) => ({ child, key })),
    );

/** Whether a foreign key, of the table or to it, goes by this index. */
export const servesKey = (index: Index, table: Table, schema: SchemaView): boolean =>
  table.foreignKeys.some(({ columns }) => serves(index, columns)) ||
  keysTo(table, schema).some(({ key }) => serves(index, key.parentColumns));
