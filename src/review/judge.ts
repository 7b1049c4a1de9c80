import { groupBy, uniqueBy } from "../base/collections.js";
import type { Settings } from "../config/settings.js";
import { type Agenda, isUnderReview, type Plan, type Run } from "../plan/plan.js";
import type { Omitted } from "../replay/operation.js";
import type { Report } from "../report/report.js";
import { masked } from "../report/secrets.js";
import { CLASSES, type Level } from "../rules/classes.js";
import { NOTICES } from "../rules/general.js";
import { makeNotice, type Notice } from "../rules/rule.js";
import { TARGETS } from "../targets/index.js";
import type { Target, TargetOutcome, TargetRun } from "../targets/target.js";
import { CommentAcceptances } from "./accept/comments.js";
import { FileAcceptances } from "./accept/file.js";
import { summarise } from "./link-states.js";
import { type Audience, replay } from "./replay.js";
import { StatementList } from "./statements.js";

const isReviewed = ({ runs }: Plan): boolean => runs.some(isUnderReview);
const declaresLinks = (target: Target, { source }: Run): boolean => target.mayDeclareLinks?.(source.text) ?? false;
const isError = ({ level }: { level: Level }): boolean => level === "error";

/** A view in one history can read the tables of another, so the histories that declare links go first. */
function inReplayOrder(plans: readonly Plan[], declaring: ReadonlySet<Plan>, settings: Settings): Plan[] {
  const hasLinks = declaring.size > 0 || [...settings.byTarget.values()].some(({ files }) => files.length > 0);
  const rank = (plan: Plan): number => Number(isReviewed(plan)) * 2 + Number(!declaring.has(plan));
  return plans.filter((plan) => hasLinks || isReviewed(plan)).sort((one, other) => rank(one) - rank(other));
}

/** What runs in every deployment is judged again when it meets a new link. */
function withRecurring({ runs }: Plan, targets: readonly Target[]): Run[] {
  const addsLinks = runs.some((run) => isUnderReview(run) && targets.some((target) => declaresLinks(target, run)));
  return runs.map((run) => (run.recurs && addsLinks ? { ...run, origin: "edited" } : run));
}

const isEnabled = ({ name, enabled }: Target, { targets, byTarget }: Settings): boolean =>
  targets?.includes(name) ?? (enabled !== "opt-in" || Boolean(byTarget.get(name)?.files.length));

interface Judged {
  target: Target;
  outcome: TargetOutcome;
}

/** Unless the user names the targets, one that is only assumed may give way to one that is declared. */
function applies({ target, outcome }: Judged, all: readonly Judged[], settings: Settings): boolean {
  const isOnlyAssumed = !outcome.declared && outcome.links.length === 0;
  const givesWay =
    target.enabled === "unless-another-is-declared" && isOnlyAssumed && all.some((other) => other.outcome.declared);
  return settings.targets !== undefined || !givesWay;
}

async function start(
  target: Target,
  settings: Settings,
  audit: boolean,
  linksInMigrations: boolean,
): Promise<{ run: TargetRun; notices: Notice[] }> {
  const { config, files = [] } = settings.byTarget.get(target.name) ?? {};
  const read = await Promise.all(
    files.map(async ({ source, added }) => ({ ...(await target.readLinks(source)), added })),
  );
  const links = read.flatMap(({ links, added }) => links.map((link) => ({ link, added })));
  const run = await target.start({ audit, named: settings.targets !== undefined, config, links, linksInMigrations });
  return { run, notices: read.flatMap(({ notices }) => notices) };
}

/** Replays the plans past the targets, and gives what each target that applies makes of them. */
async function hear(
  plans: readonly Plan[],
  settings: Settings,
  audience: Omit<Audience, "targets" | "nextId">,
): Promise<Judged[]> {
  const targets = TARGETS.filter((target) => isEnabled(target, settings));
  const declaring = targets.map((target) => plans.filter(({ runs }) => runs.some((run) => declaresLinks(target, run))));
  const started = await Promise.all(
    targets.map(async (target, index) => ({
      target,
      ...(await start(target, settings, audience.audit, Boolean(declaring[index]?.length))),
    })),
  );
  let id = 0;
  for (const plan of inReplayOrder(plans, new Set(declaring.flat()), settings))
    replay(
      { ...plan, database: settings.database ?? plan.database, runs: withRecurring(plan, targets) },
      { ...audience, targets: started.map(({ run }) => run), nextId: () => id++ },
    );
  const all = started.map(({ target, run, notices }) => {
    const outcome = run.finish();
    return { target, outcome: { ...outcome, notices: [...notices, ...outcome.notices] } };
  });
  return all.filter((one) => applies(one, all, settings));
}

const noticeOmitted = ({ at: { source, start }, reason }: Omitted): Notice =>
  makeNotice(NOTICES.omitted, source.path, source.lineAt(start), { reason });

/** Carries out an agenda, and applies the policy to the verdicts. */
export async function judge(agenda: Agenda, settings: Settings, audit: boolean): Promise<Report> {
  const { acceptFile, failOn } = settings;
  const comments = new CommentAcceptances(acceptFile?.path);
  const file = acceptFile && new FileAcceptances(acceptFile.path, acceptFile.entries);
  const list = new StatementList({ failOn, comments, file });
  const judged = await hear(agenda.plans, settings, {
    audit,
    startRun: (run) => comments.scan(run),
    list: (step) => list.add(step),
    omit: (operation) => list.notices.push(noticeOmitted(operation)),
  });
  const verdicts = judged.flatMap(({ target, outcome }) =>
    outcome.verdicts.map((ruling) => ({ target: target.name, ruling })),
  );
  list.settle(
    judged.map(({ target }) => target.name),
    groupBy(verdicts, ({ ruling }) => ruling.step),
  );

  const { statements } = list;
  const runs = agenda.plans.flatMap((plan) => plan.runs).filter(isUnderReview);
  const newFiles = new Set(runs.filter(({ origin }) => origin === "new").map(({ source }) => source.path));
  const notices = [
    ...settings.notices,
    ...agenda.notices,

    ...judged.flatMap(({ outcome }) => outcome.notices),
    ...comments.notices(),
    ...(file?.notices((path) => newFiles.has(path)) ?? []),
    ...list.notices,
  ];
  const counts = Object.fromEntries(
    CLASSES.map((name) => [name, statements.filter((one) => one.class === name).length]),
  );
  return masked({
    audit,
    conclusion:
      notices.some(isError) || statements.some(({ findings }) => findings.some(isError)) ? "failure" : "success",
    counts: counts as Report["counts"],
    statements,
    notices: uniqueBy(notices, (notice) => JSON.stringify(notice)),
    runbooks: judged.flatMap(({ target, outcome }) =>
      outcome.runbooks.map((runbook) => ({ ...runbook, target: target.name })),
    ),
    targets: judged.map(({ target, outcome }) => summarise(target, outcome, statements)),
    histories: agenda.histories,
    ignored: agenda.ignored,
    files: new Set(runs.map(({ source }) => source.path)).size,
    acceptFile: acceptFile?.path,
  });
}
