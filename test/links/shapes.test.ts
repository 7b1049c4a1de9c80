import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { checkChange } from "../support/memory.js";
import { configured, connectorJson, LEAK, loud, loudIn, MYSQL, NEXT, SETTINGS, task, withConnectors } from "./kit.js";

const FLAT = { "connector.class": MYSQL, ...SETTINGS };
const RESOURCE = { kind: "KafkaConnector", metadata: { name: "feed" }, spec: { class: MYSQL, config: SETTINGS } };
const VARIABLES = Object.entries(FLAT).map(([key, value]) => [
  `DEBEZIUM_SOURCE_${key.toUpperCase().replaceAll(".", "_")}`,
  value,
]);
const properties = (prefix = "") =>
  Object.entries(FLAT)
    .map(([key, value]) => `${prefix}${key}=${value}\n`)
    .join("");
const stale = JSON.stringify({ ...RESOURCE, spec: { class: MYSQL, config: { "topic.prefix": "old" } } });
const EXPOSED = ["debezium/exposed-column"];

test.each([
  [
    "a list from kubectl",
    "feed",
    { kind: "List", items: [{ ...RESOURCE, metadata: { name: "feed", annotations: { last: stale } } }] },
  ],
  ["Confluent's resource", "feed", { metadata: { name: "feed" }, spec: { class: MYSQL, configs: SETTINGS } }],
  ["the operator's resource", "feed", { metadata: { name: "feed" }, spec: { source: RESOURCE.spec } }],
  ["a chart's values", "feed", { connectors: [{ name: "feed", ...RESOURCE.spec }] }],
  ["values with a list of tables", "p", { cdc: { ...FLAT, "table.include.list": ["crm.people", "crm.parcels"] } }],
  ["JSON in a ConfigMap", "feed", { data: { "a.json": connectorJson() } }],
  ["YAML in a ConfigMap", "feed", { data: { "a.yaml": stringify(RESOURCE) } }],
  ["properties in a ConfigMap", "p", { data: { "application.properties": properties("debezium.source.") } }],
  ["an environment as a mapping", "p", { services: { cdc: { environment: Object.fromEntries(VARIABLES) } } }],
  ["an environment as a list", "p", { services: { cdc: { environment: VARIABLES.map((pair) => pair.join("=")) } } }],
  [
    "a container's environment",
    "feed",
    { containers: [{ name: "feed", env: VARIABLES.map(([name, value]) => ({ name, value })) }] },
  ],
  ["Quarkus' YAML", "p", { debezium: { source: { connector: { class: MYSQL }, ...SETTINGS } } }],
  [
    "Quarkus' profiles",
    "p",
    { ...FLAT, "column.exclude.list": "", "%prod": SETTINGS, "%dev": { "column.exclude.list": "" } },
  ],
  ["Confluent Cloud", "feed", { name: "feed", config: { ...FLAT, "connector.class": "MySqlCdcSourceV2" } }],
  ["MSK Connect", "feed", { connectorName: "feed", connectorConfiguration: FLAT }],
  ["MariaDB's connector", "p", { ...FLAT, "connector.class": "io.debezium.connector.mariadb.MariaDbConnector" }],
  [
    "Connect's export",
    "feed",
    { feed: { info: { name: "feed", config: FLAT }, status: { trace: `at ${MYSQL}.start` } } },
  ],
  ["values with a connector named status", "p", { connectors: { status: FLAT } }],
  ["an export of a connector named status", "status", { status: { info: { name: "status", config: FLAT } } }],
  [
    "Terraform's state",
    "feed",
    {
      values: {
        root_module: { resources: [{ name: "this", values: { name: "feed", connector_configuration: FLAT } }] },
      },
    },
  ],
])("%s is read", async (_, link, data) => {
  for (const [name, text] of [
    ["a.json", JSON.stringify(data)],
    ["a.yaml", stringify(data)],
  ]) {
    const base = withConnectors({ [`cdc/${name}`]: text });
    const report = await checkChange(base, { [NEXT]: `${LEAK[NEXT]}; TRUNCATE drafts` });
    expect([loud(report), report.links]).toEqual([EXPOSED, [{ target: "debezium", link, state: "broken" }]]);
  }
});

