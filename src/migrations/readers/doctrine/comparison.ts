// What DBAL sends when it has compared a table with what the migration made of it.

import { unique, wordSet } from "../../../base/collections.js";
import { code, spaced } from "../../../base/text.js";
import { findColumn } from "../../../schema/table.js";
import { sameName, sameNames } from "../../../sql/names.js";
import { Arguments } from "../../code/call.js";
import { lossNote } from "../../sending/losses.js";
import type { Sender, Site, SqlPiece } from "../../sending/sender.js";
import { CLAUSE, type ColumnSpec, columnSql, keySql, optionsSql } from "../../sending/specs.js";
import { within } from "../../sending/unknown.js";
import { type DraftColumn, unlessNotKnown } from "./column.js";
import {
  covers,
  type DraftIndex,
  type DraftKey,
  draftOfIndex,
  draftOfKey,
  generatedName,
  keySpec,
  sameIndex,
  sameKey,
} from "./keys.js";
import { type Addition, pairUp, type Removal } from "./parts.js";
import type { DoctrineSettings } from "./settings.js";
import { type DraftTable, PRIMARY } from "./table.js";
import { areAlike, writeColumn } from "./types.js";

const TABLE_OPTIONS = wordSet("charset collate collation engine comment row_format auto_increment");

type Pair<Part> = [Addition<Part>, Removal];

const isSure = (pair: Pair<unknown>): boolean => pair.every(({ site }) => !site.conditional);

/** The additions and removals that are yet to be explained. */
class Unpaired<Part> {
  added: Addition<Part>[];
  removed: Removal[];

  constructor(parts: { added: Addition<Part>[]; removed: Removal[] }) {
    this.added = [...parts.added];
    this.removed = [...parts.removed];
  }

  /** Takes out the pairs that match. One that rests on a condition may be no pair, so its halves stay too. */
  take(matches: (part: Part, removal: Removal) => boolean): Pair<Part>[] {
    const pairs = pairUp(this.added, this.removed, matches);
    const taken = new Set(pairs.filter(isSure).flat());
    this.added = this.added.filter((one) => !taken.has(one));
    this.removed = this.removed.filter((one) => !taken.has(one));
    return pairs;
  }
}

const siteOf = (pair: Pair<unknown>): Site => ({ ...pair[0].site, conditional: !isSure(pair) });

export class Comparison {
  constructor(
    private readonly table: DraftTable,
    private readonly sender: Sender,
    private readonly settings: DoctrineSettings,
  ) {}

  private alterAt(site: Site, clauses: string | string[]): void {
    this.sender.resume(site, () => this.sender.alter(this.table.name, clauses));
  }

  /** Gives nothing, and reports it, if the column is not known. */
  private piece(site: Site, print: () => SqlPiece | undefined): SqlPiece[] {
    const pieces: SqlPiece[] = [];
    this.sender.resume(site, () => pieces.push(...[within(this.table.name, print) ?? []].flat()));
    return pieces;
  }

  private written(column: DraftColumn): ColumnSpec {
    return writeColumn(column.name, column.after(), this.settings);
  }

  /** Before version 4, DBAL lists the columns of the primary key first, and then those of foreign keys. */
  private newColumns(): Addition<DraftColumn>[] {
    const { columns, indexes, keys } = this.table;
    if (this.settings.version.isAtLeast("4")) return columns.added;
    const among = (names: readonly string[] = []): Addition<DraftColumn>[] =>
      columns.added.filter(({ part }) => names.some((name) => sameName(name, part.name)));
    const foreign = keys.added.flatMap(({ part }) => part.columns);
    return unique([...among(indexes.addition(PRIMARY)?.part.columns), ...among(foreign), ...columns.added]);
  }

  /** DBAL adds an index for each new foreign key that no other serves. */
  private newIndexes(): Addition<DraftIndex>[] {
    const { indexes, keys, before, name } = this.table;
    const kept = before.indexes.filter((index) => !indexes.removal(index.name)).map(draftOfIndex);
    const all = [...indexes.added];
    for (const { part: key, site } of keys.added) {
      const { columns } = key;
      if (![...kept, ...all.map(({ part }) => part)].some((index) => covers(index, columns)))
        all.push({ part: { name: generatedName("idx", name, columns), kind: "index", columns, lengths: [] }, site });
    }
    return all;
  }

  create(): void {
    const { table, sender, settings } = this;
    const options = Arguments.from(settings.tableOptions)
      .with(new Arguments(table.options))
      .requireKnown(TABLE_OPTIONS);
    const hasOwnCharset =
      table.options.has("charset") && !table.options.has("collation") && !table.options.has("collate");
    const elements = [
      ...this.newColumns().flatMap(({ part, site }) =>
        this.piece(site, () => sender.piece(columnSql(this.written(part)))),
      ),
      ...this.newIndexes().map(({ part, site }) => ({ sql: keySql(keySpec(part)), site })),
    ];
    const tail = optionsSql({
      engine: options.maybeText("engine"),
      charset: options.maybeText("charset"),
      collation: hasOwnCharset ? undefined : (options.maybeText("collate") ?? options.maybeText("collation")),
      comment: options.remark("comment"),
    });
    sender.createTable(table.name, elements, tail);
  }

  addForeignKeys(keys: readonly Addition<DraftKey>[] = this.table.keys.added): void {
    for (const { part, site } of keys) this.alterAt(site, CLAUSE.addForeignKey(part));
  }

