import { dirname, join } from "../../../repo/paths.js";
import { findAbove, readAbove } from "../../project.js";
import type { Folder } from "../../reader.js";

interface Database {
  adapter?: unknown;
  migrations_paths?: unknown;
}

async function readProduction(folder: Folder): Promise<Database[]> {
  const text = await readAbove(folder, "config/database.yml");
  if (!/sqlite|postg/.test(text)) return [];
  const { parseDocument } = await import("yaml");
  const document = parseDocument(text.replace(/<%.*?%>/gs, "ERB"), { merge: true, uniqueKeys: false });
  try {
    const production: Database = document.toJS()?.production ?? {};
    return "adapter" in production ? [production] : Object.values(production);
  } catch {
    return [];
  }
}

/** The adapter that `config/database.yml` gives a folder in production, if that is not one for MySQL. */
export async function findOtherAdapter(folder: Folder): Promise<string | undefined> {
  const root = dirname(dirname(findAbove(folder, "config/database.yml") ?? ""));
  const databases = await readProduction(folder);
  const own = databases.filter((database) =>
    [database?.migrations_paths ?? "db/migrate"].flat().some((path) => join(root, String(path)) === folder.path),
  );
  const adapters = own.map((database) => String(database?.adapter));
  // A deployment may replace the main database by a URL.
  const mayBeReplaced = own[0] === databases[0] && /mysql2|trilogy/.test(await readAbove(folder, "Gemfile"));
  return !mayBeReplaced && adapters.every((name) => /^(sqlite3|postgresql|postgis)$/.test(name))
    ? adapters[0]
    : undefined;
}
