import { append } from "../collections.js";
import { type Column, type Index, type IndexPart, sameName } from "./table.js";
import { familyOf, isLob } from "./types.js";

// What MySQL does to a table's indexes without being told.

type WrittenPart = Pick<IndexPart, "column" | "prefix" | "descending">;

/** What an unnamed index on an expression is named after. */
export const EXPRESSION_STEM = "functional_index";

/** A prefix that is as long as the column, or on a column that is no string, is no prefix. */
export function fitted(part: IndexPart, column: Column | undefined): IndexPart {
  if (part.prefix === undefined || !column || isLob(column.type)) return part;
  const family = familyOf(column.type);
  const isPrefix = (family === "text" || family === "binary") && part.prefix < (column.type.length ?? 0);
  return isPrefix ? part : { ...part, prefix: undefined };
}

/** Drops each foreign key's own index that another can stand in for. A new index is compared as it is written. */
export function withoutRedundant(
  indexes: readonly Index[],
  partsOf: (index: Index) => readonly WrittenPart[],
): Index[] {
  const serves = (index: Index, needed: Index): boolean =>
    needed.implicit &&
    index.type !== "fulltext" &&
    index.type !== "spatial" &&
    needed.parts.every(({ column }, at) => {
      const part = partsOf(index)[at];
      return part && sameName(column, part.column) && part.prefix === undefined && !part.descending;
    });
  const keptByFirstColumn = new Map<string | undefined, Index[]>();
  const dropped = new Set<Index>();
  for (const index of indexes) {
    const column = index.parts[0]?.column?.toLowerCase();
    const kept = keptByFirstColumn.get(column);
    const rival = kept?.find((other) => serves(other, index) || serves(index, other));
    const loses = rival && (!rival.implicit || (index.implicit && index.parts.length < rival.parts.length));
    if (rival) dropped.add(loses ? index : rival);
    if (loses) continue;
    if (rival) kept?.splice(kept.indexOf(rival), 1);
    append(keptByFirstColumn, column, index);
  }
  return indexes.filter((index) => !dropped.has(index));
}

/** MySQL numbers no further. It gives every later index one name, so a table cannot fill with them. */
const LAST_NUMBER = 99;

/** An unnamed index takes its first column's name, with `_2`, `_3`… if an earlier index has it. */
export function withNames(indexes: readonly Index[], onClash: (index: Index) => void): Index[] {
  const named = new Map<string, Index>();
  const isTaken = (name: string): boolean => named.has(name.toLowerCase()) || sameName(name, "PRIMARY");
  for (const index of indexes) {
    if (index.name === "") {
      const stem = index.parts[0]?.column ?? EXPRESSION_STEM;
      let name = stem;
      for (let number = 2; number <= LAST_NUMBER && isTaken(name); number++) name = `${stem}_${number}`;
      index.name = isTaken(name) ? "not_specified" : name;
    }
    const key = index.name.toLowerCase();
    if (named.has(key)) onClash(index);
    named.set(key, index);
  }
  return [...named.values()];
}
