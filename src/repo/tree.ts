import { messageOf, UsageError } from "../errors.js";
import { LIMITS, MIB } from "../limits.js";
import { Source } from "../sql/source.js";

/** A file's text, or why it has none. */
export type Content = { text: string; problem?: undefined } | { text?: undefined; problem: string };

/** The files at one revision. Paths are relative to the repository's root, with `/`; the root itself is `.`. */
export interface Tree {
  kindOf(path: string): "file" | "folder" | undefined;
  /** Every file below a folder. `skips` prunes subfolders by name. */
  list(folder: string, skips?: (name: string) => boolean): string[];
  read(path: string): Promise<Content>;
}

export const TOO_LARGE: Content = { problem: `it is larger than ${LIMITS.fileBytes / MIB} MiB` };

const UTF8 = new TextDecoder("utf-8", { fatal: true });

export function decode(bytes: Uint8Array): Content {
  if (bytes.length > LIMITS.fileBytes) return TOO_LARGE;
  try {
    return { text: UTF8.decode(bytes) };
  } catch {
    return { problem: "it is not valid UTF-8" };
  }
}

/** Node's messages end in an absolute path, which says nothing to the reader of a comment. */
export const failure = (error: unknown): Content => ({ problem: messageOf(error).replace(/, \w+( '.*)?$/s, "") });

/** Reads a file that the review cannot do without. `role` says what it is to the user. */
export async function requireSource(tree: Tree, path: string, role: string): Promise<Source> {
  if (tree.kindOf(path) !== "file") throw new UsageError(`${path}: this ${role} does not exist.`);
  const { text, problem } = await tree.read(path);
  if (text === undefined) throw new UsageError(`${path}: this ${role} cannot be read: ${problem}.`);
  return new Source(path, text);
}
