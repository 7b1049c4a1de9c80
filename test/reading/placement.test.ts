import { expect, test } from "vitest";
import { Project } from "../support/project.js";

async function columnsAfter(clauses) {
  const project = new Project({ "db/V1__all.sql": `CREATE TABLE t (a INT, b INT, c INT); ALTER TABLE t ${clauses}` });
  const { tables } = await project.json(["schema", "--migrations", "db"]);
  return tables.t.columns.map(({ name }) => name).join(" ");
}

test.each([
  ["ADD x INT AFTER a, ADD y INT AFTER A", "a y x b c"],
  ["ADD x INT FIRST, ADD y INT FIRST", "y x a b c"],
  ["ADD x INT AFTER c, ADD y INT", "a b c x y"],
  ["ADD x INT AFTER a, MODIFY a INT AFTER c, ADD y INT AFTER a", "x b c a y"],
  ["MODIFY c INT FIRST, ADD x INT", "c a b x"],
  ["ADD x INT AFTER z, CHANGE b z INT", "a z x c"],
  ["DROP a, ADD a INT AFTER b, ADD x INT AFTER a", "b a x c"],
])("%s leaves %s", async (clauses, expected) => {
  expect(await columnsAfter(clauses)).toBe(expected);
});

test("1,000 columns can each follow the one before", async () => {
  const names = Array.from({ length: 1000 }, (_, n) => `n${n}`);
  const clauses = names.map((name, n) => `ADD ${name} INT AFTER ${names[n - 1] ?? "a"}`);
  expect(await columnsAfter(clauses.join(", "))).toBe(`a ${names.join(" ")} b c`);
});
