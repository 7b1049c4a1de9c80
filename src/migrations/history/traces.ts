// Asks every reader's traces at once.

import { basename } from "../../repo/paths.js";
import { isNamedLikeCode, isSql } from "../file-kinds.js";
import type { MigrationReader } from "../reader.js";
import { READERS } from "../readers/index.js";

const isTrace = (kind: "name" | "connection" | "code" | "builder", text: string): boolean =>
  READERS.some(({ traces }) => traces[kind]?.test(text));

export const isNamedByTool = (path: string): boolean => isTrace("name", basename(path));

export const isMigrationFile = (path: string): boolean => isSql(path) || isNamedLikeCode(path) || isNamedByTool(path);

export const isConnectionFile = (path: string): boolean => isTrace("connection", basename(path));

export const namesBuilder = (text: string): boolean => isTrace("builder", text);

/** What many tools ask of a migration in code, those that no reader knows included. */
const USUAL_CODE = /\bfunction up\(|\bexport const up\b|\bexports\.up\b|extends \w*Migration\b/;

export const readsLikeMigration = (text: string): boolean => USUAL_CODE.test(text) || isTrace("code", text);

export const isToolsFolder = (name: string): boolean => READERS.some(({ traces }) => traces.folder === name);

export const isDocumentIndex = (path: string): boolean =>
  READERS.some(({ traces }) => traces.documents?.index.test(path));

/** The folder that a tool's own file belongs to. */
export function findMetadataRoot(path: string): string | undefined {
  for (const { traces } of READERS) {
    if (traces.metadata === undefined || !path.endsWith(traces.metadata)) continue;
    const above = path.slice(0, -traces.metadata.length);
    if (above === "" || above.endsWith("/")) return above.slice(0, -1) || ".";
  }
  return undefined;
}

/** The tool whose mark a file of SQL bears. One tool may write the statements that another runs, so the first mark counts. */
export function findMarkedReader(text: string): MigrationReader | undefined {
  const marks = READERS.map((reader) => ({ reader, at: reader.traces.sql?.exec(text)?.index ?? -1 }));
  return marks.filter(({ at }) => at >= 0).sort((one, other) => one.at - other.at)[0]?.reader;
}
