import { describe, expect, test } from "vitest";
import { Hosted } from "../support/runner.js";
import { TABLES } from "../support/store.js";

const BASE = { "db/V1__tables.sql": TABLES };
const NEW = "db/V2__change.sql";
const withSql = (sql) => Hosted.withPullRequest(BASE, { [NEW]: sql });
const named = (commands, name) => commands.filter((command) => command.name === name);

describe("3,000 findings in Chinese", () => {
  const tables = Array.from({ length: 3000 }, (_, index) => `订单明细历史归档表_${index}`);
  const sql = `CREATE TABLE 新表 (编号 INT);\n${tables.map((name) => `TRUNCATE ${name};\n`).join("")}`;

  test("stay within the limits, worst first, and say what is left out", async () => {
    const hosted = await withSql(sql);
    const { commands, summary, report } = await hosted.run();
    const [{ body }] = hosted.github.comments;
    expect(Buffer.byteLength(body)).toBeLessThan(65_536);
    expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20);
    expect(body).toMatch(/\*\*Truncate .*, and 2,999 more like it\*\* in \[V2__change.sql:2\]/);
    expect(body).toMatch(/Left out for size:\*\* 2,\d{3} statements.*job summary/);
    expect(body).toContain("PUT 订单明细历史归档表_0_v2");
    expect(named(commands, "error")).toHaveLength(10);
    expect(named(commands, "error").at(-1).message).toContain("2,990 more errors");
    expect(report.counts.disrupted).toBe(3000);
  });

  test("all reach the check run once, through server errors", async () => {
    const hosted = await withSql(sql);
    hosted.github.faults.push({ when: /PATCH/, status: 502, applied: true }, { when: /PATCH/, status: 502 });
    await hosted.run({ inputs: { "check-run": "sync", comment: "never" } });
    const [run] = hosted.github.checkRuns;
    expect(run).toMatchObject({ name: "sync", head_sha: hosted.github.pull.head.sha, conclusion: "failure" });
    expect([run.annotations.length, new Set(run.annotations.map((one) => one.start_line)).size]).toEqual([3001, 3001]);
  });
});
