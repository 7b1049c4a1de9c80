import { unique } from "../../../../base/collections.js";
import { code } from "../../../../base/text.js";
import { covers, findColumn, type Table } from "../../../../schema/table.js";
import { hasCharset } from "../../../../schema/types.js";
import type { Collated, ColumnDefinition } from "../../../../sql/ast.js";
import { nameKey } from "../../../../sql/names.js";
import type { Downstream } from "../../model/downstream.js";
import type { ClausePiece } from "../../model/pieces.js";
import { firstRelease, type TidbRelease } from "../../model/version.js";
import {
  columnLabel,
  type DmRule,
  type DmRuling,
  type DmSay,
  DOCS,
  MODIFY,
  NEW_TABLE,
  pauses,
  type Redefinition,
  refused,
  replacementRoute,
} from "../common.js";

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
        when: "A later TiDB has it",
        message: "{task} pauses, because the collation {collation} needs TiDB {version} or later.",
      },
      strict: {
        ...refused,
        when: "The task has `collation_compatible: strict`, and a character set is named without a collation",
        message: "{task} pauses, because it adds MySQL's default collation {collation}, which this TiDB lacks.",
        remedy: "Name the collation {instead}.",
      },
    },
  },
  charset: {
    ...pauses,
    id: "dm/character-set",
    title: "Change a character set, other than from `utf8` or `latin1` to `utf8mb4`",
    source: MODIFY,
    message: "{task} pauses, because TiDB cannot change {subject} from {from} to {to}.",
    remedy: "Keep the character set. Or create a new table that has it, copy the rows, and swap the names.",
    cases: {
      binary: { ...refused, when: "Binary data becomes text, or text binary, with no rewrite", remedy: "{instead}" },
      member: {
        ...refused,
        when: "A member of a SET is not valid GBK, and the `?` that it becomes is a member too",
        message: "{task} pauses, because TiDB reads two members of {subject} as `?`.",
        remedy: "Use only members that are valid in the character set.",
      },
      unknown: {
        when: "The old character set is unknown",
        class: "type-dependent",
        message: "{task} pauses unless {subject} is {to} already, which the migrations do not show.",
      },
      indexed: {
        when: "The collation of an indexed column changes",
        message:
          "{task} pauses, because TiDB cannot change {subject} from {from} to {to} while it is in the index {index}.",
        remedy: "{instead}",
      },
    },
  },
} satisfies Record<string, DmRule>;

/** No migration shows the server's default, so MySQL 8's own is assumed. */
const SERVER_CHARSET = "utf8mb4";

const ALWAYS = /^(default|binary|(ascii|latin1|gbk)_bin|gbk_chinese_ci|utf8(mb[34])?_(bin|general_ci|unicode_ci))$/;

const RECENT = /^utf8mb4_0900_(ai_ci|bin)$/;

/** `isStrict`: DM adds MySQL's default collation to a character set that has none. */
export function unsupportedCollation(
  { charset: written, collation }: Collated,
  isStrict: boolean,
  release: TidbRelease,
  say: DmSay,
): DmRuling | undefined {
  const isAdded = isStrict && collation === undefined && written !== undefined && !/^(binary|default)$/i.test(written);
  const name = (isAdded ? effectiveCollation({ charset: nameKey(written), collation }) : collation)?.toLowerCase();
  if (name === undefined || ALWAYS.test(name) || (/^gb18030_(bin|chinese_ci)$/.test(name) && release.has("gb18030")))
    return undefined;
  const isRecent = RECENT.test(name);
  if (isRecent && release.has("collations0900")) return undefined;
  const charset = /^(ascii|latin1|gbk|utf8(mb3)?)_/.exec(name)?.[1] ?? "utf8mb4";
  const suffix = charset.startsWith("utf8") && name.endsWith("_ci") ? "unicode_ci" : "bin";
  const facts = {
    collation: code(name),
    instead: code(`${charset}_${suffix}`),
    version: firstRelease("collations0900"),
  };
  return say(CHARSET_RULES.collation, facts, isAdded ? "strict" : isRecent ? "version" : undefined);
}

export function judgeMembers({ name }: ColumnDefinition, table: Table, say: DmSay): DmRuling | undefined {
  const { type, charset } = findColumn(table, name) ?? {};
  if (type?.name !== "set" || charset !== "gbk") return undefined;
  const decoded = (member: string): string =>
    /^0x[\da-f]+$/i.test(member)
      ? new TextDecoder("gbk").decode(Buffer.from(member.slice(2), "hex")).replaceAll("\ufffd", "?")
      : member;
  const members = type.members?.map(decoded) ?? [];
  return unique(members).length < members.length
    ? say(CHARSET_RULES.charset, { subject: columnLabel(table, name) }, "member")
    : undefined;
}

export function charsetChange(before: Collated, after: Collated, subject: string, say: DmSay): DmRuling | undefined {
  const from = before.charset ?? SERVER_CHARSET;
  const to = after.charset ?? SERVER_CHARSET;
  if (from === to || (to === "utf8mb4" && (from === "utf8" || from === "latin1"))) return undefined;
  return say(CHARSET_RULES.charset, { subject, from: code(from), to: code(to) });
}

export function effectiveCollation({ charset = SERVER_CHARSET, collation }: Collated): string {
  const defaults: Record<string, string> = { utf8mb4: "0900_ai_ci", latin1: "swedish_ci", gbk: "chinese_ci" };
  return collation ?? `${charset}_${defaults[charset] ?? "general_ci"}`;
}

/** Collations that differ only in these character sets sort alike, so an index survives the change. */
const ordering = (collation: string): string => collation.replace(/^(utf8mb4|utf8|latin1)_/, "");

export function collationChange({ table, before, after, downstream, say }: Redefinition): DmRuling | undefined {
  // Where neither side names a collation, TiDB uses its own binary default for both.
  if (before.collation === undefined && after.collation === undefined) return undefined;
  const from = effectiveCollation(before);
  const to = effectiveCollation(after);
  const index = table.indexes.find((candidate) => candidate.type !== "fulltext" && covers(candidate, before.name));
  if (!index || ordering(from) === ordering(to)) return undefined;
  const isBound = replacementRoute(table, before.name, downstream.schema) === NEW_TABLE;
  const instead = isBound ? NEW_TABLE : "Drop the column's indexes first, and add them again afterwards.";
  const facts = {
    subject: columnLabel(table, before.name),
    from: code(from),
    to: code(to),
    index: code(index.name),
    instead,
  };
  return say(CHARSET_RULES.charset, facts, "indexed");
}

export function tableCharsetChange({ before, after, table }: ClausePiece, say: DmSay): DmRuling | undefined {
  const subject = code(table.name);
  if (before.presence === "created" || before.charset !== undefined) return charsetChange(before, after, subject, say);
  const to = after.charset ?? "utf8mb4";
  return to === "utf8mb4" ? undefined : say(CHARSET_RULES.charset, { subject, to: code(to) }, "unknown");
}

export function judgeConvert(piece: ClausePiece, downstream: Downstream, say: DmSay): DmRuling | undefined {
  let ruling = tableCharsetChange(piece, say);
  for (const [index, before] of piece.before.columns.entries()) {
    const after = piece.after.columns[index];
    if (before.doubtful || !hasCharset(before.type) || !after) continue;
    const subject = columnLabel(piece.table, before.name);
    ruling ??= charsetChange(before, after, subject, say);
    ruling ??= collationChange({ table: piece.before, before, after, downstream, say });
  }
  return ruling;
}
