import type { Span } from "../base/source.js";
import type { Step } from "../replay/step.js";
import type { ChangeOfKind, TableChange } from "../schema/change.js";
import type { SchemaView, Table } from "../schema/table.js";
import type { QualifiedName } from "../sql/ast.js";
import type { Copy, CopyEnd } from "./copies.js";
import type { Age, TableLife } from "./lifetimes.js";
import type { TablePast } from "./past.js";
import type { Logging, RowLoss } from "./rows.js";

export interface AtStep {
  step: Step;
  span: Span;
}

export interface AtTable extends AtStep {
  /** As it was before the statement, or the new one. */
  table: Table;
  age: Age;
  life: TableLife;
  past: TablePast;
}

export interface AtChange extends AtTable {
  /** The table as the statement leaves it, if it does. */
  after: Table | undefined;
  /** All that the statement does to the table. */
  siblings: readonly TableChange[];
}

/** What each kind of event holds, where it stands for one change to a table. */
export interface ChangeEvents {
  "create-table": { change: ChangeOfKind<"create-table"> };
  "drop-table": { change: ChangeOfKind<"drop-table"> };
  /** `taken`: the new name, and what had it before. */
  "rename-table": { change: ChangeOfKind<"rename-table">; taken: AtTable };
  "add-column": { change: ChangeOfKind<"add-column"> };
  "drop-column": { change: ChangeOfKind<"drop-column"> };
  "rename-column": { change: ChangeOfKind<"rename-column"> };
  "modify-column": { change: ChangeOfKind<"modify-column"> };
  /** A column's default or visibility. */
  "set-attribute": { change: ChangeOfKind<"column-attribute"> };
  /** `wasEmptied`: a logged DELETE has just removed the same rows. */
  "lose-rows": { change: TableChange; loss: RowLoss; wasEmptied: boolean };
  /** A foreign key will change rows with no row event. */
  "add-cascade": { change: TableChange; action: string };
  /** A key, an index, an option or a layout: no column's name or type changes, and no row. */
  "keep-shape": { change: TableChange };
}

export type ChangeEvent<Kind extends keyof ChangeEvents = keyof ChangeEvents> = {
  [Each in Kind]: { kind: Each } & AtChange & ChangeEvents[Each];
}[Kind];

export interface Events extends ChangeEvents {
  /** Text that is logged, and that a consumer's parser meets whatever table it is about. */
  statement: object;
  /** A view, routine, trigger or event. */
  object: object;
  /** All that one statement does to a table, before its single changes. */
  "alter-table": AtTable & { changes: readonly TableChange[]; after: Table };
  /** An altered copy takes the table's place. Unless the step has `runWith`, the migration spells that out. */
  "online-swap": AtTable & { change: TableChange; shadow: QualifiedName };
  /**
   * `contents` says whether `drops` are all its tables. `new`: the change made it. `perhaps none`: a first migration
   * clears the way for its own CREATE DATABASE.
   */
  "drop-database": {
    database: string;
    contents: "new" | "known" | "unknown" | "perhaps none";
    drops: ChangeEvent<"drop-table">[];
  };
  /** A change that is made with `sql_log_bin` off. */
  unlogged: { hidden: ChangeEvent };
  /** Rows that are not logged whole. */
  write: AtTable & { logging: Exclude<Logging, "rows"> };
  /** Values go from some columns into another. */
  copy: { copy: Copy; schema: SchemaView };
  /** A table's rows are now written under another name. `findEnd` says what was copied into a column. */
  "hand-over": { table: Table; successor: Table; schema: SchemaView; findEnd(column: string): CopyEnd | undefined };
}

/** A change as any consumer of the binlog meets it. */
export type BinlogEvent<Kind extends keyof Events = keyof Events> = {
  [Each in Kind]: Each extends keyof ChangeEvents ? ChangeEvent<Each> : { kind: Each } & AtStep & Events[Each];
}[Kind];
