import { type Answer, all } from "../../../base/answer.js";
import { alike, sameItems, unique, wordSet } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import type { ForeignKey } from "../../../schema/table.js";
import { NameMap, sameName } from "../../../sql/names.js";
import { backquote } from "../../../sql/print.js";
import { asText, asTexts, type Call } from "../../code/call.js";
import { meansMysql } from "../../code/databases.js";
import type { Evaluator } from "../../code/evaluator.js";
import { classesWith, codeReader, runStep } from "../../code/framework.js";
import { rowBuilder } from "../../code/hosts/builders.js";
import { Questions } from "../../code/hosts/questions.js";
import { sendRaw, sendUpdate } from "../../code/hosts/sql.js";
import { php } from "../../code/languages/php.js";
import { findMember, readMember, unknownMember } from "../../code/members.js";
import type { Module } from "../../code/modules.js";
import { RETURNED } from "../../code/scope.js";
import { descendants } from "../../code/syntax.js";
import {
  builder,
  Closure,
  Host,
  type Native,
  ObjectValue,
  setting,
  truthValue,
  UNKNOWN,
  Unknown,
  type Value,
} from "../../code/values.js";
import { findAbove, readAbove, readFolderAbove, ToolVersion } from "../../project.js";
import { settlePrefix } from "../../sending/prefix.js";
import type { Sender } from "../../sending/sender.js";
import { CLAUSE, tableSql } from "../../sending/specs.js";
import { NotKnown } from "../../sending/unknown.js";
import { composer } from "../common/composer.js";
import { Blueprint, modelTable } from "./blueprint.js";
import { WITH_COLLECTIONS } from "./collections.js";
import { LARAVEL } from "./spelling.js";
import type { LaravelSettings } from "./types.js";

const NEWEST = "13";

/** The calls by which a connection tells of itself, or changes nothing in the database. */
const SETTINGS =
  /^(get(DriverName|DatabaseName|Name|Config|DefaultConnection|ServerVersion|Attribute|(Query|Schema)Grammar|DatabasePlatform|Doctrine(Column|Platform)|QueryLog)|isMaria|quote|escape|lastInsertId|(en|dis)ableQueryLog|reconnect|transactionLevel)$/;

const LOOK_UPS = wordSet(`getColumnType getColumns getIndexes getIndexListing getForeignKeys getTables
  getTableListing hasView getViews getSchemas getTypes getAllTables getAllViews getCurrentSchemaName
  getCurrentSchemaListing`);
const SENDS_SQL = wordSet(`statement unprepared affectingStatement select selectOne scalar cursor insert update
  delete`);

const isOurs = (connection: Value, { drivers }: LaravelSettings): boolean =>
  typeof connection !== "string" || meansMysql(drivers.get(connection) ?? connection) !== false;

function omit(sender: Sender, connection: Value): void {
  const reason = `it runs on the connection ${code(String(connection))}`;
  sender.run({ kind: "omitted", at: sender.site.at, identity: "", reason });
}

