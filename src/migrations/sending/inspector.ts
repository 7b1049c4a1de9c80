import type { Answer } from "../../base/answer.js";
import { sameItems } from "../../base/collections.js";
import { isGuess, PRESENCE, typeGuess } from "../../schema/guesses.js";
import {
  type Column,
  type ForeignKey,
  findColumn,
  type Index,
  indexColumns,
  type SchemaView,
  type Table,
} from "../../schema/table.js";
import type { QualifiedName } from "../../sql/ast.js";
import { NameSet, nameKey, sameName } from "../../sql/names.js";

export type TablePart = "columns" | "indexes" | "foreignKeys";

/** Answers a migration's questions about the schema, as far as the history shows it. Undefined is "either way". */
export class Inspector {
  /** How many the migration has asked. An answer may rule code out. */
  questions = 0;
  private readonly askedFor = new NameSet();
  private askedForAll = false;

  constructor(private readonly schema: SchemaView) {}

  /** Whether the migration has asked for a table that no migration made, in a history that accounts for all that it touches. */
  isMissing(name: QualifiedName): boolean {
    const isAsked = this.askedForAll || this.askedFor.has(name.name);
    return (
      isAsked &&
      !this.schema.isPartial &&
      this.schema.tables().length > 0 &&
      this.schema.lookUp(name).presence === "assumed"
    );
  }

  get hasOpenQuestions(): boolean {
    return this.askedForAll || this.askedFor.size > 0;
  }

  table(name: string): Table {
    const [table = "", database] = name.split(".").reverse();
    return this.schema.lookUp({ database, name: table });
  }

  column(table: string, name: string): Column | undefined {
    return findColumn(this.table(table), name);
  }

  hasTable(name: string): Answer {
    const table = this.table(name);
    this.questions++;
    if (isGuess(table, PRESENCE)) return undefined;
    if (table.presence !== "assumed") return table.presence !== "dropped";
    // A package or the tool itself may have made it.
    this.askedFor.add(table.name);
    return undefined;
  }

  private has(tableName: string, name: string, isListed: (table: Table) => boolean): Answer {
    const table = this.table(tableName);
    if (this.hasTable(tableName) === false) return false;
    return isGuess(table, name) ? undefined : isListed(table) ? true : table.complete ? false : undefined;
  }

  hasColumn(table: string, name: string): Answer {
    return this.column(table, name)?.doubtful
      ? undefined
      : this.has(table, name, (found) => findColumn(found, name) !== undefined);
  }

  /** By its name, or by its columns. */
  hasIndex(table: string, index: string | readonly string[]): Answer {
    if (typeof index === "string")
      return this.has(table, index, ({ indexes }) => indexes.some(({ name }) => sameName(name, index)));
    const [found] = this.indexesOn(table, index);
    return this.has(table, found?.name ?? "\0", () => found !== undefined);
  }

  hasForeignKey(table: string, matches: (key: ForeignKey) => boolean): Answer {
    const key = this.table(table).foreignKeys.find(matches);
    return this.has(table, key?.name ?? "\0", () => key !== undefined);
  }

  indexesOn(table: string, columns: readonly string[]): Index[] {
    return this.table(table).indexes.filter((index) =>
      sameItems(indexColumns(index).map(nameKey), columns.map(nameKey)),
    );
  }

  foreignKeysOn(table: string, column: string): ForeignKey[] {
    return this.table(table).foreignKeys.filter(({ columns }) => columns.some((name) => sameName(name, column)));
  }

  foreignKeysTo(table: string): { child: string; key: ForeignKey }[] {
    const { name } = this.table(table);
    return this.schema
      .tables()
      .flatMap((child) =>
        child.foreignKeys
          .filter(({ parent }) => sameName(parent.name, name))
          .map((key) => ({ child: child.name, key })),
      );
  }

  /** The parts of a table that are not only guessed, and whether it may have more. */
  list<Kind extends TablePart>(name: string, kind: Kind): { sure: Table[Kind][number][]; isWhole: boolean } {
    const table = this.table(name);
    this.questions++;
    return {
      sure: table[kind].filter((part) => !isGuess(table, part.name)),
      isWhole: table.complete && table.guessed.every((guess) => guess === PRESENCE || guess.startsWith(typeGuess(""))),
    };
  }

  /** There may always be more. */
  tableNames(): string[] {
    this.questions++;
    this.askedForAll = true;
    return this.schema.tables().flatMap((table) => (isGuess(table, PRESENCE) ? [] : table.name));
  }
}
