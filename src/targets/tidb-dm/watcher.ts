import { gather } from "../../collections.js";
import type { Step } from "../../replay/step.js";
import type { Verdict } from "../../rules/rule.js";
import type { Watcher } from "../target.js";
import type { Judged, LinkJudge } from "./judge.js";
import type { DmVerdict } from "./rules/common.js";
import type { Incident } from "./runbook.js";
import type { TaskLink } from "./task/link.js";

export interface Tracked {
  unclustered: Set<string>;
  repartitioned: Set<string>;
}

const isPlain = (verdict: DmVerdict): boolean =>
  !verdict.harm && !verdict.warns && (verdict.class === "normal" || verdict.class === "rewritten");

/** Until the user says that DM runs, a piece keeps the class of DM's DDL page, and what goes beyond it is a warning. */
function unconfirmed({ verdicts, page }: Judged): Verdict[] {
  if (verdicts.every(isPlain)) return verdicts.length > 0 ? verdicts : [page()];
  const plain = page();
  return verdicts.map((verdict) => {
    const warns = verdict.warns || verdict.class === "disrupted" || verdict.class === "type-dependent";
    const isPart = verdict !== verdicts[0] && verdict.class === "normal";
    return {
      ...verdict,
      class: isPart ? "normal" : plain.class,
      warns,
      sends: verdict === verdicts[0] ? plain.sends : undefined,
    };
  });
}

export class DmWatcher implements Watcher {
  readonly mayLag = true;

  constructor(
    private readonly judges: readonly LinkJudge[],
    private readonly tracked: Tracked,
    private readonly report: (link: TaskLink, incident: Incident) => void,
  ) {}

  startFile(): void {
    for (const judge of this.judges) judge.startFile();
  }

  follows(table: string): boolean {
    return this.judges.some((judge) => judge.remembers(table));
  }

  visit(step: Step): Verdict[] {
    if (step.unread) return [];
    let verdicts: Verdict[] = [];
    for (const judge of this.judges) {
      if (step.origin !== "history") verdicts = verdicts.concat(this.verdictsOf(judge, step));
      else if (step.changes.some(({ table }) => table && judge.remembers(table.name))) judge.judge(step);
    }
    if (!step.deferred) this.track(step);
    return verdicts;
  }

  private verdictsOf(judge: LinkJudge, step: Step): Verdict[] {
    const { link, confirmed } = judge.downstream;
    const judgement = judge.judge(step);
    if (!confirmed) return gather(judgement.judged, unconfirmed);
    const verdicts = gather(judgement.judged, (entry) => entry.verdicts);
    if (!step.deferred && verdicts.some((verdict) => verdict.class === "disrupted"))
      this.report(link, { ...judgement, step });
    return verdicts;
  }

  private track({ changes, origin }: Step): void {
    const { unclustered, repartitioned } = this.tracked;
    for (const change of changes) {
      if (change.kind === "partition" && /^(reorganize|repartition)$/.test(change.operation)) {
        repartitioned.add(change.table.name.toLowerCase());
      } else if (change.kind === "primary-key" && change.after && !change.before && origin === "new") {
        // An older key may have reached TiDB by the first full import instead, which clusters it.
        unclustered.add(change.table.name.toLowerCase());
      } else if (change.kind === "drop-table") {
        for (const names of [unclustered, repartitioned]) names.delete(change.table.name.toLowerCase());
      }
    }
  }
}
