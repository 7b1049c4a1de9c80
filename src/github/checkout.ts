import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../errors.js";
import { Change } from "../repo/change.js";
import { DiskTree } from "../repo/disk.js";
import { Git } from "../repo/git.js";
import type { Entry } from "../repo/overlay.js";
import type { Client } from "./client.js";
import type { Context, PullRequest } from "./context.js";
import { differencesOf, entryAt, filesOfPullRequest, filesOfRange } from "./files.js";

/** How far a shallow clone is deepened in search of a merge base, before the API is asked. */
const SEARCH_DEPTH = 100;

export interface PullRequestChange {
  change: Change;
  /** Set when the review reads a merge commit, whose lines may differ from those of the pull request's head. */
  headEntry?: (path: string) => NonNullable<Entry>;
}

function requireCheckout(workspace: string): void {
  const names = existsSync(workspace) ? readdirSync(workspace) : [];
  const isBelow = names.some((name) => existsSync(join(workspace, name, ".git")));
  if (names.length === 0 || (isBelow && !names.includes(".git")))
    throw new UsageError(
      "The repository is not checked out in the workspace. Add `actions/checkout` before this step, without `path`.",
    );
}

/** Finds what an event changes: with git where it can reach the commits, and else with the API. */
export class Checkout {
  readonly disk: DiskTree;
  private readonly git: Git;
  /** Undefined when the files were downloaded without git. */
  readonly commit: string | undefined;

  constructor(
    private readonly context: Context,
    private readonly client: Client,
  ) {
    requireCheckout(context.workspace);
    this.disk = new DiskTree(context.workspace, true);
    this.git = new Git(this.disk);
    this.commit = this.disk.kindOf(".git") && this.git.commitOf("HEAD");
  }

  private obtain(revision: string): string | undefined {
    return this.commit && (this.git.commitOf(revision) ?? this.git.fetch(revision));
  }

  private mergeBase(base: string, head: string): string | undefined {
    const { git } = this;
    const known = git.mergeBase(base, head);
    if (known || !git.isShallow) return known;
    for (const commit of [base, head]) git.fetch(commit, SEARCH_DEPTH);
    return git.mergeBase(base, head);
  }

  /** The base of the checked-out commit, if that is GitHub's test merge of the pull request. */
  private mergedOnto({ head, number }: PullRequest): string | undefined {
    const { commit, context } = this;
    const [base, merged] = commit && commit !== head.sha ? this.git.parentsOf(commit) : [];
    const isOfEvent =
      commit === context.sha && context.ref === `refs/pull/${number}/merge` && context.event === "pull_request";
    return merged && (merged === head.sha || isOfEvent) ? base : undefined;
  }

  async ofPullRequest(pull: PullRequest): Promise<PullRequestChange> {
    const onto = this.mergedOnto(pull);
    if (!onto) return { change: await this.ofPullRequestElsewhere(pull) };
    const { client, git } = this;
    const head = pull.head.sha;
    // `base.sha` can be older than the merge's parent, and would blame the pull request for others' files.
    if (this.obtain(onto)) {
      const headEntry = (path: string): NonNullable<Entry> =>
        this.obtain(head) ? git.entryAt(head, path) : entryAt(client, head, path);
      return { change: git.changeSince(onto), headEntry };
    }
    const differences = differencesOf(await filesOfPullRequest(client, pull), {
      before: (path, isAdded) => (isAdded ? null : entryAt(client, onto, path)),
      after: (path) => (this.disk.kindOf(path) ? undefined : entryAt(client, head, path)),
    });
    return { change: new Change(this.disk, differences), headEntry: (path) => entryAt(client, head, path) };
  }

  /** The workspace holds something else, such as the default branch. The pull request's files are read as data. */
  private async ofPullRequestElsewhere(pull: PullRequest): Promise<Change> {
    const { client, commit, context, disk, git } = this;
    const head = pull.head.sha;
    const holdsBase =
      pull.state !== "closed" && commit === context.sha && context.ref === `refs/heads/${pull.base.ref}`;
    const base = this.obtain(holdsBase ? context.sha : pull.base.sha);
    if (base && !this.obtain(head)) git.fetch(`refs/pull/${pull.number}/head`);
    const fork = base && git.commitOf(head) && this.mergeBase(base, head);
    if (base && fork && fork !== head) return git.changeBetween(base, fork, head);

    const holdsHead = commit === head || (!commit && context.event === "pull_request");
    if (!base && !holdsHead && context.ref !== `refs/heads/${pull.base.ref}`)
      throw new UsageError(
        `Git cannot reach ${pull.base.ref}, the pull request's base. Check it out, or keep \`persist-credentials\` on.`,
      );
    const differences = differencesOf(await filesOfPullRequest(client, pull), {
      before: (path, isAdded) => {
        if (holdsBase && disk.kindOf(path)) return () => disk.read(path);
        return isAdded ? null : entryAt(client, pull.base.sha, path);
      },
      after: (path) => entryAt(client, head, path),
    });
    return new Change(disk, differences, base ? git.entriesOf(base) : undefined);
  }

  async ofRange(base: string, head: string): Promise<Change> {
    const { client, git } = this;
    if (this.obtain(base) && this.obtain(head))
      return this.commit === head ? git.changeSince(base) : git.changeBetween(base, base, head);
    const differences = differencesOf(await filesOfRange(client, base, head), {
      before: (path, isAdded) => (isAdded ? null : entryAt(client, base, path)),
      after: (path) => (this.commit === head && this.disk.kindOf(path) ? undefined : entryAt(client, head, path)),
    });
    return new Change(this.disk, differences);
  }

  /** A new branch, from where it leaves another. */
  ofBranch(parent: string, head: string): Promise<Change> {
    const tip = this.obtain(`refs/remotes/origin/${parent}`) ?? this.obtain(`refs/heads/${parent}`);
    const fork = tip && this.obtain(head) && this.mergeBase(tip, head);
    return fork ? this.ofRange(fork, head) : this.ofRange(parent, head);
  }

  /** From a tag, branch or commit to the workspace. Undefined when there is no such ref. */
  async since(ref: string): Promise<Change | undefined> {
    const { commit, git } = this;
    const base = commit && (git.commitOf(`refs/remotes/origin/${ref}`) ?? this.obtain(ref) ?? this.abbreviated(ref));
    if (commit && base) return git.changeSince(git.mergeBase(base, commit) ?? base);
    const found = await this.resolve(ref);
    return found ? this.ofRange(found, commit ?? this.context.sha) : undefined;
  }

  /** Git fetches no commit by a short id, so it is looked for in the recent history. */
  private abbreviated(ref: string): string | undefined {
    if (!this.commit || !/^[\da-f]{4,39}$/i.test(ref)) return undefined;
    this.git.fetch(this.commit, SEARCH_DEPTH);
    return this.git.commitOf(ref);
  }

  private resolve(ref: string): Promise<string | undefined> {
    const { octokit, repository } = this.client;
    return octokit.rest.repos.getCommit({ ...repository, ref }).then(
      ({ data }) => data.sha,
      () => undefined,
    );
  }
}
