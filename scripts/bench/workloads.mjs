// Generated repositories. Each gives `base` files, a `change` on a branch, and the command's arguments.
const times = (size, part) => Array.from({ length: size }, (_, n) => part(n));
const lines = (size, line) => times(size, line).join("\n");
const files = (size, entry) => Object.fromEntries(times(size, entry));

const TABLES = 20;
const COLUMNS = 40;
/** Like a real history, it alters the same tables again and again. */
export function migration(n) {
  const [table, round] = [`t${n % TABLES}`, Math.floor(n / TABLES)];
  if (round === 0)
    return `CREATE TABLE ${table} (id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY, name VARCHAR(100) NOT NULL);`;
  const retire = round > COLUMNS ? `ALTER TABLE ${table} DROP COLUMN c${round - COLUMNS};` : "";
  return `ALTER TABLE ${table} ADD COLUMN c${round} INT;\nCREATE INDEX i${round} ON ${table} (c${round});\nALTER TABLE ${table} MODIFY c${round} INT NOT NULL;\n${retire}`;
}
export const history = (size, folder = "migrations") =>
  files(size, (n) => [`${folder}/V${n + 1}__step.sql`, migration(n)]);

const BRANCH = ["check", "--base", "main"];
const added = (sql, old = "") => ({
  base: { "migrations/V1__old.sql": old },
  change: { "migrations/V2__new.sql": sql },
  args: BRANCH,
});
const changelog = (size) =>
  `--liquibase formatted sql\n${lines(size, (n) => `--changeset a:${n} runOnChange:true\nCREATE OR REPLACE VIEW v${n} AS SELECT 1;`)}`;
const partitions = (size) =>
  `CREATE TABLE t (a INT) PARTITION BY RANGE (a) (${times(size + 1, (n) => `PARTITION p${n} VALUES LESS THAN (${n})`)});`;

function railsMigration(n) {
  const [table, round] = [`:t${n % TABLES}`, Math.floor(n / TABLES)];
  const retire = round > COLUMNS ? `remove_column ${table}, :c${round - COLUMNS}` : "";
  const body =
    round === 0
      ? `create_table(${table}) { |t| t.string :name }`
      : `add_column ${table}, :c${round}, :integer\n${retire}`;
  return [
    `db/migrate/${10_000 + n}_step${n}.rb`,
    `class Step${n} < ActiveRecord::Migration[7.1]\ndef change\n${body}\nend\nend\n`,
  ];
}

/** Django's own `migrate` can run this project too. */
export function djangoProject(size) {
  const name = (n) => `${String(n + 1).padStart(4, "0")}_step`;
  const operation = (n) =>
    n < TABLES
      ? `CreateModel("T${n}", [("id", models.AutoField(primary_key=True))])`
      : `AddField("t${n % TABLES}", "c${n}", models.IntegerField(null=True))`;
  const migration = (n) =>
    `from django.db import migrations, models\nclass Migration(migrations.Migration):\n    dependencies = [${n > 0 ? `("app", "${name(n - 1)}")` : ""}]\n    operations = [migrations.${operation(n)}]\n`;
  return {
    "manage.py": "",
    "app/__init__.py": "",
    "app/migrations/__init__.py": "",
    "settings.py": `import os, pymysql\npymysql.install_as_MySQLdb()\nINSTALLED_APPS = ["app"]\nDATABASES = {"default": {"ENGINE": "django.db.backends.mysql", "NAME": "syncguard_bench", "USER": "root", "HOST": os.environ["DB_HOST"], "PORT": os.environ["DB_PORT"]}}\n`,
    ...files(size, (n) => [`app/migrations/${name(n)}.py`, migration(n)]),
  };
}

/** `[name, the smaller size, the workload]`. Each also runs at ten times that size. */
export const GROWING = [
  [
    "`check` of the last of N files",
    1000,
    (size) => ({ base: history(size), args: ["check", `migrations/V${size}__step.sql`] }),
  ],
  ["`audit` of N files", 1000, (size) => ({ base: history(size), args: ["audit", "--format", "json"] })],
  [
    "`check` of the last of N Rails files",
    322,
    (size) => ({ base: files(size, railsMigration), args: ["check", railsMigration(size - 1)[0]] }),
  ],
  [
    "One changeset after N",
    300,
    (size) => ({
      base: { "migrations/1.sql": changelog(size) },
      change: { "migrations/1.sql": changelog(size + 1) },
      args: BRANCH,
    }),
  ],
  [
    "N guarded statements",
    300,
    (size) =>
      added(
        lines(
          size,
          (n) =>
            `SET @s${n} = IF(@x, 'ALTER TABLE t${n} ADD a INT', 'DO 0'); PREPARE s${n} FROM @s${n}; EXECUTE s${n};`,
        ),
      ),
  ],
  [
    "N dropped partitions",
    800,
    (size) =>
      added(
        lines(size, (n) => `ALTER TABLE t DROP PARTITION p${n};`),
        partitions(size),
      ),
  ],
  [
    "N moved files",
    200,
    (size) => ({ base: history(size), change: { migrations: null, ...history(size, "db/migrations") }, args: BRANCH }),
  ],
  ["N breaking statements", 2000, (size) => added(lines(size, (n) => `ALTER TABLE t${n} RENAME COLUMN a TO b;`))],
  [
    "Discovery among N files",
    10_000,
    (size) => ({
      base: { ...files(size, (n) => [`src/a${n % 100}/b${n % 2000}/c${n}.ts`, ""]), ...history(1) },
      args: ["audit"],
    }),
  ],
];

export const FIXED = [
  [
    "`backtest` of 50 commits, 400 files",
    () => ({
      base: history(350),
      change: times(50, (n) => ({ [`migrations/V${351 + n}__step.sql`]: migration(350 + n) })),
      args: ["backtest"],
    }),
  ],
  ["`audit` of 200 Django files", () => ({ base: djangoProject(200), args: ["audit"] })],
  [
    "50 MB of INSERTs",
    () =>
      added(
        lines(
          570_000,
          (n) => `INSERT INTO t (id, name, note) VALUES (${n}, 'name ${n}', 'it''s a note; with -- marks');`,
        ),
      ),
  ],
  ["One INSERT of a 36 MB string", () => added(`INSERT INTO t VALUES ('${'{\\"a\\":1}'.repeat(4_000_000)}');`)],
];
