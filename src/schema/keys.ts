import { append, sameItems } from "../collections.js";
import type { Clause, Constraint, ForeignKeyDefinition, IndexDefinition, KeyPart } from "../sql/ast.js";
import { printTokens } from "../sql/print.js";
import type { Span } from "../sql/source.js";
import type { Ledger } from "./change.js";
import { namesIn, type ResolvedColumns } from "./columns.js";
import {
  type Column,
  columnsOf,
  type ForeignKey,
  type Index,
  type IndexPart,
  primaryKeyOf,
  sameName,
  type TableParts,
} from "./table.js";
import { familyOf, isLob } from "./types.js";

export interface Addition {
  constraint: Constraint;
  /** Undefined in CREATE TABLE. */
  clause: Clause | undefined;
}

type IndexAlteration = Extract<Clause, { kind: "rename-index" | "index-visibility" }>;

const altersIndex = (clause: Clause): clause is IndexAlteration =>
  clause.kind === "rename-index" || clause.kind === "index-visibility";

/** Resolves one statement's indexes and constraints: first every drop and rename, then the additions in written order. */
export class KeyResolver {
  private indexes: Index[];
  private foreignKeys: ForeignKey[];
  private checks: string[];
  private readonly drops: { span: Span; name: string; before: Index | undefined }[] = [];
  private readonly added = new Map<Index, Addition>();
  private primarySpan: Span | undefined;

  constructor(
    private readonly ledger: Ledger,
    private readonly resolved: Pick<ResolvedColumns, "columns" | "fates">,
  ) {
    this.indexes = ledger.before.indexes.slice();
    this.foreignKeys = ledger.before.foreignKeys.slice();
    this.checks = ledger.before.checks.slice();
  }

  resolve(clauses: readonly Clause[], additions: readonly Addition[]): TableParts {
    for (const clause of clauses) {
      if (clause.kind === "drop-index") this.dropIndex(clause, clause.name);
      else if (clause.kind === "drop-constraint") this.dropConstraint(clause);
    }
    if (clauses.some(altersIndex)) this.renameIndexes(clauses.filter(altersIndex));
    if (this.resolved.fates.size > 0) this.followColumns(clauses);
    for (const addition of additions) this.add(addition);
    if (this.indexes.some((index) => index.implicit)) this.dropRedundant();
    this.nameAdded();
    this.recordIndexChanges();
    const { indexes, foreignKeys, checks } = this;
    return { columns: this.withKeyColumnsRequired(), indexes, foreignKeys, checks };
  }

  private dropIndex(clause: Clause, name: string): void {
    const before = this.indexes.find((index) => sameName(index.name, name));
    if (!before && !this.ledger.missing(clause, "index", name)) return;
    this.indexes = this.indexes.filter((index) => index !== before);
    if (sameName(name, "PRIMARY")) this.primarySpan ??= clause;
    else this.drops.push({ span: clause, name, before });
  }

  private dropConstraint(clause: Extract<Clause, { kind: "drop-constraint" }>): void {
    const { name, of } = clause;
    const before = this.foreignKeys.length + this.checks.length;
    if (of !== "check") this.foreignKeys = this.foreignKeys.filter((key) => !sameName(key.name, name));
    if (of !== "foreign-key") this.checks = this.checks.filter((check) => !sameName(check, name));
    const found = this.foreignKeys.length + this.checks.length < before;
    const isKey =
      sameName(name, "PRIMARY") || this.indexes.some((index) => index.type === "unique" && sameName(index.name, name));
    if (!found && of === "any" && isKey) this.dropIndex(clause, name);
    else if (found || this.ledger.missing(clause, "constraint", name)) {
      this.ledger.record(clause, { kind: "other", label: "DROP CONSTRAINT" });
    }
  }

  private renameIndexes(clauses: readonly IndexAlteration[]): void {
    const renamed = new Map<Index, Extract<Clause, { kind: "rename-index" }>>();
    for (const clause of clauses) {
      const index = this.indexes.find((other) => sameName(other.name, clause.name));
      if (!index) this.ledger.missing(clause, "index", clause.name);
      else if (clause.kind === "rename-index") renamed.set(index, clause);
      this.ledger.record(clause, { kind: "alter-index", name: clause.name });
    }
    if (renamed.size === 0) return;
    for (const clause of renamed.values()) {
      const taken = this.indexes.some((index) => !renamed.has(index) && sameName(index.name, clause.to));
      if (taken) this.ledger.exists(clause, "index", clause.to);
    }
    this.indexes = this.indexes.map((index) => {
      const name = renamed.get(index)?.to;
      return name === undefined ? index : { ...index, name, implicit: false };
    });
  }

