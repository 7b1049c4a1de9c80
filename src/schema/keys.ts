import type { Span } from "../base/source.js";
import type { Clause, Constraint, ForeignKeyDefinition, IndexDefinition, KeyPart } from "../sql/ast.js";
import { NameSet, nameKey, sameName } from "../sql/names.js";
import { printTokens } from "../sql/print.js";
import { namesIn } from "../sql/token.js";
import type { Recorder } from "./change.js";
import type { ResolvedColumns } from "./columns.js";
import { Constraints, INFIXES } from "./constraints.js";
import { fitted, withNames, withoutRedundant, withVisibility } from "./indexes.js";
import {
  type Check,
  type Column,
  type ForeignKey,
  findColumn,
  findPrimaryKey,
  type Index,
  type IndexPart,
  indexColumns,
  isPrimary,
  type TableParts,
} from "./table.js";

export interface Addition {
  constraint: Constraint;
  /** Undefined in CREATE TABLE. */
  clause: Clause | undefined;
}

type ClauseWith<Kind> = Extract<Clause, { kind: Kind }>;
type KeyDrop = ClauseWith<"drop-index" | "drop-constraint">;
type IndexAlteration = ClauseWith<"rename-index" | "index-visibility">;

const dropsKey = (clause: Clause): clause is KeyDrop =>
  clause.kind === "drop-index" || clause.kind === "drop-constraint";

const altersIndex = (clause: Clause): clause is IndexAlteration =>
  clause.kind === "rename-index" || clause.kind === "index-visibility";

type Resolved = Pick<ResolvedColumns, "columns" | "fates">;

/** Resolves one statement's indexes and constraints: first every drop and rename, then the additions in written order. */
export function resolveKeys(
  recorder: Recorder,
  resolved: Resolved,
  clauses: readonly Clause[],
  additions: readonly Addition[],
): TableParts {
  return new KeyResolver(recorder, resolved).resolve(clauses, additions);
}

class KeyResolver {
  private indexes: Index[];
  private readonly foreignKeys: Constraints<ForeignKey>;
  private readonly checks: Constraints<Check>;

  private readonly drops: { span: Span; name: string; before: Index | undefined }[] = [];
  private readonly added = new Map<Index, Addition>();

  private primarySpan: Span | undefined;

  constructor(
    private readonly recorder: Recorder,
    private readonly resolved: Resolved,
  ) {
    const { indexes, foreignKeys, checks } = recorder.before;
    this.indexes = [...indexes];
    this.foreignKeys = new Constraints(foreignKeys.map((key) => [key.name, key]));
    this.checks = new Constraints(checks.map((check) => [check.name, check]));
  }

  resolve(clauses: readonly Clause[], additions: readonly Addition[]): TableParts {
    this.drop(clauses.filter(dropsKey));
    this.renameIndexes(clauses.filter(altersIndex));
    this.followColumns(clauses);
    for (const addition of additions) this.add(addition);
    this.dropRedundant();
    this.nameAdded();
    this.recordDrops();
    this.recordAdded();
    if (this.primarySpan) this.recordPrimaryKey(this.primarySpan);
    return {
      columns: this.withKeyColumnsRequired(),
      indexes: this.indexes,
      foreignKeys: [...this.foreignKeys.values()],
      checks: [...this.checks.values()],
    };
  }

  private drop(clauses: readonly KeyDrop[]): void {
    for (const clause of clauses) {
      const { name } = clause;
      const before = this.findIndex(name);
      const isKey = sameName(name, "PRIMARY") || before?.type === "unique";
      if (clause.kind === "drop-constraint" && this.dropConstraint(clause, isKey)) continue;
      if (!before && !this.recorder.missing(clause, "index", name)) continue;
      this.indexes = this.indexes.filter((index) => index !== before);
      if (sameName(name, "PRIMARY")) this.primarySpan ??= clause;
      else this.drops.push({ span: clause, name, before });
    }
  }

  private findIndex(name: string): Index | undefined {
    return this.indexes.find((index) => sameName(index.name, name));
  }

