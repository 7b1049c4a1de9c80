import type { History } from "../migrations/history.js";
import type { UpSection } from "../migrations/markers/markers.js";
import type { Format, Migration } from "../migrations/migration.js";
import { sectionsOf } from "../migrations/sections.js";
import type { Script } from "../replay/session.js";
import { type Content, requireSource, type Tree } from "../repo/tree.js";
import { GENERAL } from "../rules/general.js";
import type { Rule } from "../rules/rule.js";
import type { Section } from "../sql/reader.js";
import { Source } from "../sql/source.js";

/** A migration's text, cut into its parts. */
export interface Text {
  source: Source;
  up: UpSection[];
  down: Section[];
  downText?: string | undefined;
  /** Why it cannot be read as SQL, if it cannot. */
  unread?: { rule: Rule; detail: string };
}

/** One pass over a file, or over some of its parts. */
export interface Run extends Pick<Script, "originOf" | "deferred"> {
  source: Source;
  sections: readonly Section[];
  /** `new` and `edited` are under review. */
  state: "history" | "edited" | "new";
  unread?: Text["unread"];
}

/** What to replay of one history, in order. */
export interface Plan {
  database: string | undefined;
  runs: Run[];
}

export function textOf({ path, language, kind }: Migration, content: Content, format: Format | undefined): Text {
  const source = new Source(path, content.text ?? "");
  const detail = content.problem ?? language;
  if (detail)
    return { source, up: [], down: [], unread: { rule: content.problem ? GENERAL.file : GENERAL.code, detail } };
  const { up, down, downText } = sectionsOf(source.text, format);
  return kind === "down" ? { source, up: [], down: up } : { source, up, down, downText };
}

export const loadText = async (tree: Tree, migration: Migration, { format }: History): Promise<Text> =>
  textOf(migration, await tree.read(migration.path), format);

export const runOf = (
  { source, up, unread }: Text,
  state: "history" | "new",
  sections: readonly Section[] = up,
): Run => ({
  source,
  sections,
  state,
  unread,
  originOf: () => state,
});

/** The down steps of new migrations, in the order of a rollback. */
export const rollbackOf = (texts: readonly Text[]): Run[] =>
  texts
    .filter(({ down }) => down.length > 0)
    .reverse()
    .map((text) => ({
      ...runOf(text, "new", text.down),
      source: new Source(text.source.path, text.downText ?? text.source.text),
      deferred: "down",
    }));

export async function baselineOf(tree: Tree, { baseline }: History): Promise<Run[]> {
  if (baseline === undefined) return [];
  const source = await requireSource(tree, baseline, "baseline");
  return [runOf({ source, up: [{ start: 0, end: source.text.length }], down: [] }, "history")];
}

/** Replays a history as it stands, up to its last migration under review. With none under review, all of it. */
export async function planInOrder(
  tree: Tree,
  history: History,
  isReviewed: (migration: Migration, index: number) => boolean,
): Promise<{ plan: Plan; reviewed: Text[] }> {
  const runs = await baselineOf(tree, history);
  const reviewed: Text[] = [];
  const last = history.migrations.findLastIndex(isReviewed);
  for (const [index, migration] of history.migrations.entries()) {
    if (last >= 0 && index > last) break;
    const state = isReviewed(migration, index) ? "new" : "history";
    if (migration.kind === "down" && state === "history") continue;
    const text = await loadText(tree, migration, history);
    if (state === "new") reviewed.push(text);
    if (migration.kind !== "down") runs.push(runOf(text, state));
  }
  return { plan: { database: history.database, runs }, reviewed };
}
