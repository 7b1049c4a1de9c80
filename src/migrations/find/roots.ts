import { append, groupBy } from "../../base/collections.js";
import { basename, dirname, foldersAbove, join, normalise } from "../../repo/paths.js";
import { readText, type Tree } from "../../repo/tree.js";
import { namesMysql } from "../dialects.js";
import { findLanguage, isNamedLikeCode, isSql } from "../file-kinds.js";
import {
  findMarkedReader,
  findMetadataRoot,
  isDocumentIndex,
  isMigrationFile,
  isNamedByTool,
  isToolsFolder,
  readsLikeMigration,
} from "../history/traces.js";
import { isVersioned } from "../order.js";
import { READERS } from "../readers/index.js";

/** Folders that hold migrations in any language. So do those with a tool's name. */
const CONVENTIONAL = /^(migrat(e|ions?)|change-?logs?)$|\w[_-]migrations$/;
/** What may stand before either. */
const QUALIFIER = /^(db|sql|mysql|schema)[_-]?/;
/** Folders that do where their files are SQL. */
const CONVENTIONAL_FOR_SQL = /(^|[._-])(migrations?|upgrades?|updates|versioned|deltas?|patches|evolutions)([._-]|$)/i;
/** Scripts that set up a container's empty database are numbered too. */
const CONTAINER_SETUP = /(^|\/)[^/]*init[._-]?db[^/]*\//i;

function isConventional(folder: string): boolean {
  const name = folder.toLowerCase();
  return [name, name.replace(QUALIFIER, "")].some((word) => CONVENTIONAL.test(word) || isToolsFolder(word));
}

export function findConventionalRoot(path: string): string | undefined {
  const isNamed = (name: string): boolean =>
    isConventional(name) || (isSql(path) && !isVersioned(name) && CONVENTIONAL_FOR_SQL.test(name));
  return foldersAbove(path).find((folder) => isNamed(basename(folder)));
}

/** The folder that a numbered file's history starts at: above its version folders, and a dialect's folder in them. */
export function findNumberedRoot(path: string): string | undefined {
  const own = dirname(path);
  let root = namesMysql(basename(own)) && isVersioned(basename(dirname(own))) ? dirname(own) : own;
  const isNumbered = isVersioned(basename(path)) || isNamedByTool(path) || isVersioned(basename(root));
  while (isVersioned(basename(root))) root = dirname(root);
  return isNumbered ? root : undefined;
}

async function configuredRoots(tree: Tree, paths: readonly string[]): Promise<string[]> {
  const configs = READERS.flatMap(({ traces }) => traces.config ?? []);
  const roots: string[] = [];
  for (const path of paths) {
    const name = basename(path);
    const config = configs.find((one) => one.name.test(name));
    if (!config) continue;
    // A config in code may give the folder in parts, as the arguments of a call that joins them.
    for (const [, folder = ""] of (await readText(tree, path)).matchAll(config.folder))
      roots.push(normalise(join(dirname(path), ...folder.split(/["']\s*,\s*["']/))));
  }
  return roots;
}

async function bearsToolsMark(tree: Tree, path: string | undefined): Promise<boolean> {
  if (path === undefined) return false;
  const text = await readText(tree, path);
  return isSql(path) ? findMarkedReader(text) !== undefined : readsLikeMigration(text);
}

/** A file of each folder whose migrations may have any name. Only one file of a likely folder is read. */
async function findFreelyNamed(tree: Tree, paths: readonly string[]): Promise<Set<string>> {
  const documents = READERS.flatMap(({ traces }) => traces.documents ?? []);
  const isLikelyCode = (path: string): boolean =>
    /migrat[^/]*\/[^/]*$/i.test(path) && findLanguage(path) !== undefined && !/\/(index|__init__)\./.test(path);
  const isLikely = (path: string): boolean =>
    documents.find(({ files }) => files.test(path))?.likely.test(path) ?? isLikelyCode(path);
  const found = new Set(paths.filter((path) => documents.some(({ certain }) => certain.test(path))));
  for (const own of groupBy(paths.filter(isLikely), dirname).values())
    if (own[0] && !own.some(isMigrationFile) && (await bearsToolsMark(tree, own[0]))) found.add(own[0]);
  return found;
}

/** The folders that a name, a tool's own file or a config shows to be histories. They own all that is below them. */
async function findNamedRoots(tree: Tree, paths: readonly string[], files: readonly string[]): Promise<Set<string>> {
  const named = new Set([
    ...[...files, ...paths.filter(isDocumentIndex)].flatMap((path) => findConventionalRoot(path) ?? []),
    ...paths.flatMap((path) => findMetadataRoot(path) ?? []),
    ...(await configuredRoots(tree, paths)),
  ]);
  named.delete(".");
  return named;
}

/** Beside numbered files of SQL in a folder of no telling name, there may be any SQL. */
function withoutLooseSql(paths: readonly string[]): readonly string[] {
  const hasNumbered = paths.some((path) => isSql(path) && findNumberedRoot(path));
  return hasNumbered ? paths.filter((path) => !isSql(path) || findNumberedRoot(path)) : paths;
}

/** Groups a repository's files by the history that they seem to belong to. */
export async function groupByRoot(tree: Tree, paths: readonly string[]): Promise<Map<string, string[]>> {
  const freelyNamed = await findFreelyNamed(tree, paths);
  const files = paths.filter((path) => isMigrationFile(path) || freelyNamed.has(path));
  const named = await findNamedRoots(tree, paths, files);
  const findNamed = (folder: string): string | undefined =>
    [folder, ...foldersAbove(folder)].findLast((one) => named.has(one));

  const roots = new Map<string, string>();
  for (const [folder, own] of groupBy(files, dirname)) {
    const sql = own.filter((path) => isSql(path) && !CONTAINER_SETUP.test(path));
    const root = findNamed(folder) ?? sql.map(findNumberedRoot).find(Boolean);
    const sample = sql[0] ?? own.findLast(isNamedLikeCode) ?? own.find((path) => freelyNamed.has(path));
    if (root || (await bearsToolsMark(tree, sample))) roots.set(folder, root ?? folder);
  }
  for (const findRoot of READERS.flatMap(({ traces }) => traces.findRoot ?? []))
    for (const path of paths) {
      const root = findRoot(path, tree);
      if (root) roots.set(dirname(path), root);
    }

  const groups = new Map<string, string[]>();
  for (const [folder, own] of groupBy(paths, dirname)) {
    const root = roots.get(folder) ?? findNamed(folder);
    if (root) for (const path of named.has(root) ? own : withoutLooseSql(own)) append(groups, root, path);
  }
  return groups;
}
