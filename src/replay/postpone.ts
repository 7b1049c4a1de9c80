import { applyStatement } from "../schema/apply.js";
import { Catalog } from "../schema/catalog.js";
import type { Qualify } from "../schema/change.js";
import { readStatements } from "../sql/reader.js";
import type { Skimmed } from "../sql/skim.js";
import type { Source } from "../sql/source.js";
import { wordsIn } from "./unread.js";

const NO_TEMPORARIES = new Catalog();

/** Leaves a statement of the history unread until something asks about its table. A review asks about few. */
export function postpone(skimmed: Skimmed, source: Source, catalog: Catalog, qualify: Qualify): void {
  catalog.postpone(skimmed.table, () => {
    for (const statement of readStatements(source, skimmed)) {
      const { node } = statement;
      applyStatement(node, statement, { catalog, temporaries: NO_TEMPORARIES, qualify, conditional: false });
      if (node.kind !== "unreadable") continue;
      catalog.doubt([skimmed.table]);
      for (const word of wordsIn(source.slice(statement))) catalog.mention(word);
    }
  });
}
