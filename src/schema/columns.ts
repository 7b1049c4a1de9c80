import type { Clause, Collated, ColumnDefinition, Position } from "../sql/ast.js";
import { closingParenthesis, fingerprint, isName, type Token } from "../sql/token.js";
import type { Ledger } from "./change.js";
import { resolveCollated } from "./charset.js";
import { type Column, findColumn } from "./table.js";
import { bytesPerCharacter, capacityOf, hasCharset, isLob, lobHolding, resolveType, sameType } from "./types.js";

const NO_CHARSET: Collated = { charset: undefined, collation: undefined };

/** The lower-case names that an expression may read. */
export const namesIn = (expression: readonly Token[]): string[] =>
  expression
    .filter((token, index) => isName(token) && expression[index + 1]?.key !== "(")
    .map((token) => token.text.toLowerCase());

function defaultOf(tokens: Token[] | undefined): string | undefined {
  // DEFAULT 0 and DEFAULT '0' are one default, and DEFAULT NULL is none.
  const only = tokens?.length === 1 ? tokens[0] : undefined;
  if (only?.kind === "string" || only?.kind === "number") return only.text;
  return tokens && only?.key !== "NULL" ? fingerprint(tokens) : undefined;
}

/** Dumps wrap the whole expression in one more pair of parentheses. */
const comparable = (expression: Token[]): string =>
  fingerprint(
    expression[0]?.key === "(" && closingParenthesis(expression, 0) === expression.length - 1
      ? expression.slice(1, -1)
      : expression,
  );

export function columnFrom(definition: ColumnDefinition, inherited: Collated): Column {
  const collated = hasCharset(definition.type) ? resolveCollated(definition, inherited) : NO_CHARSET;
  const type = resolveType(definition.type, collated.charset);
  const { charset, collation } = hasCharset(type) ? collated : NO_CHARSET;
  const { generated } = definition;
  return {
    name: definition.name,
    key: definition.name.toLowerCase(),
    type,
    doubtful: false,
    charset,
    collation: definition.binaryCollation && !definition.collation ? `${charset ?? "utf8mb4"}_bin` : collation,
    nullable: definition.nullable ?? true,
    default: defaultOf(definition.default),
    autoIncrement: definition.autoIncrement,
    generated: generated && {
      expression: comparable(generated.expression),
      stored: generated.stored,
      uses: namesIn(generated.expression),
    },
  };
}

export interface ResolvedColumns {
  columns: Column[];
  /** By old key: the new name of each column that the statement names, or undefined if it is dropped. */
  fates: Map<string, string | undefined>;
  /** Clauses that a guard turned off. */
  skipped: Set<Clause>;
}

type Rewriting = Extract<Clause, { kind: "drop-column" | "change-column" | "rename-column" }>;

/**
 * As MySQL does it: DROP, CHANGE and RENAME all name the old table's columns. Then new and moved columns are placed in
 * written order, by their new names.
 */
export function resolveColumns(ledger: Ledger, clauses: readonly Clause[], inherited: Collated): ResolvedColumns {
  const result: ResolvedColumns = { columns: ledger.before.columns.slice(), fates: new Map(), skipped: new Set() };
  const replacements = new Map<Column, Column | undefined>();
  const placed = new Map<Clause, Column>();
  for (const clause of clauses) {
    if (clause.kind === "column-default" || clause.kind === "column-visibility") {
      const before = findColumn(ledger.before, clause.name);
      if (!before) ledger.missing(clause, "column", clause.name);
      else if (clause.kind === "column-default" && !replacements.has(before)) {
        replacements.set(before, { ...before, default: defaultOf(clause.default) });
      }
      ledger.record(clause, { kind: "column-attribute", name: clause.name });
    } else if (clause.kind === "drop-column" || clause.kind === "change-column" || clause.kind === "rename-column") {
      const before = findColumn(ledger.before, clause.name);
      if (!before && !ledger.missing(clause, "column", clause.name)) {
        result.skipped.add(clause);
        continue;
      }
      const after = rewrite(ledger, clause, before, inherited);
      if (before) replacements.set(before, after);
      if (after && clause.kind === "change-column" && (clause.position || !before)) placed.set(clause, after);
      result.fates.set(clause.name.toLowerCase(), clause.kind === "rename-column" ? clause.to : after?.name);
    }
  }
  if (replacements.size > 0) result.columns = replaced(result.columns, replacements);
  const nameIsTaken = (name: string): boolean => {
    const holder = findColumn(ledger.before, name);
    return (
      holder !== undefined &&
      (!result.fates.has(holder.key) || result.fates.get(holder.key)?.toLowerCase() === holder.key)
    );
  };
  for (const clause of clauses) {
    if (clause.kind === "add-column") {
      const duplicate = nameIsTaken(clause.column.name);
      if (duplicate && clause.ifNotExists) result.skipped.add(clause);
      else add(ledger, result.columns, clause, columnFrom(clause.column, inherited), duplicate);
    } else if (clause.kind === "change-column" || clause.kind === "rename-column") {
      const to = clause.kind === "rename-column" ? clause.to : clause.column.name;
      const renames = to.toLowerCase() !== clause.name.toLowerCase() && !result.skipped.has(clause);
      const collides = renames && nameIsTaken(to);
      if (collides) {
        ledger.exists(clause, "column", to);
        const holder = findColumn(ledger.before, to);
        result.columns = result.columns.filter((column) => column !== holder);
      }
      const moved = placed.get(clause);
      if (moved && clause.kind === "change-column") place(ledger, result.columns, clause, moved, clause.position);
    }
  }
  return result;
}

