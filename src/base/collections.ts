export function append<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function groupBy<Key, Item>(items: Iterable<Item>, toKey: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, toKey(item), item);
  return groups;
}

/** The value under a key, which is worked out the first time that it is asked for. */
export function remembered<Key, Item>(known: Map<Key, Item>, key: Key, work: () => Item): Item {
  if (!known.has(key)) known.set(key, work());
  return known.get(key) as Item;
}

export const unique = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];

/** The first item with each key. */
export const uniqueBy = <Item>(items: Iterable<Item>, toKey: (item: Item) => unknown): Item[] =>
  [...groupBy(items, toKey).values()].map(([first]) => first as Item);

/** The items that are left when each of `others` cancels the first one that is like it. */
export function beyond<Item>(items: readonly Item[], others: readonly Item[], toKey: (item: Item) => unknown): Item[] {
  const unspent = groupBy(others, toKey);
  return items.filter((item) => unspent.get(toKey(item))?.pop() === undefined);
}

export const sameItems = <Item>(a: readonly Item[], b: readonly Item[]): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index]);

/** The space-separated words of `text`. */
export const wordSet = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** A table that any name may be looked up in, `constructor` included. */
export const byName = <Meaning>(table: Record<string, Meaning>): Record<string, Meaning> =>
  Object.assign(Object.create(null), table);

/** The entries of a table that give several names one meaning. */
export const alike = <Name extends string, Meaning>(names: Iterable<Name>, meaning: Meaning): Record<Name, Meaning> =>
  Object.fromEntries(Array.from(names, (name) => [name, meaning])) as Record<Name, Meaning>;

/** The compiler checks each choice against the value's union. */
export const isOneOf = <Union, const Choice extends Union>(value: Union, choices: readonly Choice[]): value is Choice =>
  (choices as readonly Union[]).includes(value);
