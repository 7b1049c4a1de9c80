import { describe, expect, test } from "vitest";
import { checkChange } from "../support/memory.js";
import { branch, CONFIG } from "../support/project.js";
import { configured, connectorJson, HISTORY, loud, loudIn, MYSQL, NEXT, task, withConnectors } from "./kit.js";

const FEED = "cdc/feed.json";
const said = ({ findings }) => findings.map(({ message }) => message).join(" ");

describe("a Search View", () => {
  const view = (columns, list = "", rest = "") => ({
    "views.sql": `CREATE SEARCH VIEW v ${list} AS SELECT ${columns} FROM people p JOIN parcels c ON c.id = p.id ${rest};`,
  });
  const edit = (before, after) => checkChange(configured("polardb-search: { views: [views.sql] }", before), after);
  const keyed = "(k, name, PRIMARY KEY (k))";

  test.each([
    [view("p.id, name"), view("c.id, name"), true],
    [view("p.id, name"), view("p.id + 1 AS id, name"), true],
    [view("p.id, name", keyed), view("code, name", keyed), true],
    [view("p.id, name"), view("p.id AS person, name"), false],
    [view("p.id, name", keyed), view("p.id AS other, name", keyed), false],
  ])("has another key when its field gets other values: %#", async (before, after, blocks) =>
    expect(loud(await edit(before, after)).includes("link/key")).toBe(blocks),
  );

  test("names the column that a field now carries", async () =>
    expect(said(await edit(view("p.id, name"), view("p.id, code AS name")))).toContain(
      "the field `name` from `people.name` to `parcels.code`",
    ));

  test("prints its query as people write it", async () =>
    expect(said(await edit(view("p.id"), view("p.id", "", "WHERE LEFT( p . name , 1 ) IN('a')")))).toContain(
      "where left(p.name, 1) in ('a')",
    ));
});

describe("a table that is taken off an exclude list", () => {
  const excluding = (list, name?) => ({
    [FEED]: connectorJson({ "table.include.list": undefined, "table.exclude.list": list }, name),
  });

  test.each([
    [excluding(undefined), ["link/unexcluded-table!"]],
    [excluding(undefined, "renamed"), ["link/unexcluded-table!"]],
    [excluding("crm.drafts,crm.schema_history"), []],
  ])("of a connector: %#", async (changes, expected) =>
    expect(await loudIn(withConnectors(excluding("crm.drafts")), changes)).toEqual(expected),
  );

  test("of a DM task", async () => {
    const ignoring = (table) => ({ "a.yaml": task([table]).replace("do-tables", "ignore-tables") });
    const base = configured("tidb-dm: { tasks: [a.yaml] }", ignoring("drafts"));
    expect(await loudIn(base, ignoring("schema_history"))).toEqual(["link/unexcluded-table!"]);
  });
});

test.each([
  ["{ host: second.example }", ["link/destination"]],
  ["{ host: first.example, port: 4001 }", ["link/destination"]],
  ["{ host: FIRST.example, port: 4000, user: other }", []],
])("a DM task's TiDB becomes %s", async (address, expected) => {
  const at = (text) => ({ "a.yaml": task(undefined, `target-database: ${text}`) });
  const report = await checkChange(
    configured("tidb-dm: { tasks: [a.yaml] }", at("{ host: first.example }")),
    at(address),
  );
  expect(loud(report)).toEqual(expected);
  expect(JSON.stringify(report)).not.toMatch(/(first|second)\.example/);
});

