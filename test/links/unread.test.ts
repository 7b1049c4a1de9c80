import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { checkChange } from "../support/memory.js";
import { CONFIG } from "../support/project.js";
import { configured, connectorJson, LEAK, loud, loudIn, MYSQL, NEXT, SETTINGS, task, withConnectors } from "./kit.js";

const TRUNCATE = { [NEXT]: "TRUNCATE drafts" };
const SINK = "io.confluent.connect.jdbc.JdbcSinkConnector";
const beside = (files) => withConnectors({ "cdc/feed.json": connectorJson(), ...files });
const overlay = (key) => stringify({ spec: { config: { [key]: "crm.people.email" } } });
const patch = (key) => stringify([{ op: "remove", path: `/spec/config/${key}` }]);

const KEYS = [
  "column.mask.with.4.chars",
  "column.mask.hash.SHA-256.with.salt.PEPPER",
  "column.truncate.to.2.chars",
  "message.key.columns",
  "database.include.list",
  "database.exclude.list",
  "table.whitelist",
  "column.blacklist",
];

describe("beside a connector that is read", () => {
  const compose = { env_file: ["../more.env"], environment: { DEBEZIUM_SOURCE_CONNECTOR_CLASS: MYSQL } };

  test.each([
    ...KEYS.flatMap((key) => [
      ["a.yaml", overlay(key), "names no connector's class"],
      ["a.yaml", patch(key), "names no connector's class"],
      [
        "a.env",
        `# more\nDEBEZIUM_SOURCE_${key.toUpperCase().replace(/\W/g, "_")}=a\nB=c`,
        "names no connector's class",
      ],
    ]),
    ["kustomization.yaml", stringify({ patches: [{ patch: patch("topic.prefix") }] }), "kubectl kustomize cdc"],
    ["compose.yml", stringify({ services: { feed: compose } }), "docker compose -f cdc/compose.yml config"],
    ["a.yaml", "archive: connectors/io-debezium-mysql-3.0.0.nar", "inside another program"],
    ["a.yaml", "triggers: [{ type: org.flow.debezium.mysql.Trigger }]", "inside another program"],
    ["a.properties", `connector.class="${MYSQL}"\ntopic.prefix="p"`, "quotation marks"],
    ["a.json", connectorJson({ "connector.class": "com.acme.OurConnector" }), "unknown class"],
    ["a.json", JSON.stringify({ "connector.class": { Ref: "Class" } }), "class is filled in"],
    ["a.yaml", stringify({ class: MYSQL, config: { "topic.prefix": "p" }, hiddenColumns: ["ssn"] }), "`hiddenColumns`"],
    ["a.txt", `connector.class=${MYSQL}\ntopic.prefix=p`, "no plain JSON"],
    ["a.yaml", `{{- if .Values.on }}\nclass: ${SINK}\n{{- end }}`, "it is a template"],
    ["a.sh", `curl -d '{"connector.class": "${SINK}"}' $URL`, "expand=info"],
    ["values.yaml", `class: ${MYSQL}`, "expand=info"],
  ])("%s is loud: %j", async (name, text, says) => {
    const report = await checkChange(beside({ [`cdc/${name}`]: text }), TRUNCATE);
    expect(loud(report)).toEqual(["link/unread"]);
    const said = report.findings.map(({ message, remedy }) => message + remedy).join();
    expect(said).toContain(says);
    expect(said).not.toContain("PEPPER");
  });

  test.each([
    ["a.json", connectorJson({ "connector.class": "io.debezium.connector.postgresql.PostgresConnector" })],
    ["a.json", connectorJson({ "connector.class": "SqlServerCdcSourceV2" })],
    ["a.json", connectorJson({ "connector.class": "MySqlSource", "connection.host": "db" })],
    ["a.yaml", patch("retention.ms")],
    ["a.yaml", overlay("database.hostname")],
    ["a.yaml", "plugins: [{ name: debezium-mysql-connector }]"],
    ["NOTES.txt", `We run ${MYSQL} here.`],
  ])("%s is quiet: %j", async (name, text) =>
    expect(await loudIn(beside({ [`cdc/${name}`]: text }), TRUNCATE)).toEqual([]),
  );
});

