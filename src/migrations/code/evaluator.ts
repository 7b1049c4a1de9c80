import type { Answer } from "../../base/answer.js";
import { LIMITS } from "../../base/limits.js";
import type { Span } from "../../base/source.js";
import { code, count } from "../../base/text.js";
import type { Sender } from "../sending/sender.js";
import { HOLE, PastLimit } from "../sending/unknown.js";
import { settle } from "./call.js";
import { Calls } from "./calls.js";
import { forget } from "./escape.js";
import { ControlFlow, Exit } from "./flow.js";
import type { Language } from "./languages/language.js";
import { frozen } from "./library/collections.js";
import { asKey, assign, itemsOf, readMember } from "./members.js";
import type { Module } from "./modules.js";
import { Net } from "./net/index.js";
import { operate } from "./operators.js";
import { CodeScope, IMPORTS, OWN_CLASS, RETURNED } from "./scope.js";
import { descendants, isFunction, type MapEntry, type Syntax } from "./syntax.js";
import {
  ClassValue,
  Closure,
  Dict,
  Host,
  isNothing,
  isOpaque,
  joinText,
  limitListLength,
  oneOf,
  RegexValue,
  UNKNOWN,
  UNSURE,
  Unknown,
  unsure,
  type Value,
} from "./values.js";
import type { Vocabulary } from "./vocabulary.js";

type NodeOf<Kind> = Extract<Syntax, { kind: Kind }>;

/** This many characters of a text that is built cost one step. */
const CHARACTERS_PER_STEP = 32;

/** What a framework adds to a language. Undefined leaves a name to the language. */
export interface Bindings {
  module?(specifier: string): Value;
  global?(name: string): Value;
  /** What a member or a call of something unseen means, such as a model's connection. */
  unknown?(value: Unknown): Value;
  /** What `+`, `-`, `*` or `/` gives for the framework's own objects. */
  combine?(left: Value, sign: string, right: Value): Value;
  /** The packages whose functions only describe things. They run no callback, and do no harm with a connection. */
  ownPackages?: RegExp;
  /** The project may reach MySQL by a driver that does not bear its name. */
  hasOtherDriver?: boolean;
  /** The table of a model that code truncates. */
  tableOfModel?(model: Unknown): string | undefined;
}

/** What the config says of things that the code leaves unknown. */
export interface Given {
  /** Values for variables of the environment. */
  placeholders: ReadonlyMap<string, string>;
  /** MySQL's types, by a package's names for them. */
  types: ReadonlyMap<string, string>;
}

/** Works out what can be known of a program without running it. All languages share it. */
export class Evaluator {
  readonly flow = new ControlFlow();
  readonly calls = new Calls(this);
  readonly sender: Sender;
  readonly net: Net;
  bindings: Bindings = {};
  /** Texts that Ruby code spells both as a string and as a symbol. Those differ, and are one value here. */
  readonly blurredTexts = new Set<Value>();
  private readonly loaded = new Map<Module, CodeScope>();
  private steps = 0;
  private assignments: NodeOf<"assign">[] | undefined;

  constructor(
    readonly language: Language,
    readonly vocabulary: Vocabulary,
    readonly main: Module,
    readonly given: Given,
    makeSender: (flow: ControlFlow) => Sender,
  ) {
    this.sender = makeSender(this.flow);
    this.net = new Net(this.sender, vocabulary);
  }

  get imported(): Module[] {
    return [...this.loaded.keys()].filter((module) => module !== this.main);
  }

  /** Runs a file's top level, once. In a cycle of imports, a file gives what it has defined so far. */
  load(module: Module): CodeScope {
    const known = this.loaded.get(module);
    if (known) return known;
    const scope = new CodeScope(module.source);
    this.loaded.set(module, scope);
    scope.variables.set(IMPORTS, new Host("imports", {}, { other: (specifier) => this.import(specifier, module) }));
    const run = (): void => {
      for (const specifier of module.preloaded) this.importInto({ module: specifier, isWhole: true }, scope);
      scope.variables.set(RETURNED, this.flow.until("return", () => this.evaluate(module.syntax, scope)).value);
    };
    if (module === this.main) run();
    else this.sender.silently(() => void this.flow.until("throw", () => void run()));
    return scope;
  }

