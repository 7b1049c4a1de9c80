import { LIMITS } from "../../base/limits.js";
import { count } from "../../base/text.js";
import type { Sender } from "../sending/sender.js";
import { settle } from "./call.js";
import { Calls } from "./calls.js";
import { Exit, Flow } from "./flow.js";
import type { Language } from "./languages/language.js";
import { assign, itemsOf, readMember } from "./members.js";
import type { Module } from "./modules.js";
import { operate } from "./operators.js";
import { IMPORTS, OWN_CLASS, RETURNED, Scope } from "./scope.js";
import { descendants, type Entry, type Syntax } from "./syntax.js";
import {
  ClassValue,
  Closure,
  Dict,
  HOLE,
  Host,
  joinText,
  PastLimit,
  Pattern,
  type Truth,
  UNKNOWN,
  UNSURE,
  Unknown,
  unsure,
  type Value,
} from "./values.js";

/** What a framework adds to a language. Undefined leaves a name to the language. */
export interface Bindings {
  module?(specifier: string): Value;
  global?(name: string): Value;
  /** What a member or a call of something unseen means, such as a model's connection. */
  unknown?(value: Unknown): Value;
  /** The packages whose functions only describe things. They run no callback, and do no harm with a connection. */
  ownPackages?: RegExp;
  /** The table of a model that code truncates. */
  tableOfModel?(model: Unknown): string | undefined;
}

/** Works out what can be known of a program without running it. All languages share it. */
export class Evaluator {
  readonly flow = new Flow();
  readonly calls = new Calls(this);
  readonly sender: Sender;
  bindings: Bindings = {};
  private readonly loaded = new Map<Module, Scope>();
  private steps = 0;

  constructor(
    readonly language: Language,
    readonly main: Module,
    makeSender: (flow: Flow) => Sender,
  ) {
    this.sender = makeSender(this.flow);
  }

  /** Runs a file's top level, once. In a cycle of imports, a file gives what it has defined so far. */
  load(module: Module): Scope {
    const known = this.loaded.get(module);
    if (known) return known;
    const scope = new Scope(module.source);
    this.loaded.set(module, scope);
    scope.variables.set(IMPORTS, new Host("imports", {}, { other: (specifier) => this.import(specifier, module) }));
    const run = (): void =>
      void scope.variables.set(RETURNED, this.flow.until("return", () => this.evaluate(module.syntax, scope)).value);
    if (module === this.main) run();
    else this.sender.silently(() => void this.flow.until("throw", () => void run()));
    return scope;
  }

  private import(specifier: string, from: Module): Value {
    const supplied = this.bindings.module?.(specifier);
    if (supplied !== undefined) return supplied;
    const module = from.imports.get(specifier);
    const isPackage = [...from.imports.keys()].some((other) => other.startsWith(`${specifier}.`));
    if (!module && !isPackage) return new Unknown(specifier);
    const exported = module && this.language.exported(this.load(module).variables, specifier);
    if (!this.language.hasPackages) return exported ?? new Unknown(specifier);
    const other = (name: string): Value =>
      exported instanceof Dict && exported.has(name) ? exported.get(name) : this.import(`${specifier}.${name}`, from);
    return new Host(specifier, { [RETURNED]: exported }, { other });
  }

  isTrue(value: Value): Truth {
    if (value instanceof Unknown) return value.text.replaceAll(HOLE, "") === "" ? undefined : true;
    if (Array.isArray(value) && UNSURE.has(value) && this.language.isFalse([])) return undefined;
    return !this.language.isFalse(value);
  }

