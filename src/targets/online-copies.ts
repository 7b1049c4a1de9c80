import type { Step } from "../replay/step.js";
import type { TableChange } from "../schema/change.js";
import { TableMap } from "../schema/identity.js";
import { SHADOW_TABLE, TRASH_TABLE } from "./online-ddl.js";

/** The copies that gh-ost and pt-online-schema-change alter in a table's place. */
export class OnlineCopies {
  private readonly altered = new TableMap<TableChange[]>();

  observe(change: TableChange): void {
    if (!SHADOW_TABLE.test(change.table.name)) return;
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
