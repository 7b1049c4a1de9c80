import type * as z from "zod/mini";
import { groupBy } from "../../../base/collections.js";
import type { apiTaskShape, TaskShape } from "./shape.js";

/** The task file that says the same as a task of the OpenAPI. */
export function fromApi(task: z.infer<typeof apiTaskShape>): TaskShape {
  const lists: NonNullable<TaskShape["block-allow-list"]> = {};
  const routes: NonNullable<TaskShape["routes"]> = {};
  const filters: NonNullable<TaskShape["filters"]> = {};
  const instances = [...groupBy(task.table_migrate_rule, ({ source }) => source.source_name)].map(([id, rules]) => {
    const instance = {
      "source-id": id,
      "block-allow-list": id,
      "route-rules": [] as string[],
      "filter-rules": [] as string[],
    };
    lists[id] = {
      "do-tables": rules.map(({ source }) => ({ "db-name": source.schema, "tbl-name": source.table || "*" })),
    };
    for (const { source, target, binlog_filter_rule: names } of rules) {
      const selector = { "schema-pattern": source.schema, "table-pattern": source.table };
      const label = `${id}: ${source.schema}.${source.table || "*"}`;
      if (target?.schema) instance["route-rules"].push(label);
      routes[label] = { ...selector, "target-schema": target?.schema, "target-table": target?.table };
      for (const name of names ?? []) {
        const { ignore_event: events, ignore_sql: sql } = task.binlog_filter_rule?.[name] ?? {};
        instance["filter-rules"].push(`${name} on ${label}`);
        filters[`${name} on ${label}`] = { ...selector, events, "sql-pattern": sql, action: "Ignore" };
      }
    }
    return instance;
  });
  return {
    name: task.name,
    "task-mode": task.task_mode ?? undefined,
    "target-database": task.target_config,
    "shard-mode": task.shard_mode,
    "strict-optimistic-shard-mode": task.strict_optimistic_shard_mode,
    "online-ddl": task.enhance_online_schema_change,
    "mysql-instances": instances,
    "block-allow-list": lists,
    routes,
    filters,
  };
}
