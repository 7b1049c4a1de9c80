import { groupBy, unique, uniqueBy } from "../../base/collections.js";
import { code } from "../../base/text.js";
import type { Copies } from "../../binlog/copies.js";
import type { Column, SchemaView, Table } from "../../schema/table.js";
import type { Setup, TargetOutcome, TargetRun, Watcher } from "../target.js";
import type { DebeziumConfig } from "./index.js";
import { ASSUMED_CONNECTOR, type Connector } from "./links/connector.js";
import { isCaptured, keyColumns, maskedBy, omittedBy, topicLabel } from "./model/capture.js";
import { describeField, fieldType } from "./model/fields.js";
import { moveConnectors } from "./moves.js";
import type { Stream } from "./rules/common.js";
import { noticeUncaptured } from "./rules/connectors.js";
import { repairRunbook } from "./runbook.js";
import { DebeziumWatcher, type Given } from "./watcher.js";

function describeUse(connector: Connector, table: Table, column: Column | undefined): string | undefined {
  if (!isCaptured(connector, table)) return undefined;
  const topic = topicLabel(connector, table);
  if (!column) return `sends its rows to ${topic}`;
  const [omitted, mask] = [omittedBy(connector, table, column.name), maskedBy(connector, table, column.name)];
  if (omitted) return `keeps it out of ${topic}, by ${code(omitted.key)}`;
  const role = keyColumns(connector, table).includes(column) ? ", in the key" : mask ? `, under ${code(mask.key)}` : "";
  return `sends it to ${topic} as ${describeField(fieldType(column.type, connector.modes))}${role}`;
}

/** Collects the verdicts of every history, and writes a runbook for each connector that they break. */
export class DebeziumRun implements TargetRun {
  private readonly streams: Stream[];
  private readonly declared: boolean;
  private readonly databases: (string | undefined)[] = [];
  private readonly given: Given[] = [];

  constructor(private readonly setup: Setup<DebeziumConfig, Connector>) {
    const { links, named, config } = setup;
    this.declared = links.some(({ added }) => !added);
    // A connector that the change adds cannot narrow what the team had asked to be assumed.
    const assumed = links.length === 0 || (named && !this.declared) ? [ASSUMED_CONNECTOR] : [];
    this.streams = [...links.map(({ link }) => link), ...assumed].map((connector) => ({
      connector,
      compatibility: config?.compatibility ?? (connector.usesAvro ? "backward" : "none"),
      successors: links.flatMap(({ link, added }) => (added && link.name === connector.name ? link : [])),
    }));
  }

  watch(database: string | undefined, schema: SchemaView, copies: Copies): Watcher {
    this.databases.push(database);
    return new DebeziumWatcher(this.streams, schema, copies, this.setup.audit, this.given);
  }

  finish(): TargetOutcome {
    const connectors = this.streams.map(({ connector }) => connector);
    // The base's and the head's version of one connector often agree.
    const given = uniqueBy(
      this.given.filter(({ isWithdrawn }) => !isWithdrawn),
      ({ step, ruling }) => [step, ruling.link, ruling.span.start, ruling.message].join("\0"),
    );
    const broken = groupBy(
      given.filter(({ ruling, isDeferred }) => ruling.class === "disrupted" && !isDeferred),
      ({ ruling }) => ruling.link,
    );
    return {
      verdicts: given.map(({ ruling, step }) => ({ step, ...ruling })),
      links: unique(connectors.flatMap(({ name }) => name ?? [])).map((name) => ({ name, retired: false })),
      declared: this.declared,
      runbooks: [...broken.values()].map((own) =>
        repairRunbook(
          (own[0] as Given).stream,
          own.map(({ ruling }) => ruling),
        ),
      ),
      notices: noticeUncaptured(this.databases, connectors),
      editsFor: (legs) => moveConnectors(connectors, legs),
      readersOf: (table, column) =>
        connectors.flatMap((connector) => {
          const how = describeUse(connector, table, column);
          return how ? { link: connector.name, how } : [];
        }),
    };
  }
}
