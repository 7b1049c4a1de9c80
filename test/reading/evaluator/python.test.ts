import { expect, test } from "vitest";
import { droppedBy, evaluate } from "../../support/evaluate.js";
import { migrationOf, testSnippets } from "./snippets.js";

const BOX = "class Box:\n  def put(self, v):\n    self.v = v\n";

testSnippets("python", {
  exact: [
    ['for name in [f"{x}_id" for x in ("a", "b") if x != "b"]: drop(name)', "a_id"],
    ['drop("a" if [] else "b"); drop({} or "c"); drop("%s_%d" % ("d", 1))', "b c d_1"],
    ['l = k = ["a"]\nk += ["b"]\ndrop("_".join(l))', "a_b"],
    ['for key, value in {"a": "x", **{"a": "y"}}.items(): drop(key + value)', "ay"],
    ['for f in [lambda x=x: drop(x) for x in ["a", "b"]]: f()', "a b"],
    ['name = "a"\ndef change():\n  nonlocal name\n  name = "b"\nchange()\ndrop(name)', "b"],
    [`${BOX}box = Box()\nbox.put("a")\nBox.put(box, "b")\ndrop(box.v)`, "b"],
    ['if os.getenv("SKIP"): return\ndrop("a")', "a"],
    ['try:\n  helper.check()\nexcept Exception:\n  drop("a")', "a"],
    ['op.get_bind().execute(sa.text("ALTER TABLE `books` DROP `a`"))', "a"],
    ['op.create_unique_constraint("u", "books", list({("a", "b")})[0]); drop("c")', "c"],
    ['name = "a"\ndef change():\n  nonlocal name\n  for name in ["b"]: pass\nchange()\ndrop(name)', "b"],
    ['drop("a") if {"x", "y"} == {"y", "x"} else drop("b")', "a b"],
    ['drop("a") if ("x",) == ["x"] else drop("b")', "a b"],
  ],
  unknown: [
    'drop(os.getenv("NAME", "a"))',
    'l = ["a"]\nhelper.fill(l)\ndrop(l[0])',
    'drop(f"c{2 * 1.0}")',
    'm = {}\nkeys = m.keys()\nm["a"] = 1\nfor key in keys: drop(key)',
    's = "a"\nnames = (s + x for x in ["b"])\ns = "c"\nfor name in names: drop(name)',
    'l = ["a"] if os.getenv("X") else ["b"]\nfor x in l:\n  if x == "a": l.append("c")\n  drop(x)',
  ],
  unread: [
    ["helper.run(op.get_bind())", "hands"],
    ['op.frobnicate("books")', "`frobnicate` is not a call"],
    ['op.execute(os.environ["SQL"])', "dynamic"],
    ['if len([]): op.drop_table("books")', "did not follow the way to `drop_table`"],
    ['helper.queue("DROP TABLE books")', "holds DDL"],
    ['subprocess.run(["migrate"])', "runs another program"],
  ],
  data: [
    'bind = op.get_bind()\nfor row in bind.execute(sa.text("SELECT a FROM books")):\n  bind.execute(sa.text("UPDATE books SET a = :a"), {"a": row.a.strip()})',
    'op.bulk_insert(sa.table("books"), [{"id": n} for n in range(3)])',
    'op.execute(sa.table("books").update().values(a=1.0))',
    'os.rename("a.txt", "b.txt")',
  ],
});

test.each([
  "with (helper.a as b, helper.c as d):\n  pass",
  "with helper.a as (b, c): pass",
  "x = 5.",
  "match helper.x:\n  case []: pass\n  case {}: pass\n  case helper.A(): pass",
  "f = lambda a, /: a",
  "for x in *helper.r, 3: pass",
  "@helper.all[0]\ndef f[T = int](a): pass",
  'x = t"a{helper.b}"',
  "try: pass\nexcept A, B: pass",
  "x = 'é😀'\r\ny = 1 + \\\n  2",
])("Python's syntax is read: %j", async (snippet) => {
  const { sent, unread } = await evaluate(...migrationOf("python", `${snippet}\ndrop("a")`));
  expect([sent.flatMap(droppedBy), unread]).toEqual([["books.a"], []]);
});

test("a star takes all that follows it", async () => {
  const snippet = 'class A: names = ["a", "b"]\nall = *A.names, "c"\nfor one in (*A.names[0].split(), *all): drop(one)';
  const { sent } = await evaluate(...migrationOf("python", snippet));
  expect(sent.flatMap(droppedBy).join()).toBe("books.a,books.a,books.b,books.c");
});
