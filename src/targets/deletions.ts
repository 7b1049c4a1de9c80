import type { Step } from "../replay/step.js";
import type { Change } from "../schema/change.js";
import { TableMap } from "../schema/identity.js";
import type { Table } from "../schema/table.js";
import type { Statement } from "../sql/ast.js";
import { NameSet } from "../sql/names.js";

const movesRows = (change: Change): boolean =>
  change.kind === "rename-table" ||
  (change.kind === "partition" && change.operation !== "drop" && change.operation !== "truncate");

const rollsBack = (node: Statement["node"]): boolean =>
  node.kind === "rollback" || (node.kind === "administration" && node.label === "XA ROLLBACK");

/** The tables and partitions that a logged DELETE has emptied, with no write since. */
export class Deletions {
  /** For each DELETE, the partitions that it names. */
  private readonly emptied = new TableMap<string[][]>();

  forget(): void {
    this.emptied.clear();
  }

  observe({ statement: { node }, settings, qualify, conditional, changes, unread, temporary }: Step): void {
    if (node.kind === "write" && node.verb === "DELETE") {
      const isLogged = settings.logsToBinlog && !settings.logsStatements;
      if (!node.tables[0] || !node.empties || !isLogged || conditional || temporary) return;
      const table = qualify(node.tables[0]);
      this.emptied.set(table, [...(this.emptied.get(table) ?? []), node.empties]);
    } else if (["write", "call"].includes(node.kind) || rollsBack(node) || unread || changes.some(movesRows)) {
      // A trigger can carry any write to any table.
      this.forget();
    }
  }

  /** The DELETE must have named the table just as this step does, or it may have meant another. */
  covers({ statement: { node }, qualify }: Step, table: Table, partitions: readonly string[]): boolean {
    const deletions = ("table" in node && this.emptied.get(qualify(node.table))) || [];
    if (deletions.some((names) => names.length === 0)) return true;
    const emptied = new NameSet(deletions.flat());
    const wanted = partitions.length > 0 ? partitions : (table.partitioning?.partitions.map(({ name }) => name) ?? []);
    return wanted.length > 0 && wanted.every((name) => emptied.has(name));
  }
}
