import { join } from "node:path";
import { TOOLS } from "../servers.js";
import { forms, inline } from "./grammar.js";

const HELPERS = `import os, functools, contextlib
from alembic import op
revision = "r1"
down_revision = None
class Box:
  def __init__(self, v):
    self.v = v
    self.items = []
  def put(self, v):
    self.v = v
    return self
  def add(self, v):
    self.items.append(v)
  @property
  def shown(self):
    return self.v
class Crate(Box):
  def put(self, v):
    return super().put(v + "x")
def same(v):
  return v
def grow(items, v="d"):
  items.append(v)
def choose(test, yes, no):
  if test:
    return yes
  return no
def refuse(test):
  if test:
    raise ValueError("no")
def hit(name):
  op.drop_column("books", f"c_{name}")`;

const BODY = `  s, n, b, l, k, m, p, o, later = "a", 1, False, ["a", "b"], [], {"a": "b"}, {}, Box("a"), []
  <body>
  for work in list(later):
    work()`;
const SHARED = "nonlocal s, n, b, l, k, m, p, o";

const grammar = {
  file: [
    `${HELPERS}\ndef upgrade():\n  hit("first")\n${BODY}\n`,
    `${HELPERS}\ndef steps(hit):\n${BODY}\ndef upgrade():\n  steps(hit)\n`,
  ],
  s: inline(`s  s  s  "a"  "b"  ""  "0"  "B a"  o.v  "1"`),
  n: inline("n  n  0  1  2  (-1)"),
  b: inline(`b  b  True  False  os.getenv("ON")  os.getenv("OFF")  os.getenv("ON")`),
  l: inline(`l  l  k  o.items  []  ["b", "a", "b"]`),
  m: inline(`m  m  p  {}  {"b": "a", "a": ""}`),
  list: inline("l  l  k  o.items"),
  map: inline("m  m  p"),
  A: inline(`<S>  <S>  <N>  <B>  <L>  <M>  None  <M>.get("a")  tuple(<L>)`),
  S: inline(`
    (<S> + <S>)  f"{s}{n}"  f"{b!s:>6}"  str(<A>)  (<S> if <B> else <S>)  (<S> or <S>)  (<S> and <S>)  <M>.get(<S>, <S>)
    <S>.upper()  <S>.strip()  <S>.replace(<S>, <S>)  <S>[<N>:]  (<S> * 2)  <S>.join(<L>)  (<L> + ["z"])[0]
    ("%s_%s" % (<A>, <N>))  "{}_{x}".format(<A>, x=<S>)  os.environ.get("ON", <S>)  os.getenv("OFF", <S>)  same(<S>)
    o.shown  choose(<B>, no=<S>, yes=<S>)  Crate(<S>).put(<S>).v  <map>.pop("a", <S>)  <map>.setdefault(<S>, <S>)
    next(iter(<L>), "z")  getattr(o, "v", "z")  (["z"] + <L>)[-1]  functools.partial(choose, <B>)(<S>, <S>)`),
  N: inline(`
    (<N> + <N>)  (<N> - <N>)  (<N> * <N>)  (<N> // 2)  (<N> % 2)  len(<L>)  len(<S>)  len(<M>)  <S>.find(<S>)
    <L>.count(<S>)  len(set(<L>))  (<N> * 1.0)`),
  B: inline(`
    (not <A>)  bool(<A>)  (<A> == <A>)  (<S> != <S>)  (<A> is None)  (<list> is <L>)  (<N> < <N>)  (<N> < <N> <= <N>)
    (<B> and <B>)  (<B> or <B>)  (not <B> and <B>)  (not <B> or <B> and <B>)  (not <S> == <S>)  (<S> in <L>)
    (<S> not in <S>)  (<A> in [<A>])  (<S> in <M>)  (<N> in <M>)  <S>.startswith(<S>)  any(x == <S> for x in list(<L>))
    all(<L>)  <M>.get(<S>)  isinstance(<A>, str)  (set(<L>) == set(<L>))  (<L> == <L>)`),
  L: inline(`
    [<S>, <S>]  [*<L>, <S>]  (<L> + <L>)  [x + <S> for x in list(<L>)]  [x for x in list(<L>) if <B>]  <L>[<N>:]
    [x + y for x in list(<L>) for y in ["a", <S>]]  sorted(<L>)  list(reversed(<L>))  <L>.copy()  <S>.split()
    <S>.split("a")  list(<M>)  list(<M>.values())  sorted(set(<L>))  (<L> if <B> else <L>)  (<L> or <L>)  same(<L>)
    choose(<B>, <L>, <L>)  list(<S>)  (<L> * 2)  list(map(same, <L>))  [x + y for x, y in zip(<L>, <L>)]`),
  M: inline(`
    {<S>: <S>}  {**<M>, "a": <S>}  {"a": <S>, **<M>}  dict(<M>, b=<S>)  <M>.copy()  (<M> if <B> else <M>)
    {x: <S> for x in list(<L>)}  same(<M>)  (<M> | <M>)`),
  change: inline(`
    s = <S>  s += <S>  n = <N>  n += <N>  b = <B>  b = not b  <list> = <L>  k = l  <map> = <M>  p = m  <list> += <L>
    <list>.append(<S>)  <L>.append(<S>)  <list>.extend(<L>)  <list>.insert(0, <S>)  <list>.clear()  <list>[:1] = [<S>]
    <list>.reverse()  <list>.sort()  grow(<L>)  grow(<list>, v=<S>)  <map>[<S>] = <S>  <M>["a"] = <S>  <list> *= 2
    <M>.update(<M>)  <map>.update(a=<S>)  <map>.pop("a", None)  <map> |= <M>  <map>.clear()  o.v = <S>  o.put(<S>)
    o.add(<S>)  o = Crate(<S>)  s, *k = <L> + ["z"]  *k, s = ["z"] + <L>  l, k = k, l  l = k = <L>  del <list>[:1]
    setattr(o, "v", <S>)  Box.put(o, <S>)  (s := <S>)  list(map(<list>.append, ["q"]))`),
  compound: forms(`
if <B>:
  <do>
if <B>:
  <do>
|elif <B>:
  <do>
|else:
  <do>
if os.getenv("ON"):
  <do>
if os.getenv("OFF"):
  <do>
|else:
  <do>
for s in list(<L>):
  <loop>
for s, y in list(<M>.items()):
  <loop>
for n, s in enumerate(list(<L>)):
  <loop>
for n in range(2):
  <loop>
|else:
  <do>
for i<id> in range(2):
  later.append(lambda: hit(i<id>))
for i in range(2):
  later.append(lambda i=i: hit(i))
i<id> = 0
|while i<id> < 2 and <B>:
  i<id> += 1
  <loop>
for x in l:
  if len(l) < 4:
    l.append(x + "y")
  hit(x)
match <S>:
  case "a" | "":
    <do>
  case _:
    <do>
try:
  <do>
  refuse(<B>)
  <do>
|except ValueError:
  <do>
try:
  int(<S>)
  <do>
|except Exception:
  <do>
|else:
  <do>
try:
  <do>
|finally:
  <do>
with contextlib.suppress(ValueError):
  refuse(<B>)
  <do>
def f<id>():
  ${SHARED}
  <fn>
|<do>
|f<id>()
def f<id>(s, n, b, l, k, m, p, o):
  <fn>
|f<id>(<S>, n, b, <L>, k, m, p, o)
def f<id>():
  ${SHARED}
  <fn>
|later.append(f<id>)
def f<id>():
  ${SHARED}
  <fn>
|later.insert(0, f<id>)
class C<id>(Box):
  def run(self):
    ${SHARED}
    <fn>
|C<id>(<S>).run()
def g<id>():
  yield <S>
  yield <S>
|for x in g<id>():
  hit(x)
  <loop>
g<id> = (x + s for x in ["a", "b"])
|<do>
|for x in g<id>:
  hit(x)
v<id> = <map>.keys()
|<do>
|for x in v<id>:
  hit(x)`),
  exit: inline(`if <B>: return  if os.getenv("OFF"): return  refuse(<B>)  return`),
  loopExit: inline(`if <B>: break  if <B>: continue  if <B>: return  break  if os.getenv("OFF"): continue`),
  probe: inline(`
    hit(s)  hit(<S>)  hit(<N>)  if <B>: hit(<id>)  if not <B>: hit(<id>)  hit(<id>) if <A> else hit("no")
    for x in <L>: hit(x)  for x in l + k: hit(x)  for x in <M>: hit(x)  hit(<map>.get("a"))  hit(o.v)
    if s != "a": hit(<id>)  if len(<list>) != 2: hit(<id>)  if <map>.get("a") != "b": hit(<id>)`),
};

const STAND_IN = `
import json, sys, types
results = []
for file in json.load(sys.stdin):
    calls, names = [], {}
    op = types.SimpleNamespace(drop_column=lambda table, column: calls.append(table + "." + column))
    sys.modules["alembic"] = types.SimpleNamespace(op=op)
    exec(file, names)
    try:
        names["upgrade"]()
    except Exception:
        pass
    results.append(calls)
print(json.dumps(results))`;

export const python = {
  name: "Python",
  path: "alembic/versions/r1_step.py",
  grammar,
  command: [join(TOOLS, "python/bin/python"), "-W", "ignore", "-c", STAND_IN],
};
