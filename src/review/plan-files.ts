import { UsageError } from "../errors.js";
import { languageOf } from "../migrations/candidates.js";
import { findHistories, type Search } from "../migrations/find.js";
import type { History } from "../migrations/history.js";
import { locate } from "../migrations/locate.js";
import { isFlywayName } from "../migrations/naming/flyway.js";
import { isVersioned } from "../migrations/order.js";
import { basename, dirname, isBelow } from "../repo/paths.js";
import type { Content, Tree } from "../repo/tree.js";
import { NOTICES } from "../rules/general.js";
import { type Notice, noticeOf } from "../rules/rule.js";
import { type Plan, planInOrder, rollbackOf, runOf, type Text, textOf } from "./plan.js";

/** A file that the user names. One that comes from standard input brings its content. */
export interface NamedFile {
  path: string;
  content?: Content;
}

const holds = ({ migrations }: History, path: string): boolean => migrations.some((file) => file.path === path);

/** The folder whose other files are a file's history, if its name says that it has one. */
function ownFolderOf(path: string): string | undefined {
  if (isVersioned(basename(path)) || isFlywayName(path)) return dirname(path);
  return isVersioned(basename(dirname(path))) ? dirname(dirname(path)) : undefined;
}

/** Convention is searched only when a file's own folder does not settle it, since that walks the whole repository. */
export async function historiesOfFiles(tree: Tree, search: Search, files: readonly NamedFile[]): Promise<History[]> {
  const isPlain = ({ path, content }: NamedFile): boolean => !content && ownFolderOf(path) !== undefined;
  const isConventional = ({ path }: NamedFile): boolean => /(^|\/)migrat\w+\/.*\//.test(path);
  const discovers = search.discovers && (!files.every(isPlain) || files.some(isConventional));
  const histories = await findHistories(tree, { ...search, discovers });
  for (const { path, content } of files) {
    if (!content && tree.kindOf(path) !== "file") {
      const problem = tree.kindOf(path)
        ? "this is a folder. Name its files, or use `audit --migrations`"
        : "there is no such file";
      throw new UsageError(`${path}: ${problem}.`);
    }
    const folder =
      content || histories.some((history) => holds(history, path) || history.ignored.has(path))
        ? undefined
        : ownFolderOf(path);
    if (folder !== undefined) histories.push(...(await locate(tree, { path: folder })));
  }
  return histories;
}

/** Files of a history run in their place. Any other runs after the history that it is in, or after the only one. */
export async function planFiles(
  tree: Tree,
  histories: readonly History[],
  files: readonly NamedFile[],
  notices: Notice[],
): Promise<Plan[]> {
  const named = new Set(files.map(({ path }) => path));
  const loose = new Map<History | undefined, Text[]>();
  for (const { path, content } of files) {
    if (histories.some((history) => holds(history, path))) continue;
    const home = histories.length === 1 ? histories[0] : histories.find(({ folder }) => isBelow(path, folder));
    if (!home && histories.length > 1) notices.push(noticeOf(NOTICES.loose, path, 1));
    const reason = home?.ignored.get(path);
    if (reason) notices.push(noticeOf(NOTICES.ignored, path, 1, { reason }));
    const migration = { path, version: path, kind: "up", language: languageOf(path) } as const;
    loose.set(home, [...(loose.get(home) ?? []), textOf(migration, content ?? (await tree.read(path)), undefined)]);
  }
  const plans: Plan[] = [];
  for (const history of [...histories, undefined]) {
    const { plan, reviewed } = history
      ? await planInOrder(tree, history, ({ path }) => named.has(path))
      : { plan: { database: undefined, runs: [] } as Plan, reviewed: [] };
    const extra = loose.get(history) ?? [];
    plan.runs.push(...extra.map((text) => runOf(text, "new")), ...rollbackOf([...reviewed, ...extra]));
    if (plan.runs.length > 0) plans.push(plan);
  }
  return plans;
}
