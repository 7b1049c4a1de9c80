/** What any text holds that has a task or a source, or a part of one. */
export const MARK =
  /\b(mysql-instances|source-id|task-mode|block-allow-list|source_config|table_migrate_rule)\\?["']?\s*[:=]/;
