import { pluralize, underscore } from "inflection";
import { escapeRegExp } from "../../../base/text.js";
import type { IndexType } from "../../../sql/ast.js";
import { NameMap } from "../../../sql/names.js";
import { asList, asText, asTexts, type Call, Options } from "../../code/call.js";
import { findMember } from "../../code/members.js";
import { aliased, ClassValue, Dict, Host, joinText, type Native, Unknown, type Value } from "../../code/values.js";
import { type Piece, type Sender, type Site, textOfSql } from "../../sending/sender.js";
import {
  CLAUSE,
  type ColumnSpec,
  columnSql,
  type ForeignKeySpec,
  keySql,
  optionsSql,
  restated,
  sized,
} from "../../sending/specs.js";
import { LARAVEL_TYPES, type LaravelSettings, MODIFIERS } from "./types.js";

interface Drafted {
  column: ColumnSpec;
  site: Site;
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

/** What a command gives. It takes any modifier, and none changes a column. */
const COMMAND: Host = new Host("a command", {}, { other: () => () => COMMAND });

/** PHP's methods ignore case. */
function caseless(label: string, methods: Record<string, Native>, write?: (name: string, value: Value) => void): Host {
  const table = new NameMap(
    Object.entries(aliased(methods)).map(([name, method]): [string, Native] => [
      name,
      (call) => method(call.with(call.args, name)) ?? COMMAND,
    ]),
  );
  return new Host(label, {}, { isLive: true, other: (name) => table.get(name), ...(write && { write }) });
}

const modelName = (model: Value): string =>
  underscore(
    asText(
      model instanceof ClassValue || model instanceof Unknown ? model.name.split("\\").at(-1) || undefined : model,
      "model",
    )
      .split("\\")
      .at(-1) ?? "",
  );

export function modelTable(model: Value): string {
  const own = findMember(model, "table");
  return typeof own === "string" ? own : pluralize(modelName(model));
}

/** One callback of `Schema::create` or `Schema::table`. */
export class Blueprint {
  /** Columns and commands, in the order of writing. */
  private readonly steps: (Drafted | (() => void))[] = [];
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
    const isInOrder = !this.isCreating && settings.version.isAtLeast("11");
    const isChanged = ({ modifiers }: Drafted): boolean => modifiers.has("change");
    if (this.isCreating) {
      const elements: (Piece | string)[] = columns.map((one) => ({
        sql: columnSql({ ...this.finished(one), first: false, after: undefined }),
        site: one.site,
      }));
      const given = new Options(this.options);
      const collation = given.maybeText("collation") ?? (given.has("charset") ? undefined : settings.collation);
      sender.createTable(
        name,
        this.primary ? [...elements, keySql({ kind: "primary", parts: this.primary })] : elements,
        optionsSql({ engine: given.maybeText("engine"), charset: given.maybeText("charset"), collation }),
      );
    } else if (!isInOrder) {
      sender.alter(
        name,
        columns
          .filter(isChanged)
          .flatMap((one) => (settings.hasDoctrine ? this.changedByDoctrine(one) : this.changed(one))),
      );
      sender.alter(
        name,
        columns
          .filter((one) => !isChanged(one))
          .map((one) => ({ sql: CLAUSE.add(this.finished(one)), site: one.site })),
      );
    }
    for (const step of steps)
      if (typeof step === "function") step();
      else if (isInOrder)
        sender.alter(name, [
          isChanged(step) ? this.changed(step) : { sql: CLAUSE.add(this.finished(step)), site: step.site },
        ]);
  }

  private finished({ column, modifiers }: Drafted): ColumnSpec {
    const isSerial = column.autoIncrement && /int/.test(column.type);
    return {
      ...column,
      nullable: column.nullable ?? (column.generated ? undefined : false),
      autoIncrement: isSerial,
      primary: isSerial && !this.primary && (!modifiers.has("change") || modifiers.get("primary") === true),
    };
  }

  private changed(drafted: Drafted): Piece {
    const column = this.finished(drafted);
    const note = this.sender.lossNote(
      this.name,
      column.name,
      column,
      "From version 11, Laravel's `change()` keeps only what is restated",
    );
    const renamed = drafted.modifiers.get("renameTo");
    const sql = renamed
      ? CLAUSE.change(column.name, { ...column, name: asText(renamed, "new name") })
      : CLAUSE.modify(column);
    return { sql, site: { ...drafted.site, note: note && this.settings.version.qualify(note) } };
  }

