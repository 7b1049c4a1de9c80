import { forms, inline } from "./grammar.js";

const HELPERS = String.raw`<?php
use Illuminate\Database\Migrations\Migration;
use Illuminate\Support\Facades\Schema;
class Box {
  public $items = [];
  public static $count = 0;
  public function __construct(public $v) {}
  public function put($v) { $this->v = $v; return $this; }
  public function add($v) { $this->items[] = $v; self::$count++; }
}
class Crate extends Box { public function put($v) { return parent::put($v . "x"); } }
function same($v) { return $v; }
function grow(&$list, $v = "d") { $list[] = $v; }
function grown($list) { $list[] = "g"; return $list; }
function choose($test, $yes, $no) { if ($test) return $yes; return $no; }
function refuse($test) { if ($test) throw new \Exception("no"); }
function hit($name) { Schema::table("books", fn ($table) => $table->dropColumn("c_$name")); }`;

const BODY = `$s = "a"; $n = 1; $b = false; $l = ["a", "b"]; $k = []; $m = ["a" => "b"]; $p = []; $o = new Box("a");
$later = [];
<body>
foreach ($later as $work) $work();`;
const SHARED = "use (&$s, &$n, &$b, &$l, &$k, &$m, &$p, &$o, &$later)";
const COPIED = SHARED.replaceAll("&", "");

