import type { Settings } from "../config/settings.js";
import { isUnderReview, type Plan, type Run } from "../plan/plan.js";
import type { Notice } from "../rules/rule.js";
import type { Catalog } from "../schema/catalog.js";
import { ASSUMED_TARGETS, TARGETS } from "../targets/index.js";
import type { Setup, Target, TargetOutcome, TargetRun } from "../targets/target.js";
import { type ReplayOptions, replay } from "./replay.js";

const isReviewed = ({ runs }: Plan): boolean => runs.some(isUnderReview);

/** A view in one history can read the tables of another, so the histories that declare links go first. */
function inReplayOrder(plans: readonly Plan[], declaring: ReadonlySet<Plan>, settings: Settings): Plan[] {
  const hasLinks =
    declaring.size > 0 || [...settings.byTarget.values()].some(({ files, config }) => files.length > 0 || config);
  const rank = (plan: Plan): number => Number(isReviewed(plan)) * 2 + Number(!declaring.has(plan));
  return plans.filter((plan) => hasLinks || isReviewed(plan)).sort((one, other) => rank(one) - rank(other));
}

const mayDeclareLinks = ({ linkFiles }: Target, { source }: Run): boolean => linkFiles.mark.test(source.text);

/** What runs in every deployment is judged again when it meets a new link. */
function withRecurring({ runs }: Plan, targets: readonly Target[]): Run[] {
  const addsLinks = runs.some((run) => isUnderReview(run) && targets.some((target) => mayDeclareLinks(target, run)));
  return runs.map((run) => (run.recurs && addsLinks ? { ...run, origin: "edited" } : run));
}

/** The targets that the user names for a history, if any. */
type NamedTargets = readonly string[] | undefined;

const isEnabled = (target: Target, named: NamedTargets, { byTarget }: Settings): boolean =>
  named?.includes(target.name) ?? (ASSUMED_TARGETS.has(target) || Boolean(byTarget.get(target.name)?.files.length));

export interface TargetResult {
  target: Target;
  outcome: TargetOutcome;
}

/** Whether a target has no link of its own, and another's links show that the team runs something else. */
function isRuledOut({ target, outcome }: TargetResult, all: readonly TargetResult[]): boolean {
  const declared = all.filter((other) => other.outcome.declared).map((other) => other.target);
  const isKept = ASSUMED_TARGETS.get(target)?.some((other) => declared.includes(other));
  return !outcome.declared && outcome.links.length === 0 && declared.length > 0 && !isKept;
}

/** Gives a link of the named target as it is to be judged. */
type Revise = (target: string, link: unknown) => unknown;

async function start(
  target: Target,
  settings: Settings,
  facts: Pick<Setup, "audit" | "named" | "linksInMigrations">,
  revise: Revise,
): Promise<{ target: Target; run: TargetRun; notices: Notice[] }> {
  const { config, configFile, files = [] } = settings.byTarget.get(target.name) ?? {};
  const rules = await target.load();
  const read = await Promise.all(
    files.map(async ({ source, added }) => ({ ...(await rules.readLinks(source)), added })),
  );
  const links = read.flatMap(({ links, added }) => links.map((link) => ({ link: revise(target.name, link), added })));
  const run = await rules.start({ ...facts, config, configFile, links });
  return { target, run, notices: read.flatMap(({ notices }) => notices) };
}

export interface TargetResults {
  /** The targets that apply to any history. */
  applying: TargetResult[];
  planOf(step: number): Plan;
  targetsOf(plan: Plan): string[];
  /** What a plan with steps under review leaves. */
  schemaOf(plan: Plan): Catalog;
}

/** Replays the plans past the targets, and gives what each target that applies makes of them. */
export async function runTargets(
  plans: readonly Plan[],
  settings: Settings,
  options: Omit<ReplayOptions, "targets" | "nextId">,
  revise: Revise = (_, link) => link,
): Promise<TargetResults> {
  const namedFor = (plan: Plan): NamedTargets => plan.targets ?? settings.targets;
  const choices = plans.length > 0 ? plans.map(namedFor) : [settings.targets];
  const targets = TARGETS.filter((target) => choices.some((named) => isEnabled(target, named, settings)));
  const declaring = new Set<Plan>();
  const started = [];
  for (const target of targets) {
    const own = plans.filter(({ runs }) => runs.some((run) => mayDeclareLinks(target, run)));
    for (const plan of own) declaring.add(plan);
    const named = choices.some((choice) => choice?.includes(target.name));
    started.push(
      await start(target, settings, { audit: options.audit, named, linksInMigrations: own.length > 0 }, revise),
    );
  }

  const planOfStep = new Map<number, Plan>();
  const schemas = new Map<Plan, Catalog>();
  for (const plan of inReplayOrder(plans, declaring, settings)) {
    const runs = started.flatMap(({ target, run }) => (isEnabled(target, namedFor(plan), settings) ? run : []));
    const nextId = (): number => {
      const id = planOfStep.size;
      planOfStep.set(id, plan);
      return id;
    };
    const played = { ...plan, database: settings.database ?? plan.database, runs: withRecurring(plan, targets) };
    schemas.set(plan, replay(played, { ...options, targets: runs, nextId }));
  }

  const all = started.map(({ target, run, notices }) => {
    const outcome = run.finish();
    return { target, outcome: { ...outcome, notices: [...notices, ...outcome.notices] } };
  });
  const applies = (one: TargetResult, named: NamedTargets): boolean =>
    isEnabled(one.target, named, settings) && (named !== undefined || !isRuledOut(one, all));
  const byPlan = new Map(
    plans.map((plan) => [plan, all.filter((one) => applies(one, namedFor(plan))).map(({ target }) => target.name)]),
  );
  return {
    applying: all.filter((one) => choices.some((named) => applies(one, named))),
    planOf: (step) => planOfStep.get(step) as Plan,
    targetsOf: (plan) => byPlan.get(plan) ?? [],
    schemaOf: (plan) => schemas.get(plan) as Catalog,
  };
}
