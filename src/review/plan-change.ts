import { sameItems } from "../collections.js";
import type { History } from "../migrations/history.js";
import type { UpSection } from "../migrations/markers/markers.js";
import type { Migration } from "../migrations/migration.js";
import type { Change } from "../repo/change.js";
import { basename, below, isBelow } from "../repo/paths.js";
import { GENERAL, NOTICES } from "../rules/general.js";
import { type Facts, type Notice, type NoticeRule, noticeOf } from "../rules/rule.js";
import { Source } from "../sql/source.js";
import { code } from "../text.js";
import { identitiesIn, originsAfterEdit } from "./edit.js";
import { baselineOf, loadText, type Plan, type Run, rollbackOf, runOf, type Text } from "./plan.js";
import { predecessorsIn } from "./predecessors.js";

/** An `include` in a changelog, an acceptance or spacing changes nothing that a migration in code does itself. */
const essenceOf = ({ source }: Text): string =>
  source.text.replace(
    /<include(All)?\b[^>]*>|^.*(\binclude(All)?"?:|\b(file|path|relativeToChangelogFile)"?:|syncguard-accept).*|\s+/gm,
    "",
  );

/** Works out what production has run of one history, and what it will run once the change is merged. */
class ChangePlanner {
  private readonly merged: Run[] = [];
  private readonly edits: Run[] = [];
  private readonly added: Run[] = [];
  private readonly newTexts: Text[] = [];
  /** The position of the last merged migration, and of the last one that the change leaves alone. */
  private readonly lastMerged: number;
  private readonly lastUntouched: number;

  constructor(
    private readonly history: History,
    private readonly change: Change,
    /** The old path of each renamed migration. */
    private readonly predecessors: ReadonlyMap<string, string>,
    private readonly notices: Notice[],
  ) {
    const lastUp = (test: (path: string) => boolean): number =>
      history.migrations.findLastIndex(({ kind, path }) => kind === "up" && test(path));
    this.lastMerged = lastUp(
      (path) => predecessors.has(path) || [undefined, "modified"].includes(change.statusOf(path)),
    );
    this.lastUntouched = lastUp((path) => change.statusOf(path) === undefined);
  }

  async plan(): Promise<Plan> {
    const { history, change } = this;
    const renamed = new Set(this.predecessors.values());
    for (const [index, migration] of history.migrations.entries()) {
      if (!renamed.has(migration.path)) await this.place(migration, index);
    }
    await this.noteDeletions(renamed);
    for (const [path, reason] of history.ignored) {
      if (change.statusOf(path) === "added") this.note(NOTICES.ignored, path, { reason });
    }
    for (const path of change.opaque) {
      if (path === history.folder || isBelow(path, history.folder) || isBelow(history.folder, path))
        this.addOpaque(path);
    }
    const hadBaseline = history.baseline !== undefined && change.base.kindOf(history.baseline);
    const baseline = await baselineOf(hadBaseline ? change.base : change.head, history);
    const runs = [...baseline, ...this.merged, ...this.edits, ...this.added, ...rollbackOf(this.newTexts)];
    return { database: history.database, runs };
  }

  private note(rule: NoticeRule, path: string, facts: Facts = {}, line = 1): void {
    this.notices.push(noticeOf(rule, path, line, facts));
  }

  private addOpaque(path: string): void {
    const unread = {
      rule: GENERAL.file,
      detail: "it is a submodule or a link to a folder, and what changes in it is not known",
    };
    this.added.push(runOf({ source: new Source(path, ""), up: [], down: [], unread }, "new"));
  }

  private async place(migration: Migration, index: number): Promise<void> {
    const { change, history } = this;
    const status = change.statusOf(migration.path);
    const oldPath = this.predecessors.get(migration.path) ?? (status === "added" ? undefined : migration.path);
    if (migration.kind === "down" && oldPath) return;
    const after = status && status !== "deleted" ? await loadText(change.head, migration, history) : undefined;
    const before = oldPath ? await loadText(change.base, { ...migration, path: oldPath }, history) : undefined;
    if (before && after) this.revise(migration, before, after, index > this.lastUntouched);
    else if (before) this.merged.push(runOf(before, "history"));
    else if (after) this.add(migration, after, index);
  }

