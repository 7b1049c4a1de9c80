// The one small tree to which every language is lowered. Everything in it is an expression.

import type { Span } from "../../base/source.js";

export type Primitive = string | number | boolean | null | undefined;

/** One with no key is spread. */
export interface Entry {
  key: Syntax | undefined;
  value: Syntax;
}

export type ExitKind = "return" | "break" | "continue" | "throw";

export interface FunctionShape {
  kind: "function";
  /** Targets of assignment. A `spread` takes the remaining arguments. */
  parameters: Syntax[];
  /** The name that takes the remaining named arguments. */
  namedRest?: string | undefined;
  body: Syntax;
  /** A method binds `this`. A `return` in a block leaves the method around it. */
  role: "plain" | "method" | "block";
}

export type Shape =
  | { kind: "value"; value: Primitive }
  | { kind: "pattern"; source: string }
  | { kind: "text"; parts: Syntax[] }
  | { kind: "list"; items: Syntax[] }
  | { kind: "map"; entries: Entry[] }
  | { kind: "spread"; value: Syntax }
  | { kind: "default"; target: Syntax; fallback: Syntax }
  | { kind: "name"; name: string }
  /** `isIndex`: it is written in brackets. */
  | { kind: "member"; object: Syntax; key: Syntax; isIndex?: boolean }
  | { kind: "call"; callee: Syntax; args: Syntax[]; named?: Entry[]; block?: Syntax | undefined }
  | FunctionShape
  /** Its members are the variables that its body declares. A leading dot keeps one out of its methods' sight. */
  | { kind: "class"; name: string; parents: Syntax[]; body: Syntax }
  | { kind: "assign"; target: Syntax; value: Syntax; declares: boolean }
  | { kind: "operator"; operator: string; left: Syntax; right: Syntax }
  | { kind: "if"; test: Syntax; yes: Syntax; no: Syntax }
  /** It gives the values of its rounds. `takes` says what a map yields. */
  | { kind: "each"; target: Syntax; items: Syntax; body: Syntax; takes: "keys" | "values" | "pairs" }
  | { kind: "while"; test: Syntax; body: Syntax; step: Syntax }
  | { kind: "block"; body: Syntax[]; hasScope?: boolean; isBreakable?: boolean }
  | { kind: "exit"; how: ExitKind; value: Syntax }
  | { kind: "try"; body: Syntax; handlers: Syntax[]; last: Syntax }
  | { kind: "await"; value: Syntax }
  /** `isWhole`: all its names come into the scope. */
  | { kind: "import"; module: string; isWhole?: boolean }
  /** Syntax that is not followed. Its parts may run, so no call in them is lost. */
  | { kind: "unknown"; parts: Syntax[] };

export type Syntax = Shape & Span;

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

  declare(target: string | Syntax, value: Syntax): Syntax {
    return this.make({
      kind: "assign",
      target: typeof target === "string" ? this.name(target) : target,
      value,
      declares: true,
    });
  }

  withDefault(target: Syntax, fallback: Syntax | undefined): Syntax {
    return fallback ? this.make({ kind: "default", target, fallback }) : target;
  }

  operator(operator: string, left: Syntax, right = this.value()): Syntax {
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

  /** Runs the first arm that has a test equal to the subject. An arm with no tests is the default. */
  match(subject: Syntax, arms: readonly { tests: Syntax[]; body: Syntax }[]): Syntax {
    const held = this.name("matched value");
    const isAny = (tests: Syntax[]): Syntax =>
      tests.map((test) => this.operator("==", held, test)).reduce((left, right) => this.operator("||", left, right));
    const otherwise = arms.find(({ tests }) => tests.length === 0)?.body ?? this.value();
    const chain = arms
      .filter(({ tests }) => tests.length > 0)
      .reduceRight((no, { tests, body }) => this.when(isAny(tests), body, no), otherwise);
    return this.block(this.declare(held, subject), chain);
  }

  /** The same, where an arm runs on into the next until a `break`. */
  switch(subject: Syntax, cases: readonly { tests: Syntax[]; body: Syntax[] }[]): Syntax {
    const arms = cases.map(({ tests }, index) => {
      const last = cases.findIndex(({ body }, at) => at >= index && body.at(-1)?.kind === "exit");
      return {
        tests,
        body: this.block(...cases.slice(index, last < 0 ? undefined : last + 1).flatMap(({ body }) => body)),
      };
    });
    return this.make({ kind: "block", body: [this.match(subject, arms)], isBreakable: true });
  }
}

/** A node and all below it. */
export function descendants(root: Syntax): Syntax[] {
  const found = new Set<Syntax>();
  const waiting: object[] = [root];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    if (found.has(next as Syntax)) continue;
    if ("kind" in next) found.add(next as Syntax);
    for (const part of Object.values(next)) if (typeof part === "object" && part !== null) waiting.push(part);
  }
  return [...found];
}

/** Equal for two files that differ only in layout, comments, quotes and types. */
export const syntaxIdentity = (root: Syntax): string =>
  descendants(root)
    .map((node) =>
      Object.entries(node).flatMap(([key, part]) =>
        key === "start" || key === "end"
          ? []
          : Array.isArray(part)
            ? part.length
            : typeof part === "object"
              ? []
              : part,
      ),
    )
    .join("\0");
