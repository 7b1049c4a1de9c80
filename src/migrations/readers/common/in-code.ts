import { basename, extname } from "../../../repo/paths.js";
import { isSql } from "../../file-kinds.js";
import { sortedBy } from "../../order.js";
import { bearsMark, findOtherDatabase } from "../../project.js";
import type { Folder, Migration, MigrationReader } from "../../reader.js";
import { wholeFile } from "../../text/split.js";
import type { Traces } from "../../traces.js";

interface CodeTool<State> extends Partial<MigrationReader<State>> {
  format: string;
  traces: Traces;
  reads: RegExp;
  /** What its migrations hold, and no other tool's. */
  mark: RegExp;
  /** The mark of other tools that are built on this one, or look like it. */
  foreignMark?: RegExp;
  /** Where its project says which database it uses. */
  manifests: readonly string[];
  /** Its parser is large, so it is loaded only when a file needs it. */
  load(): Promise<MigrationReader<State>["read"]>;
}

export const SCRIPTS = /\.[cm]?[jt]s$/;
export const NPM_MANIFESTS = ["package.json"];
export const PYTHON_MANIFESTS = [
  "requirements.txt",
  "requirements",
  "pyproject.toml",
  "Pipfile",
  "setup.py",
  "setup.cfg",
];

/**
 * The order of migrations in Python is read by patterns, from this text. Discovery orders every history before it knows
 * which are for MySQL, so a parser would read every file of projects that are never reviewed.
 */
export const withoutPythonComments = (text: string): string => text.replace(/(?:^|\s)#.*/g, "");

export const byFileName = ({ candidates }: Folder): Migration[] =>
  sortedBy(candidates, ({ name }) => basename(name)).map(({ path, name }) => ({
    path,
    version: basename(name, extname(name)),
    kind: "up",
  }));

/** A reader for a tool whose migrations are code. SQL files among them are read as they are. */
export const codeTool = <State>({
  mark,
  foreignMark,
  manifests,
  load,
  ...tool
}: CodeTool<State>): MigrationReader<State> => ({
  recognises: async (folder) =>
    (await bearsMark(folder, tool.reads, mark)) && !(foreignMark && (await bearsMark(folder, tool.reads, foreignMark))),
  arrange: (folder) => ({ migrations: byFileName(folder) }),
  findDialect: (folder) => findOtherDatabase(folder, manifests),
  read: async (file, folder) => (isSql(file.path) ? wholeFile(file) : (await load())(file, folder)),
  ...tool,
});

/** Parents first. Where the graph leaves a choice, the order is that of the names, from each leaf back. */
export function inGraphOrder(parents: ReadonlyMap<string, readonly string[]>): string[] {
  const needed = new Set([...parents.values()].flat());
  const names = [...parents.keys()].sort();
  const [entered, order] = [new Set<string>(), new Set<string>()];
  const waiting = [...names.filter((name) => !needed.has(name)), ...names].reverse();
  for (let name = waiting.pop(); name !== undefined; name = waiting.pop()) {
    if (entered.has(name)) order.add(name);
    else
      waiting.push(
        name,
        ...(parents.get(name) ?? []).filter((parent) => parents.has(parent) && !entered.has(parent)).sort(),
      );
    entered.add(name);
  }
  return [...order];
}
