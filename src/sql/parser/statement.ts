import { wordSet } from "../../base/collections.js";
import type { Source } from "../../base/source.js";
import { code } from "../../base/text.js";
import type { Administration, Node, Unreadable, Verb } from "../ast.js";
import { findOutermost, type Token } from "../token.js";
import { parseAlterTable, skipWait } from "./alter-table.js";
import { type Cursor, ParseError } from "./cursor.js";
import { administration, parseDatabase, parseObject } from "./object.js";
import { BodyParser } from "./routine.js";
import { parseAlterSearchView, parseCreateSearchView, parseDropSearchView } from "./search-view.js";
import { parseCall, parseDiagnostics, parseExecute, parsePrepare, parseQuery, parseSet } from "./session.js";
import { parseCreateIndex, parseCreateTable, parseDropIndex, parseDropTable, parseRenameTable } from "./table.js";
import { parseWrite } from "./write.js";

const INERT = wordSet(`
  BEGIN BINLOG CACHE CHANGE CHECK CHECKSUM CLONE CLOSE COMMIT DEALLOCATE DESC DESCRIBE EXPLAIN HANDLER HELP INSTALL KILL
  LOCK OPEN PURGE RELEASE RESET RESTART SHOW SHUTDOWN START STOP UNINSTALL UNLOCK
`);
const QUERIES = wordSet("SELECT DO FETCH TABLE VALUES (");
const INDEX_KINDS = wordSet("INDEX UNIQUE FULLTEXT SPATIAL GLOBAL LOCAL");
const DDL_VERBS = wordSet("ALTER CREATE DROP RENAME TRUNCATE");
const SPACE_OR_COMMENT = String.raw`(?:\s|/\*[^*]{0,200}\*/)+`;
const STARTS_DDL = new RegExp(
  String.raw`(?:ALTER|CREATE|DROP|RENAME)${SPACE_OR_COMMENT}(?:TABLES?|DATABASE|SCHEMA|INDEX|UNIQUE|SEARCH)\b|TRUNCATE${SPACE_OR_COMMENT}(?:TABLE\b|(?!(?:FROM|AS|AND|OR|IS|IN|ON|ASC|DESC)\b)[\w\x60.$]+[ \t]*(?:[;；\\\r\n]|$))`,
  "iy",
);

/** Where text is only stepped over, a verb of DDL shows that a semicolon is missing and a statement would be lost. */
export function runOnProblem(source: Source, token: Token, previous: Token | undefined): Unreadable | undefined {
  if (!DDL_VERBS.has(token.key) || previous?.key === ".") return undefined;
  STARTS_DDL.lastIndex = token.start;
  if (!STARTS_DDL.test(source.text)) return undefined;
  return { kind: "unreadable", cause: "syntax", reason: `expected \`;\` before ${code(token.text)}`, at: token };
}

export function parseOrExplain(cursor: Cursor): Node {
  try {
    const node = parseStatement(cursor);
    cursor.expectEnd();
    return findRunOn(cursor, node) ?? node;
  } catch (error) {
    if (error instanceof ParseError) return error.problem;
    throw error;
  }
}

function findRunOn({ source, tokens }: Cursor, node: Node): Unreadable | undefined {
  const fullyParsed = node.kind === "alter-table" || (node.kind === "create-table" && !node.query);
  if (fullyParsed || (node.kind === "object" && node.body)) return undefined;
  for (let index = tokens[0]?.key === "SHOW" ? 2 : 1; index < tokens.length; index++) {
    const problem = runOnProblem(source, tokens[index] as Token, tokens[index - 1]);
    if (problem) return problem;
  }
  return undefined;
}

function parseStatement(cursor: Cursor): Node {
  const verb = cursor.key();
  if (QUERIES.has(verb)) return parseQuery(cursor);
  const { start } = cursor;
  cursor.index++;
  switch (verb) {
    case "CREATE":
      return parseCreate(cursor, start);
    case "ALTER":
      return parseAlter(cursor);
    case "DROP":
      return parseDrop(cursor, start);
    case "INSERT":
    case "REPLACE":
    case "UPDATE":
    case "DELETE":
      return parseWrite(cursor, verb);
    case "RENAME":
      if (cursor.accept("USER")) return skipRest(cursor, administration("account", "RENAME USER"));
      cursor.expectOneOf("TABLE", "TABLES");
      return parseRenameTable(cursor);
    case "TRUNCATE": {
      cursor.accept("TABLE");
      const table = cursor.tableName();
      skipWait(cursor);
      return { kind: "truncate", table };
    }
    case "SET":
      return parseSet(cursor);
    case "USE":
      return { kind: "use", database: cursor.name("a database name") };
    case "PREPARE":
      return parsePrepare(cursor);
    case "EXECUTE":
      return parseExecute(cursor);
    case "CALL":
      return parseCall(cursor);
    case "GET":
      return parseDiagnostics(cursor);
    default:
      return parseOther(cursor, verb);
  }
}

