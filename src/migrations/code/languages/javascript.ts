import { parse } from "@babel/parser";
import { withDeadline } from "../../../base/deadline.js";
import { LIMITS } from "../../../base/limits.js";
import { bare } from "../../../base/source.js";
import { dirname, foldersAbove, join } from "../../../repo/paths.js";
import { textOfSql } from "../../sending/sender.js";
import { literalSql, tableSql } from "../../sending/specs.js";
import { emptyCall } from "../call.js";
import type { Evaluator } from "../evaluator.js";
import { classesWith } from "../framework.js";
import { defaultExport, JAVASCRIPT } from "../library/javascript.js";
import { findMember } from "../members.js";
import { FIELDS } from "../scope.js";
import { Builder, descendants, isFunction, type Syntax } from "../syntax.js";
import {
  aliased,
  ClassValue,
  Dict,
  type Instance,
  isNothing,
  joinText,
  NotKnown,
  UNKNOWN,
  Unknown,
  type Value,
} from "../values.js";
import { childrenOf, type ForeignNode, type Language, type Lowering } from "./language.js";

const lowerAll = (nodes: ForeignNode[]): Syntax[] => nodes.map(lower);
const orNothing = (node: ForeignNode, make: Builder): Syntax => (node ? lower(node) : make.value());
const nameOf = (node: ForeignNode): string => node.name ?? node.id?.name ?? String(node.value);
const keyOf = ({ key, computed }: ForeignNode): Syntax =>
  computed ? lower(key) : new Builder(bare(key)).value(nameOf(key));
const exportTo = (name: string, value: Syntax, make: Builder): Syntax =>
  make.assign(make.member(make.name("exports"), name), value);

/** Functions exist from the start of their block, and a list of exports counts at its end. */
function hoisted(statements: ForeignNode[]): Syntax[] {
  const rank = (node: ForeignNode): number =>
    (node.declaration ?? node).type === "FunctionDeclaration"
      ? 0
      : node.type === "ExportNamedDeclaration" && !node.declaration
        ? 2
        : 1;
  return lowerAll(statements.toSorted((one, other) => rank(one) - rank(other)));
}

const ofThis = (name: string, make: Builder): Syntax => make.member(make.name("this"), name);

const lowerFunction: Lowering = (node, make) => {
  const properties = node.params.flatMap(({ type, parameter }: ForeignNode) =>
    type === "TSParameterProperty" ? nameOf(parameter.left ?? parameter) : [],
  );
  const fields = properties.map((name: string) => make.assign(ofThis(name, make), make.name(name)));
  const own =
    node.body.type === "BlockStatement" ? make.block(...fields, lower(node.body), make.value()) : lower(node.body);
  // An async function awaits what it returns.
  const result = (): Syntax => make.call(make.make({ kind: "function", parameters: [], body: own, role: "plain" }));
  const body = node.generator ? make.generator(own) : node.async ? make.make({ kind: "await", value: result() }) : own;
  const role = node.type === "ArrowFunctionExpression" ? "plain" : node.kind === "get" ? "getter" : "method";
  return make.make({ kind: "function", parameters: lowerAll(node.params), body, role, isGenerator: node.generator });
};

const lowerClass: Lowering = (node, make) => {
  const members: Syntax[] = [];
  const fields: Syntax[] = [];
  for (const member of node.body.body) {
    const own = new Builder(bare(member));
    if (member.type === "StaticBlock") members.push(...lowerAll(member.body));
    else if (member.computed || member.kind === "set") members.push(own.make({ kind: "jump" }));
    else if (member.body) members.push(own.declare(`.${nameOf(member.key)}`, lowerFunction(member, own)));
    else if (member.value) {
      const value = lower(member.value);
      // The class tells which functions its instances have.
      if (member.static || isFunction(value)) members.push(own.declare(`.${nameOf(member.key)}`, value));
      if (!member.static) fields.push(own.assign(ofThis(nameOf(member.key), own), value));
    }
  }
  const setFields = make.make({ kind: "function", parameters: [], body: make.block(...fields), role: "method" });
  return make.make({
    kind: "class",
    name: node.id?.name ?? "",
    parents: node.superClass ? [lower(node.superClass)] : [],
    body: make.block(...members, ...(fields.length > 0 ? [make.declare(`.${FIELDS}`, setFields)] : [])),
  });
};

/** The signs whose meaning is worked out. */
const OPERATORS = aliased({ "+": "add", "===": "same", "==": "loosely equal", "<<": "append" });
const PLAIN_OPERATORS = /^(&&|\|\||\?\?|[-*/]|\*\*|[<>]=?)$/;

