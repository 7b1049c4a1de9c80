import fc from "fast-check";
import { expect, test } from "vitest";
import { review } from "../support/project.js";
import { connect } from "./mysql.js";

const SEED = Number(process.env.SEED ?? 20261227);
const SCRIPTS = Number(process.env.SCRIPTS ?? 150);

const any = (...choices) =>
  fc.oneof(...choices.map((choice) => (typeof choice === "string" ? fc.constant(choice) : choice)));
const sql = (strings, ...parts) => fc.tuple(...parts).map((values) => String.raw({ raw: strings }, ...values));
const quoted = (part) => part.map((text) => `'${text.replaceAll("'", "''")}'`);

const table = any("t", "t", "u", "shop.t", "depot.t");
const ddl = any(
  sql`TRUNCATE ${table}`,
  sql`ALTER TABLE ${table} RENAME COLUMN ${any("a TO b", "b TO a")}`,
  sql`DROP TABLE IF EXISTS ${table}`,
  sql`CREATE TABLE IF NOT EXISTS ${table} (id INT, a INT)`,
  sql`ALTER TABLE ${table} ${any("ADD c INT", "DROP c")}`,
);
const variable = any("@x", "@y");
const text = any(quoted(ddl), quoted(ddl), "'DO 0'", variable, sql`CONCAT('TRUNCATE ', ${quoted(table)})`);
const condition = any(
  sql`${any("", "NOT")} EXISTS (SELECT 1 FROM shop.rows_)`,
  sql`${variable} IS NULL`,
  "@n = 1",
  sql`EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = 'shop' AND column_name = ${any("'a'", "'b'")})`,
);
const simple = any(
  ddl,
  sql`SET ${variable} = ${any(text, sql`IF(${condition}, ${text}, ${text})`, sql`IFNULL((SELECT ${text} FROM shop.rows_), ${text})`, sql`CASE WHEN ${condition} THEN ${text} END`)}`,
  sql`SET @x = ${text}, @y = ${text}`,
  sql`SELECT ${text} INTO ${variable} FROM shop.rows_`,
  sql`PREPARE s FROM ${any(variable, variable, quoted(ddl))}`,
  "EXECUTE s",
  any(sql`CREATE TEMPORARY TABLE ${table} (id INT, a INT)`, sql`DROP TEMPORARY TABLE IF EXISTS ${table}`),
  any(
    sql`SET @n = ${any("0", "1")}`,
    sql`SET sql_mode = ${any("'ANSI_QUOTES'", "''", "CONCAT(@@global.sql_mode, ',NO_BACKSLASH_ESCAPES')")}`,
  ),
);
const local = any(
  simple,
  simple,
  sql`SET v = ${any("0", "1", "(SELECT 1 FROM shop.rows_)")}`,
  "SELECT missing FROM shop.rows_",
  "LEAVE whole",
);
const compound = any(
  local,
  sql`IF ${any(condition, "v = 1", "v IS NULL", "given = 1")} THEN ${local}; ELSE ${local}; END IF`,
  sql`BEGIN DECLARE i INT DEFAULT 0; WHILE i < 2 DO ${local}; ${local}; SET i = i + 1; END WHILE; END`,
  sql`BEGIN DECLARE ${any("CONTINUE", "EXIT")} HANDLER FOR SQLEXCEPTION ${any("SET v = 1", sql`SET ${variable} = ${text}`, ddl)}; ${local}; ${local}; END`,
);
const called = fc
  .tuple(fc.array(compound, { minLength: 1, maxLength: 4 }), any("0", "1"))
  .map(([body, given]) => [
    "DROP PROCEDURE IF EXISTS p",
    `CREATE PROCEDURE p(given INT) whole: BEGIN DECLARE v INT; ${body.join("; ")}; END`,
    `CALL p(${given})`,
  ]);
const guarded = fc
  .tuple(condition, text, text)
  .map(([test, one, other]) => [`SET @x = IF(${test}, ${one}, ${other})`, "PREPARE s FROM @x", "EXECUTE s"]);
const script = fc
  .array(any(simple, simple, called, guarded, sql`USE ${any("shop", "depot")}`), { minLength: 1, maxLength: 5 })
  .map((parts) => parts.flat());

const TABLES =
  "CREATE TABLE t (id INT, a INT); CREATE TABLE u (id INT, a INT); CREATE TABLE depot.t (id INT, a INT); CREATE TABLE rows_ (id INT);";

/** The same for two spellings of a statement. MySQL logs DROP TABLE in words of its own. */
const essence = (statement) =>
  statement
    .replace(/^use `\w+`; |\/\*.*\*\/|[`"\s]|shop\.|depot\.|IF (NOT )?EXISTS/g, "")
    .replace(/shop\.|depot\./, "");

/** Runs an old and a new script as a tool would, and gives the DDL that the new one logged. */
async function loggedBy(mysql, old, fresh, hasRows) {
  await mysql.reset();
  await mysql.query(
    `DROP DATABASE IF EXISTS depot; CREATE DATABASE depot; ${TABLES} ${hasRows ? "INSERT INTO rows_ VALUES (1)" : ""}`,
  );
  const run = async (statements) => {
    const session = await mysql.session();
    const isWhole = await statements
      .reduce((before, one) => before.then(() => session.query(one)), Promise.resolve())
      .then(
        () => true,
        () => false,
      );
    await session.end();
    return isWhole;
  };
  // A history holds only migrations that ran to their end.
  if (!(await run(old))) return [];
  const [{ File, Position }] = await mysql.query("SHOW MASTER STATUS");
  await run(fresh);
  const events = await mysql.query("SHOW BINLOG EVENTS IN ? FROM ?", [File, Number(Position)]);
  return events.map(({ Info }) => essence(Info)).filter((one) => /^(TRUNCATE|(ALTER|DROP|CREATE)TABLE)/.test(one));
}

test("every DDL that MySQL logs is listed, or its script is unchecked", async () => {
  const mysql = await connect();
  const asFile = (statements) => statements.map((one) => `${one};\n`).join("");
  const counts = { logged: 0, unchecked: 0 };
  for (const [old, fresh] of fc.sample(fc.tuple(fc.oneof(fc.constant([]), script), script), {
    seed: SEED,
    numRuns: SCRIPTS,
  })) {
    const report = await review(asFile(fresh), { history: TABLES + asFile(old), config: "targets: [tidb-dm]" });
    const listed = report.statements
      .filter(({ findings }) => findings[0]?.rule !== "dm/temporary-table")
      .map((one) => essence(one.sql));
    if (report.counts.unchecked > 0) counts.unchecked++;
    else
      for (const hasRows of [false, true])
        for (const logged of await loggedBy(mysql, old, fresh, hasRows)) {
          expect
            .soft(listed, `${asFile(old)}-- then, ${hasRows ? "with" : "without"} rows:\n${asFile(fresh)}`)
            .toContain(logged);
          counts.logged++;
        }
  }
  await mysql.query("DROP DATABASE IF EXISTS depot");
  console.log(
    `Of ${SCRIPTS} scripts, ${counts.unchecked} were unchecked. The others logged ${counts.logged} statements.`,
  );
  expect(counts.logged).toBeGreaterThan(SCRIPTS / 4);
}, 3_600_000);
