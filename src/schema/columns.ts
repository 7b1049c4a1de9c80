import type { Clause, Collated, ColumnDefinition } from "../sql/ast.js";
import { closingParenthesis, fingerprint, isName, type Token } from "../sql/token.js";
import type { Ledger } from "./change.js";
import { resolveCollated } from "./charset.js";
import { type Placement, placed } from "./placement.js";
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
  const { before: table } = ledger;
  const fates: ResolvedColumns["fates"] = new Map();
  const skipped = new Set<Clause>();
  const replacements = new Map<Column, Column | undefined>();
  const moved = new Map<Clause, Column>();
  for (const clause of clauses) {
    if (clause.kind === "column-default" || clause.kind === "column-visibility") {
      const before = findColumn(table, clause.name);
      if (!before) ledger.missing(clause, "column", clause.name);
      else if (clause.kind === "column-default" && !replacements.has(before)) {
        replacements.set(before, { ...before, default: defaultOf(clause.default) });
      }
      ledger.record(clause, { kind: "column-attribute", name: clause.name });
    } else if (clause.kind === "drop-column" || clause.kind === "change-column" || clause.kind === "rename-column") {
      const before = findColumn(table, clause.name);
      if (!before && !ledger.missing(clause, "column", clause.name)) {
        skipped.add(clause);
        continue;
      }
      const after = rewrite(ledger, clause, before, inherited);
      if (before) replacements.set(before, after);
      if (after && clause.kind === "change-column" && (clause.position || !before)) moved.set(clause, after);
      fates.set(clause.name.toLowerCase(), clause.kind === "rename-column" ? clause.to : after?.name);
    }
  }

  /** The old column that keeps this name. */
  const holderOf = (name: string): Column | undefined => {
    const holder = findColumn(table, name);
    return holder && (!fates.has(holder.key) || fates.get(holder.key)?.toLowerCase() === holder.key)
      ? holder
      : undefined;
  };
  const placements: Placement[] = [];
  for (const clause of clauses) {
    if (clause.kind === "add-column") {
      const holder = holderOf(clause.column.name);
      if (holder && clause.ifNotExists) {
        skipped.add(clause);
        continue;
      }
      const after = columnFrom(clause.column, inherited);
      ledger.record(clause, { kind: "add-column", after, duplicate: holder !== undefined });
      if (!holder) placements.push({ clause, column: after });
      else {
        ledger.exists(clause, "column", after.name);
        const old = replacements.has(holder) ? replacements.get(holder) : holder;
        if (old && !sameType(old.type, after.type)) replacements.set(holder, { ...old, doubtful: true });
      }
    } else if (clause.kind === "change-column" || clause.kind === "rename-column") {
      const to = clause.kind === "rename-column" ? clause.to : clause.column.name;
      const renames = to.toLowerCase() !== clause.name.toLowerCase() && !skipped.has(clause);
      const holder = renames ? holderOf(to) : undefined;
      if (holder) {
        ledger.exists(clause, "column", to);
        replacements.set(holder, undefined);
      }
      const column = moved.get(clause);
      if (column && clause.kind === "change-column") placements.push({ clause, column });
    }
  }
  return { columns: placed(ledger, replaced(table.columns, replacements), placements), fates, skipped };
}

function replaced(old: readonly Column[], replacements: Map<Column, Column | undefined>): readonly Column[] {
  if (replacements.size === 0) return old;
  if (replacements.size > 8)
    return old.flatMap((column) => (replacements.has(column) ? (replacements.get(column) ?? []) : column));
  const columns = old.slice();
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

/** `CONVERT TO CHARACTER SET` keeps each column's length in characters, which can take a larger TEXT type. */
export function converted(column: Column, to: Collated, resize: boolean): Column {
  if (!hasCharset(column.type)) return column;
  const characters = Math.floor(capacityOf(column.type) / bytesPerCharacter(column.charset));
  const bytes = characters * bytesPerCharacter(to.charset);
  const type = resolveType(resize && isLob(column.type) ? lobHolding(column.type, bytes) : column.type, to.charset);
  return { ...column, type, ...(hasCharset(type) ? to : NO_CHARSET) };
}
