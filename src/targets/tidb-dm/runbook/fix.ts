import { isOneOf } from "../../../base/collections.js";
import { bare, Source } from "../../../base/source.js";
import { code, listed } from "../../../base/text.js";
import type { Step } from "../../../replay/step.js";
import { alterTable } from "../../../schema/alter.js";
import { printIndex } from "../../../schema/output/print.js";
import { findColumn, type Index, indexColumns, type SchemaView, type Table } from "../../../schema/table.js";
import type { AlterTable, Clause, Statement } from "../../../sql/ast.js";
import { NameSet, sameName } from "../../../sql/names.js";
import { backquote, printName, printTokens } from "../../../sql/print.js";
import { readStatements } from "../../../sql/reader.js";
import { tokensIn } from "../../../sql/token.js";
import type { Downstream } from "../model/downstream.js";
import { servesKey } from "../model/foreign-keys.js";
import { type ClausePiece, clausePieces, tableBefore } from "../model/pieces.js";
import { printClause } from "../model/print.js";
import { disrupts, type JudgedPiece } from "../rules/common.js";
import { judgeOnTidb } from "../rules/tidb/index.js";

/** The same ALTER TABLE, rearranged so that DM can run it. */
export interface Rewrite {
  sql: string;
  pieces: ClausePiece[];
}

/** Each kind of clause can stand on its own once the stages before it have run. */
const STAGES = [
  "drop-constraint",
  "drop-index",
  "drop-column",
  "redefine",
  "add-column",
  "options",
  "add-constraint",
  "drop-replaced-index",
  "drop-its-columns",
  "other",
] as const;
type RewriteStage = (typeof STAGES)[number];

const SHARED_STAGES: Partial<Record<Clause["kind"], RewriteStage>> = {
  "rename-column": "redefine",
  "change-column": "redefine",
  "rename-index": "redefine",
  convert: "options",
};

interface RewriteDraft {
  stage: RewriteStage;
  sql: string;
}

const findStage = ({ kind }: Clause): RewriteStage =>
  SHARED_STAGES[kind] ?? STAGES.find((stage) => stage === kind) ?? "other";

/** The indexes that stand in TiDB's way: those that lose one of several columns, or hold a column that is recollated. */
function obstacles(before: Table, after: Table, clauses: readonly Clause[]): Index[] {
  const droppedNames = (kind: "drop-column" | "drop-index"): NameSet =>
    new NameSet(clauses.flatMap((clause) => (clause.kind === kind ? clause.name : [])));
  const droppedColumns = droppedNames("drop-column");
  const droppedIndexes = droppedNames("drop-index");
  const isAffected = (index: Index): boolean =>
    indexColumns(index).some((name) => {
      if (index.parts.length > 1 && droppedColumns.has(name)) return true;
      const column = findColumn(after, name);
      return column !== undefined && column.collation !== findColumn(before, name)?.collation;
    });
  return before.indexes.filter(
    (index) => isOneOf(index.type, ["index", "unique"]) && isAffected(index) && !droppedIndexes.has(index.name),
  );
}

/** The columns whose name an earlier clause takes. They wait under a spare name. */
function inTheWay(clauses: readonly Clause[], table: Table): Map<Clause, string> {
  const waiting = new Map<Clause, string>();
  const taken = new NameSet();
  for (const clause of clauses) {
    if (clause.kind !== "rename-column" && clause.kind !== "change-column") continue;
    let spare = `${clause.name}_moved`;
    while (findColumn(table, spare)) spare += "_";
    if (taken.has(clause.name)) waiting.set(clause, spare);
    taken.add(clause.kind === "rename-column" ? clause.to : clause.column.name);
  }
  return waiting;
}

function draftClauses(clause: Clause, statement: Statement, before: Table, spare: string | undefined): RewriteDraft[] {
  const stage = findStage(clause);
  if (clause.kind === "drop-constraint" && before.foreignKeys.some(({ name }) => sameName(name, clause.name)))
    return [{ stage, sql: `DROP FOREIGN KEY ${backquote(clause.name)}` }];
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
    ...keys.map((key) => ({ stage: "add-constraint" as const, sql: `ADD ${key}` })),
  ];
}

