import { groupBy } from "../collections.js";
import type { Clause, Constraint, ForeignKeyDefinition, IndexDefinition, KeyPart } from "../sql/ast.js";
import { printTokens } from "../sql/print.js";
import type { Span } from "../sql/source.js";
import type { Ledger } from "./change.js";
import { namesIn, type ResolvedColumns } from "./columns.js";
import { type Constraints, checksOf, foreignKeysOf } from "./constraints.js";
import { fitted, withNames, withoutRedundant } from "./indexes.js";
import {
  type Column,
  ColumnFinder,
  columnsOf,
  type ForeignKey,
  type Index,
  type IndexPart,
  isPrimary,
  primaryKeyOf,
  sameName,
  type TableParts,
} from "./table.js";

export interface Addition {
  constraint: Constraint;
  /** Undefined in CREATE TABLE. */
  clause: Clause | undefined;
}

type Of<Kind> = Extract<Clause, { kind: Kind }>;
type KeyDrop = Of<"drop-index" | "drop-constraint">;
type IndexAlteration = Of<"rename-index" | "index-visibility">;

const dropsKey = (clause: Clause): clause is KeyDrop =>
  clause.kind === "drop-index" || clause.kind === "drop-constraint";

const altersIndex = (clause: Clause): clause is IndexAlteration =>
  clause.kind === "rename-index" || clause.kind === "index-visibility";

const isImplicit = (index: Index): boolean => index.implicit;

const keyOf = ({ name }: { name: string }): string => name.toLowerCase();

type Resolved = Pick<ResolvedColumns, "columns" | "fates">;

const namesKey = (clause: Clause): boolean => dropsKey(clause) || altersIndex(clause);

/** Resolves one statement's indexes and constraints: first every drop and rename, then the additions in written order. */
export function resolveKeys(
  ledger: Ledger,
  resolved: Resolved,
  clauses: readonly Clause[],
  additions: readonly Addition[],
): TableParts {
  const { indexes, foreignKeys, checks } = ledger.before;
  // Any ALTER may drop a foreign key's own index.
  const mayChange = additions.length + resolved.fates.size > 0 || clauses.some(namesKey) || indexes.some(isImplicit);
  return mayChange
    ? new KeyResolver(ledger, resolved).resolve(clauses, additions)
    : { columns: resolved.columns, indexes, foreignKeys, checks };
}

class KeyResolver {
  private indexes: Index[];
  private readonly foreignKeys: Constraints<ForeignKey>;
  private readonly checks: Constraints<string>;
  private readonly columns: ColumnFinder;
  private readonly drops: { span: Span; name: string; before: Index | undefined }[] = [];
  private readonly added = new Map<Index, Addition>();
  /** The indexes' lower-case names, once an `IF NOT EXISTS` has asked. */
  private taken: Set<string> | undefined;
  private primarySpan: Span | undefined;

  constructor(
    private readonly ledger: Ledger,
    private readonly resolved: Resolved,
  ) {
    this.indexes = ledger.before.indexes.slice();
    this.foreignKeys = foreignKeysOf(ledger.before);
    this.checks = checksOf(ledger.before);
    this.columns = new ColumnFinder(resolved.columns);
  }

  resolve(clauses: readonly Clause[], additions: readonly Addition[]): TableParts {
    if (clauses.some(dropsKey)) this.drop(clauses.filter(dropsKey));
    if (clauses.some(altersIndex)) this.renameIndexes(clauses.filter(altersIndex));
    if (this.resolved.fates.size > 0) this.followColumns(clauses);
    for (const addition of additions) this.add(addition);
    if (this.indexes.some(isImplicit)) this.dropRedundant();
    if (this.added.size > 0) this.nameAdded();
    if (this.drops.length > 0) this.recordDrops();
    if (this.added.size > 0) this.recordAdded();
    if (this.primarySpan) this.recordPrimaryKey(this.primarySpan);
    return {
      columns: this.withKeyColumnsRequired(),
      indexes: this.indexes,
      foreignKeys: this.foreignKeys.all(),
      checks: this.checks.all(),
    };
  }

