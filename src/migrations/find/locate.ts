import { groupBy, unique } from "../../base/collections.js";
import { filesMatching } from "../../repo/glob.js";
import { basename, below, dirname, join } from "../../repo/paths.js";
import type { Tree } from "../../repo/tree.js";
import { findDialectInPath } from "../dialects.js";
import { isNamedLikeCode } from "../file-kinds.js";
import { arrangeHistory, type History, type HistorySettings } from "../history/history.js";
import { findMetadataRoot, isDocumentIndex, isNamedByTool } from "../history/traces.js";
import { isVersioned } from "../order.js";
import { hasHabit, type Migration } from "../reader.js";
import { READERS } from "../readers/index.js";

/** Migrations in Java share a classpath folder with those in SQL, from another source tree. */
function classpathSiblings(tree: Tree, folder: string): string[] {
  if (!folder.includes("src/main/resources/")) return [];
  return ["java", "kotlin"]
    .flatMap((language) => tree.list(folder.replace("src/main/resources/", `src/main/${language}/`)))
    .filter((path) => isNamedByTool(path) && isNamedLikeCode(path));
}

/** The subfolder of `root` that a file is in, unless that is part of its version. */
function findTopic(path: string, root: string): string {
  const [first = "", ...rest] = below(path, root).split("/");
  return rest.length === 0 || isVersioned(first) ? root : join(root, first);
}

/** One tool cannot hold a version twice, so subfolders that repeat one are histories of their own. So are those with a tool's own files. */
function holdsSeveral({ migrations, folder, reader }: History): boolean {
  if (hasHabit(reader, "spans folders")) return false;
  const ups = migrations.filter(({ kind, version }) => kind === "up" && isVersioned(version));
  if (ups.some(({ path }) => findTopic(path, folder.path) === folder.path)) return false;
  if (folder.names.some((name) => (findMetadataRoot(name) ?? ".") !== ".") && !folder.names.some(isDocumentIndex))
    return true;
  const topics = (files: Migration[]): string[] => unique(files.map(({ path }) => findTopic(path, folder.path)));
  return [...groupBy(ups, ({ version }) => version).values()].some((files) => topics(files).length > 1);
}

async function split(tree: Tree, settings: HistorySettings, groups: Map<string, string[]>): Promise<History[]> {
  const histories: History[] = [];
  for (const folder of [...groups.keys()].sort())
    histories.push(...(await historiesIn(tree, settings, folder, groups.get(folder) ?? [])));
  return histories;
}

export async function historiesIn(
  tree: Tree,
  settings: HistorySettings,
  folder: string,
  paths: readonly string[],
): Promise<History[]> {
  const history = await arrangeHistory(tree, settings, folder, [...paths, ...classpathSiblings(tree, folder)]);
  const groups = groupBy(
    paths.filter((path) => !findDialectInPath(tree, folder, path)),
    (path) => findTopic(path, folder),
  );
  groups.delete(folder);
  if (groups.size === 0 || !holdsSeveral(history)) return [history];
  const parts = await split(tree, settings, groups);
  const foreign = [...history.ignored].filter(([path]) => !groups.has(findTopic(path, folder)));
  return [...parts, { ...history, migrations: [], ignored: new Map(foreign) }];
}

/** The history that a path names. A glob that matches folders of one name, one for each service, names several. */
export async function locate(
  tree: Tree,
  settings: HistorySettings,
  isExcluded: (path: string) => boolean,
): Promise<History[]> {
  const { folder, files, isGlob } = await filesMatching(tree, settings.path);
  const paths = [...files.keys()].filter((path) => !isExcluded(path));
  const isInProject = (path: string): boolean =>
    READERS.some((reader) => hasHabit(reader, "spans folders") && reader.traces.findRoot?.(path, tree));
  if (isGlob && !paths.some(isInProject)) {
    const groups = groupBy(paths, (path) => {
      const matched = files.get(path) ?? folder;
      return matched !== folder && isVersioned(basename(matched)) ? dirname(matched) : matched;
    });
    const sharesName = unique([...groups.keys()].map((root) => basename(root))).length < groups.size;
    if (sharesName || groups.size === 1) return split(tree, settings, groups);
  }
  return historiesIn(tree, settings, folder, paths);
}
