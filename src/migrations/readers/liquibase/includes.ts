import { append, unique } from "../../../base/collections.js";
import { basename, foldersAbove, join, leavesRoot, normalise } from "../../../repo/paths.js";
import { readText } from "../../../repo/tree.js";
import { isDependencyFolder } from "../../file-kinds.js";
import { compareText, naturalKey } from "../../order.js";
import { perFolder } from "../../project.js";
import type { Folder } from "../../reader.js";

export const STRUCTURED = /\.(xml|ya?ml|json)$/i;

export const ROOT_CHANGELOG = /(change-?log|master)[^/]*\.(xml|ya?ml|json)$/i;

export const isRootChangelog = (name: string): boolean => ROOT_CHANGELOG.test(name);

/** An include, or a change that names a file, with the path that it gives. Patterns spare discovery a parser. */
const REFERENCE =
  /\b(include|includeAll|sqlFile|createProcedure)\b["':\s][^>]{0,400}?\b(?:file|path)["']?\s*[=:]\s*["']?([^\s"'<>,}]+)/g;
const withoutComments = (text: string): string => text.replace(/<!--[\s\S]*?-->|^\s*#.*/gm, "");

const findResourceFolders = perFolder(({ tree }) =>
  unique(tree.list(".", isDependencyFolder).flatMap((path) => /^(.*\/)?src\/main\/resources\//.exec(path)?.[0] ?? [])),
);

/** A path starts at its changelog, at the working folder, which is somewhere above, or at any module's part of the classpath. */
export function locateIncluded(folder: Folder, from: string, written: string): string | undefined {
  const path = written.replace(/^(classpath\*?:|file:)?\/?/, "");
  const findIn = (starts: readonly string[]): string | undefined =>
    starts.map((start) => normalise(join(start, path))).find((one) => !leavesRoot(one) && folder.tree.kind(one));
  return path ? (findIn(foldersAbove(from)) ?? findIn(findResourceFolders(folder))) : undefined;
}

export interface Includes {
  /** The files that the roots lead to, in order. */
  order: string[];
  /** The SQL files that each changelog's changes run. */
  scripts: Map<string, string[]>;
  /** Whether every include was found, so that a file which none leads to does not run. */
  isWhole: boolean;
}

export const findIncludes = perFolder(async (folder): Promise<Includes> => {
  const [entered, order] = [new Set<string>(), new Set<string>()];
  const result = { scripts: new Map<string, string[]>(), isWhole: true };
  const visit = async (path: string): Promise<void> => {
    if (entered.has(path)) return;
    entered.add(path);
    const text = STRUCTURED.test(path) ? withoutComments(await readText(folder.tree, path)) : "";
    const firstChangeSet = text.search(/\bchangeSet\b/);
    for (const { 1: kind = "", 2: written = "", index } of text.matchAll(REFERENCE)) {
      // A changelog's own changesets run where the first of them stands.
      if (firstChangeSet >= 0 && firstChangeSet < index) order.add(path);
      const found = locateIncluded(folder, path, written);
      if (!found) result.isWhole &&= !kind.startsWith("include");
      else if (!kind.startsWith("include")) append(result.scripts, path, found);
      else for (const file of kind === "include" ? [found] : folder.tree.list(found).sort()) await visit(file);
    }
    order.add(path);
  };
  const rank = (name: string): number => name.split("/").length * 2 - Number(/master|root/i.test(basename(name)));
  for (const root of folder.names
    .filter(isRootChangelog)
    .sort((one, other) => rank(one) - rank(other) || compareText(naturalKey(one), naturalKey(other))))
    await visit(join(folder.path, root));
  return { ...result, order: [...order] };
});

export const changelogsInOrder = async (folder: Folder): Promise<string[]> =>
  (await findIncludes(folder)).order.filter((path) => STRUCTURED.test(path));
