import { spawnSync } from "node:child_process";
import { UsageError } from "../errors.js";
import { LIMITS } from "../limits.js";
import { Change, type Difference } from "./change.js";
import type { DiskTree } from "./disk.js";
import { type Entry, Overlay } from "./overlay.js";
import { decode, TOO_LARGE } from "./tree.js";

const FETCH_MILLISECONDS = 120_000;

/** The git repository that holds the working folder. */
export class Git {
  constructor(private readonly disk: DiskTree) {}

  private spawn(args: string[], timeout?: number): ReturnType<typeof spawnSync> {
    return spawnSync("git", args, {
      cwd: this.disk.root,
      env: { ...process.env, GIT_TERMINAL_PROMPT: "0", GIT_OPTIONAL_LOCKS: "0" },
      maxBuffer: LIMITS.fileBytes,
      timeout,
    });
  }

  private attempt(...args: string[]): string | undefined {
    const { status, stdout } = this.spawn(args);
    return status === 0 ? stdout.toString().trimEnd() : undefined;
  }

  private run(...args: string[]): string {
    const { status, stdout, stderr, error } = this.spawn(args);
    if (status === 0) return stdout.toString();
    throw new UsageError(`git ${args[0]} failed: ${error?.message ?? stderr.toString().trim().split("\n")[0]}`);
  }

  /** Throws git's own reason when this is no repository, or when there is no git. */
  requireRepository(): void {
    this.run("rev-parse", "--git-dir");
  }

  commitOf(revision: string): string | undefined {
    return this.attempt("rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`);
  }

  /** Read from the commit itself, since a shallow clone hides the parents from other commands. */
  parentsOf(commit: string): string[] {
    const [header = ""] = (this.attempt("cat-file", "commit", commit) ?? "").split("\n\n");
    return [...header.matchAll(/^parent (\w+)$/gm)].map(([, parent]) => parent as string);
  }

  mergeBase(one: string, other: string): string | undefined {
    return this.attempt("merge-base", one, other);
  }

  get isShallow(): boolean {
    return this.attempt("rev-parse", "--is-shallow-repository") === "true";
  }

  /** Fetches from `origin`, and gives the commit. A full clone stays full, as later steps may need it. */
  fetch(revision: string, depth = 1): string | undefined {
    // A colon or a star would make it a refspec that writes to the clone.
    if (/[:*]/.test(revision)) return undefined;
    const limit = this.isShallow ? [`--depth=${depth}`] : [];
    const args = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", ...limit, "--", "origin", revision];
    return this.spawn(args, FETCH_MILLISECONDS).status === 0 ? this.commitOf("FETCH_HEAD") : undefined;
  }

  /** A file's content at a commit. */
  entryAt(commit: string, path: string): NonNullable<Entry> {
    return async () => {
      const { status, stdout, error } = this.spawn(["cat-file", "blob", `${commit}:./${path}`]);
      if (status === 0) return decode(stdout as Buffer);
      return (error as NodeJS.ErrnoException | undefined)?.code === "ENOBUFS"
        ? TOO_LARGE
        : { problem: `git cannot show it at ${commit.slice(0, 7)}` };
    };
  }

  /** Git's letter for each file that differs between two commits, or between one and the working folder. */
  private statuses(...commits: string[]): Map<string, string> {
    const options = ["--name-status", "-z", "--no-renames", "--relative", "--ignore-submodules=dirty"];
    const listing = this.run("diff", ...options, ...commits, "--");
    return new Map(
      [...listing.matchAll(/(\w)\0([^\0]+)\0/g)].map(([, status, path]) => [path, status] as [string, string]),
    );
  }

  /** From a commit to the working folder, with its uncommitted and untracked files. */
  changeSince(base: string): Change {
    const statuses = this.statuses(base);
    for (const path of this.run("ls-files", "--others", "--exclude-standard", "-z").split("\0")) {
      if (path && !path.endsWith("/")) statuses.set(path, statuses.has(path) ? "M" : "A");
    }
    const differences = [...statuses].map(([path, status]): Difference => {
      const before = status === "A" ? null : this.entryAt(base, path);
      if (status === "D") return { path, before, after: null };
      // A sparse checkout leaves changed files out of the working folder.
      return this.disk.kindOf(path) ? { path, before } : { path, before, after: this.entryAt("HEAD", path) };
    });
    return new Change(this.disk, differences);
  }

  /** What turns the working folder into a commit's tree. */
  entriesOf(commit: string): Map<string, Entry> {
    const entries = [...this.statuses(commit)].filter(([path]) => this.disk.kindOf(path) !== "folder");
    return new Map(entries.map(([path, status]) => [path, status === "A" ? null : this.entryAt(commit, path)]));
  }

  /** What `head` has changed since `fork`, laid over `base`. Nothing is checked out. */
  changeBetween(base: string, fork: string, head: string): Change {
    const entries = this.entriesOf(base);
    const tree = new Overlay(this.disk, entries);
    const differences = [...this.statuses(fork, head)].map(([path, status]) => ({
      path,
      before: tree.kindOf(path) ? this.entryAt(base, path) : null,
      after: status === "D" ? null : this.entryAt(head, path),
    }));
    return new Change(
      this.disk,
      differences.filter(({ before, after }) => before || after),
      entries,
    );
  }
}
