// The one small tree to which every language is lowered. Everything in it is an expression.

import type { Span } from "../../base/source.js";

export type Primitive = string | number | boolean | null | undefined;

/** One with no key is spread. */
export interface MapEntry {
  key: Syntax | undefined;
  value: Syntax;
}

export type ExitKind = "return" | "break" | "continue" | "throw";

/** What a language's sign means. `other` is any that is not worked out. */
export type Operator =
  | ("!" | "&&" | "||" | "??")
  | ("sum" | "-" | "*" | "/" | "**" | "<" | ">" | "<=" | ">=")
  | ("add" | "concatenate" | "join path" | "extend" | "append" | "format")
  | ("equal" | "same" | "loosely equal" | "matches" | "in" | "other");

export interface FunctionShape {
  kind: "function";
  /** Targets of assignment. A `spread` takes the remaining arguments. */
  parameters: Syntax[];
  /** The name that takes the remaining named arguments. */
  namedRest?: string | undefined;
  body: Syntax;
  /** The last parameter takes a map that stands last among the arguments. */
  hasKeywords?: boolean | undefined;
  /** Called on its class, it takes its object from the first argument. */
  takesSelf?: boolean | undefined;
  /** It really runs a little at a time, between the rounds of the loop that reads it. */
  isGenerator?: boolean | undefined;
  /** It may assign to the variables that it is given. */
  takesReferences?: boolean | undefined;
  /** A method binds `this`, and so does a getter, which runs when it is read. A `return` in a block leaves the method around it. */
  role: "plain" | "method" | "getter" | "block" | "lambda";
}

export type Shape =
  | { kind: "value"; value: Primitive }
  | { kind: "pattern"; source: string }
  | { kind: "text"; parts: Syntax[] }
  | { kind: "list"; items: Syntax[]; isFrozen?: boolean }
  | { kind: "map"; entries: MapEntry[] }
  | { kind: "spread"; value: Syntax }
  | { kind: "default"; target: Syntax; fallback: Syntax }
  | { kind: "name"; name: string }
  /** `isIndex`: it is written in brackets. */
  | { kind: "member"; object: Syntax; key: Syntax; isIndex?: boolean }
  | { kind: "call"; callee: Syntax; args: Syntax[]; named?: MapEntry[]; block?: Syntax | undefined }
  | FunctionShape
  /** Its members are the variables that its body declares. A leading dot keeps one out of its methods' sight. */
  | { kind: "class"; name: string; parents: Syntax[]; body: Syntax }
  /** `declares` a name in the innermost scope, or in that of its function. */
  | { kind: "assign"; target: Syntax; value: Syntax; declares: boolean | "in function" }
  | { kind: "operator"; operator: Operator; left: Syntax; right: Syntax }
  | { kind: "if"; test: Syntax; yes: Syntax; no: Syntax }
  /** It gives the values of its rounds. `takes` says what a map yields. */
  | { kind: "each"; target: Syntax; items: Syntax; body: Syntax; takes: "keys" | "values" | "pairs" }
  | { kind: "while"; test: Syntax; body: Syntax; step: Syntax; startsWithBody?: boolean }
  | { kind: "block"; body: Syntax[]; hasScope?: boolean; isBreakable?: boolean }
  | { kind: "exit"; how: ExitKind; value: Syntax }
  | { kind: "try"; body: Syntax; handlers: Syntax[]; last: Syntax }
  | { kind: "await"; value: Syntax }
  /** `isWhole`: all its names come into the scope. `constant`: the name that it gets, if the file is there. */
  | { kind: "import"; module: string; isWhole?: boolean; constant?: string }
  /** Syntax that is not followed. Its parts may run, so no call in them is lost, and what they give may be changed. */
  | { kind: "unknown"; parts: Syntax[] }
  /** A jump that is not followed, after which no value can be trusted. */
  | { kind: "jump" };

export type Syntax = Shape & Span;

