import { describe, expect, test } from "vitest";
import { noticeRules, Project } from "../support/project.js";
import { TABLES } from "../support/store.js";

const FILES = {
  "db/V1__tables.sql": TABLES,
  "db/V2__wide.sql": "ALTER TABLE books MODIFY pages BIGINT",
  "db/V3__again.sql": "ALTER TABLE books MODIFY pages BIGINT",
};
const classesOf = ({ statements }) => statements.map((statement) => statement.class);

test.each([
  [[], /Give a command/],
  [["chek"], /chek is not a command/],
  [["check"], /either files or --base/],
  [["check", "db"], /this is a folder/],
  [["check", "db/V9__gone.sql"], /no such file/],
  [["check", "--base", ""], /--base is empty/],
  [["check", "--base", "main"], /git rev-parse failed/],
  [["audit", "db"], /--migrations/],
  [["audit", "--format", "xml"], /text, markdown, json/],
  [["audit", "--fail-on", "none,skipped"], /"none" cannot go/],
  [["rules", "search/nope"], /no rule search\/nope/],
])("%j is wrong usage", async (args, message) => {
  expect(await new Project(FILES).run(args)).toMatchObject({ status: 2, complaint: expect.stringMatching(message) });
});

describe("check", () => {
  test("takes the migrations before a file as its history", async () => {
    const project = new Project(FILES);
    expect(classesOf(await project.json(["check", "db/V2__wide.sql"]))).toEqual(["type-dependent"]);
    expect(classesOf(await project.json(["check", "V3__again.sql"], { folder: "db" }))).toEqual(["normal"]);
  });

  test("runs files in their tool's order", async () => {
    expect(classesOf(await new Project(FILES).json(["check", "db/V3__again.sql", "db/V2__wide.sql"]))).toEqual([
      "type-dependent",
      "normal",
    ]);
  });

  test("runs a file from elsewhere after the only history", async () => {
    const project = new Project({ ...FILES, "draft.sql": FILES["db/V2__wide.sql"] });
    expect(classesOf(await project.json(["check", "draft.sql"]))).toEqual(["normal"]);
  });

  test("says when it cannot tell which history that is", async () => {
    const project = new Project({ ...FILES, "other/V1__x.sql": "" });
    expect(noticeRules(await project.json(["check", "-"], { stdin: "TRUNCATE books" }))).toEqual([
      "migration/no-history",
    ]);
  });
});

test("schema prints the tables, and names what it could not read", async () => {
  const { output, complaint } = await new Project({ ...FILES, "db/V4__odd.sql": "\nFROB" }).run(["schema"]);
  expect(JSON.parse(output).tables.books.columns[3]).toEqual({ name: "pages", type: "bigint", nullable: true });
  expect(complaint).toContain("db/V4__odd.sql:2");
});

test("rules explains one rule", async () => {
  expect((await new Project().run(["rules", "search/truncate"])).output).toMatch(
    /Class: disrupted, documented\n.*Source: https:/s,
  );
});
