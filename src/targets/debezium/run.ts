import { loadPatternEngine } from "../../base/patterns.js";
import type { Source } from "../../base/source.js";
import { code } from "../../base/text.js";
import { isCaptured, keyColumns, maskedBy, omittedBy } from "../../envelope/capture.js";
import { ASSUMED_CONNECTOR, type Connector } from "../../envelope/connector.js";
import { describeField, fieldType } from "../../envelope/fields.js";
import { topicLabel } from "../../envelope/topics.js";
import type { LinkReading } from "../../links/reading.js";
import { isAnyDeclared, linksInForce } from "../../links/standing.js";
import type { Column, Table } from "../../schema/table.js";
import { PlainRun } from "../plain.js";
import type { Setup, TargetRun } from "../target.js";
import { HANDLERS, prune } from "./handlers.js";
import type { DebeziumConfig } from "./index.js";
import { moveConnectors } from "./moves.js";
import { profileOf } from "./profile.js";
import { CAPTURE_RULES } from "./rules/capture.js";
import type { Stream } from "./rules/common.js";
import { CONNECTOR_NOTICES, noticeUncaptured } from "./rules/connectors.js";
import { DELETION_RULES } from "./rules/deletions.js";
import { EXPOSURE_RULE } from "./rules/exposure.js";
import { FIELD_RULES } from "./rules/fields.js";
import { KEY_RULE } from "./rules/keys.js";
import { STOP_RULES } from "./rules/stops.js";
import { repairRunbook } from "./runbook.js";

export const rules = [STOP_RULES, CAPTURE_RULES, DELETION_RULES, FIELD_RULES, [EXPOSURE_RULE, KEY_RULE]].flatMap(
  (topic) => Object.values(topic),
);

export const notices = Object.values(CONNECTOR_NOTICES);

export async function readLinks(file: Source): Promise<LinkReading<Connector>> {
  await loadPatternEngine();
  // The YAML libraries are slow to load, and many runs have no connector.
  return (await import("./links/read.js")).readConnectors(file);
}

function reach({ connector }: Stream, table: Table, column: Column | undefined): string | undefined {
  if (!isCaptured(connector, table)) return undefined;
  const topic = topicLabel(connector, table);
  if (!column) return `sends its rows to ${topic}`;
  const [omitted, mask] = [omittedBy(connector, table, column.name), maskedBy(connector, table, column.name)];
  if (omitted) return `keeps it out of ${topic}, by ${code(omitted.key)}`;
  const role = keyColumns(connector, table).includes(column) ? ", in the key" : mask ? `, under ${code(mask.key)}` : "";
  return `sends it to ${topic} as ${describeField(fieldType(column.type, connector.modes))}${role}`;
}

export async function start(setup: Setup<DebeziumConfig, Connector>): Promise<TargetRun> {
  const { links, named, config } = setup;
  const connectors = linksInForce(setup, ASSUMED_CONNECTOR, named);
  return new PlainRun({
    links: connectors.map(
      (connector): Stream => ({
        connector,
        compatibility: config?.compatibility ?? (connector.usesAvro ? "backward" : "none"),
        successors: links.flatMap(({ link, added }) => (added && link.name === connector.name ? link : [])),
      }),
    ),
    declared: isAnyDeclared(setup),
    profiles: () => links.map((link) => profileOf(link, config?.compatibility)),
    nameOf: ({ connector }) => connector.name,
    reach,
    handlers: HANDLERS,
    prune,
    runbook: repairRunbook,
    notices: (databases) => noticeUncaptured(databases, connectors),
    editsFor: (legs) => moveConnectors(connectors, legs),
  });
}
