import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { FakeGitHub } from "./github.js";
import { GIT_ENV, Project, repository } from "./project.js";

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

/** A repository on a fake GitHub, and a runner that checks it out as actions/checkout does. */
export class Hosted {
  static async create(files) {
    const hosted = new Hosted();
    hosted.origin = repository(files);
    hosted.origin.git("config", "uploadpack.allowAnySHA1InWant", "true");
    hosted.github = await new FakeGitHub(hosted.origin).listen();
    return hosted;
  }

  static async withPullRequest(base, changes) {
    return (await Hosted.create(base)).openPullRequest(changes);
  }

  openPullRequest(changes, base = "main") {
    this.origin.git("branch", "feature", base);
    this.github.pull = { number: 7, state: "open", base: { ref: base, sha: this.origin.git("rev-parse", base) } };
    return this.push(changes);
  }

  /** Pushes to the pull request, and makes GitHub's test merge again. */
  push(changes) {
    const { origin, github } = this;
    origin.git("switch", "--quiet", "feature");
    const sha = origin.commit(changes);
    origin.git("switch", "--quiet", "--detach", github.pull.base.ref);
    origin.git("merge", "--quiet", "--no-ff", "--no-edit", "feature");
    origin.git("update-ref", "refs/pull/7/merge", "HEAD");
    origin.git("update-ref", "refs/pull/7/head", sha);
    origin.git("switch", "--quiet", "main");
    github.pull = {
      ...github.pull,
      head: { sha },
      changed_files: github.files(`${github.pull.base.sha}...${sha}`).length,
    };
    return this;
  }

  checkout(ref, credentials) {
    const workspace = new Project();
    workspace.git("init", "--quiet");
    workspace.git("remote", "add", "origin", `file://${this.origin.root}`);
    workspace.git("fetch", "--quiet", "--no-tags", "--depth=1", "origin", ref);
    workspace.git("checkout", "--quiet", "--detach", "FETCH_HEAD");
    if (!credentials) workspace.git("remote", "set-url", "origin", `file://${workspace.root}/unreachable`);
    return workspace;
  }

  /** Runs the built action. */
  async run({
    event = "pull_request",
    ref = event === "pull_request" ? "refs/pull/7/merge" : "refs/heads/main",
    payload = event.startsWith("pull_request") ? { pull_request: this.github.pull } : {},
    credentials = true,
    workspace = this.checkout(ref, credentials),
    inputs = {},
    job = "review",
  } = {}) {
    const temp = new Project({
      event: JSON.stringify({ repository: { default_branch: "main" }, ...payload }),
      output: "",
      summary: "",
    });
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
      GITHUB_SHA: this.origin.git("rev-parse", ref),
      GITHUB_WORKFLOW: "checks",
      GITHUB_JOB: job,
      GITHUB_RUN_ID: "1",
      GITHUB_WORKSPACE: workspace.root,
      GITHUB_OUTPUT: file("output"),
      GITHUB_STEP_SUMMARY: file("summary"),
      RUNNER_TEMP: temp.root,
    };
    const [status, log] = await new Promise((done) => {
      const options = { cwd: workspace.root, env, maxBuffer: 1e8 };
      execFile(
        process.execPath,
        ["-e", `require(${JSON.stringify(resolve("dist/lib/index.js"))}).action({ write: 0, retry: 1 })`],
        options,
        (error, stdout, stderr) => done([error?.code ?? 0, stdout + stderr]),
      );
    });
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
      summary: readFileSync(file("summary"), "utf8"),
    };
  }
}
