import { readAbove, ToolVersion } from "../../project.js";
import type { Folder } from "../../reader.js";
import { OPEN_PREFIX } from "../../sending/prefix.js";

const NEWEST = "4.4";

export interface DoctrineSettings {
  /** Of DBAL, which writes the SQL. */
  version: ToolVersion;
  prefix: string;
  /** What the config says of the project's own types. */
  types: ReadonlyMap<string, string>;
  /** What a new table starts with. */
  tableOptions: Record<string, string>;
}

export async function readSettings(folder: Folder): Promise<DoctrineSettings> {
  const version = await ToolVersion.find(folder, "Doctrine's DBAL", NEWEST, [
    ["composer.lock", /"name":\s*"doctrine\/dbal",\s*"version":\s*"v?([\d.]+)/],
    ["composer.json", /"doctrine\/dbal":\s*"\D{0,2}(\d+(?:\.\d+)?)/],
  ]);
  const config = await readAbove(folder, "config/packages/doctrine.yaml", "config/packages/doctrine.yml");
  const block = /^( *)default_table_options:.*\n((?:\1 .*\n?)+)/m.exec(config)?.[2] ?? "";
  const options = [...block.matchAll(/^ *(charset|collate|collation|engine): *["']?(\w+)/gm)];
  return {
    version,
    prefix: folder.tablePrefix ?? OPEN_PREFIX,
    types: new Map(Object.entries(folder.types ?? {})),
    tableOptions: Object.fromEntries(options.map(([, name, value]) => [name, value])),
  };
}
