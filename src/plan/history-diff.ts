import { append, sameItems, unique } from "../base/collections.js";
import type { Source } from "../base/source.js";
import { code } from "../base/text.js";
import type { History } from "../migrations/history/history.js";
import { loadMigration, type MigrationFile } from "../migrations/history/load.js";
import { type ChangeSet, hasHabit, type Migration } from "../migrations/reader.js";
import { identities } from "../replay/operation.js";
import type { Diff } from "../repo/diff.js";
import { basename, below } from "../repo/paths.js";
import { readText } from "../repo/tree.js";
import { NOTICES } from "../rules/general.js";
import { type Facts, makeNotice, type Notice, type NoticeRule } from "../rules/rule.js";
import { compareRevisions, type EditedRun } from "./edits.js";
import type { Lineage } from "./lineage.js";
import { baselineRuns, deployment, forward, type Plan, planFor, type Run, rollback, runsAlways } from "./plan.js";
import { snapshotRuns } from "./snapshots.js";

/** `V2__add_note.sql` is about `add_note`. A name of only a number or a fixed word is about nothing. */
const findSubject = (path: string): string | undefined => /^v?\d[\d._-]*([a-z].*\..*)/i.exec(basename(path))?.[1];

/** Works out what production has run of one history, and what it will run once the change is merged. */
export class HistoryPlanner {
  private readonly merged: Run[] = [];
  private readonly recurring: MigrationFile[] = [];
  private readonly revisions: EditedRun[] = [];
  /** What each edited file was, by its path now. */
  private readonly editedFiles = new Map<string, Source>();
  /** What is new in each file of the head, by its path. */
  private readonly additions = new Map<string, MigrationFile>();

  constructor(
    private readonly history: History,
    private readonly lineage: Lineage,
    private readonly diff: Diff,
    private readonly notices: Notice[],
  ) {}

  async plan(isGone: (migration: Migration) => boolean): Promise<Plan> {
    const { history, diff } = this;
    const { former = history, predecessors } = this.lineage;
    const kept = new Set(predecessors.values());
    const squashed = new Set(history.migrations.flatMap(({ standsFor = [] }) => standsFor));
    const isDeleted = (old: Migration): boolean =>
      old.kind === "up" && isGone(old) && !kept.has(old) && !squashed.has(old.version);
    await this.traceRenumbered(former, former.migrations.filter(isDeleted));
    const successors = new Map(history.migrations.map((migration) => [predecessors.get(migration.path), migration]));
    for (const old of unique([...(this.lineage.former?.migrations ?? []), ...predecessors.values()]))
      if (old.kind !== "down")
        await this.merge(old, await loadMigration(diff.base, old, former, true), successors.get(old));
    const added = await this.newFiles();
    const runs = added.map((file) => forward(file, "new")).filter(({ operations }) => operations.length > 0);
    const { baseline } = history.settings;
    const hadBaseline = baseline !== undefined && diff.base.kind(baseline);
    const start = await baselineRuns(hadBaseline ? diff.base : diff.head, history);
    const past = planFor(history, [...start, ...this.merged]);
    const edits = compareRevisions(past, this.revisions);
    for (const path of edits.edited) this.note(NOTICES.edited, path);
    const reviewed = [...edits.runs, ...deployment(runs, this.recurring), ...rollback(added)].map((run) => ({
      ...run,
      before: this.editedFiles.get(run.source.path),
    }));
    const snapshots = reviewed.length > 0 ? await snapshotRuns(diff.base, former, runs, true) : [];
    return { ...past, runs: [...past.runs, ...snapshots, ...reviewed] };
  }

  private note(rule: NoticeRule, path: string, facts: Facts = {}): void {
    this.notices.push(makeNotice(rule, path, 1, facts));
  }