const YIELDED = "what it yields";

/** Makes nodes that stand at one place. */
export class Builder {
  constructor(private readonly span: Span) {}

  make(shape: Shape): Syntax {
    return Object.assign(shape, this.span);
  }

  value(value?: Primitive): Syntax {
    return this.make({ kind: "value", value });
  }

  name(name: string): Syntax {
    return this.make({ kind: "name", name });
  }

  list(items: Syntax[]): Syntax {
    return this.make({ kind: "list", items });
  }

  map(entries: MapEntry[] = []): Syntax {
    return this.make({ kind: "map", entries });
  }

  text(parts: Syntax[]): Syntax {
    return this.make({ kind: "text", parts });
  }

  function(body: Syntax, role: FunctionShape["role"] = "plain", parameters: Syntax[] = []): Syntax {
    return this.make({ kind: "function", parameters, body, role });
  }

  import(module: string, isWhole = false): Syntax {
    return this.make({ kind: "import", module, isWhole });
  }

  try(body: Syntax, handlers: Syntax[], last = this.value()): Syntax {
    return this.make({ kind: "try", body, handlers, last });
  }

  jump(): Syntax {
    return this.make({ kind: "jump" });
  }

  not(value: Syntax): Syntax {
    return this.operator("!", value);
  }

  /** A sign before one operand. */
  unary(sign: string, value: Syntax): Syntax {
    return sign === "-" ? this.operator("-", this.value(0), value) : this.operator(sign === "!" ? "!" : "other", value);
  }

  spread(value: Syntax): Syntax {
    return this.make({ kind: "spread", value });
  }

  member(object: Syntax, key: string | Syntax): Syntax {
    return this.make({ kind: "member", object, key: typeof key === "string" ? this.value(key) : key });
  }

  index(object: Syntax, key: Syntax): Syntax {
    return this.make({ kind: "member", object, key, isIndex: true });
  }

  call(callee: Syntax, ...args: Syntax[]): Syntax {
    return this.make({ kind: "call", callee, args });
  }

  assign(target: Syntax, value: Syntax): Syntax {
    return this.make({ kind: "assign", target, value, declares: false });
  }

  declare(name: string | Syntax, value: Syntax, declares: boolean | "in function" = true): Syntax {
    return this.make({ kind: "assign", target: typeof name === "string" ? this.name(name) : name, value, declares });
  }

  withDefault(target: Syntax, fallback: Syntax | undefined): Syntax {
    return fallback ? this.make({ kind: "default", target, fallback }) : target;
  }

  operator(operator: Operator, left: Syntax, right = this.value()): Syntax {
    return this.make({ kind: "operator", operator, left, right });
  }

  when(test: Syntax, yes: Syntax, no = this.value()): Syntax {
    return this.make({ kind: "if", test, yes, no });
  }

  block(...body: Syntax[]): Syntax {
    return this.make({ kind: "block", body });
  }

  exit(how: ExitKind, value = this.value()): Syntax {
    return this.make({ kind: "exit", how, value });
  }

  unknown(...parts: Syntax[]): Syntax {
    return this.make({ kind: "unknown", parts });
  }

  /** Calls a function that takes these names, so that `body` sees the values that they have now. */
  capturing(bindings: readonly [name: string, value: Syntax][], body: Syntax): Syntax {
    if (bindings.length === 0) return body;
    const parameters = bindings.map(([name]) => this.name(name));
    return this.call(this.function(body, "plain", parameters), ...bindings.map(([, value]) => value));
  }

  /** A generator's body, which runs at once and gives the list of what it yields. */
  generator(body: Syntax): Syntax {
    return this.block(this.declare(YIELDED, this.list([])), this.call(this.function(body)), this.name(YIELDED));
  }

  /** `values` is a list of them. What the generator is sent in return is not known. */
  yield(values: Syntax): Syntax {
    return this.block(this.operator("extend", this.name(YIELDED), values), this.unknown());
  }

