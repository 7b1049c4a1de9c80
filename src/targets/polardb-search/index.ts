import { fingerprint } from "../../sql/token.js";
import type { Target, TargetDefinition, TargetSetup } from "../target.js";
import { conclude } from "./conclude.js";
import { definitionsInFile, type ViewDefinition } from "./definition.js";
import { loadQueryParser, type QueryParser } from "./query/parse.js";
import { NOTICES, RULES } from "./rules.js";
import { type Ledger, SearchWatcher } from "./watcher.js";

const identityOf = ({ name, body }: ViewDefinition): string =>
  body.kind === "query" ? fingerprint(body.statement.tokens) : JSON.stringify([name, body.tables]);

async function create({ audit, files, listsFiles, linksInMigrations }: TargetSetup): Promise<Target> {
  const outside = new Map<string, Ledger["outside"][number]>();
  for (const { source, added } of files) {
    for (const definition of definitionsInFile(source)) {
      const identity = identityOf(definition);
      if (!outside.get(identity) || outside.get(identity)?.added) outside.set(identity, { definition, added });
    }
  }
  const declared = [...outside.values()].some(({ added }) => !added);
  const ledger: Ledger = { audit, outside: [...outside.values()], declared, assumed: [], drops: [], unresolved: [] };
  const parse: QueryParser =
    linksInMigrations || outside.size > 0 ? await loadQueryParser() : () => ({ problem: "it is built at run time" });
  const watchers: SearchWatcher[] = [];
  return {
    watch(database, catalog) {
      const watcher = new SearchWatcher({ database, catalog, parse }, ledger);
      watchers.push(watcher);
      return watcher;
    },
    conclude: () => conclude(watchers, ledger, listsFiles),
  };
}

export const polardbSearch: TargetDefinition = {
  name: "polardb-search",
  label: "Search View",
  noun: "Search View",
  stake: "A Search View copies rows to a search index, and once it breaks, search is stale until it is rebuilt.",
  filesKey: "views",
  fileNames: /\.(sql|ddl)$/i,
  givesWay: true,
  rules: Object.values(RULES),
  notices: Object.values(NOTICES),
  mayDeclareLinks: (text) => /search(?:\s+|\s*[/#-][^;]{0,400}?)view|dbms_etl/i.test(text),
  validate: async (source) => void definitionsInFile(source),
  create,
};
