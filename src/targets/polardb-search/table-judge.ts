import type { LoggedStep } from "../../binlog/binlog.js";
import type { BinlogEvent, ChangeEvent } from "../../binlog/event.js";
import type { TableLife } from "../../binlog/lifetimes.js";
import type { Step } from "../../replay/step.js";
import type { Ruling } from "../../rules/rule.js";
import type { TableChange } from "../../schema/change.js";
import type { WatchedHistory } from "./model/history.js";
import { assumedUse, type TableUse } from "./model/use.js";
import { ViewChange } from "./rules/common.js";
import { judgeChange } from "./rules/index.js";
import { judgeOnlineSwap, judgeSwappedIn } from "./rules/tables.js";

type Ask = (subject: ViewChange) => Ruling | undefined;

/** Finds the views, declared or assumed, that each change to a table concerns, and asks the rules about each. */
export class TableJudge {
  /** The changes that concern a declared view. */
  private readonly touching = new WeakSet<TableChange>();
  /** For each change under review, all that its statement does to the same table. */
  private readonly siblings = new WeakMap<TableChange, readonly TableChange[]>();

  constructor(private readonly history: WatchedHistory) {}

  judgeDeclared({ step, swap, groups }: LoggedStep): void {
    const { registry } = this.history;
    const isReviewed = step.origin !== "history";
    if (swap && isReviewed) this.askDeclared(swap.change, step, (subject) => judgeOnlineSwap(subject, step.runWith));
    for (const changes of groups) {
      for (const change of isReviewed && changes[0]?.kind !== "create-table" ? changes : []) {
        this.siblings.set(change, changes);
        this.askDeclared(change, step, (subject) => judgeChange(change, subject));
        if (change.kind === "rename-table" && registry.readings(change.to).some(({ read }) => read.vacated))
          this.askDeclared({ ...change, table: change.to }, step, judgeSwappedIn);
      }
      if (!step.deferred) registry.advance(changes, isReviewed);
    }
  }

  judgeAssumed(event: ChangeEvent): void {
    const { history } = this;
    const { change, step, table, age, life } = event;
    if (!this.siblings.has(change)) return;
    if (history.isAssumedOn(table, age)) {
      this.askAssumed(change, step, life, (subject) => judgeChange(change, subject));
      return;
    }
    // One assumed break is enough for one rename.
    if (event.kind !== "rename-table" || event.taken.age !== "reused" || this.touching.has(change)) return;
    const { taken } = event;
    if (!history.isAssumedOn(taken.table, taken.age)) return;
    const arrival = { ...change, table: taken.table };
    if (history.registry.readings(taken.table).length > 0) this.touching.add(arrival);
    this.askAssumed(arrival, step, taken.life, judgeSwappedIn);
  }

  judgeAssumedSwap({ change, step, table, age, life }: BinlogEvent<"online-swap">): void {
    if (this.history.isAssumedOn(table, age))
      this.askAssumed(change, step, life, (subject) => judgeOnlineSwap(subject, step.runWith));
  }

  private subject(change: TableChange, step: Step, use: TableUse): ViewChange {
    return new ViewChange(change, use, {
      step,
      siblings: this.siblings.get(change) ?? [],
      binlog: this.history.binlog,
    });
  }

  private askDeclared(change: TableChange, step: Step, ask: Ask): void {
    for (const { view, read } of this.history.registry.readings(change.table)) {
      const ruling = ask(this.subject(change, step, view.tableUse(read)));
      if (ruling) this.history.give(ruling, step, view);
      if (ruling?.case !== "unread") this.touching.add(change);
    }
  }

  private askAssumed(change: TableChange, step: Step, life: TableLife, ask: Ask): void {
    const ruling = ask(this.subject(change, step, assumedUse(life)));
    if (ruling) this.history.giveAssumed(ruling, step, this.touching.has(change), [life]);
  }
}
