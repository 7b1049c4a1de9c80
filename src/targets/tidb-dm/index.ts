import type { Target } from "../target.js";
import type { Declared } from "./links/link.js";
import { MARK } from "./links/mark.js";

export interface DmConfig {
  tasks?: string[] | undefined;
  version?: string | number | undefined;
}

export const tidbDm: Target<DmConfig, Declared> = {
  name: "tidb-dm",
  label: "TiDB DM",
  noun: "DM source",
  verb: "repair",
  consoles: {
    tidb: { label: "in TiDB", language: "sql" },
    dmctl: { label: "with dmctl", language: "sh" },
  },
  configShape: ({ mapping, paths, version }) =>
    mapping({
      tasks: paths("DM task files, and the source files that add filters to them."),
      version: version("The version of the downstream TiDB."),
    }),
  linkFiles: {
    key: "tasks",
    names: /\.(ya?ml|json)$/i,
    mark: MARK,
    exported: "dmctl config export --dir links",
  },
  load: () => import("./run.js"),
};