/** The facades `Schema` and `DB`. What runs on another connection is not in this database. */
function facades(evaluator: Evaluator, settings: LaravelSettings): Record<"Schema" | "DB", Host> {
  const { sender, net } = evaluator;
  const { schema } = sender;
  const elsewhere: Native = ({ args: [name] }) => {
    omit(sender, name);
    const ignore: Native = ({ node }) => {
      net.close(node);
      return other;
    };
    const other: Host = new Host("another connection", {}, { isOpaque: true, other: () => ignore });
    return other;
  };
  const named = (table: Value, what = "table"): string => settings.prefix + asText(table, what);
  const questions = new Questions(schema, named);
  const hasIndex = (table: string, index: Value, type: Value): Answer => {
    if (index instanceof Unknown) return undefined;
    const exists = schema.hasIndex(table, typeof index === "string" ? index : asTexts(index));
    return exists && type ? undefined : exists;
  };
  const Schema: Host = builder("Laravel's schema builder", {
    ...alike(["create", "table"], (call) => {
      const table = named(call.bind("table callback").get("table"));
      sender.about(table, () => new Blueprint(table, sender, settings, call.name === "create").build(call));
    }),
    ...alike(["drop", "dropIfExists"], (call) =>
      sender.dropTable(named(call.bind("table").get("table")), call.name !== "drop"),
    ),
    rename: (call) => {
      const [from, to] = call.inOrder("from to").args;
      sender.renameTable(named(from), named(to, "new name"));
    },
    dropColumns: ({ args }) => sender.alter(named(args[0]), asTexts(args[1], "columns").map(CLAUSE.drop)),
    hasTable: questions.hasTable,
    ...alike(
      ["hasColumn", "hasColumns"],
      questions.about((table, columns) =>
        columns instanceof Unknown
          ? UNKNOWN
          : truthValue(all(asTexts(columns).map((name) => schema.hasColumn(table, name)))),
      ),
    ),
    hasIndex: questions.about((table, index, type) => truthValue(hasIndex(table, index, type))),
    getColumnListing: questions.listing("columns", ({ name }) => name),
    ...alike(["whenTableHasColumn", "whenTableDoesntHaveColumn"], (call) =>
      sender[call.name === "whenTableHasColumn" ? "when" : "unless"](
        schema.hasColumn(named(call.args[0]), asText(call.args[1])),
        () => void call.invoke(Schema.find("table"), call.args[0], call.callback),
      ),
    ),
    ...alike(["whenTableHasIndex", "whenTableDoesntHaveIndex"], (call) => {
      const given = call.bind("table index callback type");
      sender[call.name === "whenTableHasIndex" ? "when" : "unless"](
        hasIndex(named(given.get("table")), given.get("index"), given.get("type")),
        () => void call.invoke(Schema.find("table"), given.get("table"), given.get("callback")),
      );
    }),
    hasForeignKey: questions.about((table, wanted) => {
      if (wanted instanceof Unknown) return UNKNOWN;
      const matches = ({ name, columns }: ForeignKey): boolean =>
        typeof wanted === "string" ? sameName(name, wanted) : sameItems(columns, asTexts(wanted));
      return truthValue(schema.hasForeignKey(table, matches));
    }),
    createDatabase: ({ args }) => sender.send(`CREATE DATABASE ${backquote(asText(args[0]))}`),
    dropDatabaseIfExists: ({ args }) => sender.send(`DROP DATABASE IF EXISTS ${backquote(asText(args[0]))}`),
    defaultTimePrecision: (call) => {
      settings.timePrecision = call.bind("precision").number("precision") ?? 0;
    },
    ...alike(["defaultMorphKeyType", "morphUsingUuids", "morphUsingUlids"], ({ name, args }) => {
      settings.morphKey = /uuid|ulid/.exec(name.toLowerCase())?.[0] ?? asText(args[0], "type");
    }),
    withoutForeignKeyConstraints: (call) => call.yield(),
    ...alike(["disableForeignKeyConstraints", "enableForeignKeyConstraints", "defaultStringLength"], () => undefined),
    ...alike(LOOK_UPS, () => UNKNOWN),
    connection: (call) => (isOurs(call.args[0], settings) ? Schema : elsewhere(call)),
    getConnection: () => DB,
  });
  const query: Native = (call) => {
    const [own] = call.inOrder("table as").args;
    const table = typeof own === "string" ? named(own) : own;
    return rowBuilder(evaluator, {
      insert: () => sender.write("insert", table),
      update: ({ args }) => sendUpdate(sender, table, args[0]),
      delete: () => sender.write("delete", table),
      truncate: () => sender.truncate(asText(table, "table")),
    });
  };
  const doctrine = builder(
    "Doctrine's schema manager",
    {},
    { other: (name) => (/^(list|introspect|get|tablesExist)/.test(name) ? () => setting(name) : undefined) },
  );
  const DB: Host = builder(
    "the connection",
    {
      ...alike(SENDS_SQL, (call) => sendRaw(sender, call.bind("query bindings").get("query"))),
      ...alike(["table", "query"], query),
      transaction: (call) => call.yield(DB),
      afterCommit: (call) => call.yield(),
      raw: (call) => new Unknown("raw", undefined, call),
      getTablePrefix: () => settings.prefix,
      getSchemaBuilder: () => Schema,
      ...alike(["getPdo", "getDoctrineConnection"], () => DB),
      ...alike(["exec", "executeQuery", "executeStatement"], ({ args }) => sendRaw(sender, args[0])),
      ...alike(["getDoctrineSchemaManager", "createSchemaManager"], () => doctrine),
      ...alike(["beginTransaction", "commit", "rollBack", "rollback"], () => undefined),
      connection: (call) => (isOurs(call.args[0], settings) ? DB : elsewhere(call)),
    },
    { other: (name) => (SETTINGS.test(name) ? () => setting(name) : undefined) },
  );
  return { Schema, DB };
}