function replaced(columns: Column[], replacements: Map<Column, Column | undefined>): Column[] {
  if (replacements.size > 8)
    return columns.flatMap((column) => (replacements.has(column) ? (replacements.get(column) ?? []) : column));
  for (const [before, after] of replacements) columns.splice(columns.indexOf(before), 1, ...(after ? [after] : []));
  return columns;
}

function rewrite(
  ledger: Ledger,
  clause: Rewriting,
  before: Column | undefined,
  inherited: Collated,
): Column | undefined {
  const name = before?.name ?? clause.name;
  if (clause.kind === "drop-column") {
    ledger.record(clause, { kind: "drop-column", name, before });
    return undefined;
  }
  const to = clause.kind === "rename-column" ? clause.to : clause.column.name;
  // MODIFY with another letter case respells the column in MySQL, but nobody means it as a rename.
  const renames = to.toLowerCase() !== name.toLowerCase() || (to !== name && clause.name !== to);
  if (renames) ledger.record(clause, { kind: "rename-column", name, to, before });
  if (clause.kind === "rename-column") return before && { ...before, name: to, key: to.toLowerCase() };
  const after = columnFrom(clause.column, inherited);
  ledger.record(clause, { kind: "modify-column", name, before, after });
  return after;
}

function add(
  ledger: Ledger,
  columns: Column[],
  clause: Clause & { position: Position },
  after: Column,
  duplicate: boolean,
): void {
  ledger.record(clause, { kind: "add-column", after, duplicate });
  if (!duplicate) {
    place(ledger, columns, clause, after, clause.position);
    return;
  }
  ledger.exists(clause, "column", after.name);
  const at = columns.findIndex((column) => column.key === after.key);
  const old = columns[at];
  if (old && !sameType(old.type, after.type)) columns[at] = { ...old, doubtful: true };
}

function place(ledger: Ledger, columns: Column[], clause: Clause, column: Column, position: Position): void {
  const current = clause.kind === "add-column" ? -1 : columns.indexOf(column);
  if (current >= 0) columns.splice(current, 1);
  let at = position ? 0 : columns.length;
  if (position && "after" in position) {
    const key = position.after.toLowerCase();
    at = columns.findIndex((other) => other.key === key) + 1;
    if (at === 0) ledger.missing(clause, "column", position.after);
    at ||= columns.length;
  }
  columns.splice(at, 0, column);
}

/** `CONVERT TO CHARACTER SET` keeps each column's length in characters, which can take a larger TEXT type. */
export function converted(column: Column, to: Collated, resize: boolean): Column {
  if (!hasCharset(column.type)) return column;
  const characters = Math.floor(capacityOf(column.type) / bytesPerCharacter(column.charset));
  const bytes = characters * bytesPerCharacter(to.charset);
  const type = resolveType(resize && isLob(column.type) ? lobHolding(column.type, bytes) : column.type, to.charset);
  return { ...column, type, ...(hasCharset(type) ? to : NO_CHARSET) };
}
