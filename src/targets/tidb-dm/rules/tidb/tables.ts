import { wordSet } from "../../../../base/collections.js";
import { code } from "../../../../base/text.js";
import type { Clause, Option, PartitionAction } from "../../../../sql/ast.js";
import { tokensIn } from "../../../../sql/token.js";
import type { Downstream } from "../../model/downstream.js";
import type { ClausePiece } from "../../model/pieces.js";
import { caveat, type DmRule, type DmRuling, documented, EXECUTOR, pauses, type Say } from "../common.js";
import { tableCharsetChange } from "./charsets.js";

const ELSEWHERE = "Or have the task's owner filter it out first.";

export const TABLE_RULES = {
  tableOption: {
    ...pauses,
    id: "dm/table-option",
    title: "A table option or rebuild that TiDB lacks",
    source: EXECUTOR,
    message: "{task} pauses, because it cannot apply {what} on TiDB.",
    remedy: `Leave it out. \`ENGINE = InnoDB\` rebuilds a table without the pause. ${ELSEWHERE}`,
  },
  transportTablespace: {
    ...pauses,
    id: "dm/transport-tablespace",
    title: "Discard or import a tablespace",
    source: EXECUTOR,
    message: "{task} pauses, because TiDB has no tablespaces. The rows that come or go are not in the binlog either.",
    remedy: "Move the rows with `DELETE` and `INSERT … SELECT`.",
  },
  partition: {
    ...documented,
    id: "dm/partition",
    title: "Change partitions",
    source: EXECUTOR,
    basis: "source",
    cases: {
      analyze: { when: "`ANALYZE` or `CHECK PARTITION`", class: "skipped", message: "DM does not send this to TiDB." },
      maintenance: {
        ...pauses,
        when: "`OPTIMIZE`, `REPAIR` or `REBUILD PARTITION`",
        message: "{task} pauses, because TiDB rejects {what}.",
        remedy: "Add `NO_WRITE_TO_BINLOG` after `PARTITION`, or use `OPTIMIZE TABLE`, which DM skips.",
      },
      unlogged: {
        when: "The same with `NO_WRITE_TO_BINLOG`",
        class: "skipped",
        message: "MySQL keeps this out of the binlog, so DM never sees it.",
      },
      version: {
        ...pauses,
        when: "TiDB is older than 6.5 (`EXCHANGE`), 7.1 (`REORGANIZE`, `COALESCE`) or 7.5 (`PARTITION BY`, `REMOVE`)",
        basis: "documented",
        message: "{task} pauses, because {what} needs TiDB {version} or later.",
        remedy: "Create a new table with these partitions, copy the rows, and swap the names. Or upgrade TiDB.",
      },
      stale: {
        ...caveat,
        when: "`ADD` or `DROP PARTITION` follows a `REORGANIZE` or `PARTITION BY`",
        message: "{task} may pause, because its own record of {table} misses the earlier repartitioning.",
        remedy: "Have the task's owner run `binlog-schema update` for the table first.",
      },
      subpartitions: {
        ...caveat,
        when: "It has subpartitions",
        basis: "documented",
        message:
          "{task} carries on, but TiDB does not support subpartitions, so {table} is laid out differently there.",
        remedy: "Use one level of partitions.",
      },
    },
  },
} satisfies Record<string, DmRule>;

const ALTERABLE_OPTIONS = wordSet("ENGINE COMMENT AUTO_INCREMENT CHARSET COLLATE");

const REFUSED_CLAUSES = wordSet("FORCE SECONDARY_LOAD SECONDARY_UNLOAD");

const FIRST_RELEASES: Record<string, string> = { exchange: "6.5", reorganize: "7.1", coalesce: "7.1" };

export function judgeOptions(options: readonly Option[], piece: ClausePiece, say: Say): DmRuling | undefined {
  const refused = options.find((option) => !ALTERABLE_OPTIONS.has(option.name));
  return refused ? say(TABLE_RULES.tableOption, { what: code(refused.name) }) : tableCharsetChange(piece, say);
}

export const judgeOther = (label: string, say: Say): DmRuling | undefined =>
  REFUSED_CLAUSES.has(label) ? say(TABLE_RULES.tableOption, { what: code(label) }) : undefined;

export function judgePartition(
  clause: PartitionAction & Clause,
  piece: ClausePiece,
  downstream: Downstream,
  say: Say,
): DmRuling {
  const { operation } = clause;
  const what = code(`${operation.toUpperCase()} PARTITION`);
  if (operation === "discard" || operation === "import") return say(TABLE_RULES.transportTablespace);
  if (operation === "analyze" || operation === "check") return say(TABLE_RULES.partition, {}, "analyze");
  if (operation === "optimize" || operation === "repair" || operation === "rebuild") {
    const unlogged = /^(LOCAL|NO_WRITE_TO_BINLOG)$/.test(tokensIn(piece.statement.tokens, clause)[2]?.key ?? "");
    return say(TABLE_RULES.partition, { what }, unlogged ? "unlogged" : "maintenance");
  }
  const version = FIRST_RELEASES[operation];
  if (version && !downstream.since(version)) return say(TABLE_RULES.partition, { what, version }, "version");
  const isStale = (operation === "add" || operation === "drop") && downstream.repartitioned.get(piece.before);
  return say(TABLE_RULES.partition, {}, isStale ? "stale" : undefined);
}

export function judgePartitionBy(
  clause: Extract<Clause, { kind: "partition-by" }>,
  { since }: Downstream,
  say: Say,
): DmRuling {
  const what = clause.partitioning ? "`PARTITION BY` on an existing table" : "`REMOVE PARTITIONING`";
  if (!since("7.5")) return say(TABLE_RULES.partition, { what, version: "7.5" }, "version");
  return say(TABLE_RULES.partition, {}, clause.partitioning?.subpartitioned ? "subpartitions" : undefined);
}
