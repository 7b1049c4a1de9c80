import { Engine } from "php-parser";
import type { Span } from "../../../base/source.js";
import { foldersAbove, join } from "../../../repo/paths.js";
import { PHP_GLOBALS } from "../library/globals.js";
import { Builder, descendants, type Syntax } from "../syntax.js";
import { aliased } from "../values.js";
import { childrenOf, type ForeignNode, isEmptyOrFalse, type Language, type Lowering } from "./language.js";

const lowerAll = (nodes: ForeignNode[] = []): Syntax[] => nodes.map(lower);
const orNothing = (node: ForeignNode, make: Builder): Syntax => (node ? lower(node) : make.value());
const nameOf = (node: ForeignNode): string => (typeof node === "string" ? node : node.name);
const spanOf = ({ loc }: ForeignNode): Span => ({ start: loc?.start.offset ?? 0, end: loc?.end.offset ?? 0 });
const shortName = (name: string): string => name.split("\\").at(-1) ?? name;
const memberName = (name: string): string => (name === "__construct" ? "constructor" : name);

/** Variables have a dollar sign, which keeps them apart from functions and classes. */
const variable = (name: string, make: Builder): Syntax => make.name(name === "this" ? name : `$${name}`);

const lowerFunction: Lowering = (node, make) => {
  const parameters = node.arguments.map((one: ForeignNode) =>
    one.variadic
      ? make.spread(variable(nameOf(one.name), make))
      : make.withDefault(variable(nameOf(one.name), make), one.value && lower(one.value)),
  );
  const body = node.kind === "arrowfunc" ? lower(node.body) : make.block(orNothing(node.body, make), make.value());
  // An assignment makes a variable of the function's own, unless `use (&$name)` shares it.
  const shared = (node.uses ?? []).filter(({ byref }: ForeignNode) => byref).map(({ name }: ForeignNode) => `$${name}`);
  for (const part of shared.length > 0 ? descendants(body) : [])
    if (part.kind === "assign" && part.target.kind === "name" && shared.includes(part.target.name))
      part.declares = false;
  return make.make({ kind: "function", parameters, body, role: node.kind === "method" ? "method" : "plain" });
};

const lowerClass: Lowering = (node, make) => {
  const traits = node.body.flatMap(({ traits = [] }: ForeignNode) => traits);
  const members = node.body.flatMap((member: ForeignNode) =>
    member.kind === "method"
      ? make.declare(`.${memberName(nameOf(member.name))}`, lowerFunction(member, make))
      : (member.constants ?? member.properties ?? []).map(({ name, value }: ForeignNode) =>
          make.declare(`.${nameOf(name)}`, orNothing(value, make)),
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
  return make.member(
    lower(what),
    isLiteral ? new Builder(spanOf(offset)).value(memberName(offset.name)) : lower(offset),
  );
};

const lowerArray: Lowering = ({ items }, make) => {
  const lowerItem = (item: ForeignNode): Syntax =>
    item.unpack ? make.spread(lower(item.value)) : lower(item.value ?? item);
  if (!items.some(({ key }: ForeignNode) => key)) return make.list(items.map(lowerItem));
  let next = 0;
  return make.make({
    kind: "map",
    entries: items.map((item: ForeignNode) =>
      item.unpack
        ? { key: undefined, value: lower(item.value) }
        : { key: item.key ? lower(item.key) : make.value(next++), value: lowerItem(item) },
    ),
  });
};

const OPERATORS: Record<string, string> = { "===": "==", "!==": "!=", "<>": "!=", and: "&&", or: "||" };

const combine = (operator: string, left: Syntax, right: Syntax, make: Builder): Syntax =>
  operator === "."
    ? make.make({ kind: "text", parts: [left, right] })
    : make.operator(OPERATORS[operator] ?? operator, left, right);

const lowerLoop: Lowering = ({ init, test, increment, body }, make) =>
  make.block(
    ...lowerAll(init),
    make.make({
      kind: "while",
      test: lowerAll([test].flat())[0] ?? make.value(true),
      body: orNothing(body, make),
      step: make.block(...lowerAll(increment)),
    }),
  );

const LOWERINGS = aliased<Lowering>({
  "string nowdoc boolean": ({ value }, make) => make.value(value),
  number: ({ value }, make) => make.value(Number(value.replaceAll("_", ""))),
  nullkeyword: (_, make) => make.value(null),
  encapsed: ({ value }, make) => make.make({ kind: "text", parts: lowerAll(value) }),
  "encapsedpart expressionstatement": ({ expression }) => lower(expression),
  "cast silent": ({ expr }) => lower(expr),
  variadic: ({ what }, make) => make.spread(lower(what)),
  "array list": lowerArray,
  variable: ({ name }, make) => (typeof name === "string" ? variable(name, make) : make.unknown()),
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
    make.declare(
      lower(left),
      operator === "=" ? lower(right) : combine(operator.slice(0, -1), lower(left), lower(right), make),
    ),
  "pre post": ({ type, what }, make) => make.declare(lower(what), make.operator(type, lower(what), make.value(1))),
  bin: ({ type, left, right }, make) => combine(type, lower(left), lower(right), make),
  unary: ({ type, what }, make) =>
    type === "-" ? make.operator("-", make.value(0), lower(what)) : make.operator(type, lower(what)),
  empty: ({ expression }, make) => make.operator("!", lower(expression)),
  isset: ({ variables }, make) =>
    lowerAll(variables).reduce(
      (all, one) => make.operator("&&", all, make.operator("!=", one, make.value(null))),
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
    ),
  switch: ({ test, body }, make) =>
    make.switch(
      lower(test),
      body.children.map((arm: ForeignNode) => ({
        tests: arm.test ? [lower(arm.test)] : [],
        body: lowerAll(arm.body?.children),
      })),
    ),
  foreach: ({ source, key, value, body }, make) =>
    make.make({
      kind: "each",
      target: key ? make.list(lowerAll([key, value])) : lower(value),
      items: lower(source),
      body: orNothing(body, make),
      takes: key ? "pairs" : "values",
    }),
  "for while": lowerLoop,
  do: (node, make) => make.make({ kind: "block", body: [lower(node.body), lowerLoop(node, make)], isBreakable: true }),
  "program namespace block": ({ children }, make) => make.block(...lowerAll(children)),
  return: ({ expr }, make) => make.exit("return", orNothing(expr, make)),
  "throw break continue": ({ kind }, make) => make.exit(kind),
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
      return lower(new Engine({ ast: { withPositions: true } }).parseCode(text, ""));
    } catch (error) {
      // The parser quotes the token that it did not expect, which may be a string with a secret.
      if (error instanceof SyntaxError) error.message = error.message.replace(/'.*' \((T_\w+)\)/s, "$1");
      throw error;
    }
  },
  globals: PHP_GLOBALS,
  methods: aliased({}),
  isFalse: (value) => isEmptyOrFalse(value) || value === "0",
  // Composer maps a namespace's first name to a folder, which is usually that name in lower case, `app` or `src`.
  locate(specifier, path) {
    const [vendor = "", ...rest] = specifier.split("\\");
    const names = [vendor.toLowerCase(), "app", "src"].map((folder) => `${join(folder, ...rest)}.php`);
    return rest.length === 0 || vendor === "Illuminate"
      ? []
      : foldersAbove(path).flatMap((folder) => names.map((name) => join(folder, name)));
  },
  exported: (variables, specifier) => variables.get(shortName(specifier)),
};
