import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { LIMITS } from "../limits.js";
import { join, leavesRoot, normalise } from "./paths.js";
import { type Content, decode, failure, TOO_LARGE, type Tree } from "./tree.js";

/** The working folder. A symbolic link is followed only inside it, since a pull request chooses where one points. */
export class DiskTree implements Tree {
  readonly root: string;
  /** Files that a listing found in bounds and to be no links, which need no second look. */
  private readonly plainFiles = new Set<string>();

  /** `confined`: even a path that is spelled out must stay inside the root. */
  constructor(
    root: string,
    private readonly confined = false,
  ) {
    this.root = realpathSync(root);
  }

  /** The path with its symbolic links resolved, which is the one that git reports. */
  realPathOf(path: string): string {
    try {
      return normalise(relative(this.root, realpathSync.native(resolve(this.root, path))));
    } catch {
      return path;
    }
  }

  private isOutOfBounds(path: string): boolean {
    return (this.confined || !leavesRoot(path)) && /^\.git\/|^\.\.(\/|$)|^[a-z]:/i.test(this.realPathOf(path));
  }

  private stat(path: string): Stats | undefined {
    try {
      return statSync(resolve(this.root, path));
    } catch {
      return undefined;
    }
  }

  kindOf(path: string): "file" | "folder" | undefined {
    const stats = this.stat(path);
    return stats && (stats.isDirectory() ? "folder" : "file");
  }

  list(folder: string, skips: (name: string) => boolean = () => false): string[] {
    const files: string[] = [];
    const visited = new Set<string>();
    const links: string[] = [];
    const walk = (current: string): void => {
      const real = this.realPathOf(current);
      if (visited.has(real) || this.isOutOfBounds(current)) return;
      visited.add(real);
      for (const entry of readdirSync(resolve(this.root, current), { withFileTypes: true })) {
        const path = join(current, entry.name);
        const isLink = entry.isSymbolicLink();
        if (entry.isFile()) this.plainFiles.add(path);
        if (!(isLink ? this.kindOf(path) === "folder" : entry.isDirectory())) files.push(path);
        else if (entry.name === ".git" || skips(entry.name)) continue;
        else if (isLink) links.push(path);
        else walk(path);
      }
    };
    if (this.kindOf(folder) === "folder") walk(folder);
    // Last, so that a folder that is reached both ways keeps its own name.
    for (const link of links) walk(link);
    return files;
  }

  async read(path: string): Promise<Content> {
    if (!this.plainFiles.has(path) && this.isOutOfBounds(path)) return { problem: "it leads out of the repository" };
    if ((this.stat(path)?.size ?? 0) > LIMITS.fileBytes) return TOO_LARGE;
    try {
      return decode(readFileSync(resolve(this.root, path)));
    } catch (error) {
      return failure(error);
    }
  }
}
