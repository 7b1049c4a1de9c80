import { setTimeout } from "node:timers/promises";
import { defaults, GitHub } from "@actions/github/lib/utils";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import Bottleneck from "bottleneck/light.js";
import { errorMessage } from "../base/errors.js";
import { clip } from "../base/text.js";
import type { WorkflowRun } from "./context.js";

const ATTEMPTS = 4;
const REQUEST_MILLISECONDS = 20_000;
/** For all rate limits of a run together. */
const WAIT_SECONDS = 90;
/** In milliseconds. */
export interface Delays {
  /** Between two writes. GitHub allows 180 a minute. */
  write: number;
  /** Before the first retry. Later ones wait longer. */
  retry: number;
}

const DELAYS: Delays = { write: 340, retry: 250 };

export interface Client {
  octokit: InstanceType<typeof GitHub>;
  repository: { owner: string; repo: string };
  delays: Delays;
}

/** For a write that must not be repeated blindly, since a server error does not say whether it was applied. */
export const ONCE = { request: { retries: 0 } };

/** Octokit takes an answer that breaks off for an empty one, and a proxy's page for data. Here both are errors, and so are retried. */
async function fetchWhole(url: string, init: RequestInit): Promise<Response> {
  const proxied: typeof fetch = defaults.request?.fetch;
  const response = await proxied(url, { ...init, signal: AbortSignal.timeout(REQUEST_MILLISECONDS) });
  const body = await response.text();
  if (response.ok && body.trimStart().startsWith("<"))
    throw new Error("the API answered with a web page, so a proxy may be in the way");
  const whole = new Response(body || null, { status: response.status, headers: [...response.headers] });
  return Object.defineProperty(whole, "url", { value: response.url });
}

export function connect({ apiUrl, owner, repo }: WorkflowRun, token: string, delays = DELAYS): Client {
  let waited = 0;
  // A limit whose reset is past asks for no wait, so the attempts are counted too.
  const mayWait = (seconds: number, _request: unknown, _client: unknown, retries: number): boolean => {
    if (waited + seconds > WAIT_SECONDS || retries >= ATTEMPTS - 1) return false;
    waited += seconds;
    return true;
  };
  const silent = (): void => undefined;
  const octokit = new (GitHub.plugin(retry, throttling))({
    auth: token || undefined,
    baseUrl: apiUrl,
    log: { debug: silent, info: silent, warn: silent, error: silent },
    request: { fetch: fetchWhole },
    retry: { retryAfterBaseValue: delays.retry },
    throttle: {
      onRateLimit: mayWait,
      onSecondaryRateLimit: mayWait,
      write: new Bottleneck.Group({ maxConcurrent: 1, minTime: delays.write }),
      notifications: new Bottleneck.Group({ maxConcurrent: 1, minTime: delays.write }),
    },
  });
  return { octokit, repository: { owner, repo }, delays };
}

/** What Octokit throws. */
type RequestFailure = { status?: number; response?: { headers: Record<string, string> } } | undefined;

export const httpStatus = (error: unknown): number => Number((error as RequestFailure)?.status ?? 0);

/** Waits before a write that was sent `ONCE` is tried again, or throws if that is of no use. */
export async function pauseAfter({ delays }: Client, error: unknown, attempt: number): Promise<void> {
  const status = httpStatus(error);
  const askedSeconds = Number((error as RequestFailure)?.response?.headers["retry-after"]) || 0;
  const mayPass = status >= 500 || status === 429;
  if (!mayPass || attempt >= ATTEMPTS || askedSeconds > WAIT_SECONDS / ATTEMPTS) throw error;
  await setTimeout(Math.max(askedSeconds * 1000, attempt * 2 * delays.retry));
}

/** A 403 is also how GitHub reports a rate limit, and only its words tell a secondary one. */
export const isRefusal = (error: unknown): boolean =>
  [401, 403, 404].includes(httpStatus(error)) && !/rate limit/i.test(errorMessage(error));

export const describeFailure = (error: unknown): string =>
  `${httpStatus(error) || "error"}: ${clip(errorMessage(error).replace(/ - https?:\S+$/, ""), 200)}`;
