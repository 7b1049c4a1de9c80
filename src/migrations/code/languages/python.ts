import { parser } from "@lezer/python";
import { alike, byName } from "../../../base/collections.js";
import { bare, Source, type Span } from "../../../base/source.js";
import { foldersAbove, join } from "../../../repo/paths.js";
import { PYTHON } from "../library/python.js";
import { Builder, descendants, isFunction, type MapEntry, type Syntax, yields } from "../syntax.js";
import { isEmptyOrFalse, type Language, lowerNumber, signs } from "./language.js";

/** A node of Lezer's tree, which keeps every token. */
interface Part extends Span {
  kind: string;
  text: string;
  parts: Part[];
}

type PartLowering = (part: Part, make: Builder) => Syntax;

function readTree(text: string): Part {
  const open: Part[] = [{ kind: "", text: "", start: 0, end: 0, parts: [] }];
  parser.parse(text).iterate({
    enter({ name, from, to, type }) {
      // Lezer wants a value after `yield`, and Python does not.
      const isBareYield = type.isError && from === to && open.at(-1)?.parts.at(-1)?.kind === "yield";
      if (type.isError && !isBareYield)
        throw new SyntaxError(`unexpected text on line ${new Source("", text).lineAt(from)}`);
      const part = { kind: name, text: text.slice(from, to), start: from, end: to, parts: [] };
      if (name !== "Comment" && name !== "TypeDef" && !isBareYield) open.at(-1)?.parts.push(part);
      open.push(part);
    },
    leave: () => void open.pop(),
  });
  return open[0]?.parts[0] as Part;
}

/** The stretches between separators, each with the separator that stands before it. */
function split(parts: readonly Part[], separator: RegExp): { after: string; parts: Part[] }[] {
  const groups = [{ after: "", parts: [] as Part[] }];
  for (const part of parts)
    if (separator.test(part.kind)) groups.push({ after: part.text, parts: [] });
    else groups.at(-1)?.parts.push(part);
  return groups.filter(({ after, parts }) => parts.length > 0 || /\w/.test(after));
}

const items = (parts: readonly Part[]): Part[][] => split(parts, /^,$/).map((group) => group.parts);
const inside = ({ parts }: Part): Part[] => parts.slice(1, -1);
const last = (parts: readonly Part[]): Syntax => lower(parts.at(-1) as Part);
const item = (parts: Part[], make: Builder): Syntax =>
  parts[0]?.text === "*" ? make.spread(last(parts)) : last(parts);
const mapEntry = (parts: Part[]): MapEntry => ({
  key: parts.length === 3 ? last(parts.slice(0, 1)) : undefined,
  value: last(parts),
});
/** Lezer's names for tokens are in lower case, or signs. */
const lowerNodes = ({ parts }: Part): Syntax[] => parts.filter(({ kind }) => /^[A-Z]/.test(kind)).map(lower);

/** One expression, or several with commas between them. */
const tuple = (parts: readonly Part[], make: Builder): Syntax =>
  parts.some(({ kind }) => kind === ",")
    ? make.list(items(parts).map((one) => item(one, make)))
    : parts.length > 0
      ? last(parts)
      : make.value(null);

const ESCAPES: Record<string, string> = {
  n: "\n",
  t: "\t",
  r: "\r",
  "\n": "",
  "\r\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
};

/** Such an escape is not worked out. */
const CODED_CHARACTER = /\\[0-7xuUN]\w*/;

