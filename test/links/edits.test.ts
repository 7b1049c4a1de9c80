import { describe, expect, test } from "vitest";
import { LINK_RULES } from "../../src/rules/links.js";
import { checkChange } from "../support/memory.js";
import { branch, CONFIG } from "../support/project.js";
import { configured, connectorJson, loud, loudIn, MYSQL, NEXT, task, withConnectors } from "./kit.js";

const FEED = "cdc/feed.json";
const BASE = withConnectors({ [FEED]: connectorJson() });
const UNMASKED = { [FEED]: connectorJson({ "column.exclude.list": undefined }) };
const EXPOSED = [LINK_RULES.exposed.id];
const ALLOWED = { "column.exclude.list": undefined, "column.include.list": "crm.people.(id|name),crm.parcels..*" };
const edited = (before, after, more = {}) =>
  loudIn(withConnectors({ [FEED]: connectorJson(before) }), { [FEED]: connectorJson(after), ...more });

describe("a connector", () => {
  const masked = (key) => ({ [key]: "crm.people.email" });

  test.each([
    [{}, { "column.exclude.list": undefined }, EXPOSED],
    [{}, { "column.exclude.list": "${HIDDEN}" }, EXPOSED],
    [masked("column.mask.with.4.chars"), {}, EXPOSED],
    [masked("column.mask.with.4.chars"), masked("column.truncate.to.9.chars"), EXPOSED],
    [masked("column.truncate.to.2.chars"), masked("column.truncate.to.9.chars"), EXPOSED],
    [ALLOWED, { ...ALLOWED, "column.include.list": "crm.people.(id|name|ssn),crm.parcels..*" }, EXPOSED],
    [{}, { "topic.prefix": "q" }, ["link/destination"]],
    [{}, { "message.key.columns": "crm.parcels:code" }, ["link/key"]],
    [{}, { "table.include.list": "crm.people" }, ["link/stopped-table!"]],
    [{}, { "column.exclude.list": "crm.people.(ssn|email)" }, ["link/stopped-column!"]],
    [{}, { "decimal.handling.mode": "string" }, ["link/form!"]],
    [{}, { "skipped.operations": "d,t" }, ["link/form!"]],
    [{}, { "table.include.list": "crm.people,crm.parcels,crm.drafts" }, []],
    [{}, { "table.include.list": "crm\\.(parcels|people)", "max.batch.size": "9" }, []],
    [{ "column.exclude.list": "${HIDDEN}" }, { "column.exclude.list": "${HIDDEN}", "max.batch.size": "9" }, []],
    [{ "column.exclude.list": "crm.people.ssn,crm.people.emial" }, {}, []],
  ])("from %j to %j", async (before, after, expected) => expect(await edited(before, after)).toEqual(expected));

  test("may let a list grow with its table, and forget a column that goes", async () => {
    const grown = { ...ALLOWED, "column.include.list": `${ALLOWED["column.include.list"]},crm.people.nick` };
    expect(await edited(ALLOWED, grown, { [NEXT]: "ALTER TABLE people ADD nick TEXT" })).toEqual([]);
    expect(
      await edited({}, { "column.exclude.list": undefined }, { [NEXT]: "ALTER TABLE people DROP ssn" }),
    ).not.toContain(EXPOSED[0]);
  });

  test("is compared on tables that only its lists name", async () => {
    const other = { "table.include.list": "pay.cards", "column.exclude.list": "pay.cards.pan" };
    expect(await edited(other, { ...other, "column.exclude.list": undefined })).toEqual(EXPOSED);
    expect(await edited({ "table.include.list": "pay..*" }, { "table.include.list": "pay.c.*" })).toEqual([
      "link/uncompared!",
    ]);
  });

  test.each([
    ["is renamed", { [FEED]: connectorJson({}, "other") }, []],
    ["moves within its folder", { [FEED]: null, "cdc/other.json": connectorJson() }, []],
    [
      "is renamed, with another prefix",
      { [FEED]: connectorJson({ "topic.prefix": "q" }, "other") },
      ["link/destination"],
    ],
    [
      "gets a twin with no mask",
      { "cdc/twin.json": connectorJson({ "column.exclude.list": undefined }, "twin") },
      EXPOSED,
    ],
    ["gets a twin with the mask", { "cdc/twin.json": connectorJson({ "topic.prefix": "q" }, "twin") }, []],
    ["is deleted", { [FEED]: null }, ["link/stopped-table!"]],
    ["moves out of its folder", { [FEED]: null, "deploy/feed.json": connectorJson() }, ["link/moved-file"]],
  ])("%s", async (_, changes, expected) =>
    expect(await loudIn({ ...BASE, "cdc/sink.json": "{}" }, changes)).toEqual(expected),
  );

  test("that the config names must take the config along", async () => {
    const base = configured(`debezium: { connectors: [${FEED}] }`, { [FEED]: connectorJson() });
    const moved = { [FEED]: null, "cdc/b.json": connectorJson() };
    expect(await loudIn(base, moved)).toEqual(["link/moved-file"]);
    expect(await loudIn(base, { [FEED]: null })).toEqual(["link/moved-file"]);
    expect(await loudIn(base, { ...moved, [CONFIG]: base[CONFIG].replace(FEED, "cdc/b.json") })).toEqual([
      "config/changed!",
    ]);
  });
});

