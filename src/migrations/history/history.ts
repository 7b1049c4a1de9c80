import { unique } from "../../base/collections.js";
import type { OnlineTool } from "../../replay/step.js";
import { below, dirname, join } from "../../repo/paths.js";
import { readText, type Tree } from "../../repo/tree.js";
import { findDialectInPath } from "../dialects.js";
import {
  findLanguage,
  isNamedLikeCode,
  isNamedLikeMigration,
  isNamedLikeSnapshot,
  isSql,
  readsLikeMigration,
} from "../file-kinds.js";
import { isVersioned } from "../order.js";
import type { Candidate, Folder, Migration, MigrationReader, Omission } from "../reader.js";
import { READERS } from "../readers/index.js";
import { plain } from "../readers/plain.js";

export interface HistorySettings {
  /** A folder, a file or a glob. */
  path: string;
  database?: string | undefined;
  /** A schema dump that stands before the first migration. */
  baseline?: string | undefined;
  format?: string | undefined;
  placeholders?: Record<string, string> | undefined;
  /** What the tool puts before each table's name, where its own settings do not show it. */
  tablePrefix?: string | undefined;
  /** The last migration that an audit leaves out, or the last of each folder. */
  since?: string[] | undefined;
  targets?: string[] | undefined;
  runWith?: OnlineTool | undefined;
}

/** The migrations of one database, in order. */
export interface History {
  migrations: Migration[];
  ignored: Map<string, Omission>;
  settings: HistorySettings;
  folder: Folder;
  reader: MigrationReader;
  /** Files in its folder that show the whole schema, and are no migrations. */
  snapshots: string[];
}

export const isClaimed = (path: string): boolean => READERS.some((reader) => reader.claims?.(path));

async function isCandidate(tree: Tree, path: string): Promise<boolean> {
  if (isSql(path) || isClaimed(path) || isNamedLikeCode(path)) return true;
  return findLanguage(path) !== undefined && readsLikeMigration(await readText(tree, path));
}

async function findReader(folder: Folder, format: string | undefined): Promise<MigrationReader> {
  for (const reader of READERS) if (format ? reader.format === format : await reader.recognises(folder)) return reader;
  return plain;
}

/** Makes a history of some files below `root`. */
export async function arrangeHistory(
  tree: Tree,
  settings: HistorySettings,
  root: string,
  paths: readonly string[],
): Promise<History> {
  const ignored = new Map<string, Omission>();
  const snapshots: string[] = [];
  const hasNumbered = paths.some((path) => below(path, root).split("/").some(isVersioned));
  let candidates: Candidate[] = [];
  for (const path of paths.toSorted()) {
    const name = below(path, root);
    const dialect = findDialectInPath(tree, root, path);
    if (path === settings.baseline) continue;
    if (!(await isCandidate(tree, path))) {
      if (isNamedLikeMigration(path) && !dialect && !/\.(go|[cm]?[jt]s|cs)$/.test(path))
        ignored.set(path, {
          reason: "it is named like a migration, but its extension is not that of one",
          warns: true,
        });
    } else if (dialect) ignored.set(path, { reason: `it is for ${dialect}` });
    else if (hasNumbered && isNamedLikeSnapshot(name)) snapshots.push(path);
    else candidates.push({ path, name });
  }
  const folder: Folder = {
    tree,
    path: root,
    candidates,
    names: paths.map((path) => below(path, root)),
    read: (name) => readText(tree, join(root, name)),
    placeholders: settings.placeholders ?? {},
    tablePrefix: settings.tablePrefix,
  };
  const reader = await findReader(folder, settings.format);
  const isNested = ({ name }: Candidate): boolean => name.includes("/");
  if (reader.readsOneLevel && candidates.some((file) => !isNested(file) && isVersioned(file.name))) {
    for (const { path } of candidates.filter(isNested)) ignored.set(path, IN_SUBFOLDER);
    candidates = candidates.filter((file) => !isNested(file));
  }
  const arranged = await reader.arrange({ ...folder, candidates });
  for (const { path } of arranged.migrations) ignored.delete(path);
  const baseline = settings.baseline ?? arranged.baseline;
  return {
    settings: baseline === settings.baseline ? settings : { ...settings, baseline },
    folder,
    reader,
    snapshots,
    migrations: arranged.migrations,
    // Most of a whole project is not meant to be a migration.
    ignored: new Map([...(reader.spansFolders ? [] : ignored), ...(arranged.ignored ?? [])]),
  };
}

export const IN_SUBFOLDER: Omission = { reason: "the tool does not look into subfolders", warns: true };

/** Where its migrations are, and where new ones will be. */
export const foldersOf = ({ folder, reader, migrations }: History): string[] =>
  reader.spansFolders ? unique(migrations.map(({ path }) => dirname(path))) : [folder.path];
