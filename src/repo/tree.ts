import { isUtf8 } from "node:buffer";
import { errorMessage, UsageError } from "../base/errors.js";
import { LIMITS, MIB } from "../base/limits.js";
import { Source } from "../base/source.js";

/** A file's text, and what is wrong with it. Text that is not UTF-8 is given as far as it can be decoded. */
export type Content = { text: string; problem?: string } | { text?: undefined; problem: string };

/** The files at one revision. Paths are relative to the repository's root, with `/`; the root itself is `.`. */
export interface Tree {
  kind(path: string): "file" | "folder" | undefined;
  /** Every file below a folder. `skips` prunes subfolders by name. */
  list(folder: string, skips?: (name: string) => boolean): string[];
  read(path: string): Promise<Content>;
  /** The path with its symbolic links resolved, which is the one that git reports. */
  realPath(path: string): string;
}

export const TOO_LARGE: Content = { problem: `it is larger than ${LIMITS.fileBytes / MIB} MiB` };

export function decode(bytes: Uint8Array): Content {
  if (bytes.length > LIMITS.fileBytes) return TOO_LARGE;
  const text = new TextDecoder().decode(bytes);
  if (isUtf8(bytes)) return { text };
  const line = new Source("", text).lineAt(text.indexOf("\ufffd"));
  return { text, problem: `line ${line} is not valid UTF-8` };
}

export const readText = async (tree: Tree, path: string): Promise<string> => (await tree.read(path)).text ?? "";

export const readSource = async (tree: Tree, path: string): Promise<Source> =>
  new Source(path, await readText(tree, path));

/** The files of a folder, without those of its subfolders. */
export const filesIn = (tree: Tree, folder: string): string[] => tree.list(folder, () => true);

/** Node's messages end in an absolute path, which says nothing to the reader of a comment. */
export const failure = (error: unknown): Content => ({ problem: errorMessage(error).replace(/, \w+( '.*)?$/s, "") });

/** Reads a file that the review cannot do without. `role` says what it is to the user. */
export async function requireSource(tree: Tree, path: string, role: string): Promise<Source> {
  if (tree.kind(path) !== "file") throw new UsageError(`${path}: this ${role} does not exist.`);
  const { text, problem } = await tree.read(path);
  if (text === undefined || problem) throw new UsageError(`${path}: this ${role} cannot be read: ${problem}.`);
  return new Source(path, text);
}