/** Only the default connection, and one to MySQL, tell of the dialect. */
function readDatabaseConfig(key: string, { drivers }: LaravelSettings): Value {
  const [, section, connection = ""] = key.split(".");
  const isMysql = section === "connections" && meansMysql(drivers.get(connection) ?? connection);
  return section === "default" || isMysql ? setting(key) : UNKNOWN;
}

/** `config("a.b")` reads `config/a.php`. Where the project has no such file, a package may give the value. */
function readConfig(
  files: ReadonlyMap<string, Module>,
  settings: LaravelSettings,
  { args: [key, fallback], evaluator }: Call,
): Value {
  const [name = "", ...keys] = typeof key === "string" ? key.split(".") : [];
  const module = files.get(name);
  if (name === "database") return readDatabaseConfig(String(key), settings);
  if (!module) return UNKNOWN;
  const value = keys.reduce(
    (held, part) => readMember(held, part, true, evaluator),
    evaluator.load(module).get(RETURNED),
  );
  return value ?? fallback ?? null;
}

/** A migration whose `shouldRun` is false today stays pending, so only a literal rules it out. */
function runIfWanted(evaluator: Evaluator, migration: ObjectValue, direction: "up" | "down"): void {
  const asks = findMember(migration, "shouldRun");
  const parts = asks instanceof Closure ? descendants(asks.syntax.body) : [];
  const exits = parts.filter((part) => part.kind === "exit");
  if (exits.length > 0 && exits.every(({ value }) => value.kind === "value" && value.value === false))
    evaluator.net.close(evaluator.main.syntax);
  else runStep(evaluator, migration, direction);
}

function runMigration(
  evaluator: Evaluator,
  direction: "up" | "down",
  settings: LaravelSettings,
  configs: ReadonlyMap<string, Module>,
): void {
  const { sender, main } = evaluator;
  const { Schema, DB } = facades(evaluator, settings);
  const globals = new NameMap<Value>([
    ["Schema", Schema],
    ["DB", DB],
    ["config", (call) => readConfig(configs, settings, call)],
    ["env", ({ args: [name] }) => unknownMember(new Unknown("ENV"), String(name), undefined, evaluator)],
  ]);
  evaluator.bindings = {
    global: (name) => globals.get(name),
    module: (specifier) => globals.get(specifier.replace("Illuminate\\Support\\Facades\\", "")),
    unknown: ({ name, call }) =>
      /^wrap(Table)?$/.test(name) && typeof call?.args[0] === "string"
        ? tableSql(name === "wrap" ? call.args[0] : settings.prefix + call.args[0])
        : undefined,
    tableOfModel: ({ chain: [model] }) =>
      model && /^[A-Z]/.test(model.name)
        ? settings.prefix + modelTable(evaluator.load(main).get(model.name) ?? model)
        : undefined,
  };
  const { variables } = evaluator.load(main);
  const returned = variables.get(RETURNED);
  const type = classesWith(variables.values(), "up").at(-1);
  const migration = returned instanceof ObjectValue ? returned : type && evaluator.calls.construct(type);
  if (!migration) throw new NotKnown("it defines no class with an `up`");
  const own = findMember(migration, "connection");
  if (isOurs(own, settings)) runIfWanted(evaluator, migration, direction);
  else {
    evaluator.net.close(main.syntax);
    omit(sender, own);
  }
}

