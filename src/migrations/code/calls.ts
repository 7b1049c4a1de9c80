import { LIMITS } from "../../base/limits.js";
import type { Site } from "../sending/sender.js";
import { NotKnown, PastLimit, within } from "../sending/unknown.js";
import { Call, emptyCall } from "./call.js";
import { liveLabel } from "./escape.js";
import type { Evaluator } from "./evaluator.js";
import { findMethod } from "./library/library.js";
import { assign, findMember, inherited, itemsOf } from "./members.js";
import { BLOCK, type CodeScope, FIELDS, OWN_CLASS } from "./scope.js";
import type { FunctionShape, Syntax } from "./syntax.js";
import { callUnseen } from "./unseen.js";
import {
  ClassValue,
  Closure,
  classesOf,
  Dict,
  Host,
  isCallable,
  isNothing,
  ObjectValue,
  OneOf,
  oneOf,
  UNKNOWN,
  UNSURE,
  Unknown,
  unsure,
  type Value,
} from "./values.js";

type CallNode = Extract<Syntax, { kind: "call" }>;

/** Nothing at all is known of it. */
const isBlank = (value: Value): value is Unknown =>
  value instanceof Unknown && !(value instanceof OneOf) && !value.origin && value.text === UNKNOWN.text;

const canBeCalled = (value: Value): boolean =>
  isCallable(value) || value instanceof ClassValue || (value instanceof Host && value.traits.call !== undefined);

const REACHES_OTHERS = /^rename$|adapter|connection|client|manager|grammar|pdo/i;

/** The one table that a call of a builder can change. A callback, a connection or a rename can reach others. */
function tableOfCall(target: Value, call: Call): string | undefined {
  const table = target instanceof Host ? target.traits.table : undefined;
  if (table === undefined || call.callback || REACHES_OTHERS.test(call.name)) return undefined;
  return [...call.args, ...call.named.values()].flat().some(liveLabel) ? undefined : table;
}

/** The value of each parameter, in order. Undefined leaves one to its default. */
function matchArguments({ parameters, role, hasKeywords }: FunctionShape, call: Call, named: Dict): Value[] {
  const [first] = call.args;
  const mayBeList = Array.isArray(first) || first instanceof Unknown;
  // A block takes a lone list apart.
  const spreads = role === "block" && parameters.length > 1 && call.args.length === 1 && mayBeList;
  const given = spreads ? (Array.isArray(first) ? first : unsure([first], "partial")) : call.args;
  const rest = [...given];
  const mayBeKeywords = rest.at(-1) instanceof Unknown && rest.length >= parameters.length;
  const keywords = hasKeywords && rest.at(-1) instanceof Dict ? rest.pop() : mayBeKeywords ? UNKNOWN : undefined;
  return parameters.map((parameter, index) => {
    const target = parameter.kind === "default" ? parameter.target : parameter;
    const name = target.kind === "name" ? target.name.replace(/^\$/, "") : "";
    const byName = named.get(name);
    if (named.delete(name)) return byName;
    // Which argument goes where is not known.
    if (UNSURE.has(given))
      return parameter.kind === "spread" ? unsure([...given], "partial") : oneOf([...given, UNKNOWN]);
    if (hasKeywords && index === parameters.length - 1) return keywords;
    if (parameter.kind === "spread") return rest.splice(0);
    return rest.length === 0 && call.named.isPartial ? UNKNOWN : rest.shift();
  });
}

/** Calls functions: those of the program, and those that syncguard supplies. */
export class Calls {
  /** The functions under way. */
  private readonly active: FunctionShape[] = [];
  /** Those that were given nothing known, and then gave nothing known and sent nothing. */
  private readonly idle = new Set<FunctionShape>();

  /** The variables of the functions under way. */
  readonly scopes: CodeScope[] = [];

  constructor(private readonly evaluator: Evaluator) {}

  /** Whether the step has called a function that its arguments steer. */
  get isInHelper(): boolean {
    return this.active.some(({ parameters }, depth) => depth > 0 && parameters.length > 0);
  }

  isUnderWay({ syntax }: Closure): boolean {
    return this.active.includes(syntax);
  }

