import { LIMITS } from "../../base/limits.js";
import { clip, code } from "../../base/text.js";
import { textOfSql } from "../sending/sender.js";
import { Call, notKnown, settle } from "./call.js";
import { databaseTestNamed, testsForDatabase } from "./databases.js";
import type { Evaluator } from "./evaluator.js";
import { findMethod } from "./library/collections.js";
import { assign, classesOf, findMember, inherited, unknownMember } from "./members.js";
import { BLOCK, OWN_CLASS, type Scope } from "./scope.js";
import type { FunctionShape, Syntax } from "./syntax.js";
import {
  ClassValue,
  Closure,
  Dict,
  Host,
  Instance,
  isCallable,
  NotKnown,
  PastLimit,
  UNKNOWN,
  UNSURE,
  Unknown,
  unsure,
  type Value,
} from "./values.js";

const RUNS_SQL = /query|exec|raw|sql|statement|unprepared|^run$/i;
const STARTS_DDL = /^\s*(?:(?:ALTER|CREATE|DROP|RENAME)\s+(?:\w+\s+){0,2}?(?:TABLE|INDEX|DATABASE|SCHEMA)|TRUNCATE)\s/i;

/** A builder or a connection among some values. */
function findLive(values: Iterable<Value>, depth = 2): Host | undefined {
  for (const value of values) {
    const parts = Array.isArray(value)
      ? value
      : value instanceof Dict
        ? value.values()
        : value instanceof Instance
          ? classesOf(value)
          : [];
    const live =
      value instanceof Host && value.traits.isLive ? value : depth > 0 ? findLive(parts, depth - 1) : undefined;
    if (live) return live;
  }
  return undefined;
}

/** Calls functions: those of the program, those that syncguard supplies, and those that cannot be seen. */
export class Calls {
  /** The functions under way. */
  private readonly active: FunctionShape[] = [];

  constructor(private readonly evaluator: Evaluator) {}

  evaluate(node: Extract<Syntax, { kind: "call" }>, scope: Scope): Value {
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
    return evaluator.sender.during(at, (site) => {
      const call = new Call(typeof key === "string" ? key : "", args, named, block, site, evaluator);
      if (isSuper) return this.inParent(scope.get(OWN_CLASS), target, call);
      return isMethod ? this.method(target, call) : this.apply(target, call);
    });
  }

  method(object: Value, call: Call): Value {
    const { language } = this.evaluator;
    const own = findMember(object, call.name);
    const isData = !isCallable(own) && !(own instanceof ClassValue) && !(own instanceof Host && own.traits.call);
    if (own !== undefined && !isData) return this.apply(own, call, object);
    const builtIn = findMethod(object, call.name) ?? language.methods[call.name];
    if (builtIn) return builtIn(object, call);
    // Some languages read an attribute by calling it.
    if (own !== undefined)
      return call.args.length === 0 && !(own instanceof Unknown) ? own : this.apply(own, call, object);
    const live = findLive([object], object instanceof Instance ? 1 : 0);
    if (live) {
      const isForeign = object instanceof Instance && classesOf(object).some((type) => type instanceof Unknown);
      throw new NotKnown(
        `${code(call.name || "a method")} is not a call of ${live.label} that syncguard knows${isForeign ? ", and may be inherited from code that cannot be seen" : ""}`,
      );
    }
    if (Array.isArray(object)) unsure(object, "partial");
    return this.unseen(object, call);
  }

  apply(callee: Value, call: Call, self?: Value): Value {
    if (typeof callee === "function") return callee(call) ?? undefined;
    if (callee instanceof Closure) return this.invoke(callee, call, self);
    if (callee instanceof ClassValue) return this.construct(callee, call);
    if (callee instanceof Host && callee.traits.call) return callee.traits.call(call) ?? undefined;
    return callee instanceof Unknown
      ? this.unseen(callee.call ? callee : callee.of, call.with(call.args, callee.call ? "" : callee.name))
      : UNKNOWN;
  }

  construct(type: ClassValue, call: Call): Instance {
    const instance = new Instance(type);
    this.initialise(type.lineage(), instance, call);
    return instance;
  }