function combine(sign: string, left: Syntax, right: Syntax, make: Builder): Syntax {
  if (/^!==?$/.test(sign)) return make.operator("!", combine(`=${sign.slice(1)}`, left, right, make));
  if (sign === "in") return make.call(make.member(make.name("Object"), "hasOwn"), right, left);
  return make.operator(OPERATORS[sign] ?? (PLAIN_OPERATORS.test(sign) ? sign : ""), left, right);
}

const lowerUnary: Lowering = ({ operator, argument }, make) => {
  if (operator === "delete") return make.unknown(lower(argument.object ?? argument));
  if (operator === "void") return make.block(lower(argument), make.value());
  return operator === "-"
    ? make.operator("-", make.value(0), lower(argument))
    : make.operator(operator === "!" ? "!" : "", lower(argument));
};

/** Each round of a `for (let …)` has variables of its own, which the functions that it makes keep. */
function withOwnVariables(init: ForeignNode, body: Syntax, make: Builder): Syntax {
  const assigned = descendants(body).flatMap((part) =>
    part.kind === "assign" && part.target.kind === "name" ? part.target.name : [],
  );
  const names: string[] = init?.kind === "let" ? init.declarations.flatMap(({ id }: ForeignNode) => id.name ?? []) : [];
  const copies = names.filter((name) => !assigned.includes(name)).map((name) => make.declare(name, make.name(name)));
  return make.make({ kind: "block", hasScope: true, body: [...copies, body] });
}

const leaving =
  (how: "break" | "continue"): Lowering =>
  ({ label }, make) =>
    label ? make.block(make.make({ kind: "jump" }), make.exit(how)) : make.exit(how);

const lowerCall: Lowering = ({ callee, arguments: args }, make) => {
  if ((callee.name === "require" || callee.type === "Import") && args[0]?.type === "StringLiteral")
    return make.make({ kind: "import", module: args[0].value });
  return make.call(
    callee.type === "Super" ? make.member(make.name("super"), "constructor") : lower(callee),
    ...lowerAll(args),
  );
};

const lowerLoop: Lowering = ({ type, left, right, body }, make) => {
  const target = lower(left.declarations?.[0].id ?? left);
  const declares = left.kind === "var" ? "in function" : left.kind !== undefined;
  return make.each(
    (value) => make.make({ kind: "assign", target, value, declares }),
    lower(right),
    lower(body),
    type === "ForInStatement" ? "keys" : "values",
  );
};

function importedBy(node: ForeignNode, specifier: ForeignNode, make: Builder): Syntax {
  const module = make.make({ kind: "import", module: node.source.value });
  if (/Namespace/.test(specifier.type)) return module;
  // A CommonJS file's default export is the whole of it.
  if (specifier.type === "ImportDefaultSpecifier") return make.call(make.name("#default"), module);
  return make.member(module, nameOf(specifier.imported ?? specifier.local));
}

const lowerExport: Lowering = (node, make) => {
  const { declaration, specifiers, source } = node;
  if (!declaration)
    return make.block(
      ...specifiers.map((one: ForeignNode) =>
        exportTo(nameOf(one.exported), source ? importedBy(node, one, make) : make.name(one.local.name), make),
      ),
    );
  const names: (string | undefined)[] = (declaration.declarations ?? [declaration]).map(
    ({ id }: ForeignNode) => id?.name,
  );
  return make.block(
    lower(declaration),
    ...names.flatMap((name) => (name ? exportTo(name, make.name(name), make) : [])),
  );
};

const lowerTemplate: Lowering = ({ quasis, expressions }, make) =>
  make.make({
    kind: "text",
    parts: quasis.flatMap((part: ForeignNode, index: number) => [
      make.value(part.value.cooked),
      ...lowerAll(expressions.slice(index, index + 1)),
    ]),
  });

