import { dirname, foldersAbove, join } from "../../../repo/paths.js";
import { readText } from "../../../repo/tree.js";
import type { Autoloader } from "../../code/modules.js";
import { findAbove } from "../../project.js";
import type { Folder } from "../../reader.js";

type Autoload = Partial<Record<"files" | "classmap" | "psr-4" | "psr-0", unknown>>;

function readAutoloads(text: string): Autoload[] {
  try {
    const manifest = JSON.parse(text);
    return [manifest.autoload ?? {}, manifest["autoload-dev"] ?? {}];
  } catch {
    return [];
  }
}

/** Finds classes and helper functions as Composer does. */
export async function composer(folder: Folder): Promise<Autoloader> {
  const manifest = findAbove(folder, "composer.json");
  const autoloads = manifest ? readAutoloads(await readText(folder.tree, manifest)) : [];
  const pathsIn = (value: unknown): string[] =>
    [value].flat().flatMap((path) => (typeof path === "string" ? join(dirname(manifest ?? ""), path) : []));
  const files = autoloads.flatMap((autoload) => pathsIn(autoload.files));
  const classFolders = autoloads.flatMap((autoload) => pathsIn(autoload.classmap));
  const namespaces = autoloads.flatMap((autoload) => [
    ...Object.entries(autoload["psr-4"] ?? {}),
    ...Object.values(autoload["psr-0"] ?? {}).map((homes): [string, unknown] => ["", homes]),
  ]);

  function locate(specifier: string, from: string): string[] | undefined {
    if (specifier.endsWith(".php")) return files.includes(specifier) ? [specifier] : undefined;
    const [vendor = "", ...rest] = specifier.split("\\");
    if (vendor === "Illuminate") return [];
    if (rest.length === 0) return classFolders.map((home) => join(home, `${vendor}.php`));
    const mapped = namespaces
      .filter(([prefix]) => specifier.startsWith(prefix))
      .flatMap(([prefix, homes]) =>
        pathsIn(homes).map((home) => join(home, ...specifier.slice(prefix.length).split("\\"))),
      );
    // Without a manifest, a namespace's first name is usually a folder: that name in lower case, `app` or `src`.
    const usual = foldersAbove(from).flatMap((above) =>
      [vendor.toLowerCase(), "app", "src"].map((name) => join(above, name, ...rest)),
    );
    return [...mapped, ...usual].map((stem) => `${stem}.php`);
  }
  return { locate, preloaded: files };
}