  private initialise(classes: readonly Value[], instance: Value, call: Call): void {
    const own = inherited(
      classes.filter((type) => type instanceof ClassValue),
      "constructor",
    );
    const base = classes.find((type) => type instanceof Unknown);
    if (own instanceof Closure) this.invoke(own, call, instance);
    else if (base && instance instanceof Instance) instance.base = new Unknown(base.name, base.of, call);
  }

  private inParent(type: Value, self: Value, call: Call): Value {
    const parents = type instanceof ClassValue ? type.lineage().slice(1) : [];
    if (call.name === "constructor") return void this.initialise(parents, self, call);
    return this.apply(inherited(parents, call.name) ?? new Unknown(call.name), call, self);
  }

  private invoke({ syntax, scope: outer }: Closure, call: Call, self: Value): Value {
    const { evaluator } = this;
    const { parameters, namedRest, body, role } = syntax;
    // A recursion over unknown data shows nothing new after its first turns.
    const isEndless = evaluator.flow.isConditional && call.args.some((value) => value instanceof Unknown);
    if (isEndless && this.active.indexOf(syntax) !== this.active.lastIndexOf(syntax)) return UNKNOWN;
    const scope = outer.inner();
    if (role === "method") scope.variables.set(BLOCK, call.block);
    if (role === "method" && self !== undefined) scope.variables.set("this", self);
    const [first] = call.args;
    const args =
      role === "block" && parameters.length > 1 && call.args.length === 1
        ? Array.isArray(first)
          ? first
          : parameters.map(() => first)
        : call.args;
    const named = new Dict(call.named);
    for (const [index, parameter] of parameters.entries()) {
      const target = parameter.kind === "default" ? parameter.target : parameter;
      const name = target.kind === "name" ? target.name : "";
      if (parameter.kind === "spread") assign(parameter.value, args.slice(index), true, scope, evaluator);
      else assign(parameter, named.has(name) ? named.get(name) : args[index], true, scope, evaluator);
      named.delete(name);
    }
    if (namedRest) scope.variables.set(namedRest, named);
    if (this.active.push(syntax) > LIMITS.codeCallDepth)
      throw new PastLimit(`its calls nest deeper than ${LIMITS.codeCallDepth} levels`);
    try {
      return evaluator.flow.until(role === "block" ? "continue" : "return", () => evaluator.evaluate(body, scope))
        .value;
    } finally {
      this.active.pop();
    }
  }

  /** Runs a callback that may be called any number of times, with any arguments. */
  perhapsInvoke(callback: Closure, call: Call): void {
    const { evaluator } = this;
    evaluator.forgetAssigned(callback.syntax.body, callback.scope);
    const args = callback.syntax.parameters.map(() => UNKNOWN);
    evaluator.flow.until("break", () => evaluator.flow.perhaps(() => settle(call.invoke(callback, ...args))));
  }

  /** Code that cannot be seen is taken for data code, unless it is given the means or the text to change the schema. */
  private unseen(object: Value, call: Call): Value {
    const { bindings, sender } = this.evaluator;
    const result = unknownMember(object, call.name, call, this.evaluator);
    if (!(result instanceof Unknown)) return result;
    const database = databaseTestNamed(call.name) ?? testsForDatabase(call);
    if (database !== undefined) return database;
    if (sender.isSilent) return result;
    const values = [...call.args, ...call.named.values(), call.block];
    if (/^truncate(_table|Table)?$/.test(call.name) && !values.some((value) => typeof value === "number")) {
      const table = typeof values[0] === "string" ? values[0] : result.of && bindings.tableOfModel?.(result.of);
      if (!table) throw notKnown("the table that it truncates");
      sender.truncate(table);
    } else if (RUNS_SQL.test(call.name) && STARTS_DDL.test(textOfSql(values[0]))) sender.raw(values[0]);
    else if (!bindings.ownPackages?.test(result.path)) {
      const live = findLive(values);
      if (live)
        throw new NotKnown(
          `it hands ${live.label} to ${code(clip(result.path || "a function", 80))}, which cannot be seen`,
        );
      sender.runDataCode();
      for (const value of values) if (value instanceof Closure) this.perhapsInvoke(value, call);
    }
    return result;
  }
}
