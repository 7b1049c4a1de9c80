import { expect, test } from "vitest";
import { checkFiles } from "../support/memory.js";
import { Project } from "../support/project.js";
import { FRAMEWORKS, runIn } from "./frameworks/index.js";
import { PYTHON } from "./frameworks/python.js";
import { connect, stateOf } from "./mysql.js";

/** It holds what each language or tool could take for its own. */
const COMMENT = "it''s \\\\ #{a} $b ? :c %s";
const TABLE = `CREATE TABLE t (id INT PRIMARY KEY, c VARCHAR(20) NOT NULL COMMENT '${COMMENT}', UNIQUE KEY one (c))`;
const RENAME = "ALTER TABLE t RENAME COLUMN c TO d";

const DJANGO_MODEL = `m.CreateModel("t", [("id", models.IntegerField(primary_key=True, serialize=False)), ("c", models.CharField(max_length=20, unique=True, db_comment="100% 'x'")), ("up", models.ForeignKey("app.t", models.CASCADE, null=True, related_name="+"))], options={"db_table": "t"}),`;
const djangoModels = (c, up) => `from django.db import models
class t(models.Model):
    id = models.IntegerField(primary_key=True)
    ${c}
    ${up} = models.ForeignKey("app.t", models.CASCADE, null=True, related_name="+")
    class Meta:
        db_table = "t"
`;
const CHAR_FIELD = `models.CharField(max_length=20, unique=True, db_comment="100% 'x'")`;
const INTEGER_FIELD = "models.IntegerField(unique=True)";

/** A tool, and the body of a migration. Django also has a first migration, and the models that it must end with. */
const CASES = [
  ["Active Record", "rename_column :t, :c, :d"],
  ["Active Record", "change_table :t do |t|\nt.change :c, :integer, null: false\nend"],
  ["Laravel's schema builder", `DB::statement("${RENAME}");`],
  [
    "Laravel's schema builder",
    "Schema::table('t', function (Blueprint $t) {\n$t->renameColumn('c', 'd');\n});",
    { comment: "why" },
  ],
  ["Knex", `await knex.raw("${RENAME}");`],
  ["Knex", 'await knex.schema.alterTable("t", (t) => t.integer("c").notNullable().alter());'],
  ["Sequelize", `await q.sequelize.query("${RENAME}");`],
  ["TypeORM", `await queryRunner.query("${RENAME}");`],
  ["MikroORM", `this.addSql("${RENAME}");`],
  ["Lucid", 'this.schema.alterTable("t", (t) => t.integer("c").notNullable().alter());'],
  ["Kysely", 'await db.schema.alterTable("t")\n.renameColumn("c", "d")\n.execute();'],
  ["Doctrine", `$this->addSql("${RENAME}");`],
  ["Doctrine", "$schema->getTable('t')->getColumn('c')->setType(Type::getType('integer'));"],
  ["Alembic", `op.execute("${RENAME}")`],
  ["Django", 'm.RenameField("t", "c", "d"),', { models: djangoModels(`d = ${CHAR_FIELD}`, "up") }],
  ["Django", 'm.RenameField("t", "up", "parent"),', { models: djangoModels(`c = ${CHAR_FIELD}`, "parent") }],
  ["Django", `m.AlterField("t", "c", ${INTEGER_FIELD}),`, { models: djangoModels(`c = ${INTEGER_FIELD}`, "up") }],
];

/** Does what a route's first step says. */
function paste(text, { title, code }) {
  const [, first, last = first] = /lines? (\d+)(?: to (\d+))?/.exec(title);
  const lines = text.split("\n");
  const [indent] = /^ */.exec(lines[first - 1]);
  return lines.toSpliced(first - 1, last - first + 1, ...code.split("\n").map((line) => indent + line)).join("\n");
}

test.each(CASES)("%s runs the route for %s", async (name, body, { models, comment = COMMENT } = {}) => {
  const framework = FRAMEWORKS.find((one) => one.name === name);
  const { query, reset } = await connect();
  const isDjango = name === "Django";
  const baseline = TABLE.replace(COMMENT, () => comment);
  const [path, text] = framework.file(isDjango ? 2 : 1, [body]);
  const [start, startText] = isDjango ? framework.file(1, [DJANGO_MODEL]) : ["baseline.sql", baseline];
  const folder = path.slice(0, path.lastIndexOf("/"));
  const files = {
    ...(await framework.project?.()),
    ".github/syncguard.yml": `targets: [polardb-search]\nfail-on: [type-dependent]\nmigrations: [{ path: ${folder}${isDjango ? "" : ", baseline: baseline.sql"} }]`,
    [start]: startText,
  };

  /** Runs migrations, each after syncguard has had its say, and gives the table that they leave. */
  async function migrate(migrations, status) {
    await reset();
    const project = new Project(files);
    await (isDjango ? runIn(project, framework, framework.command(start)) : query(baseline));
    await query("INSERT INTO t (id, c) VALUES (1, '7'), (2, '8')");
    const present = { ...files };
    for (const [file, content] of migrations) {
      project.write(Object.assign(present, { [file]: content }));
      expect((await checkFiles(present, file)).status, content).toBe(status);
      await runIn(project, framework, framework.command(file));
    }
    if (isDjango) {
      project.write({ "app/models.py": models });
      await runIn(project, framework, [
        PYTHON,
        "-B",
        "-m",
        "django",
        "makemigrations",
        "--check",
        "--settings",
        "settings",
      ]);
    }
    return stateOf(query, "t", "id");
  }

  const { findings } = await checkFiles({ ...files, [path]: text }, path);
  const [first, ...later] = findings
    .find(({ safeMigration }) => safeMigration)
    .safeMigration.filter(({ code }) => code);
  const route = [
    [path, paste(text, first)],
    ...later.map(({ code }, index) => framework.file(index + (isDjango ? 3 : 2), code.split("\n"))),
  ];
  expect(await migrate(route, 0)).toEqual(await migrate([[path, text]], 1));
});
