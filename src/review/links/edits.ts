// Reviews a change's edits to the links' own files.

import { uniqueBy } from "../../base/collections.js";
import { holdsAny } from "../../config/link-file.js";
import type { LinkFile } from "../../config/link-versions.js";
import type { Settings } from "../../config/settings.js";
import { type Comparison, compareLinks, type Sending } from "../../links/compare.js";
import type { Profile } from "../../links/profile.js";
import { NOTICES } from "../../rules/general.js";
import { makeNotice, type Notice } from "../../rules/rule.js";
import { tableKey } from "../../schema/identity.js";
import type { Table } from "../../schema/table.js";
import type { TargetResult, TargetResults } from "../run-targets.js";
import { type JudgedEdit, judgeChange, judgeLoss, judgeRename } from "./findings.js";
import { findLostHistories, findRenames } from "./renames.js";
import { sendingOf, tablesToCompare } from "./sendings.js";
import { noticeNoTables, noticeRemovedPatterns, noticeUnread } from "./uncompared.js";

const noticeEdited = ({ source }: LinkFile): Notice => {
  const what =
    "This change edits the syncs in this file. Its migrations are checked against them as they run today, and as it leaves them.";
  return { ...makeNotice(NOTICES.configChanged, source.path, 1, { what }), level: "notice" };
};

const pathsOf = (files: readonly LinkFile[]): Set<string> => new Set(files.map(({ source }) => source.path));

/** Sorts a target's links by what the change does to them. */
function sortLinks(
  profiles: readonly Profile[],
  files: readonly LinkFile[],
  send: (profile: Profile) => Sending,
): Comparison {
  const changed = pathsOf(files.filter(({ isChanged }) => isChanged));
  const unread = pathsOf(files.filter((file) => file.isChanged && file.unread.length > 0));
  // A file that the change only lists has been running all along.
  const onlyListed = pathsOf(files.filter(({ added, isChanged }) => added && !isChanged));

  const heads = profiles.filter(({ added, file }) => added && !onlyListed.has(file));
  const replaced: Profile[] = [];
  const kept: Profile[] = [];
  for (const base of profiles.filter(({ added }) => !added)) {
    const successors = heads.filter(({ link }) => link === base.link);
    // One file may change the links of another, as DM's source files do.
    const isEdited = changed.has(base.file) || successors.some(({ file }) => file === base.file);
    // What a file that was not read held is not known to be gone.
    const mayRemain = unread.has(base.file) && successors.length === 0;
    (isEdited && !mayRemain ? replaced : kept).push(base);
  }
  return { replaced: replaced.map(send), kept: kept.map(send), brought: heads.map(send) };
}

export async function judgeEdits(
  { target, outcome }: TargetResult,
  settings: Settings,
  results: TargetResults,
): Promise<{ edits: JudgedEdit[]; notices: Notice[] }> {
  const { files = [], lost = [] } = settings.byTarget.get(target.name) ?? {};
  const losses = lost.map((file) => judgeLoss(target, file));
  const changed = files.filter((file) => file.isChanged && holdsAny(file));
  if (changed.length === 0) return { edits: losses, notices: [] };

  const profiles = outcome.profiles();
  // To exclude a table that no migration shows is no sign that there is one.
  const entries = profiles.flatMap(({ entries: own, added }) => own.filter((entry) => !(added && entry.isPrecaution)));
  const seenTables = (profile: Profile): Table[] => tablesToCompare(target, profile, results, entries);
  const byName = sortLinks(profiles, files, (profile) => sendingOf(profile, seenTables(profile)));

  // A link reads the same tables under a new name, whichever histories list that.
  const renames = findRenames(byName, seenTables);
  const tablesOf = (profile: Profile): Table[] => {
    const former = renames.find(({ head }) => head === profile)?.base;
    return former ? uniqueBy([...seenTables(former), ...seenTables(profile)], tableKey) : seenTables(profile);
  };
  const comparison = { ...byName, brought: byName.brought.map(({ profile }) => sendingOf(profile, tablesOf(profile))) };
  for (const rename of renames) {
    const histories = await findLostHistories(rename, settings);
    if (histories.length > 0) losses.push(judgeRename(target, files, rename, histories));
  }
  const changes = compareLinks(comparison, results.touched);

  // An entry may go with the column that the change drops.
  const withDropped = (profile: Profile): Table[] => [...tablesOf(profile), ...results.touched.tables.values()];
  const uncompared = [
    ...noticeUnread(changed),
    ...noticeNoTables(comparison),
    ...noticeRemovedPatterns(comparison, withDropped),
  ];
  return {
    edits: [...losses, ...changes.map((change) => judgeChange(target, files, change))],
    notices: [...changed.map(noticeEdited), ...uniqueBy(uncompared, ({ file }) => file)],
  };
}
