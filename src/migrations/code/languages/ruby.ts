import { readFileSync } from "node:fs";
import { parsePrism } from "@ruby/prism/src/parsePrism.js";
import { underscore } from "inflection";
import { Source, type Span } from "../../../base/source.js";
import { dirname, foldersAbove, join } from "../../../repo/paths.js";
import { range } from "../library/collections.js";
import { RUBY_METHODS } from "../library/globals.js";
import { BLOCK } from "../scope.js";
import { Builder, type Entry, type ExitKind, type FunctionShape, type Syntax } from "../syntax.js";
import { aliased, isNothing, type Value } from "../values.js";
import type { ForeignNode, Language, Lowering } from "./language.js";

// The file at hand. Parsing does not nest.
let fileText = "";
/** Prism counts in bytes. */
let toOffset = (byte: number): number => byte;

const spanOf = ({ startOffset, length }: ForeignNode): Span => ({
  start: toOffset(startOffset),
  end: toOffset(startOffset + length),
});
const kindOf = (node: ForeignNode): string => node.constructor.name.replace(/Node$/, "");
const lowerAll = (nodes: ForeignNode[] = []): Syntax[] => nodes.map(lower);
const orNothing = (node: ForeignNode, make: Builder): Syntax => (node ? lower(node) : make.value());
const argumentsOf = (node: ForeignNode): Syntax[] => lowerAll(node.arguments_?.arguments_);
const self = (make: Builder): Syntax => make.name("this");

/** A constant is looked for where Rails would load it from. */
const autoload = (node: ForeignNode, make: Builder): Syntax[] =>
  /^Constant(Read|Path)$/.test(kindOf(node))
    ? [
        make.make({
          kind: "import",
          module: constantPath(node)
            .map((name) => underscore(name))
            .join("/"),
          isWhole: true,
        }),
      ]
    : [];
const constantPath = (node: ForeignNode): string[] => (node?.name ? [...constantPath(node.parent), node.name] : []);

function lowerFunction(list: ForeignNode, body: Syntax, role: FunctionShape["role"], make: Builder): Syntax {
  const named = (node: ForeignNode): Syntax =>
    node.lefts ? lower(node) : make.withDefault(make.name(node.name ?? ""), node.value && lower(node.value));
  const entries: Entry[] = (list?.keywords ?? []).map((node: ForeignNode) => ({
    key: make.value(node.name),
    value: named(node),
  }));
  if (list?.keywordRest) entries.push({ key: undefined, value: named(list.keywordRest) });
  const parameters = [
    ...[...(list?.requireds ?? []), ...(list?.optionals ?? [])].map(named),
    ...(list?.rest ? [make.spread(named(list.rest))] : []),
    ...(entries.length > 0
      ? [make.withDefault(make.make({ kind: "map", entries }), make.make({ kind: "map", entries: [] }))]
      : []),
  ];
  const block = list?.block ? [make.declare(list.block.name ?? "", make.name(BLOCK))] : [];
  return make.make({ kind: "function", parameters, body: make.block(...block, body), role });
}

const lowerBlock: Lowering = ({ parameters, body }, make) => {
  const implicit =
    parameters && !/^BlockParameters$/.test(kindOf(parameters))
      ? { requireds: ["_1", "_2"].slice(0, parameters.maximum ?? 1).map((name) => ({ name })) }
      : undefined;
  return lowerFunction(implicit ?? parameters?.parameters, orNothing(body, make), "block", make);
};

const lowerCall: Lowering = (node, make) => {
  const { receiver, name, block, messageLoc } = node;
  const args = argumentsOf(node);
  const [first, second] = args;
  const object = receiver ? lower(receiver) : self(make);
  if (name === "[]" && first) return make.index(object, first);
  if (name === "[]=" && first && second) return make.assign(make.index(object, first), second);
  if (name === "-@") return make.operator("-", make.value(0), object);
  if (/^\W+$/.test(name))
    return name === "<<" && object.kind === "name"
      ? make.assign(object, make.operator(name, object, first))
      : make.operator(name, object, first);
  if (/^\w+=$/.test(name) && first) return make.assign(make.member(object, name.slice(0, -1)), first);
  if (!receiver && /^require/.test(name) && first?.kind === "value")
    return make.make({ kind: "import", module: `${name === "require" ? "" : "./"}${first.value}`, isWhole: true });
  const key = new Builder(spanOf(messageLoc ?? node.location)).value(name);
  const call = make.make({
    kind: "call",
    callee: make.member(object, key),
    args,
    block: block ? lower(block) : undefined,
  });
  return /^(include|extend)$/.test(name)
    ? make.block(...(node.arguments_?.arguments_ ?? []).flatMap((one: ForeignNode) => autoload(one, make)), call)
    : call;
};

