// Finds each target's link files: those of the base, and those that the change adds or edits.

import { uniqueBy } from "../base/collections.js";
import { UsageError } from "../base/errors.js";
import type { Source } from "../base/source.js";
import type { Diff } from "../repo/diff.js";
import { normalise } from "../repo/paths.js";
import type { Tree } from "../repo/tree.js";
import { TARGETS } from "../targets/index.js";
import type { Target } from "../targets/target.js";
import type { Config } from "./config.js";
import { readGiven } from "./given-links.js";
import { holdsAny, isListed, listFiles } from "./link-file.js";
import { type LinkFile, readVersions } from "./link-versions.js";
import { findLostFiles, type LostFile } from "./lost-files.js";
import type { Options } from "./options.js";

export interface TargetSettings {
  /** Its section of the config, as it stood before the change. */
  config: unknown;
  configFile: Source | undefined;
  files: LinkFile[];
  lost: LostFile[];
}

/** A link file that is not valid, or a path that leads to none. */
export interface LinkMistake {
  error: UsageError;
  /** The change brings it. An older one fails only a change with migrations. */
  isNew: boolean;
}

export interface LinkSettings {
  /** By the target's name. */
  byTarget: Map<string, TargetSettings>;
  linkMistakes: LinkMistake[];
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

const pathsIn = ({ name, linkFiles }: Target, { sections }: Config): string[] =>
  ((sections[name]?.[linkFiles.key] ?? []) as string[]).map(normalise);

async function leadingNowhere(target: Target, tree: Tree, paths: readonly string[]): Promise<string[]> {
  const dead: string[] = [];
  for (const path of paths) if ((await listFiles(target, tree, [path])).length === 0) dead.push(path);
  return dead;
}

/** The files that the config lists for a target. */
async function readConfigured(
  target: Target,
  { before, after, tree, diff }: LinkSources,
): Promise<{ files: LinkFile[]; lost: LostFile[]; mistakes: LinkMistake[] }> {
  const baseTree = diff?.base ?? tree;
  const oldPaths = pathsIn(target, before);
  const newPaths = pathsIn(target, after);
  const base = await listFiles(target, baseTree, oldPaths);
  const head = await listFiles(target, tree, newPaths);
  // The old config applies until the change is merged, so taking a file off it does not hide an edit to the file.
  const underOld = await listFiles(target, tree, oldPaths);
  const underEither = uniqueBy([...head, ...underOld], ({ path }) => path);
  const versions = await readVersions(target, { base, head: underEither }, (path) => diff?.status(path) !== undefined);

  const deadPaths = await leadingNowhere(target, tree, newPaths);
  const lost = diff ? await findLostFiles(target, diff, { base, head, deadPaths }) : [];
  const isLost = (path: string): boolean => lost.some(({ source }) => source.path === path);
  const files = versions
    // To take a broken file off the config is to mend it.
    .filter(({ source, mistake }) => !mistake || isListed(head, source.path))
    .map((file) => ({
      ...file,
      // A lost file has a finding of its own, and its links count as they were.
      isChanged: file.isChanged && !isLost(file.source.path),
      isNewlyListed: file.added && !isListed(underOld, file.source.path),
    }));

  const mistakes = (await leadingNowhere(target, baseTree, deadPaths)).map((path) => ({
    error: new UsageError(`${linkKey(target)}: ${path} matches no file. Correct it in the config.`),
    isNew: !oldPaths.includes(path),
  }));
  return { files, lost, mistakes };
}

export async function loadLinks(sources: LinkSources): Promise<LinkSettings> {
  const { before, links: givenPaths = [] } = sources;
  const byTarget = new Map<string, TargetSettings>();
  const linkMistakes: LinkMistake[] = [];
  const unusedPaths = new Set(givenPaths);
  for (const target of TARGETS) {
    const given: LinkFile[] = [];
    for (const path of givenPaths) {
      const own = await readGiven(target, path, sources);
      if (own.length > 0) unusedPaths.delete(path);
      given.push(...own);
    }
    const { files: configured, lost, mistakes } = await readConfigured(target, sources);
    const isGiven = ({ source }: LinkFile): boolean => given.some((file) => file.source.path === source.path);
    const files = [
      ...configured.filter((file) => !isGiven(file)),
      ...uniqueBy(given, ({ source, added }) => `${added} ${source.path}`),
    ];
    byTarget.set(target.name, { files, lost, config: before.sections[target.name], configFile: before.source });
    linkMistakes.push(...mistakes);
    for (const { mistake, added } of files) if (mistake) linkMistakes.push({ error: mistake, isNew: added });
  }
  for (const path of unusedPaths)
    linkMistakes.push({ error: new UsageError(`links: ${path} leads to no file that holds a sync.`), isNew: false });
  return { byTarget, linkMistakes };
}

export const linkFilesOf = ({ byTarget }: LinkSettings): LinkFile[] =>
  [...byTarget.values()].flatMap(({ files }) => files);

/** Whether the change edits, adds, moves or deletes a file that holds links. */
export const editsLinks = ({ byTarget }: LinkSettings): boolean =>
  [...byTarget.values()].some(
    ({ files, lost }) => lost.length > 0 || files.some((file) => file.isChanged && holdsAny(file)),
  );
