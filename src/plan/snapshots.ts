import { findDialectInPath, findDialectInSql } from "../migrations/dialects.js";
import { isSql } from "../migrations/file-kinds.js";
import { findNumberedRoot } from "../migrations/find/roots.js";
import type { History } from "../migrations/history/history.js";
import { describesSchema } from "../migrations/text/glance.js";
import { type Operation, sqlOperation } from "../replay/operation.js";
import { type Observer, Session } from "../replay/session.js";
import { basename, dirname, foldersAbove } from "../repo/paths.js";
import { filesIn, readSource, type Tree } from "../repo/tree.js";
import { doubted, type Table } from "../schema/table.js";
import { NameSet } from "../sql/names.js";
import type { Run } from "./plan.js";

/** Replays a file by itself, and gives the tables that it leaves. */
export function tablesIn(
  operations: readonly Operation[],
  database: string | undefined,
  step: Observer["step"] = () => undefined,
): Table[] {
  const session = new Session(database, { step, isReviewed: () => true });
  session.run({ operations, origin: "new" });
  return session.catalog.tables();
}

/** The files that may show a history's whole schema: its own snapshots, and the unnumbered SQL just above it. */
export function snapshotPaths(tree: Tree, { folder, snapshots }: History): string[] {
  const [parent, grandparent] = foldersAbove(folder.path);
  const above = [parent, grandparent === "." ? undefined : grandparent].flatMap((path) =>
    path && path !== folder.path ? filesIn(tree, path) : [],
  );
  const isLikely = (path: string): boolean =>
    isSql(path) && !findNumberedRoot(basename(path)) && !findDialectInPath(tree, dirname(path), path);
  // The first to show a table counts, and SQL shows it more exactly than code.
  return [...snapshots.filter(isSql), ...above.filter(isLikely), ...snapshots.filter((path) => !isSql(path))];
}

/**
 * Supplies the tables that a history does not create. `reviewed` are the runs that follow. `isCurrent`: the snapshot
 * shows the schema at this point. One that may already include the change says only what exists.
 */
export async function snapshotRuns(
  tree: Tree,
  history: History,
  reviewed: readonly Run[],
  isCurrent: boolean,
): Promise<Run[]> {
  const { reader, folder, settings } = history;
  const { baseline, database } = settings;
  if (baseline !== undefined) return [];
  const runs: Run[] = [];
  for (const path of snapshotPaths(tree, history)) {
    const source = await readSource(tree, path);
    if (isSql(path) && (!describesSchema(source.text) || findDialectInSql([source.text]))) continue;
    const operations = isSql(path)
      ? [sqlOperation(source)]
      : (await reader.read(source, folder)).flatMap(({ up }) => up);
    const created = tablesCreatedBy(reviewed, history);
    const tables = tablesIn(operations, database)
      .filter(({ name }) => !created.has(name))
      .map((table) => ({ ...(isCurrent ? table : doubted(table)), database }));
    runs.push({ source, origin: "history", operations: [], tables });
  }
  return runs;
}

function tablesCreatedBy(runs: readonly Run[], { reader }: History): NameSet {
  const created = new NameSet();
  const step: Observer["step"] = ({ statement: { node } }) =>
    void (node.kind === "create-table" && created.add(node.table.name));
  const session = new Session(undefined, { step, isReviewed: () => true });
  const state = reader.state?.start();
  for (const run of runs) session.run({ ...run, state });
  return created;
}
