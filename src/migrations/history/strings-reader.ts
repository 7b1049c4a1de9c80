import { Source } from "../../base/source.js";
import { code } from "../../base/text.js";
import type { Operation } from "../../replay/operation.js";
import { dirname } from "../../repo/paths.js";
import type { Tree } from "../../repo/tree.js";
import type { Clause, Node } from "../../sql/ast.js";
import { readStatements } from "../../sql/reader.js";
import { type FileReader, oneSet } from "../reader.js";
import { type DdlString, findDdlStrings } from "./ddl-strings.js";
import { arrangeHistory, type History } from "./history.js";

export const stringIdentity = ({ sql }: DdlString): string => sql.replace(/[\s`"']/g, "").toLowerCase();

const ADDITIONS = new Set<Clause["kind"]>(["add-column", "add-constraint"]);

/** What only adds can be judged with no knowledge of the schema. */
const needsNoSchema = (node: Node): boolean =>
  node.kind === "create-table" ||
  (node.kind === "alter-table" && node.clauses.length > 0 && node.clauses.every(({ kind }) => ADDITIONS.has(kind)));

function toOperation(source: Source, found: DdlString): Operation {
  const { sql, start, end } = found;
  const common = { at: { source, start, end }, identity: stringIdentity(found) };
  const [statement] = readStatements(new Source("", sql));
  return found.isWhole && !/OR\s+REPLACE/i.test(sql) && statement && needsNoSchema(statement.node)
    ? { ...common, kind: "generated", sql: { text: sql, origins: [] } }
    : { ...common, kind: "unread", cause: "string", detail: code(`exclude: [${JSON.stringify(source.path)}]`) };
}

const strings: FileReader = {
  format: "strings",
  reads: /./,
  read: async (source) => oneSet(findDdlStrings(source).map((found) => toOperation(source, found))),
};

/** The history of one file of no known tool, in any language, that holds DDL in its strings. */
export async function historyOfStrings(tree: Tree, path: string): Promise<History> {
  const empty = await arrangeHistory(tree, { path }, dirname(path), []);
  return { ...empty, reader: strings, migrations: [{ path, version: path, kind: "up" }] };
}