  /** Before version 11, the nullability, default and collation stay, and the length and sign do not. */
  private changedByDoctrine({ column, modifiers, site }: Drafted): Piece[] {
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
    const note = this.sender.lossNote(
      this.name,
      column.name,
      now,
      "Laravel's `change()` does not keep a length or `unsigned` that is not restated",
    );
    const isSame =
      old &&
      !old.doubtful &&
      !this.sender.lossNote(this.name, column.name, now, "", true) &&
      now.default === kept?.default &&
      !modifiers.has("comment") &&
      !modifiers.has("collation") &&
      Boolean(now.autoIncrement) === old.autoIncrement;
    return isSame ? [] : [{ sql: CLAUSE.change(column.name, now), site: { ...site, note } }];
  }

  private later(work: () => void, site = this.sender.site): void {
    this.steps.push(() => this.sender.resume(site, work));
  }

  private clause(sql: string | string[]): void {
    this.later(() => this.sender.alter(this.name, sql));
  }

  private keyName(kind: string, columns: Value): string {
    return `${this.name}_${asTexts(columns).join("_")}_${kind}`.toLowerCase().replace(/[-.]/g, "_");
  }

  private addKey(method: string, columns: Value, name: Value, site = this.sender.site): void {
    const parts = asList(columns).map((part) =>
      part instanceof Unknown ? { sql: asText(joinText([textOfSql(part)]), "columns") } : asText(part, "columns"),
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
  private addOwnKeys({ column, modifiers, site }: Drafted): void {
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
    const host: Host = new Host(
      "Laravel's foreign key",
      {},
      {
        other:
          (method) =>
          ({ args: [value] }) => {
            const [, action = "", event] = /^(\w+)On(Delete|Update)$/.exec(method) ?? [];
            if (event) Object.assign(key, { [`on${event}`]: ACTIONS[action] });
            else if (method === "references") key.references = asTexts(value);
            else if (/^on(Delete|Update)?$/.test(method))
              Object.assign(key, { [method === "on" ? "table" : method]: asText(value, "table") });
            return host;
          },
      },
    );
    return host;
  }

  private column(column: ColumnSpec, parent?: string): Host {
    const modifiers = new Dict();
    this.steps.push({ column: Object.assign(column, { after: this.after }), site: this.sender.site, modifiers });
    this.after &&= column.name;
    const constrain: Native = (call) => {
      const given = call.bind(call.name === "references" ? "column indexName" : "table column indexName");
      const target = given.maybeText("column") ?? "id";
      const key = this.foreign(
        column.name,
        given.get("indexName"),
        given.maybeText("table") ??
          parent ??
          pluralize(column.name.replace(new RegExp(`_${escapeRegExp(target)}$`), "")),
      );
      return call.invoke(key.find("references"), target);
    };
    const modify: Native = (call) => {
      const { name, named } = call;
      const [value = true] = call.inOrder([...named.keys()].join(" ")).args;
      modifiers.set(name, value);
      Object.assign(column, MODIFIERS[name]?.(value, column));
      return host;
    };
    const host: Host = caseless("Laravel's column", {
      // Laravel keeps any modifier, and never reads one that is named like a type.
      [Object.keys(LARAVEL_TYPES).join(" ")]: () => host,
      [Object.keys(MODIFIERS).join(" ")]: modify,
      ...(parent !== "" && { "constrained references": constrain }),
    });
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

  private morphs({ name: method, args: [prefix, indexName] }: Call): void {
    const [name, nullable] = [asText(prefix), /^nullable/.test(method)];
    this.column({ name: `${name}_type`, type: sized("varchar", this.settings.stringLength), nullable });
    this.column({
      name: `${name}_id`,
      type: /uuid/i.test(method) ? "char(36)" : /ulid/i.test(method) ? "char(26)" : "bigint unsigned",
      nullable,
    });
    this.addKey("index", [`${name}_type`, `${name}_id`], indexName);
  }

  private foreignIdFor(call: Call): Host {
    const [model, column] = call.args;
    const traits =
      model instanceof ClassValue
        ? model
            .lineage()
            .map((type) => (type instanceof Unknown ? type.name : ""))
            .join()
        : "";
    const method = /HasUlids/.test(traits)
      ? "foreignUlid"
      : /Uuids/.test(traits) || findMember(model, "keyType") === "string"
        ? "foreignUuid"
        : "foreignId";
    return this.typed(
      method,
      call.with([column ?? `${modelName(model)}_${asText(findMember(model, "primaryKey") ?? "id")}`]),
      modelTable(model),
    );
  }

  private host(): Host {
    const { sender, name: table, settings } = this;
    const stamp = (name: string, type: string, given: Options): Host =>
      this.column({ name, type: sized(type, given.number("precision") || undefined), nullable: true });
    const drop = (...names: string[]): void => this.clause(names.map(CLAUSE.drop));
    const named = (kind: string, key: Value): string => (Array.isArray(key) ? this.keyName(kind, key) : asText(key));
    const dropForeignId = (column: string): void => {
      this.clause(CLAUSE.dropForeignKey(this.keyName("foreign", column)));
      drop(column);
    };
    const methods = caseless(
      "Laravel's Blueprint",
      {
        ...Object.fromEntries(
          Object.keys(LARAVEL_TYPES).map((method): [string, Native] => [method, (call) => this.typed(method, call)]),
        ),
        ...Object.fromEntries(
          Object.keys(KEYS).map((method): [string, Native] => [
            method,
            (call) =>
              this.addKey(method, call.bind("columns name").get("columns"), call.bind("columns name").get("name")),
          ]),
        ),
        foreignIdFor: (call) => this.foreignIdFor(call),
        foreign: ({ args }) => this.foreign(args[0], args[1]),
        "timestamps timestampsTz nullableTimestamps datetimes": (call) => {
          for (const name of ["created_at", "updated_at"])
            stamp(name, call.name === "datetimes" ? "datetime" : "timestamp", call.bind("precision"));
        },
        "softDeletes softDeletesTz softDeletesDatetime": (call) =>
          stamp(
            call.bind("column precision").maybeText("column") ?? "deleted_at",
            /Datetime/.test(call.name) ? "datetime" : "timestamp",
            call.bind("column precision"),
          ),
        rememberToken: () => this.column({ name: "remember_token", type: "varchar(100)", nullable: true }),
        "morphs nullableMorphs numericMorphs nullableNumericMorphs uuidMorphs nullableUuidMorphs ulidMorphs nullableUlidMorphs":
          (call) => this.morphs(call),
        after: (call) => {
          this.after = asText(call.args[0], "column");
          call.invoke(call.callback, methods);
          this.after = undefined;
        },
        dropColumn: (call) => drop(...asTexts(call.inOrder("columns").args, "columns")),
        "dropTimestamps dropTimestampsTz": () => drop("created_at", "updated_at"),
        "dropSoftDeletes dropSoftDeletesTz": ({ args: [name = "deleted_at"] }) => drop(asText(name)),
        dropRememberToken: () => drop("remember_token"),
        dropMorphs: ({ args: [prefix, index] }) => {
          const columns = [`${asText(prefix)}_type`, `${prefix}_id`];
          this.clause(CLAUSE.dropIndex(named("index", index ?? columns)));
          drop(...columns);
        },
        dropConstrainedForeignId: ({ args }) => dropForeignId(asText(args[0])),
        dropConstrainedForeignIdFor: ({ args: [model, column] }) =>
          dropForeignId(asText(column ?? `${modelName(model)}_id`)),
        dropForeign: ({ args }) => this.clause(CLAUSE.dropForeignKey(named("foreign", args[0]))),
        "dropIndex dropUnique dropFullText dropSpatialIndex": ({ name, args }) =>
          this.clause(CLAUSE.dropIndex(named(name.slice(4), args[0]))),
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
        "drop dropIfExists": ({ name }) => this.later(() => sender.dropTable(table, name !== "drop")),
        comment: ({ args }) => this.clause(optionsSql({ comment: String(args[0]) })),
        "engine charset collation": ({ name, args }) => void this.options.set(name, args[0]),
        getTable: () => table,
      },
      (name, value) => this.options.set(name, value),
    );
    return methods;
  }
}
