import { nameMatcher } from "../../../base/globs.js";
import type { Source } from "../../../base/source.js";
import type { QualifiedName } from "../../../sql/ast.js";
import { hasPlaceholder } from "../../../sql/names.js";

interface ListedTable {
  text: string;
  database: ((name: string) => boolean) | undefined;
  table: (name: string) => boolean;
}

/** The config's `tables`: those that views read whole, where the views' SQL is not at hand. */
export class ListedTables {
  private constructor(
    private readonly entries: readonly ListedTable[],
    readonly file: Source,
  ) {}

  static async from(patterns: readonly string[], file: Source): Promise<ListedTables> {
    const toEntry = async (text: string): Promise<ListedTable> => {
      const [table, database] = text.replaceAll("`", "").split(".").reverse();
      return {
        text,
        table: await nameMatcher(table || text),
        database: database ? await nameMatcher(database) : undefined,
      };
    };
    return new ListedTables(await Promise.all(patterns.map(toEntry)), file);
  }

  /** A name that is not known in full may be any. */
  has(table: QualifiedName): boolean {
    return this.entries.some((entry) => hasPlaceholder(table.name) || matches(entry, table));
  }

  hasAnyIn(database: string): boolean {
    return this.entries.some((entry) => entry.database?.(database) ?? true);
  }

  /** The entries that match none of these tables. */
  unmatched(tables: readonly QualifiedName[]): string[] {
    return this.entries.filter((entry) => !tables.some((table) => matches(entry, table))).map(({ text }) => text);
  }
}

const matches = (entry: ListedTable, { database, name }: QualifiedName): boolean =>
  entry.table(name) && (database === undefined || hasPlaceholder(database) || (entry.database?.(database) ?? true));
