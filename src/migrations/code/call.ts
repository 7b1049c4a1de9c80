import { code } from "../../base/text.js";
import type { Site } from "../sending/sender.js";
import { HOLE, NotKnown } from "../sending/unknown.js";
import type { Evaluator } from "./evaluator.js";
import type { Syntax } from "./syntax.js";
import {
  Dict,
  FromEnvironment,
  Host,
  isCallable,
  isNothing,
  type Native,
  OneOf,
  UNSURE,
  Unknown,
  type Value,
} from "./values.js";

/** A call's arguments by name. Each getter throws `NotKnown` for a value that only running the code would give. */
export class Arguments {
  constructor(readonly values: Dict = new Dict()) {}

  static of(value: Value, what = "its options"): Arguments {
    if (value instanceof Dict && !value.isPartial) return new Arguments(value);
    if (value instanceof Unknown || value instanceof Dict) throw notKnown(what);
    return new Arguments();
  }

  static from(values: Record<string, Value>): Arguments {
    return new Arguments(Dict.of(values));
  }

  only(isKept: (name: string) => boolean): Arguments {
    return new Arguments(new Dict([...this.values].filter(([name]) => isKept(name))));
  }

  with(more: Arguments | Record<string, Value>): Arguments {
    return new Arguments(
      new Dict([...this.values, ...(more instanceof Arguments ? more.values : Object.entries(more))]),
    );
  }

  /** Throws for an option that is not among those which the reader follows or knows to be harmless. */
  requireKnown(names: ReadonlySet<string>): this {
    const other = [...this.values.keys()].find((name) => !names.has(name));
    if (other !== undefined) throw unknownOption(other);
    return this;
  }

  has(name: string): boolean {
    return this.values.get(name) !== undefined;
  }

  get(name: string): Value {
    return this.values.get(name);
  }

  text(name: string): string {
    return asText(this.get(name), name);
  }

  maybeText(name: string): string | undefined {
    const value = this.get(name);
    return isNothing(value) || typeof value === "boolean" || value === "" ? undefined : asText(value, name);
  }

  /** A text that may stay unknown, such as a comment or a collation. */
  remark(name: string): string | undefined {
    const value = this.get(name);
    if (typeof value === "string") return value || undefined;
    return isNothing(value) ? undefined : HOLE;
  }

  number(name: string): number | undefined {
    const text = this.maybeText(name);
    if (text !== undefined && !/^\d+$/.test(text)) throw notKnown(code(name));
    return text === undefined ? undefined : Number(text);
  }

  /** The length of a string's type, which may stay unknown. */
  length(name: string): number | typeof HOLE | undefined {
    return this.get(name) instanceof Unknown ? HOLE : this.number(name);
  }

  flag(name: string): boolean | undefined {
    const value = this.get(name);
    if (value instanceof Unknown) throw notKnown(code(name));
    return isNothing(value) ? undefined : Boolean(value);
  }

  /** One text counts as a list of it. */
  texts(name: string): string[] {
    return asTexts(this.get(name), name);
  }

  nested(name: string): Arguments {
    return Arguments.of(this.get(name), code(name));
  }
}

export const notKnown = (what: string): NotKnown => new NotKnown(`only running the code would give ${what}`);

export const unknownOption = (name: string): NotKnown =>
  new NotKnown(`its option ${code(name)} is not one that syncguard knows`);

export function asText(value: Value, name = "name"): string {
  if (typeof value === "string" || typeof value === "number") return String(value);
  // Only a table is looked up by a name with a placeholder.
  if (value instanceof FromEnvironment && value.isName && /table|parent/i.test(name)) return value.spelled;
  const words = name.replace(/(?<=[a-z])[A-Z]/g, " $&").replaceAll("_", " ");
  throw notKnown(`its ${words.trim().toLowerCase()}`);
}

export function asList(value: Value, name = "list"): Value[] {
  if (value instanceof Unknown || (Array.isArray(value) && UNSURE.has(value))) throw notKnown(`its ${name}`);
  return Array.isArray(value) ? value : isNothing(value) ? [] : [value];
}

