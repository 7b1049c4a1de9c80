import { groupBy, isOneOf } from "../../../base/collections.js";
import type { Span } from "../../../base/source.js";
import type { Step } from "../../../replay/step.js";
import { type AlterContext, alterTable } from "../../../schema/alter.js";
import type { Change, Conflict } from "../../../schema/change.js";
import { type Column, emptyTable, NO_ATTRIBUTES, type Table } from "../../../schema/table.js";
import type { AlterTable, Clause, CreateTable, DatabaseStatement, QualifiedName, Statement } from "../../../sql/ast.js";
import { groupByName, nameKey, sameName } from "../../../sql/names.js";

/** One of the single-change statements that DM splits a statement into. */
export type Piece = {
  statement: Statement;
  span: Span;
  /** An empty name is the database itself. */
  table: QualifiedName;
  /** A rename's new name, a `LIKE` source or an exchange partner. */
  other: QualifiedName | undefined;
  changes: readonly Change[];
} & (
  | { kind: "database"; node: DatabaseStatement }
  | { kind: "create-table"; node: CreateTable }
  | { kind: "drop-table"; guarded: boolean }
  | { kind: "truncate" }
  | { kind: "rename-table"; other: QualifiedName; isView: boolean }
  | ClauseParts
);

interface ClauseParts {
  kind: "clause";
  form: AlterTable["form"];
  clause: Clause;
  /** The table before the statement, as the earlier pieces left it, and as this one does. */
  start: Table;
  before: Table;
  after: Table;
  /** Why it fails on its own although MySQL takes the statement. */
  conflict: Conflict | undefined;
}

export type ClauseOf<Kind> = Extract<Clause, { kind: Kind }>;

export type ClausePiece = Extract<Piece, { kind: "clause" }>;

/** Undefined for a statement that is not about a table or database. */
export function splitIntoPieces(step: Step, context: AlterContext): Piece[] | undefined {
  const { statement, changes } = step;
  const { node } = statement;
  const { qualify } = context;
  const span = statement;
  switch (node.kind) {
    case "database": {
      const table = qualify({ database: node.name, name: "" });
      return [{ kind: "database", statement, span, table, other: undefined, changes, node }];
    }
    case "create-table": {
      const other = node.like && qualify(node.like);
      return [{ kind: "create-table", statement, span, table: qualify(node.table), other, changes, node }];
    }
    case "truncate":
      return [{ kind: "truncate", statement, span, table: qualify(node.table), other: undefined, changes }];
    case "drop-table": {
      const byStart = groupBy(changes, (change) => change.span.start);
      return node.tables.map((name) => ({
        kind: "drop-table",
        statement,
        span: name,
        table: qualify(name),
        other: undefined,
        changes: byStart.get(name.start) ?? [],
        guarded: node.ifExists,
      }));
    }
    case "rename-table": {
      const byStart = groupBy(changes, (change) => change.span.start);
      return node.pairs.map((pair) => ({
        kind: "rename-table",
        statement,
        span: pair,
        table: qualify(pair.from),
        other: qualify(pair.to),
        changes: byStart.get(pair.start) ?? [],
        isView: byStart.get(pair.start)?.[0]?.table?.presence === "view",
      }));
    }
    case "alter-table":
      return clausePieces(statement, node, tableBefore(step, node), context);
    default:
      return undefined;
  }
}

export const tableBefore = (step: Step, node: AlterTable): Table =>
  step.changes[0]?.table ?? step.after ?? emptyTable(step.qualify(node.table), "assumed");

const otherTableIn = (clause: Clause): QualifiedName | undefined =>
  clause.kind === "rename-table" ? clause.to : clause.kind === "partition" ? clause.partner : undefined;

