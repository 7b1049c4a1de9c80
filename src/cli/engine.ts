import { setFlagsFromString } from "node:v8";

const FLAGS = [
  // Node 20's only optimising compiler spends more on a thousand files than it saves, unless it starts late and does less.
  "--no-turbo-inlining",
  "--no-turbo-loop-peeling",
  "--interrupt-budget=300000",
  // No one waits on a pause for garbage collection.
  "--no-incremental-marking",
  // A batch of tokens outlives one collection, which V8 would take as a sign that all tokens last.
  "--no-allocation-site-pretenuring",
];

/** Pays only where most code runs for every file. */
const AUDIT_FLAGS = [...FLAGS, "--always-sparkplug"];

/** Call this last: once a flag changes, Node's own modules load without their compiled code. */
export function tuneEngine(command: string | undefined): void {
  if (process.versions.node.startsWith("20."))
    setFlagsFromString((command === "audit" ? AUDIT_FLAGS : FLAGS).join(" "));
}