describe("a sync that is renamed", () => {
  const listing = (glob) => ({
    [CONFIG]: `migrations: [{ path: db, database: crm, links: ["${glob}"] }]\ndebezium: { connectors: [cdc] }`,
  });
  const base = { ...HISTORY, ...listing("feed*"), [FEED]: connectorJson() };
  const renamed = (name, settings = {}) => ({ [FEED]: connectorJson(settings, name) });

  test.each([
    [renamed("feed-2"), []],
    [renamed("other"), ["link/unlisted-name"]],
    [{ ...renamed("other"), ...listing("other") }, ["config/changed!"]],
    [renamed("other", { "column.exclude.list": "" }), ["link/unlisted-name", "link/exposed-column"]],
  ])("must stay in its history's links: %#", async (changes, expected) =>
    expect(await loudIn(base, changes)).toEqual(expected),
  );
});

describe("an acceptance of an edit", () => {
  const ACCEPTED = ".github/syncguard-accepted.yml";
  const entry = `- { file: ${FEED}, rule: link/exposed-column, sql: "feed: people.ssn (hidden today by column.exclude.list)", reason: agreed }\n`;

  test.each([
    ["", entry, []],
    [entry, entry, ["link/exposed-column"]],
    [entry, `# touched\n${entry}`, ["link/exposed-column"]],
    [entry, entry + entry, []],
  ])("in the accept file counts only where it is added: %#", async (before, after, expected) => {
    const changes = { [FEED]: connectorJson({ "column.exclude.list": "" }), [ACCEPTED]: after };
    expect(await loudIn(withConnectors({ [FEED]: connectorJson(), [ACCEPTED]: before }), changes)).toEqual(expected);
  });

  test("in a comment counts when its own file gains one more of it", async () => {
    const accept = "# syncguard-accept link/destination: agreed\n";
    const file = (name, prefix, times) => ({
      [`cdc/${name}.yaml`]: `${accept.repeat(times)}connector.class: ${MYSQL}\nname: ${name}\ntopic.prefix: ${prefix}\n`,
    });
    const base = withConnectors({ ...file("a", "p", 1), ...file("b", "q", 1) });
    const { findings } = await checkChange(base, { ...file("a", "r", 2), ...file("b", "s", 1) });
    expect(findings.map(({ accepted }) => accepted !== null)).toEqual([true, false]);
  });
});

test.each([
  ["SET sql_log_bin = 0; TRUNCATE people", "SET sql_log_bin = 1"],
  ["SET sql_log_bin = 0; DELETE FROM people; TRUNCATE people", "SET sql_log_bin = 1"],
  ["SET sql_log_bin = 0; ALTER TABLE people DROP PARTITION p0", "SET sql_log_bin = 1"],
  ["SET binlog_format = 'STATEMENT'; TRUNCATE people", "SET binlog_format = 'ROW'"],
])("the advice for %s turns logging on", async (sql, says) => {
  const { findings } = await checkChange(configured("targets: polardb-search"), { [NEXT]: sql });
  expect(findings.at(-1).remedy).toContain(says);
});

describe("the commands", () => {
  const run = async (files, ...words) => (await branch(files, {}).run(words)).output;

  test("explain suggests a sync's name", async () => {
    const result = await branch(withConnectors({ [FEED]: connectorJson({}, "crm-feed") }), {}).run([
      "explain",
      "crm-fed",
    ]);
    expect(JSON.stringify(result)).toContain("Did you mean `crm-feed`?");
  });

  test("links states an assumption once", async () => {
    const files = configured("tidb-dm: { tasks: [a.yaml] }", { "a.yaml": task().replaceAll("crm", "$DB") });
    expect((await run(files, "links")).match(/filled in at deployment/g)).toHaveLength(1);
  });

  test("init passes over queries, and keeps the target of a connector that it leaves out", async () => {
    const files = {
      "sql/schema/001_people.sql": HISTORY["db/V1__init.sql"],
      "sql/queries/001_people.sql": "-- name: GetPerson :one\nSELECT * FROM people WHERE id = ?;",
      [FEED]: connectorJson({ "table.include.list": "depot.bins", "column.exclude.list": "" }),
    };
    const output = await run(files, "init", "--dry-run");
    expect(output).toContain("targets: [debezium]");
    expect(output).not.toContain("sql/queries");
  });
});
