import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";

/** One folder for all that a run of the tests writes. */
export default function setup(project: TestProject) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "syncguard-test-")));
  project.provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