  /** A renamed column keeps its keys. A dropped one leaves them, and an index with no column left goes too. */
  private followColumns(clauses: readonly Clause[]): void {
    const { fates } = this.resolved;
    const fateOf = (name: string): string | undefined =>
      fates.has(name.toLowerCase()) ? fates.get(name.toLowerCase()) : name;
    this.foreignKeys = this.foreignKeys.map((key) => ({
      ...key,
      columns: key.columns.map((name) => fateOf(name) ?? name),
    }));
    this.indexes = this.indexes.flatMap((index) => {
      if (!index.parts.some((part) => part.column !== undefined && fates.has(part.column.toLowerCase()))) return index;
      const lost = columnsOf(index).find((name) => fateOf(name) === undefined);
      const cause = lost && clauses.find((clause) => clause.kind === "drop-column" && sameName(clause.name, lost));
      if (cause && index.type === "primary") this.primarySpan ??= cause;
      else if (cause && index.type === "unique") this.drops.push({ span: cause, name: index.name, before: index });
      const parts = index.parts.flatMap((part) => {
        const column = part.column === undefined ? undefined : this.heirOf(part.column, fateOf(part.column), clauses);
        return part.column === undefined ? part : column === undefined ? [] : this.fitted({ ...part, column });
      });
      return parts.length > 0 ? { ...index, parts } : [];
    });
  }

  /** An index finds its column by name, so a new column takes the place of one that gave the name up. */
  private heirOf(name: string, fate: string | undefined, clauses: readonly Clause[]): string | undefined {
    if (sameName(name, fate)) return fate;
    const isAdded = clauses.some((clause) => clause.kind === "add-column" && sameName(clause.column.name, name));
    return (
      this.resolved.columns.find((column) => sameName(column.name, fate) || (isAdded && sameName(column.name, name)))
        ?.name ?? fate
    );
  }

  private column(name: string | undefined): Column | undefined {
    const key = name?.toLowerCase();
    return this.resolved.columns.find((column) => column.key === key);
  }

  /** A prefix that is as long as the column, or on a column that is no string, is no prefix. */
  private fitted(part: IndexPart): IndexPart {
    const type = part.prefix === undefined ? undefined : this.column(part.column)?.type;
    if (!type || isLob(type)) return part;
    const isString = familyOf(type) === "text" || familyOf(type) === "binary";
    return isString && (part.prefix ?? 0) < (type.length ?? 0) ? part : { ...part, prefix: undefined };
  }

  private partFrom({ column, expression, prefix, descending }: KeyPart, clause: Clause | undefined): IndexPart {
    const found = this.column(column);
    if (column !== undefined && !found && clause) this.ledger.missing(clause, "column", column);
    return this.fitted({
      column: found?.name ?? column,
      expression: expression && { sql: printTokens(expression), uses: namesIn(expression) },
      prefix,
      descending,
    });
  }

  private add(addition: Addition): void {
    const { constraint, clause } = addition;
    if (constraint.kind === "index") this.addIndex(constraint, addition);
    else if (constraint.kind === "foreign-key") this.addForeignKey(constraint, addition);
    else {
      const name = constraint.name ?? this.nextName("chk", this.checks);
      if (this.checks.some((check) => sameName(check, name))) this.ledger.exists(clause, "constraint", name);
      else this.checks.push(name);
      if (clause) this.ledger.record(constraint, { kind: "other", label: "ADD CHECK" });
    }
  }

  private addIndex(definition: IndexDefinition, addition: Addition): void {
    const { type, nonclustered } = definition;
    const name = type === "primary" ? "PRIMARY" : (definition.name ?? "");
    if (definition.ifNotExists && this.indexes.some((index) => sameName(index.name, name))) return;
    const parts = definition.parts.map((part) => this.partFrom(part, addition.clause));
    const index = { name, type, parts, options: printTokens(definition.options), implicit: false, nonclustered };
    this.indexes.push(index);
    this.added.set(index, addition);
    if (type === "primary") this.primarySpan ??= addition.clause;
  }

  private addForeignKey(definition: ForeignKeyDefinition, addition: Addition): void {
    const { parent, cascade } = definition;
    const name =
      definition.name ??
      this.nextName(
        "ibfk",
        [...this.ledger.before.foreignKeys, ...this.foreignKeys].map((key) => key.name),
      );
    if (this.foreignKeys.some((key) => sameName(key.name, name))) {
      if (!definition.ifNotExists) this.ledger.exists(addition.clause, "constraint", name);
      return;
    }
    const parts = definition.columns.map((column) =>
      this.partFrom({ column, expression: undefined, prefix: undefined, descending: false }, addition.clause),
    );
    const indexName = definition.name ?? definition.indexName ?? "";
    const index: Index = { name: indexName, type: "index", parts, options: "", implicit: true, nonclustered: false };
    const after = { name, columns: columnsOf(index), parent, cascade };
    this.indexes.push(index);
    this.added.set(index, addition);
    this.foreignKeys.push(after);
    this.ledger.record(addition.clause ?? definition, { kind: "add-foreign-key", after });
  }

