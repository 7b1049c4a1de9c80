import fc from "fast-check";
import { expect, test } from "vitest";
import { Project } from "../support/project.js";
import { differences, partsOf, tellingFindings, twinOf } from "../support/sent.js";
import { FRAMEWORKS, runIn } from "./frameworks/index.js";
import { comparable, connect } from "./mysql.js";

const SEED = Number(process.env.SEED ?? 20261227);

/**
 * One table for each type and each change. The first migration creates them all, and the second changes them. In a
 * text, `T` is the table, and `A` and `B` are the old and the new definition of the column `c`.
 */
function generate({ types, modifiers, changes, create, plain }) {
  const pick = (list, count, salt) => fc.sample(fc.constantFrom(...list), { seed: SEED + salt, numRuns: count });
  const column = (type, modifier) => modifier.replace("_", () => type);
  const retypes = changes.filter((change) => /\bB\b/.test(change));
  const [others, olds, news, picked] = [types, modifiers, modifiers, retypes].map((list, salt) =>
    pick(list, types.length, salt),
  );
  const scenarios = [
    ...types.map((type, n) => ({ old: column(type, olds[n]), fresh: column(others[n], news[n]), change: picked[n] })),
    ...changes.map((change) => ({ old: plain[0], fresh: plain[1], change })),
  ];
  const fill = (text, { old, fresh }, n) =>
    text.replace(/(?<![A-Za-z])[TAB](?![A-Za-z])/g, (mark) => ({ T: `t${n}`, A: old, B: fresh })[mark]);
  return [scenarios.map((one, n) => fill(create, one, n)), scenarios.map((one, n) => fill(one.change, one, n))];
}

test.each(FRAMEWORKS)("$name sends what its reader says", async (framework) => {
  const mysql = await connect();
  const files = { ".github/syncguard.yml": "targets: [polardb-search, tidb-dm]\n", ...(await framework.project?.()) };
  const twins = { ...files };
  const record = { project: { ...files }, migrations: [] };
  const project = new Project(files);
  for (const [index, lines] of generate(framework).entries()) {
    const [path, text] = framework.file(index + 1, lines);
    files[path] = text;
    project.write(files);
    const [{ File, Position }] = await mysql.query("SHOW MASTER STATUS");
    await runIn(project, framework, framework.command(path));
    const events = await mysql.query("SHOW BINLOG EVENTS IN ? FROM ?", [File, Number(Position)]);
    const isOwn = (name) => /databasechangelog|migrations|alembic_version/i.test(name);
    const sent = events
      .filter(({ Event_type, Info }) => Event_type === "Query" && Info.startsWith("use ") && !isOwn(Info))
      .map(({ Info }) => Info.replace(/^use `shop`; |`?shop`?\.| \/\* xid=\d+ \*\/$/g, ""));
    const [twin, sql] = twinOf(index + 1, sent);
    twins[twin] = sql;
    record.migrations.push({ path, lines: text.split("\n"), sent });

    const real = Object.entries(await mysql.schema()).filter(([name]) => !isOwn(name));
    const read = Object.entries(comparable((await project.json(["schema"])).tables));
    expect.soft(differences(partsOf(read), partsOf(real)), path).toEqual([]);
    expect.soft(differences(await tellingFindings(files, path), await tellingFindings(twins, twin)), path).toEqual([]);
    expect(sent.length).toBeGreaterThan(lines.length / 2);
  }
  // `npm test` compares the readers with this record. Vitest's `--update` writes it anew.
  if (process.env.SEED === undefined)
    await expect(`${JSON.stringify(record, null, 1)}\n`).toMatchFileSnapshot(
      `../reading/__snapshots__/sent/${framework.name.toLowerCase().replace(/\W+/g, "-")}.json`,
    );
});
