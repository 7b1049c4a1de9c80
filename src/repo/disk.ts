import {
  type Dirent,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { relative, resolve } from "node:path";
import { remembered } from "../base/collections.js";
import { UsageError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { dirname, leavesRoot, normalise } from "./paths.js";
import { type Content, decode, failure, TOO_LARGE, type Tree } from "./tree.js";

/** The working folder. A symbolic link is followed only inside it, since a pull request chooses where one points. */
export class DiskTree implements Tree {
  readonly root: string;
  // Every revision of a review is laid over this tree, so each question is asked many times.
  private readonly realPaths = new Map<string, string>();
  private readonly kinds = new Map<string, ReturnType<Tree["kind"]>>();
  private readonly listings = new Map<string, Dirent[]>();

  /** `confined`: even a path that is spelled out must stay inside the root. */
  constructor(
    root: string,
    private readonly confined = false,
  ) {
    this.root = realpathSync(root);
  }

  realPath(path: string): string {
    return remembered(this.realPaths, path, () => (this.kind(path) ? this.followLinks(path) : path));
  }

  private followLinks(path: string): string {
    try {
      return normalise(relative(this.root, realpathSync.native(resolve(this.root, path))));
    } catch {
      return path;
    }
  }

  private isOutOfBounds(path: string): boolean {
    return (this.confined || !leavesRoot(path)) && /^\.git\/|^\.\.(\/|$)|^[a-z]:/i.test(this.realPath(path));
  }

  kind(path: string): "file" | "folder" | undefined {
    return remembered(this.kinds, path, () => {
      try {
        const stats = statSync(resolve(this.root, path), { throwIfNoEntry: false });
        return stats && (stats.isDirectory() ? "folder" : "file");
      } catch {
        return undefined;
      }
    });
  }

  list(folder: string, skips: (name: string) => boolean = () => false): string[] {
    const files: string[] = [];
    const visited = new Set<string>();
    const links: string[] = [];
    const walk = (current: string, real: string): void => {
      if (visited.has(real)) return;
      visited.add(real);
      const prefix = current === "." ? "" : `${current}/`;
      for (const entry of this.entriesIn(current)) {
        const path = prefix + entry.name;
        const isLink = entry.isSymbolicLink();
        if (!(isLink ? this.kind(path) === "folder" : entry.isDirectory())) files.push(path);
        else if (entry.name === ".git" || skips(entry.name)) continue;
        else if (isLink) links.push(path);
        else walk(path, real === "." ? entry.name : `${real}/${entry.name}`);
      }
    };
    if (this.kind(folder) === "folder") links.push(folder);
    // Links come last, so that a folder that is reached both ways keeps its own name.
    for (const link of links) if (!this.isOutOfBounds(link)) walk(link, this.realPath(link));
    return files;
  }

  private entriesIn(folder: string): Dirent[] {
    return remembered(this.listings, folder, () => readdirSync(resolve(this.root, folder), { withFileTypes: true }));
  }

  /** Writes new files: all of them, or none if something is in the way of one. */
  create(files: readonly { path: string; text: string }[]): void {
    for (const { path } of files) {
      const obstacle = this.findObstacle(path);
      if (obstacle) throw new UsageError(`${path} cannot be written, because ${obstacle}. Nothing was written.`);
    }
    for (const { path, text } of files) {
      mkdirSync(resolve(this.root, path, ".."), { recursive: true });
      writeFileSync(resolve(this.root, path), text, { flag: "wx" });
    }
    for (const answers of [this.realPaths, this.kinds, this.listings]) answers.clear();
  }

  private findObstacle(path: string): string | undefined {
    const parent = dirname(path);
    const kind = this.kind(path);
    if (kind === "file") return `${path} is a file`;
    if (kind === "folder") return this.isOutOfBounds(path) ? `${path} leads out of the repository` : undefined;
    const above = this.findObstacle(parent);
    if (above) return above;
    return lstatSync(resolve(this.root, path), { throwIfNoEntry: false }) && `${path} is a symbolic link to nothing`;
  }

  /** Replaces a file's text. A byte order mark, which reading leaves out, stays. */
  rewrite(path: string, text: string): void {
    const file = resolve(this.root, path);
    writeFileSync(file, readFileSync(file, "utf8").startsWith("\ufeff") ? `\ufeff${text}` : text);
  }

  async read(path: string): Promise<Content> {
    if (this.isOutOfBounds(path)) return { problem: "it leads out of the repository" };
    const absolute = resolve(this.root, path);
    try {
      return statSync(absolute).size > LIMITS.fileBytes ? TOO_LARGE : decode(readFileSync(absolute));
    } catch (error) {
      return failure(error);
    }
  }
}
