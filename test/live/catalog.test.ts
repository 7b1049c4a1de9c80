import { expect, test } from "vitest";
import { START, sequences } from "../support/ddl.js";
import { Project } from "../support/project.js";
import { comparable, connect } from "./mysql.js";

const SEED = Number(process.env.SEED ?? 20261225);
const SEQUENCES = 120;

test("after each statement that MySQL takes, the catalog is MySQL's", async () => {
  const mysql = await connect();
  const project = new Project();
  let compared = 0;
  for (const statements of sequences(SEED, SEQUENCES)) {
    await mysql.reset();
    await mysql.query(START);
    let history = START;
    for (const statement of statements) {
      if (!(await mysql.takes(statement))) continue;
      history += `\n${statement};`;
      const { tables } = await project.write({ "db/V1__all.sql": history }).json(["schema", "--migrations", "db"]);
      expect(comparable(tables), history).toEqual(await mysql.schema());
      compared++;
    }
  }
  console.log(`Compared the schema after ${compared} statements.`);
  expect(compared).toBeGreaterThan(SEQUENCES * 5);
});
