import { defineConfig } from "vitest/config";
import { unit } from "../vitest.config.js";

// Stryker takes a config without projects.
export default defineConfig({ test: unit });
