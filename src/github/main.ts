import * as core from "@actions/core";
import { errorMessage, UsageError } from "../base/errors.js";
import { logLine } from "../report/formats/log.js";
import { connect, type Delays } from "./client.js";
import { readContext } from "./context.js";
import { deliver } from "./deliver.js";
import { reviewEvent } from "./events.js";
import { readInputs } from "./inputs.js";

export async function runAction(delays?: Delays): Promise<void> {
  // The job fails unless the review runs to its end and passes. `setFailed` would take an annotation's place.
  process.exitCode = 1;
  try {
    const inputs = readInputs();
    const context = readContext(process.env);
    const client = connect(context, inputs.token, delays);
    const reviewed = await reviewEvent(context, inputs, client);
    await deliver(reviewed, context, inputs, client);
    if (reviewed.report.conclusion === "success") process.exitCode = 0;
  } catch (error) {
    core.error(
      logLine(error instanceof UsageError ? error.message : `The review could not finish: ${errorMessage(error)}`),
    );
    core.setOutput("conclusion", "failure");
  }
}
