import type { TableChange } from "../schema/change.js";
import { TableMap } from "../schema/identity.js";
import { type Column, knownType } from "../schema/table.js";
import type { ColumnType } from "../schema/types.js";
import type { QualifiedName } from "../sql/ast.js";
import { NameMap, NameSet, sameName } from "../sql/names.js";

/**
 * What the name of a table or a column is to consumers that ran before the change under review.
 * - `old`: they know it, and it means what it did.
 * - `reused`: they know it, but what had it was dropped or renamed.
 * - `moved`: they know what has it, under another name.
 * - `new`: they know neither.
 */
export type Age = "old" | "reused" | "moved" | "new";

export const isKnownName = (age: Age): boolean => age === "old" || age === "reused";

const afterLeaving = (age: Age): Age => (age === "old" ? "reused" : age);

/** `held` is the age of the name that is taken, and `arriving` that of what takes it. */
function afterArriving(held: Age, arriving: Age): Age {
  if (held === "reused" || held === "moved") return held;
  return arriving === "new" ? "new" : "moved";
}

/** What the change has done so far to one table. */
export class TableLife {
  /** Its name now. */
  current: QualifiedName;
  /** The old name of each renamed column, by its new one. */
  readonly oldNames = new NameMap<string>();
  private readonly ages = new NameMap<Age>();
  private readonly firstTypes = new NameMap<ColumnType | undefined>();

  constructor(readonly table: QualifiedName) {
    this.current = table;
  }

  ageOf(column: string): Age {
    return this.ages.get(column) ?? "old";
  }

  /** A column's type before the change, if that is known. */
  firstType(name: string, column: Column | undefined): ColumnType | undefined {
    return this.firstTypes.has(name) ? this.firstTypes.get(name) : knownType(column);
  }

  /** Names are freed before any is taken, since one statement may do both in either order. */
  advance(changes: readonly TableChange[]): void {
    const renames = changes
      .filter((change) => change.kind === "rename-column")
      .map(({ name, to }) => ({ name, to, age: this.ageOf(name), first: this.oldNames.get(name) ?? name }));
    for (const change of changes) {
      if (change.kind === "modify-column") this.firstTypes.set(change.name, this.firstType(change.name, change.before));
      if (change.kind === "drop-column" || (change.kind === "rename-column" && !sameName(change.name, change.to))) {
        this.ages.set(change.name, afterLeaving(this.ageOf(change.name)));
        this.oldNames.delete(change.name);
      }
    }
    for (const { name, to, age, first } of renames) {
      if (age !== "new") this.oldNames.set(to, first);
      if (!sameName(name, to)) this.arrive(to, age);
    }
    for (const change of changes)
      if (change.kind === "add-column" && !change.duplicate) this.arrive(change.after.name, "new");
  }

  private arrive(column: string, age: Age): void {
    this.ages.set(column, afterArriving(this.ageOf(column), age));
  }
}

/** What the change has done so far to the names of one history. */
export class Lifetimes {
  readonly newDatabases = new NameSet();
  private readonly ages = new TableMap<Age>();
  private readonly lives = new TableMap<TableLife>();

  ageOf(table: QualifiedName): Age {
    // A name that is taken again in other letters may be the same to the server.
    return this.ages.get(table) ?? (this.ages.resolve(table) === "reused" ? "reused" : "old");
  }

  /** For a reused name, that of the table which had it first. */
  lifeOf({ database, name }: QualifiedName): TableLife {
    const table = { database, name };
    const known = this.lives.get(table);
    if (known) return known;
    const life = new TableLife(table);
    this.lives.set(table, life);
    return life;
  }

  markNew(table: QualifiedName): void {
    this.ages.set(table, "new");
  }

  leave(table: QualifiedName): void {
    this.ages.set(table, afterLeaving(this.ageOf(table)));
  }

  /** Takes the changes that one statement makes to one table. */
  advance(changes: readonly TableChange[]): void {
    const [first] = changes;
    if (!first) return;
    const { table } = first;
    const age = this.ageOf(table);
    if (first.kind === "create-table") {
      if (!first.existed) this.ages.set(table, afterArriving(age, "new"));
      return;
    }
    const life = this.lifeOf(table);
    life.advance(changes);
    for (const change of changes) {
      if (change.kind === "drop-table" || change.kind === "rename-table") this.leave(table);
      if (change.kind !== "rename-table") continue;
      life.current = change.to;
      this.ages.set(change.to, afterArriving(this.ageOf(change.to), age));
      if (this.ageOf(change.to) !== "reused") this.lives.set(change.to, life);
    }
  }
}
