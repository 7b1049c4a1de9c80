import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { Hosted } from "../support/runner.js";
import { TABLES } from "../support/store.js";

const BASE = { "db/V1__tables.sql": TABLES };
const NEW = "db/V2__change.sql";
const withSql = (sql) => Hosted.withPullRequest(BASE, { [NEW]: sql });
const named = (commands, name) => commands.filter((command) => command.name === name);

describe("the comment", () => {
  test("is edited, and turns green when the migration is gone", async () => {
    const hosted = await withSql("TRUNCATE books");
    await hosted.run();
    expect((await hosted.push({ [NEW]: null }).run()).status).toBe(0);
    expect(hosted.github.comments).toMatchObject([{ body: expect.stringContaining("## ✅") }]);
  });

  test("is found on any page, and only if it is ours", async () => {
    const hosted = await withSql("TRUNCATE books");
    const { github } = hosted;
    await hosted.run();
    const { body } = github.comments.pop();
    for (let index = 0; index < 230; index++) github.addComment(body, index % 2 ? "someone" : null);
    github.addComment(body, "github-actions[bot]");
    await hosted.push({ [NEW]: "SELECT 1" }).run();
    expect(github.comments.filter((comment) => comment.body !== body).map(({ id }) => id)).toEqual([230]);
  });

  test("is one for each job", async () => {
    const hosted = await withSql("TRUNCATE books");
    for (const job of ["one", "two", "one"]) await hosted.run({ job });
    expect(hosted.github.comments).toHaveLength(2);
  });

  test("is not overwritten by a stale run", async () => {
    const hosted = await withSql("TRUNCATE books");
    const stale = {
      payload: { pull_request: hosted.github.pull },
      workspace: hosted.checkout("refs/pull/7/merge", true),
    };
    await hosted.push({ [NEW]: "SELECT 1" }).run();
    expect((await hosted.run(stale)).status).toBe(1);
    expect(hosted.github.comments).toMatchObject([{ body: expect.stringContaining("## ✅") }]);
  });

  test("follows the `comment` input", async () => {
    const silent = await withSql("TRUNCATE books");
    await silent.run({ inputs: { comment: "never" } });
    const eager = await Hosted.withPullRequest(BASE, { "a.txt": "" });
    await eager.run({ inputs: { comment: "always" } });
    expect([silent.github.requests, eager.github.comments.length]).toEqual([[], 1]);
  });
});

describe("a failed write changes no verdict", () => {
  test.each([
    ["TRUNCATE books", 1],
    ["ALTER TABLE books ADD INDEX (title)", 0],
  ])("from a fork: %s", async (sql, expected) => {
    const hosted = await withSql(sql);
    hosted.github.readOnly = true;
    const { status, commands, summary } = await hosted.run({ inputs: { "check-run": "sync" } });
    expect([status, named(commands, "error").length]).toEqual([expected, expected]);
    expect(named(commands, "warning")).toMatchObject([{ message: expect.stringContaining("pull-requests: write") }]);
    expect(summary).toMatch(/^## /);
  });

  test.each([
    ["a server error on a read", { when: /GET .*comments/, times: 2, status: 502 }],
    ["a server error on a write", { when: /POST .*comments/, status: 500 }],
    ["one after the write was done", { when: /POST .*comments/, status: 502, applied: true }],
    [
      "a rate limit",
      {
        when: /POST .*comments/,
        status: 403,
        message: "You have exceeded a secondary rate limit",
        headers: { "retry-after": "1" },
      },
    ],
    ["a 429", { when: /POST .*comments/, status: 429, message: "Too Many Requests", headers: { "retry-after": "1" } }],
  ])("%s is retried", async (_name, fault) => {
    const hosted = await withSql("SELECT 1");
    hosted.github.faults.push(fault);
    expect(await hosted.run()).toMatchObject({ status: 0, commands: [] });
    expect(hosted.github.comments).toHaveLength(1);
  });

  test.each([
    ["a server that stays down", { status: 503 }],
    ["an hour's rate limit", { status: 403, message: "secondary rate limit", headers: { "retry-after": "3600" } }],
  ])("%s is given up on", async (_name, fault) => {
    const hosted = await withSql("SELECT 1");
    hosted.github.faults.push({ when: /./, times: 999, ...fault });
    expect(await hosted.run()).toMatchObject({
      status: 0,
      commands: [{ name: "warning", message: expect.stringContaining("could not be written") }],
    });
  });
});

describe("60 findings", () => {
  const sql = Array.from({ length: 60 }, (_, index) => `TRUNCATE t${index};\n`).join("");

  test("fill the job's 10 places for errors, and the last says what is left out", async () => {
    const errors = named((await (await withSql(sql)).run({ inputs: { comment: "never" } })).commands, "error");
    expect(errors.map(({ message }) => message.includes("50 more errors"))).toEqual([...Array(9).fill(false), true]);
  });

  test("all reach the check run once, through server errors, and not the job's annotations", async () => {
    const hosted = await withSql(sql);
    hosted.github.faults.push({ when: /PATCH/, status: 502, applied: true }, { when: /PATCH/, status: 502 });
    const { commands } = await hosted.run({ inputs: { "check-run": "sync", comment: "never" } });
    const [run] = hosted.github.checkRuns;
    expect(run).toMatchObject({ name: "sync", head_sha: hosted.github.pull.head.sha, conclusion: "failure" });
    expect(run.annotations.map((one) => [one.start_line, one.annotation_level])).toEqual(
      Array.from({ length: 60 }, (_, index) => [index + 1, "failure"]),
    );
    expect(commands).toEqual([
      { name: "error", message: expect.stringContaining("The check run has the annotations") },
    ]);
  });
});

test("users' text stays text, and passwords stay out", async () => {
  const name = "x | <img src=x> @team [a](http://e.example) ``` </details>\n::error::boom ##[error]y".replaceAll(
    "`",
    "``",
  );
  const sql = `-- syncguard-accept search/truncate: <b>ok</b> @team **now**
TRUNCATE \`${name}\`;
ALTER TABLE \`${name}\` RENAME COLUMN \`${name}\` TO b;
CREATE USER app IDENTIFIED BY 'hunter2'; ALTER USER app IDENTIFIED WITH x BY 'hunter2' FROB;
SET @s = 'ALTER USER app IDENTIFIED BY ''hunter2'''; PREPARE s FROM @s; EXECUTE s;`;
  const hosted = await Hosted.withPullRequest(BASE, { "db/V2__<i>@team [x](y).sql": sql, "db/_@team<i>.sql": "" });
  const { commands, log, summary, report } = await hosted.run();
  const html = new MarkdownIt({ html: true, linkify: true }).render(hosted.github.comments[0].body);
  expect(html).not.toMatch(/<img|<b>|<i>|<strong>now|href="http:\/\/e/);
  expect(html.replace(/<code.*?<\/code>/gs, "")).not.toContain("@team");
  expect(html.match(/<details>/g).length).toBe(html.match(/<\/details>/g).length);
  expect(html).toMatch(/<\/td>\n<td>Search View: ❌ disrupted<br>TiDB DM: \w+<\/td>\n<\/tr>/);
  expect(commands.filter((command) => !command.file)).toEqual([]);
  expect([log, summary, html, JSON.stringify(report)].join()).not.toContain("hunter2");
});