test("what connectors are merged from is none itself", async () => {
  const text = `x-common: &common\n  connector.class: ${MYSQL}\n  column.exclude.list: crm.people.ssn\nfeed:\n  <<: *common\n  topic.prefix: p\n  table.include.list: crm.people`;
  expect(await loudIn(withConnectors({ "cdc/a.yaml": text }), { [NEXT]: `${LEAK[NEXT]}; TRUNCATE drafts` })).toEqual(
    EXPOSED,
  );
});

test("a connector with fewer settings than its neighbour is one itself", async () => {
  const own = (tables) => ({ "connector.class": MYSQL, "table.include.list": tables });
  const text = stringify({ a: own("crm.drafts"), b: { ...own("crm.people"), "tasks.max": "1" } });
  expect(await loudIn(withConnectors({ "cdc/a.yaml": text }), { [NEXT]: "TRUNCATE drafts" })).toEqual([
    "debezium/truncate",
  ]);
});

test("an alias that leads back to itself ends", async () =>
  expect(await loudIn(withConnectors({ "cdc/a.yaml": `loop: &a [*a, *a]\n${stringify(RESOURCE)}` }), LEAK)).toEqual(
    EXPOSED,
  ));

test("other files of a folder are passed over, templates and prose too", async () => {
  const files = {
    "cdc/feed.json": connectorJson(),
    "cdc/deployment.yaml": "{{- if .Values.on }}\nkind: Deployment\n{{- end }}",
    "cdc/postgres.yaml":
      "{{- if .Values.on }}\nkind: KafkaConnector\nclass: io.debezium.connector.postgresql.PostgresConnector\n{{- end }}",
    "cdc/README.md": `Run ${MYSQL}.`,
  };
  expect(await loudIn(withConnectors(files), { [NEXT]: "TRUNCATE drafts" })).toEqual([]);
});

describe("what is not understood", () => {
  const template = `{{- if .Values.on }}\n${stringify(RESOURCE)}{{- end }}\n`;

  test.each([
    ["cdc/templates/a.yaml", template, "helm template cdc"],
    [
      "cdc/main.tf",
      `resource "a" "b" {\n  config = {\n    "connector.class" = "${MYSQL}"\n  }\n}`,
      "terraform -chdir=cdc show -json",
    ],
    ["cdc/register.sh", `curl -d '${JSON.stringify(FLAT)}' $URL`, "expand=info"],
    [
      "cdc/compose.yml",
      stringify({ services: { a: { command: `curl -d '${JSON.stringify(FLAT)}' x` } } }),
      "expand=info",
    ],
    [
      "cdc/overlays/prod/patch.yaml",
      "spec:\n  config:\n    table.include.list: crm.drafts",
      "kubectl kustomize cdc/overlays/prod",
    ],
    [
      "cdc/overlays/prod/patch.yaml",
      "- { op: replace, path: /spec/config/table.include.list, value: crm.drafts }",
      "it sets `table.include.list`",
    ],
    ["cdc/prod.env", "DEBEZIUM_SOURCE_TABLE_INCLUDE_LIST=crm.drafts", "it sets `TABLE_INCLUDE_LIST`"],
    ["cdc/a.json", connectorJson({ "connector.class": "com.acme.PatchedMySqlConnector" }), "unknown class"],
    ["cdc/a.json", connectorJson({ "connector.class": "com.acme.Feed", "database.server.id": "7" }), "unknown class"],
    [
      "cdc/templates/a.yaml",
      "{{- range .Values.all }}\n# as io.confluent.connect.s3.S3SinkConnector\nconnector.class: {{ .class }}\n{{- end }}",
      "helm template cdc",
    ],
    ["cdc/values.yaml", `class: ${MYSQL}\ntables: [people]`, "helm template cdc"],
    ["cdc/a.json", connectorJson({ "connector.class": "${CLASS}" }), "class is filled in at deployment"],
    ["cdc/a.json", connectorJson().replace('"column', '// private\n"column'), "quotation mark"],
    ["cdc/a.json", Buffer.from(`\ufeff${connectorJson()}`, "utf16le"), "not valid UTF-8"],
  ])("%s leaves DDL unchecked, and nothing else", async (path, text, says) => {
    const base = withConnectors({ [path]: text, "cdc/Chart.yaml": "name: cdc" });
    const report = await checkChange(base, { [NEXT]: "TRUNCATE drafts; INSERT INTO drafts VALUES (1)" });
    expect(loud(report)).toEqual(["link/unread"]);
    expect(report.findings[0].message + report.findings[0].remedy).toContain(says);
    expect(await loudIn(base, { "README.md": "" })).toEqual([]);
  });

  test("an edit to it warns, and does not fail", async () =>
    expect(await loudIn(withConnectors({ "cdc/a.yaml": template }), { "cdc/a.yaml": `${template}# more` })).toEqual([
      "link/uncompared!",
    ]));

  test("an UPDATE that copies a column is unchecked too", async () =>
    expect(
      await loudIn(withConnectors({ "cdc/a.yaml": template }), { [NEXT]: "UPDATE people SET name = ssn" }),
    ).toEqual(["link/unread"]));

  test.each([
    ["debezium: { connectors: [a.json] }", "a.json", ""],
    ["debezium: { connectors: [a.json] }", "a.json", '{ "kind": "Service" }'],
    ["tidb-dm: { tasks: [a.yaml] }", "a.yaml", "kind: Service"],
    ["tidb-dm: { tasks: [a.yaml] }", "a.yaml", `{{- range .Values.tasks }}\n${task()}{{- end }}`],
    ["polardb-search: { views: [a.tf] }", "a.tf", 'sql = "CREATE SEARCH VIEW v AS SELECT id FROM people"'],
  ])("%s with %s: %j", async (config, path, text) =>
    expect(await loudIn(configured(config, { [path]: text }), { [NEXT]: "TRUNCATE drafts" })).toContain("link/unread"),
  );

  test("a path that matches nothing fails only a change that needs it", async () => {
    const base = configured("debezium: { connectors: [gone.json] }");
    expect((await checkChange(base, { "README.md": "" })).status).toBe(0);
    await expect(checkChange(base, LEAK)).rejects.toThrow("gone.json matches no file");
  });
});

