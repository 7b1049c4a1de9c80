import { Engine } from "php-parser";
import type { Span } from "../../../base/source.js";
import { foldersAbove, join } from "../../../repo/paths.js";
import { PHP } from "../library/php.js";
import { Builder, descendants, isFunction, type Syntax, yields } from "../syntax.js";
import { aliased } from "../values.js";
import { childrenOf, type ForeignNode, isEmptyOrFalse, type Language, type Lowering } from "./language.js";

const lowerAll = (nodes: ForeignNode[] = []): Syntax[] => nodes.map(lower);
const orNothing = (node: ForeignNode, make: Builder): Syntax => (node ? lower(node) : make.value());
const nameOf = (node: ForeignNode): string => (typeof node === "string" ? node : node.name);
const spanOf = ({ loc }: ForeignNode): Span => ({ start: loc?.start.offset ?? 0, end: loc?.end.offset ?? 0 });
const shortName = (name: string): string => name.split("\\").at(-1) ?? name;
const memberName = (name: string): string => (name === "__construct" ? "constructor" : name);

/** The variables of the file at hand that a reference, `global` or `static` lets other code change. Parsing does not nest. */
let aliasedVariables = new Set<string>();

/** Variables have a dollar sign, which keeps them apart from functions and classes. */
const variable = (name: string, make: Builder): Syntax => make.name(name === "this" ? name : `$${name}`);

/** Nothing is known of these variables anywhere in the file. */
function aliasing(nodes: ForeignNode[], make: Builder): Syntax {
  const parts = nodes.map(lower);
  const variables = parts
    .flatMap((part) => descendants(part))
    .filter((part) => part.kind === "name" && part.name.startsWith("$"));
  for (const part of variables) if (part.kind === "name") aliasedVariables.add(part.name);
  const reachesField = parts.some((part) => descendants(part).some((one) => one.kind === "member" && !one.isIndex));
  return make.unknown(...parts, ...(reachesField ? [make.make({ kind: "jump" })] : []));
}

const lowerFunction: Lowering = (node, make) => {
  const parameters = node.arguments.map((one: ForeignNode) =>
    one.variadic
      ? make.spread(variable(nameOf(one.name), make))
      : make.withDefault(variable(nameOf(one.name), make), one.value && lower(one.value)),
  );
  const promoted = node.arguments
    .filter(({ flags, readonly }: ForeignNode) => flags || readonly)
    .map(({ name }: ForeignNode) =>
      make.assign(make.member(make.name("this"), nameOf(name)), variable(nameOf(name), make)),
    );
  const own =
    node.kind === "arrowfunc" ? lower(node.body) : make.block(...promoted, orNothing(node.body, make), make.value());
  // An assignment makes a variable of the function's own, unless `use (&$name)` shares it.
  const used = (byReference: boolean): string[] =>
    (node.uses ?? [])
      .filter(({ byref }: ForeignNode) => Boolean(byref) === byReference)
      .map(({ name }: ForeignNode) => `$${name}`);
  const shared = used(true);
  const isShared = (part: Syntax): boolean => part.kind === "name" && shared.includes(part.name);
  for (const part of shared.length > 0 ? descendants(own) : [])
    if (part.kind === "assign" && descendants(part.target).some(isShared)) part.declares = false;
  const copied =
    node.kind === "arrowfunc"
      ? descendants(own).flatMap((part) => (part.kind === "name" && part.name.startsWith("$") ? part.name : []))
      : used(false);
  return make.capturing(
    copied.map((name) => [name, make.name(name)]),
    make.make({
      kind: "function",
      parameters,
      takesReferences: node.arguments.some(({ byref }: ForeignNode) => byref),
      isGenerator: yields(own),
      body: yields(own) ? make.generator(own) : own,
      role: node.kind === "method" ? "method" : "plain",
    }),
  );
};

/** A write to an item gives its array another value. */
function store(target: ForeignNode, value: Syntax, make: Builder): Syntax {
  if (target.kind !== "offsetlookup") return make.declare(lower(target), value);
  const key = target.offset ? [lower(target.offset)] : [];
  return store(target.what, make.call(make.name("#with"), lower(target.what), value, ...key), make);
}

function assignment(target: ForeignNode, value: Syntax, make: Builder): Syntax {
  const held = make.name("assigned value");
  return target.kind === "offsetlookup"
    ? make.block(make.declare(held, value), store(target, held, make), held)
    : store(target, value, make);
}

