import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";
import { action } from "../../src/index.js";
import { FakeGitHub } from "./github.js";
import { builtOnce, emptyRepository, GIT_ENV, Project, repository } from "./project.js";

const decoded = (text) => text.replace(/%(0A|0D|3A|2C|25)/g, decodeURIComponent);

/** What the runner would take for commands: `::` at the start of a line, or `##[` anywhere. */
function commandsIn(log) {
  return log.split(/\r\n|\r|\n/).flatMap((line) => {
    if (line.includes("##[")) return [{ name: "legacy", message: line }];
    const [, name, properties = "", message] = /^\s*::([\w-]+)(?: (.*?))?::(.*)/.exec(line) ?? [];
    const pairs = properties
      .split(",")
      .filter(Boolean)
      .map((pair) => pair.split(/=(.*)/, 2).map(decoded));
    return name ? [{ name, message: decoded(message), ...Object.fromEntries(pairs) }] : [];
  });
}

/** One for the whole process, since @actions/core asks for its path only once. */
const SUMMARY = join(inject("scratch"), `summary-${process.pid}`);

/** Calls the Action's source with a runner's environment in the place of ours, and collects what it prints. */
async function inProcess(env) {
  const { env: ownEnv, exitCode, stdout } = process;
  const { write } = stdout;
  let log = "";
  process.env = env;
  stdout.write = (text) => {
    log += text;
    return true;
  };
  try {
    await action({ write: 0, retry: 1 });
    return { status: process.exitCode, log };
  } finally {
    Object.assign(process, { env: ownEnv, exitCode });
    stdout.write = write;
  }
}

/** A repository on a fake GitHub, and a runner that checks it out as actions/checkout does. */
export class Hosted {
  constructor(
    readonly origin: Project,
    readonly github: FakeGitHub,
  ) {}

  private static async serving(origin) {
    return new Hosted(origin, await new FakeGitHub(origin).listen());
  }

  static create(files) {
    return Hosted.serving(repository(files));
  }

  static withPullRequest(base, changes) {
    const origin = builtOnce(["pull request", base, changes], () => {
      const project = repository(base);
      return new Hosted(project, new FakeGitHub(project)).openPullRequest(changes).origin;
    });
    return Hosted.serving(origin).then((hosted) => hosted.describePullRequest("main"));
  }

  openPullRequest(changes, base = "main") {
    this.origin.git("switch", "--quiet", "--create", "feature", base);
    return this.commitAndMerge(changes, base);
  }

  /** Pushes to the pull request. GitHub goes on naming the base's commit from when it was opened. */
  push(changes) {
    const { base } = this.github.pull;
    this.origin.git("switch", "--quiet", "feature");
    return this.commitAndMerge(changes, base.ref, base.sha);
  }

  /** Makes GitHub's test merge too. */
  private commitAndMerge(changes, base, baseCommit?) {
    const { origin } = this;
    const head = origin.commit(changes);
    origin.git("switch", "--quiet", "--detach", base);
    origin.git("merge", "--quiet", "--no-ff", "--no-edit", "feature");
    origin.write({ ".git/refs/pull/7/merge": origin.commitOf("HEAD"), ".git/refs/pull/7/head": head });
    origin.git("switch", "--quiet", "main");
    return this.describePullRequest(base, baseCommit);
  }

  private describePullRequest(ref, sha = this.origin.commitOf(`refs/heads/${ref}`)) {
    const head = this.origin.commitOf("refs/pull/7/head");
    const changed_files = this.github.files(`${sha}...${head}`).length;
    this.github.pull = { number: 7, state: "open", base: { ref, sha }, head: { sha: head }, changed_files };
    return this;
  }

  checkout(ref, credentials) {
    const url = `file://${this.origin.root}`;
    const workspace = builtOnce(["checkout", this.origin.commitOf(ref)], () => {
      const clone = emptyRepository();
      clone.git("fetch", "--quiet", "--no-tags", "--depth=1", url, ref);
      clone.git("checkout", "--quiet", "--detach", "FETCH_HEAD");
      return clone;
    });
    const remote = `[remote "origin"]
      url = ${credentials ? url : `file://${workspace.root}/unreachable`}
      fetch = +refs/heads/*:refs/remotes/origin/*\n`;
    appendFileSync(join(workspace.root, ".git/config"), remote);
    return workspace;
  }

  /** Runs the Action, always against the fake. `start` takes the environment, and gives the status and the log. */
  async run({
    event = "pull_request",
    ref = event === "pull_request" ? "refs/pull/7/merge" : "refs/heads/main",
    payload = event.startsWith("pull_request") ? { pull_request: this.github.pull } : {},
    credentials = true,
    workspace = this.checkout(ref, credentials),
    inputs = {},
    job = "review",
    start = inProcess,
  } = {}) {
    const temp = new Project({
      event: JSON.stringify({ repository: { default_branch: "main" }, ...payload }),
      output: "",
    });
    writeFileSync(SUMMARY, "");
    const file = (name) => join(temp.root, name);
    const env = {
      ...GIT_ENV,
      ...Object.fromEntries(
        Object.entries({ "github-token": "token", ...inputs }).map(([name, value]) => [
          `INPUT_${name.toUpperCase()}`,
          value,
        ]),
      ),
      GITHUB_API_URL: `${this.github.url}/api/v3`,
      GITHUB_SERVER_URL: "https://git.example.com",
      GITHUB_REPOSITORY: "acme/shop",
      GITHUB_EVENT_NAME: event,
      GITHUB_EVENT_PATH: file("event"),
      GITHUB_REF: ref,
      GITHUB_SHA: this.origin.commitOf(ref),
      GITHUB_WORKFLOW: "checks",
      GITHUB_JOB: job,
      GITHUB_RUN_ID: "1",
      GITHUB_WORKSPACE: workspace.root,
      GITHUB_OUTPUT: file("output"),
      GITHUB_STEP_SUMMARY: SUMMARY,
      RUNNER_TEMP: temp.root,
    };
    const { status, log } = await start(env);
    const written = [...readFileSync(file("output"), "utf8").matchAll(/^(.+)<<.+\n(.*)/gm)];
    const outputs = Object.fromEntries(written.map(([, name, value]) => [name, value]));
    const report = outputs["report-path"] && JSON.parse(readFileSync(outputs["report-path"], "utf8"));
    const files = report?.statements.map((statement) => statement.file);
    return {
      status,
      log,
      outputs,
      report,
      files,
      commands: commandsIn(log),
      summary: readFileSync(SUMMARY, "utf8"),
    };
  }
}
