import { findRowLoss } from "../../../binlog/rows.js";
import type { Rule, Ruling } from "../../../rules/rule.js";
import type { TableChange } from "../../../schema/change.js";
import { COLUMN_RULES, judgeAddColumn, judgeDropColumn, judgeRenameColumn } from "./columns.js";
import type { ViewChange } from "./common.js";
import { DATABASE_RULES } from "./databases.js";
import { judgeDropIndex, judgePrimaryKey, KEY_RULES } from "./keys.js";
import { judgeLoss, ROW_RULES } from "./rows.js";
import { judgeForeignKey, judgeOption, TABLE_RULES } from "./tables.js";
import { judgeModifyColumn, TYPE_RULES } from "./types.js";
import { VIEW_RULES } from "./views.js";
import { WRITE_RULES } from "./writes.js";

export const SEARCH_RULES: Rule[] = [
  COLUMN_RULES,
  TYPE_RULES,
  KEY_RULES,
  ROW_RULES,
  TABLE_RULES,
  DATABASE_RULES,
  WRITE_RULES,
  VIEW_RULES,
].flatMap((topic) => Object.values(topic));

/** What one change does to one view. */
export function judgeChange(change: TableChange, subject: ViewChange): Ruling | undefined {
  const loss = findRowLoss(change);
  if (loss) return judgeLoss(loss, change, subject);
  switch (change.kind) {
    case "create-table":
      return undefined;
    case "drop-table":
      return subject.say(TABLE_RULES.dropTable);
    case "rename-table":
      return subject.say(TABLE_RULES.renameTable);
    case "add-column":
      return judgeAddColumn(change, subject);
    case "drop-column":
      return judgeDropColumn(change, subject);
    case "rename-column":
      return judgeRenameColumn(change, subject);
    case "modify-column":
      return judgeModifyColumn(change, subject);
    case "column-attribute":
      return subject.say(TYPE_RULES.columnAttributes, subject.column(change.name));
    case "primary-key":
      return judgePrimaryKey(change, subject);
    case "drop-index":
      return judgeDropIndex(change, subject);
    case "add-index":
    case "alter-index":
      return subject.say(KEY_RULES.index);
    case "add-foreign-key":
      return judgeForeignKey(change, subject);
    case "table-option":
      return judgeOption(change, subject);
    case "lifecycle-policy":
      return subject.say(TABLE_RULES.expiry);
    case "partition":
      return subject.say(change.operation === "reorganize" ? ROW_RULES.reorganizePartition : ROW_RULES.partitionLayout);
    case "truncate":
    case "tablespace":
    case "other":
      return subject.say(TABLE_RULES.table);
  }
}
