// The records are written by test/live/frameworks.test.ts, which runs the real tools against MySQL.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { buildSchema } from "../../src/review/schema.js";
import { exportSchema } from "../../src/schema/output/export.js";
import { auditFiles, memoryTree } from "../support/memory.js";
import { CONFIG } from "../support/project.js";
import { differences, partsOf, telling, twinOf } from "../support/sent.js";

const RECORDS = new URL("__snapshots__/sent/", import.meta.url);

async function schemaOf(files) {
  const { histories, unread } = await buildSchema(memoryTree(files), {});
  expect(unread).toEqual([]);
  return partsOf(Object.entries(exportSchema(histories).tables));
}

/** An audit judges each migration as a change of its own, and replays the history only once. */
async function findingsOf(files, paths) {
  const { statements } = await auditFiles(files);
  return paths.flatMap((path, index) => {
    const own = statements.filter(({ file }) => file === path).flatMap(({ findings }) => findings);
    return telling(own).map((finding) => `migration ${index + 1}, ${finding}`);
  });
}

test.each(readdirSync(RECORDS))("the reader agrees with %s", async (name) => {
  const { project, migrations } = JSON.parse(readFileSync(new URL(name, RECORDS), "utf8"));
  const [files, twins] = [{ ...project }, { [CONFIG]: project[CONFIG] }];
  for (const [index, { path, lines, sent }] of migrations.entries()) {
    const [twin, sql] = twinOf(index + 1, sent);
    files[path] = lines.join("\n");
    twins[twin] = sql;
    const real = await schemaOf(twins);
    expect(real).not.toEqual([]);
    expect(differences(await schemaOf(files), real), path).toEqual([]);
  }
  const paths = migrations.map(({ path }) => path);
  const real = await findingsOf(twins, Object.keys(twins).slice(1));
  expect(real).not.toEqual([]);
  expect(differences(await findingsOf(files, paths), real)).toEqual([]);
});
