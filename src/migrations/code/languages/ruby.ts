import { readFileSync } from "node:fs";
import * as Prism from "@ruby/prism/src/nodes.js";
import { parsePrism } from "@ruby/prism/src/parsePrism.js";
import { alike } from "../../../base/collections.js";
import { Source, type Span } from "../../../base/source.js";
import { dirname, join } from "../../../repo/paths.js";
import { KERNEL, RUBY } from "../library/ruby.js";
import { BLOCK } from "../scope.js";
import type { Operator } from "../syntax.js";
import { Builder, descendants, type ExitKind, type MapEntry, type Syntax, takesBreak, textIn } from "../syntax.js";
import { isNothing } from "../values.js";
import { type Language, lowerNumber, signs } from "./language.js";

// The file at hand. Parsing does not nest.
let fileText = "";
/** Prism counts in bytes. */
let toOffset = (byte: number): number => byte;
/** The texts that it spells as strings, and as symbols. */
let spellings = { String: new Set<string>(), Symbol: new Set<string>() };
/** The method at hand, which `super` goes on with. */
let method = { name: "", parameters: [] as Syntax[] };

/** What a bare `**` holds. A bare `*` has the empty name. */
const KEYWORDS = "**";

const spanOf = ({ startOffset, length }: Prism.Node["location"]): Span => ({
  start: toOffset(startOffset),
  end: toOffset(startOffset + length),
});
const lowerAll = (nodes: readonly (Prism.Node | null)[] = []): Syntax[] =>
  nodes.flatMap((node) => (node ? lower(node) : []));
const orNothing = (node: Prism.Node | null, make: Builder): Syntax => (node ? lower(node) : make.value());
const argumentsOf = (node: { arguments_: Prism.ArgumentsNode | null }): Syntax[] =>
  lowerAll(node.arguments_?.arguments_);
const nameOf = (node: Prism.Node | null): string => (node && "name" in node && node.name) || "";
const self = (make: Builder): Syntax => make.name("this");

function constantPath(node: Prism.Node | null): string[] {
  const outer = node instanceof Prism.ConstantPathNode ? constantPath(node.parent) : [];
  return nameOf(node) ? [...outer, nameOf(node)] : [];
}

/** A constant that the file does not define may be one that the project loads by its name. */
function constant(node: Prism.ConstantReadNode | Prism.ConstantPathNode, make: Builder): Syntax {
  const path = constantPath(node);
  const own = "parent" in node && node.parent ? make.member(lower(node.parent), nameOf(node)) : make.name(nameOf(node));
  return make.call(make.name("#constant"), own, make.import(path.join("::")), ...path.map((name) => make.value(name)));
}

function lowerParameters(list: Prism.ParametersNode, make: Builder): { parameters: Syntax[]; hasKeywords: boolean } {
  const named = (node: Prism.Node | null, unnamed = ""): Syntax => {
    if (node instanceof Prism.MultiTargetNode) return lower(node);
    const isOptional =
      node instanceof Prism.OptionalParameterNode || node instanceof Prism.OptionalKeywordParameterNode;
    return make.withDefault(make.name(nameOf(node) || unnamed), isOptional ? lower(node.value) : undefined);
  };
  const entries: MapEntry[] = list.keywords.map((node) => ({ key: make.value(nameOf(node)), value: named(node) }));
  const forwardsAll = list.keywordRest instanceof Prism.ForwardingParameterNode;
  if (list.keywordRest && !forwardsAll) entries.push({ key: undefined, value: named(list.keywordRest, KEYWORDS) });
  const parameters = [
    ...[...list.requireds, ...list.optionals].map((node) => named(node)),
    ...(list.rest || forwardsAll ? [make.spread(named(list.rest))] : []),
    // These count from the end.
    ...list.posts.map((node) => make.withDefault(named(node), make.jump())),
    ...(entries.length > 0 ? [make.withDefault(make.map(entries), make.map())] : []),
  ];
  return { parameters, hasKeywords: entries.length > 0 };
}

