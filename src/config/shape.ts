import * as z from "zod/mini";
import { FORMATS } from "../migrations/migration.js";
import { FAIL_ON_VALUES, problemWith, wordsOf } from "./words.js";

const described = <T extends z.ZodMiniType>(shape: T, description: string, more: object = {}): T =>
  shape.check(z.meta({ description, ...more }));

function mapping<T extends z.core.$ZodLooseShape>(keys: T): z.ZodMiniObject<T, z.core.$strict> {
  const unknown = `this key is not known; the allowed keys are ${Object.keys(keys).join(", ")}`;
  return z.strictObject(keys, { error: ({ code }) => (code === "unrecognized_keys" ? unknown : undefined) });
}

const text = (): z.ZodMiniString<string> => z.string().check(z.regex(/\S/, "it is empty"));

/** A list may be written as its one item. */
const listOf = <T extends z.ZodMiniType>(
  item: T,
  expected: string,
): z.ZodMiniUnion<[z.ZodMiniArray<T>, z.ZodMiniString<string>]> =>
  z.union([z.array(item), text()], `expected ${expected}`);

function words(allowed: readonly string[], description: string): z.ZodMiniType<string | string[]> {
  const word = described(z.string(), `One of ${allowed.join(", ")}.`, { enum: allowed });
  const shape = listOf(word, `a list of ${allowed.join(", ")}`).check(
    z.superRefine((value, context) => {
      const message = problemWith(wordsOf(value), allowed);
      if (message) context.addIssue({ code: "custom", message, input: value });
    }),
  );
  return described(shape, description);
}

const paths = (description: string): z.ZodMiniType<string | string[]> =>
  described(listOf(text(), "a list of paths"), description);

const HISTORY = mapping({
  path: described(text(), "A folder, a file or a glob, from the repository's root."),
  database: z.optional(described(text(), "The database that the migrations run in.")),
  baseline: z.optional(described(text(), "A schema dump that stands before the first migration.")),
  format: z.optional(
    described(
      z.enum(FORMATS, `the allowed values are ${FORMATS.join(", ")}`),
      "The migration tool. Normally detected.",
    ),
  ),
});

const VERSION = 'expected a version in quotes, such as "8.5"';

const TARGET_KEYS = {
  "polardb-search": z.nullish(mapping({ views: z.optional(paths("SQL files that declare Search Views.")) })),
  "tidb-dm": z.nullish(
    mapping({
      tasks: z.optional(paths("DM task files.")),
      version: z.optional(
        described(
          z.union([z.string().check(z.regex(/^v?\d+(\.\d+){0,2}$/, VERSION)), z.number()], VERSION),
          "The version of the downstream TiDB.",
        ),
      ),
    }),
  ),
};

export const CONFIG = mapping({
  migrations: z.optional(
    described(
      listOf(z.union([HISTORY, text()], "expected a path, or a mapping with `path`"), "a list of histories"),
      "The migration histories, one for each database.",
    ),
  ),
  targets: z.optional(words(Object.keys(TARGET_KEYS), "The kinds of sync to review for.")),
  "fail-on": z.optional(words(FAIL_ON_VALUES, "The classes that block. Each brings the worse ones with it.")),
  "accept-file": z.optional(described(text(), "The file of acceptances. With it, comments accept nothing.")),
  ...TARGET_KEYS,
});

export const ACCEPTANCES = z.array(mapping({ file: text(), rule: text(), sql: text(), reason: z.nullish(z.string()) }));
