import type { AlterTable, CreateTable, DropTable, RenameTable, TableElement } from "../ast.js";
import { parseLockOptions, skipWait } from "./alter-table.js";
import { parseColumn } from "./column.js";
import { parseConstraint, parseIndexBody, parseIndexType, skipIndexAlgorithm, startsConstraint } from "./constraint.js";
import type { Cursor } from "./cursor.js";
import { parseOptions } from "./options.js";
import { parsePartitioning } from "./partition.js";

const parseElement = (cursor: Cursor): TableElement =>
  startsConstraint(cursor) ? parseConstraint(cursor) : parseColumn(cursor);

function startsQuery(cursor: Cursor): boolean {
  let ahead = 0;
  while (cursor.key(ahead) === "(") ahead++;
  return ["SELECT", "WITH", "TABLE", "VALUES"].includes(cursor.key(ahead));
}

/** After `CREATE [TEMPORARY] TABLE`: name {LIKE other | [( elements )] options [partitioning] [[AS] query]} */
export function parseCreateTable(cursor: Cursor, temporary: boolean, orReplace: boolean): CreateTable {
  const ifNotExists = cursor.ifNotExists();
  const node: CreateTable = {
    kind: "create-table",
    table: cursor.tableName(),
    temporary,
    ifNotExists,
    orReplace,
    like: undefined,
    elements: [],
    options: [],
    partitioning: undefined,
    query: undefined,
  };
  const wrapped = cursor.accept("(", "LIKE");
  if (wrapped || cursor.accept("LIKE")) {
    node.like = cursor.tableName();
    if (wrapped) cursor.expect(")");
    return node;
  }
  if (cursor.key() === "(" && !startsQuery(cursor)) node.elements = cursor.parenthesisedList(parseElement);
  node.options = parseOptions(cursor, true);
  node.partitioning = parsePartitioning(cursor);
  if (cursor.key() === "DLM") {
    const { start } = cursor;
    cursor.rest();
    node.options.push({ name: "DLM", value: "", start, end: cursor.end });
  }
  node.options.push(...parseOptions(cursor));
  cursor.acceptOneOf("IGNORE", "REPLACE");
  if (cursor.accept("AS") || startsQuery(cursor)) {
    if (!startsQuery(cursor)) cursor.fail("a query");
    node.query = cursor.rest();
  } else if (node.elements.length === 0) cursor.fail("a list of columns");
  return node;
}

/** After `CREATE`: [kind] INDEX name [USING type] ON table ( key_part, ... ) options */
export function parseCreateIndex(cursor: Cursor, start: number): AlterTable {
  const type = parseIndexType(cursor);
  cursor.expect("INDEX");
  const ifNotExists = cursor.ifNotExists();
  const name = cursor.name("an index name");
  skipIndexAlgorithm(cursor);
  cursor.expect("ON");
  const table = cursor.tableName();
  const constraint = parseIndexBody(cursor, { start, type, name, ifNotExists });
  parseLockOptions(cursor);
  const clause = { kind: "add-constraint", constraint, inColumnList: false, start, end: cursor.end } as const;
  return { kind: "alter-table", form: "create-index", table, ifExists: false, clauses: [clause] };
}

/** After `DROP INDEX`: name ON table */
export function parseDropIndex(cursor: Cursor, start: number): AlterTable {
  const ifExists = cursor.ifExists();
  const name = cursor.name("an index name");
  cursor.expect("ON");
  const table = cursor.tableName();
  parseLockOptions(cursor);
  const clause = { kind: "drop-index", name, ifExists, start, end: cursor.end } as const;
  return { kind: "alter-table", form: "drop-index", table, ifExists: false, clauses: [clause] };
}

export function parseDropTable(cursor: Cursor, temporary: boolean): DropTable {
  const ifExists = cursor.ifExists();
  const tables = cursor.list(() => cursor.tableName());
  skipWait(cursor);
  cursor.acceptOneOf("RESTRICT", "CASCADE");
  cursor.accept("FORCE", "STORAGE", "OSS");
  return { kind: "drop-table", tables, temporary, ifExists };
}

export function parseRenameTable(cursor: Cursor): RenameTable {
  cursor.ifExists();
  const pairs = cursor.list(() => {
    const from = cursor.tableName();
    skipWait(cursor);
    cursor.expect("TO");
    const to = cursor.tableName();
    return { from, to, start: from.start, end: to.end };
  });
  return { kind: "rename-table", pairs };
}
