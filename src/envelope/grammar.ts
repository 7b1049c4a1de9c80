import { wordSet } from "../base/collections.js";
import { bare, type Edit, type Span } from "../base/source.js";
import { code } from "../base/text.js";
import type { Change, TableChange } from "../schema/change.js";
import type { Clause, Option, Statement } from "../sql/ast.js";
import { tableElements } from "../sql/elements.js";
import { NameSet, sameName } from "../sql/names.js";
import { backquote } from "../sql/print.js";
import { type Token, tokensIn } from "../sql/token.js";
import type { Connector } from "./connector.js";
import { BODY_PHRASES, LEAVE_OUT, OLD_PARSER, PHRASES, UNQUOTABLE, type Versions } from "./refusals.js";
import { type DebeziumRelease, releaseOf } from "./version.js";

/** Valid MySQL that the connector's grammar does not take. */
export interface Refusal {
  span: Span;
  what: string;
  instead: string;
  /** For a name: the same in backticks. */
  quoted?: Edit[];
}

const ENGINE_ATTRIBUTE = /^(SECONDARY_)?ENGINE_ATTRIBUTE$/;
const CHARSET_SHORTHAND = /(CHAR|TEXT)( \( ~ \))?( BINARY)? (ASCII|UNICODE)\b/;

/** A versioned comment may open just before its statement. */
const OPENING = "/*!800000  ".length + 1;

const isVersioned = ({ source, start, end }: Statement): boolean =>
  source.text.slice(Math.max(0, start - OPENING), end).includes("/*!");

/** The old parser reads a versioned comment as a comment. */
function isHidden({ source, start }: Statement, part: Span): boolean {
  const before = source.text.slice(Math.max(0, start - OPENING), part.start);
  return before.lastIndexOf("/*!") > before.lastIndexOf("*/");
}

/** MySQL logs these in words of its own, or not at all. */
const isReworded = ({ node, tokens }: Statement): boolean =>
  ["drop-table", "write", "assign", "prepare", "execute", "call", "use", "inert"].includes(node.kind) ||
  (node.kind === "create-table" && Boolean(node.query)) ||
  tokens.some(({ key }) => key === "NO_WRITE_TO_BINLOG");

/** The version of the parser that a connector runs. */
const parserOf = ({ release, usesLegacyParser }: Connector): DebeziumRelease =>
  usesLegacyParser && release.has("newGrammar") ? releaseOf("3.5") : release;

const isAmong = (parser: DebeziumRelease, [from, until]: Versions): boolean =>
  parser.isAtLeast(from) && !(until && parser.isAtLeast(until));

/** Words that are syntax in a body too, where no role tells them from names. */
const SYNTAX = wordSet(
  "ALWAYS ARRAY FOLLOWING GEOMCOLLECTION GEOMETRY HISTOGRAM NATIONAL NVARCHAR PRECEDING RETURNING SECONDARY_ENGINE",
);

function findUnquotable({ node }: Statement, tokens: readonly Token[], parser: DebeziumRelease): Token[] {
  return tokens.filter((token, index) => {
    const versions = UNQUOTABLE.get(token.key);
    const [previous, next] = [tokens[index - 1]?.key, tokens[index + 1]?.key];
    if (!versions || !isAmong(parser, versions) || previous === ".") return false;
    const isSyntax = SYNTAX.has(token.key) || next === "(" || next === "LOCKED" || previous === "SKIP";
    return token.role === "name" || (node.kind === "object" && !isSyntax);
  });
}

const wordsOf = (tokens: readonly Token[]): string =>
  tokens.map(({ kind, key, role }) => (role === "name" || !key || kind === "number" ? "~" : key)).join(" ");

export function findRefusal(statement: Statement, connector: Connector): Refusal | undefined {
  if (isReworded(statement)) return undefined;
  const parser = parserOf(connector);
  const isNew = parser.has("newGrammar");
  const { source, node } = statement;
  const hidesAny = !isNew && isVersioned(statement);
  const tokens = hidesAny ? statement.tokens.filter((token) => !isHidden(statement, token)) : statement.tokens;
  const quote = (names: readonly Token[]): Edit[] =>
    names.map((token) => ({ ...bare(token), text: backquote(token.text) }));

  const names = findUnquotable(statement, tokens, parser);
  if (names[0])
    return {
      span: statement,
      what: `the name ${code(names[0].text)}`,
      instead: "Put the name in backticks.",
      quoted: quote(names),
    };
  const inQuotes = isNew ? tokens.filter((token) => token.role === "name" && source.text[token.start] === '"') : [];
  if (inQuotes.length > 0)
    return {
      span: statement,
      what: "a name in double quotes",
      instead: "Put it in backticks.",
      quoted: quote(inQuotes),
    };
  const inColumn = (token: Token): boolean =>
    tableElements(node).some(({ kind, start, end }) => kind === "column" && start <= token.start && token.end <= end);
  if (!isNew && tokens.some((token) => !token.role && ENGINE_ATTRIBUTE.test(token.key) && inColumn(token)))
    return { span: statement, what: "a column's `ENGINE_ATTRIBUTE`", instead: LEAVE_OUT };

  const words = wordsOf(tokens);
  const phrases = node.kind === "object" ? [...PHRASES, ...BODY_PHRASES] : PHRASES;
  const [, what, instead] =
    phrases.find(([pattern, , , versions = OLD_PARSER]) => pattern.test(words) && isAmong(parser, versions)) ?? [];
  return what && instead ? { span: statement, what, instead } : undefined;
}

