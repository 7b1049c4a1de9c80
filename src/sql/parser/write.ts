import { wordSet } from "../../base/collections.js";
import type { Write } from "../ast.js";
import { findOutermost, isName } from "../token.js";
import type { Cursor } from "./cursor.js";

const MODIFIERS = wordSet("LOW_PRIORITY HIGH_PRIORITY DELAYED QUICK IGNORE INTO");

/** After the verb of a data statement. Only its table is read. */
export function parseWrite(cursor: Cursor, verb: string): Write {
  const node: Write = { kind: "write", verb, table: undefined, empties: undefined };
  while (MODIFIERS.has(cursor.key())) cursor.index++;
  if (verb === "INSERT" || verb === "REPLACE") node.table = cursor.tableName();
  else if (verb === "UPDATE" && isName(cursor.peek())) {
    const table = cursor.tableName();
    if (cursor.key() === "SET" || cursor.key(1) === "SET" || (cursor.key() === "AS" && cursor.key(2) === "SET"))
      node.table = table;
  } else if (verb === "DELETE" && cursor.accept("FROM")) parseDelete(cursor, node);
  else if (verb === "LOAD") {
    cursor.index = (findOutermost(cursor.tokens, "TABLE")[0] ?? cursor.tokens.length) + 1;
    node.table = cursor.tableName();
  }
  cursor.index = cursor.tokens.length;
  return node;
}

/** table [[AS] alias] [PARTITION ( names )], then nothing if it deletes every row. */
function parseDelete(cursor: Cursor, node: Write): void {
  const table = cursor.tableName();
  if (cursor.key() === "," || cursor.key() === "." || cursor.key() === "USING") return;
  node.table = table;
  cursor.accept("AS");
  if (isName(cursor.peek()) && !["PARTITION", "WHERE", "ORDER", "LIMIT"].includes(cursor.key())) cursor.index++;
  const partitions = cursor.accept("PARTITION") ? cursor.names() : [];
  if (cursor.done) node.empties = partitions;
}
