import { Overlay, type OverlayEntry } from "./overlay.js";
import type { Tree } from "./tree.js";

export type Status = "added" | "modified" | "deleted";

/** One changed file. `after` is left out where the working folder has it. */
export interface Difference {
  path: string;
  before: OverlayEntry;
  after?: OverlayEntry;
  /** It is a submodule or a link to a folder. */
  isOpaque?: boolean;
  /** It is in the working folder, and git does not know it. */
  isUntracked?: boolean;
}

/** What a pull request, a push or a branch changes. A rename is one deletion and one addition. */
export class Diff {
  readonly base: Tree;
  readonly head: Tree;
  /** Submodules and links to folders that change. What changes inside them is unknown. */
  readonly opaque: string[] = [];
  readonly statuses = new Map<string, Status>();
  private readonly untracked = new Set<string>();

  /** `tree` has the files that do not change. */
  constructor(tree: Tree, differences: readonly Difference[]) {
    const [base, head] = [new Map<string, OverlayEntry>(), new Map<string, OverlayEntry>()];
    for (const { path, before, after, isOpaque, isUntracked } of differences) {
      if (after !== null && (isOpaque || tree.kind(path) === "folder")) {
        this.opaque.push(path);
        continue;
      }
      this.statuses.set(path, after === null ? "deleted" : before ? "modified" : "added");
      if (isUntracked) this.untracked.add(path);
      base.set(path, before);
      if (after !== undefined) head.set(path, after);
    }
    this.base = new Overlay(tree, base);
    this.head = new Overlay(tree, head);
  }

  isUntracked(path: string): boolean {
    return this.untracked.has(this.head.realPath(path));
  }

  /** A file that is reached through a symbolic link changes when its target does. */
  status(path: string): Status | undefined {
    return this.statuses.get(path) ?? this.statuses.get(this.head.realPath(path));
  }
}
