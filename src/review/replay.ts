import { Session } from "../replay/session.js";
import type { Origin, Place, Step } from "../replay/step.js";
import type { Verdict } from "../rules/rule.js";
import type { Catalog } from "../schema/catalog.js";
import type { Statement } from "../sql/ast.js";
import type { Source } from "../sql/source.js";
import type { Target } from "../targets/target.js";
import type { CommentAcceptances } from "./accept/comments.js";
import type { Plan, Run } from "./plan.js";

export interface Replay {
  audit: boolean;
  targets: readonly Target[];
  acceptances?: CommentAcceptances;
  results: Results;
}

/** Takes the steps and unreadable files under review, in order. */
export interface Results {
  /** Each target's verdicts are final only once it has concluded. */
  addStep(step: Step, verdicts: Verdict[][]): void;
  addUnread(run: Run): void;
}

/** Runs one history past the targets, and gives the schema that it leaves. */
export function replay({ database, runs }: Plan, { audit, targets, acceptances, results }: Replay): Catalog {
  const reviewed = new Map<Source, Place[] | "whole">();
  const isReviewed = ({ source, start }: Place): boolean => {
    const parts = reviewed.get(source);
    return parts === "whole" || (parts?.some((part) => part.start <= start && start < part.end) ?? false);
  };
  const observe = (step: Step): void => {
    const verdicts = watchers.map((watcher) => watcher.visit(step));
    const isPlainData = step.statement.node.kind === "write" && verdicts.every((list) => list.length === 0);
    if (step.origin !== "history" && !isPlainData) results.addStep(step, verdicts);
  };
  const follows = (table: string): boolean => watchers.some((watcher) => watcher.follows(table));
  const session = new Session(database, { step: observe, isReviewed, follows });
  const watchers = targets.map((target) => target.watch(database, session.catalog));
  const startFile = (underReview: boolean): void => {
    for (const watcher of watchers) watcher.startFile(underReview);
  };

  let wasNew = false;
  for (const run of runs) {
    const { source, sections, state, deferred } = run;
    // An audit shows a procedure's statements at the call when the procedure is another migration's.
    if (audit) reviewed.clear();
    const edits: Place[] = [];
    if (state !== "history") reviewed.set(source, state === "new" ? "whole" : edits);
    const claim = state === "history" || deferred ? undefined : acceptances?.scan(run);
    const originOf = (statement: Statement): Origin | undefined => {
      const origin = run.originOf(statement);
      claim?.(statement, origin === "new" || origin === "edited");
      if (origin === "edited" && edits.push(statement) === 1) startFile(true);
      return origin;
    };
    startFile(state === "new");
    if (run.unread) {
      session.doubt(source.text);
      if (state !== "history") results.addUnread(run);
    } else {
      const script = { source, sections, originOf, deferred, isHistory: state === "history" };
      const play = (): void => session.run(script, wasNew && state === "new" && !audit);
      if (deferred) session.catalog.tryOut(play);
      else play();
    }
    wasNew = state === "new";
  }
  return session.catalog;
}