const lowerClass: Lowering = (node, make) => {
  const traits = node.body.flatMap(({ traits = [] }: ForeignNode) => traits);
  const members = node.body.flatMap((member: ForeignNode) =>
    member.kind === "method"
      ? make.declare(`.${memberName(nameOf(member.name))}`, lowerFunction(member, make))
      : (member.constants ?? member.properties ?? []).map(({ name, value }: ForeignNode) =>
          make.declare(`.${member.isStatic ? "$" : ""}${nameOf(name)}`, orNothing(value, make)),
        ),
  );
  const name = node.name ? nameOf(node.name) : "";
  return make.declare(
    name,
    make.make({
      kind: "class",
      name,
      parents: lowerAll([...traits, ...(node.extends ? [node.extends] : [])]),
      body: make.block(...members),
    }),
  );
};

const lowerCall: Lowering = ({ what, arguments: all }, make) => {
  const isNamed = ({ kind }: ForeignNode): boolean => kind === "namedargument";
  const named = all
    .filter(isNamed)
    .map(({ name, value }: ForeignNode) => ({ key: make.value(name), value: lower(value) }));
  // `f(...)` gives the function itself.
  if (all[0]?.kind === "variadicplaceholder") return lower(what);
  if (what.kind === "name" && shortName(what.name) === "extract") return make.make({ kind: "jump" });
  return make.make({
    kind: "call",
    callee: lower(what),
    args: lowerAll(all.filter((one: ForeignNode) => !isNamed(one))),
    named,
  });
};

const lowerLookup: Lowering = ({ kind, what, offset }, make) => {
  if (kind === "staticlookup" && offset.name === "class") return lower(what);
  const isLiteral = offset.kind === "identifier" || kind === "staticlookup";
  // A static property keeps its dollar sign.
  const sign = offset.kind === "variable" ? "$" : "";
  return make.member(
    lower(what),
    isLiteral ? new Builder(spanOf(offset)).value(sign + memberName(offset.name)) : lower(offset),
  );
};

const lowerArray: Lowering = ({ items }, make) => {
  const lowerItem = (item: ForeignNode): Syntax =>
    item.unpack
      ? make.spread(lower(item.value))
      : item.byRef
        ? aliasing([item.value], make)
        : lower(item.value ?? item);
  if (!items.some(({ key }: ForeignNode) => key)) return make.list(items.map(lowerItem));
  // An item with no key gets the number after the highest so far. A key that is worked out may be any number.
  let next = 0;
  const keyOf = ({ key }: ForeignNode): Syntax => {
    if (!key) return Number.isNaN(next) ? make.unknown() : make.value(next++);
    const own = lower(key);
    if (own.kind !== "value") next = Number.NaN;
    else if (/^\d+$/.test(String(own.value))) next = Math.max(next, Number(own.value) + 1);
    return own;
  };
  return make.make({
    kind: "map",
    entries: items.map((item: ForeignNode) =>
      item.unpack ? { key: undefined, value: lower(item.value) } : { key: keyOf(item), value: lowerItem(item) },
    ),
  });
};

/** The signs whose meaning is worked out. */
const OPERATORS = aliased({ "+": "sum", "===": "equal", "==": "loosely equal" });
const PLAIN_OPERATORS = /^(\?\?|[-*/]|\*\*|[<>]=?)$/;
const LOGICAL = aliased({ "&& and": "&&", "|| or": "||" });

function combine(sign: string, left: Syntax, right: Syntax, make: Builder): Syntax {
  // PHP reads a variable on the left only after the right side has run.
  const changesLeft = (part: Syntax): boolean =>
    part.kind === "assign" && part.target.kind === "name" && left.kind === "name" && part.target.name === left.name;
  if (left.kind === "name" && !LOGICAL[sign] && sign !== "??" && descendants(right).some(changesLeft))
    return make.unknown(right);
  if (sign === ".") return make.make({ kind: "text", parts: [left, right] });
  if (/^(!==?|<>)$/.test(sign)) return make.operator("!", combine(sign === "!==" ? "===" : "==", left, right, make));
  // These give true or false, and not one of their sides.
  if (LOGICAL[sign]) return make.operator("!", make.operator("!", make.operator(LOGICAL[sign], left, right)));
  return make.operator(OPERATORS[sign] ?? (PLAIN_OPERATORS.test(sign) ? sign : ""), left, right);
}

const CASTS: Record<string, (value: Syntax, make: Builder) => Syntax> = {
  string: (value, make) => make.make({ kind: "text", parts: [value] }),
  bool: (value, make) => make.operator("!", make.operator("!", value)),
};

