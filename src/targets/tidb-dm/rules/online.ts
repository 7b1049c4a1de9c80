import { code } from "../../../base/text.js";
import type { CaseName } from "../../../rules/rule.js";
import { sameName } from "../../../sql/names.js";
import { tableRole } from "../links/scope.js";
import type { Downstream } from "../model/downstream.js";
import type { Piece } from "../model/pieces.js";
import { type DmRule, type DmRuling, DOCS, pauses, sayAbout, skipped } from "./common.js";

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
