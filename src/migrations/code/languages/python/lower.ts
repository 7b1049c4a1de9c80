import { alike, byName } from "../../../../base/collections.js";
import { bare } from "../../../../base/source.js";
import { Builder, descendants, isFunction, type MapEntry, type Syntax, yields } from "../../syntax.js";
import { lowerNumber, signs } from "../language.js";
import { childrenOf, fieldOf, fieldsOf, namedIn, type Part } from "./tree.js";

type Lowering = (part: Part, make: Builder) => Syntax;

const at = (part: Part): Builder => new Builder(bare(part));
const lowerAll = (part: Part): Syntax[] => namedIn(part).map(lower);
/** A field that is absent gives `None`. */
const lowerField = (part: Part, field: string): Syntax => orNone(fieldOf(part, field), at(part));
const orNone = (part: Part | undefined, make: Builder): Syntax => (part ? lower(part) : make.value(null));
const lowerOnly: Lowering = (part, make) => orNone(namedIn(part)[0], make);

/** One expression, or several with commas between them. */
const tuple = (part: Part, items: readonly Part[]): Syntax =>
  items.length > 1 || childrenOf(part, ",").length > 0 ? at(part).list(items.map(lower)) : orNone(items[0], at(part));

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\n": "", "\\": "\\", "'": "'", '"': '"' };

/** Such an escape is not worked out. */
const CODED_CHARACTER = /\\[0-7xuUN]\w*/;

function lowerLiteral(text: string, prefix: string, make: Builder): Syntax {
  const lines = text.replaceAll("\r\n", "\n");
  const written = /[ft]/i.test(prefix) ? lines.replace(/([{}])\1/g, "$1") : lines;
  if (/r/i.test(prefix)) return make.value(written);
  if (!CODED_CHARACTER.test(written.replaceAll("\\\\", "")))
    return make.value(written.replace(/\\(.)/gs, (whole, escaped: string) => ESCAPES[escaped] ?? whole));
  const known = written.split(CODED_CHARACTER).map((part) => make.value(part));
  return make.text(known.flatMap((part) => [part, make.unknown()]).slice(0, -1));
}

