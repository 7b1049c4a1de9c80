import { pluralize, underscore } from "inflection";
import { alike, byName, wordSet } from "../../../base/collections.js";
import { code, escapeRegExp } from "../../../base/text.js";
import type { IndexType } from "../../../sql/ast.js";
import { NameMap, sameName } from "../../../sql/names.js";
import { Arguments, asList, asText, asTexts, type Call, emptyCall, notKnown, unknownOption } from "../../code/call.js";
import type { DraftedColumn } from "../../code/hosts/builders.js";
import { knownSql } from "../../code/hosts/sql.js";
import { findMember } from "../../code/members.js";
import { ClassValue, Dict, Host, type Native, type Traits, Unknown, type Value } from "../../code/values.js";
import { findLosses, lossNote } from "../../sending/losses.js";
import type { Sender, SqlPiece } from "../../sending/sender.js";
import {
  CLAUSE,
  type ColumnSpec,
  columnSql,
  type ForeignKeySpec,
  optionsSql,
  primaryKeySql,
  restated,
  sized,
  tableSql,
} from "../../sending/specs.js";
import { NotKnown } from "../../sending/unknown.js";
import { LARAVEL_TYPES, type LaravelSettings, MODIFIERS } from "./types.js";

interface ModifiedColumn extends DraftedColumn {
  /** The modifiers that were called, with their arguments. */
  modifiers: Dict;
}

const KEYS: Record<string, IndexType> = {
  primary: "primary",
  unique: "unique",
  index: "index",
  fullText: "fulltext",
  fulltext: "fulltext",
  spatialIndex: "spatial",
};
const ACTIONS: Record<string, string> = {
  cascade: "CASCADE",
  restrict: "RESTRICT",
  null: "SET NULL",
  noAction: "NO ACTION",
};

const MORPHS = wordSet(`morphs nullableMorphs numericMorphs nullableNumericMorphs uuidMorphs nullableUuidMorphs
  ulidMorphs nullableUlidMorphs`);

const MORPH_KEYS = byName({ uuid: "char(36)", ulid: "char(26)" });

/** What a command gives. It takes any modifier, and none changes a column. */
const COMMAND: Host = new Host("a command", {}, { other: () => () => COMMAND });

/** PHP's methods ignore case. */
function caseless(label: string, methods: Record<string, Native>, traits: Traits): Host {
  const table = new NameMap(
    Object.entries(methods).map(([name, method]): [string, Native] => [
      name,
      (call) => method(call.with(call.args, name)) ?? COMMAND,
    ]),
  );
  return new Host(label, {}, { isLive: true, other: (name) => table.get(name), ...traits });
}

function modelName(model: Value): string {
  const name = model instanceof ClassValue || model instanceof Unknown ? model.name || undefined : model;
  return underscore(asText(name, "model").split("\\").at(-1) ?? "");
}

const foreignKeyOf = (model: Value): string => `${modelName(model)}_${asText(findMember(model, "primaryKey") ?? "id")}`;

export function modelTable(model: Value): string {
  const own = findMember(model, "table");
  return typeof own === "string" ? own : pluralize(modelName(model));
}

/** One callback of `Schema::create` or `Schema::table`. */
export class Blueprint {
  /** Columns and commands, in the order of writing. */
  private readonly steps: (ModifiedColumn | (() => void))[] = [];
  private primary: string[] | undefined;
  private after: string | undefined;
  private readonly options = new Dict();

  constructor(
    private readonly name: string,
    private readonly sender: Sender,
    private readonly settings: LaravelSettings,
    private readonly isCreating: boolean,
  ) {}

