import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CONFIG, noticeRules, Project, reviewBranch } from "../support/project.js";

const CREATE = "CREATE TABLE t (a INT);\n";
const add = (column) => `ALTER TABLE t ADD COLUMN ${column} INT;\n`;
const DROP = "DROP TABLE t;\n";

async function columns(files, ...flags) {
  const { tables } = await new Project(files).json(["schema", ...flags]);
  return tables.t?.columns.map(({ name }) => name).join("");
}

const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

describe("each tool's files run in its order", () => {
  test.each([
    [
      "Flyway",
      {
        "V1__a.sql": CREATE,
        "V1.9__b.sql": add("b"),
        "sub/V1_10__c.sql": add("c"),
        "R__d.sql": add("d"),
        "U1__a.sql": DROP,
        "V2_wrong.sql": DROP,
      },
    ],
    [
      "Flyway's baseline",
      { "B5__a.sql": CREATE + add("b"), "V6__c.sql": add("c"), "V10__d.sql": add("d"), "B7__all.sql": DROP },
    ],
    [
      "golang-migrate",
      {
        "1_a.up.sql": CREATE,
        "1_a.down.sql": DROP,
        "9_b.up.sql": add("b"),
        "10_c.up.sql": add("c") + add("d"),
        "old/2_x.up.sql": DROP,
      },
    ],
    [
      "Pop",
      {
        "20200101000000000001_a.up.sql": CREATE,
        "20200101000000000002_b.up.sql": DROP,
        "20200101000000000002_b.mysql.up.sql": add("b"),
        "20200101000000000003_c.postgres.up.sql": DROP,
        "20200101000000000003_c.autocommit.up.sql": add("c"),
        "20200101000000000004_d.mysql.autocommit.up.sql": add("d"),
      },
    ],
    [
      "goose",
      {
        "1_a.sql": `-- +goose Up\n${CREATE}-- +goose Down\n${DROP}`,
        "2_b.sql": `-- +goose up\r\n-- +goose StatementBegin\r\n${add("b")}-- +goose StatementEnd\r\n${add("c")}${add("d")}-- +goose down\r\n${DROP}`,
      },
    ],
    [
      "dbmate",
      {
        "1_a.sql": `-- migrate:up transaction:false\n${CREATE}${add("b")}${add("c")}${add("d")}-- migrate:down\n${DROP}`,
      },
    ],
    [
      "sql-migrate",
      {
        "1-a.sql": `-- +migrate Down\n${DROP}-- +migrate Up notransaction\n${CREATE}${add("b")}${add("c")}${add("d")}`,
      },
    ],
    [
      "Prisma",
      {
        "0_a/migration.sql": CREATE,
        "10_b/migration.sql": add("b"),
        "9_c/migration.sql": add("c") + add("d"),
        "9_c/down.sql": DROP,
        "migration_lock.toml": "",
      },
    ],
    [
      "Drizzle",
      {
        "0000_a.sql": CREATE,
        "0001_d.sql": add("d"),
        "0001_z.sql": `${add("b").trim()}--> statement-breakpoint\n${add("c")}`,
        "meta/_journal.json": JSON.stringify({ entries: [{ tag: "0000_a" }, { tag: "0001_z" }, { tag: "0001_d" }] }),
        "meta/0000_snapshot.json": "{}",
      },
    ],
    [
      "Drizzle, with a folder for each migration",
      {
        "0_a/migration.sql": CREATE,
        "0_a/snapshot.json": "{}",
        "1_b/migration.sql": `${add("b").trim()}--> statement-breakpoint\n${add("c")}${add("d")}`,
      },
    ],
    [
      "Alembic, whatever its comments say",
      Object.fromEntries(
        [
          ["z", "None  # once 'x'", CREATE],
          ["y", "'z'  # once 'x'", add("b")],
          ["x", "'y'", add("c") + add("d")],
        ].map(([name, parent, sql]) => [
          `${name}.py`,
          `from alembic import op\nrevision = '${name}'\ndown_revision = ${parent}\ndef upgrade():\n    op.execute(${JSON.stringify(sql)})\n`,
        ]),
      ),
    ],
    ["Atlas", { "1_a.sql": CREATE, "20_b.sql": add("b"), "3_c.sql": add("c") + add("d"), "atlas.sum": "" }],
    [
      "Liquibase",
      {
        "all.sql": `--liquibase formatted sql\n--changeset x:1\nCREATE TABLE t (a INT)\n--rollback DROP TABLE t;\n--changeset x:2 dbms:postgresql\n${DROP}--changeset x:3 dbms:h2,mysql endDelimiter:/\n--comment: two\nALTER TABLE t ADD b INT\n/\nALTER TABLE t ADD c INT\n/\n--changeset x:4\n${add("d")}`,
      },
    ],
    [
      "a Liquibase changelog",
      {
        "changelog-master.xml":
          '<databaseChangeLog><include file="z.sql"/><include file="more/changelog.yaml"/><includeAll path="last/"/></databaseChangeLog>',
        "more/changelog.yaml": "databaseChangeLog:\n  - include:\n      file: y.sql\n",
        "z.sql": CREATE,
        "more/y.sql": add("b"),
        "last/1.sql": add("c"),
        "last/2.sql": add("d"),
      },
    ],
    [
      "numbered files",
      {
        "schema.sql": CREATE,
        "2_b.sql": add("b"),
        "2_b_rollback.sql": DROP,
        "2.1_c.sql": add("c"),
        "10_shut_down.SQL": add("d"),
        "sqlite/3.sql": DROP,
      },
    ],
    [
      "version folders",
      {
        "v1.9/1.sql": CREATE,
        "v1.9/2.sql": add("b"),
        "v1.10/1.sql": add("c"),
        "v2.0/up.sql": add("d"),
        "v2.0/down.sql": DROP,
      },
    ],
  ])("%s", async (_tool, files) => expect(await columns(within("db/migrations", files))).toBe("abcd"));
});

