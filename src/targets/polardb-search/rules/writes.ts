import { code } from "../../../base/text.js";
import type { Step } from "../../../replay/step.js";
import { makeRuling, type Rule, type Ruling } from "../../../rules/rule.js";
import type { Table } from "../../../schema/table.js";
import type { Write } from "../../../sql/ast.js";
import type { WatchedHistory } from "../model/history.js";
import { caveat, inferred, viewLabel } from "./common.js";

export const WRITE_RULES = {
  unlogged: {
    ...inferred,
    id: "search/unlogged-write",
    title: "Write rows with `sql_log_bin = 0`",
    class: "disrupted",
    message: "With `sql_log_bin = 0`, this write to {table} never reaches {view}.",
    remedy: "Leave the binlog on, or rebuild the view.",
    cases: { assumed: { ...caveat, when: "No view is known to read the table" } },
  },
} satisfies Record<string, Rule>;

export function judgeUnloggedWrite(node: Write, step: Step, history: WatchedHistory): void {
  if (step.settings.logsToBinlog || step.temporary) return;
  for (const name of node.tables) judgeWrittenTable(history.context.schema.lookUp(step.qualify(name)), step, history);
}

function judgeWrittenTable(table: Table, step: Step, history: WatchedHistory): void {
  const say = (link: string | null): Ruling => {
    const facts = { table: code(table.name), view: viewLabel(link) };
    return makeRuling(WRITE_RULES.unlogged, link, step.statement, facts, link === null ? "assumed" : undefined);
  };
  const readings = history.registry.readings(table);
  for (const { view } of readings) history.give(say(view.name), step, view);
  if (history.assumption.viewOn(table)) history.giveAssumed(say(null), step, readings.length > 0);
}