  build(call: Call): void {
    const { sender, name, settings, steps } = this;
    call.invoke(call.callback, this.host());
    const columns = steps.filter((step) => typeof step !== "function");
    for (const drafted of columns) this.addOwnKeys(drafted);
    const isChanged = ({ modifiers }: ModifiedColumn): boolean => modifiers.has("change");
    const added = (drafted: ModifiedColumn): SqlPiece => ({
      sql: CLAUSE.add(this.finished(drafted)),
      site: drafted.site,
    });
    // Before version 11, all changed columns go first, and then all new ones.
    const isInOrder = !this.isCreating && settings.version.isAtLeast("11");
    if (this.isCreating) this.create(columns);
    else if (!isInOrder) {
      const change = (one: ModifiedColumn): SqlPiece[] =>
        settings.hasDoctrine ? this.changedByDoctrine(one) : [this.changed(one)];
      sender.alter(name, columns.filter(isChanged).flatMap(change));
      sender.alter(name, columns.filter((one) => !isChanged(one)).map(added));
    }
    for (const step of steps)
      if (typeof step === "function") step();
      else if (isInOrder) sender.alter(name, [isChanged(step) ? this.changed(step) : added(step)]);
  }

  private create(columns: readonly ModifiedColumn[]): void {
    const elements = columns.map((one) => ({
      sql: columnSql({ ...this.finished(one), first: false, after: undefined }),
      site: one.site,
    }));
    const given = new Arguments(this.options);
    const collation = given.remark("collation") ?? (given.has("charset") ? undefined : this.settings.collation);
    const options = optionsSql({ engine: given.maybeText("engine"), charset: given.remark("charset"), collation });
    if (given.flag("temporary"))
      this.sender.send(`CREATE TEMPORARY TABLE ${tableSql(this.name)} (${elements.map(({ sql }) => sql).join(", ")})`);
    else this.sender.createTable(this.name, [...elements, ...primaryKeySql(this.primary)], options);
  }

  private finished({ spec: column, modifiers }: ModifiedColumn): ColumnSpec {
    const isSerial = column.autoIncrement && /int/.test(column.type);
    return {
      ...column,
      nullable: column.nullable ?? (column.generated ? undefined : false),
      autoIncrement: isSerial,
      primary: isSerial && !this.primary && (!modifiers.has("change") || modifiers.get("primary") === true),
    };
  }

  private changed(drafted: ModifiedColumn): SqlPiece {
    const column = this.finished(drafted);
    const old = this.sender.schema.column(this.name, column.name);
    const note = lossNote(old, column, "From version 11, Laravel's `change()` keeps only what is restated");
    const renamed = drafted.modifiers.get("renameTo");
    const sql = renamed
      ? CLAUSE.change(column.name, { ...column, name: asText(renamed, "new name") })
      : CLAUSE.modify(column);
    return { sql, site: { ...drafted.site, note: note && this.settings.version.qualify(note) } };
  }

  /** Before version 11, the nullability, default and collation stay, and the length and sign do not. */
  private changedByDoctrine({ spec: column, modifiers, site }: ModifiedColumn): SqlPiece[] {
    const old = this.sender.schema.column(this.name, column.name);
    const kept = old && restated(old);
    const now: ColumnSpec = {
      ...column,
      type: old?.type.name === "char" ? column.type.replace("varchar", "char") : column.type,
      nullable: column.nullable ?? kept?.nullable,
      default: modifiers.has("default") ? column.default : kept?.default,
      collation: /char|text/.test(column.type) ? (column.collation ?? kept?.collation) : undefined,
      comment: column.comment ?? kept?.comment,
      isPartial: column.isPartial || kept?.isPartial,
      first: false,
      after: undefined,
    };
    const note = lossNote(old, now, "Laravel's `change()` does not keep a length or `unsigned` that is not restated");
    const keepsAll = old && !old.doubtful && findLosses(old, now, { otherType: false }).length === 0;
    const addsNothing = now.default === kept?.default && Boolean(now.autoIncrement) === old?.autoIncrement;
    const isSame = keepsAll && addsNothing && !modifiers.has("comment") && !modifiers.has("collation");
    return isSame ? [] : [{ sql: CLAUSE.change(column.name, now), site: { ...site, note } }];
  }

  private later(work: () => void, site = this.sender.site): void {
    this.steps.push(this.sender.postpone(work, site));
  }

  private clause(sql: string | string[]): void {
    this.later(() => this.sender.alter(this.name, sql));
  }

