import { NameMap, nameKey } from "../sql/names.js";

/** What stands between the table's name and the number in a generated name. */
export const INFIXES = { foreignKey: "_ibfk_", check: "_chk_" };

/** A table's foreign keys, or its checks, by name, while one statement changes them. */
export class Constraints<Item> extends NameMap<Item> {
  /** A generated name follows the highest number in use, or among `retired`. */
  nextName(prefix: string, retired: readonly string[] = []): string {
    const start = nameKey(prefix);
    const generated = [...retired.map(nameKey), ...this.keys()].filter((name) => name.startsWith(start));
    return prefix + (Math.max(0, ...generated.map((name) => Number(name.slice(start.length)) || 0)) + 1);
  }
}
