import { below, isBelow } from "./paths.js";
import type { Content, Tree } from "./tree.js";

/** How to get a file's content, or null where the file does not exist. */
export type Entry = (() => Promise<Content>) | null;

/** A tree that differs from another in a few files. */
export class Overlay implements Tree {
  private readonly added: string[];

  /** `keyOf` gives the name under which `entries` knows a path. */
  constructor(
    private readonly tree: Tree,
    private readonly entries: ReadonlyMap<string, Entry>,
    private readonly keyOf: (path: string) => string = (path) => path,
  ) {
    this.added = [...entries].filter(([, entry]) => entry).map(([path]) => path);
  }

  private entryOf(path: string): Entry | undefined {
    return this.entries.get(this.keyOf(path));
  }

  kindOf(path: string): "file" | "folder" | undefined {
    const entry = this.entryOf(path);
    if (entry !== undefined) return entry ? "file" : undefined;
    return this.tree.kindOf(path) ?? (this.added.some((file) => isBelow(file, path)) ? "folder" : undefined);
  }

  list(folder: string, skips: (name: string) => boolean = () => false): string[] {
    const kept = this.tree.list(folder, skips).filter((path) => this.entryOf(path) !== null);
    const added = this.added.filter(
      (path) => isBelow(path, folder) && !below(path, folder).split("/").slice(0, -1).some(skips),
    );
    return [...new Set([...kept, ...added])];
  }

  async read(path: string): Promise<Content> {
    const entry = this.entryOf(path);
    if (entry === undefined) return this.tree.read(path);
    return entry ? entry() : { problem: "it does not exist" };
  }
}
