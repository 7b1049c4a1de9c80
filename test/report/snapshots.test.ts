import { describe, expect, test } from "vitest";
import { shopProject } from "../support/project.js";
import { TABLES, task, VIEWS } from "../support/store.js";

const DECLARED = {
  history: TABLES + VIEWS,
  config: "polardb-search:\n  views: []\ntidb-dm:\n  tasks: [task.yaml]\n",
  files: { "task.yaml": task() },
};
const CHECK = ["check", "db/V2__change.sql"];

const REPORTS = {
  clean: [CHECK, "CREATE INDEX by_title ON books (title);", DECLARED],
  undeclared: [CHECK, "TRUNCATE authors;\nALTER TABLE books DROP COLUMN bin;", { history: TABLES }],
  paused: [CHECK, "ALTER TABLE books\n  ADD COLUMN isbn CHAR(13) UNIQUE,\n  DROP COLUMN bin;", DECLARED],
  unchecked: [CHECK, "ALTER TABLE books SHUFFLE;\nCALL tidy();", DECLARED],
  audit: [
    ["audit", "--since", "V1__history.sql"],
    `-- syncguard-accept search/drop-partition: rebuilt in OPS-7
ALTER TABLE loans DROP PARTITION p2024;
TRUNCATE stock;
CREATE SEARCH VIEW stock_v2 AS SELECT id, region FROM stock;
DROP SEARCH VIEW stock_v1;`,
    DECLARED,
  ],
};

describe.each(Object.entries(REPORTS))("the %s report", (name, [args, sql, setting]) => {
  test.each([
    ["markdown", "md"],
    ["text", "txt"],
    ["json", "json"],
  ])("as %s", async (format, extension) => {
    const { output } = await shopProject(sql, setting).run([...args, "--format", format]);
    await expect(output).toMatchFileSnapshot(`__snapshots__/${name}.${extension}`);
  });
});
