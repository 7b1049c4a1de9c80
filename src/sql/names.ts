import { append, sameItems } from "../base/collections.js";

/** MySQL ignores letter case in the names of columns, indexes, partitions, routines and variables. */
export const nameKey = (name: string): string => name.toLowerCase();

export const sameName = (a: string | undefined, b: string | undefined): boolean =>
  a === undefined || b === undefined ? a === b : nameKey(a) === nameKey(b);

export const sameNames = (some: readonly string[], others: readonly string[]): boolean =>
  sameItems(some.map(nameKey), others.map(nameKey));

/** Whether a name holds a migration tool's `${placeholder}`, which may stand for any text. */
export const hasPlaceholder = (name: string | undefined): boolean => name?.includes("${") ?? false;

/** The text around a name's placeholders. */
const literalParts = (name: string): string[] => name.split(/(?:\$\{[^}]*\})+/);

/** Finds the parts from left to right. A regular expression would backtrack at each placeholder. */
function mayStandFor(written: string, name: string): boolean {
  if (!hasPlaceholder(written)) return false;
  const [first = "", ...middle] = literalParts(written).map(nameKey);
  const [last, key] = [middle.pop(), nameKey(name)];
  if (last === undefined || !key.startsWith(first)) return key === first;
  let from = first.length;
  for (const part of middle) {
    const at = key.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return key.slice(from).endsWith(last);
}

/** A placeholder may be any text, but has one value, so two names that both hold one are compared as written. */
export const mayBeSameName = (a: string, b: string): boolean =>
  sameName(a, b) || (hasPlaceholder(a) !== hasPlaceholder(b) && (mayStandFor(a, b) || mayStandFor(b, a)));

/** A set of names that ignores their letter case. */
export class NameSet extends Set<string> {
  override add(name: string): this {
    return super.add(nameKey(name));
  }

  override has(name: string): boolean {
    return super.has(nameKey(name));
  }

  override delete(name: string): boolean {
    return super.delete(nameKey(name));
  }
}

/** A map from names that ignores their letter case. */
export class NameMap<Value> extends Map<string, Value> {
  override set(name: string, value: Value): this {
    return super.set(nameKey(name), value);
  }

  override get(name: string): Value | undefined {
    return super.get(nameKey(name));
  }

  override has(name: string): boolean {
    return super.has(nameKey(name));
  }

  override delete(name: string): boolean {
    return super.delete(nameKey(name));
  }
}

export function groupByName<Item>(items: Iterable<Item>, toName: (item: Item) => string | undefined): NameMap<Item[]> {
  const groups = new NameMap<Item[]>();
  for (const item of items) {
    const name = toName(item);
    if (name !== undefined) append(groups, name, item);
  }
  return groups;
}
