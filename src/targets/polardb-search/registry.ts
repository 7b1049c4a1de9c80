import { unique } from "../../collections.js";
import type { TableChange } from "../../schema/change.js";
import { mayBeSameDatabase, sameName } from "../../schema/table.js";
import type { QualifiedName } from "../../sql/ast.js";
import { type BindContext, bind, unknownNames } from "./bind.js";
import type { ViewDefinition } from "./definition.js";
import type { TableRead } from "./query/binding.js";
import { TableMap } from "./table-map.js";
import { SearchView } from "./view.js";

export interface Reading {
  view: SearchView;
  read: TableRead;
}

/** The views of one history, found by the tables that they read. */
export class Registry {
  readonly views: SearchView[] = [];
  private readonly byTable = new TableMap<SearchView>();

  constructor(
    private readonly context: BindContext,
    private readonly audit: boolean,
  ) {}

  add(definition: ViewDefinition, origin: SearchView["origin"], at: number): SearchView {
    const view = new SearchView(definition, bind(definition, this.context), this.context.catalog, origin, at);
    this.views.push(view);
    for (const read of view.binding.tables) this.byTable.add(read.name, view);
    return view;
  }

  live(name: string): SearchView[] {
    return this.views.filter((view) => view.droppedAt === undefined && sameName(view.name, name));
  }

  /** The live views that know a table by this name. */
  readings(table: QualifiedName): Reading[] {
    if (this.views.length === 0) return [];
    return this.near(table).flatMap((view) => {
      const named = (read: TableRead): boolean => table.name.includes("${") || sameName(read.name.name, table.name);
      const read = view.binding.tables.find(
        (one) => named(one) && mayBeSameDatabase(one.name.database, table.database),
      );
      return read ? { view, read } : [];
    });
  }

  /** Whether a live view knows a table by this name, in any database. */
  knows(name: string): boolean {
    return this.views.length > 0 && this.near({ database: undefined, name }).length > 0;
  }

  inDatabase(database: string): SearchView[] {
    const reads = (view: SearchView): boolean =>
      view.binding.tables.some((read) => mayBeSameDatabase(read.name.database, database));
    return this.views.filter((view) => view.droppedAt === undefined && reads(view));
  }

  /** Takes the changes that one statement makes to one table. */
  advance(changes: readonly TableChange[], reviewed: boolean, at: number): void {
    const first = changes[0];
    if (!first || this.views.length === 0) return;
    const to = changes.findLast((change) => change.kind === "rename-table")?.to;
    for (const view of unique([...this.near(first.table), ...(to ? this.near(to) : [])])) {
      view.advance(changes, reviewed);
      if (to) this.byTable.add(to, view);
      if (view.origin === "file" || view.origin === "added file") this.rebind(view, reviewed, at);
    }
  }

  private near(table: QualifiedName): SearchView[] {
    return unique(this.byTable.all(table)).filter((view) => view.droppedAt === undefined);
  }

  /** A view from a file has no place in the history. It dates from the start of the review, or from when all that it reads exists. */
  private rebind(view: SearchView, reviewed: boolean, at: number): void {
    const missing = unknownNames(view.binding).length;
    const followsHistory = !reviewed && view.breaks.length === 0;
    if (missing === 0 && !followsHistory) return;
    const binding = bind(view.definition, this.context);
    const known = (tables: readonly TableRead[]): number => tables.filter((read) => read.isKnown).length;
    const stillMissing = unknownNames(binding).length;
    if (!followsHistory && stillMissing >= missing && known(binding.tables) <= known(view.binding.tables)) return;
    view.binding = binding;
    view.newColumns.length = 0;
    if (stillMissing > 0 || !reviewed || !(this.audit || view.origin === "added file")) return;
    for (const { verdict } of view.verdicts) verdict.withdrawn = true;
    view.createdAt = at + 0.5;
  }
}
