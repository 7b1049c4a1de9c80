import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { branch, CONFIG, Project, repository } from "../support/project.js";
import { Hosted } from "../support/runner.js";
import { configured, connectorJson, HISTORY, LEAK, loud, loudIn, NEXT, task } from "./kit.js";

const APP = configured("");
const HARMLESS = { [NEXT]: "TRUNCATE drafts" };

describe("--links", () => {
  const check = (project, ...paths) =>
    project.json(["check", "--base", "main", ...paths.flatMap((path) => ["--links", path])]);

  test("takes untracked files of any target as the base's", async () => {
    const project = branch(APP, HARMLESS).write({
      "infra/feed.json": connectorJson(),
      "infra/task.yaml": task(),
      "infra/views.sql": "CREATE SEARCH VIEW people_v1 AS SELECT id FROM people",
      "infra/setup.sql": "DROP TABLE people",
    });
    const report = await check(project, "infra");
    expect([loud(report), report.links.map(({ link }) => link)]).toEqual([[], ["people_v1", "copy/main", "feed"]]);
  });

  test("reads outside the repository", async () => {
    const { root } = new Project({ "feed.json": connectorJson() });
    expect(loud(await check(branch(APP, LEAK), root))).toEqual(["debezium/exposed-column"]);
  });

  test("takes a tracked file as part of the change", async () => {
    const changes = { "infra/feed.json": connectorJson({ "table.include.list": "crm.parcels" }), ...LEAK };
    expect(await loudIn({ ...APP, "infra/feed.json": connectorJson() }, changes, { links: ["infra"] })).toEqual([
      "debezium/exposed-column",
      "link/stopped-table!",
    ]);
  });

  test("fails on a path with no sync, and warns of one that `targets` leaves out", async () => {
    await expect(loudIn({ ...APP, "out/a.yaml": "" }, HARMLESS, { links: ["out"] })).rejects.toThrow(
      "out leads to no file that holds a sync",
    );
    const base = configured("targets: [tidb-dm]", { "a.json": connectorJson() });
    expect(await loudIn(base, HARMLESS, { links: ["a.json"] })).toEqual(["link/untargeted!"]);
  });
});

describe("the example workflows", () => {
  /** Puts the other repository where the workflow does, and gives the Action's inputs. */
  function follow(name, workspace, other, temp = "") {
    const { steps } = parse(readFileSync(`examples/workflows/${name}.yml`, "utf8")).jobs.syncguard;
    const { path } = steps.find((step) => step.with?.repository).with;
    workspace.git("clone", "--quiet", other.root, path);
    const inputs = Object.entries(steps.at(-1).with ?? {});
    return Object.fromEntries(
      inputs.map(([key, value]) => [key, String(value).replaceAll("${{ runner.temp }}", temp)]),
    );
  }

  test("the application's is checked against syncs that it checks out and renders", async () => {
    const hosted = await Hosted.withPullRequest(APP, { [NEXT]: `${LEAK[NEXT]}; TRUNCATE drafts` });
    const workspace = hosted.checkout("refs/pull/7/merge", true);
    const temp = new Project({ "syncs.yaml": task() });
    const inputs = follow("application", workspace, repository({ "connectors/feed.json": connectorJson() }), temp.root);
    const { report } = await hosted.run({ workspace, inputs });
    expect(loud({ ...report, findings: report.statements.flatMap(({ findings }) => findings) })).toEqual([
      "debezium/exposed-column",
    ]);
    expect(report.links.map(({ link }) => link)).toEqual(["copy/main", "feed"]);
  });

  test("the syncs' is checked against the application's schema", async () => {
    const config = "migrations: [{ path: application/db, database: crm }]\ndebezium: { connectors: [connectors] }";
    const hosted = await Hosted.withPullRequest(
      { [CONFIG]: config, "connectors/feed.json": connectorJson({ "column.exclude.list": ".*\\.ssn" }) },
      { "connectors/feed.json": connectorJson({ "column.exclude.list": undefined }) },
    );
    const workspace = hosted.checkout("refs/pull/7/merge", true);
    const { status, commands } = await hosted.run({
      workspace,
      inputs: follow("syncs", workspace, repository(HISTORY)),
    });
    expect([status, commands[0].file]).toEqual([1, "connectors/feed.json"]);
    expect(hosted.github.comments[0].body).toContain("people.ssn");
  });
});

describe("a monorepo", () => {
  const USERS = "CREATE TABLE users (id INT PRIMARY KEY, name TEXT)";
  const services = (links) => ({
    "pay/db/V1__init.sql": USERS,
    "auth/db/V1__init.sql": USERS,
    "syncs/feed.json": connectorJson({ "table.include.list": undefined, "column.exclude.list": undefined }, "pay-feed"),
    "syncs/task.yaml": "name: pay-copy\nmysql-instances: [{ source-id: main }]",
    "syncs/views.sql": "CREATE SEARCH VIEW pay_v1 AS SELECT id, name FROM users",
    [CONFIG]: `migrations:\n  - { path: pay/db, database: pay }\n  - { path: auth/db, database: auth, links: ${links} }
debezium: { connectors: syncs }\ntidb-dm: { tasks: syncs }\npolardb-search: { views: syncs }`,
  });
  const REKEY = "ALTER TABLE users DROP PRIMARY KEY";

  test.each([
    ["[]", []],
    ["[pay-feed]", ["debezium/key"]],
    ["[pay-copy]", ["dm/drop-primary-key"]],
    ["['*_v1']", ["search/primary-key"]],
    ["[pay-fed]", ["link/unknown-name!"]],
  ])("a history with the links %s", async (links, expected) =>
    expect(await loudIn(services(links), { "auth/db/V2__a.sql": REKEY })).toEqual(expected),
  );

  test.each([
    ["ship/db/migrations/V1__a.sql", "TRUNCATE pay.users", ["link/outside-migration!"]],
    [
      "ship/db/migrate/1_a.rb",
      'class A < ActiveRecord::Migration[7.0]\n def up\n execute "TRUNCATE pay.users"\n end\nend',
      ["link/outside-migration!"],
    ],
    ["ship/db/migrations/V1__a.sql", "CREATE TABLE boxes (id INT PRIMARY KEY); TRUNCATE boxes", []],
  ])("%s outside the histories: %s", async (path, text, expected) =>
    expect(await loudIn(services("[]"), { [path]: text })).toEqual(expected),
  );
});
