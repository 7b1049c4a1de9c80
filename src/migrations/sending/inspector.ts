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
import { Dict, type Truth, UNSURE, unsure, type Value } from "../code/values.js";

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

  /** A column whose definition can be restated. */
  knownColumn(table: string, name: string): Column | undefined {
    const column = this.column(table, name);
    return column?.doubtful ? undefined : column;
  }

  hasTable(name: string): Truth {
    const table = this.table(name);
    this.questions++;
    if (isGuess(table, PRESENCE)) return undefined;
    if (table.presence !== "assumed") return table.presence !== "dropped";
    // A package or the tool itself may have made it.
    this.askedFor.add(table.name);
    return undefined;
  }

  private has(tableName: string, name: string, isListed: (table: Table) => boolean): Truth {
    const table = this.table(tableName);
    if (this.hasTable(tableName) === false) return false;
    return isGuess(table, name) ? undefined : isListed(table) ? true : table.complete ? false : undefined;
  }

  hasColumn(table: string, name: string): Truth {
    return this.column(table, name)?.doubtful
      ? undefined
      : this.has(table, name, (found) => findColumn(found, name) !== undefined);
  }

  /** By its name, or by its columns. */
  hasIndex(table: string, index: string | readonly string[]): Truth {
    if (typeof index === "string")
      return this.has(table, index, ({ indexes }) => indexes.some(({ name }) => sameName(name, index)));
    return this.has(
      table,
      this.indexesOn(table, index)[0]?.name ?? "\0",
      () => this.indexesOn(table, index).length > 0,
    );
  }

  hasForeignKey(table: string, matches: (key: ForeignKey) => boolean): Truth {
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

  /** The parts of a table as a list for code. What is only guessed is left out, and the list then may have more. */
  list<Part extends { name: string }>(
    name: string,
    pick: (table: Table) => readonly Part[],
    describe: (part: Part) => Value,
  ): Value[] {
    const table = this.table(name);
    this.questions++;
    const sure = pick(table).filter((part) => !isGuess(table, part.name));
    const isWhole =
      table.complete && table.guessed.every((guess) => guess === PRESENCE || guess.startsWith(typeGuess("")));
    return unsure(sure.map(describe), isWhole ? undefined : "partial");
  }

  tableNames(): Value[] {
    this.questions++;
    this.askedForAll = true;
    const sure = this.schema.tables().filter((table) => !isGuess(table, PRESENCE));
    return unsure(
      sure.map(({ name }) => name),
      "partial",
    );
  }
}

/** What a tool tells of a column, an index or a key. It has more attributes than are given. */
export const described = (attributes: Record<string, Value>): Dict =>
  Object.assign(Dict.of(attributes), { isPartial: true });

/** A map from a list of pairs. */
export const toDict = (pairs: Value[]): Dict =>
  Object.assign(new Dict(pairs as [string, Value][]), { isPartial: UNSURE.has(pairs) });
