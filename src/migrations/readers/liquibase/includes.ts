import { unique } from "../../../base/collections.js";
import { basename, foldersAbove, join } from "../../../repo/paths.js";
import type { Folder } from "../../reader.js";

export const isRootChangelog = (name: string): boolean => /(change-?log|master)[^/]*\.(xml|ya?ml|json)$/i.test(name);

const INCLUDED = /\b(?:file|path)["']?\s*[=:]\s*["']?([^\s"'<>,]+)/g;

/** The files and folders that the changelogs include, in order, with nested changelogs in their place. */
async function includes({ names, read }: Folder): Promise<string[]> {
  const changelogs = names.filter((name) => /\.(xml|ya?ml|json)$/.test(name));
  const visited = new Set<string>();
  const found: string[] = [];
  const visit = async (changelog: string): Promise<void> => {
    if (visited.has(changelog)) return;
    visited.add(changelog);
    for (const [, target = ""] of (await read(changelog)).matchAll(INCLUDED)) {
      const path = join(target.replace(/^classpath\*?:/, "")).replace(/^(\.\.\/|\/)+|\/$/g, "");
      found.push(path);
      const nested = changelogs.find((name) => `/${name}`.endsWith(`/${path}`) || path.endsWith(`/${name}`));
      if (nested) await visit(nested);
    }
  };
  const rank = (name: string): number => name.split("/").length * 2 - Number(/master|root/i.test(basename(name)));
  for (const root of names.filter(isRootChangelog).sort((one, other) => rank(one) - rank(other))) await visit(root);
  return found;
}

export const includedPositions = async (folder: Folder): Promise<Map<string, number>> =>
  new Map(unique(await includes(folder)).map((path, index) => [path, index]));

/** An include may start at any folder above, and names the file or its folder. The longest match counts. */
export function findPosition(positions: ReadonlyMap<string, number>, path: string): number | undefined {
  const endings = (whole: string): string[] => whole.split("/").map((_, index, parts) => parts.slice(index).join("/"));
  return positions.get([path, ...foldersAbove(path)].flatMap(endings).find((ending) => positions.has(ending)) ?? "\0");
}
