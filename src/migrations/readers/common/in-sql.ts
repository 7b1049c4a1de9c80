import { basename } from "../../../repo/paths.js";
import { isSql } from "../../file-kinds.js";
import { leadingVersion, naturalKey, sortedBy } from "../../order.js";
import type { Folder, Migration } from "../../reader.js";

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
