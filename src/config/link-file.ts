import { uniqueBy } from "../base/collections.js";
import { UsageError } from "../base/errors.js";
import { LINE_END, Source } from "../base/source.js";
import { findTemplate } from "../links/deployed.js";
import { type LinkReading, renderCommand } from "../links/reading.js";
import { filesMatching } from "../repo/glob.js";
import { readText, type Tree } from "../repo/tree.js";
import type { Target } from "../targets/target.js";

/** A file that a path of the config or of `links` leads to. */
export interface ListedFile {
  tree: Tree;
  path: string;
  /** The path names it, and no folder or glob. */
  isNamed: boolean;
}

export interface ReadLinkFile extends Required<Omit<LinkReading, "isForeign">> {
  source: Source;
  /** What is wrong with it, if it is not valid. */
  mistake: UsageError | undefined;
  /** The command that gives its links as plain data. */
  command: string;
}

/** Prose may show a link as an example. */
const PROSE = /\.(md|markdown|mdx|rst|adoc|html?)$/i;
/** A line that gives a key its value. */
const SETTING = /["'][\w.-]+["']\s*[:=]|^[\s-]*[\w.-]+\s*[:=]/;

export async function hasMark({ linkFiles }: Target, tree: Tree, path: string): Promise<boolean> {
  if (PROSE.test(path)) return false;
  const text = await readText(tree, path);
  // Plain text may be prose or data.
  const parts = /\.txt$/i.test(path) ? text.split(LINE_END).filter((line) => SETTING.test(line)) : [text];
  return parts.some((part) => linkFiles.mark.test(part));
}

export const isListed = (files: readonly ListedFile[], path: string): boolean =>
  files.some((file) => file.path === path);

export const holdsAny = ({ links, unread, mistake }: ReadLinkFile): boolean =>
  links.length > 0 || unread.length > 0 || mistake !== undefined;

/** Of a folder or a glob, a file counts by its extension, or by what it holds. */
export async function listFiles(target: Target, tree: Tree, patterns: readonly string[]): Promise<ListedFile[]> {
  const files: ListedFile[] = [];
  for (const pattern of patterns)
    for (const path of [...(await filesMatching(tree, pattern)).files.keys()].sort()) {
      const isNamed = patterns.includes(path);
      if (isNamed || target.linkFiles.names.test(path) || (await hasMark(target, tree, path)))
        files.push({ tree, path, isNamed });
    }
  return uniqueBy(files, ({ path }) => path);
}

export async function readLinkFile(target: Target, { tree, path, isNamed }: ListedFile): Promise<ReadLinkFile> {
  const { text = "", problem } = await tree.read(path);
  const source = new Source(path, text);
  const command = renderCommand(source, tree, target.linkFiles.exported);
  const empty: ReadLinkFile = { source, command, links: [], unread: [], notices: [], mistake: undefined };
  const unread = (reason: string, line = 1): ReadLinkFile => ({ ...empty, unread: [{ line, reason }] });
  if (problem) return unread(problem);
  try {
    const { isForeign, ...reading } = await (await target.load()).readLinks(source);
    return isForeign && isNamed ? unread(`it is of no kind that holds a ${target.noun}`) : { ...empty, ...reading };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    // A template or a program is not meant to be valid as it stands.
    const template = findTemplate(source);
    if (template) return { ...empty, unread: [template] };
    if (target.linkFiles.names.test(path)) return { ...empty, mistake: error };
    const mark = Math.max(0, text.search(target.linkFiles.mark));
    return unread("it is no plain data, and syncguard runs no program", source.lineAt(mark));
  }
}
