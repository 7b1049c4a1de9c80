import { basename, dirname, join } from "../../repo/paths.js";
import type { Folder, Naming } from "../migration.js";
import { inListedOrder } from "./listed.js";
import { inNaturalOrder } from "./plain.js";

const isRoot = (name: string): boolean => /(change-?log|master)[^/]*\.(xml|ya?ml|json)$/i.test(name);
const INCLUDED = /\b(?:file|path)["']?\s*[=:]\s*["']?([^\s"'<>,]+)/g;

/** The files and folders that the changelogs include, in order, with nested changelogs in their place. */
async function includes({ names, read }: Folder): Promise<string[]> {
  const changelogs = names.filter((name) => /\.(xml|ya?ml|json)$/.test(name));
  const visited = new Set<string>();
  const found: string[] = [];
  const visit = async (changelog: string): Promise<void> => {
    if (visited.has(changelog)) return;
    visited.add(changelog);
    for (const [, target = ""] of ((await read(changelog)) ?? "").matchAll(INCLUDED)) {
      const path = join(target.replace(/^classpath\*?:/, "")).replace(/^(\.\.\/|\/)+|\/$/g, "");
      found.push(path);
      const nested = changelogs.find((name) => `/${name}`.endsWith(`/${path}`) || path.endsWith(`/${name}`));
      if (nested) await visit(nested);
    }
  };
  const rank = (name: string): number => name.split("/").length * 2 - Number(/master|root/i.test(basename(name)));
  for (const root of names.filter(isRoot).sort((one, other) => rank(one) - rank(other))) await visit(root);
  return found;
}

/** A changelog in XML, YAML or JSON gives the order of the files that it includes. */
export const liquibase: Naming = {
  formats: ["liquibase"],
  recognises: ({ names }) => names.some(isRoot),

  async arrange(folder) {
    const included = await includes(folder);
    const positionOf = (path: string): number =>
      included.findIndex((target) => [path, dirname(path)].some((part) => `/${part}`.endsWith(`/${target}`)));
    // Liquibase records a changeset with its file's path, so a renamed file runs again.
    const migrations = inNaturalOrder(folder.candidates).map((file) => ({ ...file, version: basename(file.path) }));
    return { migrations: inListedOrder(migrations, positionOf), ignored: new Map() };
  },
};