const LOWERINGS = aliased<Lowering>({
  "StringLiteral NumericLiteral BooleanLiteral": ({ value }, make) => make.value(value),
  NullLiteral: (_, make) => make.value(null),
  RegExpLiteral: ({ pattern }, make) => make.make({ kind: "pattern", source: pattern }),
  TemplateLiteral: lowerTemplate,
  NewExpression: (node, make) => make.operator("??", lowerCall(node, make), make.unknown()),
  TaggedTemplateExpression: ({ tag, quasi }, make) => make.call(lower(tag), lower(quasi)),
  Identifier: ({ name }, make) => (name === "undefined" ? make.value() : make.name(name)),
  ThisExpression: (_, make) => make.name("this"),
  Super: (_, make) => make.name("super"),
  "ArrayExpression ArrayPattern": ({ elements }, make) =>
    make.list(elements.map((one: ForeignNode) => orNothing(one, make))),
  "ObjectExpression ObjectPattern": ({ properties }, make) =>
    make.make({
      kind: "map",
      entries: properties.map((one: ForeignNode) =>
        one.argument
          ? { key: undefined, value: lower(one.argument) }
          : { key: keyOf(one), value: one.body ? lowerFunction(one, make) : lower(one.value) },
      ),
    }),
  "SpreadElement RestElement": ({ argument }, make) => make.spread(lower(argument)),
  AssignmentPattern: ({ left, right }, make) => make.withDefault(lower(left), lower(right)),
  TSParameterProperty: ({ parameter }) => lower(parameter),
  "MemberExpression OptionalMemberExpression": ({ object, property, computed }, make) =>
    make.member(lower(object), keyOf({ key: property, computed })),
  "CallExpression OptionalCallExpression": lowerCall,
  "FunctionExpression ArrowFunctionExpression": lowerFunction,
  FunctionDeclaration: (node, make) => make.declare(node.id?.name ?? "", lowerFunction(node, make)),
  ClassExpression: lowerClass,
  ClassDeclaration: (node, make) => make.declare(node.id?.name ?? "", lowerClass(node, make)),
  TSEnumDeclaration: ({ id, members }, make) =>
    make.declare(
      id.name,
      make.make({
        kind: "map",
        entries: members.map((one: ForeignNode, index: number) => ({
          key: make.value(nameOf(one.id)),
          value: one.initializer ? lower(one.initializer) : make.value(index),
        })),
      }),
    ),
  VariableDeclaration: ({ declarations, kind }, make) =>
    make.block(
      ...declarations.map(({ id, init }: ForeignNode) =>
        make.make({
          kind: "assign",
          target: lower(id),
          value: orNothing(init, make),
          declares: kind === "var" ? "in function" : true,
        }),
      ),
    ),
  AssignmentExpression: ({ left, operator, right }, make) =>
    make.assign(
      lower(left),
      operator === "=" ? lower(right) : combine(operator.slice(0, -1), lower(left), lower(right), make),
    ),
  UpdateExpression: ({ argument, operator: [sign], prefix }, make) =>
    make.step(
      make.assign(lower(argument), make.operator(sign === "+" ? "sum" : "-", lower(argument), make.value(1))),
      sign,
      prefix,
    ),
  "BinaryExpression LogicalExpression": ({ operator, left, right }, make) =>
    combine(operator, lower(left), lower(right), make),
  UnaryExpression: lowerUnary,
  "IfStatement ConditionalExpression": ({ test, consequent, alternate }, make) =>
    make.when(lower(test), lower(consequent), orNothing(alternate, make)),
  SwitchStatement: ({ discriminant, cases }, make) =>
    make.switch(
      lower(discriminant),
      cases.map(({ test, consequent }: ForeignNode) => ({
        tests: test ? [lower(test)] : [],
        body: lowerAll(consequent),
      })),
      "same",
    ),
  "ForOfStatement ForInStatement": lowerLoop,
  "ForStatement WhileStatement DoWhileStatement": ({ type, init, test, update, body }, make) =>
    make.make({
      kind: "block",
      hasScope: true,
      body: [
        orNothing(init, make),
        make.make({
          kind: "while",
          test: test ? lower(test) : make.value(true),
          startsWithBody: type === "DoWhileStatement",
          body: withOwnVariables(init, lower(body), make),
          step: orNothing(update, make),
        }),
      ],
    }),
  // It gives nothing, so a builder that its last statement makes is dropped too.
  BlockStatement: ({ body }, make) =>
    make.make({ kind: "block", body: [...hoisted(body), make.value()], hasScope: true }),
  SequenceExpression: ({ expressions }, make) => make.block(...lowerAll(expressions)),
  "ExpressionStatement TSAsExpression TSSatisfiesExpression TSNonNullExpression TSTypeAssertion TSInstantiationExpression":
    ({ expression }) => lower(expression),
  ReturnStatement: ({ argument }, make) => make.exit("return", orNothing(argument, make)),
  ThrowStatement: (_, make) => make.exit("throw"),
  BreakStatement: leaving("break"),
  ContinueStatement: leaving("continue"),
  TryStatement: ({ block, handler, finalizer }, make) =>
    make.make({
      kind: "try",
      body: lower(block),
      handlers: handler
        ? [
            make.make({
              kind: "block",
              hasScope: true,
              body: [make.declare(handler.param ? lower(handler.param) : "", make.unknown()), lower(handler.body)],
            }),
          ]
        : [],
      last: orNothing(finalizer, make),
    }),
  AwaitExpression: ({ argument }, make) => make.make({ kind: "await", value: lower(argument) }),
  // A runner of coroutines awaits what is yielded.
  YieldExpression: ({ argument, delegate }, make) =>
    make.yield(
      delegate ? lower(argument) : make.list([make.make({ kind: "await", value: orNothing(argument, make) })]),
    ),
  ImportDeclaration: (node, make) =>
    make.block(
      ...(node.specifiers.length === 0 ? [make.make({ kind: "import", module: node.source.value })] : []),
      ...(node.importKind === "type" ? [] : node.specifiers).map((one: ForeignNode) =>
        make.declare(one.local.name, importedBy(node, one, make)),
      ),
    ),
  ExportNamedDeclaration: lowerExport,
  ExportDefaultDeclaration: ({ declaration }, make) => exportTo("default", lower(declaration), make),
  ExportAllDeclaration: ({ source }, make) =>
    make.call(
      make.member(make.name("Object"), "assign"),
      make.name("exports"),
      make.make({ kind: "import", module: source.value }),
    ),
  TSExportAssignment: ({ expression }, make) =>
    make.assign(make.member(make.name("module"), "exports"), lower(expression)),
  "TSInterfaceDeclaration TSTypeAliasDeclaration TSDeclareFunction EmptyStatement": (_, make) => make.block(),
  Program: ({ body }, make) => {
    const exported = make.declare("exports", make.make({ kind: "map", entries: [] }));
    return make.block(
      make.declare("module", make.make({ kind: "map", entries: [{ key: make.value("exports"), value: exported }] })),
      ...hoisted(body),
    );
  },
});

