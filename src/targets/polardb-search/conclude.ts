import { groupBy } from "../../collections.js";
import { type Notice, noticeOf, type Verdict, verdictOf } from "../../rules/rule.js";
import { code, listed } from "../../text.js";
import type { Runbook, TargetOutcome } from "../target.js";
import type { AssumedView } from "./assumed.js";
import { unknownNames } from "./bind.js";
import { assumedPlan, planFor } from "./plan.js";
import { NOTICES, RULES } from "./rules.js";
import { cleanUp, rebuildSteps } from "./runbook.js";
import { nextName, successorOf } from "./succession.js";
import type { SearchView } from "./view.js";
import type { Ledger, SearchWatcher } from "./watcher.js";

const stands = (verdict: Verdict): boolean => !verdict.withdrawn && !verdict.mended;

/** Settles what could be known only after the last statement, and writes the runbooks. */
export function conclude(watchers: readonly SearchWatcher[], ledger: Ledger, listsViews: boolean): TargetOutcome {
  for (const watcher of watchers) watcher.bindOutsideViews();
  const views = watchers.flatMap((watcher) => watcher.registry.views);
  const declared = ledger.audit ? views.length > 0 : ledger.declared;
  settleAssumption(ledger, declared, listsViews);
  for (const { verdict, view, at } of ledger.drops) {
    const successor = successorOf(view, at, views);
    if (successor)
      Object.assign(
        verdict,
        verdictOf(
          RULES.dropView,
          verdict.link,
          verdict.span,
          { view: code(view.name), successor: code(successor.name) },
          "succeeded",
        ),
      );
  }
  const taken = new Set(views.map((view) => view.name.toLowerCase()));
  const runbooks = [
    ...views.flatMap((view) => runbookFor(view, views, taken, ledger.audit) ?? []),
    ...watchers.flatMap(({ assumption, context }) =>
      [...groupBy(assumption.judged, ({ table }) => `${table.database}.${table.name}`.toLowerCase()).values()].flatMap(
        (assumed) => assumedRunbook(assumed, context.catalog, taken, ledger.audit) ?? [],
      ),
    ),
  ];
  const links = [...groupBy(views, (view) => view.name)].map(([name, all]) => ({
    name,
    retired: all.every((view) => view.droppedAt !== undefined),
  }));
  return { links, declared, runbooks, notices: noticesAbout(views, ledger) };
}

function settleAssumption({ assumed, audit }: Ledger, declared: boolean, listsViews: boolean): void {
  for (const { verdict, touchesKnownView, declaredByThen } of assumed) {
    // A history that is replayed before the one that declares the views cannot be judged against them.
    const ended = audit ? declared : declaredByThen;
    if (!ended && !(touchesKnownView && verdict.class === "normal")) continue;
    if (!ended || listsViews || touchesKnownView || verdict.class !== "disrupted") {
      verdict.withdrawn = true;
      continue;
    }
    verdict.class = "normal";
    verdict.warns = true;
    verdict.message = `No known Search View reads this, but one made in the console might. ${verdict.message}`;
    verdict.remedy = "List the console's views in `polardb-search.views`, or set it to `[]` if there are none.";
  }
}

