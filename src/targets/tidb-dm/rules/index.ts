import type { NoticeRule } from "../../../rules/rule.js";
import { COLUMNS } from "./columns.js";
import { SKIPS } from "./skips.js";
import { TABLES } from "./tables.js";
import { TASKS } from "./tasks.js";

export const RULES = { ...TABLES, ...COLUMNS, ...SKIPS, ...TASKS };

export const NOTICES = {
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
