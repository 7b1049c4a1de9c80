import { readFileSync } from "node:fs";
import { parsePrism } from "@ruby/prism/src/parsePrism.js";
import { Source, type Span } from "../../../base/source.js";
import { dirname, join } from "../../../repo/paths.js";
import { KERNEL, RUBY } from "../library/ruby.js";
import { BLOCK } from "../scope.js";
import {
  Builder,
  descendants,
  type Entry,
  type ExitKind,
  type FunctionShape,
  isFunction,
  type Syntax,
} from "../syntax.js";
import { aliased, isNothing } from "../values.js";
import { type ForeignNode, type Language, type Lowering, lowerNumber } from "./language.js";

// The file at hand. Parsing does not nest.
let fileText = "";
/** Prism counts in bytes. */
let toOffset = (byte: number): number => byte;
/** The texts that it spells as strings, and as symbols. */
let spellings = { String: new Set<string>(), Symbol: new Set<string>() };
/** The method at hand, which `super` goes on with. */
let method = { name: "", parameters: [] as Syntax[] };

const spanOf = ({ startOffset, length }: ForeignNode): Span => ({
  start: toOffset(startOffset),
  end: toOffset(startOffset + length),
});
const kindOf = (node: ForeignNode): string => node.constructor.name.replace(/Node$/, "");
const lowerAll = (nodes: ForeignNode[] = []): Syntax[] => nodes.map(lower);
const orNothing = (node: ForeignNode, make: Builder): Syntax => (node ? lower(node) : make.value());
const argumentsOf = (node: ForeignNode): Syntax[] => lowerAll(node.arguments_?.arguments_);
const self = (make: Builder): Syntax => make.name("this");

/** A constant that the file does not define may be one that the project loads by its name. */
function constant(node: ForeignNode, make: Builder): Syntax {
  const path = constantPath(node);
  const file = make.make({ kind: "import", module: path.join("::") });
  const own = node.parent ? make.member(lower(node.parent), node.name) : make.name(node.name);
  return make.call(make.name("#constant"), own, file, ...path.map((name) => make.value(name)));
}
const constantPath = (node: ForeignNode): string[] => (node?.name ? [...constantPath(node.parent), node.name] : []);

function lowerFunction(
  list: ForeignNode,
  body: ForeignNode,
  role: FunctionShape["role"],
  make: Builder,
  name?: string,
): Syntax {
  const named = (node: ForeignNode): Syntax =>
    node.lefts ? lower(node) : make.withDefault(make.name(node.name ?? ""), node.value && lower(node.value));
  const entries: Entry[] = (list?.keywords ?? []).map((node: ForeignNode) => ({
    key: make.value(node.name),
    value: named(node),
  }));
  const forwardsAll = list?.keywordRest && kindOf(list.keywordRest) === "ForwardingParameter";
  if (list?.keywordRest && !forwardsAll) entries.push({ key: undefined, value: named(list.keywordRest) });
  const parameters = [
    ...[...(list?.requireds ?? []), ...(list?.optionals ?? [])].map(named),
    ...(list?.rest || forwardsAll ? [make.spread(named(list.rest ?? {}))] : []),
    // These count from the end.
    ...(list?.posts ?? []).map((node: ForeignNode) => make.withDefault(named(node), make.make({ kind: "jump" }))),
    ...(entries.length > 0
      ? [make.withDefault(make.make({ kind: "map", entries }), make.make({ kind: "map", entries: [] }))]
      : []),
  ];
  const block = list?.block ? [make.declare(list.block.name ?? "", make.name(BLOCK))] : [];
  const outer = method;
  const forwarded = parameters.map((one) => (one.kind === "default" ? one.target : one));
  if (name)
    method = {
      name,
      parameters: forwarded.map((one) =>
        one.kind === "map"
          ? make.make({
              kind: "map",
              entries: one.entries.map(({ key, value }: Entry) => ({
                key,
                value: value.kind === "default" ? value.target : value,
              })),
            })
          : one,
      ),
    };
  const own = orNothing(body, make);
  method = outer;
  return make.make({
    kind: "function",
    parameters,
    hasKeywords: entries.length > 0,
    body: make.block(...block, own),
    role,
  });
}

const lowerBlock: Lowering = (node, make) => {
  const { parameters, body } = node;
  const implicit =
    parameters && !/^BlockParameters$/.test(kindOf(parameters))
      ? { requireds: ["_1", "_2"].slice(0, parameters.maximum ?? 1).map((name) => ({ name })) }
      : undefined;
  return lowerFunction(implicit ?? parameters?.parameters, body, kindOf(node) === "Lambda" ? "lambda" : "block", make);
};

/** The signs whose meaning is worked out. */
const OPERATORS = aliased({ "+": "concatenate", "<<": "append", "%": "format", "==": "equal", "=~": "matches" });
const PLAIN_OPERATORS = /^(!|&&|\|\||[-*/]|\*\*|[<>]=?)$/;

