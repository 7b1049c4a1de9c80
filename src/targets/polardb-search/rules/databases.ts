import { code } from "../../../base/text.js";
import type { Step } from "../../../replay/step.js";
import { makeRuling, type Rule, type Ruling } from "../../../rules/rule.js";
import type { DatabaseChange } from "../../../schema/change.js";
import type { WatchedHistory } from "../model/history.js";
import { documented, inferred, viewLabel } from "./common.js";

export const DATABASE_RULES = {
  dropTablespace: {
    ...documented,
    id: "search/drop-tablespace",
    title: "DROP TABLESPACE",
    class: "disrupted",
    message:
      "A Search View cannot see the data of tablespace {tablespace} go, and the statement does not say which tables it held.",
    remedy:
      "Remove its rows with `DELETE FROM` first, or rebuild the views on its tables. If it is already empty, accept this.",
  },
  dropDatabase: {
    ...inferred,
    id: "search/drop-database",
    title: "Drop a database",
    class: "disrupted",
    message: "{view} stops, and the rows of the database {database} stay searchable.",
    remedy: "Drop the view first.",
  },
} satisfies Record<string, Rule>;

export function judgeDatabase(change: DatabaseChange, step: Step, history: WatchedHistory): void {
  if (change.kind === "drop-tablespace")
    history.give(makeRuling(DATABASE_RULES.dropTablespace, null, change.span, { tablespace: code(change.name) }), step);
  else if (change.kind === "drop-database") judgeDropDatabase(change, step, history);
  else if (history.withdrawDoubtedDrop({ database: change.database, name: "" }) || !change.guarded)
    history.assumption.newDatabases.add(change.database);
}

function judgeDropDatabase(
  { database, guarded, tables, span }: Extract<DatabaseChange, { kind: "drop-database" }>,
  step: Step,
  history: WatchedHistory,
): void {
  const { registry, assumption } = history;
  const say = (link: string | null): Ruling =>
    makeRuling(DATABASE_RULES.dropDatabase, link, span, { database: code(database), view: viewLabel(link) });
  const known = registry.inDatabase(database);
  for (const view of known) history.give(say(view.name), step, view);
  if (assumption.newDatabases.has(database) || history.state.listed?.hasAnyIn(database) === false) return;
  const assumed = step.deferred ? [] : tables.flatMap((table) => assumption.viewOn(table) ?? []);
  for (const view of assumed) view.vacated = true;
  const draft = history.giveAssumed(say(null), step, known.length > 0, assumed);
  if (guarded && !history.hasHistory) history.doubtDrop({ database, name: "" }, [draft]);
}
