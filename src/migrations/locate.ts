import { groupBy, unique } from "../collections.js";
import { filesMatching } from "../repo/glob.js";
import { basename, below, dirname, join } from "../repo/paths.js";
import type { Tree } from "../repo/tree.js";
import { isNamedLikeCode } from "./candidates.js";
import { arrangeHistory, type History, type HistorySettings } from "./history.js";
import { isFlywayName } from "./naming/flyway.js";
import { isVersioned } from "./order.js";

/** Flyway's Java migrations share a classpath folder with its SQL files, from another source tree. */
function classpathSiblings(tree: Tree, folder: string): string[] {
  if (!folder.includes("src/main/resources/")) return [];
  return ["java", "kotlin"]
    .flatMap((language) => tree.list(folder.replace("src/main/resources/", `src/main/${language}/`)))
    .filter((path) => isFlywayName(path) && isNamedLikeCode(path));
}

/** The subfolder of `root` that a file is in, unless that is part of its version. */
function topicOf(path: string, root: string): string {
  const [first = "", ...rest] = below(path, root).split("/");
  return rest.length === 0 || isVersioned(first) ? root : join(root, first);
}

/** One tool cannot hold a version twice, so subfolders that repeat one are histories of their own. */
function repeatsVersions({ migrations, folder }: History): boolean {
  const ups = migrations.filter(({ kind, version }) => kind === "up" && isVersioned(version));
  if (ups.some(({ path }) => topicOf(path, folder) === folder)) return false;
  const topicsOf = (files: typeof ups): string[] => unique(files.map(({ path }) => topicOf(path, folder)));
  return [...groupBy(ups, ({ version }) => version).values()].some((files) => topicsOf(files).length > 1);
}

async function split(tree: Tree, settings: HistorySettings, groups: Map<string, string[]>): Promise<History[]> {
  const histories: History[] = [];
  for (const folder of [...groups.keys()].sort()) {
    histories.push(...(await historiesIn(tree, settings, folder, groups.get(folder) ?? [])));
  }
  return histories.filter(({ migrations }) => migrations.length > 0);
}

async function historiesIn(tree: Tree, settings: HistorySettings, folder: string, paths: string[]): Promise<History[]> {
  const history = await arrangeHistory(tree, settings, folder, [...paths, ...classpathSiblings(tree, folder)]);
  if (!repeatsVersions(history)) return [history];
  return split(
    tree,
    settings,
    groupBy(paths, (path) => topicOf(path, folder)),
  );
}

/** The history that a path names. A glob that matches folders of one name, one for each service, names several. */
export async function locate(tree: Tree, settings: HistorySettings): Promise<History[]> {
  const { folder, files, isGlob } = await filesMatching(tree, settings.path);
  const paths = [...files.keys()];
  if (isGlob) {
    const rootOf = (path: string): string => {
      const matched = files.get(path) ?? folder;
      return matched !== folder && isVersioned(basename(matched)) ? dirname(matched) : matched;
    };
    const groups = groupBy(paths, rootOf);
    const sharesName = unique([...groups.keys()].map((root) => basename(root))).length < groups.size;
    if (sharesName || groups.size === 1) return split(tree, settings, groups);
  }
  return historiesIn(tree, settings, folder, paths);
}
