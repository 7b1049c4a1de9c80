/** An object literal with a `[]` in it takes V8's slow path, which tells in code that runs for every statement. */
export const NONE: readonly never[] = [];

export function append<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export const groupsOf = <Item>(items: readonly Item[], keyOf: (item: Item) => unknown): (readonly Item[])[] =>
  items.length === 1 ? [items] : [...groupBy(items, keyOf).values()];

/** `flatMap` for code that runs for every statement, where the built-in one costs several times as much. */
export function gather<Item, Part>(items: readonly Item[], partsOf: (item: Item) => readonly Part[]): Part[] {
  const parts: Part[] = [];
  for (const item of items) for (const part of partsOf(item)) parts.push(part);
  return parts;
}

/** The items that pass, and the rest. */
export function partition<Item>(items: readonly Item[], passes: (item: Item) => boolean): [Item[], Item[]] {
  const sides: [Item[], Item[]] = [[], []];
  for (const item of items) sides[passes(item) ? 0 : 1].push(item);
  return sides;
}

export const unique = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];

export const sameItems = <Item>(a: readonly Item[], b: readonly Item[]): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index]);

/** The space-separated words of `text`. */
export const wordSet = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));
