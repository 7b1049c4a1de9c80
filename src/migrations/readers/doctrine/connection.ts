import { all } from "../../../base/answer.js";
import { alike, wordSet } from "../../../base/collections.js";
import { compareDialect } from "../../code/databases.js";
import type { Evaluator } from "../../code/evaluator.js";
import { rowBuilder } from "../../code/hosts/builders.js";
import { itemsOf } from "../../code/members.js";
import { builder, type Host, type Native, setting, truthValue, UNKNOWN, UNSURE, Unknown } from "../../code/values.js";
import { tableSql } from "../../sending/specs.js";
import { makePdo, sendsSql } from "../common/php-classes.js";
import { DraftSchema } from "./schema.js";
import type { DoctrineSettings } from "./settings.js";
import { bareName, DraftTable } from "./table.js";

const SENDS_SQL = /^(exec|query|prepare|execute(Query|Statement|Update)|(fetch|iterate)\w+)$/;
const HARMLESS = wordSet(`quote lastInsertId beginTransaction commit rollBack isTransactionActive getDatabase getParams
  getServerVersion createExpressionBuilder getExpressionBuilder convertToDatabaseValue convertToPHPValue`);

export const PLATFORM = setting("platform");

/** `$platform instanceof PostgreSQLPlatform` is a test of the dialect. One for a version of MySQL counts both ways. */
export const isInstance: Native = ({ args: [subject, type], evaluator }) => {
  const name = type instanceof Unknown ? /(?:^|\\)(?:Abstract)?(\w+)Platform$/.exec(type.name)?.[1] : undefined;
  const dialect = name?.toLowerCase().replace(/(?<!mysql\d*)\d+$/, "");
  return dialect ? truthValue(compareDialect(subject, dialect, evaluator)) : UNKNOWN;
};

/** What it reads is a copy, and changing that sends nothing. */
export function schemaManager(evaluator: Evaluator, settings: DoctrineSettings): Host {
  const { sender } = evaluator;
  const introspect: Native = ({ args }) =>
    new DraftTable(bareName(args[0], "table"), false, settings, evaluator).host();
  const listing =
    (method: string): Native =>
    (call) =>
      typeof call.args[0] === "string"
        ? evaluator.calls.method(introspect(call) ?? UNKNOWN, call.with([], method))
        : UNKNOWN;
  return builder("Doctrine's schema manager", {
    ...alike(["tablesExist", "tableExists"], ({ args: [given] }) => {
      const names = typeof given === "string" ? [given] : itemsOf(given, "values");
      const answers = names.map((name) => (typeof name === "string" ? sender.schema.hasTable(name) : undefined));
      return UNSURE.has(names) ? UNKNOWN : truthValue(all(answers));
    }),
    ...alike(["introspectTable", "listTableDetails"], introspect),
    ...alike(["introspectSchema", "createSchema"], () => new DraftSchema(settings, evaluator).host()),
    listTableColumns: listing("getColumns"),
    listTableIndexes: listing("getIndexes"),
    listTableForeignKeys: listing("getForeignKeys"),
    ...alike(["listTableNames", "listViews", "listDatabases"], () => UNKNOWN),
    getDatabasePlatform: () => PLATFORM,
    dropTable: ({ args }) => sender.dropTable(bareName(args[0], "table")),
    renameTable: ({ args }) => sender.renameTable(bareName(args[0], "table"), bareName(args[1], "new name")),
  });
}

export function makeConnection(evaluator: Evaluator, settings: DoctrineSettings): Host {
  const host: Host = builder(
    "the connection",
    {
      ...alike(HARMLESS, () => UNKNOWN),
      ...alike(["insert", "update", "delete"], ({ name, args: [table] }) => {
        evaluator.sender.write(
          name as "insert" | "update" | "delete",
          typeof table === "string" ? bareName(table) : table,
        );
        return UNKNOWN;
      }),
      createQueryBuilder: () => rowBuilder(evaluator),
      transactional: (call) => call.yield(host),
      ...alike(["quoteIdentifier", "quoteSingleIdentifier"], ({ args: [name] }) =>
        typeof name === "string" ? tableSql(name) : UNKNOWN,
      ),
      getDatabasePlatform: () => PLATFORM,
      getDriver: () => setting("driver"),
      ...alike(["createSchemaManager", "getSchemaManager"], () => schemaManager(evaluator, settings)),
      ...alike(["getNativeConnection", "getWrappedConnection"], makePdo),
    },
    { other: (name) => (SENDS_SQL.test(name) ? sendsSql : undefined) },
  );
  return host;
}
