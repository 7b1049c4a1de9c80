import { LIMITS } from "../base/limits.js";
import type { Step } from "../replay/step.js";
import { NameSet } from "../sql/names.js";
import { namesIn } from "../sql/token.js";

/** The steps under review, from which routes are planned. Only the first ones are kept, since steps are large. */
export class Recording {
  readonly steps: Step[] = [];
  /** Whether `steps` are all that there were. */
  isComplete = true;
  /** The steps after which code reads or writes rows unseen. */
  readonly beforeDataCode = new Set<Step>();
  private readonly namedLater = new NameSet();
  private endsUnread = false;

  add(step: Step): void {
    if (step.deferred) return;
    if (this.steps.length < LIMITS.routedStatements) this.steps.push(step);
    else {
      this.isComplete = false;
      this.endsUnread ||= step.unread !== undefined;
      for (const name of namesIn(step.statement.tokens)) this.namedLater.add(name);
      for (const { table } of step.changes) if (table) this.namedLater.add(table.name);
    }
  }

  addDataCode(): void {
    const last = this.steps.at(-1);
    if (last) this.beforeDataCode.add(last);
  }

  /** Whether `steps` hold all that is done to a table. */
  isCompleteFor(table: string): boolean {
    return !this.endsUnread && !this.namedLater.has(table);
  }
}
