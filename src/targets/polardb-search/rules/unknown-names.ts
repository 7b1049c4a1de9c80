import { suggestion } from "../../../base/names.js";
import { code } from "../../../base/text.js";
import { makeNotice, type Notice } from "../../../rules/rule.js";
import { lastPart } from "../links/nearest.js";
import type { WatchedHistory } from "../model/history.js";
import type { SearchState } from "../model/state.js";
import { VIEW_NOTICES } from "./views.js";

export function noticeUnknownTables({ listed }: SearchState, histories: readonly WatchedHistory[]): Notice[] {
  // A table that the change drops or renames was known when the config was written.
  const tables = histories.flatMap(({ context, assumed }) => [
    ...context.schema.tables(),
    ...[...assumed.keys()].map(({ table }) => table),
  ]);
  if (!listed || tables.length === 0) return [];
  const { file } = listed;
  return listed.unmatched(tables).map((text) =>
    makeNotice(
      VIEW_NOTICES.unknownTable,
      file.path,
      file.lineAt(Math.max(0, file.text.indexOf(text, file.text.indexOf("tables")))),
      {
        unknown: code(text),
        suggestion: suggestion(
          lastPart(text),
          tables.map(({ name }) => name),
        ),
      },
    ),
  );
}
