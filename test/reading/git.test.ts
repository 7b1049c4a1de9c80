import { rmSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { DiskTree } from "../../src/repo/disk.js";
import { Git } from "../../src/repo/git.js";
import { repository } from "../support/project.js";

const FILES = {
  "db/empty.sql": "",
  "db/long.sql": "SELECT 'é';\n".repeat(30_000),
  "db/two\nlines.sql": "DO 2",
  "a.sql": "DO 1",
};
const gitIn = ({ root }) => new Git(new DiskTree(root));

test("each file of a commit is read whole, whatever is asked for before or beside it", async () => {
  const git = gitIn(repository(FILES));
  const read = async (path) => (await git.entryAt("HEAD", path)()).text;
  const paths = ["db/long.sql", "missing.sql", "db", "db/empty.sql", "missing\nHEAD:db/long.sql", "a.sql"];
  expect(await Promise.all(paths.map(read))).toEqual(paths.map((path) => FILES[path]));
  await setImmediate();
  expect(await read("a.sql"), "after a pause").toBe("DO 1");
});

test("a file that git cannot be asked for has a problem", async () => {
  const project = repository(FILES);
  rmSync(join(project.root, ".git/objects"), { recursive: true });
  expect(await gitIn(project).entryAt("HEAD", "a.sql")()).toEqual({ problem: "git cannot show it at HEAD" });
});

test("so has one when git cannot start", async () => {
  const project = repository(FILES);
  const git = gitIn(project);
  rmSync(project.root, { recursive: true });
  expect(await git.entryAt("HEAD", "a.sql")()).toEqual({ problem: "git cannot show it at HEAD" });
});

test("what a sparse checkout leaves out is read from the commit", async () => {
  const project = repository(FILES);
  // Git keeps a file that it cannot tell is unchanged, and the project is a copy.
  project.git("update-index", "--refresh");
  project.git("sparse-checkout", "set", "other");
  expect(new DiskTree(project.root).kind("db")).toBeUndefined();
  const { tree } = gitIn(project);
  const read = await Promise.all(tree.list(".").map(async (path) => [path, (await tree.read(path)).text]));
  expect(Object.fromEntries(read)).toEqual(FILES);
});
