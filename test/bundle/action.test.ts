import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { Hosted } from "../support/runner.js";
import { TABLES, VIEWS } from "../support/store.js";

const BASE = { "db/V1__tables.sql": TABLES + VIEWS };
const NEW = "db/V2__change.sql";

/** Starts the bundle as the runner does. */
const start = (env) =>
  new Promise((done) =>
    execFile(process.execPath, [resolve("dist/index.js")], { cwd: env.GITHUB_WORKSPACE, env }, (error, out, err) =>
      done({ status: error?.code ?? 0, log: out + err }),
    ),
  );

test.each([
  ["ALTER TABLE books RENAME COLUMN title TO heading", 1],
  ["CREATE INDEX by_title ON books (title)", 0],
])("the built Action says what the source says of %s", async (sql, status) => {
  const deliver = async (options) => {
    const hosted = await Hosted.withPullRequest(BASE, { [NEW]: sql });
    const { outputs, ...result } = await hosted.run(options);
    return { ...result, comments: hosted.github.comments, conclusion: outputs.conclusion };
  };
  const built = await deliver({ start });
  expect(built).toMatchObject({ status, files: [NEW], comments: [{ id: 0 }] });
  expect(built).toEqual(await deliver({}));
});

test("the built Action fails with one message on a wrong input", async () => {
  const { status, commands } = await (await Hosted.create(BASE)).run({
    start,
    event: "push",
    inputs: { comment: "yes" },
  });
  expect([status, commands]).toEqual([1, [{ name: "error", message: expect.stringContaining("auto, always") }]]);
});
