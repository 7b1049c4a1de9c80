import type { Target } from "../target.js";
import { definitionsInFile, type ViewDefinition } from "./links/definition.js";
import { loadQueryParser, type QueryParser } from "./links/query/parse.js";
import { SearchState } from "./model/state.js";
import { SEARCH_RULES } from "./rules/index.js";
import { VIEW_NOTICES } from "./rules/views.js";
import { SearchRun } from "./run.js";

export interface SearchConfig {
  views?: string[] | undefined;
}

export const polardbSearch: Target<SearchConfig, ViewDefinition> = {
  name: "polardb-search",
  label: "Search View",
  noun: "Search View",
  stake: "A Search View copies rows to a search index, and once it breaks, search is stale until it is rebuilt.",
  isRebuilt: true,
  enabled: "unless-another-is-declared",
  rules: SEARCH_RULES,
  notices: Object.values(VIEW_NOTICES),
  consoles: {
    mysql: { label: "in MySQL", language: "sql" },
    search: { label: "on the search node", language: "http" },
  },
  configShape: ({ mapping, paths }) => mapping({ views: paths("SQL files that declare Search Views.") }),
  linkFiles: { key: "views", names: /\.(sql|ddl|mysql)$/i },
  readLinks: async (file) => ({ links: definitionsInFile(file), notices: [] }),
  mayDeclareLinks: (text) => /search(?:\s+|\s*[/#-][^;]{0,400}?)view|dbms_etl/i.test(text),
  async start({ audit, config, links, linksInMigrations }) {
    const parse: QueryParser =
      linksInMigrations || links.length > 0 ? await loadQueryParser() : () => ({ problem: "it is built at run time" });
    return new SearchRun(new SearchState(audit, links), parse, config?.views !== undefined);
  },
};
