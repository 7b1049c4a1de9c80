import { partition } from "../collections.js";
import type { Clause } from "../sql/ast.js";
import { type Token, tokensIn } from "../sql/token.js";
import { type AlterContext, alterTable } from "./alter.js";
import type { Change, Conflict } from "./change.js";
import { type Constraints, checksOf, foreignKeysOf } from "./constraints.js";
import { EXPRESSION_STEM } from "./indexes.js";
import { columnsOf, type Index, isPrimary, primaryKeyOf, rebuilt, type Table, type TableParts } from "./table.js";

/** One clause on its own. In a long statement, its tables hold only what it and the clauses near it can reach. */
export interface Turn {
  clause: Clause;
  before: Table;
  after: Table;
  changes: readonly Change[];
  conflicts: readonly Conflict[];
}

const SHORT_RUN = 32;
const PARTS = 8;

/** Lower-case names. */
interface Reach {
  mentioned: Set<string>;
  /** Columns that are dropped, renamed or redefined. */
  rewritten: Set<string>;
  /** Columns that a new foreign key needs an index on. */
  referring: Set<string>;
}

function reachOf(clauses: readonly Clause[], tokens: readonly Token[]): Reach {
  const reach: Reach = { mentioned: new Set([EXPRESSION_STEM]), rewritten: new Set(), referring: new Set() };
  for (const clause of clauses) {
    for (const { text } of tokensIn(tokens, clause)) reach.mentioned.add(text.toLowerCase());
    if (clause.kind === "drop-column" || clause.kind === "rename-column" || clause.kind === "change-column")
      reach.rewritten.add(clause.name.toLowerCase());
    else if (clause.kind === "add-constraint" && clause.constraint.kind === "foreign-key")
      for (const name of clause.constraint.columns) reach.referring.add(name.toLowerCase());
  }
  return reach;
}

const holdsAny = (names: ReadonlySet<string>, some: readonly string[] | undefined): boolean =>
  names.size > 0 && some !== undefined && some.some((name) => names.has(name.toLowerCase()));

function reachesIndex({ mentioned, rewritten, referring }: Reach, index: Index): boolean {
  const columns = columnsOf(index);
  return (
    isPrimary(index) ||
    holdsAny(mentioned, [index.name, index.name.replace(/_\d+$/, "")]) ||
    holdsAny(index.implicit ? mentioned : referring, columns) ||
    holdsAny(rewritten, columns) ||
    index.parts.some((part) => holdsAny(rewritten, part.expression?.uses))
  );
}

/** An index that loses a column may come to stand in for a foreign key's own, so each of the two brings the other. */
function splitIndexes(indexes: readonly Index[], reach: Reach): [Index[], Index[]] {
  const reached = new Set(indexes.filter((index) => reachesIndex(reach, index)));
  const columnsIn = (some: readonly Index[]): Set<string> =>
    new Set(some.flatMap(columnsOf).map((name) => name.toLowerCase()));
  const indexed = columnsIn([...reached]);
  for (const index of indexes) if (index.implicit && holdsAny(indexed, columnsOf(index))) reached.add(index);
  const referring = columnsIn([...reached].filter((index) => index.implicit));
  return partition(indexes, (index) => reached.has(index) || holdsAny(referring, columnsOf(index)));
}

/** The latest of the others is within reach too, since the next generated name follows it. */
function splitConstraints<Item>(constraints: Constraints<Item>, isReached: (item: Item) => boolean): [Item[], Item[]] {
  const latest = constraints.latestOf(constraints.all().filter((item) => !isReached(item)));
  return partition(constraints.all(), (item) => item === latest || isReached(item));
}

function split(table: Table, reach: Reach): { near: TableParts; far: TableParts } {
  const { mentioned, rewritten } = reach;
  const keyColumns = new Set(primaryKeyOf(table)?.parts.map((part) => part.column?.toLowerCase()));
  const columns = partition(
    table.columns,
    ({ key, generated }) => mentioned.has(key) || keyColumns.has(key) || holdsAny(rewritten, generated?.uses),
  );
  const indexes = splitIndexes(table.indexes, reach);
  const foreignKeys = splitConstraints(
    foreignKeysOf(table),
    (key) => mentioned.has(key.name.toLowerCase()) || holdsAny(rewritten, key.columns),
  );
  const checks = splitConstraints(checksOf(table), (name) => mentioned.has(name.toLowerCase()));
  const side = (at: 0 | 1): TableParts => ({
    columns: columns[at],
    indexes: indexes[at],
    foreignKeys: foreignKeys[at],
    checks: checks[at],
  });
  return { near: side(0), far: side(1) };
}

const joined = (table: Table, far: TableParts): Table =>
  rebuilt(table, table, {
    columns: far.columns.concat(table.columns),
    indexes: far.indexes.concat(table.indexes),
    foreignKeys: far.foreignKeys.concat(table.foreignKeys),
    checks: far.checks.concat(table.checks),
  });

const reachesAll = ({ kind }: Clause): boolean => kind === "convert" || kind === "rename-table";

/**
 * For a target that runs an ALTER's clauses one after another. A whole table for each clause would cost their product,
 * so a long run is cut up, and each stretch gets the part of the table that it can reach. The parts lose their order.
 */
export function applyInTurn(
  start: Table,
  all: readonly Clause[],
  tokens: readonly Token[],
  context: AlterContext,
  shortRun = SHORT_RUN,
): Turn[] {
  const turns: Turn[] = [];

  function applyOne(before: Table, clause: Clause): Table {
    const { table, changes, conflicts } = alterTable(before, [clause], context);
    turns.push({ clause, before, after: table, changes, conflicts });
    return table;
  }

  function applyToPart(table: Table, clauses: readonly Clause[]): Table {
    if (clauses.some(reachesAll)) return applyRun(table, clauses);
    const { near, far } = split(table, reachOf(clauses, tokens));
    return joined(applyRun(rebuilt(table, table, near), clauses), far);
  }

  function applyRun(table: Table, clauses: readonly Clause[]): Table {
    if (clauses.length <= shortRun) return clauses.reduce(applyOne, table);
    const size = Math.ceil(clauses.length / PARTS);
    let result = table;
    for (let at = 0; at < clauses.length; at += size) result = applyToPart(result, clauses.slice(at, at + size));
    return result;
  }

  applyRun(start, all);
  return turns;
}
