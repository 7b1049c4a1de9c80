import * as z from "zod/mini";

const text = z.string();
const maybeText = z.nullish(text);
const texts = z.nullish(z.array(text));
/** DM reads YAML 1.1, where `yes` and `off` are booleans. */
const flag = z.nullish(
  z.stringbool({
    truthy: ["true", "yes", "y", "on"],
    falsy: ["false", "no", "n", "off"],
    error: "expected true or false",
  }),
);
const named = <T extends z.ZodMiniType>(rule: T) => z.nullish(z.record(z.string(), z.nullish(rule)));

const tables = z.nullish(z.array(z.object({ "db-name": text, "tbl-name": text })));
const list = z.object({ "do-dbs": texts, "ignore-dbs": texts, "do-tables": tables, "ignore-tables": tables });
const selector = { "schema-pattern": maybeText, "table-pattern": maybeText };
const filter = z.object({ ...selector, events: texts, "sql-pattern": texts, action: maybeText });
const route = z.object({
  ...selector,
  "target-schema": maybeText,
  "target-table": maybeText,
  "extract-table": z.optional(z.unknown()),
  "extract-schema": z.optional(z.unknown()),
  "extract-source": z.optional(z.unknown()),
});
/** Its other keys hold expressions. */
const expressionFilter = z.catchall(z.object({ schema: maybeText, table: maybeText }), z.unknown());

/** A wrong value in one of these keys counts as none. */
const lenient = <T extends z.ZodMiniType>(shape: T) => z.catch(z.optional(shape), undefined);

const address = { host: lenient(text), port: lenient(text) };

/** The keys of a task file that affect a verdict. The rest, passwords included, is dropped unread. */
export const taskShape = z.object({
  name: text,
  "task-mode": lenient(text),
  collation_compatible: lenient(text),
  "expression-filter": lenient(named(expressionFilter)),
  "case-sensitive": flag,
  "shard-mode": z.nullish(z.enum(["", "pessimistic", "optimistic"], "expected pessimistic or optimistic")),
  "is-sharding": flag,
  "strict-optimistic-shard-mode": flag,
  "online-ddl": flag,
  "online-ddl-scheme": maybeText,
  "shadow-table-rules": texts,
  "trash-table-rules": texts,
  "target-database": z.nullish(z.object({ ...address, session: z.nullish(z.record(z.string(), z.unknown())) })),
  "mysql-instances": z
    .array(
      z.object({
        "source-id": text,
        "block-allow-list": maybeText,
        "black-white-list": maybeText,
        "filter-rules": texts,
        "route-rules": texts,
        "expression-filters": lenient(texts),
      }),
    )
    .check(z.minLength(1, "expected at least one source")),
  "block-allow-list": named(list),
  "black-white-list": named(list),
  filters: named(filter),
  routes: named(route),
});

export const sourceShape = z.object({ "source-id": text, "case-sensitive": flag, filters: z.nullish(z.array(filter)) });

/** A task as DM's OpenAPI has it. */
export const apiTaskShape = z.object({
  name: text,
  task_mode: maybeText,
  target_config: lenient(z.object(address)),
  shard_mode: taskShape.shape["shard-mode"],
  strict_optimistic_shard_mode: flag,
  enhance_online_schema_change: flag,
  binlog_filter_rule: named(z.object({ ignore_event: texts, ignore_sql: texts })),
  table_migrate_rule: z.array(
    z.object({
      source: z.object({ source_name: text, schema: text, table: maybeText }),
      target: z.nullish(z.object({ schema: maybeText, table: maybeText })),
      binlog_filter_rule: texts,
    }),
  ),
});

export type TaskShape = z.infer<typeof taskShape>;
export type FilterShape = z.infer<typeof filter>;
