import { loadPatternEngine } from "../../base/patterns.js";
import type { Target } from "../target.js";
import type { Declared } from "./links/link.js";
import { DEFAULT_VERSION, FEATURES } from "./model/version.js";
import { DM_RULES } from "./rules/index.js";
import { TASK_NOTICES } from "./rules/tasks.js";
import { DmRun } from "./run.js";

export interface DmConfig {
  tasks?: string[] | undefined;
  version?: string | number | undefined;
}

export const tidbDm: Target<DmConfig, Declared> = {
  name: "tidb-dm",
  label: "TiDB DM",
  noun: "DM source",
  sends: { label: "DM sends", heading: "What DM sends to TiDB in place of the rewritten SQL" },
  isRebuilt: false,
  enabled: "always",
  rules: DM_RULES,
  notices: Object.values(TASK_NOTICES),
  versions: Object.values(FEATURES),
  consoles: {
    tidb: { label: "in TiDB", language: "sql" },
    dmctl: { label: "with dmctl", language: "sh" },
  },
  configShape: ({ mapping, paths, version }) =>
    mapping({
      tasks: paths("DM task files, and the source files that add filters to them."),
      version: version("The version of the downstream TiDB."),
    }),
  linkFiles: { key: "tasks", names: /\.(ya?ml|json)$/i, mark: /^(mysql-instances|source-id):|"source_config"\s*:/m },
  // The YAML libraries are slow to load, and most runs have no task.
  async readLinks(file) {
    await loadPatternEngine();
    return (await import("./links/read.js")).readDeclared(file);
  },
  start: async (setup) => new DmRun(setup, String(setup.config?.version ?? DEFAULT_VERSION)),
};
