import type { Tree } from "../../../repo/tree.js";
import type { Method } from "../library/texts.js";
import type { Builder, Syntax } from "../syntax.js";
import { Dict, type Value } from "../values.js";

/** How one language is parsed, and what sets it apart when it is evaluated. */
export interface Language {
  /** Throws for a syntax error. */
  parse(text: string): Syntax;
  globals: Record<string, Value>;
  /** Methods of every value. */
  methods: Record<string, Method>;
  isFalse(value: Value): boolean;
  hasBlockScopes?: boolean;
  /** `a.b` may be a module of its own. */
  hasPackages?: boolean;
  /** The files that an import in the file at `path` may mean. */
  locate(specifier: string, path: string, tree: Tree): string[];
  /** What an import gives, from the variables of a file that has run. */
  exported(variables: Dict, specifier: string): Value;
}

/** A node of a parsing library's tree. */
// biome-ignore lint/suspicious/noExplicitAny: each library has a hundred shapes of node, which end here.
export type ForeignNode = any;

export type Lowering = (node: ForeignNode, make: Builder) => Syntax;

export const isEmptyOrFalse = (value: Value): boolean =>
  !value ||
  (Array.isArray(value) && value.length === 0) ||
  (value instanceof Dict && value.size === 0 && !value.isPartial);

/** The nodes directly below one, for syntax that has no lowering of its own. */
export const childrenOf = (node: ForeignNode, isNode: (value: ForeignNode) => boolean): ForeignNode[] =>
  Object.values(node)
    .flat()
    .filter((value) => value && isNode(value));
