import { alike, byName } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import { type Index, indexColumns, isPrimary } from "../../../schema/table.js";
import { type Arguments, type Call, giving, unknownOption } from "../../code/call.js";
import { codeReader, runStep } from "../../code/framework.js";
import { packageWith } from "../../code/hosts/builders.js";
import { partialMap, Questions } from "../../code/hosts/questions.js";
import { sendRaw } from "../../code/hosts/sql.js";
import { python } from "../../code/languages/python/index.js";
import { builder, Host, type Native, setting, UNKNOWN, Unknown, type Value } from "../../code/values.js";
import type { Sender } from "../../sending/sender.js";
import { NotKnown, within } from "../../sending/unknown.js";
import { callEach, modelLine, quoted } from "../common/spellings.js";
import { OPERATIONS } from "./operations.js";

const TABLE_PARAMETER = /\b(?:(?:old_)?table_name|source_table)\b/;

/** The options that are followed, and those that change nothing on MySQL or nothing that a sync meets. */
const OPTIONS =
  /^((existing_)?(type_?|nullable|server_default|autoincrement|comment)|new_column_name|(\w+_)?schema|unique|if_(not_)?exists|on(delete|update)|deferrable|initially|match|info|quote|insert_(before|after)|(postgresql|sqlite|mssql|oracle|mariadb)_\w+|mysql_(engine|ENGINE|(default_)?(charset|CHARSET)|DEFAULT_CHARSET|character_set|collate|COLLATE|row_format|length|prefix|using|with_parser))$/;

const tableIn = (given: Arguments, parameter: string): string =>
  [given.maybeText("schema") ?? given.maybeText("source_schema"), given.text(parameter)].filter(Boolean).join(".");

function operate(sender: Sender, call: Call, batch?: string): Value {
  const [parameters = "", work] = OPERATIONS[call.name] ?? [];
  const given = call.bind(batch ? parameters.replace(TABLE_PARAMETER, "").replace(/ +/g, " ").trim() : parameters);
  const other = [...call.named.keys()].find((name) => !parameters.split(" ").includes(name) && !OPTIONS.test(name));
  if (other) throw unknownOption(other);
  const table = batch ?? tableIn(given, TABLE_PARAMETER.exec(parameters)?.[0] ?? "");
  sender.about(table, () =>
    within(call.name === "rename_table" ? undefined : table, () => work?.(sender, table, given, call)),
  );
  return UNKNOWN;
}

/** SQLAlchemy's expressions read and write rows. Only a text can be anything else. */
function execute(sender: Sender, statement: Value): Value {
  const chain = statement instanceof Unknown ? statement.chain : [];
  const text = chain.find(({ name, call }) => call && /^(text|DDL)$/.test(name));
  const isExpression = chain.some(
    ({ name, call }) => call && /^(select|insert|update|delete|union|union_all|exists)$/.test(name),
  );
  return isExpression && !text ? UNKNOWN : sendRaw(sender, text ?? statement);
}

function inspector({ schema }: Sender): Host {
  const questions = new Questions(schema);
  const describe = (index: Index): Value =>
    partialMap({ name: index.name, column_names: indexColumns(index), unique: index.type === "unique" });
  return new Host("an inspector", {
    dialect: setting("dialect"),
    get_table_names: questions.tables,
    has_table: questions.hasTable,
    get_columns: questions.listing("columns", ({ name, nullable }) => partialMap({ name, nullable })),
    get_indexes: questions.listing("indexes", (index) => (isPrimary(index) ? undefined : describe(index))),
    get_unique_constraints: questions.listing("indexes", (index) =>
      index.type === "unique" ? describe(index) : undefined,
    ),
    get_foreign_keys: questions.listing("foreignKeys", ({ name, columns, parent }) =>
      partialMap({ name, constrained_columns: columns, referred_table: parent.name }),
    ),
  });
}

function operations(sender: Sender): Host {
  const executing: Native = (call) => {
    const given = call.bind("sqltext");
    return execute(sender, given.get("sqltext") ?? given.get("statement"));
  };
  const connection: Host = builder("the connection", {
    ...alike(["execute", "scalar", "scalars", "exec_driver_sql"], executing),
    ...alike(
      ["begin", "connect", "begin_nested", "execution_options"],
      giving(() => connection),
    ),
    ...alike(["commit", "close", "rollback"], () => undefined),
  });
  const context = builder("the context", {
    ...alike(["bind", "connection"], connection),
    ...alike(["autocommit_block", "begin_transaction"], () => undefined),
    ...alike(["as_sql", "opts"], UNKNOWN),
  });
  const common = {
    execute: executing,
    f: ({ args }: Call) => args[0],
    get_bind: () => connection,
    get_context: () => context,
    inline_literal: giving(() => UNKNOWN),
  };
  const names = Object.keys(OPERATIONS);
  return builder("Alembic's `op`", {
    ...common,
    ...alike(names, (call) => operate(sender, call)),
    bulk_insert(call) {
      const table = call.bind("table").get("table");
      sender.write("insert", table instanceof Unknown ? table.call?.args[0] : undefined);
    },
    batch_alter_table(call) {
      const given = call.bind("table_name schema recreate");
      if (given.get("recreate") === "always") throw new NotKnown("it has Alembic copy the table and swap the copy in");
      return builder("Alembic's batch", {
        ...common,
        ...alike(names, (inner) => operate(sender, inner, tableIn(given, "table_name"))),
      });
    },
  });
}

export const read = codeReader({
  language: python,
  spelling: {
    // SQLAlchemy takes `:word` for a parameter.
    migration: callEach("python", (sql) => `op.execute(${quoted(sql.replace(/(?<![:\w]):(?=\w)/g, "\\:"))})`),
    keepColumn: modelLine("python", (field, column) => `${field} = Column("${column}", …)`),
  },
  prepare: async () => (evaluator, direction) => {
    const { sender, main } = evaluator;
    const op = operations(sender);
    const { execute: run, get_bind, get_context } = op.members;
    const context = packageWith("alembic.context", { execute: run, get_bind, get_context });
    const modules = byName({ alembic: packageWith("alembic", { op, context }), "alembic.op": op });
    evaluator.bindings = {
      module: (specifier) => modules[specifier],
      ownPackages: /^(sqlalchemy|sqlmodel)\b/,
      unknown({ name, call, of }) {
        if (call && /^(inspect|from_engine)$/.test(name)) return inspector(sender);
        if (call && name === "execute" && /^sqlalchemy\b/.test(of?.path ?? "")) return execute(sender, call.args[0]);
        // On MySQL, an enum is part of its column.
        if (call && /^(create|drop)$/.test(name) && /^enum$/i.test(of?.name ?? "")) return UNKNOWN;
        // A table that is described in the migration can create or drop itself.
        if (call && /^(create|drop)(_all)?$/.test(name) && /^(Table|MetaData|Index|metadata)$/.test(of?.name ?? ""))
          throw new NotKnown(`${code(`${of?.name}.${name}`)} is not followed`);
        return undefined;
      },
    };
    runStep(evaluator, evaluator.load(main).variables, `${direction}grade`);
  },
});
