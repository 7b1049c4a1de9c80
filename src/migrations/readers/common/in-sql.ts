import { basename, dirname } from "../../../repo/paths.js";
import { isSql } from "../../file-kinds.js";
import { isVersioned, leadingVersion, naturalKey, sortedBy } from "../../order.js";
import {
  type Arrangement,
  type Folder,
  IN_SUBFOLDER,
  type Migration,
  type MigrationReader,
  type Omission,
} from "../../reader.js";

/** Whether a folder's first or last SQL file bears a tool's marker. */
export async function isMarked({ candidates, read }: Folder, marker: RegExp): Promise<boolean> {
  const files = candidates.filter(({ name }) => isSql(name));
  for (const file of [files.at(-1), files[0]]) if (file && marker.test(await read(file.name))) return true;
  return false;
}

/** For the tools that mark up and down inside a file: every file is a step forward, whatever its name. */
export const forwardSteps = ({ candidates }: Folder): Migration[] =>
  sortedBy(candidates, ({ name }) => naturalKey(name)).map(({ path, name }) => ({
    path,
    version: leadingVersion(basename(name)) ?? name,
    kind: "up",
  }));

export const isUpDownName = (path: string): boolean => /^v?\d.*\.(up|down)\.\w+$/i.test(basename(path));

/** One `.up.sql` and one `.down.sql` file for each version, in no order. */
export function upAndDownFiles({ candidates }: Folder): Pick<Required<Arrangement>, "migrations" | "ignored"> {
  const migrations: Migration[] = [];
  const ignored = new Map<string, Omission>();
  for (const { path, name } of candidates) {
    if (isSql(name) && !isUpDownName(name))
      ignored.set(path, { reason: "the tool runs only files named like `1_name.up.sql`", warns: true });
    else
      migrations.push({
        path,
        version: leadingVersion(basename(name)) ?? name,
        kind: /\.down\.\w+$/i.test(name) ? "down" : "up",
      });
  }
  return { migrations, ignored };
}

/** For a tool that does not look into subfolders. With no numbered file of its own, the folder only holds the real one. */
export const onOneLevel =
  (arrange: MigrationReader["arrange"]): MigrationReader["arrange"] =>
  async (folder) => {
    const own = folder.candidates.filter(({ name }) => !name.includes("/"));
    if (!own.some(({ name }) => isVersioned(name))) return arrange(folder);
    const nested = folder.candidates.filter(({ name }) => name.includes("/"));
    const { ignored = [], ...arranged } = await arrange({ ...folder, candidates: own });
    return { ...arranged, ignored: new Map([...nested.map(({ path }) => [path, IN_SUBFOLDER] as const), ...ignored]) };
  };

export const isFolderMigration = (name: string): boolean => /^[^/]+\/migration\.sql$/.test(name);

/** One folder for each migration, with its `migration.sql` and perhaps a `down.sql`. */
export function inOwnFolders({ candidates }: Folder, tool: string): Arrangement {
  const migrations: Migration[] = [];
  const ignored = new Map<string, Omission>();
  for (const { path, name } of candidates) {
    const isDown = /^[^/]+\/down\.sql$/.test(name);
    if (isFolderMigration(name) || isDown || !isSql(name))
      migrations.push({ path, version: dirname(name), kind: isDown ? "down" : "up" });
    else ignored.set(path, { reason: `${tool} runs only the \`migration.sql\` of each folder`, warns: true });
  }
  return { migrations: migrations.sort((one, other) => one.version.localeCompare(other.version, "en")), ignored };
}
