import type { UserPattern } from "../base/patterns.js";
import type { NameList } from "../links/name-list.js";

export const COMPATIBILITIES = ["backward", "forward", "full", "none"] as const;
export type Compatibility = (typeof COMPATIBILITIES)[number];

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

export interface Rewrite {
  pattern: UserPattern;
  replacement: string;
}

export interface Router extends Rewrite {
  /** It puts the old topic's name into each key, as `mark` rewrites it. */
  marksKey: boolean;
  mark: Rewrite | undefined;
}

/** How a connector's file writes a setting. */
export interface FileStyle {
  language: "properties" | "json" | "yaml";
  /** What it puts before each key. */
  prefix: string;
  /** The keys are variables, such as `TOPIC_PREFIX`. */
  isEnvironment: boolean;
}

/** One MySQL connector, reduced to what decides a verdict. It holds no credentials. */
export interface Connector {
  /** Null for the one that stands in when none is declared. */
  name: string | null;
  file: string;
  line: number;
  style: FileStyle;
  isVersion1: boolean;
  topicPrefix: string;
  topicDelimiter: string;
  routers: Router[];
  databases: NameFilter;
  tables: NameFilter;
  columns: NameFilter;
  masks: NameList[];
  keys: { table: NameList; columns: NameList }[];
  skippedOperations: string[];
  modes: Modes;
  /** The converters. Undefined where the worker's apply. */
  formats: Record<"key" | "value", string | undefined>;
  usesAvro: boolean;
  adjustsFieldNames: boolean;
  skipsUnparseable: boolean;
  storesOnlyCaptured: boolean;
  historyTopic: string | undefined;
  signalTable: string | undefined;
  /** Keys of version 1, which a later version passes over. */
  ignoredKeys: string[];
  /** Keys that decide a verdict, and whose values are filled in at deployment. */
  deployedKeys: string[];
}

/** A connector with Debezium's defaults, which captures everything. */
export const ASSUMED_CONNECTOR: Connector = {
  name: null,
  file: "",
  line: 1,
  style: { language: "json", prefix: "", isEnvironment: false },
  isVersion1: false,
  topicPrefix: "PREFIX",
  topicDelimiter: ".",
  routers: [],
  databases: {},
  tables: {},
  columns: {},
  masks: [],
  keys: [],
  skippedOperations: ["t"],
  modes: { decimal: "precise", time: "adaptive_time_microseconds", unsignedBigint: "long", binary: "bytes" },
  formats: { key: undefined, value: undefined },
  usesAvro: false,
  adjustsFieldNames: false,
  skipsUnparseable: false,
  storesOnlyCaptured: false,
  historyTopic: undefined,
  signalTable: undefined,
  ignoredKeys: [],
  deployedKeys: [],
};
