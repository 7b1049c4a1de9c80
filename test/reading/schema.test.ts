import { expect, test } from "vitest";
import { review, verdicts } from "../support/project.js";

const HISTORY = "CREATE TABLE books (id INT PRIMARY KEY, mark CHAR, flag BINARY, format ENUM('a', 'b', 'c'))";
const outcome = async (sql) => verdicts(await review(sql, { history: HISTORY, config: "targets: [polardb-search]" }));

test.each([
  ["mark CHAR(1)", []],
  ["flag BINARY(1)", []],
  ["format ENUM('a', 'b', 'c', 'd')", []],
  ["format ENUM('a', 'c', 'b')", ["search/change-type type-dependent"]],
])("what a column's new definition changes: %s", async (column, expected) =>
  expect(await outcome(`ALTER TABLE books MODIFY ${column}`)).toEqual(expected),
);

test.each([
  ["of its name", "CREATE TEMPORARY TABLE books (id INT)", []],
  [
    "that was dropped",
    "CREATE TEMPORARY TABLE books (id INT); DROP TEMPORARY TABLE books",
    ["search/truncate disrupted"],
  ],
  ["in other letters", "CREATE TEMPORARY TABLE Books (id INT)", ["search/truncate disrupted"]],
])("whether a table is hidden by a temporary one %s", async (_name, sql, expected) =>
  expect(await outcome(`${sql}; TRUNCATE books`)).toEqual(expected),
);

test("ANSI_QUOTES makes a name of what stands in double quotes only", async () =>
  expect(
    await outcome(`SET sql_mode = 'ANSI_QUOTES'; SET @s = 'TRUNCATE "books"'; PREPARE s FROM @s; EXECUTE s`),
  ).toEqual(["search/truncate disrupted"]));
