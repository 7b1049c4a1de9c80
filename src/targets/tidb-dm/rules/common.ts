import { type CaseOf, type Facts, type Outcome, type Rule, type Verdict, verdictOf } from "../../../rules/rule.js";
import type { Span } from "../../../sql/source.js";
import { code } from "../../../text.js";

export const DDL_PAGE = "https://docs.pingcap.com/tidb/stable/dm-ddl-compatible";
export const DOCS = "https://docs.pingcap.com/tidb/stable";
export const DM_SOURCE = "https://github.com/pingcap/tiflow/blob/c7b2588e/dm";
export const TIDB_SOURCE = "https://github.com/pingcap/tidb/blob";

/** What a disruption does to the task, which decides how it is recovered. */
interface Harm {
  harm?: "pause" | "drift";
}

export interface DmRule extends Rule, Harm {
  cases?: Record<string, Partial<Outcome> & Harm & { when: string }>;
}

export interface DmVerdict extends Verdict, Harm {}

export const pauses = { class: "disrupted", basis: "source", harm: "pause" } as const;
export const drifts = { class: "disrupted", basis: "source", harm: "drift" } as const;
export const caveat = { class: "normal", basis: "source", warns: true } as const;

/** Gives verdicts about one place, for one link. */
export type Say = <R extends DmRule>(rule: R, facts?: Facts, circumstance?: CaseOf<R>) => DmVerdict;

export const sayer =
  (link: string | null, span: Span, task: string, subject: string | undefined): Say =>
  (rule, facts, circumstance) => {
    const table = subject ? code(subject) : "the database";
    const verdict: DmVerdict = verdictOf(rule, link, span, { task, table, ...facts }, circumstance);
    verdict.harm = (circumstance && rule.cases?.[circumstance]?.harm) || rule.harm;
    return verdict;
  };
