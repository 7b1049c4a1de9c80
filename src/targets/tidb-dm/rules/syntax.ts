import { groupBy, wordSet } from "../../../base/collections.js";
import type { Span } from "../../../base/source.js";
import { code } from "../../../base/text.js";
import type { Step } from "../../../replay/step.js";
import { findPrimaryKey } from "../../../schema/table.js";
import { typeFamily } from "../../../schema/types.js";
import type { Node, Statement, TableElement } from "../../../sql/ast.js";
import { tableElements } from "../../../sql/elements.js";
import { sameName } from "../../../sql/names.js";
import { closingParenthesis, type Token, tokensIn, unwrapped } from "../../../sql/token.js";
import { rescuingFilter } from "../links/scope.js";
import type { Downstream } from "../model/downstream.js";
import { collatedIn } from "../model/parts.js";
import type { Piece } from "../model/pieces.js";
import { loggedText } from "../model/print.js";
import { CHECKED, type TidbRelease } from "../model/version.js";
import { DM_SOURCE, type DmRule, disrupts, type JudgedPiece, pauses, RUN_UNLOGGED, sayAt } from "./common.js";
import { judgeIgnored } from "./filters.js";
import { judgedPiece } from "./page.js";
import { isLiteralValue, judgeWrappedDefault } from "./tidb/defaults.js";

export const SYNTAX_RULES = {
  syntax: {
    ...pauses,
    id: "dm/syntax",
    title: "MySQL syntax that TiDB's parser lacks",
    source: `${DM_SOURCE}/syncer/ddl.go`,
    message: "{task} pauses, because it cannot parse {what}. That happens even for a table that it does not copy.",
    remedy: "{instead}",
    cases: {
      storage: {
        when: "`AUTOEXTEND_SIZE`, `SECONDARY_ENGINE_ATTRIBUTE`, `NOT SECONDARY`, `UNICODE` or the option `START TRANSACTION`",
        checkedUpTo: CHECKED.release,
      },
    },
  },
  createTableSelect: {
    ...pauses,
    id: "dm/create-table-select",
    title: "`CREATE TABLE … SELECT`",
    source: "https://github.com/pingcap/tiflow/issues/12409",
    message: "{task} pauses, because it cannot parse the way that MySQL 8.0.21 and later log `CREATE TABLE … SELECT`.",
    remedy: "Use `CREATE TABLE`, then `INSERT … SELECT`.",
  },
} satisfies Record<string, DmRule>;

/** Parsing comes before every list and filter, and fails for the whole statement. */
export function judgeParsing(step: Step, pieces: readonly Piece[], downstream: Downstream): JudgedPiece[] | undefined {
  const { statement } = step;
  const failures = [
    ...unparsableIn(step, downstream.release).map(({ span, circumstance, ...facts }) =>
      sayAt(downstream, span)(SYNTAX_RULES.syntax, facts, circumstance),
    ),
    ...tableElements(statement.node)
      .flatMap((element) => judgeWrappedDefault(element, pieces[0]?.table, downstream) ?? [])
      .filter(disrupts),
  ];
  if (isAtomicCopy(statement.node)) failures.push(sayAt(downstream, statement)(SYNTAX_RULES.createTableSelect));
  if (failures.length === 0) return undefined;
  const rescue = rescuingFilter(downstream.link, loggedText(statement));
  if (rescue) return pieces.map((piece) => judgedPiece(piece, [judgeIgnored(piece, rescue, downstream)], downstream));
  const owned = groupBy(
    failures,
    ({ span }) => pieces.find((piece) => piece.span.start <= span.start && span.end <= piece.span.end) ?? pieces[0],
  );
  return pieces.map((piece) => judgedPiece(piece, owned.get(piece) ?? [], downstream));
}

const isAtomicCopy = (node: Node): boolean =>
  node.kind === "create-table" &&
  node.query !== undefined &&
  node.options.every(({ name, value }) => name !== "ENGINE" || sameName(value, "InnoDB"));

/** Something that MySQL takes and TiDB's parser does not. */
interface Unparsable {
  span: Span;
  what: string;
  instead: string;
  circumstance?: "storage";
}

const RESERVED_BY_TIDB = wordSet("ARRAY ILIKE UNTIL CURRENT_ROLE TIDB_CURRENT_TSO");

const CHARSETS = /^(ascii|latin1|binary|utf8|utf8mb3|utf8mb4|gbk|default)$/i;

const PLAIN_COLUMN = "Store the value in an ordinary column, such as `JSON` or `BLOB`.";

const VISIBILITY = { what: "`VISIBLE` or `INVISIBLE` on a column", instead: "Leave the word out." };

/** TiDB takes a literal, a name or one call. */
function hasOperator(written: readonly Token[] | undefined): boolean {
  if (written?.[0]?.key !== "(") return false;
  const tokens = unwrapped(written);
  if (isLiteralValue(tokens)) return false;
  if (tokens[0]?.kind === "word" && tokens[1]?.key === "(") return closingParenthesis(tokens, 1) < tokens.length - 1;
  return tokens.length > 1;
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
  if (typeFamily(element.type) === "spatial" || element.srid !== undefined) {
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
  if (node.kind === "create-table" && settings.generatesPrimaryKeys && !node.like && !findPrimaryKey(after)) {
    const what = "the invisible primary key that MySQL adds under `sql_generate_invisible_primary_key`";
    found.push({ span: statement, what, instead: "Give the table a primary key." });
  }
  if (node.kind === "database" && node.options.some((option) => option.name === "READ ONLY")) {
    found.push({ span: statement, what: "`READ ONLY`", instead: RUN_UNLOGGED });
  }
  for (const clause of node.kind === "alter-table" ? node.clauses : []) {
    if (clause.kind === "column-visibility")
      found.push({ ...VISIBILITY, span: clause, instead: "Leave the clause out." });
  }
}

/** By their last word. */
const STORAGE_WORDS: Record<string, string> = {
  AUTOEXTEND_SIZE: "AUTOEXTEND_SIZE",
  SECONDARY_ENGINE_ATTRIBUTE: "SECONDARY_ENGINE_ATTRIBUTE",
  SECONDARY: "NOT SECONDARY",
  UNICODE: "UNICODE",
  TRANSACTION: "START TRANSACTION",
};

function inStorage({ node, tokens }: Statement, found: Unparsable[]): void {
  for (const part of [...tableElements(node), ...(node.kind === "create-table" ? node.options : [])]) {
    const what = tokensIn(tokens, part)
      .map(({ key, role }) => (role ? undefined : STORAGE_WORDS[key]))
      .find(Boolean);
    if (what)
      found.push({
        span: part,
        what: code(what),
        instead: what === "UNICODE" ? "Use `utf8mb4`." : "Leave it out.",
        circumstance: "storage",
      });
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

function unparsableIn(step: Step, release: TidbRelease): Unparsable[] {
  const { node, tokens } = step.statement;
  const found: Unparsable[] = [];
  inStatement(step, found);
  inStorage(step.statement, found);
  for (const element of tableElements(node)) inElement(element, found);
  for (const place of collatedIn(node)) {
    const { charset } = place;
    if (charset === undefined || CHARSETS.test(charset) || (/^gb18030$/i.test(charset) && release.has("gb18030")))
      continue;
    found.push({ span: place, what: `the character set ${code(charset)}`, instead: "Use `utf8mb4`." });
  }
  // MySQL logs DROP TABLE with its names quoted.
  if (node.kind !== "drop-table") inNames(tokens, found);
  return found;
}