  /** A deleted migration may be back under another number, with the same text or the same subject. */
  private async traceRenumbered(former: History, deleted: readonly Migration[]): Promise<void> {
    if (deleted.length === 0) return;
    const { diff, history, lineage } = this;
    const candidates = new Map<string | undefined, Migration[]>();
    const added = history.migrations.filter(({ path, kind }) => kind === "up" && !lineage.predecessors.has(path));
    for (const migration of added)
      for (const key of [await readText(diff.head, migration.path), findSubject(migration.path)])
        if (key) append(candidates, key, migration);
    for (const old of deleted) {
      const text = await readText(diff.base, old.path);
      const successor = [text, findSubject(old.path)]
        .flatMap((key) => candidates.get(key) ?? [])
        .find(({ path }) => !lineage.predecessors.has(path));
      if (!successor) {
        if (diff.status(old.path)) this.note(NOTICES.deleted, old.path);
        continue;
      }
      this.note(NOTICES.renumbered, successor.path, { previous: code(below(old.path, former.folder.path)) });
      if (!history.reader.knowsByPath?.(text)) lineage.predecessors.set(successor.path, old);
    }
  }

  /** A changeset that is new, or that runs again on change, is a migration of its own. A change to any other is an edit. */
  private async merge(was: Migration, before: MigrationFile, successor: Migration | undefined): Promise<void> {
    const { diff, history } = this;
    const run = forward(before, "history");
    this.merged.push(run);
    const inputs = successor && [successor.includes, successor.settings, was.settings].flatMap((paths) => paths ?? []);
    const changesInput = inputs?.some((path) => diff.status(path));
    const after =
      successor && (changesInput || diff.status(successor.path))
        ? await loadMigration(diff.head, successor, history, false)
        : before;
    if (!changesInput && after.source.text === before.source.text && (after === before || after.source.text !== "")) {
      if (successor && runsAlways(before)) this.recurring.push(before);
      return;
    }
    this.editedFiles.set(after.source.path, before.source);
    const old = new Map(before.sets.map((set) => [set.id, set]));
    const text = (set: ChangeSet): string =>
      set.up.map((one) => (one.kind === "program" ? one.identity : one.at.source.slice(one.at))).join("");
    const isNew = (set: ChangeSet): boolean => {
      const known = old.get(set.id);
      return !known || successor?.kind === "repeatable" || (set.repeatable && text(known) !== text(set));
    };
    const [fresh, kept] = [after.sets.filter(isNew), after.sets.filter((set) => !isNew(set))];
    this.additions.set(after.source.path, { ...after, sets: fresh });
    this.recurring.push({ ...after, sets: kept });
    const freshIds = new Set(fresh.map(({ id }) => id));
    const rerun = before.sets.filter(({ id }) => freshIds.has(id));
    // What runs again is left out of the comparison, and still belongs to the history.
    const compared = forward({ ...before, sets: before.sets.filter(({ id }) => !freshIds.has(id)) }, "history");
    const edited = forward({ ...after, sets: kept }, "edited");
    if (sameItems(identities(compared.operations), identities(edited.operations))) return;
    this.merged.splice(-1, 1, compared, forward({ ...before, sets: rerun }, "history"));
    this.revisions.push({ before: compared, after: edited });
  }

  private async newFiles(): Promise<MigrationFile[]> {
    const { history, diff } = this;
    const { predecessors } = this.lineage;
    const lastMerged = history.migrations.findLastIndex(({ kind, path }) => kind === "up" && predecessors.has(path));
    const latest = code(below(history.migrations[lastMerged]?.path ?? "", history.folder.path));
    const files: MigrationFile[] = [];
    const versions = new Set(this.lineage.former?.migrations.map(({ version }) => version));
    for (const [index, migration] of history.migrations.entries()) {
      if (migration.standsFor?.some((version) => versions.has(version))) continue;
      const isNew = !predecessors.has(migration.path);
      const file = isNew
        ? await loadMigration(diff.head, migration, history, false)
        : this.additions.get(migration.path);
      if (file) files.push(file);
      if (isNew && migration.kind === "up" && index < lastMerged && hasHabit(history.reader, "needs order"))
        this.note(NOTICES.outOfOrder, migration.path, { latest });
    }
    return files;
  }
}
