import { maskPasswords } from "../sql/redact.js";

/** The one place where passwords are hidden, in every text of a value. Every output is made from what this gives. */
export function masked<Value extends object>(value: Value): Value {
  for (const key in value) {
    const part = value[key];
    if (typeof part === "string") value[key] = maskPasswords(part) as typeof part;
    else if (typeof part === "object" && part !== null) masked(part);
  }
  return value;
}
