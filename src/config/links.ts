import { unique } from "../base/collections.js";
import { UsageError } from "../base/errors.js";
import type { Source } from "../base/source.js";
import { code } from "../base/text.js";
import type { Diff } from "../repo/diff.js";
import { filesMatching } from "../repo/glob.js";
import { normalise } from "../repo/paths.js";
import { requireSource, type Tree } from "../repo/tree.js";
import { NOTICES } from "../rules/general.js";
import { makeNotice, type Notice } from "../rules/rule.js";
import type { Target } from "../targets/target.js";
import type { Config } from "./config.js";

export interface TargetSettings {
  /** Its section of the config, as it stood before the change. */
  config: unknown;
  configFile: Source | undefined;
  /** `added`: the change adds the file, or this version of it. */
  files: { source: Source; added: boolean }[];
}

const listedPaths = ({ name, linkFiles }: Target, { sections }: Config): string[] =>
  ((sections[name]?.[linkFiles.key] ?? []) as string[]).map(normalise);

interface LinkSources {
  tree: Tree;
  diff: Diff | undefined;
  notices: Notice[];
}

async function pathsMatching(target: Target, tree: Tree, pattern: string): Promise<string[]> {
  const paths = [...(await filesMatching(tree, pattern)).files.keys()].sort();
  return paths.filter((path) => path === pattern || target.linkFiles.names.test(path));
}

const load = (target: Target, tree: Tree, path: string): Promise<Source> =>
  requireSource(tree, path, `file of ${target.name}.${target.linkFiles.key}`);

/** A file that is broken at the base declares nothing, or no pull request could mend it. */
async function isValid(target: Target, source: Source): Promise<boolean> {
  try {
    await (await target.load()).readLinks(source);
    return true;
  } catch (error) {
    if (error instanceof UsageError) return false;
    throw error;
  }
}

/** The link files of the base, and those that the change adds or edits. A change cannot take a link away. */
export async function loadLinks(
  target: Target,
  before: Config,
  after: Config,
  { tree, diff, notices }: LinkSources,
): Promise<TargetSettings> {
  const [former, current]: [string[], string[]] = [[], []];
  for (const pattern of listedPaths(target, before))
    former.push(...(await pathsMatching(target, diff?.base ?? tree, pattern)));
  for (const pattern of listedPaths(target, after)) {
    const paths = await pathsMatching(target, tree, pattern);
    const wasThere = diff && (await pathsMatching(target, diff.base, pattern)).length > 0;
    if (paths.length === 0 && !wasThere)
      throw new UsageError(
        `${target.name}.${target.linkFiles.key}: ${pattern} matches no file. Correct it in the config.`,
      );
    current.push(...paths);
  }
  const files: TargetSettings["files"] = [];
  for (const path of unique([...former, ...current])) {
    const status = diff?.status(path);
    const isOld = former.includes(path);
    if (isOld) {
      const source = await load(target, diff?.base ?? tree, path);
      const stays = !status && current.includes(path);
      if (stays || (await isValid(target, source))) files.push({ source, added: false });
    }
    if (current.includes(path) && (status || !isOld))
      files.push({ source: await load(target, tree, path), added: true });
    if (!status) continue;
    const verb = { added: "adds", modified: "edits", deleted: "deletes" }[status];
    const what = `This change ${verb} the syncs in ${code(path)}. Its migrations are checked against them as they run today, and against any that it adds.`;
    notices.push(makeNotice(NOTICES.configChanged, path, 1, { what }));
  }
  return { files, config: before.sections[target.name], configFile: before.source };
}
