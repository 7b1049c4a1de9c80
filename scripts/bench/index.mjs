// Usage: [RUNS=N] [ONLY=TEXT] [MYSQL_URL=URL] npm run bench [-- FOLDER...]. docs/performance.md has the method.
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { createConnection } from "mysql2/promise";
import { git, measure, project, scratch, TOOLS, write } from "./measure.mjs";
import { djangoProject, FIXED, GROWING, history, migration } from "./workloads.mjs";

const CLI = resolve("dist/cli/index.js");
const isWanted = (name) => name.includes(process.env.ONLY ?? "");
const empty = measure(["-e", "0"], scratch);

const whole = (amount) => Math.round(amount).toLocaleString("en-US");
const print = (name, { cpu, wall, memory }) =>
  console.log(`| ${name} | ${whole(cpu)} | ${(cpu / empty.cpu).toFixed(1)} | ${whole(wall)} | ${whole(memory)} |`);

function run(name, workload) {
  if (!isWanted(name)) return;
  const { base, change = [], args } = workload();
  print(name, measure([CLI, ...args], project(base, ...[change].flat())));
}

/** A push, which needs no request to GitHub. */
function runAction(name, base, change) {
  if (!isWanted(name)) return;
  const root = project(base, change);
  write(scratch, { event: JSON.stringify({ before: git(root, "rev-parse", "main") }), output: "", summary: "" });
  const env = {
    GITHUB_REPOSITORY: "acme/shop",
    GITHUB_EVENT_NAME: "push",
    GITHUB_SHA: git(root, "rev-parse", "HEAD"),
    GITHUB_API_URL: "http://127.0.0.1:1",
    RUNNER_TEMP: scratch,
  };
  const files = {
    GITHUB_EVENT_PATH: join(scratch, "event"),
    GITHUB_OUTPUT: join(scratch, "output"),
    GITHUB_STEP_SUMMARY: join(scratch, "summary"),
  };
  print(name, measure([resolve("dist/index.js")], root, { ...env, ...files }));
}

async function timeOnMysql(name, work) {
  if (!process.env.MYSQL_URL || !isWanted(name)) return;
  const mysql = await createConnection({ uri: process.env.MYSQL_URL, multipleStatements: true });
  await mysql.query("CREATE DATABASE syncguard_bench; USE syncguard_bench");
  try {
    const start = performance.now();
    await work(mysql);
    console.log(`| ${name} | | | ${whole(performance.now() - start)} | |`);
  } finally {
    await mysql.query("DROP DATABASE syncguard_bench");
    await mysql.end();
  }
}

const applyToMysql = (name, scripts) =>
  timeOnMysql(name, async (mysql) => {
    for (const script of scripts) await mysql.query(script);
  });

function migrateWithDjango(root) {
  const { hostname, port } = new URL(process.env.MYSQL_URL);
  execFileSync(join(TOOLS, "python/bin/python"), ["-m", "django", "migrate", "--settings", "settings"], {
    cwd: root,
    env: { DB_HOST: hostname, DB_PORT: port },
  });
}

console.log("| Work | CPU ms | Empty processes | Wall ms | Peak MB |\n|---|--:|--:|--:|--:|");
print("An empty Node process", empty);
for (const folder of process.argv.slice(2).map((path) => resolve(path))) {
  const name = `${basename(dirname(folder))}/${basename(folder)}`;
  const paths = readdirSync(folder).sort(new Intl.Collator("en", { numeric: true }).compare);
  const shared = ["--migrations", folder, "--format", "json"];
  if (!isWanted(name)) continue;
  print(`${name}: \`check\` of the last of ${paths.length}`, measure([CLI, "check", paths.at(-1), ...shared], folder));
  print(`${name}: \`audit\``, measure([CLI, "audit", ...shared], folder));
  if (spawnSync("git", ["rev-parse", "HEAD"], { cwd: folder }).status === 0)
    print(`${name}: \`backtest\` of 50 commits`, measure([CLI, "backtest", ...shared], folder));
  if (paths.every((path) => path.endsWith(".sql")))
    await applyToMysql(
      `${name}: applied to MySQL`,
      paths.map((path) => readFileSync(join(folder, path), "utf8")),
    ).catch((error) => console.error(`${name}: ${error.message}`));
}
runAction("The Action, one file after 1,000", history(1000), { "migrations/V1001__step.sql": migration(1000) });
await applyToMysql("Those 1,000 files, applied to MySQL", Object.values(history(1000)));
for (const [name, size, workload] of GROWING)
  for (const amount of [size, size * 10]) run(name.replace(/\bN\b/, whole(amount)), () => workload(amount));
for (const [name, workload] of FIXED) run(name, workload);
await timeOnMysql("200 Django files, by Django's `migrate` on MySQL", () =>
  migrateWithDjango(project(djangoProject(200))),
);
