import type { Step } from "../../replay/step.js";
import type { Watcher } from "../target.js";
import type { WatchedHistory } from "./model/history.js";
import { judgeDatabase } from "./rules/databases.js";
import { judgeExpiryCall } from "./rules/tables.js";
import { followViews } from "./rules/views.js";
import { judgeUnloggedWrite } from "./rules/writes.js";
import { TableJudge } from "./table-judge.js";

/** Hands each step to the rules that are about it. */
export class SearchWatcher implements Watcher {
  private readonly tables: TableJudge;

  constructor(private readonly history: WatchedHistory) {
    this.tables = new TableJudge(history);
  }

  startFile(reviewed: boolean): void {
    this.history.startFile(reviewed);
  }

  visit(step: Step): void {
    const { history } = this;
    const { node } = step.statement;
    const reviewed = step.origin !== "history";
    history.startStep(step);
    if (step.changes.length > 0) {
      for (const change of step.changes) if (reviewed && !change.table) judgeDatabase(change, step, history);
      this.tables.visit(step);
    } else if (node.kind === "write") {
      if (reviewed) judgeUnloggedWrite(node, step, history);
    } else if (!step.deferred) {
      if (node.kind === "object" && node.object === "view" && node.verb === "create")
        for (const name of node.names) history.withdrawDoubtedDrop(step.qualify(name));
      if (!reviewed && step.unread?.cause === "file")
        history.state.unreadFiles.push({ path: step.place.source.path, problem: step.unread.detail });
      followViews(step, history);
      judgeExpiryCall(step, history);
    }
    if (reviewed && !step.deferred) history.deletions.observe(step);
  }
}
