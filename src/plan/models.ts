// Prisma's `db push` and Drizzle's `push` apply a schema of models, and write no migration.

import { Source } from "../base/source.js";
import { code } from "../base/text.js";
import { hasFiles } from "../migrations/find/index.js";
import type { History } from "../migrations/history.js";
import { unreadFile } from "../migrations/load.js";
import { findAbove } from "../migrations/project.js";
import type { Diff } from "../repo/diff.js";
import { dirname, isBelow } from "../repo/paths.js";
import { readText, type Tree } from "../repo/tree.js";
import { forward, type Plan } from "./plan.js";

export interface ModelTool {
  files: RegExp;
  /** The nearest of these files marks its project. */
  projects: string[];
  isForMysql(tree: Tree, path: string, project: string): Promise<boolean>;
  command(path: string): string;
}

const TOOLS: ModelTool[] = [
  {
    files: /\.prisma$/,
    projects: ["package.json"],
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
    async isForMysql(tree, path) {
      const text = await readText(tree, path);
      return text.includes("drizzle-orm/mysql-core") && /\b(mysql\w*|\w+Table|\w+\.table)\(\s*["'`]/.test(text);
    },
    command: () =>
      `${code("drizzle-kit generate")}, run first on the base and then here, and ${code("syncguard check")} on the second file that it writes`,
  },
];

const essence = (text: string): string => text.replace(/^\s*(\/\/|import\b).*|\s\/\/.*|[\s;,'"]/gm, "");

/** The tool whose schema for MySQL this file was a part of, if that changes in a project with no migrations. */
export async function findModelTool(
  { base, head }: Diff,
  path: string,
  histories: readonly History[],
): Promise<ModelTool | undefined> {
  const tool = TOOLS.find(({ files }) => files.test(path));
  if (!tool || !base.kind(path)) return undefined;
  const project = dirname(findAbove({ tree: base, path: dirname(path) }, ...tool.projects) ?? ".");
  const hasMigrations = histories.some(
    (history) => hasFiles(history) && (history.folder.path === project || isBelow(history.folder.path, project)),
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
