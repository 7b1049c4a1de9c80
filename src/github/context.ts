import { readFileSync } from "node:fs";
import { UsageError } from "../base/errors.js";

export interface PullRequest {
  number: number;
  state?: string;
  changed_files?: number;
  head: { sha: string };
  base: { sha: string; ref: string };
}

/** The parts of the events' payloads that are read. */
interface Payload {
  pull_request?: PullRequest;
  merge_group?: { base_sha: string; head_sha: string };
  repository?: { default_branch?: string };
  before?: string;
  after?: string;
  deleted?: boolean;
  forced?: boolean;
}

/** What the runner says about this run. */
export interface WorkflowRun {
  event: string;
  payload: Payload;
  owner: string;
  repo: string;
  ref: string;
  sha: string;
  workspace: string;
  apiUrl: string;
  repositoryUrl: string;
  runUrl: string;
  /** Tells this job from others on the same pull request. */
  job: string;
}

export function readContext(env: NodeJS.ProcessEnv): WorkflowRun {
  const [owner, repo] = (env.GITHUB_REPOSITORY ?? "").split("/");
  if (!owner || !repo || !env.GITHUB_EVENT_NAME)
    throw new UsageError(
      "This is syncguard's GitHub Action, and it is not running in a workflow. Use the command line.",
    );
  const repositoryUrl = `${env.GITHUB_SERVER_URL || "https://github.com"}/${owner}/${repo}`;
  return {
    event: env.GITHUB_EVENT_NAME,
    payload: env.GITHUB_EVENT_PATH ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, "utf8")) : {},
    owner,
    repo,
    ref: env.GITHUB_REF ?? "",
    sha: env.GITHUB_SHA ?? "",
    workspace: env.GITHUB_WORKSPACE || process.cwd(),
    apiUrl: env.GITHUB_API_URL || "https://api.github.com",
    repositoryUrl,
    runUrl: `${repositoryUrl}/actions/runs/${env.GITHUB_RUN_ID}`,
    job: `${env.GITHUB_WORKFLOW}/${env.GITHUB_JOB}`,
  };
}
