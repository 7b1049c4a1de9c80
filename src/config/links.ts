import { unique } from "../collections.js";
import { UsageError } from "../errors.js";
import type { Change } from "../repo/change.js";
import { filesMatching } from "../repo/glob.js";
import { requireSource, type Tree } from "../repo/tree.js";
import { NOTICES } from "../rules/general.js";
import { type Notice, noticeOf } from "../rules/rule.js";
import type { Source } from "../sql/source.js";
import type { LinkFile, TargetDefinition } from "../targets/target.js";
import { code } from "../text.js";
import type { LinkSettings } from "./config.js";

export interface Links {
  files: LinkFile[];
  listsFiles: boolean;
  version: string | undefined;
}

interface Context {
  tree: Tree;
  change: Change | undefined;
  notices: Notice[];
}

async function pathsMatching(target: TargetDefinition, tree: Tree, pattern: string): Promise<string[]> {
  const paths = [...(await filesMatching(tree, pattern)).files.keys()].sort();
  return paths.filter((path) => path === pattern || target.fileNames.test(path));
}

const load = (target: TargetDefinition, tree: Tree, path: string): Promise<Source> =>
  requireSource(tree, path, `file of ${target.name}.${target.filesKey}`);

/** A file that is broken at the base declares nothing, or no pull request could mend it. */
async function isValid(target: TargetDefinition, source: Source): Promise<boolean> {
  try {
    await target.validate(source);
    return true;
  } catch (error) {
    if (error instanceof UsageError) return false;
    throw error;
  }
}

/** The link files of the base, and those that the change adds or edits. A change cannot take a link away. */
export async function loadLinks(
  target: TargetDefinition,
  before: LinkSettings | undefined,
  after: LinkSettings | undefined,
  { tree, change, notices }: Context,
): Promise<Links> {
  const [former, current]: [string[], string[]] = [[], []];
  for (const pattern of before?.files ?? [])
    former.push(...(await pathsMatching(target, change?.base ?? tree, pattern)));
  for (const pattern of after?.files ?? []) {
    const paths = await pathsMatching(target, tree, pattern);
    const wasThere = change && (await pathsMatching(target, change.base, pattern)).length > 0;
    if (paths.length === 0 && !wasThere)
      throw new UsageError(`${target.name}.${target.filesKey}: ${pattern} matches no file. Correct it in the config.`);
    current.push(...paths);
  }
  const files: LinkFile[] = [];
  for (const path of unique([...former, ...current])) {
    const status = change?.statusOf(path);
    const isOld = former.includes(path);
    if (isOld) {
      const source = await load(target, change?.base ?? tree, path);
      const stays = !status && current.includes(path);
      if (stays || (await isValid(target, source))) files.push({ source, added: false });
    }
    if (current.includes(path) && (status || !isOld))
      files.push({ source: await load(target, tree, path), added: true });
    if (!status) continue;
    const verb = { added: "adds", modified: "edits", deleted: "deletes" }[status];
    const what = `This change ${verb} the links in ${code(path)}. It is judged against the base's links and any that it adds.`;
    notices.push(noticeOf(NOTICES.configChanged, path, 1, { what }));
  }
  return { files, listsFiles: before?.files !== undefined, version: before?.version };
}
