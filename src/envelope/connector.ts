import type { Answer } from "../base/answer.js";
import type { NameList } from "../links/name-list.js";
import type { Column } from "../schema/table.js";
import { DEFAULT_VERSION, type DebeziumRelease, releaseOf } from "./version.js";

export interface NameFilter {
  include?: NameList | undefined;
  exclude?: NameList | undefined;
}

export interface Modes {
  decimal: string;
  time: string;
  unsignedBigint: string;
  binary: string;
}

/** A field's type in Kafka Connect, and what its value means. */
export interface FieldType {
  base: string;
  unit?: string;
  /** The MySQL type that says the same, where the base alone does not. */
  means?: string;
}

/** The setting that leaves a column out, or masks it. */
export interface ShieldSetting {
  key: string;
  text: string;
  does: "allow" | "exclude" | "mask";
  /** Undefined for a transform's, which holds the plain names of fields. */
  list: NameList | undefined;
}

/** One column on its way through a connector. */
export interface Field {
  column: Column;
  name: string;
  type: FieldType;
  isOptional: boolean;
  hasDefault: boolean;
  /** It is not sent. Without a shield, that is not meant to hide it. */
  isOmitted: boolean;
  shield: ShieldSetting | undefined;
  /** The transforms that fail without it, and those that fail on its type. */
  neededBy: readonly string[];
  refusedBy: readonly string[];
  /** The transforms and converters that name it, and whose effect is not known. */
  namedBy: readonly string[];
}

/** What the events of one table are, at some point of a chain of transforms. */
export interface Message {
  topic: string;
  /** A transform that is not followed may have changed it. */
  isTopicInDoubt: boolean;
  /** What routers have put into each key, to tell the table from others on its topic. */
  marks: readonly string[];
  key: readonly Field[];
  value: readonly Field[];
  /** The row still lies in Debezium's envelope, where a transform of fields does not reach it. */
  isWrapped: boolean;
  /** Only inserts are sent, as events of their own. */
  isOutbox: boolean;
  /** The fields that a transform fails without. */
  lacking: readonly { transform: string; field: string }[];
}

export interface Transform {
  /** As a message names it. */
  label: string;
  isKnown: boolean;
  /** By its predicate. */
  applies(topic: string): Answer;
  apply(message: Message): Message;
}

/** How a connector's file writes a setting. */
export interface FileStyle {
  language: "properties" | "json" | "yaml";
  /** What it puts before each key. */
  prefix: string;
  /** The keys are variables, such as `TOPIC_PREFIX`. */
  isEnvironment: boolean;
}

/** What turns events into bytes. A part is undefined where the worker's applies. */
export interface Converters {
  key: string | undefined;
  value: string | undefined;
  /** The value's converter is told not to write a field's default in the place of NULL. */
  keepsNulls: boolean;
}

/** One MySQL connector, reduced to what decides a verdict. It holds no credentials. */
export interface Connector {
  kind: "source";
  /** Null for the one that stands in when none is declared. */
  name: string | null;
  file: string;
  line: number;
  style: FileStyle;
  /** The versions that its keys allow. */
  versions: { least: string; isExact: boolean } | undefined;
  release: DebeziumRelease;
  usesLegacyParser: boolean;
  topicPrefix: string;
  topicDelimiter: string;
  /** With those of the column's type and the topic's name first. */
  transforms: Transform[];
  /** Its setting `transforms`, as it is written. */
  chain: string | undefined;
  databases: NameFilter;
  tables: NameFilter;
  columns: NameFilter;
  masks: NameList[];
  keys: { table: NameList; columns: NameList }[];
  /** The columns whose own types are sent along, for a sink to use. */
  propagated: { columns: NameList | undefined; types: NameList | undefined };
  /** The TINYINT columns that a converter makes booleans of. */
  booleans: { selector: NameList | undefined; needsWidthOne: boolean } | undefined;
  skippedOperations: string[];
  modes: Modes;
  converters: Converters;
  adjustsFieldNames: boolean;
  adjustsSchemaNames: boolean;
  skipsUnparseable: boolean;
  /** Whose DDL the schema history keeps. */
  stores: "all" | "databases" | "tables";
  historyTopic: string | undefined;
  signalTable: string | undefined;
  /** Its events hold the text of each statement, with any value in that. */
  sendsQueries: boolean;
  /** Other settings that shape its events, by what a message calls them. */
  traits: Record<string, string>;
  /** Keys of version 1, which a later version passes over. */
  ignoredKeys: string[];
  /** Keys that decide a verdict, and whose values are filled in at deployment. */
  deployedKeys: string[];
  /** The connector that some other settings would make of it. */
  revised(settings: Record<string, string>): Connector;
}

export const usesAvro = ({ converters }: { converters: Converters }): boolean => /avro/i.test(converters.value ?? "");

/** A connector with Debezium's defaults, which captures everything. */
export const ASSUMED_CONNECTOR: Connector = {
  kind: "source",
  name: null,
  file: "",
  line: 1,
  style: { language: "json", prefix: "", isEnvironment: false },
  versions: undefined,
  release: releaseOf(DEFAULT_VERSION),
  usesLegacyParser: false,
  topicPrefix: "PREFIX",
  topicDelimiter: ".",
  transforms: [],
  chain: undefined,
  databases: {},
  tables: {},
  columns: {},
  masks: [],
  keys: [],
  propagated: { columns: undefined, types: undefined },
  booleans: undefined,
  skippedOperations: ["t"],
  modes: { decimal: "precise", time: "adaptive_time_microseconds", unsignedBigint: "long", binary: "bytes" },
  converters: { key: undefined, value: undefined, keepsNulls: false },
  adjustsFieldNames: false,
  adjustsSchemaNames: false,
  skipsUnparseable: false,
  stores: "all",
  historyTopic: undefined,
  signalTable: undefined,
  sendsQueries: false,
  traits: {},
  ignoredKeys: [],
  deployedKeys: [],
  revised: () => ASSUMED_CONNECTOR,
};
