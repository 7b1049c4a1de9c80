// Where there is nothing to compare, a change to a link must not look harmless.

import { groupBy, uniqueBy } from "../../base/collections.js";
import { clip, code } from "../../base/text.js";
import type { LinkFile } from "../../config/link-versions.js";
import type { Comparison } from "../../links/compare.js";
import { findMismatch, matchesAny } from "../../links/entries.js";
import type { ListEntry, Profile } from "../../links/profile.js";
import { isBelow } from "../../repo/paths.js";
import { LINK_NOTICES, LINK_RULES } from "../../rules/links.js";
import { fill, makeNotice, type Notice } from "../../rules/rule.js";
import type { Table } from "../../schema/table.js";
import { describeUnread } from "./unread.js";

const ADD_MIGRATIONS = "Put the migrations in the workspace, and list them under `migrations`.";

const notice = (file: string, line: number, reason: string, remedy: string): Notice =>
  makeNotice(LINK_NOTICES.uncompared, file, line, { reason, remedy });

/** One notice for each file, about its newest version that was not read. */
export function noticeUnread(changed: readonly LinkFile[]): Notice[] {
  const notices = changed.toReversed().flatMap((file) =>
    file.unread.map((part) => {
      const remedy = fill(LINK_RULES.unread.remedy, describeUnread(file, part));
      return notice(file.source.path, part.line, part.reason, remedy);
    }),
  );
  return uniqueBy(notices, ({ file }) => file);
}

/** The files whose links copy no known table, before the change or after it. */
export function noticeNoTables({ replaced, brought }: Comparison): Notice[] {
  const byFile = groupBy([...brought, ...replaced], ({ profile }) => profile.file);
  return [...byFile]
    .filter(([, sendings]) => sendings.every(({ tables }) => tables.size === 0))
    .map(([file, [first]]) =>
      notice(file, first?.profile.line ?? 1, "no migration shows a table that it copies", ADD_MIGRATIONS),
    );
}

/** A pattern that the change takes off a list may have hidden columns of a table that no migration shows. */
export function noticeRemovedPatterns(
  { replaced, brought }: Comparison,
  tablesOf: (profile: Profile) => Table[],
): Notice[] {
  return replaced.flatMap(({ profile: base }) => {
    const head = brought.find(({ profile }) => profile.link === base.link)?.profile;
    if (!head) return [];
    const isRemoved = ({ of, text }: ListEntry): boolean =>
      of === "column" && !head.entries.some((entry) => entry.text === text);
    const isOutOfSight = (entry: ListEntry): boolean => {
      const tables = tablesOf(base);
      return !matchesAny(entry, tables) && !findMismatch(entry, tables);
    };
    const entry = base.entries.filter(isRemoved).find(isOutOfSight);
    if (!entry) return [];
    const reason = `it takes ${code(clip(entry.text, 200))} off ${code(entry.key)}, and no migration shows what that matches`;
    return notice(head.file, head.line, reason, ADD_MIGRATIONS);
  });
}

/** Only the head's side of a submodule is at hand, so its links pass for the base's. */
export const noticeSubmodules = (changed: readonly string[], files: readonly LinkFile[]): Notice[] =>
  changed
    .filter((folder) => files.some(({ source, isGiven }) => !isGiven && isBelow(source.path, folder)))
    .map((folder) =>
      notice(
        folder,
        1,
        "it is in a submodule or behind a link to a folder, and only the new version is at hand",
        "Review the syncs' changes in their own repository, and merge migrations apart from them.",
      ),
    );
