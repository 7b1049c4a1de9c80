import { basename, dirname, join } from "../../../repo/paths.js";
import { readText } from "../../../repo/tree.js";
import { isDependencyFolder } from "../../file-kinds.js";
import { findAbove } from "../../project.js";
import type { Folder } from "../../reader.js";

/** `apps.py` may give an app another label than its folder's name. */
export async function appLabel({ tree }: Folder, path: string): Promise<string> {
  const app = dirname(dirname(path));
  return /^\s+label\s*=\s*["'](\w+)/m.exec(await readText(tree, join(app, "apps.py")))?.[1] ?? basename(app);
}

/** The texts of a project's settings. */
export async function readSettings({ tree, path }: Folder): Promise<string> {
  const root = dirname(findAbove({ tree, path }, "manage.py") ?? join(path, "manage.py"));
  const files = tree
    .list(root, (name) => isDependencyFolder(name) || name.startsWith("."))
    .filter((file) => /(^|\/)(\w*settings\w*(\/\w+)?)\.py(\.\w+)?$/.test(file));
  return (await Promise.all(files.map((file) => readText(tree, file)))).join("\n");
}