  evaluate(node: CallNode, scope: CodeScope): Value {
    const { evaluator } = this;
    const { callee } = node;
    const isMethod = callee.kind === "member";
    const isSuper = isMethod && callee.object.kind === "name" && callee.object.name === "super";
    const target = isSuper ? scope.get("this") : evaluator.evaluate(isMethod ? callee.object : callee, scope);
    const key = isMethod ? evaluator.evaluate(callee.key, scope) : callee.kind === "name" ? callee.name : "";
    const args = evaluator.list(node.args, scope);
    if (UNSURE.has(args)) args.push(UNKNOWN);
    const named = evaluator.map(node.named ?? [], scope);
    const block = node.block && evaluator.evaluate(node.block, scope);
    // In a chain of calls, each stands where its own name does.
    const isChained = isMethod && callee.object.kind === "call";
    const at = { source: scope.source, start: isChained ? callee.key.start : node.start, end: node.end };
    const run = (site: Site): Value => {
      const call = new Call(typeof key === "string" ? key : "", args, named, block, site, evaluator, node);
      try {
        if (isSuper) return this.inParent(scope.get(OWN_CLASS), target, call);
        if (!isMethod) return this.apply(target, call);
        const isPicked = typeof key !== "string" || (callee.isIndex && !(target instanceof Host));
        return isPicked
          ? this.apply(evaluator.member(target, key), call, target)
          : within(tableOfCall(target, call), () => this.method(target, call));
      } catch (error) {
        // It is reported whole, with all that it holds.
        if (error instanceof NotKnown) evaluator.net.close(node);
        throw error;
      }
    };
    const [result] = evaluator.sender.during(at, (site) => [run(site)]) ?? [UNKNOWN];
    const own = isMethod && typeof key === "string" && !(target instanceof Host) ? findMember(target, key) : target;
    const mayAssign = isMethod && !(own instanceof Closure) ? () => false : this.takesReference(own);
    for (const [index, arg] of node.args.entries()) {
      const isVariable = (arg.kind === "name" && arg.name.startsWith("$")) || arg.kind === "member";
      if (isVariable && mayAssign(args[index])) evaluator.overwrite(arg, scope);
    }
    return result;
  }

  /** PHP's functions may assign to the variables that they are given. Gives whether this one may, by an argument's value. */
  private takesReference(callee: Value): (argument: Value) => boolean {
    if (callee instanceof Closure) return () => callee.syntax.takesReferences === true;
    const name = this.evaluator.language.arraysAreValues && callee instanceof Unknown ? callee.name : "";
    return (argument) => /^[a-z]/.test(name) && (typeof argument === "object" || /preg_|parse_str|settype/.test(name));
  }

  method(object: Value, call: Call): Value {
    const { language } = this.evaluator;
    if (object instanceof OneOf) return this.onEither(object, (option) => this.method(option, call));
    const hasOnlyItems = object instanceof Dict && !language.hasObjectLiterals && !object.isPartial;
    const own = hasOnlyItems ? undefined : findMember(object, call.name);
    if (typeof own === "function" && !(object instanceof Dict)) return this.supplied(own, call, object) ?? UNKNOWN;
    if (own instanceof Closure && own.syntax.role === "getter")
      return this.apply(this.evaluator.member(object, call.name), call);
    if (canBeCalled(own)) return this.apply(own, call, object);
    // What is left is data, or no member at all.
    const builtIn = findMethod(language.library, object, call);
    if (builtIn) return builtIn(object, call);
    if (own === undefined) return callUnseen(object, call);
    // Ruby reads an attribute by calling it.
    return language.callsAttributes && call.args.length === 0 ? own : this.apply(own, call, object);
  }

  /** A call on nothing fails, so that way gives nothing. */
  private onEither({ options }: OneOf, work: (option: Value) => Value): Value {
    return this.evaluator.flow.either(...options.map((option) => () => (isNothing(option) ? undefined : work(option))));
  }

  private supplied(native: (call: Call) => unknown, call: Call, owner: Value): Value {
    const result = native(call) as Value;
    if (liveLabel(owner)) call.requireBound();
    return result;
  }

  apply(callee: Value, call: Call, self?: Value): Value {
    if (callee instanceof OneOf) return this.onEither(callee, (option) => this.apply(option, call, self));
    if (typeof callee === "function") return callee(call) ?? undefined;
    if (callee instanceof Closure) return this.invoke(callee, call, callee.self ?? self);
    if (callee instanceof ClassValue) return this.construct(callee, call);
    if (callee instanceof Host && callee.traits.call) return callee.traits.call(call) ?? undefined;
    if (!(callee instanceof Unknown) || callee.call || (callee.origin && !callee.of))
      return callUnseen(callee, call.with(call.args, callee instanceof Unknown && !callee.call ? callee.name : ""));
    return callUnseen(callee.of, call.with(call.args, callee.name));
  }

  construct(type: ClassValue, call = emptyCall(this.evaluator)): ObjectValue {
    const instance = new ObjectValue(type);
    for (const one of type.lineage().reverse()) {
      const fields = one instanceof ClassValue ? one.members.get(`.${FIELDS}`) : undefined;
      if (fields) this.apply(fields, emptyCall(this.evaluator), instance);
    }
    this.initialise(type.lineage(), instance, call);
    return instance;
  }

