import { Session } from "../replay/session.js";
import type { Origin, Place } from "../replay/step.js";
import type { Catalog } from "../schema/catalog.js";
import type { Statement } from "../sql/ast.js";
import type { Source } from "../sql/source.js";
import type { Target } from "../targets/target.js";
import type { CommentAcceptances } from "./accept/comments.js";
import { Audience, type Results } from "./audience.js";
import { withReaders } from "./batches.js";
import type { Plan } from "./plan.js";

export interface Replay {
  audit: boolean;
  targets: readonly Target[];
  acceptances?: CommentAcceptances;
  results: Results;
}

/** Runs one history past the targets, and gives the schema that it leaves. */
export function replay({ database, runs }: Plan, { audit, targets, acceptances, results }: Replay): Catalog {
  const reviewed = new Map<Source, Place[] | "whole">();
  const isReviewed = ({ source, start }: Place): boolean => {
    const parts = reviewed.get(source);
    return parts === "whole" || (parts?.some((part) => part.start <= start && start < part.end) ?? false);
  };
  const session = new Session(database, {
    step: (step) => audience.step(step),
    follows: (table) => audience.follows(table),
    isReviewed,
  });
  const watchers = targets.map((target) => target.watch(database, session.catalog));
  const audience: Audience = new Audience(watchers, results);

  let wasNew = false;
  for (const { run, reader } of withReaders(runs)) {
    const { source, state, deferred } = run;
    // An audit shows a procedure's statements at the call when the procedure is another migration's.
    if (audit) reviewed.clear();
    const edits: Place[] = [];
    if (state !== "history") reviewed.set(source, state === "new" ? "whole" : edits);
    const claim = state === "history" || deferred ? undefined : acceptances?.scan(run);
    const originOf = (statement: Statement): Origin | undefined => {
      const origin = run.originOf(statement);
      claim?.(statement, origin === "new" || origin === "edited");
      if (origin === "edited" && edits.push(statement) === 1) audience.startFile(true);
      return origin;
    };
    audience.startFile(state === "new");
    if (run.unread) {
      session.doubt(source.text);
      if (state !== "history") audience.unread(run);
    } else {
      const script = { reader, originOf, deferred, isHistory: state === "history" };
      const play = (): void => session.run(script, wasNew && state === "new" && !audit);
      if (deferred) session.catalog.tryOut(play);
      else play();
    }
    wasNew = state === "new";
  }
  audience.finish();
  return session.catalog;
}
