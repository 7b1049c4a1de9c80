import { expect, test } from "vitest";
import { applyInTurn } from "../../src/schema/in-turn.js";
import { emptyTable } from "../../src/schema/table.js";
import { readStatements } from "../../src/sql/reader.js";
import { Source } from "../../src/sql/source.js";
import { clauses } from "../support/ddl.js";
import { review } from "../support/project.js";

const UNCUT = Number.POSITIVE_INFINITY;

function turnsOf(list, shortRun) {
  const [{ node, tokens }] = readStatements(new Source("", `ALTER TABLE t ${list.join(", ")}`));
  const context = { qualify: (name) => name, databaseDefaults: {} };
  return applyInTurn(emptyTable({ name: "t" }, "created"), node.clauses, tokens, context, shortRun);
}

/** Without the tables, which a cut run holds only in part. */
const outcomeOf = ({ conflicts, changes }) => ({
  conflicts: conflicts.map(({ problem, what, name }) => `${what} ${name} ${problem}`),
  changes: changes
    .map(({ table, to, after, ...rest }) => JSON.stringify(rest.kind === "drop-index" ? rest : { ...rest, after }))
    .sort(),
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])("cutting a run of clauses up changes no clause's outcome (seed %i)", (seed) => {
  const runnable = [];
  for (const clause of clauses(seed, 150)) {
    const whole = turnsOf([...runnable, clause], UNCUT).at(-1);
    expect(outcomeOf(turnsOf([...runnable, clause], 1).at(-1)), clause).toEqual(outcomeOf(whole));
    if (whole.conflicts.length === 0) runnable.push(clause);
  }
  expect(runnable.length).toBeGreaterThan(20);
});

test("a foreign key's own index goes once another can serve, however far off the clause that names it", () => {
  const list = ["ADD a INT", "ADD b INT", "ADD KEY k (a, b)", "ADD CONSTRAINT f FOREIGN KEY (b) REFERENCES p (id)"];
  const last = turnsOf([...list, "DROP a", "RENAME INDEX f TO g"], 1).at(-1);
  expect(outcomeOf(last).conflicts).toEqual(["index f missing"]);
});

test("DM's limits are found among 5,000 clauses as they are among a few", async () => {
  const history = `CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT, c INT, d INT AS (c + 1), e INT, f INT,
    KEY ab (a, b), CONSTRAINT owner FOREIGN KEY (f) REFERENCES p (id));`;
  const cases = [
    "RENAME COLUMN b TO z",
    "DROP a",
    "RENAME COLUMN c TO y",
    "DROP CONSTRAINT owner",
    "ADD e TEXT",
    "DROP e",
  ];
  const troubles = async (padding) => {
    const padded = cases.flatMap((clause, at) => [
      clause,
      ...Array.from({ length: padding }, (_, n) => `ADD n${at}_${n} INT`),
    ]);
    const { findings } = await review(`ALTER TABLE t ${padded.join(",\n")}`, { history, config: "targets: [tidb-dm]" });
    return findings.filter((finding) => finding.level !== "none").map(({ rule, remedy }) => [rule, remedy]);
  };
  const few = await troubles(0);
  expect(few.map(([rule]) => rule)).toEqual([
    "dm/drop-column",
    "dm/rename-column",
    "dm/drop-constraint",
    "dm/clause-order",
  ]);
  expect(await troubles(833)).toEqual(few);
});
