import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { DEFAULT_CONFIG } from "../config/config.js";
import { DiskTree } from "../repo/disk.js";
import { normalise } from "../repo/paths.js";

/** Paths in the config start at the nearest folder that has the config or is a repository's root. */
function rootAbove(folder: string): string | undefined {
  if ([DEFAULT_CONFIG, ".git"].some((name) => existsSync(join(folder, name)))) return folder;
  return dirname(folder) === folder ? undefined : rootAbove(dirname(folder));
}

export class Workspace {
  readonly tree: DiskTree;

  constructor(private readonly cwd: string) {
    this.tree = new DiskTree(rootAbove(cwd) ?? cwd);
  }

  /** Paths on the command line start at the current folder. */
  pathOf(argument: string): string {
    return normalise(relative(this.tree.root, resolve(this.cwd, argument)));
  }
}
