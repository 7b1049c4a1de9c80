import { defineConfig } from "vitest/config";
import { EVENTS, unit } from "../vitest.config.js";

// Stryker takes a config without projects. Of the slow tests, only the events reach much code that no other does.
export default defineConfig({ test: { ...unit, exclude: unit.exclude.filter((files) => files !== EVENTS) } });