  private keyName(kind: string, columns: Value): string {
    return `${this.name}_${asTexts(columns).join("_")}_${kind}`.toLowerCase().replace(/[-.]/g, "_");
  }

  private addKey(method: string, columns: Value, name: Value, site = this.sender.site): void {
    const parts = asList(columns).map((part) =>
      part instanceof Unknown ? { sql: knownSql(part, "columns") } : asText(part, "columns"),
    );
    const key = {
      kind: KEYS[method] ?? "index",
      name: typeof name === "string" ? name : this.keyName(method, columns),
      parts,
    };
    if (key.kind === "primary" && this.isCreating) this.primary = asTexts(columns);
    else this.later(() => this.sender.alter(this.name, CLAUSE.addKey(key)), site);
  }

  /** A column gets only the first of its key modifiers, and `false` drops that key. */
  private addOwnKeys({ spec: column, modifiers, site }: ModifiedColumn): void {
    const method = Object.keys(KEYS).find((name) => modifiers.has(name));
    if (!method || (method === "primary" && column.autoIncrement)) return;
    if (modifiers.get(method) !== false) this.addKey(method, column.name, modifiers.get(method), site);
    else if (modifiers.has("change"))
      this.later(() => this.sender.alter(this.name, CLAUSE.dropIndex(this.keyName(method, column.name))), site);
  }

  private foreign(columns: Value, name: Value, parent = ""): Host {
    const key: ForeignKeySpec = {
      name: typeof name === "string" ? name : this.keyName("foreign", columns),
      columns: asTexts(columns),
      table: parent,
      references: ["id"],
    };
    this.later(() =>
      this.sender.alter(this.name, CLAUSE.addForeignKey({ ...key, table: this.settings.prefix + key.table })),
    );
    const modify: Native = ({ name: method, args: [value] }) => {
      const [, action = "", event] = /^(\w+)On(Delete|Update)$/.exec(method) ?? [];
      if (event) key[event === "Delete" ? "onDelete" : "onUpdate"] = ACTIONS[action];
      else if (method === "references") key.references = asTexts(value);
      else if (method === "on") key.table = asText(value, "table");
      else if (method === "onDelete" || method === "onUpdate") key[method] = asText(value, "action");
      return host;
    };
    const host: Host = new Host("Laravel's foreign key", {}, { other: () => modify });
    return host;
  }

  private column(column: ColumnSpec, parent?: string): Host {
    const modifiers = new Dict();
    this.steps.push({
      spec: Object.assign(column, { after: this.after ?? column.after }),
      site: this.sender.site,
      modifiers,
    });
    this.after &&= column.name;
    const constrain: Native = (call) => {
      const given = call.bind(call.name === "references" ? "column indexName" : "table column indexName");
      const target = given.maybeText("column") ?? "id";
      const stem = column.name.replace(new RegExp(`_${escapeRegExp(target)}$`), "");
      const key = this.foreign(
        column.name,
        given.get("indexName"),
        given.maybeText("table") ?? parent ?? pluralize(stem),
      );
      return call.evaluator.calls.method(key, emptyCall(call.evaluator).with([target], "references"));
    };
    const modify: Native = (call) => {
      const { name, named } = call;
      const [value = true] = call.inOrder([...named.keys()].join(" ")).args;
      modifiers.set(name, value);
      Object.assign(column, MODIFIERS[name]?.(value, column));
      return host;
    };
    const host: Host = caseless(
      "Laravel's column",
      {
        // Laravel keeps any modifier, and never reads one that is named like a type.
        ...alike(Object.keys(LARAVEL_TYPES), () => host),
        ...alike(Object.keys(MODIFIERS), modify),
        ...(parent !== "" && { ...alike(["constrained", "references"], constrain) }),
      },
      { table: this.name },
    );
    return host;
  }

  private typed(method: string, call: Call, parent?: string): Host {
    const [parameters, make, name] = LARAVEL_TYPES[method] as NonNullable<(typeof LARAVEL_TYPES)[string]>;
    const given = call.bind(parameters);
    return this.column(
      { name: given.maybeText("column") ?? name ?? given.text("column"), ...make(given, this.settings) },
      method.startsWith("foreign") ? parent : "",
    );
  }

