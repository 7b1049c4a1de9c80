// What a sink's own lists and masks hide. What its connector hides is the connector's finding.

import type { Span } from "../../../base/source.js";
import { code } from "../../../base/text.js";
import type { BinlogEvent } from "../../../binlog/event.js";
import type { ColumnName } from "../../../binlog/query-scope.js";
import type { ShieldSetting } from "../../../envelope/connector.js";
import { fieldNamed, shieldOf } from "../../../envelope/message.js";
import type { Table } from "../../../schema/table.js";
import { EXPOSURE_RULE, isInClear } from "../rules/exposure.js";
import { type SinkRuling, sayFor } from "./rules.js";
import { type Pipeline, reads } from "./sink.js";

type TableColumn = ColumnName & { table: Table };

function ownShield(pipeline: Pipeline, { table, column }: TableColumn): ShieldSetting | undefined {
  const { source, sink } = pipeline;
  if (!reads(pipeline, table) || shieldOf(source, table, column, "perhaps")) return undefined;
  return fieldNamed(source, table, column, { further: sink.transforms, certainty: "perhaps" }).shield;
}

/** The values of `from` are now written as `to`. */
export function judgeLeak(
  pipeline: Pipeline,
  span: Span,
  from: TableColumn,
  to: TableColumn,
  circumstance?: "copied",
): SinkRuling | undefined {
  const { source, sink } = pipeline;
  const shield = ownShield(pipeline, from);
  if (!shield || !reads(pipeline, to.table)) return undefined;
  if (!isInClear(fieldNamed(source, to.table, to.column, { further: sink.transforms }))) return undefined;
  const [column, copy] = [code(`${from.table.name}.${from.column}`), code(`${to.table.name}.${to.column}`)];
  const facts = { connector: `sink ${code(sink.name)}`, list: code(shield.key), column, copy };
  return sayFor(pipeline, span, to.table)(EXPOSURE_RULE, circumstance, facts);
}

export function judgeCopiedSecret(
  { copy: { from, to }, span, schema }: BinlogEvent<"copy">,
  pipeline: Pipeline,
): SinkRuling[] {
  if (to.isTemporary) return [];
  const reached = new Set(from);
  // A table that the sink does not read may pass the values on.
  for (const end of reached)
    if (end.isTemporary || !reads(pipeline, end.table)) for (const earlier of end.sources) reached.add(earlier);
  const inSchema = ({ table, column }: ColumnName): TableColumn => ({ table: schema.lookUp(table), column });
  return [...reached].flatMap((end) =>
    end.isTemporary ? [] : (judgeLeak(pipeline, span, inSchema(end), inSchema(to), "copied") ?? []),
  );
}

export const judgeMovedSecrets = (
  { table, successor, span }: BinlogEvent<"hand-over">,
  pipeline: Pipeline,
): SinkRuling[] =>
  successor.columns.flatMap(
    ({ name: column }) => judgeLeak(pipeline, span, { table, column }, { table: successor, column }) ?? [],
  );
