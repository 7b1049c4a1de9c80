// Some tools can apply a schema of models, and write no migration.

import type { History } from "../migrations/history/history.js";
import { unreadFile } from "../migrations/history/load.js";
import { findAbove } from "../migrations/project.js";
import { READERS } from "../migrations/readers/index.js";
import type { ModelSchema } from "../migrations/traces.js";
import type { Diff } from "../repo/diff.js";
import { dirname, isBelow } from "../repo/paths.js";
import { readSource, readText } from "../repo/tree.js";
import { forward, type Plan } from "./plan.js";

/** A schema's strings and words, less its comments, imports and layout. */
const essence = (text: string): string =>
  (text.replace(/^import\s[^;"']*["'].*/gm, "").match(/"[^"\n]*"|'[^'\n]*'|\/\/.*|\w+|[^\s;,]/g) ?? [])
    .filter((token) => !token.startsWith("//"))
    .join(" ")
    .replaceAll("'", '"');

/** The schema for MySQL that this file was a part of, if that changes in a project with no migrations. */
export async function findModelSchema(
  diff: Diff,
  path: string,
  histories: readonly History[],
): Promise<ModelSchema | undefined> {
  const { base, head } = diff;
  const tool = READERS.find(({ traces }) => traces.models?.files.test(path));
  const models = tool?.traces.models;
  if (!models || !base.kind(path)) return undefined;
  const project = dirname(findAbove({ tree: base, path: dirname(path) }, ...models.projects) ?? ".");
  // Another tool's history counts only where the change adds to it.
  const hasMigrations = histories
    .filter(({ folder }) => folder.path === project || isBelow(folder.path, project))
    .some(({ reader, migrations }) => migrations.some((one) => reader === tool || diff.status(one.path)));
  if (hasMigrations || !(await models.wasForMysql(diff, path, project))) return undefined;
  return essence(await readText(base, path)) === essence(await readText(head, path)) ? undefined : models;
}

export async function planModels({ base, head }: Diff, path: string, { command }: ModelSchema): Promise<Plan> {
  const file = unreadFile(await readSource(head, path), { cause: "models", detail: command(path) });
  const run = { ...forward(file, "new"), before: await readSource(base, path), isDifference: true };
  return { database: undefined, runs: [run] };
}
