import { groupBy, uniqueBy } from "../base/collections.js";
import { UsageError } from "../base/errors.js";
import { Source } from "../base/source.js";
import type { Options } from "../config/options.js";
import { loadSettings } from "../config/settings.js";
import { findSampleFolder, isDependencyFolder, isSql } from "../migrations/file-kinds.js";
import { requireHistories } from "../migrations/find/index.js";
import { type History, spansFolders } from "../migrations/history/history.js";
import { isConnectionFile } from "../migrations/history/traces.js";
import { basename, below, dirname, isBelow } from "../repo/paths.js";
import { readText, type Tree } from "../repo/tree.js";
import { TARGETS } from "../targets/index.js";
import type { Target } from "../targets/target.js";

/** What `init` finds in a repository. */
export interface Survey {
  histories: { path: string; tool: string; count: number; since: string[]; database: Guess | undefined }[];
  /** The files that declare links, by target. */
  linkFiles: Map<Target, string[]>;
}

export interface Guess {
  name: string;
  file: string;
}

const SETTINGS_FILE =
  /^((docker-)?compose[\w.-]*\.ya?ml|\.env(\.\w+)?|(application|database)[\w-]*\.(properties|ya?ml|conf|toml|ini))$/;
/** A password may hold a slash, so nothing that stands before an `@` is taken for the database. */
const DATABASE_SETTING =
  /\b(?:mysql|mariadb)[\w+]*:\/\/(?:[^?\s]*@)?[^\s/"']*\/(\w+)(?![\w$]|.*@)|\b(?:MYSQL_DATABASE|DB_DATABASE|DB_NAME)\s*[:=]\s*["']?(\w+)["']?\s*$/gm;
const USE = /^\s*USE\s+`?(\w+)`?\s*;/gim;
const NOT_PRODUCTION = /test|dev|^ci$|^(mysql|db|database|dbname)$/i;

/** The one database that these files name. With several, nothing is guessed. */
async function onlyName(tree: Tree, paths: readonly string[], pattern: RegExp): Promise<Guess | undefined> {
  const found: Guess[] = [];
  for (const file of paths)
    for (const [, first, second] of (await readText(tree, file)).matchAll(pattern))
      found.push({ name: first ?? second ?? "", file });
  const names = uniqueBy(
    found.filter(({ name }) => pattern === USE || !NOT_PRODUCTION.test(name)),
    ({ name }) => name,
  );
  return names.length === 1 ? names[0] : undefined;
}

function newest(history: History): string[] {
  const { migrations, folder } = history;
  const ups = migrations.filter(({ kind }) => kind === "up");
  const groups = spansFolders(history) ? [...groupBy(ups, ({ path }) => dirname(path)).values()] : [ups];
  return groups
    .flatMap((group) => group.slice(-1))
    .map(({ path }) => (isBelow(path, folder.path) ? below(path, folder.path) : path));
}

async function findLinkFiles(tree: Tree, target: Target, paths: readonly string[]): Promise<string[]> {
  const { names, mark } = target.linkFiles;
  const found: string[] = [];

  for (const path of paths.filter((one) => names.test(one))) {
    const text = await readText(tree, path);
    if (!mark.test(text)) continue;
    try {
      const { links } = await (await target.load()).readLinks(new Source(path, text));
      if (links.length > 0) found.push(path);
    } catch (error) {
      // A file that only looks like one must not make the new config fail.
      if (!(error instanceof UsageError)) throw error;
    }
  }
  return found;
}

export async function survey(tree: Tree, options: Options): Promise<Survey> {
  const settings = await loadSettings(options, tree);
  const found = await requireHistories(tree, settings);
  const migrations = new Set(found.flatMap((history) => history.migrations.map(({ path }) => path)));
  const paths = tree
    .list(".", (name) => name === ".git" || isDependencyFolder(name))
    .filter((path) => !migrations.has(path) && !findSampleFolder(path))
    .sort();
  const settingsFiles = paths.filter((path) => SETTINGS_FILE.test(basename(path)) || isConnectionFile(path));
  const configured = found.length === 1 ? await onlyName(tree, settingsFiles, DATABASE_SETTING) : undefined;
  const given = options.database === undefined ? undefined : { name: options.database, file: "--database" };

  const result: Survey = { histories: [], linkFiles: new Map() };
  for (const history of found) {
    const own = history.migrations.map(({ path }) => path);
    const database = given ?? (await onlyName(tree, own.filter(isSql), USE)) ?? configured;
    // A folder would take in the history below it.
    const { path: folder } = history.settings;
    const path =
      !spansFolders(history) && found.some((other) => other !== history && isBelow(other.folder.path, folder))
        ? `${folder}/*.*`
        : folder;
    result.histories.push({ path, tool: history.reader.format, count: own.length, since: newest(history), database });
  }
  for (const target of TARGETS) result.linkFiles.set(target, await findLinkFiles(tree, target, paths));
  return result;
}