const lowerClass: Lowering = ({ name, superclass, body }, make) =>
  make.block(
    ...(superclass ? autoload(superclass, make) : []),
    make.declare(
      name,
      make.make({ kind: "class", name, parents: superclass ? [lower(superclass)] : [], body: orNothing(body, make) }),
    ),
  );

const variable: Lowering = ({ name }, make) => (name.startsWith("@") ? make.member(self(make), name) : make.name(name));
const lowerWrite: Lowering = (node, make) => {
  const target = variable(node, make);
  const operator = node.binaryOperator ?? { Or: "||", And: "&&" }[/(Or|And)Write/.exec(kindOf(node))?.[1] ?? ""];
  const value = operator ? make.operator(operator, target, lower(node.value)) : lower(node.value);
  return /^Constant/.test(kindOf(node)) ? make.declare(target, value) : make.assign(target, value);
};
const targets: Lowering = ({ lefts, rest }, make) => make.list(lowerAll([...lefts, ...(rest ? [rest] : [])]));
const leaving =
  (how: ExitKind): Lowering =>
  (node, make) =>
    make.exit(how, argumentsOf(node)[0]);
const handlersOf = (clause: ForeignNode, make: Builder): Syntax[] =>
  clause ? [orNothing(clause.statements, make), ...handlersOf(clause.subsequent, make)] : [];

const LOWERINGS = aliased<Lowering>({
  "String Symbol": ({ unescaped }, make) => make.value(unescaped.value),
  "Integer Float": ({ location }, make) =>
    make.value(Number(fileText.slice(spanOf(location).start, spanOf(location).end).replaceAll("_", ""))),
  True: (_, make) => make.value(true),
  False: (_, make) => make.value(false),
  Nil: (_, make) => make.value(null),
  Self: (_, make) => self(make),
  RegularExpression: ({ unescaped }, make) => make.make({ kind: "pattern", source: unescaped.value }),
  "InterpolatedString InterpolatedSymbol": ({ parts }, make) => make.make({ kind: "text", parts: lowerAll(parts) }),
  Array: ({ elements }, make) => make.list(lowerAll(elements)),
  "Hash KeywordHash": ({ elements }, make) =>
    make.make({
      kind: "map",
      entries: elements.map(({ key, value }: ForeignNode) => ({
        key: key && lower(key),
        value: orNothing(value, make),
      })),
    }),
  Range: (node, make) =>
    make.call(
      make.name("#range"),
      orNothing(node.left, make),
      make.operator("+", orNothing(node.right, make), make.value(node.isExcludeEnd() ? 0 : 1)),
    ),
  Splat: ({ expression }, make) => make.spread(orNothing(expression, make)),
  Implicit: ({ value }) => lower(value),
  "LocalVariableRead LocalVariableTarget RequiredParameter ConstantRead InstanceVariableRead InstanceVariableTarget":
    variable,
  ItLocalVariableRead: (_, make) => make.name("_1"),
  ConstantPath: ({ parent, name }, make) => (parent ? make.member(lower(parent), name) : make.name(name)),
  "LocalVariableWrite LocalVariableOperatorWrite LocalVariableOrWrite LocalVariableAndWrite InstanceVariableWrite InstanceVariableOrWrite ConstantWrite":
    lowerWrite,
  MultiTarget: targets,
  MultiWrite: (node, make) => make.assign(targets(node, make), lower(node.value)),
  Call: lowerCall,
  "Super ForwardingSuper": (node, make) => make.unknown(...argumentsOf(node)),
  Yield: (node, make) => make.call(make.name(BLOCK), ...argumentsOf(node)),
  "Block Lambda": lowerBlock,
  BlockArgument: ({ expression }, make) => (expression ? lower(expression) : make.name(BLOCK)),
  Def: ({ name, parameters, body }, make) =>
    make.declare(
      `.${name === "initialize" ? "constructor" : name}`,
      lowerFunction(parameters, orNothing(body, make), "method", make),
    ),
  "Class Module": lowerClass,
  "SingletonClass Parentheses": ({ body }, make) => orNothing(body, make),
  "Program EmbeddedStatements Else Ensure": ({ statements }, make) => orNothing(statements, make),
  Statements: ({ body }, make) => make.block(...lowerAll(body)),
  "And Or": (node, make) => make.operator(kindOf(node) === "And" ? "&&" : "||", lower(node.left), lower(node.right)),
  If: ({ predicate, statements, subsequent }, make) =>
    make.when(lower(predicate), orNothing(statements, make), orNothing(subsequent, make)),
  Unless: ({ predicate, statements, elseClause }, make) =>
    make.when(lower(predicate), orNothing(elseClause, make), orNothing(statements, make)),
  Case: ({ predicate, conditions, elseClause }, make) =>
    make.match(predicate ? lower(predicate) : make.value(true), [
      ...conditions.map((arm: ForeignNode) => ({
        tests: lowerAll(arm.conditions),
        body: orNothing(arm.statements, make),
      })),
      { tests: [], body: orNothing(elseClause, make) },
    ]),
  "While Until": (node, make) =>
    make.make({
      kind: "while",
      test: kindOf(node) === "While" ? lower(node.predicate) : make.operator("!", lower(node.predicate)),
      body: orNothing(node.statements, make),
      step: make.value(),
    }),
  For: ({ index, collection, statements }, make) =>
    make.make({
      kind: "each",
      target: lower(index),
      items: lower(collection),
      body: orNothing(statements, make),
      takes: "values",
    }),
  Return: leaving("return"),
  Break: leaving("break"),
  Next: leaving("continue"),
  Begin: ({ statements, rescueClause, elseClause, ensureClause }, make) =>
    make.make({
      kind: "try",
      body: make.block(...lowerAll([statements, elseClause].filter(Boolean))),
      handlers: handlersOf(rescueClause, make),
      last: orNothing(ensureClause, make),
    }),
  RescueModifier: ({ expression, rescueExpression }, make) =>
    make.make({ kind: "try", body: lower(expression), handlers: [lower(rescueExpression)], last: make.value() }),
});

