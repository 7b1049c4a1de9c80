import { alike } from "../../../base/collections.js";
import { code, spaced } from "../../../base/text.js";
import { backquote } from "../../../sql/print.js";
import { asList, asText, asTexts, type Call } from "../../code/call.js";
import { knownSql, literalDefault } from "../../code/hosts/sql.js";
import { builder, type Host, type Native, Unknown, type Value } from "../../code/values.js";
import type { Sender } from "../../sending/sender.js";
import { CLAUSE, checkSql, columnSql, foreignKeySql, type KeySpec, keySql, tableSql } from "../../sending/specs.js";
import { NotKnown, within } from "../../sending/unknown.js";
import { type Chain, describedBy, LABEL, statement } from "./chain.js";

/** How a name in the code is spelled in the database. */
export type Naming = (name: string) => string;

type Printers = Record<string, (call: Call) => string>;

// MySQL ignores a reference in a column's definition.
const COLUMN_METHODS = `autoIncrement primaryKey unique notNull unsigned defaultTo check generatedAlwaysAs stored
  modifyFront modifyEnd references onDelete onUpdate`;
const INDEX_METHODS = ["unique", "column", "columns", "expression", "using"];
const KEY_ACTIONS = ["onDelete", "onUpdate"];

const sqlOf = (chain: Chain, name: string): string =>
  spaced(...chain.named(name).map(({ args }) => knownSql(args[0], "SQL")));

function defaultSql(value: Value): string | undefined {
  if (value === null) return "NULL";
  return value instanceof Unknown && value.name === "sql" ? knownSql(value, "default") : literalDefault(value);
}

/** `db.schema`. It lists what MySQL accepts, so `setNotNull` and the like are missing. */
export class SchemaModule {
  constructor(
    private readonly sender: Sender,
    private readonly naming: Naming,
    private readonly database: string,
  ) {}

  private name(value: Value): string {
    return this.naming(asText(value));
  }

  private names(value: Value): string[] {
    return asTexts(value, "columns").map(this.naming);
  }

  private table(value: Value): string {
    const name = asText(value, "table");
    return this.naming(name.includes(".") ? name : this.database + name);
  }

  private column(call: Call): string {
    const chain = describedBy(call, 2, COLUMN_METHODS);
    const type = spaced(
      knownSql(call.args[1], "type"),
      chain.has("unsigned") && "UNSIGNED",
      sqlOf(chain, "modifyFront"),
    );
    const expression = sqlOf(chain, "generatedAlwaysAs");
    const definition = columnSql({
      name: this.name(call.args[0]),
      type,
      generated: expression ? { sql: expression, stored: chain.has("stored") } : undefined,
      nullable: chain.has("notNull") ? false : undefined,
      default: defaultSql(chain.value("defaultTo")),
      autoIncrement: chain.has("autoIncrement"),
      primary: chain.has("primaryKey"),
      unique: chain.has("unique"),
      check: sqlOf(chain, "check"),
    });
    return spaced(definition, sqlOf(chain, "modifyEnd"));
  }

  private parts(columns: Value): KeySpec["parts"] {
    return asList(columns, "columns").map((part) => {
      if (typeof part !== "string") return { sql: knownSql(part, "key") };
      const [name, order] = part.split(" ");
      return { sql: spaced(backquote(this.name(name)), order) };
    });
  }

  private index(name: Value, chain: Chain): KeySpec {
    const parts = chain.named("column", "columns", "expression").flatMap(({ args }) => this.parts(args[0]));
    return { kind: chain.has("unique") ? "unique" : "index", name: this.name(name), parts };
  }

  private foreignKey({ args: [name, columns, parent, references] }: Call, actions: Chain): string {
    const [onDelete, onUpdate] = KEY_ACTIONS.map((one) =>
      actions.has(one) ? asText(actions.value(one), "action") : "",
    );
    const target = { table: this.table(parent), references: this.names(references) };
    return foreignKeySql({ name: this.name(name), columns: this.names(columns), ...target, onDelete, onUpdate });
  }

  /** What CREATE TABLE lists, and ALTER TABLE adds. `chain` is the statement's, which may go on to describe a key. */
  private elements(chain?: Chain): Printers {
    return {
      addColumn: (call) => this.column(call),
      addPrimaryKeyConstraint: ({ args }) => keySql({ kind: "primary", parts: this.names(args[1]) }),
      addUniqueConstraint: ({ args }) =>
        keySql({ kind: "unique", name: this.name(args[0]), parts: this.parts(args[1]) }),
      addCheckConstraint: ({ args }) => checkSql(this.name(args[0]), knownSql(args[1], "check")),
      addForeignKeyConstraint: (call) =>
        this.foreignKey(call, chain && call.args.length < 5 ? chain : describedBy(call, 4, KEY_ACTIONS.join(" "))),
      addIndex: ({ args: [name, columns] }) =>
        keySql(chain ? this.index(name, chain) : { kind: "index", name: this.name(name), parts: this.parts(columns) }),
    };
  }

