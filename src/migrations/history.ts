import { below, join } from "../repo/paths.js";
import type { Tree } from "../repo/tree.js";
import { isInOtherDialectFolder, isNamedLikeCode, isSql, languageOf, readsLikeMigration } from "./candidates.js";
import type { Arrangement, Candidate, Folder, Format } from "./migration.js";
import { atlas } from "./naming/atlas.js";
import { drizzle } from "./naming/drizzle.js";
import { flyway } from "./naming/flyway.js";
import { liquibase } from "./naming/liquibase.js";
import { plain } from "./naming/plain.js";
import { prisma } from "./naming/prisma.js";
import { upDown } from "./naming/up-down.js";

const NAMINGS = [drizzle, prisma, liquibase, upDown, flyway, atlas, plain];

export interface HistorySettings {
  /** A folder, a file or a glob. */
  path: string;
  database?: string | undefined;
  /** A schema dump that stands before the first migration. */
  baseline?: string | undefined;
  format?: Format | undefined;
}

/** The migrations of one database, in order. */
export interface History extends HistorySettings, Arrangement {
  folder: string;
}

const isMigrationInCode = async (tree: Tree, path: string): Promise<boolean> =>
  isNamedLikeCode(path) || readsLikeMigration((await tree.read(path)).text ?? "");

export async function arrangeHistory(
  tree: Tree,
  settings: HistorySettings,
  root: string,
  paths: readonly string[],
): Promise<History> {
  const candidates: Candidate[] = [];
  for (const path of [...paths].sort()) {
    const name = below(path, root);
    if (path === settings.baseline || isInOtherDialectFolder(name)) continue;
    if (isSql(path)) candidates.push({ path, name, language: undefined });
    else {
      const language = languageOf(path);
      if (language && (await isMigrationInCode(tree, path))) candidates.push({ path, name, language });
    }
  }
  const folder: Folder = {
    candidates,
    names: paths.map((path) => below(path, root)),
    read: async (name) => (await tree.read(join(root, name))).text,
  };
  const { format } = settings;
  const naming = NAMINGS.find((one) => (format ? one.formats.includes(format) : one.recognises(folder))) ?? plain;
  // Only the text tells numbered files of goose, dbmate and sql-migrate apart, and Atlas reads their layouts too.
  const isOpen = naming === plain || naming === atlas || naming === liquibase;
  const detected = isOpen ? undefined : naming.formats[0];
  return { ...settings, folder: root, format: format ?? detected, ...(await naming.arrange(folder)) };
}