test("where the tool is known, another tool's marker is a comment", async () => {
  expect(await columns({ "db/V1__a.sql": `-- +goose Up\n${CREATE}-- +goose Down\n${add("b")}` })).toBe("ab");
});

test("a baseline comes first", async () => {
  const config = "migrations:\n  - { path: db, baseline: db/dump.sql }\n";
  expect(
    await columns({ [CONFIG]: config, "db/dump.sql": `DROP TABLE IF EXISTS t;${CREATE}`, "db/1.sql": add("b") }),
  ).toBe("ab");
});

describe("finding histories", () => {
  const services = { "services/a/migrations/1_x.sql": CREATE, "services/b/migrations/1_x.sql": CREATE };
  const historiesOf = async (files, ...flags) => (await new Project(files).json(["audit", ...flags])).histories;

  test("by convention, without dependencies, tests or other dialects", async () => {
    const others = {
      "node_modules/p/migrations/1.sql": DROP,
      "test/migrations/1.sql": DROP,
      "db/postgres/migrations/1.sql": DROP,
    };
    expect(await historiesOf({ ...services, ...others })).toEqual(["services/a/migrations", "services/b/migrations"]);
  });

  test.each(["services/*/migrations", "services/**/*.sql", "./services/"])(
    "%s names one for each service",
    async (path) => {
      expect(await historiesOf(services, "--migrations", path)).toHaveLength(2);
    },
  );

  test("a glob over one history's files keeps them together", async () => {
    expect(await columns({ "db/2024/1.sql": CREATE, "db/2025/1.sql": add("b") }, "--migrations", "db/**/*.sql")).toBe(
      "ab",
    );
  });

  test.each([
    [[], /No migrations were found/],
    [["--migrations", "db/*.sql"], /db\/\*\.sql matches no migration/],
    [["--migrations", "docs"], /docs matches no migration/],
  ])("finding none is an error: %j", async (flags, message) => {
    expect(await new Project({ "docs/a.md": "" }).run(["audit", ...flags])).toMatchObject({
      status: 2,
      complaint: expect.stringMatching(message),
    });
  });

  test("a link out of the repository is not followed", async () => {
    const outside = new Project({ "secret.sql": "TRUNCATE secret_table" });
    const project = new Project({ "db/V1__a.sql": CREATE });
    symlinkSync(join(outside.root, "secret.sql"), join(project.root, "db/V2__b.sql"));
    const report = await project.json(["audit"]);
    expect(report.findings.at(-1)).toMatchObject({ rule: "migration/file", level: "error" });
    expect(JSON.stringify(report)).not.toContain("secret_table");
  });
});

describe("what a change adds to a history", () => {
  const base = { "db/migrations/V1__a.sql": CREATE };

  test.each([
    ["V2__Backfill.java", ""],
    ["20240101_x.go", ""],
    ["20240101_x.rb", ""],
    ["0002_x.py", ""],
    ["2024_01_01_x.php", ""],
    ["1700000000-x.js", ""],
    ["1700000000-x.ts", ""],
    ["V2__x.sql.j2", ""],
  ])("%s is never passed in silence", async (name, text) => {
    const { status, findings } = await reviewBranch(base, { [`db/migrations/${name}`]: text });
    expect([status, findings.map(({ rule }) => rule)]).toEqual([1, ["migration/code"]]);
  });

  test("nor is a Java migration in Flyway's other source tree", async () => {
    const { findings } = await reviewBranch(
      { "src/main/resources/db/migration/V1__a.sql": CREATE },
      { "src/main/java/db/migration/V2__B.java": "" },
    );
    expect(findings).toMatchObject([{ rule: "migration/code" }]);
  });

  test.each(["README.md", "atlas.sum", "meta/0001_snapshot.json", "V1__a.sql.conf", "embed.go", "__init__.py"])(
    "%s is no migration",
    async (name) => {
      expect(await reviewBranch(base, { [`db/migrations/${name}`]: "x" })).toMatchObject({
        status: 0,
        statements: [],
        notices: [],
      });
    },
  );

  test("a name that the tool ignores gets a warning", async () => {
    expect(noticeRules(await reviewBranch(base, { "db/migrations/V2_a.sql": DROP }))).toEqual(["migration/ignored"]);
  });

  test.each([
    [base, { "db/migrations/U1__a.sql": DROP }],
    [
      { "migrations/1_a.up.sql": CREATE },
      { "migrations/2_b.up.sql": add("b"), "migrations/2_b.down.sql": "TRUNCATE t; DROP TABLE t" },
    ],
    [{ "migrations/1_a.sql": CREATE }, { "migrations/2_b.sql": `-- +goose Up\n${add("b")}-- +goose Down\n${DROP}` }],
    [
      { "migrations/1.sql": CREATE },
      {
        "migrations/2.sql": `--liquibase formatted sql\n--changeset x:1\n${add("b")}--rollback DROP TABLE\n--rollback t;\n`,
      },
    ],
  ])("a harmful down step gets one note, and never blocks: %#", async (before, after) => {
    const report = await reviewBranch(before, after);
    expect([report.status, noticeRules(report)]).toEqual([0, ["migration/down"]]);
  });

  test("a down step that only takes back a new table gets none", async () => {
    const after = { "migrations/2_b.up.sql": "CREATE TABLE u (a INT)", "migrations/2_b.down.sql": "DROP TABLE u" };
    expect((await reviewBranch({ "migrations/1_a.up.sql": CREATE }, after)).notices).toEqual([]);
  });
});
