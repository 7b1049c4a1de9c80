import { type ParserOptions, type ParserPlugin, parse } from "@babel/parser";
import type * as Babel from "@babel/types";
import { withDeadline } from "../../../base/deadline.js";
import { LIMITS } from "../../../base/limits.js";
import { dirname, foldersAbove, join } from "../../../repo/paths.js";
import { readText, type Tree } from "../../../repo/tree.js";
import { NotKnown } from "../../sending/unknown.js";
import type { Evaluator } from "../evaluator.js";
import { classesWith } from "../framework.js";
import { defaultExport, JAVASCRIPT } from "../library/javascript.js";
import { findMember } from "../members.js";
import { FIELDS } from "../scope.js";
import { Builder, descendants, isFunction, type Syntax } from "../syntax.js";
import { ClassValue, Dict, type ObjectValue, type Value } from "../values.js";
import { childrenOf, type Language, signs } from "./language.js";

type BabelNode<Type extends Babel.Node["type"] = Babel.Node["type"]> = Extract<Babel.Node, { type: Type }>;

const at = ({ start, end }: Babel.Node): Builder => new Builder({ start: start ?? 0, end: end ?? 0 });
const lowerAll = (nodes: readonly Babel.Node[]): Syntax[] => nodes.map(lower);
const orNothing = (node: Babel.Node | null | undefined, make: Builder): Syntax => (node ? lower(node) : make.value());
const keyOf = (key: Babel.Node, isComputed?: boolean): Syntax => (isComputed ? lower(key) : at(key).value(nameOf(key)));
const ofThis = (name: string, make: Builder): Syntax => make.member(make.name("this"), name);
const awaited = (value: Syntax, make: Builder): Syntax => make.make({ kind: "await", value });
const scoped = (body: Syntax[], make: Builder): Syntax => make.make({ kind: "block", body, hasScope: true });
const exportTo = (name: string, value: Syntax, make: Builder): Syntax =>
  make.assign(make.member(make.name("exports"), name), value);

/** The name that a key, a parameter or a declaration gives. Empty for a pattern. */
function nameOf(node: Babel.Node): string {
  if (node.type === "Identifier") return node.name;
  if (node.type === "AssignmentPattern") return nameOf(node.left);
  if ("id" in node) return node.id ? nameOf(node.id) : "";
  return "value" in node ? String(node.value) : "";
}

/** Functions exist from the start of their block, and a list of exports counts at its end. */
function hoisted(statements: Babel.Statement[]): Syntax[] {
  const rank = (node: Babel.Node): number => {
    if ("declaration" in node) return node.declaration ? rank(node.declaration) : 2;
    return node.type === "FunctionDeclaration" ? 0 : 1;
  };
  return lowerAll(statements.toSorted((one, other) => rank(one) - rank(other)));
}

function lowerFunction(node: Babel.Function, make: Builder): Syntax {
  const properties = node.params.flatMap((one) => (one.type === "TSParameterProperty" ? nameOf(one.parameter) : []));
  const fields = properties.map((name) => make.assign(ofThis(name, make), make.name(name)));
  const own =
    node.body.type === "BlockStatement" ? make.block(...fields, lower(node.body), make.value()) : lower(node.body);
  // An async function awaits what it returns.
  const body = node.generator ? make.generator(own) : node.async ? awaited(make.call(make.function(own)), make) : own;
  const isGetter = "kind" in node && node.kind === "get";
  const role = node.type === "ArrowFunctionExpression" ? "plain" : isGetter ? "getter" : "method";
  return make.make({ kind: "function", parameters: lowerAll(node.params), body, role, isGenerator: node.generator });
}