  /** `addColumn` takes the name of a type's method, and one map with its arguments and its modifiers. */
  private addColumn(call: Call): Host {
    const given = call.bind("type name parameters");
    const [type, parameters] = [given.text("type"), given.nested("parameters")];
    const [names, make] = Object.entries(LARAVEL_TYPES).find(([method]) => sameName(method, type))?.[1] ?? [];
    if (!names || !make) throw new NotKnown(`its type ${code(type)} is not one that syncguard knows`);
    const column = this.column({ name: given.text("name"), ...make(parameters, this.settings) }, "");
    for (const [name, value] of parameters.only((name) => !names.split(" ").includes(name)).values) {
      if (!MODIFIERS[name]) throw unknownOption(name);
      // An attribute that is false is one that is not set.
      if (value !== false || name === "default")
        call.evaluator.calls.method(column, emptyCall(call.evaluator).with([value], name));
    }
    return column;
  }

  /** Takes back a column that this callback has described. It drops none. */
  private removeColumn(name: string): void {
    if (this.sender.site.conditional) throw notKnown("the columns that it takes back");
    const kept = this.steps.filter((step) => typeof step === "function" || step.spec.name !== name);
    this.steps.splice(0, this.steps.length, ...kept);
  }

  private morphs(call: Call): void {
    const given = call.bind("name indexName after");
    const [name, nullable, after] = [given.text("name"), /^nullable/.test(call.name), given.maybeText("after")];
    const key = /uuid|ulid|numeric/.exec(call.name.toLowerCase())?.[0] ?? this.settings.morphKey;
    this.column({ name: `${name}_type`, type: sized("varchar", this.settings.stringLength), nullable, after });
    this.column({
      name: `${name}_id`,
      type: MORPH_KEYS[key] ?? "bigint unsigned",
      nullable,
      after: after && `${name}_type`,
    });
    this.addKey("index", [`${name}_type`, `${name}_id`], given.get("indexName"));
  }

  private foreignIdFor(call: Call): Host {
    const [model, column] = call.inOrder("model column").args;
    const ancestors = model instanceof ClassValue ? model.lineage() : [];
    const uses = (trait: string): boolean =>
      ancestors.some((type) => type instanceof Unknown && type.name.includes(trait));
    const hasUuid = uses("Uuids") || findMember(model, "keyType") === "string";
    const byModel = uses("HasUlids") ? "foreignUlid" : hasUuid ? "foreignUuid" : "foreignId";
    const method = call.name === "foreignIdFor" ? byModel : call.name.replace(/For$/, "");
    return this.typed(method, call.with([column ?? foreignKeyOf(model)]), modelTable(model));
  }

