import { testSnippets } from "./snippets.js";

testSnippets("javascript", {
  exact: [
    ['for (const name of ["a", "b"].map((x) => `${x}_id`)) await drop(name);', "a_id b_id"],
    ['await drop([] ? "a" : "b"); await drop("" || "c"); await drop(0 ?? "d");', "a c 0"],
    ['const l = ["a"], k = l; k.push("b"); await drop(l.join("_"));', "a_b"],
    ['const { a, ...rest } = { a: "x", b: "y" }; await drop(a + Object.keys(rest)[0]);', "xb"],
    ['for (const x of ["a", "b", "c"]) { if (x === "b") break; await drop(x); }', "a"],
    [
      "const all = []; for (let i = 0; i < 2; i++) all.push(() => drop(`c${i}`)); for (const f of all) await f();",
      "c0 c1",
    ],
    [
      'class A { n() { return "a"; } } class B extends A { n() { return super.n() + "b"; } } await drop(new B().n());',
      "ab",
    ],
    ['if (process.env.SKIP) return; await drop("a");', "a"],
    ['if (process.env.OLD) await drop("a"); else await drop("b");', "a b"],
    ['try { JSON.parse(process.env.X); } catch { await drop("a"); }', "a"],
    ['await knex.schema.table("books", function () { this.dropColumn("a"); });', "a"],
    ['const { schema } = knex; await schema.table("books", (t) => t["dropColumn"]("a"));', "a"],
    ['await drop("a"); drop("b");', "a"],
  ],
  unknown: [
    'let s = "a"; const all = []; all.unshift(() => drop(s)); s += process.env.X; for (const f of all) await f();',
    'await drop(process.env.NAME ?? "a");',
    'let name = "a"; if (process.env.X) name = "b"; await drop(name);',
    'const l = ["a"]; require("helper").fill(l); await drop(l[0]);',
    'const m = { a: "a" }; m[process.env.KEY] = "b"; await drop(m.a);',
    'let name = "a"; while (Math.random() < 0.5) name += "a"; await drop(name);',
    'let s = "a"; function* all() { yield s; yield s; } for (const x of all()) { await drop(x); s = "b"; }',
    'const l = ["a", "b", "c"]; for (const x of l) { await drop(x); if (x === "a") l.fill("d"); }',
    'const l = ["a"]; for (const [, x] of l.entries()) { if (l.length < 2) l.push("b"); await drop(x); }',
  ],
  unread: [
    ['await require("helper").run({ db: knex });', "hands the connection"],
    ["await knex.schema.frobnicate();", "`frobnicate` is not a call"],
    ['await knex.schema.table("books", (t) => t.string("a").frobnicate());', "`frobnicate` is not a call"],
    ['const kept = knex.schema.dropTable("books");', "not seen to be awaited"],
    ['if ([].length) await knex.schema.dropTable("books");', "did not follow the way to `dropTable`"],
    ['require("helper").queue("ALTER TABLE books DROP a");', "holds DDL"],
    ['await require("helper").renameColumn("books", "a", "b");', "named like DDL"],
    ['require("child_process").execSync("migrate");', "runs another program"],
    ['let n = 0; function* all() { yield n++; } for (const x of all()) await drop("a");', "generator"],
  ],
  data: [
    'for (const row of await knex("books").select()) await knex("books").where(row).update({ a: row.b.trim() });',
    'await knex.transaction(async (trx) => trx("books").insert({ id: require("uuid").v4() }));',
    "await knex.raw(`UPDATE books SET a = ${process.env.A}`);",
    'console.log("ALTER TABLE books DROP a"); require("fs").rename("a", "b");',
  ],
});
