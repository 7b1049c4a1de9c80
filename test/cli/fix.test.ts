import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shopProject } from "../support/project.js";
import { withTask } from "../support/store.js";

const FILE = "db/V2__change.sql";

async function fix(sql) {
  const project = shopProject(sql, withTask());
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
