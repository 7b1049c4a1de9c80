import { append, groupBy } from "../../base/collections.js";
import { basename, dirname, foldersAbove, join, normalise } from "../../repo/paths.js";
import { readText, type Tree } from "../../repo/tree.js";
import { namesMysql } from "../dialects.js";
import { findLanguage, isNamedLikeCode, isSql, readsLikeMigration } from "../file-kinds.js";
import { isClaimed } from "../history/history.js";
import { isVersioned } from "../order.js";
import { isFlywayName } from "../readers/flyway.js";
import { READERS } from "../readers/index.js";
import { isRootChangelog, STRUCTURED } from "../readers/liquibase/includes.js";
import { findMarkedReader } from "../readers/plain.js";

/** Folders that hold migrations in any language. */
const CONVENTIONAL =
  /^((db|sql|mysql|schema)[_-]?)?(migrat(e|ions?)|change-?logs?|drizzle|flyway|liquibase)$|\w[_-]migrations$/i;
/** Folders that do where their files are SQL. */
const CONVENTIONAL_FOR_SQL = /(^|[._-])(migrations?|upgrades?|updates|versioned|deltas?|patches|evolutions)([._-]|$)/i;
const LIKELY_FOR_CHANGELOGS = /(^|\/)(liquibase|change-?(log|set)s?|db|database|migrations?)\//i;
/** Scripts that set up a container's empty database are numbered too. */
const CONTAINER_SETUP = /(^|\/)[^/]*init[._-]?db[^/]*\//i;

