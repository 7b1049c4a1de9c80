// What the record of the real tool does not settle.

import { expect, test } from "vitest";
import { reviewStep } from "../../support/steps.js";

const HEAD = 'import { BaseSchema } from "@adonisjs/lucid/schema";';
const review = (body, head = HEAD) =>
  reviewStep("db/1_step.ts", `${head}\nexport default class extends BaseSchema {\nasync up() { ${body} } }`);
const DROP = 'this.schema.dropTable("books");';

test.each([
  ["version 5's import", DROP, 'import BaseSchema from "@ioc:Adonis/Lucid/Schema";'],
  ["the service", 'await db.rawQuery("DROP TABLE books");', `${HEAD} import db from "@adonisjs/lucid/services/db";`],
  ["a condition that is not known", `if (process.env.X) this.defer(async () => { ${DROP} });`],
  ["Knex itself", 'await this.db.getWriteClient().schema.dropTable("books");'],
])("it follows %s", async (_name, body, head) =>
  expect(await review(body, head)).toEqual({ status: 1, sent: ["DROP TABLE books"], unread: [] }),
);

test.each(["await this.db.dropAllTables();", "this.defer(tidy);", "await tidy(this.db);", "this.schema.frob();"])(
  "%s is unchecked",
  async (body) => expect((await review(body)).unread).toHaveLength(1),
);

test("an acceptance of the whole file still holds", async () => {
  const head = `// syncguard-accept migration/code: its SQL passes\n${HEAD}`;
  expect((await review(`${DROP} tidy(this.db);`, head)).status).toBe(0);
});
