// Runs a reader of code alone, with no history, replay or target behind it.

import { Source } from "../../src/base/source.js";
import { alembic } from "../../src/migrations/readers/alembic/index.js";
import { knex } from "../../src/migrations/readers/knex/index.js";
import { laravel } from "../../src/migrations/readers/laravel/index.js";
import { rails } from "../../src/migrations/readers/rails/index.js";
import { dirname, extname } from "../../src/repo/paths.js";
import { Catalog } from "../../src/schema/catalog.js";
import { memoryTree } from "./memory.js";

const READERS = { ".js": knex, ".ts": knex, ".py": alembic, ".rb": rails, ".php": laravel };

/** The SQL that a migration's step forward sends, and the reason for each part that was not read. */
export async function evaluate(path, text, otherFiles = {}) {
  const tree = memoryTree({ ...otherFiles, [path]: text });
  const folder = { tree, path: dirname(path), candidates: [], names: [], read: async () => "", placeholders: {} };
  const [{ up }] = await READERS[extname(path)].read(new Source(path, text), folder);
  const [sent, unread, schema] = [[], [], new Catalog()];
  const perform = (operation) => {
    if (operation.kind === "program") operation.run(schema, undefined, perform);
    else if (operation.kind === "generated") sent.push(operation.sql.text);
    else if (operation.kind === "unread") unread.push(operation.detail || operation.cause);
  };
  for (const operation of up) perform(operation);
  return { sent, unread };
}

/** Each column that some SQL drops, as `table.column`. */
export function droppedBy(sql) {
  const table = /^ALTER TABLE `(\w+)`/.exec(sql)?.[1];
  return [...sql.matchAll(/DROP (?:COLUMN )?`([^`]*)`/g)].map(([, column]) => `${table}.${column}`);
}
