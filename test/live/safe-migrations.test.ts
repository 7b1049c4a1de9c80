import { expect, test } from "vitest";
import { connector } from "../rules/examples/debezium.js";
import { review } from "../support/project.js";
import { TABLES, task, VIEWS } from "../support/store.js";
import { connect } from "./mysql.js";

const ROWS = `INSERT INTO books VALUES (1, 1, '12', 3, 4, 'audio', 1, 'a', 1); INSERT INTO loans VALUES (1, 2024, 1), (2, 2025, 1)`;
const { files, config } = connector();
const SETTING = {
  history: TABLES + VIEWS,
  config: `${config}polardb-search: { views: [] }\ntidb-dm: { tasks: [task.yaml] }`,
  files: { ...files, "task.yaml": task() },
};

test.each([
  "ALTER TABLE books RENAME COLUMN title TO `order`",
  "ALTER TABLE books CHANGE format medium ENUM('paper', 'audio', 'file') NOT NULL DEFAULT 'paper'",
  "ALTER TABLE books MODIFY pages VARCHAR(20) NOT NULL DEFAULT 'it''s'",
  "ALTER TABLE books CHANGE pages leaves INT DEFAULT -1",
  "ALTER TABLE books CHANGE title name VARCHAR(100) COLLATE utf8mb4_bin DEFAULT (UUID())",
  "RENAME TABLE books TO volumes",
  "TRUNCATE books",
  "ALTER TABLE loans DROP PARTITION p2024",
  "ALTER TABLE loans TRUNCATE PARTITION p2024, p2025",
])("the safe migration for %s runs, leaves the same rows, and starts unblocked", async (sql) => {
  const { query, reset } = await connect();
  const rowsAfter = async (migration) => {
    await reset();
    await query(`${TABLES} ${ROWS}; ${migration}`);
    const rows = await query(`SELECT * FROM loans; SELECT * FROM ${sql.includes("volumes") ? "volumes" : "books"}`);
    return JSON.parse(JSON.stringify(rows).replaceAll("_new", ""));
  };
  const { safeMigration } = (await review(sql, SETTING)).findings.find(({ level }) => level === "error");
  expect(await rowsAfter(safeMigration.map((step) => step.sql).join("\n"))).toEqual(await rowsAfter(sql));
  expect((await review(safeMigration[0].sql, SETTING)).status).toBe(0);
});