test("a connector in a text file is read", async () =>
  expect(await loudIn(withConnectors({ "cdc/a.txt": connectorJson(), "cdc/b.json": "{}" }), LEAK)).toEqual([
    "debezium/exposed-column",
  ]));

test("a comment in JSON is called that", async () => {
  const text = connectorJson().replace('"config"', '// ours\n  "config"').replace('"name"', '// a: b\n  "name"');
  await expect(loudIn(withConnectors({ "cdc/a.json": text }), LEAK)).rejects.toThrow(
    "cdc/a.json:2: this is not valid JSON (it has a comment)",
  );
});

describe("a mapping or a tag in the place of a value", () => {
  const stack = (key, value) => ({
    "cdc/a.yaml": stringify({
      Properties: {
        ConnectorName: "stack",
        ConnectorConfiguration: { "connector.class": MYSQL, ...SETTINGS, [key]: "VALUE" },
      },
    }).replace("VALUE", value),
  });

  test.each([
    "!Ref Tables",
    "!Lookup { from: vault }",
    "!Join [',', [crm.people, !Ref More]]",
    "{ Ref: Tables }",
    "{ valueFrom: { key: tables } }",
    "[crm.people, &more !Ref More, *more]",
  ])("%s may be any table", async (value) => {
    const report = await checkChange(withConnectors(stack("table.include.list", value)), TRUNCATE);
    expect([loud(report), report.links[0].link]).toEqual([["debezium/truncate"], "stack"]);
  });

  test.each(['!Sub "${Db}.people.ssn"', '{ "Fn::Sub": "${Db}.people.ssn" }'])("%s keeps its text", async (value) => {
    const base = withConnectors(stack("column.exclude.list", value));
    expect(await loudIn(base, LEAK)).toEqual(["debezium/exposed-column"]);
    expect(await loudIn(base, { [NEXT]: "ALTER TABLE people ADD a INT" })).toEqual([]);
  });

  test("is compared by its parts", async () => {
    const hiding = (columns) => stack("column.exclude.list", `!Join [",", [${columns}]]`);
    const base = withConnectors(hiding("crm.people.ssn, crm.people.email"));
    expect(await loudIn(base, hiding("crm.people.email"))).toEqual(["link/exposed-column"]);
  });
});

describe("lists that name another database", () => {
  const elsewhere = (database, name = "feed") => ({
    [`cdc/${name}.json`]: connectorJson(
      { "table.include.list": `${database}.people`, "column.exclude.list": "" },
      name,
    ),
  });

  test.each(["crm_production", "__DATABASE__"])(
    "warn for %s, unless another sync reaches the history",
    async (name) => {
      expect(await loudIn(withConnectors(elsewhere(name)), LEAK)).toEqual(["link/other-database!"]);
      expect(await loudIn(withConnectors({ ...elsewhere(name), ...elsewhere("crm", "own") }), TRUNCATE)).toEqual([]);
    },
  );

  test("warn in a DM task", async () => {
    const text = task(["people"])
      .replace("crm", "crm_production")
      .replace("do-tables", "do-dbs: [crm*]\n    do-tables");
    expect(await loudIn(configured("tidb-dm: { tasks: [a.yaml] }", { "a.yaml": text }), LEAK)).toEqual([
      "link/other-database!",
    ]);
  });

  test.each([
    ["cmr.people.ssn", ["link/uncopied-entry!"]],
    ["crm.people.ssn", []],
    [".*.people.ssn", []],
  ])("with no database in the config, %s gives %j", async (entry, expected) => {
    const base = {
      ...withConnectors({ "cdc/a.json": connectorJson({ "column.exclude.list": entry }) }),
      [CONFIG]: "migrations: [db]\ndebezium: { connectors: [cdc] }",
    };
    expect(await loudIn(base, TRUNCATE)).toEqual(expected);
  });
});
