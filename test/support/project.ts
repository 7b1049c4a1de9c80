import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { inject, onTestFinished } from "vitest";
import { parseArguments } from "../../src/cli/arguments.js";
import { sharedOptions } from "../../src/cli/command.js";
import { run } from "../../src/cli/run.js";
import { checkChange, checkFiles } from "./memory.js";

export const CONFIG = ".github/syncguard.yml";

/** Keeps the developer's own git settings out of the tests. */
export const GIT_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  // No sample hooks, and no second process after each commit and fetch.
  GIT_TEMPLATE_DIR: "",
  GIT_CONFIG_COUNT: "1",
  GIT_CONFIG_KEY_0: "maintenance.auto",
  GIT_CONFIG_VALUE_0: "false",
  GIT_DEFAULT_REF_FORMAT: "files",
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

/** A folder that lasts for one test. */
export class Project {
  root = mkdtempSync(join(inject("scratch"), "project-"));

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
    return this.commitOf("HEAD");
  }

  /** Reads a ref's file, which saves starting git. */
  commitOf(ref: string): string {
    const text = readFileSync(join(this.root, ".git", ref), "utf8").trim();
    return text.startsWith("ref: ") ? this.commitOf(text.slice("ref: ".length)) : text;
  }

  run(args, { stdin = "", folder = ".", progress = (_line) => undefined } = {}) {
    return run(args, {
      cwd: join(this.root, folder),
      stdin: () => Readable.from([Buffer.from(stdin)]),
      colour: false,
      progress,
    });
  }

  async json(args, options?) {
    const { status, output, complaint } = await this.run([...args, "--format", "json"], options);
    if (status === 2) throw new Error(complaint);
    const report = JSON.parse(output);
    return { ...report, status, findings: report.statements?.flatMap(({ findings }) => findings) };
  }
}

const built = new Map<string, string>();

/** A copy of what `build` makes, which runs once for each key. Copying costs less than starting git. */
export function builtOnce(key: unknown[], build: () => Project) {
  const name = JSON.stringify(key);
  if (!built.has(name)) {
    const { root } = build();
    renameSync(root, `${root}-kept`);
    built.set(name, `${root}-kept`);
  }
  const copy = new Project();
  cpSync(built.get(name), copy.root, { recursive: true });
  return copy;
}

export const emptyRepository = () =>
  builtOnce(["empty"], () => {
    const project = new Project();
    project.git("init", "--quiet", "--initial-branch", "main");
    project.git("config", "uploadpack.allowAnySHA1InWant", "true");
    project.git("config", "core.logAllRefUpdates", "false");
    return project;
  });

export const repository = (files) =>
  builtOnce(["repository", files], () => {
    const project = emptyRepository();
    project.commit(files);
    return project;
  });

/** A repository on a branch that has made `changes` to `base`. */
export function branch(base, changes) {
  const project = repository(base);
  project.git("switch", "--quiet", "--create", "feature");
  project.commit(changes);
  return project;
}

/** What `check --base` would say on such a branch, worked out in memory. */
export async function reviewBranch(base, changes, ...args) {
  const options = sharedOptions({ ...parseArguments(args, {}), workspace: { fromRoot: (path) => path } });
  const filesAt = (name) => Object.keys(base).filter((path) => `${path}/`.startsWith(`${name}/`));
  const changed = Object.entries(changes)
    .flatMap(([name, content]) => (content === null ? filesAt(name).map((path) => [path, null]) : [[name, content]]))
    .filter(([path, content]) => content !== base[path]);
  return checkChange(base, Object.fromEntries(changed), options);
}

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
