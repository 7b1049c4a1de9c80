import { expect, test } from "vitest";
import { review, verdicts } from "../support/project.js";
import { connector } from "./examples/debezium.js";

const table = (column) => `CREATE TABLE t (id INT PRIMARY KEY, a ${column})`;

// Debezium's manual gives each integer the smallest signed field that holds all its values.
test.each([
  ["TINYINT UNSIGNED", "SMALLINT", "SMALLINT UNSIGNED"],
  ["SMALLINT UNSIGNED", "INT", "INT UNSIGNED"],
  ["MEDIUMINT UNSIGNED", "INT", "BIGINT"],
  ["INT UNSIGNED", "BIGINT", "INT"],
])("Debezium's field for %s is that of %s, and not that of %s", async (type, same, other) => {
  const classAfter = async (next) =>
    (await review(`ALTER TABLE t MODIFY a ${next}`, { ...connector(), history: table(type) })).statements[0].class;
  expect([await classAfter(same), await classAfter(other)]).toEqual(["normal", "type-dependent"]);
});

test("a column that takes an old one's name is not new to an assumed Search View", async () => {
  const renames = async (sql) =>
    verdicts(await review(sql, { history: table("INT"), config: "targets: [polardb-search]" })).filter((verdict) =>
      verdict.startsWith("search/rename-column"),
    );
  const addAndRename = (name) => `ALTER TABLE t ADD ${name} INT; ALTER TABLE t RENAME COLUMN ${name} TO c`;
  expect(await renames(addAndRename("b"))).toEqual([]);
  expect(await renames(`ALTER TABLE t DROP a; ${addAndRename("a")}`)).toEqual(["search/rename-column disrupted"]);
});

test("there is no route for the unique column that keys a connector's events", async () => {
  const setting = { history: "CREATE TABLE t (a INT UNIQUE, b INT)", config: "targets: [debezium]" };
  const { status, findings } = await review("ALTER TABLE t MODIFY a VARCHAR(20) NOT NULL", setting);
  expect([status, findings.filter(({ safeMigration }) => safeMigration)]).toEqual([1, []]);
});
