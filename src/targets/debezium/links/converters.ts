import type { Source } from "../../../base/source.js";
import type { Converters } from "../../../envelope/connector.js";
import { isDeployed } from "../../../links/deployed.js";
import { type DataDocument, readDocuments, readEmbedded } from "../../../links/documents.js";

/** Kafka Connect's own settings. They count for each connector that names no converter. */
export interface Worker {
  kind: "worker";
  converters: Converters;
}

/** One that is filled in at deployment may be Avro's, which takes the least. */
export function readConverters(text: (key: string) => string | undefined): Converters {
  const named = (...keys: string[]): string | undefined => {
    const name = keys.map(text).find(Boolean);
    return name && isDeployed(name) ? "Avro" : name;
  };
  return {
    key: named("key.converter", "output.key.format"),
    value: named("value.converter", "output.data.format", "input.data.format"),
    keepsNulls:
      /^false$/i.test(text("value.converter.replace.null.with.default") ?? "") ||
      /^true$/i.test(text("value.converter.ignore.default.for.nullables") ?? ""),
  };
}

/** A converter's own settings go with it. */
export const withWorker = (own: Converters, worker: Converters | undefined): Converters => ({
  key: own.key ?? worker?.key,
  value: own.value ?? worker?.value,
  keepsNulls: own.value === undefined && worker ? worker.keepsNulls : own.keepsNulls,
});

const CONVERTER_KEY = /value[._]converter/i;
const WORKER_MARK = /(offset|config)[._]storage[._]|bootstrap[._]?servers/i;
const WORKER_KEYS = [
  "bootstrap.servers",
  "group.id",
  "config.storage.topic",
  "config.storage.replication.factor",
  "offset.storage.file.filename",
];

function workersIn({ source, settings }: DataDocument): Worker[] {
  const values = new Map(settings.map(({ key, value }) => [key, value.trim()]));
  return settings.flatMap((setting) => {
    const embedded =
      WORKER_MARK.test(setting.value) && /value\.converter/.test(setting.value) && readEmbedded(source, setting);
    if (embedded) return workersIn(embedded);
    const prefix = /^(|.*\.)value\.converter$/s.exec(setting.key)?.[1];
    const isWorkers =
      prefix !== undefined &&
      !values.has(`${prefix}connector.class`) &&
      (prefix === "" || WORKER_KEYS.some((key) => values.has(prefix + key)));
    return isWorkers ? { kind: "worker", converters: readConverters((key) => values.get(prefix + key)) } : [];
  });
}

export const readWorkers = (file: Source): Worker[] =>
  CONVERTER_KEY.test(file.text) ? readDocuments(file, CONVERTER_KEY).documents.flatMap(workersIn) : [];
