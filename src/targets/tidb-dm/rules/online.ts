import { code } from "../../../base/text.js";
import { shadowOf } from "../../../binlog/online.js";
import type { OnlineTool } from "../../../replay/step.js";
import type { CaseName } from "../../../rules/rule.js";
import { sameName } from "../../../sql/names.js";
import { isListed, routed, tableRole } from "../links/scope.js";
import { findAftermath } from "../model/aftermath.js";
import type { Downstream } from "../model/downstream.js";
import type { Piece } from "../model/pieces.js";
import { caveat, type DmRule, type DmRuling, DOCS, pauses, sayAbout, skipped } from "./common.js";

const TURN_ON = "Set `online-ddl: true` in the task, with rules that match the shadow table's name.";

export const ONLINE_RULES = {
  online: {
    ...skipped,
    id: "dm/online-ddl",
    title: "A table named like a working table of gh-ost or pt-osc",
    warns: true,
    source: `${DOCS}/feature-online-ddl`,
    message: "{task} takes {table} for a working table of gh-ost or pt-osc, so neither it nor its rows reach TiDB.",
    remedy: "If it is an ordinary table, give it a name that does not look like `_name_new` or `_name_old`.",
    cases: {
      cleanUp: {
        when: "It is dropped, or is the old half of a swap",
        warns: false,
        message: "{task} ignores {table} as a working table of gh-ost or pt-osc.",
        remedy: "",
      },
      retired: {
        when: "A table is renamed to or from a trash name, with no swap",
        message:
          "{task} ignores a rename to or from a name like `_name_old`, so it drifts: TiDB keeps its tables as they are.",
      },
      stored: {
        when: "A shadow table is altered",
        warns: false,
        message: "{task} keeps this, and runs it on {real} when the tables are swapped.",
        remedy: "",
      },
      swap: {
        when: "A shadow table replaces the real one",
        class: "normal",
        warns: false,
        message:
          "{task} runs the shadow table's DDL on {real}. Rows written only to the shadow table do not reach TiDB.",
        remedy: "",
      },
      empty: {
        ...pauses,
        when: "The same, and the shadow table was never altered",
        message: "{task} pauses, because it takes {table} for a shadow table and has no DDL stored for it.",
        remedy: "Give the table a name without the leading underscore.",
      },
      copied: {
        ...caveat,
        when: "With `run-with`, the task does not know the tool's shadow table, and copies it",
        message:
          "{task} takes {tool}'s shadow table {other} for an ordinary one, so it copies every row of {table} again, and lags meanwhile.",
        remedy: TURN_ON,
      },
      behind: {
        ...caveat,
        when: "The same, and the shadow table is outside the task's list or routes",
        message: "{task} does not follow {tool}'s swap of {other}, so TiDB's {table} never gets this change.",
        remedy: TURN_ON,
      },
      missed: {
        ...pauses,
        when: "The same, and later rows need the change",
        message:
          "{task} does not follow {tool}'s swap of {other}, and pauses at the first row that TiDB's {table} cannot take.",
        remedy: TURN_ON,
      },
      toShadow: {
        ...pauses,
        when: "A table is renamed to a shadow name",
        message: "{task} pauses, because it refuses a rename to a shadow table's name, such as {other}.",
        remedy: "Choose a name without the leading underscore.",
      },
    },
  },
} satisfies Record<string, DmRule>;

interface OnlineOutcome {
  ruling: DmRuling;
  /** The stored pieces that a swap runs on the real table. */
  released: Piece[];
}

/** What `online-ddl` does with the working tables of gh-ost and pt-osc. Undefined for ordinary tables. */
export function judgeWorkingTable(
  piece: Piece,
  siblings: readonly Piece[],
  downstream: Downstream,
): OnlineOutcome | undefined {
  const { link, stored } = downstream;
  const { table } = piece;
  const { kind: from, real } = tableRole(link, table);
  const to = piece.kind === "rename-table" ? tableRole(link, piece.other).kind : "real";
  if (from === "real" && to === "real") return undefined;
  const facts = { real: code(real.name), other: code(piece.other?.name ?? "") };
  const outcome = (circumstance?: CaseName<typeof ONLINE_RULES.online>, released: Piece[] = []): OnlineOutcome => ({
    ruling: sayAbout(downstream, piece)(ONLINE_RULES.online, facts, circumstance),
    released,
  });
  const waiting = stored.get(table) ?? [];
  if (piece.kind === "rename-table") {
    if (to === "shadow") return outcome("toShadow");
    if (from === "shadow" && to === "real") {
      stored.delete(table);
      const released = waiting.map((earlier) => ({ ...earlier, table: piece.other, span: piece.span }));
      return outcome(released.length > 0 ? "swap" : "empty", released);
    }
    const isSwap = siblings.some((other) => other !== piece && sameName(other.other?.name, table.name));
    return outcome(isSwap || (from !== "real" && to !== "real") ? "cleanUp" : "retired");
  }
  if (piece.kind === "create-table" || piece.kind === "drop-table") stored.delete(table);
  if (piece.kind === "drop-table") return outcome("cleanUp");
  if (piece.kind === "create-table" || from === "trash") return outcome();
  stored.set(table, [...waiting, piece]);
  return outcome("stored");
}

/**
 * An ALTER that a tool runs on a shadow table. A task that knows the shadow's name runs the ALTER on the real table, so
 * there is nothing to add. `reaches`: whether TiDB gets the change.
 */
export function judgeRunWith(
  piece: Piece,
  tool: OnlineTool | undefined,
  downstream: Downstream,
): { ruling: DmRuling; reaches: boolean } | undefined {
  const { link } = downstream;
  const shadow = tool && shadowOf(piece.table, tool);
  if (!shadow || tableRole(link, shadow).kind === "shadow") return undefined;
  const [real, copy] = [routed(link, piece.table), routed(link, shadow)];
  const reaches =
    isListed(link, shadow) && !link.shardMode && real.database === copy.database && real.name !== copy.name;
  const circumstance = reaches ? "copied" : findAftermath(piece) === "misfit" ? "missed" : "behind";
  return {
    reaches,
    ruling: sayAbout(downstream, piece)(ONLINE_RULES.online, { tool, other: code(shadow.name) }, circumstance),
  };
}
