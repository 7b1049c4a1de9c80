import type { Delays } from "./github/client.js";

// The bundle's one entry. The Action and the command line are chunks of it, so they share all that they both load.
export const action = async (delays?: Delays): Promise<void> => (await import("./github/main.js")).runAction(delays);
export const commandLine = async (): Promise<void> => (await import("./cli/run.js")).runCommandLine();
