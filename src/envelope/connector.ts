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

/** One MySQL connector, reduced to what decides a verdict. It holds no credentials. */
export interface Connector {
  /** Null for the one that stands in when none is declared. */
  name: string | null;
  file: string;
  /** What its file puts before each key. */
  keyPrefix: string;
  topicPrefix: string;
  routers: { pattern: UserPattern; replacement: string }[];
  databases: NameFilter;
  tables: NameFilter;
  columns: NameFilter;
  masks: NameList[];
  keys: { table: NameList; columns: NameList }[];
  skipsTruncates: boolean;
  modes: Modes;
  usesAvro: boolean;
  adjustsFieldNames: boolean;
  skipsUnparseable: boolean;
  storesOnlyCaptured: boolean;
  historyTopic: string | undefined;
  signalTable: string | undefined;
}

/** A connector with Debezium's defaults, which captures everything. */
export const ASSUMED_CONNECTOR: Connector = {
  name: null,
  file: "",
  keyPrefix: "",
  topicPrefix: "PREFIX",
  routers: [],
  databases: {},
  tables: {},
  columns: {},
  masks: [],
  keys: [],
  skipsTruncates: true,
  modes: { decimal: "precise", time: "adaptive_time_microseconds", unsignedBigint: "long", binary: "bytes" },
  usesAvro: false,
  adjustsFieldNames: false,
  skipsUnparseable: false,
  storesOnlyCaptured: false,
  historyTopic: undefined,
  signalTable: undefined,
};
