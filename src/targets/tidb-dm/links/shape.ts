import * as z from "zod/mini";

/** YAML reads `2024` as a number where DM reads a name. */
const text = z.pipe(z.union([z.string(), z.number()], "expected a string"), z.transform(String));
const maybeText = z.nullish(text);
const texts = z.nullish(z.array(text));
const flag = z.nullish(z.boolean());
const named = <T extends z.ZodMiniType>(rule: T) => z.nullish(z.record(z.string(), z.nullish(rule)));

const tables = z.nullish(z.array(z.object({ "db-name": text, "tbl-name": text })));
const list = z.object({ "do-dbs": texts, "ignore-dbs": texts, "do-tables": tables, "ignore-tables": tables });
const selector = { "schema-pattern": maybeText, "table-pattern": maybeText };
const filter = z.object({ ...selector, events: texts, "sql-pattern": texts, action: maybeText });
const route = z.object({ ...selector, "target-schema": maybeText, "target-table": maybeText });

/** The keys of a task file that affect a verdict. The rest, passwords included, is dropped unread. */
export const taskShape = z.object({
  name: text,
  "case-sensitive": flag,
  "shard-mode": z.nullish(z.enum(["", "pessimistic", "optimistic"], "expected pessimistic or optimistic")),
  "is-sharding": flag,
  "strict-optimistic-shard-mode": flag,
  "online-ddl": flag,
  "online-ddl-scheme": maybeText,
  "shadow-table-rules": texts,
  "trash-table-rules": texts,
  "target-database": z.nullish(z.object({ session: z.nullish(z.record(z.string(), z.unknown())) })),
  "mysql-instances": z
    .array(
      z.object({
        "source-id": text,
        "block-allow-list": maybeText,
        "black-white-list": maybeText,
        "filter-rules": texts,
        "route-rules": texts,
      }),
    )
    .check(z.minLength(1, "expected at least one source")),
  "block-allow-list": named(list),
  "black-white-list": named(list),
  filters: named(filter),
  routes: named(route),
});

export type TaskShape = z.infer<typeof taskShape>;
export type FilterShape = z.infer<typeof filter>;
