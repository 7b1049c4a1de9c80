import { alike, wordSet } from "../../../base/collections.js";
import { indexColumns } from "../../../schema/table.js";
import { sameName } from "../../../sql/names.js";
import { Arguments, asText, asTexts, type Call } from "../../code/call.js";
import type { Evaluator } from "../../code/evaluator.js";
import { chained } from "../../code/hosts/builders.js";
import { Questions } from "../../code/hosts/questions.js";
import { Host, type Native, truthValue, UNKNOWN, Unknown, type Value } from "../../code/values.js";
import type { Site, SqlPiece } from "../../sending/sender.js";
import { columnSql, keySql, optionsSql, primaryKeySql } from "../../sending/specs.js";
import { within } from "../../sending/unknown.js";
import { ACTIONS, type Action, type Clause, fullName, isOn, readIndex, STAGES, type Target } from "./clauses.js";
import { readColumn } from "./columns.js";
import { optionsIn } from "./objects.js";
import type { PhinxSettings } from "./settings.js";

const TABLE_OPTIONS = wordSet("id primary_key signed limit engine collation encoding comment row_format");
/** What a new table holds. Before version 0.10, only these wait for a save. */
const ADDITIONS = wordSet("addColumn addIndex addForeignKey addForeignKeyWithName insert");

interface Pending {
  name: keyof typeof ACTIONS | "insert" | "rename" | "drop";
  given: Arguments;
  site: Site;
}

/** An action's arguments, its options, and those of an object that stands for them, as one map. */
function flattened(given: Arguments): Arguments {
  const described = [...given.values.values()].map(optionsIn).find(Boolean);
  const own = given.only((name) => name !== "options" && !optionsIn(given.get(name)));
  return own.with(given.nested("options")).with(described ?? {});
}

/** What `$this->table()` gives. It collects actions, and a save sends them. */
export class PhinxTable {
  private pending: Pending[] = [];
  private readonly target: Target;

  constructor(
    name: string,
    private options: Arguments,
    private readonly settings: PhinxSettings,
    private readonly evaluator: Evaluator,
  ) {
    this.target = { table: fullName(name, settings), sender: evaluator.sender, settings };
  }

  /** What no save follows may have run under an older Phinx, and its author means it to. */
  sendUnsaved(): void {
    this.evaluator.flow.perhaps(() => void this.update(this.pending.splice(0)));
  }

  private add(name: Pending["name"], given: Arguments): void {
    const action = { name, given, site: this.target.sender.site };
    if (ADDITIONS.has(name) || this.settings.version.isAtLeast("0.10")) this.pending.push(action);
    else this.update([action]);
  }

  private piecesOf(
    actions: readonly Pending[],
    print: (given: Arguments, name: Pending["name"]) => Clause[],
  ): SqlPiece[] {
    const { sender, table } = this.target;
    const pieces: SqlPiece[] = [];
    for (const { name, given, site } of actions)
      sender.resume(site, () =>
        pieces.push(
          ...within(table, () => print(flattened(given), name)).map(({ sql, note }) => sender.piece(sql, note)),
        ),
      );
    return pieces;
  }

  private stageOf({ name, given }: Pending, all: readonly Pending[]): Action["stage"] | undefined {
    const isRenamed = all.some(
      (other) => other.name === "renameColumn" && other.given.get("newName") === given.get("from"),
    );
    if (isRenamed) return "renamed columns";
    if (name === "removeColumn" && !this.settings.version.isAtLeast("0.11.3")) return "columns";
    return actionNamed(name)?.stage;
  }

  private update(actions: readonly Pending[]): void {
    const { target, settings } = this;
    const { sender, table } = target;
    const print = (given: Arguments, name: string): Clause[] => actionNamed(name)?.clauses(given, target) ?? [];
    sender.about(table, () => {
      for (const stage of STAGES)
        sender.alter(
          table,
          this.piecesOf(
            actions.filter((one) => this.stageOf(one, actions) === stage),
            print,
          ),
        );
      for (const { name, given, site } of actions)
        sender.resume(site, () => {
          if (name === "drop") sender.dropTable(table);
          else if (name === "rename") sender.renameTable(table, fullName(given.text("newTableName"), settings));
          else if (name === "insert") sender.write("insert", table);
        });
    });
  }

  /** The column that Phinx adds by itself. */
  private idColumn(): Arguments | undefined {
    const { options, settings } = this;
    if (options.flag("id") === false) return undefined;
    const signed = options.flag("signed") ?? !settings.hasUnsignedIds;
    const name = options.maybeText("id") ?? "id";
    return Arguments.from({ name, type: "integer", identity: true, signed, limit: options.get("limit") });
  }

