import { basename, dirname, join } from "../../../repo/paths.js";
import { readText } from "../../../repo/tree.js";
import { isDependencyFolder } from "../../file-kinds.js";
import { findAbove, perFolder } from "../../project.js";
import type { Folder } from "../../reader.js";

/** The settings may keep an app's migrations in any package, and `apps.py` may give it another label than its folder's name. */
export async function appLabel(folder: Folder, path: string): Promise<string> {
  const [own, app] = [dirname(path), dirname(dirname(path))];
  const moved = (await findMovedApps(folder)).find(({ home }) => `/${own}`.endsWith(`/${home}`));
  if (moved || basename(app) === "migrations") return moved?.label ?? basename(own);
  return /^\s+label\s*=\s*["'](\w+)/m.exec(await readText(folder.tree, join(app, "apps.py")))?.[1] ?? basename(app);
}

const findMovedApps = perFolder(async (folder) => {
  const written = (await readSettings(folder)).match(/\bMIGRATION_MODULES\b(\[.*|[^{}\n]*\{[^}]*)/g)?.join() ?? "";
  return [...written.matchAll(/["'](\w+)["']\]?\s*[:=]\s*["']([\w.]+)["']/g)].map(([, label, module = ""]) => ({
    label,
    home: module.replaceAll(".", "/"),
  }));
});

/** The texts of a project's settings. */
export const readSettings = perFolder(async ({ tree, path }) => {
  const root = dirname(findAbove({ tree, path }, "manage.py") ?? join(path, "manage.py"));
  const files = tree
    .list(root, (name) => isDependencyFolder(name) || name.startsWith("."))
    .filter((file) => /(^|\/)(\w*settings\w*(\/\w+)?)\.py(\.\w+)?$/.test(file));
  return (await Promise.all(files.map((file) => readText(tree, file)))).join("\n");
});
