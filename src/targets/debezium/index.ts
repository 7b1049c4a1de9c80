import { loadPatternEngine } from "../../base/patterns.js";
import type { Target } from "../target.js";
import { COMPATIBILITIES, type Compatibility, type Connector } from "./links/connector.js";
import { CAPTURE_RULES } from "./rules/capture.js";
import { CONNECTOR_NOTICES } from "./rules/connectors.js";
import { DELETION_RULES } from "./rules/deletions.js";
import { EXPOSURE_RULE } from "./rules/exposure.js";
import { FIELD_RULES } from "./rules/fields.js";
import { KEY_RULE } from "./rules/keys.js";
import { STOP_RULES } from "./rules/stops.js";
import { DebeziumRun } from "./run.js";

export interface DebeziumConfig {
  connectors?: string[] | undefined;
  compatibility?: Compatibility | undefined;
}

export const debezium: Target<DebeziumConfig, Connector> = {
  name: "debezium",
  label: "Debezium",
  noun: "Debezium connector",
  isRebuilt: false,
  enabled: "opt-in",
  rules: [STOP_RULES, CAPTURE_RULES, DELETION_RULES, FIELD_RULES, [EXPOSURE_RULE, KEY_RULE]].flatMap((topic) =>
    Object.values(topic),
  ),
  notices: Object.values(CONNECTOR_NOTICES),
  consoles: {
    source: { label: "in MySQL", language: "sql" },
    connector: { label: "in the connector's config", language: "json" },
    registry: { label: "on the schema registry", language: "http" },
  },
  configShape: ({ choice, mapping, paths }) =>
    mapping({
      connectors: paths("Debezium's own files: Kafka Connect's JSON, properties, or Strimzi's KafkaConnector."),
      compatibility: choice(
        COMPATIBILITIES,
        "The schema registry's mode. By default backward with an Avro converter, else none.",
      ),
    }),
  linkFiles: { key: "connectors", names: /\.(json|properties|ya?ml)$/i, mark: /io\.debezium\.connector\.mysql/ },
  // The YAML libraries are slow to load, and most runs have no connector.
  async readLinks(file) {
    await loadPatternEngine();
    return { links: (await import("./links/read.js")).readConnectors(file), notices: [] };
  },
  start: async (setup) => new DebeziumRun(setup),
};
