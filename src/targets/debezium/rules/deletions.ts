import { code } from "../../../base/text.js";
import type { Change, TableChange } from "../../../schema/change.js";
import { takesDatabase } from "../model/capture.js";
import { CAPTURE_RULES } from "./capture.js";
import {
  breaks,
  caveat,
  type DebeziumRule,
  type DebeziumRuling,
  measured,
  quiet,
  type Stream,
  sayAt,
} from "./common.js";

const emptied = {
  ...quiet,
  when: "An unconditional DELETE has just removed the same rows",
  message: "The DELETE before this gives an event for each row of {table}.",
} as const;

/** Rows that go with no event. */
export const DELETION_RULES = {
  truncate: {
    ...measured,
    ...breaks("snapshot"),
    id: "debezium/truncate",
    title: "TRUNCATE TABLE",
    message: "{connector} skips truncates, so the consumers of {topic} keep every row of {table}.",
    remedy: "Use `DELETE FROM` instead, or first set `skipped.operations` to `none`.",
    cases: {
      emptied,
      sent: {
        ...caveat,
        when: "`skipped.operations` lacks `t`",
        message: "{connector} sends one truncate event with no key to {topic}, and no delete for any row.",
        remedy: "Check that its consumers act on that event.",
      },
    },
  },
  partition: {
    ...measured,
    ...breaks("snapshot"),
    id: "debezium/partition-rows",
    title: "Drop, truncate or exchange a partition, or discard or import a tablespace",
    message: "Rows of {table} come or go with no event, so the consumers of {topic} keep the old ones.",
    remedy: "Move or remove the rows with `INSERT` and `DELETE` first.",
    cases: { emptied },
  },
  dropTable: {
    ...measured,
    ...breaks("topic"),
    id: "debezium/drop-table",
    title: "Drop a table or a database",
    message: "{topic} gets no more events, and no deletes, so its consumers keep every row of {table}.",
    remedy: "Retire the topic's consumers first, and accept this.",
    cases: {
      database: {
        when: "It is a database whose tables the migrations do not show",
        message: "The topics of {database} get no more events, and no deletes, so their consumers keep every row.",
        remedy: "Retire their consumers first, and accept this.",
      },
    },
  },
  cascade: {
    ...measured,
    ...caveat,
    id: "debezium/foreign-key",
    title: "Add a cascading foreign key",
    message: "Rows of {table} that {action} changes are not logged, so {connector} sends no event for them.",
    remedy: "Change the child rows in the application, before the parent.",
  },
} satisfies Record<string, DebeziumRule>;

/** Undefined for a change that removes no rows. */
export function judgeDeletion(
  change: TableChange,
  stream: Stream,
  wasEmptied: (partitions: readonly string[]) => boolean,
): DebeziumRuling | undefined {
  const say = sayAt(stream, change.span, change.table);
  switch (change.kind) {
    case "drop-table":
      return say(DELETION_RULES.dropTable);
    case "truncate":
      return say(
        DELETION_RULES.truncate,
        {},
        wasEmptied([]) ? "emptied" : stream.connector.skipsTruncates ? undefined : "sent",
      );
    case "tablespace":
      return say(DELETION_RULES.partition);
    case "partition":
      if (/^(drop|truncate)$/.test(change.operation))
        return say(DELETION_RULES.partition, {}, wasEmptied(change.names) ? "emptied" : undefined);
      return /^(exchange|import|discard)$/.test(change.operation) || change.lostValues?.length
        ? say(DELETION_RULES.partition)
        : undefined;
    case "add-foreign-key":
      return change.after.cascade ? say(DELETION_RULES.cascade, { action: code(change.after.cascade) }) : undefined;
    default:
      return undefined;
  }
}

export const judgeUnknownDatabase = (
  { database, span }: Extract<Change, { kind: "drop-database" }>,
  stream: Stream,
): DebeziumRuling =>
  takesDatabase(stream.connector, database)
    ? sayAt(stream, span)(DELETION_RULES.dropTable, { database: code(database) }, "database")
    : sayAt(stream, span)(CAPTURE_RULES.uncaptured);
