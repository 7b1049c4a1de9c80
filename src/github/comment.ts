import { createHash } from "node:crypto";
import type { Options } from "../config/options.js";
import { type Client, httpStatus, ONCE, pauseAfter } from "./client.js";
import type { Context, PullRequest } from "./context.js";

export interface Comment {
  marker: string;
  body: string;
  /** Whether it is worth a new comment. An existing one is always brought up to date. */
  creates: boolean;
}

/** Jobs, and a matrix's jobs with their different inputs, keep a comment each. */
export function commentMarker({ job }: Context, { migrations, database, targets, config }: Options): string {
  const key = createHash("sha256")
    .update(JSON.stringify([job, migrations, database, targets, config]))
    .digest("hex");
  return `<!-- syncguard:${key.slice(0, 16)} -->`;
}

const DEFAULT_LOGIN = "github-actions[bot]";

/** `GET /user` refuses app tokens. */
async function ownLogins({ octokit }: Client): Promise<string[]> {
  const { viewer } = await octokit.graphql<{ viewer: { login: string } }>("query { viewer { login } }");
  return [viewer.login, `${viewer.login}[bot]`];
}

/** Anyone can paste the marker, so the author must be us too. Two runs at once may each have posted one. */
export async function onlyOwn<One extends { body?: string; user: { login: string } | null }>(
  client: Client,
  comments: readonly One[],
  marker: string,
): Promise<One[]> {
  const marked = comments.filter(({ body }) => body?.startsWith(marker));
  if (marked.length === 0) return [];
  const logins = await ownLogins(client).catch((error) => {
    // Without knowing who we are, a new comment could stand beside an old one of ours.
    if (httpStatus(error) >= 500 && marked.some(({ user }) => user?.login !== DEFAULT_LOGIN)) throw error;
    return [DEFAULT_LOGIN];
  });
  return marked.filter(({ user }) => user && logins.includes(user.login));
}

export function hasMovedOn({ octokit, repository }: Client, { number, head }: PullRequest): Promise<boolean> {
  return octokit.rest.pulls.get({ ...repository, pull_number: number }).then(
    ({ data }) => data.head.sha !== head.sha,
    () => false,
  );
}

/** Creates or edits our comment. Says "stale" if a newer commit's run owns it now. */
export async function postComment(client: Client, pull: PullRequest, comment: Comment): Promise<"done" | "stale"> {
  const { octokit, repository } = client;
  const body = `${comment.marker}\n${comment.body}`;
  for (let attempt = 1; ; attempt++) {
    const comments = await octokit.paginate(octokit.rest.issues.listComments, {
      ...repository,
      issue_number: pull.number,
      per_page: 100,
    });
    const existing = await onlyOwn(client, comments, comment.marker);
    const stale = existing.filter((one) => one.body !== body);
    if (existing.length > 0 ? stale.length === 0 : !comment.creates) return "done";
    if (await hasMovedOn(client, pull)) return "stale";
    for (const { id } of stale) await octokit.rest.issues.updateComment({ ...repository, comment_id: id, body });
    if (stale.length > 0) return "done";
    try {
      await octokit.rest.issues.createComment({ ...repository, issue_number: pull.number, body, ...ONCE });
      return "done";
    } catch (error) {
      await pauseAfter(client, error, attempt);
    }
  }
}