  private drop(clauses: readonly KeyDrop[]): void {
    const byName = groupBy(this.indexes, keyOf);
    const dropped = new Set<Index | undefined>();
    for (const clause of clauses) {
      const { name } = clause;
      const namesakes = byName.get(keyOf(clause)) ?? [];
      const isKey = sameName(name, "PRIMARY") || namesakes.some((index) => index.type === "unique");
      if (clause.kind === "drop-constraint" && this.dropConstraint(clause, isKey)) continue;
      const before = namesakes.shift();
      if (!before && !this.ledger.missing(clause, "index", name)) continue;
      dropped.add(before);
      if (sameName(name, "PRIMARY")) this.primarySpan ??= clause;
      else this.drops.push({ span: clause, name, before });
    }
    this.indexes = this.indexes.filter((index) => !dropped.has(index));
  }

  /** Returns false where the clause means the primary or unique key of that name. */
  private dropConstraint(clause: Of<"drop-constraint">, isKey: boolean): boolean {
    const { name, of } = clause;
    const wasForeignKey = of !== "check" && this.foreignKeys.delete(name);
    const wasCheck = of !== "foreign-key" && this.checks.delete(name);
    const found = wasForeignKey || wasCheck;
    if (!found && of === "any" && isKey) return false;
    if (found || this.ledger.missing(clause, "constraint", name))
      this.ledger.record(clause, { kind: "other", label: "DROP CONSTRAINT" });
    return true;
  }

  private renameIndexes(clauses: readonly IndexAlteration[]): void {
    const byName = groupBy(this.indexes, keyOf);
    const renamed = new Map<Index, Of<"rename-index">>();
    for (const clause of clauses) {
      const index = byName.get(keyOf(clause))?.[0];
      if (!index) this.ledger.missing(clause, "index", clause.name);
      else if (clause.kind === "rename-index") renamed.set(index, clause);
      this.ledger.record(clause, { kind: "alter-index", name: clause.name });
    }
    for (const clause of renamed.values()) {
      const isTaken = byName.get(clause.to.toLowerCase())?.some((index) => !renamed.has(index));
      if (isTaken) this.ledger.exists(clause, "index", clause.to);
    }
    this.indexes = this.indexes.map((index) => {
      const name = renamed.get(index)?.to;
      return name === undefined ? index : { ...index, name, implicit: false };
    });
  }

  private fateOf(name: string): string | undefined {
    const { fates } = this.resolved;
    return fates.has(name.toLowerCase()) ? fates.get(name.toLowerCase()) : name;
  }

  /** A renamed column keeps its keys. A dropped one leaves them, and an index with no column left goes too. */
  private followColumns(clauses: readonly Clause[]): void {
    const { fates } = this.resolved;
    this.foreignKeys.update((key) => ({ ...key, columns: key.columns.map((name) => this.fateOf(name) ?? name) }));
    const drops = groupBy(clauses, (clause) => clause.kind === "drop-column" && keyOf(clause));
    const additions = groupBy(clauses, (clause) => clause.kind === "add-column" && keyOf(clause.column));
    this.indexes = this.indexes.flatMap((index) => {
      if (!index.parts.some((part) => part.column !== undefined && fates.has(part.column.toLowerCase()))) return index;
      const lost = columnsOf(index).find((name) => this.fateOf(name) === undefined);
      const cause = lost && drops.get(lost.toLowerCase())?.[0];
      if (cause && index.type === "primary") this.primarySpan ??= cause;
      else if (cause && index.type === "unique") this.drops.push({ span: cause, name: index.name, before: index });
      const parts = index.parts.flatMap((part) => {
        if (part.column === undefined) return part;
        const column = this.heirOf(part.column, additions.has(part.column.toLowerCase()));
        return column === undefined ? [] : fitted({ ...part, column }, this.columns.find(column));
      });
      return parts.length > 0 ? { ...index, parts } : [];
    });
  }

  /** An index finds its column by name, so a new column takes the place of one that gave the name up. */
  private heirOf(name: string, isAddedAgain: boolean): string | undefined {
    const fate = this.fateOf(name);
    if (sameName(name, fate)) return fate;
    const { columns } = this.resolved;
    const renamed = this.columns.find(fate);
    const added = isAddedAgain ? this.columns.find(name) : undefined;
    const comesFirst = added && (!renamed || columns.indexOf(added) < columns.indexOf(renamed));
    return (comesFirst ? added : renamed)?.name ?? fate;
  }

  private partFrom({ column, expression, prefix, descending }: KeyPart, clause: Clause | undefined): IndexPart {
    const found = this.columns.find(column);
    if (column !== undefined && !found && clause) this.ledger.missing(clause, "column", column);
    const read = expression && { sql: printTokens(expression), uses: namesIn(expression) };
    return fitted({ column: found?.name ?? column, expression: read, prefix, descending }, found);
  }