function runbookFor(
  view: SearchView,
  views: readonly SearchView[],
  taken: Set<string>,
  audit: boolean,
): Runbook | undefined {
  let successor: SearchView | undefined;
  for (const { verdict, at } of view.verdicts) {
    if (verdict.withdrawn || (verdict.class !== "disrupted" && verdict.class !== "type-dependent")) continue;
    successor = successorOf(view, at, views);
    verdict.mended = audit && (successor !== undefined || view.droppedAt !== undefined);
    if (verdict.mended)
      verdict.remedy = successor
        ? `${code(successor.name)} has since taken its place.`
        : "The view has since been dropped.";
    else if (successor)
      verdict.remedy = `${code(successor.name)} takes its place, but ${code(view.name)} is still broken until searches are switched over. Drop it before this statement, or accept the break.`;
  }
  const causes = view.verdicts
    .map(({ verdict }) => verdict)
    .filter((verdict) => stands(verdict) && verdict.class !== "normal");
  const optional = !causes.some((verdict) => verdict.class === "disrupted");
  const dropped = view.droppedAt !== undefined;
  const offersColumns =
    !audit &&
    view.newColumns.length > 0 &&
    view.binding.extensible.length > 0 &&
    !successorOf(view, view.createdAt, views);
  if (view.defect || (optional && (dropped || (causes.length === 0 && !offersColumns)))) return undefined;

  const link = view.name;
  const plan = planFor(successor ?? view, !successor && offersColumns);
  if (!plan)
    return {
      link,
      title: `Retire ${code(link)}`,
      optional,
      steps: cleanUp(link, dropped, view.definition.body.kind === "script"),
    };
  const newName = successor?.name ?? nextName(link, taken);
  taken.add(newName.toLowerCase());
  const steps = rebuildSteps({
    oldName: link,
    newName,
    plan,
    causes,
    created: successor?.origin === "change",
    dropped,
    taken,
  });
  const title = successor
    ? `Finish the move from ${code(link)} to ${code(newName)}`
    : `Rebuild ${code(link)} as ${code(newName)}`;
  return { link, title, optional, steps };
}

function assumedRunbook(
  assumed: AssumedView[],
  catalog: SearchView["catalog"],
  taken: Set<string>,
  audit: boolean,
): Runbook | undefined {
  const causes = assumed
    .flatMap((view) => view.verdicts)
    .filter((verdict) => stands(verdict) && verdict.class === "disrupted");
  const view = assumed.at(-1);
  if (!view || causes.length === 0) return undefined;
  const table = code(view.table.name);
  const oldName = taken.has(`${view.table.name}_v1`.toLowerCase()) ? `${view.table.name}_old` : `${view.table.name}_v1`;
  const find = {
    title: `Find the views on ${table}`,
    where: "mysql",
    code: "SHOW SEARCH VIEW STATUS;",
    note: `${code("SHOW CREATE SEARCH VIEW name")} shows each one's query. The steps below call yours ${code(oldName)}. If there is none, nothing is broken.`,
  } as const;
  const plan = assumedPlan(view, catalog, !audit);
  if (!plan)
    return {
      link: null,
      table: view.table.name,
      title: `Retire any Search View on ${table}`,
      optional: false,
      steps: [find, ...cleanUp(oldName, false, false)],
    };
  const newName = nextName(`${view.table.name}_v1`, taken);
  const steps = rebuildSteps({ oldName, newName, plan, causes, created: false, dropped: false, taken });
  steps.splice(steps[0]?.where === null ? 1 : 0, 0, find);
  return { link: null, table: view.table.name, title: `Rebuild any Search View on ${table}`, optional: false, steps };
}

function noticesAbout(views: readonly SearchView[], ledger: Ledger): Notice[] {
  return [...groupBy(views, (view) => view.definition)].flatMap(([definition, bindings]) => {
    // Each history binds it, and a name is unknown only if none of them holds it.
    const best = bindings.toSorted(
      (a, b) =>
        b.binding.tables.filter((read) => read.isKnown).length - a.binding.tables.filter((read) => read.isKnown).length,
    )[0] as SearchView;
    const heldElsewhere = (name: string): boolean =>
      bindings.some(
        ({ binding }) =>
          binding.tables.some((read) => read.isKnown && name.endsWith(read.name.name)) &&
          !unknownNames(binding).includes(name),
      );
    const unknown = unknownNames(best.binding).filter((name) => !heldElsewhere(name));
    for (const { verdict } of ledger.unresolved.filter((one) => one.definition === definition))
      verdict.withdrawn = unknown.length === 0;
    if (bindings.some((view) => view.droppedAt !== undefined || view.origin === "change")) return [];
    const { source, start } = definition.place;
    const { problem, tables } = best.binding;
    const facts = {
      view: code(definition.name),
      unknown: listed(unknown.map(code)),
      problem: problem ?? "",
      tables: listed(tables.map((read) => code(read.name.name))),
    };
    const rules = [...(unknown.length > 0 ? [NOTICES.unknownName] : []), ...(problem ? [NOTICES.opaque] : [])];
    return rules.map((rule) => noticeOf(rule, source.path, source.lineAt(start), facts));
  });
}
