import { basename } from "../../repo/paths.js";
import type { Candidate, Migration, Naming } from "../migration.js";
import { isVersioned, leadingVersion, naturalKey, sortedBy } from "../order.js";

const DOWN_FOLDER = /(^|\/)(down|rollbacks?|revert|undo)\//i;
const DOWN_WORD = /(^|[/._-])(down|rollback|revert|undo)(?=([._-][^/]*)?\.\w+$)/i;
const STARTING_POINT = /^(schema|structure|init|initial|baseline)\.sql$/i;

/** `4_shut_down.sql` is a migration. It is a way back only beside the file that it takes back. */
function isDown(name: string, names: ReadonlySet<string>): boolean {
  if (DOWN_FOLDER.test(name) || /\/(down|rollback)\.\w+$/i.test(name)) return true;
  if (!DOWN_WORD.test(name)) return false;
  return ["", "$1up", "$1do"].some((word) => names.has(name.replace(DOWN_WORD, word)));
}

function versionOf(name: string): string {
  const folders = name.split("/").slice(0, -1).filter(isVersioned);
  return [...folders, leadingVersion(basename(name)) ?? basename(name)].join("/");
}

/** From its first numbered part on, so that folders by topic do not split the order. */
function orderOf(name: string): string {
  if (STARTING_POINT.test(name)) return "";
  const parts = name.split("/");
  return naturalKey(parts.slice(Math.max(0, parts.findIndex(isVersioned))).join("/"));
}

export function inNaturalOrder(candidates: readonly Candidate[]): Migration[] {
  const names = new Set(candidates.map(({ name }) => name));
  // Beside a `migrations` folder, `schema.sql` is the dump that the tool writes after each run.
  const hasDump = candidates.some(({ name }) => /^migrat\w+\//.test(name));
  const migrations = candidates.filter(({ name }) => !(hasDump && STARTING_POINT.test(name)));
  return sortedBy(migrations, ({ name }) => orderOf(name)).map(({ path, name, language }) => ({
    path,
    version: versionOf(name),
    kind: isDown(name, names) ? "down" : "up",
    language,
  }));
}

/** Numbered files or folders. The tools that mark up and down inside a file name theirs this way. */
export const plain: Naming = {
  formats: ["plain", "goose", "dbmate", "sql-migrate"],
  recognises: () => true,
  arrange: ({ candidates }) => ({ migrations: inNaturalOrder(candidates), ignored: new Map() }),
};
