import { wordSet } from "../../../base/collections.js";
import { code, listed } from "../../../base/text.js";
import type { Change } from "../../../schema/change.js";
import { sameType } from "../../../schema/types.js";
import { printName } from "../../../sql/print.js";
import { isMerged, matchingRoutes, routed } from "../links/scope.js";
import { removesRows } from "../model/aftermath.js";
import type { Downstream } from "../model/downstream.js";
import type { ClausePiece, Piece } from "../model/pieces.js";
import { caveat, DM_SOURCE, type DmRule, type DmRuling, leavesRows, pauses, sayAbout, TIDB_SOURCE } from "./common.js";

/** Routes, and tables that are merged into one. */
export const SHARD_RULES = {
  route: {
    ...pauses,
    id: "dm/route",
    title: "A table that two routes match",
    source: `${TIDB_SOURCE}/0854d246/pkg/util/regexpr-router/regexpr_router.go`,
    message: "{task} cannot route {table}, because {routes} both match it, and pauses.",
    remedy: "Choose a name that one route matches, or narrow the routes.",
    cases: {
      merged: {
        ...caveat,
        when: "Rows are removed from one of several tables that are routed into one",
        message: "{task} runs this on the merged table {target}, and drifts if that holds other tables' rows.",
        remedy: "Use `DELETE`, which removes only this table's rows.",
      },
    },
  },
  shard: {
    ...leavesRows,
    id: "dm/shard-merge",
    title: "A statement that shard merge ignores",
    source: `${DM_SOURCE}/syncer/ddl.go`,
    message: "{task} ignores this in {mode} shard mode, so it drifts: TiDB keeps the rows of {table}.",
    cases: {
      database: {
        when: "`ALTER DATABASE` in pessimistic mode",
        warns: false,
        message: "{task} ignores this in pessimistic shard mode.",
        remedy: "",
      },
      several: {
        ...pauses,
        when: "One statement renames several tables, or drops several in optimistic mode",
        message: "{task} pauses, because {mode} shard mode takes only one table in a statement.",
        remedy: "Write one statement for each table.",
      },
      rename: {
        ...pauses,
        when: "`RENAME TABLE` in optimistic mode",
        message: "{task} pauses, because optimistic shard mode cannot rename a table.",
        remedy: "Create the new table, and copy the rows with `INSERT … SELECT`.",
      },
      alterRename: {
        ...caveat,
        when: "`ALTER TABLE … RENAME TO` in optimistic mode",
        basis: "inferred",
        message: "{task} may pause: optimistic shard mode refuses `RENAME TABLE`, and this does the same.",
        remedy: "Create the new table, and copy the rows with `INSERT … SELECT`.",
      },
      strict: {
        ...pauses,
        when: "Strict optimistic mode meets a change that shards cannot make one at a time",
        message: "{task} pauses, because strict optimistic shard mode refuses to {what}.",
        remedy: "Add a new nullable column or index, move over to it, and drop the old one.",
      },
      ordered: {
        ...caveat,
        when: "Optimistic mode meets such a change, or pessimistic mode any change to a merged table",
        message:
          "{task} waits for every shard of {table} to run this, and pauses if they run their DDL in different orders.",
        remedy: "Run the migration on every shard before the next one.",
      },
      volatile: {
        ...caveat,
        when: "A new column's default is the time or a random value",
        basis: "documented",
        message: "{task} drifts: each shard and TiDB fill the new column's old rows with different values.",
        remedy: "Add the column with a constant default, and fill it with `UPDATE`.",
      },
    },
  },
} satisfies Record<string, DmRule>;

const VOLATILE = wordSet("CURRENT_TIMESTAMP NOW LOCALTIME LOCALTIMESTAMP RAND UUID");

export function judgeRoutes(piece: Piece, downstream: Downstream): DmRuling | undefined {
  const routes = matchingRoutes(downstream.link, piece.kind === "rename-table" ? piece.other : piece.table);
  if (routes.length < 2) return undefined;
  return sayAbout(downstream, piece)(SHARD_RULES.route, { routes: listed(routes.map((route) => code(route.name))) });
}

/** The ruling on a piece that shard merge keeps from TiDB. `tables` is how many the statement still names. */
export function judgeShardMode(piece: Piece, tables: number, downstream: Downstream): DmRuling | undefined {
  const { link } = downstream;
  const mode = link.shardMode;
  if (!mode) return undefined;
  const say = sayAbout(downstream, piece);
  const optimistic = mode === "optimistic";
  switch (piece.kind) {
    case "truncate":
      return say(SHARD_RULES.shard, { mode });
    case "drop-table":
      return say(SHARD_RULES.shard, { mode }, optimistic && tables > 1 ? "several" : undefined);
    case "database":
      if (piece.node.verb === "drop") return say(SHARD_RULES.shard, { mode });
      return piece.node.verb === "alter" && !optimistic ? say(SHARD_RULES.shard, {}, "database") : undefined;
    case "rename-table":
      if (optimistic) return say(SHARD_RULES.shard, {}, "rename");
      return tables > 1 ? say(SHARD_RULES.shard, { mode }, "several") : undefined;
    case "clause": {
      const what = link.strict ? conflictIn(piece) : undefined;
      return what ? say(SHARD_RULES.shard, { what }, "strict") : undefined;
    }
    default:
      return undefined;
  }
}

/** A catch in a piece that does reach a merged table. */
export function judgeMerge(piece: Piece, downstream: Downstream): DmRuling | undefined {
  const { link } = downstream;
  const say = sayAbout(downstream, piece);
  const merged = isMerged(link, piece.table);
  if (removesRows(piece) && piece.kind !== "database" && (merged || link.shardMode)) {
    return say(SHARD_RULES.route, { target: code(printName(routed(link, piece.table), String)) }, "merged");
  }
  if (!link.shardMode || piece.kind !== "clause") return undefined;
  const { clause } = piece;
  if (clause.kind === "add-column" && clause.column.default?.some((token) => VOLATILE.has(token.key))) {
    return say(SHARD_RULES.shard, {}, "volatile");
  }
  if (link.shardMode === "pessimistic") return merged ? say(SHARD_RULES.shard, {}, "ordered") : undefined;
  if (clause.kind === "rename-table") return say(SHARD_RULES.shard, {}, "alterRename");
  return conflictIn(piece) ? say(SHARD_RULES.shard, {}, "ordered") : undefined;
}

/** What a piece does that leaves shards with no schema in common until all have run it. */
function conflictIn({ clause, changes }: ClausePiece): string | undefined {
  if (clause.kind === "rename-index") return "rename an index";
  if (clause.kind === "column-default") return "change a default";
  return changes.map(changeConflict).find(Boolean);
}

function changeConflict(change: Change): string | undefined {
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
