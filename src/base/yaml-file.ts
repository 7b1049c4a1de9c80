import { type Document, isMap, isNode, isScalar, parseDocument, visit } from "yaml";
import type * as z from "zod/mini";
import { errorMessage, UsageError } from "./errors.js";
import type { Source } from "./source.js";

export type KeyPath = readonly PropertyKey[];

/** A YAML file whose errors name the file and line, and never quote its text, which may hold a password. */
export class YamlFile {
  private readonly document: Document;

  constructor(readonly source: Source) {
    // A lone CR ends a line in YAML, but not in this parser, where one comment would swallow the whole file.
    const text = source.text.replace(/\r(?!\n)/g, "\n");
    // The library's warnings quote the text.
    this.document = parseDocument(text, { merge: true, prettyErrors: false, logLevel: "error" });
    // Scalars mean what was typed: `7.10` is a version, and `2024_01` a name.
    visit(this.document, {
      Scalar(_, scalar) {
        if (typeof scalar.value === "number" || typeof scalar.value === "boolean") scalar.value = scalar.source;
      },
    });
    const [error] = this.document.errors;
    if (error) {
      const cause = error.code.toLowerCase().replaceAll("_", " ");
      throw new UsageError(
        `${source.path}:${source.lineAt(error.pos[0])}: this is not valid ${/\.json$/i.test(source.path) ? "JSON" : "YAML"} (${cause}).`,
      );
    }
  }

  read<T>(shape: z.ZodMiniType<T>, whenEmpty: unknown = {}): T {
    const result = shape.safeParse(this.value() ?? whenEmpty, { reportInput: true });
    if (result.success) return result.data;
    const issue = rootCause(result.error.issues);
    if (issue.code === "unrecognized_keys")
      this.fail(
        [...issue.path, issue.keys[0] ?? ""],
        issue.message === PLAIN ? "this key is not known" : issue.message,
      );
    if (issue.input === undefined) this.fail(issue.path, "this key is missing");
    const isPlain = issue.code === "invalid_type" && issue.message === PLAIN;
    return this.fail(issue.path, isPlain ? `expected ${KINDS[issue.expected] ?? issue.expected}` : issue.message);
  }

  value(): unknown {
    try {
      return this.document.toJS();
    } catch (error) {
      // An alias that is unresolved, or that expands without bound.
      throw new UsageError(`${this.source.path}: ${errorMessage(error).replace(/:.*/s, "")}.`);
    }
  }

  /** The line of the deepest part of `path` that the file has. */
  findLine(path: KeyPath): number {
    for (let depth = path.length; depth > 0; depth--) {
      const parent = this.document.getIn(path.slice(0, depth - 1), true);
      const node = isMap(parent)
        ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path[depth - 1])?.key
        : this.document.getIn(path.slice(0, depth), true);
      if (isNode(node) && node.range) return this.source.lineAt(node.range[0]);
    }
    return 1;
  }

  fail(path: KeyPath, problem: string): never {
    const where = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
    const subject = where ? `${where.replace(/^\./, "")}: ` : "";
    throw new UsageError(`${this.source.path}:${this.findLine(path)}: ${subject}${problem.replace(/[^?]$/, "$&.")}`);
  }
}

const PLAIN = "Invalid input";

/** The issue to report. A misspelled key is also a missing one, and of a union the branch of the right type counts. */
function rootCause(issues: readonly z.core.$ZodIssue[]): z.core.$ZodIssue {
  const issue = (issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0]) as z.core.$ZodIssue;
  if (issue.code !== "invalid_union") return issue;
  const branch = issue.errors.find((found) =>
    found.some(({ code, path }) => code !== "invalid_type" || path.length > 0),
  );
  if (!branch) return issue;
  const cause = rootCause(branch);
  return { ...cause, path: [...issue.path, ...cause.path] };
}

const KINDS: Record<string, string> = {
  array: "a list",

  object: "a mapping of keys to values",
  record: "a mapping of keys to values",
  string: "a string",
};