  private create(actions: readonly Pending[]): void {
    const { options, settings } = this;
    const { sender, table } = this.target;
    const named = (wanted: string): Pending[] => actions.filter(({ name }) => name === wanted);
    sender.about(table, () => {
      const id = this.idColumn();
      const collation = options.requireKnown(TABLE_OPTIONS).maybeText("collation") ?? settings.collation;
      const elements = [
        ...(id ? [columnSql(readColumn(id, settings))] : []),
        ...this.piecesOf(named("addColumn"), (given) => [
          { sql: columnSql(readColumn(given.with({ after: null }), settings)) },
        ]),
        ...primaryKeySql(id ? [id.text("name")] : options.texts("primary_key")),
        ...this.piecesOf(named("addIndex"), (given) => [{ sql: keySql(readIndex(given)) }]),
      ];
      const engine = options.maybeText("engine");
      sender.createTable(table, elements, optionsSql({ engine, collation, comment: options.remark("comment") }));
      this.update(actions.filter(({ name }) => name !== "addColumn" && name !== "addIndex"));
    });
  }

  /** It creates a table that is not there, and updates one that is. */
  private save(actions: readonly Pending[]): void {
    const { sender, table } = this.target;
    const mayCreate =
      actions.every(({ name }) => ADDITIONS.has(name)) && actions.some(({ name }) => name === "addColumn");
    const exists = !mayCreate || sender.schema.hasTable(table);
    if (exists) this.update(actions);
    else if (exists === false || sender.schema.isMissing({ database: undefined, name: table })) this.create(actions);
    else
      this.evaluator.flow.either(
        () => void this.create(actions),
        () => void this.update(actions),
      );
  }

  private addTimestamps({ args }: Call): void {
    const { stamps, version } = this.settings;
    const [created, updated] = [args[0] ?? stamps.created, args[1] ?? stamps.updated];
    const [type, now] = [stamps.type, "CURRENT_TIMESTAMP"];
    if (created) this.add("addColumn", Arguments.from({ name: created, type, null: false, default: now }));
    if (updated)
      this.add(
        "addColumn",
        Arguments.from({ name: updated, type, null: true, update: version.isAtLeast("0.12.2") && now }),
      );
  }

  host(): Host {
    const { sender, table } = this.target;
    const saving = (how: "create" | "update" | "save") => () => this[how](this.pending.splice(0));
    const host = chained("Phinx's table", {
      ...alike(Object.keys(ACTIONS), (call) =>
        this.add(call.name as Pending["name"], call.bind(actionNamed(call.name)?.takes ?? "")),
      ),
      ...alike(["addTimestamps", "addTimestampsWithTimezone"], (call) => this.addTimestamps(call)),
      ...alike(["insert", "insertOrSkip", "insertOrUpdate", "setData"], () => this.add("insert", new Arguments())),
      rename: (call) => this.add("rename", call.bind("newTableName")),
      drop: () => this.add("drop", new Arguments()),
      addPrimaryKey: ({ args }) => {
        this.options = this.options.with({ id: this.options.get("id") ?? false, primary_key: args[0] });
      },
      create: saving("create"),
      update: saving("update"),
      save: saving("save"),
      saveData: () => sender.write("insert", table),
      truncate: () => sender.truncate(table),
    });
    for (const [name, ask] of Object.entries(questions(new Questions(sender.schema), this.evaluator)))
      host.members[name === "hasTable" ? "exists" : name] = (call) => ask(call.with([table, ...call.args]));
    host.traits.table = table;
    host.members.getName = () => table;
    return host;
  }
}

const actionNamed = (name: string): Action | undefined => (ACTIONS as Record<string, Action>)[name];

/** What a table and the adapter both answer. Each takes the table first. */
export function questions(asking: Questions, { sender: { schema } }: Evaluator): Record<string, Native> {
  const aboutKey = (answer: (table: string, columns: string[], name: Value) => boolean | undefined): Native =>
    asking.about((table, columns, name) =>
      [columns, name].flat().some((one) => one instanceof Unknown)
        ? UNKNOWN
        : truthValue(answer(table, asTexts(columns), name)),
    );
  const describe = (name: string): Host =>
    new Host("a column", { getName: () => name }, { isOpaque: true, other: () => () => UNKNOWN });
  return {
    hasTable: asking.hasTable,
    hasColumn: asking.hasColumn,
    hasIndex: aboutKey((table, columns) => schema.hasIndex(table, columns)),
    hasIndexByName: aboutKey((table, [name = ""]) => schema.hasIndex(table, name)),
    hasForeignKey: aboutKey((table, columns, name) =>
      schema.hasForeignKey(table, name ? (key) => sameName(key.name, asText(name)) : isOn(columns)),
    ),
    hasPrimaryKey: aboutKey((table, columns) => {
      const key = schema.table(table).indexes.find(({ type }) => type === "primary");
      return schema.hasIndex(table, "PRIMARY") && key && isOn(columns)({ columns: indexColumns(key) });
    }),
    getColumns: asking.listing("columns", ({ name }) => describe(name)),
    getColumn: () => UNKNOWN,
  };
}
