import type { Span } from "../../../base/source.js";
import { code } from "../../../base/text.js";
import { type CaseName, type Facts, type Judgement, makeRuling, type Rule, type Ruling } from "../../../rules/rule.js";
import {
  type Column,
  covers,
  findColumn,
  type Index,
  isPrimary,
  type SchemaView,
  type Table,
} from "../../../schema/table.js";
import type { QualifiedName } from "../../../sql/ast.js";
import { nameKey } from "../../../sql/names.js";
import { linkName } from "../links/link.js";
import { routed } from "../links/scope.js";
import type { Downstream } from "../model/downstream.js";
import { servesKey } from "../model/foreign-keys.js";
import type { Piece } from "../model/pieces.js";
import { printPiece } from "../model/print.js";
import { CHECKED } from "../model/version.js";

export const DDL_PAGE = "https://docs.pingcap.com/tidb/stable/dm-ddl-compatible";

export const DOCS = "https://docs.pingcap.com/tidb/stable";

export const DM_SOURCE = "https://github.com/pingcap/tiflow/blob/c7b2588e/dm";

export const TIDB_SOURCE = "https://github.com/pingcap/tidb/blob";
export const EXECUTOR = `${TIDB_SOURCE}/ba606037/pkg/ddl/executor.go`;

export const SPLITTER = `${DM_SOURCE}/pkg/parser/common.go`;
export const MODIFY = `${TIDB_SOURCE}/f23ad9f7/pkg/ddl/modify_column.go`;

/** What a disruption does to the task, which decides how it is recovered. */
interface Harm {
  harm?: "pause" | "drift";
  /** The last release that is known to behave so. A later one gets a warning in place of a block. */
  checkedUpTo?: string;
}

export interface DmRule extends Rule, Harm {
  cases?: Record<string, Partial<Judgement> & Harm & { when: string }>;
}

export interface DmRuling extends Ruling, Harm {}

export const pauses = { class: "disrupted", basis: "source", harm: "pause" } as const;

export const refused = { ...pauses, checkedUpTo: CHECKED.main } as const;
export const drifts = { class: "disrupted", basis: "source", harm: "drift" } as const;

export const caveat = { class: "normal", basis: "source", warns: true } as const;
export const documented = {
  class: "normal",
  basis: "documented",
  source: DDL_PAGE,
  message: "DM runs it on TiDB.",
  remedy: "",
} as const;
export const skipped = { class: "skipped", basis: "source", remedy: "" } as const;
export const leavesRows = {
  ...skipped,
  warns: true,
  remedy: "Delete the rows first, or remove them from TiDB yourself.",
} as const;

export const RUN_UNLOGGED = "Run it after `SET sql_log_bin = 0`, on each MySQL server.";
export const NEW_TABLE = "Create a new table with this definition, copy the rows, and swap the names.";

const NEW_COLUMN = "Add a new column, copy the values, and drop the old one after its indexes.";

/** The way to another definition of a column that TiDB takes. A column that something else needs cannot be dropped. */
export function replacementRoute(table: Table, name: string, schema: SchemaView): string {
  const isBound = (index: Index): boolean =>
    covers(index, name) && (isPrimary(index) || servesKey(index, table, schema));
  const isNeeded =
    table.indexes.some(isBound) ||
    table.partitioning?.columns.includes(nameKey(name)) ||
    findColumn(table, name)?.autoIncrement;
  return isNeeded ? NEW_TABLE : NEW_COLUMN;
}

export const disrupts = (ruling: Ruling): boolean => ruling.class === "disrupted";

export const columnLabel = (table: { name: string }, name: string): string => code(`${table.name}.${name}`);

/** Gives rulings about one place, for one link. */
export type DmSay = <R extends DmRule>(rule: R, facts?: Facts, circumstance?: CaseName<R>) => DmRuling;

export function sayAt({ link, confirmed, release }: Downstream, span: Span, subject?: QualifiedName): DmSay {
  const task = link.task ? `DM task ${code(link.task.name)}` : confirmed ? "DM" : "if DM copies this database, it";
  const name = subject?.name || subject?.database;
  const table = name ? code(name) : "the database";
  return (rule, facts, circumstance) => {
    const ruling = makeRuling(rule, linkName(link), span, { task, table, ...facts }, circumstance);
    const { harm = rule.harm, checkedUpTo = rule.checkedUpTo } = rule.cases?.[circumstance ?? ""] ?? {};
    if (!disrupts(ruling) || !checkedUpTo || !release.isPast(checkedUpTo)) return { ...ruling, harm };
    const message = `${ruling.message} That is known up to TiDB ${checkedUpTo}, and was not checked for ${release.version}.`;
    return { ...ruling, class: "normal", warns: true, message };
  };
}

/** A column that a clause defines again, in its table as the clause meets it. */
export interface Redefinition {
  table: Table;
  before: Column;
  after: Column;
  downstream: Downstream;
  say: DmSay;
}

export const sayAbout = (downstream: Downstream, piece: Piece): DmSay => sayAt(downstream, piece.span, piece.table);

export const sending = (ruling: DmRuling, piece: Piece, { link }: Downstream): DmRuling => ({
  ...ruling,
  sends: [printPiece(piece, (name) => routed(link, name))],
});

/** The rulings on one piece. */
export interface JudgedPiece {
  /** Undefined for a statement that DM does not split. */
  piece: Piece | undefined;
  rulings: DmRuling[];
  /** What DM's DDL page alone says. */
  page: () => DmRuling;
}
