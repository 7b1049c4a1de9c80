import { append, NONE } from "../collections.js";
import type { Collated, QualifiedName } from "../sql/ast.js";
import { doubted, emptyTable, exists, mayBeSameDatabase, sameName, type Table } from "./table.js";

/** The tables under each name that a stretch of statements touched. */
export type Patch = Map<string, readonly Table[]>;

/** The schema as the migrations so far have left it. */
export class Catalog {
  /** Databases' default character sets, by lower-case name. The empty name is the connection's own. */
  readonly databases = new Map<string, Collated>();
  private hasGaps = false;
  private readonly byName = new Map<string, readonly Table[]>();
  private readonly mentioned = new Set<string>();
  /** The names that may still have a table with something certain about it. */
  private readonly certain = new Set<string>();
  private journal: [key: string, previous: readonly Table[]][] | undefined;

  private readonly postponed = new Map<string, (() => void)[]>();
  private isCatchingUp = false;

  get isEmpty(): boolean {
    return this.byName.size === 0;
  }

  /** Whether something has shown that there are tables, or changes, which the history does not hold. */
  get partial(): boolean {
    this.catchUp();
    return this.hasGaps;
  }

  markPartial(): void {
    this.hasGaps = true;
  }

  /** `work` changes only tables of this name. It runs before the next answer that could depend on it. */
  postpone(name: string, work: () => void): void {
    append(this.postponed, name.toLowerCase(), work);
  }

  /** Does the postponed work for these lower-case names. It belongs to the past, so no `tryOut` undoes it. */
  catchUp(keys: Iterable<string> = this.postponed.keys()): void {
    if (this.isCatchingUp) return;
    const { journal } = this;
    this.journal = undefined;
    this.isCatchingUp = true;
    for (const key of keys) {
      for (const work of this.postponed.get(key) ?? []) work();
      this.postponed.delete(key);
    }
    this.isCatchingUp = false;
    this.journal = journal;
  }

  /** An exact match first, then one that ignores case or leaves a database open. */
  find({ database, name }: QualifiedName): Table | undefined {
    let best: Table | undefined;
    let bestScore = -1;
    for (const table of this.named(name.toLowerCase())) {
      if (!mayBeSameDatabase(table.database, database)) continue;
      const score =
        (exists(table) ? 4 : 0) + (table.name === name ? 2 : 0) + (sameName(table.database, database) ? 1 : 0);
      if (score > bestScore) {
        best = table;
        bestScore = score;
      }
    }
    return best;
  }

  /** A table that no migration created is taken to exist, with unknown columns. */
  lookUp(name: QualifiedName): Table {
    return this.find(name) ?? emptyTable(name, "assumed");
  }

  tables(): Table[] {
    this.catchUp();
    return [...this.byName.values()].flat().filter(exists);
  }

  put(table: Table): void {
    const key = table.name.toLowerCase();
    const others = this.named(key).filter(
      (other) => !sameName(other.database, table.database) || (other.name !== table.name && exists(other)),
    );
    this.set(key, [...others, table]);
  }

  drop(table: Table): void {
    this.put(emptyTable(table, "dropped"));
  }

  mention(name: string): void {
    this.mentioned.add(name.toLowerCase());
  }

  wasNamed(name: QualifiedName): boolean {
    if (this.find(name)) return true;
    this.catchUp();
    return this.mentioned.has(name.name.toLowerCase());
  }

  /** Something unread names these words. Returns whether any of them is a table. */
  doubt(words: Iterable<string>): boolean {
    let found = false;
    for (const word of words) {
      const key = word.toLowerCase();
      const tables = this.named(key);
      this.mentioned.add(key);
      if (tables.length === 0) continue;
      found = true;
      // What was dropped may be back.
      this.set(
        key,
        tables.map((table) => (table.presence === "dropped" ? emptyTable(table, "assumed") : doubted(table))),
      );
      this.certain.delete(key);
    }
    return found;
  }

  doubtAll(): void {
    this.catchUp();
    this.markPartial();
    this.doubt([...this.certain]);
  }

  /** Runs `work`, undoes what it did to the tables, and returns what it had made of them. */
  tryOut(work: () => void): Patch {
    const outer = this.journal;
    const journal: NonNullable<typeof outer> = [];
    this.journal = journal;
    work();
    const patch: Patch = new Map(journal.map(([key]) => [key, this.byName.get(key) ?? NONE]));
    this.journal = undefined;
    for (const [key, previous] of journal.reverse()) this.set(key, previous);
    this.journal = outer;
    return patch;
  }

  apply(patch: Patch): void {
    for (const [key, tables] of patch) this.set(key, tables);
  }

  private named(key: string): readonly Table[] {
    if (this.postponed.has(key)) this.catchUp([key]);
    return this.byName.get(key) ?? NONE;
  }

  private set(key: string, tables: readonly Table[]): void {
    this.journal?.push([key, this.byName.get(key) ?? NONE]);
    if (tables.length > 0) this.byName.set(key, tables);
    else this.byName.delete(key);
    this.certain.add(key);
  }
}
