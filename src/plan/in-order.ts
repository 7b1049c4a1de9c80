import type { History } from "../migrations/history/history.js";
import { loadMigration, type MigrationFile } from "../migrations/history/load.js";
import type { Migration } from "../migrations/reader.js";
import type { Tree } from "../repo/tree.js";
import { baselineRuns, deployment, forward, type Plan, planFor, type Run } from "./plan.js";
import { snapshotRuns } from "./snapshots.js";

export interface InOrder {
  /** The baseline, and the migrations before the first that is under review. */
  merged: Run[];
  rest: Run[];
  reviewed: MigrationFile[];
}

/**
 * A history as it stands, up to its last migration under review. With none under review, all of it. `together`: those
 * under review are deployed at once.
 */
export async function runsInOrder(
  tree: Tree,
  history: History,
  isReviewed: (migration: Migration, index: number) => boolean,
  together: boolean,
): Promise<InOrder> {
  const result: InOrder = { merged: await baselineRuns(tree, history), rest: [], reviewed: [] };
  const { merged, rest, reviewed } = result;
  const callbacks: MigrationFile[] = [];
  const last = history.migrations.findLastIndex(isReviewed);
  for (const [index, migration] of history.migrations.slice(0, last < 0 ? undefined : last + 1).entries()) {
    const isNew = isReviewed(migration, index);
    if (migration.kind === "down" && !isNew) continue;
    const file = await loadMigration(tree, migration, history, !isNew);
    if (isNew) reviewed.push(file);
    if (migration.kind === "down") continue;
    if (!isNew) (rest.length > 0 ? rest : merged).push(forward(file, "history"));
    else if (together && rest.at(-1)?.origin === "new") rest.push({ ...forward(file, "new"), continues: true });
    else rest.push(...deployment([forward(file, "new")], callbacks));
    if (file.sets.some(({ always }) => always === "before")) callbacks.push(file);
  }
  return result;
}

/** A whole history, with every forward step under review. */
export async function planWhole(tree: Tree, history: History): Promise<Plan> {
  const { merged, rest } = await runsInOrder(tree, history, ({ kind }) => kind !== "down", false);
  return planFor(history, [...merged, ...rest, ...(await snapshotRuns(tree, history, [], true))]);
}
