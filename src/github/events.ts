import { UsageError } from "../errors.js";
import { Change } from "../repo/change.js";
import { relocate } from "../review/relocate.js";
import type { Report } from "../review/report.js";
import { audit, reviewChange } from "../review/review.js";
import { Checkout } from "./checkout.js";
import type { Client } from "./client.js";
import type { Context, PullRequest } from "./context.js";
import { getPullRequest } from "./files.js";
import type { Inputs } from "./inputs.js";

export interface Reviewed {
  report: Report;
  subject: string;
  /** The commit that the report's lines refer to. */
  commit: string;
  /** Where a comment belongs. */
  pull?: PullRequest;
}

function changeOfPush({ payload, ref, sha }: Context, checkout: Checkout): Promise<Change> | undefined {
  if (payload.deleted) return Promise.resolve(new Change(checkout.disk, []));
  // For an annotated tag, `after` is the tag and not its commit.
  const head = sha || (payload.after ?? "");
  if (payload.before && !/^0+$/.test(payload.before)) return checkout.ofRange(payload.before, head);
  const parent = payload.repository?.default_branch;
  return parent && ref !== `refs/heads/${parent}` ? checkout.ofBranch(parent, head) : undefined;
}

/** Reviews what the event is about. An event with no change of its own, or a first push, gets an audit. */
export async function reviewEvent(context: Context, inputs: Inputs, client: Client): Promise<Reviewed> {
  const { event, payload } = context;
  const { options, since } = inputs;
  const checkout = new Checkout(context, client);

  const isOwn = inputs.pullRequest === undefined || inputs.pullRequest === payload.pull_request?.number;
  const pull = isOwn ? payload.pull_request : await getPullRequest(client, inputs.pullRequest as number);
  if (pull) {
    const { change, headEntry } = await checkout.ofPullRequest(pull);
    const report = await reviewChange(change, options);
    if (headEntry) await relocate(report, change, headEntry);
    return { report, subject: "This pull request", commit: pull.head.sha, pull };
  }
  if (payload.merge_group) {
    const { base_sha: base, head_sha: head } = payload.merge_group;
    return {
      report: await reviewChange(await checkout.ofRange(base, head), options),
      subject: "This merge group",
      commit: head,
    };
  }
  if (/^(pull_request|merge_group)/.test(event))
    throw new UsageError(`The ${event} event came without its payload. Run the job again.`);

  const commit = checkout.commit ?? context.sha;
  const pushed = event === "push" ? await changeOfPush(context, checkout) : undefined;
  if (pushed)
    return { report: await reviewChange(pushed, options), subject: "This push", commit: context.sha || commit };
  const report = await audit(
    checkout.disk,
    options,
    since ? { name: since, change: () => checkout.since(since) } : undefined,
  );
  return { report, subject: "This history", commit };
}
