import { clip, code } from "../../base/text.js";
import { isSql } from "../../migrations/file-kinds.js";
import { PLACEHOLDER } from "../../report/accepting.js";
import { GENERAL, NOTICES } from "../../rules/general.js";
import { makeNotice, type Notice } from "../../rules/rule.js";
import { loadRules } from "../../targets/index.js";

/** One rule that a user accepts at one statement. */
export interface Acceptance {
  rule: string;
  reason: string;
  file: string;
  line: number;
  /** The change under review brings it. */
  isNew: boolean;
  used?: boolean;
}

/** Finds what accepts a rule at one statement, and marks it as used. */
export type Accepting = (rule: string) => Acceptance | undefined;

/** Why an acceptance cannot count, wherever it stands. */
export function findDefect({ rule, reason, isNew }: Acceptance): string | undefined {
  if (!rule) return "it names no rule. Write `syncguard-accept RULE: reason`";
  if (isNew && reason.toLowerCase().replace(/\.$/, "").trim() === PLACEHOLDER)
    return "its reason is still the placeholder. Write your own in its place";
  return reason ? undefined : `it gives no reason for ${code(rule)}`;
}

/** Why an acceptance was not used. `defect` is what is known to be wrong with it, and `detail` says where it found nothing. */
export async function noticeUnused(
  { file, line, rule }: Acceptance,
  defect: string | undefined,
  detail: string,
): Promise<Notice> {
  const isRule = (await loadRules()).some((known) => known.id === rule && "class" in known);
  const reason =
    defect ?? (isRule ? undefined : `${code(clip(rule, 80))} is an unknown rule. \`syncguard rules\` lists the rules`);
  return reason
    ? makeNotice(NOTICES.acceptance, file, line, { reason })
    : makeNotice(NOTICES.unusedAcceptance, file, line, { rule: code(rule), detail });
}

/** Accepting `migration/code` takes a file in code on trust, whatever is found in it. */
export const acceptsWholeFile = ({ rule }: Acceptance, migration: string): boolean =>
  rule === GENERAL.code.id && !isSql(migration);
