import { groupBy, unique } from "../../base/collections.js";
import { code, escapeRegExp, listed, spaced } from "../../base/text.js";
import { dottedName } from "../../envelope/capture.js";
import type { Connector } from "../../envelope/connector.js";
import { topicOf } from "../../envelope/message.js";
import type { Rule } from "../../rules/rule.js";
import type { QualifiedName } from "../../sql/ast.js";
import { quoteIfNeeded, quoteString } from "../../sql/print.js";
import type { Runbook, RunbookStep } from "../target.js";
import { CAPTURE_RULES } from "./rules/capture.js";
import { type DebeziumRuling, extended, type Repair, type Stream } from "./rules/common.js";
import { DELETION_RULES } from "./rules/deletions.js";
import { KEY_RULE } from "./rules/keys.js";

const NOT_RUN = "syncguard's tests do not run this step.";
const json = (value: object): string => JSON.stringify(value, null, 2);

function editFirst(rulings: readonly DebeziumRuling[]): RunbookStep[] {
  const entries = groupBy(
    rulings.flatMap(({ settings = {} }) => Object.entries(settings)),
    ([key]) => key,
  );
  const merged = [...entries].map(([key, own]) => [
    key,
    unique(own.flatMap(([, value]) => value.split(",")))
      .filter(Boolean)
      .join(","),
  ]);
  const note =
    "Deploy this and let the connector restart before the migration runs. What has reached a topic cannot be called back.";
  if (merged.length === 0)
    return [{ title: "Before the migration, change the connector's lists or transforms", where: null, code: "", note }];
  return [
    {
      title: "Before the migration, change the connector",
      where: "connector",
      code: json(Object.fromEntries(merged)),
      note,
    },
  ];
}

/** Versions 2 and 2.6 renamed these. */
function recovery({ historyTopic, topicPrefix, release }: Connector): Record<string, string> {
  const history = release.isAtLeast("2.0") ? "schema.history.internal" : "database.history";
  return {
    "snapshot.mode": release.isAtLeast("2.6") ? "recovery" : "schema_only_recovery",
    [`${history}.kafka.topic`]: `${historyTopic ?? `${topicPrefix}.schema-history`}-2`,
    [`${history}.skip.unparseable.ddl`]: "true",
  };
}

const resume = (connector: Connector): RunbookStep[] => [
  {
    title: "If the connector has stopped or misreads a table, let it learn the schema again",
    where: "connector",
    code: json(recovery(connector)),
    note: "Run no other DDL until it has caught up. It keeps its offset, so no row is lost while the binlog still holds that. With another store for the schema history, point that at a new, empty place.",
  },
  {
    title: "Once it has caught up, put back `snapshot.mode` and `skip.unparseable.ddl`",
    where: null,
    code: "",
    note: "Keep the new history.",
  },
];

const newSubjects = ({ compatibility }: Stream, topics: readonly string[]): RunbookStep => ({
  title: "Upgrade the consumers, and let the registry take the new schema",
  where: "registry",
  code: topics.map((topic) => `PUT /config/${topic}-value\n{ "compatibility": "NONE" }`).join("\n\n"),
  undo: topics
    .map((topic) => `PUT /config/${topic}-value\n{ "compatibility": "${compatibility.toUpperCase()}" }`)
    .join("\n\n"),
  note: `Restart the connector's task, and take this back once the schema is registered. For consumers that must read old events too, route the table to a new topic, which has a new subject. ${NOT_RUN}`,
});

