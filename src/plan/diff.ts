import { Source } from "../base/source.js";
import { findHistories, requireMatches, requireUsedPrefixes, type Scan } from "../migrations/find/index.js";
import { findConventionalRoot } from "../migrations/find/roots.js";
import { arrangeHistory, foldersOf, type History, hasFiles } from "../migrations/history/history.js";
import { unreadFile } from "../migrations/history/load.js";
import { historyOfStrings } from "../migrations/history/strings-reader.js";
import { tablesCreatedIn } from "../migrations/text/glance.js";
import type { Unread } from "../replay/operation.js";
import type { Diff } from "../repo/diff.js";
import { dirname, isBelow } from "../repo/paths.js";
import { readText } from "../repo/tree.js";
import type { Notice } from "../rules/rule.js";
import { planSchemas } from "./declarative.js";
import { HistoryPlanner } from "./history-diff.js";
import { Lineages } from "./lineage.js";
import { findModelSchema, planModels } from "./models.js";
import { type Agenda, emptyAgenda, forward, isUnderReview } from "./plan.js";
import { leaveOut, Strays } from "./strays.js";

const OPAQUE: Unread = {
  cause: "file",
  detail: "it is a submodule or a link to a folder, and what changes in it is not known",
};

/** It overlaps a history, or is named like one. */
function mayHoldMigrations(path: string, scan: Scan, histories: readonly History[]): boolean {
  const overlaps = (folder: string): boolean => path === folder || isBelow(path, folder) || isBelow(folder, path);
  const folders = [...histories.filter(hasFiles).flatMap(foldersOf), ...scan.migrations.map((entry) => entry.path)];
  return (
    !scan.isExcluded(path) &&
    (folders.some(overlaps) || (scan.discovers && findConventionalRoot(`${path}/1.sql`) !== undefined))
  );
}

/** A deleted dump whose tables are mostly in the other schema files has been renamed or split. */
async function findMovedDumps(diff: Diff, dumps: readonly string[], schemas: readonly string[]): Promise<string[]> {
  const added = schemas.filter((path) => diff.status(path) === "added");
  const arrived = tablesCreatedIn((await Promise.all(added.map((path) => readText(diff.head, path)))).join("\n"));
  const moved: string[] = [];
  for (const path of dumps) {
    const own = [...tablesCreatedIn(await readText(diff.base, path))];
    if (own.filter((name) => arrived.has(name)).length * 2 >= own.length) moved.push(path);
  }
  return moved;
}

/** Reviews or lists each changed file that holds DDL and is in no history. It gives the scripts among them. */
async function planStrays(
  diff: Diff,
  scan: Scan,
  { base, head }: Record<"base" | "head", readonly History[]>,
  taken: ReadonlySet<string>,
  agenda: Agenda,
): Promise<History[]> {
  const strays = new Strays(diff, scan, head);
  const found = { schema: [] as string[], dump: [] as string[] };
  const scripts: History[] = [];
  for (const [path, status] of [...diff.statuses].filter(([file]) => !taken.has(file))) {
    const models = scan.discovers ? await findModelSchema(diff, path, [...base, ...head]) : undefined;
    const fate = models ? strays.findOmission(diff.base, path, "") : await strays.decide(path);
    if (models && !fate) agenda.plans.push(await planModels(diff, path, models));
    else if (fate === "schema" || fate === "dump") found[fate].push(path);
    else if (!fate || status === "deleted") continue;
    else if (fate === "strings") scripts.push(await historyOfStrings(diff.head, path));
    else if ("format" in fate) scripts.push(await arrangeHistory(diff.head, { path, ...fate }, dirname(path), [path]));
    else leaveOut(agenda, path, fate);
  }
  const schemas = [...found.schema, ...(await findMovedDumps(diff, found.dump, found.schema))];
  agenda.plans.push(...(await planSchemas(diff, schemas, agenda.notices)));
  return scripts;
}

/** Plans the review of a pull request, a push or a branch. `linkFiles` are no migrations. */
export async function planDiff(diff: Diff, scan: Scan, linkFiles: readonly string[]): Promise<Agenda> {
  const base = await findHistories(diff.base, scan);
  const mysqlFolders = new Set(base.filter(hasFiles).map(({ folder }) => folder.path));
  const head = await findHistories(diff.head, scan, { mysqlFolders });
  const opaque = diff.opaque.filter((path) => mayHoldMigrations(path, scan, head));
  if (opaque.length === 0) requireMatches([diff.base, diff.head], scan, [...base, ...head]);
  // The settings are the base's, so the change that mends them must get through.
  if (!diff.status(scan.configPath)) requireUsedPrefixes(scan, head);
  const agenda = emptyAgenda(head);
  const paths = (histories: History[]): string[] =>
    histories.flatMap(({ migrations }) => migrations.flatMap(({ path, includes = [] }) => [path, ...includes]));
  const taken = [
    ...paths(head).map((path) => diff.head.realPath(path)),
    ...paths(head),
    ...paths(base).filter((path) => diff.status(path) === "deleted"),
    ...linkFiles,
  ];
  const scripts = await planStrays(diff, scan, { base, head }, new Set(taken), agenda);

  const histories = head.filter(hasFiles);
  const lineages = new Lineages(diff, base, head);
  const continued = new Set<History | undefined>();
  for (const history of histories) {
    const lineage = lineages.trace(history);
    continued.add(lineage.former);
    agenda.plans.push(await new HistoryPlanner(history, lineage, diff, agenda.notices).plan(lineages.isGone));
  }
  // A history that is deleted whole has still run.
  for (const former of base.filter((history) => hasFiles(history) && !continued.has(history))) {
    const notices: Notice[] = [];
    const emptied = { ...former, migrations: [] };
    const planner = new HistoryPlanner(emptied, { former, predecessors: new Map() }, diff, notices);
    agenda.plans.push(await planner.plan(lineages.isGone));
    agenda.notices.push(...notices.slice(0, 1));
  }
  for (const history of scripts) {
    const { path } = history.settings;
    const predecessors = new Map(
      diff.status(path) === "added" ? [] : history.migrations.map((migration) => [path, migration]),
    );
    const plan = await new HistoryPlanner(history, { former: undefined, predecessors }, diff, []).plan(() => false);
    if (plan.runs.some(isUnderReview)) agenda.plans.push(plan);
    else leaveOut(agenda, path, { reason: "its edit adds nothing to what it does" });
  }
  for (const path of opaque)
    agenda.plans.push({ database: undefined, runs: [forward(unreadFile(new Source(path, ""), OPAQUE), "new")] });
  return agenda;
}
