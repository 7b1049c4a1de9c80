import type { Settings } from "../config/settings.js";
import { isUnderReview, type Plan, type Run } from "../plan/plan.js";
import type { Notice } from "../rules/rule.js";
import type { Catalog } from "../schema/catalog.js";
import { TARGETS } from "../targets/index.js";
import type { Setup, Target, TargetOutcome, TargetRun } from "../targets/target.js";
import { type Audience, replay } from "./replay.js";

const isReviewed = ({ runs }: Plan): boolean => runs.some(isUnderReview);
const declaresLinks = (target: Target, { source }: Run): boolean => target.mayDeclareLinks?.(source.text) ?? false;

/** A view in one history can read the tables of another, so the histories that declare links go first. */
function inReplayOrder(plans: readonly Plan[], declaring: ReadonlySet<Plan>, settings: Settings): Plan[] {
  const hasLinks =
    declaring.size > 0 || [...settings.byTarget.values()].some(({ files, config }) => files.length > 0 || config);
  const rank = (plan: Plan): number => Number(isReviewed(plan)) * 2 + Number(!declaring.has(plan));
  return plans.filter((plan) => hasLinks || isReviewed(plan)).sort((one, other) => rank(one) - rank(other));
}

/** What runs in every deployment is judged again when it meets a new link. */
function withRecurring({ runs }: Plan, targets: readonly Target[]): Run[] {
  const addsLinks = runs.some((run) => isUnderReview(run) && targets.some((target) => declaresLinks(target, run)));
  return runs.map((run) => (run.recurs && addsLinks ? { ...run, origin: "edited" } : run));
}

/** The targets that the user names for a history, if any. */
type Named = readonly string[] | undefined;

const isEnabled = ({ name, enabled }: Target, named: Named, { byTarget }: Settings): boolean =>
  named?.includes(name) ?? (enabled !== "opt-in" || Boolean(byTarget.get(name)?.files.length));

export interface Judged {
  target: Target;
  outcome: TargetOutcome;
}

/** Unless the user names the targets, one that is only assumed may give way to one that is declared. */
function givesWay({ target, outcome }: Judged, all: readonly Judged[]): boolean {
  const declared = all.filter((other) => other.outcome.declared);
  const isOutranked =
    target.enabled === "unless-another-is-declared" || declared.every((other) => other.target.enabled === "opt-in");
  return !outcome.declared && outcome.links.length === 0 && declared.length > 0 && isOutranked;
}

/** Gives a link of the named target as it is to be heard. */
type Revise = (target: string, link: unknown) => unknown;

async function start(
  target: Target,
  settings: Settings,
  facts: Pick<Setup, "audit" | "named" | "linksInMigrations">,
  revise: Revise,
): Promise<{ run: TargetRun; notices: Notice[] }> {
  const { config, configFile, files = [] } = settings.byTarget.get(target.name) ?? {};
  const read = await Promise.all(
    files.map(async ({ source, added }) => ({ ...(await target.readLinks(source)), added })),
  );
  const links = read.flatMap(({ links, added }) => links.map((link) => ({ link: revise(target.name, link), added })));
  const run = await target.start({ ...facts, config, configFile, links });
  return { run, notices: read.flatMap(({ notices }) => notices) };
}

export interface Hearing {
  /** The targets that apply to any history. */
  judged: Judged[];
  planOf(step: number): Plan;
  targetsOf(plan: Plan): string[];
  /** What a plan with steps under review leaves. */
  schemaOf(plan: Plan): Catalog;
}

/** Replays the plans past the targets, and gives what each target that applies makes of them. */
export async function hear(
  plans: readonly Plan[],
  settings: Settings,
  audience: Omit<Audience, "targets" | "nextId">,
  revise: Revise = (_, link) => link,
): Promise<Hearing> {
  const namedFor = (plan: Plan): Named => plan.targets ?? settings.targets;
  const choices = plans.length > 0 ? plans.map(namedFor) : [settings.targets];
  const targets = TARGETS.filter((target) => choices.some((named) => isEnabled(target, named, settings)));
  const declaring = targets.map((target) => plans.filter(({ runs }) => runs.some((run) => declaresLinks(target, run))));
  const started = await Promise.all(
    targets.map(async (target, index) => ({
      target,
      ...(await start(
        target,
        settings,
        {
          audit: audience.audit,
          named: choices.some((named) => named?.includes(target.name)),
          linksInMigrations: Boolean(declaring[index]?.length),
        },
        revise,
      )),
    })),
  );

  const planOfStep: Plan[] = [];
  const schemas = new Map<Plan, Catalog>();
  for (const plan of inReplayOrder(plans, new Set(declaring.flat()), settings)) {
    const runs = started.flatMap(({ target, run }) => (isEnabled(target, namedFor(plan), settings) ? run : []));
    const schema = replay(
      { ...plan, database: settings.database ?? plan.database, runs: withRecurring(plan, targets) },
      { ...audience, targets: runs, nextId: () => planOfStep.push(plan) - 1 },
    );
    schemas.set(plan, schema);
  }

  const all = started.map(({ target, run, notices }) => {
    const outcome = run.finish();
    return { target, outcome: { ...outcome, notices: [...notices, ...outcome.notices] } };
  });
  const applies = (one: Judged, named: Named): boolean =>
    isEnabled(one.target, named, settings) && (named !== undefined || !givesWay(one, all));
  const byPlan = new Map(
    plans.map((plan) => [plan, all.filter((one) => applies(one, namedFor(plan))).map(({ target }) => target.name)]),
  );
  return {
    judged: all.filter((one) => choices.some((named) => applies(one, named))),
    planOf: (step) => planOfStep[step] as Plan,
    targetsOf: (plan) => byPlan.get(plan) ?? [],
    schemaOf: (plan) => schemas.get(plan) as Catalog,
  };
}
