import { COMPATIBILITIES, type Compatibility, type Connector } from "../../envelope/connector.js";
import type { Target } from "../target.js";
import { MARK } from "./links/mark.js";

export interface DebeziumConfig {
  connectors?: string[] | undefined;
  compatibility?: Compatibility | undefined;
}

export const debezium: Target<DebeziumConfig, Connector> = {
  name: "debezium",
  label: "Debezium",
  noun: "Debezium connector",
  verb: "repair",
  consoles: {
    source: { label: "in MySQL", language: "sql" },
    connector: { label: "in the connector's config", language: "json" },
    registry: { label: "on the schema registry", language: "http" },
  },
  configShape: ({ choice, mapping, paths }) =>
    mapping({
      connectors: paths("JSON, YAML or properties files that hold connectors, at any depth."),
      compatibility: choice(
        COMPATIBILITIES,
        "The schema registry's mode. By default backward with an Avro converter, else none.",
      ),
    }),
  linkFiles: {
    key: "connectors",
    names: /\.(json|properties|ya?ml)$/i,
    mark: MARK,
    exported: "curl 'http://CONNECT_HOST:8083/connectors?expand=info'",
  },
  load: () => import("./run.js"),
};
