import { Source } from "../../base/source.js";
import { code } from "../../base/text.js";
import type { Operation } from "../../replay/operation.js";
import type { Node } from "../../sql/ast.js";
import { readStatements } from "../../sql/reader.js";
import type { MigrationReader } from "../reader.js";
import { type DdlString, findDdlStrings } from "./ddl-strings.js";

export const stringIdentity = ({ sql }: DdlString): string => sql.replace(/[\s`"']/g, "").toLowerCase();

/** What only adds can be judged with no knowledge of the schema. */
const needsNoSchema = (node: Node): boolean =>
  node.kind === "create-table" ||
  (node.kind === "alter-table" && node.clauses.length > 0 && node.clauses.every(({ kind }) => kind.startsWith("add-")));

function toOperation(source: Source, found: DdlString): Operation {
  const { sql, start, end } = found;
  const common = { at: { source, start, end }, identity: stringIdentity(found) };
  const [statement] = readStatements(new Source("", sql));
  return found.isWhole && !/OR\s+REPLACE/i.test(sql) && statement && needsNoSchema(statement.node)
    ? { ...common, kind: "generated", sql: { text: sql, origins: [] } }
    : { ...common, kind: "unread", cause: "string", detail: code(`exclude: [${JSON.stringify(source.path)}]`) };
}

/** For a file of no known tool, in any language, that holds DDL in its strings. No folder is recognised as its own. */
export const strings: MigrationReader = {
  format: "strings",
  reads: /./,
  recognises: () => false,
  arrange: ({ candidates }) => ({ migrations: candidates.map(({ path }) => ({ path, version: path, kind: "up" })) }),
  read: async (source) => [
    { id: "", repeatable: false, up: findDdlStrings(source).map((found) => toOperation(source, found)), down: [] },
  ],
};
