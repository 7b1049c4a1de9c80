import type { CreateSearchView, Node } from "../ast.js";
import { findOutermost } from "../token.js";
import type { Cursor } from "./cursor.js";
import { administration } from "./object.js";

function skipOptions(cursor: Cursor): void {
  if (cursor.key(1) === "(" && cursor.accept("WITH")) cursor.parenthesised();
}

/** ( column, ..., PRIMARY KEY ( column, ... ) ) */
function parseColumns(cursor: Cursor): CreateSearchView["columns"] {
  if (cursor.key() !== "(") return undefined;
  const { start } = cursor;
  const names: string[] = [];
  let key: string[] = [];
  cursor.parenthesisedList(() => {
    if (cursor.accept("PRIMARY", "KEY")) key = cursor.names();
    else names.push(cursor.name("a column name"));
  });
  return { names, key, start, end: cursor.end };
}

/** After `CREATE SEARCH VIEW`: name [columns] AS query. The vendor does not say where `WITH ( options )` stands. */
export function parseCreateSearchView(cursor: Cursor): CreateSearchView {
  const ifNotExists = cursor.ifNotExists();
  const view = cursor.tableName("the view's name");
  skipOptions(cursor);
  const columns = parseColumns(cursor);
  skipOptions(cursor);
  cursor.expect("AS");
  if (!["SELECT", "WITH", "("].includes(cursor.key())) cursor.fail("a query");
  const rest = cursor.rest();
  const options = findOutermost(rest, "WITH").find((at) => rest[at + 1]?.key === "(");
  return { kind: "create-search-view", view, ifNotExists, columns, query: rest.slice(0, options) };
}

/** With a query it replaces the view. Without one it can only change options. */
export function parseAlterSearchView(cursor: Cursor): Node {
  if (findOutermost(cursor.tokens, "AS").length > 0) return parseCreateSearchView(cursor);
  cursor.rest();
  return administration("polardb", "ALTER SEARCH VIEW");
}

export function parseDropSearchView(cursor: Cursor): Node {
  const ifExists = cursor.ifExists();
  return { kind: "drop-search-view", views: cursor.list(() => cursor.tableName("the view's name")), ifExists };
}
