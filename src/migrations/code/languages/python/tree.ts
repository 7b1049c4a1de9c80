// tree-sitter's tree of a file of Python, as plain data.

import { readFileSync } from "node:fs";
import { Language, Parser, type TreeCursor } from "web-tree-sitter";
import { Source, type Span } from "../../../../base/source.js";

export interface Part extends Span {
  kind: string;
  /** What it is to its parent. */
  field: string | null;
  /** Any other is a keyword or a sign, of which only the kind is kept. */
  isNamed: boolean;
  text: string;
  parts: Part[];
}

async function startParser(): Promise<Parser> {
  await Parser.init({
    wasmBinary: readFileSync(
      new URL("../../../../../node_modules/web-tree-sitter/web-tree-sitter.wasm", import.meta.url),
    ),
  });
  const grammar = readFileSync(
    new URL("../../../../../node_modules/tree-sitter-python/tree-sitter-python.wasm", import.meta.url),
  );
  return new Parser().setLanguage(await Language.load(grammar));
}

let starting: Promise<Parser> | undefined;
let parser: Parser | undefined;

export async function loadParser(): Promise<void> {
  starting ??= startParser();
  parser = await starting;
}

const MEANS_NOTHING = new Set(["comment", "line_continuation"]);
/** Types are never worked out, and the grammar lags behind their syntax. */
const TYPE_FIELDS = new Set<string | null>(["type", "return_type", "type_parameters"]);

/** In some places the grammar reads `*a.b` as `(*a).b`. */
function withOuterStar(part: Part): Part {
  const [star, ...rest] = part.parts;
  if (!star?.kind.startsWith("list_splat") || !/^(attribute|call|subscript|binary_operator)$/.test(part.kind))
    return part;
  const operands = namedIn(star).map((operand) => ({ ...operand, field: star.field }));
  return { ...part, kind: star.kind, parts: [{ ...part, parts: [...operands, ...rest] }] };
}

function readPart(cursor: TreeCursor, text: string, hasError: boolean): Part {
  const { nodeType: kind, nodeIsNamed: isNamed } = cursor;
  // Each question to the cursor costs, and half of all nodes are signs.
  if (!isNamed && !hasError) return { kind, field: null, isNamed, text: kind, start: 0, end: 0, parts: [] };
  const { startIndex: start, endIndex: end, currentFieldName: field } = cursor;
  if (hasError && (kind === "ERROR" || cursor.nodeIsMissing))
    throw new SyntaxError(`unexpected text on line ${new Source("", text).lineAt(start)}`);
  const parts: Part[] = [];
  if (!TYPE_FIELDS.has(field) && cursor.gotoFirstChild()) {
    do parts.push(readPart(cursor, text, hasError));
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }
  const own = parts.filter((part) => !MEANS_NOTHING.has(part.kind) && !TYPE_FIELDS.has(part.field));
  return withOuterStar({ kind, field, isNamed, text: text.slice(start, end), start, end, parts: own });
}

export function readTree(text: string): Part {
  const tree = parser?.parse(text);
  if (!tree) throw new Error("the parser of Python has not been loaded");
  const cursor = tree.walk();
  try {
    return readPart(cursor, text, tree.rootNode.hasError);
  } finally {
    // WebAssembly's memory is not collected.
    cursor.delete();
    tree.delete();
  }
}

export const namedIn = ({ parts }: Part): Part[] => parts.filter(({ isNamed }) => isNamed);
export const fieldsOf = ({ parts }: Part, field: string): Part[] => parts.filter((part) => part.field === field);
export const fieldOf = ({ parts }: Part, field: string): Part | undefined => parts.find((part) => part.field === field);
export const childrenOf = ({ parts }: Part, kind: string): Part[] => parts.filter((part) => part.kind === kind);
