import { type AlterContext, alterTable } from "../../schema/alter.js";
import { columnsOf, findColumn, type Index, type Table } from "../../schema/table.js";
import type { AlterTable, Clause, Statement } from "../../sql/ast.js";
import { backquote, printName, printTokens } from "../../sql/print.js";
import { readStatements } from "../../sql/reader.js";
import { Source } from "../../sql/source.js";
import { tokensIn } from "../../sql/token.js";
import { type ClausePiece, clausePieces } from "./pieces.js";
import { printClause } from "./print.js";

/** The same ALTER TABLE, rearranged so that DM can run it. */
export interface Fix {
  sql: string;
  pieces: ClausePiece[];
}

/** Each kind of clause can stand on its own once the kinds before it have run. */
const STAGES: Clause["kind"][][] = [
  ["drop-constraint"],
  ["drop-index"],
  ["drop-column"],
  ["rename-column", "change-column", "rename-index"],
  ["add-column"],
];
const KEYS_STAGE = STAGES.length;

interface Draft {
  stage: number;
  sql: string;
}

function stageOf(clause: Clause): number {
  const stage = STAGES.findIndex((kinds) => kinds.includes(clause.kind));
  if (stage >= 0) return stage;
  if (clause.kind === "convert" || clause.kind === "options") return KEYS_STAGE - 0.5;
  return clause.kind === "add-constraint" ? KEYS_STAGE : KEYS_STAGE + 1;
}

function printIndex({ type, name, parts, options }: Index): string {
  const columns = parts.map(({ column, expression, prefix, descending }) => {
    const part = expression ? `(${expression.sql})` : backquote(column ?? "") + (prefix ? `(${prefix})` : "");
    return descending ? `${part} DESC` : part;
  });
  return `${type === "unique" ? "UNIQUE " : ""}INDEX ${backquote(name)} (${columns.join(", ")}) ${options}`.trimEnd();
}

/** The indexes that stand in TiDB's way: those that lose one of several columns, or hold a column that is recollated. */
function obstacles(before: Table, after: Table, clauses: readonly Clause[]): Index[] {
  const namesOf = (kind: "drop-column" | "drop-index"): Set<string> =>
    new Set(clauses.flatMap((clause) => (clause.kind === kind ? clause.name.toLowerCase() : [])));
  const droppedColumns = namesOf("drop-column");
  const droppedIndexes = namesOf("drop-index");
  const isAffected = (index: Index): boolean =>
    columnsOf(index).some((name) => {
      if (index.parts.length > 1 && droppedColumns.has(name.toLowerCase())) return true;
      const column = findColumn(after, name);
      return column !== undefined && column.collation !== findColumn(before, name)?.collation;
    });
  return before.indexes.filter(
    (index) =>
      /^(index|unique)$/.test(index.type) && isAffected(index) && !droppedIndexes.has(index.name.toLowerCase()),
  );
}

/** The columns whose name an earlier clause takes. They wait under a spare name. */
function inTheWay(clauses: readonly Clause[], table: Table): Map<Clause, string> {
  const waiting = new Map<Clause, string>();
  const taken = new Set<string>();
  for (const clause of clauses) {
    if (clause.kind !== "rename-column" && clause.kind !== "change-column") continue;
    let spare = `${clause.name}_moved`;
    while (findColumn(table, spare)) spare += "_";
    if (taken.has(clause.name.toLowerCase())) waiting.set(clause, spare);
    taken.add((clause.kind === "rename-column" ? clause.to : clause.column.name).toLowerCase());
  }
  return waiting;
}

function draftsOf(clause: Clause, statement: Statement, spare: string | undefined): Draft[] {
  const stage = stageOf(clause);
  if (clause.kind === "rename-column") {
    return [{ stage, sql: `RENAME COLUMN ${backquote(spare ?? clause.name)} TO ${backquote(clause.to)}` }];
  }
  if (clause.kind !== "add-column" && clause.kind !== "change-column")
    return [{ stage, sql: printClause(clause, statement) }];
  const { name, constraints } = clause.column;
  const tokens = tokensIn(statement.tokens, clause).filter(
    (token) => !constraints.some(({ start, end }) => token.start >= start && token.end <= end),
  );
  const renamed: Clause =
    spare && clause.kind === "change-column" ? { ...clause, name: spare, keyword: "CHANGE" } : clause;
  const keys = constraints.map((constraint) => {
    if (constraint.kind === "check") return printTokens(tokensIn(statement.tokens, constraint));
    return `${constraint.type === "primary" ? "PRIMARY KEY" : "UNIQUE"} (${backquote(name)})`;
  });
  return [
    { stage, sql: printClause(renamed, { ...statement, tokens }) },
    ...keys.map((key) => ({ stage: KEYS_STAGE, sql: `ADD ${key}` })),
  ];
}

function rearranged(statement: Statement, node: AlterTable, before: Table, after: Table): string {
  const waiting = inTheWay(node.clauses, before);
  const drafts = node.clauses.flatMap((clause) => draftsOf(clause, statement, waiting.get(clause)));
  const left = new Map(after.indexes.map((index) => [index.name, index]));
  for (const { name } of obstacles(before, after, node.clauses)) {
    const kept = left.get(name);
    drafts.push({ stage: 1, sql: `DROP INDEX ${backquote(name)}` });
    if (kept) drafts.push({ stage: KEYS_STAGE, sql: `ADD ${printIndex(kept)}` });
  }
  const first = [...waiting].map(
    ([clause, spare]) => `RENAME COLUMN ${backquote("name" in clause ? clause.name : "")} TO ${backquote(spare)}`,
  );
  const second = drafts.sort((a, b) => a.stage - b.stage).map((draft) => draft.sql);
  const statements = [first, second].filter((clauses) => clauses.length > 0);
  return statements.map((clauses) => `ALTER TABLE ${printName(node.table)}\n  ${clauses.join(",\n  ")};`).join("\n");
}

const shapeOf = (table: Table): string =>
  JSON.stringify({
    ...table,
    indexes: table.indexes.map((index) => [index.name, index.type, index.parts, index.options]).sort(),
  });

/** Returns a rearrangement only if it leaves the same table and every piece of it passes `runs`. */
export function fixFor(
  statement: Statement,
  before: Table,
  context: AlterContext,
  runs: (piece: ClausePiece) => boolean,
): Fix | undefined {
  const { node } = statement;
  if (node.kind !== "alter-table") return undefined;
  const after = alterTable(before, node.clauses, context).table;
  const sql = rearranged(statement, node, before, after);
  let pieces: ClausePiece[] = [];
  let table = before;
  for (const part of readStatements(new Source("", sql))) {
    if (part.node.kind !== "alter-table") return undefined;
    pieces = pieces.concat(clausePieces(part, part.node, table, context));
    table = alterTable(table, part.node.clauses, context).table;
  }
  return shapeOf(table) === shapeOf(after) && pieces.every(runs) ? { sql, pieces } : undefined;
}