  private host(): Host {
    const { sender, name: table, settings } = this;
    const stamp = (name: string, type: string, given: Arguments): Host =>
      this.column({
        name,
        type: sized(type, (given.number("precision") ?? settings.timePrecision) || undefined),
        nullable: true,
      });
    const drop = (...names: string[]): void => this.clause(names.map(CLAUSE.drop));
    const named = (kind: string, key: Value): string => (Array.isArray(key) ? this.keyName(kind, key) : asText(key));
    const dropForeignId = (column: string): void => {
      this.clause(CLAUSE.dropForeignKey(this.keyName("foreign", column)));
      drop(column);
    };
    const methods: Host = caseless(
      "Laravel's Blueprint",
      {
        ...alike(Object.keys(LARAVEL_TYPES), (call) => this.typed(call.name, call)),
        ...alike(Object.keys(KEYS), (call) => {
          const [columns, name] = call.inOrder("columns name").args;
          this.addKey(call.name, columns, name);
        }),
        rawIndex: (call) => {
          const given = call.bind("expression name");
          const parts = [{ sql: given.text("expression") }];
          this.clause(CLAUSE.addKey({ kind: "index", name: given.text("name"), parts }));
        },
        addColumn: (call) => this.addColumn(call),
        removeColumn: ({ args }) => {
          this.removeColumn(asText(args[0]));
          return methods;
        },
        ...alike(["foreignIdFor", "foreignUuidFor", "foreignUlidFor"], (call) => this.foreignIdFor(call)),
        foreign: ({ args }) => this.foreign(args[0], args[1]),
        ...alike(["timestamps", "timestampsTz", "nullableTimestamps", "nullableTimestampsTz", "datetimes"], (call) => {
          for (const name of ["created_at", "updated_at"])
            stamp(name, call.name === "datetimes" ? "datetime" : "timestamp", call.bind("precision"));
        }),
        ...alike(["softDeletes", "softDeletesTz", "softDeletesDatetime"], (call) => {
          const given = call.bind("column precision");
          return stamp(
            given.maybeText("column") ?? "deleted_at",
            call.name.endsWith("Datetime") ? "datetime" : "timestamp",
            given,
          );
        }),
        rememberToken: () => this.column({ name: "remember_token", type: "varchar(100)", nullable: true }),
        ...alike(MORPHS, (call) => this.morphs(call)),
        after: (call) => {
          this.after = asText(call.args[0], "column");
          call.invoke(call.callback, methods);
          this.after = undefined;
        },
        dropColumn: (call) => drop(...asTexts(call.inOrder("columns").args, "columns")),
        ...alike(["dropTimestamps", "dropTimestampsTz"], () => drop("created_at", "updated_at")),
        ...alike(["dropSoftDeletes", "dropSoftDeletesTz"], ({ args: [name = "deleted_at"] }) => drop(asText(name))),
        dropRememberToken: () => drop("remember_token"),
        dropMorphs: ({ args: [prefix, index] }) => {
          const columns = [`${asText(prefix)}_type`, `${prefix}_id`];
          this.clause(CLAUSE.dropIndex(named("index", index ?? columns)));
          drop(...columns);
        },
        dropConstrainedForeignId: ({ args }) => dropForeignId(asText(args[0])),
        dropConstrainedForeignIdFor: ({ args: [model, column] }) =>
          dropForeignId(asText(column ?? foreignKeyOf(model))),
        dropForeignIdFor: ({ args: [model, column] }) => {
          const name = asText(column ?? foreignKeyOf(model));
          // Before version 12 it drops the key, and keeps the column.
          if (settings.version.isAtLeast("12")) drop(name);
          else this.clause(CLAUSE.dropForeignKey(this.keyName("foreign", name)));
        },
        dropForeign: ({ args }) => this.clause(CLAUSE.dropForeignKey(named("foreign", args[0]))),
        ...alike(["dropIndex", "dropUnique", "dropFullText", "dropSpatialIndex"], ({ name, args }) =>
          this.clause(CLAUSE.dropIndex(named(name.slice(4), args[0]))),
        ),
        dropPrimary: () => this.clause(CLAUSE.dropPrimaryKey()),
        renameIndex: ({ args }) => this.clause(CLAUSE.renameIndex(asText(args[0]), asText(args[1], "new name"))),
        renameColumn: (call) => {
          const [from, to] = call.inOrder("from to").args;
          this.later(() =>
            settings.version.isAtLeast("11")
              ? sender.alter(table, CLAUSE.rename(asText(from), asText(to, "new name")))
              : sender.renameColumn(table, asText(from), asText(to, "new name")),
          );
        },
        rename: ({ args }) =>
          this.later(() => sender.renameTable(table, settings.prefix + asText(args[0], "new name"))),
        ...alike(["drop", "dropIfExists"], ({ name }) => this.later(() => sender.dropTable(table, name !== "drop"))),
        comment: ({ args }) => this.clause(optionsSql({ comment: String(args[0]) })),
        ...alike(["engine", "charset", "collation"], ({ name, args }) => void this.options.set(name, args[0])),
        innoDb: () => void this.options.set("engine", "InnoDB"),
        temporary: () => void this.options.set("temporary", true),
        creating: () => this.isCreating,
        getPrefix: () => settings.prefix,
        getTable: () => table,
      },
      { table, write: (name, value) => this.options.set(name, value) },
    );
    return methods;
  }
}
