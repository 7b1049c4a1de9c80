import { alike } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import { maxLength, typeFamily } from "../../../schema/types.js";
import type { IndexType } from "../../../sql/ast.js";
import { sameName } from "../../../sql/names.js";
import { backquote } from "../../../sql/print.js";
import { asList, asText, asTexts, type Call } from "../../code/call.js";
import type { DraftedColumn } from "../../code/hosts/builders.js";
import { chained } from "../../code/hosts/builders.js";
import { literalDefault, literalSql } from "../../code/hosts/sql.js";
import { builder, Dict, Host, type Native, Unknown, type Value } from "../../code/values.js";
import { lossNote } from "../../sending/losses.js";
import type { Sender, SqlPiece } from "../../sending/sender.js";
import {
  CLAUSE,
  type ColumnSpec,
  columnSql,
  type ForeignKeySpec,
  optionsSql,
  primaryKeySql,
  restated,
  restatedForeignKey,
  sized,
  specialIndex,
  type TableOptions,
} from "../../sending/specs.js";
import { HOLE, NotKnown } from "../../sending/unknown.js";
import { withBindings } from "../common/bindings.js";
import { KNEX_TYPES } from "./types.js";

/** One callback of `createTable` or `alterTable`. Knex sends its columns first, and then the rest in order. */
export class KnexTable {
  private readonly columns: (DraftedColumn & { isAltered: boolean })[] = [];
  private readonly later: (() => void)[] = [];
  private readonly options: TableOptions = {};
  private primary: string[] | undefined;
  private isCreating = false;

  constructor(
    private readonly name: string,
    private readonly sender: Sender,
  ) {}

  create(call: Call): void {
    const { sender, name, columns } = this;
    this.isCreating = true;
    sender.about(name, () => {
      call.describe(this.host());
      const elements = columns.map(({ spec, site }) => ({
        sql: columnSql({ ...spec, primary: spec.primary && !this.primary }),
        site,
      }));
      const isGuarded = call.name !== "createTable";
      sender.createTable(name, [...elements, ...primaryKeySql(this.primary)], optionsSql(this.options), isGuarded);
      for (const work of this.later) work();
    });
  }

  alter(call: Call): void {
    const { sender, name, columns, options } = this;
    sender.about(name, () => {
      call.describe(this.host());
      sender.alter(
        name,
        columns.filter(({ isAltered }) => !isAltered).map(({ spec, site }) => ({ sql: CLAUSE.add(spec), site })),
      );
      const how = "Knex's `alter()` resets all that is not restated";
      const modify = ({ spec, site }: DraftedColumn): SqlPiece => ({
        sql: CLAUSE.modify(spec),
        site: { ...site, note: lossNote(sender.schema.column(name, spec.name), spec, how) },
      });
      sender.alter(name, columns.filter(({ isAltered }) => isAltered).map(modify));
      for (const work of this.later) work();
      if (options.comment !== undefined) sender.alter(name, optionsSql({ comment: options.comment }));
    });
  }

  private afterwards(work: () => void): void {
    this.later.push(this.sender.postpone(work));
  }

  private clause(sql: string): void {
    this.afterwards(() => this.sender.alter(this.name, sql));
  }

  private keyName(kind: string, columns: Value, given: Value): string {
    const own = given instanceof Dict ? (given.get("indexName") ?? given.get("constraintName")) : given;
    return own
      ? asText(own)
      : `${this.name.split(".").at(-1)?.replaceAll("-", "_")}_${asTexts(columns).join("_")}_${kind}`.toLowerCase();
  }

  private addKey(kind: string, columns: Value, name: Value, more: Value): void {
    if (kind === "primary" && this.isCreating) {
      this.primary = asTexts(columns);
      return;
    }
    const type =
      (more instanceof Dict ? more.get("indexType") : more) ??
      (name instanceof Dict ? name.get("indexType") : undefined);
    const parts = asList(columns).map((part) =>
      part instanceof Host ? { sql: asText(part.traits.sql) } : asText(part),
    );
    this.clause(
      CLAUSE.addKey({
        kind: specialIndex(type) ?? (kind as IndexType),
        name: this.keyName(kind, columns, name),
        parts,
      }),
    );
  }