describe("a value that is filled in at deployment", () => {
  const under = (settings, sql) => loudIn(withConnectors({ "cdc/a.json": connectorJson(settings) }), { [NEXT]: sql });

  test.each([
    "${DB}",
    "${env:DB}",
    "${file:/a/b.properties:db}",
    "$DB_NAME",
    "$(DB)",
    "{{ .Values.db | default 'a,b' }}",
    "<%= db %>",
  ])("%s leaves only the database unknown", async (db) => {
    const settings = { "table.include.list": `${db}.people`, "column.exclude.list": `${db}.people.ssn` };
    expect(await under(settings, `${LEAK[NEXT]}; TRUNCATE drafts; ALTER TABLE people ADD a INT`)).toEqual(EXPOSED);
    expect(await under(settings, "ALTER TABLE people DROP ssn")).toEqual([]);
  });

  test.each([
    [{ "table.include.list": "crm.people,${MORE}" }, "TRUNCATE drafts", "debezium/truncate"],
    [{ "table.include.list": "", "table.exclude.list": "${DB}.drafts" }, "TRUNCATE drafts", "debezium/truncate"],
    [
      { "column.exclude.list": "${HIDDEN}" },
      "ALTER TABLE people RENAME COLUMN name TO label",
      "debezium/exposed-column",
    ],
    [
      { "message.key.columns": "${env:DB}.parcels:code" },
      "ALTER TABLE parcels RENAME COLUMN code TO sku",
      "debezium/key",
    ],
    [{ "value.converter": "${CONVERTER}" }, "ALTER TABLE people ADD a INT NOT NULL", "debezium/add-column"],
  ])("%j does harm", async (settings, sql, rule) => expect(await under(settings, sql)).toEqual([rule]));

  test("may stand without quotes, and is named", async () => {
    const text = stringify(RESOURCE).replace("crm.people,crm.parcels", '{{ join "," .Values.tables | quote }}');
    const report = await checkChange(withConnectors({ "cdc/a.yaml": text }), { [NEXT]: "TRUNCATE drafts" });
    expect([loud(report), report.notices]).toEqual([
      ["debezium/truncate"],
      [
        expect.objectContaining({
          rule: "link/deployed-value",
          message: expect.stringContaining("table.include.list"),
        }),
      ],
    ]);
  });

  test("is a maybe in a DM task", async () => {
    const base = configured("tidb-dm: { tasks: [a.yaml] }", {
      "a.yaml": task(["people"]).replace("crm", "{{ .Values.db }}"),
    });
    const { findings } = await checkChange(base, { [NEXT]: "ALTER TABLE people DROP PRIMARY KEY; TRUNCATE drafts" });
    expect(findings.map((finding) => finding.class)).toEqual(["disrupted", "skipped"]);
  });
});

