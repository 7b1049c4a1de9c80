import { unique } from "../../../base/collections.js";
import type { Step } from "../../../replay/step.js";
import { tableKey } from "../../../schema/identity.js";
import type { Downstream } from "../model/downstream.js";
import { type Piece, splitIntoPieces } from "../model/pieces.js";
import { loggedText } from "../model/print.js";
import { judgeLostRows, judgeUnlogged, judgeWrite } from "./binlog.js";
import type { DmRuling, JudgedPiece } from "./common.js";
import { judgeFilters, judgeList, judgeWithoutBinlog } from "./filters.js";
import { judgeRunWith, judgeWorkingTable } from "./online.js";
import { judgedPiece } from "./page.js";
import { judgeRowImage } from "./row-images.js";
import { judgeMerge, judgeRoutes, judgeShardMode } from "./shards.js";
import { judgeSkipped } from "./skips.js";
import { judgeParsing } from "./syntax.js";
import { judgeOnTidb } from "./tidb/index.js";

// The order in which DM meets a statement. The first step that has something to say decides.

export function judgeStatement(step: Step, downstream: Downstream): JudgedPiece[] {
  const { node } = step.statement;
  if (!downstream.link.readsBinlog) return judgeWithoutBinlog(step, downstream);
  if (node.kind === "write") return judgeWrite(node, step, downstream);
  const pieces = step.temporary ? undefined : splitIntoPieces(step, downstream.alterContext(step));
  if (!pieces) return judgeSkipped(step, downstream);
  if (!step.settings.logsToBinlog)
    return pieces.map((piece) => judgedPiece(piece, [judgeUnlogged(piece, downstream)], downstream));
  return judgeParsing(step, pieces, downstream) ?? judgePieces(pieces, step, downstream);
}

function judgePieces(pieces: readonly Piece[], step: Step, downstream: Downstream): JudgedPiece[] {
  const sql = loggedText(step.statement);
  const outcomes = pieces.flatMap((piece): { piece: Piece; stopped?: DmRuling }[] => {
    const stopped = judgeList(piece, downstream) ?? judgeFilters(piece, sql, downstream);
    const online = stopped ? undefined : judgeWorkingTable(piece, pieces, downstream);
    return [{ piece, stopped: stopped ?? online?.ruling }, ...(online?.released ?? []).map((piece) => ({ piece }))];
  });
  const tables = unique(outcomes.filter(({ stopped }) => !stopped).map(({ piece }) => tableKey(piece.table))).length;
  return outcomes.map(({ piece, stopped }) => {
    const online = stopped ? undefined : judgeRunWith(piece, step.runWith, downstream);
    const ruling =
      stopped ??
      (online?.reaches === false ? online.ruling : undefined) ??
      judgeRoutes(piece, downstream) ??
      judgeShardMode(piece, tables, downstream);
    if (ruling) return judgedPiece(piece, [ruling], downstream);
    const rulings = [
      ...judgeOnTidb(piece, downstream),
      judgeLostRows(piece, downstream),
      ...judgeRowImage(piece, downstream),
      judgeMerge(piece, downstream),
      online?.ruling,
    ].filter((one) => one !== undefined);
    return judgedPiece(piece, rulings, downstream);
  });
}
