import { wordSet } from "../../base/collections.js";
import type { Assignment, Node } from "../ast.js";
import { findOutermost, isName, splitAtCommas, type Token } from "../token.js";
import type { Cursor } from "./cursor.js";
import { administration } from "./object.js";

const SCOPES = new Map<string, Assignment["scope"]>([
  ["SESSION", "session"],
  ["LOCAL", "session"],
  ["GLOBAL", "global"],
  ["PERSIST", "global"],
  ["PERSIST_ONLY", "global"],
]);
const QUERY_CLAUSES = ["INTO", "FROM", "WHERE", "UNION", "LIMIT", "ORDER", "GROUP", "HAVING"];
const SELECT_MODIFIERS = wordSet(
  "ALL DISTINCT DISTINCTROW HIGH_PRIORITY STRAIGHT_JOIN SQL_NO_CACHE SQL_CALC_FOUND_ROWS",
);

/** `@user`, `@@[scope.]name` or a bare name. */
export function parseVariable(token: Token): Pick<Assignment, "scope" | "name"> {
  const name = token.text.toLowerCase();
  if (token.kind !== "variable") return { scope: "unqualified", name };
  if (!name.startsWith("@@")) return { scope: "user", name: name.slice(1) };
  const [first = "", second] = name.slice(2).split(".");
  return { scope: SCOPES.get(first.toUpperCase()) ?? "session", name: second ?? first };
}

export function parseSet(cursor: Cursor): Node {
  if (cursor.key() === "PASSWORD" && (cursor.key(1) === "=" || cursor.key(1) === "FOR" || cursor.key(1) === "TO")) {
    cursor.rest();
    return administration("account", "SET PASSWORD");
  }
  // MariaDB's SET STATEMENT … FOR hides a statement.
  if (cursor.key() === "STATEMENT" && cursor.key(1) !== "=") cursor.fail("a variable");
  const isRole = cursor.accept("DEFAULT", "ROLE");
  if (cursor.done) cursor.fail("a variable");
  const assignments = splitAtCommas(cursor.rest()).flatMap((tokens): Assignment[] => {
    const scope = isName(tokens[1]) ? SCOPES.get(tokens[0]?.key ?? "") : undefined;
    const [target, operator, ...value] = scope ? tokens.slice(1) : tokens;
    if (!target || (operator?.key !== "=" && operator?.key !== ":=")) return [];
    const variable = parseVariable(target);
    return [...embeddedAssignments(value), { ...variable, scope: scope ?? variable.scope, value, optional: false }];
  });
  return isRole ? administration("role", "SET DEFAULT ROLE") : { kind: "assign", assignments, isSet: true };
}

/** The items of a query's outermost select list, and the position where they end. */
export function selectList(query: readonly Token[]): { items: Token[][]; end: number } {
  const [select] = findOutermost(query, "SELECT");
  if (select === undefined) return { items: [], end: 0 };
  let from = select + 1;
  while (SELECT_MODIFIERS.has(query[from]?.key ?? "")) from++;
  const end = findOutermost(query, ...QUERY_CLAUSES).find((at) => at >= from) ?? query.length;
  return { items: splitAtCommas(query.slice(from, end)), end };
}

export const mayFindNoRow = (query: readonly Token[]): boolean =>
  findOutermost(query, "FROM", "WHERE", "HAVING", "LIMIT").length > 0;

const fromData = (target: Token): Assignment => ({ ...parseVariable(target), value: undefined, optional: false });

const embeddedAssignments = (tokens: readonly Token[]): Assignment[] =>
  tokens.filter((token, index) => token.kind === "variable" && tokens[index + 1]?.key === ":=").map(fromData);

/** SELECT, DO and FETCH matter only for the variables that they set. */
export function parseQuery(cursor: Cursor): Node {
  const tokens = cursor.rest();
  const { items } = selectList(tokens);
  const optional = mayFindNoRow(tokens);
  const isUnion = findOutermost(tokens, "UNION").length > 0;
  const direct = items.filter(([target, operator]) => target?.kind === "variable" && operator?.key === ":=");
  const directTargets = new Set(direct.map(([target]) => target));
  const assignments = embeddedAssignments(tokens.filter((token) => !directTargets.has(token)));
  for (const [target, , ...value] of direct) {
    if (target) assignments.push({ ...parseVariable(target), value: isUnion ? undefined : value, optional });
  }
  const into = tokens.findIndex((token) => token.key === "INTO");
  for (let at = into + 1, item = 0; into >= 0 && (item === 0 || tokens[at - 1]?.key === ","); at += 2, item++) {
    const target = tokens[at];
    if (target) assignments.push({ ...parseVariable(target), value: isUnion ? undefined : items[item], optional });
  }
  return { kind: "assign", assignments };
}

/** `GET DIAGNOSTICS a = …` sets variables from the server's state. */
export function parseDiagnostics(cursor: Cursor): Node {
  const tokens = cursor.rest();
  return { kind: "assign", assignments: tokens.filter((_, index) => tokens[index + 1]?.key === "=").map(fromData) };
}

export function parsePrepare(cursor: Cursor): Node {
  const name = cursor.name().toLowerCase();
  cursor.expect("FROM");
  if (cursor.done) cursor.fail("a string or variable");
  return { kind: "prepare", name, value: cursor.rest() };
}

export function parseExecute(cursor: Cursor): Node {
  if (cursor.peek(1) && cursor.accept("IMMEDIATE")) {
    const rest = cursor.rest();
    return { kind: "execute-immediate", value: rest.slice(0, findOutermost(rest, "USING")[0]) };
  }
  const name = cursor.name().toLowerCase();
  if (cursor.accept("USING")) cursor.rest();
  return { kind: "execute", name };
}

export function parseCall(cursor: Cursor): Node {
  const procedure = cursor.tableName("a procedure name");
  return { kind: "call", procedure, arguments: cursor.key() === "(" ? splitAtCommas(cursor.parenthesised()) : [] };
}
