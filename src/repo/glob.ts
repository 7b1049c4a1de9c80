import { globMatcher } from "../base/globs.js";
import { dirname, foldersAbove } from "./paths.js";
import type { Tree } from "./tree.js";

export interface Matches {
  /** The folder that all matches are in. */
  folder: string;
  /** Each file, and the folder through which it matched. */
  files: Map<string, string>;
  isGlob: boolean;
}

const isInstalled = (name: string): boolean => name === "node_modules";

/** The files that a path names: itself, those below it, or those in whatever a glob may match. */
export async function filesMatching(tree: Tree, pattern: string): Promise<Matches> {
  const kind = tree.kind(pattern);
  if (kind === "file")
    return { folder: dirname(pattern), files: new Map([[pattern, dirname(pattern)]]), isGlob: false };
  if (kind === "folder") {
    const files = new Map(tree.list(pattern, isInstalled).map((path) => [path, pattern]));
    return { folder: pattern, files, isGlob: false };
  }
  const { default: picomatch } = await import("picomatch");
  const folder = picomatch.scan(pattern).base || ".";
  const answer = await globMatcher(pattern, { dot: true });
  const matches = (path: string): boolean => answer(path) ?? true;
  const files = new Map<string, string>();
  for (const path of tree.list(folder, isInstalled)) {
    if (matches(path)) files.set(path, dirname(path));
    for (let parent = dirname(path); parent.length > folder.length || folder === "."; parent = dirname(parent)) {
      if (parent === ".") break;
      if (matches(parent)) files.set(path, parent);
    }
  }
  return { folder, files, isGlob: true };
}

/** Whether a file is named by one of the patterns, or lies in a folder that is. A maybe takes no file out of a history. */
export async function pathMatcher(patterns: readonly string[]): Promise<(path: string) => boolean> {
  if (patterns.length === 0) return () => false;
  const matchers = await Promise.all(patterns.map((pattern) => globMatcher(pattern, { dot: true })));
  return (path) => [path, ...foldersAbove(path)].some((part) => matchers.some((matches) => matches(part)));
}
