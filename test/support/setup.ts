import { register } from "node:module";

// This file runs before each test file, and they share a process.
globalThis.loadsTypeScript ??= register("./typescript.mjs", import.meta.url) ?? true;
