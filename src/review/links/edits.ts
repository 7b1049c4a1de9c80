// Reviews a change's edits to the links' own files.

import { uniqueBy } from "../../base/collections.js";
import { LINE_END, type Source } from "../../base/source.js";
import { code, listed } from "../../base/text.js";
import { type LinkFile, type LostFile, linkKey, type TargetSettings } from "../../config/links.js";
import { compareLinks, type LinkChange, type Sending } from "../../links/compare.js";
import type { Profile } from "../../links/profile.js";
import { NOTICES } from "../../rules/general.js";
import { LINK_NOTICES, LINK_RULES } from "../../rules/links.js";
import { fill, makeNotice, makeRuling, type Notice, type Ruling } from "../../rules/rule.js";
import type { Target } from "../../targets/target.js";
import type { TargetResult, TargetResults } from "../run-targets.js";
import { sendingOf } from "./sendings.js";
import { describeUnread } from "./unread.js";

/** A finding on a link's file. It stands where a statement does. */
export interface JudgedEdit {
  target: string;
  ruling: Ruling;
  title: string;
  /** What changes, in full. An acceptance is bound to it. */
  text: string;
  /** The file as the change leaves it, if it is still there, and as it was. */
  file: Source | undefined;
  before: Source | undefined;
  path: string;
  line: number;
}

const NOWHERE = { start: 0, end: 0 };
const MOST_ITEMS = 3;

const TITLES: Record<LinkChange["kind"], string> = {
  exposed: "Let hidden values out of",
  key: "Change the key of",
  destination: "Change the destination of",
  unworkable: "Declare",
  form: "Change what is sent by",
  stoppedTable: "Take tables out of",
  stoppedColumn: "Take columns out of",
  startedTable: "Add tables to",
};

/** The first line that the change writes from a link's start on. One that only removes lines has none. */
function findEditedLine(before: Source | undefined, file: Source | undefined, start: number): number {
  if (!file) return 1;
  const lines = (source: Source | undefined): string[] =>
    source?.text.split(LINE_END).map((line) => line.replace(/^\s+|[\s,]+$/g, "")) ?? [];
  const old = new Set(lines(before));
  const index = lines(file).findIndex(
    (line, at) => at + 1 >= start && !old.has(line) && !line.includes("syncguard-accept"),
  );
  return index < 0 ? Math.min(start, lines(file).length) : index + 1;
}

function judgeChange(target: Target, files: readonly LinkFile[], { kind, profile, items }: LinkChange): JudgedEdit {
  const { link, file: path, line } = profile;
  const [before, file] = [false, true].map(
    (added) => files.find((one) => one.source.path === path && one.added === added)?.source,
  );
  const facts = { sync: `${target.noun} ${code(link)}`, what: listed(items, MOST_ITEMS) };
  return {
    target: target.name,
    ruling: makeRuling(LINK_RULES[kind], link, NOWHERE, facts),
    title: `${TITLES[kind]} ${code(link)}`,
    text: `${link}: ${items.join(", ").replaceAll("`", "")}`,
    file,
    before,
    path,
    line: findEditedLine(before, file, line),
  };
}

function judgeLoss(target: Target, { source, movedTo }: LostFile): JudgedEdit {
  const facts = { setting: code(linkKey(target)), to: code(movedTo ?? "") };
  return {
    target: target.name,
    ruling: makeRuling(LINK_RULES.moved, source.path, NOWHERE, facts, movedTo === undefined ? "deleted" : undefined),
    title: `${movedTo === undefined ? "Delete" : "Move"} a listed file`,
    text: movedTo === undefined ? "deleted" : `moved to ${movedTo}`,
    file: undefined,
    before: source,
    path: source.path,
    line: 1,
  };
}

const NO_TABLES = {
  reason: "no migration shows a table that it copies",
  remedy: "Put the migrations in the workspace, and list them under `migrations`.",
};

/** Where there is nothing to compare, a change must not look harmless. */
function noticeUncompared(target: Target, files: readonly LinkFile[], sendings: readonly Sending[]): Notice[] {
  const unread = uniqueBy(
    files.toReversed().filter((file) => file.unread.length > 0),
    ({ source }) => source.path,
  );
  const isBlind = sendings.every(({ tables }) => tables.size === 0);
  return [
    ...unread.flatMap((file) =>
      file.unread.slice(0, 1).map((part) => {
        const facts = describeUnread(target, file, part);
        return makeNotice(LINK_NOTICES.uncompared, file.source.path, part.line, {
          ...facts,
          remedy: fill(LINK_RULES.unread.remedy, facts),
        });
      }),
    ),
    ...(isBlind ? sendings.slice(-1) : []).map(({ profile }) =>
      makeNotice(LINK_NOTICES.uncompared, profile.file, profile.line, NO_TABLES),
    ),
  ];
}

const noticeEdited = ({ source }: LinkFile): Notice => {
  const what =
    "This change edits the syncs in this file. Its migrations are checked against them as they run today, and as it leaves them.";
  return { ...makeNotice(NOTICES.configChanged, source.path, 1, { what }), level: "notice" };
};

export function judgeEdits(
  { target, outcome }: TargetResult,
  { files, lost }: TargetSettings,
  results: TargetResults,
): { edits: JudgedEdit[]; notices: Notice[] } {
  const losses = lost.map((file) => judgeLoss(target, file));
  const changed = files.filter(({ isChanged, links, unread }) => isChanged && links.length + unread.length > 0);
  if (changed.length === 0) return { edits: losses, notices: [] };

  const profiles = outcome.profiles();
  const entries = profiles.flatMap((profile) => profile.entries);
  const isChanged = (file: string): boolean => files.some((one) => one.isChanged && one.source.path === file);
  const isNewlyListed = ({ file }: Profile): boolean =>
    files.some((one) => one.added && !one.isChanged && one.source.path === file);
  // What a file that was not read holds is not known to be gone.
  const isComparable = ({ file }: Profile): boolean =>
    !changed.some((one) => one.source.path === file && one.unread.length > 0);
  const send = (some: readonly Profile[]): Sending[] =>
    some.map((profile) => sendingOf(target, profile, results, entries));
  const heads = profiles.filter((profile) => profile.added && !isNewlyListed(profile));
  // One file may change the links of another, as DM's source files do.
  const isReplaced = ({ file, link }: Profile): boolean =>
    isChanged(file) || heads.some((one) => one.file === file && one.link === link);
  const bases = profiles.filter(({ added }) => !added);
  const brought = send(heads);
  const replaced = send(
    bases.filter(
      (profile) => isReplaced(profile) && (isComparable(profile) || heads.some(({ link }) => link === profile.link)),
    ),
  );
  const kept = send(bases.filter((profile) => !isReplaced(profile)));
  const changes = compareLinks({
    replaced,
    kept,
    brought,
    isNew: (table, column) => results.touched.isNew(table, column),
  });
  return {
    edits: [...losses, ...changes.map((change) => judgeChange(target, files, change))],
    notices: [...changed.map(noticeEdited), ...noticeUncompared(target, changed, [...replaced, ...brought])],
  };
}
