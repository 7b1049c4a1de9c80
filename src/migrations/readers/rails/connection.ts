import { alike, wordSet } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import { indexColumns, isPrimary } from "../../../schema/table.js";
import { catalogSpelling } from "../../../schema/types.js";
import { backquote } from "../../../sql/print.js";
import { Arguments, asText, asTexts, type Call } from "../../code/call.js";
import { partialMap, Questions } from "../../code/hosts/questions.js";
import { literalSql, sendRaw } from "../../code/hosts/sql.js";
import { builder, Dict, type Host, type Native, setting, UNKNOWN, type Value } from "../../code/values.js";
import type { Sender } from "../../sending/sender.js";
import { optionsSql, tableSql } from "../../sending/specs.js";
import { NotKnown, within } from "../../sending/unknown.js";
import { checkOptions, type Defaults, properName } from "./columns.js";
import { indexName, joinTableName } from "./keys.js";
import { NewTable, namesAndOptions } from "./new-table.js";
import { RailsTable, TABLE_COMMANDS } from "./table.js";

const INVERSES: Record<string, string> = {
  enable_index: "disable_index",
  create_table: "drop_table",
  create_join_table: "drop_join_table",
};
for (const part of ["column", "index", "timestamps", "reference", "belongs_to", "foreign_key", "check_constraint"])
  INVERSES[`add_${part}`] = `remove_${part}`;
for (const [one, other] of Object.entries(INVERSES)) INVERSES[other] = one;

const COMMANDS = [
  ...Object.keys(TABLE_COMMANDS).filter((name) => /^(add|remove|rename|change|enable|disable)_|\?$/.test(name)),
  ...wordSet("create_table drop_table change_table create_join_table drop_join_table"),
];

const SENDS_SQL = wordSet(`execute exec_query exec_insert exec_update exec_delete insert update delete select_all
  select_one select_value select_values select_rows query query_value query_values`);
const RUNS_BLOCK = wordSet(`transaction say_with_time suppress_messages safety_assured disable_referential_integrity
  with_connection`);
/** Extensions and enum types are PostgreSQL's, and send nothing here. */
const HARMLESS = wordSet(`disable_ddl_transaction! say announce write enable_extension disable_extension create_enum
  drop_enum rename_enum add_enum_value rename_enum_value clear_cache! reconnect! verify! begin_db_transaction
  commit_db_transaction rollback_db_transaction`);
const SETTINGS = wordSet(`adapter_name current_database database_version primary_key quote_string quoted_true
  quoted_false quoted_date native_database_types class mariadb? view_exists? views table_options table_comment table_alias_for
  check_constraints primary_keys charset collation show_variable strict_mode? index_algorithms max_index_name_size
  index_name_length table_name_length use_foreign_keys? options_include_default? type_to_sql transaction_open?`);

/** The call that takes another back. */
function inverse(call: Call): Call {
  const { name, args } = call;
  if (name === "rename_table") return call.with([args[1], args[0]]);
  if (/^rename_(column|index)$/.test(name)) return call.with([args[0], args[2], args[1]]);
  if (name === "change_column_null") return call.with([args[0], args[1], !args[2]]);
  if (/^change_(column_default|\w+_comment)$/.test(name)) return call;
  const other = INVERSES[name];
  if (!other) throw new NotKnown(`what reverting ${code(name)} does is not followed`);
  return call.with(args, other);
}

/** The methods of a migration, which are also those of its connection. */
export class RailsConnection {
  readonly host: Host;
  /** Set inside `revert`, which runs the inverse of these calls, last first. */
  private recorded: Call[] | undefined;

