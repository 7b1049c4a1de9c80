import type { Rule } from "../../../rules/rule.js";
import { BINLOG_RULES } from "./binlog.js";
import { FILTER_RULES } from "./filters.js";
import { ONLINE_RULES } from "./online.js";
import { PAGE_RULES } from "./page.js";
import { ROW_IMAGE_RULES } from "./row-images.js";
import { SHARD_RULES } from "./shards.js";
import { SKIP_RULES } from "./skips.js";
import { SYNTAX_RULES } from "./syntax.js";
import { CHARSET_RULES } from "./tidb/charsets.js";
import { COLUMN_RULES } from "./tidb/columns.js";
import { DEFAULT_RULES } from "./tidb/defaults.js";
import { EXPRESSION_RULES } from "./tidb/expressions.js";
import { FOREIGN_KEY_RULES } from "./tidb/foreign-keys.js";
import { CLAUSE_RULES } from "./tidb/index.js";
import { KEY_RULES } from "./tidb/keys.js";
import { PARTITION_RULES } from "./tidb/partitions.js";
import { TABLE_RULES } from "./tidb/tables.js";

export const DM_RULES: Rule[] = [
  PAGE_RULES,
  SYNTAX_RULES,
  CLAUSE_RULES,
  KEY_RULES,
  TABLE_RULES,
  CHARSET_RULES,
  COLUMN_RULES,
  DEFAULT_RULES,
  EXPRESSION_RULES,
  FOREIGN_KEY_RULES,
  PARTITION_RULES,
  ROW_IMAGE_RULES,
  SKIP_RULES,
  BINLOG_RULES,
  FILTER_RULES,
  SHARD_RULES,
  ONLINE_RULES,
].flatMap((topic) => Object.values(topic));