function lowerClass(node: Babel.Class, make: Builder): Syntax {
  const members: Syntax[] = [];
  const fields: Syntax[] = [];
  for (const member of node.body.body) {
    const own = at(member);
    if (member.type === "StaticBlock") members.push(...lowerAll(member.body));
    else if (("computed" in member && member.computed) || ("kind" in member && member.kind === "set"))
      members.push(own.jump());
    else if ("body" in member) members.push(own.declare(`.${nameOf(member.key)}`, lowerFunction(member, own)));
    else if ("value" in member && member.value) {
      const value = lower(member.value);
      // The class tells which functions its instances have.
      if (member.static || isFunction(value)) members.push(own.declare(`.${nameOf(member.key)}`, value));
      if (!member.static) fields.push(own.assign(ofThis(nameOf(member.key), own), value));
    }
  }
  if (fields.length > 0) members.push(make.declare(`.${FIELDS}`, make.function(make.block(...fields), "method")));
  const parents = node.superClass ? [lower(node.superClass)] : [];
  return make.make({ kind: "class", name: nameOf(node), parents, body: make.block(...members) });
}

function lowerObject({ properties }: BabelNode<"ObjectExpression" | "ObjectPattern">, make: Builder): Syntax {
  const entries = properties.map((one) => {
    if ("argument" in one) return { key: undefined, value: lower(one.argument) };
    return { key: keyOf(one.key, one.computed), value: "body" in one ? lowerFunction(one, make) : lower(one.value) };
  });
  return make.map(entries);
}

const OPERATORS = signs({
  "+": "add",
  "/": "/",
  "===": "same",
  "==": "loosely equal",
  "<<": "append",
  "&&": "&&",
  "||": "||",
  "??": "??",
});

function combine(sign: string, left: Syntax, right: Syntax, make: Builder): Syntax {
  if (sign === "!=" || sign === "!==") return make.not(combine(sign.replace("!", "="), left, right, make));
  if (sign === "in") return make.call(make.member(make.name("Object"), "hasOwn"), right, left);
  return make.operator(OPERATORS[sign] ?? "other", left, right);
}

function lowerUnary({ operator, argument }: Babel.UnaryExpression, make: Builder): Syntax {
  if (operator === "delete") return make.unknown(lower("object" in argument ? argument.object : argument));
  return operator === "void" ? make.block(lower(argument), make.value()) : make.unary(operator, lower(argument));
}

function lowerCall(
  node: BabelNode<"CallExpression" | "OptionalCallExpression" | "NewExpression">,
  make: Builder,
): Syntax {
  const { callee, arguments: args } = node;
  const isImport = callee.type === "Import" || (callee.type === "Identifier" && callee.name === "require");
  if (isImport && args[0]?.type === "StringLiteral") return make.import(args[0].value);
  const target = callee.type === "Super" ? make.member(make.name("super"), "constructor") : lower(callee);
  return make.call(target, ...lowerAll(args));
}

const reachOf = ({ kind }: Babel.VariableDeclaration): true | "in function" => (kind === "var" ? "in function" : true);

function lowerEach({ type, left, right, body }: Babel.ForXStatement, make: Builder): Syntax {
  const isDeclared = left.type === "VariableDeclaration";
  const target = orNothing(isDeclared ? left.declarations[0]?.id : left, make);
  const store = (item: Syntax): Syntax => make.declare(target, item, isDeclared && reachOf(left));
  return make.each(store, lower(right), lower(body), type === "ForInStatement" ? "keys" : "values");
}

function lowerLoop(node: Babel.ForStatement | Babel.While, make: Builder): Syntax {
  const { init, update } = node.type === "ForStatement" ? node : {};
  const round = lower(node.body);
  // Each round of a `for (let …)` has variables of its own, which the functions that it makes keep.
  const names = init?.type === "VariableDeclaration" && init.kind === "let" ? init.declarations.map(nameOf) : [];
  const assigns = (name: string): boolean =>
    descendants(round).some(
      (part) => part.kind === "assign" && part.target.kind === "name" && part.target.name === name,
    );
  const copies = names.filter((name) => name && !assigns(name)).map((name) => make.declare(name, make.name(name)));
  const loop = make.make({
    kind: "while",
    test: node.test ? lower(node.test) : make.value(true),
    startsWithBody: node.type === "DoWhileStatement",
    body: scoped([...copies, round], make),
    step: orNothing(update, make),
  });
  return scoped([orNothing(init, make), loop], make);
}

