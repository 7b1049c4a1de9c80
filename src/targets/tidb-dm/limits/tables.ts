import { wordSet } from "../../../collections.js";
import { findColumn, knownType, primaryKeyOf, sameName } from "../../../schema/table.js";
import { familyOf, hasCharset } from "../../../schema/types.js";
import type { Clause, Constraint, Option, PartitionAction } from "../../../sql/ast.js";
import { backquote } from "../../../sql/print.js";
import { tokensIn } from "../../../sql/token.js";
import { code } from "../../../text.js";
import type { ClausePiece } from "../pieces.js";
import type { DmVerdict, Say } from "../rules/common.js";
import { RULES } from "../rules/index.js";
import type { TaskLink } from "../task/link.js";
import type { Since } from "../version.js";
import { charsetChange, collationChange } from "./charsets.js";
import { columnLabel } from "./columns.js";

/** What is known about the TiDB end of a link. */
export interface Downstream {
  since: Since;
  link: TaskLink;
  /** The user has said that DM runs. */
  confirmed: boolean;
  /** Lower-case names of tables whose primary key came by ALTER TABLE, which TiDB does not cluster. */
  unclustered: Set<string>;
  /** Likewise, tables that were repartitioned, which DM's own record misses. */
  repartitioned: Set<string>;
}

const ALTERABLE_OPTIONS = wordSet("ENGINE COMMENT AUTO_INCREMENT CHARSET COLLATE");
const REFUSED_CLAUSES = wordSet("FORCE SECONDARY_LOAD SECONDARY_UNLOAD");
const FIRST_RELEASES: Record<string, string> = { exchange: "6.5", reorganize: "7.1", coalesce: "7.1" };

export function judgeDropPrimaryKey(
  { before, table }: ClausePiece,
  downstream: Downstream,
  say: Say,
): DmVerdict | undefined {
  const key = primaryKeyOf(before);
  if (key?.nonclustered || downstream.unclustered.has(table.name.toLowerCase())) return undefined;
  if (downstream.since("6.4")) return say(RULES.dropPrimaryKey);
  if (key && key.parts.length > 1) return undefined;
  const type = knownType(findColumn(before, key?.parts[0]?.column ?? ""));
  if (!type) return say(RULES.dropPrimaryKey, {}, "unknown");
  return familyOf(type) === "integer" ? say(RULES.dropPrimaryKey) : undefined;
}

/** What is wrong with a key, in CREATE TABLE or ALTER TABLE alike. */
export function judgeConstraint(
  constraint: Constraint,
  { link, since, confirmed }: Downstream,
  say: Say,
): DmVerdict | undefined {
  if (constraint.kind === "index")
    return constraint.type === "fulltext" ? say(RULES.addIndex, {}, "fulltext") : undefined;
  if (constraint.kind !== "foreign-key") return undefined;
  if (link.checksForeignKeys) return since("8.5.6") ? say(RULES.foreignKey, {}, "checked") : undefined;
  return constraint.cascade && confirmed ? say(RULES.foreignKey, { action: code(constraint.cascade) }) : undefined;
}

export function judgeDropConstraint(name: string, { before }: ClausePiece, say: Say): DmVerdict | undefined {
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
  return say(RULES.dropConstraint, { name: code(name), instead });
}

function tableCharsetChange({ before, after, table }: ClausePiece, say: Say): DmVerdict | undefined {
  const subject = code(table.name);
  if (before.presence === "created" || before.charset !== undefined) return charsetChange(before, after, subject, say);
  const to = after.charset ?? "utf8mb4";
  return to === "utf8mb4" ? undefined : say(RULES.charset, { subject, to: code(to) }, "unknown");
}

export function judgeOptions(options: readonly Option[], piece: ClausePiece, say: Say): DmVerdict | undefined {
  const refused = options.find((option) => !ALTERABLE_OPTIONS.has(option.name));
  return refused ? say(RULES.tableOption, { what: code(refused.name) }) : tableCharsetChange(piece, say);
}

export const judgeOther = (label: string, say: Say): DmVerdict | undefined =>
  REFUSED_CLAUSES.has(label) ? say(RULES.tableOption, { what: code(label) }) : undefined;

export function judgeConvert(piece: ClausePiece, say: Say): DmVerdict | undefined {
  let verdict = tableCharsetChange(piece, say);
  for (const [index, before] of piece.before.columns.entries()) {
    const after = piece.after.columns[index];
    if (before.doubtful || !hasCharset(before.type) || !after) continue;
    const subject = columnLabel(piece.table, before.name);
    verdict ??=
      charsetChange(before, after, subject, say) ?? collationChange(piece.before, before, after, subject, say);
  }
  return verdict;
}

export function judgePartition(
  clause: PartitionAction & Clause,
  piece: ClausePiece,
  downstream: Downstream,
  say: Say,
): DmVerdict {
  const { operation } = clause;
  const what = code(`${operation.toUpperCase()} PARTITION`);
  if (operation === "discard" || operation === "import") return say(RULES.transportTablespace);
  if (operation === "analyze" || operation === "check") return say(RULES.partition, {}, "analyze");
  if (operation === "optimize" || operation === "repair" || operation === "rebuild") {
    const unlogged = /^(LOCAL|NO_WRITE_TO_BINLOG)$/.test(tokensIn(piece.statement.tokens, clause)[2]?.key ?? "");
    return say(RULES.partition, { what }, unlogged ? "unlogged" : "maintenance");
  }
  const version = FIRST_RELEASES[operation];
  if (version && !downstream.since(version)) return say(RULES.partition, { what, version }, "version");
  const isStale =
    (operation === "add" || operation === "drop") && downstream.repartitioned.has(piece.table.name.toLowerCase());
  return say(RULES.partition, {}, isStale ? "stale" : undefined);
}

export function judgePartitionBy(
  clause: Extract<Clause, { kind: "partition-by" }>,
  { since }: Downstream,
  say: Say,
): DmVerdict {
  const what = clause.partitioning ? "`PARTITION BY` on an existing table" : "`REMOVE PARTITIONING`";
  if (!since("7.5")) return say(RULES.partition, { what, version: "7.5" }, "version");
  return say(RULES.partition, {}, clause.partitioning?.subpartitioned ? "subpartitions" : undefined);
}
