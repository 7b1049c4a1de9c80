import { UsageError } from "../../base/errors.js";
import { listed } from "../../base/text.js";
import { basename, dirname } from "../../repo/paths.js";
import { readText, type Tree } from "../../repo/tree.js";
import { findDialectOfFile } from "../dialects.js";
import { findSampleFolder, isDependencyFolder, isSql } from "../file-kinds.js";
import { arrangeHistory, type History, type HistorySettings, hasFiles } from "../history/history.js";
import { type FileReader, hasHabit, type Omission } from "../reader.js";
import { READERS } from "../readers/index.js";
import { describesSchema } from "../text/glance.js";
import { type Discovery, discover, likeliestFolders } from "./discover.js";
import { locate } from "./locate.js";

/** Where to look for migrations. */
export interface Scan {
  /** Where the config is, or would be. */
  configPath: string;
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

class NoMigrations extends UsageError {}

const historiesAt = (path: string, found: readonly History[]): History[] =>
  found.filter((history) => history.settings.path === path && hasFiles(history));

/** A folder that is kept by a `.gitkeep` waits for its first migration. */
function isWaiting(tree: Tree, path: string): boolean {
  const files = tree.list(path);
  return files.length > 0 && files.every((file) => basename(file).startsWith("."));
}

/** Throws for a setting that matches nothing in any of the trees. */
export function requireMatches(trees: readonly Tree[], { migrations }: Scan, found: readonly History[]): void {
  for (const { path } of migrations)
    if (historiesAt(path, found).length === 0 && !trees.some((tree) => isWaiting(tree, path)))
      throw new UsageError(
        `migrations: ${path} matches no migration. Give a folder or a glob, from the repository's root.`,
      );
}

/** Throws for a prefix that no tool would put before a table's name. */
export function requireUsedPrefixes({ migrations }: Scan, found: readonly History[]): void {
  const takesPrefix = (reader: FileReader): boolean => hasHabit(reader, "prefixes tables");
  for (const { path } of migrations.filter(({ tablePrefix }) => tablePrefix)) {
    const readers = historiesAt(path, found).map(({ reader }) => reader);
    if (!readers[0] || readers.some(takesPrefix)) continue;
    const formats = listed(READERS.filter(takesPrefix).map(({ format }) => format));
    throw new UsageError(
      `migrations: ${path} is read as ${readers[0].format}, and \`table-prefix\` is only for ${formats}. Remove it, or give a placeholder's value under \`placeholders\`.`,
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
    requireMatches([tree], scan, histories);
    requireUsedPrefixes(scan, histories);
    if (histories.some(hasFiles) || !scan.discovers) return histories.filter(hasFiles);
    omissions.push(...histories.flatMap(({ ignored }) => [...ignored].slice(0, 1)));
  }
  const [path, omission] = omissions[0] ?? [];
  const leftOut = omission ? ` ${path} is left out, since ${omission.reason}.` : "";
  const folders = likeliestFolders(tree);
  const hint = folders.length > 0 ? ` The most SQL files are in ${listed(folders)}.` : "";
  throw new NoMigrations(`No migrations were found for MySQL.${leftOut}${hint} Name their folder with \`migrations\`.`);
}

async function findSchemaFiles(tree: Tree, scan: Scan): Promise<History[]> {
  const histories: History[] = [];
  for (const path of tree.list(".", isDependencyFolder).filter((one) => isSql(one) && !scan.isExcluded(one))) {
    const text = await readText(tree, path);
    const isFound =
      scan.discovers && !findSampleFolder(path) && describesSchema(text) && !findDialectOfFile(tree, path, text);
    if (isFound || scan.isSchema(path))
      histories.push(await arrangeHistory(tree, { path, format: "plain" }, dirname(path), [path]));
  }
  return histories;
}

/** Where a repository has only schema files, each stands for a history that builds its tables. */
export async function requireHistoriesOrSchemas(tree: Tree, scan: Scan): Promise<History[]> {
  const histories = await requireHistories(tree, scan).catch(async (error: unknown) => {
    const schemas = error instanceof NoMigrations ? await findSchemaFiles(tree, scan) : [];
    if (schemas.length === 0) throw error;
    return schemas;
  });
  return histories.length > 0 ? histories : findSchemaFiles(tree, scan);
}