/** DM runs the clauses one at a time, so each meets the table as those before it left it. */
export function clausePieces(
  statement: Statement,
  node: AlterTable,
  start: Table,
  context: AlterContext,
): ClausePiece[] {
  const { form, clauses } = node;
  const isMended = mendedBy(clauses);
  let table = context.qualify(node.table);
  let before = clauses.length > 1 ? withImplied(start, clauses) : start;
  return clauses.map((clause) => {
    const { table: after, changes, conflicts } = alterTable(before, [clause], context);
    const named = otherTableIn(clause);
    const other = named && context.qualify(named);
    const conflict = conflicts.find((found) => stopsDm(found) && isMended(found, clause));
    const span = form === "alter" ? clause : statement;
    const piece: ClausePiece = {
      kind: "clause",
      statement,
      span,
      table,
      other,
      changes,
      form,
      clause,
      start,
      before,
      after,
      conflict,
    };
    if (other && clause.kind === "rename-table") table = other;
    before = after;
    return piece;
  });
}

const DROPS = ["drop-column", "drop-index", "drop-constraint"] as const;
/** The clauses that free the name of a part, or need that part to be there. */
const TAKERS = [...DROPS, "change-column", "rename-column", "rename-index"] as const;

/** DM forgives dropping what is not there. */
const stopsDm = ({ problem, clause }: Conflict): boolean => problem === "exists" || !isOneOf(clause?.kind, DROPS);

const isTaken = (clause: Clause): clause is Extract<Clause, { name: string }> => isOneOf(clause.kind, TAKERS);

function nameGivenBy(clause: Clause): string | undefined {
  if (clause.kind === "add-column" || clause.kind === "change-column") return clause.column.name;
  return clause.kind === "rename-column" || clause.kind === "rename-index" ? clause.to : undefined;
}

/** Whether another clause explains the conflict. Otherwise MySQL refuses the statement too, and DM never sees it. */
function mendedBy(clauses: readonly Clause[]): (conflict: Conflict, clause: Clause) => boolean {
  const freeing = groupByName(clauses.filter(isTaken), ({ name }) => name);
  const giving = groupByName(clauses, nameGivenBy);
  const drops = clauses.filter(({ kind }) => kind === "drop-column");
  return ({ problem, name, what }, clause) => {
    const hasOther = (some: readonly Clause[] = []): boolean => some.some((other) => other !== clause);
    return (
      hasOther(freeing.get(name)) ||
      (what === "index" && hasOther(drops)) ||
      (problem === "missing" && hasOther(giving.get(name)))
    );
  };
}

const UNKNOWN_COLUMN: Omit<Column, "name" | "key"> = {
  type: { name: "int", length: undefined, scale: undefined, unsigned: false, zerofill: false, members: undefined },
  doubtful: true,
  charset: undefined,
  collation: undefined,
  nullable: true,
  default: undefined,
  autoIncrement: false,
  generated: undefined,
  attributes: NO_ATTRIBUTES,
};

/** A statement that MySQL takes shows what an unknown table holds: all that it drops or changes, and nothing it adds. */
function withImplied(table: Table, clauses: readonly Clause[]): Table {
  if (table.complete) return table;
  const implied = { ...table, complete: true, columns: [...table.columns], indexes: [...table.indexes] };
  const columns = new Set(table.columns.map(({ key }) => key));
  const indexes = new Set(table.indexes.map(({ name }) => nameKey(name)));
  for (const { kind, name } of clauses.filter(isTaken)) {
    const key = nameKey(name);
    if (isOneOf(kind, ["drop-column", "change-column", "rename-column"]) && !columns.has(key)) {
      columns.add(key);
      implied.columns.push({ name, key, ...UNKNOWN_COLUMN });
    } else if (isOneOf(kind, ["drop-index", "rename-index"]) && !indexes.has(key)) {
      indexes.add(key);
      const type = sameName(name, "PRIMARY") ? "primary" : "index";
      implied.indexes.push({ name, type, parts: [], options: "", implicit: false, nonclustered: false });
    }
  }
  return implied;
}
