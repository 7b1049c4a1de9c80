import { uniqueBy } from "../base/collections.js";
import { UsageError } from "../base/errors.js";
import type { Source } from "../base/source.js";
import type { Diff } from "../repo/diff.js";
import { basename, leavesRoot, normalise } from "../repo/paths.js";
import { readSource, readText, type Tree } from "../repo/tree.js";
import { TARGETS } from "../targets/index.js";
import type { Target } from "../targets/target.js";
import type { Config } from "./config.js";
import { hasMark, type ListedFile, listFiles, type ReadLinkFile, readLinkFile } from "./link-file.js";
import type { Options } from "./options.js";

export interface LinkFile extends ReadLinkFile {
  /** The change adds the file, or this version of it, or the config's entry for it. */
  added: boolean;
  /** The change adds, edits or deletes the file. */
  isChanged: boolean;
  /** The option `links` gives it, and the config does not. */
  isGiven: boolean;
}

/** A file that the change takes out of the config's sight. */
export interface LostFile {
  source: Source;
  /** Undefined where it is only deleted. */
  movedTo: string | undefined;
}

export interface TargetSettings {
  /** Its section of the config, as it stood before the change. */
  config: unknown;
  configFile: Source | undefined;
  files: LinkFile[];
  lost: LostFile[];
}

export interface LinkSettings {
  /** By the target's name. */
  byTarget: Map<string, TargetSettings>;
  /** They fail a review only if it needs the links, so that they stop no other pull request. */
  linkMistakes: UsageError[];
}

export const NO_LINKS: LinkSettings = { byTarget: new Map(), linkMistakes: [] };

/** Where links are looked for: the config before and after the change, and the option `links`. */
export interface LinkSources extends Pick<Options, "links" | "outside"> {
  before: Config;
  after: Config;
  tree: Tree;
  diff: Diff | undefined;
}

export const linkKey = ({ name, linkFiles }: Target): string => `${name}.${linkFiles.key}`;

const patternsIn = ({ name, linkFiles }: Target, { sections }: Config): string[] =>
  ((sections[name]?.[linkFiles.key] ?? []) as string[]).map(normalise);

const holdsAny = ({ links, unread, mistake }: ReadLinkFile): boolean =>
  links.length + unread.length > 0 || Boolean(mistake);

/** Finds the link files of one target: those of the base, and those that the change adds or edits. */
class LinkLoader {
  readonly mistakes: UsageError[] = [];
  /** The paths of the option `links` that lead to a link. */
  readonly fruitful = new Set<string>();
  private readonly base: Tree;

  constructor(
    private readonly target: Target,
    private readonly sources: LinkSources,
  ) {
    this.base = sources.diff?.base ?? sources.tree;
  }

  async load(): Promise<TargetSettings> {
    const { target, base, sources } = this;
    const { before, after, tree, diff } = sources;
    const former = await this.listAll(base, patternsIn(target, before));
    const current = await this.listAll(tree, patternsIn(target, after));
    const isTracked = (path: string): boolean => diff?.status(path) !== undefined && !diff.isUntracked(path);
    const given = await this.readGiven(isTracked);
    const isOwn = ({ path }: ListedFile): boolean => !given.some(({ source }) => source.path === path);
    const listed = await this.read(
      former.filter(isOwn),
      current.filter(isOwn),
      (path) => diff?.status(path) !== undefined,
    );
    const lost = await this.findLost(former, current);
    // A change cannot take a link away, so a lost file still counts as it was.
    const files = [...listed, ...given].map((file) =>
      lost.some(({ source }) => source.path === file.source.path) ? { ...file, isChanged: false } : file,
    );
    this.mistakes.push(...files.flatMap(({ mistake }) => mistake ?? []));
    return { files, lost, config: before.sections[target.name], configFile: before.source };
  }

  private async listAll(tree: Tree, patterns: readonly string[]): Promise<ListedFile[]> {
    const files: ListedFile[] = [];
    for (const pattern of patterns) files.push(...(await listFiles(this.target, tree, pattern)));
    return uniqueBy(
      files.toSorted((one, other) => Number(other.isNamed) - Number(one.isNamed)),
      ({ path }) => path,
    );
  }

