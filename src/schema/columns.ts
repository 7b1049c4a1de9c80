import type { Clause, Collated, ColumnDefinition, Constraint } from "../sql/ast.js";
import { NameMap, nameKey, sameName } from "../sql/names.js";
import { printTokens } from "../sql/print.js";
import { fingerprint, namesIn, type Token, unwrapped } from "../sql/token.js";
import type { Recorder } from "./change.js";
import { NO_CHARSET, resolveCollated } from "./charset.js";
import { isGuess, typeGuess } from "./guesses.js";
import { type Column, findColumn } from "./table.js";
import { bytesPerCharacter, hasCharset, isLob, lobHolding, maxLength, resolveType, sameType } from "./types.js";

function defaultText(tokens: Token[] | undefined): string | undefined {
  // DEFAULT 0 and DEFAULT '0' are one default, and DEFAULT NULL is none.
  const only = tokens?.length === 1 ? tokens[0] : undefined;
  if (only?.kind === "string" || only?.kind === "number") return only.text;
  return tokens && only?.key !== "NULL" ? fingerprint(tokens) : undefined;
}

const defaultSql = (tokens: Token[] | undefined): string | undefined =>
  tokens && tokens[0]?.key !== "NULL" ? printTokens(tokens) : undefined;

type AttributeClause = Extract<Clause, { kind: "column-default" | "column-visibility" }>;

function withAttribute(column: Column, clause: AttributeClause): Column {
  const { attributes } = column;
  if (clause.kind === "column-visibility")
    return { ...column, attributes: { ...attributes, invisible: clause.invisible } };
  return {
    ...column,
    default: defaultText(clause.default),
    attributes: {
      ...attributes,
      default: defaultSql(clause.default),
      isDefaultDropped: clause.default === undefined,
      isPartial: attributes.isPartial || clause.isPartial,
    },
  };
}

const isPrimaryKey = (constraint: Constraint): boolean => constraint.kind === "index" && constraint.type === "primary";

export function columnFrom(definition: ColumnDefinition, inherited: Collated): Column {
  const collated = hasCharset(definition.type) ? resolveCollated(definition, inherited) : NO_CHARSET;
  const type = resolveType(definition.type, collated.charset);
  const { charset, collation } = hasCharset(type) ? collated : NO_CHARSET;
  const { generated, open } = definition;
  const writtenNull = definition.isNotNullImplied ? undefined : definition.nullable;
  return {
    name: definition.name,
    key: nameKey(definition.name),
    type,
    doubtful: open !== undefined && open.fact !== "collation",
    charset,
    collation: definition.binaryCollation && !definition.collation ? `${charset ?? "utf8mb4"}_bin` : collation,
    nullable: definition.nullable ?? true,
    default: defaultText(definition.default),
    autoIncrement: definition.autoIncrement,
    generated: generated && {
      expression: fingerprint(unwrapped(generated.expression)),
      stored: generated.stored,
      uses: namesIn(generated.expression),
    },
    attributes: {
      default: defaultSql(definition.default),
      isDefaultDropped: false,
      onUpdate: definition.onUpdate && printTokens(definition.onUpdate),
      comment: definition.comment || undefined,
      srid: definition.srid,
      invisible: definition.visibility === "INVISIBLE",
      isBoolean: definition.typeWord === "BOOL" || definition.typeWord === "BOOLEAN",
      isPartial: definition.isPartial || open !== undefined,
      open,
      wording: {
        typeWord: definition.typeWord,
        allowsNull: definition.constraints.some(isPrimaryKey) ? false : writtenNull,
        namesCharset: (definition.charset ?? definition.collation) !== undefined,
        isBinary: definition.binaryCollation,
      },
    },
  };
}

export interface ResolvedColumns {
  columns: Column[];
  /** By old name: the new name of each column that the statement names, or undefined if it is dropped. */
  fates: NameMap<string | undefined>;
  /** Clauses that a guard turned off. */
  skipped: Set<Clause>;
}

type Rewriting = Extract<Clause, { kind: "drop-column" | "change-column" | "rename-column" }>;

type Placed = Extract<Clause, { kind: "add-column" | "change-column" }>;

/**
 * As MySQL does it: DROP, CHANGE and RENAME all name the old table's columns. Then new and moved columns are placed in
 * written order, by their new names.
 */
export class ColumnResolver {
  private readonly fates: ResolvedColumns["fates"] = new NameMap();
  private readonly skipped = new Set<Clause>();
  /** What takes an old column's place. */
  private readonly replacements = new Map<Column, Column | undefined>();
  /** The columns that clauses add or move. */
  private readonly arrivals = new Map<Clause, Column>();

  constructor(
    private readonly recorder: Recorder,
    private readonly inherited: Collated,
  ) {}

  resolve(clauses: readonly Clause[]): ResolvedColumns {
    const { recorder, replacements, fates, skipped } = this;
    for (const clause of clauses) {
      if (clause.kind === "column-default" || clause.kind === "column-visibility") this.setAttribute(clause);
      else if (clause.kind === "drop-column" || clause.kind === "change-column" || clause.kind === "rename-column")
        this.replace(clause);
    }
    for (const clause of clauses) {
      if (clause.kind === "add-column") this.add(clause);
      else if (clause.kind === "change-column") this.takeName(clause, clause.column.name);
      else if (clause.kind === "rename-column") this.takeName(clause, clause.to);
    }
    const columns = recorder.before.columns.flatMap((old) =>
      replacements.has(old) ? (replacements.get(old) ?? []) : old,
    );
    for (const clause of clauses) {
      if (clause.kind === "add-column" || clause.kind === "change-column") this.place(clause, columns);
    }
    return { columns, fates, skipped };
  }