/** What the first MySQL connection gives as its prefix. */
const PREFIX =
  /['"]driver['"]\s*=>\s*['"]mysql['"](?:(?!['"](?:driver|redis)['"]).)*?['"]prefix['"]\s*=>\s*([^\n\]]*)/s;

function findPrefix(database: string, migrations: readonly string[]): string {
  const written = PREFIX.exec(database)?.[1] ?? "null";
  const literal = /^(?:['"](\w*)['"]|null)\s*(?:,|\/\/|$)/.exec(written);
  if (literal) return literal[1] ?? "";
  const fallback = /^env\([^,()]*,\s*['"](\w*)['"]/.exec(written)?.[1] ?? "";
  return settlePrefix(fallback, migrations, /\bSchema::(?:create|table)\(\s*['"](\w+)/g);
}

export const read = codeReader({
  language: { ...php, library: WITH_COLLECTIONS },
  words: {
    statements: /^(statement|unprepared)$/,
    programs: /(^|\.|\\)Artisan\.(call|queue)$|(^|\.)(command|app)\.call$/,
    namesakes: /^(Str|Arr)\b|\\(Storage|File|Str)\./,
  },
  spelling: LARAVEL,
  autoloader: composer,
  async prepare(folder, modules) {
    const version = await ToolVersion.find(folder, "Laravel", NEWEST, [
      ["composer.lock", /"name":\s*"(?:laravel\/framework|illuminate\/database)",\s*"version":\s*"v?([\d.]+)/],
      ["composer.json", /"(?:laravel\/framework|illuminate\/database)":\s*"\D{0,2}(\d+)/],
    ]);
    const database = await readAbove(folder, "config/database.php");
    const texts = await Promise.all(folder.candidates.map(({ name }) => folder.read(name)));
    const providers = await readFolderAbove(folder, "app/Providers");
    const settings = {
      version,
      stringLength: Number(/^[^/\n]*defaultStringLength\(\s*(\d+)/m.exec(providers)?.[1] ?? 255),
      timePrecision: Number(/^[^/\n]*defaultTimePrecision\(\s*(\d+)/m.exec(providers)?.[1] ?? 0),
      morphKey:
        /^[^/\n]*(?:morphUsing|defaultMorphKeyType\W+)(uuid|ulid)/im.exec(providers)?.[1]?.toLowerCase() ?? "int",
      collation: /'collation'\s*=>.*'(utf8\w+)'/.exec(database)?.[1],
      hasDoctrine:
        !version.isAtLeast("10") ||
        /"name":\s*"doctrine\/dbal"/.test(await readAbove(folder, "composer.lock")) ||
        (await readAbove(folder, "composer.json")).includes('"doctrine/dbal"'),
      prefix: folder.tablePrefix ?? findPrefix(database, texts),
      drivers: new Map(
        [...database.matchAll(/['"]([\w-]+)['"]\s*=>\s*\[[^[\]]*?['"]driver['"]\s*=>\s*['"](\w+)/g)].map(
          ([, name = "", driver = ""]) => [name, driver],
        ),
      ),
    };
    const configs = new Map<string, Module>();
    for (const name of unique(texts.flatMap((text) => text.match(/(?<=\bconfig\(\s*['"])[\w-]+/g) ?? []))) {
      const module = await modules.load(findAbove(folder, `config/${name}.php`) ?? "");
      if (module && "syntax" in module) configs.set(name, module);
    }
    return (evaluator, direction) => runMigration(evaluator, direction, { ...settings }, configs);
  },
});
