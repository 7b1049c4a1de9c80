import { testSnippets } from "./snippets.js";

testSnippets("php", {
  exact: [
    ['class Job extends Queued { function handle() { drop("a"); } } Job::dispatchSync();', "a"],
    ['class Rows extends Seeder { function run() { drop("a"); } } (new Seeds)->call([Rows::class]);', "a"],
    ['foreach (Book::all() as &$book) $book->save(); drop("a");', "a"],
    ['foreach (array_map(fn ($x) => "{$x}_id", ["a", "b"]) as $name) drop($name);', "a_id b_id"],
    ['drop("0" ? "a" : "b"); drop([] ?: "c"); drop(null ?? "d");', "b c d"],
    ['$l = ["a"]; $k = $l; $k[] = "b"; drop(implode("_", $l));', "a"],
    ['$m = []; $m["a"] = "x"; foreach ($m as $key => $value) drop($key . $value);', "ax"],
    ['$s = "a"; $f = function () use ($s) { drop($s); }; $s = "b"; $f();', "a"],
    ['$s = "a"; $f = function () use (&$s) { drop($s); }; $s = "b"; $f();', "b"],
    ['switch ("a") { case "a": drop("a"); case "b": drop("b"); break; default: drop("c"); }', "a b"],
    ['if (getenv("SKIP")) return; drop("a");', "a"],
    ['try { Helper::check(); } catch (Exception $error) { drop("a"); }', "a"],
    ['if (null == []) drop("a"); else drop("b");', "a b"],
    ['$s = "a"; (function () use (&$s) { foreach (["b"] as $s); })(); drop($s);', "b"],
    ['$s = "a"; (function () use (&$s) { [$s] = ["b"]; })(); drop($s);', "b"],
    ['foreach ([0 => "a", "b", 5 => "c", "d"] as $name) drop($name);', "a b c d"],
    ['class Box { static $s = "a"; function put() { self::$s = "b"; } } (new Box)->put(); drop(Box::$s);', "b"],
  ],
  unknown: [
    'drop(env("NAME", "a"));',
    '$l = ["b", "a"]; sort($l); drop($l[0]);',
    '$s = "a"; $t = &$s; $t = "b"; drop($s);',
    '$n = 1; drop("c" . $n * $n++);',
    '$s = "a"; $all = function () use (&$s) { yield $s; yield $s; }; foreach ($all() as $x) { drop($x); $s = "b"; }',
  ],
  unread: [
    ['app("db")->statement(getenv("SQL"));', ""],
    ["Helper::run(DB::connection());", "hands"],
    ['Schema::table("books", fn ($t) => $t->frobnicate("a"));', "`frobnicate` is not a call"],
    ['if (count([])) Schema::dropIfExists("books");', "did not follow the way to `dropIfExists`"],
    ['Helper::queue("DROP TABLE books");', "holds DDL"],
    ['Artisan::call("migrate");', "runs another program"],
    ['$s = "a"; extract(["s" => "b"]); drop($s);', "not followed"],
  ],
  data: [
    'foreach (DB::table("books")->get() as $row) DB::table("books")->where("id", $row->id)->update(["a" => trim($row->a)]);',
    "Book::query()->chunk(100, fn ($books) => $books->each(fn ($book) => $book->save()));",
    'DB::statement("UPDATE books SET a = " . getenv("A"));',
  ],
});