/** The connector applies an ALTER's clauses one by one. It loses a column whose name a later clause frees. */
export function findLostColumn(changes: readonly Change[]): (TableChange & { name: string }) | undefined {
  const taken = new NameSet();
  for (const change of changes.toSorted((one, other) => one.span.start - other.span.start)) {
    if ((change.kind === "drop-column" || change.kind === "rename-column") && taken.has(change.name)) return change;
    if (change.kind === "add-column") taken.add(change.after.name);
    if (change.kind === "rename-column") taken.add(change.to);
  }
  return undefined;
}

type Placing = Extract<Clause, { position: unknown }>;

const clausesOf = ({ node }: Statement): readonly Clause[] => (node.kind === "alter-table" ? node.clauses : []);

/** A column that is put after a name which only a later clause gives. The connector puts it first. */
export function findMisplaced(statement: Statement): Placing | undefined {
  const clauses = clausesOf(statement);
  const gives = (clause: Clause, name: string): boolean =>
    clause.kind === "rename-column"
      ? sameName(clause.to, name)
      : "column" in clause && sameName(clause.column.name, name) && !("name" in clause && sameName(clause.name, name));
  return clauses.find((clause, index): clause is Placing => {
    if (!("position" in clause && clause.position && "after" in clause.position)) return false;
    const { after } = clause.position;
    return clauses.slice(index + 1).some((later) => gives(later, after));
  });
}

/** Whether a DROP PRIMARY KEY stands after the new key, and so takes that away. */
export function dropsNewKey(statement: Statement): boolean {
  const addsKey = (clause: Clause): boolean =>
    ("constraint" in clause ? [clause.constraint] : "column" in clause ? clause.column.constraints : []).some(
      (constraint) => constraint.kind === "index" && constraint.type === "primary",
    );
  const clauses = clausesOf(statement);
  const added = clauses.findIndex(addsKey);
  return added >= 0 && clauses.slice(added + 1).some((clause) => dropsPrimaryKey(statement, clause));
}

/** A column whose own definition says UNIQUE. In a table with no key, the connector takes it for one, NULL or not. */
export const findUniqueColumn = (statement: Statement): string | undefined =>
  clausesOf(statement)
    .flatMap((clause) => ("column" in clause ? clause.column : []))
    .find(({ constraints }) => constraints.some((one) => one.kind === "index" && one.type === "unique"))?.name;

/** The columns that say `ASCII` or `UNICODE` for their character set. The new parser takes that, and passes over it. */
export function findShorthands({ node, tokens }: Statement, connector: Connector): string[] {
  if (!parserOf(connector).has("newGrammar")) return [];
  const columns = tableElements(node).filter((element) => element.kind === "column");
  return columns.filter((column) => CHARSET_SHORTHAND.test(wordsOf(tokensIn(tokens, column)))).map(({ name }) => name);
}

/** The options that the connector's parser meets. */
export function visibleOptions(
  statement: Statement,
  options: readonly Option[],
  connector: Connector,
): readonly Option[] {
  if (parserOf(connector).has("newGrammar")) return options;
  return options.filter((option) => !isHidden(statement, option));
}

/** The connector follows these words, and no DROP INDEX. */
export function dropsPrimaryKey({ tokens }: Statement, span: Span): boolean {
  const keys = tokensIn(tokens, span).map(({ key }) => key);
  return keys.join(" ").includes("DROP PRIMARY KEY");
}

/** Whether the connector overlooks a change, or its column's position, because it stands in a versioned comment. */
export function isInComment(statement: Statement, { span }: Change, connector: Connector): boolean {
  if (parserOf(connector).has("newGrammar") || isReworded(statement) || !isVersioned(statement)) return false;
  return tokensIn(statement.tokens, span).some(
    (token, index) => (index === 0 || token.key === "AFTER" || token.key === "FIRST") && isHidden(statement, token),
  );
}