function combine(sign: string, left: Syntax, right: Syntax | undefined, make: Builder): Syntax {
  if (/^![=~]$/.test(sign)) return make.operator("!", combine(`=${sign.slice(1)}`, left, right, make));
  return make.operator(OPERATORS[sign] ?? (PLAIN_OPERATORS.test(sign) ? sign : ""), left, right);
}

const isVariable = (node: ForeignNode): boolean => node && /^(Local|Instance)VariableRead$/.test(kindOf(node));

const accessors = (names: Syntax[], make: Builder): Syntax =>
  make.block(
    ...names.flatMap((name) =>
      name.kind === "value"
        ? make.declare(
            `.${name.value}`,
            make.make({
              kind: "function",
              parameters: [],
              role: "method",
              body: make.member(self(make), `@${name.value}`),
            }),
          )
        : [],
    ),
  );

/** A `break` in a block ends the call that was given the block, which then gives another value. */
function withBreak(call: Syntax, make: Builder): Syntax {
  const block = call.kind === "call" ? call.block : undefined;
  const takesBreak = (part: Syntax): boolean => isFunction(part) || part.kind === "each" || part.kind === "while";
  const parts = block?.kind === "function" ? descendants(block.body, takesBreak) : [];
  if (!parts.some((part) => part.kind === "exit" && part.how === "break")) return call;
  return make.call(make.name("#perhaps"), make.make({ kind: "block", body: [call], isBreakable: true }));
}

