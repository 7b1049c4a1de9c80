// The files of the option `links`. They count as the base's, unless the change itself edits them.

import type { Diff } from "../repo/diff.js";
import { leavesRoot } from "../repo/paths.js";
import type { Tree } from "../repo/tree.js";
import type { Target } from "../targets/target.js";
import { hasMark, holdsAny, type ListedFile, listFiles } from "./link-file.js";
import { type LinkFile, readVersions } from "./link-versions.js";

interface Places {
  tree: Tree;
  /** Where a path that leaves the repository is read. */
  outside?: Tree | undefined;
  diff: Diff | undefined;
}

/** The option's files are of any target, so only those count that may hold a link of this one. */
async function listMarked(target: Target, tree: Tree, pattern: string): Promise<ListedFile[]> {
  const files: ListedFile[] = [];
  for (const file of await listFiles(target, tree, [pattern])) {
    const isUnreadable = target.linkFiles.names.test(file.path) && (await tree.read(file.path)).problem;
    if (isUnreadable || (await hasMark(target, tree, file.path))) files.push({ ...file, isNamed: false });
  }
  return files;
}

/** The files with a target's links that one path of the option leads to. */
export async function readGiven(target: Target, pattern: string, places: Places): Promise<LinkFile[]> {
  const { tree, outside = tree, diff } = places;
  const changes = (path: string): boolean => diff?.status(path) !== undefined && !diff.isUntracked(path);
  const isInside = !leavesRoot(pattern);
  const head = await listMarked(target, isInside ? tree : outside, pattern);
  const former = diff && isInside ? await listMarked(target, diff.base, pattern) : [];
  const base = [...former.filter(({ path }) => changes(path)), ...head.filter(({ path }) => !changes(path))];
  const files = await readVersions(target, { base, head }, changes);
  return files.filter(holdsAny).map((file) => ({ ...file, isGiven: true }));
}
