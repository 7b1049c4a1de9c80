import { describe, expect, test } from "vitest";
import { Diff } from "../../src/repo/diff.js";
import { reviewDiff } from "../../src/review/review.js";
import { LINK_RULES } from "../../src/rules/links.js";
import { checkChange, memoryTree } from "../support/memory.js";
import { branch, CONFIG } from "../support/project.js";
import { configured, connectorJson, HISTORY, LEAK, loud, loudIn, MYSQL, NEXT, task, withConnectors } from "./kit.js";

const FEED = "cdc/feed.json";
const BASE = withConnectors({ [FEED]: connectorJson() });
const UNMASKED = { [FEED]: connectorJson({ "column.exclude.list": undefined }) };
const EXPOSED = [LINK_RULES.exposed.id];
const ALLOWED = { "column.exclude.list": undefined, "column.include.list": "crm.people.(id|name),crm.parcels..*" };
const twin = (settings) => ({ "cdc/twin.json": connectorJson(settings, "twin") });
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

  test("may give a table that the same change creates its key, or leave it out", async () => {
    const all = { "table.include.list": undefined };
    const created = { [NEXT]: "CREATE TABLE boxes (id INT PRIMARY KEY, code INT NOT NULL)" };
    const keyed = { ...all, "message.key.columns": "crm.boxes:code" };
    expect(await edited(all, keyed, created)).toEqual([]);
    expect(await edited(all, { ...all, "table.exclude.list": "crm.boxes" }, created)).toEqual([]);
    expect(await edited(all, keyed, { [NEXT]: created[NEXT].replace("TABLE", "TABLE IF NOT EXISTS") })).toEqual([]);
  });

  test("does not take a table that is created again for a new one", async () => {
    const again = { [NEXT]: "DROP TABLE parcels; CREATE TABLE parcels (id INT PRIMARY KEY, code INT NOT NULL)" };
    expect(await edited({}, { "message.key.columns": "crm.parcels:code" }, again)).toContain("link/key");
  });

  test("cannot let a column out under a new name", async () => {
    const grown = { ...ALLOWED, "column.include.list": `${ALLOWED["column.include.list"]},crm.people.tax_id` };
    expect(await edited(ALLOWED, grown, LEAK)).toContain("debezium/exposed-column");
  });

  test("warns when it loses a pattern for tables that no migration shows", async () => {
    const both = { "table.include.list": "crm.people,pay\\..*", "column.exclude.list": "crm.people.ssn" };
    const hiding = { ...both, "column.exclude.list": "crm.people.ssn,pay\\..*\\.pan" };
    expect(await edited(hiding, both)).toEqual(["link/uncompared!"]);
  });

  test("that copies no known table warns, also beside one that does", async () => {
    const pay = (prefix) => connectorJson({ "table.include.list": "pay..*", "topic.prefix": prefix }, "pay");
    const changes = { "cdc/pay.json": pay("b"), [FEED]: connectorJson({ "max.batch.size": "9" }) };
    expect(await loudIn({ ...BASE, "cdc/pay.json": pay("a") }, changes)).toEqual(["link/uncompared!"]);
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
    [
      "gets a twin that only truncates",
      twin({ "column.exclude.list": undefined, "column.truncate.to.99.chars": "crm.people.ssn" }),
      EXPOSED,
    ],
    ["gets a twin that may have no mask", twin({ "column.exclude.list": "${HIDDEN}" }), EXPOSED],
    [
      "loses its mask and its place in the config",
      { ...UNMASKED, [CONFIG]: configured("")[CONFIG] },
      [...EXPOSED, "config/changed!"],
    ],
    [
      "has a neighbour deleted, whose name is used elsewhere",
      { "cdc/sink.json": null, "docs/sink.json": connectorJson() },
      [],
    ],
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

describe("a mistake in the links", () => {
  const touched = { [FEED]: connectorJson({ "max.batch.size": "9" }) };
  const broken = { "cdc/b.json": connectorJson().slice(0, -1) };
  const deadPath = { [CONFIG]: BASE[CONFIG].replace("[cdc]", "[cdc, gone]") };

  test.each([broken, deadPath])("fails only the change that makes it, and migrations: %#", async (mistake) => {
    expect(await loudIn({ ...BASE, ...mistake }, touched)).toEqual([]);
    await expect(loudIn(BASE, mistake)).rejects.toThrow();
    await expect(loudIn({ ...BASE, ...mistake }, LEAK)).rejects.toThrow();
  });
});

test.each(["debezium: { connectors: [fix.sql] }", "polardb-search: { views: [fix.sql] }"])(
  "a change cannot hide a script with %s",
  async (config) => {
    const base = { "db/migrations/V1__init.sql": HISTORY["db/V1__init.sql"] };
    const { statements } = await checkChange(base, { [CONFIG]: config, "fix.sql": "DROP TABLE people" });
    expect(statements).toContainEqual(expect.objectContaining({ sql: "DROP TABLE people", class: "disrupted" }));
  },
);

test("a change to a submodule with links warns", async () => {
  const diff = new Diff(memoryTree(BASE), [{ path: "cdc", before: null, isOpaque: true }]);
  const { notices } = await reviewDiff(diff, {});
  expect(notices).toMatchObject([{ rule: "link/uncompared", file: "cdc" }]);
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

  const far = ` WHERE id IN (${"1, ".repeat(600)}`;

  test.each([
    [view("id, SHA2(ssn, 256) AS ssn"), view("id, ssn"), ["link/form!"]],
    [view("id, LEFT(ssn, 2) AS ssn"), view("id, LEFT(ssn, 9) AS ssn"), ["link/form!"]],
    [view("id, LEFT(ssn, 2) AS ssn"), view("id, left( ssn,2 ) as ssn"), []],
    [view("id", "people_v1", " WHERE name = 'a'"), view("id", "people_v1", " WHERE name = 'A'"), ["link/form!"]],
    [view("id", "people_v1", `${far} 2)`), view("id", "people_v1", `${far} 3)`), ["link/form!"]],
  ])("is compared by its expressions: %#", async (before, after, expected) =>
    expect(await loudIn({ ...base, "views.sql": before }, { "views.sql": after })).toEqual(expected),
  );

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

  test("is compared by the text of its row filters", async () => {
    const filtered = (name, expression) => ({
      "dm/task.yaml": task(
        undefined,
        `expression-filter:\n  ${name}: { schema: crm, table: people, insert-value-expr: "${expression}" }`,
        `expression-filters: [${name}]`,
      ),
    });
    const before = { ...base, ...filtered("a", "fee > 9") };
    expect(await loudIn(before, filtered("a", "fee > 0"))).toEqual(["link/form!"]);
    expect(await loudIn(before, filtered("b", "fee > 9"))).toEqual([]);
  });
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
    const moved = { "cdc/a.yaml": null, "cdc/b.yaml": yaml("r", accept) };
    expect(await loudIn(at(yaml("q", accept)), moved)).toEqual(["link/destination"]);
  });
});
