import type { ConnectionSettings, Step } from "../replay/step.js";
import type { Change, ChangeOfKind, TableChange } from "../schema/change.js";
import { TableMap } from "../schema/identity.js";
import type { Statement } from "../sql/ast.js";
import { NameSet, sameName } from "../sql/names.js";

/** What the binlog holds of a write. `partial rows` lack the columns that did not change. */
export type Logging = "rows" | "partial rows" | "statements" | "nothing";

export function loggingOf({ logsToBinlog, logsStatements, others }: ConnectionSettings): Logging {
  if (!logsToBinlog) return "nothing";
  if (logsStatements) return "statements";
  return /minimal/i.test(others.get("binlog_row_image") ?? "") ? "partial rows" : "rows";
}

/** The ways in which DDL removes or replaces the rows of a table that stays, with no row event. */
export type RowLoss =
  | "truncate"
  | "drop-partition"
  | "truncate-partition"
  | "exchange-partition"
  | "repair-partition"
  | "lost-list-values"
  | "unknown-list-values"
  | "import-tablespace"
  | "discard-tablespace"
  | "blackhole";

const LOSSES: Record<ChangeOfKind<"partition">["operation"], RowLoss | undefined> = {
  drop: "drop-partition",
  truncate: "truncate-partition",
  exchange: "exchange-partition",
  repair: "repair-partition",
  import: "import-tablespace",
  discard: "discard-tablespace",
  reorganize: "lost-list-values",
  add: undefined,
  coalesce: undefined,
  analyze: undefined,
  check: undefined,
  optimize: undefined,
  rebuild: undefined,
  repartition: undefined,
  remove: undefined,
};

export function findRowLoss(change: Change): RowLoss | undefined {
  if (change.kind === "truncate") return "truncate";
  if (change.kind === "table-option")
    return change.option.name === "ENGINE" && sameName(change.option.value, "BLACKHOLE") ? "blackhole" : undefined;
  if (change.kind !== "partition" && change.kind !== "tablespace") return undefined;
  // MySQL deletes the rows of a LIST value that no new partition takes.
  if (change.operation === "reorganize" && !change.lostValues) return "unknown-list-values";
  if (change.operation === "reorganize" && change.lostValues?.length === 0) return undefined;
  return LOSSES[change.operation];
}

const movesRows = (change: Change): boolean =>
  change.kind === "rename-table" ||
  (change.kind === "partition" && change.operation !== "drop" && change.operation !== "truncate");

const rollsBack = (node: Statement["node"]): boolean =>
  node.kind === "rollback" || (node.kind === "administration" && node.label === "XA ROLLBACK");

const REMOVALS = new Set<RowLoss | undefined>(["truncate", "drop-partition", "truncate-partition"]);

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

  /** Whether the rows that a change removes are gone already. The DELETE must have named the table just as this step does. */
  covers({ statement: { node }, qualify }: Step, change: TableChange): boolean {
    if (!REMOVALS.has(findRowLoss(change))) return false;
    const deletions = ("table" in node && this.emptied.get(qualify(node.table))) || [];
    if (deletions.some((names) => names.length === 0)) return true;
    const emptied = new NameSet(deletions.flat());
    const named = change.kind === "partition" ? change.names : [];
    const wanted = named.length > 0 ? named : (change.table.partitioning?.partitions.map(({ name }) => name) ?? []);
    return wanted.length > 0 && wanted.every((name) => emptied.has(name));
  }
}