const lowerString: PartLowering = ({ text, start, parts }, make) => {
  const [opening = "", prefix = "", quote = ""] = /^(\w*)('''|"""|'|")/.exec(text) ?? [];
  const literal = (from: number, to: number): Syntax => {
    const written = /f/i.test(prefix) ? text.slice(from, to).replace(/([{}])\1/g, "$1") : text.slice(from, to);
    if (/r/i.test(prefix)) return make.value(written);
    if (!CODED_CHARACTER.test(written.replaceAll("\\\\", "")))
      return make.value(written.replace(/\\(\r\n|.)/gs, (whole, escaped: string) => ESCAPES[escaped] ?? whole));
    const known = written.split(CODED_CHARACTER).map((part) => make.value(part));
    return make.text(known.flatMap((part) => [part, make.unknown()]).slice(0, -1));
  };
  const pieces: Syntax[] = [];
  let at = opening.length;
  for (const field of parts.filter(({ kind }) => kind === "FormatReplacement")) {
    pieces.push(literal(at, field.start - start), field.parts.length === 3 ? last(inside(field)) : make.unknown());
    at = field.end - start;
  }
  const rest = literal(at, text.length - quote.length);
  return pieces.length > 0 ? make.text([...pieces, rest]) : rest;
};

/** `value for target in items if test`, as loops that give their values. */
function comprehension(parts: readonly Part[], make: Builder): Syntax {
  const [first, ...clauses] = split(parts, /^(for|if)$/);
  const given = first?.parts ?? [];
  const value = given.length === 3 ? make.list([last(given.slice(0, 1)), last(given)]) : last(given);
  const loops = clauses.reduceRight((body, { after, parts: own }, index) => {
    if (after === "if") return make.when(last(own), body, make.exit("continue"));
    const [target, source] = split(own, /^in$/);
    const each = { target: tuple(target?.parts ?? [], make), items: tuple(source?.parts ?? [], make), body };
    const loop = make.make({ kind: "each", ...each, takes: "keys" });
    const isOuter = clauses.slice(index + 1).some((clause) => clause.after === "for");
    return isOuter ? make.call(make.name("#flatten"), loop) : loop;
  }, value);
  return make.call(make.function(loops));
}

function namedValue(parts: readonly Part[]): Syntax {
  const [name, , value] = parts;
  return value?.kind === "Number" && name?.text.endsWith("default")
    ? lowerNumber(value.text, new Builder(bare(value)), true)
    : last(parts);
}

function lowerArguments(list: Part, make: Builder): { args: Syntax[]; named: MapEntry[] } {
  if (list.parts.some(({ kind }) => kind === "for")) return { args: [comprehension(inside(list), make)], named: [] };
  const all = items(inside(list));
  const isNamed = ([first, second]: Part[]): boolean => first?.text === "**" || second?.kind === "AssignOp";
  return {
    args: all.filter((parts) => !isNamed(parts)).map((parts) => item(parts, make)),
    named: all
      .filter(isNamed)
      .map((parts) => ({ key: parts.length === 3 ? make.value(parts[0]?.text) : undefined, value: namedValue(parts) })),
  };
}

/** A default is worked out when its function is defined. */
function lowerFunction(
  list: readonly Part[],
  own: Syntax,
  role: "plain" | "method" | "getter",
  make: Builder,
  takesSelf = false,
): Syntax {
  const all = items(list).filter((parts) => parts.some(({ kind }) => kind === "VariableName"));
  const self = role === "plain" ? undefined : all.shift();
  const defaults: [string, Syntax][] = [];
  const withDefault = (parts: Part[]): Syntax => {
    const [name, value] = [`default of ${parts[0]?.text}`, last(parts)];
    if (value.kind !== "value") defaults.push([name, value]);
    return make.withDefault(last(parts.slice(0, 1)), value.kind === "value" ? value : make.name(name));
  };
  const parameters = all
    .filter(([first]) => first?.text !== "**")
    .map((parts) => (parts.length === 3 ? withDefault(parts) : item(parts, make)));
  const body = yields(own) ? make.generator(own) : own;
  return make.capturing(
    defaults,
    make.make({
      kind: "function",
      parameters,
      namedRest: all.find(([first]) => first?.text === "**")?.[1]?.text,
      body: self ? make.block(make.declare(last(self), make.name("this")), body) : body,
      role,
      takesSelf,
      isGenerator: yields(own),
    }),
  );
}

const child = ({ parts }: Part, kind: string): Part | undefined => parts.find((part) => part.kind === kind);

/** The names that a function's `global` and `nonlocal` statements give. */
const outerNamesIn = ({ kind, parts }: Part): string[] =>
  kind === "ScopeStatement"
    ? parts.map(({ text }) => text)
    : parts.filter((part) => part.kind !== "FunctionDefinition").flatMap(outerNamesIn);

/** Decorators that leave what a function does as it is. */
const TRANSPARENT =
  /\b(atomic|contextmanager|staticmethod|classmethod|(cached_)?property|wraps|(lru_)?cache|override|abstractmethod|dataclass|deconstructible)\b/;

function decorated(value: Syntax, statement: Part, make: Builder): Syntax {
  const decorators = statement.parts.filter(({ kind, text }) => kind === "Decorator" && !TRANSPARENT.test(text));
  return decorators.reduceRight((inner, decorator) => {
    const [first, ...members] = decorator.parts.filter(({ kind }) => kind === "VariableName");
    const named = members.reduce((object, { text }) => make.member(object, text), make.name(first?.text ?? ""));
    const list = child(decorator, "ArgList");
    return make.call(list ? make.make({ kind: "call", callee: named, ...lowerArguments(list, make) }) : named, inner);
  }, value);
}

/** `statement` is the definition, or that with its decorators. */
function defineFunction(statement: Part, isInClass: boolean, make: Builder): Syntax {
  const part = child(statement, "FunctionDefinition") ?? statement;
  const name = child(part, "VariableName")?.text.replace("__init__", "constructor") ?? "";
  const head = statement.text.slice(0, part.start - statement.start);
  const isGetter = /@\w*\.?(cached_)?property\b/.test(head);
  const role = !isInClass || head.includes("@staticmethod") ? "plain" : isGetter ? "getter" : "method";
  const body = make.block(last(part.parts), make.value(null));
  const outer = /\b(global|nonlocal)\b/.test(part.text) ? outerNamesIn(part) : [];
  const isOuter = (node: Syntax): boolean => node.kind === "name" && outer.includes(node.name);
  for (const node of outer.length > 0 ? descendants(body, isFunction) : [])
    if (node.kind === "assign" && descendants(node.target).some(isOuter)) node.declares = false;
  const takesSelf = role === "method" && !head.includes("@classmethod");
  const own = lowerFunction(inside(child(part, "ParamList") as Part), body, role, make, takesSelf);
  return make.declare(role === "plain" ? name : `.${name}`, decorated(own, statement, make));
}

function defineClass(statement: Part, make: Builder): Syntax {
  const part = child(statement, "ClassDefinition") ?? statement;
  const name = child(part, "VariableName")?.text ?? "";
  const bases = child(part, "ArgList");
  const members = (child(part, "Body")?.parts.slice(1) ?? []).map((member) =>
    member.kind === "FunctionDefinition" ||
    (member.kind === "DecoratedStatement" && child(member, "FunctionDefinition"))
      ? defineFunction(member, true, new Builder(bare(member)))
      : lower(member),
  );
  const parents = bases ? lowerArguments(bases, make).args : [];
  return make.declare(
    name,
    decorated(make.make({ kind: "class", name, parents, body: make.block(...members) }), statement, make),
  );
}

const lowerImport: PartLowering = ({ parts }, make) => {
  const [from, names] =
    parts[0]?.kind === "from" ? split(parts, /^(from|import)$/) : [undefined, { parts: parts.slice(1) }];
  const origin = from?.parts.map(({ text }) => text).join("");
  const lowered = items(names?.parts.filter(({ text }) => !/[()]/.test(text)) ?? []).map((one) => {
    const [name = "", alias] = split(one, /^as$/).map((group) => group.parts.map(({ text }) => text).join(""));
    const [root = ""] = name.split(".");
    if (origin === undefined)
      return make.block(make.import(name), make.declare(alias ?? root, make.import(alias ? name : root)));
    if (name === "*") return make.import(origin, true);
    // The name is a member of the module, or a module of its own.
    const member = make.member(make.import(origin), name);
    return make.block(make.import(`${origin}.${name}`), make.declare(alias ?? name, member));
  });
  return make.block(...lowered);
};

/** The signs whose meaning is worked out. */
const OPERATORS = signs({
  in: "in",
  and: "&&",
  or: "||",
  is: "same",
  "==": "equal",
  "+": "concatenate",
  "+=": "extend",
  "%": "format",
  "/": "join path",
});
const NEGATIONS: Record<string, string> = { "not in": "in", "is not": "is", "!=": "==" };

function combine(sign: string, left: Syntax, right: Syntax, make: Builder): Syntax {
  if (NEGATIONS[sign]) return make.not(combine(NEGATIONS[sign], left, right, make));
  if (sign === "<<") return make.operator("*", left, make.operator("**", make.value(2), right));
  return make.operator(OPERATORS[sign] ?? "other", left, right);
}

const compares = ({ kind, parts }: Part): boolean =>
  kind === "BinaryExpression" && /^(CompareOp|in|is|not)$/.test(parts[1]?.kind ?? "");

function binary(part: Part, make: Builder, lowerLeft = lower): Syntax {
  const { parts } = part;
  const sign = parts.slice(1, -1).map(({ text }) => text);
  // In `a < b < c`, the second sign compares `b`, and not the first one's result.
  const isChained = compares(part) && compares(parts[0] as Part);
  return combine(isChained ? "" : sign.join(" "), lowerLeft(parts[0] as Part), last(parts), make);
}

/** A sign other than `+=` may change a set or a list in place, in a way that is not followed. */
const lowerUpdate: PartLowering = ({ parts }, make) => {
  const [target, sign = "", value] = [last(parts.slice(0, 1)), parts[1]?.text, tuple(parts.slice(2), make)];
  const result = combine(sign === "+=" ? sign : sign.slice(0, -1), target, value, make);
  return make.declare(target, sign === "+=" ? result : make.block(make.unknown(target), result));
};

const namesIn = ({ kind, text, parts }: Part): string[] => (kind === "VariableName" ? [text] : parts.flatMap(namesIn));

/** An arm of literals is tested. Any other may be taken, and what it captures is not known. */
const lowerMatch: PartLowering = ({ parts }, make) => {
  const subject = make.name("matched value");
  const arms = (parts.at(-1)?.parts ?? []).filter(({ kind }) => kind === "MatchClause");
  const chain = arms.reduceRight((otherwise, arm) => {
    const pattern = arm.parts.slice(1, -1).filter(({ kind }) => kind !== "Guard");
    const choices = pattern.flatMap((one) =>
      one.kind === "OrPattern" ? one.parts.filter(({ kind }) => kind !== "LogicOp") : one,
    );
    const isLiteral = ({ kind, parts: own }: Part): boolean => kind === "LiteralPattern" && own.length === 1;
    const tests = choices.map((one) => {
      if (isLiteral(one)) return make.operator("equal", subject, last(one.parts));
      return one.text === "_" && choices.length === 1 ? make.value(true) : make.unknown(subject);
    });
    const guard = child(arm, "Guard");
    const captures = pattern
      .filter(({ kind }) => kind !== "AttributePattern")
      .flatMap(namesIn)
      .map((name) => make.declare(name, make.unknown()));
    const matches = tests.reduce((left, right) => make.operator("||", left, right));
    const passes = guard ? last(guard.parts) : make.value(true);
    const test = make.block(...(guard ? captures : []), make.operator("&&", matches, passes));
    return make.when(test, make.block(...captures, last(arm.parts)), otherwise);
  }, make.value());
  return make.block(make.declare(subject, tuple(parts.slice(1, -1), make)), chain);
};

/** Lezer reads `not a and b` as `not (a and b)`, and Python as `(not a) and b`. */
function negate(part: Part, make: Builder): Syntax {
  const isLogical = part.kind === "BinaryExpression" && /^(and|or)$/.test(part.parts[1]?.kind ?? "");
  return isLogical ? binary(part, make, (left) => negate(left, make)) : make.not(lower(part));
}

const lowerMember: PartLowering = ({ parts }, make) => {
  const [object, key] = [parts[0], parts.at(-1)] as [Part, Part];
  if (key.kind !== "PropertyName")
    return make.index(
      lower(object),
      key.parts.length === 3 && key.parts[1]?.kind !== "Slice" ? last(inside(key)) : make.unknown(),
    );
  return make.member(
    /^super\([^()]*\)$/.test(object.text) ? make.name("super") : lower(object),
    new Builder(bare(key)).value(key.text.replace("__init__", "constructor")),
  );
};

const lowerTry: PartLowering = ({ parts }, make) => {
  const bodies = (keyword: RegExp): Syntax[] =>
    split(parts, /^(try|except|else|finally)$/).flatMap(({ after, parts: own }) =>
      keyword.test(after) ? last(own) : [],
    );
  return make.try(make.block(...bodies(/try|else/)), bodies(/except/), make.block(...bodies(/finally/)));
};

const lowerFor: PartLowering = ({ parts }, make) => {
  const [target, source, otherwise] = split(
    parts.filter(({ kind }) => kind !== "async"),
    /^(for|in|else)$/,
  ).map((group) => group.parts) as [Part[], Part[], Part[]?];
  const loop = make.each(
    (item) => make.declare(tuple(target, make), item),
    tuple(source.slice(0, -1), make),
    last(source),
    "keys",
  );
  return otherwise ? make.block(loop, make.unknown(last(otherwise))) : loop;
};

/** A generator expression, an iterator or a map's view, whose items are those of the time when it is read. */
const isLazy = ({ kind, parts }: Part): boolean =>
  kind === "ComprehensionExpression" ||
  (kind === "CallExpression" && /\.(keys|values|items)$|^(enumerate|reversed)$/.test(parts[0]?.text ?? ""));

const LOWERINGS = byName<PartLowering>({
  ...alike(["String", "FormatString"], lowerString),
  ContinuedString: ({ parts }, make) => make.text(parts.map(lower)),
  Number: ({ text }, make) => lowerNumber(text, make),
  Boolean: ({ text }, make) => make.value(text === "True"),
  None: (_, make) => make.value(null),
  VariableName: ({ text }, make) => make.name(text),
  ArrayExpression: (part, make) => make.list(items(inside(part)).map((one) => item(one, make))),
  ...alike(["TupleExpression", "SetExpression"], (part, make) => {
    const list = make.list(items(inside(part)).map((one) => item(one, make)));
    return part.kind === "SetExpression" ? make.call(make.name("set"), list) : Object.assign(list, { isFrozen: true });
  }),
  DictionaryComprehensionExpression: (part, make) => make.unknown(comprehension(inside(part), make)),
  DictionaryExpression: (part, make) => make.map(items(inside(part)).map(mapEntry)),
  ...alike(["ArrayComprehensionExpression", "SetComprehensionExpression", "ComprehensionExpression"], (part, make) =>
    comprehension(inside(part), make),
  ),
  ParenthesizedExpression: (part, make) => tuple(inside(part), make),
  MemberExpression: lowerMember,
  CallExpression: ({ parts }, make) =>
    make.make({ kind: "call", callee: last(parts.slice(0, 1)), ...lowerArguments(parts[1] as Part, make) }),
  BinaryExpression: binary,
  UnaryExpression: ({ parts }, make) =>
    parts[0]?.text === "not"
      ? negate(parts[1] as Part, make)
      : make.operator(parts[0]?.text === "-" ? "-" : "other", make.value(0), last(parts)),
  ConditionalExpression: ({ parts }, make) => make.when(last(parts.slice(0, 3)), last(parts.slice(0, 1)), last(parts)),
  LambdaExpression: (part, make) =>
    lowerFunction(child(part, "ParamList")?.parts ?? [], last(part.parts), "plain", make),
  AwaitExpression: ({ parts }) => last(parts),
  DecoratedStatement: (part, make) =>
    child(part, "ClassDefinition") ? defineClass(part, make) : defineFunction(part, false, make),
  FunctionDefinition: (part, make) => defineFunction(part, false, make),
  ClassDefinition: defineClass,
  ...alike(["YieldStatement", "YieldExpression"], ({ parts }, make) =>
    make.yield(parts[1]?.kind === "from" ? last(parts) : make.list([tuple(parts.slice(1), make)])),
  ),
  DeleteStatement: ({ parts }, make) =>
    make.unknown(
      ...items(parts.slice(1)).map(([one]) => lower((one?.kind === "MemberExpression" ? one.parts[0] : one) as Part)),
    ),
  MatchStatement: lowerMatch,
  ...alike(["AssignStatement", "NamedExpression"], ({ parts }, make) =>
    split(parts, /^AssignOp$/)
      .map((side) => (side.parts.some(isLazy) ? make.unknown(tuple(side.parts, make)) : tuple(side.parts, make)))
      .reduceRight((value, target) => make.declare(target, value)),
  ),
  UpdateStatement: lowerUpdate,
  ExpressionStatement: ({ parts }, make) =>
    parts.length === 1 && parts[0]?.kind === "String" ? make.block() : tuple(parts, make),
  ...alike(["Script", "Body", "StatementGroup"], (part, make) => make.block(...lowerNodes(part))),
  IfStatement: ({ parts }, make) =>
    split(parts, /^(if|elif|else)$/).reduceRight(
      (no, { after, parts: own }) => (after === "else" ? last(own) : make.when(last(own.slice(0, -1)), last(own), no)),
      make.value(),
    ),
  ForStatement: lowerFor,
  WhileStatement: ({ parts }, make) =>
    make.block(
      make.make({ kind: "while", test: last(parts.slice(0, 2)), body: last(parts.slice(0, 3)), step: make.value() }),
      make.unknown(...parts.slice(4).map(lower)),
    ),
  WithStatement: ({ parts }, make) => {
    const entered = items(parts.slice(0, -1).filter(({ kind }) => !/^(with|async|[()])$/.test(kind))).map((one) =>
      one.length === 3 ? make.declare(last(one), last(one.slice(0, 1))) : last(one),
    );
    const body = last(parts);
    const suppresses = parts.slice(0, -1).some(({ text }) => /\bsuppress\(/.test(text));
    return make.block(...entered, suppresses ? make.try(body, [make.block()]) : body);
  },
  TryStatement: lowerTry,
  ReturnStatement: ({ parts }, make) => make.exit("return", tuple(parts.slice(1), make)),
  RaiseStatement: (_, make) => make.exit("throw"),
  BreakStatement: (_, make) => make.exit("break"),
  ContinueStatement: (_, make) => make.exit("continue"),
  ...alike(["PassStatement", "ScopeStatement"], (_, make) => make.block()),
  ImportStatement: lowerImport,
});

function lower(part: Part): Syntax {
  const make = new Builder(bare(part));
  return LOWERINGS[part.kind]?.(part, make) ?? make.unknown(...lowerNodes(part));
}

export const python: Language = {
  // Lezer takes a carriage return for an error. A space in its place keeps every position.
  parse: (text) => lower(readTree(text.replace(/(\\?)\r\n/g, (_, slash) => (slash ? " \\\n" : " \n")))),
  library: PYTHON,
  textOf: (value) => (value === true ? "True" : value === false ? "False" : "None"),
  countsFromEnd: true,
  bindsMethods: true,
  isFalse: isEmptyOrFalse,
  hasPackages: true,
  seesOwnMethods: true,
  locate(specifier, path, tree) {
    const [dots = ""] = /^\.*/.exec(specifier) ?? [];
    const name = specifier.slice(dots.length).replaceAll(".", "/");
    // `from . import a` asks for `.` and `..a`, so a second dot may or may not go up.
    const roots = dots
      ? foldersAbove(path).slice(Math.max(0, dots.length - 2), dots.length)
      : foldersAbove(path)
          .filter((folder) => !tree.kind(join(folder, "__init__.py")))
          .flatMap((folder) => [folder, join(folder, "src")]);
    return roots.flatMap((root) => [`${join(root, name)}.py`, join(root, name, "__init__.py")]);
  },
  exported: (variables) => variables,
};