  evaluate(node: Syntax, scope: Scope): Value {
    if (++this.steps > LIMITS.codeSteps)
      throw new PastLimit(`it takes more than ${count(LIMITS.codeSteps, "step")}, so a loop may be endless`);
    const inner = (part: Syntax): Value => this.evaluate(part, scope);
    switch (node.kind) {
      case "value":
        return node.value;
      case "pattern":
        return new Pattern(node.source);
      case "text":
        return joinText(node.parts.map(inner));
      case "list":
        return this.list(node.items, scope);
      case "map":
        return this.map(node.entries, scope);
      case "name":
        return scope.holder(node.name)
          ? scope.get(node.name)
          : (this.bindings.global?.(node.name) ?? this.language.globals[node.name] ?? new Unknown(node.name));
      case "member":
        return readMember(inner(node.object), inner(node.key), node.isIndex === true, this);
      case "call":
        return this.calls.evaluate(node, scope);
      case "function":
        return new Closure(node, scope);
      case "class":
        return this.defineClass(node, scope);
      case "assign":
        return assign(node.target, inner(node.value), node.declares, scope, this);
      case "operator":
        return operate(node.operator, inner(node.left), () => inner(node.right), this);
      case "if": {
        const truth = this.isTrue(inner(node.test));
        return truth === undefined
          ? this.flow.either(
              () => inner(node.yes),
              () => inner(node.no),
            )
          : inner(truth ? node.yes : node.no);
      }
      case "each": {
        const round = (item: Value): Value => {
          const own = this.language.hasBlockScopes ? scope.inner(false) : scope;
          assign(node.target, item, true, own, this);
          return this.evaluate(node.body, own);
        };
        return this.flow.each(itemsOf(inner(node.items), node.takes), round, () =>
          this.forgetAssigned(node.body, scope),
        );
      }
      case "while":
        return this.flow.until("break", () => this.repeat(node, scope)).value;
      case "block": {
        const own = node.hasScope ? scope.inner(false) : scope;
        const run = (): Value => node.body.reduce<Value>((_, part) => this.evaluate(part, own), undefined);
        return node.isBreakable ? this.flow.until("break", run).value : run();
      }
      case "exit":
        throw new Exit(node.how, inner(node.value));
      case "try":
        return this.attempt(node, scope);
      case "await":
        return settle(inner(node.value));
      case "import":
        return this.importInto(node, scope);
      case "unknown":
        for (const part of node.parts) this.flow.perhaps(() => inner(part));
        return UNKNOWN;
      default:
        return UNKNOWN;
    }
  }

  list(items: readonly Syntax[], scope: Scope): Value[] {
    const list: Value[] = [];
    for (const item of items) {
      const more =
        item.kind === "spread" ? itemsOf(this.evaluate(item.value, scope), "values") : [this.evaluate(item, scope)];
      if (list.push(...more) > LIMITS.listLength)
        throw new PastLimit(`it builds a list of more than ${count(LIMITS.listLength, "item")}`);
      unsure(list, UNSURE.get(more));
    }
    return list;
  }

  map(entries: readonly Entry[], scope: Scope): Dict {
    const map = new Dict();
    for (const entry of entries) {
      const key = entry.key && this.evaluate(entry.key, scope);
      const value = this.evaluate(entry.value, scope);
      if (entry.key && typeof key !== "object") map.set(String(key), value);
      else if (!entry.key && value instanceof Dict) for (const pair of value) map.set(...pair);
      map.isPartial ||= entry.key
        ? typeof key === "object"
        : value instanceof Unknown || (value instanceof Dict && value.isPartial);
    }
    return map;
  }

  /** Code that runs an unknown number of times may find any earlier round's values in its variables. */
  forgetAssigned(body: Syntax, scope: Scope): void {
    for (const node of descendants(body))
      if (
        node.kind === "assign" &&
        node.target.kind === "name" &&
        !(node.declares && this.language.hasBlockScopes) &&
        scope.holder(node.target.name)
      )
        this.flow.set(scope.home(node.target.name), node.target.name, UNKNOWN);
  }

  private repeat({ test, body, step }: Extract<Syntax, { kind: "while" }>, scope: Scope): Value {
    const round = (): undefined => {
      this.flow.until("continue", () => this.evaluate(body, scope));
      this.evaluate(step, scope);
    };
    const exits = this.flow.exitsPending;
    for (
      let truth = this.isTrue(this.evaluate(test, scope));
      truth !== false;
      truth = this.isTrue(this.evaluate(test, scope))
    ) {
      if (truth === undefined || this.flow.exitsPending > exits) {
        for (const part of [body, step]) this.forgetAssigned(part, scope);
        return this.flow.perhaps(round);
      }
      round();
    }
    return undefined;
  }

  /** Any statement of the body may fail, so each handler may run. */
  private attempt({ body, handlers, last }: Extract<Syntax, { kind: "try" }>, scope: Scope): Value {
    const ways = handlers.map((handler) => () => this.evaluate(handler, scope));
    try {
      if (ways.length === 0) return this.evaluate(body, scope);
      const { value, hasLeft } = this.flow.until("throw", () => this.evaluate(body, scope));
      return hasLeft ? this.flow.either(...ways) : this.flow.either(() => value, ...ways);
    } finally {
      this.evaluate(last, scope);
    }
  }

  private defineClass({ name, parents, body }: Extract<Syntax, { kind: "class" }>, scope: Scope): ClassValue {
    const own = scope.inner();
    const type = new ClassValue(name, this.list(parents, scope), own.variables);
    own.variables.set("this", type).set(OWN_CLASS, type);
    this.evaluate(body, own);
    return type;
  }

  private importInto({ module, isWhole }: Extract<Syntax, { kind: "import" }>, scope: Scope): Value {
    const imported = (scope.get(IMPORTS) as Host).find(module);
    const names = imported instanceof Host ? imported.members[RETURNED] : imported;
    if (isWhole && names instanceof Dict)
      for (const [name, value] of names) if (!scope.variables.has(name)) scope.variables.set(name, value);
    return imported;
  }
}
