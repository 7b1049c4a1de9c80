import type { Step } from "../../replay/step.js";
import type { TableChange } from "../../schema/change.js";
import type { Table } from "../../schema/table.js";
import { SHADOW_TABLE, TRASH_TABLE } from "../online-ddl.js";
import { TableMap } from "./table-map.js";

/** The tables and partitions that a logged DELETE has emptied, with no write since. */
export class Deletions {
  private readonly emptied = new TableMap<readonly string[]>();

  forget(): void {
    this.emptied.clear();
  }

  observe({ statement: { node }, settings, qualify, conditional, changes, unread }: Step): void {
    if (node.kind === "write" && node.verb === "DELETE") {
      const isLogged = settings.logsToBinlog && !settings.logsStatements;
      if (node.table && node.empties && isLogged && !conditional)
        this.emptied.add(
          qualify(node.table),
          node.empties.map((name) => name.toLowerCase()),
        );
    } else if (node.kind === "write" || node.kind === "rollback" || node.kind === "call" || unread) {
      // A trigger can carry any write to any table.
      this.forget();
    } else if (
      changes.some(
        (change) =>
          change.kind === "rename-table" ||
          (change.kind === "partition" && change.operation !== "drop" && change.operation !== "truncate"),
      )
    ) {
      this.forget();
    }
  }

  covers(table: Table, partitions: readonly string[]): boolean {
    const deletions = this.emptied.all(table);
    if (deletions.some((names) => names.length === 0)) return true;
    const wanted =
      partitions.length > 0 ? partitions : (table.partitioning?.partitions.map((partition) => partition.name) ?? []);
    return wanted.length > 0 && wanted.every((name) => deletions.some((names) => names.includes(name.toLowerCase())));
  }
}

export const mayBeShadow = (name: string): boolean => name.startsWith("_");

/** The copies that gh-ost and pt-online-schema-change alter in a table's place. */
export class Shadows {
  private readonly altered = new TableMap<TableChange[]>();

  observe(change: TableChange): void {
    if (!mayBeShadow(change.table.name)) return;
    if (change.kind === "create-table") {
      if (change.like && SHADOW_TABLE.exec(change.table.name)?.[1] === change.like.name)
        this.altered.set(change.table, []);
    } else if (change.kind === "drop-table" || change.kind === "rename-table") this.altered.delete(change.table);
    else this.altered.get(change.table)?.push(change);
  }

  /** If the statement swaps a copy in for its table: the table, and the copy's changes as if they were made to it. */
  cutOver(step: Step): { away: TableChange; inner: TableChange[] } | undefined {
    if (step.changes.length !== 2) return undefined;
    const [away, into] = step.changes;
    if (away?.kind !== "rename-table" || into?.kind !== "rename-table") return undefined;
    const { name, database } = away.table;
    const isSwap =
      TRASH_TABLE.exec(away.to.name)?.[1] === name &&
      SHADOW_TABLE.exec(into.table.name)?.[1] === name &&
      into.to.name === name;
    const inner = isSwap ? this.altered.get(into.table) : undefined;
    return (
      inner && {
        away,
        inner: inner.map((change) => ({ ...change, span: into.span, table: { ...change.table, name, database } })),
      }
    );
  }
}
