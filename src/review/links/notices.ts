import { suggestion } from "../../base/names.js";
import { clip, code } from "../../base/text.js";
import type { Settings } from "../../config/settings.js";
import { findMismatch } from "../../links/entries.js";
import type { Profile } from "../../links/profile.js";
import { linkMatcher } from "../../links/standing.js";
import type { Plan } from "../../plan/plan.js";
import { LINK_NOTICES } from "../../rules/links.js";
import { makeNotice, type Notice } from "../../rules/rule.js";
import type { Target } from "../../targets/target.js";
import type { TargetResults } from "../run-targets.js";
import { tablesFor } from "./sendings.js";

/** The entries of a link's lists that match nothing, before the change or after it. */
export function noticeUnmatched(target: Target, profile: Profile, results: TargetResults): Notice[] {
  if (profile.entries.length === 0) return [];
  const tables = [...tablesFor(target, profile, results), ...results.touched.tables.values()];
  return profile.entries.flatMap((entry) => {
    const mismatch = findMismatch(entry, tables);
    if (!mismatch) return [];
    const advice = mismatch.meant
      ? `Did you mean ${code(mismatch.meant)}?`
      : "Correct or remove it, unless a migration will add it.";
    const facts = { list: code(entry.key), entry: code(clip(entry.text, 200)), kind: entry.of, advice };
    return makeNotice(LINK_NOTICES.unmatched, profile.file, entry.line, facts);
  });
}

/** A misspelt name would keep a history from its own sync. */
async function noticeUnknownLinks(
  plans: readonly Plan[],
  { configPath }: Settings,
  { applying }: TargetResults,
): Promise<Notice[]> {
  const names = applying.flatMap(({ outcome }) => outcome.links.flatMap(({ name }) => name ?? []));
  const notices: Notice[] = [];
  for (const glob of new Set(plans.flatMap(({ links = [] }) => links)))
    if (!names.some(await linkMatcher(glob)))
      notices.push(
        makeNotice(LINK_NOTICES.unknownLink, configPath, 1, { entry: code(glob), suggestion: suggestion(glob, names) }),
      );
  return notices;
}

const noticeUntargeted = ({ byTarget }: Settings, { applying }: TargetResults): Notice[] =>
  [...byTarget].flatMap(([name, { files }]) =>
    files
      .filter(({ isGiven }) => isGiven && !applying.some(({ target }) => target.name === name))
      .map(({ source }) => makeNotice(LINK_NOTICES.untargeted, source.path, 1, { target: code(name) })),
  );

/** What is amiss between the links and the migrations. */
export async function noticeLinks(
  plans: readonly Plan[],
  settings: Settings,
  results: TargetResults,
): Promise<Notice[]> {
  const unmatched = results.applying.flatMap(({ target, outcome }) => {
    const files = settings.byTarget.get(target.name)?.files ?? [];
    // Of a file that changes, only the new version can be corrected.
    const isCurrent = ({ file, added }: Profile): boolean =>
      added || !files.some((one) => one.isChanged && one.source.path === file);
    return files.length > 0
      ? outcome
          .profiles()
          .filter(isCurrent)
          .flatMap((profile) => noticeUnmatched(target, profile, results))
      : [];
  });
  return [
    ...unmatched,
    ...(await noticeUnknownLinks(plans, settings, results)),
    ...noticeUntargeted(settings, results),
  ];
}
