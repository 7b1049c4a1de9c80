import { UsageError } from "../../base/errors.js";
import { listed } from "../../base/text.js";
import { basename } from "../../repo/paths.js";
import type { Tree } from "../../repo/tree.js";
import type { History, HistorySettings } from "../history/history.js";
import type { Omission } from "../reader.js";
import { type Discovery, discover, likeliestFolders } from "./discover.js";
import { locate } from "./locate.js";

/** Where to look for migrations. */
export interface Scan {
  /** Each of these must match something. */
  migrations: readonly HistorySettings[];
  /** Histories that the base's config names and the change's does not. */
  formerMigrations: readonly HistorySettings[];
  /** Whether histories are also looked for. */
  discovers: boolean;
  isExcluded(path: string): boolean;
  /** Whether the config names a file as a declarative schema. */
  isSchema(path: string): boolean;
}

export const hasFiles = ({ migrations, settings }: History): boolean =>
  migrations.length > 0 || settings.baseline !== undefined;

/** A folder that is kept by a `.gitkeep` waits for its first migration. */
function isWaiting(tree: Tree, path: string): boolean {
  const files = tree.list(path);
  return files.length > 0 && files.every((file) => basename(file).startsWith("."));
}

/** Throws for a setting that matches nothing in any of the trees. */
export async function requireMatches(
  trees: readonly Tree[],
  { migrations }: Scan,
  found: readonly History[],
): Promise<void> {
  for (const { path } of migrations) {
    const own = found.filter(({ settings }) => settings.path === path);
    if (!own.some(hasFiles) && !trees.some((tree) => isWaiting(tree, path)))
      throw new UsageError(
        `migrations: ${path} matches no migration. Give a folder or a glob, from the repository's root.`,
      );
  }
}

/** Some of these have no migrations, and only say why their files are ignored. */
export async function findHistories(tree: Tree, scan: Scan, more: Partial<Discovery> = {}): Promise<History[]> {
  const isExcluded = (path: string): boolean => scan.isExcluded(path) || scan.isSchema(path);
  // A migration may include a file that the config excludes.
  const lessExcluded = (history: History): History => ({
    ...history,
    migrations: history.migrations.filter(({ path }) => !isExcluded(path)),
  });
  const histories: History[] = [];
  for (const settings of [...scan.formerMigrations, ...scan.migrations])
    histories.push(...(await locate(tree, settings, isExcluded)));
  if (!scan.discovers) return histories.map(lessExcluded);
  const claimed = new Set(histories.flatMap(({ migrations }) => migrations.map(({ path }) => path)));
  const found = await discover(tree, { isExcluded, takesSamples: false, mysqlFolders: new Set(), ...more });
  return [
    ...histories,
    ...found.filter(({ migrations }) => migrations.length === 0 || migrations.some(({ path }) => !claimed.has(path))),
  ].map(lessExcluded);
}

/** For a command that is about whole histories. Those of tests and examples count only when there is no other. */
export async function requireHistories(tree: Tree, scan: Scan): Promise<History[]> {
  const omissions: [path: string, omission: Omission][] = [];
  for (const takesSamples of [false, true]) {
    const histories = await findHistories(tree, scan, { takesSamples });
    await requireMatches([tree], scan, histories);
    if (histories.some(hasFiles) || !scan.discovers) return histories.filter(hasFiles);
    omissions.push(...histories.flatMap(({ ignored }) => [...ignored].slice(0, 1)));
  }
  const [path, omission] = omissions[0] ?? [];
  const leftOut = omission ? ` ${path} is left out, since ${omission.reason}.` : "";
  const folders = likeliestFolders(tree);
  const hint = folders.length > 0 ? ` The most SQL files are in ${listed(folders)}.` : "";
  throw new UsageError(`No migrations were found for MySQL.${leftOut}${hint} Name their folder with \`migrations\`.`);
}
