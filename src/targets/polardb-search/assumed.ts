import type { Verdict } from "../../rules/rule.js";
import type { TableChange } from "../../schema/change.js";
import { type Column, knownType, sameName } from "../../schema/table.js";
import type { ColumnType } from "../../schema/types.js";
import type { QualifiedName } from "../../sql/ast.js";
import type { ColumnUse, Reader } from "./reader.js";
import { TableMap } from "./table-map.js";

/** A view that may exist on a table that is older than the change, and would read all of it. */
export class AssumedView implements Reader {
  readonly link = null;
  vacated = false;
  readonly verdicts: Verdict[] = [];
  /** The table's name now. */
  current: QualifiedName;
  /** The old name of each renamed column, by its new lower-case name. */
  readonly oldNames = new Map<string, string>();
  private readonly newColumns = new Set<string>();
  private readonly vacatedColumns = new Set<string>();
  private readonly firstTypes = new Map<string, ColumnType | undefined>();

  constructor(readonly table: QualifiedName) {
    this.current = table;
  }

  use(name: string, column: Column | undefined): ColumnUse | undefined {
    const key = name.toLowerCase();
    if (this.newColumns.has(key)) return undefined;
    const type = this.firstTypes.has(key) ? this.firstTypes.get(key) : knownType(column);
    return { role: "selected", type, vacated: this.vacatedColumns.has(key) };
  }

  /** Names are freed before any is taken, since one statement may do both in either order. */
  advance(changes: readonly TableChange[], createsNew: boolean): void {
    const oldNames = changes.flatMap((change) =>
      change.kind === "rename-column" && !this.newColumns.has(change.name.toLowerCase())
        ? [[change.to.toLowerCase(), this.oldNames.get(change.name.toLowerCase()) ?? change.name] as const]
        : [],
    );
    for (const change of changes) {
      if (!("name" in change)) continue;
      const key = change.name.toLowerCase();
      if (change.kind === "modify-column" && !this.firstTypes.has(key))
        this.firstTypes.set(key, knownType(change.before));
      if (change.kind !== "drop-column" && (change.kind !== "rename-column" || sameName(change.name, change.to)))
        continue;
      if (!this.newColumns.delete(key)) this.vacatedColumns.add(key);
      this.oldNames.delete(key);
    }
    for (const [key, name] of oldNames) this.oldNames.set(key, name);
    for (const change of createsNew ? changes : []) {
      const renamedTo = change.kind === "rename-column" && !sameName(change.name, change.to) ? change.to : undefined;
      const key = change.kind === "add-column" && !change.duplicate ? change.after.key : renamedTo?.toLowerCase();
      if (key !== undefined && !this.vacatedColumns.has(key)) this.newColumns.add(key);
    }
  }
}

/** With nothing declared, every table is taken to be synced, except what the change itself creates. */
export class Assumption {
  /** Every assumed view that a verdict was given for. */
  readonly judged = new Set<AssumedView>();
  private readonly views = new TableMap<AssumedView | "new">();
  private readonly moved = new TableMap<AssumedView>();
  private readonly newDatabases = new Set<string>();

  /** In an audit, each file is a change of its own. */
  startChange(): void {
    this.views.clear();
    this.moved.clear();
    this.newDatabases.clear();
  }

  viewOn(table: QualifiedName): AssumedView | undefined {
    const known = this.views.get(table);
    if (known) return known === "new" ? undefined : known;
    const view = new AssumedView({ database: table.database, name: table.name });
    this.views.add(table, view);
    return view;
  }

  /** The view on a table that has given up this name. */
  vacatedAt(name: QualifiedName): AssumedView | undefined {
    const view = this.views.get(name);
    return view !== "new" && view?.vacated ? view : undefined;
  }

  markNew(table: QualifiedName): void {
    this.views.set(table, "new");
  }

  markNewDatabase(database: string): void {
    this.newDatabases.add(database.toLowerCase());
  }

  isNewDatabase(database: string): boolean {
    return this.newDatabases.has(database.toLowerCase());
  }

  /** Takes the changes that one statement makes to one table. */
  advance(changes: readonly TableChange[], createsNew: boolean): void {
    const first = changes[0];
    if (!first) return;
    if (first.kind === "create-table") {
      if (createsNew && !first.existed && !this.vacatedAt(first.table)) this.markNew(first.table);
      return;
    }
    const own = this.viewOn(first.table);
    const view = own ?? this.moved.get(first.table);
    view?.advance(changes, createsNew);
    for (const change of changes) {
      if (own && (change.kind === "drop-table" || change.kind === "rename-table")) own.vacated = true;
      if (change.kind !== "rename-table") continue;
      if (view) {
        view.current = change.to;
        this.moved.set(change.to, view);
      }
      if (createsNew && !this.vacatedAt(change.to)) this.markNew(change.to);
    }
  }
}
