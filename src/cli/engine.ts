import { setFlagsFromString } from "node:v8";

/**
 * Node 20's only optimising compiler spends more on a review of a thousand files than it saves, so it is told to start
 * later and do less. Nothing waits on a pause here, so garbage need not be marked bit by bit. Call this last: once a
 * flag changes, Node's own modules load without their compiled code.
 */
export function tuneEngine(): void {
  if (process.versions.node.startsWith("20."))
    setFlagsFromString("--no-turbo-inlining --interrupt-budget=300000 --no-incremental-marking");
}
