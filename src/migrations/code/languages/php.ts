import type * as Php from "php-parser";
import { Engine } from "php-parser";
import { alike, byName, unique } from "../../../base/collections.js";
import { foldersAbove, join } from "../../../repo/paths.js";
import { ENUM_CASE, PHP } from "../library/php.js";
import type { Operator } from "../syntax.js";
import { Builder, descendants, type Syntax, takesBreak, textIn, yields } from "../syntax.js";
import { childrenOf, isEmptyOrFalse, type Language, signs } from "./language.js";

/** The library's classes are only types, and `kind` tells them apart. */
interface PhpKinds {
  name: Php.Name;
  identifier: Php.Identifier;
  variable: Php.Variable;
  offsetlookup: Php.OffsetLookup;
  namedargument: Php.namedargument;
  entry: Php.Entry;
  method: Php.Method;
  traituse: Php.TraitUse;
  enumcase: Php.EnumCase;
  classconstant: Php.ClassConstant;
  propertystatement: Php.PropertyStatement;
}

const is = <Kind extends keyof PhpKinds>(node: Php.Node, kind: Kind): node is PhpKinds[Kind] => node.kind === kind;
const at = ({ loc }: Php.Node): Builder => new Builder({ start: loc?.start.offset ?? 0, end: loc?.end.offset ?? 0 });
const lowerAll = (nodes: readonly Php.Node[] = []): Syntax[] => nodes.map(lower);
const orNothing = (node: Php.Node | null, make: Builder): Syntax => (node ? lower(node) : make.value());
const nameOf = (name: string | Php.Node): string => (typeof name === "string" ? name : (name as Php.Identifier).name);
const shortName = (name: string): string => name.split("\\").at(-1) ?? name;
const memberName = (name: string): string => (name === "__construct" ? "constructor" : name);

/** The variables of the file at hand that a reference, `global` or `static` lets other code change. Parsing does not nest. */
let aliasedVariables = new Set<string>();

/** Variables have a dollar sign, which keeps them apart from functions and classes. */
const variable = (name: string, make: Builder): Syntax => make.name(name === "this" ? name : `$${name}`);

const variablesIn = (nodes: readonly Syntax[]): string[] =>
  nodes.flatMap((node) => (node.kind === "name" && node.name.startsWith("$") ? node.name : []));

const isReference = (node: Php.Node): boolean => "byref" in node && node.byref === true;

/** Nothing is known of these variables anywhere in the file. */
function aliasing(nodes: Php.Node[], make: Builder): Syntax {
  const parts = nodes.map(lower);
  const all = parts.flatMap((part) => descendants(part));
  for (const name of variablesIn(all)) aliasedVariables.add(name);
  const reachesField = all.some((part) => part.kind === "member" && !part.isIndex);
  return make.unknown(...parts, ...(reachesField ? [make.jump()] : []));
}

function lowerParameter({ name, variadic, value }: Php.Parameter, make: Builder): Syntax {
  const own = variable(nameOf(name), make);
  return variadic ? make.spread(own) : make.withDefault(own, value ? lower(value) : undefined);
}

function lowerFunction(node: Php.Function | Php.Closure | Php.ArrowFunc, make: Builder): Syntax {
  const promoted = node.arguments
    .filter(({ flags, readonly }) => flags || readonly)
    .map(({ name }) => make.assign(make.member(make.name("this"), nameOf(name)), variable(nameOf(name), make)));
  const isArrow = node.kind === "arrowfunc";
  const own = isArrow ? orNothing(node.body, make) : make.block(...promoted, orNothing(node.body, make), make.value());
  // An assignment makes a variable of the function's own, unless `use (&$name)` shares it.
  const uses = ("uses" in node && node.uses) || [];
  const shared = uses.filter(isReference).map(({ name }) => `$${name}`);
  const isShared = (target: Syntax): boolean => variablesIn(descendants(target)).some((name) => shared.includes(name));
  for (const part of shared.length > 0 ? descendants(own) : [])
    if (part.kind === "assign" && isShared(part.target)) part.declares = false;
  const copied = isArrow
    ? variablesIn(descendants(own))
    : uses.flatMap((one) => (isReference(one) ? [] : `$${one.name}`));
  return make.capturing(
    copied.map((name) => [name, make.name(name)]),
    make.make({
      kind: "function",
      parameters: node.arguments.map((one) => lowerParameter(one, make)),
      takesReferences: node.arguments.some(isReference),
      isGenerator: yields(own),
      body: yields(own) ? make.generator(own) : own,
      role: node.kind === "method" ? "method" : "plain",
    }),
  );
}

