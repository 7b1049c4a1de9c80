import { parse as parseProperties } from "dot-properties";
import { Source } from "../../../base/source.js";
import { YamlFile } from "../../../base/yaml-file.js";

/** One connector's settings under Kafka Connect's names, whatever file they came from. */
export interface ConnectorSettings {
  name: string | undefined;
  values: Map<string, string>;
}

type Mapping = Record<string, unknown>;
const asMapping = (value: unknown): Mapping => (typeof value === "object" && value !== null ? (value as Mapping) : {});

/** Debezium Server puts its own prefixes before the connector's keys. */
const connectKey = (key: string): string =>
  key.replace(/^debezium\.format\.value$/, "value.converter").replace(/^debezium\.(source\.)?/, "");

function toWritten(name: unknown, settings: Mapping): ConnectorSettings {
  const entries = Object.entries(settings).filter(([, value]) => value !== null);
  const values = new Map(entries.map(([key, value]) => [connectKey(key), String(value).trim()]));
  return { name: typeof name === "string" ? name : values.get("name"), values };
}

function inDocument(value: unknown): ConnectorSettings[] {
  if (Array.isArray(value)) return value.flatMap(inDocument);
  const document = asMapping(value);
  if (document.kind !== "KafkaConnector") return [toWritten(document.name, asMapping(document.config ?? document))];
  const spec = asMapping(document.spec);
  return [toWritten(asMapping(document.metadata).name, { ...asMapping(spec.config), "connector.class": spec.class })];
}

/** Each document of a YAML stream, on its own lines. JSON is one such document. */
function documentsOf({ path, text }: Source): Source[] {
  let before = "";
  return text.split(/^(?=---(?:\s|$))/m).map((part) => {
    const source = new Source(path, before + part);
    before += part.replace(/[^\n]/g, "");
    return source;
  });
}

export const settingsIn = (file: Source): ConnectorSettings[] =>
  /\.properties$/i.test(file.path)
    ? [toWritten(undefined, parseProperties(file.text))]
    : documentsOf(file).flatMap((document) => inDocument(new YamlFile(document).value()));
