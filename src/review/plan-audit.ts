import { UsageError } from "../errors.js";
import type { History } from "../migrations/history.js";
import { below, normalise } from "../repo/paths.js";
import type { Tree } from "../repo/tree.js";
import { type Plan, planInOrder } from "./plan.js";

/** The position of the migration that `since` names, by its path, its file name or its folder's name. */
function positionOf({ migrations, folder }: History, since: string): number {
  const name = normalise(since);
  return migrations.findLastIndex(
    ({ path }) =>
      `/${path}`.endsWith(`/${name}`) ||
      below(path, folder).startsWith(`${name}/`) ||
      `/${path}`.endsWith(`/${name}.sql`),
  );
}

export const namesMigration = (histories: readonly History[], since: string): boolean =>
  histories.some((history) => positionOf(history, since) >= 0);

/** Every migration is judged, or those after `since`. A history that does not hold `since` is judged whole. */
export async function planAudit(tree: Tree, histories: readonly History[], since: string | undefined): Promise<Plan[]> {
  if (since !== undefined && !namesMigration(histories, since))
    throw new UsageError(`since: ${since} is neither a migration's file name nor a git ref.`);
  const plans: Plan[] = [];
  for (const history of histories) {
    const start = since === undefined ? -1 : positionOf(history, since);
    plans.push((await planInOrder(tree, history, ({ kind }, index) => kind !== "down" && index > start)).plan);
  }
  return plans;
}
