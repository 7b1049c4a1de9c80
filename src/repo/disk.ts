import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { LIMITS } from "../limits.js";
import { join, leavesRoot, normalise } from "./paths.js";
import { type Content, decode, failure, TOO_LARGE, type Tree } from "./tree.js";

/** The working folder. A symbolic link is followed only inside it, since a pull request chooses where one points. */
export class DiskTree implements Tree {
  readonly root: string;
  /** The absolute paths of the files that a listing found in bounds and to be no links, which need no second look. */
  private readonly plainFiles = new Map<string, string>();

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

  kindOf(path: string): "file" | "folder" | undefined {
    try {
      return statSync(resolve(this.root, path)).isDirectory() ? "folder" : "file";
    } catch {
      return undefined;
    }
  }

  list(folder: string, skips: (name: string) => boolean = () => false): string[] {
    const files: string[] = [];
    const visited = new Set<string>();
    const links: string[] = [];
    const walk = (current: string): void => {
      const real = this.realPathOf(current);
      if (visited.has(real) || this.isOutOfBounds(current)) return;
      visited.add(real);
      const absolute = resolve(this.root, current);
      const prefix = current === "." ? "" : join(current, "/");
      for (const entry of readdirSync(absolute, { withFileTypes: true })) {
        const path = prefix + entry.name;
        const isLink = entry.isSymbolicLink();
        if (entry.isFile()) this.plainFiles.set(path, `${absolute}/${entry.name}`);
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
    const listed = this.plainFiles.get(path);
    if (!listed && this.isOutOfBounds(path)) return { problem: "it leads out of the repository" };
    const absolute = listed ?? resolve(this.root, path);
    try {
      return statSync(absolute).size > LIMITS.fileBytes ? TOO_LARGE : decode(readFileSync(absolute));
    } catch (error) {
      return failure(error);
    }
  }
}
