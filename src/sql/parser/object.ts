import type { Administration, BodyItem, DatabaseStatement, ObjectKind, ObjectStatement, Verb } from "../ast.js";
import { findOutermost } from "../token.js";
import type { Cursor } from "./cursor.js";
import { parseOption, parseOptions } from "./options.js";
import { parseParameters, skipRoutineHeader } from "./routine.js";

const OBJECTS: readonly ObjectKind[] = [
  "view",
  "trigger",
  "procedure",
  "function",
  "event",
  "tablespace",
  "undo tablespace",
  "logfile group",
  "server",
  "resource group",
  "spatial reference system",
  "instance",
];

export const administration = (topic: Administration["topic"], label: string): Administration => ({
  kind: "administration",
  topic,
  label,
  tables: [],
  unlogged: false,
});

/** After `{CREATE | ALTER | DROP} DATABASE`. */
export function parseDatabase(cursor: Cursor, verb: Verb): DatabaseStatement {
  const guarded = cursor.ifExists() || cursor.ifNotExists();
  const leading = verb === "alter" ? parseOption(cursor) : undefined;
  const name = leading ? undefined : cursor.name("a database name");
  return { kind: "database", verb, name, guarded, options: [...(leading ? [leading] : []), ...parseOptions(cursor)] };
}

const objectAt = (cursor: Cursor): ObjectKind | undefined =>
  OBJECTS.find((object) => object.split(" ").every((word, ahead) => cursor.key(ahead) === word.toUpperCase()));

/** [ALGORITHM = x] [DEFINER = user] [SQL SECURITY x] [AGGREGATE] */
function skipPrefixes(cursor: Cursor): void {
  for (;;) {
    if (cursor.accept("ALGORITHM", "=") || cursor.accept("SQL", "SECURITY")) cursor.value();
    else if (cursor.accept("DEFINER", "=")) {
      cursor.value("an account");
      if (cursor.peek()?.kind === "variable") cursor.index++;
      // An unquoted host such as 10.0.0.% or my-host is several tokens.
      while (cursor.start === cursor.end && !cursor.done && !objectAt(cursor)) cursor.index++;
    } else if (!cursor.accept("AGGREGATE")) return;
  }
}

/** Views, stored programs, tablespaces and the server's own objects. */
export function parseObject(cursor: Cursor, verb: Verb, parseBody: () => BodyItem): ObjectStatement {
  skipPrefixes(cursor);
  const object = objectAt(cursor) ?? cursor.fail(`something to ${verb}, such as \`TABLE\``);
  cursor.index += object.split(" ").length;
  const guarded = cursor.ifExists() || cursor.ifNotExists();
  const node: ObjectStatement = { kind: "object", verb, object, names: [], guarded, parameters: [], body: undefined };
  if (object === "server" && cursor.peek()?.kind === "string") cursor.value();
  else if (object !== "instance" && object !== "spatial reference system") {
    node.names = cursor.list(() => cursor.tableName(`the ${object}'s name`));
  }
  if (verb !== "drop" && reachBody(cursor, node)) node.body = [parseBody()];
  else cursor.rest();
  return node;
}

function reachBody(cursor: Cursor, node: ObjectStatement): boolean {
  const skipPast = (key: string): boolean => {
    const [at] = findOutermost(cursor.tokens.slice(cursor.index), key);
    if (at !== undefined) cursor.index += at + 1;
    return at !== undefined;
  };
  if (node.object === "event") return skipPast("DO");
  if (node.verb !== "create") return false;
  if (node.object === "trigger") {
    const verb = cursor.key(1);
    if (skipPast("ON")) node.firesOn = { table: cursor.tableName(), verb };
    if (!skipPast("EACH")) cursor.fail("`FOR EACH ROW`");
    cursor.expect("ROW");
    if (cursor.acceptOneOf("FOLLOWS", "PRECEDES")) cursor.value("a trigger name");
    return true;
  }
  const isLoadable = node.object === "function" && cursor.key() === "RETURNS";
  if ((node.object !== "procedure" && node.object !== "function") || isLoadable) return false;
  node.parameters = parseParameters(cursor);
  skipRoutineHeader(cursor);
  return true;
}
