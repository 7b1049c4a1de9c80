import type { Verdict } from "../../rules/rule.js";
import type { Catalog } from "../../schema/catalog.js";
import type { TableChange } from "../../schema/change.js";
import { knownType, mayBeSameTable, sameName } from "../../schema/table.js";
import type { ViewDefinition } from "./definition.js";
import type { Binding, TableRead } from "./query/binding.js";
import type { Reader } from "./reader.js";

/** One Search View in one history: what it was bound to, and what has happened to that since. */
export class SearchView {
  /** Verdicts on the statements under review, with the tick at which each was given. */
  readonly verdicts: { verdict: Verdict; at: number }[] = [];
  /** Columns that the change adds to its tables. */
  readonly newColumns: { read: TableRead; name: string }[] = [];
  droppedAt: number | undefined;
  /** Why it could never work. */
  defect: string | undefined;
  private readonly later = new Map<TableRead, Set<string>>();

  constructor(
    readonly definition: ViewDefinition,
    public binding: Binding,
    readonly catalog: Catalog,
    readonly origin: "history" | "change" | "file" | "added file",
    public createdAt: number,
  ) {}

  get name(): string {
    return this.definition.name;
  }

  get breaks(): SearchView["verdicts"] {
    return this.verdicts.filter(({ verdict }) => verdict.class === "disrupted" && !verdict.withdrawn);
  }

  readerOf(read: TableRead): Reader {
    return {
      link: this.name,
      vacated: read.vacated,
      use: (name, column) => {
        const key = name.toLowerCase();
        const use = read.columns.get(key);
        if (use || !read.unlisted || this.later.get(read)?.has(key)) return use;
        return { role: read.unlisted, type: knownType(column), vacated: false };
      },
    };
  }

  /** Takes the changes that one statement makes to one table, so that a rebuild knows where everything went. */
  advance(changes: readonly TableChange[], reviewed: boolean): void {
    const [first] = changes;
    for (const read of first ? this.binding.tables : []) {
      if (first && mayBeSameTable(read.current, first.table)) this.follow(read, changes, reviewed);
      // The view reads whatever has the name.
      const takesName = changes.some((change) =>
        change.kind === "create-table"
          ? mayBeSameTable(change.table, read.name)
          : change.kind === "rename-table" && mayBeSameTable(change.to, read.name),
      );
      if (takesName) read.current = read.name;
    }
  }

  private follow(read: TableRead, changes: readonly TableChange[], reviewed: boolean): void {
    const later = this.later.get(read) ?? new Set();
    this.later.set(read, later);
    const byCurrentName = new Map([...read.columns.values()].map((column) => [column.current?.toLowerCase(), column]));
    const arrivals: string[] = [];
    for (const change of changes) {
      if (change.kind === "drop-table" || change.kind === "rename-table") read.vacated = true;
      if (change.kind === "rename-table") read.current = { database: change.to.database, name: change.to.name };
      if (change.kind === "add-column" && !change.duplicate) {
        arrivals.push(change.after.name);
        if (reviewed && !read.columns.has(change.after.key)) this.newColumns.push({ read, name: change.after.name });
      }
      if (change.kind !== "drop-column" && change.kind !== "rename-column") continue;
      const key = change.name.toLowerCase();
      const column =
        byCurrentName.get(key) ??
        (read.unlisted && !later.has(key) ? read.read(change.name, read.unlisted) : undefined);
      const to = change.kind === "rename-column" ? change.to : undefined;
      if (column) {
        column.vacated ||= !sameName(to, change.name);
        column.current = to;
      } else if (to !== undefined) arrivals.push(to);
    }
    for (const name of arrivals) {
      const column = read.columns.get(name.toLowerCase());
      if (column) column.current = name;
      else later.add(name.toLowerCase());
    }
  }
}
