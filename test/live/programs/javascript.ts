import { forms, inline } from "./grammar.js";

const HELPERS = `
class Box {
  constructor(v) { this.v = v; this.items = []; }
  put(v) { this.v = v; return this; }
  add(v) { this.items.push(v); }
  get shown() { return this.v; }
}
class Crate extends Box { put(v) { return super.put(v + "x"); } }
function same(v) { return v; }
function grow(list, v = "d") { list.push(v); }
function choose(test, yes, no) { if (test) return yes; return no; }
function refuse(test) { if (test) throw new Error("no"); }`;

const VARIABLES = `let s = "a", n = 1, b = false, l = ["a", "b"], k = [], m = { a: "b" }, p = {}, o = new Box("a");
const later = [];`;
const END = "for (const work of [...later]) work();";

const grammar = {
  file: [
    `${HELPERS}\nexports.up = (knex) => knex.schema.alterTable("books", (t) => {
const hit = (name) => { t.dropColumn(\`c_\${name}\`); };\nhit("first");\n${VARIABLES}\n<body>\n${END}\n});`,
    `${HELPERS}\nfunction work(hit) {\n${VARIABLES}\n<body>\n${END}\n}
exports.up = async (knex) => {
  const names = ["first"];
  work((name) => { names.push(name); });
  for (const name of names) await knex.schema.alterTable("books", (t) => t.dropColumn(\`c_\${name}\`));
};`,
  ],
  s: inline(`s  s  s  "a"  "b"  ""  "0"  "B a"  o.v  "1"`),
  n: inline("n  n  0  1  2  -1"),
  b: inline("b  b  true  false  process.env.ON  process.env.OFF  process.env.ON"),
  l: inline(`l  l  k  o.items  []  ["b", "a", "b"]`),
  m: inline(`m  m  p  ({})  ({ b: "a", a: "" })`),
  list: inline("l  l  k  o.items"),
  map: inline("m  m  p"),
  A: inline("<S>  <S>  <N>  <B>  <L>  <M>  null  undefined  <M>.a  <L>[<N>]"),
  S: inline(`
    (<S> + <S>)  (<S> + <A>)  \`\${<A>}\`  String(<A>)  (<B> ? <S> : <S>)  (<S> || <S>)  (<S> && <S>)  (<M>[<S>] ?? <S>)
    <S>.toUpperCase()  <S>.trim()  <S>.replace(<S>, <S>)  <S>.replaceAll("a", <S>)  <S>.slice(<N>)  <S>.concat(<A>)
    <L>.join(<S>)  [<A>, <A>].join()  (<L>[<N>] || "z")  (<L>.at(-1) ?? "z")  (<L>.find((x) => x !== <S>) ?? "z")
    <L>.reduce((all, x) => all + x, <S>)  (process.env.ON || <S>)  (process.env.OFF ?? <S>)  same(<S>)  o.shown
    choose(<B>, <S>, <S>)  new Crate(<S>).put(<S>).v  (typeof <A>)  (<list>.pop() ?? "z")  (<M>?.a ?? "z")`),
  N: inline(`
    (<N> + <N>)  (<N> - <N>)  (<N> * <N>)  (<N> / 2)  (<N> % 2)  <L>.length  <S>.length  <L>.indexOf(<S>)
    <S>.indexOf(<S>)  n++  (--n)  Number(<B>)  (<N> << 1)  Object.keys(<M>).length`),
  B: inline(`
    (!<A>)  Boolean(<A>)  (<A> === <A>)  (<A> == <A>)  (<S> !== <S>)  (<A> != <A>)  (<N> < <N>)  (<S> >= <S>)
    (<B> && <B>)  (<B> || <B>)  (<A> ?? <B>)  <L>.includes(<S>)  <S>.includes(<S>)  <S>.startsWith(<S>)
    <L>.some((x) => x === <S>)  <L>.every((x) => x === <S>)  (<S> in <M>)  <M>.hasOwnProperty(<S>)  <M>[<S>]
    <L>.length  new Set(<L>).has(<S>)  Array.isArray(<A>)  (o instanceof Box)  /a/.test(<S>)  (<list> === <L>)`),
  L: inline(`
    [<S>, <S>]  [...<L>, <S>]  <L>.concat(<L>)  <L>.map((x) => x + <S>)  <L>.map((x, i) => x + i)  <L>.slice(<N>)
    <L>.filter((x) => x !== <S>)  <L>.filter(() => <B>)  <L>.flatMap((x) => [x, <S>])  <L>.reverse()  <L>.sort()
    <L>.toReversed()  [<L>, <L>].flat()  <S>.split(<S>)  Object.keys(<M>)  Object.values(<M>)  [...new Set(<L>)]
    Array.from(<L>)  (<B> ? <L> : <L>)  same(<L>)  choose(<B>, <L>, <L>)  [...<S>]  <L>.filter(Boolean)`),
  M: inline(`
    ({ [<S>]: <S> })  ({ ...<M>, a: <S> })  ({ a: <S>, ...<M> })  Object.assign({}, <M>, <M>)  (<B> ? <M> : <M>)
    Object.fromEntries(<L>.map((x) => [x, <S>]))  same(<M>)`),
  change: inline(`
    s = <S>;  s += <S>;  s ||= <S>;  n = <N>;  n += <N>;  b = <B>;  b = !b;  <list> = <L>;  k = l;  <map> = <M>;  p = m;
    <list>.push(<S>);  <L>.push(<S>);  <list>.push(...<L>);  <list>.unshift(<S>);  <list>.pop();  <list>.shift();
    <list>.splice(0, 1, <S>);  <list>[0] = <S>;  <list>.length = 0;  <list>.reverse();  <list>.sort();  grow(<L>);
    grow(<list>, <S>);  <map>[<S>] = <S>;  <M>.a = <S>;  <map>.b ??= <S>;  delete <map>.a;  Object.assign(<M>, <M>);
    o.v = <S>;  o.put(<S>);  o.add(<S>);  o = new Crate(<S>);  [s = "d"] = <L>;  [, ...k] = <L>;  [l, k] = [k, l];
    ({ a: s = "d", ...p } = <M>);  <B> && (s = <S>);  o.put.call(o, <S>);  Object.assign(o, { v: <S> });
    Array.prototype.push.apply(<list>, <L>);  Reflect.set(<map>, "a", <S>);`),
  compound: forms(`
if (<B>) { <do> }
if (<B>) { <do> } else { <do> }
if (process.env.ON) { <do> }
if (process.env.OFF) { <do> } else { <do> }
for (const x of [...<L>]) { s = x; <loop> }
for (s of [...<L>]) { <loop> }
for (const x in { ...<M> }) { s = x; <loop> }
for (const [x, y] of Object.entries(<M>)) { s = x + y; <loop> }
for (let i = 0; i < 2; i++) { n = i; <loop> }
for (let i = 0; i < 2; i++) later.push(() => hit(i));
for (var i<id> = 0; i<id> < 2; i<id>++) later.push(() => hit(i<id>));
{ let i = 0; while (i++ < 2 && <B>) { <loop> } }
{ let i = 0; do { <loop> } while (i++ < 1 && <B>); }
a<id>: for (const x of [1, 2]) { for (const y of [1, 2]) { if (<B>) continue a<id>; <loop> } <loop> }
for (const x of l) { if (l.length < 4) l.push(x + "y"); hit(x); }
[...<L>].forEach((x) => { s = x; <fn> });
switch (<S>) { case "a": <do> case "b": <do> break; default: <do> }
try { <do> } catch { <do> }
try { <do> refuse(<B>); <do> } catch (error) { <do> }
try { <do> } finally { <do> }
try { JSON.parse(<S>); <do> } catch { <do> }
{ const f = () => { <fn> }; <do> f(); }
{ f<id>(); function f<id>() { <fn> } }
{ let s = <S>; <do> }
((s, l) => { <fn> })(<S>, <L>);
later.push(() => { <fn> });
later.unshift(() => { <fn> });
later[later.length] = () => { <fn> };
(<B> ? later : []).push(() => { <fn> });
({ go() { <fn> }, stay() {} })[<B> ? "go" : "stay"]();
new (class extends Box { run() { <fn> } })(<S>).run();
for (const x of (function* () { yield <S>; yield <S>; })()) { hit(x); <loop> }`),
  exit: inline(`if (<B>) return;  if (process.env.OFF) return;  refuse(<B>);  return;`),
  loopExit: inline("if (<B>) break;  if (<B>) continue;  if (<B>) return;  break;  if (process.env.OFF) continue;"),
  probe: inline(`
    hit(s);  hit(<S>);  hit(<N>);  if (<B>) hit(<id>);  if (!<B>) hit(<id>);  if (<A>) hit(<id>); else hit("no");
    for (const x of <L>) hit(x);  for (const x of [...l, ...k]) hit(x);  for (const x in <M>) hit(x);  hit(<map>.a);
    if (s !== "a") hit(<id>);  if (<list>.length !== 2) hit(<id>);  if (<map>.a !== "b") hit(<id>);  hit(o.v);`),
};

/** Like Knex, it sends a table's changes once their callback has ended. */
const STAND_IN = `
(async () => {
  const results = [];
  for (const file of JSON.parse(require("node:fs").readFileSync(0, "utf8"))) {
    const [calls, exported] = [[], {}];
    const alterTable = (table, describe) => {
      const own = [];
      describe({ dropColumn: (column) => own.push(table + "." + column) });
      calls.push(...own);
    };
    new Function("exports", file)(exported);
    try { await exported.up({ schema: { alterTable } }); } catch {}
    results.push(calls);
  }
  console.log(JSON.stringify(results));
})();`;

export const javascript = {
  name: "JavaScript",
  path: "migrations/1_step.js",
  grammar,
  command: [process.execPath, "-e", STAND_IN],
};
