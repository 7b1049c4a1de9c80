import { describe, expect, test } from "vitest";
import { checkFiles } from "../support/memory.js";
import { review } from "../support/project.js";
import { WITH_VIEWS } from "../support/store.js";
import { connector, HISTORY } from "./examples/debezium.js";

const HIDDEN = connector({
  "column.exclude.list": "shop.orders.card,.*\\.hidden_.*",
  "column.mask.with.4.chars": "shop.orders.(code|qty)",
  "table.exclude.list": "shop.scratch",
});

/** Each leak that a migration makes, as "from > to". */
async function leaks(sql, history = "") {
  const { findings } = await review(sql, { ...HIDDEN, history: HISTORY + history });
  return findings
    .filter(({ rule }) => rule === "debezium/exposed-column")
    .map(({ message }) => /of `(.*?)` in the clear as `(.*?)`/.exec(message).slice(1).join(" > "));
}

describe("hidden values are followed", () => {
  test.each([
    "UPDATE orders SET note = card",
    "update low_priority ignore shop.orders as o set o.note = o.`CARD` where id > 3",
    "UPDATE orders SET paid = 1, note = CONCAT('x', LEFT(card, 4)) ORDER BY id LIMIT 5",
    "UPDATE orders SET note = CASE WHEN paid = 1 THEN card ELSE NULL END",
    "UPDATE orders SET note = IF(paid = 1, card, '')",
    "UPDATE orders o JOIN (SELECT id, card c FROM orders) d ON d.id = o.id SET o.note = d.c",
    "UPDATE orders o, (SELECT id, card FROM orders) AS d (a, b) SET note = b WHERE a = id",
    "WITH d (a, b) AS (SELECT id, card FROM orders) UPDATE orders JOIN d ON a = id SET note = b",
    "INSERT INTO orders (id, code, note) SELECT id + 9, '', card FROM orders",
    "REPLACE orders (id, code, note) (SELECT 1, '', '' UNION ALL SELECT 2, '', card FROM orders)",
    "INSERT INTO orders (id, code, note) VALUES (1, '', ''), (2, '', (SELECT MAX(card) FROM orders x))",
    "INSERT INTO orders (id) SELECT id FROM spare ON DUPLICATE KEY UPDATE note = card",
    "INSERT INTO orders (id) VALUES (1);\nINSERT INTO orders (id, note) SELECT 2, card FROM orders",
    "INSERT INTO orders (id) SELECT id FROM (SELECT id, card c FROM orders) d ON DUPLICATE KEY UPDATE note = d.c",
    "CREATE VIEW v (n, c) AS SELECT id, card FROM orders; UPDATE orders JOIN v ON n = id SET note = c",
    "ALTER TABLE orders MODIFY note TEXT AS (card) STORED",
    "ALTER TABLE orders ALTER note SET DEFAULT (card)",
    "CREATE TRIGGER fill BEFORE INSERT ON orders FOR EACH ROW SET NEW.note = NEW.card",
    "CREATE PROCEDURE p() UPDATE orders SET note = card; CALL p()",
    "SET @s = 'UPDATE orders SET note = card'; PREPARE s FROM @s; EXECUTE s",
    "CREATE TABLE scratch AS SELECT id, card AS c FROM orders; UPDATE orders JOIN scratch USING (id) SET note = c",
    "CREATE TEMPORARY TABLE held SELECT id, UPPER(card) c FROM orders; UPDATE orders o, held h SET o.note = h.c",
  ])("%s", async (sql) => expect(await leaks(sql)).toEqual(["orders.card > orders.note"]));

  test.each([
    ["CREATE TABLE kept AS SELECT * FROM orders", ["orders.code > kept.code", "orders.card > kept.card"]],
    [
      "CREATE TABLE kept LIKE orders; INSERT INTO kept TABLE orders",
      ["orders.code > kept.code", "orders.card > kept.card"],
    ],
    [
      "UPDATE items SET order_id = (SELECT card FROM orders WHERE orders.id = items.id)",
      ["orders.card > items.order_id"],
    ],
    ["UPDATE orders SET qty = card", ["orders.card > orders.qty"]],
    [
      "CREATE TRIGGER log AFTER DELETE ON orders FOR EACH ROW BEGIN IF OLD.paid THEN INSERT INTO items VALUES (OLD.id, OLD.card); END IF; END",
      ["orders.card > items.order_id"],
    ],
  ])("%s", async (sql, expected) => expect(await leaks(sql)).toEqual(expected));

  test("through a table that an earlier migration filled", async () => {
    const history =
      "CREATE TABLE scratch AS SELECT id, card AS c FROM orders; ALTER TABLE scratch RENAME COLUMN c TO d;";
    expect(await leaks("INSERT INTO items SELECT * FROM scratch", history)).toEqual(["orders.card > items.order_id"]);
    expect(await leaks("RENAME TABLE scratch TO shown", history)).toEqual(["orders.card > shown.d"]);
  });

  test("in code, when a part of the SQL is not known", async () => {
    const files = {
      ".github/syncguard.yml": HIDDEN.config,
      ...HIDDEN.files,
      "migrations/1_a.js": `exports.up = (knex) => knex.raw(${JSON.stringify(HISTORY)});`,
      "migrations/2_b.js":
        "exports.up = (knex) => knex.raw(`UPDATE orders SET note = card WHERE id > ${process.env.FROM}`);",
    };
    expect((await checkFiles(files, "migrations/2_b.js")).findings).toMatchObject([{ case: "copied", level: "error" }]);
  });
});

