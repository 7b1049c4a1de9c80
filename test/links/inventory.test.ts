import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { CONFIG, Project } from "../support/project.js";
import { configured, connectorJson, HISTORY, MYSQL, task } from "./kit.js";

const TERRAFORM = `config = { "connector.class" = "${MYSQL}" }`;
const project = () =>
  new Project(
    configured("debezium: { connectors: [cdc] }\ntidb-dm: { tasks: [task.yaml] }\nowners: { feed: '@acme/data' }", {
      "cdc/feed.json": connectorJson({ "column.mask.hash.MD5.with.salt.hunter2": "crm.people.email,crm.people.nmae" }),
      "cdc/main.tf": TERRAFORM,
      "task.yaml": task(["parcels"]),
      "db/V2__view.sql": 'CREATE SEARCH VIEW `people"] x` AS SELECT id, name FROM people',
    }),
  );

test.each(["text", "markdown", "json"])("links as %s", async (format) => {
  const { status, output } = await project().run(["links", "--format", format]);
  expect([status, output.includes("hunter2")]).toEqual([0, false]);
  expect(output).toMatchSnapshot();
});

test("links needs no migration", async () =>
  expect(await new Project({ "a.json": connectorJson() }).json(["links", "--links", "a.json"])).toMatchObject({
    links: [{ link: "feed", tables: [], unread: [] }],
  }));

test.each([
  ["feed", "feed"],
  ["copy", "copy/main"],
])("explain takes the name %s", async (name, link) =>
  expect(await project().json(["explain", name])).toMatchObject({ matches: [], links: [{ link }] }),
);

test("init adopts the links that reach the history, and says what it left out", async () => {
  const fresh = new Project({
    ...HISTORY,
    "deploy/feed.json": connectorJson(),
    "deploy/other.json": connectorJson({ "table.include.list": "pay.cards" }, "other"),
    "deploy/main.tf": TERRAFORM,
    "deploy/task.yaml": task(["cards"]),
  });
  const { output } = await fresh.run(["init", "--database", "crm"]);
  const { migrations: _, ...config } = parse(readFileSync(`${fresh.root}/${CONFIG}`, "utf8"));
  expect(config).toEqual({ targets: ["debezium"], debezium: { connectors: ["deploy/feed.json"] } });
  expect(
    /Left out\n(.*?)\n\n/s
      .exec(output)[1]
      .match(/deploy\/[\w.]+(?=:)/g)
      .sort(),
  ).toEqual(["deploy/main.tf", "deploy/other.json", "deploy/task.yaml"]);
});
