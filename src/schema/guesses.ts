import { unique } from "../base/collections.js";
import { nameKey } from "../sql/names.js";
import type { TableChange } from "./change.js";
import type { Table } from "./table.js";
import { sameType } from "./types.js";

// Guarded DDL is replayed as if it ran, which is only a guess. What it touched is remembered, so that later DDL
// is not passed over as impossible.

/** The guess that a table exists, or does not. */
export const PRESENCE = "";

export const typeGuess = (column: string): string => `type of ${nameKey(column)}`;

export const isGuess = (table: Table | undefined, name: string): boolean =>
  table?.guessed.includes(nameKey(name)) ?? false;

function touchedBy(change: TableChange): string[] {
  switch (change.kind) {
    case "add-column":
    case "add-index":
    case "add-foreign-key":
      return [change.after.name];
    case "rename-column":
      return [change.name, change.to];
    case "modify-column": {
      const { before, after, name } = change;

      const isKept = before && !before.doubtful && sameType(before.type, after.type);
      return isKept ? [] : [typeGuess(name)];
    }
    case "primary-key":
      return ["PRIMARY"];
    default:
      return "name" in change ? [change.name] : [];
  }
}

/** The table after these changes. A change that is not guarded settles what it touches. */
export function withGuesses(table: Table, changes: readonly TableChange[], isGuarded: boolean): Table {
  if (!isGuarded && table.guessed.length === 0) return table;
  const touched = changes.flatMap(touchedBy).map(nameKey);
  const guessed = isGuarded
    ? unique([...table.guessed, ...touched])
    : table.guessed.filter((name) => name !== PRESENCE && !touched.includes(name));
  return { ...table, guessed };
}

export const withPresence = (table: Table, isGuessed: boolean): Table =>
  isGuessed ? { ...table, guessed: unique([...table.guessed, PRESENCE]) } : table;
