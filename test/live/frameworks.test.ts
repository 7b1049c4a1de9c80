import fc from "fast-check";
import { expect, test } from "vitest";
import { checkFiles } from "../support/memory.js";
import { Project } from "../support/project.js";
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

const telling = ({ findings }) =>
  findings
    .filter(({ level }) => level === "error" || level === "warning")
    .map(({ rule, message }) => `${rule}: ${message}`)
    .sort();

const partsOf = (tables) =>
  tables.flatMap(([name, { columns, indexes, foreignKeys }]) =>
    [columns.map((column) => column.name), ...columns, ...indexes, ...foreignKeys].map(
      (part) => `${name} ${Object.values(part).join(" ")}`,
    ),
  );

const differences = (read, real) => [
  ...read.filter((one) => !real.includes(one)).map((one) => `read: ${one}`),
  ...real.filter((one) => !read.includes(one)).map((one) => `real: ${one}`),
];

test.each(FRAMEWORKS)("$name sends what its reader says", async (framework) => {
  const mysql = await connect();
  const files = { ".github/syncguard.yml": "targets: [polardb-search, tidb-dm]\n", ...(await framework.project?.()) };
  const twins = { ...files };
  const project = new Project(files);
  for (const [index, lines] of generate(framework).entries()) {
    const [path, text] = framework.file(index + 1, lines);
    files[path] = text;
    project.write(files);
    const [{ File, Position }] = await mysql.query("SHOW MASTER STATUS");
    await runIn(project, framework, framework.command(path));
    const events = await mysql.query("SHOW BINLOG EVENTS IN ? FROM ?", [File, Number(Position)]);
    const isOwn = (name) => /databasechangelog|migrations|alembic_version/i.test(name);
    const sent = events.filter(
      ({ Event_type, Info }) => Event_type === "Query" && Info.startsWith("use ") && !isOwn(Info),
    );
    const twin = `sent/V${index + 1}__sent.sql`;
    twins[twin] = sent.map(({ Info }) => `${Info.replace(/^use `shop`; |`?shop`?\./g, "")};\n`).join("");

    const real = Object.entries(await mysql.schema()).filter(([name]) => !isOwn(name));
    const read = Object.entries(comparable((await project.json(["schema"])).tables));
    expect.soft(differences(partsOf(read), partsOf(real)), path).toEqual([]);
    expect
      .soft(differences(telling(await checkFiles(files, path)), telling(await checkFiles(twins, twin))), path)
      .toEqual([]);
    expect(sent.length).toBeGreaterThan(lines.length / 2);
  }
});
