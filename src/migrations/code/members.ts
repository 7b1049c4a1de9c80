// Reading and writing the parts of a value.

import { type Call, emptyCall } from "./call.js";
import { isDialect, meansMysql } from "./databases.js";
import { forget, handOver, liveLabel, mayHold } from "./escape.js";
import type { Evaluator } from "./evaluator.js";
import type { CodeScope } from "./scope.js";
import type { Syntax } from "./syntax.js";
import {
  ClassValue,
  Closure,
  classesOf,
  Dict,
  FROZEN,
  Host,
  isNothing,
  isOpaque,
  ObjectValue,
  OneOf,
  oneOf,
  SHOWN,
  setting,
  UNKNOWN,
  UNSURE,
  Unknown,
  unsure,
  type Value,
  variableOf,
} from "./values.js";

/** A map holds its keys as texts, so one of these may have been something else. */
const NO_TEXT = /^(-?\d+|true|false|null|undefined|\$\{unknown\}\d+)$/;

const TUPLE = "\0tuple";

/** A tuple of plain values is a key as a text is. */
export function asKey(value: Value): Value {
  const isPlain = (item: Value): boolean => typeof item === "string" || typeof item === "number";
  const isTuple = Array.isArray(value) && FROZEN.has(value) && !UNSURE.has(value) && value.every(isPlain);
  return isTuple ? TUPLE + JSON.stringify(value) : value;
}

function readKey(text: string): Value {
  if (!text.startsWith(TUPLE)) return NO_TEXT.test(text) ? UNKNOWN : text;
  const tuple: Value[] = JSON.parse(text.slice(TUPLE.length));
  FROZEN.add(tuple);
  return tuple;
}

/** What a loop over a value meets. */
export function itemsOf(value: Value, takes: "keys" | "values" | "pairs"): Value[] {
  if (value instanceof OneOf) {
    const lists = value.options.map((option) => itemsOf(option, takes));
    const items = [...new Set(lists.flat())];
    SHOWN.set(items, value.options.filter(Array.isArray));
    return unsure(items, lists.some((list) => UNSURE.get(list) === "partial") ? "partial" : "doubtful");
  }
  if (Array.isArray(value)) {
    const state = UNSURE.get(value);
    if (takes !== "pairs") return value;
    const pairs = value.map((item, index) => [state ? UNKNOWN : index, item]);
    SHOWN.set(pairs, [value]);
    return unsure(pairs, state);
  }
  if (value instanceof ClassValue && value.cases) return itemsOf([...value.cases], takes);
  if (!(value instanceof Dict)) return isNothing(value) ? [] : unsure([], "partial");
  const items = [...value].map(([text, item]) => {
    const key = readKey(text);
    return takes === "pairs" ? [key, item] : takes === "keys" ? key : item;
  });
  return unsure(items, value.isPartial ? "partial" : undefined);
}

/** A member of a class or of what it inherits from. */
export function inherited(classes: readonly Value[], name: string): Value {
  for (const type of classes)
    if (type instanceof ClassValue) {
      const found = type.members.get(`.${name}`) ?? type.members.get(name);
      if (found !== undefined) return found;
    }
  return classes
    .map((type) => (type instanceof Host ? type.find(name) : undefined))
    .find((found) => found !== undefined);
}

/** A member that a value is known to have. */
export function findMember(object: Value, name: string): Value {
  if (object instanceof Dict) return object.get(name);
  if (object instanceof Host) return object.find(name);
  if (object instanceof ObjectValue && object.fields.has(name)) return object.fields.get(name);
  return object instanceof ObjectValue || object instanceof ClassValue ? inherited(classesOf(object), name) : undefined;
}

export function unknownMember(object: Value, name: string, call: Call | undefined, evaluator: Evaluator): Value {
  const { bindings, vocabulary } = evaluator;
  const { placeholders } = evaluator.given;
  const label = object instanceof ObjectValue ? undefined : liveLabel(object);
  if (label && !call)
    return vocabulary.has("settings", name) ? setting(name) : Unknown.from({ kind: "live", label }, name);
  const owner =
    object instanceof Unknown ? object : object instanceof ClassValue ? new Unknown(object.name) : undefined;
  const member = new Unknown(name, owner, call);
  const variable = placeholders.size > 0 ? variableOf(member) : undefined;
  return placeholders.get(variable ?? "") ?? bindings.unknown?.(member) ?? member;
}

/** Methods by which an object answers to names that it does not declare. */
const CATCH_ALLS = ["__getattr__", "__get", "method_missing", "__getitem__", "offsetGet", "[]"];

/** Whether a member that it is not known to have does not exist. */
function isWhole(object: Value): boolean {
  if (object instanceof Dict) return !object.isPartial;
  if (!(object instanceof ObjectValue)) return isNothing(object);
  const classes = classesOf(object);
  return (
    !object.fields.isPartial &&
    classes.every((type) => type instanceof ClassValue) &&
    !CATCH_ALLS.some((name) => inherited(classes, name))
  );
}

function readAnyMember(object: Value, key: Value, evaluator: Evaluator): Value {
  // A table with a row for each database is looked up by the one in use.
  const inUse = object instanceof Dict && isDialect(key) ? [...object.keys()].find(meansMysql) : undefined;
  if (inUse && !evaluator.bindings.hasOtherDriver && evaluator.net.answers.note(true)) return findMember(object, inUse);
  const label = liveLabel(object);
  if (label) return Unknown.from({ kind: "live", label });
  const items = itemsOf(object, "values");
  evaluator.spend(items.length / 10);
  return oneOf([...items, UNKNOWN]);
}

