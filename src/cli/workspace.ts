import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { CONFIG_NAMES } from "../config/config.js";
import { DiskTree } from "../repo/disk.js";
import { Git } from "../repo/git.js";
import { normalise } from "../repo/paths.js";
import type { Tree } from "../repo/tree.js";

/** Paths in the config start at the nearest folder that has the config or is a repository's root. */
function rootAbove(folder: string): string | undefined {
  if ([...CONFIG_NAMES, ".git"].some((name) => existsSync(join(folder, name)))) return folder;
  return dirname(folder) === folder ? undefined : rootAbove(dirname(folder));
}

export class Workspace {
  readonly disk: DiskTree;
  readonly git: Git;

  constructor(private readonly cwd: string) {
    this.disk = new DiskTree(rootAbove(cwd) ?? cwd);
    this.git = new Git(this.disk);
  }

  /** Most runs need no git. */
  get tree(): Tree {
    return this.disk.kind(".git/info/sparse-checkout") ? this.git.tree : this.disk;
  }

  /** Paths on the command line start at the current folder. */
  fromRoot(argument: string): string {
    return normalise(relative(this.disk.root, resolve(this.cwd, argument)));
  }
}