  private initialise(classes: readonly Value[], instance: Value, call: Call): void {
    const known = classes.filter((type) => type instanceof ClassValue);
    const own = inherited(known, "constructor");
    const base = classes.find((type) => type instanceof Unknown);
    if (own instanceof Closure) this.invoke(own, call, instance);
    else if (base && instance instanceof ObjectValue) {
      instance.base = new Unknown(base.name, base.of, call);
      const isOwn = this.evaluator.bindings.ownPackages?.test(base.path);
      if (!isOwn && [...call.args, ...call.named.values()].some(liveLabel)) this.apply(base, call);
    }
  }

  private inParent(type: Value, self: Value, call: Call): Value {
    const line = self instanceof ObjectValue ? classesOf(self) : type instanceof ClassValue ? type.lineage() : [];
    const parents = line.slice(line.indexOf(type) + 1);
    if (call.name === "constructor") return void this.initialise(parents, self, call);
    const method = inherited(parents, call.name);
    return method === undefined ? callUnseen(parents.find(liveLabel) ?? UNKNOWN, call) : this.apply(method, call, self);
  }

  private invoke(closure: Closure, call: Call, self: Value): Value {
    const { evaluator } = this;
    const { flow, sender, net } = evaluator;
    const { syntax } = closure;
    if (syntax.takesSelf && self instanceof ClassValue && call.args[0] !== self)
      return this.invoke(closure, call.with(call.args.slice(1)), call.args[0]);
    const isBlind = flow.isConditional && call.args.length > 0 && call.args.every(isBlank);
    // A helper that only turns rows into values shows nothing new when it is followed again. Nor does a recursion.
    if (isBlind && this.idle.has(syntax)) return UNKNOWN;
    const isEndless = flow.isConditional && call.args.some((value) => value instanceof Unknown);
    if (isEndless && this.active.indexOf(syntax) !== this.active.lastIndexOf(syntax)) {
      const mayGoOn = call.args.some((value) => Array.isArray(value) && value.length > 0 && !UNSURE.has(value));
      if (mayGoOn && (net.holdsSigns(syntax) || sender.sent > 0))
        throw new NotKnown("it calls itself, and where that ends is not known");
      return UNKNOWN;
    }

    net.enter(closure, call.site);
    if (this.active.push(syntax) > LIMITS.codeCallDepth)
      throw new PastLimit(`its calls nest deeper than ${LIMITS.codeCallDepth} levels`);
    try {
      const { sent } = sender;
      const { value, hasChanged } = flow.observing(() => this.run(closure, call, self));
      const isIdle = isBlank(value) && !value.call && !hasChanged && sender.sent === sent;
      if (isBlind && isIdle && closure.scope.parent === undefined && !net.holdsSigns(syntax)) this.idle.add(syntax);
      return value;
    } finally {
      this.active.pop();
      this.scopes.pop();
    }
  }

  private run({ syntax, scope: outer }: Closure, call: Call, self: Value): Value {
    const { evaluator } = this;
    const { flow } = evaluator;
    const { parameters, namedRest, body, role } = syntax;
    const scope = outer.inner();
    this.scopes.push(scope);
    if (role === "method" || role === "getter") {
      scope.variables.set(BLOCK, call.block).set("arguments", call.args);
      if (self !== undefined) scope.variables.set("this", self);
    }
    const named = call.named.copy();
    for (const [index, value] of matchArguments(syntax, call, named).entries()) {
      const parameter = parameters[index] as Syntax;
      assign(parameter.kind === "spread" ? parameter.value : parameter, value, true, scope, evaluator);
    }
    if (namedRest) scope.variables.set(namedRest, named);
    const runBody = (): Value => evaluator.evaluate(body, scope);
    const asBlock = (): Value => flow.until("continue", runBody).value;
    if (syntax.isGenerator) return this.generate(runBody, scope);
    return role === "block" ? asBlock() : flow.until("return", role === "lambda" ? asBlock : runBody).value;
  }

  /** A generator is run at once, which gives the same only if it shares no state with the code that reads it. */
  private generate(runBody: () => Value, scope: CodeScope): Value {
    const { evaluator } = this;
    const { value, hasChanged } = evaluator.flow.noting(runBody, scope.variables.born);
    if (hasChanged) throw new NotKnown("its generator changes values while other code runs");
    const isNested = this.scopes.some((caller) => caller !== scope && scope.isWithin(caller));
    return isNested ? unsure([oneOf([...itemsOf(value, "values"), UNKNOWN])], "partial") : value;
  }
}
