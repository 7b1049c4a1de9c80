import type { Answer } from "../../base/answer.js";
import { LIMITS, MIB } from "../../base/limits.js";
import type { Span } from "../../base/source.js";
import { count } from "../../base/text.js";
import { HOLE, PastLimit } from "../sending/unknown.js";
import type { Call } from "./call.js";
import type { CodeScope } from "./scope.js";
import type { FunctionShape, Primitive } from "./syntax.js";

export type Value =
  Primitive | Value[] | Dict | RegexValue | Unknown | Closure | ClassValue | ObjectValue | Host | Native;

// biome-ignore lint/suspicious/noConfusingVoidType: most calls of a builder give nothing.
export type Returned = Value | void;

/** A function that syncguard supplies. */
export type Native = (call: Call) => Returned;

let clock = 0;
/** Orders the making of maps and lists, so that a branch can tell its own from those that were there before it. */
export const tick = (): number => ++clock;

/** An object, a hash or a dictionary. */
export class Dict extends Map<string, Value> {
  /** It may have more keys. */
  isPartial = false;
  readonly born = tick();

  static of(entries: Record<string, Value>): Dict {
    return new Dict(Object.entries(entries));
  }

  copy(): Dict {
    return new Dict(this).perhapsMore(this.isPartial);
  }

  perhapsMore(isPartial = true): this {
    this.isPartial = isPartial;
    return this;
  }
}

/** A regular expression. It is never run, since it may take for ever. */
export class RegexValue {
  constructor(readonly source: string) {}
}

/** What an unknown value was reached from, where that matters. */
export interface ValueOrigin {
  /** `live`: the tool's connection or builder. `setting`: what that tells of itself. `unread`: a file of the repository. */
  kind: "live" | "setting" | "unread";
  label: string;
}

/**
 * A value that only running the code would give. It remembers how it was reached, so a framework can still tell what
 * `types.STRING(80)` means.
 */
export class Unknown {
  constructor(
    readonly name = "",
    readonly of?: Unknown,
    readonly call?: Call,
    /** What is known of it as a text. */
    readonly text = HOLE,
    readonly origin: ValueOrigin | undefined = of?.origin,
  ) {}

  static from(origin: ValueOrigin, name = ""): Unknown {
    return new Unknown(name, undefined, undefined, HOLE, origin);
  }

  /** From the first name to this one. */
  get chain(): Unknown[] {
    const links: Unknown[] = [];
    for (let link: Unknown | undefined = this; link; link = link.of) links.push(link);
    return links.reverse();
  }

  get path(): string {
    return this.chain
      .map(({ name }) => name)
      .filter(Boolean)
      .join(".");
  }
}

export const UNKNOWN = new Unknown();

/** What the tool's connection tells of itself, such as its dialect. */
export const setting = (name: string): Unknown => Unknown.from({ kind: "setting", label: name }, name);

/** One of several values. They are kept, so that no function, builder or list among them is lost. */
export class OneOf extends Unknown {
  constructor(readonly options: readonly Value[]) {
    super();
  }
}

/** A text whose unknown parts are variables of the environment. `spelled` has each as `${NAME}`. */
export class FromEnvironment extends Unknown {
  constructor(
    text: string,
    readonly spelled: string,
  ) {
    super("", undefined, undefined, text);
  }

  /** A name such as `${PREFIX}orders`. A variable alone could be any table. */
  get isName(): boolean {
    return /^[\w.]+$/.test(this.spelled.replace(/\$\{\w+\}/g, ""));
  }

  /** As SQL, each variable starts a name. Anywhere else, it could be any clause. */
  get hasOnlyPrefixes(): boolean {
    return !/\$\{\w+\}(?![a-z_])/i.test(this.spelled);
  }
}

const ENVIRONMENT = /^(process\.env|ENV|os\.environ|\$_ENV)\.\w+$/;
const READS_ENVIRONMENT = /^(ENV\.fetch|os\.(environ\.get|getenv)|(get)?env)$/;

/** The variable of the environment that a value is read from. */
export function variableOf({ name, path, call }: Unknown): string | undefined {
  const variable = call ? READS_ENVIRONMENT.test(path) && call.args[0] : ENVIRONMENT.test(path) && name;
  return typeof variable === "string" && /^\w+$/.test(variable) ? variable : undefined;
}

/** Undefined for a value that is neither a text nor made of variables of the environment. */
export function spelledOut(value: Value): string | undefined {
  if (value instanceof FromEnvironment) return value.spelled;
  if (!(value instanceof Unknown)) return typeof value === "string" && !value.includes(HOLE) ? value : undefined;
  const variable = variableOf(value);
  return variable && `\${${variable}}`;
}

/** An object that a class of a package makes may describe an operation. */
const isWorthKeeping = (value: Value): boolean =>
  value instanceof Unknown
    ? value.origin !== undefined || /^[A-Z]/.test(value.call ? value.name : "")
    : typeof value === "function" || (typeof value === "object" && value !== null);

/** The value, if all are the same. */
export function oneOf(values: readonly Value[]): Value {
  if (values.every((value) => value === values[0])) return values[0];
  const all = values.flatMap((value) => (value instanceof OneOf ? value.options : [value]));
  if (!all.some(isWorthKeeping)) return UNKNOWN;
  return new OneOf([...new Set(all.map((value) => (isWorthKeeping(value) || isNothing(value) ? value : UNKNOWN)))]);
}

