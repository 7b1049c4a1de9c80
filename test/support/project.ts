import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { onTestFinished } from "vitest";
import { run } from "../../src/cli/run.js";
import { checkFiles } from "./memory.js";

export const CONFIG = ".github/syncguard.yml";

/** Keeps the developer's own git settings out of the tests. */
export const GIT_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

/** A folder that lasts for one test. */
export class Project {
  root = realpathSync(mkdtempSync(join(tmpdir(), "syncguard-test-")));

  constructor(files = {}) {
    onTestFinished(() => rmSync(this.root, { recursive: true, force: true }));
    this.write(files);
  }

  /** A file whose content is null is deleted. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      const path = join(this.root, name);
      mkdirSync(dirname(path), { recursive: true });
      if (content === null) rmSync(path, { recursive: true });
      else writeFileSync(path, content);
    }
    return this;
  }

  git(...args) {
    return execFileSync("git", args, { cwd: this.root, env: GIT_ENV, encoding: "utf8", stdio: "pipe" }).trim();
  }

  commit(files = {}) {
    this.write(files).git("add", "--all");
    this.git("commit", "--quiet", "--allow-empty", "--message", "change");
    return this.git("rev-parse", "HEAD");
  }

  run(args, { stdin = "", folder = "." } = {}) {
    return run(args, {
      cwd: join(this.root, folder),
      stdin: () => Readable.from([Buffer.from(stdin)]),
      colour: false,
      progress: () => undefined,
    });
  }

  async json(args, options?) {
    const { status, output, complaint } = await this.run([...args, "--format", "json"], options);
    if (status === 2) throw new Error(complaint);
    const report = JSON.parse(output);
    return { ...report, status, findings: report.statements?.flatMap(({ findings }) => findings) };
  }
}

export function repository(files) {
  const project = new Project();
  project.git("init", "--quiet", "--initial-branch", "main");
  project.commit(files);
  return project;
}

/** A repository on a branch that has made `changes` to `base`. */
export function branch(base, changes) {
  const project = repository(base);
  project.git("switch", "--quiet", "--create", "feature");
  project.commit(changes);
  return project;
}

export const reviewBranch = (base, changes, ...flags) =>
  branch(base, changes).json(["check", "--base", "main", ...flags]);

export const shopFiles = (sql, { history = "", config = "", files = {} } = {}) => ({
  [CONFIG]: `migrations:\n  - path: db\n    database: shop\n${config}`,
  "db/V1__history.sql": history,
  "db/V2__change.sql": sql,
  ...files,
});

export const shopProject = (sql, setting?) => new Project(shopFiles(sql, setting));

/** Reviews one new migration of the database `shop`. */
export const review = (sql, setting?) => checkFiles(shopFiles(sql, setting), "db/V2__change.sql");

/** What a report has to say, as "rule class" or, with a warning on a mild class, "rule class!". */
export const verdicts = ({ findings }, target?) =>
  findings
    .filter((finding) => finding.level !== "none" && (!target || (finding.target ?? target) === target))
    .map(
      ({ rule, class: name, level }) => `${rule} ${name}${level === "warning" && name !== "type-dependent" ? "!" : ""}`,
    );

export const noticeRules = ({ notices }) => notices.map(({ rule }) => rule);
