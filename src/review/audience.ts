import type { Step } from "../replay/step.js";
import type { Verdict } from "../rules/rule.js";
import type { Watcher } from "../targets/target.js";
import { Backlog } from "./batches.js";
import type { Run } from "./plan.js";

/** Takes the steps and unreadable files under review, in order. */
export interface Results {
  /** Each target's verdicts are final only once it has concluded. */
  addStep(step: Step, verdicts: Verdict[][]): void;
  addUnread(run: Run): void;
}

/** Shows one history to its watchers, and hands their verdicts on. */
export class Audience {
  private readonly backlog = new Backlog();

  constructor(
    private readonly watchers: readonly Watcher[],
    private readonly results: Results,
  ) {}

  follows(table: string): boolean {
    return this.watchers.some((watcher) => watcher.follows(table));
  }

  startFile(reviewed: boolean): void {
    for (const watcher of this.watchers) {
      if (watcher.mayLag) this.backlog.add(() => watcher.startFile(reviewed));
      else watcher.startFile(reviewed);
    }
  }

  step(step: Step): void {
    const prompt = this.watchers.map((watcher) => (watcher.mayLag ? undefined : watcher.visit(step)));
    this.backlog.add(() => this.finishStep(step, prompt), step.statement.tokens.length);
  }

  unread(run: Run): void {
    this.backlog.add(() => this.results.addUnread(run));
  }

  finish(): void {
    this.backlog.flush();
  }

  private finishStep(step: Step, prompt: readonly (Verdict[] | undefined)[]): void {
    const verdicts = this.watchers.map((watcher, index) => prompt[index] ?? watcher.visit(step));
    const isPlainData = step.statement.node.kind === "write" && verdicts.every((list) => list.length === 0);
    if (step.origin !== "history" && !isPlainData) this.results.addStep(step, verdicts);
  }
}
