import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { START, sequences } from "../support/ddl.js";
import { noticeRules, Project } from "../support/project.js";
import { TABLES } from "../support/store.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const FILES = {
  "db/V1__tables.sql": TABLES,
  "db/V2__wide.sql": "ALTER TABLE books MODIFY pages BIGINT",
  "db/V3__again.sql": "ALTER TABLE books MODIFY pages BIGINT",
};
const classesOf = ({ statements }) => statements.map((statement) => statement.class);

describe("the built command", () => {
  const syncguard = (args, options = {}) =>
    spawnSync(process.execPath, [resolve(manifest.bin.syncguard), ...args], {
      cwd: new Project(FILES).root,
      encoding: "utf8",
      ...options,
    });

  test("prints the package's version, and help with examples", () => {
    expect(syncguard(["--version"]).stdout).toBe(`${manifest.version}\n`);
    expect(syncguard(["--help"]).stdout).toContain("Examples:");
  });

  test("reads standard input, needs no git, and underlines the clause", () => {
    const { status, stdout } = syncguard(["check", "-"], {
      input: "ALTER TABLE books ADD 名 INT, RENAME COLUMN title TO b",
      env: {},
    });
    expect(status).toBe(1);
    expect(stdout).toContain(
      `  1 | ALTER TABLE books ADD 名 INT, RENAME COLUMN title TO b\n    | ${" ".repeat(30)}${"^".repeat(24)}\n`,
    );
    expect(stdout).not.toContain("\x1b");
  });

  test("exits 2 with one line on wrong usage", () => {
    expect(syncguard(["check", "--frob"])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: "syncguard: Unknown option '--frob'. See `syncguard --help`.\n",
    });
  });

  test("reports what the source reports", async () => {
    const migrations = [START, ...sequences(7, 6).map((statements) => statements.join(";\n"))];
    const project = new Project(Object.fromEntries(migrations.map((sql, at) => [`db/V${at + 1}__some.sql`, sql])));
    for (const format of ["json", "markdown"]) {
      const args = ["audit", "--migrations", "db", "--targets", "polardb-search,tidb-dm", "--format", format];
      const { output } = await project.run(args);
      expect(output).toContain("disrupted");
      expect(syncguard(args, { cwd: project.root })).toMatchObject({ stdout: output, stderr: "" });
    }
  });

  test("loads no library that a review of plain SQL can do without", () => {
    const probe = 'process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")))';
    const env = { NODE_OPTIONS: `--require ${new Project({ "probe.cjs": probe }).root}/probe.cjs` };
    const loaded = syncguard(["audit", "--migrations", "db", "--format", "json"], { env }).stderr.trim().split("\n");
    expect(loaded.length).toBeGreaterThan(2);
    for (const path of loaded)
      expect(
        readFileSync(path, "utf8").match(/octokit|YAMLParseError|ZodError|sqlify|BABEL_PARSER/)?.[0],
        path,
      ).toBeUndefined();
  });
});

test.each([
  [[], /Give a command/],
  [["chek"], /chek is not a command/],
  [["check"], /either files or --base/],
  [["check", "db"], /this is a folder/],
  [["check", "db/V9__gone.sql"], /no such file/],
  [["check", "--base", ""], /--base is empty/],
  [["check", "--base", "main"], /git rev-parse failed/],
  [["audit", "db"], /--migrations/],
  [["audit", "--format", "xml"], /text, markdown, json/],
  [["audit", "--fail-on", "none,skipped"], /"none" cannot go/],
  [["rules", "search/nope"], /no rule search\/nope/],
])("%j is wrong usage", async (args, message) => {
  expect(await new Project(FILES).run(args)).toMatchObject({ status: 2, complaint: expect.stringMatching(message) });
});

describe("check", () => {
  test("takes the migrations before a file as its history", async () => {
    const project = new Project(FILES);
    expect(classesOf(await project.json(["check", "db/V2__wide.sql"]))).toEqual(["type-dependent"]);
    expect(classesOf(await project.json(["check", "V3__again.sql"], { folder: "db" }))).toEqual(["normal"]);
  });

  test("runs files in their tool's order", async () => {
    expect(classesOf(await new Project(FILES).json(["check", "db/V3__again.sql", "db/V2__wide.sql"]))).toEqual([
      "type-dependent",
      "normal",
    ]);
  });

  test("runs a file from elsewhere after the only history", async () => {
    const project = new Project({ ...FILES, "draft.sql": FILES["db/V2__wide.sql"] });
    expect(classesOf(await project.json(["check", "draft.sql"]))).toEqual(["normal"]);
  });

  test("says when it cannot tell which history that is", async () => {
    const project = new Project({ ...FILES, "other/V1__x.sql": "" });
    expect(noticeRules(await project.json(["check", "-"], { stdin: "TRUNCATE books" }))).toEqual([
      "migration/no-history",
    ]);
  });
});

test("schema prints the tables, and names what it could not read", async () => {
  const { output, complaint } = await new Project({ ...FILES, "db/V4__odd.sql": "\nFROB" }).run(["schema"]);
  expect(JSON.parse(output).tables.books.columns[3]).toEqual({ name: "pages", type: "bigint", nullable: true });
  expect(complaint).toContain("db/V4__odd.sql:2");
});

test("rules explains one rule", async () => {
  expect((await new Project().run(["rules", "search/truncate"])).output).toMatch(
    /Class: disrupted, documented\n.*Source: https:/s,
  );
});
