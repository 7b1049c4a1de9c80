import { gather, NONE, wordSet } from "../../../collections.js";
import type { Step } from "../../../replay/step.js";
import { collatedBy } from "../../../schema/charset.js";
import { primaryKeyOf } from "../../../schema/table.js";
import { familyOf } from "../../../schema/types.js";
import type { Clause, Collated, ColumnDefinition, Node, Option, TableElement } from "../../../sql/ast.js";
import type { Span } from "../../../sql/source.js";
import { closingParenthesis, type Token } from "../../../sql/token.js";
import { code } from "../../../text.js";
import type { Since } from "../version.js";

/** Something that MySQL takes and TiDB's parser does not. */
export interface Unparsable {
  span: Span;
  what: string;
  instead: string;
}

const RESERVED_BY_TIDB = wordSet("ARRAY ILIKE UNTIL CURRENT_ROLE TIDB_CURRENT_TSO");
const MAY_HOLD_RESERVED = new RegExp([...RESERVED_BY_TIDB].join("|"), "i");
const CHARSETS = /^(ascii|latin1|binary|utf8|utf8mb3|utf8mb4|gbk|default)$/i;
const PLAIN_COLUMN = "Store the value in an ordinary column, such as `JSON` or `BLOB`.";
const VISIBILITY = { what: "`VISIBLE` or `INVISIBLE` on a column", instead: "Leave the word out." };

const elementOf = (clause: Clause): TableElement[] =>
  "column" in clause ? [clause.column] : "constraint" in clause ? [clause.constraint] : [];

export const elementsOf = (node: Node): TableElement[] =>
  node.kind === "create-table" ? node.elements : node.kind === "alter-table" ? gather(node.clauses, elementOf) : [];

const ofOptions = (options: readonly Option[]): (Collated & Span)[] =>
  options.map((option) => ({ start: option.start, end: option.end, ...collatedBy([option]) }));

const namesOne = (place: TableElement): place is ColumnDefinition =>
  place.kind === "column" && (place.charset !== undefined || place.collation !== undefined);

export function collatedInClause(clause: Clause): readonly (Collated & Span)[] {
  if (clause.kind === "options") return ofOptions(clause.options);
  return clause.kind === "convert" ? [clause] : "column" in clause && namesOne(clause.column) ? [clause.column] : NONE;
}

/** Every place where a statement may name a character set or collation. */
export function collatedIn(node: Node): readonly (Collated & Span)[] {
  if (node.kind === "alter-table") return gather(node.clauses, collatedInClause);
  if (node.kind === "database") return ofOptions(node.options);
  if (node.kind !== "create-table") return NONE;
  return [...node.elements.filter(namesOne), ...ofOptions(node.options)];
}

/** TiDB takes a literal, a name or one call. */
function hasOperator(written: readonly Token[] | undefined): boolean {
  if (written?.[0]?.key !== "(") return false;
  let tokens = written;
  while (tokens[0]?.key === "(" && closingParenthesis(tokens, 0) === tokens.length - 1) tokens = tokens.slice(1, -1);
  if (tokens[0]?.kind === "word" && tokens[1]?.key === "(") return closingParenthesis(tokens, 1) < tokens.length - 1;
  return tokens.length > 2 || (tokens.length === 2 && !/^(string|number)$/.test(tokens[1]?.kind ?? ""));
}

const operatorIn = (span: Span): Unparsable => ({
  span,
  what: "a default that is an expression with an operator",
  instead: "Use a literal or one function call, or have the application write the value.",
});

function inElement(element: TableElement, found: Unparsable[]): void {
  if (element.kind === "index" && element.type === "spatial") {
    found.push({ span: element, what: "a `SPATIAL` index", instead: "Leave the index out." });
  }
  if (element.kind !== "column") return;
  if (familyOf(element.type) === "spatial" || element.srid) {
    found.push({
      span: element,
      what: `the spatial type ${code(element.type.name.toUpperCase())}`,
      instead: PLAIN_COLUMN,
    });
  }
  if (element.visibility) found.push({ span: element, ...VISIBILITY });
  if (hasOperator(element.default)) found.push(operatorIn(element));
}

function inStatement({ statement, settings, after }: Step, found: Unparsable[]): void {
  const { node } = statement;
  if (node.kind === "create-table" && settings.generatesPrimaryKeys && !node.like && !primaryKeyOf(after)) {
    const what = "the invisible primary key that MySQL adds under `sql_generate_invisible_primary_key`";
    found.push({ span: statement, what, instead: "Give the table a primary key." });
  }
  if (node.kind === "database" && node.options.some((option) => option.name === "READ ONLY")) {
    found.push({
      span: statement,
      what: "`READ ONLY`",
      instead: "Run it after `SET sql_log_bin = 0`, on each MySQL server.",
    });
  }
  for (const clause of node.kind === "alter-table" ? node.clauses : []) {
    if (clause.kind === "column-visibility")
      found.push({ ...VISIBILITY, span: clause, instead: "Leave the clause out." });
    if (clause.kind === "column-default" && hasOperator(clause.default)) found.push(operatorIn(clause));
  }
}

function inNames(tokens: readonly Token[], found: Unparsable[]): void {
  tokens.forEach((token, index) => {
    if (token.role !== "name" || !RESERVED_BY_TIDB.has(token.key)) return;
    // A word next to a dot is always a name.
    if (tokens[index - 1]?.key === "." || tokens[index + 1]?.key === ".") return;
    found.push({
      span: token,
      what: `the name ${code(token.text)}, which TiDB reserves`,
      instead: "Put the name in backticks.",
    });
  });
}

export function unparsableIn(step: Step, since: Since): Unparsable[] {
  const { node, tokens, source } = step.statement;
  const found: Unparsable[] = [];
  inStatement(step, found);
  for (const element of elementsOf(node)) inElement(element, found);
  for (const place of collatedIn(node)) {
    const { charset } = place;
    if (charset === undefined || CHARSETS.test(charset) || (/^gb18030$/i.test(charset) && since("9.0"))) continue;
    found.push({ span: place, what: `the character set ${code(charset)}`, instead: "Use `utf8mb4`." });
  }
  // MySQL logs DROP TABLE with its names quoted.
  if (node.kind !== "drop-table" && MAY_HOLD_RESERVED.test(source.slice(step.statement))) inNames(tokens, found);
  return found;
}