const grammar = {
  file: [
    `${HELPERS}\nreturn new class extends Migration { public function up() {\nhit("first");\n${BODY}\n} };`,
    `${HELPERS}\nreturn new class extends Migration {
public function up() { $this->steps(1); }\nprivate function steps($unused) {\n${BODY}\n} };`,
  ],
  s: inline(`$s  $s  $s  "a"  "b"  ""  "0"  "B a"  $o->v  "1"`),
  n: inline("$n  $n  0  1  2  (-1)"),
  b: inline(`$b  $b  true  false  getenv("ON")  getenv("OFF")  getenv("ON")`),
  l: inline(`$l  $l  $k  $o->items  []  ["b", "a", "b"]`),
  m: inline(`$m  $m  $p  []  ["b" => "a", "a" => ""]`),
  list: inline("$l  $l  $k  $o->items"),
  map: inline("$m  $m  $p"),
  A: inline(`<S>  <S>  <N>  <B>  <L>  <M>  null  (<map>["a"] ?? null)  (<list>[<N>] ?? null)`),
  S: inline(`
    (<S> . <S>)  (<S> . <N>)  "{$s}_$n"  ((string) <B>)  (<B> ? <S> : <S>)  (<S> ?: <S>)  (<map>[<S>] ?? <S>)
    strtoupper(<S>)  trim(<S>)  str_replace(<S>, <S>, <S>)  substr(<S>, <N>)  implode(<S>, <L>)  (<list>[<N>] ?? "z")
    sprintf("%s_%s", <B>, <N>)  (getenv("ON") ?: <S>)  (getenv("OFF") ?: <S>)  same(<S>)  choose(<B>, no: <S>, yes: <S>)
    (new Crate(<S>))->put(<S>)->v  (array_pop(<list>) ?? "z")  match (<S>) { "a", "" => <S>, default => <S> }
    (fn ($x) => $x . $s)(<S>)  call_user_func(same(...), <S>)`),
  N: inline(`
    (<N> + <N>)  (<N> - <N>)  (<N> * <N>)  (<N> / 2)  (<N> % 2)  count(<L>)  count(<M>)  strlen(<S>)  $n++  (--$n)
    ((int) <S>)  Box::$count`),
  B: inline(`
    (!<A>)  ((bool) <A>)  empty(<A>)  (<A> === <A>)  (<A> == <A>)  (<S> !== <S>)  (<A> != <A>)  (<N> < <N>)
    (<B> && <B>)  (<B> || <B>)  (<B> xor <B>)  in_array(<A>, <L>)  in_array(<S>, <L>, true)  isset(<map>[<S>])
    isset(<list>[<N>])  array_key_exists(<S>, <M>)  str_contains(<S>, <S>)  is_array(<A>)  ($o instanceof Box)`),
  L: inline(`
    [<S>, <S>]  [...<L>, <S>]  array_merge(<L>, <L>)  (<L> + <L>)  array_map(fn ($x) => $x . <S>, <L>)  array_filter(<L>)
    array_filter(<L>, fn ($x) => $x !== <S>)  array_reverse(<L>)  array_values(<M>)  array_keys(<M>)  array_unique(<L>)
    explode("a", <S>)  array_slice(<L>, 1)  (<B> ? <L> : <L>)  same(<L>)  grown(<L>)  choose(<B>, <L>, <L>)`),
  M: inline(`
    [<S> => <S>]  [...<M>, "a" => <S>]  array_merge(<M>, <M>)  (<M> + <M>)  (<B> ? <M> : <M>)  same(<M>)  array_flip(<L>)
    [<N> => <S>, <S>]`),
  change: inline(`
    $s = <S>;  $s .= <S>;  $n = <N>;  $n += <N>;  $b = <B>;  $b = !$b;  <list> = <L>;  $k = $l;  $k = &$l;  <map> = <M>;
    $p = $m;  <list>[] = <S>;  <list>[0] = <S>;  array_push(<list>, <S>);  array_unshift(<list>, <S>);  sort(<list>);
    array_shift(<list>);  unset(<list>[0]);  grow(<list>);  grow(<list>, <S>);  <map>[<S>] = <S>;  <map>["a"] = <S>;
    <map>["b"] ??= <S>;  <map>[] = <S>;  unset(<map>["a"]);  $o->v = <S>;  $o->put(<S>);  $o->add(<S>);  (clone $o)->put(<S>);
    $o = new Crate(<S>);  [$s] = [...<L>, "z"];  ["a" => $s] = [...<M>, "a" => "z"];  [$l, $k] = [$k, $l];
    <B> && $s = <S>;  call_user_func([$o, "put"], <S>);  extract(["s" => <S>]);  $o->{"v"} = <S>;`),
  compound: forms(`
if (<B>) { <do> }
if (<B>) { <do> } elseif (<B>) { <do> } else { <do> }
if (getenv("ON")) { <do> }
if (getenv("OFF")) { <do> } else { <do> }
foreach (<L> as $s) { <loop> }
foreach (<M> as $x => $s) { hit($x); <loop> }
foreach (<L> as $x => $s) { hit($x); <loop> }
foreach ($l as &$x<id>) { $x<id> .= "r"; }
for ($i<id> = 0; $i<id> < 2; $i<id>++) { $n = $i<id>; <loop> }
for ($i<id> = 0; $i<id> < 2; $i<id>++) $later[] = fn () => hit($i<id>);
$i<id> = 0; while ($i<id>++ < 2 && <B>) { <loop> }
$i<id> = 0; do { <loop> } while ($i<id>++ < 1 && <B>);
foreach ([1, 2] as $x) { foreach (range(1, 2) as $y) { if (<B>) continue 2; <loop> } <loop> }
switch (<S>) { case "a": <do> case 0: <do> break; default: <do> }
try { <do> refuse(<B>); <do> } catch (\\Exception $error) { <do> }
try { intdiv(1, (int) <N>); <do> } catch (\\Throwable) { <do> }
try { <do> } finally { <fn> }
$f<id> = function () ${SHARED} { <fn> }; <do> $f<id>();
$f<id> = function () ${COPIED} { <fn> }; <do> $f<id>();
$later[] = function () ${SHARED} { <fn> };
array_map(function ($x) ${SHARED} { $s = $x; <fn> }, <L>);
foreach ((function () ${SHARED} { yield <S>; yield <S>; })() as $x) { hit($x); <loop> }`),
  exit: inline(`if (<B>) return;  if (getenv("OFF")) return;  refuse(<B>);  return;`),
  loopExit: inline(`if (<B>) break;  if (<B>) continue;  if (<B>) return;  break;  if (getenv("OFF")) continue;`),
  probe: inline(`
    hit($s);  hit(<S>);  hit(<N>);  if (<B>) hit(<id>);  if (!<B>) hit(<id>);  if (<A>) hit(<id>); else hit("no");
    foreach (<L> as $x) hit($x);  foreach ([...$l, ...$k] as $x) hit($x);  foreach (<M> as $x => $y) hit($x);  hit($o->v);
    hit(<map>["a"] ?? "z");  if ($s !== "a") hit(<id>);  if (count(<list>) !== 2) hit(<id>);`),
};

/** Each program gets a namespace, so that all can declare the same helpers. */
const STAND_IN = String.raw`
namespace Illuminate\Database\Migrations { class Migration {} }
namespace Illuminate\Support\Facades {
  class Schema {
    public static $calls;
    public function __construct(private $table) {}
    public static function table($table, $describe) { $describe(new Schema($table)); }
    public function dropColumn($column) { self::$calls[] = "$this->table.$column"; }
  }
}
namespace {
  use Illuminate\Support\Facades\Schema;
  error_reporting(E_ERROR | E_PARSE | E_COMPILE_ERROR);
  $results = [];
  foreach (json_decode(stream_get_contents(STDIN)) as $index => $file) {
    Schema::$calls = [];
    $step = eval("namespace Program$index;" . substr($file, strlen("<?php")));
    try { $step->up(); } catch (Throwable) {}
    $results[] = Schema::$calls;
  }
  echo json_encode($results);
}`;

export const php = {
  name: "PHP",
  path: "database/migrations/2024_01_01_000000_step.php",
  grammar,
  command: ["php", "-r", STAND_IN],
};
