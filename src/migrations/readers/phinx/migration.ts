import { alike, wordSet } from "../../../base/collections.js";
import { backquote } from "../../../sql/print.js";
import { Arguments, asText } from "../../code/call.js";
import type { Evaluator } from "../../code/evaluator.js";
import { codeReader, runStep } from "../../code/framework.js";
import { packageWith, rowBuilder } from "../../code/hosts/builders.js";
import { Questions } from "../../code/hosts/questions.js";
import { php } from "../../code/languages/php.js";
import { findMember } from "../../code/members.js";
import {
  builder,
  Closure,
  classesOf,
  type Host,
  type Native,
  type ObjectValue,
  setting,
  UNKNOWN,
  Unknown,
  type Value,
} from "../../code/values.js";
import { tableSql } from "../../sending/specs.js";
import { composer } from "../common/composer.js";
import { constructMigration, makePdo, sendsSql } from "../common/php-classes.js";
import { callEach, phpQuoted } from "../common/spellings.js";
import { cakeConnection, isInstance } from "./cake.js";
import { fullName } from "./clauses.js";
import { CLASSES, describing, INDEX_OPTIONS, KEY_OPTIONS } from "./objects.js";
import { type PhinxSettings, readSettings } from "./settings.js";
import { PhinxTable, questions } from "./table.js";

const QUERY_BUILDERS = wordSet("getQueryBuilder getSelectBuilder getInsertBuilder getUpdateBuilder getDeleteBuilder");
const HARMLESS = wordSet(`getInput getOutput getIo getConfig getName getEnvironment getVersion getOptions hasOption
  hasTransactions useTransactions beginTransaction commitTransaction rollbackTransaction castToBool`);

/** One run of one migration. */
class Run {
  private readonly tables: PhinxTable[] = [];
  private migration: ObjectValue | undefined;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly direction: "up" | "down",
  ) {}

  /** The class that a migration extends. */
  baseClass(settings: PhinxSettings): Host {
    const { evaluator } = this;
    const { sender } = evaluator;
    const named = (table: Value): string => fullName(asText(table, "table"), settings);
    const asking = new Questions(sender.schema, named);
    const quoting =
      (quote: (name: string) => string): Native =>
      ({ args: [name] }) =>
        typeof name === "string" ? quote(name) : UNKNOWN;
    const shared: Record<string, Native> = {
      ...alike(["execute", "query", "fetchRow", "fetchAll"], sendsSql),
      ...alike(QUERY_BUILDERS, () => rowBuilder(evaluator)),
      ...alike(HARMLESS, () => UNKNOWN),
      hasTable: asking.hasTable,
      createDatabase: ({ args }) => sender.send(`CREATE DATABASE ${backquote(asText(args[0]))}`),
      dropDatabase: ({ args }) => sender.send(`DROP DATABASE IF EXISTS ${backquote(asText(args[0]))}`),
      dropTable: ({ args }) => sender.dropTable(named(args[0])),
    };
    const adapter = builder("the connection", {
      ...shared,
      ...questions(asking, evaluator),
      getConnection: makePdo,
      getCakeConnection: () => cakeConnection(evaluator),
      getAdapterType: ({ name }) => setting(name),
      getOption: ({ args: [name] }) =>
        name === "table_prefix" ? settings.prefix : name === "adapter" ? setting(name) : UNKNOWN,
      quoteTableName: quoting(tableSql),
      quoteColumnName: quoting(backquote),
      truncateTable: ({ args }) => sender.truncate(named(args[0])),
    });
    const table: Native = (call) => {
      const given = call.bind("tableName options");
      const hasNoId = findMember(this.migration, "autoId") === false;
      const options = Arguments.of(given.get("options")).with(hasNoId ? { id: false } : {});
      const own = new PhinxTable(given.text("tableName"), options, settings, evaluator);
      this.tables.push(own);
      return own.host();
    };
    return builder("Phinx's migration", {
      ...shared,
      table,
      adapter,
      getAdapter: () => adapter,
      ...alike(["input", "output", "io"], UNKNOWN),
      isMigratingUp: () => evaluator.net.answers.note(this.direction === "up"),
      insert: () => sender.write("insert", UNKNOWN),
      index: describing("an index", INDEX_OPTIONS, "columns"),
      foreignKey: describing("a foreign key", KEY_OPTIONS, "columns"),
    });
  }

  /** `change` takes the place of both steps. What Phinx derives from it for the way back is not followed. */
  start(): void {
    const { evaluator, direction } = this;
    const migration = constructMigration(evaluator, UNKNOWN);
    this.migration = migration;
    const [init, change, up] = ["init", "change", "up"].map((name) => findMember(migration, name));
    if (change && direction === "down") return;
    if (change && up instanceof Closure) evaluator.net.close(up.syntax);
    if (init) runStep(evaluator, migration, "init");
    // Phinx passes over a class that has no step, but a package's trait may hold one.
    const mayInherit = classesOf(migration).some((type) => type instanceof Unknown);
    if (change || up || mayInherit) runStep(evaluator, migration, change ? "change" : direction);
    for (const table of this.tables) table.sendUnsaved();
  }
}

export const read = codeReader({
  language: php,
  spelling: {
    migration: callEach("php", (sql) => `$this->execute(${phpQuoted(sql)});`),
    placement: "If that is in a chain of calls on a table, take it out, and put this after the chain, in `up()`.",
  },
  autoloader: composer,
  async prepare(folder) {
    const bases = new Map(Object.entries(await readSettings(folder)));
    return (evaluator, direction) => {
      const run = new Run(evaluator, direction);
      evaluator.bindings = {
        global: (name) => (name === "#instanceof" ? isInstance : undefined),
        module(specifier) {
          if (specifier === "Cake\\Datasource\\ConnectionManager")
            return packageWith("ConnectionManager", { get: () => cakeConnection(evaluator) });
          const settings = bases.get(specifier);
          if (settings) return run.baseClass(settings);
          const isOwn = /^(Phinx\\(Db|Util)|Migrations\\Db)\\/.test(specifier);
          return isOwn ? CLASSES.get(specifier.split("\\").at(-1) ?? "") : undefined;
        },
      };
      run.start();
    };
  },
});