const lowerCall: Lowering = (node, make) => {
  const { receiver, name, block, messageLoc } = node;
  const args = argumentsOf(node);
  const [first, second] = args;
  const object = receiver ? lower(receiver) : self(make);
  const thenChanged = (call: Syntax): Syntax =>
    isVariable(receiver)
      ? make.block(
          make.declare("result", call),
          make.assign(object, make.call(make.name("#changed"), object)),
          make.name("result"),
        )
      : call;
  if (name === "[]" && first && !second) return make.index(object, first);
  if (name === "[]=" && first && second) return thenChanged(make.assign(make.index(object, first), second));
  if (name === "-@") return make.operator("-", make.value(0), object);
  if (name === "<<" && isVariable(receiver)) return make.assign(object, combine(name, object, first, make));
  // In `text << a << b`, the variable gets both.
  const [changed] =
    object.kind === "assign" ? [object.target] : name === "<<" && object.kind === "member" ? [object] : [];
  if (name === "<<" && changed) return make.assign(changed, combine(name, object, first, make));
  if (/^[^\w[]+$/.test(name)) return combine(name, object, first, make);
  if (/^\w+=$/.test(name) && first) return make.assign(make.member(object, `@${name.slice(0, -1)}`), first);
  if (!receiver && /^attr_(reader|accessor)$/.test(name)) return accessors(args, make);
  if (!receiver && /^(require(_relative)?|load)$/.test(name) && first?.kind === "value")
    return make.make({
      kind: "import",
      module: `${name === "require_relative" ? "./" : ""}${first.value}`,
      isWhole: true,
    });
  const key = new Builder(spanOf(messageLoc ?? node.location)).value(name);
  const call = make.make({
    kind: "call",
    callee: !receiver && name in KERNEL ? make.name(`#${name}`) : make.member(object, key),
    args,
    block: block ? lower(block) : undefined,
  });
  const whole = withBreak(call, make);
  return /!$|^(concat|insert|prepend|replace|clear)$/.test(name) ? thenChanged(whole) : whole;
};

const lowerSuper: Lowering = (node, make) =>
  make.make({
    kind: "call",
    callee: make.member(make.name("super"), method.name),
    args: kindOf(node) === "Super" ? argumentsOf(node) : method.parameters,
    block: node.block ? lower(node.block) : make.name(BLOCK),
  });

const lowerClass: Lowering = ({ name, superclass, body }, make) =>
  make.declare(
    name,
    make.make({ kind: "class", name, parents: superclass ? [lower(superclass)] : [], body: orNothing(body, make) }),
  );

const variable: Lowering = ({ name }, make) => (name.startsWith("@") ? make.member(self(make), name) : make.name(name));
const lowerWrite: Lowering = (node, make) => {
  const target = variable(node, make);
  const operator = node.binaryOperator ?? { Or: "||", And: "&&" }[/(Or|And)Write/.exec(kindOf(node))?.[1] ?? ""];
  const value = operator ? combine(operator, target, lower(node.value), make) : lower(node.value);
  return /^Constant/.test(kindOf(node)) ? make.declare(target, value) : make.assign(target, value);
};
const targets: Lowering = ({ lefts, rest, rights }, make) =>
  make.list(lowerAll([...lefts, ...(rest ? [rest] : []), ...rights]));
const leaving =
  (how: ExitKind): Lowering =>
  (node, make) => {
    const values = argumentsOf(node);
    return make.exit(how, values.length > 1 ? make.list(values) : (values[0] ?? make.value(null)));
  };
const handlersOf = (clause: ForeignNode, make: Builder): Syntax[] =>
  clause ? [orNothing(clause.statements, make), ...handlersOf(clause.subsequent, make)] : [];

function numberOf({ location }: ForeignNode, isDefault = false): Syntax {
  const span = spanOf(location);
  return lowerNumber(fileText.slice(span.start, span.end), new Builder(span), isDefault);
}

const LOWERINGS = aliased<Lowering>({
  "String Symbol": (node, make) => {
    spellings[kindOf(node) as "String" | "Symbol"].add(node.unescaped.value);
    return make.value(node.unescaped.value);
  },
  "XString InterpolatedXString": (_, make) => make.call(make.name("`")),
  "Retry Redo": (_, make) => make.make({ kind: "jump" }),
  ForwardingArguments: (_, make) => make.spread(make.name("")),
  "Integer Float": (node) => numberOf(node),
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
        value:
          key?.unescaped?.value === "default" && kindOf(value) === "Float"
            ? numberOf(value, true)
            : orNothing(value, make),
      })),
    }),
  Range: (node, make) =>
    make.call(
      make.name("#range"),
      orNothing(node.left, make),
      make.operator("sum", orNothing(node.right, make), make.value(node.isExcludeEnd() ? 0 : 1)),
    ),
  Splat: ({ expression }, make) => make.spread(expression ? lower(expression) : make.name("")),
  Implicit: ({ value }) => lower(value),
  "LocalVariableRead LocalVariableTarget RequiredParameter InstanceVariableRead InstanceVariableTarget": variable,
  ItLocalVariableRead: (_, make) => make.name("_1"),
  "ConstantRead ConstantPath": constant,
  "LocalVariableWrite LocalVariableOperatorWrite LocalVariableOrWrite LocalVariableAndWrite InstanceVariableWrite InstanceVariableOrWrite InstanceVariableAndWrite InstanceVariableOperatorWrite ConstantWrite":
    lowerWrite,
  MultiTarget: targets,
  MultiWrite: (node, make) => make.assign(targets(node, make), lower(node.value)),
  Call: lowerCall,
  "Super ForwardingSuper": lowerSuper,
  Yield: (node, make) => make.call(make.name(BLOCK), ...argumentsOf(node)),
  "Block Lambda": lowerBlock,
  BlockArgument: ({ expression }, make) => (expression ? lower(expression) : make.name(BLOCK)),
  Def: ({ name, parameters, body }, make) => {
    const own = name === "initialize" ? "constructor" : name;
    return make.declare(`.${own}`, lowerFunction(parameters, body, "method", make, own));
  },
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
    make.match(
      predicate ? lower(predicate) : make.value(true),
      [
        ...conditions.map((arm: ForeignNode) => ({
          tests: lowerAll(arm.conditions).map((test) =>
            predicate ? test : make.operator("!", make.operator("!", test)),
          ),
          body: orNothing(arm.statements, make),
        })),
        { tests: [], body: orNothing(elseClause, make) },
      ],
      "matches",
    ),
  "While Until": (node, make) =>
    make.make({
      kind: "while",
      test: kindOf(node) === "While" ? lower(node.predicate) : make.operator("!", lower(node.predicate)),
      startsWithBody: node.isBeginModifier(),
      body: orNothing(node.statements, make),
      step: make.value(),
    }),
  For: ({ index, collection, statements }, make) =>
    make.each((item) => make.assign(lower(index), item), lower(collection), orNothing(statements, make), "values"),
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
  // What a pattern binds is not known.
  const lowerPart = (part: ForeignNode): Syntax =>
    /VariableTarget$/.test(kindOf(part)) ? make.assign(lower(part), make.unknown()) : lower(part);
  return LOWERINGS[kindOf(node)]?.(node, make) ?? make.unknown(...node.compactChildNodes().map(lowerPart));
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
    spellings = { String: new Set(), Symbol: new Set() };
    const [root, make] = [lower(value), new Builder({ start: 0, end: text.length })];
    const blurred = [...spellings.Symbol].filter((one) => spellings.String.has(one));
    return make.block(make.call(make.name("#blur"), ...blurred.map((one) => make.value(one))), root);
  },
  library: RUBY,
  textOf: (value) => String(value ?? ""),
  countsFromEnd: true,
  callsAttributes: true,
  hasMutableTexts: true,
  isFalse: (value) => value === false || isNothing(value),
  locate: (specifier, path) => [join(dirname(path), `${specifier.replace(/\.rb$/, "")}.rb`)],
  exported: (variables) => variables,
};