  private setAttribute(clause: AttributeClause): void {
    const { recorder, replacements } = this;
    const before = findColumn(recorder.before, clause.name);
    if (!before) recorder.missing(clause, "column", clause.name);
    else if (!replacements.has(before)) replacements.set(before, withAttribute(before, clause));
    recorder.record(clause, { kind: "column-attribute", name: clause.name });
  }

  private replace(clause: Rewriting): void {
    const { recorder } = this;
    const before = findColumn(recorder.before, clause.name);
    if (!before && !recorder.missing(clause, "column", clause.name)) {
      this.skipped.add(clause);
      return;
    }
    const after = rewrite(recorder, clause, before, this.inherited);
    if (before) this.replacements.set(before, after);
    if (after && clause.kind === "change-column" && (clause.position || !before)) this.arrivals.set(clause, after);
    this.fates.set(clause.name, clause.kind === "rename-column" ? clause.to : after?.name);
  }

  /** The old column that keeps this name. */
  private findHolder(name: string): Column | undefined {
    const keepsName = !this.fates.has(name) || sameName(this.fates.get(name), name);
    return keepsName ? findColumn(this.recorder.before, name) : undefined;
  }

  private add(clause: Extract<Clause, { kind: "add-column" }>): void {
    const { recorder, replacements } = this;
    const holder = this.findHolder(clause.column.name);
    if (holder && clause.ifNotExists) {
      this.skipped.add(clause);
      return;
    }
    const after = columnFrom(clause.column, this.inherited);
    recorder.record(clause, { kind: "add-column", after, duplicate: holder !== undefined });
    if (!holder) {
      this.arrivals.set(clause, after);
      return;
    }
    recorder.exists(clause, "column", after.name);
    const old = replacements.has(holder) ? replacements.get(holder) : holder;
    if (old && !sameType(old.type, after.type)) replacements.set(holder, { ...old, doubtful: true });
  }

  private takeName(clause: Rewriting, name: string): void {
    const holder = sameName(name, clause.name) || this.skipped.has(clause) ? undefined : this.findHolder(name);
    if (!holder) return;
    this.recorder.exists(clause, "column", name);
    this.replacements.set(holder, undefined);
  }

  /** Without a position, a column goes last. */
  private place(clause: Placed, columns: Column[]): void {
    const column = this.arrivals.get(clause);
    if (!column) return;
    if (columns.includes(column)) columns.splice(columns.indexOf(column), 1);
    const { position } = clause;
    let at = position ? 0 : columns.length;
    if (position && "after" in position) {
      const anchor = findColumn({ columns }, position.after);
      if (!anchor) this.recorder.missing(clause, "column", position.after);
      at = anchor ? columns.indexOf(anchor) + 1 : columns.length;
    }
    columns.splice(at, 0, column);
  }
}

/** A stand-in would look like a change. The review says what the unknown fact could decide. */
function withOldFacts(column: Column, before: Column | undefined): Column {
  const fact = column.attributes.open?.fact;
  if (!before || !fact) return column;
  const { type, charset, collation } = before;
  if (fact === "length") return type.name === column.type.name ? { ...column, type } : column;
  if (fact === "collation") return hasCharset(type) ? { ...column, charset, collation } : column;
  return { ...column, type, charset, collation };
}

function rewrite(
  recorder: Recorder,
  clause: Rewriting,
  before: Column | undefined,
  inherited: Collated,
): Column | undefined {
  const name = before?.name ?? clause.name;
  if (clause.kind === "drop-column") {
    recorder.record(clause, { kind: "drop-column", name, before });
    return undefined;
  }
  const to = clause.kind === "rename-column" ? clause.to : clause.column.name;
  // MODIFY with another letter case respells the column in MySQL, but nobody means it as a rename.
  const renames = !sameName(to, name) || (to !== name && clause.name !== to);
  if (renames) recorder.record(clause, { kind: "rename-column", name, to, before });
  if (clause.kind === "rename-column") return before && { ...before, name: to, key: nameKey(to) };
  const after = withOldFacts(columnFrom(clause.column, inherited), before);
  // If the guarded change before it did not run, this one is no mere repetition.
  const isGuessed = before && isGuess(recorder.before, typeGuess(name)) && sameType(before.type, after.type);
  recorder.record(clause, {
    kind: "modify-column",
    name,
    before: isGuessed ? { ...before, doubtful: true } : before,
    after,
    keyword: clause.keyword,
  });
  return after;
}

/** `CONVERT TO CHARACTER SET` keeps each column's length in characters, which can take a larger TEXT type. */
export function converted(column: Column, to: Collated, resize: boolean): Column {
  if (!hasCharset(column.type)) return column;
  const characters = Math.floor(maxLength(column.type) / bytesPerCharacter(column.charset));
  const bytes = characters * bytesPerCharacter(to.charset);
  const type = resolveType(resize && isLob(column.type) ? lobHolding(column.type, bytes) : column.type, to.charset);
  return { ...column, type, ...(hasCharset(type) ? to : NO_CHARSET) };
}
