import { append, unique, wordSet } from "../../base/collections.js";
import type { TableName, Write } from "../ast.js";
import { NameMap } from "../names.js";
import { RESERVED } from "../reserved.js";
import { findOutermost, isName, splitAtCommas } from "../token.js";
import type { Cursor } from "./cursor.js";

const MODIFIERS = wordSet("LOW_PRIORITY HIGH_PRIORITY DELAYED QUICK IGNORE INTO");
const BEFORE_TABLE = wordSet(", ( JOIN STRAIGHT_JOIN");

/** After the verb of a data statement. Only its tables are read. */
export function parseWrite(cursor: Cursor, verb: string): Write {
  const node: Write = { kind: "write", verb, tables: [], empties: undefined };
  while (MODIFIERS.has(cursor.key())) cursor.index++;
  if (verb === "LOAD") cursor.index = (findOutermost(cursor.tokens, "TABLE")[0] ?? cursor.tokens.length) + 1;
  if (verb === "UPDATE") node.tables = updatedTables(cursor);
  else if (verb === "DELETE") parseDelete(cursor, node);
  else node.tables = [cursor.tableName()];
  cursor.index = cursor.tokens.length;
  return node;
}

/** The tables that are joined before one of the keywords `ends`, by what the statement calls them. */
function parseJoin(cursor: Cursor, ...ends: string[]): NameMap<TableName[]> {
  const end = findOutermost(cursor.tokens, ...ends).find((at) => at >= cursor.index) ?? cursor.tokens.length;
  const tables = new NameMap<TableName[]>();
  for (let expectsTable = true; cursor.index < end; ) {
    const isNestedJoin: boolean = expectsTable && cursor.key(1) !== "SELECT" && cursor.key(1) !== "WITH";
    if (cursor.key() === "(" && !isNestedJoin) {
      cursor.parenthesised();
      expectsTable = false;
    } else if (expectsTable && isName(cursor.peek()) && cursor.key(1) !== "(") {
      const table = cursor.tableName();
      if (cursor.accept("PARTITION")) cursor.parenthesised();
      cursor.accept("AS");
      append(tables, isName(cursor.peek()) && !RESERVED.has(cursor.key()) ? cursor.name() : table.name, table);
      expectsTable = false;
    } else expectsTable = BEFORE_TABLE.has(cursor.take("a table").key);
  }
  return tables;
}

/** A column without its table may belong to any of them. */
function updatedTables(cursor: Cursor): TableName[] {
  const joined = parseJoin(cursor, "SET");
  const all = [...joined.values()].flat();
  if (all.length < 2 || !cursor.accept("SET")) return all;
  const owners = splitAtCommas(cursor.rest()).flatMap((assignment) => {
    const [equals] = findOutermost(assignment, "=", ":=");
    return equals === undefined ? [] : (joined.get(assignment[equals - 3]?.text ?? "") ?? all);
  });
  return unique(owners);
}

function parseDelete(cursor: Cursor, node: Write): void {
  const startsWithFrom = cursor.accept("FROM");
  const named = cursor.list(() => {
    const table =
      cursor.key(2) === "*"
        ? { database: undefined, start: cursor.start, name: cursor.name(), end: cursor.end }
        : cursor.tableName();
    cursor.accept(".", "*");
    return table;
  });
  if (cursor.accept(startsWithFrom ? "USING" : "FROM")) {
    const joined = parseJoin(cursor, "WHERE");
    node.tables = named.flatMap((table) => (table.database === undefined && joined.get(table.name)) || table);
    return;
  }
  node.tables = named;
  cursor.accept("AS");
  if (isName(cursor.peek()) && !RESERVED.has(cursor.key())) cursor.index++;
  const partitions = cursor.accept("PARTITION") ? cursor.names() : [];
  if (cursor.done) node.empties = partitions;
}
