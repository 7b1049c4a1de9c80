import { append, unique } from "../../../base/collections.js";
import { Source } from "../../../base/source.js";
import { basename, below, foldersAbove, join, leavesRoot, normalise } from "../../../repo/paths.js";
import { readText } from "../../../repo/tree.js";
import { hasPlaceholder } from "../../../sql/names.js";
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
  /** The files that an include leads to and does not run. Another include may run them. */
  leftOut: Set<string>;
  /** Whether every include was found, so that a file which none leads to does not run. */
  isWhole: boolean;
}

const NARROWING = /\b(ignore|minDepth|maxDepth|endsWithFilter)["']?\s*[=:]/;

/** Tells whether a changelog's includes of a path run one of its files. Only one that may narrow them is parsed. */
async function readFilter(
  path: string,
  text: string,
): Promise<(written: string, found: string, file: string) => boolean> {
  if (!NARROWING.test(text)) return () => true;
  const { elementsIn, isTrue, readChangelog } = await import("./document.js");
  let includes: Record<string, string>[] = [];
  try {
    const root = readChangelog(new Source(path, text));
    includes = (root ? elementsIn(root) : []).filter(({ name }) => /^include/.test(name)).map((one) => one.attributes);
  } catch {
    // The file's own review reports it.
  }
  return (written, found, file) => {
    const depth = below(file, found).split("/").length;
    const own = includes.filter((one) => (one.file ?? one.path) === written);
    const leavesOut = ({ ignore, minDepth, maxDepth, endsWithFilter: ending = "" }: Record<string, string>): boolean =>
      isTrue(ignore) ||
      depth < Number(minDepth) ||
      depth > Number(maxDepth) ||
      !(hasPlaceholder(ending) || file.toLowerCase().endsWith(ending.trim().toLowerCase()));
    return own.length === 0 || !own.every(leavesOut);
  };
}

export const findIncludes = perFolder(async (folder): Promise<Includes> => {
  const [entered, order] = [new Set<string>(), new Set<string>()];
  const result = { scripts: new Map<string, string[]>(), leftOut: new Set<string>(), isWhole: true };
  const filesOf = (kind: string, found: string): string[] =>
    kind === "includeAll" ? folder.tree.list(found).sort() : [found];
  const leaveOut = async (path: string): Promise<void> => {
    if (result.leftOut.has(path)) return;
    result.leftOut.add(path);
    const text = STRUCTURED.test(path) ? withoutComments(await readText(folder.tree, path)) : "";
    for (const [, kind = "", written = ""] of text.matchAll(REFERENCE)) {
      const found = locateIncluded(folder, path, written);
      for (const file of found ? filesOf(kind, found) : []) await leaveOut(file);
    }
  };
  const visit = async (path: string): Promise<void> => {
    if (entered.has(path)) return;
    entered.add(path);
    const text = STRUCTURED.test(path) ? withoutComments(await readText(folder.tree, path)) : "";
    const runs = await readFilter(path, text);
    const firstChangeSet = text.search(/\bchangeSet\b/);
    for (const { 1: kind = "", 2: written = "", index } of text.matchAll(REFERENCE)) {
      // A changelog's own changesets run where the first of them stands.
      if (firstChangeSet >= 0 && firstChangeSet < index) order.add(path);
      const found = locateIncluded(folder, path, written);
      if (!found) result.isWhole &&= !kind.startsWith("include");
      else if (!kind.startsWith("include")) append(result.scripts, path, found);
      else for (const file of filesOf(kind, found)) await (runs(written, found, file) ? visit(file) : leaveOut(file));
    }
    order.add(path);
  };
  const rank = (name: string): number => name.split("/").length * 2 - Number(/master|root/i.test(basename(name)));
  for (const root of folder.names
    .filter(isRootChangelog)
    .sort((one, other) => rank(one) - rank(other) || compareText(naturalKey(one), naturalKey(other))))
    if (!result.leftOut.has(join(folder.path, root))) await visit(join(folder.path, root));
  return { ...result, order: [...order] };
});

export const changelogsInOrder = async (folder: Folder): Promise<string[]> =>
  (await findIncludes(folder)).order.filter((path) => STRUCTURED.test(path));
