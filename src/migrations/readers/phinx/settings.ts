import { readAbove, ToolVersion } from "../../project.js";
import type { Folder } from "../../reader.js";
import { OPEN_PREFIX } from "../../sending/prefix.js";

const NEWEST = "0.16";

export interface PhinxSettings {
  version: ToolVersion;
  prefix: string;
  /** Undefined where only the deployment knows it. */
  suffix: string | undefined;
  /** Of a new table. Undefined leaves it to the database. */
  collation: string | undefined;
  isNullByDefault: boolean;
  hasUnsignedIds: boolean;
  /** The columns of `addTimestamps`. */
  stamps: { type: string; created: string; updated: string };
}

/** What stands after a key, in PHP, YAML or JSON. */
const writtenFor = (config: string, key: string): string | undefined =>
  new RegExp(String.raw`^(?!\s*(?:#|//|/?\*)).*?\b${key}["']?\s*(?:=>|:)[ \t]*(.*)`, "m").exec(config)?.[1];

/** The plain word that a key is set to, or `fallback` if it is not set. Undefined for one that is worked out. */
function wordFor(config: string, key: string, fallback: string): string | undefined {
  const written = writtenFor(config, key);
  return written === undefined ? fallback : /^(["']?)(\w*)\1\s*([,\]}#]|\/\/|$)/.exec(written)?.[2];
}

function withFlags(config: string, defaultsAreOn: boolean, created: string, updated: string) {
  const isOn = (flag: string, usual: boolean): boolean => wordFor(config, flag, String(usual)) === "true";
  return {
    isNullByDefault: isOn("column_null_default", defaultsAreOn),
    hasUnsignedIds: isOn("unsigned_primary_keys", defaultsAreOn),
    stamps: { type: isOn("add_timestamps_use_datetime", false) ? "datetime" : "timestamp", created, updated },
  };
}

/** By the class that a migration extends. */
export async function readSettings(folder: Folder): Promise<Record<string, PhinxSettings>> {
  const version = await ToolVersion.find(folder, "Phinx", NEWEST, [
    ["composer.lock", /"name":\s*"robmorgan\/phinx",\s*"version":\s*"v?([\d.]+)/],
    ["composer.json", /"robmorgan\/phinx":\s*"\D{0,2}(\d+\.[\d.]*\d)/],
  ]);
  const config = await readAbove(folder, "phinx.php", "phinx.json", "phinx.yaml", "phinx.yml");
  const app = await readAbove(folder, "config/app.php");
  const isRecent = version.isAtLeast("0.13");
  const cake = { version, prefix: folder.tablePrefix ?? "", suffix: "", collation: undefined };
  return {
    "Phinx\\Migration\\AbstractMigration": {
      version,
      prefix: folder.tablePrefix ?? wordFor(config, "table_prefix", "") ?? OPEN_PREFIX,
      suffix: wordFor(config, "table_suffix", ""),
      collation: wordFor(config, "collation", isRecent ? "utf8mb4_unicode_ci" : "utf8_general_ci"),
      ...withFlags(config, isRecent, "created_at", "updated_at"),
    },
    "Migrations\\AbstractMigration": { ...cake, ...withFlags(app, false, "created", "modified") },
    "Migrations\\BaseMigration": { ...cake, ...withFlags(app, false, "created", "updated") },
  };
}
