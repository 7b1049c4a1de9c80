import { defineConfig } from "vitest/config";

const shared = {
  globalSetup: ["test/support/scratch.ts"],
  testTimeout: 120_000,
  chaiConfig: { truncateThreshold: 2000 },
};
/** One process loads the source once, and keeps it warm for every file. */
const oneProcess = {
  ...shared,
  isolate: false,
  maxWorkers: 1,
};
/** Runs of the built bundle, and tests of growth and limits, which are slow by nature. */
const SLOW = ["test/bundle/*.test.ts", "test/**/{growth,limits}.test.ts"];

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...oneProcess,
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/live/**", ...SLOW],
          provide: { propertyRuns: 25 },
        },
      },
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
