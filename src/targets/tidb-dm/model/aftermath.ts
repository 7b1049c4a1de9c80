import { findRowLoss, type RowLoss } from "../../../binlog/rows.js";
import type { Change } from "../../../schema/change.js";
import type { Partitioning } from "../../../sql/ast.js";
import type { Piece } from "./pieces.js";
import { holds } from "./types.js";

/** `misfit`: later rows cannot be written. `rows`: rows that MySQL removed stay. */
export type Aftermath = "misfit" | "unknown" | "rows";

const WORST_FIRST: Aftermath[] = ["misfit", "unknown", "rows"];

/** What it does to TiDB's copy to leave out a piece, while the table's rows keep coming. */
export function findAftermath(piece: Piece): Aftermath | undefined {
  const all = piece.changes.map(changeAftermath);
  return WORST_FIRST.find((aftermath) => all.includes(aftermath));
}

function changeAftermath(change: Change): Aftermath | undefined {
  return findMisfit(change) ?? (findRowLoss(change) || isDrop(change) ? "rows" : undefined);
}

const isDrop = ({ kind }: Change): boolean => kind === "drop-table" || kind === "drop-database";

/** Such partitions have a place for every row. */
export const isHashed = (partitioning: Partitioning | undefined): boolean =>
  partitioning?.method === "HASH" || partitioning?.method === "KEY";

function findMisfit(change: Change): Aftermath | undefined {
  switch (change.kind) {
    case "create-database":
    case "rename-table":
    case "rename-column":
      return "misfit";
    case "create-table":
      return change.existed ? undefined : "misfit";
    case "add-column":
      // DM leaves generated columns out of the rows that it writes.
      return change.after.generated ? undefined : "misfit";
    case "drop-column": {
      const { before } = change;
      if (!before || before.doubtful) return "unknown";
      return before.nullable || before.default !== undefined || before.autoIncrement || before.generated
        ? undefined
        : "misfit";
    }
    case "modify-column": {
      const { before, after } = change;
      if (!before || before.doubtful) return "unknown";
      return holds(before.type, after.type) && (before.nullable || !after.nullable) ? undefined : "misfit";
    }
    case "drop-index":
      return change.before?.type === "unique" ? "misfit" : undefined;
    case "primary-key":
      return change.after ? undefined : "misfit";
    case "partition":
      if (change.operation !== "add" && change.operation !== "reorganize") return undefined;
      return isHashed(change.table.partitioning) ? undefined : "misfit";
    default:
      return undefined;
  }
}

/** The losses that DM repeats in TiDB. */
const REPEATED = new Set<RowLoss | undefined>([
  "truncate",
  "truncate-partition",
  "drop-partition",
  "exchange-partition",
]);

export const removesRows = ({ changes }: Piece): boolean =>
  changes.some((change) => isDrop(change) || REPEATED.has(findRowLoss(change)));