  private foreign(columns: Value, name: Value, others: (name: string) => Value = () => undefined): Host {
    const key: ForeignKeySpec = {
      name: this.keyName("foreign", columns, name),
      columns: asTexts(columns),
      table: "",
      references: [],
    };
    this.afterwards(() => void (key.table && this.sender.alter(this.name, CLAUSE.addForeignKey(key))));
    const references = ({ args: [target] }: Call): void => {
      const parts = typeof target === "string" ? target.split(".") : [];
      key.references = parts.length > 0 ? parts.slice(-1) : asTexts(target);
      key.table = parts.slice(0, -1).join(".") || key.table;
    };
    const set = (field: "table" | "name" | "onDelete" | "onUpdate") => (call: Call) => {
      key[field] = asText(call.args[0], field);
    };
    const actions = { onDelete: set("onDelete"), onUpdate: set("onUpdate") };
    const methods = { references, inTable: set("table"), on: set("table"), withKeyName: set("name"), ...actions };
    return chained("Knex's foreign key", methods, { other: others });
  }

  private column(spec: ColumnSpec): Host {
    const drafted = { spec, site: this.sender.site, isAltered: false };
    this.columns.push(drafted);
    const modifiers: Record<string, (call: Call) => Partial<ColumnSpec> | undefined> = {
      unsigned: () => ({ unsigned: true }),
      nullable: ({ args }) => ({ nullable: args[0] !== false }),
      ...alike(["notNullable", "notNull"], () => ({ nullable: false })),
      ...alike(["defaultTo", "defaultsTo", "default"], ({ args }) => ({ default: knexDefault(spec.type, args[0]) })),
      comment: ({ args: [text] }) => ({ comment: typeof text === "string" ? text : HOLE }),
      collate: ({ args }) => ({ collation: asText(args[0], "collation") }),
      first: () => ({ first: !spec.autoIncrement && !this.isCreating }),
      after: ({ args }) => ({ after: this.isCreating ? undefined : asText(args[0], "column") }),
      checkPositive: () => ({ check: `${backquote(spec.name)} > 0` }),
      checkNegative: () => ({ check: `${backquote(spec.name)} < 0` }),
      checkIn: ({ args }) => ({ check: `${backquote(spec.name)} IN (${asList(args[0]).map(literalSql)})` }),
      ...alike(["checkBetween", "checkNotIn", "checkLength", "checkRegex"], () => ({ check: "…" })),
    };
    const host = chained("Knex's column builder", {
      ...alike(Object.keys(modifiers), (call) => Object.assign(spec, modifiers[call.name]?.(call))),
      ...alike(["index", "unique", "primary"], ({ name, args }) => {
        if (!spec.autoIncrement) this.addKey(name, spec.name, args[0], args[1]);
      }),
      alter() {
        drafted.isAltered = true;
      },
    });
    host.members.references = (call) =>
      call.invoke(this.foreign(spec.name, undefined, (name) => host.find(name)).find("references"), ...call.args);
    return host;
  }

  private renameColumn(from: string, to: string): void {
    const { sender, name } = this;
    const keys = sender.schema.foreignKeysTo(name);
    const note = "Knex's `renameColumn` drops each foreign key that points at the table, and adds it again.";
    for (const { child, key } of keys) sender.alter(child, CLAUSE.dropForeignKey(key.name), note);
    sender.renameColumn(name, from, to);
    const renamed = (columns: readonly string[]): string[] =>
      columns.map((column) => (sameName(column, from) ? to : column));
    for (const { child, key } of keys) {
      const columns = sameName(child, name) ? renamed(key.columns) : key.columns;
      const references = renamed(key.parentColumns);
      sender.alter(child, CLAUSE.addForeignKey({ ...restatedForeignKey(key), columns, references }));
    }
  }

