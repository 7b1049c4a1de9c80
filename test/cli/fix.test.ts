import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CONFIG, Project } from "../support/project.js";
import { withTask } from "../support/store.js";

const FILE = "db/2_change.sql";

async function fix(sql, others = {}) {
  const { history, config, files } = withTask();
  const project = new Project({
    [CONFIG]: `migrations: [{ path: db, baseline: base.sql }]\n${config}`,
    "base.sql": history,
    [FILE]: sql,
    ...files,
    ...others,
  });
  const result = await project.run(["check", FILE, "--fix"]);
  return { ...result, text: readFileSync(join(project.root, FILE), "utf8") };
}

test("--fix keeps comments, the byte order mark and line ends", async () => {
  const { status, text } = await fix(
    "\ufeff-- 书号\r\nALTER TABLE books -- why\r\n  ADD isbn INT /* new */ UNIQUE; # after\r\nSELECT '😀'; ALTER TABLE notes ADD no INT UNIQUE;\r\n",
  );
  expect(status).toBe(0);
  expect(text.split("\r\n")).toEqual([
    "\ufeff-- 书号",
    "ALTER TABLE `books`",
    "  -- why",
    "  /* new */",
    "  ADD COLUMN `isbn` INT,",
    "  ADD UNIQUE (`isbn`); # after",
    "SELECT '😀'; ALTER TABLE `notes`",
    "  ADD COLUMN `no` INT,",
    "  ADD UNIQUE (`no`);",
    "",
  ]);
});

test("--fix leaves what is accepted", async () => {
  const sql = "-- syncguard-accept dm/add-column: agreed\nALTER TABLE books ADD isbn INT UNIQUE;";
  expect(await fix(sql)).toMatchObject({ status: 0, text: sql, complaint: "No finding has a fix to apply." });
});

const SWAP = "ALTER TABLE books CHANGE shelf bin VARCHAR(10), CHANGE bin shelf INT";

test.each([
  `CREATE PROCEDURE p() ${SWAP}; CALL p();`,
  `-- +goose Up\n-- +goose StatementBegin\n${SWAP};\n-- +goose StatementEnd`,
  `--liquibase formatted sql\n--changeset a:2 splitStatements:false\n${SWAP};`,
  "SET sql_mode = 'NO_BACKSLASH_ESCAPES'; ALTER TABLE books DROP bin, ADD e VARCHAR(9) DEFAULT 'a\\b';",
  "ALTER TABLE books ADD c CHAR(40) UNIQUE DEFAULT 'https://app:8080/u@x';",
])("--fix leaves what it could not mend faithfully: %j", async (sql) =>
  expect(await fix(sql)).toMatchObject({
    status: 1,
    text: sql,
    output: expect.stringMatching(/^(?!.*this way).*pauses/s),
  }),
);

test("--fix splits a statement where that is allowed", async () =>
  expect(await fix(`${SWAP};`)).toMatchObject({ status: 0, text: expect.stringMatching(/;\nALTER/) }));

test("--fix keeps a line end inside a string", async () => {
  const { text } = await fix("-- x\r\nALTER TABLE books ADD c CHAR(9) UNIQUE DEFAULT 'a\nb';");
  expect(text).toContain("DEFAULT 'a\\nb'");
});

test("--fix says when a unique key narrows, and when Atlas needs a new hash", async () => {
  const sql = "ALTER TABLE books ADD UNIQUE two (title, pages); ALTER TABLE books DROP pages;";
  expect((await fix(sql, { "db/atlas.sum": "" })).complaint).toMatch(/unique key `two`.*`atlas migrate hash`/);
});