/** A write to an item gives its array another value. */
function store(target: Php.Node, value: Syntax, make: Builder): Syntax {
  if (!is(target, "offsetlookup")) return make.declare(lower(target), value);
  const key = target.offset ? [lower(target.offset)] : [];
  return store(target.what, make.call(make.name("#with"), lower(target.what), value, ...key), make);
}

function assignment(target: Php.Node, value: Syntax, make: Builder): Syntax {
  const held = make.name("assigned value");
  if (!is(target, "offsetlookup")) return store(target, value, make);
  return make.block(make.declare(held, value), store(target, held, make), held);
}

function lowerMember(member: Php.Node, make: Builder): Syntax[] {
  const declare = (sign: string, { name, value }: Php.Constant | Php.Property | Php.EnumCase): Syntax =>
    make.declare(`.${sign}${nameOf(name)}`, typeof value === "object" ? orNothing(value, make) : make.value(value));
  if (is(member, "method")) return [make.declare(`.${memberName(nameOf(member.name))}`, lowerFunction(member, make))];
  if (is(member, "enumcase")) return [declare(ENUM_CASE, member)];
  if (is(member, "classconstant")) return member.constants.map((one) => declare("", one));
  return is(member, "propertystatement")
    ? member.properties.map((one) => declare(member.isStatic ? "$" : "", one))
    : [];
}

function lowerClass(node: Php.Class, make: Builder): Syntax {
  const members: Php.Node[] = node.body;
  const traits = members.flatMap((member) => (is(member, "traituse") ? member.traits : []));
  const name = node.name ? nameOf(node.name) : "";
  const parents = lowerAll(node.extends ? [...traits, node.extends] : traits);
  const body = make.block(...members.flatMap((member) => lowerMember(member, make)));
  return make.declare(name, make.make({ kind: "class", name, parents, body }));
}

function lowerCall({ what, arguments: all }: Php.Call, make: Builder): Syntax {
  // `f(...)` gives the function itself.
  if (all[0]?.kind === "variadicplaceholder") return lower(what);
  if (is(what, "name") && shortName(what.name) === "extract") return make.jump();
  const named = all.filter((one) => is(one, "namedargument"));
  return make.make({
    kind: "call",
    callee: lower(what),
    args: lowerAll(all.filter((one) => !is(one, "namedargument"))),
    named: named.map(({ name, value }) => ({ key: make.value(name), value: lower(value) })),
  });
}

function lowerLookup({ kind, what, offset }: Php.Lookup, make: Builder): Syntax {
  if (kind === "staticlookup" && nameOf(offset) === "class") return lower(what);
  if (kind !== "staticlookup" && !is(offset, "identifier")) return make.member(lower(what), lower(offset));
  // A static property keeps its dollar sign.
  return make.member(lower(what), at(offset).value((is(offset, "variable") ? "$" : "") + memberName(nameOf(offset))));
}

function lowerArray({ items }: Php.List, make: Builder): Syntax {
  const lowerItem = (item: Php.Node): Syntax => {
    if (!is(item, "entry")) return lower(item);
    return item.unpack ? make.spread(lower(item.value)) : item.byRef ? aliasing([item.value], make) : lower(item.value);
  };
  if (!items.some(({ key }) => key)) return make.list(items.map(lowerItem));
  // An item with no key gets the number after the highest so far. A key that is worked out may be any number.
  let next = 0;
  const keyOf = ({ key }: Php.Entry): Syntax => {
    if (!key) return Number.isNaN(next) ? make.unknown() : make.value(next++);
    const own = lower(key);
    if (own.kind !== "value") next = Number.NaN;
    else if (/^\d+$/.test(String(own.value))) next = Math.max(next, Number(own.value) + 1);
    return own;
  };
  const entries = items.map((item) =>
    item.unpack ? { key: undefined, value: lower(item.value) } : { key: keyOf(item), value: lowerItem(item) },
  );
  return make.map(entries);
}

