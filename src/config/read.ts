import type { HistorySettings } from "../migrations/history.js";
import { normalise } from "../repo/paths.js";
import type { Source } from "../sql/source.js";
import { YamlFile } from "../yaml-file.js";
import type { AcceptEntry, Config } from "./config.js";
import { ACCEPTANCES, CONFIG } from "./shape.js";
import { classesIn, wordsOf } from "./words.js";

const pathsOf = (value: string | string[] | undefined): string[] | undefined =>
  value === undefined ? undefined : [value].flat().map(normalise);

const historyOf = (entry: string | HistorySettings): HistorySettings =>
  typeof entry === "string"
    ? { path: normalise(entry) }
    : { ...entry, path: normalise(entry.path), baseline: entry.baseline && normalise(entry.baseline) };

export function readConfig(source: Source): Config {
  const file = new YamlFile(source);
  const keys = file.read(CONFIG);
  const migrations = keys.migrations === undefined ? undefined : [keys.migrations].flat().map(historyOf);
  if (migrations?.length === 0) file.fail(["migrations"], "it is empty; list a folder, or leave the key out");
  return {
    migrations,
    targets: keys.targets === undefined ? undefined : wordsOf(keys.targets),
    failOn: keys["fail-on"] === undefined ? undefined : classesIn(wordsOf(keys["fail-on"])),
    acceptFile: keys["accept-file"] && normalise(keys["accept-file"]),
    links: {
      "polardb-search": { files: pathsOf(keys["polardb-search"]?.views) },
      "tidb-dm": { files: pathsOf(keys["tidb-dm"]?.tasks), version: keys["tidb-dm"]?.version?.toString() },
    },
  };
}

export function readAcceptFile(source: Source): AcceptEntry[] {
  const file = new YamlFile(source);
  return file.read(ACCEPTANCES, []).map((entry, index) => ({
    ...entry,
    file: normalise(entry.file),
    reason: entry.reason?.trim() ?? "",
    line: file.lineOf([index]),
  }));
}
