// What the record of the real tool does not settle.

import { expect, test } from "vitest";
import { auditFiles } from "../../support/memory.js";
import { reviewStep } from "../../support/steps.js";

const step = (body) => `import { sql } from "kysely";\nexport async function up(db) { ${body} }`;
const review = (body, options) => reviewStep("db/1_step.ts", step(body), options);
const BOOKS = 'db.schema.alterTable("books")';

test.each([
  `await ${BOOKS}.alterColumn("pages", (c) => c.setDataType("bigint")).execute();`,
  `await ${BOOKS}.alterColumn("pages", (c) => c.setNotNull()).execute();`,
  `await ${BOOKS}.dropColumn("pages");`,
  `${BOOKS}.dropColumn("pages");`,
  `await ${BOOKS}.setSchema("other").execute();`,
  `await ${BOOKS}.addColumn("a", "text", describe).execute();`,
  'await db.withPlugin(plugin).schema.dropTable("books").execute();',
  "await sql.raw(process.env.SQL).execute(db);",
  "await db.executeQuery(query);",
])("%s is unchecked", async (body) => expect((await review(body)).unread).not.toEqual([]));

test("a builder that grows under a condition is judged both ways", async () => {
  const body = `let b = ${BOOKS}.dropColumn("pages"); if (process.env.X) b = b.renameColumn("title", "name"); await b.execute();`;
  expect(await review(body)).toMatchObject({ status: 1, unread: [] });
});

test("rows and views pass", async () => {
  const body = `await db.updateTable("books").set({ pages: 1 }).where("id", "=", id).execute();
    await db.insertInto("books").values(rows).execute();
    await sql\`delete from books where id = \${id}\`.execute(db);
    await db.schema.createView("long").as(db.selectFrom("books").selectAll()).execute();`;
  expect(await review(body)).toMatchObject({ status: 0, unread: [] });
});

test("CamelCasePlugin respells names", async () => {
  const files = { "kysely.config.ts": "export default { plugins: [new CamelCasePlugin()] };" };
  const { sent } = await review(`await ${BOOKS}.addColumn("soldAt", "date").execute();`, { files });
  expect(sent).toEqual(["ALTER TABLE books ADD sold_at date"]);
});

test("names are sorted as texts", async () => {
  const create = (name) => step(`await db.schema.createTable("${name}").addColumn("id", "serial").execute();`);
  const { statements } = await auditFiles({ "migrations/2_a.ts": create("a"), "migrations/10_b.ts": create("b") });
  expect(statements.map(({ file }) => file)).toEqual(["migrations/10_b.ts", "migrations/2_a.ts"]);
});

test("an acceptance of the whole file still holds", async () => {
  const text = `// syncguard-accept migration/code: its SQL passes\n${step('await db.schema.dropTable("books").execute(); tidy(db);')}`;
  expect((await reviewStep("db/1_step.ts", text)).status).toBe(0);
});
