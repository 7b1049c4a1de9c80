import { type Column, covers, type Table } from "../../../schema/table.js";
import type { Collated } from "../../../sql/ast.js";
import { code } from "../../../text.js";
import type { DmVerdict, Say } from "../rules/common.js";
import { RULES } from "../rules/index.js";
import type { Since } from "../version.js";

/** No migration shows the server's default, so MySQL 8's own is assumed. */
const SERVER_CHARSET = "utf8mb4";
const ALWAYS = /^(default|binary|(ascii|latin1|gbk)_bin|gbk_chinese_ci|utf8(mb[34])?_(bin|general_ci|unicode_ci))$/;
const SINCE_7_4 = /^utf8mb4_0900_(ai_ci|bin)$/;

export function unsupportedCollation({ collation }: Collated, since: Since, say: Say): DmVerdict | undefined {
  const name = collation?.toLowerCase();
  if (name === undefined || ALWAYS.test(name) || (/^gb18030_(bin|chinese_ci)$/.test(name) && since("9.0")))
    return undefined;
  const isRecent = SINCE_7_4.test(name);
  if (isRecent && since("7.4")) return undefined;
  const charset = /^(ascii|latin1|gbk|utf8(mb3)?)_/.exec(name)?.[1] ?? "utf8mb4";
  const suffix = charset.startsWith("utf8") && name.endsWith("_ci") ? "unicode_ci" : "bin";
  return say(
    RULES.collation,
    { collation: code(name), instead: code(`${charset}_${suffix}`) },
    isRecent ? "version" : undefined,
  );
}

export function charsetChange(before: Collated, after: Collated, subject: string, say: Say): DmVerdict | undefined {
  const from = before.charset ?? SERVER_CHARSET;
  const to = after.charset ?? SERVER_CHARSET;
  if (from === to || (to === "utf8mb4" && (from === "utf8" || from === "latin1"))) return undefined;
  return say(RULES.charset, { subject, from: code(from), to: code(to) });
}

function collationOf({ charset = SERVER_CHARSET, collation }: Collated): string {
  const defaults: Record<string, string> = { utf8mb4: "0900_ai_ci", latin1: "swedish_ci", gbk: "chinese_ci" };
  return collation ?? `${charset}_${defaults[charset] ?? "general_ci"}`;
}

/** Collations that differ only in these character sets sort alike, so an index survives the change. */
const ordering = (collation: string): string => collation.replace(/^(utf8mb4|utf8|latin1)_/, "");

export function collationChange(
  table: Table,
  before: Column,
  after: Column,
  subject: string,
  say: Say,
): DmVerdict | undefined {
  // Where neither side names a collation, TiDB uses its own binary default for both.
  if (before.collation === undefined && after.collation === undefined) return undefined;
  const from = collationOf(before);
  const to = collationOf(after);
  const index = table.indexes.find((candidate) => candidate.type !== "fulltext" && covers(candidate, before.name));
  if (!index || ordering(from) === ordering(to)) return undefined;
  return say(RULES.charset, { subject, from: code(from), to: code(to), index: code(index.name) }, "indexed");
}
