import type { Migration } from "./reader.js";

export const compareText = (one: string, other: string): number => (one < other ? -1 : one > other ? 1 : 0);

/** Versions can have 20 digits and more, so numbers are compared as padded text. */
const WIDTH = 32;
const padded = (digits: string): string => digits.replace(/^0+(?=.)/, "").padStart(WIDTH, "0");

/** Sorts as text into natural order: `2` before `10`, and `1_x` before `1.1_x`. */
export const naturalKey = (name: string): string =>
  name
    .toLowerCase()
    .replace(/(^|\/)v(?=\d)/g, "$1")
    .replace(/\d+/g, padded)
    .replace(/(?<=\d)\.(?=\d)/g, "~")
    .replaceAll("/", "\0");

export function sortedBy<T>(items: readonly T[], toKey: (item: T) => string): T[] {
  return items
    .map((item) => ({ item, key: toKey(item) }))
    .sort((one, other) => compareText(one.key, other.key))
    .map(({ item }) => item);
}

export const isVersioned = (name: string): boolean => /^v?\d/i.test(name);

/** The number that a name starts with, without leading zeros. */
export const leadingVersion = (name: string): string | undefined =>
  /^v?(\d+(?:[.-]\d+(?![a-z\d]))*)/i.exec(name)?.[1]?.replace(/(?<!\d)0+(?=\d)/g, "");

export const inTextOrder = (migrations: readonly Migration[]): Migration[] => sortedBy(migrations, ({ path }) => path);
