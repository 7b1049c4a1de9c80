import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const RUNS = Number(process.env.RUNS ?? 5);
export const TOOLS = process.env.SYNCGUARD_TOOLS ?? join(tmpdir(), "syncguard-tools");
export const NODE = join(TOOLS, "release/bin/node");
export const scratch = mkdtempSync(join(tmpdir(), "syncguard-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const ENV = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null" };
export const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", ...args], {
    cwd,
    env: ENV,
    encoding: "utf8",
  }).trim();

/** A file whose content is null is deleted. */
export function write(root, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    if (text === null) rmSync(join(root, name), { recursive: true });
    else writeFileSync(join(root, name), text);
  }
}

export function commit(root, files) {
  write(root, files);
  git(root, "add", "--all");
  git(root, "commit", "--quiet", "--message", "change");
  return git(root, "rev-parse", "HEAD");
}

/** A folder of files. With later commits, it is a repository that has them on a branch. */
export function project(base, ...changes) {
  const root = mkdtempSync(join(scratch, "project-"));
  write(root, base);
  if (changes.length === 0) return root;
  git(root, "init", "--quiet", "--initial-branch", "main");
  commit(root, {});
  git(root, "switch", "--quiet", "--create", "feature");
  for (const change of changes) commit(root, change);
  return root;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const usage = join(scratch, "usage.json");
write(scratch, {
  "probe.cjs": `process.on("exit", () => require("fs").writeFileSync(${JSON.stringify(usage)}, JSON.stringify(process.resourceUsage())))`,
});

/** The medians of a Node process's CPU time, wall time and peak memory. */
export function measure(args, cwd, env = {}) {
  const runs = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    const options = { cwd, env: { ...ENV, ...env }, stdio: ["ignore", "ignore", "pipe"] };
    const { status, stderr } = spawnSync(NODE, ["--require", join(scratch, "probe.cjs"), ...args], options);
    if (status !== 0 && status !== 1) throw new Error(`${args.join(" ")} failed: ${stderr}`);
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(readFileSync(usage, "utf8"));
    return { cpu: (userCPUTime + systemCPUTime) / 1000, wall: performance.now() - start, memory: maxRSS / 1024 };
  });
  return Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(runs.map((run) => run[key]))]));
}