/** A parameter as the argument that a bare `super` passes on. */
function forwarded(parameter: Syntax, make: Builder): Syntax {
  if (parameter.kind === "default") return forwarded(parameter.target, make);
  if (parameter.kind !== "map") return parameter;
  return make.map(parameter.entries.map(({ key, value }) => ({ key, value: forwarded(value, make) })));
}

function lowerFunction(node: Prism.DefNode | Prism.BlockNode | Prism.LambdaNode, make: Builder, name?: string): Syntax {
  const list = node.parameters instanceof Prism.BlockParametersNode ? node.parameters.parameters : node.parameters;
  const isWritten = list instanceof Prism.ParametersNode;
  const implicit = ["_1", "_2"].slice(0, list instanceof Prism.NumberedParametersNode ? list.maximum : list ? 1 : 0);
  const head = isWritten ? lowerParameters(list, make) : { parameters: implicit.map((own) => make.name(own)) };
  const block = isWritten && list.block ? [make.declare(nameOf(list.block), make.name(BLOCK))] : [];
  const outer = method;
  if (name) method = { name, parameters: head.parameters.map((one) => forwarded(one, make)) };
  const body = make.block(...block, orNothing(node.body, make));
  method = outer;
  const role = name ? "method" : node instanceof Prism.LambdaNode ? "lambda" : "block";
  return make.make({ kind: "function", ...head, body, role });
}

const OPERATORS = signs({
  "+": "concatenate",
  "/": "/",
  "<<": "append",
  "%": "format",
  "==": "equal",
  "=~": "matches",
  "!": "!",
});

function combine(sign: string, left: Syntax, right: Syntax | undefined, make: Builder): Syntax {
  if (sign === "!=" || sign === "!~") return make.not(combine(sign.replace("!", "="), left, right, make));
  return make.operator(OPERATORS[sign] ?? "other", left, right);
}

const accessor = (name: string, make: Builder): Syntax =>
  make.declare(`.${name}`, make.function(make.member(self(make), `@${name}`), "method"));

/** A `break` in a block ends the call that was given the block, which then gives another value. */
function withBreak(call: Syntax, block: Syntax | undefined, make: Builder): Syntax {
  const parts = block?.kind === "function" ? descendants(block.body, takesBreak) : [];
  if (!parts.some((part) => part.kind === "exit" && part.how === "break")) return call;
  return make.call(make.name("#perhaps"), make.make({ kind: "block", body: [call], isBreakable: true }));
}

