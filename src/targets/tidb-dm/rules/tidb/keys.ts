import { code } from "../../../../base/text.js";
import { findColumn, findPrimaryKey, knownType } from "../../../../schema/table.js";
import { typeFamily } from "../../../../schema/types.js";
import type { Clause, Constraint } from "../../../../sql/ast.js";
import { sameName } from "../../../../sql/names.js";
import { backquote } from "../../../../sql/print.js";
import type { Downstream } from "../../model/downstream.js";
import type { ClausePiece } from "../../model/pieces.js";
import {
  caveat,
  DM_SOURCE,
  type DmRule,
  type DmRuling,
  documented,
  EXECUTOR,
  pauses,
  type Say,
  SPLITTER,
} from "../common.js";

export const KEY_RULES = {
  dropPrimaryKey: {
    ...pauses,
    id: "dm/drop-primary-key",
    title: "Drop a clustered primary key",
    source: EXECUTOR,
    message: "{task} pauses, because TiDB stores {table} by its primary key and cannot drop that key.",
    remedy: "Create a new table with the key that you want, copy the rows, and swap the names.",
    cases: {
      unknown: {
        when: "Before TiDB 6.4, the key's columns are unknown",
        class: "type-dependent",
        message: "{task} pauses if the primary key of {table} is one integer column, which the history does not show.",
      },
    },
  },
  addIndex: {
    ...documented,
    id: "dm/add-index",
    title: "Add an index",
    cases: {
      lost: {
        ...caveat,
        when: "It stands in an `ADD ( … )` list with several columns",
        message: "{task} drifts: it drops this key when it splits the list, so TiDB never gets it.",
        remedy: "Give the key an `ADD` clause of its own.",
      },
      fulltext: {
        ...caveat,
        when: "It is a FULLTEXT index in `CREATE TABLE` or `ALTER TABLE`",
        message: "{task} carries on, but TiDB builds no FULLTEXT index.",
        remedy: "Do not rely on `MATCH … AGAINST` in TiDB.",
      },
      createFulltext: {
        ...pauses,
        when: "`CREATE FULLTEXT INDEX`",
        message: "{task} pauses, because TiDB rejects `CREATE FULLTEXT INDEX`.",
        remedy: "Use `ALTER TABLE … ADD FULLTEXT`, which TiDB accepts and ignores.",
      },
    },
  },
  dropConstraint: {
    ...caveat,
    id: "dm/drop-constraint",
    title: "`DROP CONSTRAINT` of a key",
    source: SPLITTER,
    message:
      "{task} drifts: it sends this as `DROP CHECK`, so a key named {name} stays in TiDB and goes on refusing rows.",
    remedy: "Write {instead}.",
  },
  foreignKey: {
    ...caveat,
    id: "dm/foreign-key",
    title: "A foreign key that cascades",
    source: `${DM_SOURCE}/pkg/conn/basedb.go`,
    message: "{task} drifts whenever {action} fires: MySQL does not log what a cascade does to {table}.",
    remedy: "Have the application change the child rows itself.",
    cases: {
      checked: {
        ...pauses,
        when: "Any foreign key, from 8.5.6, when the task sets `foreign_key_checks`",
        message: "{task} pauses, because it takes no new foreign key while its session has `foreign_key_checks` on.",
        remedy: "Leave the key out, or have the task's owner apply it while the task is stopped.",
      },
    },
  },
} satisfies Record<string, DmRule>;

export function judgeDropPrimaryKey({ before }: ClausePiece, downstream: Downstream, say: Say): DmRuling | undefined {
  const key = findPrimaryKey(before);
  if (key?.nonclustered || downstream.unclustered.get(before)) return undefined;
  if (downstream.since("6.4")) return say(KEY_RULES.dropPrimaryKey);
  if (key && key.parts.length > 1) return undefined;
  const type = knownType(findColumn(before, key?.parts[0]?.column ?? ""));
  if (!type) return say(KEY_RULES.dropPrimaryKey, {}, "unknown");
  return typeFamily(type) === "integer" ? say(KEY_RULES.dropPrimaryKey) : undefined;
}

/** What is wrong with a key, in CREATE TABLE or ALTER TABLE alike. */
export function judgeConstraint(
  constraint: Constraint,
  { link, since, confirmed }: Downstream,
  say: Say,
): DmRuling | undefined {
  if (constraint.kind === "index")
    return constraint.type === "fulltext" ? say(KEY_RULES.addIndex, {}, "fulltext") : undefined;
  if (constraint.kind !== "foreign-key") return undefined;
  if (link.checksForeignKeys) return since("8.5.6") ? say(KEY_RULES.foreignKey, {}, "checked") : undefined;
  return constraint.cascade && confirmed ? say(KEY_RULES.foreignKey, { action: code(constraint.cascade) }) : undefined;
}

export function judgeAddConstraint(
  { constraint, inColumnList }: Extract<Clause, { kind: "add-constraint" }>,
  { form }: ClausePiece,
  downstream: Downstream,
  say: Say,
): DmRuling | undefined {
  if (inColumnList) return say(KEY_RULES.addIndex, {}, "lost");
  if (constraint.kind !== "index") return judgeConstraint(constraint, downstream, say);
  if (constraint.type === "fulltext" && form === "create-index") return say(KEY_RULES.addIndex, {}, "createFulltext");
  return judgeConstraint(constraint, downstream, say) ?? say(KEY_RULES.addIndex);
}

export function judgeDropConstraint(name: string, { before }: ClausePiece, say: Say): DmRuling | undefined {
  if (before.checks.some((check) => sameName(check, name))) return undefined;
  const index = code(`DROP INDEX ${backquote(name)}`);
  const foreignKey = code(`DROP FOREIGN KEY ${backquote(name)}`);
  const isForeignKey = before.foreignKeys.some((key) => sameName(key.name, name));
  const isIndex = before.indexes.some((key) => sameName(key.name, name));
  const instead = isForeignKey
    ? foreignKey
    : isIndex
      ? index
      : `${index}, ${foreignKey} or \`DROP CHECK\`, whichever it is`;
  return say(KEY_RULES.dropConstraint, { name: code(name), instead });
}