  private alterColumn(call: Call): string {
    const chain = describedBy(call, 1, "setDefault dropDefault setDataType setNotNull dropNotNull");
    const [change] = chain.calls;
    if (!change?.name.endsWith("Default"))
      throw new NotKnown(`MySQL has no statement for ${code(change?.name ?? call.name)}, which needs \`modifyColumn\``);
    return CLAUSE.setDefault(this.name(call.args[0]), defaultSql(change.args[0]));
  }

  private clauses(chain?: Chain): Printers {
    const added = this.elements(chain);
    return {
      ...alike(Object.keys(added), (call) => `ADD ${added[call.name]?.(call)}`),
      modifyColumn: (call) => `MODIFY ${this.column(call)}`,
      alterColumn: (call) => this.alterColumn(call),
      dropColumn: ({ args }) => CLAUSE.drop(this.name(args[0])),
      renameColumn: ({ args }) => CLAUSE.rename(this.name(args[0]), this.name(args[1])),
      renameTo: ({ args }) => CLAUSE.renameTo(this.table(args[0])),
      dropIndex: ({ args }) => CLAUSE.dropIndex(this.name(args[0])),
      dropConstraint: ({ args }) => `DROP CONSTRAINT ${backquote(this.name(args[0]))}`,
    };
  }

  /** A piece that is not known is reported, and the others are still judged. */
  private pieces(table: string, { calls }: Chain, printers: Printers): string[] {
    const print = (call: Call) =>
      within(call.name === "renameTo" ? undefined : table, () => printers[call.name]?.(call));
    return calls.flatMap((call) => this.sender.tolerate(() => print(call)) ?? []);
  }

  private createTable(table: string): Host {
    const { sender } = this;
    const names = [...Object.keys(this.elements()), "ifNotExists", "temporary", "modifyEnd", "as"];
    return statement(sender, names, (chain) => {
      const head = spaced(
        "CREATE",
        chain.has("temporary") && "TEMPORARY",
        "TABLE",
        chain.has("ifNotExists") && "IF NOT EXISTS",
      );
      const options = sqlOf(chain, "modifyEnd");
      sender.about(table, () => {
        if (chain.has("as")) return sender.send(spaced(head, tableSql(table), options, "AS SELECT …"));
        const pieces = this.pieces(table, chain, this.elements());
        if (chain.has("temporary")) sender.send(`${head} ${tableSql(table)} (${pieces.join(", ")})`);
        else sender.createTable(table, pieces, options, chain.has("ifNotExists"));
      });
    });
  }

  private alterTable(table: string): Host {
    const { sender } = this;
    return statement(sender, [...Object.keys(this.clauses()), ...INDEX_METHODS, ...KEY_ACTIONS], (chain) =>
      sender.about(table, () => sender.alter(table, this.pieces(table, chain, this.clauses(chain)))),
    );
  }

  host(): Host {
    const { sender } = this;
    const guard = (chain: Chain): string | false =>
      chain.has("ifExists") ? "IF EXISTS" : chain.has("ifNotExists") && "IF NOT EXISTS";
    const simple =
      (names: string[], send: (name: Value, chain: Chain) => void): Native =>
      ({ args: [name] }) =>
        statement(sender, names, (chain) => send(name, chain));
    return builder(LABEL, {
      createTable: ({ args }) => this.createTable(this.table(args[0])),
      alterTable: ({ args }) => this.alterTable(this.table(args[0])),
      dropTable: simple(["ifExists", "cascade", "temporary"], (name, chain) =>
        sender.send(
          spaced("DROP", chain.has("temporary") && "TEMPORARY", "TABLE", guard(chain), tableSql(this.table(name))),
        ),
      ),
      createIndex: simple(["on", "ifNotExists", ...INDEX_METHODS], (name, chain) =>
        sender.createIndex(this.table(chain.value("on")), this.index(name, chain)),
      ),
      dropIndex: simple(["on", "ifExists"], (name, chain) =>
        sender.dropIndex(this.table(chain.value("on")), this.name(name)),
      ),
      createView: simple(["orReplace", "columns", "as"], (name) =>
        sender.send(`CREATE OR REPLACE VIEW ${tableSql(this.table(name))} AS SELECT …`),
      ),
      dropView: simple(["ifExists", "cascade"], (name, chain) =>
        sender.send(spaced("DROP VIEW", guard(chain), tableSql(this.table(name)))),
      ),
      createSchema: simple(["ifNotExists"], (name, chain) =>
        sender.send(spaced("CREATE DATABASE", guard(chain), backquote(this.name(name)))),
      ),
      dropSchema: simple(["ifExists"], (name, chain) =>
        sender.send(spaced("DROP DATABASE", guard(chain), backquote(this.name(name)))),
      ),
      withSchema: ({ args }) => new SchemaModule(sender, this.naming, `${asText(args[0], "database")}.`).host(),
    });
  }
}
