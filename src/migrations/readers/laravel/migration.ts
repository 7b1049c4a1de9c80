import { unique } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import { asText, asTexts, type Call } from "../../code/call.js";
import type { Evaluator } from "../../code/evaluator.js";
import { classesWith, codeReader, emptyCall, rowBuilder, runStep } from "../../code/framework.js";
import { php } from "../../code/languages/php.js";
import { findMember, readMember } from "../../code/members.js";
import type { Module } from "../../code/modules.js";
import { RETURNED } from "../../code/scope.js";
import {
  aliased,
  builder,
  Host,
  Instance,
  type Native,
  NotKnown,
  truthValue,
  UNKNOWN,
  Unknown,
  type Value,
} from "../../code/values.js";
import { findAbove, readAbove, readFolderAbove, ToolVersion } from "../../project.js";
import type { Sender } from "../../sending/sender.js";
import { CLAUSE, tableSql } from "../../sending/specs.js";
import { Blueprint, modelTable } from "./blueprint.js";
import { LARAVEL } from "./spelling.js";
import type { LaravelSettings } from "./types.js";

const NEWEST = "12";

/** The facades `Schema` and `DB`. What runs on another connection is not in this database. */
function facades(
  sender: Sender,
  settings: LaravelSettings,
  isOurs: (connection: Value) => boolean,
): Record<"Schema" | "DB", Host> {
  const { schema } = sender;
  const elsewhere: Native = ({ args: [name], site: { at } }) => {
    sender.run({ kind: "omitted", at, identity: "", reason: `it runs on the connection ${code(String(name))}` });
    return new Host("another connection", {}, { other: () => () => rowBuilder("another connection", {}) });
  };
  const asking =
    (answer: (table: string, subject: Value) => Value): Native =>
    ({ args: [table, subject] }) =>
      typeof table === "string" && !(subject instanceof Unknown) ? answer(table, subject) : UNKNOWN;
  const Schema: Host = builder("Laravel's schema builder", {
    "create table": (call) =>
      sender.about(asText(call.args[0], "table"), () =>
        new Blueprint(asText(call.args[0]), sender, settings, call.name === "create").build(call),
      ),
    "drop dropIfExists": ({ name, args }) => sender.dropTable(asText(args[0], "table"), name !== "drop"),
    rename: ({ args }) => sender.renameTable(asText(args[0], "table"), asText(args[1], "new name")),
    dropColumns: ({ args }) => sender.alter(asText(args[0], "table"), asTexts(args[1], "columns").map(CLAUSE.drop)),
    hasTable: asking((table) => truthValue(schema.hasTable(table))),
    "hasColumn hasColumns": asking((table, columns) => {
      const answers = asTexts(columns).map((column) => schema.hasColumn(table, column));
      return answers.includes(false) ? false : answers.includes(undefined) ? UNKNOWN : true;
    }),
    hasIndex: asking((table, index) =>
      truthValue(schema.hasIndex(table, typeof index === "string" ? index : asTexts(index))),
    ),
    getColumnListing: asking((table) =>
      schema.list(
        table,
        ({ columns }) => columns,
        ({ name }) => name,
      ),
    ),
    "whenTableHasColumn whenTableDoesntHaveColumn": (call) =>
      sender[call.name === "whenTableHasColumn" ? "when" : "unless"](
        schema.hasColumn(asText(call.args[0], "table"), asText(call.args[1])),
        () => void call.invoke(Schema.find("table"), call.args[0], call.callback),
      ),
    withoutForeignKeyConstraints: (call) => call.yield(),
    "disableForeignKeyConstraints enableForeignKeyConstraints defaultStringLength": () => undefined,
    "getColumnType getColumns getIndexes getIndexListing getForeignKeys getTables getTableListing": () => UNKNOWN,
    connection: (call) => (isOurs(call.args[0]) ? Schema : elsewhere(call)),
    getConnection: () => DB,
  });
  const query: Native = ({ args: [table] }) => {
    const writing =
      (verb: "insert" | "update" | "delete"): Native =>
      () =>
        sender.write(verb, table);
    return rowBuilder("a query", {
      insert: writing("insert"),
      update: ({ args }) => sender.update(table, args[0]),
      delete: writing("delete"),
      truncate: () => sender.truncate(asText(table, "table")),
    });
  };
  const DB: Host = builder(
    "the connection",
    {
      "statement unprepared affectingStatement select selectOne scalar cursor insert update delete": ({ args }) =>
        sender.raw(args[0]),
      "table query": query,
      transaction: (call) => call.yield(DB),
      raw: (call) => new Unknown("raw", undefined, call),
      getTablePrefix: () => "",
      getSchemaBuilder: () => Schema,
      "beginTransaction commit rollBack rollback": () => undefined,
      connection: (call) => (isOurs(call.args[0]) ? DB : elsewhere(call)),
    },
    {
      other: (name) =>
        /^(get[A-Z]\w+|isMaria|disableQueryLog)$/.test(name) ? (call) => new Unknown(name, undefined, call) : undefined,
    },
  );
  return { Schema, DB };
}

