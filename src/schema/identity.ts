import { append } from "../base/collections.js";
import type { QualifiedName } from "../sql/ast.js";
import { hasPlaceholder, mayBeSameName, NameMap, NameSet, nameKey, sameName } from "../sql/names.js";

// A table is its database and its name. Whether letter case counts depends on the server, which no migration shows.

/** An unknown database stands for any. */
export const mayBeSameDatabase = (a: string | undefined, b: string | undefined): boolean =>
  a === undefined || b === undefined || sameName(a, b);

export const mayBeSameTable = (a: QualifiedName, b: QualifiedName): boolean =>
  sameName(a.name, b.name) && mayBeSameDatabase(a.database, b.database);

export const isSameTable = (a: QualifiedName, b: QualifiedName): boolean =>
  a.name === b.name && sameName(a.database, b.database);

/** Equal for two names exactly when `isSameTable` holds. */
export const tableKey = ({ database, name }: QualifiedName): string => `${nameKey(database ?? "")}\0${name}`;

/** What a written name means: the exact spelling first, else the only match that ignores case. */
export function resolveName<Item extends QualifiedName>(
  written: QualifiedName,
  items: readonly Item[],
): Item | undefined {
  const matches = items.filter((item) => mayBeSameTable(item, written));
  const spelledSo = matches.filter(({ name }) => name === written.name);
  if (spelledSo.length === 0) return matches.length === 1 ? matches[0] : undefined;
  return spelledSo.find((item) => isSameTable(item, written)) ?? spelledSo[0];
}

type Filed<Value> = QualifiedName & { value: Value };

/** One value for each table. */
export class TableMap<Value> {
  private readonly byName = new NameMap<Filed<Value>[]>();
  private readonly withPlaceholders = new NameSet();

  /** For a table that the catalog has resolved already. */
  get(table: QualifiedName): Value | undefined {
    return this.byName.get(table.name)?.find((entry) => isSameTable(entry, table))?.value;
  }

  /** For a name as it is written. */
  resolve(written: QualifiedName): Value | undefined {
    return resolveName(written, this.byName.get(written.name) ?? [])?.value;
  }

  /** The values of every table that a name may mean. */
  matching({ database, name }: QualifiedName): Value[] {
    const keys = hasPlaceholder(name) ? this.byName.keys() : new NameSet([name, ...this.withPlaceholders]);
    const entries = [...keys].filter((key) => mayBeSameName(key, name)).flatMap((key) => this.byName.get(key) ?? []);
    return entries.filter((entry) => mayBeSameDatabase(entry.database, database)).map(({ value }) => value);
  }

  set({ database, name }: QualifiedName, value: Value): void {
    this.delete({ database, name });
    append(this.byName, name, { database, name, value });
    if (hasPlaceholder(name)) this.withPlaceholders.add(name);
  }

  delete(table: QualifiedName): void {
    const others = this.byName.get(table.name)?.filter((entry) => !isSameTable(entry, table));
    if (others) this.byName.set(table.name, others);
  }

  clear(): void {
    this.byName.clear();
  }
}
