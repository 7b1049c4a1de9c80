import { wordSet } from "../../../../base/collections.js";
import { code } from "../../../../base/text.js";
import type { Option } from "../../../../sql/ast.js";
import type { ClausePiece } from "../../model/pieces.js";
import { type DmRule, type DmRuling, type DmSay, EXECUTOR, pauses } from "../common.js";
import { tableCharsetChange } from "./charsets.js";

const ELSEWHERE = "Or have the task's owner filter it out first.";

export const TABLE_RULES = {
  tableOption: {
    ...pauses,
    id: "dm/table-option",
    title: "A table option or rebuild that TiDB lacks",
    source: EXECUTOR,
    message: "{task} pauses, because it cannot apply {what} on TiDB.",
    remedy: `Leave it out. \`ENGINE = InnoDB\` rebuilds a table without the pause. ${ELSEWHERE}`,
  },
  transportTablespace: {
    ...pauses,
    id: "dm/transport-tablespace",
    title: "Discard or import a tablespace",
    source: EXECUTOR,
    message: "{task} pauses, because TiDB has no tablespaces. The rows that come or go are not in the binlog either.",
    remedy: "Move the rows with `DELETE` and `INSERT … SELECT`.",
  },
} satisfies Record<string, DmRule>;

const ALTERABLE_OPTIONS = wordSet("ENGINE COMMENT AUTO_INCREMENT CHARSET COLLATE");

const REFUSED_CLAUSES = wordSet("FORCE SECONDARY_LOAD SECONDARY_UNLOAD");

export function judgeOptions(options: readonly Option[], piece: ClausePiece, say: DmSay): DmRuling | undefined {
  const refused = options.find((option) => !ALTERABLE_OPTIONS.has(option.name));
  return refused ? say(TABLE_RULES.tableOption, { what: code(refused.name) }) : tableCharsetChange(piece, say);
}

export const judgeOther = (label: string, say: DmSay): DmRuling | undefined =>
  REFUSED_CLAUSES.has(label) ? say(TABLE_RULES.tableOption, { what: code(label) }) : undefined;

export const judgeCreateOption = ({ name }: Option, say: DmSay): DmRuling | undefined =>
  name === "INSERT_METHOD" ? say(TABLE_RULES.tableOption, { what: code(name) }) : undefined;