export class Closure {
  constructor(
    readonly syntax: FunctionShape & Span,
    readonly scope: CodeScope,
    /** The object that it is bound to. */
    readonly self?: Value,
  ) {}
}

export class ClassValue {
  /** The members of an enum that can be looped over. */
  cases: Value[] | undefined;

  constructor(
    readonly name: string,
    readonly parents: Value[],
    readonly members = new Dict(),
  ) {}

  /** Itself, and its ancestors, nearest first. */
  lineage(): Value[] {
    const line = new Set<Value>();
    const add = (type: Value): void => {
      if (line.has(type)) return;
      line.add(type);
      for (const parent of type instanceof ClassValue ? type.parents : []) add(parent);
    };
    add(this);
    return [...line];
  }
}

export class ObjectValue {
  readonly fields = new Dict();
  /** The call of the constructor that it inherits from a class which cannot be seen. */
  base: Unknown | undefined;

  constructor(readonly type: ClassValue) {}
}

export function enumCase(type: ClassValue, name: string, value: Value): ObjectValue {
  const own = new ObjectValue(type);
  own.fields.set("name", name).set("value", value);
  FROZEN.add(own.fields);
  return own;
}

export const classesOf = (value: ObjectValue | ClassValue): Value[] =>
  (value instanceof ObjectValue ? value.type : value).lineage();

export interface Traits {
  /** It can change the schema, so a call that it lacks, or code that is handed it, is not passed over. */
  isLive?: boolean;
  /** It may also be the result of a query, so nothing is known of it as a value. */
  isOpaque?: boolean;
  /** What calling it does. */
  call?: Native;
  /** Gives the members that it does not list. */
  other?(name: string): Value;
  /** What awaiting it does. */
  settle?(): Returned;
  /** Called when a statement makes it, and nothing keeps or awaits it. */
  discard?(): void;
  /** What assigning to one of its members does. */
  write?(name: string, value: Value): void;
  /** Its calls can change only this table. */
  table?: string;
  /** The SQL that it stands for. */
  sql?: Value;
}

/** An object that a framework supplies, such as a schema builder. */
export class Host {
  constructor(
    readonly label: string,
    readonly members: Record<string, Value>,
    readonly traits: Traits = {},
  ) {}

  find(name: string): Value {
    return Object.hasOwn(this.members, name) ? this.members[name] : this.traits.other?.(name);
  }
}

/** A live host whose members are methods. */
export const builder = (label: string, methods: Record<string, Native | Host | Unknown>, traits: Traits = {}): Host =>
  new Host(label, methods, { isLive: true, ...traits });

/** `doubtful`: some items may be absent. `partial`: there may be more, too. */
export const UNSURE = new WeakMap<Value[], "doubtful" | "partial">();

export function unsure(list: Value[], how: "doubtful" | "partial" | undefined): Value[] {
  if (how && UNSURE.get(list) !== "partial") UNSURE.set(list, how);
  return list;
}

/** For a list that only shows the items of others: those lists, which a loop over it may change. */
export const SHOWN = new WeakMap<Value[], Value[][]>();

/** Lists that stand for sets, whose order says nothing. */
export const UNORDERED = new WeakSet<Value[]>();

/** Lists and maps that cannot be changed. */
export const FROZEN = new WeakSet<object>();

export const truthValue = (truth: Answer): Value => truth ?? UNKNOWN;

export function limitListLength(length: number): void {
  if (length > LIMITS.listLength)
    throw new PastLimit(`it builds a list of more than ${count(LIMITS.listLength, "item")}`);
}

export const isNothing = (value: Value): value is null | undefined => value === null || value === undefined;
/** Nothing is known of it, not even whether it is true. */
export const isOpaque = (value: Value): boolean =>
  value instanceof Unknown || (value instanceof Host && value.traits.isOpaque === true);
export const isCallable = (value: Value): value is Closure | Native =>
  value instanceof Closure || typeof value === "function";

function textPart(value: Value): string {
  if (value instanceof Unknown) return value.text;
  if (value instanceof Host && "sql" in value.traits) return textPart(value.traits.sql);
  return typeof value === "string" || typeof value === "number" ? String(value) : HOLE;
}

export function joinText(parts: readonly Value[], separator = ""): string | Unknown {
  const [only, ...others] = parts.filter((part) => part !== "");
  if (only instanceof Unknown && only.origin && others.length === 0) return only;
  const texts = parts.map(textPart);
  if (texts.reduce((sum, text) => sum + text.length + separator.length, 0) > LIMITS.builtStringLength)
    throw new PastLimit(`it builds a string of more than ${LIMITS.builtStringLength / MIB} MiB`);
  const text = texts.join(separator);
  if (!text.includes(HOLE)) return text;
  const spelled = [...parts, separator].map(spelledOut);
  return spelled.includes(undefined)
    ? new Unknown("", undefined, undefined, text)
    : new FromEnvironment(text, spelled.slice(0, -1).join(separator));
}

export const joinItems = (items: Value[], separator: Value): Value =>
  joinText(UNSURE.has(items) ? [...items, UNKNOWN] : items, typeof separator === "string" ? separator : HOLE);
