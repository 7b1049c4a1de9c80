import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { TARGETS } from "../../src/targets/index.js";

const LAYERS =
  "base repo sql schema rules replay binlog migrations plan links envelope targets config report routes review adopt cli github index.ts".split(
    " ",
  );
const FILES = readdirSync("src", { recursive: true }).filter((name) => name.endsWith(".ts"));
const read = (name) => readFileSync(join("src", name), "utf8");
const importsOf = (name) =>
  [...read(name).matchAll(/(?:from |import\()"(\.[^"]*)"/g)].map(([, path]) => join(dirname(name), path));

test("imports run one way", () => {
  const rank = (name) => LAYERS.indexOf(name.split("/")[0]);
  expect(FILES.filter((name) => rank(name) < 0 || importsOf(name).some((other) => rank(other) > rank(name)))).toEqual(
    [],
  );
});

test("only the list of targets reaches into a target's folder, and nothing outside names one", () => {
  for (const { name: target } of TARGETS) {
    const folder = `targets/${target}/`;
    const outside = FILES.filter((name) => !name.startsWith(folder));
    expect(outside.filter((name) => importsOf(name).some((other) => other.startsWith(folder)))).toEqual([
      "targets/index.ts",
    ]);
    expect(outside.filter((name) => !/^(targets|sql)\//.test(name) && read(name).includes(target))).toEqual([]);
  }
});

test("no folder holds more than 16 files", () => {
  const folders = FILES.map(dirname);
  expect([...new Set(folders)].filter((folder) => folders.filter((one) => one === folder).length > 16)).toEqual([]);
});

test("the bundle has the licence of what it holds", () => {
  const licences = readFileSync("dist/licenses.txt", "utf8");
  for (const name of ["@actions/core", "@actions/github", "@octokit/core", "undici", "bottleneck", "yaml", "re2js"])
    expect(licences).toMatch(new RegExp(`^${name} \\d`, "m"));
});