  /** `orders_ibfk_3` follows the highest such number in use. */
  private nextName(infix: string, names: readonly string[]): string {
    const prefix = `${this.ledger.before.name}_${infix}_`;
    const numbers = names.map((name) => (name.startsWith(prefix) ? Number(name.slice(prefix.length)) || 0 : 0));
    return prefix + (numbers.reduce((a, b) => Math.max(a, b), 0) + 1);
  }

  /** Only indexes that start with the same column can stand in for each other. */
  private dropRedundant(): void {
    const keptByColumn = new Map<string | undefined, Index[]>();
    const dropped = new Set<Index>();
    for (const index of this.indexes) {
      const column = index.parts[0]?.column?.toLowerCase();
      const rival = keptByColumn
        .get(column)
        ?.find((other) => !dropped.has(other) && (this.serves(other, index) || this.serves(index, other)));
      const loses = rival && (!rival.implicit || (index.implicit && index.parts.length < rival.parts.length));
      if (rival) dropped.add(loses ? index : rival);
      if (!loses) append(keptByColumn, column, index);
    }
    if (dropped.size > 0) this.indexes = this.indexes.filter((index) => !dropped.has(index));
  }

  /** Whether `index` can stand in for the implicit index `needed`. A new index is compared as it is written. */
  private serves(index: Index, needed: Index): boolean {
    if (!needed.implicit || index.type === "fulltext" || index.type === "spatial") return false;
    const written = this.added.get(index)?.constraint;
    const parts = written?.kind === "index" ? written.parts : index.parts;
    return needed.parts.every(({ column }, at) => {
      const part = parts[at];
      return part && sameName(column, part.column) && part.prefix === undefined && !part.descending;
    });
  }

  /** An unnamed index takes its first column's name, with `_2`, `_3`… if an earlier index has it. */
  private nameAdded(): void {
    const isTaken = (index: Index): boolean =>
      this.indexes.some((other) => other !== index && sameName(other.name, index.name));
    const [first] = this.added.keys();
    if (!first || (this.added.size === 1 && first.name !== "" && !isTaken(first))) return;
    const named = new Map<string, Index>();
    for (const index of this.indexes) {
      if (index.name === "") {
        const stem = index.parts[0]?.column ?? "functional_index";
        index.name = stem;
        for (let number = 2; named.has(index.name.toLowerCase()) || sameName(index.name, "PRIMARY"); number++) {
          index.name = `${stem}_${number}`;
        }
      }
      const key = index.name.toLowerCase();
      if (named.has(key)) this.ledger.exists(this.added.get(index)?.clause, "index", index.name);
      named.set(key, index);
    }
    if (named.size < this.indexes.length) this.indexes = [...named.values()];
  }

  private recordIndexChanges(): void {
    const { ledger } = this;
    const followed = (index: Index): (string | undefined)[] =>
      columnsOf(index).map((name) => {
        const key = name.toLowerCase();
        return this.resolved.fates.has(key) ? this.resolved.fates.get(key)?.toLowerCase() : key;
      });
    const continues = (before: Index, after: Index): boolean =>
      before.type === after.type &&
      sameItems(
        followed(before),
        columnsOf(after).map((name) => name.toLowerCase()),
      );
    for (const { span, name, before } of this.drops) {
      const after = before && this.indexes.find((index) => continues(before, index));
      ledger.record(span, { kind: "drop-index", name, before, after });
    }
    this.added.forEach(({ clause }, after) => {
      if (clause && !after.implicit && after.type !== "primary") ledger.record(clause, { kind: "add-index", after });
    });
    if (!this.primarySpan) return;
    const before = primaryKeyOf(ledger.before);
    const after = this.indexes.find((index) => index.type === "primary");
    if (before && after && continues(before, after))
      ledger.record(this.primarySpan, { kind: "alter-index", name: "PRIMARY" });
    else
      ledger.record(this.primarySpan, {
        kind: "primary-key",
        before: before && columnsOf(before),
        after: after && columnsOf(after),
      });
  }

  private withKeyColumnsRequired(): Column[] {
    const { columns } = this.resolved;
    for (const part of this.indexes.find((index) => index.type === "primary")?.parts ?? []) {
      const column = this.column(part.column);
      if (column?.nullable) columns[columns.indexOf(column)] = { ...column, nullable: false };
    }
    return columns;
  }
}
