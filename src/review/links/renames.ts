// A history may list its links by name, so a new name can take a link out of its sight.

import type { Settings } from "../../config/settings.js";
import type { Comparison, Sending } from "../../links/compare.js";
import type { Profile } from "../../links/profile.js";
import { seenBy } from "../../links/standing.js";
import { tableKey } from "../../schema/identity.js";
import type { Table } from "../../schema/table.js";

export interface Rename {
  base: Profile;
  head: Profile;
}

const withoutNamesake = (own: readonly Sending[], others: readonly Sending[]): Sending[] =>
  own.filter(({ profile }) => !others.some((other) => other.profile.link === profile.link));

/** A new link continues one that goes if it copies one of its tables, from the same file or to the same place. */
export function findRenames({ replaced, brought }: Comparison, tablesOf: (profile: Profile) => Table[]): Rename[] {
  const continues = (head: Profile, { profile: base, tables }: Sending): boolean =>
    tablesOf(base).some((table) => {
      const [old, fresh] = [tables.get(tableKey(table)), head.send(table)];
      return old && fresh && (base.file === head.file || old.to === fresh.to);
    });
  const gone = withoutNamesake(replaced, brought);
  return withoutNamesake(brought, replaced).flatMap(({ profile: head }) => {
    const base = gone.find((one) => continues(head, one))?.profile;
    return base ? { base, head } : [];
  });
}

/** The histories that see a link today, and would not under its new name and the change's own config. */
export async function findLostHistories({ base, head }: Rename, settings: Settings): Promise<string[]> {
  const lost: string[] = [];
  for (const { path, links } of settings.migrations) {
    const next = settings.nextMigrations.find((one) => one.path === path);
    const [sees, willSee] = [await seenBy(links), await seenBy(next?.links)];
    if (sees(base.link) && !willSee(head.link)) lost.push(path);
  }
  return lost;
}
