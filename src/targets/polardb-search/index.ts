import { loadPatternEngine } from "../../base/patterns.js";
import type { Target } from "../target.js";
import { definitionsInFile, type ViewDefinition } from "./links/definition.js";
import { loadQueryParser, type QueryParser } from "./links/query/parse.js";
import { ListedTables } from "./model/listed-tables.js";
import { SearchState } from "./model/state.js";
import { SEARCH_RULES } from "./rules/index.js";
import { VIEW_NOTICES } from "./rules/views.js";
import { SearchRun } from "./run.js";

export interface SearchConfig {
  views?: string[] | undefined;
  tables?: string[] | undefined;
}

export const polardbSearch: Target<SearchConfig, ViewDefinition> = {
  name: "polardb-search",
  label: "Search View",
  noun: "Search View",
  isRebuilt: true,
  enabled: "unless-another-is-declared",
  rules: SEARCH_RULES,
  notices: Object.values(VIEW_NOTICES),
  consoles: {
    mysql: { label: "in MySQL", language: "sql" },
    search: { label: "on the search node", language: "http" },
  },
  configShape: ({ mapping, names, paths }) =>
    mapping({
      views: paths("SQL files that declare Search Views."),
      tables: names("Tables that are synced whole, for views whose SQL is not at hand. Globs are allowed."),
    }),
  linkFiles: { key: "views", names: /\.(sql|ddl|mysql)$/i, mark: /create\s+search\s+view|dbms_etl\./i },
  async readLinks(file) {
    if (/dbms_etl/i.test(file.text)) await loadPatternEngine();
    return { links: definitionsInFile(file), notices: [] };
  },
  mayDeclareLinks: (text) => /search(?:\s+|\s*[/#-][^;]{0,400}?)view|dbms_etl/i.test(text),
  async start({ audit, config, configFile, links, linksInMigrations }) {
    if (linksInMigrations) await loadPatternEngine();
    const parse: QueryParser =
      linksInMigrations || links.length > 0 ? await loadQueryParser() : () => ({ problem: "it is built at run time" });
    const listed = config?.tables && configFile && (await ListedTables.from(config.tables, configFile));
    return new SearchRun(new SearchState(audit, links, listed), parse, config?.views !== undefined);
  },
};
