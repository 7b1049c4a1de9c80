import type { Settings } from "../config/settings.js";
import { CLASSES, type Class, type Level } from "../rules/classes.js";
import type { Notice } from "../rules/rule.js";
import { TARGETS } from "../targets/index.js";
import type { Target, TargetDefinition, TargetOutcome } from "../targets/target.js";
import { CommentAcceptances } from "./accept/comments.js";
import { FileAcceptances } from "./accept/file.js";
import { summaryOf } from "./link-states.js";
import type { Plan } from "./plan.js";
import { replay } from "./replay.js";
import type { Report, ReviewedStatement } from "./report.js";
import { StatementList } from "./statements.js";

const isUnderReview = ({ runs }: Plan): boolean => runs.some(({ state }) => state !== "history");

const declaresLinks = (definition: TargetDefinition, { runs }: Plan): boolean =>
  runs.some(({ source }) => definition.mayDeclareLinks(source.text));

/** A view in one history can read the tables of another, so the histories that declare links go first. */
function inReplayOrder(plans: readonly Plan[], declaring: ReadonlySet<Plan>, settings: Settings): Plan[] {
  const hasLinks = declaring.size > 0 || [...settings.links.values()].some(({ files }) => files.length > 0);
  const needed = hasLinks ? plans : plans.filter(isUnderReview);
  const rank = (plan: Plan): number => Number(isUnderReview(plan)) * 2 + Number(!declaring.has(plan));
  return [...needed].sort((one, other) => rank(one) - rank(other));
}

/** Unless the user names the targets, one that is only assumed gives way to one that is declared. */
function applies(
  definition: TargetDefinition,
  own: TargetOutcome,
  all: readonly TargetOutcome[],
  settings: Settings,
): boolean {
  const isOnlyAssumed = !own.declared && own.links.length === 0;
  return (
    settings.targets !== undefined || !(definition.givesWay && isOnlyAssumed && all.some(({ declared }) => declared))
  );
}

function countsOf(statements: readonly ReviewedStatement[]): Record<Class, number> {
  const counts = Object.fromEntries(CLASSES.map((name) => [name, 0])) as Record<Class, number>;
  for (const statement of statements) counts[statement.class]++;
  return counts;
}

const isError = ({ level }: { level: Level }): boolean => level === "error";

const distinct = (notices: readonly Notice[]): Notice[] => [
  ...new Map(notices.map((notice) => [JSON.stringify(notice), notice])).values(),
];

/** Replays the plans past the targets, and applies the policy to their verdicts. */
export async function judge(
  plans: readonly Plan[],
  settings: Settings,
  audit: boolean,
  earlier: readonly Notice[],
): Promise<Omit<Report, "histories">> {
  const definitions = TARGETS.filter(({ name }) => settings.targets?.includes(name) ?? true);
  const declaring = new Set<Plan>();
  const targets: Target[] = [];
  for (const definition of definitions) {
    const own = plans.filter((plan) => declaresLinks(definition, plan));
    for (const plan of own) declaring.add(plan);
    const { files = [], listsFiles = false, version } = settings.links.get(definition.name) ?? {};
    const named = settings.targets !== undefined;
    targets.push(
      await definition.create({ audit, named, files, listsFiles, version, linksInMigrations: own.length > 0 }),
    );
  }

  const { acceptFile, failOn } = settings;
  const comments = new CommentAcceptances(acceptFile?.path);
  const file = acceptFile && (await FileAcceptances.of(acceptFile.path, acceptFile.entries));
  const list = new StatementList({ failOn, comments, file });
  for (const plan of inReplayOrder(plans, declaring, settings))
    replay(
      { ...plan, database: settings.database ?? plan.database },
      { audit, targets, acceptances: comments, results: list },
    );

  const outcomes = targets.map((target) => target.conclude());
  const all = definitions.map((definition, index) => ({ definition, outcome: outcomes[index] as TargetOutcome }));
  const applying = all.filter(({ definition, outcome }) => applies(definition, outcome, outcomes, settings));
  const names = all.map((target) => (applying.includes(target) ? target.definition.name : undefined));
  list.settle(names);

  const { statements } = list;
  const runs = plans.flatMap((plan) => plan.runs).filter(({ state }) => state !== "history");
  const newFiles = new Set(runs.filter(({ state }) => state === "new").map(({ source }) => source.path));
  const notices = distinct([
    ...earlier,
    ...applying.flatMap(({ outcome }) => outcome.notices),
    ...comments.notices(),
    ...(file?.notices((path) => newFiles.has(path)) ?? []),
    ...list.notices,
  ]);
  const isBlocked = notices.some(isError) || statements.some(({ findings }) => findings.some(isError));
  return {
    audit,
    conclusion: isBlocked ? "failure" : "success",
    counts: countsOf(statements),
    statements,
    notices,
    runbooks: applying.flatMap(({ definition, outcome }) =>
      outcome.runbooks.map((runbook) => ({ ...runbook, target: definition.name })),
    ),
    targets: applying.map(({ definition, outcome }) => summaryOf(definition, outcome, statements)),
    files: new Set(runs.map(({ source }) => source.path)).size,
    acceptFile: acceptFile?.path,
  };
}
