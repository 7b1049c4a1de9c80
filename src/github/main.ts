import * as core from "@actions/core";
import { messageOf, UsageError } from "../errors.js";
import { logLine } from "../report/log.js";
import { connect } from "./client.js";
import { readContext } from "./context.js";
import { deliver } from "./deliver.js";
import { reviewEvent } from "./events.js";
import { readInputs } from "./inputs.js";

export async function main(): Promise<void> {
  // The job fails unless the review runs to its end and passes. `setFailed` would take an annotation's place.
  process.exitCode = 1;
  try {
    const inputs = readInputs();
    const context = readContext(process.env);
    const client = connect(context, inputs.token);
    const reviewed = await reviewEvent(context, inputs, client);
    await deliver(reviewed, context, inputs, client);
    if (reviewed.report.conclusion === "success") process.exitCode = 0;
  } catch (error) {
    core.error(
      logLine(error instanceof UsageError ? error.message : `The review could not finish: ${messageOf(error)}`),
    );
    core.setOutput("conclusion", "failure");
  }
}
