import { code } from "../../../base/text.js";
import type { OnlineTool, Step } from "../../../replay/step.js";
import { makeRuling, type Rule, type Ruling } from "../../../rules/rule.js";
import type { ChangeOfKind } from "../../../schema/change.js";
import { printName } from "../../../sql/print.js";
import type { WatchedHistory } from "../model/history.js";
import { caveat, harmless, inferred, REBUILD, type ViewChange, viewLabel } from "./common.js";

export const TABLE_RULES = {
  renameTable: {
    ...inferred,
    id: "search/rename-table",
    title: "Rename a table",
    class: "disrupted",
    message: "{view} stops, and search goes stale, because it finds {table} by name.",
    remedy: "Keep the table's name.",
    cases: {
      swappedIn: {
        when: "Another table takes the name of one that the view read",
        message:
          "Another table takes the name {table}. Its rows arrive with no row events, so {view} keeps the old table's.",
        remedy: REBUILD,
      },
      runWith: {
        ...caveat,
        when: "An ALTER of a history that has `run-with`, which is also judged on its own",
        message:
          "{tool} makes this change in a copy of {table}, and swaps that in. The vendor does not say whether {view} follows such a swap.",
        remedy: "Afterwards, check the view's status and compare its values with the table.",
      },
      onlineSwap: {
        ...caveat,
        when: "It is the cut-over of gh-ost or pt-online-schema-change, whose inner ALTER is judged on its own",
        message:
          "This swaps a copy in for {table}, as online schema change tools do. The vendor does not say whether {view} follows such a swap.",
        remedy: "Afterwards, check the view's status and compare its values with the table.",
      },
    },
  },
  dropTable: {
    ...inferred,
    id: "search/drop-table",
    title: "Drop a table",
    class: "disrupted",
    message: "{view} stops, and the rows of {table} stay searchable.",
    remedy: "Drop the view first, or rebuild it without the table.",
  },
  table: {
    ...harmless,
    id: "search/table-options",
    title: "OPTIMIZE or ANALYZE a table, or change its options, character set or constraints",
    message: "{view} keeps syncing: no column, key or row of {table} changes.",
    cases: {
      blackhole: {
        when: "The engine becomes BLACKHOLE",
        class: "disrupted",
        basis: "inferred",
        message:
          "The BLACKHOLE engine discards every row of {table} with no row events, so they stay searchable in {view}.",
        remedy: REBUILD,
      },
    },
  },
  expiry: {
    ...inferred,
    ...caveat,
    id: "search/row-expiry",
    title: "A TTL, a lifecycle policy or archiving to OSS",
    message:
      "Rows that PolarDB expires or archives from {table} are not logged, so they would stay searchable in {view}.",
    remedy: "Remove old rows with `DELETE FROM`, or expire them in the index too.",
  },
  cascade: {
    ...inferred,
    ...caveat,
    id: "search/foreign-key",
    title: "Add a cascading foreign key",
    message: "Rows of {table} that {action} changes are not logged, so {view} will not see it happen.",
    remedy: "Change the child rows in the application, before the parent.",
  },
} satisfies Record<string, Rule>;

export const judgeSwappedIn = (subject: ViewChange): Ruling => subject.say(TABLE_RULES.renameTable, {}, "swappedIn");

export const judgeOnlineSwap = (subject: ViewChange, tool: OnlineTool | undefined): Ruling =>
  tool
    ? subject.say(TABLE_RULES.renameTable, { tool }, "runWith")
    : subject.say(TABLE_RULES.renameTable, {}, "onlineSwap");

export const judgeForeignKey = (
  { after: { cascade } }: ChangeOfKind<"add-foreign-key">,
  subject: ViewChange,
): Ruling => (cascade ? subject.say(TABLE_RULES.cascade, { action: code(cascade) }) : subject.say(TABLE_RULES.table));

const EXPIRING_OPTIONS: Record<string, RegExp> = { TTL: /./, STORAGE: /^oss$/i, ENGINE: /^(csv|orc)$/i };

export const judgeOption = ({ option: { name, value } }: ChangeOfKind<"table-option">, subject: ViewChange): Ruling =>
  subject.say(EXPIRING_OPTIONS[name]?.test(value) ? TABLE_RULES.expiry : TABLE_RULES.table);

export function judgeExpiryCall(step: Step, history: WatchedHistory): void {
  const { node } = step.statement;
  if (node.kind !== "call" || !/^dbms_dlm\.execute/i.test(printName(node.procedure, String))) return;
  const facts = { table: "a table with a policy", view: viewLabel(null) };
  history.give(makeRuling(TABLE_RULES.expiry, null, step.statement, facts), step);
}
