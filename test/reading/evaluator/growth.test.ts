// Programs that would take for ever, or all memory, if each step were followed.

import { expect, test } from "vitest";
import { checkFiles } from "../../support/memory.js";
import { CONFIG } from "../../support/project.js";
import { migrationOf } from "./snippets.js";

const MOST_CPU_SECONDS = 5;

const RUNAWAYS = [
  [
    "lists that double and are compared",
    "javascript",
    "let a = [1], b = [1]; for (let i = 0; i < 40; i++) { a = [a, a]; b = [b, b]; } if (a === b) {}",
  ],
  [
    "lists that double and are compared by value",
    "python",
    "a, b = [1], [1]\nfor i in range(40):\n  a, b = [a, a], [b, b]\nif a == b: pass",
  ],
  [
    "9,000 texts of 512 KiB",
    "javascript",
    'let s = "x"; for (let i = 0; i < 19; i++) s += s; const all = []; for (let i = 0; i < 9000; i++) all.push((s + i).toUpperCase());',
  ],
  [
    "a long list in two long loops",
    "python",
    "for a in range(10000):\n  for b in range(10000):\n    c = list(range(10000))",
  ],
  [
    "40,000 writes to a map under a condition",
    "javascript",
    'const m = {}; if (process.env.X) for (let i = 0; i < 40000; i++) m["k" + i] = i;',
  ],
  [
    "40,000 writes to a map, each under a condition",
    "javascript",
    'const m = {}; for (let i = 0; i < 40000; i++) if (process.env.X) m["k" + i] = i;',
  ],
  [
    "40,000 exits that may be taken",
    "javascript",
    'const m = {}; for (let i = 0; i < 40000; i++) { if (process.env.X) break; m["k" + i] = i; }',
  ],
  [
    "60,000 columns in one statement",
    "javascript",
    'await knex.schema.table("books", (t) => { for (let i = 0; i < 60000; i++) t.integer("c" + i); });',
  ],
  [
    "60,000 columns in a statement each",
    "javascript",
    "for (let i = 0; i < 60000; i++) await knex.raw(`ALTER TABLE books ADD c${i} INT`);",
  ],
  ["26 nested generic arrows", "javascript", `const f = ${"<T>(a = ".repeat(26)}1${")".repeat(26)};`],
];

test.each(RUNAWAYS)("%s: what follows is judged or unchecked, and soon", async (_name, language, body) => {
  const [path, text] = migrationOf(language, `${body}\n${language === "javascript" ? "await " : ""}drop("title")`);
  const files = {
    [CONFIG]: `targets: [polardb-search]`,
    [path.replace(/[^/]+$/, "0_start.sql")]: "CREATE TABLE books (id INT PRIMARY KEY, title TEXT);",
    [path]: text,
  };
  const start = process.cpuUsage();
  const { statements, findings } = await checkFiles(files, path);
  const { user, system } = process.cpuUsage(start);
  const isJudged = statements.some(({ sql }) => /DROP .*`title`/.test(sql));
  expect(isJudged || findings.some((finding) => finding.class === "unchecked")).toBe(true);
  expect((user + system) / 1e6).toBeLessThan(MOST_CPU_SECONDS);
});