function lower(node: ForeignNode): Syntax {
  const make = new Builder(bare(node));
  return (
    LOWERINGS[node.type]?.(node, make) ??
    make.unknown(...lowerAll(childrenOf(node, (value) => typeof value.type === "string")))
  );
}

const EXTENSIONS = ["ts", "js", "mts", "mjs", "cts", "cjs"];

/** JavaScript and TypeScript, as ES modules or CommonJS. */
export const javascript: Language = {
  parse: (text) =>
    lower(
      // Nested generics make the parser try each reading, which may take for ever.
      withDeadline(LIMITS.codeParseMilliseconds, () =>
        parse(text, {
          sourceType: "unambiguous",
          allowReturnOutsideFunction: true,
          attachComment: false,
          plugins: ["typescript", "decorators-legacy"],
        }),
      ).program,
    ),
  library: JAVASCRIPT,
  textOf: String,
  hasObjectLiterals: true,
  hasLength: true,
  isFalse: (value) => !value,
  hasBlockScopes: true,
  locate(specifier, path) {
    const stem = specifier.replace(/\.[cm]?[jt]s$/, "");
    // An alias such as `@/db` or `src/db` usually starts at a folder above, or at its `src`.
    const aliasless = stem.replace(/^[@~#](src|app)?\//, "");
    const bases = stem.startsWith(".")
      ? [join(dirname(path), stem)]
      : stem.includes("/")
        ? foldersAbove(path).flatMap((folder) => [join(folder, aliasless), join(folder, "src", aliasless)])
        : [];
    return bases.flatMap((base) =>
      [base, `${base}/index`].flatMap((name) => EXTENSIONS.map((extension) => `${name}.${extension}`)),
    );
  },
  exported: (variables) => findMember(variables.get("module"), "exports"),
};

/** What a migration's file exports, by name or else as its default. */
export function exportsOf(evaluator: Evaluator, name: string): Value {
  const exported = javascript.exported(evaluator.load(evaluator.main).variables, "");
  const own = findMember(exported, name) === undefined ? defaultExport(exported) : exported;
  return own instanceof ClassValue ? evaluator.calls.construct(own, emptyCall(evaluator)) : own;
}

/** Puts values in the places of `?`, `??`, `:name` and `:name:`. */
export function withBindings(sql: Value, bindings: Value): Value {
  if (isNothing(bindings)) return sql;
  const rest = Array.isArray(bindings)
    ? [...bindings]
    : bindings instanceof Dict || bindings instanceof Unknown
      ? []
      : [bindings];
  const fill = (mark: string): Value => {
    const name = mark.replaceAll(":", "");
    if (mark.startsWith(":") && !(bindings instanceof Dict && bindings.has(name))) return mark;
    const value = bindings instanceof Dict ? bindings.get(name) : rest.shift();
    return /\?\?|:$/.test(mark)
      ? typeof value === "string"
        ? tableSql(value)
        : UNKNOWN
      : (literalSql(value) ?? UNKNOWN);
  };
  return joinText(
    textOfSql(sql)
      .split(/(\?\??|:\w+:?)/)
      .map((part, index) => (index % 2 ? fill(part) : part)),
  );
}

/** One of each class that a file exports and that has an `up`. Its own base classes are left out. */
export function exportedMigrations(evaluator: Evaluator): Instance[] {
  const exported = javascript.exported(evaluator.load(evaluator.main).variables, "");
  const classes = classesWith(exported instanceof Dict ? exported.values() : [exported], "up");
  if (classes.length === 0) throw new NotKnown("it exports no class with an `up`");
  return classes
    .filter((type) => !classes.some((other) => other.parents.includes(type)))
    .map((type) => evaluator.calls.construct(type, emptyCall(evaluator)));
}
