import { groupBy } from "../base/collections.js";
import { type History, hasFiles } from "../migrations/history/history.js";
import type { Migration } from "../migrations/reader.js";
import type { Diff } from "../repo/diff.js";
import { basename } from "../repo/paths.js";

/** Where the migrations of a history at the head come from. */
export interface Lineage {
  /** The same history at the base. */
  former: History | undefined;
  /** By a migration's path: the one that production has run in its place. */
  predecessors: Map<string, Migration>;
}

const toKey = ({ kind, version }: Migration): string => `${kind} ${version}`;

const pathsIn = (histories: readonly History[]): Set<string> =>
  new Set(histories.flatMap(({ migrations }) => migrations.map(({ path }) => path)));

/** What keeps a folder in git until its first migration. */
const KEEPS_FOLDER = /^(\.|readme\b|__init__\.py$)/i;

const areOtherDatabases = ({ settings: one }: History, { settings: other }: History): boolean =>
  one.database !== undefined && other.database !== undefined && one.database !== other.database;

/** Pairs the base's histories and migrations with the head's. */
export class Lineages {
  private readonly atHead: Set<string>;

  constructor(
    private readonly diff: Diff,
    private readonly base: readonly History[],
    private readonly head: readonly History[],
  ) {
    this.atHead = pathsIn(head);
  }

  /** It is in no history any more. */
  isGone = ({ path }: Migration): boolean => !this.atHead.has(path);

  private wasEmpty({ folder }: History): boolean {
    const files = this.diff.base.list(folder.path);
    return files.length > 0 && files.every((path) => KEEPS_FOLDER.test(basename(path)));
  }

  /** The history in the same folder, or else the one that most of its files have come from. */
  private findFormer(history: History): History | undefined {
    const { folder, settings, migrations } = history;
    const same = this.base.filter((other) => other.folder.path === folder.path && hasFiles(other));
    if (same.length > 0) return same.find((other) => other.settings === settings) ?? same[0];
    // It was a history of its own, and has run nothing of what moves into it.
    if (this.wasEmpty(history)) return undefined;
    const [paths, keys] = [pathsIn([history]), new Set(migrations.map(toKey))];
    const hasMoved = (other: History): boolean =>
      !this.head.some((one) => hasFiles(one) && one.folder.path === other.folder.path);
    const shared = (other: History): number =>
      other.migrations.filter((old) => paths.has(old.path) || (this.isGone(old) && keys.has(toKey(old)))).length;
    return this.base
      .filter((other) => hasMoved(other) && !areOtherDatabases(history, other) && shared(other) > 0)
      .sort((one, other) => shared(other) - shared(one))[0];
  }

  trace(history: History): Lineage {
    const former = this.findFormer(history);
    const old = former?.migrations ?? [];
    const byPath = new Map(old.map((migration) => [migration.path, migration]));
    const vacated = groupBy(old.filter(this.isGone), toKey);
    const predecessors = new Map<string, Migration>();
    for (const migration of history.migrations) {
      const { path } = migration;
      const isAdded = this.diff.status(path) === "added";
      // A file that the tool passed over until now has not run.
      const isSwitchedOn = former?.reader === history.reader && former.ignored.has(path);
      const predecessor = isAdded
        ? vacated.get(toKey(migration))?.shift()
        : (byPath.get(path) ?? (isSwitchedOn ? undefined : migration));
      if (predecessor) predecessors.set(path, predecessor);
    }
    return { former, predecessors };
  }
}
