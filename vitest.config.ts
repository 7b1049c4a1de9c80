import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const SOURCE = fileURLToPath(new URL("src/", import.meta.url)).replaceAll("\\", "/");

const shared = {
  globalSetup: ["test/support/scratch.ts"],
  testTimeout: 120_000,
  chaiConfig: { truncateThreshold: 2000 },
};

/** One process serves every file. Node loads the source once, through the hooks of test/support/typescript.mjs. */
const oneProcess = {
  ...shared,
  isolate: false,
  maxWorkers: 1,
  setupFiles: ["test/support/setup.ts"],
  server: { deps: { external: [new RegExp(`^${SOURCE.replace(/\W/g, "\\$&")}`)] } },
};

/** Each of its tests fetches from a real repository, which takes a dozen git processes or more. */
export const EVENTS = "test/action/events.test.ts";

/** Slow by nature: they start processes, wait for a time limit, or review large or generated input. */
const SLOW = [EVENTS, "test/bundle/*.test.ts", "test/**/{growth,limits,properties}.test.ts"];

export const unit = { ...oneProcess, include: ["test/**/*.test.ts"], exclude: ["test/live/**", ...SLOW] };

export default defineConfig({
  test: {
    projects: [
      { test: { ...unit, name: "unit" } },
      { test: { ...oneProcess, name: "slow", include: SLOW } },
      {
        test: {
          ...shared,
          name: "live",
          include: ["test/live/*.test.ts"],
          globalSetup: [...shared.globalSetup, "test/live/servers.ts"],
          fileParallelism: false,
          testTimeout: 300_000,
        },
      },
    ],
  },
});
