import { groupBy } from "../../base/collections.js";
import { basename, dirname } from "../../repo/paths.js";
import { readText, type Tree } from "../../repo/tree.js";
import { findDialectInPath, findDialectInSql, namesMysql } from "../dialects.js";
import { findSampleFolder, isDependencyFolder, isSql } from "../file-kinds.js";
import { arrangeHistory, type History } from "../history/history.js";
import { isVersioned } from "../order.js";
import { IN_SUBFOLDER } from "../reader.js";
import { holdsDdl } from "../text/glance.js";
import { historiesIn } from "./locate.js";
import { groupByRoot } from "./roots.js";

/** How many of a history's first files are looked at to tell its dialect. */
const SAMPLED_FILES = 25;

const isUnsearched = (name: string): boolean => isDependencyFolder(name) || /^(\..*|build|target|dist|out)$/.test(name);

export interface Discovery {
  isExcluded(path: string): boolean;
  /** Whether the folders of tests and examples count. */
  takesSamples: boolean;
  /** Folders that are MySQL's at the base, so that a slip of syntax cannot make them another database's. */
  mysqlFolders: ReadonlySet<string>;
}

async function findDialect(
  tree: Tree,
  { folder, reader, migrations }: History,
  { mysqlFolders }: Discovery,
): Promise<string | undefined> {
  const declared = await reader.findDialect?.(folder);
  if (declared) return /mysql|planetscale|singlestore/i.test(declared) ? undefined : declared;
  const [first] = migrations;
  if (!first) return undefined;
  const named = findDialectInPath(tree, ".", first.path);
  if (named || namesMysql(first.path) || mysqlFolders.has(folder.path)) return named;
  const sampled = migrations.filter(({ path }) => isSql(path)).slice(0, SAMPLED_FILES);
  return findDialectInSql(await Promise.all(sampled.map(({ path }) => readText(tree, path))));
}

/** What a generator of code wants above each query, as `-- name: GetUser :one`. */
const QUERY_NAME = /^(--|\/\*|#)\s*name:\s*\w+\s+:\w+/m;

/** Such files are often numbered as the migrations of their tables are. */
async function holdsOnlyQueries(tree: Tree, { migrations }: History): Promise<boolean> {
  for (const { path } of migrations) {
    const text = await readText(tree, path);
    if (!QUERY_NAME.test(text) || holdsDdl(text)) return false;
  }
  return migrations.length > 0;
}

/** No setting says that the tool is pointed at the outer folder alone, so a subfolder that it passes over may be a history too. */
async function withSubfolders(tree: Tree, root: string, paths: readonly string[]): Promise<History[]> {
  const histories = await historiesIn(tree, { path: root }, root, paths);
  for (const { ignored } of histories) {
    const nested = [...ignored]
      .filter(([path, omission]) => omission === IN_SUBFOLDER && isVersioned(basename(path)))
      .map(([path]) => path);
    for (const path of nested) ignored.delete(path);
    for (const [folder, own] of groupBy(nested, dirname))
      histories.push(await arrangeHistory(tree, { path: folder }, folder, own));
  }
  return histories;
}

/** The histories of a repository. One for another database, or of queries, has no migrations, and all its files are ignored. */
export async function discover(tree: Tree, discovery: Discovery): Promise<History[]> {
  const groups = await groupByRoot(tree, tree.list(".", isUnsearched));
  const histories: History[] = [];
  for (const root of [...groups.keys()].sort()) {
    const resources = root.replace(/src\/main\/(java|kotlin)\//, "src/main/resources/");
    if (resources !== root && groups.has(resources)) continue;
    const isWanted = (path: string): boolean =>
      !discovery.isExcluded(path) && (discovery.takesSamples || !findSampleFolder(path));
    for (const history of await withSubfolders(tree, root, groups.get(root)?.filter(isWanted) ?? [])) {
      const dialect = await findDialect(tree, history, discovery);
      const holdsQueries = !dialect && (await holdsOnlyQueries(tree, history));
      const reason = dialect ? `it is for ${dialect}` : "it holds an application's queries";
      const ignored = new Map(history.folder.candidates.map(({ path }) => [path, { reason }]));
      histories.push(dialect || holdsQueries ? { ...history, migrations: [], snapshots: [], ignored } : history);
    }
  }
  return histories;
}

/** Where a user who has no history might look first: the folders with the most SQL files. */
export function likeliestFolders(tree: Tree): string[] {
  const groups = groupBy(tree.list(".", isDependencyFolder).filter(isSql), dirname);
  return [...groups]
    .sort(([, one], [, other]) => other.length - one.length)
    .slice(0, 3)
    .map(([folder]) => folder);
}
