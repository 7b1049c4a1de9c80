import * as z from "zod/mini";
import * as shapes from "../base/shapes.js";
import { choice, described, list, mapping, paths, text } from "../base/shapes.js";
import { READERS } from "../migrations/readers/index.js";
import { TARGETS } from "../targets/index.js";
import { targetNames } from "./options.js";
import { FAIL_ON_VALUES, problemWith, splitWords } from "./words.js";

function words(allowed: readonly string[], description: string) {
  const word = described(z.string(), `One of ${allowed.join(", ")}.`, { enum: allowed });
  const shape = z.union([z.array(word), text()], `expected a list of ${allowed.join(", ")}`).check(
    z.superRefine((value, context) => {
      const message = problemWith(splitWords(value), allowed);
      if (message) context.addIssue({ code: "custom", message, input: value });
    }),
  );
  return z.optional(described(shape, description));
}

/** Built when it is asked for, from the lists of readers and targets. */
export function configShape() {
  const history = mapping({
    path: described(text(), "A folder, a file or a glob, from the repository's root."),
    database: z.optional(described(text(), "The database that the migrations run in.")),
    baseline: z.optional(described(text(), "A schema dump that stands before the first migration.")),
    format: choice(
      READERS.map(({ format }) => format),
      "The migration tool. Normally detected.",
    ),
    placeholders: z.optional(described(z.record(z.string(), z.string()), "Values for ${name} and {{.name}}.")),
  });
  return mapping({
    migrations: z.optional(
      described(
        list(z.union([history, text()], "expected a path, or a mapping with `path`"), "a list of histories"),
        "The migration histories, one for each database.",
      ),
    ),
    schemas: paths("Declarative schema files. The base's are compared with the head's."),
    exclude: paths("Files that are never migrations."),
    targets: words(targetNames(), "The kinds of sync to review for."),
    "fail-on": words(FAIL_ON_VALUES, "The classes that block. Each brings the worse ones with it."),
    "accept-file": z.optional(described(text(), "The file of acceptances. With it, comments accept nothing.")),
    ...Object.fromEntries(TARGETS.map((target) => [target.name, z.nullish(target.configShape(shapes))])),
  });
}

export const ACCEPTANCES = z.array(mapping({ file: text(), rule: text(), sql: text(), reason: z.nullish(z.string()) }));