function readItem(items: Value[] | string, key: string | number, evaluator: Evaluator): Value {
  const { hasLength, countsFromEnd } = evaluator.language;
  if (Array.isArray(items) && UNSURE.has(items))
    return key === "length" ? UNKNOWN : readAnyMember(items, key, evaluator);
  // A member of an enum stands for its value.
  if (key === "value" && typeof items === "string") return items;
  if (key === "length" && hasLength) return items.length;
  if (evaluator.language.arraysAreValues && Array.isArray(items) && /^[a-z_]/i.test(String(key))) return undefined;
  if (typeof key === "number") return countsFromEnd ? items.at(key) : items[key];
  // A method that is kept for later may change the list at any time.
  if (!/^\d+$/.test(key) && key !== "size") forget([items], evaluator);
  return UNKNOWN;
}

export function readMember(object: Value, written: Value, isIndex: boolean, evaluator: Evaluator): Value {
  const key = object instanceof Dict ? asKey(written) : written;
  if (object instanceof OneOf)
    return oneOf([...object.options.map((option) => readMember(option, key, isIndex, evaluator)), UNKNOWN]);
  // `Migration[7.1]` is a call.
  if (isIndex && object instanceof Host && object.members["[]"])
    return (object.members["[]"] as Host).find(String(key));
  if (typeof key !== "string" && typeof key !== "number") return readAnyMember(object, key, evaluator);
  if (Array.isArray(object) || typeof object === "string") return readItem(object, key, evaluator);
  const found = findMember(object, String(key));
  // The entry may be that of a symbol, and the key a string.
  if (isIndex && found !== undefined && evaluator.blurredTexts.has(key)) return oneOf([found, UNKNOWN]);
  if (object instanceof Host && isOpaque(object) && typeof found === "function") return UNKNOWN;
  if (found instanceof Closure && found.syntax.role === "getter")
    return evaluator.calls.apply(found, emptyCall(evaluator), object);
  if (found instanceof Closure && evaluator.language.bindsMethods && !(object instanceof Dict))
    return new Closure(found.syntax, found.scope, found.self ?? object);
  // A function that syncguard supplies goes by the name under which it is called.
  if (typeof found === "function" && object instanceof Host) return (call) => found(call.with(call.args, String(key)));
  if (found !== undefined) return found;
  return isWhole(object) ? undefined : unknownMember(object, String(key), undefined, evaluator);
}

/** PHP's static property lives in the class that declares it, however it is reached. */
function ownerOf(object: Value, key: Value): Value {
  const isStatic = typeof key === "string" && key.startsWith("$");
  const classes = isStatic && (object instanceof ObjectValue || object instanceof ClassValue) ? classesOf(object) : [];
  return classes.find((type) => type instanceof ClassValue && type.members.has(`.${key}`)) ?? object;
}

function writeMember(target: Value, key: Value, value: Value, evaluator: Evaluator): void {
  const object = ownerOf(target, key);
  const holder = object instanceof ObjectValue ? object.fields : object instanceof ClassValue ? object.members : object;
  const isKnown = typeof key === "string" || typeof key === "number";
  if (holder instanceof Dict && isKnown) {
    const name = object instanceof ClassValue && holder.has(`.${key}`) ? `.${key}` : String(key);
    evaluator.flow.set(holder, name, value);
  } else if (holder instanceof Host) holder.traits.write?.(String(key), value);
  else {
    forget([holder], evaluator);
    mayHold(holder, [value], evaluator);
    evaluator.sender.tolerate(() => handOver([value], "an object", evaluator));
  }
}

/** Gives a name, a member or a pattern of them its value. */
export function assign(
  target: Syntax,
  value: Value,
  declares: boolean | "in function",
  scope: CodeScope,
  evaluator: Evaluator,
): Value {
  const inner = (part: Syntax, own: Value): Value => assign(part, own, declares, scope, evaluator);
  const evaluate = (part: Syntax): Value => evaluator.evaluate(part, scope);
  switch (target.kind) {
    case "name":
      evaluator.flow.set(
        declares === true ? scope.variables : declares ? scope.enclosingFunction.variables : scope.home(target.name),
        target.name,
        value,
      );
      break;
    case "member":
      writeMember(evaluate(target.object), evaluate(target.key), value, evaluator);
      break;
    case "default":
      // An unknown value may be a missing one.
      if (value instanceof Unknown && !value.call && target.fallback.kind !== "value")
        inner(target.target, oneOf([value, evaluator.flow.perhaps(() => evaluate(target.fallback))]));
      else inner(target.target, value === undefined ? evaluate(target.fallback) : value);
      break;
    case "list": {
      // What stands after a `*rest` counts from the end, and a map is taken apart by its keys.
      const isPlain = !(value instanceof Dict) && target.items.slice(0, -1).every(({ kind }) => kind !== "spread");
      const items = isPlain && Array.isArray(value) ? value : unsure([...itemsOf(value, "values")], "partial");
      for (const [index, item] of target.items.entries())
        if (item.kind === "spread") inner(item.value, UNSURE.has(items) ? items : items.slice(index));
        else inner(item, readMember(items, index, true, evaluator));
      break;
    }
    case "map": {
      const rest = value instanceof Dict ? value.copy() : oneOf([value, UNKNOWN]);
      for (const entry of target.entries) {
        const key = entry.key && evaluate(entry.key);
        if (rest instanceof Dict) rest.delete(String(key));
        inner(entry.value, entry.key ? readMember(value, key, false, evaluator) : rest);
      }
      break;
    }
    default:
      forget([value], evaluator);
  }
  return value;
}
