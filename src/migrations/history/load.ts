import { Source } from "../../base/source.js";
import type { Unread } from "../../replay/operation.js";
import type { Content, Tree } from "../../repo/tree.js";
import { findLanguage } from "../file-kinds.js";
import { type ChangeSet, hasHabit, type Migration } from "../reader.js";
import { renderGoTemplate } from "../text/go-template.js";
import { fillPlaceholders } from "../text/placeholders.js";
import { wholeUnread } from "../text/split.js";
import type { History } from "./history.js";
import { findMarkedReader } from "./traces.js";

/** A migration, read. */
export interface MigrationFile {
  source: Source;
  sets: ChangeSet[];
}

export const unreadFile = (source: Source, unread: Unread): MigrationFile => ({
  source,
  sets: wholeUnread(source, unread),
});

export async function readMigration(
  { path, kind }: Migration,
  { text, problem }: Content,
  { reader, folder }: History,
): Promise<MigrationFile> {
  const source = new Source(path, text ?? "");
  if (problem) return unreadFile(source, { cause: "file", detail: problem });
  const language = findLanguage(path);
  if (language && !reader.reads?.test(path)) return unreadFile(source, { cause: "code", detail: language });
  const sent = language ? source : fillPlaceholders(renderGoTemplate(source), folder.placeholders);
  const marked = !language && hasHabit(reader, "takes other marks") ? findMarkedReader(sent.text) : undefined;
  const sets = await (marked ?? reader).read(sent, folder);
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