  private add(addition: Addition): void {
    const { constraint, clause } = addition;
    if (constraint.kind === "index") this.addIndex(constraint, addition);
    else if (constraint.kind === "foreign-key") this.addForeignKey(constraint, addition);
    else {
      const name = constraint.name ?? this.checks.nextName();
      if (this.checks.has(name)) this.ledger.exists(clause, "constraint", name);
      else this.checks.add(name);
      if (clause) this.ledger.record(constraint, { kind: "other", label: "ADD CHECK" });
    }
  }

  private addIndex(definition: IndexDefinition, addition: Addition): void {
    const { type, nonclustered } = definition;
    const name = type === "primary" ? "PRIMARY" : (definition.name ?? "");
    if (definition.ifNotExists) {
      this.taken ??= new Set(this.indexes.map(keyOf));
      if (this.taken.has(name.toLowerCase())) return;
    }
    const parts = definition.parts.map((part) => this.partFrom(part, addition.clause));
    this.push({ name, type, parts, options: printTokens(definition.options), implicit: false, nonclustered }, addition);
    if (type === "primary") this.primarySpan ??= addition.clause;
  }

  private addForeignKey(definition: ForeignKeyDefinition, addition: Addition): void {
    const { parent, cascade } = definition;
    const name = definition.name ?? this.foreignKeys.nextName(this.ledger.before.foreignKeys);
    if (this.foreignKeys.has(name)) {
      if (!definition.ifNotExists) this.ledger.exists(addition.clause, "constraint", name);
      return;
    }
    const parts = definition.columns.map((column) =>
      this.partFrom({ column, expression: undefined, prefix: undefined, descending: false }, addition.clause),
    );
    const indexName = definition.name ?? definition.indexName ?? "";
    const index: Index = { name: indexName, type: "index", parts, options: "", implicit: true, nonclustered: false };
    const after = { name, columns: columnsOf(index), parent, cascade };
    this.push(index, addition);
    this.foreignKeys.add(after);
    this.ledger.record(addition.clause ?? definition, { kind: "add-foreign-key", after });
  }

  private push(index: Index, addition: Addition): void {
    this.indexes.push(index);
    this.added.set(index, addition);
    this.taken?.add(keyOf(index));
  }

  private dropRedundant(): void {
    this.indexes = withoutRedundant(this.indexes, (index) => {
      const written = this.added.get(index)?.constraint;
      return written?.kind === "index" ? written.parts : index.parts;
    });
  }

  private nameAdded(): void {
    const only = this.added.size === 1 ? this.added.keys().next().value : undefined;
    if (only?.name && !this.indexes.some((other) => other !== only && sameName(other.name, only.name))) return;
    this.indexes = withNames(this.indexes, (index) =>
      this.ledger.exists(this.added.get(index)?.clause, "index", index.name),
    );
  }

  /** Equal for an old index and one that carries it on. */
  private outline(index: Index, isOld: boolean): string {
    const columns = columnsOf(index).map((name) => (isOld ? this.fateOf(name) : name)?.toLowerCase());
    return JSON.stringify([index.type, columns]);
  }

  private recordDrops(): void {
    const left = groupBy(this.indexes, (index) => this.outline(index, false));
    for (const { span, name, before } of this.drops) {
      const after = before && left.get(this.outline(before, true))?.[0];
      this.ledger.record(span, { kind: "drop-index", name, before, after });
    }
  }

  private recordAdded(): void {
    this.added.forEach(({ clause }, after) => {
      if (clause && !after.implicit && !isPrimary(after)) this.ledger.record(clause, { kind: "add-index", after });
    });
  }

  private recordPrimaryKey(span: Span): void {
    const before = primaryKeyOf(this.ledger.before);
    const after = this.indexes.find(isPrimary);
    this.ledger.record(
      span,
      before && after && this.outline(before, true) === this.outline(after, false)
        ? { kind: "alter-index", name: "PRIMARY" }
        : { kind: "primary-key", before: before && columnsOf(before), after: after && columnsOf(after) },
    );
  }

  private withKeyColumnsRequired(): Column[] {
    const { columns } = this.resolved;
    this.indexes.find(isPrimary)?.parts.forEach((part) => {
      const column = this.columns.find(part.column);
      const at = column?.nullable ? columns.indexOf(column) : -1;
      if (column && at >= 0) columns[at] = { ...column, nullable: false };
    });
    return columns;
  }
}
