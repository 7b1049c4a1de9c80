import type { Downstream } from "../model/downstream.js";
import type { Piece } from "../model/pieces.js";
import { type DmRule, type DmRuling, type DmSay, documented, type JudgedPiece, sayAbout, sending } from "./common.js";

const guarded = { when: "It has the guard already", class: "normal", message: "DM runs it on TiDB." } as const;
const rewritten = (guard: string) =>
  ({ ...documented, class: "rewritten", message: `DM adds \`${guard}\`.`, cases: { guarded } }) as const;

/** What DM's DDL page says of the statements that it runs. */
export const PAGE_RULES = {
  createDatabase: { ...rewritten("IF NOT EXISTS"), id: "dm/create-database", title: "Create a database" },
  dropDatabase: { ...rewritten("IF EXISTS"), id: "dm/drop-database", title: "Drop a database" },
  alterDatabase: { ...documented, id: "dm/alter-database", title: "Alter a database" },
  createTable: { ...rewritten("IF NOT EXISTS"), id: "dm/create-table", title: "Create a table" },
  dropTable: { ...rewritten("IF EXISTS"), id: "dm/drop-table", title: "Drop a table" },
  dropIndex: { ...rewritten("IF EXISTS"), id: "dm/drop-index", title: "`DROP INDEX … ON`" },
  truncate: { ...documented, id: "dm/truncate", title: "Truncate a table" },
  renameTable: { ...documented, id: "dm/rename-table", title: "Rename a table" },
  alterTable: { ...documented, id: "dm/alter-table", title: "Any other clause of `ALTER TABLE`" },
} satisfies Record<string, DmRule>;

/** The ruling of DM's DDL page alone. */
export function pageRuling(piece: Piece, say: DmSay): DmRuling {
  const guard = (guarded: boolean) => (guarded ? "guarded" : undefined);
  switch (piece.kind) {
    case "database":
      if (piece.node.verb === "alter") return say(PAGE_RULES.alterDatabase);
      return say(
        piece.node.verb === "create" ? PAGE_RULES.createDatabase : PAGE_RULES.dropDatabase,
        {},
        guard(piece.node.guarded),
      );
    case "create-table":
      return say(PAGE_RULES.createTable, {}, guard(piece.node.ifNotExists));
    case "drop-table":
      return say(PAGE_RULES.dropTable, {}, guard(piece.guarded));
    case "truncate":
      return say(PAGE_RULES.truncate);
    case "rename-table":
      return say(PAGE_RULES.renameTable);
    case "clause":
      if (piece.form !== "drop-index" || piece.clause.kind !== "drop-index") return say(PAGE_RULES.alterTable);
      return say(PAGE_RULES.dropIndex, {}, guard(piece.clause.ifExists));
  }
}

export const judgedPiece = (piece: Piece, rulings: DmRuling[], downstream: Downstream): JudgedPiece => ({
  piece,
  rulings,
  page: () => sending(pageRuling(piece, sayAbout(downstream, piece)), piece, downstream),
});
