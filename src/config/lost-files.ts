import type { Source } from "../base/source.js";
import type { Diff } from "../repo/diff.js";
import { basename } from "../repo/paths.js";
import { readSource, readText } from "../repo/tree.js";
import type { Target } from "../targets/target.js";
import { hasMark, isListed, type ListedFile, listFiles } from "./link-file.js";

/** A file that the change takes out of the config's sight. */
export interface LostFile {
  source: Source;
  /** Undefined where it is only deleted. */
  movedTo: string | undefined;
}

/** What the config lists before and after the change, and those of its paths that now lead to no file. */
interface Listing {
  base: readonly ListedFile[];
  head: readonly ListedFile[];
  deadPaths: readonly string[];
}

/** A new file that nothing lists, with a deleted one's name or text. */
async function findMove(target: Target, diff: Diff, deleted: Source, { head }: Listing): Promise<string | undefined> {
  if (!(await hasMark(target, diff.base, deleted.path))) return undefined;
  for (const [path, status] of diff.statuses) {
    if (status !== "added" || isListed(head, path) || !(await hasMark(target, diff.head, path))) continue;
    if (basename(path) === basename(deleted.path) || (await readText(diff.head, path)) === deleted.text) return path;
  }
  return undefined;
}

export async function findLostFiles(target: Target, diff: Diff, listing: Listing): Promise<LostFile[]> {
  // One file stands for all that a dead path led to.
  const stillNamed: ListedFile[] = [];
  for (const path of listing.deadPaths) stillNamed.push(...(await listFiles(target, diff.base, [path])).slice(0, 1));

  const lost: LostFile[] = [];
  for (const { path } of listing.base.filter((file) => diff.status(file.path) === "deleted")) {
    const source = await readSource(diff.base, path);
    const movedTo = await findMove(target, diff, source, listing);
    if (movedTo !== undefined || isListed(stillNamed, path)) lost.push({ source, movedTo });
  }
  return lost;
}
