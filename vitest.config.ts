import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/live/**"],
          testTimeout: 120_000,
          chaiConfig: { truncateThreshold: 2000 },
        },
      },
      {
        test: {
          name: "live",
          include: ["test/live/*.test.ts"],
          globalSetup: ["test/live/servers.ts"],
          fileParallelism: false,
          testTimeout: 300_000,
          chaiConfig: { truncateThreshold: 2000 },
        },
      },
    ],
  },
});