  /** A loop whose variable may be one that lives outside it. `store` makes the assignment that gives it each item. */
  each(store: (item: Syntax) => Syntax, items: Syntax, body: Syntax, takes: "keys" | "values" | "pairs"): Syntax {
    const target = this.name("its item");
    return this.make({ kind: "each", target, items, body: this.block(store(target), body), takes });
  }

  /** `x++`, which gives the old value, or `++x`. */
  step(assignment: Syntax, operator: string, isPrefix: boolean): Syntax {
    return isPrefix ? assignment : this.operator(operator === "+" ? "-" : "sum", assignment, this.value(1));
  }

  /** Runs the first arm that has a test equal to the subject. An arm with no tests is the default. */
  match(subject: Syntax, arms: readonly { tests: Syntax[]; body: Syntax }[], equal: Operator): Syntax {
    const held = this.name("matched value");
    const isAny = (tests: Syntax[]): Syntax =>
      tests.map((test) => this.operator(equal, held, test)).reduce((left, right) => this.operator("||", left, right));
    const otherwise = arms.find(({ tests }) => tests.length === 0)?.body ?? this.value();
    const chain = arms
      .filter(({ tests }) => tests.length > 0)
      .reduceRight((no, { tests, body }) => this.when(isAny(tests), body, no), otherwise);
    return this.block(this.declare(held, subject), chain);
  }

  /** The same, where an arm runs on into the next until a `break`. */
  switch(subject: Syntax, cases: readonly { tests: Syntax[]; body: Syntax[] }[], equal: Operator): Syntax {
    const arms = cases.map(({ tests }, index) => {
      const last = cases.findIndex(({ body }, at) => at >= index && body.at(-1)?.kind === "exit");
      const reached = cases.slice(index, last < 0 ? undefined : last + 1);
      return { tests, body: this.block(...reached.flatMap(({ body }) => body)) };
    });
    return this.make({ kind: "block", body: [this.match(subject, arms, equal)], isBreakable: true });
  }
}

/** The nodes directly below one. */
export function partsOf(node: Syntax): Syntax[] {
  const parts: Syntax[] = [];
  const add = (part: Syntax | MapEntry): void => {
    if ("kind" in part) parts.push(part);
    else parts.push(...(part.key ? [part.key] : []), part.value);
  };
  for (const field of Object.values(node))
    if (Array.isArray(field)) field.forEach(add);
    else if (typeof field === "object" && field !== null) add(field);
  return parts;
}

/** A node and all below it, less what stands in the nodes that `isClosed` holds for. */
export function descendants(root: Syntax, isClosed?: (node: Syntax) => boolean): Syntax[] {
  const found = new Set([root]);
  for (const node of found) if (!isClosed?.(node)) for (const part of partsOf(node)) found.add(part);
  return [...found];
}

export const isFunction = ({ kind }: Syntax): boolean => kind === "function";

/** A `break` inside it leaves nothing around it. */
export const takesBreak = ({ kind }: Syntax): boolean => kind === "function" || kind === "each" || kind === "while";

export const textIn = (node: Syntax | undefined): string | undefined =>
  node?.kind === "value" && typeof node.value === "string" ? node.value : undefined;

/** Whether a function's own body yields. */
export const yields = (body: Syntax): boolean =>
  descendants(body, isFunction).some(
    (node) => node.kind === "operator" && node.left.kind === "name" && node.left.name === YIELDED,
  );

/** What a node says itself, less its place and the nodes below it. */
function ownFields(node: Syntax): unknown[] {
  const fields = Object.entries(node).filter(([key]) => key !== "start" && key !== "end");
  return fields.flatMap(([, part]) => (Array.isArray(part) ? part.length : typeof part === "object" ? [] : part));
}

/** Equal for two files that differ only in layout, comments, quotes and types. */
export const syntaxIdentity = (root: Syntax): string => descendants(root).map(ownFields).join("\0");
