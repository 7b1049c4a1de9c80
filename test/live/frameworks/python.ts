import { join } from "node:path";
import { TOOLS } from "../servers.js";
import { lines, parts } from "./javascript.js";

export const PYTHON = join(TOOLS, "python/bin/python");
const SETTINGS = `import os, pymysql
pymysql.version_info = (2, 2, 1, "final", 0)
pymysql.install_as_MySQLdb()
INSTALLED_APPS = ["app"]
DATABASES = {"default": {"ENGINE": "django.db.backends.mysql", "NAME": "shop", "USER": "root", "HOST": os.environ["DB_HOST"], "PORT": os.environ["DB_PORT"]}}`;

export const django = {
  name: "Django",
  types:
    parts(`IntegerField(|SmallIntegerField(|BigIntegerField(|PositiveIntegerField(|PositiveBigIntegerField(|CharField(max_length=9, |EmailField(|URLField(|FileField(|TextField(|BinaryField(|BooleanField(|DateField(|DateTimeField(|TimeField(|DurationField(
    FloatField(|DecimalField(max_digits=8, decimal_places=2, |UUIDField(|JSONField(|GenericIPAddressField(`),
  modifiers: ["models._)", "models._null=True)", 'models._db_comment="why")'],
  plain: ["models.IntegerField(null=True)", 'models.IntegerField(null=True, help_text="why")'],
  create: `m.CreateModel("T_tag", [("code", models.CharField(max_length=9, primary_key=True))]), m.CreateModel("T", [("id", models.AutoField(primary_key=True)), ("c", A), ("s", models.SlugField()), ("tag", models.ForeignKey("app.T_tag", models.CASCADE)), ("tags", models.ManyToManyField("app.T_tag", related_name="+"))]),`,
  changes: lines(`m.AlterField("T", "c", B),
    m.AlterField("T", "c", models.IntegerField(db_column="d", unique=True)),
    m.AlterField("T", "s", models.CharField(max_length=50)),
    m.AlterField("T", "tag", models.CharField(max_length=9)),
    m.AlterField("T", "id", models.BigAutoField(primary_key=True)),
    m.AlterField("T_tag", "code", models.CharField(max_length=20, primary_key=True)),
    m.AddField("T", "d", models.CharField(max_length=9, default="x", db_index=True)), m.AddField("T", "e", models.OneToOneField("app.T_tag", models.CASCADE, null=True, related_name="+")),
    m.RemoveField("T", "tag"), m.RemoveField("T", "tags"),
    m.RenameField("T", "c", "d"), m.RenameField("T", "tag", "label"), m.RenameField("T", "tags", "labels"),
    m.RenameModel("T", "T_2"),
    m.RenameModel("T_tag", "T_label"),
    m.AlterModelTable("T", "T_2"),
    m.DeleteModel("T"),
    m.AlterUniqueTogether("T", {("c", "s")}), m.AlterOrderWithRespectTo("T", "tag"),
    m.AddIndex("T", models.Index(fields=["c", "-s"], name="i")), m.RenameIndex("T", "j", "i"), m.AddConstraint("T", models.UniqueConstraint(fields=["c"], name="u")), m.RemoveConstraint("T", "u"),
    m.SeparateDatabaseAndState(state_operations=[m.RemoveField("T", "c")], database_operations=[m.RunSQL("ALTER TABLE app_T ADD d INT")]),
    m.RunPython(lambda apps, editor: editor.execute("ALTER TABLE app_T DROP c"), atomic=False),`),
  project: () => ({
    "manage.py": "",
    "requirements.txt": "django==5.2.9",
    "settings.py": SETTINGS,
    "app/__init__.py": "",
    "app/migrations/__init__.py": "",
  }),
  file: (n, body) => [
    `app/migrations/000${n}_step.py`,
    `from django.db import migrations, migrations as m, models\nclass Migration(m.Migration):\n    atomic = False\n    dependencies = [${n > 1 ? `("app", "000${n - 1}_step")` : ""}]\n    operations = [\n${body.join("\n")}\n]\n`,
  ],
  command: () => [PYTHON, "-B", "-m", "django", "migrate", "--settings", "settings", "--skip-checks"],
};

