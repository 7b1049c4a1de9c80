import { maskPasswords } from "../sql/redact.js";

/** The one place where passwords are hidden. Every output is made from what this gives. */
export function masked<Value>(value: Value): Value {
  if (typeof value === "string") return maskPasswords(value) as Value;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(masked) as Value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, masked(part)])) as Value;
}
