import { unique } from "../base/collections.js";
import { basename, below, folderNames, foldersAbove, isBelow } from "./paths.js";
import type { Content, Tree } from "./tree.js";

/** How to get a file's content, or null where the file does not exist. */
export type OverlayEntry = (() => Promise<Content>) | null;

/** A tree that differs from another in a few files. */
export class Overlay implements Tree {
  private readonly added: string[];
  private readonly addedFolders: Set<string>;
  private readonly removedNames: Set<string>;

  constructor(
    private readonly tree: Tree,
    private readonly entries: ReadonlyMap<string, OverlayEntry>,
  ) {
    const paths = [...entries.keys()];
    this.added = paths.filter((path) => entries.get(path));
    this.addedFolders = new Set(this.added.flatMap(foldersAbove));
    this.removedNames = new Set(paths.filter((path) => !entries.get(path)).map((path) => basename(path)));
  }

  realPath(path: string): string {
    return this.entries.has(path) ? path : this.tree.realPath(path);
  }

  private findEntry(path: string): OverlayEntry | undefined {
    return this.entries.size === 0 ? undefined : this.entries.get(this.realPath(path));
  }

  kind(path: string): "file" | "folder" | undefined {
    const entry = this.findEntry(path);
    if (entry !== undefined) return entry ? "file" : undefined;
    return this.tree.kind(path) ?? (this.addedFolders.has(path) ? "folder" : undefined);
  }

  list(folder: string, skips: (name: string) => boolean = () => false): string[] {
    // Resolving links is slow, so only a file with the name of a removed one is looked up.
    const isRemoved = (path: string): boolean => this.removedNames.has(basename(path)) && this.findEntry(path) === null;
    const kept = this.tree.list(folder, skips).filter((path) => !isRemoved(path));
    if (!this.addedFolders.has(folder)) return kept;
    return unique([
      ...kept,
      ...this.added.filter((path) => isBelow(path, folder) && !folderNames(below(path, folder)).some(skips)),
    ]);
  }

  async read(path: string): Promise<Content> {
    const entry = this.findEntry(path);
    if (entry === undefined) return this.tree.read(path);
    return entry ? entry() : { problem: "it does not exist" };
  }
}