  private add({ kind, path }: Migration, text: Text, index: number): void {
    this.newTexts.push(text);
    if (kind === "down") return;
    this.added.push(runOf(text, "new"));
    const latest = this.history.migrations[this.lastMerged];
    if (kind === "up" && latest && index < this.lastMerged)
      this.note(NOTICES.outOfOrder, path, { latest: code(below(latest.path, this.history.folder)) });
  }

  private revise({ kind, path }: Migration, before: Text, after: Text, isLast: boolean): void {
    const isSame = before.source.text === after.source.text && before.unread?.rule !== GENERAL.file;
    const isSameCode = after.unread?.rule === GENERAL.code && essenceOf(before) === essenceOf(after);
    if (isSame || isSameCode) this.merged.push(runOf(before, "history"));
    else if (kind === "repeatable" || after.unread) {
      this.merged.push(runOf(before, "history"));
      this.added.push(runOf(after, "new"));
      if (kind === "up") this.note(NOTICES.edited, path);
    } else this.reviseSections(before, after, isLast);
  }

  /** A Liquibase changeset that is new, or that runs again on change, is a migration of its own. */
  private reviseSections(before: Text, after: Text, isLast: boolean): void {
    const { source } = after;
    const textOf = (text: Text, id: string): string =>
      text.up.flatMap((section) => (section.changeset?.id === id ? text.source.slice(section) : [])).join("");
    const known = new Set(before.up.map(({ changeset }) => changeset?.id));
    const isNew = ({ changeset }: UpSection): boolean =>
      changeset !== undefined &&
      (!known.has(changeset.id) ||
        (changeset.repeatable && textOf(before, changeset.id) !== textOf(after, changeset.id)));
    const fresh = after.up.filter(isNew);
    const freshIds = new Set(fresh.map(({ changeset }) => changeset?.id));
    const kept = after.up.filter((section) => !isNew(section));
    const old = identitiesIn(
      before.source,
      before.up.filter(({ changeset }) => !freshIds.has(changeset?.id)),
    );
    const isEdited = !sameItems(old, identitiesIn(source, kept));
    // Production may not have run the latest migration yet. An older one is judged against the schema of today.
    const replacesOld = isEdited && isLast;
    if (!replacesOld) this.merged.push(runOf(before, "history"));
    if (isEdited) {
      const originOf = originsAfterEdit(old, !replacesOld);
      (replacesOld ? this.merged : this.edits).push({ source, sections: kept, state: "edited", originOf });
      this.note(NOTICES.edited, source.path);
    }
    if (fresh.length === 0) return;
    this.added.push(runOf(after, "new", fresh));
    const isOfFresh = ({ start }: { start: number }): boolean =>
      freshIds.has(after.up.findLast((section) => section.start <= start)?.changeset?.id);
    this.newTexts.push({ ...after, down: after.down.filter(isOfFresh) });
  }

  private async noteDeletions(renamed: ReadonlySet<string>): Promise<void> {
    const { change, history } = this;
    for (const migration of history.migrations) {
      const { path, kind } = migration;
      if (kind !== "up" || change.statusOf(path) !== "deleted" || renamed.has(path)) continue;
      const { text } = await change.base.read(path);
      const topicOf = (name: string): string => below(name, history.folder).replace(/^v?[\d._-]+/i, "");
      const successor =
        this.added.find(({ source }) => source.text === text) ??
        this.added.find(({ source }) => /[a-z].*\./i.test(topicOf(path)) && topicOf(source.path) === topicOf(path));
      if (successor) this.note(NOTICES.renumbered, successor.source.path, { previous: code(basename(path)) });
      else this.note(NOTICES.deleted, path);
    }
  }
}

export async function planChange(histories: readonly History[], change: Change, notices: Notice[]): Promise<Plan[]> {
  const predecessors = predecessorsIn(histories, change);
  const plans: Plan[] = [];
  for (const history of histories) plans.push(await new ChangePlanner(history, change, predecessors, notices).plan());
  return plans;
}
