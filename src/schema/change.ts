import { bare, type Span } from "../base/source.js";
import type { Clause, Option, PartitionOperation, QualifiedName } from "../sql/ast.js";
import { isGuess } from "./guesses.js";
import type { Column, ForeignKey, Index, Table } from "./table.js";

/** In these, an undefined `before` means that the history does not show the column or index. */
export type TableEffect =
  /** `doubted`: nothing has named it before, and it may have existed only because the history is partial. */
  | { kind: "create-table"; like: Table | undefined; existed: boolean; doubted?: boolean }
  /** `doubted`: `DROP TABLE IF EXISTS` of a table that nothing has named before. */
  | { kind: "drop-table"; doubted: boolean }
  | { kind: "rename-table"; to: Table }
  | { kind: "truncate" }
  /** `duplicate`: the table already has the column, so MySQL would refuse the clause. */
  | { kind: "add-column"; after: Column; duplicate: boolean }
  | { kind: "drop-column"; name: string; before: Column | undefined }
  | { kind: "rename-column"; name: string; to: string; before: Column | undefined }
  /** With no `keyword`, a conversion of the whole table changes it. */
  | { kind: "modify-column"; name: string; before: Column | undefined; after: Column; keyword?: "MODIFY" | "CHANGE" }
  | { kind: "column-attribute"; name: string }
  | { kind: "primary-key"; before: string[] | undefined; after: string[] | undefined }
  | { kind: "add-index"; after: Index }
  /** `after`: an index on the same columns that the statement leaves. */
  | { kind: "drop-index"; name: string; before: Index | undefined; after: Index | undefined }
  | { kind: "alter-index"; name: string }
  | { kind: "add-foreign-key"; after: ForeignKey }
  | { kind: "table-option"; option: Option }
  | { kind: "lifecycle-policy" }
  | { kind: "tablespace"; operation: "discard" | "import" }
  | {
      kind: "partition";
      operation: PartitionOperation | "repartition" | "remove";
      names: string[];
      /** LIST values that a reorganisation leaves without a partition. Undefined when the old ones are unknown. */
      lostValues: string[] | undefined;
    }
  | { kind: "other"; label: string };

/** `table` is the table before the statement, or the new one for `create-table`. */
export type TableChange = TableEffect & { table: Table; span: Span };

export type ChangeOfKind<Kind> = Extract<TableChange, { kind: Kind }>;

export type DatabaseChange =
  | { kind: "create-database"; database: string; guarded: boolean; table?: undefined; span: Span }
  | { kind: "drop-database"; database: string; guarded: boolean; tables: Table[]; table?: undefined; span: Span }
  | { kind: "drop-tablespace"; name: string; table?: undefined; span: Span };

export type Change = TableChange | DatabaseChange;

export const tableChange = (table: Table, span: Span, effect: TableEffect): TableChange => ({
  table,
  span: bare(span),
  ...effect,
});

/** Why MySQL would refuse a clause. */
export interface Conflict {
  clause: Clause | undefined;
  problem: "exists" | "missing";
  what: "table" | "column" | "index" | "constraint" | "partition";
  name: string;
}

/** Collects what resolving one statement against one table finds. */
export class Recorder {
  readonly changes: TableChange[] = [];
  readonly conflicts: Conflict[] = [];

  constructor(readonly before: Table) {}

  record(span: Span, effect: TableEffect): void {
    this.changes.push(tableChange(this.before, span, effect));
  }

  exists(clause: Clause | undefined, what: Conflict["what"], name: string): void {
    this.conflicts.push({ clause, problem: "exists", what, name });
  }

  /** Returns whether the clause still counts: a guard turns it off only where the table is fully known. */
  missing(clause: Clause, what: Conflict["what"], name: string): boolean {
    if (!this.before.complete) return true;
    if ("ifExists" in clause && clause.ifExists) return isGuess(this.before, name);
    this.conflicts.push({ clause, problem: "missing", what, name });
    return true;
  }
}

/** Gives an unqualified name the connection's database. */
export type Qualify = (name: QualifiedName) => QualifiedName;
