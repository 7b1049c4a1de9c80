import type { Target } from "../target.js";
import type { ViewDefinition } from "./links/definition.js";

export interface SearchConfig {
  views?: string[] | undefined;
  tables?: string[] | undefined;
}

export const polardbSearch: Target<SearchConfig, ViewDefinition> = {
  name: "polardb-search",
  label: "Search View",
  noun: "Search View",
  verb: "rebuild",
  consoles: {
    mysql: { label: "in MySQL", language: "sql" },
    search: { label: "on the search node", language: "http" },
  },
  configShape: ({ mapping, names, paths }) =>
    mapping({
      views: paths("SQL files that declare Search Views."),
      tables: names("Tables that are synced whole, for views whose SQL is not at hand. Globs are allowed."),
    }),
  linkFiles: {
    key: "views",
    names: /\.(sql|ddl|mysql)$/i,
    mark: /(?<![a-z])search(?:\s+|\s*(?:\/\*|\*\/|--|#)[^;]{0,400}?)view\b|dbms_etl/i,
    exported: "SHOW CREATE SEARCH VIEW name",
  },
  load: () => import("./run.js"),
};