  /** Knex writes the type from the name and the length that `information_schema` gives. */
  private setNullable(columnName: string, nullable: boolean): void {
    const { sender, name } = this;
    const column = sender.schema.column(name, columnName);
    if (!column) throw new NotKnown(`Knex restates the type of ${code(columnName)}, which the history does not show`);
    const { type } = column;
    const spec = {
      name: column.name,
      type: sized(type.name, ["text", "binary"].includes(typeFamily(type)) ? maxLength(type) : undefined),
      nullable,
      default: restated(column).default,
    };
    const how = `Knex's ${code(nullable ? "setNullable" : "dropNullable")} restates only the type's name and length`;
    sender.alter(name, CLAUSE.modify(spec), lossNote(column, spec, how, { nullable: true }));
  }

  private timestamps({ args }: Call): void {
    const [first] = args;
    const [useTimestamps, defaultToNow, useCamelCase] =
      first instanceof Dict ? ["useTimestamps", "defaultToNow", "useCamelCase"].map((key) => first.get(key)) : args;
    for (const name of stampNames(useCamelCase))
      this.column({
        name,
        type: useTimestamps === true ? "timestamp" : "datetime",
        ...(defaultToNow === true ? { nullable: false, default: "CURRENT_TIMESTAMP" } : {}),
      });
  }

  private host(): Host {
    const { sender, name: table, options } = this;
    const dropColumns = (names: string[]): void => this.afterwards(() => sender.alter(table, names.map(CLAUSE.drop)));
    const makeColumn: Native = (call) => {
      const given = call.bind("name size scale");
      const isSerial = /increments/i.test(call.name);
      const serial = isSerial
        ? { nullable: false, autoIncrement: true, primary: given.nested("size").flag("primaryKey") ?? true }
        : {};
      return this.column({
        name: isSerial ? (given.maybeText("name") ?? "id") : given.text("name"),
        type: KNEX_TYPES[call.name]?.(given) ?? "",
        ...serial,
      });
    };
    return builder(
      "Knex's table builder",
      {
        ...alike(Object.keys(KNEX_TYPES), makeColumn),
        timestamps: (call) => this.timestamps(call),
        ...alike(["index", "unique", "primary"], ({ name, args }) => this.addKey(name, args[0], args[1], args[2])),
        foreign: ({ args }) => this.foreign(args[0], args[1]),
        ...alike(["dropColumn", "dropColumns"], ({ args }) => dropColumns(asTexts(args, "columns"))),
        dropTimestamps: ({ args }) => dropColumns(stampNames(args[0])),
        ...alike(["dropIndex", "dropUnique"], ({ name, args }) =>
          this.clause(CLAUSE.dropIndex(this.keyName(name.slice(4), args[0], args[1]))),
        ),
        dropForeign: ({ args }) => this.clause(CLAUSE.dropForeignKey(this.keyName("foreign", args[0], args[1]))),
        dropPrimary: () => this.clause(CLAUSE.dropPrimaryKey()),
        dropChecks: ({ args }) => this.afterwards(() => sender.alter(table, asTexts(args).map(CLAUSE.dropCheck))),
        check: ({ args }) =>
          this.clause(
            CLAUSE.addCheck(args[2] ? asText(args[2]) : undefined, asText(withBindings(args[0], args[1]), "check")),
          ),
        renameColumn: ({ args }) =>
          this.afterwards(() => this.renameColumn(asText(args[0]), asText(args[1], "new name"))),
        ...alike(["setNullable", "dropNullable"], ({ name, args }) =>
          this.afterwards(() => this.setNullable(asText(args[0]), name === "setNullable")),
        ),
        ...alike(["engine", "charset", "collate", "comment"], ({ name, args }) => {
          options[name === "collate" ? "collation" : (name as keyof TableOptions)] =
            args[0] instanceof Unknown && name !== "engine" ? HOLE : asText(args[0], name);
        }),
      },
      { table },
    );
  }
}

const stampNames = (useCamelCase: Value): string[] =>
  useCamelCase === true ? ["createdAt", "updatedAt"] : ["created_at", "updated_at"];

/** Knex gives MySQL no default for TEXT or BLOB, and only an object's for JSON. */
function knexDefault(type: string, value: Value): string | undefined {
  if (/blob|text/.test(type)) return undefined;
  if (type === "json" && Array.isArray(value) && value.length === 0) return "('[]')";
  if (type === "json" && value instanceof Dict && value.size === 0) return "('{}')";
  return literalDefault(typeof value === "boolean" ? Number(value) : value);
}
