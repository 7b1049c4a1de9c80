import { isOneOf } from "../../../../base/collections.js";
import { code } from "../../../../base/text.js";
import { findPrimaryKey, type Table } from "../../../../schema/table.js";
import type { Clause, PartitionAction, Partitioning, PartitionOperation } from "../../../../sql/ast.js";
import { tokenize } from "../../../../sql/lexer.js";
import { fingerprint, tokensIn, unwrapped } from "../../../../sql/token.js";
import { isHashed } from "../../model/aftermath.js";
import type { Downstream } from "../../model/downstream.js";
import type { ClauseOf, ClausePiece } from "../../model/pieces.js";
import { CHECKED, type Feature, firstRelease } from "../../model/version.js";
import {
  caveat,
  type DmRule,
  type DmRuling,
  type DmSay,
  documented,
  drifts,
  EXECUTOR,
  pauses,
  refused,
  sayAbout,
} from "../common.js";
import { TABLE_RULES } from "./tables.js";

const NEW_PARTITIONS = "Create a new table with these partitions, copy the rows, and swap the names.";
const MOVE_ROWS = "Move or remove the rows with `INSERT … SELECT` and `DELETE`.";

export const PARTITION_RULES = {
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
        when: "It needs a later TiDB",
        basis: "documented",
        message: "{task} pauses, because {what} needs TiDB {version} or later.",
        remedy: `${NEW_PARTITIONS} Or upgrade TiDB.`,
      },
      method: {
        ...refused,
        when: "`REORGANIZE` on HASH or KEY partitions, or `EXCHANGE` on KEY partitions",
        message: "{task} pauses, because TiDB has no {what} for a table that is partitioned by {method}.",
        remedy: "{instead}",
      },
      otherRows: {
        ...drifts,
        checkedUpTo: CHECKED.main,
        when: "A KEY or LINEAR partition is truncated or exchanged",
        message:
          "{task} drifts: TiDB spreads the rows of {table} over its partitions in another way, so {what} hits other rows there.",
        remedy: MOVE_ROWS,
      },
      definitions: {
        ...refused,
        when: "The two tables of an `EXCHANGE` differ in an expression or in clustering",
        message:
          "{task} pauses, because TiDB exchanges only with a table of the same {aspect}, and that of {other} differs.",
        remedy: `Create {other} with \`LIKE\`. Or ${MOVE_ROWS.replace("Move or remove", "move")}`,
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

const RULE = PARTITION_RULES.partition;

function findNeeded(operation: PartitionOperation, method: string | undefined): Feature | undefined {
  if (isOneOf(operation, ["reorganize", "coalesce"]) || method === "KEY" || (method === "HASH" && operation === "add"))
    return "reorganizePartition";
  if (operation === "exchange") return "exchangePartition";
  return operation === "drop" && method === "LIST" ? "dropListPartition" : undefined;
}

/** TiDB has its own hash for KEY, and ignores LINEAR, which gives the same places only for a power of two. */
const isSpreadOtherwise = ({ method, linear, partitions: { length } }: Partitioning): boolean =>
  length > 1 && (method === "KEY" || (linear && !Number.isInteger(Math.log2(length))));

function findDifference(one: Table, other: Table, { unclustered }: Downstream): string | undefined {
  if (!one.complete || !other.complete) return undefined;
  const aspects: Record<string, (table: Table) => unknown> = {
    "generated columns": ({ columns }) => columns.map(({ generated }) => generated?.expression),
    "index expressions": ({ indexes }) =>
      indexes
        .flatMap(({ parts }) =>
          parts.flatMap(({ expression }) => (expression ? fingerprint(unwrapped(tokenize(expression.sql))) : [])),
        )
        .sort(),
    clustering: (table) => Boolean(findPrimaryKey(table)?.nonclustered || unclustered.get(table)),
  };
  return Object.entries(aspects).find(([, read]) => JSON.stringify(read(one)) !== JSON.stringify(read(other)))?.[0];
}

function judgeByMethod(
  { operation, names }: PartitionAction,
  words: string,
  piece: ClausePiece,
  say: DmSay,
): DmRuling | undefined {
  const { partitioning } = piece.before;
  if (!partitioning) return undefined;
  const facts = { what: code(`${operation.toUpperCase()} PARTITION`), method: partitioning.method };
  if (operation === "reorganize" && isHashed(partitioning))
    return say(RULE, { ...facts, instead: NEW_PARTITIONS }, "method");
  if (operation === "exchange" && partitioning.method === "KEY" && !words.endsWith("WITHOUT VALIDATION"))
    return say(RULE, { ...facts, instead: MOVE_ROWS }, "method");
  const isSome = names.length > 0 && names.length < partitioning.partitions.length;
  return isOneOf(operation, ["truncate", "exchange"]) && isSome && isSpreadOtherwise(partitioning)
    ? say(RULE, facts, "otherRows")
    : undefined;
}

export function judgePartition(clause: PartitionAction & Clause, piece: ClausePiece, downstream: Downstream): DmRuling {
  const say = sayAbout(downstream, piece);
  const { operation } = clause;
  const { before, other } = piece;
  const what = code(`${operation.toUpperCase()} PARTITION`);
  const words = fingerprint(tokensIn(piece.statement.tokens, clause));
  if (operation === "discard" || operation === "import") return say(TABLE_RULES.transportTablespace);
  if (operation === "analyze" || operation === "check") return say(RULE, {}, "analyze");
  if (operation === "optimize" || operation === "repair" || operation === "rebuild")
    return say(RULE, { what }, /PARTITION (LOCAL|NO_WRITE_TO_BINLOG) /.test(words) ? "unlogged" : "maintenance");
  const needed = findNeeded(operation, before.partitioning?.method);
  if (needed && !downstream.release.has(needed)) return say(RULE, { what, version: firstRelease(needed) }, "version");
  const ruling = judgeByMethod(clause, words, piece, say);
  if (ruling) return ruling;
  const aspect = other && findDifference(before, downstream.schema.lookUp(other), downstream);
  if (other && aspect) return say(RULE, { aspect, other: code(other.name) }, "definitions");
  const isStale = (operation === "add" || operation === "drop") && downstream.repartitioned.get(before);
  return say(RULE, {}, isStale ? "stale" : undefined);
}

export function judgePartitionBy(
  { partitioning }: ClauseOf<"partition-by">,
  { release }: Downstream,
  say: DmSay,
): DmRuling {
  const what = partitioning ? "`PARTITION BY` on an existing table" : "`REMOVE PARTITIONING`";
  if (!release.has("repartition")) return say(RULE, { what, version: firstRelease("repartition") }, "version");
  return say(RULE, {}, partitioning?.subpartitioned ? "subpartitions" : undefined);
}