function lowerTry({ block, handler, finalizer }: Babel.TryStatement, make: Builder): Syntax {
  const error = make.declare(handler?.param ? lower(handler.param) : "", make.unknown());
  const handlers = handler ? [scoped([error, lower(handler.body)], make)] : [];
  return make.try(lower(block), handlers, orNothing(finalizer, make));
}

function importedBy(specifier: Babel.ModuleSpecifier, from: Babel.StringLiteral, make: Builder): Syntax {
  const module = make.import(from.value);
  if (specifier.type === "ImportSpecifier") return make.member(module, nameOf(specifier.imported));
  if (specifier.type === "ExportSpecifier") return make.member(module, nameOf(specifier.local));
  return specifier.type === "ImportDefaultSpecifier" ? make.call(make.name("#default"), module) : module;
}

function lowerImport({ specifiers, source, importKind }: Babel.ImportDeclaration, make: Builder): Syntax {
  if (specifiers.length === 0) return make.block(make.import(source.value));
  const values = importKind === "type" ? [] : specifiers;
  return make.block(...values.map((one) => make.declare(one.local.name, importedBy(one, source, make))));
}

function lowerExport({ declaration, specifiers, source }: Babel.ExportNamedDeclaration, make: Builder): Syntax {
  const valueIn = (one: Babel.ModuleSpecifier): Syntax =>
    source ? importedBy(one, source, make) : make.name("local" in one ? nameOf(one.local) : "");
  if (!declaration) return make.block(...specifiers.map((one) => exportTo(nameOf(one.exported), valueIn(one), make)));
  const declared = declaration.type === "VariableDeclaration" ? declaration.declarations : [declaration];
  const names = declared.map(nameOf).filter(Boolean);
  return make.block(lower(declaration), ...names.map((name) => exportTo(name, make.name(name), make)));
}