  constructor(
    private readonly sender: Sender,
    private readonly defaults: Defaults,
    connection?: Host,
  ) {
    const questions = new Questions(sender.schema, (table) => properName(table, defaults));
    const only =
      (wanted: string): Native =>
      (call) =>
        (this.recorded ? "down" : "up") === wanted ? this.inPlace(call) : call.evaluator.net.close(call.node);
    this.host = builder(
      "a Rails migration",
      {
        ...alike(COMMANDS, (call) => this.command(call)),
        ...alike(SENDS_SQL, (call) => (this.recorded ? void this.recorded.push(call) : sendRaw(sender, call.args[0]))),
        ...alike(["truncate", "truncate_tables"], ({ name, args }) => {
          for (const table of name === "truncate" ? args.slice(0, 1) : args)
            sender.truncate(properName(asText(table, "table"), defaults));
        }),
        ...alike(["create_database", "drop_database", "recreate_database"], (call) => this.database(call)),
        ...alike(["table_exists?", "data_source_exists?"], questions.hasTable),
        ...alike(["tables", "data_sources"], questions.tables),
        columns: questions.listing("columns", ({ name, nullable, type }) =>
          partialMap({ name, null: nullable, sql_type: catalogSpelling(type) }),
        ),
        indexes: questions.listing("indexes", (index) =>
          isPrimary(index) ? undefined : partialMap({ name: index.name, columns: indexColumns(index) }),
        ),
        foreign_keys: questions.listing("foreignKeys", ({ name, parent, columns }) =>
          partialMap({ name, to_table: parent.name, column: columns[0] }),
        ),
        ...alike(["quote_table_name", "quote_column_name"], ({ args: [name] }) =>
          typeof name === "string" ? tableSql(name) : UNKNOWN,
        ),
        quote: ({ args }) => literalSql(args[0]) ?? UNKNOWN,
        index_name: (call) => indexName(asText(call.args[0]), call.bind("table column …").texts("column")),
        connection: () => connection ?? this.host,
        ...alike(RUNS_BLOCK, (call) => call.invoke(call.block, this.host)),
        reversible: (call) =>
          call.invoke(call.block, builder("Rails' direction", { up: only("up"), down: only("down") })),
        up_only: only("up"),
        revert: (call) => this.revert(call),
        "reverting?": () => this.recorded !== undefined,
        ...alike(HARMLESS, () => undefined),
        ...alike(SETTINGS, ({ name }) => setting(name)),
      },
      { other: (name) => (/^supports_\w+\?$/.test(name) ? UNKNOWN : undefined) },
    );
  }

  private database(call: Call): void {
    if (this.recorded) throw new NotKnown(`what reverting ${code(call.name)} does is not followed`);
    const given = call.bind("name …");
    const name = backquote(given.text("name"));
    const options = optionsSql({ charset: given.remark("charset"), collation: given.remark("collation") });
    if (call.name !== "create_database") this.sender.send(`DROP DATABASE IF EXISTS ${name}`);
    if (call.name !== "drop_database") this.sender.send(`CREATE DATABASE ${name} ${options}`.trim());
  }

  /** Runs a block as it is written, even inside `revert`. */
  private inPlace(call: Call): Value {
    const { recorded } = this;
    this.recorded = undefined;
    try {
      return call.yield();
    } finally {
      this.recorded = recorded;
    }
  }

  private revert(call: Call): void {
    if (!call.block) throw new NotKnown("it reverts another migration");
    const [outer, calls] = [this.recorded, [] as Call[]];
    this.recorded = calls;
    try {
      call.yield();
    } finally {
      this.recorded = outer;
    }
    for (const own of calls.reverse()) this.sender.resume(own.site, () => this.command(inverse(own)));
  }

  private command(call: Call): Value {
    const { sender, defaults } = this;
    const { name, args } = call;
    const isQuestion = name.endsWith("?");
    if (isQuestion && typeof args[0] !== "string") return UNKNOWN;
    if (this.recorded && !isQuestion) return void this.recorded.push(call);
    const joined = name.endsWith("join_table") ? asTexts(args.slice(0, 2), "tables") : [];
    const given = /_table$/.test(name) && args.at(-1) instanceof Dict ? Arguments.of(args.at(-1)) : new Arguments();
    const tableName = properName(
      joined.length > 0 ? (given.maybeText("table_name") ?? joinTableName(joined)) : asText(args[0], "table"),
      defaults,
    );
    const [table, rest] = [new RailsTable(tableName, sender, defaults), call.with(args.slice(1))];
    const run = (own: Call): Value => {
      if (own.args.at(-1) instanceof Dict && !/default/.test(own.name))
        checkOptions(Arguments.of(own.args.at(-1)), defaults);
      return TABLE_COMMANDS[own.name]?.(table, own) ?? undefined;
    };
    if (isQuestion) return run(rest);
    sender.about(tableName, () => {
      if (name.startsWith("create_"))
        new NewTable(tableName, sender, defaults).create(checkOptions(given, defaults), call, joined);
      else if (name === "drop_join_table") sender.dropTable(tableName, given.flag("if_exists"));
      else if (name === "drop_table")
        for (const one of namesAndOptions(call)[0])
          sender.dropTable(properName(one, defaults), given.flag("if_exists"));
      else if (name === "change_table") table.change(rest, run);
      else within(name === "rename_table" ? undefined : tableName, () => run(rest));
    });
    return undefined;
  }
}
