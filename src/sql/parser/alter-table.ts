import { LIMITS } from "../../base/limits.js";
import { count } from "../../base/text.js";
import type { AlterAction, AlterTable, Clause, Position } from "../ast.js";
import { acceptCharset, isMarkedPartial, parseColumn, parseDefault } from "./column.js";
import { parseConstraint, startsConstraint } from "./constraint.js";
import type { Cursor } from "./cursor.js";
import { parseOptions } from "./options.js";
import { parsePartitionAction } from "./partition.js";

/** After `ALTER TABLE`: name [clause, ...] [partitioning] */
export function parseAlterTable(cursor: Cursor): AlterTable {
  const ifExists = cursor.ifExists();
  const table = cursor.tableName();
  skipWait(cursor);
  const clauses: Clause[] = [];
  while (!cursor.done) {
    const needsNoComma = clauses.length === 0 || cursor.key() === "PARTITION" || cursor.key() === "REMOVE";
    if (!cursor.accept(",") && !needsNoComma) cursor.fail("`,` or the end of the statement");
    if (cursor.accept("ADD", "(") || cursor.accept("ADD", "COLUMN", "(")) {
      parseColumnList(cursor, clauses);
      continue;
    }
    const { start } = cursor;
    clauses.push({ ...parseAction(cursor), start, end: cursor.end });
  }
  if (clauses.length > LIMITS.clauses) cursor.stop("limit", `it has more than ${count(LIMITS.clauses, "clause")}`);
  return { kind: "alter-table", form: "alter", table, ifExists, clauses };
}

/** MariaDB's `WAIT n` and `NOWAIT`. */
export function skipWait(cursor: Cursor): void {
  if (cursor.accept("WAIT")) cursor.number();
  else cursor.accept("NOWAIT");
}

export function parseLockOptions(cursor: Cursor): boolean {
  const from = cursor.index;
  while (cursor.acceptOneOf("ALGORITHM", "LOCK")) {
    cursor.accept("=");
    cursor.take("a value");
  }
  return cursor.index > from;
}

/** Each member of `ADD ( … )` becomes a clause of its own. */
function parseColumnList(cursor: Cursor, clauses: Clause[]): void {
  const members = cursor.list(() => (startsConstraint(cursor) ? parseConstraint(cursor) : parseColumn(cursor)));
  cursor.expect(")");
  const inColumnList = members.filter((member) => member.kind === "column").length > 1;
  for (const member of members) {
    const action: AlterAction =
      member.kind === "column"
        ? { kind: "add-column", column: member, position: undefined, ifNotExists: false }
        : { kind: "add-constraint", constraint: member, inColumnList };
    clauses.push({ ...action, start: member.start, end: member.end });
  }
}

function parseAction(cursor: Cursor): AlterAction {
  const onPartitions = parsePartitionAction(cursor);
  if (onPartitions) return onPartitions;
  if (cursor.accept("ADD")) return parseAdd(cursor);
  if (cursor.accept("DROP")) return parseDrop(cursor);
  if (cursor.accept("MODIFY")) return parseChange(cursor, "MODIFY");
  if (cursor.accept("CHANGE")) return parseChange(cursor, "CHANGE");
  if (cursor.accept("ALTER")) return parseAlter(cursor);
  if (cursor.accept("RENAME")) return parseRename(cursor);
  if (cursor.accept("CONVERT", "TO")) return parseConvert(cursor);
  return parseTableAction(cursor);
}

function parsePosition(cursor: Cursor): Position {
  if (cursor.accept("FIRST")) return { first: true };
  return cursor.accept("AFTER") ? { after: cursor.name("a column name") } : undefined;
}

function parseAdd(cursor: Cursor): AlterAction {
  if (startsConstraint(cursor))
    return { kind: "add-constraint", constraint: parseConstraint(cursor), inColumnList: false };
  cursor.accept("COLUMN");
  const ifNotExists = cursor.ifNotExists();
  return { kind: "add-column", column: parseColumn(cursor), position: parsePosition(cursor), ifNotExists };
}

function parseChange(cursor: Cursor, keyword: "MODIFY" | "CHANGE"): AlterAction {
  cursor.accept("COLUMN");
  const ifExists = cursor.ifExists();
  const oldName = keyword === "CHANGE" ? cursor.name("a column name") : undefined;
  const column = parseColumn(cursor);
  return {
    kind: "change-column",
    name: oldName ?? column.name,
    column,
    position: parsePosition(cursor),
    keyword,
    ifExists,
  };
}