function lowerCall(node: Prism.CallNode, make: Builder): Syntax {
  const { receiver, name } = node;
  const args = argumentsOf(node);
  const [first, second] = args;
  const object = receiver ? lower(receiver) : self(make);
  const isOnVariable =
    receiver instanceof Prism.LocalVariableReadNode || receiver instanceof Prism.InstanceVariableReadNode;
  const thenChanged = (call: Syntax): Syntax => {
    const change = make.assign(object, make.call(make.name("#changed"), object));
    return isOnVariable ? make.block(make.declare("result", call), change, make.name("result")) : call;
  };
  if (name === "[]" && first && !second) return make.index(object, first);
  if (name === "[]=" && first && second) return thenChanged(make.assign(make.index(object, first), second));
  if (name === "-@") return make.unary("-", object);
  // In `text << a << b`, the variable gets both.
  if (name === "<<" && (isOnVariable || object.kind === "assign" || object.kind === "member"))
    return make.assign(object.kind === "assign" ? object.target : object, combine(name, object, first, make));
  if (/^[^\w[]+$/.test(name)) return combine(name, object, first, make);
  if (/^\w+=$/.test(name) && first) return make.assign(make.member(object, `@${name.slice(0, -1)}`), first);
  if (!receiver && /^attr_(reader|accessor)$/.test(name))
    return make.block(...args.flatMap((one) => (one.kind === "value" ? accessor(String(one.value), make) : [])));
  if (!receiver && /^(require(_relative)?|load)$/.test(name) && first?.kind === "value")
    return make.import(`${name === "require_relative" ? "./" : ""}${first.value}`, true);
  const key = new Builder(spanOf(node.messageLoc ?? node.location)).value(name);
  const callee = !receiver && name in KERNEL ? make.name(`#${name}`) : make.member(object, key);
  const forwardsAll = node.arguments_?.arguments_.at(-1) instanceof Prism.ForwardingArgumentsNode;
  const [block] = forwardsAll ? [make.name(BLOCK)] : lowerAll([node.block]);
  const whole = withBreak(make.make({ kind: "call", callee, args, block }), block, make);
  return /!$|^(concat|insert|prepend|replace|clear)$/.test(name) ? thenChanged(whole) : whole;
}

function lowerSuper(node: Prism.SuperNode | Prism.ForwardingSuperNode, make: Builder): Syntax {
  const args = node instanceof Prism.SuperNode ? argumentsOf(node) : method.parameters;
  const block = node.block ? lower(node.block) : make.name(BLOCK);
  return make.make({ kind: "call", callee: make.member(make.name("super"), method.name), args, block });
}

function lowerClass(node: Prism.ClassNode | Prism.ModuleNode, make: Builder): Syntax {
  const parents = "superclass" in node ? lowerAll([node.superclass]) : [];
  return make.declare(
    node.name,
    make.make({ kind: "class", name: node.name, parents, body: orNothing(node.body, make) }),
  );
}

const variable = ({ name }: { name: string }, make: Builder): Syntax =>
  name.startsWith("@") ? make.member(self(make), name) : make.name(name);

/** `x = 1`, `x += 1`, or with an operator of its own, `x ||= 1`. */
const writing =
  (operator?: Operator) =>
  (node: { name: string; value: Prism.Node; binaryOperator?: string }, make: Builder): Syntax => {
    const [target, value] = [variable(node, make), lower(node.value)];
    if (operator) return make.assign(target, make.operator(operator, target, value));
    return make.assign(target, node.binaryOperator ? combine(node.binaryOperator, target, value, make) : value);
  };

const targets = ({ lefts, rest, rights }: Prism.MultiTargetNode | Prism.MultiWriteNode, make: Builder): Syntax =>
  make.list(lowerAll([...lefts, rest, ...rights]));

function leave(how: ExitKind, values: Syntax[], make: Builder): Syntax {
  return make.exit(how, values.length > 1 ? make.list(values) : (values[0] ?? make.value(null)));
}

const handlersOf = (clause: Prism.RescueNode | null, make: Builder): Syntax[] =>
  clause ? [orNothing(clause.statements, make), ...handlersOf(clause.subsequent, make)] : [];

function numberOf({ location }: Prism.Node, isDefault = false): Syntax {
  const span = spanOf(location);
  return lowerNumber(fileText.slice(span.start, span.end), new Builder(span), isDefault);
}

function lowerText(node: Prism.StringNode | Prism.SymbolNode, make: Builder): Syntax {
  spellings[node instanceof Prism.StringNode ? "String" : "Symbol"].add(node.unescaped.value);
  return make.value(node.unescaped.value);
}

function lowerEntry(node: Prism.Node, make: Builder): MapEntry {
  if (node instanceof Prism.AssocSplatNode)
    return { key: undefined, value: node.value ? lower(node.value) : make.name(KEYWORDS) };
  const { key, value } = node as Prism.AssocNode;
  const own = lower(key);
  const isDefault = textIn(own) === "default" && value instanceof Prism.FloatNode;
  return { key: own, value: isDefault ? numberOf(value, true) : lower(value) };
}

function lowerCase({ predicate, conditions, elseClause }: Prism.CaseNode, make: Builder): Syntax {
  const arms = (conditions as Prism.WhenNode[]).map((arm) => ({
    tests: lowerAll(arm.conditions).map((test) => (predicate ? test : make.not(make.not(test)))),
    body: orNothing(arm.statements, make),
  }));
  const subject = predicate ? lower(predicate) : make.value(true);
  return make.match(subject, [...arms, { tests: [], body: orNothing(elseClause, make) }], "matches");
}

const LITERAL_PATTERN = /^(String|Symbol|RegularExpression|Integer|True|False|Nil)Node$/;

const alternativesOf = (pattern: Prism.Node): Prism.Node[] =>
  pattern instanceof Prism.AlternationPatternNode ? [pattern.left, pattern.right].flatMap(alternativesOf) : [pattern];

/** With only literals for patterns, `in` is `when`. */
function lowerPatterns(node: Prism.CaseMatchNode, make: Builder): Syntax {
  const arms = (node.conditions as Prism.InNode[]).map((arm) => ({ arm, patterns: alternativesOf(arm.pattern) }));
  const isPlain = arms.every(({ patterns }) => patterns.every((one) => LITERAL_PATTERN.test(one.constructor.name)));
  if (!isPlain) return lowerUnknown(node, make);
  const own = arms.map(({ arm, patterns }) => ({ tests: lowerAll(patterns), body: orNothing(arm.statements, make) }));
  const otherwise = { tests: [], body: orNothing(node.elseClause, make) };
  return make.match(orNothing(node.predicate, make), [...own, otherwise], "matches");
}

function lowerLoop(node: Prism.WhileNode | Prism.UntilNode, make: Builder): Syntax {
  const test = node instanceof Prism.WhileNode ? lower(node.predicate) : make.not(lower(node.predicate));
  const body = orNothing(node.statements, make);
  return make.make({ kind: "while", test, startsWithBody: node.isBeginModifier(), body, step: make.value() });
}

type PrismClasses = typeof Prism;
type Lowerings = {
  [Name in keyof PrismClasses]?: PrismClasses[Name] extends { prototype: infer Own }
    ? (node: Own, make: Builder) => Syntax
    : never;
};

const statementsOf = (node: { statements: Prism.Node | null }, make: Builder): Syntax =>
  orNothing(node.statements, make);
const bodyOf = (node: { body: Prism.Node | null }, make: Builder): Syntax => orNothing(node.body, make);

const LOWERINGS: Lowerings = {
  ...alike(["StringNode", "SymbolNode"], lowerText),
  ...alike(["XStringNode", "InterpolatedXStringNode"], (_: Prism.Node, make: Builder) => make.call(make.name("`"))),
  ...alike(["RetryNode", "RedoNode"], (_: Prism.Node, make: Builder) => make.jump()),
  ForwardingArgumentsNode: (_, make) => make.spread(make.name("")),
  ...alike(["IntegerNode", "FloatNode"], (node: Prism.Node) => numberOf(node)),
  TrueNode: (_, make) => make.value(true),
  FalseNode: (_, make) => make.value(false),
  NilNode: (_, make) => make.value(null),
  SelfNode: (_, make) => self(make),
  RegularExpressionNode: ({ unescaped }, make) => make.make({ kind: "pattern", source: unescaped.value }),
  InterpolatedStringNode: ({ parts }, make) => make.text(lowerAll(parts)),
  InterpolatedSymbolNode: ({ parts }, make) => make.text(lowerAll(parts)),
  ArrayNode: ({ elements }, make) => make.list(lowerAll(elements)),
  HashNode: ({ elements }, make) => make.map(elements.map((one) => lowerEntry(one, make))),
  KeywordHashNode: ({ elements }, make) => make.map(elements.map((one) => lowerEntry(one, make))),
  RangeNode(node, make) {
    const end = make.operator("sum", orNothing(node.right, make), make.value(node.isExcludeEnd() ? 0 : 1));
    return make.call(make.name("#range"), orNothing(node.left, make), end);
  },
  SplatNode: ({ expression }, make) => make.spread(expression ? lower(expression) : make.name("")),
  ImplicitNode: ({ value }) => lower(value),
  ...alike(["LocalVariableReadNode", "LocalVariableTargetNode", "RequiredParameterNode"], variable),
  ...alike(["InstanceVariableReadNode", "InstanceVariableTargetNode"], variable),
  ItLocalVariableReadNode: (_, make) => make.name("_1"),
  ...alike(["ConstantReadNode", "ConstantPathNode"], constant),
  ...alike(["LocalVariableWriteNode", "InstanceVariableWriteNode"], writing()),
  ...alike(["LocalVariableOperatorWriteNode", "InstanceVariableOperatorWriteNode"], writing()),
  ...alike(["LocalVariableOrWriteNode", "InstanceVariableOrWriteNode"], writing("||")),
  ...alike(["LocalVariableAndWriteNode", "InstanceVariableAndWriteNode"], writing("&&")),
  ConstantWriteNode: ({ name, value }, make) => make.declare(name, lower(value)),
  MultiTargetNode: targets,
  MultiWriteNode: (node, make) => make.assign(targets(node, make), lower(node.value)),
  CallNode: lowerCall,
  ...alike(["SuperNode", "ForwardingSuperNode"], lowerSuper),
  YieldNode: (node, make) => make.call(make.name(BLOCK), ...argumentsOf(node)),
  ...alike(["BlockNode", "LambdaNode"], lowerFunction),
  BlockArgumentNode: ({ expression }, make) => (expression ? lower(expression) : make.name(BLOCK)),
  DefNode(node, make) {
    const name = node.name === "initialize" ? "constructor" : node.name;
    return make.declare(`.${name}`, lowerFunction(node, make, name));
  },
  ...alike(["ClassNode", "ModuleNode"], lowerClass),
  ...alike(["SingletonClassNode", "ParenthesesNode"], bodyOf),
  ...alike(["ProgramNode", "EmbeddedStatementsNode", "ElseNode", "EnsureNode"], statementsOf),
  StatementsNode: ({ body }, make) => make.block(...lowerAll(body)),
  AndNode: ({ left, right }, make) => make.operator("&&", lower(left), lower(right)),
  OrNode: ({ left, right }, make) => make.operator("||", lower(left), lower(right)),
  IfNode: (node, make) => make.when(lower(node.predicate), statementsOf(node, make), orNothing(node.subsequent, make)),
  UnlessNode: (node, make) =>
    make.when(lower(node.predicate), orNothing(node.elseClause, make), statementsOf(node, make)),
  CaseNode: lowerCase,
  CaseMatchNode: lowerPatterns,
  ...alike(["WhileNode", "UntilNode"], lowerLoop),
  ForNode: ({ index, collection, statements }, make) =>
    make.each((item) => make.assign(lower(index), item), lower(collection), orNothing(statements, make), "values"),
  ReturnNode: (node, make) => leave("return", argumentsOf(node), make),
  BreakNode: (node, make) => leave("break", argumentsOf(node), make),
  NextNode: (node, make) => leave("continue", argumentsOf(node), make),
  BeginNode({ statements, rescueClause, elseClause, ensureClause }, make) {
    const body = make.block(...lowerAll([statements, elseClause]));
    return make.try(body, handlersOf(rescueClause, make), orNothing(ensureClause, make));
  },
  RescueModifierNode: (node, make) => make.try(lower(node.expression), [lower(node.rescueExpression)]),
};

function lowerUnknown(node: Prism.Node, make: Builder): Syntax {
  // What a pattern binds is not known.
  const lowerPart = (part: Prism.Node): Syntax =>
    part.constructor.name.endsWith("VariableTargetNode") ? make.assign(lower(part), make.unknown()) : lower(part);
  return make.unknown(...node.compactChildNodes().map(lowerPart));
}

function lower(node: Prism.Node): Syntax {
  const own = LOWERINGS[node.constructor.name as keyof Lowerings] ?? lowerUnknown;
  return own(node as never, new Builder(spanOf(node.location)));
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
    const { value, errors } = parsePrism(prism, bytes, { partial_script: true });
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
