import type { Options } from "../config/options.js";
import { loadSettings } from "../config/settings.js";
import { requireHistories } from "../migrations/find.js";
import type { Tree } from "../repo/tree.js";
import type { Table } from "../schema/table.js";
import type { Results } from "./audience.js";
import { planInOrder } from "./plan.js";
import { replay } from "./replay.js";

export interface Schema {
  histories: { path: string; tables: Table[] }[];
  /** Where statements could not be read, as `file:line`. The schema lacks their effects. */
  unread: string[];
}

/** The tables that each history leaves. */
export async function schemaOf(tree: Tree, options: Options): Promise<Schema> {
  const settings = await loadSettings(options, tree);
  const histories: Schema["histories"] = [];
  const unread: string[] = [];
  const results: Results = {
    addStep({ place, unread: problem }) {
      if (problem) unread.push(`${place.source.path}:${place.source.lineAt(place.start)}`);
    },
    addUnread: ({ source }) => void unread.push(`${source.path}:1`),
  };
  for (const history of await requireHistories(tree, settings)) {
    const { plan } = await planInOrder(tree, history, ({ kind }) => kind !== "down");
    const catalog = replay(
      { ...plan, database: settings.database ?? plan.database },
      { audit: true, targets: [], results },
    );
    histories.push({ path: history.folder, tables: [...catalog.tables()] });
  }
  return { histories, unread };
}
