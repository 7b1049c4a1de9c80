import { Source } from "../../base/source.js";
import type { Unread } from "../../replay/operation.js";
import type { Content, Tree } from "../../repo/tree.js";
import { findLanguage } from "../file-kinds.js";
import type { ChangeSet, Migration } from "../reader.js";
import { renderGoTemplate } from "../text/go-template.js";
import { fillPlaceholders } from "../text/placeholders.js";
import type { History } from "./history.js";

/** A migration, read. */
export interface MigrationFile {
  source: Source;
  sets: ChangeSet[];
}

/** An `include` in a changelog, an acceptance or spacing changes nothing that a migration in code does itself. */
const essence = (text: string): string =>
  text.replace(
    /<include(All)?\b[^>]*>|^.*(\binclude(All)?"?:|\b(file|path|relativeToChangelogFile)"?:|syncguard-accept).*|\s+/gm,
    "",
  );

export const unreadFile = (source: Source, unread: Unread): MigrationFile => ({
  source,
  sets: [
    {
      id: "",
      repeatable: false,
      up: [{ kind: "unread", at: source.whole, identity: essence(source.text), ...unread }],
      down: [],
    },
  ],
});

export async function readMigration(
  { path, kind }: Migration,
  { text, problem }: Content,
  { reader, folder }: History,
): Promise<MigrationFile> {
  const source = new Source(path, text ?? "");
  if (problem) return unreadFile(source, { cause: "file", detail: problem });
  const language = findLanguage(path);
  if (language && !reader.claims?.(path) && !reader.reads?.test(path))
    return unreadFile(source, { cause: "code", detail: language });
  const sets = await reader.read(
    language ? source : fillPlaceholders(renderGoTemplate(source), folder.placeholders),
    folder,
  );
  return { source, sets: kind === "down" ? sets.map((set) => ({ ...set, up: [], down: set.up })) : sets };
}

/** A merged file has run, whatever its encoding, so it is read as far as it can be decoded. */
export async function loadMigration(
  tree: Tree,
  migration: Migration,
  history: History,
  isMerged: boolean,
): Promise<MigrationFile> {
  const content = await tree.read(migration.path);
  return readMigration(migration, isMerged && content.text !== undefined ? { text: content.text } : content, history);
}
