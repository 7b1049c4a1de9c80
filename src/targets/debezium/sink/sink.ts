import type { Answer } from "../../../base/answer.js";
import { unique } from "../../../base/collections.js";
import { dottedName, isCaptured } from "../../../envelope/capture.js";
import type { Connector, Converters, Field, Message, Transform } from "../../../envelope/connector.js";
import { fieldOf, messageOf, type Reading, routeOf, topicOf } from "../../../envelope/message.js";
import type { NameList } from "../../../links/name-list.js";
import type { Column, Table } from "../../../schema/table.js";
import type { QualifiedName } from "../../../sql/ast.js";

export type Dialect = "postgresql" | "mysql" | "other";

/** The settings of Debezium's own JDBC sink. */
export interface Jdbc {
  dialect: Dialect;
  /** `schema.evolution` is `basic`: it creates tables and adds columns. It never alters, renames or drops one. */
  evolves: boolean;
  /** `insert.mode` is `upsert`, so a row may come twice. */
  upserts: boolean;
  quotes: boolean;
  deletes: boolean;
  truncates: boolean;
  /** `primary.key.mode` is `record_key`. */
  needsKey: boolean;
  tableFormat: string;
}

/** A connector that reads topics. */
export interface Sink {
  kind: "sink";
  name: string;
  file: string;
  line: number;
  className: string;
  takes(topic: string): Answer;
  /** The words of its topics' setting. Any may stand for a part of a topic's name that is not known. */
  topicWords: string[];
  transforms: Transform[];
  converters: Converters;
  /** Undefined for a sink whose rules are not known. */
  jdbc: Jdbc | undefined;
  /** For such a sink: the words in its settings about fields. */
  fieldWords: string[];
  /** It writes to a database, and is not told to add columns. */
  mayRefuseNewFields: boolean;
  /** Its `topics`, where it lists them by name. */
  topics: string[];
  deployedKeys: string[];
  /** The columns that a safe migration has had its owners prepare, as `table.column`. */
  prepared: readonly string[];
}

/** One sink, behind one connector. */
export interface Pipeline {
  source: Connector;
  sink: Sink;
  /** The other connectors, which may feed the same sink. */
  others: readonly Connector[];
}

export type JdbcPipeline = Pipeline & { jdbc: Jdbc };

const UNKNOWN_PART = /\$\{\w*\}|(?<![A-Z])(?:PREFIX|DATABASE)(?![A-Z])/;
const MOST_GUESSES = 12;

function mayTake(sink: Sink, topic: string, guesses = 2): boolean {
  if (sink.takes(topic) !== false) return true;
  if (guesses === 0 || !UNKNOWN_PART.test(topic)) return false;
  return sink.topicWords.slice(0, MOST_GUESSES).some((word) =>
    mayTake(
      sink,
      topic.replace(UNKNOWN_PART, () => word),
      guesses - 1,
    ),
  );
}

/** Where a transform may have changed the topic, a sink that names the table is taken to read it. */
export function reads({ source, sink }: Pipeline, table: QualifiedName): boolean {
  if (!isCaptured(source, table)) return false;
  const { topic, isTopicInDoubt } = routeOf(source, table);
  const namesTable = sink.topicWords.some((word) => word.endsWith(table.name));
  return mayTake(sink, topic) || (isTopicInDoubt && namesTable);
}

const through = ({ sink }: Pipeline, reading: Reading): Reading => ({ ...reading, further: sink.transforms });

export const arrivingField = (pipeline: Pipeline, table: Table, column: Column, reading: Reading = {}): Field =>
  fieldOf(pipeline.source, table, column, through(pipeline, reading));

export const arrivingMessage = (pipeline: Pipeline, table: Table): Message =>
  messageOf(pipeline.source, table, through(pipeline, { learnt: "stream" }));

/** The table of the copy. */
export function copyOf(pipeline: JdbcPipeline, table: QualifiedName): string {
  const { topic } = routeOf(pipeline.source, table, through(pipeline, {}));
  const parts: Record<string, string> = {
    topic: topic.replaceAll(".", "_"),
    "source.table": table.name,
    "source.db": table.database ?? "DATABASE",
    "source.name": pipeline.source.topicPrefix,
  };
  return pipeline.jdbc.tableFormat.replace(
    /\$\{(topic|source\.(?:table|db|name))\}/g,
    (_, name: string) => parts[name] ?? "",
  );
}

/** Whether other tables may feed the same table of the copy, as shards do. */
export const isShared = (pipeline: JdbcPipeline, table: QualifiedName): boolean =>
  copyOf(pipeline, table) === copyOf(pipeline, { ...table, name: `${table.name}0` }) ||
  !copyOf(pipeline, table).toLowerCase().includes(table.name.toLowerCase());

function capturesOneDatabase({ databases, tables }: Connector): boolean {
  const names = (list: NameList | undefined): string[] =>
    unique(list?.entries.map(({ text }) => /^[\w-]+(?=$|\\?\.\w)/.exec(text)?.[0] ?? "") ?? []);
  return [databases.include, tables.include].map(names).some((own) => own.length === 1 && own[0] !== "");
}

/** The same, counting other databases and other connectors too. Such a copy must not be emptied. */
export function mayHoldOtherRows(pipeline: JdbcPipeline, table: QualifiedName): boolean {
  const { source, sink, others } = pipeline;
  if (sink.topics.length === 1 && topicOf(source, table).endsWith(dottedName(source, table))) return false;
  const copy = copyOf(pipeline, table);
  const namesNoDatabase =
    copy === copyOf(pipeline, { ...table, database: `${table.database}0` }) ||
    !copy.includes(table.database ?? "DATABASE");
  const isFedBy = (other: Connector): boolean =>
    mayTake(sink, topicOf(other, { ...table, database: undefined })) &&
    copyOf({ ...pipeline, source: other }, table) === copy;
  return isShared(pipeline, table) || (namesNoDatabase && !capturesOneDatabase(source)) || others.some(isFedBy);
}