test.each([
  ["a ConfigMap", stringify({ data: { "task.yaml": task(["people"]) } })],
  ["a chart's values", `tasks:\n  - ${task(["people"]).replaceAll("\n", "\n    ")}`],
  ["values with a source in a string", stringify({ source: "source-id: main\n", tasks: [parse(task(["people"]))] })],
  ["a later document", `kind: Service\n---\n${task(["people"])}`],
])("a DM task in %s is read", async (_, text) => {
  const report = await checkChange(configured("tidb-dm: { tasks: [a.yaml] }", { "a.yaml": text }), {
    [NEXT]: "TRUNCATE drafts",
  });
  expect([report.links[0].link, report.findings[0].class]).toEqual(["copy/main", "skipped"]);
});

test.each([
  [{ "table.include.list": "", "table.whitelist": "crm.people" }, "TRUNCATE drafts", ["debezium/truncate"]],
  [
    { "topic.prefix": "", "database.server.name": "p", "table.include.list": "", "table.whitelist": "crm.people" },
    "TRUNCATE drafts",
    [],
  ],
  [
    { "topic.prefix": "", "database.server.name": "p", "value.converter": "AvroConverter" },
    "ALTER TABLE people ADD `2fa` INT",
    [],
  ],
])("the keys of version 1 count only there: %j", async (settings, sql, expected) =>
  expect(await loudIn(withConnectors({ "cdc/a.json": connectorJson(settings) }), { [NEXT]: sql })).toEqual(expected),
);

describe("an entry that matches nothing", () => {
  const warningsOf = async (settings, sql = "CREATE INDEX i ON people (name)") => {
    const { notices } = await checkChange(withConnectors({ "cdc/a.json": connectorJson(settings) }), { [NEXT]: sql });
    return notices.map(({ message }) => message);
  };

  test.each([
    [{ "table.include.list": "crm.peple" }, "Did you mean `crm.people`?"],
    [{ "table.include.list": "people" }, "Did you mean `crm.people`?"],
    [{ "table.include.list": "cmr.people" }, "Did you mean `crm.people`?"],
    [{ "table.include.list": "crm.invoice_lines" }, "Correct or remove it"],
    [{ "column.mask.with.4.chars": "crm\\.people\\.emial" }, "Did you mean `crm.people.email`?"],
    [{ "column.exclude.list": ".*\\.emial" }, "Did you mean `crm.people.email`?"],
    [{ "message.key.columns": "crm.parcels:cdoe" }, "Did you mean `crm.parcels.code`?"],
  ])("%j warns", async (settings, says) => expect(await warningsOf(settings)).toEqual([expect.stringContaining(says)]));

  test.each([
    [{ "table.include.list": "warehouse.bins" }],
    [{ "table.include.list": "crm.signals", "signal.data.collection": "crm.signals" }],
    [{ "table.include.list": "", "table.exclude.list": "crm.flyway_schema_history,crm._.*_gho" }],
    [{}, "ALTER TABLE people DROP ssn"],
    [{ "table.include.list": "crm.later" }, "CREATE TABLE later (id INT)"],
  ])("%j does not", async (settings, sql?) => expect(await warningsOf(settings, sql)).toEqual([]));

  test("warns in a DM task", async () =>
    expect(
      await loudIn(configured("tidb-dm: { tasks: [a.yaml] }", { "a.yaml": task(["peple"]) }), {
        [NEXT]: "TRUNCATE people",
      }),
    ).toEqual(["link/unmatched-entry!"]));
});

test.each([
  ["a partial history", { "db/V1__init.sql": "ALTER TABLE drafts ADD a INT" }, "DROP DATABASE crm"],
  ["no history", { "db/V1__init.sql": "" }, "DROP DATABASE IF EXISTS crm; CREATE DATABASE crm"],
])("with %s, a connector loses tables that no migration shows", async (_, history, sql) => {
  const base = { ...withConnectors({ "cdc/a.json": connectorJson() }), ...history };
  expect(await loudIn(base, { [NEXT]: sql })).toContain("debezium/drop-table");
});