  private change(from: string, column: DraftColumn, why?: string): SqlPiece {
    const spec = this.written(column);
    const asked = {
      type: column.hasSet("type", "length", "precision", "scale", "fixed", "unsigned"),
      otherType: false,
      nullable: true,
      default: column.hasSet("default"),
    };
    const loss = lossNote(findColumn(this.table.before, from), spec, "DBAL restates a column in its own types", asked);
    return this.sender.piece(
      CLAUSE.change(from, spec),
      spaced(why, loss && this.settings.version.qualify(loss)) || undefined,
    );
  }

  private changeIfUnlike(old: DraftColumn, column: DraftColumn): SqlPiece | undefined {
    return areAlike(old.before(), column.after(), this.settings) ? undefined : this.change(old.name, column);
  }

  /** Whether DBAL takes an added and a dropped column for one. If that is not known, it is reported. */
  private isRename(column: DraftColumn, { name, site }: Removal): boolean {
    const { table, sender, settings } = this;
    if (sameName(column.name, name)) return false;
    const answer = unlessNotKnown(() => areAlike(table.existing(name).before(), column.after(), settings));
    const detail = `DBAL renames ${code(name)} to ${code(column.name)} if the two are alike, and that is not known`;
    if (answer === undefined) sender.unread({ cause: "call", detail, onlyTable: table.name }, site);
    return answer === true;
  }

  private columnPieces(): SqlPiece[] {
    const { table, sender } = this;
    const edited = [...table.touched.values()].filter(
      ({ isEdited, name }) => isEdited && table.columns.removal(name)?.site.conditional !== false,
    );
    const columns = new Unpaired({ added: this.newColumns(), removed: table.columns.removed });
    const named = columns.take((column, { name }) => sameName(column.formerName ?? "", name));
    const replaced = columns.take((column, { name }) => sameName(column.name, name));
    const renamed = columns.take((column, removal) => !column.formerName && this.isRename(column, removal));
    const changing = (pairs: Pair<DraftColumn>[], print: (from: string, column: DraftColumn) => SqlPiece | undefined) =>
      pairs.flatMap((pair) => this.piece(siteOf(pair), () => print(pair[1].name, pair[0].part)));
    const why = "DBAL takes a dropped and an added column of one definition for a rename.";
    return [
      ...columns.added.flatMap(({ part, site }) =>
        this.piece(site, () => sender.piece(CLAUSE.add(this.written(part)))),
      ),
      ...columns.removed.map(({ name, site }) => ({ sql: CLAUSE.drop(name), site })),
      ...edited.flatMap((column) => this.piece(column.site, () => this.changeIfUnlike(column, column))),
      ...changing(replaced, (from, column) => this.changeIfUnlike(table.existing(from), column)),
      ...changing(named, (from, column) => this.change(from, column)),
      ...changing(renamed, (from, column) => this.change(from, column, why)),
    ];
  }

  /** MySQL drops no primary key that has `AUTO_INCREMENT`, so DBAL takes that off first. */
  private dropIndex({ name, site }: Removal): void {
    const { table, sender, settings } = this;
    const isPrimary = sameName(name, PRIMARY);
    sender.resume(site, () => {
      for (const serial of table.before.columns.filter(({ autoIncrement }) => isPrimary && autoIncrement)) {
        const options = table.existing(serial.name).before().with({ autoincrement: false });
        sender.alter(table.name, CLAUSE.modify(writeColumn(serial.name, options, settings)));
      }
      if (isPrimary) sender.alter(table.name, CLAUSE.dropPrimaryKey());
      else sender.dropIndex(table.name, name);
    });
  }

  alter(): void {
    const { table, sender } = this;
    const { before } = table;
    const oldIndex = ({ name }: Removal): DraftIndex[] =>
      before.indexes.filter((one) => sameName(one.name, name)).map(draftOfIndex);
    const isAlike = (index: DraftIndex, removal: Removal): boolean =>
      oldIndex(removal).some((old) => sameIndex(old, index));

    const keys = new Unpaired(table.keys);
    keys.take((key, { name }) =>
      before.foreignKeys.some((old) => sameName(old.name, name) && sameKey(draftOfKey(old), key)),
    );
    const indexes = new Unpaired({ added: this.newIndexes(), removed: table.indexes.removed });
    indexes.take((index, removal) => sameName(index.name, removal.name) && isAlike(index, removal));
    const renamed = indexes.take(isAlike).filter(isSure);
    const isSwap = (index: DraftIndex, removal: Removal): boolean =>
      !sameName(index.name, removal.name) &&
      oldIndex(removal).some((old) => old.kind !== "primary" && sameNames(old.columns, index.columns));
    const swapped = indexes.take(isSwap).filter(isSure);
    // A table's first primary key comes with its columns.
    const firstKey = indexes.added.filter(({ part }) => part.kind === "primary" && !table.indexes.removal(PRIMARY));

    for (const [{ part, site }, { name }] of swapped)
      this.alterAt(site, [CLAUSE.dropIndex(name), CLAUSE.addKey(keySpec(part))]);
    for (const { name, site } of keys.removed) this.alterAt(site, CLAUSE.dropForeignKey(name));
    for (const removal of indexes.removed) this.dropIndex(removal);
    sender.alter(table.name, [
      ...this.columnPieces(),
      ...firstKey.map(({ part, site }) => ({ sql: CLAUSE.addKey(keySpec(part)), site })),
    ]);
    this.addForeignKeys(keys.added);
    for (const { part, site } of indexes.added.filter((one) => !firstKey.includes(one)))
      if (part.kind === "primary") this.alterAt(site, CLAUSE.addKey(keySpec(part)));
      else sender.resume(site, () => sender.createIndex(table.name, keySpec(part)));
    for (const [{ part, site }, { name }] of renamed) this.alterAt(site, CLAUSE.renameIndex(name, part.name));
  }
}
