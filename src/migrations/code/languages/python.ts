import { parser } from "@lezer/python";
import { bare, Source, type Span } from "../../../base/source.js";
import { foldersAbove, join } from "../../../repo/paths.js";
import { PYTHON_GLOBALS } from "../library/globals.js";
import { Builder, type Entry, type Syntax } from "../syntax.js";
import { aliased } from "../values.js";
import { isEmptyOrFalse, type Language } from "./language.js";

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
      if (type.isError) throw new SyntaxError(`unexpected text on line ${new Source("", text).lineAt(from)}`);
      const part = { kind: name, text: text.slice(from, to), start: from, end: to, parts: [] };
      if (name !== "Comment" && name !== "TypeDef") open.at(-1)?.parts.push(part);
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

const lowerString: PartLowering = ({ text, start, parts }, make) => {
  const [opening = "", prefix = "", quote = ""] = /^(\w*)('''|"""|'|")/.exec(text) ?? [];
  const literal = (from: number, to: number): Syntax => {
    const written = /f/i.test(prefix) ? text.slice(from, to).replace(/([{}])\1/g, "$1") : text.slice(from, to);
    return make.value(
      /r/i.test(prefix)
        ? written
        : written.replace(/\\(\r\n|.)/gs, (whole, escaped: string) => ESCAPES[escaped] ?? whole),
    );
  };
  const pieces: Syntax[] = [];
  let at = opening.length;
  for (const field of parts.filter(({ kind }) => kind === "FormatReplacement")) {
    pieces.push(literal(at, field.start - start), field.parts.length === 3 ? last(inside(field)) : make.unknown());
    at = field.end - start;
  }
  const rest = literal(at, text.length - quote.length);
  return pieces.length > 0 ? make.make({ kind: "text", parts: [...pieces, rest] }) : rest;
};

/** `value for target in items if test`, as loops that give their values. */
function comprehension(parts: readonly Part[], make: Builder): Syntax {
  const [first, ...clauses] = split(parts, /^(for|if)$/);
  const loops = clauses.reduceRight(
    (body, { after, parts: own }, index) => {
      if (after === "if") return make.when(last(own), body, make.exit("continue"));
      const [target, source] = split(own, /^in$/);
      const loop = make.make({
        kind: "each",
        target: tuple(target?.parts ?? [], make),
        items: tuple(source?.parts ?? [], make),
        body,
        takes: "keys",
      });
      return clauses.slice(index + 1).some((clause) => clause.after === "for")
        ? make.call(make.member(loop, "flat"))
        : loop;
    },
    last(first?.parts ?? []),
  );
  return make.call(make.make({ kind: "function", parameters: [], body: loops, role: "plain" }));
}

function lowerArguments(list: Part, make: Builder): { args: Syntax[]; named: Entry[] } {
  if (list.parts.some(({ kind }) => kind === "for")) return { args: [comprehension(inside(list), make)], named: [] };
  const all = items(inside(list));
  const isNamed = ([first, second]: Part[]): boolean => first?.text === "**" || second?.kind === "AssignOp";
  return {
    args: all.filter((parts) => !isNamed(parts)).map((parts) => item(parts, make)),
    named: all
      .filter(isNamed)
      .map((parts) => ({ key: parts.length === 3 ? make.value(parts[0]?.text) : undefined, value: last(parts) })),
  };
}

function lowerFunction(list: readonly Part[], body: Syntax, isMethod: boolean, make: Builder): Syntax {
  const all = items(list).filter((parts) => parts.some(({ kind }) => kind === "VariableName"));
  const self = isMethod ? all.shift() : undefined;
  const parameters = all
    .filter(([first]) => first?.text !== "**")
    .map((parts) => (parts.length === 3 ? make.withDefault(last(parts.slice(0, 1)), last(parts)) : item(parts, make)));
  return make.make({
    kind: "function",
    parameters,
    namedRest: all.find(([first]) => first?.text === "**")?.[1]?.text,
    body: self ? make.block(make.declare(last(self), make.name("this")), body) : body,
    role: isMethod ? "method" : "plain",
  });
}

const child = ({ parts }: Part, kind: string): Part | undefined => parts.find((part) => part.kind === kind);

function defineFunction(part: Part, isMethod: boolean, make: Builder): Syntax {
  const name = child(part, "VariableName")?.text.replace("__init__", "constructor") ?? "";
  return make.declare(
    isMethod ? `.${name}` : name,
    lowerFunction(inside(child(part, "ParamList") as Part), make.block(last(part.parts), make.value()), isMethod, make),
  );
}

const lowerClass: PartLowering = (part, make) => {
  const name = child(part, "VariableName")?.text ?? "";
  const bases = child(part, "ArgList");
  const members = (child(part, "Body")?.parts.slice(1) ?? []).map((member) => {
    const method = member.kind === "FunctionDefinition" ? member : child(member, "FunctionDefinition");
    return method && !member.text.startsWith("@staticmethod") ? defineFunction(method, true, make) : lower(member);
  });
  return make.declare(
    name,
    make.make({
      kind: "class",
      name,
      parents: bases ? lowerArguments(bases, make).args : [],
      body: make.block(...members),
    }),
  );
};

const lowerImport: PartLowering = ({ parts }, make) => {
  const importing = (module: string, isWhole = false): Syntax => make.make({ kind: "import", module, isWhole });
  const [from, names] =
    parts[0]?.kind === "from" ? split(parts, /^(from|import)$/) : [undefined, { parts: parts.slice(1) }];
  const origin = from?.parts.map(({ text }) => text).join("");
  const lowered = items(names?.parts.filter(({ text }) => !/[()]/.test(text)) ?? []).map((one) => {
    const [name = "", alias] = split(one, /^as$/).map((group) => group.parts.map(({ text }) => text).join(""));
    const [root = ""] = name.split(".");
    if (origin === undefined)
      return make.block(importing(name), make.declare(alias ?? root, importing(alias ? name : root)));
    // The name is a member of the module, or a module of its own.
    return name === "*"
      ? importing(origin, true)
      : make.block(importing(`${origin}.${name}`), make.declare(alias ?? name, make.member(importing(origin), name)));
  });
  return make.block(...lowered);
};

const OPERATORS: Record<string, string> = { and: "&&", or: "||", is: "==", "is not": "!=" };

function binary({ parts }: Part, make: Builder, lowerLeft = lower): Syntax {
  const operator = parts
    .slice(1, -1)
    .map(({ text }) => text)
    .join(" ");
  const [left, right] = [lowerLeft(parts[0] as Part), last(parts)];
  return operator === "not in"
    ? make.operator("!", make.operator("in", left, right))
    : make.operator(OPERATORS[operator] ?? operator, left, right);
}

/** Lezer reads `not a and b` as `not (a and b)`, and Python as `(not a) and b`. */
function negate(part: Part, make: Builder): Syntax {
  const isLogical = part.kind === "BinaryExpression" && /^(and|or)$/.test(part.parts[1]?.kind ?? "");
  return isLogical ? binary(part, make, (left) => negate(left, make)) : make.operator("!", lower(part));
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
  return make.make({
    kind: "try",
    body: make.block(...bodies(/try|else/)),
    handlers: bodies(/except/),
    last: make.block(...bodies(/finally/)),
  });
};

const lowerFor: PartLowering = ({ parts }, make) => {
  const [target, source, otherwise] = split(
    parts.filter(({ kind }) => kind !== "async"),
    /^(for|in|else)$/,
  ).map((group) => group.parts) as [Part[], Part[], Part[]?];
  const loop = make.make({
    kind: "each",
    target: tuple(target, make),
    items: tuple(source.slice(0, -1), make),
    body: last(source),
    takes: "keys",
  });
  return otherwise ? make.block(loop, make.unknown(last(otherwise))) : loop;
};

const LOWERINGS = aliased<PartLowering>({
  "String FormatString": lowerString,
  ContinuedString: ({ parts }, make) => make.make({ kind: "text", parts: parts.map(lower) }),
  Number: ({ text }, make) => make.value(Number(text.replaceAll("_", ""))),
  Boolean: ({ text }, make) => make.value(text === "True"),
  None: (_, make) => make.value(null),
  VariableName: ({ text }, make) => make.name(text),
  "ArrayExpression TupleExpression SetExpression": (part, make) =>
    make.list(items(inside(part)).map((one) => item(one, make))),
  DictionaryExpression: (part, make) =>
    make.make({
      kind: "map",
      entries: items(inside(part)).map((one) => ({
        key: one.length === 3 ? last(one.slice(0, 1)) : undefined,
        value: last(one),
      })),
    }),
  "ArrayComprehensionExpression SetComprehensionExpression ComprehensionExpression": (part, make) =>
    comprehension(inside(part), make),
  ParenthesizedExpression: (part, make) => tuple(inside(part), make),
  MemberExpression: lowerMember,
  CallExpression: ({ parts }, make) =>
    make.make({ kind: "call", callee: last(parts.slice(0, 1)), ...lowerArguments(parts[1] as Part, make) }),
  BinaryExpression: binary,
  UnaryExpression: ({ parts }, make) =>
    parts[0]?.text === "not"
      ? negate(parts[1] as Part, make)
      : make.operator(parts[0]?.text ?? "", make.value(0), last(parts)),
  ConditionalExpression: ({ parts }, make) => make.when(last(parts.slice(0, 3)), last(parts.slice(0, 1)), last(parts)),
  LambdaExpression: (part, make) => lowerFunction(child(part, "ParamList")?.parts ?? [], last(part.parts), false, make),
  "AwaitExpression DecoratedStatement": ({ parts }) => last(parts),
  FunctionDefinition: (part, make) => defineFunction(part, false, make),
  ClassDefinition: lowerClass,
  "AssignStatement NamedExpression": ({ parts }, make) =>
    split(parts, /^AssignOp$/)
      .map((side) => tuple(side.parts, make))
      .reduceRight((value, target) => make.declare(target, value)),
  UpdateStatement: ({ parts }, make) =>
    make.declare(
      last(parts.slice(0, 1)),
      make.operator(parts[1]?.text.slice(0, -1) ?? "", last(parts.slice(0, 1)), tuple(parts.slice(2), make)),
    ),
  ExpressionStatement: ({ parts }, make) =>
    parts.length === 1 && parts[0]?.kind === "String" ? make.block() : tuple(parts, make),
  "Script Body StatementGroup": ({ parts }, make) =>
    make.block(...parts.filter(({ kind }) => /^[A-Z]/.test(kind)).map(lower)),
  IfStatement: ({ parts }, make) =>
    split(parts, /^(if|elif|else)$/).reduceRight(
      (no, { after, parts: own }) => (after === "else" ? last(own) : make.when(last(own.slice(0, -1)), last(own), no)),
      make.value(),
    ),
  ForStatement: lowerFor,
  WhileStatement: ({ parts }, make) =>
    make.make({ kind: "while", test: last(parts.slice(0, 2)), body: last(parts.slice(0, 3)), step: make.value() }),
  WithStatement: ({ parts }, make) => {
    const entered = items(parts.slice(0, -1).filter(({ kind }) => !/^(with|async|[()])$/.test(kind))).map((one) =>
      one.length === 3 ? make.declare(last(one), last(one.slice(0, 1))) : last(one),
    );
    return make.block(...entered, last(parts));
  },
  TryStatement: lowerTry,
  ReturnStatement: ({ parts }, make) => make.exit("return", tuple(parts.slice(1), make)),
  RaiseStatement: (_, make) => make.exit("throw"),
  BreakStatement: (_, make) => make.exit("break"),
  ContinueStatement: (_, make) => make.exit("continue"),
  PassStatement: (_, make) => make.block(),
  ImportStatement: lowerImport,
});

function lower(part: Part): Syntax {
  const make = new Builder(bare(part));
  return (
    LOWERINGS[part.kind]?.(part, make) ??
    make.unknown(...part.parts.filter(({ kind }) => /^[A-Z]/.test(kind)).map(lower))
  );
}

export const python: Language = {
  // Lezer takes a carriage return for an error. A space in its place keeps every position.
  parse: (text) => lower(readTree(text.replace(/(\\?)\r\n/g, (_, slash) => (slash ? " \\\n" : " \n")))),
  globals: PYTHON_GLOBALS,
  methods: aliased({}),
  isFalse: isEmptyOrFalse,
  hasPackages: true,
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
