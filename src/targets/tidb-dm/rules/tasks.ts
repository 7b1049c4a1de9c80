import { unique } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import { makeNotice, type Notice, type NoticeRule } from "../../../rules/rule.js";
import type { TaskLink } from "../links/link.js";
import { overlooks } from "../links/scope.js";

export const TASK_NOTICES = {
  discardedFilter: {
    id: "dm/discarded-filter",
    title: "A filter that DM discards",
    level: "notice",
    message: "DM discards the filter {filter}, because {reason}. The verdicts leave it out too.",
  },
  unlistedDatabase: {
    id: "dm/unlisted-database",
    title: "No task copies the migrations' database",
    level: "warning",
    message:
      "No DM task copies {databases}, so nothing in it can block. If one should, correct `database` in the config, or the task's block-allow list.",
  },
} satisfies Record<string, NoticeRule>;

/** A misspelled database would be outside every task, and so pass for ever. */
export function noticeUncopied(databases: readonly (string | undefined)[], links: readonly TaskLink[]): Notice[] {
  const uncopied = databases.filter(
    (database): database is string => database !== undefined && links.every((link) => overlooks(link, database)),
  );
  const file = links[0]?.task?.file;
  if (!file || uncopied.length === 0 || uncopied.length < databases.length) return [];
  return [makeNotice(TASK_NOTICES.unlistedDatabase, file, 1, { databases: unique(uncopied).map(code).join(" or ") })];
}