  /** Returns false where the clause means the primary or unique key of that name. */
  private dropConstraint(clause: ClauseWith<"drop-constraint">, isKey: boolean): boolean {
    const { name, of } = clause;
    const wasForeignKey = of !== "check" && this.foreignKeys.delete(name);
    const wasCheck = of !== "foreign-key" && this.checks.delete(name);
    const found = wasForeignKey || wasCheck;
    if (!found && of === "any" && isKey) return false;
    if (found || this.recorder.missing(clause, "constraint", name))
      this.recorder.record(clause, { kind: "other", label: "DROP CONSTRAINT" });
    return true;
  }

  private renameIndexes(clauses: readonly IndexAlteration[]): void {
    const renamed = new Map<Index, ClauseWith<"rename-index">>();
    for (const clause of clauses) {
      const index = this.findIndex(clause.name);
      if (!index) this.recorder.missing(clause, "index", clause.name);
      else if (clause.kind === "rename-index") renamed.set(index, clause);
      else this.indexes = this.indexes.with(this.indexes.indexOf(index), withVisibility(index, clause.invisible));
      this.recorder.record(clause, { kind: "alter-index", name: clause.name });
    }
    for (const clause of renamed.values()) {
      const holder = this.findIndex(clause.to);
      if (holder && !renamed.has(holder)) this.recorder.exists(clause, "index", clause.to);
    }
    this.indexes = this.indexes.map((index) => {
      const name = renamed.get(index)?.to;
      return name === undefined ? index : { ...index, name, implicit: false };
    });
  }

  private nameAfter(name: string): string | undefined {
    const { fates } = this.resolved;
    return fates.has(name) ? fates.get(name) : name;
  }

  /** A renamed column keeps its keys. A dropped one leaves them, and an index with no column left goes too. */
  private followColumns(clauses: readonly Clause[]): void {
    const { fates } = this.resolved;
    for (const key of this.foreignKeys.values())
      this.foreignKeys.set(key.name, { ...key, columns: key.columns.map((name) => this.nameAfter(name) ?? name) });
    const isAdded = (name: string): boolean =>
      clauses.some((clause) => clause.kind === "add-column" && sameName(clause.column.name, name));
    this.indexes = this.indexes.flatMap((index) => {
      if (!index.parts.some((part) => part.column !== undefined && fates.has(part.column))) return index;
      const lost = indexColumns(index).find((name) => this.nameAfter(name) === undefined);
      const cause = clauses.find((clause) => clause.kind === "drop-column" && sameName(clause.name, lost));
      if (cause && index.type === "primary") this.primarySpan ??= cause;
      else if (cause && index.type === "unique") this.drops.push({ span: cause, name: index.name, before: index });
      const parts = index.parts.flatMap((part) => {
        if (part.column === undefined) return part;
        const column = this.findHeir(part.column, isAdded(part.column));
        return column === undefined ? [] : fitted({ ...part, column }, findColumn(this.resolved, column));
      });
      return parts.length > 0 ? { ...index, parts } : [];
    });
  }

  /** An index finds its column by name, so a new column takes the place of one that gave the name up. */
  private findHeir(name: string, isAddedAgain: boolean): string | undefined {
    const fate = this.nameAfter(name);
    if (sameName(name, fate)) return fate;
    const { columns } = this.resolved;
    const renamed = findColumn(this.resolved, fate);
    const added = isAddedAgain ? findColumn(this.resolved, name) : undefined;
    const comesFirst = added && (!renamed || columns.indexOf(added) < columns.indexOf(renamed));
    return (comesFirst ? added : renamed)?.name ?? fate;
  }

  private partFrom({ column, expression, prefix, descending }: KeyPart, clause: Clause | undefined): IndexPart {
    const found = findColumn(this.resolved, column);
    if (column !== undefined && !found && clause) this.recorder.missing(clause, "column", column);
    const read = expression && { sql: printTokens(expression), uses: namesIn(expression) };
    return fitted({ column: found?.name ?? column, expression: read, prefix, descending }, found);
  }

