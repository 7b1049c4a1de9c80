import { uniqueBy } from "../base/collections.js";
import type { Collated, QualifiedName } from "../sql/ast.js";
import { NameMap, NameSet, nameKey, sameName } from "../sql/names.js";
import { withPresence } from "./guesses.js";
import { resolveName } from "./identity.js";
import { doubted, emptyTable, exists, findColumn, type SchemaView, type Table } from "./table.js";

/** The tables under each name that a stretch of statements touched. */
export type Patch = NameMap<readonly Table[]>;

/** The schema as the migrations so far have left it. */
export class Catalog implements SchemaView {
  /** Databases' default character sets. The empty name is the connection's own. */
  readonly databases = new NameMap<Collated>();
  /** The names that tables have given up in a rename. A foreign key to such a name may now lead to another table. */
  readonly renamedAway = new NameSet();
  isPartial = false;
  private readonly byName = new NameMap<readonly Table[]>();
  private readonly mentioned = new NameSet();
  /** The names that may still have a table with something certain about it. */
  private readonly certain = new NameSet();
  private journal: [name: string, previous: readonly Table[]][] | undefined;

  /** A table that exists goes before a name that is known not to be one. */
  find(name: QualifiedName): Table | undefined {
    const namesakes = this.named(name.name);
    return resolveName(name, namesakes.filter(exists)) ?? resolveName(name, namesakes);
  }

  lookUp(name: QualifiedName): Table {
    return this.find(name) ?? emptyTable(name, "assumed");
  }

  tables(): Table[] {
    return [...this.byName.values()].flat().filter(exists);
  }

  put(table: Table): void {
    const others = this.named(table.name).filter(
      (other) => !sameName(other.database, table.database) || (other.name !== table.name && exists(other)),
    );
    this.set(table.name, [...others, table]);
  }

  /** Takes a table from a snapshot, unless a migration created it. What the migrations say of it goes first. */
  fillIn(table: Table): void {
    const known = this.find(table);
    if (known && known.presence !== "assumed") return;
    const columns = uniqueBy([...table.columns, ...(known?.columns ?? [])], ({ key }) => key);
    this.put({
      ...table,
      columns: columns.map((column) => findColumn(known, column.name) ?? column),
      indexes: uniqueBy([...(known?.indexes ?? []), ...table.indexes], ({ name }) => nameKey(name)),
    });
  }

  drop(table: Table, isGuessed = false): void {
    this.put(withPresence(emptyTable(table, "dropped"), isGuessed));
  }

  mention(name: string): void {
    this.mentioned.add(name);
  }

  wasNamed(name: QualifiedName): boolean {
    return this.find(name) !== undefined || this.mentioned.has(name.name);
  }

  /** Something unread names these words. Returns whether any of them is a table. */
  doubt(words: Iterable<string>): boolean {
    let found = false;
    for (const word of words) {
      const tables = this.named(word);
      this.mentioned.add(word);
      if (tables.length === 0) continue;
      found = true;
      // What was dropped may be back.
      this.set(
        word,
        tables.map((table) => (table.presence === "dropped" ? emptyTable(table, "assumed") : doubted(table))),
      );
      this.certain.delete(word);
    }
    return found;
  }

  doubtAll(): void {
    this.isPartial = true;
    this.doubt([...this.certain]);
  }

  /** Runs `work`, undoes what it did to the tables, and returns what it had made of them. */
  tryOut(work: () => void): Patch {
    const outer = this.journal;
    const journal: NonNullable<typeof outer> = [];
    this.journal = journal;
    work();
    const patch: Patch = new NameMap(journal.map(([name]) => [name, this.named(name)]));
    this.journal = undefined;
    for (const [name, previous] of journal.reverse()) this.set(name, previous);
    this.journal = outer;
    return patch;
  }

  apply(patch: Patch): void {
    for (const [name, tables] of patch) this.set(name, tables);
  }

  private named(name: string): readonly Table[] {
    return this.byName.get(name) ?? [];
  }

  private set(name: string, tables: readonly Table[]): void {
    this.journal?.push([name, this.named(name)]);
    if (tables.length > 0) this.byName.set(name, tables);
    else this.byName.delete(name);
    this.certain.add(name);
  }
}