export const asTexts = (value: Value, name = "names"): string[] =>
  asList(value, name).flatMap((item) => (Array.isArray(item) ? asTexts(item, name) : asText(item, name)));

/** The named arguments that have been taken up. */
const BOUND = new WeakSet<Dict>();

export class Call {
  constructor(
    readonly name: string,
    readonly args: Value[],
    readonly named: Dict,
    readonly block: Value,
    readonly site: Site,
    readonly evaluator: Evaluator,
    /** Where it is written, unless syncguard makes it. */
    readonly node?: Syntax,
  ) {}

  /** Names the arguments in order. A map that stands last, or at a `…`, is taken for options. */
  bind(names: string): Arguments {
    if (this.named.isPartial) throw notKnown("its arguments");
    BOUND.add(this.named);
    const keys = names.split(" ");
    const values = new Dict(this.named);
    for (const [index, value] of this.args.entries()) {
      const key = keys[index] ?? keys.at(-1) ?? "";
      const isOptions =
        keys.includes("…") && (key === "…" || (value instanceof Dict && index === this.args.length - 1));
      if (isOptions) for (const entry of Arguments.of(value).values) values.set(...entry);
      else if (index < keys.length) values.set(key, value);
    }
    return new Arguments(values);
  }

  /** The same call, with the named arguments in these places. */
  inOrder(names: string): Call {
    if (this.named.size === 0) return this;
    const given = this.bind(names);
    return this.with(names.split(" ").map((name) => given.get(name)));
  }

  /** Throws if nothing has read its named arguments, which may change what it does. */
  requireBound(): void {
    const [name] = this.named.keys();
    if ((name !== undefined || this.named.isPartial) && !BOUND.has(this.named))
      throw new NotKnown(
        `${name === undefined ? "its named arguments are" : `its argument ${code(name)} is`} not followed`,
      );
  }

  /** Its receiver and its arguments, as they are written. */
  get operands(): Syntax[] {
    if (this.node?.kind !== "call") return [];
    const { callee, args } = this.node;
    const receiver = callee.kind === "member" ? [callee.object] : [];
    return [...receiver, ...args].filter(({ kind }) => kind !== "value");
  }

  /** Its block, or else the last function among its arguments. */
  get callback(): Value {
    return this.block ?? [...this.args, ...this.named.values()].findLast(isCallable);
  }

  /** The same call, of another name or with other arguments. */
  with(args: Value[], name = this.name): Call {
    return new Call(name, args, this.named, this.block, this.site, this.evaluator, this.node);
  }

  withoutBlock(): Call {
    return new Call(this.name, this.args, this.named, undefined, this.site, this.evaluator, this.node);
  }

  invoke(callee: Value, ...args: Value[]): Value {
    return this.evaluator.calls.apply(callee, new Call("", args, new Dict(), undefined, this.site, this.evaluator));
  }

  /** Runs its callback on a builder, which is also the callback's `this` if it has none. */
  describe(builder: Host): void {
    const { callback, evaluator } = this;
    evaluator.calls.apply(callback, new Call("", [builder], new Dict(), undefined, this.site, evaluator), builder);
  }

  /** Runs its callback, as a transaction or a timer does. */
  yield(...args: Value[]): Value {
    return settle(this.invoke(this.callback, ...args), this.evaluator);
  }
}

/** A method that gives this, whatever its arguments, named ones included. */
export const giving =
  (make: () => Value): Native =>
  (call) => {
    call.bind("");
    return make();
  };

/** What awaiting a value gives. */
export function settle(value: Value, { flow }: Pick<Evaluator, "flow">): Value {
  if (value instanceof OneOf) return flow.either(...value.options.map((option) => () => settle(option, { flow })));
  return value instanceof Host && value.traits.settle ? (value.traits.settle() ?? undefined) : value;
}

/** A call that the tool makes itself. */
export const emptyCall = (evaluator: Evaluator, ...args: Value[]): Call =>
  new Call("", args, new Dict(), undefined, evaluator.sender.site, evaluator);
