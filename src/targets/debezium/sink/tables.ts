// What the JDBC sink makes of a change to a whole table.

import { code, listed } from "../../../base/text.js";
import type { AtTable, BinlogEvent } from "../../../binlog/event.js";
import type { Field } from "../../../envelope/connector.js";
import { keyOf, messageOf, routeOf } from "../../../envelope/message.js";
import { findColumn, type Index, indexColumns, isPrimary, type Table } from "../../../schema/table.js";
import { hasPlaceholder } from "../../../sql/names.js";
import { keepsKey, sendsTruncates } from "../rules/keys.js";
import { madeType } from "./copy.js";
import { SINK_RULES, type SinkRuling, sayFor } from "./rules.js";
import { arrivingMessage, copyOf, isShared, type JdbcPipeline, mayHoldOtherRows, reads } from "./sink.js";
import { CopySql, isUnwritable } from "./sql.js";

function creation(pipeline: JdbcPipeline, table: Table): string {
  const { key, value } = arrivingMessage(pipeline, table);
  const fields = [
    ...key,
    ...value.filter(({ name, isOmitted }) => !isOmitted && !key.some((one) => one.name === name)),
  ];
  return new CopySql(pipeline, copyOf(pipeline, table)).create(
    fields.map((field) => [field, madeType(pipeline, table, field)]),
    key,
  );
}

/** A table whose events reach the sink for the first time. */
export function judgeArrival({ span }: AtTable, table: Table, pipeline: JdbcPipeline): SinkRuling {
  const { jdbc, source } = pipeline;
  const say = sayFor(pipeline, span, table);
  const copy = copyOf(pipeline, table);
  const sent = arrivingMessage(pipeline, table).value.filter(({ isOmitted }) => !isOmitted);
  const unwritable = [
    ...copy.split(".").filter((part) => !hasPlaceholder(part) && isUnwritable(jdbc, part, "table")),
    ...sent.map(({ name }) => name).filter((name) => isUnwritable(jdbc, name, "column")),
  ];
  if (unwritable[0] !== undefined) return say(SINK_RULES.table, "unwritable", { name: code(unwritable[0]) });
  if (jdbc.needsKey && table.complete && keyOf(source, table).length === 0) return say(SINK_RULES.table, "keyless");
  if (jdbc.evolves || isShared(pipeline, table)) return say(SINK_RULES.table);
  return say(SINK_RULES.table, "missing", {}, table.complete ? { before: [creation(pipeline, table)] } : {});
}

export function judgeRenamedTable(event: BinlogEvent<"rename-table">, pipeline: JdbcPipeline): SinkRuling | undefined {
  const { table, span, age, change } = event;
  const isRead = reads(pipeline, change.to);
  if (age === "new" || !reads(pipeline, table))
    return isRead && event.taken.age !== "reused" ? judgeArrival(event, change.to, pipeline) : undefined;
  const say = sayFor(pipeline, span, table);
  if (isRead && copyOf(pipeline, table) === copyOf(pipeline, change.to)) return say(SINK_RULES.table);
  const before = isRead && !pipeline.jdbc.evolves && change.to.complete ? [creation(pipeline, change.to)] : [];
  const circumstance = isRead && !pipeline.jdbc.evolves ? "renameStops" : "renamed";
  const ruling = say(SINK_RULES.table, circumstance, { to: code(change.to.name) }, { before, resends: isRead });
  return { ...ruling, table: change.to };
}

/** A copy that takes no deletes keeps every row by design. */
export function judgeLostRows(
  { span, table }: AtTable,
  pipeline: JdbcPipeline,
  isRefilled: boolean,
): SinkRuling | undefined {
  const { jdbc, source } = pipeline;
  if ((!jdbc.deletes && !jdbc.truncates) || routeOf(source, table).isOutbox) return undefined;
  // Only what a snapshot can fill again may be emptied.
  const canRefill = isRefilled && jdbc.upserts && table.indexes.some(isPrimary);
  const after =
    canRefill && !mayHoldOtherRows(pipeline, table) ? [new CopySql(pipeline, copyOf(pipeline, table)).empty()] : [];
  const removal = jdbc.deletes ? "Remove the rows with `DELETE FROM` first." : "Have its owners remove them there too.";
  return sayFor(pipeline, span, table)(SINK_RULES.table, "stale", { removal }, { after, resends: after.length > 0 });
}

export function judgeLoss(event: BinlogEvent<"lose-rows">, pipeline: JdbcPipeline): SinkRuling | undefined {
  const { loss, wasEmptied, span, table } = event;
  const { source, sink, jdbc } = pipeline;
  // A transform that unwraps the rows drops the event. The last one is the sink's own intake.
  const { isWrapped } = messageOf(source, table, { further: sink.transforms.slice(0, -1) }, []);
  const isSent = loss === "truncate" && sendsTruncates(source) && jdbc.truncates && isWrapped;
  if (isSent && mayHoldOtherRows(pipeline, table)) return sayFor(pipeline, span, table)(SINK_RULES.table, "wiped");
  const isHarmless = wasEmptied || isSent || loss === "unknown-list-values";
  return isHarmless ? sayFor(pipeline, span, table)(SINK_RULES.table) : judgeLostRows(event, pipeline, true);
}

export function judgeKeys(event: BinlogEvent<"alter-table">, pipeline: JdbcPipeline): SinkRuling | undefined {
  const { table, after, changes } = event;
  const { source, sink, jdbc } = pipeline;
  const reading = { further: sink.transforms };
  const [old, fresh] = [keyOf(source, table, reading), keyOf(source, after, reading)];
  const names = (key: readonly Field[]): string => listed(key.map(({ name }) => code(name.toLowerCase())).sort(), 16);
  const span = changes.find(({ kind }) => kind === "primary-key")?.span ?? event.span;
  if (old.length > 0 && names(old) !== names(fresh)) {
    const ruling = sayFor(pipeline, span, table)(SINK_RULES.table, "rekeyed", { before: names(old) });
    // The connector keeps the old key, so only rows that come to share it are lost.
    return keepsKey(event, source) ? { ...ruling, class: "type-dependent" } : ruling;
  }
  // A dropped column with no default is NULL in the copy's new rows, and so makes no two of them alike.
  const turnsNull = (name: string): boolean =>
    !findColumn(after, name) && findColumn(table, name)?.default === undefined;
  const mayClash = (index: Index | undefined): boolean =>
    index?.type === "unique" && !indexColumns(index).some(turnsNull);
  const dropped = changes.find((change) => change.kind === "drop-index" && mayClash(change.before) && !change.after);
  return dropped && "name" in dropped && !jdbc.evolves && jdbc.dialect === "mysql"
    ? sayFor(pipeline, dropped.span, table)(SINK_RULES.table, "duplicates", { name: code(dropped.name) })
    : undefined;
}