function lower(node: Babel.Node): Syntax {
  const make = at(node);
  switch (node.type) {
    case "StringLiteral":
    case "NumericLiteral":
    case "BooleanLiteral":
      return make.value(node.value);
    case "NullLiteral":
      return make.value(null);
    case "RegExpLiteral":
      return make.make({ kind: "pattern", source: node.pattern });
    case "TemplateLiteral": {
      const values = lowerAll(node.expressions);
      return make.text(
        node.quasis.flatMap(({ value }, index) => [make.value(value.cooked), ...values.slice(index, index + 1)]),
      );
    }
    case "TaggedTemplateExpression":
      return make.call(lower(node.tag), lower(node.quasi));
    case "Identifier":
      return node.name === "undefined" ? make.value() : make.name(node.name);
    case "ThisExpression":
      return make.name("this");
    case "Super":
      return make.name("super");
    case "ArrayExpression":
    case "ArrayPattern":
      return make.list(node.elements.map((one) => orNothing(one, make)));
    case "ObjectExpression":
    case "ObjectPattern":
      return lowerObject(node, make);
    case "SpreadElement":
    case "RestElement":
      return make.spread(lower(node.argument));
    case "AssignmentPattern":
      return make.withDefault(lower(node.left), lower(node.right));
    case "TSParameterProperty":
      return lower(node.parameter);
    case "MemberExpression":
    case "OptionalMemberExpression":
      return make.member(lower(node.object), keyOf(node.property, node.computed));
    case "CallExpression":
    case "OptionalCallExpression":
      return lowerCall(node, make);
    case "NewExpression":
      return make.operator("??", lowerCall(node, make), make.unknown());
    case "FunctionExpression":
    case "ArrowFunctionExpression":
      return lowerFunction(node, make);
    case "FunctionDeclaration":
      return make.declare(nameOf(node), lowerFunction(node, make));
    case "ClassExpression":
      return lowerClass(node, make);
    case "ClassDeclaration":
      return make.declare(nameOf(node), lowerClass(node, make));
    case "TSEnumDeclaration": {
      const entries = node.members.map(({ id, initializer }, index) => ({
        key: make.value(nameOf(id)),
        value: initializer ? lower(initializer) : make.value(index),
      }));
      return make.declare(nameOf(node), make.map(entries));
    }
    case "VariableDeclaration":
      return make.block(
        ...node.declarations.map(({ id, init }) => make.declare(lower(id), orNothing(init, make), reachOf(node))),
      );
    case "AssignmentExpression": {
      const [sign, value] = [node.operator.slice(0, -1), lower(node.right)];
      return make.assign(lower(node.left), sign ? combine(sign, lower(node.left), value, make) : value);
    }
    case "UpdateExpression": {
      const next = make.operator(node.operator === "++" ? "sum" : "-", lower(node.argument), make.value(1));
      return make.step(make.assign(lower(node.argument), next), node.operator.charAt(0), node.prefix);
    }
    case "BinaryExpression":
    case "LogicalExpression":
      return combine(node.operator, lower(node.left), lower(node.right), make);
    case "UnaryExpression":
      return lowerUnary(node, make);
    case "IfStatement":
    case "ConditionalExpression":
      return make.when(lower(node.test), lower(node.consequent), orNothing(node.alternate, make));
    case "SwitchStatement": {
      const cases = node.cases.map((arm) => ({
        tests: arm.test ? [lower(arm.test)] : [],
        body: lowerAll(arm.consequent),
      }));
      return make.switch(lower(node.discriminant), cases, "same");
    }
    case "ForOfStatement":
    case "ForInStatement":
      return lowerEach(node, make);
    case "ForStatement":
    case "WhileStatement":
    case "DoWhileStatement":
      return lowerLoop(node, make);
    // It gives nothing, so a builder that its last statement makes is dropped too.
    case "BlockStatement":
      return scoped([...hoisted(node.body), make.value()], make);
    case "SequenceExpression":
      return make.block(...lowerAll(node.expressions));
    case "ExpressionStatement":
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSNonNullExpression":
    case "TSTypeAssertion":
    case "TSInstantiationExpression":
      return lower(node.expression);
    case "ReturnStatement":
      return make.exit("return", orNothing(node.argument, make));
    case "ThrowStatement":
      return make.exit("throw");
    case "BreakStatement":
    case "ContinueStatement": {
      const exit = make.exit(node.type === "BreakStatement" ? "break" : "continue");
      return node.label ? make.block(make.jump(), exit) : exit;
    }
    case "TryStatement":
      return lowerTry(node, make);
    case "AwaitExpression":
      return awaited(lower(node.argument), make);
    // A runner of coroutines awaits what is yielded.
    case "YieldExpression": {
      const value = orNothing(node.argument, make);
      return make.yield(node.delegate ? value : make.list([awaited(value, make)]));
    }
    case "ImportDeclaration":
      return lowerImport(node, make);
    case "ExportNamedDeclaration":
      return lowerExport(node, make);
    case "ExportDefaultDeclaration":
      return exportTo("default", lower(node.declaration), make);
    case "ExportAllDeclaration":
      return make.call(
        make.member(make.name("Object"), "assign"),
        make.name("exports"),
        make.import(node.source.value),
      );
    case "TSExportAssignment":
      return make.assign(make.member(make.name("module"), "exports"), lower(node.expression));
    case "TSInterfaceDeclaration":
    case "TSTypeAliasDeclaration":
    case "TSDeclareFunction":
    case "EmptyStatement":
      return make.block();
    case "Program": {
      const module = make.map([{ key: make.value("exports"), value: make.declare("exports", make.map()) }]);
      return make.block(make.declare("module", module), ...hoisted(node.body));
    }
    default:
      return make.unknown(...lowerAll(childrenOf<Babel.Node>(node, "type")));
  }
}

