import { byName } from "../../../base/collections.js";
import type { Tree } from "../../../repo/tree.js";
import type { Library } from "../library/library.js";
import type { Builder, Operator, Syntax } from "../syntax.js";
import { Dict, type Value } from "../values.js";

/** How one language is parsed, and what sets it apart when it is evaluated. */
export interface Language {
  /** Must be done before the first `parse`. */
  load?(): Promise<void>;
  /** Throws for a syntax error. */
  parse(text: string): Syntax;
  library: Library;
  isFalse(value: Value): boolean;
  /** What these become inside a text. */
  textOf(value: boolean | null | undefined): string;
  hasBlockScopes?: boolean;
  /** A map's entries are also its methods. */
  hasObjectLiterals?: boolean;
  /** Texts and lists have the member `length`. */
  hasLength?: boolean;
  /** A negative index counts from the end. */
  countsFromEnd?: boolean;
  /** A method that is read, and not called, keeps its object. */
  bindsMethods?: boolean;
  /** An attribute is read by calling it. */
  callsAttributes?: boolean;
  /** A text can be changed in place. */
  hasMutableTexts?: boolean;
  /** No code can change a list or a map that another variable holds. */
  arraysAreValues?: boolean;
  /** A class's body can name the functions that it has defined. */
  seesOwnMethods?: boolean;
  /** `a.b` may be a module of its own. */
  hasPackages?: boolean;
  /** The files that an import in the file at `path` may mean. */
  locate(specifier: string, path: string, tree: Tree): string[] | Promise<string[]>;
  /** What an import gives, from the variables of a file that has run. */
  exported(variables: Dict, specifier: string): Value;
}

const COMMON_SIGNS: Operator[] = ["-", "*", "**", "<", ">", "<=", ">="];

/** The signs whose meaning is worked out: these, and those that mean the same everywhere. */
export const signs = (own: Record<string, Operator>): Record<string, Operator> =>
  byName({ ...Object.fromEntries(COMMON_SIGNS.map((sign) => [sign, sign])), ...own });

export const isEmptyOrFalse = (value: Value): boolean =>
  !value || (Array.isArray(value) && value.length === 0) || (value instanceof Dict && value.size === 0);

/**
 * `1.0` is printed and divided unlike `1`, and one kind of number cannot tell them apart.
 * As a column's default, the two are the same.
 */
export function lowerNumber(text: string, make: Builder, isDefault = false): Syntax {
  const value = Number(text.replaceAll("_", "").replace(/^0(?=\d+$)/, "0o"));
  const isWholeFloat = Number.isInteger(value) && /^[-+\d_]*[.e]/i.test(text);
  return (isWholeFloat && !isDefault) || Number.isNaN(value) ? make.unknown() : make.value(value);
}

/** The nodes directly below one, for syntax that has no lowering of its own. */
export const childrenOf = <Tree extends object>(node: Tree, kindField: keyof Tree): Tree[] =>
  Object.values(node)
    .flat()
    .filter((value) => typeof value?.[kindField] === "string");