/** A tool's config file, and where it names the folder of migrations. */
const CONFIGS: [name: RegExp, folder: RegExp][] = [
  [/^flyway\.(conf|toml)$/, /filesystem:([^\s,"'\]]+)/g],
  [/^drizzle\.config\.\w+$/, /\bout["']?\s*:\s*["']([^"']+)/g],
  [/^knexfile\.\w+$/, /\bmigrations["']?\s*:\s*\{[^}]*?\bdirectory["']?\s*:[^,}]*?["']([^"']+)/g],
  [/^\.sequelizerc$/, /migrations-path["']\s*:[^"']*["']([^)\n]+?)["']\s*[),\n}]/g],
  [/^atlas\.hcl$/, /\bdir\s*=\s*"file:\/\/([^"?]+)/g],
  [/^dbconfig\.ya?ml$/, /^\s*dir:\s*["']?([^\s"']+)/gm],
  [/^liquibase\.properties$/, /^\s*(?:liquibase\.command\.)?changeLogFile\s*[=:]\s*(\S+)\/[^\s/]+/gim],
];

/** The folder that a tool's own file belongs to. */
export function findMetadataRoot(path: string): string | undefined {
  const match = /(?:^|\/)(?:atlas\.sum|migration_lock\.toml|meta\/_journal\.json)$/.exec(path);
  return match ? path.slice(0, match.index) || "." : undefined;
}

export const isMigrationFile = (path: string): boolean =>
  isSql(path) || isNamedLikeCode(path) || isClaimed(path) || isFlywayName(path);

export function findConventionalRoot(path: string): string | undefined {
  const isNamed = (name: string): boolean =>
    CONVENTIONAL.test(name) || (isSql(path) && !isVersioned(name) && CONVENTIONAL_FOR_SQL.test(name));
  return foldersAbove(path).find((folder) => isNamed(basename(folder)));
}

/** The folder that a numbered file's history starts at: above its version folders, and a dialect's folder in them. */
export function findNumberedRoot(path: string): string | undefined {
  const own = dirname(path);
  let root = namesMysql(basename(own)) && isVersioned(basename(dirname(own))) ? dirname(own) : own;
  const isNumbered = isVersioned(basename(path)) || isFlywayName(path) || isVersioned(basename(root));
  while (isVersioned(basename(root))) root = dirname(root);
  return isNumbered ? root : undefined;
}

async function configuredRoots(tree: Tree, paths: readonly string[]): Promise<string[]> {
  const roots: string[] = [];
  for (const path of paths.filter((one) =>
    /(flyway|drizzle|atlas|dbconfig|liquibase|knexfile|sequelizerc)[.\w]*$/.test(one),
  )) {
    const pattern = CONFIGS.find(([name]) => name.test(basename(path)))?.[1];
    if (pattern)
      for (const [, folder = ""] of (await readText(tree, path)).matchAll(pattern))
        roots.push(normalise(join(dirname(path), ...folder.split(/["']\s*,\s*["']/))));
  }
  return roots;
}

async function bearsToolsMark(tree: Tree, path: string | undefined): Promise<boolean> {
  if (path === undefined) return false;
  const text = await readText(tree, path);
  return isSql(path) ? findMarkedReader(text) !== undefined : readsLikeMigration(text);
}

/** A file of each folder whose migrations may have any name, as Liquibase's do. Only one file of a likely folder is read. */
async function findFreelyNamed(tree: Tree, paths: readonly string[]): Promise<string[]> {
  const isLikely = (path: string): boolean =>
    STRUCTURED.test(path)
      ? LIKELY_FOR_CHANGELOGS.test(path)
      : /migrat/i.test(basename(dirname(path))) &&
        findLanguage(path) !== undefined &&
        !/\/(index|__init__)\./.test(path);
  const found = paths.filter((path) => isRootChangelog(path) && /change-?log/i.test(basename(path)));
  for (const own of groupBy(paths.filter(isLikely), (path) => dirname(path)).values())
    if (!own.some(isMigrationFile) && (await bearsToolsMark(tree, own[0]))) found.push(...own.slice(0, 1));
  return found;
}

/** Groups a repository's files by the history that they seem to belong to. */
export async function groupByRoot(tree: Tree, paths: readonly string[]): Promise<Map<string, string[]>> {
  const freelyNamed = new Set(await findFreelyNamed(tree, paths));
  const files = paths.filter((path) => isMigrationFile(path) || freelyNamed.has(path));
  // These own all that is below them.
  const named = new Set([
    ...files.flatMap((path) => findConventionalRoot(path) ?? []),
    ...paths.flatMap(
      (path) => findMetadataRoot(path) ?? (isRootChangelog(path) ? findConventionalRoot(path) : undefined) ?? [],
    ),
    ...(await configuredRoots(tree, paths)),
  ]);
  named.delete(".");
  const findNamed = (folder: string): string | undefined =>
    [folder, ...foldersAbove(folder)].findLast((one) => named.has(one));
  const roots = new Map<string, string>();
  for (const [folder, own] of groupBy(files, (path) => dirname(path))) {
    const sql = own.filter((path) => isSql(path) && !CONTAINER_SETUP.test(path));
    const root = findNamed(folder) ?? sql.map(findNumberedRoot).find(Boolean);
    if (root) roots.set(folder, root);
    else if (
      await bearsToolsMark(tree, sql[0] ?? own.findLast(isNamedLikeCode) ?? own.find((path) => freelyNamed.has(path)))
    )
      roots.set(folder, folder);
  }
  for (const { findRoot } of READERS)
    for (const path of findRoot ? paths : []) {
      const root = findRoot?.(path, tree);
      if (root) roots.set(dirname(path), root);
    }
  const groups = new Map<string, string[]>();
  for (const [folder, own] of groupBy(paths, (path) => dirname(path))) {
    const root = roots.get(folder) ?? findNamed(folder);
    // Beside numbered files in a folder of no telling name, there may be anything.
    const belongs = (path: string): boolean =>
      named.has(root ?? "") ||
      !isSql(path) ||
      findNumberedRoot(path) !== undefined ||
      !own.some((other) => isSql(other) && findNumberedRoot(other));
    if (root) for (const path of own.filter(belongs)) append(groups, root, path);
  }
  return groups;
}
