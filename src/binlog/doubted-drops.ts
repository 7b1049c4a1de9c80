import type { Step } from "../replay/step.js";
import { TableMap } from "../schema/identity.js";
import type { QualifiedName } from "../sql/ast.js";

interface HeldDrop extends Pick<Step, "deferred"> {
  announce(): void;
  excuse: (() => void) | undefined;
}

/**
 * `DROP … IF EXISTS` of what no migration has named often only clears the way for a CREATE, and a dump does the same
 * with the stand-in table of each view. So such a drop waits for the rest of its file, and counts if no CREATE comes.
 */
export class DoubtedDrops {
  private readonly standIns = new TableMap<true>();
  private readonly byName = new TableMap<HeldDrop>();
  private readonly waiting = new Set<HeldDrop>();

  /** A table that this file is the first to name, with `IF NOT EXISTS`. */
  addStandIn(table: QualifiedName): void {
    this.standIns.set(table, true);
  }

  isStandIn(table: QualifiedName): boolean {
    return this.standIns.get(table) ?? false;
  }

  /** `announce` gives the drop's events, and `excuse` those that remain if it is dismissed. A database has an empty `name`. */
  hold(name: QualifiedName, { deferred }: Step, announce: () => void, excuse?: () => void): void {
    const drop = { deferred, announce, excuse };
    this.byName.set(name, drop);
    this.waiting.add(drop);
  }

  /** Returns whether a drop had only cleared the way for this CREATE. An event's body runs at another time. */
  dismiss(name: QualifiedName, { deferred }: Step): boolean {
    const drop = this.byName.get(name);
    if (!drop || drop.deferred !== deferred || !this.waiting.delete(drop)) return false;
    drop.excuse?.();
    return true;
  }

  announceRest(): void {
    for (const { announce } of this.waiting) announce();
  }
}
