import { wordSet } from "../../base/collections.js";
import type {
  CheckDefinition,
  Constraint,
  ForeignKeyDefinition,
  IndexDefinition,
  IndexType,
  KeyPart,
  ReferenceActions,
} from "../ast.js";
import type { Cursor } from "./cursor.js";

const CONSTRAINT_STARTS = wordSet("CONSTRAINT PRIMARY UNIQUE FOREIGN CHECK INDEX KEY FULLTEXT SPATIAL");
const VALUED_OPTIONS = wordSet("KEY_BLOCK_SIZE COMMENT ENGINE_ATTRIBUTE SECONDARY_ENGINE_ATTRIBUTE");
const FLAG_OPTIONS = wordSet("VISIBLE INVISIBLE GLOBAL LOCAL");
/** PolarDB's words before `INDEX`. Anywhere else they are ordinary names. */
const INDEX_SCOPES = wordSet("GLOBAL LOCAL COLUMNAR");

export function startsConstraint(cursor: Cursor): boolean {
  const key = cursor.key();
  return CONSTRAINT_STARTS.has(key) || (INDEX_SCOPES.has(key) && CONSTRAINT_STARTS.has(cursor.key(1)));
}

export function parseConstraintName(cursor: Cursor): string | undefined {
  if (!cursor.accept("CONSTRAINT")) return undefined;
  cursor.ifNotExists();
  return CONSTRAINT_STARTS.has(cursor.key()) ? undefined : cursor.name("a constraint name");
}

/** [CONSTRAINT [name]] { index | foreign key | check } */
export function parseConstraint(cursor: Cursor): Constraint {
  const { start } = cursor;
  const symbol = parseConstraintName(cursor);
  if (cursor.key() === "CHECK") return parseCheck(cursor, symbol, start);
  if (cursor.accept("FOREIGN", "KEY")) return parseForeignKey(cursor, symbol, start);
  const type = parseIndexType(cursor);
  if (!cursor.acceptOneOf("INDEX", "KEY") && (type === "index" || type === "primary")) cursor.fail("`KEY`");
  const ifNotExists = cursor.ifNotExists();
  const unnamed = cursor.key() === "(" || cursor.key() === "USING";
  const name = unnamed ? symbol : cursor.name("an index name");
  skipIndexAlgorithm(cursor);
  return parseIndexBody(cursor, { start, type, name, ifNotExists });
}

export function parseIndexType(cursor: Cursor): IndexType {
  if (INDEX_SCOPES.has(cursor.key())) cursor.index++;
  const type = cursor.acceptOneOf("PRIMARY", "UNIQUE", "FULLTEXT", "SPATIAL");
  if (INDEX_SCOPES.has(cursor.key()) && CONSTRAINT_STARTS.has(cursor.key(1))) cursor.index++;
  return (type?.toLowerCase() ?? "index") as IndexType;
}

export function skipIndexAlgorithm(cursor: Cursor): boolean {
  if (!cursor.acceptOneOf("USING", "TYPE")) return false;
  cursor.expectOneOf("BTREE", "HASH", "RTREE");
  return true;
}

/** ( key_part, ... ) index_option... */
export function parseIndexBody(
  cursor: Cursor,
  { start, type, name, ifNotExists }: Pick<IndexDefinition, "start" | "type" | "name" | "ifNotExists">,
): IndexDefinition {
  const parts = cursor.parenthesisedList(parseKeyPart);
  const from = cursor.index;
  while (indexOption(cursor));
  const nonclustered = type === "primary" && followedByNonclustered(cursor);
  const options = cursor.since(from);
  return { kind: "index", start, end: cursor.end, type, name, parts, options, nonclustered, ifNotExists };
}

function parseKeyPart(cursor: Cursor): KeyPart {
  const expression = cursor.key() === "(" ? cursor.parenthesised() : undefined;
  const column = expression ? undefined : cursor.name("a column name");
  let prefix: number | undefined;
  if (!expression && cursor.accept("(")) {
    prefix = cursor.number();
    cursor.expect(")");
  }
  return { column, expression, prefix, descending: !cursor.accept("ASC") && cursor.accept("DESC") };
}

function indexOption(cursor: Cursor): boolean {
  const key = cursor.key();
  if (FLAG_OPTIONS.has(key)) cursor.index++;
  else if (VALUED_OPTIONS.has(key)) {
    cursor.index++;
    cursor.accept("=");
    cursor.value();
  } else if (cursor.accept("WITH", "PARSER")) cursor.value("a parser name");
  else if (key === "(" && cursor.key(1) === "PARTITION") cursor.parenthesised();
  else return skipIndexAlgorithm(cursor);
  return true;
}

export const followedByNonclustered = (cursor: Cursor): boolean =>
  /\/\*T!\[clustered_index\]\s*NONCLUSTERED/i.test(
    cursor.source.text.slice(cursor.end, cursor.peek()?.start ?? cursor.end + 60),
  );

export function parseCheck(cursor: Cursor, name: string | undefined, start: number): CheckDefinition {
  cursor.expect("CHECK");
  const expression = cursor.parenthesised();
  if (!cursor.accept("NOT", "ENFORCED")) cursor.accept("ENFORCED");
  return { kind: "check", start, end: cursor.end, name, expression };
}

function parseForeignKey(cursor: Cursor, name: string | undefined, start: number): ForeignKeyDefinition {
  const ifNotExists = cursor.ifNotExists();
  const indexName = cursor.key() === "(" ? undefined : cursor.name("an index name");
  const columns = cursor.names();
  const references = parseReferences(cursor);
  return { kind: "foreign-key", start, end: cursor.end, name, indexName, columns, ...references, ifNotExists };
}

/** REFERENCES table [( columns )] [MATCH kind] [ON {DELETE | UPDATE} action]... */
export function parseReferences(
  cursor: Cursor,
): Pick<ForeignKeyDefinition, "parent" | "parentColumns" | "cascade" | "actions"> {
  cursor.expect("REFERENCES");
  const parent = cursor.tableName();
  const parentColumns = cursor.key() === "(" ? cursor.names() : [];
  if (cursor.accept("MATCH")) cursor.expectOneOf("FULL", "PARTIAL", "SIMPLE");
  let cascade: string | undefined;
  const actions: ReferenceActions = {};
  while (cursor.accept("ON")) {
    const event = cursor.expectOneOf("DELETE", "UPDATE");
    const action = parseAction(cursor);
    actions[event === "DELETE" ? "onDelete" : "onUpdate"] = action;
    const rewritesRows = action !== "NO ACTION" && action !== "RESTRICT";
    if (rewritesRows && (event === "DELETE" || !cascade)) cascade = `ON ${event} ${action}`;
  }
  return { parent, parentColumns, cascade, actions };
}

function parseAction(cursor: Cursor): string {
  if (cursor.accept("NO", "ACTION")) return "NO ACTION";
  if (cursor.accept("RESTRICT")) return "RESTRICT";
  return cursor.expectOneOf("CASCADE", "SET") === "SET" ? `SET ${cursor.expectOneOf("NULL", "DEFAULT")}` : "CASCADE";
}