function newTopics(rulings: readonly DebeziumRuling[], connector: Connector): RunbookStep[] {
  const topicsOf = (rule: Rule): string[] =>
    unique(rulings.flatMap(({ table, rule: id }) => (table && id === rule.id ? topicOf(connector, table) : [])));
  const [rekeyed, renamed, dropped] = [
    topicsOf(KEY_RULE),
    topicsOf(CAPTURE_RULES.renameTable),
    topicsOf(DELETION_RULES.dropTable),
  ];
  const router = {
    transforms: connector.chain ? `${connector.chain},rekeyed` : "rekeyed",
    "transforms.rekeyed.type": "org.apache.kafka.connect.transforms.RegexRouter",
    "transforms.rekeyed.regex": `(${rekeyed.map(escapeRegExp).join("|")})`,
    "transforms.rekeyed.replacement": "$1.v2",
  };
  const targets = [...rekeyed.map((topic) => `${topic}.v2`), ...renamed];
  const steps: [applies: string[], step: RunbookStep][] = [
    [
      rekeyed,
      {
        title: "Send the events with the new key to a new topic",
        where: "connector",
        code: json(router),
        note: "First give each sink the new topic. One that names its table after the topic starts a new table, unless its format for names is changed.",
      },
    ],
    [
      targets,
      {
        title: `Move the consumers to ${listed(targets.map(code), 20)}`,
        where: null,
        code: "",
        note: `Let them finish the old topic first. ${NOT_RUN}`,
      },
    ],
    [
      dropped,
      {
        title: `Retire the consumers of ${listed(dropped.map(code), 20)}`,
        where: null,
        code: "",
        note: `They keep the rows that they have. ${NOT_RUN}`,
      },
    ],
  ];
  return steps.filter(([applies]) => applies.length > 0).map(([, step]) => step);
}

/** The table that a runbook creates where the connector has none for signals. */
export const SIGNAL_TABLE = "debezium_signal";

const NO_DELETES =
  "It sends no deletes: afterwards, each consumer must remove those rows of these tables that it did not get again.";

export function snapshot(connector: Connector, tables: readonly QualifiedName[], caution = NO_DELETES): RunbookStep[] {
  const names = unique(tables.map((table) => dottedName(connector, table)));
  const signals = connector.signalTable ?? dottedName(connector, { database: tables[0]?.database, name: SIGNAL_TABLE });
  const table = signals.split(".").map(quoteIfNeeded).join(".");
  const { include } = connector.tables;
  const preparation: RunbookStep[] = [
    {
      title: "Create a table for signals",
      where: "source",
      code: `CREATE TABLE IF NOT EXISTS ${table} (id VARCHAR(42) PRIMARY KEY, type VARCHAR(32) NOT NULL, data VARCHAR(2048));`,
      note: "It gets a topic too. First keep that from any sink that reads topics by a pattern and creates no tables.",
    },
    {
      title: "Let the connector read it",
      where: "connector",
      code: json({
        "signal.data.collection": signals,
        ...(include && extended(include, signals.replace(/[^\w.]/g, "\\$&"))),
      }),
      note: "Its user must be able to write to that table.",
    },
  ];
  const data = quoteString(
    JSON.stringify({ "data-collections": names.map((name) => name.replace(/[^\w.]/g, "\\$&")), type: "incremental" }),
  );
  return [
    ...(connector.signalTable ? [] : preparation),
    {
      title: `Send the rows of ${listed(names.map(code))} again`,
      where: "source",
      code: `INSERT INTO ${table} (id, type, data) VALUES (UUID(), 'execute-snapshot', ${data});`,
      note: spaced(
        "This is an incremental snapshot, which needs a primary key. Every reader of the topic gets the rows again, so leave it out if a sink there only inserts.",
        caution,
      ),
    },
  ];
}

/** The steps for all that breaks one connector, in the order in which they are needed. */
export function repairRunbook(stream: Stream, rulings: readonly DebeziumRuling[]): Runbook {
  const { connector } = stream;
  const needing = (...repairs: Repair[]): DebeziumRuling[] =>
    rulings.filter(({ repair }) => repair && repairs.includes(repair));
  const tablesOf = (some: readonly DebeziumRuling[]): QualifiedName[] =>
    some.flatMap(({ table, rule }) => (table && rule !== DELETION_RULES.dropTable.id ? table : []));
  const refused = unique(tablesOf(needing("subject")).map((table) => topicOf(connector, table)));
  const stale = tablesOf(needing("snapshot", "topic", "relearn"));
  const steps = [
    ...(needing("config").length > 0 ? editFirst(needing("config")) : []),
    ...(needing("resume", "relearn").length > 0 ? resume(connector) : []),
    ...(refused.length > 0 ? [newSubjects(stream, refused)] : []),
    ...newTopics(rulings, connector),
    ...(stale.length > 0 ? snapshot(connector, stale) : []),
  ];
  if (steps.length === 0)
    steps.push({ title: "Retire the consumers of the database's topics", where: null, code: "", note: NOT_RUN });
  return {
    link: connector.name,
    title: `Repair ${connector.name === null ? "any Debezium connector" : `connector ${code(connector.name)}`}`,
    optional: false,
    steps,
  };
}