  private add(addition: Addition): void {
    const { constraint, clause } = addition;
    if (constraint.kind === "index") this.addIndex(constraint, addition);
    else if (constraint.kind === "foreign-key") this.addForeignKey(constraint, addition);
    else {
      const name = constraint.name ?? this.checks.nextName(this.recorder.before.name + INFIXES.check);
      if (this.checks.has(name)) this.recorder.exists(clause, "constraint", name);
      else this.checks.set(name, { name, uses: namesIn(constraint.expression) });
      if (clause) this.recorder.record(constraint, { kind: "other", label: "ADD CHECK" });
    }
  }

  private addIndex(definition: IndexDefinition, addition: Addition): void {
    const { type, nonclustered } = definition;
    const name = type === "primary" ? "PRIMARY" : (definition.name ?? "");
    if (definition.ifNotExists && this.findIndex(name)) return;
    const parts = definition.parts.map((part) => this.partFrom(part, addition.clause));
    this.push({ name, type, parts, options: printTokens(definition.options), implicit: false, nonclustered }, addition);
    if (type === "primary") this.primarySpan ??= addition.clause;
  }

  private addForeignKey(definition: ForeignKeyDefinition, addition: Addition): void {
    const { parent, parentColumns, cascade, actions } = definition;
    const { before } = this.recorder;
    const oldNames = before.foreignKeys.map((key) => key.name);
    const name = definition.name ?? this.foreignKeys.nextName(before.name + INFIXES.foreignKey, oldNames);
    if (this.foreignKeys.has(name)) {
      if (!definition.ifNotExists) this.recorder.exists(addition.clause, "constraint", name);
      return;
    }
    const parts = definition.columns.map((column) =>
      this.partFrom({ column, expression: undefined, prefix: undefined, descending: false }, addition.clause),
    );
    const indexName = definition.name ?? definition.indexName ?? "";
    const index: Index = { name: indexName, type: "index", parts, options: "", implicit: true, nonclustered: false };
    const after = {
      name,
      isNamed: definition.name !== undefined,
      columns: indexColumns(index),
      parent,
      parentColumns,
      cascade,
      actions,
    };
    this.push(index, addition);
    this.foreignKeys.set(name, after);
    this.recorder.record(addition.clause ?? definition, { kind: "add-foreign-key", after });
  }

  private push(index: Index, addition: Addition): void {
    this.indexes.push(index);
    this.added.set(index, addition);
  }

  private dropRedundant(): void {
    this.indexes = withoutRedundant(this.indexes, (index) => {
      const written = this.added.get(index)?.constraint;
      return written?.kind === "index" ? written.parts : index.parts;
    });
  }

  private nameAdded(): void {
    this.indexes = withNames(this.indexes, (index) =>
      this.recorder.exists(this.added.get(index)?.clause, "index", index.name),
    );
  }

  /** Equal for an old index and one that carries it on. */
  private outline(index: Index, isOld: boolean): string {
    const columns = indexColumns(index).map((name) => nameKey((isOld ? this.nameAfter(name) : name) ?? ""));
    return JSON.stringify([index.type, columns]);
  }

  private recordDrops(): void {
    for (const { span, name, before } of this.drops) {
      const after = before && this.indexes.find((index) => this.outline(index, false) === this.outline(before, true));
      this.recorder.record(span, { kind: "drop-index", name, before, after });
    }
  }

  private recordAdded(): void {
    this.added.forEach(({ clause }, after) => {
      if (clause && !after.implicit && !isPrimary(after)) this.recorder.record(clause, { kind: "add-index", after });
    });
  }

  private recordPrimaryKey(span: Span): void {
    const before = findPrimaryKey(this.recorder.before);
    const after = this.indexes.find(isPrimary);
    this.recorder.record(
      span,
      before && after && this.outline(before, true) === this.outline(after, false)
        ? { kind: "alter-index", name: "PRIMARY" }
        : { kind: "primary-key", before: before && indexColumns(before), after: after && indexColumns(after) },
    );
  }

  private withKeyColumnsRequired(): Column[] {
    const primary = this.indexes.find(isPrimary);
    const required = new NameSet(primary && indexColumns(primary));
    return this.resolved.columns.map((column) =>
      column.nullable && required.has(column.name) ? { ...column, nullable: false } : column,
    );
  }
}