const OPERATORS = signs({ "+": "sum", "/": "/", "??": "??", "===": "equal", "==": "loosely equal" });
const LOGICAL = byName<Operator>({ "&&": "&&", and: "&&", "||": "||", or: "||" });
const NEGATIONS = byName({ "!==": "===", "!=": "==", "<>": "==" });

function combine(sign: string, left: Syntax, right: Syntax, make: Builder): Syntax {
  // These give true or false, and not one of their sides.
  if (LOGICAL[sign]) return make.not(make.not(make.operator(LOGICAL[sign], left, right)));
  // PHP reads a variable on the left only after the right side has run.
  const changesLeft = (part: Syntax): boolean =>
    part.kind === "assign" && part.target.kind === "name" && left.kind === "name" && part.target.name === left.name;
  if (left.kind === "name" && sign !== "??" && descendants(right).some(changesLeft)) return make.unknown(right);
  if (sign === "instanceof") return make.call(make.name("#instanceof"), left, right);
  if (NEGATIONS[sign]) return make.not(combine(NEGATIONS[sign], left, right, make));
  return sign === "." ? make.text([left, right]) : make.operator(OPERATORS[sign] ?? "other", left, right);
}

/** A `continue` in a `switch` only leaves the `switch`. */
function lowerSwitch({ test, body }: Php.Switch, make: Builder): Syntax {
  const arms = body.children as Php.Case[];
  const cases = arms.map((arm) => ({ tests: arm.test ? [lower(arm.test)] : [], body: lowerAll(arm.body?.children) }));
  const whole = make.switch(lower(test), cases, "loosely equal");
  for (const part of descendants(whole, takesBreak))
    if (part.kind === "exit" && part.how === "continue") part.how = "break";
  return whole;
}

/** Functions exist from the start of their file, and so do classes that stand after its `return`. */
const RANKS = byName({ usegroup: -2, function: -1, return: 1 });

function lowerFile({ name, children }: Php.Namespace, make: Builder): Syntax {
  const body = lowerAll(children.toSorted((one, other) => (RANKS[one.kind] ?? 0) - (RANKS[other.kind] ?? 0)));
  const names = body
    .flatMap((part) => descendants(part))
    .flatMap((part) => (part.kind === "name" && /^[A-Z](\w*[a-z]|$)/.test(part.name) ? part.name : []));
  // A class that is not imported is in the same namespace, which may be the global one.
  const prefix = name ? `${name}\\` : "";
  const imports = unique(names).map((own) => make.make({ kind: "import", module: prefix + own, constant: own }));
  return make.block(...imports, ...body);
}

/** `__DIR__ . "/a.php"` and `base_path("a.php")` are looked for from the file upwards. */
function lowerInclude({ target }: Php.Include, make: Builder): Syntax {
  const [path, another] = descendants(lower(target)).flatMap((part) => textIn(part) ?? []);
  const isPlain = path?.endsWith(".php") && another === undefined;
  return isPlain ? make.import(`./${path}`, true) : make.call(make.name("eval"), lower(target));
}

/** `while` and `do` have one test, and no other clause. */
function lowerLoop({ kind, init, test, increment, body }: Php.For, make: Builder): Syntax {
  const loop = make.make({
    kind: "while",
    test: lowerAll([test].flat()).at(-1) ?? make.value(true),
    startsWithBody: kind === "do",
    body: orNothing(body, make),
    step: make.block(...lowerAll(increment)),
  });
  return make.block(...lowerAll(init), loop);
}

