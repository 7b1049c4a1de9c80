import type { Clause, PartitionAction, PartitionDefinition, Partitioning } from "../sql/ast.js";
import { nameKey } from "../sql/names.js";
import { numberedPartitions } from "../sql/parser/partition.js";
import type { Recorder } from "./change.js";

export function resolvePartitions(
  recorder: Recorder,
  partitioning: Partitioning | undefined,
  clause: Clause & PartitionAction,
): Partitioning | undefined {
  const { operation, names, definitions } = clause;
  const old = partitioning?.partitions ?? [];
  const named = new Set(names.map(nameKey));
  const isNamed = (partition: PartitionDefinition): boolean => named.has(partition.key);

  // Scheduled jobs add partitions, so one that the history lacks may well exist and is no conflict.
  for (const { name, key } of operation === "add" ? definitions : []) {
    if (old.some((partition) => partition.key === key)) recorder.exists(clause, "partition", name);
  }
  const lostValues = operation === "reorganize" ? valuesLost(old.filter(isNamed), names.length, definitions) : [];
  recorder.record(clause, { kind: "partition", operation, names, lostValues });

  if (!partitioning) return undefined;
  let partitions = old;
  if (operation === "drop") partitions = old.filter((partition) => !isNamed(partition));
  else if (operation === "coalesce") partitions = old.slice(0, old.length - clause.amount);
  else if (operation === "reorganize") {
    const first = old.find(isNamed);
    partitions = old.flatMap((partition) => (partition === first ? definitions : isNamed(partition) ? [] : partition));
  } else if (operation === "add") {
    partitions = [...old, ...definitions, ...numberedPartitions(old.length, clause.amount)];
  }
  return { ...partitioning, partitions };
}

/** MySQL deletes the rows of a LIST value that the new partitions leave out, and logs nothing for them. */
function valuesLost(
  old: PartitionDefinition[],
  named: number,
  definitions: PartitionDefinition[],
): string[] | undefined {
  const kept = new Set(definitions.flatMap((partition) => partition.values ?? []));
  if (kept.size === 0 || kept.has("DEFAULT")) return [];
  if (old.length < named) return undefined;
  return old.flatMap((partition) => partition.values ?? []).filter((value) => !kept.has(value));
}