describe("a Search View", () => {
  const view = (columns = "id, name", name = "people_v1", rest = "") =>
    `CREATE SEARCH VIEW ${name} AS SELECT ${columns} FROM people${rest};\n`;
  const base = configured("polardb-search: { views: [views.sql] }", { "views.sql": view() });

  test.each([
    [view() + view("id, coupon", "deals_v1"), ["link/unworkable"]],
    [view("id"), ["link/stopped-column!"]],
    [view("id, name AS label"), ["link/form!"]],
    [view("id, name", "people_v1", " WHERE fee > 0"), ["link/form!"]],
    [view("id, name", "people_v1 (id, name, PRIMARY KEY (name))"), ["link/key"]],
    ["", ["link/stopped-table!"]],
    [view("id, name, email", "people_v2"), []],
    [`-- for search\n${view().toLowerCase()}`, []],
  ])("becomes %j", async (text, expected) => expect(await loudIn(base, { "views.sql": text })).toEqual(expected));

  test("may read a column that the same change adds", async () =>
    expect(
      await loudIn(base, {
        "views.sql": view() + view("id, nick", "nicks_v1"),
        [NEXT]: "ALTER TABLE people ADD nick TEXT",
      }),
    ).toEqual([]));
});

describe("a DM task", () => {
  const source = "source-id: main\n";
  const base = configured("tidb-dm: { tasks: [dm] }", { "dm/task.yaml": task(), "dm/source.yaml": source });
  const route = "routes:\n  r: { schema-pattern: crm, target-schema: other }";

  test.each([
    [{ "dm/task.yaml": task(["people"]) }, ["link/stopped-table!"]],
    [{ "dm/task.yaml": task(undefined, route, "route-rules: [r]") }, ["link/destination"]],
    [{ "dm/task.yaml": task(undefined, "syncers: { a: { batch: 9 } }") }, []],
    [
      { "dm/source.yaml": `${source}filters:\n  - { schema-pattern: crm, events: [delete], action: Ignore }` },
      ["link/form!"],
    ],
  ])("%j", async (changes, expected) => expect(await loudIn(base, changes)).toEqual(expected));
});

describe("accepting", () => {
  test("in JSON takes the entry that the comment prints, and mentions the owners", async () => {
    const project = branch({ ...BASE, [CONFIG]: `${BASE[CONFIG]}owners: { feed: "@acme/data" }` }, UNMASKED);
    const { status, output } = await project.run(["check", "--base", "main", "--format", "markdown"]);
    expect([status, output]).toMatchSnapshot();
    const [, path, entry] = /Add this to `(.*?)`.*?```yaml\n(.*?)reason:/s.exec(output);
    project.write({ [path]: `${entry}reason: legal has agreed\n` });
    expect(await project.json(["check", "--base", "main"])).toMatchObject({
      status: 0,
      findings: [{ accepted: { reason: "legal has agreed" } }],
    });
  });

  test("in YAML takes a comment, which is spent once it is merged", async () => {
    const yaml = (prefix, comment = "") => `${comment}connector.class: ${MYSQL}\nname: feed\ntopic.prefix: ${prefix}\n`;
    const accept = "# syncguard-accept link/destination: the readers have moved\n";
    const at = (text) => withConnectors({ "cdc/a.yaml": text });
    expect(await loudIn(at(yaml("p")), { "cdc/a.yaml": yaml("q", accept) })).toEqual([]);
    const report = await checkChange(at(yaml("q", accept)), { "cdc/a.yaml": yaml("r", accept) });
    expect([loud(report), report.findings[0].line]).toEqual([["link/destination"], 4]);
  });
});
