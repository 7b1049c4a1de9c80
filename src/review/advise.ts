import { groupBy } from "../base/collections.js";
import type { Settings } from "../config/settings.js";
import { isUnderReview, type Plan, type Run } from "../plan/plan.js";
import type { Step } from "../replay/step.js";
import { findRoutes, keepColumn } from "../routes/index.js";
import { changesOf } from "../routes/proposal.js";
import type { Examiner } from "../routes/prove.js";
import type { Recording } from "../routes/recording.js";
import { type Hearing, hear } from "./hear.js";
import type { OpenFinding } from "./statements.js";

/** A review that has come to its verdicts. */
export interface Case {
  plans: readonly Plan[];
  settings: Settings;
  hearing: Hearing;
  recording: Recording;
}

const withRuns = (plan: Plan, runs: readonly Run[]): Plan => ({
  ...plan,
  runs: [...plan.runs.filter((run) => !isUnderReview(run) && !run.recurs), ...runs],
});

function examinerOf(plan: Plan, { plans, settings, hearing }: Case): Examiner {
  return {
    editsFor: (legs) =>
      hearing.judged
        .filter(({ target }) => hearing.targetsOf(plan).includes(target.name))
        .flatMap(({ target, outcome }) =>
          (outcome.editsFor?.(legs, hearing.schemaOf(plan)) ?? []).map((edit) => ({ ...edit, target: target.name })),
        ),

    async rehearse(runs, edits) {
      const rehearsed = withRuns(plan, runs);
      const steps: Step[] = [];
      const { judged, schemaOf, targetsOf } = await hear(
        plans.map((other) => (other === plan ? rehearsed : withRuns(other, []))),
        settings,
        { audit: true, list: (step) => steps.push(step) },
        (target, link) =>
          edits.reduce((edited, edit) => (edit.target === target ? edit.revise?.(edited) : undefined) ?? edited, link),
      );
      const applying = judged.filter(({ target }) => targetsOf(rehearsed).includes(target.name));
      const verdicts = groupBy(
        applying.flatMap(({ outcome }) => outcome.verdicts),
        ({ step }) => step,
      );
      return {
        steps: steps.map((step) => ({ step, classes: (verdicts.get(step.id) ?? []).map((verdict) => verdict.class) })),
        schema: schemaOf(rehearsed),
      };
    },
  };
}

/** Gives findings the ways around them: another name in the model, or a route that has passed review. */
export async function advise(open: readonly OpenFinding[], reviewed: Case): Promise<void> {
  const { hearing, recording, settings } = reviewed;
  for (const [plan, steps] of groupBy(recording.steps, ({ id }) => hearing.planOf(id))) {
    // A migration that has run cannot be replaced.
    if (plan.runs.some(({ origin }) => origin === "edited")) continue;
    const byId = new Map(steps.map((step) => [step.id, step]));
    const own = open.flatMap(({ stepId, ruling, finding }) => {
      const step = byId.get(stepId);
      return step ? { step, ruling, finding } : [];
    });
    for (const one of own) one.finding.keepColumn = keepColumn(one);

    const breaks = own.filter(
      (one) =>
        (one.ruling.class === "disrupted" ||
          (one.ruling.class === "type-dependent" && one.finding.level === "error")) &&
        !one.finding.fix &&
        changesOf(one).every(({ table }) => table && recording.isCompleteFor(table.name)),
    );
    const scene = { steps, schema: hearing.schemaOf(plan), database: settings.database ?? plan.database };
    const routes = await findRoutes(breaks, scene, examinerOf(plan, reviewed));
    for (const broken of breaks) broken.finding.safeRoute = routes.get(broken);
  }
}