function rearranged(statement: Statement, node: AlterTable, before: Table, after: Table, schema: SchemaView): string {
  const waiting = inTheWay(node.clauses, before);
  const first = [...waiting].map(
    ([clause, spare]) => `RENAME COLUMN ${backquote("name" in clause ? clause.name : "")} TO ${backquote(spare)}`,
  );
  const findLeft = (name: string): Index | undefined => after.indexes.find((index) => sameName(index.name, name));
  const isNeeded = (name: string): boolean =>
    before.indexes.some((index) => sameName(index.name, name) && servesKey(index, after, schema));
  /** A foreign key's index goes only once its successor is there, so it may have to give up its name first. */
  const dropIndex = (name: string): RewriteDraft => {
    if (!isNeeded(name)) return { stage: "drop-index", sql: `DROP INDEX ${backquote(name)}` };
    const spare = findLeft(name) ? `${name}_moved` : name;
    if (spare !== name) first.push(`RENAME INDEX ${backquote(name)} TO ${backquote(spare)}`);
    return { stage: "drop-replaced-index", sql: `DROP INDEX ${backquote(spare)}` };
  };
  const drafts = node.clauses.flatMap((clause) =>
    clause.kind === "drop-index" && isNeeded(clause.name)
      ? dropIndex(clause.name)
      : draftClauses(clause, statement, before, waiting.get(clause)),
  );
  for (const { name } of obstacles(before, after, node.clauses)) {
    const kept = findLeft(name);
    drafts.push(dropIndex(name));
    if (kept) drafts.push({ stage: "add-constraint", sql: `ADD ${printIndex(kept)} ${kept.options}`.trimEnd() });
  }
  if (drafts.some(({ stage }) => stage === "drop-replaced-index"))
    for (const draft of drafts) if (draft.stage === "drop-column") draft.stage = "drop-its-columns";
  const second = drafts.sort((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage)).map((draft) => draft.sql);
  const statements = [first, second].filter((clauses) => clauses.length > 0);
  return statements.map((clauses) => `ALTER TABLE ${printName(node.table)}\n  ${clauses.join(",\n  ")};`).join("\n");
}

const comparableTable = (table: Table): string =>
  JSON.stringify({
    ...table,
    guessed: [],
    indexes: table.indexes.map((index) => [index.name, index.type, index.parts, index.options]).sort(),
  });

/** The author's comments between the tokens, which a rewrite must keep. */
const commentsIn = ({ tokens, source }: Statement): string[] =>
  tokens
    .slice(1)
    .flatMap(
      ({ start }, index) =>
        source.text.slice(tokens[index]?.end, start).match(/\/\*(?![!+]|M!)[\s\S]*?\*\/|(?:--|#).*/g) ?? [],
    );

/** The fix spells out what MySQL does silently, and that may not be what the author wants. */
function warnOfNarrowing({ changes, statement: { node } }: Step): string | undefined {
  const columnDrops = node.kind === "alter-table" ? node.clauses.filter(({ kind }) => kind === "drop-column") : [];
  const narrowed = changes.flatMap((change) =>
    change.kind === "drop-index" &&
    (change.before?.parts.length ?? 0) > 1 &&
    columnDrops.some(({ start }) => start === change.span.start)
      ? code(change.name)
      : [],
  );
  return narrowed.length > 0
    ? `As on MySQL, the unique key ${listed(narrowed)} then holds its other columns alone, so it refuses more rows. Leave its \`ADD\` out if you do not want that.`
    : undefined;
}

/** Gives the first pause of a statement a fix, if rearranging the statement avoids every pause. */
export function offerRewrite(step: Step, judged: readonly JudgedPiece[], downstream: Downstream): Rewrite | undefined {
  const { statement } = step;
  const first = judged.flatMap(({ rulings }) => rulings).find(disrupts);
  // Only the new clauses of an edited statement are judged, so a rewrite would lose the others.
  if (!first?.sends || statement.node.kind !== "alter-table" || step.origin === "edited") return undefined;
  const rewrite = findRewrite(step, statement.node, downstream);
  if (!rewrite || rewrite.pieces.some((piece) => judgeOnTidb(piece, downstream).some(disrupts))) return undefined;
  const comments = commentsIn(statement).map((comment) => `  ${comment}\n`);
  const text = rewrite.sql.replace(/;$/, "").replace("\n", () => `\n${comments.join("")}`);
  first.fix = {
    title: "Rearrange the clauses so that DM can run each on its own",
    edits: [{ ...bare(statement), text }],
    note: warnOfNarrowing(step),
  };
  return rewrite;
}

/** Returns a rearrangement only if it leaves the same table. */
function findRewrite(step: Step, node: AlterTable, downstream: Downstream): Rewrite | undefined {
  const [before, context] = [tableBefore(step, node), downstream.alterContext(step)];
  const after = alterTable(before, node.clauses, context).table;
  const sql = rearranged(step.statement, node, before, after, downstream.schema);
  let pieces: ClausePiece[] = [];
  let table = before;
  for (const part of readStatements(new Source("", sql))) {
    if (part.node.kind !== "alter-table") return undefined;
    pieces = pieces.concat(clausePieces(part, part.node, table, context));
    table = alterTable(table, part.node.clauses, context).table;
  }
  return comparableTable(table) === comparableTable(after) ? { sql, pieces } : undefined;
}
