// A file of SQL that a migration reads is known, if its path leads to one file of the repository.

import { unique } from "../../../base/collections.js";
import { foldersAbove, join } from "../../../repo/paths.js";
import { HOLE } from "../../sending/unknown.js";
import type { Call } from "../call.js";
import { Unknown, type Value } from "../values.js";

const READS = /^(readFile(Sync)?|file_get_contents|read|read_text)$/;
/** These join all their arguments. */
const JOINS = /^(join|joinpath|resolve|(Pure)?Path)$/;
/** These stand for their first. */
const WRAPS = /^(open|URL|fileURLToPath|str|to_s|\w+_path|abspath|realpath)$/;

/** A path, with a `HOLE` for each part that is not known. */
function pathIn(value: Value): string {
  if (!(value instanceof Unknown)) return typeof value === "string" ? value : HOLE;
  const { name, of, call } = value;
  const args = call?.args ?? [];
  if (call && JOINS.test(name)) return [...[pathIn(of)].filter((own) => own !== HOLE), ...args.map(pathIn)].join("/");
  return call && WRAPS.test(name) ? pathIn(args[0] ?? of) : value.text;
}

/** Its path starts at some folder above the migration, so only its end is compared. */
export function readSqlFile({ name, path, of }: Unknown, { args, evaluator }: Call): string | undefined {
  if (!READS.test(name) && !path.endsWith("File.get")) return undefined;
  const written = [args[0], of].map(pathIn).find((one) => one.endsWith(".sql")) ?? "";
  const end = (written.startsWith(HOLE) ? written.slice(HOLE.length) : written).replace(/^(\.{0,2}\/)+/, "");
  const found = [evaluator.main, ...evaluator.imported].flatMap(({ source, sqlFiles }) =>
    foldersAbove(source.path).flatMap((folder) => sqlFiles.get(join(folder, end)) ?? []),
  );
  const [text, another] = unique(found);
  return another === undefined ? text : undefined;
}
