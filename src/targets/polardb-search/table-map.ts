import { append } from "../../collections.js";
import { mayBeSameDatabase } from "../../schema/table.js";
import type { QualifiedName } from "../../sql/ast.js";
import { escapeRegExp } from "../../text.js";

/** Values filed under table names, found again as the catalog would match the names. */
export class TableMap<Value> {
  private readonly byName = new Map<string, { database: string | undefined; value: Value }[]>();

  add({ database, name }: QualifiedName, value: Value): void {
    append(this.byName, name.toLowerCase(), { database, value });
  }

  set(name: QualifiedName, value: Value): void {
    this.delete(name);
    this.add(name, value);
  }

  delete({ database, name }: QualifiedName): void {
    const others = this.byName.get(name.toLowerCase())?.filter((entry) => !mayBeSameDatabase(entry.database, database));
    if (others) this.byName.set(name.toLowerCase(), others);
  }

  all({ database, name }: QualifiedName): Value[] {
    const key = name.toLowerCase();
    const entries = key.includes("${") ? this.matching(key) : this.byName.get(key);
    return entries?.filter((entry) => mayBeSameDatabase(entry.database, database)).map((entry) => entry.value) ?? [];
  }

  get(name: QualifiedName): Value | undefined {
    return this.byName
      .get(name.name.toLowerCase())
      ?.findLast((entry) => mayBeSameDatabase(entry.database, name.database))?.value;
  }

  clear(): void {
    if (this.byName.size > 0) this.byName.clear();
  }

  /** A placeholder in a name may stand for any text. */
  private matching(key: string): { database: string | undefined; value: Value }[] {
    const pattern = new RegExp(
      `^${key
        .split(/(?:\$\{[^}]*\})+/)
        .map(escapeRegExp)
        .join(".*")}$`,
    );
    return [...this.byName].flatMap(([name, entries]) => (pattern.test(name) ? entries : []));
  }
}