const ENV = `import os, sqlalchemy
from alembic import context
with sqlalchemy.create_engine(f"mysql+pymysql://root@{os.environ['DB_HOST']}:{os.environ['DB_PORT']}/shop").begin() as connection:
    context.configure(connection=connection)
    context.run_migrations()`;

const DECORATOR = "class Money(sa.TypeDecorator):\n    impl = sa.Numeric\n    cache_ok = True\n";

export const alembic = {
  name: "Alembic",
  types:
    parts(`sa.Integer|sa.SmallInteger()|sa.BigInteger|sa.Boolean|sa.String(9)|sa.Unicode(length=9)|sa.CHAR(2)|sa.Text|sa.Text(100000)|sa.LargeBinary|sa.PickleType|sa.Uuid|sa.Interval|sa.Numeric|sa.Numeric(8, 2)|sa.Float|sa.Float(53)|sa.Double
    sa.Date|sa.Time|sa.DateTime(timezone=True)|sa.TIMESTAMP|sa.JSON|sa.Enum("a", "b")|sa.Enum("a", "bc", native_enum=False)|mysql.INTEGER(unsigned=True)|mysql.TINYINT(1)|mysql.LONGTEXT|sa.DateTime().with_variant(mysql.DATETIME(fsp=6), "mysql")|Money(9, 3)`),
  modifiers: ["_"],
  plain: ["sa.Integer", "sa.BigInteger"],
  create:
    'op.create_table("T", sa.Column("id", sa.Integer, primary_key=True), sa.Column("c", A, nullable=False), sa.Column("s", sa.String(20), index=True, server_default="x"), sa.Column("p", sa.Integer), sa.ForeignKeyConstraint(["p"], ["T.id"], name="T_fk"), sa.UniqueConstraint("s", "p", name="two"))',
  changes: lines(`op.alter_column("T", "c", type_=B)
    op.alter_column("T", "c", existing_type=B, new_column_name="d", existing_nullable=False)
    op.add_column("T", sa.Column("d", B))
    op.add_column("T", sa.Column("d", sa.Integer, sa.ForeignKey("T.id", ondelete="CASCADE"))); op.add_column("T", sa.Column("e", sa.Integer, unique=True))
    op.alter_column("T", "s", existing_type=sa.String(10), nullable=False)
    op.alter_column("T", "s", server_default="y", existing_type=sa.Integer)
    op.drop_column("T", "c")
    op.drop_index("ix_T_s", "T"); op.create_index(op.f("i"), "T", ["c", "s"], unique=True, mysql_length={"s": 4})
    op.drop_constraint("T_fk", "T", type_="foreignkey"); op.drop_constraint("two", "T", "unique"); op.create_unique_constraint("u", "T", ["c"])
    op.create_foreign_key(None, "T", "T", ["c"], ["id"])
    with op.batch_alter_table("T") as batch: batch.drop_column("c"); batch.create_index("i", ["p", "s"])
    op.rename_table("T", "T_2")
    op.drop_table("T")
    if "c" in [c["name"] for c in sa.inspect(op.get_bind()).get_columns("T")]: op.execute(sa.text("TRUNCATE T"))`),
  project: () => ({ "alembic.ini": "[alembic]\nscript_location = db\n", "db/env.py": ENV }),
  file: (n, body) => [
    `db/versions/r${n}.py`,
    `import sqlalchemy as sa\nfrom alembic import op\nfrom sqlalchemy.dialects import mysql\nrevision = "r${n}"\ndown_revision = ${n > 1 ? `"r${n - 1}"` : "None"}\n${DECORATOR}def upgrade():\n    ${body.join("\n    ")}\n`,
  ],
  command: () => [PYTHON, "-B", "-m", "alembic", "upgrade", "head"],
};
