import { defineConfig } from "vitest/config";

// The tests that run the source itself. Those that run the bundle would not see a mutant.
export default defineConfig({
  test: {
    include: ["test/rules/*.test.ts", "test/cases/*.test.ts", "test/review/audit.test.ts"],
    testTimeout: 60_000,
    isolate: false,
  },
});