/** A `continue` in a `switch` only leaves the `switch`. */
const lowerSwitch: Lowering = ({ test, body }, make) => {
  const cases = body.children.map((arm: ForeignNode) => ({
    tests: arm.test ? [lower(arm.test)] : [],
    body: lowerAll(arm.body?.children),
  }));
  const whole = make.switch(lower(test), cases, "loosely equal");
  for (const part of descendants(whole, (one) => isFunction(one) || one.kind === "each" || one.kind === "while"))
    if (part.kind === "exit" && part.how === "continue") part.how = "break";
  return whole;
};

/** Functions and classes exist from the start of their file. In a namespace, so do the classes of its other files. */
const lowerFile: Lowering = ({ kind, name, children }, make) => {
  const rank = (node: ForeignNode): number => ({ usegroup: 0, function: 1 })[node.kind as string] ?? 2;
  const isReturn = ({ kind: own }: ForeignNode): boolean => own === "return";
  const body = lowerAll(
    children.toSorted(
      (one: ForeignNode, other: ForeignNode) =>
        rank(one) - rank(other) || Number(isReturn(one)) - Number(isReturn(other)),
    ),
  );
  const names = body
    .flatMap((part) => descendants(part))
    .flatMap((part) => (part.kind === "name" && /^[A-Z](\w*[a-z]|$)/.test(part.name) ? part.name : []));
  // A class that is not imported is in the same namespace, which may be the global one.
  const prefix = kind === "namespace" && name ? `${name}\\` : "";
  return make.block(
    ...[...new Set(names)].map((own) => make.make({ kind: "import", module: prefix + own, constant: own })),
    ...body,
  );
};

/** `__DIR__ . "/a.php"` and `base_path("a.php")` are looked for from the file upwards. */
const lowerInclude: Lowering = ({ target }, make) => {
  const path = descendants(lower(target)).flatMap((part) =>
    part.kind === "value" && typeof part.value === "string" ? part.value : [],
  );
  return path.length === 1 && path[0]?.endsWith(".php")
    ? make.make({ kind: "import", module: `./${path[0]}`, isWhole: true })
    : make.call(make.name("eval"), lower(target));
};

const lowerLoop: Lowering = ({ kind, init, test, increment, body }, make) =>
  make.block(
    ...lowerAll(init),
    make.make({
      kind: "while",
      test: lowerAll([test].flat()).at(-1) ?? make.value(true),
      startsWithBody: kind === "do",
      body: orNothing(body, make),
      step: make.block(...lowerAll(increment)),
    }),
  );

const rootOf = (node: ForeignNode): ForeignNode => (node.kind === "offsetlookup" ? rootOf(node.what) : node);