function lower(node: ForeignNode): Syntax {
  const make = new Builder(spanOf(node.location));
  return LOWERINGS[kindOf(node)]?.(node, make) ?? make.unknown(...lowerAll(node.compactChildNodes()));
}

/** Prism's own loader brings in WASI, which parsing does not use and which prints a warning. */
function startPrism(): WebAssembly.Exports {
  const module = new WebAssembly.Module(
    readFileSync(new URL("../../../../node_modules/@ruby/prism/src/prism.wasm", import.meta.url)),
  );
  const { exports } = new WebAssembly.Instance(module, {
    wasi_snapshot_preview1: new Proxy({}, { get: () => () => 0 }),
  });
  (exports._initialize as () => void)();
  return exports;
}

let prism: WebAssembly.Exports | undefined;

function offsetsIn(text: string): (byte: number) => number {
  const offsets: number[] = [];
  let offset = 0;
  for (const character of text) {
    for (let left = Buffer.byteLength(character); left > 0; left--) offsets.push(offset);
    offset += character.length;
  }
  return (byte) => offsets[byte] ?? text.length;
}

export const ruby: Language = {
  parse(text) {
    const bytes = new TextEncoder().encode(text);
    toOffset = bytes.length === text.length ? (byte) => byte : offsetsIn(text);
    fileText = text;
    prism ??= startPrism();
    const { value, errors } = parsePrism(prism, bytes, { partial_script: true }) as ForeignNode;
    if (errors[0])
      throw new SyntaxError(
        `${errors[0].message} on line ${new Source("", text).lineAt(toOffset(errors[0].location.startOffset))}`,
      );
    return lower(value);
  },
  globals: aliased<Value>({ "#range": ({ args: [from, to] }) => range(from, to) }),
  methods: RUBY_METHODS,
  isFalse: (value) => value === false || isNothing(value),
  locate(specifier, path) {
    const name = `${specifier.replace(/\.rb$/, "")}.rb`;
    if (name.startsWith(".")) return [join(dirname(path), name)];
    return foldersAbove(path).flatMap((folder) =>
      ["lib", "app/lib", "app/models/concerns", "config/initializers"].map((root) => join(folder, root, name)),
    );
  },
  exported: (variables) => variables,
};
