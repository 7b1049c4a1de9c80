import { code } from "../../../base/text.js";
import type { BinlogEvent } from "../../../binlog/event.js";
import { makeRuling, type Rule, type Ruling } from "../../../rules/rule.js";
import type { WatchedHistory } from "../model/history.js";
import { caveat, inferred, viewLabel } from "./common.js";

const assumed = { ...caveat, when: "No view is known to read the table" };

export const WRITE_RULES = {
  unlogged: {
    ...inferred,
    id: "search/unlogged-write",
    title: "Write rows with `sql_log_bin = 0`",
    class: "disrupted",
    message: "With `sql_log_bin = 0`, this write to {table} never reaches {view}.",
    remedy: "Leave the binlog on, or rebuild the view.",
    cases: { assumed },
  },
  format: {
    ...inferred,
    id: "search/binlog-format",
    title: "Write rows with another `binlog_format` or `binlog_row_image`",
    class: "disrupted",
    message: "This write to {table} is not logged as whole rows, so it does not reach {view} as it should.",
    remedy: "Leave `binlog_format` at `ROW` and `binlog_row_image` at `FULL`, or rebuild the view.",
    cases: { assumed },
  },
} satisfies Record<string, Rule>;

export function judgeWrite({ step, span, table, age, logging }: BinlogEvent<"write">, history: WatchedHistory): void {
  const rule = logging === "nothing" ? WRITE_RULES.unlogged : WRITE_RULES.format;
  const say = (link: string | null, circumstance?: "assumed"): Ruling =>
    makeRuling(rule, link, span, { table: code(table.name), view: viewLabel(link) }, circumstance);
  const readings = history.registry.readings(table);
  for (const { view } of readings) history.give(say(view.name), step, view);
  if (history.isAssumedOn(table, age)) history.giveAssumed(say(null, "assumed"), step, readings.length > 0);
}