  private import(specifier: string, from: Module): Value {
    const supplied = this.bindings.module?.(specifier);
    if (supplied !== undefined) return supplied;
    const module = from.imports.get(specifier);
    if (module && "problem" in module)
      return Unknown.from({ kind: "unread", label: `${code(module.path)}, and ${module.problem}` }, specifier);
    const isPackage = [...from.imports.keys()].some((other) => other.startsWith(`${specifier}.`));
    if (!module && !isPackage) return new Unknown(specifier);
    const exported = module && this.language.exported(this.load(module).variables, specifier);
    if (!this.language.hasPackages) return exported ?? new Unknown(specifier);
    const other = (name: string): Value =>
      exported instanceof Dict && exported.has(name) ? exported.get(name) : this.import(`${specifier}.${name}`, from);
    return new Host(specifier, { [RETURNED]: exported }, { other });
  }

  isTrue(value: Value): Answer {
    if (value instanceof Unknown) return /[^0]/.test(value.text.replaceAll(HOLE, "")) ? true : undefined;
    const mayBeEmpty = Array.isArray(value) ? UNSURE.has(value) : value instanceof Dict && value.isPartial;
    return isOpaque(value) || (mayBeEmpty && this.language.isFalse([])) ? undefined : !this.language.isFalse(value);
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > LIMITS.codeSteps)
      throw new PastLimit(`it takes more than ${count(LIMITS.codeSteps, "step")}, so a loop may be endless`);
  }

  /** Large values cost by their size. */
  private built(value: Value): Value {
    const text = value instanceof Unknown ? value.text : value;
    if (typeof text === "string") this.spend(text.length / CHARACTERS_PER_STEP);
    else if (Array.isArray(value) || value instanceof Dict)
      this.spend((Array.isArray(value) ? value.length : value.size) / 10);
    return value;
  }

  member(object: Value, key: Value): Value {
    return readMember(object, key, true, this);
  }

  /** Something that is not followed has assigned to a variable, or to a part of one. */
  overwrite(target: Syntax, scope: CodeScope): void {
    if (target.kind === "member" && target.isIndex) this.overwrite(target.object, scope);
    else assign(target, UNKNOWN, false, scope, this);
  }

  /** Tells the net of code that did not run because of what `causes` gave. */
  skip(nodes: readonly Syntax[], causes: readonly Syntax[], scope: CodeScope): void {
    const isSteered = this.calls.isInHelper || scope.source !== this.main.source;
    if (isSteered || causes.some((cause) => this.net.answers.decide(cause) || this.isLiteralSwitch(cause)))
      this.net.ruleOut(nodes);
  }

  /** A literal, or a name that is given one and never another value. */
  private isLiteralSwitch(test: Syntax): boolean {
    if (test.kind === "operator" && test.operator === "!") return this.isLiteralSwitch(test.left);
    // A bare `return` or `raise` is its own reason.
    if (test.kind === "exit") return this.isLiteralSwitch(test.value);
    if (test.kind === "if") return this.isLiteralSwitch(test.test);
    if (test.kind !== "name") return test.kind === "value";
    this.assignments ??= descendants(this.main.syntax).filter((node) => node.kind === "assign");
    const own = this.assignments.filter(({ target }) => target.kind === "name" && target.name === test.name);
    return own.length === 1 && own[0]?.value.kind === "value";
  }

  evaluate(node: Syntax, scope: CodeScope): Value {
    this.spend(1);
    this.net.run(node);
    const { answers } = this.net;
    const before = answers.count;
    try {
      return this.workOut(node, scope);
    } finally {
      answers.trace(node, before);
    }
  }

  private workOut(node: Syntax, scope: CodeScope): Value {
    const inner = (part: Syntax): Value => this.evaluate(part, scope);
    switch (node.kind) {
      case "value":
        return node.value;
      case "pattern":
        return new RegexValue(node.source);
      case "text":
        return this.built(joinText(node.parts.map((part) => this.asText(inner(part)))));
      case "list":
        return node.isFrozen ? frozen(this.list(node.items, scope)) : this.list(node.items, scope);
      case "map":
        return this.map(node.entries, scope);
      case "name":
        return this.lookUp(node.name, scope);
      case "member":
        return readMember(inner(node.object), inner(node.key), node.isIndex === true, this);
      case "call":
        return this.built(this.calls.evaluate(node, scope));
      case "function":
        return new Closure(node, scope);
      case "class":
        return this.defineClass(node, scope);
      case "assign":
        return assign(node.target, inner(node.value), node.declares, scope, this);
      case "operator":
        return this.built(operate(node, scope, this));
      case "if":
        return this.branch(node, scope);
      case "each":
        return this.loop(node, scope);
      case "while":
        return this.flow.until("break", () => this.repeat(node, scope)).value;
      case "block": {
        const run = (): Value => this.block(node.body, node.hasScope ? scope.inner(false) : scope);
        return node.isBreakable ? this.flow.until("break", run).value : run();
      }
      case "exit":
        throw new Exit(node.how, inner(node.value));
      case "try":
        return this.attempt(node, scope);
      case "await":
        return settle(inner(node.value), this);
      case "import":
        return this.importInto(node, scope);
      case "jump":
        if (this.net.holdsSigns(this.main.syntax)) throw new PastLimit("it jumps in a way that is not followed");
        return UNKNOWN;
      case "unknown": {
        const values: Value[] = [];
        for (const part of node.parts) this.flow.perhaps(() => values.push(inner(part)));
        forget(values, this);
        return oneOf([...values, UNKNOWN]);
      }
      default:
        return UNKNOWN;
    }
  }

  private lookUp(name: string, scope: CodeScope): Value {
    const method = this.language.seesOwnMethods ? scope.variables.get(`.${name}`) : undefined;
    if (method instanceof Closure) return new Closure(method.syntax, method.scope, scope.get(OWN_CLASS));
    if (scope.holder(name)) return scope.get(name);
    return this.bindings.global?.(name) ?? this.language.library.globals[name] ?? new Unknown(name);
  }

  asText(value: Value): Value {
    return isNothing(value) || typeof value === "boolean" ? this.language.textOf(value) : value;
  }

  private branch({ test, yes, no }: NodeOf<"if">, scope: CodeScope): Value {
    const truth = this.isTrue(this.evaluate(test, scope));
    if (truth === undefined) return this.flow.either(...[yes, no].map((way) => () => this.evaluate(way, scope)));
    this.skip([truth ? no : yes], [test], scope);
    return this.evaluate(truth ? yes : no, scope);
  }

  private block(body: readonly Syntax[], scope: CodeScope): Value {
    let value: Value;
    for (const [index, statement] of body.entries())
      try {
        if (value instanceof Host && body[index - 1]?.kind === "call") value.traits.discard?.();
        value = this.evaluate(statement, scope);
      } catch (exit) {
        if (exit instanceof Exit) this.skip(body.slice(index + 1), [statement], scope);
        throw exit;
      }
    return value;
  }

  private loop({ target, items, body, takes }: NodeOf<"each">, scope: CodeScope): Value {
    const all = itemsOf(this.evaluate(items, scope), takes);
    if (all.length === 0) this.skip([body], [items], scope);
    this.net.answers.bind(target, items);
    return this.flow.each(all, (item) => {
      const own = this.language.hasBlockScopes ? scope.inner(false) : scope;
      assign(target, item, true, own, this);
      return this.evaluate(body, own);
    });
  }

  list(items: readonly Syntax[], scope: CodeScope): Value[] {
    const list = this.flow.newList();
    for (const item of items) {
      const more =
        item.kind === "spread" ? itemsOf(this.evaluate(item.value, scope), "values") : [this.evaluate(item, scope)];
      this.spend(more.length / 10);
      limitListLength(list.push(...more));
      unsure(list, UNSURE.get(more));
    }
    return list;
  }

  map(entries: readonly MapEntry[], scope: CodeScope): Dict {
    const map = new Dict();
    for (const entry of entries) {
      const key = entry.key && asKey(this.evaluate(entry.key, scope));
      const value = this.evaluate(entry.value, scope);
      const isKnown = entry.key ? typeof key !== "object" : value instanceof Dict ? !value.isPartial : isNothing(value);
      // What is not known may also replace any entry before it.
      if (!isKnown) for (const [name, own] of map) map.set(name, oneOf([own, UNKNOWN]));
      map.isPartial ||= !isKnown;
      if (entry.key && isKnown) map.set(String(key), value);
      else if (!entry.key && value instanceof Dict) for (const pair of value) map.set(...pair);
      else if (entry.key) map.set(`${HOLE}${map.size}`, value);
    }
    return map;
  }

  private repeat({ test, body, step, startsWithBody }: NodeOf<"while">, scope: CodeScope): Value {
    const round = (): Answer => {
      this.flow.until("continue", () => this.evaluate(body, scope));
      this.evaluate(step, scope);
      return this.isTrue(this.evaluate(test, scope));
    };
    const { depth } = this.flow;
    let truth = startsWithBody || this.isTrue(this.evaluate(test, scope));
    if (truth === false) this.skip([body], [test], scope);
    while (truth && this.flow.depth === depth) truth = round();
    if (truth !== false) this.flow.repeatedly(round);
    return undefined;
  }

  private attempt({ body, handlers, last }: NodeOf<"try">, scope: CodeScope): Value {
    const run = (part: Syntax) => (): Value => this.evaluate(part, scope);
    const lastParts = descendants(last, isFunction);
    // A last block that leaves drops the error under way, as a handler does.
    const swallows = lastParts.some((part) => part.kind === "exit" && part.how !== "throw");
    const catchers = [...handlers.map(run), ...(swallows ? [() => undefined] : [])];
    // Its calls also see what a branch did before it threw.
    const seesErrors = catchers.length > 0 || lastParts.some(({ kind }) => kind === "call");
    let value: Value;
    try {
      value = seesErrors ? this.flow.catching(run(body), catchers) : this.evaluate(body, scope);
    } catch (error) {
      // Any other error is syncguard's own, which an exit from the last block must not replace.
      if (error instanceof Exit) this.evaluate(last, scope);
      throw error;
    }
    this.evaluate(last, scope);
    return value;
  }

  private defineClass({ name, parents, body }: NodeOf<"class">, scope: CodeScope): ClassValue {
    const own = scope.inner();
    const type = new ClassValue(name, this.list(parents, scope), own.variables);
    own.variables.set("this", type).set(OWN_CLASS, type);
    this.evaluate(body, own);
    this.language.library.finishClass?.(type);
    return type;
  }

  private importInto(
    { module, isWhole, constant }: Omit<NodeOf<"import">, "kind" | keyof Span>,
    scope: CodeScope,
  ): Value {
    const imported = (scope.get(IMPORTS) as Host).find(module);
    const names = imported instanceof Host ? imported.members[RETURNED] : imported;
    if (isWhole && names instanceof Dict)
      for (const [name, value] of names)
        if (!scope.variables.has(name) && name !== RETURNED) scope.variables.set(name, value);
    const isThere = !(imported instanceof Unknown) || imported.origin?.kind === "unread";
    if (constant && isThere) scope.variables.set(constant, imported);
    return imported;
  }
}