test.each([
  "UPDATE orders SET note = 'card' WHERE card IS NULL ORDER BY card",
  "UPDATE orders SET paid = card IS NOT NULL, qty = LENGTH(card), note = SHA2(card, 256)",
  "UPDATE orders SET note = CASE card WHEN '' THEN 'no' ELSE 'yes' END, paid = IF(card > '', 1, 0)",
  "UPDATE orders SET card = TRIM(card), code = card",
  "UPDATE orders SET note = qty",
  "ALTER TABLE orders ADD hidden_card TEXT; UPDATE orders SET hidden_card = card",
  "INSERT INTO items SELECT id, COUNT(card) card FROM orders JOIN spare ON card = 1 GROUP BY card",
  "CREATE TABLE scratch AS SELECT * FROM orders",
])("nothing hidden is sent by %s", async (sql) => expect(await leaks(sql)).toEqual([]));

test("what is sent already is no secret", async () =>
  expect(await leaks("UPDATE items, orders SET order_id = note", "UPDATE orders SET note = card;")).toEqual([]));

describe("a view selects the column that is dropped", () => {
  const drop = async (earlier, sql = "ALTER TABLE books DROP pages", setting = WITH_VIEWS) => {
    const config = `${setting.config}owners: { "books*": "@acme/search" }`;
    const { findings } = await review(sql, { config, history: `${setting.history} ${earlier}` });
    return findings.find(({ rule }) => rule === "search/drop-column");
  };

  test.each([
    "UPDATE books SET bin = pages",
    "UPDATE books SET bin = COALESCE(bin, CAST(pages AS SIGNED)); ALTER TABLE books RENAME COLUMN bin TO leaves",
    "INSERT INTO notes (id, size) SELECT id, pages FROM books",
  ])("it blocks after %s", async (earlier) =>
    expect(await drop(earlier)).toMatchObject({ case: "copied", level: "error" }),
  );

  test.each([
    "",
    "UPDATE books SET pages = bin",
    "UPDATE books SET bin = pages * 2",
    "UPDATE books SET bin = pages; ALTER TABLE books DROP bin",
    "CREATE TABLE backup AS SELECT * FROM books",
  ])("it warns, and tells the owners, after %j", async (earlier) =>
    expect(await drop(earlier)).toMatchObject({ class: "normal", level: "warning", owners: ["@acme/search"] }),
  );
});

test("a list of columns before TABLE is followed", async () =>
  expect(
    await leaks(
      "CREATE TABLE k LIKE orders; INSERT INTO k (id, code, note, total, qty, paid, placed, card) TABLE orders",
    ),
  ).toContain("orders.card > k.card"));

test("a backup is no half of a copied pair", async () =>
  expect(
    (await review("CREATE TABLE kept AS SELECT id, pages FROM books; ALTER TABLE books DROP pages", WITH_VIEWS)).status,
  ).toBe(0));

test.each([
  ["code/1_a.js", 'exports.up = (knex) => knex("orders").update({ note: knex.ref("card") });'],
  ["code/1_a.js", 'exports.up = (knex) => knex("orders").update("note", knex.raw("??", ["card"]));'],
  [
    "code/1-a.js",
    'exports.up = (queryInterface, Sequelize) => queryInterface.bulkUpdate("orders", { note: Sequelize.col("card") });',
  ],
  [
    "code/1_a.php",
    "<?php use Illuminate\\Database\\Migrations\\Migration; class A extends Migration { function up() { DB::table('orders')->update(['note' => DB::raw('card')]); } }",
  ],
  [
    "code/1_a.rb",
    "class A < ActiveRecord::Migration[7.1]\ndef up\nOrder.where(id: 1).update_all('note = card')\nend\nend",
  ],
  [
    "code/1.xml",
    '<databaseChangeLog><changeSet id="1" author="a"><update tableName="orders"><column name="note" valueComputed="card"/></update></changeSet></databaseChangeLog>',
  ],
])("a builder's copy is followed: %s %s", async (path, text) => {
  const config = `migrations: [{ path: code, database: shop, baseline: base.sql }]\n${HIDDEN.config}`;
  const files = { ...HIDDEN.files, ".github/syncguard.yml": config, "base.sql": HISTORY, [path]: text };
  expect((await checkFiles(files, path)).findings.map(({ rule }) => rule)).toContain("debezium/exposed-column");
});
