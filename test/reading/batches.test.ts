import { expect, test } from "vitest";
import { CONFIG, Project, review, verdicts } from "../support/project.js";

// Statements are parsed before earlier ones have run, and DM is shown them after later ones have.

const RAW = "SET sql_mode = 'NO_BACKSLASH_ESCAPES'";
/** Two statements without backslash escapes, and one with them. */
const TWO_WAYS = String.raw`ALTER TABLE t COMMENT 'a\'; TRUNCATE t; -- '`;
const TABLE = "CREATE TABLE t (id INT PRIMARY KEY, a VARCHAR(9));";
const DM = "targets: [tidb-dm]";

const audit = (files, config = "") =>
  new Project({
    [CONFIG]: `migrations:\n  - path: db\n    database: shop\n${config}`,
    ...Object.fromEntries(files.map((sql, index) => [`db/V${index + 1}__x.sql`, sql])),
  }).json(["audit"]);

test.each([
  ["SET", RAW],
  ["CALL", "CALL raw()"],
  ["EXECUTE", "EXECUTE raw"],
  ["EXECUTE IMMEDIATE", `EXECUTE IMMEDIATE "${RAW}"`],
])("what follows %s is read in the sql_mode that it leaves", async (_name, sql) => {
  const history = `${TABLE} CREATE PROCEDURE raw() ${RAW}; PREPARE raw FROM "${RAW}";`;
  const report = await review(`ALTER TABLE t ADD b INT; ${sql};\n${TWO_WAYS}`, { history });
  expect(verdicts(report, "polardb-search")).toEqual(["search/truncate disrupted"]);
});

test("an sql_mode lasts into its file's next section, and not into the next file", async () => {
  const sections = `${RAW}\n--> statement-breakpoint\n${TWO_WAYS}`;
  const { statements } = await audit([TABLE, sections, TWO_WAYS]);
  const truncated = statements.filter(({ sql }) => sql === "TRUNCATE t").map(({ file }) => file);
  expect(truncated).toEqual(["db/V2__x.sql"]);
});

test("DM takes CHARACTER SET DEFAULT as it stood at the statement", async () => {
  const convert = "ALTER TABLE t ADD b INT, CONVERT TO CHARACTER SET DEFAULT;";
  const latin = "ALTER DATABASE shop CHARACTER SET latin1;";
  expect(verdicts(await review(convert + latin, { history: TABLE, config: DM }))).toEqual([]);
  expect(verdicts(await review(latin + convert, { history: TABLE, config: DM }))).toEqual([
    "dm/character-set disrupted",
  ]);
});

test("over many batches, each file is judged once, in order and on its own", async () => {
  const unlogged = "SET sql_log_bin = 0; INSERT INTO t VALUES (1, 'a'); UPDATE t SET a = 'b';";
  const kinds = [
    [(n) => `CREATE TABLE t${n} (id INT PRIMARY KEY, a INT, b INT, c INT);`, "rewritten"],
    [() => unlogged, "disrupted"],
    [() => Buffer.from([0xff]), "unchecked"],
  ];
  const files = Array.from({ length: 600 }, (_, n) => kinds[n % 3][0](n));
  const { statements } = await audit(files, DM);
  expect(statements.map((statement) => [statement.file, statement.class])).toEqual(
    files.map((_, n) => [`db/V${n + 1}__x.sql`, kinds[n % 3][1]]),
  );
});
