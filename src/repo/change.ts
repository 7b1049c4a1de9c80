import type { DiskTree } from "./disk.js";
import { type Entry, Overlay } from "./overlay.js";
import type { Tree } from "./tree.js";

export type Status = "added" | "modified" | "deleted";

/** One changed file. `after` is left out where the working folder has it. */
export interface Difference {
  path: string;
  before: Entry;
  after?: Entry;
}

/** What a pull request, a push or a branch changes. A rename is one deletion and one addition. */
export class Change {
  readonly base: Tree;
  readonly head: Tree;
  /** The head, with the files that the change deletes. */
  readonly both: Tree;
  /** Submodules and links to folders that change. What changes inside them is unknown. */
  readonly opaque: string[] = [];
  readonly deleted: string[];
  private readonly statuses = new Map<string, Status>();

  /** `beneath` corrects the working folder where it holds neither side of the change. */
  constructor(
    private readonly disk: DiskTree,
    differences: readonly Difference[],
    beneath?: ReadonlyMap<string, Entry>,
  ) {
    const tree = beneath ? new Overlay(disk, beneath) : disk;
    const [base, head, deleted] = [new Map<string, Entry>(), new Map<string, Entry>(), new Map<string, Entry>()];
    for (const { path, before, after } of differences) {
      if (after !== null && disk.kindOf(path) === "folder") {
        this.opaque.push(path);
        continue;
      }
      this.statuses.set(path, after === null ? "deleted" : before ? "modified" : "added");
      base.set(path, before);
      if (after !== undefined) head.set(path, after);
      if (after === null) deleted.set(path, before);
    }
    this.deleted = [...deleted.keys()];
    this.base = new Overlay(tree, base, (path) => this.keyOf(path));
    this.head = new Overlay(tree, head, (path) => this.keyOf(path));
    this.both = new Overlay(this.head, deleted);
  }

  private keyOf(path: string): string {
    return this.statuses.has(path) ? path : this.disk.realPathOf(path);
  }

  /** A file that is reached through a symbolic link changes when its target does. */
  statusOf(path: string): Status | undefined {
    return this.statuses.get(this.keyOf(path));
  }
}
