import { code, listed } from "../../../base/text.js";
import type { RowLoss } from "../../../binlog/rows.js";
import type { Rule, Ruling } from "../../../rules/rule.js";
import type { TableChange } from "../../../schema/change.js";
import { quoteIfNeeded } from "../../../sql/print.js";
import { caveat, documented, harmless, inferred, REBUILD, type ViewChange } from "./common.js";
import { TABLE_RULES } from "./tables.js";

const DELETE_CATCHES =
  "The DELETE must come first, since afterwards there is nothing left to log. It fires triggers and cascades, keeps AUTO_INCREMENT, and writes every row to the binlog.";

const emptied = {
  ...caveat,
  when: "An unconditional DELETE has just removed the same rows",
  message:
    "The DELETE before this reaches {view}, but rows written between the two statements would stay in its index.",
  remedy: "Stop writes to {table} while the migration runs.",
} as const;

/** DDL that may remove or replace rows with no row events. */
export const ROW_RULES = {
  truncate: {
    ...documented,
    id: "search/truncate",
    title: "TRUNCATE TABLE",
    class: "disrupted",
    message: "{view} keeps every row of {table} searchable, because it cannot see TRUNCATE.",
    remedy: `Use {deletion} instead, or rebuild the view. ${DELETE_CATCHES}`,
    cases: { emptied },
  },
  dropPartition: {
    ...documented,
    id: "search/drop-partition",
    title: "DROP PARTITION",
    class: "disrupted",
    message: "Dropping a partition of {table} leaves its rows searchable in {view}, because a view cannot see them go.",
    remedy: `Run {deletion} before it, or rebuild the view. ${DELETE_CATCHES}`,
    cases: { emptied },
  },
  truncatePartition: {
    ...documented,
    id: "search/truncate-partition",
    title: "TRUNCATE PARTITION",
    class: "disrupted",
    message:
      "Truncating a partition of {table} leaves its rows searchable in {view}, because a view cannot see them go.",
    remedy: `Use {deletion} instead, or rebuild the view. ${DELETE_CATCHES}`,
    cases: { emptied },
  },
  exchangePartition: {
    ...documented,
    id: "search/exchange-partition",
    title: "EXCHANGE PARTITION",
    class: "disrupted",
    message: "Exchanging a partition swaps rows of {table} with no row events, so {view} keeps the old ones.",
    remedy: "Move the rows with INSERT and DELETE, or rebuild the view.",
  },
  repairPartition: {
    ...documented,
    id: "search/repair-partition",
    title: "REPAIR PARTITION",
    class: "disrupted",
    message: "Repairing a partition can change rows of {table} with no row events, which {view} cannot see.",
    remedy: REBUILD,
  },
  reorganizePartition: {
    ...harmless,
    id: "search/reorganize-partition",
    title: "REORGANIZE PARTITION",
    message: "{view} keeps syncing: the rows of {table} only move between partitions.",
    cases: {
      losesValues: {
        when: "The new LIST partitions hold fewer values",
        class: "disrupted",
        basis: "inferred",
        message:
          "No new partition takes {values}, so MySQL deletes those rows of {table} with no row events, and they stay searchable in {view}.",
        remedy: "Keep the values, or delete their rows with `DELETE FROM` first, or rebuild the view.",
      },
      unknownValues: {
        ...caveat,
        when: "The old LIST values are unknown",
        message:
          "The migrations do not show the old partitions of {table}. Rows of a value that is left out would stay searchable in {view}.",
        remedy: "Check that the new partitions list every old value.",
      },
    },
  },
  partitionLayout: {
    ...harmless,
    id: "search/partition-layout",
    title: "Partition, repartition, add, merge, analyze, check, optimize or rebuild partitions",
    message: "{view} keeps syncing: no row of {table} changes.",
  },
  importTablespace: {
    ...documented,
    id: "search/import-tablespace",
    title: "IMPORT TABLESPACE",
    class: "disrupted",
    message: "Importing a tablespace replaces rows of {table} with no row events, which {view} cannot see.",
    remedy: "Load the rows with INSERT, or rebuild the view.",
  },
  discardTablespace: {
    ...inferred,
    id: "search/discard-tablespace",
    title: "DISCARD TABLESPACE",
    class: "disrupted",
    message: "Discarding a tablespace removes rows of {table} with no row events, so they stay searchable in {view}.",
    remedy: REBUILD,
  },
} satisfies Record<string, Rule>;

function judgeRemoval(rule: typeof ROW_RULES.truncate, change: TableChange, subject: ViewChange): Ruling {
  const partitions = change.kind === "partition" ? change.names : [];
  const scope = partitions.length > 0 ? ` PARTITION (${partitions.map(quoteIfNeeded).join(", ")})` : "";
  const deletion = code(`DELETE FROM ${quoteIfNeeded(subject.table.name)}${scope}`);
  return subject.wasEmptied ? subject.say(rule, { deletion }, "emptied") : subject.sayToWrite(rule, { deletion });
}

export function judgeLoss(loss: RowLoss, change: TableChange, subject: ViewChange): Ruling {
  switch (loss) {
    case "truncate":
      return judgeRemoval(ROW_RULES.truncate, change, subject);
    case "drop-partition":
      return judgeRemoval(ROW_RULES.dropPartition, change, subject);
    case "truncate-partition":
      return judgeRemoval(ROW_RULES.truncatePartition, change, subject);
    case "exchange-partition":
      return subject.sayToWrite(ROW_RULES.exchangePartition);
    case "repair-partition":
      return subject.say(ROW_RULES.repairPartition);
    case "import-tablespace":
      return subject.sayToWrite(ROW_RULES.importTablespace);
    case "discard-tablespace":
      return subject.say(ROW_RULES.discardTablespace);
    case "blackhole":
      return subject.say(TABLE_RULES.table, {}, "blackhole");
    case "unknown-list-values":
      return subject.say(ROW_RULES.reorganizePartition, {}, "unknownValues");
    case "lost-list-values": {
      const values = (change.kind === "partition" && change.lostValues) || [];
      return subject.sayToWrite(ROW_RULES.reorganizePartition, { values: listed(values.map(code)) }, "losesValues");
    }
  }
}
