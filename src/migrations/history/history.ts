import { groupBy, unique } from "../../base/collections.js";
import type { OnlineTool } from "../../replay/step.js";
import { basename, below, dirname, join } from "../../repo/paths.js";
import { readText, type Tree } from "../../repo/tree.js";
import { findDialectInPath, findDialectInSql, namesMysql, twinWords } from "../dialects.js";
import { findLanguage, isNamedLikeCode, isNamedLikeMigration, isNamedLikeSnapshot, isSql } from "../file-kinds.js";
import { isVersioned } from "../order.js";
import {
  type Candidate,
  type FileReader,
  type Folder,
  hasHabit,
  type Migration,
  type MigrationReader,
  type Omission,
} from "../reader.js";
import { READERS } from "../readers/index.js";
import { plain } from "../readers/plain.js";
import { readsLikeMigration } from "./traces.js";

export interface HistorySettings {
  /** A folder, a file or a glob. */
  path: string;
  database?: string | undefined;
  /** A schema dump that stands before the first migration. */
  baseline?: string | undefined;
  format?: string | undefined;
  placeholders?: Record<string, string> | undefined;
  /** What a package's field or type is in MySQL. */
  types?: Record<string, string> | undefined;
  /** What the tool puts before each table's name, where its own settings do not show it. */
  tablePrefix?: string | undefined;
  /** The last migration that an audit leaves out, or the last of each folder. */
  since?: string[] | undefined;
  targets?: string[] | undefined;
  /** Globs for the links that see it. By default all do. */
  links?: string[] | undefined;
  runWith?: OnlineTool | undefined;
}

/** The migrations of one database, in order. */
export interface History {
  migrations: Migration[];
  ignored: Map<string, Omission>;
  settings: HistorySettings;
  folder: Folder;
  reader: FileReader;
  /** Files that show the whole schema, and are no migrations. */
  snapshots: string[];
}

async function isCandidate(tree: Tree, path: string): Promise<boolean> {
  if (isSql(path) || isNamedLikeCode(path)) return true;
  return findLanguage(path) !== undefined && readsLikeMigration(await readText(tree, path));
}

/** In these languages, such a file is a test, a declaration or a generated part of a migration. */
const isMisnamed = (path: string): boolean => isNamedLikeMigration(path) && !/\.(go|[cm]?[jt]s|cs)$/.test(path);

const MISNAMED: Omission = {
  reason: "it is named like a migration, but its extension is not that of one",
  warns: true,
};

/** Files such as `2-gauss.sql` beside `2-mysql.sql` are for another database if their syntax shows one. */
async function findForeignTwins(tree: Tree, paths: readonly string[]): Promise<Map<string, string>> {
  const others = paths.some((path) => namesMysql(basename(path)))
    ? paths.filter((path) => isSql(path) && !namesMysql(basename(path)))
    : [];
  const dialects = new Map<string, string>();
  for (const [word, own] of groupBy(others, (path) => twinWords(tree, dirname(path), basename(path))[0])) {
    const dialect = word && findDialectInSql(await Promise.all(own.map((path) => readText(tree, path))), true);
    if (dialect) for (const path of own) dialects.set(path, dialect);
  }
  return dialects;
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
  const candidates: Candidate[] = [];
  const names = paths.map((path) => below(path, root));
  const twins = await findForeignTwins(tree, paths);
  const hasNumbered = names.some((name) => name.split("/").some(isVersioned));
  for (const path of paths.filter((one) => one !== settings.baseline).sort()) {
    const name = below(path, root);
    const dialect = findDialectInPath(tree, root, path) ?? twins.get(path);
    if (!(await isCandidate(tree, path))) {
      if (!dialect && isMisnamed(path)) ignored.set(path, MISNAMED);
    } else if (dialect) ignored.set(path, { reason: `it is for ${dialect}` });
    else if (hasNumbered && isNamedLikeSnapshot(name)) snapshots.push(path);
    else candidates.push({ path, name });
  }
  const folder: Folder = {
    tree,
    path: root,
    candidates,
    names,
    read: (name) => readText(tree, join(root, name)),
    placeholders: settings.placeholders ?? {},
    types: settings.types,
    tablePrefix: settings.tablePrefix,
  };
  const reader = await findReader(folder, settings.format);
  const arranged = await reader.arrange(folder);
  for (const { path } of arranged.migrations) ignored.delete(path);
  const baseline = settings.baseline ?? arranged.baseline;
  return {
    settings: baseline === settings.baseline ? settings : { ...settings, baseline },
    folder,
    reader,
    snapshots: [...snapshots, ...(arranged.snapshots ?? [])],
    migrations: arranged.migrations,
    // Most of a whole project is not meant to be a migration.
    ignored: new Map([...(hasHabit(reader, "spans folders") ? [] : ignored), ...(arranged.ignored ?? [])]),
  };
}

export const spansFolders = ({ reader }: History): boolean => hasHabit(reader, "spans folders");

export const hasFiles = ({ migrations, settings }: History): boolean =>
  migrations.length > 0 || settings.baseline !== undefined;

/** Where its migrations are, and where new ones will be. */
export const foldersOf = (history: History): string[] =>
  spansFolders(history) ? unique(history.migrations.map(({ path }) => dirname(path))) : [history.folder.path];
