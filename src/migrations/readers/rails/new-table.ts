import { singularize } from "inflection";
import { alike, wordSet } from "../../../base/collections.js";
import { Arguments, asText, asTexts, type Call, notKnown } from "../../code/call.js";
import { builder, Dict, type Host, type Native, Unknown } from "../../code/values.js";
import type { Sender, SqlPiece } from "../../sending/sender.js";
import {
  checkSql,
  columnSql,
  type ForeignKeySpec,
  foreignKeySql,
  keySql,
  optionsSql,
  tableSql,
} from "../../sending/specs.js";
import {
  checkOptions,
  type Defaults,
  hasType,
  properName,
  readColumn,
  TYPE_NAMES,
  timestampOptions,
} from "./columns.js";
import { checkName, readForeignKey, readIndex, readReference } from "./keys.js";

const ID_OPTIONS = wordSet("limit default precision unsigned auto_increment");

/** The block of `create_table`. */
export class NewTable {
  private readonly columns = new Map<string, SqlPiece>();
  private readonly keys: SqlPiece[] = [];

  constructor(
    private readonly name: string,
    private readonly sender: Sender,
    private readonly defaults: Defaults,
  ) {}

  private addColumn(name: string, type: string, given: Arguments, call: Call): void {
    checkOptions(given, this.defaults);
    const column = readColumn(name, type, given, this.defaults, call);
    this.columns.set(name, this.sender.piece(columnSql({ ...column, first: false, after: undefined })));
    if (given.flag("index")) this.addKey(keySql(readIndex(this.name, [name], given.nested("index"))));
  }

  private addKey(sql: string): void {
    this.keys.push(this.sender.piece(sql));
  }

  private addForeignKey(key: ForeignKeySpec): void {
    this.addKey(foreignKeySql({ ...key, table: properName(key.table, this.defaults) }));
  }

  private addReference(name: string, given: Arguments, call: Call): void {
    const { columns, index, key } = readReference(this.name, name, given, this.defaults);
    for (const column of columns) this.addColumn(...column, call);
    if (index) this.addKey(keySql(index));
    if (key) this.addForeignKey(key);
  }

  private host(): Host {
    const { name: table } = this;
    const forEachName =
      (work: (name: string, given: Arguments, call: Call) => void): Native =>
      (call) => {
        const [names, given] = namesAndOptions(call);
        for (const name of names) work(name, given, call);
      };
    return builder(
      "Rails' table definition",
      {
        ...alike(
          TYPE_NAMES,
          forEachName((name, given, call) => this.addColumn(name, call.name, given, call)),
        ),
        ...alike(
          ["references", "belongs_to"],
          forEachName((name, given, call) => this.addReference(name, given, call)),
        ),
        ...alike(["column", "primary_key"], (call) => {
          const given = call.bind("column type …").with(call.name === "column" ? {} : { primary_key: true });
          this.addColumn(given.text("column"), given.maybeText("type") ?? "primary_key", given, call);
        }),
        remove_column: ({ args }) => {
          if (this.sender.site.conditional) throw notKnown("the columns that it takes back");
          this.columns.delete(asText(args[0]));
        },
        name: () => table,
        "respond_to?": hasType,
        timestamps: (call) => {
          for (const name of ["created_at", "updated_at"])
            this.addColumn(name, "datetime", timestampOptions(call.bind("…"), this.defaults), call);
        },
        index: (call) => this.addKey(keySql(readIndex(table, asTexts(call.args[0]), call.bind("columns …")))),
        foreign_key: (call) =>
          this.addForeignKey(readForeignKey(table, asText(call.args[0], "table"), call.bind("parent …"))),
        check_constraint: (call) =>
          this.addKey(checkSql(checkName(table, asText(call.args[0]), call.bind("check …")), asText(call.args[0]))),
      },
      { table },
    );
  }

  /** A table that is made from a query, or a temporary one. */
  private createOther(given: Arguments, call: Call): void {
    if (call.block) call.invoke(call.block, this.host());
    const columns = [...this.columns.values()].map(({ sql }) => sql).join(", ");
    const definition = given.has("as") ? `AS ${given.text("as")}` : `(${columns || "id BIGINT"})`;
    if (given.flag("force") && !given.flag("temporary")) this.sender.dropTable(this.name, true);
    this.sender.send(`CREATE ${given.flag("temporary") ? "TEMPORARY " : ""}TABLE ${tableSql(this.name)} ${definition}`);
  }

  /** `joined`: the two tables of a join table. */
  create(given: Arguments, call: Call, joined: readonly string[] = []): void {
    if (given.has("as") || given.flag("temporary")) this.createOther(given, call);
    else this.createPlain(given, call, joined);
  }

  private createPlain(given: Arguments, call: Call, joined: readonly string[]): void {
    const { sender, name } = this;
    const key = given.has("primary_key") ? given.texts("primary_key") : ["id"];
    const hasId = given.get("id") !== false && joined.length === 0;
    if (hasId && key.length === 1) {
      const own = given.get("id") instanceof Unknown ? new Arguments() : given.nested("id");
      const id = own.with(given.only((option) => ID_OPTIONS.has(option)));
      const type = id.maybeText("type") ?? given.remark("id") ?? "primary_key";
      this.addColumn(key[0] ?? "", type, id.with({ primary_key: true }), call);
    }
    const plain = Arguments.from({ null: false, index: false });
    for (const table of joined) this.addReference(singularize(table), plain.with(given.nested("column_options")), call);
    if (call.block) call.invoke(call.block, this.host());
    if (hasId && key.length > 1) this.addKey(keySql({ kind: "primary", parts: key }));
    if (given.flag("force")) sender.dropTable(name, true, "Rails' `force:` drops the table first.");
    const options = optionsSql({
      charset: given.remark("charset"),
      collation: given.remark("collation"),
      comment: given.remark("comment"),
    });
    const elements = [...this.columns.values(), ...this.keys];
    sender.createTable(name, elements, `${options} ${given.maybeText("options") ?? ""}`, given.flag("if_not_exists"));
  }
}

/** Several names, and perhaps options after them. */
export function namesAndOptions({ args }: Call): [string[], Arguments] {
  const hasOptions = args.at(-1) instanceof Dict;
  return [asTexts(hasOptions ? args.slice(0, -1) : args), Arguments.of(hasOptions ? args.at(-1) : undefined)];
}
