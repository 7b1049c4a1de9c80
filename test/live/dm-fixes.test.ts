import { expect, test } from "vitest";
import { START, sequences } from "../support/ddl.js";
import { review } from "../support/project.js";
import { TABLES, withTask } from "../support/store.js";
import { connect } from "./mysql.js";

const fixOf = async (sql, history) =>
  (await review(sql, { ...withTask(), history })).findings.find(({ fix }) => fix)?.fix;

async function expectSameEffect(mysql, history, sql, fix) {
  const effects = [];
  for (const change of [sql, fix]) {
    await mysql.reset();
    await mysql
      .query(`${history}\n${change}`)
      .catch((error) => expect.fail(`${history}\n${sql}\nas\n${fix}\n${error.message}`));
    effects.push(await mysql.schema());
  }
  expect(effects[1], `${history}\n${sql}\nas\n${fix}`).toEqual(effects[0]);
  expect((await review(fix, { ...withTask(), history })).counts.disrupted, fix).toBe(0);
}

test.each([
  "ALTER TABLE books DROP COLUMN bin",
  "ALTER TABLE books DROP COLUMN shelf, DROP COLUMN bin",
  "ALTER TABLE books DROP COLUMN bin, DROP INDEX place",
  "ALTER TABLE books ADD COLUMN isbn CHAR(13) UNIQUE AFTER title",
  "ALTER TABLE books ADD INDEX by_isbn (isbn), ADD COLUMN isbn CHAR(13)",
  "ALTER TABLE books ADD INDEX place (title), DROP INDEX place",
  "ALTER TABLE books ADD COLUMN pages TEXT, DROP COLUMN pages",
  "ALTER TABLE books RENAME COLUMN shelf TO bin, RENAME COLUMN bin TO shelf",
  "ALTER TABLE books MODIFY title VARCHAR(100) NOT NULL UNIQUE",
])("the rewrite of %s leaves the same schema, and no pause", async (sql) => {
  const fix = await fixOf(sql, TABLES);
  expect(fix).toBeDefined();
  await expectSameEffect(await connect(), TABLES, sql, fix);
});

test("so does every rewrite that is offered for generated statements", async () => {
  const mysql = await connect();
  let offered = 0;
  for (const statements of sequences(Number(process.env.SEED ?? 7), 60)) {
    await mysql.reset();
    await mysql.query(START);
    let history = START;
    for (const statement of statements) {
      if (!(await mysql.takes(statement))) continue;
      const fix = await fixOf(statement, history);
      if (fix) await expectSameEffect(mysql, history, statement, fix);
      if (fix) offered++;
      history += `\n${statement};`;
    }
  }
  expect(offered).toBeGreaterThan(5);
});