/** `config("a.b")` reads `config/a.php`, where `env()` has its default. */
function readConfig(files: ReadonlyMap<string, Module>, { args: [key, fallback], evaluator }: Call): Value {
  const [name = "", ...keys] = typeof key === "string" ? key.split(".") : [];
  const module = files.get(name);
  if (typeof key !== "string" || name === "database") return UNKNOWN;
  if (!module) return fallback ?? UNKNOWN;
  return (
    keys.reduce((value, part) => readMember(value, part, true, evaluator), evaluator.load(module).get(RETURNED)) ??
    fallback ??
    null
  );
}

function runMigration(
  evaluator: Evaluator,
  direction: "up" | "down",
  settings: LaravelSettings,
  configs: ReadonlyMap<string, Module>,
  connection: string,
): void {
  const { sender, main } = evaluator;
  const isOurs = (name: Value): boolean =>
    typeof name !== "string" || name === connection || /^(mysql|mariadb)$/.test(name);
  const globals: Record<string, Value> = aliased({
    ...facades(sender, settings, isOurs),
    config: (call: Call) => readConfig(configs, call),
    env: ({ args: [, fallback] }: Call) => (sender.isSilent ? (fallback ?? null) : UNKNOWN),
  });
  evaluator.bindings = {
    global: (name) => globals[name],
    module: (specifier) => globals[specifier.replace("Illuminate\\Support\\Facades\\", "")],
    unknown: ({ name, call }) =>
      /^wrap(Table)?$/.test(name) && typeof call?.args[0] === "string" ? tableSql(call.args[0]) : undefined,
    tableOfModel: ({ chain: [model] }) =>
      model && /^[A-Z]/.test(model.name) ? modelTable(evaluator.load(main).get(model.name) ?? model) : undefined,
  };
  const { variables } = evaluator.load(main);
  const returned = variables.get(RETURNED);
  const type = classesWith(variables.values(), "up").at(-1);
  const migration =
    returned instanceof Instance ? returned : type && evaluator.calls.construct(type, emptyCall(evaluator));
  if (!migration) throw new NotKnown("it defines no class with an `up`");
  const own = findMember(migration, "connection");
  if (isOurs(own)) runStep(evaluator, migration, direction, [], true);
  else
    sender.run({
      kind: "omitted",
      at: main.source.whole,
      identity: "",
      reason: `it runs on the connection ${code(String(own))}`,
    });
}

export const read = codeReader({
  language: php,
  spelling: LARAVEL,
  async prepare(folder, modules) {
    const version = await ToolVersion.find(folder, "Laravel", NEWEST, [
      ["composer.lock", /"name":\s*"(?:laravel\/framework|illuminate\/database)",\s*"version":\s*"v?([\d.]+)/],
      ["composer.json", /"(?:laravel\/framework|illuminate\/database)":\s*"\D{0,2}(\d+)/],
    ]);
    const database = await readAbove(folder, "config/database.php");
    const settings = {
      version,
      stringLength: Number(
        /^[^/\n]*defaultStringLength\(\s*(\d+)/m.exec(await readFolderAbove(folder, "app/Providers"))?.[1] ?? 255,
      ),
      collation: /'collation'\s*=>.*'(utf8\w+)'/.exec(database)?.[1],
    };
    const configs = new Map<string, Module>();
    const texts = await Promise.all(folder.candidates.map(({ name }) => folder.read(name)));
    for (const name of unique(texts.flatMap((text) => text.match(/(?<=\bconfig\(\s*['"])[\w-]+/g) ?? []))) {
      const module = await modules.load(findAbove(folder, `config/${name}.php`) ?? "");
      if (module) configs.set(name, module);
    }
    const connection = /'default'\s*=>.*'(\w+)'/.exec(database)?.[1] ?? "mysql";
    return (evaluator, direction) => runMigration(evaluator, direction, settings, configs, connection);
  },
});
