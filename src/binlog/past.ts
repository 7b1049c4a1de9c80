import type { TableChange } from "../schema/change.js";
import { TableMap } from "../schema/identity.js";
import { type Column, findColumn, type Table } from "../schema/table.js";
import type { QualifiedName } from "../sql/ast.js";
import { NameMap, NameSet } from "../sql/names.js";

/** What had a column's name at one time. Undefined where nothing did. */
export type Version = Column | undefined;

/** A change that redefines one column again and again must not cost the square of its length. */
const MOST_UNSETTLED = 20;

/**
 * The shapes that one table has had. A consumer learns a shape only from a row that is written in it. That is sure at a
 * migration's own write and after a deployment, and possible between any two statements.
 */
export class TablePast {
  /** Of the table that bears the name now: the earliest shape that is known, and the one before the change under review. */
  first: Table;
  beforeChange: Table | undefined;
  private readonly settledVersions = new NameMap<Version[]>();
  private readonly unsettledVersions = new NameMap<Version[]>();

  /** `isUnwritten`: the table is new, and no row can be in it yet. */
  constructor(
    table: Table,
    public isUnwritten = false,
  ) {
    this.first = table;
  }

  /** The versions of a column that rows were surely written in, oldest first. `table` is the table now. */
  settled(table: Table, column: string): readonly Version[] {
    return this.settledVersions.get(column) ?? [findColumn(table, column)];
  }

  /** The last of those, and each since then. Any of them may be the last that a consumer has seen. */
  unsettled(table: Table, column: string): readonly Version[] {
    return this.unsettledVersions.get(column) ?? [findColumn(table, column)];
  }

  advance(before: Table, after: Table, columns: Iterable<string>): void {
    if (this.isUnwritten) return;
    for (const name of columns) {
      const [last, ...since] = this.unsettled(before, name);
      if (!this.settledVersions.has(name)) this.settledVersions.set(name, [last]);
      this.unsettledVersions.set(name, [last, ...since.slice(-MOST_UNSETTLED), findColumn(after, name)]);
    }
  }

  /** Another table takes the name. The columns' versions stay, since its rows go where the old one's did. */
  passTo({ first, beforeChange }: Pick<TablePast, "first" | "beforeChange">): void {
    this.first = first;
    this.beforeChange = beforeChange;
  }

  settle(): void {
    this.isUnwritten = false;
    for (const [name, versions] of this.unsettledVersions) this.settledVersions.get(name)?.push(versions.at(-1));
    this.unsettledVersions.clear();
  }
}

function columnsOf(change: TableChange): string[] {
  if (change.kind === "add-column") return [change.after.name];
  if (change.kind === "rename-column") return [change.name, change.to];
  const isAboutOne =
    change.kind === "drop-column" || change.kind === "modify-column" || change.kind === "column-attribute";
  return isAboutOne ? [change.name] : [];
}

/** The past of each table of one history, by its name, since that decides where its rows go. */
export class Pasts {
  private readonly byTable = new TableMap<TablePast>();
  private readonly unsettled = new Set<TablePast>();
  private readonly dropped = new TableMap<Table>();

  of(table: Table): TablePast {
    return this.byTable.get(table) ?? new TablePast(table);
  }

  /** Takes the changes that one statement makes to one table, which leave it as `after`. */
  advance(changes: readonly TableChange[], before: Table, after: Table | undefined, isReviewed: boolean): void {
    const isCreated = changes.some((change) => change.kind === "create-table" && !change.existed);
    const former = isCreated ? this.dropped.get(before) : before;
    const past = this.keep(before, former ? this.of(former) : new TablePast(before, true));
    if (isCreated) past.passTo({ first: before, beforeChange: undefined });
    if (isReviewed) past.beforeChange ??= before;
    for (const change of changes)
      if (change.kind === "rename-table") this.keep(change.to, this.of(change.to)).passTo(past);
    if (changes.some(({ kind }) => kind === "drop-table" || kind === "rename-table")) this.dropped.set(before, before);
    if (!former || !after) return;
    const all = isCreated ? [...former.columns, ...after.columns].map(({ name }) => name) : changes.flatMap(columnsOf);
    past.advance(former, after, new NameSet(all));
  }

  private keep(table: Table, past: TablePast): TablePast {
    this.byTable.set(table, past);
    this.unsettled.add(past);
    return past;
  }

  /** A row is written to a table. */
  settle(table: QualifiedName): void {
    this.byTable.resolve(table)?.settle();
  }

  /** A deployment has ended. */
  settleAll(): void {
    for (const past of this.unsettled) {
      past.settle();
      past.beforeChange = undefined;
    }
    this.unsettled.clear();
  }
}