const lowerString: Lowering = (part, make) => {
  const { text, start } = part;
  const [opening = "", prefix = "", quote = ""] = /^(\w*)('''|"""|'|")/.exec(text) ?? [];
  const pieces: Syntax[] = [];
  let from = opening.length;
  for (const field of childrenOf(part, "interpolation")) {
    const value = lowerField(field, "expression");
    // A conversion or a format may stand between the braces too.
    pieces.push(
      lowerLiteral(text.slice(from, field.start - start), prefix, make),
      field.parts.length === 3 ? value : make.unknown(value),
    );
    from = field.end - start;
  }
  const rest = lowerLiteral(text.slice(from, text.length - quote.length), prefix, make);
  return pieces.length > 0 ? make.text([...pieces, rest]) : rest;
};

/** `value for target in items if test`, as loops that give their values. */
const comprehension: Lowering = (part, make) => {
  const [value, ...clauses] = namedIn(part) as [Part, ...Part[]];
  const loops = clauses.reduceRight((body, clause, index) => {
    if (clause.kind === "if_clause") return make.when(lowerOnly(clause, make), body, make.exit("continue"));
    const each = { target: lowerField(clause, "left"), items: tuple(clause, fieldsOf(clause, "right")), body };
    const loop = make.make({ kind: "each", ...each, takes: "keys" });
    const isOuter = clauses.slice(index + 1).some(({ kind }) => kind === "for_in_clause");
    return isOuter ? make.call(make.name("#flatten"), loop) : loop;
  }, lower(value));
  return make.call(make.function(loops));
};

function namedEntry(part: Part, make: Builder): MapEntry {
  const [name, value] = [fieldOf(part, "name"), fieldOf(part, "value")];
  if (!name || !value) return { key: undefined, value: lowerOnly(part, make) };
  const isDefault = value.kind === "float" && name.text.endsWith("default");
  return { key: make.value(name.text), value: isDefault ? lowerNumber(value.text, at(value), true) : lower(value) };
}

function lowerArguments(list: Part | undefined, make: Builder): { args: Syntax[]; named: MapEntry[] } {
  if (list?.kind === "generator_expression") return { args: [lower(list)], named: [] };
  const all = list ? namedIn(list) : [];
  const isNamed = ({ kind }: Part): boolean => kind === "keyword_argument" || kind === "dictionary_splat";
  return {
    args: all.filter((one) => !isNamed(one)).map(lower),
    named: all.filter(isNamed).map((one) => namedEntry(one, make)),
  };
}

/** A default is worked out when its function is defined. */
function lowerFunction(
  part: Part,
  own: Syntax,
  role: "plain" | "method" | "getter",
  make: Builder,
  takesSelf = false,
): Syntax {
  const list = fieldOf(part, "parameters");
  const all = (list ? namedIn(list) : [])
    .flatMap((one) => (one.kind === "typed_parameter" ? namedIn(one) : one))
    .filter(({ kind }) => !kind.endsWith("_separator"));
  const self = role === "plain" ? undefined : all.shift();
  const rest = all.find(({ kind }) => kind === "dictionary_splat_pattern");
  const defaults: [string, Syntax][] = [];
  const lowerParameter = (one: Part): Syntax => {
    const name = fieldOf(one, "name");
    if (!name) return lower(one);
    const [held, value] = [`default of ${name.text}`, lowerField(one, "value")];
    if (value.kind !== "value") defaults.push([held, value]);
    return make.withDefault(lower(name), value.kind === "value" ? value : make.name(held));
  };
  const parameters = all.filter((one) => one !== rest).map(lowerParameter);
  const body = yields(own) ? make.generator(own) : own;
  return make.capturing(
    defaults,
    make.make({
      kind: "function",
      parameters,
      namedRest: rest && namedIn(rest)[0]?.text,
      body: self ? make.block(make.declare(lower(self), make.name("this")), body) : body,
      role,
      takesSelf,
      isGenerator: yields(own),
    }),
  );
}

/** The names that a function's `global` and `nonlocal` statements give. */
const outerNamesIn = (part: Part): string[] =>
  part.kind === "global_statement" || part.kind === "nonlocal_statement"
    ? namedIn(part).map(({ text }) => text)
    : part.parts.filter(({ kind }) => kind !== "function_definition").flatMap(outerNamesIn);

/** Decorators that leave what a function does as it is. */
const TRANSPARENT =
  /\b(atomic|contextmanager|staticmethod|classmethod|(cached_)?property|wraps|(lru_)?cache|override|abstractmethod|dataclass|deconstructible|unique)\b/;

const decorated = (value: Syntax, statement: Part, make: Builder): Syntax =>
  childrenOf(statement, "decorator")
    .filter(({ text }) => !TRANSPARENT.test(text))
    .reduceRight((inner, decorator) => make.call(lowerOnly(decorator, make), inner), value);

/** A statement is its definition, or that with its decorators. */
const definitionIn = (statement: Part): Part => fieldOf(statement, "definition") ?? statement;
const definesFunction = (statement: Part): boolean => definitionIn(statement).kind === "function_definition";
const memberName = (name: Part | undefined): string => name?.text.replace("__init__", "constructor") ?? "";

function defineFunction(statement: Part, isInClass: boolean): Syntax {
  const [part, make] = [definitionIn(statement), at(statement)];
  const name = memberName(fieldOf(part, "name"));
  const head = statement.text.slice(0, part.start - statement.start);
  const isGetter = /@\w*\.?(cached_)?property\b/.test(head);
  const role = !isInClass || head.includes("@staticmethod") ? "plain" : isGetter ? "getter" : "method";
  const body = make.block(lowerField(part, "body"), make.value(null));
  const outer = /\b(global|nonlocal)\b/.test(part.text) ? outerNamesIn(part) : [];
  const isOuter = (node: Syntax): boolean => node.kind === "name" && outer.includes(node.name);
  for (const node of outer.length > 0 ? descendants(body, isFunction) : [])
    if (node.kind === "assign" && descendants(node.target).some(isOuter)) node.declares = false;
  const own = lowerFunction(part, body, role, make, role === "method" && !head.includes("@classmethod"));
  return make.declare(role === "plain" ? name : `.${name}`, decorated(own, statement, make));
}

const defineClass: Lowering = (statement, make) => {
  const part = definitionIn(statement);
  const name = fieldOf(part, "name")?.text ?? "";
  const members = namedIn(fieldOf(part, "body") as Part).map((member) =>
    definesFunction(member) ? defineFunction(member, true) : lower(member),
  );
  const parents = lowerArguments(fieldOf(part, "superclasses"), make).args;
  return make.declare(
    name,
    decorated(make.make({ kind: "class", name, parents, body: make.block(...members) }), statement, make),
  );
};

const lowerImport: Lowering = (part, make) => {
  const dotted = (name: Part | undefined): string | undefined => name?.text.replace(/[\s\\]/g, "");
  const origin = dotted(fieldOf(part, "module_name"));
  if (origin && childrenOf(part, "wildcard_import").length > 0) return make.block(make.import(origin, true));
  const lowered = fieldsOf(part, "name").map((one) => {
    const [name = "", alias] = [dotted(fieldOf(one, "name") ?? one), fieldOf(one, "alias")?.text];
    const [root = ""] = name.split(".");
    if (origin === undefined)
      return make.block(make.import(name), make.declare(alias ?? root, make.import(alias ? name : root)));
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

const signIn = ({ parts }: Part): string => parts.find(({ isNamed }) => !isNamed)?.kind ?? "";

/** A chain such as `a < b < c` is not worked out. */
const binary: Lowering = (part, make) => {
  const [left, right, ...more] = lowerAll(part) as [Syntax, Syntax, ...Syntax[]];
  return more.length > 0 ? make.unknown(left, right, ...more) : combine(signIn(part), left, right, make);
};

/** A sign other than `+=` may change a set or a list in place, in a way that is not followed. */
const lowerUpdate: Lowering = (part, make) => {
  const [target, sign] = [lowerField(part, "left"), signIn(part)];
  const result = combine(sign === "+=" ? sign : sign.slice(0, -1), target, lowerField(part, "right"), make);
  return make.declare(target, sign === "+=" ? result : make.block(make.unknown(target), result));
};

/** A generator expression, an iterator or a map's view, whose items are those of the time when it is read. */
const isLazy = (part: Part): boolean =>
  part.kind === "generator_expression" ||
  (part.kind === "expression_list" && part.parts.some(isLazy)) ||
  (part.kind === "call" && /\.(keys|values|items)$|^(enumerate|reversed)$/.test(fieldOf(part, "function")?.text ?? ""));

/** A name with only a type gets no value. */
const lowerAssignment: Lowering = (part, make) => {
  const [target, value] = namedIn(part) as [Part, Part?];
  return value ? make.declare(lower(target), isLazy(value) ? make.unknown(lower(value)) : lower(value)) : make.block();
};

/** A name with a dot is a constant, and captures nothing. */
const capturedIn = ({ kind, text, parts }: Part): string[] =>
  kind === "identifier" ? [text] : kind === "dotted_name" && parts.length > 1 ? [] : parts.flatMap(capturedIn);

const LITERAL = /^(string|integer|true|false|none)$/;

/** An arm of literals is tested. Any other may be taken, and what it captures is not known. */
const lowerMatch: Lowering = (part, make) => {
  const subject = make.name("matched value");
  const chain = childrenOf(fieldOf(part, "body") as Part, "case_clause").reduceRight((otherwise, arm) => {
    const patterns = childrenOf(arm, "case_pattern");
    const [only, another] = childrenOf(arm, ",").length > 0 ? [] : (patterns[0]?.parts ?? []);
    const choices =
      another || !only ? [] : only.kind === "union_pattern" ? only.parts.filter(({ kind }) => kind !== "|") : [only];
    const isTested = choices.length > 0 && choices.every(({ kind }) => LITERAL.test(kind));
    const tests = isTested
      ? choices.map((one) => make.operator("equal", subject, lower(one)))
      : [only?.kind === "_" ? make.value(true) : make.unknown(subject)];
    const guard = fieldOf(arm, "guard");
    const captures = patterns.flatMap(capturedIn).map((name) => make.declare(name, make.unknown()));
    const matches = tests.reduce((left, right) => make.operator("||", left, right));
    const passes = guard ? lowerOnly(guard, make) : make.value(true);
    const test = make.block(...(guard ? captures : []), make.operator("&&", matches, passes));
    return make.when(test, make.block(...captures, lowerField(arm, "consequence")), otherwise);
  }, make.value());
  return make.block(make.declare(subject, tuple(part, fieldsOf(part, "subject"))), chain);
};

const lowerAttribute: Lowering = (part, make) => {
  const [object, name] = namedIn(part) as [Part, Part];
  const owner = /^super\([^()]*\)$/.test(object.text) ? make.name("super") : lower(object);
  return make.member(owner, at(name).value(memberName(name)));
};

const lowerSubscript: Lowering = (part, make) => {
  const keys = fieldsOf(part, "subscript");
  const key = tuple(part, keys);
  if (key.kind === "list" && childrenOf(part, ",").length > 0) key.isFrozen = true;
  return make.index(lowerField(part, "value"), key);
};

const bodiesOf = (part: Part, kind: string): Syntax[] =>
  childrenOf(part, kind).flatMap((clause) => childrenOf(clause, "block").map(lower));

const lowerWith: Lowering = (part, make) => {
  const items = childrenOf(part, "with_clause").flatMap(namedIn);
  const body = lowerField(part, "body");
  const suppresses = items.some(({ text }) => /\bsuppress\(/.test(text));
  return make.block(...items.map(lower), suppresses ? make.try(body, [make.block()]) : body);
};

const LOWERINGS = byName<Lowering>({
  string: lowerString,
  concatenated_string: (part, make) => make.text(lowerAll(part)),
  ...alike(["integer", "float"], ({ text }, make) => lowerNumber(text, make)),
  ...alike(["true", "false"], ({ kind }, make) => make.value(kind === "true")),
  none: (_, make) => make.value(null),
  identifier: ({ text }, make) => make.name(text),
  ...alike(["list", "list_pattern", "pattern_list", "expression_list"], (part, make) => make.list(lowerAll(part))),
  tuple: (part, make) => make.make({ kind: "list", items: lowerAll(part), isFrozen: true }),
  tuple_pattern: (part) => tuple(part, namedIn(part)),
  set: (part, make) => make.call(make.name("set"), make.list(lowerAll(part))),
  ...alike(["list_splat", "list_splat_pattern"], (part, make) => make.spread(lowerOnly(part, make))),
  dictionary: (part, make) =>
    make.map(
      namedIn(part).map((one) =>
        one.kind === "pair" ? { key: lowerField(one, "key"), value: lowerField(one, "value") } : namedEntry(one, make),
      ),
    ),
  pair: (part, make) => make.list(lowerAll(part)),
  dictionary_comprehension: (part, make) => make.unknown(comprehension(part, make)),
  ...alike(["list_comprehension", "set_comprehension", "generator_expression"], comprehension),
  ...alike(["parenthesized_expression", "await", "with_item", "as_pattern_target"], lowerOnly),
  as_pattern: (part, make) => make.declare(lowerField(part, "alias"), lowerOnly(part, make)),
  attribute: lowerAttribute,
  subscript: lowerSubscript,
  call: (part, make) =>
    make.make({
      kind: "call",
      callee: lowerField(part, "function"),
      ...lowerArguments(fieldOf(part, "arguments"), make),
    }),
  ...alike(["binary_operator", "boolean_operator", "comparison_operator"], binary),
  not_operator: (part, make) => make.not(lowerOnly(part, make)),
  unary_operator: (part, make) => make.unary(part.text.charAt(0), lowerOnly(part, make)),
  conditional_expression(part, make) {
    const [yes, test, no] = lowerAll(part) as [Syntax, Syntax, Syntax];
    return make.when(test, yes, no);
  },
  lambda: (part, make) => lowerFunction(part, lowerField(part, "body"), "plain", make),
  ...alike(["function_definition", "class_definition", "decorated_definition"], (part, make) =>
    definesFunction(part) ? defineFunction(part, false) : defineClass(part, make),
  ),
  yield: (part, make) =>
    make.yield(childrenOf(part, "from").length > 0 ? lowerOnly(part, make) : make.list([lowerOnly(part, make)])),
  delete_statement(part, make) {
    const targets = namedIn(part).flatMap((one) => (one.kind === "expression_list" ? namedIn(one) : one));
    return make.unknown(...targets.map((one) => lower(fieldOf(one, "value") ?? fieldOf(one, "object") ?? one)));
  },
  match_statement: lowerMatch,
  ...alike(["assignment", "named_expression"], lowerAssignment),
  augmented_assignment: lowerUpdate,
  expression_statement: (part, make) =>
    part.parts.length === 1 && part.parts[0]?.kind === "string" ? make.block() : tuple(part, namedIn(part)),
  ...alike(["module", "block"], (part, make) => make.block(...lowerAll(part))),
  if_statement: (part, make) =>
    [part, ...fieldsOf(part, "alternative")].reduceRight(
      (no, arm) =>
        arm.kind === "else_clause"
          ? lowerField(arm, "body")
          : make.when(lowerField(arm, "condition"), lowerField(arm, "consequence"), no),
      make.value(),
    ),
  for_statement(part, make) {
    const store = (item: Syntax): Syntax => make.declare(lowerField(part, "left"), item);
    const loop = make.each(store, lowerField(part, "right"), lowerField(part, "body"), "keys");
    const otherwise = bodiesOf(part, "else_clause");
    return otherwise.length > 0 ? make.block(loop, make.unknown(...otherwise)) : loop;
  },
  while_statement: (part, make) =>
    make.block(
      make.make({
        kind: "while",
        test: lowerField(part, "condition"),
        body: lowerField(part, "body"),
        step: make.value(),
      }),
      make.unknown(...bodiesOf(part, "else_clause")),
    ),
  with_statement: lowerWith,
  try_statement: (part, make) =>
    make.try(
      make.block(lowerField(part, "body"), ...bodiesOf(part, "else_clause")),
      bodiesOf(part, "except_clause"),
      make.block(...bodiesOf(part, "finally_clause")),
    ),
  return_statement: (part, make) => make.exit("return", lowerOnly(part, make)),
  raise_statement: (_, make) => make.exit("throw"),
  break_statement: (_, make) => make.exit("break"),
  continue_statement: (_, make) => make.exit("continue"),
  ...alike(["pass_statement", "global_statement", "nonlocal_statement", "future_import_statement"], (_, make) =>
    make.block(),
  ),
  ...alike(["import_statement", "import_from_statement"], lowerImport),
});

export function lower(part: Part): Syntax {
  const make = at(part);
  return LOWERINGS[part.kind]?.(part, make) ?? make.unknown(...lowerAll(part));
}
