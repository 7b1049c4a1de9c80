// Reading and writing the parts of a value.

import type { Call } from "./call.js";
import { meansMysql } from "./databases.js";
import type { Evaluator } from "./evaluator.js";
import type { Scope } from "./scope.js";
import type { Syntax } from "./syntax.js";
import { ClassValue, Dict, Host, Instance, isNothing, UNKNOWN, UNSURE, Unknown, unsure, type Value } from "./values.js";

/** What a loop over a value meets. */
export function itemsOf(value: Value, takes: "keys" | "values" | "pairs"): Value[] {
  if (Array.isArray(value))
    return takes === "pairs"
      ? unsure(
          value.map((item, index) => [index, item]),
          UNSURE.get(value),
        )
      : value;
  if (!(value instanceof Dict)) return isNothing(value) ? [] : unsure([], "partial");
  const items = takes === "pairs" ? [...value] : [...value[takes]()];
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

export const classesOf = (value: Instance | ClassValue): Value[] =>
  (value instanceof Instance ? value.type : value).lineage();

/** A member that a value is known to have. */
export function findMember(object: Value, name: string): Value {
  if (object instanceof Dict) return object.get(name);
  if (object instanceof Host) return object.find(name);
  if (object instanceof Instance && object.fields.has(name)) return object.fields.get(name);
  return object instanceof Instance || object instanceof ClassValue ? inherited(classesOf(object), name) : undefined;
}

export function unknownMember(object: Value, name: string, call: Call | undefined, { bindings }: Evaluator): Value {
  const owner =
    object instanceof Unknown ? object : object instanceof ClassValue ? new Unknown(object.name) : undefined;
  const member = new Unknown(name, owner, call);
  return bindings.unknown?.(member) ?? member;
}

export function readMember(object: Value, key: Value, isIndex: boolean, evaluator: Evaluator): Value {
  // A table with a row for each database is looked up by the one in use.
  if (key instanceof Unknown && object instanceof Dict)
    return object.get([...object.keys()].find(meansMysql) ?? "") ?? UNKNOWN;
  if (typeof key !== "string" && typeof key !== "number") return UNKNOWN;
  if (Array.isArray(object) || typeof object === "string") {
    if (Array.isArray(object) && UNSURE.has(object)) return UNKNOWN;
    return key === "length" ? object.length : typeof key === "number" ? object.at(key) : UNKNOWN;
  }
  // `Migration[7.1]` is a call.
  if (isIndex && object instanceof Host && object.members["[]"])
    return (object.members["[]"] as Host).find(String(key));
  const found = findMember(object, String(key));
  if (found !== undefined) return found;
  const isWhole =
    object instanceof Dict
      ? !object.isPartial
      : object instanceof Instance && classesOf(object).every((type) => type instanceof ClassValue);
  return isWhole || isNothing(object) ? undefined : unknownMember(object, String(key), undefined, evaluator);
}

function writeMember(object: Value, key: Value, value: Value, { flow }: Evaluator): void {
  const holder = object instanceof Instance ? object.fields : object instanceof ClassValue ? object.members : object;
  if (Array.isArray(holder)) {
    if (key === undefined) flow.push(holder, [value]);
    else holder.fill(UNKNOWN);
  } else if (holder instanceof Dict) {
    if (typeof key === "object") holder.isPartial = true;
    else flow.set(holder, String(key), value);
  }
}

/** Gives a name, a member or a pattern of them its value. */
export function assign(target: Syntax, value: Value, declares: boolean, scope: Scope, evaluator: Evaluator): Value {
  const inner = (part: Syntax, own: Value): Value => assign(part, own, declares, scope, evaluator);
  const evaluate = (part: Syntax): Value => evaluator.evaluate(part, scope);
  switch (target.kind) {
    case "name":
      evaluator.flow.set(declares ? scope.variables : scope.home(target.name), target.name, value);
      break;
    case "member":
      writeMember(evaluate(target.object), evaluate(target.key), value, evaluator);
      break;
    case "default":
      inner(target.target, value === undefined ? evaluate(target.fallback) : value);
      break;
    case "list":
      for (const [index, item] of target.items.entries())
        if (item.kind === "spread")
          inner(item.value, Array.isArray(value) ? unsure(value.slice(index), UNSURE.get(value)) : UNKNOWN);
        else inner(item, readMember(value, index, true, evaluator));
      break;
    case "map": {
      const rest = value instanceof Dict ? Object.assign(new Dict(value), { isPartial: value.isPartial }) : UNKNOWN;
      for (const entry of target.entries) {
        const key = entry.key && evaluate(entry.key);
        if (rest instanceof Dict) rest.delete(String(key));
        inner(entry.value, entry.key ? readMember(value, key, false, evaluator) : rest);
      }
    }
  }
  return value;
}
