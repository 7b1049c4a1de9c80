import { bare, type Span } from "../../base/source.js";
import type { BinlogEvent } from "../../binlog/event.js";
import type { Sees } from "../../links/standing.js";
import { tableKey } from "../../schema/identity.js";
import type { Table } from "../../schema/table.js";
import type { QualifiedName } from "../../sql/ast.js";
import { nameKey } from "../../sql/names.js";
import type { Watcher } from "../../targets/target.js";

const columnKey = (table: QualifiedName, column: string): string => `${tableKey(table)}\0${nameKey(column)}`;

/** What the migrations under review touch, whatever the link. */
export class Touched {
  /** By id: the steps that would matter to some link whose name is not known. */
  readonly steps = new Map<number, Span>();
  /** The tables that they change, as those were at first. */
  readonly tables = new Map<string, Table>();
  private readonly added = new Set<string>();

  watch(_database: string | undefined, _binlog: unknown, sees: Sees): Watcher {
    return { meet: (event) => this.note(event, sees) };
  }

  private note(event: BinlogEvent, sees: Sees): void {
    const { step } = event;
    if (event.kind === "statement" || step.deferred) return;
    if (sees(null)) this.steps.set(step.id, bare(step.statement));
    if ("table" in event && !this.tables.has(tableKey(event.table)))
      this.tables.set(tableKey(event.table), event.table);
    if (event.kind === "add-column") this.added.add(columnKey(event.table, event.change.after.name));
    if (event.kind === "rename-column") this.added.add(columnKey(event.table, event.change.to));
    if (event.kind === "create-table")
      for (const { name } of event.table.columns) this.added.add(columnKey(event.table, name));
  }

  isNew(table: QualifiedName, column: string): boolean {
    return this.added.has(columnKey(table, column));
  }
}