const LOWERINGS = aliased<Lowering>({
  "string nowdoc boolean": ({ value }, make) => make.value(value),
  number: ({ value }, make) =>
    make.value(/^0\d/.test(value) ? Number.parseInt(value, 8) : Number(value.replaceAll("_", ""))),
  nullkeyword: (_, make) => make.value(null),
  encapsed: ({ type, value }, make) => {
    const text = make.make({ kind: "text", parts: lowerAll(value) });
    return type === "shell" ? make.call(make.name("shell_exec"), text) : text;
  },
  "encapsedpart expressionstatement": ({ expression }) => lower(expression),
  silent: ({ expr }) => lower(expr),
  cast: ({ type, expr }, make) => CASTS[type]?.(lower(expr), make) ?? make.unknown(lower(expr)),
  assignref: ({ left, right }, make) => aliasing([left, right], make),
  global: ({ items }, make) => aliasing(items, make),
  static: ({ variables }, make) =>
    aliasing(
      variables.map((one: ForeignNode) => one.variable ?? one),
      make,
    ),
  unset: ({ variables }, make) =>
    make.block(
      ...variables.map((one: ForeignNode) =>
        make.declare(lower(one.kind === "offsetlookup" ? rootOf(one) : one), make.unknown()),
      ),
    ),
  yield: ({ key, value }, make) =>
    make.yield(key ? make.unknown(lower(key), orNothing(value, make)) : make.list([orNothing(value, make)])),
  yieldfrom: ({ value }, make) => make.yield(make.call(make.name("array_values"), lower(value))),
  include: lowerInclude,
  eval: ({ source }, make) => make.call(make.name("eval"), lower(source)),
  goto: (_, make) => make.make({ kind: "jump" }),
  variadic: ({ what }, make) => make.spread(lower(what)),
  "array list": lowerArray,
  variable: ({ name }, make) => (typeof name === "string" ? variable(name, make) : make.make({ kind: "jump" })),
  name: ({ name }, make) =>
    /.\\/.test(name) ? make.make({ kind: "import", module: name.replace(/^\\/, "") }) : make.name(shortName(name)),
  "selfreference staticreference": (_, make) => make.name("this"),
  parentreference: (_, make) => make.name("super"),
  "propertylookup nullsafepropertylookup staticlookup": lowerLookup,
  offsetlookup: ({ what, offset }, make) => make.index(lower(what), orNothing(offset, make)),
  "call new": lowerCall,
  "closure arrowfunc": lowerFunction,
  function: (node, make) => make.declare(nameOf(node.name), lowerFunction(node, make)),
  "class trait": lowerClass,
  usegroup: ({ name: prefix, items }, make) =>
    make.block(
      ...items.map(({ name, alias }: ForeignNode) =>
        make.declare(
          alias?.name ?? shortName(name),
          make.make({ kind: "import", module: [prefix, name].filter(Boolean).join("\\") }),
        ),
      ),
    ),
  constantstatement: ({ constants }, make) =>
    make.block(...constants.map(({ name, value }: ForeignNode) => make.declare(nameOf(name), lower(value)))),
  assign: ({ left, operator, right }, make) =>
    assignment(
      left,
      operator === "=" ? lower(right) : combine(operator.slice(0, -1), lower(left), lower(right), make),
      make,
    ),
  "pre post": ({ kind, type, what }, make) =>
    make.step(assignment(what, combine(type, lower(what), make.value(1), make), make), type, kind === "pre"),
  bin: ({ type, left, right }, make) => combine(type, lower(left), lower(right), make),
  unary: ({ type, what }, make) =>
    type === "-" ? make.operator("-", make.value(0), lower(what)) : make.operator(type === "!" ? "!" : "", lower(what)),
  empty: ({ expression }, make) => make.operator("!", lower(expression)),
  isset: ({ variables }, make) =>
    lowerAll(variables).reduce(
      (all, one) => make.operator("&&", all, combine("!==", one, make.value(null), make)),
      make.value(true),
    ),
  if: ({ test, body, alternate }, make) => make.when(lower(test), orNothing(body, make), orNothing(alternate, make)),
  retif: ({ test, trueExpr, falseExpr }, make) =>
    trueExpr
      ? make.when(lower(test), lower(trueExpr), lower(falseExpr))
      : make.operator("||", lower(test), lower(falseExpr)),
  match: ({ cond, arms }, make) =>
    make.match(
      lower(cond),
      arms.map(({ conds, body }: ForeignNode) => ({ tests: lowerAll(conds ?? []), body: lower(body) })),
      "equal",
    ),
  switch: lowerSwitch,
  foreach: ({ source, key, value, body }, make) =>
    make.each(
      (item) =>
        key
          ? make.block(
              store(key, make.index(item, make.value(0)), make),
              store(value, make.index(item, make.value(1)), make),
            )
          : store(value, item, make),
      // What a call gives is no variable, so nothing else sees its items change.
      value.byref && source.kind !== "call" ? aliasing([source], make) : lower(source),
      orNothing(body, make),
      key ? "pairs" : "values",
    ),
  "for while do": lowerLoop,
  "program namespace": lowerFile,
  block: ({ children }, make) => make.block(...lowerAll(children)),
  return: ({ expr }, make) => make.exit("return", orNothing(expr, make)),
  throw: (_, make) => make.exit("throw"),
  "break continue": ({ kind, level }, make) =>
    level ? make.block(make.make({ kind: "jump" }), make.exit(kind)) : make.exit(kind),
  try: ({ body, catches, always }, make) =>
    make.make({
      kind: "try",
      body: lower(body),
      handlers: catches.map((one: ForeignNode) => lower(one.body)),
      last: orNothing(always, make),
    }),
  "noop inline": (_, make) => make.block(),
});

function lower(node: ForeignNode): Syntax {
  const make = new Builder(spanOf(node));
  return (
    LOWERINGS[node.kind]?.(node, make) ??
    make.unknown(...lowerAll(childrenOf(node, (value) => typeof value.kind === "string")))
  );
}

export const php: Language = {
  parse(text) {
    try {
      aliasedVariables = new Set();
      const root = lower(new Engine({ ast: { withPositions: true } }).parseCode(text, ""));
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
