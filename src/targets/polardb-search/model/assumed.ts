import type { TableChange } from "../../../schema/change.js";
import { TableMap } from "../../../schema/identity.js";
import { type Column, knownType } from "../../../schema/table.js";
import type { ColumnType } from "../../../schema/types.js";
import type { QualifiedName } from "../../../sql/ast.js";
import { NameMap, NameSet, sameName } from "../../../sql/names.js";
import type { ListedTables } from "./listed-tables.js";
import type { Draft } from "./state.js";
import type { ColumnUse, TableUse } from "./use.js";

/** A view that may exist on a table that is older than the change, and would read all of it. */
export class AssumedView implements TableUse {
  readonly link = null;
  vacated = false;
  readonly drafts: Draft[] = [];
  /** The table's name now. */
  current: QualifiedName;
  /** The old name of each renamed column, by its new one. */
  readonly oldNames = new NameMap<string>();
  private readonly newColumns = new NameSet();
  private readonly vacatedColumns = new NameSet();
  private readonly firstTypes = new NameMap<ColumnType | undefined>();

  constructor(readonly table: QualifiedName) {
    this.current = table;
  }

  use(name: string, column: Column | undefined): ColumnUse | undefined {
    if (this.newColumns.has(name)) return undefined;
    const type = this.firstTypes.has(name) ? this.firstTypes.get(name) : knownType(column);
    return { role: "selected", type, vacated: this.vacatedColumns.has(name) };
  }

  /** Names are freed before any is taken, since one statement may do both in either order. */
  advance(changes: readonly TableChange[]): void {
    const renames = changes.filter((change) => change.kind === "rename-column");
    const moves = renames.filter(({ name, to }) => !sameName(name, to));
    const oldNames = renames
      .filter(({ name }) => !this.newColumns.has(name))
      .map(({ name, to }) => ({ to, old: this.oldNames.get(name) ?? name }));
    for (const change of changes) {
      if (change.kind === "modify-column" && !this.firstTypes.has(change.name))
        this.firstTypes.set(change.name, knownType(change.before));
    }
    for (const { name } of [...moves, ...changes.filter((change) => change.kind === "drop-column")]) {
      if (!this.newColumns.delete(name)) this.vacatedColumns.add(name);
      this.oldNames.delete(name);
    }
    for (const { to, old } of oldNames) this.oldNames.set(to, old);
    const added = changes.flatMap((change) =>
      change.kind === "add-column" && !change.duplicate ? change.after.name : [],
    );
    for (const name of [...added, ...moves.map(({ to }) => to)])
      if (!this.vacatedColumns.has(name)) this.newColumns.add(name);
  }
}

/** With nothing declared, every table is taken to be synced, or every listed one, except what the change itself creates. */
export class Assumption {
  /** Every assumed view that a verdict was given for. */
  readonly judged = new Set<AssumedView>();
  readonly newDatabases = new NameSet();
  private readonly views = new TableMap<AssumedView | "new">();
  private readonly moved = new TableMap<AssumedView>();

  constructor(private readonly listed: ListedTables | undefined) {}

  startChange(): void {
    this.views.clear();
    this.moved.clear();
    this.newDatabases.clear();
  }

  viewOn(table: QualifiedName): AssumedView | undefined {
    if (this.listed && !this.listed.has(table)) return undefined;
    const known = this.views.get(table);
    if (known) return known === "new" ? undefined : known;
    const view = new AssumedView({ database: table.database, name: table.name });
    this.views.set(table, view);
    return view;
  }

  /** The view on a table that has given up this name. */
  vacatedAt(name: QualifiedName): AssumedView | undefined {
    const view = this.views.resolve(name);
    return view !== "new" && view?.vacated ? view : undefined;
  }

  markNew(table: QualifiedName): void {
    this.views.set(table, "new");
  }

  /** Takes the changes that one statement makes to one table. */
  advance(changes: readonly TableChange[]): void {
    const [first] = changes;
    if (!first) return;
    if (first.kind === "create-table") {
      if (!first.existed && !this.vacatedAt(first.table)) this.markNew(first.table);
      return;
    }
    const own = this.viewOn(first.table);
    const view = own ?? this.moved.get(first.table);
    view?.advance(changes);
    for (const change of changes) {
      if (own && (change.kind === "drop-table" || change.kind === "rename-table")) own.vacated = true;
      if (change.kind !== "rename-table") continue;
      if (view) {
        view.current = change.to;
        this.moved.set(change.to, view);
      }
      if (!this.vacatedAt(change.to)) this.markNew(change.to);
    }
  }
}
