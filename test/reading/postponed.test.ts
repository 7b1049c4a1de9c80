import { expect, test } from "vitest";
import { START, sequences } from "../support/ddl.js";
import { review, shopProject } from "../support/project.js";

/** A comment after the verb keeps a statement from being skimmed, so it is read at once. */
const readAtOnce = (sql) => sql.replace(/\b(CREATE|ALTER) /g, "$1 /**/ ");

const OTHERS = [
  "CREATE SEARCH VIEW v AS SELECT a, b FROM t",
  "CREATE SEARCH VIEW everything AS SELECT * FROM u",
  "ALTER DATABASE shop CHARACTER SET latin1",
  "CREATE TABLE other.t (a TEXT)",
  "USE other",
  "USE shop",
  "CREATE TEMPORARY TABLE t (a DATE)",
  "CALL unknown()",
  "SET @s = IF(RAND(), 'ALTER TABLE t MODIFY a TEXT', 'DO 0'); PREPARE s FROM @s; EXECUTE s",
  "ALTER TABLE `t` FROB a",
  "ALTER TABLE t -- no; end\n ADD z CHAR(1) DEFAULT ';'",
  "CREATE TABLE _t_gho LIKE t; ALTER TABLE _t_gho DROP a",
  "RENAME TABLE t TO _t_del, _t_gho TO t",
  "CREATE TABLE child (a INT, FOREIGN KEY (a) REFERENCES elsewhere (id))",
  "DROP TABLE IF EXISTS elsewhere",
  "DROP TABLE IF EXISTS unheard_of",
  "CREATE TABLE IF NOT EXISTS maybe (a INT); TRUNCATE maybe",
];

test("a review is the same whether the history's statements are postponed or read at once", async () => {
  const project = shopProject("", { config: "targets: [polardb-search, tidb-dm]\n" });
  const check = (files) => project.write(files).run(["check", "db/V3__new.sql", "--format", "json"]);
  for (const [round, generated] of sequences(7, 200).entries()) {
    const other = (place) => OTHERS[(round * (place + 1) + (round >> 3) * place) % OTHERS.length];
    const all = generated.slice(0, 16).flatMap((sql, place) => (place % 3 === 2 ? [sql, other(place)] : sql));
    const [first, second, change] = [[START, ...all.slice(0, 8)], all.slice(8, 14), all.slice(14)].map((some) =>
      some.join(";\n"),
    );
    const postponed = await check({
      "db/V1__history.sql": first,
      "db/V2__change.sql": second,
      "db/V3__new.sql": change,
    });
    const atOnce = await check({ "db/V1__history.sql": readAtOnce(first), "db/V2__change.sql": readAtOnce(second) });
    expect(postponed.status).not.toBe(2);
    expect(postponed, [first, second, change].join("\n--\n")).toEqual(atOnce);
  }
});

test.each([
  ["a table that was never created", "ALTER TABLE older ADD a INT", "DROP TABLE IF EXISTS x", ["search/drop-table"]],
  [
    "a parent",
    "CREATE TABLE c (a INT, FOREIGN KEY (a) REFERENCES x (a))",
    "DROP TABLE IF EXISTS x",
    ["search/drop-table"],
  ],
  ["that it is whole", "CREATE TABLE c (a INT)", "DROP TABLE IF EXISTS x", []],
  [
    "a table that is first asked about in a trial",
    "CREATE TABLE c (a INT)",
    "CREATE EVENT e ON SCHEDULE EVERY 1 DAY DO ALTER TABLE c ADD b INT; ALTER TABLE c MODIFY a INT NOT NULL",
    [],
  ],
])("a postponed statement still shows %s", async (_name, history, sql, rules) => {
  const report = await review(sql, {
    history: `CREATE TABLE first (a INT); ${history}`,
    config: "targets: [polardb-search]",
  });
  expect(report.findings.filter(({ level }) => level !== "none").map(({ rule }) => rule)).toEqual(rules);
});