function parseDrop(cursor: Cursor): AlterAction {
  if (cursor.accept("PRIMARY", "KEY")) return { kind: "drop-index", name: "PRIMARY", ifExists: false };
  const keyword = cursor.accept("FOREIGN", "KEY")
    ? "FOREIGN"
    : cursor.acceptOneOf("INDEX", "KEY", "CHECK", "CONSTRAINT", "COLUMN");
  const ifExists = cursor.ifExists();
  const name = cursor.name();
  if (keyword === "INDEX" || keyword === "KEY") return { kind: "drop-index", name, ifExists };
  if (keyword === "FOREIGN") return { kind: "drop-constraint", of: "foreign-key", name, ifExists };
  if (keyword === "CHECK") return { kind: "drop-constraint", of: "check", name, ifExists };
  if (keyword === "CONSTRAINT") return { kind: "drop-constraint", of: "any", name, ifExists };
  cursor.acceptOneOf("RESTRICT", "CASCADE");
  return { kind: "drop-column", name, ifExists };
}

function parseAlter(cursor: Cursor): AlterAction {
  const keyword = cursor.acceptOneOf("INDEX", "CHECK", "CONSTRAINT", "COLUMN");
  cursor.ifExists();
  const name = cursor.name();
  const isPartial = isMarkedPartial(cursor);
  if (keyword === "INDEX")
    return { kind: "index-visibility", name, invisible: cursor.expectOneOf("VISIBLE", "INVISIBLE") === "INVISIBLE" };
  if (keyword === "CHECK" || keyword === "CONSTRAINT") {
    cursor.accept("NOT");
    cursor.expect("ENFORCED");
    return { kind: "other", label: "ALTER CHECK" };
  }
  if (cursor.accept("DROP", "DEFAULT")) return { kind: "column-default", name, default: undefined, isPartial };
  cursor.expect("SET");
  const attribute = cursor.expectOneOf("DEFAULT", "VISIBLE", "INVISIBLE");
  return attribute === "DEFAULT"
    ? { kind: "column-default", name, default: parseDefault(cursor), isPartial }
    : { kind: "column-visibility", name, invisible: attribute === "INVISIBLE" };
}

function parseRename(cursor: Cursor): AlterAction {
  const keyword = cursor.acceptOneOf("COLUMN", "INDEX", "KEY");
  if (!keyword) {
    cursor.acceptOneOf("TO", "AS", "=");
    return { kind: "rename-table", to: cursor.tableName() };
  }
  const ifExists = cursor.ifExists();
  const name = cursor.name();
  cursor.expect("TO");
  const to = cursor.name();
  return keyword === "COLUMN" ? { kind: "rename-column", name, to, ifExists } : { kind: "rename-index", name, to };
}

function parseConvert(cursor: Cursor): AlterAction {
  if (!acceptCharset(cursor)) cursor.fail("`CHARACTER SET`");
  const charset = cursor.accept("DEFAULT") ? undefined : cursor.value("a character set");
  return { kind: "convert", charset, collation: cursor.accept("COLLATE") ? cursor.value("a collation") : undefined };
}

function parseTableAction(cursor: Cursor): AlterAction {
  const key = cursor.key();
  if (parseLockOptions(cursor) || cursor.accept("WITH", "VALIDATION") || cursor.accept("WITHOUT", "VALIDATION")) {
    return { kind: "modifier" };
  }
  if (cursor.acceptOneOf("DISCARD", "IMPORT")) {
    cursor.expect("TABLESPACE");
    return { kind: "tablespace", operation: key === "DISCARD" ? "discard" : "import" };
  }
  if (cursor.acceptOneOf("FORCE", "SECONDARY_LOAD", "SECONDARY_UNLOAD")) return { kind: "other", label: key };
  if (cursor.accept("DISABLE", "KEYS") || cursor.accept("ENABLE", "KEYS"))
    return { kind: "other", label: `${key} KEYS` };
  if (cursor.accept("UPGRADE", "PARTITIONING")) return { kind: "other", label: "UPGRADE PARTITIONING" };
  if (cursor.accept("ORDER", "BY")) {
    cursor.list(() => {
      cursor.tableName("a column name");
      cursor.acceptOneOf("ASC", "DESC");
    });
    return { kind: "other", label: "ORDER BY" };
  }
  if (cursor.accept("DLM")) return parseLifecyclePolicy(cursor);
  const options = parseOptions(cursor);
  return options.length > 0 ? { kind: "options", options } : cursor.fail("an ALTER TABLE clause");
}

/** After PolarDB's `DLM`: {ADD | ENABLE | DISABLE | DROP} POLICY name ... */
function parseLifecyclePolicy(cursor: Cursor): AlterAction {
  const verb = cursor.expectOneOf("ADD", "ENABLE", "DISABLE", "DROP");
  cursor.expect("POLICY");
  cursor.name("a policy name");
  while (verb === "ADD" && !cursor.done && cursor.key() !== ",") {
    if (cursor.key() === "(") cursor.parenthesised();
    else cursor.index++;
  }
  return { kind: "lifecycle-policy", enables: verb === "ADD" || verb === "ENABLE" };
}
