import { indexAt, type Span } from "../../../base/source.js";
import type { Clause, ColumnDefinition, Constraint, QualifiedName, Statement, TableElement } from "../../../sql/ast.js";
import { backquote, printName, printTokens } from "../../../sql/print.js";
import { type Token, tokensIn } from "../../../sql/token.js";
import type { ClausePiece, Piece } from "./pieces.js";

// Prints a piece as DM does: from its syntax, with qualified names and guards.

export type Naming = (name: QualifiedName) => QualifiedName;

const NONCLUSTERED = "/*T![clustered_index] NONCLUSTERED */";
const INDEX_WORDS = {
  primary: "PRIMARY KEY",
  unique: "UNIQUE",
  index: "INDEX",
  fulltext: "FULLTEXT",
  spatial: "SPATIAL INDEX",
};

const verbatim = (text: string, { start, end }: Span): Token => ({
  kind: "symbol",
  text,
  key: "",
  role: undefined,
  start,
  end,
});

function respelled(tokens: Token[], statement: Statement, elements: readonly TableElement[]): Token[] {
  const swaps: [Token, Token[]][] = [];
  for (const element of elements) {
    for (const key of element.kind === "column" ? element.constraints : [element]) {
      const last = key.kind === "index" && key.nonclustered && tokensIn(statement.tokens, key).at(-1);
      if (last) swaps.push([last, [last, verbatim(NONCLUSTERED, { start: last.end + 1, end: last.end })]]);
    }
  }
  if (swaps.length === 0) return tokens;
  const byToken = new Map(swaps);
  return tokens.flatMap((token) => byToken.get(token) ?? token);
}

/** The tokens of a span as DM's printer leaves them. */
const asSent = (statement: Statement, span: Span, elements: readonly TableElement[]): string =>
  printTokens(respelled(tokensIn(statement.tokens, span), statement, elements));

type PrintSpan = (span: Span, elements: readonly TableElement[]) => string;

function printConstraint(constraint: Constraint, statement: Statement, print: PrintSpan): string {
  if (constraint.kind !== "index") return print(constraint, []);
  const parts = tokensIn(statement.tokens, constraint).find((token) => token.key === "(") ?? constraint;
  const name = constraint.name === undefined || constraint.type === "primary" ? "" : ` ${backquote(constraint.name)}`;
  return INDEX_WORDS[constraint.type] + name + print({ start: parts.start, end: constraint.end }, [constraint]);
}

function printClauseWith(clause: Clause, statement: Statement, print: PrintSpan): string {
  const definition = (column: ColumnDefinition): string => print({ start: column.start, end: clause.end }, [column]);
  switch (clause.kind) {
    case "add-column":
      return `ADD COLUMN ${clause.ifNotExists ? "IF NOT EXISTS " : ""}${definition(clause.column)}`;
    case "change-column":
      return `${clause.keyword} COLUMN ${clause.keyword === "CHANGE" ? `${backquote(clause.name)} ` : ""}${definition(clause.column)}`;
    case "drop-column":
      return `DROP COLUMN ${clause.ifExists ? "IF EXISTS " : ""}${backquote(clause.name)}`;
    case "drop-index":
      return clause.name === "PRIMARY" ? "DROP PRIMARY KEY" : `DROP INDEX ${backquote(clause.name)}`;
    case "add-constraint":
      return `ADD ${printConstraint(clause.constraint, statement, print)}`;
    default:
      return print(clause, []);
  }
}

/** A clause that stands on its own and means what it meant. */
export const printClause = (clause: Clause, statement: Statement): string =>
  printClauseWith(clause, statement, (span) => printTokens(tokensIn(statement.tokens, span)));

function printAlteration(piece: ClausePiece, table: string, other: string, print: PrintSpan): string {
  const { clause, statement, form } = piece;
  if (form !== "alter" && statement.node.kind === "alter-table") {
    const { start, end } = statement.node.table;
    if (clause.kind === "drop-index") return `DROP INDEX /*T! IF EXISTS  */${backquote(clause.name)} ON ${table}`;
    return `${print({ start: statement.start, end: start }, [])} ${table} ${print({ start: end, end: statement.end }, [])}`;
  }
  const head = `ALTER TABLE ${table}`;
  if (clause.kind === "rename-table") return `${head} RENAME AS ${other}`;
  if (clause.kind === "drop-constraint" && clause.of === "any") return `${head} DROP CHECK ${backquote(clause.name)}`;
  if (clause.kind === "modifier") return `${head} ${print(clause, []).replace(/(ALGORITHM|LOCK) ?=? ?/g, "$1 = ")}`;
  if (clause.kind === "partition" && clause.partner) {
    const rest = print({ start: clause.partner.end, end: clause.end }, []);
    return `${head} ${print({ start: clause.start, end: clause.partner.start }, [])} ${other} ${rest}`;
  }
  return `${head} ${printClauseWith(clause, statement, print)}`;
}

function printBare(piece: Piece, naming: Naming): string {
  const { statement } = piece;
  const name = naming(piece.table);
  const table = printName(name);
  const other = piece.other ? printName(naming(piece.other)) : "";
  const print: PrintSpan = (span, elements) => asSent(statement, span, elements);
  const from = (start: number | undefined, elements: readonly TableElement[] = []): string =>
    start === undefined ? "" : print({ start, end: statement.end }, elements);
  switch (piece.kind) {
    case "database": {
      const { verb, options } = piece.node;
      const guard = { create: "IF NOT EXISTS ", drop: "IF EXISTS ", alter: "" }[verb];
      const settings = options.map((option) => `${option.name.replace("CHARSET", "CHARACTER SET")} = ${option.value}`);
      const database = name.database === undefined ? [] : [backquote(name.database)];
      return `${verb.toUpperCase()} DATABASE ${guard}${[...database, ...settings].join(" ")}`;
    }
    case "create-table": {
      const body = statement.tokens[indexAt(statement.tokens, piece.node.table.end)];
      return `CREATE TABLE IF NOT EXISTS ${table} ${other ? `LIKE ${other}` : from(body?.start, piece.node.elements)}`;
    }
    case "drop-table":
      return `DROP TABLE IF EXISTS ${table}`;
    case "truncate":
      return `TRUNCATE TABLE ${table}`;
    case "rename-table":
      return `RENAME TABLE ${table} TO ${other}`;
    case "clause":
      return printAlteration(piece, table, other, print);
  }
}

export const printPiece = (piece: Piece, naming: Naming): string => printBare(piece, naming).trimEnd();

/** The text that `sql-pattern` is tested on. MySQL logs most statements as typed, but prints DROP TABLE afresh. */
export function loggedText(statement: Statement): string {
  const { node } = statement;
  if (node.kind !== "drop-table") return statement.source.slice(statement);
  const names = node.tables.map((name) => printName(name)).join(",");
  return `DROP TABLE ${node.ifExists ? "IF EXISTS " : ""}${names} /* generated by server */`;
}
