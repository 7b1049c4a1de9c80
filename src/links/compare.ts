// What a change to links' own files does: what the base's links send, beside what the head's would.

import { append, groupBy } from "../base/collections.js";
import { code } from "../base/text.js";
import type { LINK_RULES } from "../rules/links.js";
import { tableKey } from "../schema/identity.js";
import type { QualifiedName } from "../sql/ast.js";
import type { Profile, SentColumn, SentTable } from "./profile.js";

/** One link, with what it sends of each table, by `tableKey`. */
export interface Sending {
  profile: Profile;
  tables: ReadonlyMap<string, SentTable>;
}

export type ChangeKind = Exclude<keyof typeof LINK_RULES, "unread" | "moved">;

/** All that one link does differently in one respect. Each item is a phrase. */
export interface LinkChange {
  kind: ChangeKind;
  profile: Profile;
  items: string[];
}

export interface Comparison {
  /** The base's links in the files that change. */
  replaced: readonly Sending[];
  /** The base's other links. */
  kept: readonly Sending[];
  /** The head's links in the files that change. */
  brought: readonly Sending[];
  /** Whether the change's own migrations bring a column of this name. */
  isNew(table: QualifiedName, column: string): boolean;
}

const columnName = (table: QualifiedName, { name }: SentColumn): string => code(`${table.name}.${name}`);
const fromTo = (before: string, after: string): string => `from ${before || "none"} to ${after || "none"}`;

function showsMore({ shield: old }: SentColumn, { shield }: SentColumn): boolean {
  if (!old) return false;
  return !shield || shield.shown > old.shown || (shield.doubt !== undefined && shield.doubt !== old.doubt);
}

function compareTables(old: SentTable, fresh: SentTable, { isNew }: Comparison): [ChangeKind, string][] {
  const found: [ChangeKind, string][] = [];
  const table = code(fresh.name);
  if (old.to !== fresh.to) found.push(["destination", `${table} ${fromTo(code(old.to ?? ""), code(fresh.to ?? ""))}`]);
  const [oldKey, key] = [old.key.join(", "), fresh.key.join(", ")];
  if (oldKey !== key) found.push(["key", `${table} ${fromTo(oldKey, key)}`]);
  for (const trait of Object.keys({ ...old.traits, ...fresh.traits })) {
    const [was = "", is = ""] = [old.traits[trait], fresh.traits[trait]];
    if (was !== is) found.push(["form", `the ${trait} of ${table} ${fromTo(was, is)}`]);
  }
  for (const was of old.columns) {
    const is = fresh.columns.find(({ name }) => name === was.name);
    const column = columnName(fresh, was);
    // An allow list must grow with its table.
    if (was.shield?.isAllowList && isNew(fresh, was.name)) continue;
    if (is && showsMore(was, is)) found.push(["exposed", `${column} (hidden today by ${code(was.shield?.key ?? "")})`]);
    else if (was.as === undefined || isNew(fresh, was.name)) continue;
    else if (is?.as === undefined) found.push(["stoppedColumn", column]);
    else if (was.as !== is.as) found.push(["form", `${column} ${fromTo(was.as, is.as)}`]);
  }
  return found;
}

/** The columns of a newly copied table that some link hides by name today, and that none sends in the clear. */
function findSecrets(fresh: SentTable, base: readonly Sending[]): [ChangeKind, string][] {
  const today = base.flatMap(({ tables }) => tables.get(tableKey(fresh))?.columns ?? []);
  return fresh.columns.flatMap((column): [ChangeKind, string][] => {
    const shields = today.filter(({ name }) => name === column.name).map(({ shield }) => shield);
    const named = shields.find((shield) => shield && !shield.isAllowList && shield.doubt === undefined);
    return named && shields.every(Boolean) && !column.shield
      ? [["exposed", `${columnName(fresh, column)} (hidden today by ${code(named.key)})`]]
      : [];
  });
}

/** Each head link's version at the base. Two files may use one name, as for two environments. */
function pairUp({ replaced, brought }: Comparison): Map<Sending, Sending> {
  const pairs = new Map<Sending, Sending>();
  const free = new Set(replaced);
  for (const needsSameFile of [true, false])
    for (const head of brought.filter((one) => !pairs.has(one))) {
      const { link, file } = head.profile;
      const base = [...free].find(({ profile }) => profile.link === link && (profile.file === file || !needsSameFile));
      if (base && free.delete(base)) pairs.set(head, base);
    }
  return pairs;
}

export function compareLinks(comparison: Comparison): LinkChange[] {
  const { replaced, kept, brought } = comparison;
  const pairs = pairUp(comparison);
  const successors = new Map([...pairs].map(([head, base]) => [base, head]));
  // What a link ceases to copy, another may take over.
  const orphans = replaced.flatMap((base) =>
    [...base.tables]
      .filter(([key]) => !successors.get(base)?.tables.has(key))
      .map(([key, table]) => ({ base, key, table })),
  );
  const adopted = new Set<(typeof orphans)[number]>();
  const found = new Map<Profile, [ChangeKind, string][]>();
  const note = ({ profile }: Sending, differences: readonly [ChangeKind, string][]): void => {
    for (const difference of differences) append(found, profile, difference);
  };

  for (const head of brought) {
    const base = pairs.get(head);
    const { defect } = head.profile;
    if (defect !== undefined && defect !== base?.profile.defect) {
      note(head, [["unworkable", defect]]);
      continue;
    }
    for (const [key, table] of head.tables) {
      const own = base?.tables.get(key);
      const candidates = own ? [] : orphans.filter((one) => one.key === key);
      const orphan = candidates.find((one) => one.table.to === table.to) ?? candidates[0];
      if (orphan) adopted.add(orphan);
      // A link that is itself the copy starts afresh under a new name.
      const old = own ?? (table.to === undefined ? undefined : orphan?.table);
      if (old) note(head, compareTables(old, table, comparison));
      else note(head, [["startedTable", code(table.name)], ...findSecrets(table, [...replaced, ...kept])]);
    }
  }
  for (const { base, table } of orphans.filter((orphan) => !adopted.has(orphan)))
    note(successors.get(base) ?? base, [["stoppedTable", code(table.name)]]);

  return [...found].flatMap(([profile, differences]) =>
    [...groupBy(differences, ([kind]) => kind)].map(([kind, own]) => ({
      kind,
      profile,
      items: own.map(([, item]) => item),
    })),
  );
}
