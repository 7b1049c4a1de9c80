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

/** Runs of the built bundle, and tests of growth and limits, which are slow by nature. */
const SLOW = ["test/bundle/*.test.ts", "test/**/{growth,limits}.test.ts"];

export const unit = {
  ...oneProcess,
  include: ["test/**/*.test.ts"],
  exclude: ["test/live/**", ...SLOW],
  provide: { propertyRuns: 25 },
};

export default defineConfig({
  test: {
    projects: [
      { test: { ...unit, name: "unit" } },
      {
        test: {
          ...oneProcess,
          name: "slow",
          include: [...SLOW, "test/reading/properties.test.ts"],
          provide: { propertyRuns: 150 },
        },
      },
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
