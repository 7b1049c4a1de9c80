import { code } from "../../../base/text.js";
import type { Rule, Ruling } from "../../../rules/rule.js";
import type { ChangeOfKind } from "../../../schema/change.js";
import { rowKeys } from "../../../schema/table.js";
import { caveat, documented, harmless, type ViewChange } from "./common.js";

export const KEY_RULES = {
  index: {
    ...harmless,
    id: "search/index",
    title: "Add, drop or change a secondary index",
    message: "{view} does not depend on this index.",
    cases: {
      rowKey: {
        when: "It is a unique key of a table with no primary key",
        class: "disrupted",
        basis: "inferred",
        message:
          "{table} has no primary key, so {view} tells its rows apart by the unique key {index}, which this removes.",
        remedy: "Keep the key, or rebuild the view on another.",
      },
      nullable: {
        ...caveat,
        when: "A column of such a key becomes nullable",
        message:
          "{table} has no primary key, so {view} tells its rows apart by {column}. Rows in which that is NULL will share one document.",
        remedy: "Keep the column `NOT NULL`.",
      },
    },
  },
  primaryKey: {
    ...documented,
    id: "search/primary-key",
    title: "Drop or change the primary key",
    class: "disrupted",
    message: "{view} stops, and search goes stale, because it identifies rows by the primary key of {table}.",
    remedy: "Add a unique index instead if that is enough, or rebuild the view.",
    cases: {
      added: {
        when: "The table gets its first primary key",
        basis: "inferred",
        message: "Giving {table} a primary key changes how {view} identifies its rows.",
      },
    },
  },
} satisfies Record<string, Rule>;

export function judgeDropIndex(
  { name, before, after, table }: ChangeOfKind<"drop-index">,
  subject: ViewChange,
): Ruling {
  const losesRowKey = before && !after && rowKeys(table).includes(before) && table.presence === "created";
  return subject.say(KEY_RULES.index, { index: code(name) }, losesRowKey ? "rowKey" : undefined);
}

export const judgePrimaryKey = ({ before, after, table }: ChangeOfKind<"primary-key">, subject: ViewChange): Ruling =>
  subject.say(KEY_RULES.primaryKey, {}, after && !before && table.complete ? "added" : undefined);
