import { code } from "../../../base/text.js";
import type { Connector } from "../../../envelope/connector.js";
import { fieldOf, topicLabel } from "../../../envelope/message.js";
import type { Profile, SentTable } from "../../../links/profile.js";
import type { ListedLink } from "../../../links/standing.js";
import type { Column, Table } from "../../../schema/table.js";
import { PlainRun } from "../../plain.js";
import type { TargetRun } from "../../target.js";
import { describeDoubts, sendField } from "../profile.js";
import { draftOf, SINK_HANDLERS } from "./handlers.js";
import { moveSinks } from "./moves.js";
import { needsRunbook, sinkRunbook } from "./runbook.js";
import { arrivingField, arrivingMessage, copyOf, type Pipeline, reads, type Sink } from "./sink.js";

function reach(pipeline: Pipeline, table: Table, column: Column | undefined): string | undefined {
  const { source, sink } = pipeline;
  if (!reads(pipeline, table) || (column && arrivingField(pipeline, table, column).isOmitted)) return undefined;
  const { jdbc } = sink;
  return jdbc
    ? `copies it to ${code(copyOf({ ...pipeline, jdbc }, table))}`
    : `reads it from ${topicLabel(source, table)}`;
}

/** What its connector hides is told of the connector. */
function sendTable(pipeline: Pipeline, table: Table): SentTable {
  const { jdbc } = pipeline.sink;
  const { key, value } = arrivingMessage(pipeline, table);
  const isOwn = (shieldKey: string | undefined, column: Column): boolean =>
    shieldKey !== fieldOf(pipeline.source, table, column).shield?.key;
  const columns = value.map((field) => {
    const sent = sendField(field);
    return {
      name: sent.name,
      as: sent.as && code(field.name),
      shield: isOwn(field.shield?.key, field.column) ? sent.shield : undefined,
    };
  });
  const flag = (isOn: boolean): string => (isOn ? "on" : "off");
  return {
    database: table.database,
    name: table.name,
    to: jdbc && copyOf({ ...pipeline, jdbc }, table),
    key: jdbc ? key.map(({ name }) => code(name)) : [],
    columns,
    traits: jdbc
      ? { deletes: flag(jdbc.deletes), truncates: flag(jdbc.truncates), "quoting of names": flag(jdbc.quotes) }
      : {},
  };
}

function profileOf({ link: sink, added }: ListedLink<Sink>, sources: readonly Connector[]): Profile {
  const assumption = sink.jdbc
    ? "Its copy has the columns that it would have made from the migrations."
    : `The rules of ${code(sink.className)} are not known. Only the fields that its settings name are checked.`;
  return {
    link: sink.name,
    file: sink.file,
    line: sink.line,
    added,
    version: undefined,
    assumptions: [assumption, ...describeDoubts(sink)],
    entries: [],
    send(table) {
      const source = sources.find((one) => reads({ source: one, sink }, table));
      return source && sendTable({ source, sink }, table);
    },
  };
}

/** Each sink is judged behind every connector. A change to a sink's own file is compared behind today's connectors. */
export function startSinks(sinks: readonly ListedLink<Sink>[], sources: readonly Connector[]): TargetRun {
  const pipelines = sinks.flatMap(({ link: sink }) => sources.map((source) => ({ source, sink })));
  return new PlainRun({
    links: pipelines,
    declared: sinks.length > 0,
    nameOf: ({ sink }) => sink.name,
    isSeen: ({ source, sink }, sees) => sees(source.name) || sees(sink.name),
    reach,
    handlers: SINK_HANDLERS,
    draftOf,
    needsRunbook,
    runbook: sinkRunbook,
    notices: () => [],
    profiles: () => sinks.map((sink) => profileOf(sink, sources)),
    editsFor: (legs) => moveSinks(pipelines, legs),
  });
}
