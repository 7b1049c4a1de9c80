import type { ForeignKey, Table } from "./table.js";

/** The 3 in `orders_ibfk_3`, or 0 for a name that MySQL did not generate. */
const numberIn = (name: string, prefix: string): number =>
  name.startsWith(prefix) ? Number(name.slice(prefix.length)) || 0 : 0;

/** A table's foreign keys, or its checks, while one statement changes them. */
export class Constraints<Item> {
  /** Built on first use, since most statements touch none. */
  private byName: Map<string, Item> | undefined;
  private highest: number | undefined;

  constructor(
    private items: readonly Item[],
    private readonly nameOf: (item: Item) => string,
    private readonly prefix: string,
  ) {}

  all(): readonly Item[] {
    return this.byName ? [...this.byName.values()] : this.items;
  }

  has(name: string): boolean {
    return this.named().has(name.toLowerCase());
  }

  delete(name: string): boolean {
    return this.named().delete(name.toLowerCase());
  }

  add(item: Item): void {
    const name = this.nameOf(item);
    this.named().set(name.toLowerCase(), item);
    if (this.highest !== undefined) this.highest = Math.max(this.highest, this.numberOf(item));
  }

  update(updated: (item: Item) => Item): void {
    this.items = this.all().map(updated);
    this.byName = undefined;
  }

  /** A generated name follows the highest number in use, or among `retired`. */
  nextName(retired: readonly Item[] = []): string {
    this.highest ??= this.numberOf(this.latestOf([...retired, ...this.all()]));
    return this.prefix + (this.highest + 1);
  }

  latestOf(items: readonly Item[]): Item | undefined {
    return items.reduce<Item | undefined>((a, b) => (this.numberOf(b) > this.numberOf(a) ? b : a), undefined);
  }

  private numberOf(item: Item | undefined): number {
    return item === undefined ? 0 : numberIn(this.nameOf(item), this.prefix);
  }

  private named(): Map<string, Item> {
    this.byName ??= new Map(this.items.map((item) => [this.nameOf(item).toLowerCase(), item]));
    return this.byName;
  }
}

/** What stands between the table's name and the number in a generated name. */
export const INFIXES = { foreignKey: "_ibfk_", check: "_chk_" };

const nameOfKey = (key: ForeignKey): string => key.name;
const nameOfCheck = (check: string): string => check;

export const foreignKeysOf = (table: Table): Constraints<ForeignKey> =>
  new Constraints(table.foreignKeys, nameOfKey, table.name + INFIXES.foreignKey);

export const checksOf = (table: Table): Constraints<string> =>
  new Constraints(table.checks, nameOfCheck, table.name + INFIXES.check);
