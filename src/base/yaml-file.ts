import { type Document, isMap, isNode, isScalar, Pair, parseDocument, visit, type YAMLError, YAMLMap } from "yaml";
import type * as z from "zod/mini";
import { errorMessage, UsageError } from "./errors.js";
import { Source } from "./source.js";

export type KeyPath = readonly PropertyKey[];

/** Signs hide in Unicode's private area, which keeps every offset as it is. */
const PRIVATE_AREA = 0xe000;
const shifted = (by: number) => (sign: string) => String.fromCharCode(sign.charCodeAt(0) + by);
const hideSigns = (text: string): string => text.replace(/[ -~]/g, shifted(PRIVATE_AREA));
const showSigns = (text: string): string => text.replace(/[\ue020-\ue07e]/g, shifted(-PRIVATE_AREA));

function describeError(source: Source, { code, pos }: YAMLError): string {
  const isJson = /\.json$/i.test(source.path);
  const comment = isJson ? source.text.search(/(?<=^[ \t]*|[,{[][ \t]+)\/[/*]/m) : -1;
  const [offset, cause] =
    comment < 0 ? [pos[0], code.toLowerCase().replaceAll("_", " ")] : [comment, "it has a comment"];
  return `${source.path}:${source.lineAt(offset)}: this is not valid ${isJson ? "JSON" : "YAML"} (${cause}).`;
}

/** A YAML file whose errors name the file and line, and never quote its text, which may hold a password. */
export class YamlFile {
  private readonly document: Document;

  /** What matches `verbatim` is plain text, whatever signs it holds. */
  constructor(
    readonly source: Source,
    private readonly verbatim?: RegExp,
  ) {
    // A lone CR ends a line in YAML, but not in this parser, where one comment would swallow the whole file.
    const lines = source.text.replace(/\r(?!\n)/g, "\n");
    const text = verbatim ? lines.replace(verbatim, hideSigns) : lines;
    // The library's warnings quote the text.
    this.document = parseDocument(text, { merge: true, prettyErrors: false, logLevel: "error" });
    // Scalars mean what was typed: `7.10` is a version, and `2024_01` a name.
    visit(this.document, {
      Scalar(_, scalar) {
        if (typeof scalar.value === "number" || typeof scalar.value === "boolean") scalar.value = scalar.source;
        else if (verbatim && typeof scalar.value === "string") scalar.value = showSigns(scalar.value);
      },
    });
    const [error] = this.document.errors;
    if (error) throw new UsageError(describeError(source, error));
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
    return this.toData(this.document);
  }

  /** The same, with a tag of the file's own as a mapping: `!Ref a` gives `{ "!Ref": "a" }`. */
  valueWithTags(): unknown {
    const document = this.document.clone();
    visit(document, {
      Value(place, node) {
        if (place === "key" || !node.tag || !/^!./.test(node.tag)) return undefined;
        const mapping = Object.assign(new YAMLMap(), { anchor: node.anchor, items: [new Pair(node.tag, node)] });
        Object.assign(node, { tag: undefined, anchor: undefined });
        return mapping;
      },
    });
    return this.toData(document);
  }

  private toData(document: Document): unknown {
    try {
      return document.toJS();
    } catch (error) {
      // An alias that is unresolved, or that expands without bound.
      throw new UsageError(`${this.source.path}: ${errorMessage(error).replace(/:.*/s, "")}.`);
    }
  }

  /** The mappings, at any depth, that have such a key. Each reads as a file of its own. */
  findBelow(isWanted: (key: unknown) => boolean): YamlFile[] {
    const found: YamlFile[] = [];
    visit(this.document, {
      Map: (_, map) => {
        if (!map.range || !map.items.some(({ key }) => isScalar(key) && isWanted(key.value))) return undefined;
        const { path, text } = this.source;
        const [start, end] = map.range;
        // Blanks keep the mapping's line numbers and its indent.
        const blanks = text.slice(0, start).replace(/./g, " ");
        found.push(new YamlFile(new Source(path, blanks + text.slice(start, end)), this.verbatim));
        return visit.SKIP;
      },
    });
    return found;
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
