import type { History } from "../migrations/history.js";
import type { Migration } from "../migrations/migration.js";
import type { Change } from "../repo/change.js";
import { below } from "../repo/paths.js";

/** The old path of each migration that is renamed or moved in a way that does not make it run again. */
export function predecessorsIn(histories: readonly History[], change: Change): Map<string, string> {
  const predecessors = new Map<string, string>();
  const keyOf = ({ kind, version }: Migration): string => `${kind} ${version}`;
  for (const { migrations, folder } of histories) {
    const added = migrations.filter(({ path }) => change.statusOf(path) === "added");
    const deleted = migrations.filter(({ path }) => change.statusOf(path) === "deleted");
    const vacated = new Map(deleted.map((migration) => [keyOf(migration), migration.path]));
    // A history with no file of its own at the base may be an old one in a new folder.
    const elsewhere = added.length === migrations.length ? change.deleted : [];
    for (const migration of added) {
      const name = `/${below(migration.path, folder)}`;
      const old = vacated.get(keyOf(migration)) ?? elsewhere.find((path) => `/${path}`.endsWith(name));
      if (old) predecessors.set(migration.path, old);
      vacated.delete(keyOf(migration));
    }
  }
  return predecessors;
}
