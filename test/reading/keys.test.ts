import { expect, test } from "vitest";
import { Project } from "../support/project.js";

// test/live/catalog.test.ts compares generated statements with MySQL. These are the surprising ones.
test.each([
  [
    "a column that is dropped and added in one statement stays in its indexes",
    "CREATE TABLE t (a INT, b INT, KEY k (a, b)); ALTER TABLE t DROP b, ADD b BIGINT",
    ["k: a b"],
  ],
  [
    "in two statements it does not",
    "CREATE TABLE t (a INT, b INT, KEY k (a, b)); ALTER TABLE t DROP b; ALTER TABLE t ADD b BIGINT",
    ["k: a"],
  ],
  [
    "a new index replaces a foreign key's own",
    "CREATE TABLE t (a CHAR(5), CONSTRAINT f FOREIGN KEY (a) REFERENCES p (a)); ALTER TABLE t ADD KEY k (a)",
    ["k: a"],
  ],
  [
    "unless it is written with a prefix, even one as long as the column",
    "CREATE TABLE t (a CHAR(5), CONSTRAINT f FOREIGN KEY (a) REFERENCES p (a)); ALTER TABLE t ADD KEY k (a(5))",
    ["f: a", "k: a"],
  ],
])("%s", async (_name, sql, expected) => {
  const { tables } = await new Project({ "db/V1__all.sql": sql }).json(["schema", "--migrations", "db"]);
  expect(tables.t.indexes.map(({ name, columns }) => `${name}: ${columns.join(" ")}`)).toEqual(expected);
});

test("unnamed indexes are numbered as far as MySQL numbers them", async () => {
  const sql = `CREATE TABLE t (a INT); ALTER TABLE t ${Array(1000).fill("ADD KEY (a)").join(", ")}`;
  const { tables } = await new Project({ "db/V1__all.sql": sql }).json(["schema", "--migrations", "db"]);
  const numbered = Array.from({ length: 98 }, (_, n) => `a_${n + 2}`);
  expect(new Set(tables.t.indexes.map(({ name }) => name))).toEqual(new Set(["a", ...numbered, "not_specified"]));
});
