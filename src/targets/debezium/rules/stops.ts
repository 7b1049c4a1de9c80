import { code } from "../../../base/text.js";
import type { BinlogEvent } from "../../../binlog/event.js";
import { isCaptured } from "../../../envelope/capture.js";
import { findLostColumn, findRefusal } from "../../../envelope/grammar.js";
import type { Change } from "../../../schema/change.js";
import { breaks, type DebeziumRule, type DebeziumRuling, measured, type Stream, sayAt } from "./common.js";
import { DELETION_RULES, judgeLoss } from "./deletions.js";

/** What the connector cannot follow, whatever the table's consumers do. */
export const STOP_RULES = {
  syntax: {
    ...measured,
    ...breaks("resume"),
    id: "debezium/syntax",
    title: "DDL that the connector's parser does not take",
    message: "{connector} stops, because its parser does not take {what}. That holds for any table on the server.",
    remedy: "{instead}",
    cases: {
      skipped: {
        class: "skipped",
        when: "It skips unparseable DDL, and no captured table changes its columns",
        message: "{connector} cannot parse {what}, and skips the statement.",
        remedy: "",
      },
      stale: {
        when: "It skips unparseable DDL, and a captured table changes its columns",
        message:
          "{connector} cannot parse {what} and skips the statement, so it stops at the next row that does not fit the old table.",
      },
    },
  },
  clauseOrder: {
    ...measured,
    ...breaks("resume"),
    id: "debezium/clause-order",
    title: "An ALTER that takes a column's name before it frees it",
    message: "{connector} applies the clauses one by one and loses {column}, so it stops at the next row of {table}.",
    remedy: "Free the name in an earlier statement.",
  },
  unlogged: {
    ...measured,
    ...breaks("snapshot"),
    id: "debezium/sql-log-bin",
    title: "A change made with `sql_log_bin` off",
    message: "With `sql_log_bin` off, {connector} never sees this change to {table}.",
    remedy: "Leave `sql_log_bin` on.",
    cases: {
      columns: {
        repair: "resume",
        when: "It changes a table's columns or name",
        message:
          "With `sql_log_bin` off, {connector} keeps the old {table}, and stops at the next row that does not fit it.",
      },
    },
  },
  format: {
    ...measured,
    ...breaks("snapshot"),
    id: "debezium/binlog-format",
    title: "Rows written with another `binlog_format` or `binlog_row_image`",
    message: "{connector} skips writes that are logged as statements, so these rows of {table} give no events.",
    remedy: "Leave `binlog_format` at `ROW`.",
    cases: {
      image: {
        repair: "resume",
        when: "`binlog_row_image` is MINIMAL",
        message: "{connector} stops at a row of {table} that is logged without all its columns.",
        remedy: "Leave `binlog_row_image` at `FULL`.",
      },
    },
  },
  other: {
    ...measured,
    class: "skipped",
    id: "debezium/other-object",
    title: "A view, routine, trigger, event or account",
    message: "{connector} captures the rows of tables, and nothing of this.",
  },
} satisfies Record<string, DebeziumRule>;

const RESHAPES = new Set<Change["kind"]>([
  "create-table",
  "rename-table",
  "add-column",
  "drop-column",
  "rename-column",
  "modify-column",
]);
const reshapes = (change: Change, { connector }: Stream): boolean =>
  RESHAPES.has(change.kind) && change.table !== undefined && isCaptured(connector, change.table);

export function judgeSyntax(
  { step: { statement, changes } }: BinlogEvent<"statement">,
  stream: Stream,
): DebeziumRuling | undefined {
  const refusal = findRefusal(statement);
  const reshaped = changes.find((change) => reshapes(change, stream));
  if (!refusal) {
    const lost = findLostColumn(changes);
    return (
      lost &&
      reshaped &&
      sayAt(stream, lost.span, lost.table)(STOP_RULES.clauseOrder, { column: code(`${lost.table.name}.${lost.name}`) })
    );
  }
  const { span, what, instead, quoted } = refusal;
  const circumstance = !stream.connector.skipsUnparseable ? undefined : reshaped ? "stale" : "skipped";
  const ruling = sayAt(stream, span, reshaped?.table)(STOP_RULES.syntax, { what, instead }, circumstance);
  return quoted && circumstance !== "skipped"
    ? { ...ruling, fix: { title: "Quote the name, so that Debezium can parse it", edits: quoted } }
    : ruling;
}

/** Undefined for a change that the connector can do without. */
export function judgeUnlogged({ hidden }: BinlogEvent<"unlogged">, stream: Stream): DebeziumRuling | undefined {
  const { kind, change, age, span, table } = hidden;
  if (!isCaptured(stream.connector, table)) return undefined;
  const say = sayAt(stream, span, table);
  if (reshapes(change, stream)) return say(STOP_RULES.unlogged, {}, "columns");
  if (kind === "drop-table") return age === "new" ? undefined : say(DELETION_RULES.dropTable);
  if (kind === "add-cascade") return say(DELETION_RULES.cascade, { action: code(hidden.action) });
  if (kind === "lose-rows") return hidden.loss === "truncate" ? say(STOP_RULES.unlogged) : judgeLoss(hidden, stream);
  return change.kind === "primary-key" ? say(STOP_RULES.unlogged) : undefined;
}

export function judgeWrite({ span, table, logging }: BinlogEvent<"write">, stream: Stream): DebeziumRuling | undefined {
  if (!isCaptured(stream.connector, table)) return undefined;
  const say = sayAt(stream, span, table);
  if (logging === "nothing") return say(STOP_RULES.unlogged);
  return say(STOP_RULES.format, {}, logging === "partial rows" ? "image" : undefined);
}
