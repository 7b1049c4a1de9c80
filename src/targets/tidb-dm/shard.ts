import { wordSet } from "../../collections.js";
import type { Change } from "../../schema/change.js";
import { sameType } from "../../schema/types.js";
import { printName } from "../../sql/print.js";
import { code } from "../../text.js";
import type { ClausePiece, Piece } from "./pieces.js";
import type { DmVerdict, Say } from "./rules/common.js";
import { RULES } from "./rules/index.js";
import type { TaskLink } from "./task/link.js";
import { isMerged, routed } from "./task/scope.js";

const VOLATILE = wordSet("CURRENT_TIMESTAMP NOW LOCALTIME LOCALTIMESTAMP RAND UUID");

/** The verdict for a piece that shard merge keeps from TiDB. `tables` is how many the statement still names. */
export function stoppedByShardMode(piece: Piece, tables: number, link: TaskLink, say: Say): DmVerdict | undefined {
  const mode = link.shardMode;
  if (!mode) return undefined;
  const optimistic = mode === "optimistic";
  switch (piece.kind) {
    case "truncate":
      return say(RULES.shard, { mode });
    case "drop-table":
      return say(RULES.shard, { mode }, optimistic && tables > 1 ? "several" : undefined);
    case "database":
      if (piece.node.verb === "drop") return say(RULES.shard, { mode });
      return piece.node.verb === "alter" && !optimistic ? say(RULES.shard, {}, "database") : undefined;
    case "rename-table":
      if (optimistic) return say(RULES.shard, {}, "rename");
      return tables > 1 ? say(RULES.shard, { mode }, "several") : undefined;
    case "clause": {
      const what = link.strict ? conflictIn(piece) : undefined;
      return what ? say(RULES.shard, { what }, "strict") : undefined;
    }
    default:
      return undefined;
  }
}

/** A catch in a piece that does reach a merged table. */
export function mergeCaveat(piece: Piece, link: TaskLink, say: Say): DmVerdict | undefined {
  if (!link.shardMode && link.routes.length === 0) return undefined;
  const merged = isMerged(link, piece.table);
  if (removesRows(piece) && (merged || link.shardMode)) {
    return say(RULES.route, { target: code(printName(routed(link, piece.table), String)) }, "merged");
  }
  if (!link.shardMode || piece.kind !== "clause") return undefined;
  const { clause } = piece;
  if (clause.kind === "add-column" && clause.column.default?.some((token) => VOLATILE.has(token.key))) {
    return say(RULES.shard, {}, "volatile");
  }
  if (link.shardMode === "pessimistic") return merged ? say(RULES.shard, {}, "ordered") : undefined;
  if (clause.kind === "rename-table") return say(RULES.shard, {}, "alterRename");
  return conflictIn(piece) ? say(RULES.shard, {}, "ordered") : undefined;
}

const removesRows = ({ changes }: Piece): boolean =>
  changes.some((change) =>
    /^(truncate|drop|drop-table)$/.test(change.kind === "partition" ? change.operation : change.kind),
  );

/** What a piece does that leaves shards with no schema in common until all have run it. */
function conflictIn({ clause, changes }: ClausePiece): string | undefined {
  if (clause.kind === "rename-index") return "rename an index";
  if (clause.kind === "column-default") return "change a default";
  return changes.map(conflictOf).find(Boolean);
}

function conflictOf(change: Change): string | undefined {
  if (change.kind === "rename-column") return "rename a column";
  if (change.kind === "add-column") {
    return change.after.nullable || change.after.default !== undefined
      ? undefined
      : "add a `NOT NULL` column without a default";
  }
  if (change.kind !== "modify-column") return undefined;
  const { before, after } = change;
  if (!before || before.doubtful || !sameType(before.type, after.type)) return "change a column's type";
  return before.default === after.default ? undefined : "change a default";
}
