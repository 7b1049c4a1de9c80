import { append } from "../base/collections.js";
import { NameMap, sameName } from "../sql/names.js";
import type { Column, Index, IndexPart } from "./table.js";
import { isLob, typeFamily } from "./types.js";

// What MySQL does to a table's indexes without being told.

type WrittenPart = Pick<IndexPart, "column" | "prefix" | "descending">;

/** What an unnamed index on an expression is named after. */
const EXPRESSION_STEM = "functional_index";

/** A prefix that is as long as the column, or on a column that is no string, is no prefix. */
export function fitted(part: IndexPart, column: Column | undefined): IndexPart {
  if (part.prefix === undefined || !column || isLob(column.type)) return part;
  const family = typeFamily(column.type);
  const isPrefix = (family === "text" || family === "binary") && part.prefix < (column.type.length ?? 0);
  return isPrefix ? part : { ...part, prefix: undefined };
}

/** Drops each foreign key's own index that another can stand in for. A new index is compared as it is written. */
export function withoutRedundant(
  indexes: readonly Index[],
  writtenParts: (index: Index) => readonly WrittenPart[],
): Index[] {
  const serves = (index: Index, needed: Index): boolean =>
    needed.implicit &&
    index.type !== "fulltext" &&
    index.type !== "spatial" &&
    needed.parts.every(({ column }, at) => {
      const part = writtenParts(index)[at];
      return part && sameName(column, part.column) && part.prefix === undefined && !part.descending;
    });
  const keptByFirstColumn = new NameMap<Index[]>();
  const dropped = new Set<Index>();
  for (const index of indexes) {
    const column = index.parts[0]?.column ?? "";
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
  const named = new NameMap<Index>();
  const isTaken = (name: string): boolean => named.has(name) || sameName(name, "PRIMARY");
  for (const index of indexes) {
    if (index.name === "") {
      const stem = index.parts[0]?.column ?? EXPRESSION_STEM;
      let name = stem;
      for (let number = 2; number <= LAST_NUMBER && isTaken(name); number++) name = `${stem}_${number}`;
      index.name = isTaken(name) ? "not_specified" : name;
    }
    if (named.has(index.name)) onClash(index);
    named.set(index.name, index);
  }
  return [...named.values()];
}

export function withVisibility(index: Index, invisible: boolean): Index {
  // An index's comment may hold the word too.
  const others = index.options.replace(/('(?:[^'\\]|\\.)*')| ?\b(?:IN)?VISIBLE\b/g, "$1");
  return { ...index, options: `${others}${invisible ? " INVISIBLE" : ""}`.trim() };
}
