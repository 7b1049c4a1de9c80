import { groupBy } from "../../base/collections.js";
import type { Step } from "../../replay/step.js";
import type { Ruling } from "../../rules/rule.js";
import type { TableChange } from "../../schema/change.js";
import { NameSet } from "../../sql/names.js";
import { OnlineCopies } from "../online-copies.js";
import type { WatchedHistory } from "./model/history.js";
import type { Draft } from "./model/state.js";
import type { TableUse } from "./model/use.js";
import { Subject } from "./rules/common.js";
import { judgeChange } from "./rules/index.js";
import { judgeOnlineSwap, judgeSwappedIn, TABLE_RULES } from "./rules/tables.js";

type Ask = (subject: Subject) => Ruling | undefined;

/** Finds the views, known or assumed, that each change to a table concerns, and asks the rules about each. */
export class TableJudge {
  private readonly shadows = new OnlineCopies();

  constructor(private readonly history: WatchedHistory) {}

  visit(step: Step): void {
    const { assumption, registry } = this.history;
    const reviewed = step.origin !== "history";
    const own = step.changes.filter((change) => change.table !== undefined);
    const cutOver = this.shadows.cutOver(step);
    const groups = cutOver ? groupBy(cutOver.inner, ({ table }) => table.columns) : groupBy(own, ({ table }) => table);
    if (cutOver && reviewed) this.judge(cutOver.away, step, judgeOnlineSwap);
    const { runWith: tool } = step;
    if (tool && reviewed && own[0])
      this.judge(own[0], step, (subject) => subject.say(TABLE_RULES.renameTable, { tool }, "runWith"));
    for (const changes of groups.values()) {
      if (reviewed) this.judgeAll(changes, step);
      if (step.deferred) continue;
      if (reviewed) assumption.advance(changes);
      registry.advance(changes, reviewed);
    }
    if (step.deferred) return;
    for (const change of own) this.shadows.observe(change);
    if (cutOver?.away.kind === "rename-table" && reviewed) assumption.markNew(cutOver.away.to);
  }

  /** Takes the changes that one statement makes to one table. */
  private judgeAll(changes: readonly TableChange[], step: Step): void {
    const { assumption, registry } = this.history;
    const freed = new NameSet(
      changes.flatMap((change) =>
        change.kind === "drop-column" || change.kind === "rename-column" ? change.name : [],
      ),
    );
    for (const change of changes) {
      if (change.kind === "create-table") {
        if (this.history.withdrawDoubtedDrop(change.table)) assumption.markNew(change.table);
        if (change.doubted) this.history.standIns.set(change.table, true);
        return;
      }
      if (
        change.kind === "drop-table" &&
        (change.doubted || this.history.standIns.get(change.table)) &&
        registry.readings(change.table).length === 0
      ) {
        this.judgeDoubtedDrop(change, step);
        continue;
      }
      const drafts = this.judge(change, step, (subject) => judgeChange(change, subject), freed);
      if (change.kind !== "rename-table") continue;
      const isSwap = assumption.vacatedAt(change.to) || registry.readings(change.to).some(({ read }) => read.vacated);
      const arrival = { ...change, table: change.to };
      // One assumed break is enough for one rename.
      if (isSwap && drafts.length === 0) this.judge(arrival, step, judgeSwappedIn);
      else if (isSwap) this.judgeKnown(arrival, step, judgeSwappedIn);
    }
  }

  /** `DROP TABLE IF EXISTS` of a table that nothing has named, which often only clears the way for a CREATE. */
  private judgeDoubtedDrop(change: TableChange, step: Step): void {
    const { history } = this;
    if (history.hasHistory && !history.context.schema.isPartial) history.assumption.markNew(change.table);
    else
      history.doubtDrop(
        change.table,
        this.judge(change, step, (subject) => judgeChange(change, subject)),
      );
  }

  private subject(change: TableChange, step: Step, use: TableUse, freed = new NameSet()): Subject {
    const { table } = change;
    return new Subject(change, use, freed, {
      wasEmptied: (partitions) => this.history.deletions.covers(step, table, partitions),
      twinOf: (column) => this.history.copies.twinOf({ table, column }),
    });
  }

  private judgeKnown(change: TableChange, step: Step, ask: Ask, freed?: NameSet): (Draft | undefined)[] {
    return this.history.registry.readings(change.table).map(({ view, read }) => {
      const ruling = ask(this.subject(change, step, view.tableUse(read), freed));
      return ruling && this.history.give(ruling, step, view);
    });
  }

  private judge(change: TableChange, step: Step, ask: Ask, freed?: NameSet): Draft[] {
    const { history } = this;
    const drafts = this.judgeKnown(change, step, ask, freed);
    const view = history.assumption.viewOn(change.table);
    const ruling = view && ask(this.subject(change, step, view, freed));
    const touchesKnownView = drafts.some((draft) => draft?.case !== "unread");
    if (view && ruling) drafts.push(history.giveAssumed(ruling, step, touchesKnownView, [view]));
    return drafts.filter((draft) => draft !== undefined);
  }
}
