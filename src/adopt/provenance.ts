import type { Step } from "../replay/step.js";
import { clauseTitle } from "../review/clause.js";
import { Listing } from "../review/listing.js";
import type { TableChange } from "../schema/change.js";
import { TableMap } from "../schema/identity.js";
import type { Column, Table } from "../schema/table.js";
import { NameSet, sameName } from "../sql/names.js";

/** One statement that made or changed a table. */
export interface Milestone {
  file: string;
  line: number;
  change: string;
  /** The column's name now, for a change to one column. `*` is the table's creation or rename, which concerns all. */
  column: string | undefined;
}

/** The statements behind each table of one history, followed through renames. */
export class Provenance {
  private readonly byTable = new TableMap<Milestone[]>();
  /** The columns that came with the table, by their names now. */
  private readonly original = new TableMap<NameSet>();

  of(table: Table, column: Column | undefined): Milestone[] {
    const all = this.byTable.get(table) ?? [];
    if (!column) return all;
    const own = (milestone: Milestone): boolean => sameName(milestone.column, column.name);
    const start = this.original.get(table)?.has(column.name) ? 0 : all.findIndex(own);
    return all.slice(Math.max(0, start)).filter((milestone) => own(milestone) || milestone.column === "*");
  }

  note(step: Step): void {
    if (step.deferred) return;
    const listing = new Listing(step);
    for (const change of step.changes) {
      if (!change.table || (change.kind === "create-table" && change.existed)) continue;
      const { table, span } = change;
      if (change.kind === "create-table") {
        this.byTable.set(table, []);
        this.original.set(table, new NameSet(table.columns.map(({ name }) => name)));
      }
      const [past, original] = [this.byTable.get(table) ?? [], this.original.get(table) ?? new NameSet()];
      if (change.kind === "rename-column" || change.kind === "drop-column") {
        const to = change.kind === "rename-column" ? change.to : undefined;
        for (const milestone of past) if (sameName(milestone.column, change.name)) milestone.column = to;
        if (original.delete(change.name) && to) original.add(to);
      }
      const milestone = {
        file: listing.source.path,
        line: listing.range(span).line,
        change: (change.kind === "create-table" && listing.mainChangeAt(span)?.title) || clauseTitle(listing, span),
        column: columnOf(change),
      };
      if (JSON.stringify(past.at(-1)) !== JSON.stringify(milestone)) past.push(milestone);
      const name = change.kind === "rename-table" ? change.to : table;
      this.byTable.set(name, past);
      this.original.set(name, original);
    }
  }
}

function columnOf(change: TableChange): string | undefined {
  switch (change.kind) {
    case "create-table":
    case "rename-table":
      return "*";
    case "add-column":
    case "modify-column":
      return change.after.name;
    case "rename-column":
      return change.to;
    case "column-attribute":
      return change.name;
    default:
      return undefined;
  }
}
