import { TableMap } from "../schema/identity.js";
import type { QualifiedName } from "../sql/ast.js";

/**
 * `DROP … IF EXISTS` of what no migration has named often only clears the way for a CREATE, and a dump does the same
 * with the stand-in table of each view. So such a drop waits for the rest of its file, and counts if no CREATE comes.
 */
export class DoubtedDrops {
  private readonly standIns = new TableMap<true>();
  private readonly byName = new TableMap<() => void>();
  private readonly waiting = new Set<() => void>();

  /** A table that this file is the first to name, with `IF NOT EXISTS`. */
  addStandIn(table: QualifiedName): void {
    this.standIns.set(table, true);
  }

  isStandIn(table: QualifiedName): boolean {
    return this.standIns.get(table) ?? false;
  }

  /** `announce` gives the drop's events. A database has an empty `name`. */
  hold(name: QualifiedName, announce: () => void): void {
    this.byName.set(name, announce);
    this.waiting.add(announce);
  }

  /** The name is created. Returns whether a drop had only cleared the way for that. */
  dismiss(name: QualifiedName): boolean {
    const announce = this.byName.get(name);
    return announce !== undefined && this.waiting.delete(announce);
  }

  announceRest(): void {
    for (const announce of this.waiting) announce();
  }
}