function parseOther(cursor: Cursor, verb: string): Node {
  switch (verb) {
    case "WITH": {
      const [at] = findOutermost(cursor.tokens, "UPDATE", "DELETE");
      if (at === undefined) return parseQuery(cursor);
      cursor.index = at;
      return parseWrite(cursor, cursor.take("a verb").key);
    }
    case "LOAD":
      return cursor.key() === "INDEX" ? skipRest(cursor, { kind: "inert" }) : parseWrite(cursor, verb);
    case "OPTIMIZE":
    case "ANALYZE":
    case "REPAIR":
      return parseMaintenance(cursor, verb);
    case "GRANT":
    case "REVOKE":
      return skipRest(cursor, administration("account", verb));
    case "FLUSH":
      return skipRest(cursor, administration("flush", verb));
    case "SAVEPOINT":
      return skipRest(cursor, administration("savepoint", verb));
    case "XA":
      return skipRest(
        cursor,
        cursor.key() === "RECOVER" ? { kind: "inert" } : administration("xa", `XA ${cursor.key()}`),
      );
    case "ROLLBACK":
      return skipRest(cursor, { kind: "rollback" });
    case "SIGNAL":
      return skipRest(cursor, { kind: "inert" });
  }
  const opensBlock = verb === "BEGIN" && !cursor.done && cursor.key() !== "WORK";
  if (INERT.has(verb) && !opensBlock) return skipRest(cursor, { kind: "inert" });
  cursor.index--;
  return cursor.fail("a MySQL statement");
}

function skipRest(cursor: Cursor, node: Node): Node {
  cursor.rest();
  return node;
}

function parseMaintenance(cursor: Cursor, verb: string): Administration {
  const unlogged = cursor.acceptOneOf("NO_WRITE_TO_BINLOG", "LOCAL") !== undefined;
  cursor.expectOneOf("TABLE", "TABLES");
  const tables = cursor.list(() => cursor.tableName());
  cursor.rest();
  return { ...administration("maintenance", `${verb} TABLE`), tables, unlogged };
}

function parseCreate(cursor: Cursor, start: number): Node {
  const orReplace = cursor.accept("OR", "REPLACE");
  const temporary = cursor.accept("TEMPORARY");
  if (cursor.accept("TABLE")) return parseCreateTable(cursor, temporary, orReplace);
  if (INDEX_KINDS.has(cursor.key()) && cursor.key(1) !== "REFERENCE") return parseCreateIndex(cursor, start);
  if (cursor.accept("SEARCH", "VIEW")) return parseCreateSearchView(cursor);
  // MariaDB's CREATE OR REPLACE DATABASE drops one first, and has no reading here.
  if (orReplace && (cursor.key() === "DATABASE" || cursor.key() === "SCHEMA")) cursor.fail("`VIEW` or `TABLE`");
  return parseDefinition(cursor, "create");
}

function parseAlter(cursor: Cursor): Node {
  cursor.accept("ONLINE");
  cursor.accept("IGNORE");
  if (cursor.accept("TABLE")) return parseAlterTable(cursor);
  return cursor.accept("SEARCH", "VIEW") ? parseAlterSearchView(cursor) : parseDefinition(cursor, "alter");
}

function parseDrop(cursor: Cursor, start: number): Node {
  const temporary = cursor.accept("TEMPORARY");
  if (cursor.acceptOneOf("TABLE", "TABLES")) return parseDropTable(cursor, temporary);
  if (cursor.accept("INDEX")) return parseDropIndex(cursor, start);
  if (cursor.accept("SEARCH", "VIEW")) return parseDropSearchView(cursor);
  return cursor.accept("PREPARE") ? skipRest(cursor, { kind: "inert" }) : parseDefinition(cursor, "drop");
}

/** What CREATE, ALTER and DROP have in common. */
function parseDefinition(cursor: Cursor, verb: Verb): Node {
  const label = `${verb.toUpperCase()} ${cursor.key()}`;
  if (cursor.acceptOneOf("DATABASE", "SCHEMA")) return parseDatabase(cursor, verb);
  if (cursor.accept("USER")) return skipRest(cursor, administration("account", label));
  if (cursor.accept("ROLE")) return skipRest(cursor, administration("role", label));
  if (cursor.accept("COLUMNAR", "INDEX")) return skipRest(cursor, administration("polardb", `${label} INDEX`));
  if (cursor.accept("ETL", "GRANT")) return skipRest(cursor, administration("polardb", `${label} GRANT`));
  return parseObject(cursor, verb, () => new BodyParser(cursor, parseOrExplain).item());
}
