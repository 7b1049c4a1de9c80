import { UsageError } from "../base/errors.js";
import type { History } from "../migrations/history.js";
import { below, normalise } from "../repo/paths.js";
import type { Tree } from "../repo/tree.js";
import { NOTICES } from "../rules/general.js";
import { makeNotice } from "../rules/rule.js";
import { runsInOrder } from "./in-order.js";
import { type Agenda, emptyAgenda, planFor } from "./plan.js";
import { snapshotRuns } from "./snapshots.js";

/** The position of the migration that `since` names, by its path, its file name or its folder's name. */
function positionIn({ migrations, folder }: History, since: string): number {
  const name = normalise(since);
  return migrations.findLastIndex(
    ({ path }) =>
      `/${path}`.endsWith(`/${name}`) ||
      below(path, folder.path).startsWith(`${name}/`) ||
      `/${path}`.endsWith(`/${name}.sql`),
  );
}

export const namesMigration = (histories: readonly History[], since: string): boolean =>
  histories.some((history) => positionIn(history, since) >= 0);

/** Every migration is judged, or those after `since`. A history that does not hold `since` is judged whole. */
export async function planAudit(tree: Tree, histories: readonly History[], since: string | undefined): Promise<Agenda> {
  if (since !== undefined && !namesMigration(histories, since))
    throw new UsageError(`since: ${since} is neither a migration's file name nor a git ref.`);
  const agenda = emptyAgenda(histories);
  for (const history of histories) {
    const start = since === undefined ? -1 : positionIn(history, since);
    const { merged, rest } = await runsInOrder(
      tree,
      history,
      ({ kind }, index) => kind !== "down" && index > start,
      false,
    );
    agenda.plans.push(planFor(history, [...merged, ...(await snapshotRuns(tree, history, rest, false)), ...rest]));
    for (const [path, { reason, warns }] of history.ignored)
      if (warns) agenda.notices.push({ ...makeNotice(NOTICES.ignored, path, 1, { reason }), level: "notice" });
  }
  return agenda;
}
