import type { Target } from "../targets/target.js";
import { isListed, type ListedFile, type ReadLinkFile, readLinkFile } from "./link-file.js";

/** One version of a link file. A file that the change edits has two. */
export interface LinkFile extends ReadLinkFile {
  /** The change adds the file, or this version of it, or the config's entry for it. */
  added: boolean;
  /** The change adds, edits or deletes the file. */
  isChanged: boolean;
  /** The option `links` gives it. */
  isGiven?: boolean;
  /** Only the change's own config makes it a link file. */
  isNewlyListed?: boolean;
}

/** Reads each file of the base, and those of the head that differ from them. */
export async function readVersions(
  target: Target,
  listed: Record<"base" | "head", readonly ListedFile[]>,
  changes: (path: string) => boolean,
): Promise<LinkFile[]> {
  const files: LinkFile[] = [];
  for (const file of listed.base) {
    const isChanged = changes(file.path);
    const read = await readLinkFile(target, file);
    // A file that is broken at the base declares nothing, or no pull request could mend it.
    if (read.mistake && isChanged) continue;
    files.push({ ...read, added: false, isChanged });
  }
  for (const file of listed.head) {
    const isChanged = changes(file.path);
    if (isChanged || !isListed(listed.base, file.path))
      files.push({ ...(await readLinkFile(target, file)), added: true, isChanged });
  }
  return files;
}
