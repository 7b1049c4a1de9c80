import * as z from "zod/mini";

// What config keys are made of. zod is slow to load, so a target is handed this module and never imports it.

export const { optional } = z;

export const described = <T extends z.ZodMiniType>(shape: T, description: string, more: object = {}): T =>
  shape.check(z.meta({ description, ...more }));

export function mapping<T extends z.core.$ZodLooseShape>(keys: T): z.ZodMiniObject<T, z.core.$strict> {
  const unknown = `this key is not known; the allowed keys are ${Object.keys(keys).join(", ")}`;
  return z.strictObject(keys, { error: ({ code }) => (code === "unrecognized_keys" ? unknown : undefined) });
}

export const text = (): z.ZodMiniString<string> => z.string().check(z.regex(/\S/, "it is empty"));

/** A list may be written as its one item. */
export const list = <T extends z.ZodMiniType>(item: T, expected: string) =>
  z.pipe(
    z.union([z.array(item), text()], `expected ${expected}`),
    z.transform((value): (z.output<T> | string)[] => (typeof value === "string" ? [value] : value)),
  );

export const names = (description: string) => z.optional(described(list(text(), "a list of names"), description));

export const paths = (description: string) => z.optional(described(list(text(), "a list of paths"), description));

const VERSION_EXPECTED = "expected a version, such as 8.5";

export const version = (description: string) =>
  z.optional(
    described(
      z.union([z.string().check(z.regex(/^v?\d+(\.\d+){0,2}$/, VERSION_EXPECTED)), z.number()], VERSION_EXPECTED),
      description,
    ),
  );

export const choice = <const T extends readonly string[]>(allowed: T, description: string) =>
  z.optional(described(z.enum(allowed, `the allowed values are ${allowed.join(", ")}`), description));

/** One choice, or a mapping of names to choices. */
export function choiceForEach<const T extends readonly string[]>(allowed: T, description: string) {
  const expected = `the allowed values are ${allowed.join(", ")}`;
  const one = z.enum(allowed, expected);
  return z.optional(described(z.union([one, z.record(z.string(), one)], expected), description));
}
