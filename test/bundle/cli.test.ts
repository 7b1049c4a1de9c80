import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { START, sequences } from "../support/ddl.js";
import { Project } from "../support/project.js";
import { TABLES } from "../support/store.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const FILES = {
  "db/V1__tables.sql": TABLES,
  "db/V2__wide.sql": "ALTER TABLE books MODIFY pages BIGINT",
  "db/V3__again.sql": "ALTER TABLE books MODIFY pages BIGINT",
};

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
