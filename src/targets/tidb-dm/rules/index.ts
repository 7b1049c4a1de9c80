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
} satisfies Record<string, NoticeRule>;
