import { code } from "../../../base/text.js";
import { indexColumns, isPrimary } from "../../../schema/table.js";
import { catalogSpelling } from "../../../schema/types.js";
import { asText, asTexts, type Call, Options } from "../../code/call.js";
import {
  builder,
  Dict,
  type Host,
  type Native,
  NotKnown,
  setting,
  truthValue,
  UNKNOWN,
  type Value,
} from "../../code/values.js";
import { described } from "../../sending/inspector.js";
import type { Sender } from "../../sending/sender.js";
import { literalSql, tableSql } from "../../sending/specs.js";
import { type Defaults, OPTIONS, properName } from "./columns.js";
import { indexName, joinTableName } from "./keys.js";
import { NewTable, namesAndOptions } from "./new-table.js";
import { RailsTable } from "./table.js";

const INVERSES: Record<string, string> = { create_table: "drop_table", create_join_table: "drop_join_table" };
for (const part of ["column", "index", "timestamps", "reference", "belongs_to", "foreign_key", "check_constraint"])
  INVERSES[`add_${part}`] = `remove_${part}`;
for (const [one, other] of Object.entries(INVERSES)) INVERSES[other] = one;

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
    const { schema } = sender;
    const asking =
      (answer: (table: string) => Value): Native =>
      ({ args: [table] }) =>
        typeof table === "string" ? answer(properName(table, defaults)) : UNKNOWN;
    const commands = Object.keys(new RailsTable("", sender, defaults).commands).filter((name) =>
      /^(add|remove|rename|change)_|\?$/.test(name),
    );
    const only =
      (wanted: string): Native =>
      (call) =>
        (this.recorded ? "down" : "up") === wanted ? this.inPlace(call) : call.evaluator.net.close(call.node);
    this.host = builder(
      "a Rails migration",
      {
        [`${commands.join(" ")} create_table drop_table change_table create_join_table drop_join_table`]: (call) =>
          this.command(call),
        "execute exec_query exec_insert exec_update exec_delete insert update delete select_all select_one select_value select_values select_rows query":
          (call) => (this.recorded ? void this.recorded.push(call) : sender.raw(call.args[0])),
        "truncate truncate_tables": ({ name, args }) => {
          for (const table of name === "truncate" ? args.slice(0, 1) : args)
            sender.truncate(properName(asText(table, "table"), defaults));
        },
        "table_exists? data_source_exists?": asking((table) => truthValue(schema.hasTable(table))),
        "tables data_sources": () => schema.tableNames(),
        columns: asking((table) =>
          schema.list(
            table,
            ({ columns }) => columns,
            ({ name, nullable, type }) => described({ name, null: nullable, sql_type: catalogSpelling(type) }),
          ),
        ),
        indexes: asking((table) =>
          schema.list(
            table,
            ({ indexes }) => indexes.filter((index) => !isPrimary(index)),
            (index) => described({ name: index.name, columns: indexColumns(index) }),
          ),
        ),
        foreign_keys: asking((table) =>
          schema.list(
            table,
            ({ foreignKeys }) => foreignKeys,
            (key) => described({ name: key.name, to_table: key.parent.name, column: key.columns[0] }),
          ),
        ),
        "quote_table_name quote_column_name": ({ args: [name] }) =>
          typeof name === "string" ? tableSql(name) : UNKNOWN,
        quote: ({ args }) => literalSql(args[0]) ?? UNKNOWN,
        index_name: (call) => indexName(asText(call.args[0]), call.bind("table column …").texts("column")),
        connection: () => connection ?? this.host,
        "transaction say_with_time suppress_messages safety_assured disable_referential_integrity with_connection": (
          call,
        ) => call.invoke(call.block, this.host),
        reversible: (call) =>
          call.invoke(call.block, builder("Rails' direction", { up: only("up"), down: only("down") })),
        up_only: only("up"),
        revert: (call) => this.revert(call),
        "reverting?": () => this.recorded !== undefined,
        "disable_ddl_transaction! say announce write enable_extension disable_extension": () => undefined,
        "adapter_name current_database database_version primary_key quote_string quoted_true quoted_false quoted_date native_database_types class mariadb? view_exists? views":
          ({ name }) => setting(name),
      },
      { other: (name) => (/^supports_\w+\?$/.test(name) ? UNKNOWN : undefined) },
    );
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
    const given = /_table$/.test(name) && args.at(-1) instanceof Dict ? Options.of(args.at(-1)) : new Options();
    const tableName = properName(
      joined.length > 0 ? (given.maybeText("table_name") ?? joinTableName(joined)) : asText(args[0], "table"),
      defaults,
    );
    const [table, rest] = [new RailsTable(tableName, sender, defaults), call.with(args.slice(1))];
    const run = (own: Call): Value => {
      if (own.args.at(-1) instanceof Dict && !/default/.test(own.name))
        Options.of(own.args.at(-1)).requireKnown(OPTIONS);
      return table.commands[own.name]?.(own) ?? undefined;
    };
    if (isQuestion) return run(rest);
    sender.about(tableName, () => {
      if (name.startsWith("create_"))
        new NewTable(tableName, sender, defaults).create(given.requireKnown(OPTIONS), call, joined);
      else if (name.startsWith("drop_"))
        for (const one of joined.length > 0
          ? [tableName]
          : namesAndOptions(call)[0].map((table) => properName(table, defaults)))
          sender.dropTable(one, given.flag("if_exists"));
      else if (name === "change_table") table.change(rest, run);
      else run(rest);
    });
    return undefined;
  }
}