function lowerEach({ source, key, value, body }: Php.Foreach, make: Builder): Syntax {
  const part = (pair: Syntax, index: number): Syntax => make.index(pair, make.value(index));
  const take = (item: Syntax): Syntax =>
    key ? make.block(store(key, part(item, 0), make), store(value, part(item, 1), make)) : store(value, item, make);
  // What a call gives is no variable, so nothing else sees its items change.
  const items = isReference(value) && source.kind !== "call" ? aliasing([source], make) : lower(source);
  return make.each(take, items, orNothing(body, make), key ? "pairs" : "values");
}

const rootOf = (node: Php.Node): Php.Node => (is(node, "offsetlookup") ? rootOf(node.what) : node);

/** By `kind`. Each entry names the class that has that kind. */
const LOWERINGS = byName<(node: never, make: Builder) => Syntax>({
  ...alike(["string", "nowdoc", "boolean"], ({ value }: Php.String | Php.Boolean, make) => make.value(value)),
  number: ({ value }: Php.Number, make) =>
    make.value(/^0\d/.test(`${value}`) ? Number.parseInt(`${value}`, 8) : Number(`${value}`.replaceAll("_", ""))),
  nullkeyword: (_, make) => make.value(null),
  encapsed: ({ type, value }: Php.Encapsed, make) =>
    type === "shell" ? make.call(make.name("shell_exec"), make.text(lowerAll(value))) : make.text(lowerAll(value)),
  ...alike(["encapsedpart", "expressionstatement"], ({ expression }: Php.ExpressionStatement) => lower(expression)),
  silent: ({ expr }: Php.Silent) => lower(expr),
  cast({ type, expr }: Php.Cast, make) {
    if (type === "string") return make.text([lower(expr)]);
    return type === "bool" ? make.not(make.not(lower(expr))) : make.unknown(lower(expr));
  },
  assignref: ({ left, right }: Php.AssignRef, make) => aliasing([left, right], make),
  global: ({ items }: Php.Global, make) => aliasing(items, make),
  static: ({ variables }: Php.Static, make) => aliasing(variables, make),
  staticvariable: ({ variable }: Php.StaticVariable) => lower(variable),
  unset: ({ variables }: Php.Isset, make) =>
    make.block(...variables.map((one) => make.declare(lower(rootOf(one)), make.unknown()))),
  yield: ({ key, value }: Php.Yield, make) =>
    make.yield(key ? make.unknown(lower(key), orNothing(value, make)) : make.list([orNothing(value, make)])),
  yieldfrom: ({ value }: Php.YieldFrom, make) => make.yield(make.call(make.name("array_values"), lower(value))),
  include: lowerInclude,
  eval: ({ source }: Php.Eval, make) => make.call(make.name("eval"), lower(source)),
  goto: (_, make) => make.jump(),
  variadic: ({ what }: Php.Variadic, make) => make.spread(lower(what as Php.Expression)),
  ...alike(["array", "list"], lowerArray),
  variable: ({ name }: Php.Variable, make) => (typeof name === "string" ? variable(name, make) : make.jump()),
  name: ({ name }: Php.Name, make) =>
    /.\\/.test(name) ? make.import(name.replace(/^\\/, "")) : make.name(shortName(name)),
  ...alike(["selfreference", "staticreference"], (_, make) => make.name("this")),
  parentreference: (_, make) => make.name("super"),
  ...alike(["propertylookup", "nullsafepropertylookup", "staticlookup"], lowerLookup),
  offsetlookup: ({ what, offset }: Php.OffsetLookup, make) => make.index(lower(what), orNothing(offset, make)),
  ...alike(["call", "new"], lowerCall),
  ...alike(["closure", "arrowfunc"], lowerFunction),
  function: (node: Php.Function, make) => make.declare(nameOf(node.name), lowerFunction(node, make)),
  ...alike(["class", "trait", "enum"], lowerClass),
  usegroup({ name: prefix, items }: Php.UseGroup, make) {
    const importing = (name: string): Syntax => make.import(prefix ? `${prefix}\\${name}` : name);
    return make.block(...items.map(({ name, alias }) => make.declare(alias?.name ?? shortName(name), importing(name))));
  },
  constantstatement: ({ constants }: Php.ConstantStatement, make) =>
    make.block(...constants.map(({ name, value }) => make.declare(nameOf(name), lower(value as Php.Node)))),
  assign({ left, operator, right }: Php.Assign, make) {
    const sign = operator.slice(0, -1);
    return assignment(left, sign ? combine(sign, lower(left), lower(right), make) : lower(right), make);
  },
  ...alike(["pre", "post"], ({ kind, type, what }: Php.Pre, make) =>
    make.step(assignment(what, combine(type, lower(what), make.value(1), make), make), type, kind === "pre"),
  ),
  bin: ({ type, left, right }: Php.Bin, make) => combine(type, lower(left), lower(right), make),
  unary: ({ type, what }: Php.Unary, make) => make.unary(type, lower(what)),
  empty: ({ expression }: Php.Empty, make) => make.not(lower(expression)),
  isset({ variables }: Php.Isset, make) {
    const tests = lowerAll(variables).map((one) => combine("!==", one, make.value(null), make));
    return tests.reduce((all, test) => make.operator("&&", all, test), make.value(true));
  },
  if: ({ test, body, alternate }: Php.If, make) =>
    make.when(lower(test), orNothing(body, make), orNothing(alternate, make)),
  retif: ({ test, trueExpr: yes, falseExpr: no }: Php.RetIf, make) =>
    yes ? make.when(lower(test), lower(yes), lower(no)) : make.operator("||", lower(test), lower(no)),
  match({ cond, arms }: Php.Match, make) {
    const lowered = arms.map(({ conds, body }) => ({ tests: lowerAll(conds ?? []), body: lower(body) }));
    return make.match(lower(cond), lowered, "equal");
  },
  switch: lowerSwitch,
  foreach: lowerEach,
  ...alike(["for", "while", "do"], lowerLoop),
  ...alike(["program", "namespace"], lowerFile),
  block: ({ children }: Php.Block, make) => make.block(...lowerAll(children)),
  return: ({ expr }: Php.Return, make) => make.exit("return", orNothing(expr, make)),
  throw: (_, make) => make.exit("throw"),
  ...alike(["break", "continue"], ({ kind, level }: Php.Break, make) => {
    const exit = make.exit(kind === "break" ? "break" : "continue");
    return level ? make.block(make.jump(), exit) : exit;
  }),
  try: ({ body, catches, always }: Php.Try, make) =>
    make.try(lower(body), lowerAll(catches.map((one) => one.body)), orNothing(always, make)),
  ...alike(["noop", "inline"], (_, make) => make.block()),
});

