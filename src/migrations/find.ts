import { UsageError } from "../errors.js";
import { basename } from "../repo/paths.js";
import type { Tree } from "../repo/tree.js";
import { discoverFolders } from "./discover.js";
import type { History, HistorySettings } from "./history.js";
import { locate } from "./locate.js";

export interface Search {
  migrations: readonly HistorySettings[];
  formerMigrations: readonly HistorySettings[];
  discovers: boolean;
}

const hasFiles = ({ migrations, baseline }: History): boolean => migrations.length > 0 || baseline !== undefined;

/** A folder that is kept by a `.gitkeep` waits for its first migration. */
function isPlaceholder(tree: Tree, path: string): boolean {
  const files = tree.list(path);
  return files.length > 0 && files.every((file) => basename(file).startsWith("."));
}

export async function findHistories(
  tree: Tree,
  { migrations, formerMigrations, discovers }: Search,
): Promise<History[]> {
  const histories: History[] = [];
  for (const settings of formerMigrations) histories.push(...(await locate(tree, settings)).filter(hasFiles));
  for (const settings of migrations) {
    const found = await locate(tree, settings);
    if (!found.some(hasFiles) && !isPlaceholder(tree, settings.path))
      throw new UsageError(
        `migrations: ${settings.path} matches no migration. Give a folder or a glob, from the repository's root.`,
      );
    histories.push(...found);
  }
  if (!discovers) return histories;
  const claimed = new Set(histories.flatMap((history) => history.migrations.map(({ path }) => path)));
  for (const path of discoverFolders(tree)) {
    const found = (await locate(tree, { path })).filter(hasFiles);
    histories.push(...found.filter((history) => !history.migrations.every((file) => claimed.has(file.path))));
  }
  return histories;
}

export async function requireHistories(tree: Tree, search: Search): Promise<History[]> {
  const histories = await findHistories(tree, search);
  if (histories.length > 0) return histories;
  throw new UsageError("No migrations were found in the usual folders. Name their folder with `migrations`.");
}
