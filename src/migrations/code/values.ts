import { LIMITS, MIB } from "../../base/limits.js";
import type { Call } from "./call.js";
import type { Scope } from "./scope.js";
import type { FunctionShape, Primitive } from "./syntax.js";

export type Value = Primitive | Value[] | Dict | Pattern | Unknown | Closure | ClassValue | Instance | Host | Native;

// biome-ignore lint/suspicious/noConfusingVoidType: most calls of a builder give nothing.
export type Result = Value | void;

/** A function that syncguard supplies. */
export type Native = (call: Call) => Result;

/** An object, a hash or a dictionary. */
export class Dict extends Map<string, Value> {
  /** It may have more keys. */
  isPartial = false;

  static of(entries: Record<string, Value>): Dict {
    return new Dict(Object.entries(entries));
  }
}

/** A regular expression. It is never run, since it may take for ever. */
export class Pattern {
  constructor(readonly source: string) {}
}

/** Stands for the part of a text that is not known. */
export const HOLE = "${unknown}";

/**
 * A value that only running the code would give. It remembers how it was reached, so a framework can still tell what
 * `Sequelize.STRING(80)` or `models.CharField(max_length=80)` means.
 */
export class Unknown {
  constructor(
    readonly name = "",
    readonly of?: Unknown,
    readonly call?: Call,
    /** What is known of it as a text. */
    readonly text = HOLE,
  ) {}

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

export class Closure {
  constructor(
    readonly syntax: FunctionShape,
    readonly scope: Scope,
  ) {}
}

export class ClassValue {
  constructor(
    readonly name: string,
    readonly parents: Value[],
    readonly members = new Dict(),
  ) {}

  /** Itself, and its ancestors, nearest first. */
  lineage(): Value[] {
    const line = new Set<Value>([this]);
    for (const one of line) if (one instanceof ClassValue) for (const parent of one.parents) line.add(parent);
    return [...line];
  }
}

export class Instance {
  readonly fields = new Dict();
  /** The call of the constructor that it inherits from a class which cannot be seen. */
  base: Unknown | undefined;

  constructor(readonly type: ClassValue) {}
}

interface Traits {
  /** It can change the schema, so a call that it lacks, or code that is handed it, is not passed over. */
  isLive?: boolean;
  /** What calling it does. */
  call?: Native;
  /** Gives the members that it does not list. */
  other?(name: string): Value;
  /** What awaiting it does. */
  settle?(): Result;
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

/** Gives several names one meaning. A key is a list of names, with spaces between them. */
export const aliased = <Meaning>(table: Record<string, Meaning>): Record<string, Meaning> =>
  Object.assign(
    Object.create(null),
    Object.fromEntries(
      Object.entries(table).flatMap(([names, meaning]) => names.split(" ").map((name) => [name, meaning])),
    ),
  );

/** A live host whose members are methods. */
export const builder = (label: string, methods: Record<string, Native | Host | Unknown>, traits: Traits = {}): Host =>
  new Host(label, aliased(methods), { isLive: true, ...traits });

/** `doubtful`: some items may be absent. `partial`: there may be more, too. */
export const UNSURE = new WeakMap<Value[], "doubtful" | "partial">();

export function unsure(list: Value[], how: "doubtful" | "partial" | undefined): Value[] {
  if (how && UNSURE.get(list) !== "partial") UNSURE.set(list, how);
  return list;
}

/** True, false, or undefined where only running the code would tell. */
export type Truth = boolean | undefined;
export const truthValue = (truth: Truth): Value => truth ?? UNKNOWN;

/** Thrown where a value is needed that is not known. Its message completes "What this sends is not known: ". */
export class NotKnown extends Error {}

/** Thrown past a limit, and ends the file. */
export class PastLimit extends Error {}

export const isNothing = (value: Value): value is null | undefined => value === null || value === undefined;
export const isCallable = (value: Value): value is Closure | Native =>
  value instanceof Closure || typeof value === "function";

function textPart(value: Value): string {
  if (value instanceof Unknown) return value.text;
  if (value instanceof Host && "sql" in value.traits) return textPart(value.traits.sql);
  return isNothing(value) ? "" : typeof value === "object" || typeof value === "function" ? HOLE : String(value);
}

export function joinText(parts: readonly Value[], separator = ""): string | Unknown {
  const texts = parts.map(textPart);
  if (texts.reduce((sum, text) => sum + text.length + separator.length, 0) > LIMITS.builtStringLength)
    throw new PastLimit(`it builds a string of more than ${LIMITS.builtStringLength / MIB} MiB`);
  const text = texts.join(separator);
  return text.includes(HOLE) ? new Unknown("", undefined, undefined, text) : text;
}

export const joinItems = (items: Value[], separator: Value): Value =>
  joinText(
    UNSURE.get(items) === "partial" ? [...items, UNKNOWN] : items,
    typeof separator === "string" ? separator : HOLE,
  );
