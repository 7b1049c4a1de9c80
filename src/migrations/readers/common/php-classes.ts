// What the tools for PHP share whose migrations extend a class of theirs.

import { alike } from "../../../base/collections.js";
import { type Call, emptyCall } from "../../code/call.js";
import { liveLabel } from "../../code/escape.js";
import type { Evaluator } from "../../code/evaluator.js";
import { sendRaw } from "../../code/hosts/sql.js";
import { RETURNED } from "../../code/scope.js";
import { descendants } from "../../code/syntax.js";
import {
  builder,
  ClassValue,
  type Host,
  type Native,
  ObjectValue,
  setting,
  UNKNOWN,
  type Value,
} from "../../code/values.js";
import { NotKnown } from "../../sending/unknown.js";

/** An object of the file's own class, which must be seen to extend the tool's. */
export function constructMigration(evaluator: Evaluator, ...args: Value[]): ObjectValue {
  const { main } = evaluator;
  const { variables } = evaluator.load(main);
  const returned = variables.get(RETURNED);
  const declared = [...main.source.text.matchAll(/\bclass\s+(\w+)\s+extends\b/gi)];
  const types = declared.map(([, name = ""]) => variables.get(name)).filter((type) => type instanceof ClassValue);
  const type = types.findLast((one) => one.lineage().some(liveLabel));
  const migration =
    returned instanceof ObjectValue ? returned : type && evaluator.calls.construct(type, emptyCall(evaluator, ...args));
  if (!migration || !liveLabel(migration)) throw new NotKnown("its class is not seen to extend that of its tool");
  return migration;
}

/** A method whose first argument is SQL. One that prepares it counts as sending it. */
export const sendsSql: Native = (call: Call) =>
  sendRaw(call.evaluator.sender, call.bind("sql params types").get("sql"));

export const makePdo = (): Host =>
  builder("the connection", {
    ...alike(["exec", "query", "prepare"], sendsSql),
    getAttribute: ({ name }) => setting(name),
    ...alike(
      ["quote", "lastInsertId", "beginTransaction", "commit", "rollBack", "inTransaction", "setAttribute", "errorInfo"],
      () => UNKNOWN,
    ),
  });

/** A base class may stand among the migrations. It runs only through them. */
export function isOnlyBaseClass({ main, net }: Evaluator): boolean {
  const classes = descendants(main.syntax).filter((node) => node.kind === "class");
  const isAbstract = ({ name }: { name: string }): boolean =>
    new RegExp(`^abstract class ${name}\\b`, "m").test(main.source.text);
  const isBase = classes.length > 0 && classes.every((one) => one.name !== "" && isAbstract(one));
  if (isBase) net.close(main.syntax);
  return isBase;
}
