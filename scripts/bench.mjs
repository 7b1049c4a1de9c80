// Times the built command line against an empty Node process. Usage: [RUNS=N] [ONLY=TEXT] npm run bench [-- FOLDER...]
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";

const RUNS = Number(process.env.RUNS ?? 11);
const ONLY = process.env.ONLY ?? "";
const CLI = resolve("dist/cli/index.js");
const root = mkdtempSync(join(tmpdir(), "syncguard-bench-"));

function write(name, text) {
  mkdirSync(join(root, name, ".."), { recursive: true });
  writeFileSync(join(root, name), text);
  return name;
}

function history(size) {
  for (let n = 1; n <= size; n++) {
    const columns =
      "id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,\n  name VARCHAR(100) NOT NULL,\n  price DECIMAL(10, 2),\n  created_at DATETIME NOT NULL";
    const sql = `CREATE TABLE t${n} (\n  ${columns}\n);\nALTER TABLE t${n} ADD COLUMN note TEXT;\nCREATE INDEX t${n}_name ON t${n} (name);\n`;
    write(`h${size}/V${n}__t${n}.sql`, sql);
  }
  return `h${size}`;
}

const repeated = (times, part, separator) => Array.from({ length: times }, (_, n) => part(n)).join(separator);

const row = (n) => `INSERT INTO t (id, name, note) VALUES (${n}, 'name ${n}', 'it''s a note; with -- marks');\n`;
const inserts = () => write("dump/V1__data.sql", `${repeated(570_000, row, "")}TRUNCATE t;\n`);

const table = (columns) => `CREATE TABLE t (id INT PRIMARY KEY, ${repeated(columns, (n) => `c${n} INT`, ", ")});`;
const alter = (clause) => `ALTER TABLE t ${repeated(5000, clause, ",\n")}`;
const view = (n) => `CREATE TABLE t${n} (id INT PRIMARY KEY, a INT); CREATE SEARCH VIEW v${n} AS SELECT * FROM t${n};`;

/** A history and a change to it. */
const EXTREMES = {
  "1,000 ALTERs of a 1,000-column table": [
    table(1000),
    repeated(1000, (n) => `ALTER TABLE t MODIFY c${n} TEXT;`, "\n"),
  ],
  "one ALTER that adds 5,000 columns": [table(1), alter((n) => `ADD n${n} INT`)],
  "one ALTER that places 5,000 columns": [table(5000), alter((n) => `ADD n${n} INT AFTER c${n}`)],
  "one ALTER that renames 5,000 columns": [table(5000), alter((n) => `RENAME COLUMN c${n} TO d${n}`)],
  "one ALTER that adds 5,000 foreign keys": [table(5000), alter((n) => `ADD FOREIGN KEY (c${n}) REFERENCES p (id)`)],
  "5,000 TRUNCATEs on one line": ["", repeated(5000, (n) => `TRUNCATE t${n};`, " ")],
  "a change that breaks 500 views": [
    repeated(500, view, "\n"),
    repeated(500, (n) => `ALTER TABLE t${n} RENAME COLUMN a TO b;`, "\n"),
  ],
};

const parseOnly = write(
  "parse.cjs",
  `const fs = require("node:fs");
const parser = new (require(${JSON.stringify(resolve("node_modules/node-sql-parser/build/mysql.js"))}).Parser)();
for (const name of fs.readdirSync(process.argv[2])) parser.astify(fs.readFileSync(process.argv[2] + "/" + name, "utf8"));`,
);
const memoryProbe = write(
  "peak.cjs",
  'process.on("exit", () => require("node:fs").writeFileSync("peak", `${process.resourceUsage().maxRSS}`));',
);

function milliseconds(args) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: root, maxBuffer: 2 ** 30 });
  if (status !== 0 && (status !== 1 || stderr.length > 0)) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  return performance.now() - start;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function measure(work, args) {
  if (!work.includes(ONLY)) return;
  milliseconds(["--require", `./${memoryProbe}`, ...args]);
  const peak = Number(readFileSync(join(root, "peak"), "utf8")) / 1024;
  const pairs = Array.from({ length: RUNS }, () => [milliseconds(["-e", "0"]), milliseconds(args)]);
  const ratio = median(pairs.map(([empty, full]) => full / empty));
  console.log(
    `| ${work} | ${median(pairs.map(([, full]) => full)).toFixed(0)} | ${ratio.toFixed(1)} | ${peak.toFixed(0)} |`,
  );
}

const audit = (folder) => [CLI, "audit", "--migrations", folder, "--format", "json"];

try {
  console.log(
    `Node ${process.version}, medians of ${RUNS}\n\n| Work | ms | Times an empty process | Peak MB |\n|---|--:|--:|--:|`,
  );
  const small = history(1000);
  const check = [CLI, "check", `${small}/V1000__t1000.sql`];
  measure("An empty Node process", ["-e", "0"]);
  measure("node-sql-parser, only parsing 1,000 files", [parseOnly, small]);
  measure("`check` of the last of 1,000 files", check);
  measure("The same, with a config file", [...check, "--config", write("config.yml", `migrations: [${small}]\n`)]);
  measure("`audit` of 1,000 files", audit(small));
  measure("`audit` of 10,000 files", audit(history(10_000)));
  measure("`check` of 50 MB of INSERTs and a TRUNCATE", [CLI, "check", inserts()]);
  for (const [index, [work, [before, change]]] of Object.entries(EXTREMES).entries()) {
    write(`x${index}/V1__history.sql`, before);
    measure(`\`check\` of ${work}`, [CLI, "check", write(`x${index}/V2__change.sql`, change)]);
  }
  for (const folder of process.argv.slice(2))
    measure(`\`audit\` of ${basename(resolve(folder, ".."))}/${basename(folder)}`, audit(resolve(folder)));
} finally {
  rmSync(root, { recursive: true });
}
