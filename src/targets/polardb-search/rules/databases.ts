import type { Span } from "../../../base/source.js";
import { code } from "../../../base/text.js";
import type { BinlogEvent } from "../../../binlog/event.js";
import type { Step } from "../../../replay/step.js";
import { makeRuling, type Rule, type Ruling } from "../../../rules/rule.js";
import type { DatabaseChange } from "../../../schema/change.js";
import type { WatchedHistory } from "../model/history.js";
import { documented, inferred, viewLabel, withLogging } from "./common.js";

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

const sayDropped = (database: string, span: Span, link: string | null): Ruling =>
  makeRuling(DATABASE_RULES.dropDatabase, link, span, { database: code(database), view: viewLabel(link) });

export function judgeDatabase(change: DatabaseChange, step: Step, history: WatchedHistory): void {
  if (change.kind === "drop-tablespace") {
    const ruling = makeRuling(DATABASE_RULES.dropTablespace, null, change.span, { tablespace: code(change.name) });
    history.give(withLogging(ruling, step), step);
  }
  if (change.kind !== "drop-database") return;
  for (const view of history.registry.inDatabase(change.database))
    history.give(sayDropped(change.database, change.span, view.name), step, view);
}

export function judgeAssumedDatabase(event: BinlogEvent<"drop-database">, history: WatchedHistory): void {
  const { database, contents, drops, span, step } = event;
  if (contents === "new" || contents === "perhaps none" || history.state.listed?.hasAnyIn(database) === false) return;
  const lives = drops.filter(({ table, age }) => history.isAssumedOn(table, age)).map(({ life }) => life);
  history.giveAssumed(sayDropped(database, span, null), step, history.registry.inDatabase(database).length > 0, lives);
}
