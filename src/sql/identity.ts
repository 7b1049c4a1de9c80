import { Source } from "../base/source.js";
import type { Statement } from "./ast.js";
import { readStatements } from "./reader.js";
import { fingerprint } from "./token.js";

/** The same for two statements that differ only in comments, spacing and the case of keywords. */
export function statementIdentity(statement: Statement): string {
  const { kind } = statement.node;
  // The reader keeps only the first tokens of these.
  if (kind !== "write" && kind !== "unreadable" && kind !== "inert") return fingerprint(statement.tokens);
  return statement.source
    .slice(statement)
    .replace(/^[ \t]*(--|#).*/gm, "")
    .replace(/\s+/g, "");
}

/** The identity of a text that holds one statement, semicolons of a routine's body included. */
export function textIdentity(text: string): string {
  const sql = text.trim().replace(/;$/, "");
  const section = { start: 0, end: sql.length, delimiter: "\0" };
  return [...readStatements(new Source("", sql), section)].map(statementIdentity).join("");
}
