import { execFileSync } from "node:child_process";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { GIT_ENV } from "./project.js";

const BOT = "github-actions[bot]";
const STATUSES = { A: "added", M: "modified", D: "removed" };
const BY_ID = /^[\da-f]{40}(\.\.\.[\da-f]{40}$|:|$)/;
const answers = new Map<string, Buffer>();
const invalid = (message) => [422, { message }];

/** GitHub's API for one repository and its pull request 7, under an Enterprise Server's prefix, with GitHub's limits. */
export class FakeGitHub {
  comments = [];
  reviewComments = [];
  reviews = 0;
  givesPatches = true;
  checkRuns = [];
  requests = [];
  pull = undefined;
  readOnly = false;
  /** Each is { when, times, status, message, headers, applied }. `applied` fails after doing the work. */
  faults = [];
  mostFiles = 3000;

  constructor(readonly origin) {}

  async listen() {
    const server = createServer(async (request, response) => {
      const url = new URL(request.url, this.url);
      const route = `${request.method} ${decodeURIComponent(url.pathname).replace(/^\/api(\/v3)?(\/repos\/acme\/shop)?/, "")}`;
      const body = /GET|DELETE/.test(request.method) ? undefined : await json(request);
      this.requests.push(route);
      const [status, data, headers] = this.respond(route, url, body);
      response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(data));
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void server.close());
    this.url = `http://127.0.0.1:${server.address().port}`;
    return this;
  }

  respond(route, url, body) {
    const fault = this.faults.find(({ when, times = 1 }) => when.test(route) && times > 0);
    if (!fault) return this.handle(route, url, body);
    fault.times = (fault.times ?? 1) - 1;
    if (fault.applied) this.handle(route, url, body);
    return [fault.status, { message: fault.message ?? "Server Error" }, fault.headers];
  }

  handle(route, url, body) {
    const [, id] =
      /^\w+ \/(?:(?:issues|pulls)\/comments|check-runs|contents|compare|git\/blobs|commits)\/(.+)/.exec(route) ?? [];
    const kind = id ? route.slice(0, -id.length) : route;
    if (kind === "POST /graphql") return [200, { data: { viewer: { login: "github-actions" } } }];
    if (body && this.readOnly) return [403, { message: "Resource not accessible by integration" }];
    if (body?.body?.length > 65_536) return invalid("Body is too long");
    const handlers = {
      "GET /pulls/7": () => [200, this.pull],
      "GET /pulls/7/files": () => this.page(this.pullFiles().slice(0, this.mostFiles), url),
      "GET /compare/": () => [200, { files: this.files(id).slice(0, 300) }],
      "GET /contents/": () => this.content(`${url.searchParams.get("ref")}:${id}`),
      "GET /git/blobs/": () => [200, { content: this.blob(id).toString("base64") }],
      "GET /issues/7/comments": () => this.page(this.comments, url),
      "POST /issues/7/comments": () => [201, this.addComment(body.body, BOT)],
      "PATCH /issues/comments/": () => [200, Object.assign(this.comments[id], body)],
      "GET /pulls/7/comments": () => this.page(this.reviewComments, url),
      "POST /pulls/7/reviews": () => this.addReview(body),
      "DELETE /pulls/comments/": () => {
        this.reviewComments = this.reviewComments.filter((comment) => String(comment.id) !== id);
        return [200, {}];
      },
      "POST /check-runs": () => this.writeCheckRun(this.checkRuns.push({ ...body, annotations: [] }) - 1, body),
      "PATCH /check-runs/": () => this.writeCheckRun(id, body),
      "GET /check-runs/": () => [200, { output: { annotations_count: this.checkRuns[id].annotations.length } }],
    };
    return handlers[kind]?.() ?? [404, { message: "Not Found" }];
  }

  addComment(body, login) {
    const comment = { id: this.comments.length, body, user: login && { login } };
    this.comments.push(comment);
    return comment;
  }

  /** One comment outside the diff's hunks spoils the whole review. */
  addReview({ comments }) {
    const files = this.pullFiles();
    const isInHunk = ({ path, line, start_line = line }) =>
      [...(files.find(({ filename }) => filename === path)?.patch ?? "").matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)].some(
        ([, first, length = 1]) => Number(first) <= start_line && line < Number(first) + Number(length),
      );
    if (!comments.every(isInHunk)) return invalid("Line could not be resolved");
    this.reviewComments.push(
      ...comments.map((comment, index) => ({ ...comment, id: this.reviews * 1000 + index, user: { login: BOT } })),
    );
    return [200, { id: ++this.reviews }];
  }

  page(items, url) {
    const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
    const page = Number(url.searchParams.get("page") ?? 1);
    url.searchParams.set("page", page + 1);
    return [
      200,
      items.slice((page - 1) * size, page * size),
      page * size < items.length ? { link: `<${url}>; rel="next"` } : {},
    ];
  }

  files(range) {
    const listing = this.ask("diff", "--name-status", "--no-renames", "-z", range).toString();
    return [...listing.matchAll(/(\w)\0([^\0]+)/g)].map(([, status, filename]) => ({
      filename,
      status: STATUSES[status],
    }));
  }

  /** GitHub gives no patch for a large file. */
  pullFiles() {
    const range = `${this.pull.base.sha}...${this.pull.head.sha}`;
    const files = this.files(range);
    const hasPatch = ({ filename, status }) =>
      this.givesPatches &&
      files.length < 10 &&
      status !== "removed" &&
      this.blob(`${this.pull.head.sha}:${filename}`).length < 100_000;
    return files.map((file) =>
      hasPatch(file)
        ? {
            ...file,
            patch: this.ask("diff", range, "--", file.filename)
              .toString()
              .trim()
              .replace(/^[^@]*/, ""),
          }
        : file,
    );
  }

  blob(name) {
    return this.ask("cat-file", "blob", name);
  }

  /** What git says of commits that are named by their ids never changes, so it is asked once. */
  ask(...args) {
    const key = args.join(" ");
    const answer =
      answers.get(key) ?? execFileSync("git", args, { cwd: this.origin.root, env: GIT_ENV, maxBuffer: 1e8 });
    if (args.some((argument) => BY_ID.test(argument))) answers.set(key, answer);
    return answer;
  }

  content(name) {
    const bytes = this.blob(name);
    const inline =
      bytes.length > 1e6
        ? { encoding: "none", content: "" }
        : { encoding: "base64", content: bytes.toString("base64") };
    return [200, { type: "file", sha: this.ask("rev-parse", name).toString().trim(), ...inline }];
  }

  writeCheckRun(id, { output: { summary, annotations = [] } }) {
    if (Buffer.byteLength(summary) > 65_535) return invalid("The summary is too long");
    if (annotations.length > 50) return invalid("No more than 50 annotations");
    const isValid = ({ title, message, start_line, annotation_level }) =>
      title.length <= 255 &&
      Buffer.byteLength(message) <= 65_536 &&
      start_line >= 1 &&
      ["notice", "warning", "failure"].includes(annotation_level);
    if (!annotations.every(isValid)) return invalid("Invalid annotation");
    this.checkRuns[id].annotations.push(...annotations);
    return [200, { id }];
  }
}
