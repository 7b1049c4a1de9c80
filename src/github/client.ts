import { setTimeout } from "node:timers/promises";
import { defaults, GitHub } from "@actions/github/lib/utils";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import Bottleneck from "bottleneck/light.js";
import { messageOf } from "../errors.js";
import { clip } from "../text.js";
import type { Context } from "./context.js";

const ATTEMPTS = 4;
const REQUEST_MILLISECONDS = 20_000;
/** For all rate limits of a run together. */
const WAIT_SECONDS = 90;
/** GitHub allows 180 writes a minute. */
const WRITE_GAP_MILLISECONDS = 340;

export interface Client {
  octokit: InstanceType<typeof GitHub>;
  repository: { owner: string; repo: string };
}

/** For a write that must not be repeated blindly, since a server error does not say whether it was applied. */
export const ONCE = { request: { retries: 0 } };

export function connect({ apiUrl, owner, repo }: Context, token: string): Client {
  let waited = 0;
  const mayWait = (seconds: number): boolean => {
    if (waited + seconds > WAIT_SECONDS) return false;
    waited += seconds;
    return true;
  };
  const proxied: typeof fetch = defaults.request?.fetch;
  const silent = (): void => undefined;
  const octokit = new (GitHub.plugin(retry, throttling))({
    auth: token || undefined,
    baseUrl: apiUrl,
    log: { debug: silent, info: silent, warn: silent, error: silent },
    request: {
      fetch: (url: string, init: RequestInit) =>
        proxied(url, { ...init, signal: AbortSignal.timeout(REQUEST_MILLISECONDS) }),
    },
    retry: { retryAfterBaseValue: 250 },
    throttle: {
      onRateLimit: mayWait,
      onSecondaryRateLimit: mayWait,
      write: new Bottleneck.Group({ maxConcurrent: 1, minTime: WRITE_GAP_MILLISECONDS }),
    },
  });
  return { octokit, repository: { owner, repo } };
}

const statusOf = (error: unknown): number => Number((error as { status?: number } | undefined)?.status ?? 0);

/** Waits before a write that was sent `ONCE` is tried again, or throws if that is of no use. */
export async function pauseAfter(error: unknown, attempt: number): Promise<void> {
  const status = statusOf(error);
  const asked = Number(
    (error as { response?: { headers: Record<string, string> } }).response?.headers["retry-after"] ?? 0,
  );
  if ((status < 500 && status !== 429) || attempt >= ATTEMPTS || asked > WAIT_SECONDS / ATTEMPTS) throw error;
  await setTimeout(Math.max(asked * 1000 || 0, attempt * 500));
}

/** A 403 is also how GitHub reports a rate limit. */
export const isRefusal = (error: unknown): boolean =>
  [401, 403, 404].includes(statusOf(error)) && !/rate limit/i.test(messageOf(error));

export const describeFailure = (error: unknown): string =>
  `${statusOf(error) || "error"}: ${clip(messageOf(error).replace(/ - https?:\S+$/, ""), 200)}`;
