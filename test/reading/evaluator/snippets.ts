import { describe, expect, test } from "vitest";
import { droppedBy, evaluate } from "../../support/evaluate.js";

const DROPS = {
  javascript: 'const drop = (name) => knex.schema.alterTable("books", (t) => t.dropColumn(name));',
  python: 'drop = lambda name: op.drop_column("books", name)',
  ruby: "def drop(name) = remove_column(:books, name)",
  php: 'function drop($name) { Schema::table("books", fn ($table) => $table->dropColumn($name)); }',
};

const MIGRATIONS = {
  javascript: (body, drop) => ["migrations/1_step.ts", `export async function up(knex) {\n${drop}\n${body}\n}`],
  python: (body, drop) => [
    "versions/r1.py",
    `import os, subprocess, helper\nimport sqlalchemy as sa\nfrom alembic import op\n${drop}
def upgrade():\n${body.replace(/^/gm, "  ")}\n`,
  ],
  ruby: (body, drop) => [
    "db/migrate/1_step.rb",
    `class Step < ActiveRecord::Migration[7.0]\n${drop}\ndef up\n${body}\nend\nend`,
  ],
  php: (body, drop) => [
    "database/migrations/1_step.php",
    `<?php ${drop}
return new class extends Migration { public function up() {\n${body}\n} };`,
  ],
};

/** A migration around a snippet, in which `drop(name)` drops that column. The net would report a helper that is not used. */
export const migrationOf = (language, snippet) =>
  MIGRATIONS[language](snippet, snippet.includes("drop(") ? DROPS[language] : "");

const columnsIn = (sent) => [...new Set(sent.flatMap(droppedBy))].join(" ").replaceAll("books.", "");

/**
 * `exact`: snippets with the columns that they drop, or may. `unknown`: snippets whose column only running them gives.
 * `unread`: snippets with a part of the reason why they are not read. `data`: snippets that only touch rows.
 */
export function testSnippets(language, { exact, unknown, unread, data }) {
  const run = (snippet) => evaluate(...migrationOf(language, snippet));

  describe(language, () => {
    test.each(exact)("is exact: %s", async (snippet, columns) => {
      const { sent, unread } = await run(snippet);
      expect({ columns: columnsIn(sent), unread }).toEqual({ columns, unread: [] });
    });

    test.each(unknown)("is not guessed: %s", async (snippet) =>
      expect((await run(snippet)).unread).toContainEqual(expect.stringContaining("only running the code would give")),
    );

    test.each(unread)("is not passed over: %s", async (snippet, reason) =>
      expect((await run(snippet)).unread).toContainEqual(expect.stringContaining(reason)),
    );

    test.each(data)("passes as data code: %s", async (snippet) => {
      const { sent, unread } = await run(snippet);
      expect([...unread, ...sent.filter((sql) => !/^(SELECT|INSERT|UPDATE|DELETE) /.test(sql))]).toEqual([]);
    });
  });
}