const PARSING: ParserOptions = {
  sourceType: "unambiguous",
  allowReturnOutsideFunction: true,
  attachComment: false,
};

const PLUGINS: ParserPlugin[] = [
  "typescript",
  "decoratorAutoAccessors",
  "deprecatedImportAssert",
  "deferredImportEvaluation",
];

/** Only the old decorators may stand on a parameter, and only the new ones after `export`. */
function parseProgram(text: string): Babel.Program {
  const decorators = /\bexport\s+(default\s+)?@/.test(text) ? "decorators" : "decorators-legacy";
  return parse(text, { ...PARSING, plugins: [...PLUGINS, decorators] }).program;
}

const EXTENSIONS = ["ts", "js", "mts", "mjs", "cts", "cjs"];

/** JavaScript and TypeScript, as ES modules or CommonJS. */
/** The sources of a package such as `@shop/tables` that stands in the same repository, in a folder of its name. */
async function findWorkspace(specifier: string, from: string, tree: Tree): Promise<string[]> {
  const name = /^@[\w-]+\/([\w-]+)$/.exec(specifier)?.[1];
  const homes = name
    ? foldersAbove(from).flatMap((folder) => ["", "packages", "libs"].map((kind) => join(folder, kind, name)))
    : [];
  for (const home of homes.filter((one) => tree.kind(join(one, "package.json"))))
    if (new RegExp(`"name"\\s*:\\s*"${specifier}"`).test(await readText(tree, join(home, "package.json"))))
      return [join(home, "src"), join(home, "index")];
  return [];
}

export const javascript: Language = {
  // Nested generics make the parser try each reading, which may take for ever.
  parse: (text) => lower(withDeadline(LIMITS.codeParseMilliseconds, () => parseProgram(text))),
  library: JAVASCRIPT,
  textOf: String,
  hasObjectLiterals: true,
  hasLength: true,
  isFalse: (value) => !value,
  hasBlockScopes: true,
  async locate(specifier, path, tree) {
    const stem = specifier.replace(/\.[cm]?[jt]s$/, "");
    // An alias such as `@/db` or `src/db` usually starts at a folder above, or at its `src`.
    const aliasless = stem.replace(/^[@~#](src|app)?\//, "");
    const bases = stem.startsWith(".")
      ? [join(dirname(path), stem)]
      : stem.includes("/")
        ? foldersAbove(path).flatMap((folder) => [join(folder, aliasless), join(folder, "src", aliasless)])
        : [];
    return [...(await findWorkspace(specifier, path, tree)), ...bases].flatMap((base) =>
      [base, `${base}/index`].flatMap((name) => EXTENSIONS.map((extension) => `${name}.${extension}`)),
    );
  },
  exported: (variables) => findMember(variables.get("module"), "exports"),
};

/** What a migration's file exports, by name or else as its default. */
export function exportsOf(evaluator: Evaluator, name: string): Value {
  const exported = javascript.exported(evaluator.load(evaluator.main).variables, "");
  const own = findMember(exported, name) === undefined ? defaultExport(exported) : exported;
  return own instanceof ClassValue ? evaluator.calls.construct(own) : own;
}

/** One of each class that a file exports and that has an `up`. Its own base classes are left out. */
export function exportedMigrations(evaluator: Evaluator): ObjectValue[] {
  const exported = javascript.exported(evaluator.load(evaluator.main).variables, "");
  const classes = classesWith(exported instanceof Dict ? exported.values() : [exported], "up");
  if (classes.length === 0) throw new NotKnown("it exports no class with an `up`");
  return classes
    .filter((type) => !classes.some((other) => other.parents.includes(type)))
    .map((type) => evaluator.calls.construct(type));
}
