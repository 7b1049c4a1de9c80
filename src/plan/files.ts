import { append } from "../base/collections.js";
import { UsageError } from "../base/errors.js";
import { findDialectInPath } from "../migrations/dialects.js";
import { isSql } from "../migrations/file-kinds.js";
import { findHistories, requireMatches, requireUsedPrefixes, type Scan } from "../migrations/find/index.js";
import { locate } from "../migrations/find/locate.js";
import { findNumberedRoot } from "../migrations/find/roots.js";
import { arrangeHistory, type History, hasFiles } from "../migrations/history/history.js";
import { type MigrationFile, readMigration } from "../migrations/history/load.js";
import type { Omission } from "../migrations/reader.js";
import { isBelow } from "../repo/paths.js";
import type { Content, Tree } from "../repo/tree.js";
import { NOTICES } from "../rules/general.js";
import { makeNotice } from "../rules/rule.js";
import { runsInOrder } from "./in-order.js";
import { type Agenda, emptyAgenda, forward, planFor, rollback } from "./plan.js";
import { snapshotRuns } from "./snapshots.js";
import { EXCLUDED, leaveOut, SNAPSHOT } from "./strays.js";

/** A file that the user names. One that comes from standard input brings its content. */
export interface NamedFile {
  path: string;
  content?: Content;
}

const holds = ({ migrations }: History, path: string): boolean => migrations.some((file) => file.path === path);
const knows = (history: History, path: string): boolean =>
  holds(history, path) || history.ignored.has(path) || history.snapshots.includes(path);

/** The whole repository is searched only when a file's own folder does not settle its history. */
async function historiesOfFiles(tree: Tree, scan: Scan, files: readonly NamedFile[]): Promise<History[]> {
  const isPlain = ({ path, content }: NamedFile): boolean =>
    !content && isSql(path) && findNumberedRoot(path) !== undefined;
  const isDeep = ({ path }: NamedFile): boolean =>
    /(^|\/)(migrat\w+\/.*|change\w+)\//.test(path) || findDialectInPath(tree, ".", path) !== undefined;
  const histories = await findHistories(tree, {
    ...scan,
    discovers: scan.discovers && (!files.every(isPlain) || files.some(isDeep)),
  });
  requireMatches([tree], scan, histories);
  requireUsedPrefixes(scan, histories);
  for (const { path } of files.filter(({ content }) => !content)) {
    if (tree.kind(path) !== "file")
      throw new UsageError(
        `${path}: ${tree.kind(path) ? "this is a folder. Name its files, or use `audit --migrations`" : "there is no such file"}.`,
      );
    const folder = histories.some((history) => knows(history, path)) ? undefined : findNumberedRoot(path);
    if (folder !== undefined) histories.push(...(await locate(tree, { path: folder }, scan.isExcluded)));
  }
  return histories;
}

function findOmission(histories: readonly History[], scan: Scan, path: string): Omission | undefined {
  if (scan.isExcluded(path)) return EXCLUDED;
  if (histories.some(({ snapshots }) => snapshots.includes(path))) return SNAPSHOT;
  return histories.map(({ ignored }) => ignored.get(path)).find(Boolean);
}

/** Files of a history run in their place. Any other runs after the history that it is in, or after the only one. */
export async function planFiles(tree: Tree, scan: Scan, files: readonly NamedFile[]): Promise<Agenda> {
  const found = await historiesOfFiles(tree, scan, files);
  const histories = found.filter(hasFiles);
  const agenda = emptyAgenda(histories);
  const nowhere = await arrangeHistory(tree, { path: "." }, ".", []);
  const loose = new Map<History, MigrationFile[]>();
  for (const { path, content } of files) {
    if (histories.some((history) => holds(history, path))) continue;
    const omission = findOmission(found, scan, path);
    if (omission) {
      leaveOut(agenda, path, omission);
      continue;
    }
    const home = histories.length === 1 ? histories[0] : histories.find(({ folder }) => isBelow(path, folder.path));
    if (!home && histories.length > 1) agenda.notices.push(makeNotice(NOTICES.loose, path, 1));
    const file = await readMigration({ path, version: path, kind: "up" }, content ?? (await tree.read(path)), nowhere);
    append(loose, home ?? nowhere, file);
  }
  const named = new Set(files.map(({ path }) => path));
  for (const history of [...histories, nowhere]) {
    const { merged, rest, reviewed } = await runsInOrder(tree, history, ({ path }) => named.has(path), true);
    const extra = loose.get(history) ?? [];
    const runs = [
      ...rest,
      ...extra.map((file, index) => ({ ...forward(file, "new"), continues: rest.length + index > 0 })),
    ];
    if (history === nowhere && runs.length === 0) continue;
    const snapshots = runs.length > 0 && history !== nowhere ? await snapshotRuns(tree, history, runs, false) : [];
    agenda.plans.push(planFor(history, [...merged, ...snapshots, ...runs, ...rollback([...reviewed, ...extra])]));
  }
  return agenda;
}
