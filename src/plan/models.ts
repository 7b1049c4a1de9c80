// Prisma's `db push` and Drizzle's `push` apply a schema of models, and write no migration.

import { Source } from "../base/source.js";
import { code } from "../base/text.js";
import type { History } from "../migrations/history/history.js";
import { unreadFile } from "../migrations/history/load.js";
import { findAbove } from "../migrations/project.js";
import type { Diff } from "../repo/diff.js";
import { dirname, isBelow } from "../repo/paths.js";
import { readText, type Tree } from "../repo/tree.js";
import { forward, type Plan } from "./plan.js";

interface ModelTool {
  files: RegExp;
  /** The nearest of these files marks its project. */
  projects: string[];
  /** The formats of the migrations that it writes. */
  formats: string[];
  isForMysql(tree: Tree, path: string, project: string): Promise<boolean>;
  command(path: string): string;
}

const TOOLS: ModelTool[] = [
  {
    files: /\.prisma$/,
    projects: ["package.json"],
    formats: ["prisma"],
    // A schema may be spread over several files.
    async isForMysql(tree, path, project) {
      const others = tree.list(project, (name) => name === "node_modules").filter((file) => file.endsWith(".prisma"));
      for (const file of [path, ...others]) {
        const provider = /\bdatasource\s+\w+\s*\{[^}]*?\bprovider\s*=\s*"(\w+)"/.exec(await readText(tree, file))?.[1];
        if (provider) return provider === "mysql";
      }
      return false;
    },
    command: (path) =>
      `${code(`prisma migrate diff --from-schema OLD.prisma --to-schema ${path} --script | syncguard check -`)}, where ${code("OLD.prisma")} is the base's copy. Before Prisma 7, both flags end in ${code("-datamodel")}`,
  },
  {
    files: /\.[cm]?[jt]s$/,
    projects: ["drizzle.config.ts", "drizzle.config.js", "drizzle.config.mjs", "drizzle.config.json"],
    formats: ["drizzle", "prisma"],
    async isForMysql(tree, path) {
      const text = await readText(tree, path);
      // Columns may be declared apart from their tables.
      const declares =
        /\b(mysql\w+|\w*[tT]able|\w*(int|char|text|binary)|time\w*|date\w*|boolean|json|decimal|double|float|serial)\(/;
      return text.includes("drizzle-orm/mysql-core") && declares.test(text);
    },
    command: () =>
      `${code("drizzle-kit generate")}, run first on the base and then here, and ${code("syncguard check")} on the second file that it writes`,
  },
];

/** A schema's strings and words, less its comments, imports and layout. */
const essence = (text: string): string =>
  (text.replace(/^import\s[^;"']*["'].*/gm, "").match(/"[^"\n]*"|'[^'\n]*'|\/\/.*|\w+|[^\s;,]/g) ?? [])
    .filter((token) => !token.startsWith("//"))
    .join(" ")
    .replaceAll("'", '"');

/** The tool whose schema for MySQL this file was a part of, if that changes in a project with no migrations. */
export async function findModelTool(
  diff: Diff,
  path: string,
  histories: readonly History[],
): Promise<ModelTool | undefined> {
  const { base, head } = diff;
  const tool = TOOLS.find(({ files }) => files.test(path));
  if (!tool || !base.kind(path)) return undefined;
  const project = dirname(findAbove({ tree: base, path: dirname(path) }, ...tool.projects) ?? ".");
  // Another tool's history counts only where the change adds to it.
  const hasMigrations = histories
    .filter(({ folder }) => folder.path === project || isBelow(folder.path, project))
    .some(({ reader, migrations }) =>
      migrations.some((one) => tool.formats.includes(reader.format) || diff.status(one.path)),
    );
  if (hasMigrations || !(await tool.isForMysql(base, path, project))) return undefined;
  return essence(await readText(base, path)) === essence(await readText(head, path)) ? undefined : tool;
}

export async function planModels({ base, head }: Diff, path: string, tool: ModelTool): Promise<Plan> {
  const former = await readText(base, path);
  // An acceptance that is already merged was for an earlier change.
  const text = (await readText(head, path)).replace(/.*syncguard-accept.*/g, (line) =>
    former.includes(line) ? "" : line,
  );
  const file = unreadFile(new Source(path, text), { cause: "models", detail: tool.command(path) });
  return { database: undefined, runs: [forward(file, "new")] };
}