  private async read(
    former: readonly ListedFile[],
    current: readonly ListedFile[],
    changes: (path: string) => boolean,
  ): Promise<LinkFile[]> {
    const isIn = (files: readonly ListedFile[], { path }: ListedFile): boolean =>
      files.some((one) => one.path === path);
    const files: LinkFile[] = [];
    for (const file of former) {
      const [read, isChanged] = [await readLinkFile(this.target, file), changes(file.path)];
      // A file that is broken at the base declares nothing, or no pull request could mend it.
      const isMended = read.mistake && (isChanged || !isIn(current, file));
      if (!isMended) files.push({ ...read, added: false, isChanged, isGiven: false });
    }
    for (const file of current.filter((one) => changes(one.path) || !isIn(former, one)))
      files.push({
        ...(await readLinkFile(this.target, file)),
        added: true,
        isChanged: changes(file.path),
        isGiven: false,
      });
    return files;
  }

  /** The option's files are of any target, so only those count that hold a link of this one. */
  private async readGiven(isTracked: (path: string) => boolean): Promise<LinkFile[]> {
    const { links = [], tree, outside = tree } = this.sources;
    const files: LinkFile[] = [];
    for (const pattern of links) {
      const head = await this.listMarked(leavesRoot(pattern) ? outside : tree, pattern);
      const base = leavesRoot(pattern) ? [] : await this.listMarked(this.base, pattern);
      const former = [...base.filter(({ path }) => isTracked(path)), ...head.filter(({ path }) => !isTracked(path))];
      const own = (await this.read(former, head, isTracked)).filter(holdsAny);
      if (own.length > 0) this.fruitful.add(pattern);
      files.push(...own.map((file) => ({ ...file, isGiven: true })));
    }
    return uniqueBy(files, ({ source, added }) => `${added} ${source.path}`);
  }

  private async listMarked(tree: Tree, pattern: string): Promise<ListedFile[]> {
    const files: ListedFile[] = [];
    for (const file of await listFiles(this.target, tree, pattern)) {
      const isUnreadable = this.target.linkFiles.names.test(file.path) && (await tree.read(file.path)).problem;
      if (isUnreadable || (await hasMark(this.target, tree, file.path))) files.push({ ...file, isNamed: false });
    }
    return files;
  }

  private async findLost(former: readonly ListedFile[], current: readonly ListedFile[]): Promise<LostFile[]> {
    const { target, base, sources } = this;
    const { after, tree, diff } = sources;
    const orphaned = new Set<string>();
    for (const pattern of patternsIn(target, after)) {
      if ((await listFiles(target, tree, pattern)).length > 0) continue;
      const [was] = await listFiles(target, base, pattern);
      if (was) orphaned.add(was.path);
      else
        this.mistakes.push(new UsageError(`${linkKey(target)}: ${pattern} matches no file. Correct it in the config.`));
    }
    const lost: LostFile[] = [];
    for (const { path } of former.filter((file) => diff?.status(file.path) === "deleted")) {
      const source = await readSource(base, path);
      const movedTo = await this.findMove(source, current);
      if (movedTo !== undefined || orphaned.has(path)) lost.push({ source, movedTo });
    }
    return lost;
  }

  /** A new file that nothing lists, with a deleted one's name or text. */
  private async findMove({ path, text }: Source, current: readonly ListedFile[]): Promise<string | undefined> {
    const { tree, diff } = this.sources;
    for (const [other, status] of diff?.statuses ?? []) {
      if (status !== "added" || current.some((file) => file.path === other)) continue;
      if (!(await hasMark(this.target, tree, other))) continue;
      if (basename(other) === basename(path) || (await readText(tree, other)) === text) return other;
    }
    return undefined;
  }
}

export async function loadLinks(sources: LinkSources): Promise<LinkSettings> {
  const settings: LinkSettings = { byTarget: new Map(), linkMistakes: [] };
  const barren = new Set(sources.links);
  for (const target of TARGETS) {
    const loader = new LinkLoader(target, sources);
    settings.byTarget.set(target.name, await loader.load());
    settings.linkMistakes.push(...loader.mistakes);
    for (const pattern of loader.fruitful) barren.delete(pattern);
  }
  for (const pattern of barren)
    settings.linkMistakes.push(new UsageError(`links: ${pattern} leads to no file that holds a sync.`));
  return settings;
}

export const linkFilesOf = ({ byTarget }: LinkSettings): LinkFile[] =>
  [...byTarget.values()].flatMap(({ files }) => files);

/** Whether the change edits, adds, moves or deletes a file that holds links. */
export const editsLinks = ({ byTarget }: LinkSettings): boolean =>
  [...byTarget.values()].some(
    ({ files, lost }) => lost.length > 0 || files.some((file) => file.isChanged && holdsAny(file)),
  );
