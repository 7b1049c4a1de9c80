import { UsageError } from "../base/errors.js";
import { count } from "../base/text.js";
import type { Difference } from "../repo/diff.js";
import type { OverlayEntry } from "../repo/overlay.js";
import { type Content, decode } from "../repo/tree.js";
import { type Client, describeFailure } from "./client.js";
import type { PullRequest } from "./context.js";

const MOST_LISTED = 3000;
const MOST_COMPARED = 300;
const REMEDY = "Let git reach the base: check out with `fetch-depth: 0`, or keep `persist-credentials` on.";

interface ListedFile {
  filename: string;
  status: string;
  previous_filename?: string;
}

async function required<T>(what: string, request: Promise<T>): Promise<T> {
  try {
    return await request;
  } catch (error) {
    throw new UsageError(
      `GitHub did not give ${what} (${describeFailure(error)}), so nothing was reviewed. Run the job again, and check that its token can read \`contents\` and \`pull-requests\`.`,
    );
  }
}

export async function getPullRequest({ octokit, repository }: Client, number: number): Promise<PullRequest> {
  return (await required(`pull request ${number}`, octokit.rest.pulls.get({ ...repository, pull_number: number })))
    .data;
}

export async function filesOfPullRequest(client: Client, pull: PullRequest): Promise<ListedFile[]> {
  const { octokit, repository } = client;
  const request = { ...repository, pull_number: pull.number, per_page: 100 };
  const files = await required("the pull request's files", octokit.paginate(octokit.rest.pulls.listFiles, request));
  // The list takes no commit, so it is only ours while the head has not moved.
  const now = await getPullRequest(client, pull.number);
  if (now.head.sha !== pull.head.sha)
    throw new UsageError(
      "The pull request has a newer commit, and GitHub lists only its files. See that commit's run.",
    );
  const expected = Math.max(now.changed_files ?? 0, pull.changed_files ?? 0);
  if (files.length < expected || (expected === 0 && files.length >= MOST_LISTED))
    throw new UsageError(
      `GitHub's list of changed files is incomplete: it has ${files.length} of ${count(expected, "file")}. ${REMEDY}`,
    );
  return files;
}

export async function filesOfRange({ octokit, repository }: Client, base: string, head: string): Promise<ListedFile[]> {
  const comparison = octokit.rest.repos.compareCommitsWithBasehead({ ...repository, basehead: `${base}...${head}` });
  const { files } = (await required("the changed files", comparison)).data;
  if (!files || files.length >= MOST_COMPARED)
    throw new UsageError(`GitHub's list of changed files is incomplete: it stops at ${MOST_COMPARED} files. ${REMEDY}`);
  return files;
}

async function contentAt({ octokit, repository }: Client, ref: string, path: string): Promise<Content> {
  const { data } = await required(path, octokit.rest.repos.getContent({ ...repository, path, ref }));
  if (Array.isArray(data) || data.type !== "file") return { problem: "it is not a plain file" };
  if (data.encoding === "base64") return decode(Buffer.from(data.content, "base64"));
  // Files over 1 MB come without their content.
  const blob = await required(path, octokit.rest.git.getBlob({ ...repository, file_sha: data.sha }));
  return decode(Buffer.from(blob.data.content, "base64"));
}

/** A file at a commit. It is requested once, and only if the review reads it. */
export function entryAt(client: Client, ref: string, path: string): NonNullable<OverlayEntry> {
  let content: Promise<Content> | undefined;
  return () => (content ??= contentAt(client, ref, path));
}

interface Sides {
  before(path: string, isAdded: boolean): OverlayEntry;
  /** Undefined where the working folder has the file. */
  after(path: string): OverlayEntry | undefined;
}

export const toDifferences = (files: readonly ListedFile[], { before, after }: Sides): Difference[] => [
  ...files.flatMap(({ status, previous_filename: path }) =>
    status === "renamed" && path ? { path, before: before(path, false), after: null } : [],
  ),
  ...files.map(({ filename: path, status }) => ({
    path,
    before: before(path, ["added", "renamed", "copied"].includes(status)),
    after: status === "removed" ? null : after(path),
  })),
];
