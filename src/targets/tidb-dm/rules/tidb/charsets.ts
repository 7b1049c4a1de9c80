import { code } from "../../../../base/text.js";
import { type Column, covers, type Table } from "../../../../schema/table.js";
import { hasCharset } from "../../../../schema/types.js";
import type { Collated } from "../../../../sql/ast.js";
import type { ClausePiece } from "../../model/pieces.js";
import type { VersionTest } from "../../model/version.js";
import { columnLabel, type DmRule, type DmRuling, DOCS, MODIFY, pauses, type Say } from "../common.js";

export const CHARSET_RULES = {
  collation: {
    ...pauses,
    id: "dm/collation",
    title: "A collation that TiDB lacks",
    basis: "documented",
    source: `${DOCS}/character-set-and-collation`,
    message: "{task} pauses, because TiDB has no collation {collation}.",
    remedy: "Use {instead}.",
    cases: {
      version: {
        when: "`utf8mb4_0900_ai_ci` or `utf8mb4_0900_bin` before TiDB 7.4",
        message: "{task} pauses, because the collation {collation} needs TiDB 7.4 or later.",
      },
    },
  },
  charset: {
    ...pauses,
    id: "dm/character-set",
    title: "Change a character set, other than from `utf8` or `latin1` to `utf8mb4`",
    source: MODIFY,
    message: "{task} pauses, because TiDB cannot change {subject} from {from} to {to}.",
    remedy: "Keep the character set. Or copy the values into a new column or table that has it.",
    cases: {
      unknown: {
        when: "The old character set is unknown",
        class: "type-dependent",
        message: "{task} pauses unless {subject} is {to} already, which the history does not show.",
      },
      indexed: {
        when: "The collation of an indexed column changes",
        message:
          "{task} pauses, because TiDB cannot change {subject} from {from} to {to} while it is in the index {index}.",
        remedy: "Drop {index} first, and add it again afterwards.",
      },
    },
  },
} satisfies Record<string, DmRule>;

/** No migration shows the server's default, so MySQL 8's own is assumed. */
const SERVER_CHARSET = "utf8mb4";

const ALWAYS = /^(default|binary|(ascii|latin1|gbk)_bin|gbk_chinese_ci|utf8(mb[34])?_(bin|general_ci|unicode_ci))$/;

const SINCE_7_4 = /^utf8mb4_0900_(ai_ci|bin)$/;

export function unsupportedCollation({ collation }: Collated, since: VersionTest, say: Say): DmRuling | undefined {
  const name = collation?.toLowerCase();
  if (name === undefined || ALWAYS.test(name) || (/^gb18030_(bin|chinese_ci)$/.test(name) && since("9.0")))
    return undefined;
  const isRecent = SINCE_7_4.test(name);
  if (isRecent && since("7.4")) return undefined;
  const charset = /^(ascii|latin1|gbk|utf8(mb3)?)_/.exec(name)?.[1] ?? "utf8mb4";
  const suffix = charset.startsWith("utf8") && name.endsWith("_ci") ? "unicode_ci" : "bin";
  return say(
    CHARSET_RULES.collation,
    { collation: code(name), instead: code(`${charset}_${suffix}`) },
    isRecent ? "version" : undefined,
  );
}

export function charsetChange(before: Collated, after: Collated, subject: string, say: Say): DmRuling | undefined {
  const from = before.charset ?? SERVER_CHARSET;
  const to = after.charset ?? SERVER_CHARSET;
  if (from === to || (to === "utf8mb4" && (from === "utf8" || from === "latin1"))) return undefined;
  return say(CHARSET_RULES.charset, { subject, from: code(from), to: code(to) });
}

function effectiveCollation({ charset = SERVER_CHARSET, collation }: Collated): string {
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
): DmRuling | undefined {
  // Where neither side names a collation, TiDB uses its own binary default for both.
  if (before.collation === undefined && after.collation === undefined) return undefined;
  const from = effectiveCollation(before);
  const to = effectiveCollation(after);
  const index = table.indexes.find((candidate) => candidate.type !== "fulltext" && covers(candidate, before.name));
  if (!index || ordering(from) === ordering(to)) return undefined;
  return say(CHARSET_RULES.charset, { subject, from: code(from), to: code(to), index: code(index.name) }, "indexed");
}

export function tableCharsetChange({ before, after, table }: ClausePiece, say: Say): DmRuling | undefined {
  const subject = code(table.name);
  if (before.presence === "created" || before.charset !== undefined) return charsetChange(before, after, subject, say);
  const to = after.charset ?? "utf8mb4";
  return to === "utf8mb4" ? undefined : say(CHARSET_RULES.charset, { subject, to: code(to) }, "unknown");
}

export function judgeConvert(piece: ClausePiece, say: Say): DmRuling | undefined {
  let ruling = tableCharsetChange(piece, say);
  for (const [index, before] of piece.before.columns.entries()) {
    const after = piece.after.columns[index];
    if (before.doubtful || !hasCharset(before.type) || !after) continue;
    const subject = columnLabel(piece.table, before.name);
    ruling ??= charsetChange(before, after, subject, say) ?? collationChange(piece.before, before, after, subject, say);
  }
  return ruling;
}
