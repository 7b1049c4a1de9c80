import { code } from "../../../base/text.js";
import { type Index, indexColumns, isPrimary } from "../../../schema/table.js";
import type { Call } from "../../code/call.js";
import { giving, unknownOption } from "../../code/call.js";
import { codeReader, packageWith, runStep } from "../../code/framework.js";
import { python } from "../../code/languages/python.js";
import {
  builder,
  Host,
  type Native,
  NotKnown,
  setting,
  truthValue,
  UNKNOWN,
  Unknown,
  type Value,
} from "../../code/values.js";
import { described } from "../../sending/inspector.js";
import type { Sender } from "../../sending/sender.js";
import { OPERATIONS } from "./operations.js";
import { ALEMBIC } from "./spelling.js";

const TABLE_PARAMETER = /\b(?:(?:old_)?table_name|source_table)\b/;

/** The options that are followed, and those that change nothing on MySQL or nothing that a sync meets. */
const OPTIONS =
  /^((existing_)?(type_?|nullable|server_default|autoincrement|comment)|new_column_name|(\w+_)?schema|unique|if_(not_)?exists|on(delete|update)|deferrable|initially|match|info|quote|insert_(before|after)|(postgresql|sqlite|mssql|oracle|mariadb)_\w+|mysql_(engine|ENGINE|(default_)?(charset|CHARSET)|DEFAULT_CHARSET|character_set|collate|COLLATE|row_format|length|prefix|using|with_parser))$/;

function operate(sender: Sender, call: Call, batch?: string): Value {
  const [parameters = "", work] = OPERATIONS[call.name] ?? [];
  const given = call.bind(batch ? parameters.replace(TABLE_PARAMETER, "").replace(/ +/g, " ").trim() : parameters);
  const other = [...call.named.keys()].find((name) => !parameters.split(" ").includes(name) && !OPTIONS.test(name));
  if (other) throw unknownOption(other);
  const table =
    batch ??
    [given.maybeText("schema"), given.text(TABLE_PARAMETER.exec(parameters)?.[0] ?? "")].filter(Boolean).join(".");
  sender.about(table, () => work?.(sender, table, given, call));
  return UNKNOWN;
}

/** SQLAlchemy's expressions read and write rows. Only a text can be anything else. */
function execute(sender: Sender, statement: Value): Value {
  const chain = statement instanceof Unknown ? statement.chain : [];
  const text = chain.find(({ name, call }) => call && /^(text|DDL)$/.test(name));
  const isExpression = chain.some(
    ({ name, call }) => call && /^(select|insert|update|delete|union|union_all|exists)$/.test(name),
  );
  return isExpression && !text ? UNKNOWN : sender.raw(text ?? statement);
}

function inspector({ schema }: Sender): Host {
  const asking =
    (answer: (table: string) => Value): Native =>
    (call) => {
      const table = call.bind("table_name").get("table_name");
      return typeof table === "string" ? answer(table) : UNKNOWN;
    };
  const indexes = (isWanted: (index: Index) => boolean): Native =>
    asking((table) =>
      schema.list(
        table,
        (found) => found.indexes.filter(isWanted),
        (index) => described({ name: index.name, column_names: indexColumns(index), unique: index.type === "unique" }),
      ),
    );
  return new Host("an inspector", {
    dialect: setting("dialect"),
    get_table_names: () => schema.tableNames(),
    has_table: asking((table) => truthValue(schema.hasTable(table))),
    get_columns: asking((table) =>
      schema.list(
        table,
        ({ columns }) => columns,
        ({ name, nullable }) => described({ name, nullable }),
      ),
    ),
    get_indexes: indexes((index) => !isPrimary(index)),
    get_unique_constraints: indexes(({ type }) => type === "unique"),
    get_foreign_keys: asking((table) =>
      schema.list(
        table,
        ({ foreignKeys }) => foreignKeys,
        (key) => described({ name: key.name, constrained_columns: key.columns, referred_table: key.parent.name }),
      ),
    ),
  });
}

function operations(sender: Sender): Host {
  const executing: Native = (call) => {
    const given = call.bind("sqltext");
    return execute(sender, given.get("sqltext") ?? given.get("statement"));
  };
  const connection: Host = builder("the connection", {
    "execute scalar scalars exec_driver_sql": executing,
    "begin connect begin_nested execution_options": giving(() => connection),
    "commit close rollback": () => undefined,
  });
  const context = builder("the context", {
    "bind connection": connection,
    "autocommit_block begin_transaction": () => undefined,
    "as_sql opts": UNKNOWN,
  });
  const common = {
    execute: executing,
    f: ({ args }: Call) => args[0],
    get_bind: () => connection,
    get_context: () => context,
    inline_literal: giving(() => UNKNOWN),
  };
  const names = Object.keys(OPERATIONS).join(" ");
  return builder("Alembic's `op`", {
    ...common,
    [names]: (call) => operate(sender, call),
    bulk_insert(call) {
      const table = call.bind("table").get("table");
      sender.write("insert", table instanceof Unknown ? table.call?.args[0] : undefined);
    },
    batch_alter_table(call) {
      const given = call.bind("table_name");
      if (given.get("recreate") === "always") throw new NotKnown("it has Alembic copy the table and swap the copy in");
      return builder("Alembic's batch", {
        ...common,
        [names]: (inner) => operate(sender, inner, given.text("table_name")),
      });
    },
  });
}

export const read = codeReader({
  language: python,
  spelling: ALEMBIC,
  prepare: async () => (evaluator, direction) => {
    const { sender, main } = evaluator;
    const op = operations(sender);
    const environment = packageWith(
      "alembic.context",
      Object.fromEntries(["execute", "get_bind", "get_context"].map((name) => [name, op.find(name)])),
    );
    evaluator.bindings = {
      module: (specifier) =>
        specifier === "alembic"
          ? packageWith("alembic", { op, context: environment })
          : specifier === "alembic.op"
            ? op
            : undefined,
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
    runStep(evaluator, evaluator.load(main).variables, `${direction}grade`, [], direction === "down");
  },
});