function lower(node: Php.Node): Syntax {
  const make = at(node);
  return LOWERINGS[node.kind]?.(node as never, make) ?? make.unknown(...lowerAll(childrenOf(node, "kind")));
}

export const php: Language = {
  parse(text) {
    try {
      aliasedVariables = new Set();
      const root = lower(new Engine({ parser: { version: "8.5" }, ast: { withPositions: true } }).parseCode(text, ""));
      for (const part of aliasedVariables.size > 0 ? descendants(root) : [])
        if (part.kind === "name" && aliasedVariables.has(part.name))
          Object.assign(part, { kind: "unknown", parts: [] });
      return root;
    } catch (error) {
      // The parser quotes the token that it did not expect, which may be a string with a secret.
      if (error instanceof SyntaxError) error.message = error.message.replace(/'.*' \((T_\w+)\)/s, "$1");
      throw error;
    }
  },
  library: PHP,
  textOf: (value) => (value ? "1" : ""),
  arraysAreValues: true,
  bindsMethods: true,
  isFalse: (value) => isEmptyOrFalse(value) || value === "0",
  locate: (specifier, path) =>
    specifier.startsWith("./") ? foldersAbove(path).map((folder) => join(folder, specifier)) : [],
  exported: (variables, specifier) => (specifier.endsWith(".php") ? variables : variables.get(shortName(specifier))),
};
