import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { READERS } from "../../src/migrations/readers/index.js";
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

/** Where a tool's name is another word: a file's extension, or what programs of any tool call their connection. */
const NAMESAKES = { prisma: "report/", knex: "migrations/code/", sequelize: "migrations/code/" };

/** The tools that hand their migrations another tool's builder, or lead to it. */
const BUILT_ON = { knex: "mikro-orm|lucid", kysely: "mikro-orm|knex", doctrine: "laravel" };

test("only the list of readers reaches into a reader, and no code outside names its tool", () => {
  for (const { format } of READERS) {
    const isOwn = (name) => new RegExp(`^migrations/readers/(${format}|${BUILT_ON[format] ?? format})[/.]`).test(name);
    const outside = FILES.filter((name) => !isOwn(name) && name !== "migrations/readers/index.ts");
    // The reader of no tool stands in where no other knows a folder.
    if (format === "plain") continue;
    const isInside = (name) => name.startsWith(`migrations/readers/${format}`);
    expect(outside.filter((name) => importsOf(name).some(isInside))).toEqual([]);
    // A stack has a `pop` too.
    if (format === "pop") continue;
    const named = new RegExp(format.replace("-", ".?"), "i");
    const withoutComments = (name) => read(name).replace(/^\s*(\/\/|\/?\*).*/gm, "");
    const naming = outside.filter((name) => named.test(withoutComments(name)));
    expect(naming.filter((name) => !NAMESAKES[format] || !name.startsWith(NAMESAKES[format]))).toEqual([]);
  }
});

test("no folders of src/migrations import each other in a circle", () => {
  // The evaluator's own folders count as one.
  const folderOf = (name) => dirname(name).replace(/^migrations\/code\/.*/, "migrations/code");
  const edges = FILES.filter((name) => name.startsWith("migrations/"))
    .flatMap((name) => importsOf(name).map((other) => [folderOf(name), folderOf(other)]))
    .filter(([from, to]) => from !== to);
  const reachedFrom = (start) => {
    const reached = new Set(edges.filter(([from]) => from === start).map(([, to]) => to));
    for (const folder of reached) for (const [from, to] of edges) if (from === folder) reached.add(to);
    return reached;
  };
  expect([...new Set(edges.flat())].filter((folder) => reachedFrom(folder).has(folder))).toEqual([]);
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
