// What the files around a history say about its tool.

import { foldersAbove, join } from "../repo/paths.js";
import { filesIn, readText } from "../repo/tree.js";
import { naturalKey } from "./order.js";
import type { Folder } from "./reader.js";

/** The nearest file of one of these names, at or above a folder. */
export function findAbove({ tree, path }: Pick<Folder, "tree" | "path">, ...names: string[]): string | undefined {
  return [path, ...foldersAbove(path)]
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((candidate) => tree.kind(candidate));
}

/** Empty where there is none. */
export async function readAbove(folder: Folder, ...names: string[]): Promise<string> {
  const path = findAbove(folder, ...names);
  return path === undefined ? "" : readText(folder.tree, path);
}

/** The texts of the files in the nearest folder of this name. */
export async function readFolderAbove(folder: Folder, name: string): Promise<string> {
  const path = findAbove(folder, name);
  return path === undefined
    ? ""
    : (await Promise.all(filesIn(folder.tree, path).map((file) => readText(folder.tree, file)))).join("\n");
}

/** The version of a tool. */
export class ToolVersion {
  constructor(
    private readonly tool: string,
    private readonly version: string,
    private readonly isAssumed: boolean,
  ) {}

  /** Takes the first version that a file names: lock files come first, then manifests. Else it is `newest`. */
  static async find(
    folder: Folder,
    tool: string,
    newest: string,
    places: readonly [file: string, version: RegExp][],
  ): Promise<ToolVersion> {
    for (const [file, pattern] of places) {
      const version = pattern.exec(await readAbove(folder, file))?.[1];
      if (version) return new ToolVersion(tool, version, false);
    }
    return new ToolVersion(tool, newest, true);
  }

  isAtLeast(version: string): boolean {
    return naturalKey(`${this.version}.0`) >= naturalKey(version);
  }

  /** A note on SQL that depends on the version, which then says if that was assumed. */
  qualify(note?: string): string | undefined {
    return this.isAssumed
      ? `${note ?? ""} No lock file or manifest names the version of ${this.tool}, so ${this.version} is assumed.`.trim()
      : note;
  }
}

/** Settings often leave the production database open, so only a driver for PostgreSQL with no word of MySQL is evidence. */
export async function findOtherDatabase(
  folder: Folder,
  files: readonly string[],
  more = "",
): Promise<string | undefined> {
  const general = ["README.md", ".env.example", "docker-compose.yml", "compose.yaml", "Dockerfile"];
  const own = (await Promise.all(files.map((name) => readAbove(folder, name)))).join("\n") + more;
  if (!/postgres|psycopg|asyncpg|["']pg["']/i.test(own)) return undefined;
  const all = [own, folder.path, ...(await Promise.all(general.map((name) => readAbove(folder, name))))].join("\n");
  return /mysql|mariadb|trilogy|tidb|polardb/i.test(all) ? undefined : "PostgreSQL";
}

/** Whether one of a folder's last files in a language holds a tool's mark. Files at both ends may be helpers or empty. */
export async function bearsMark({ candidates, read }: Folder, extension: RegExp, mark: RegExp): Promise<boolean> {
  const files = candidates.filter(({ name }) => extension.test(name));
  for (const { name } of [...files.slice(-5), ...files.slice(0, 5)]) if (mark.test(await read(name))) return true;
  return false;
}

/** Remembers what is worked out once for each history. */
export function perFolder<Result>(work: (folder: Folder) => Result): (folder: Folder) => Result {
  const results = new WeakMap<readonly string[], Result>();
  return (folder) => {
    if (!results.has(folder.names)) results.set(folder.names, work(folder));
    return results.get(folder.names) as Result;
  };
}
