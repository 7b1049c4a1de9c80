import { createHash } from "node:crypto";
import { LIMITS } from "../../../base/limits.js";
import { code } from "../../../base/text.js";
import type { IndexType } from "../../../sql/ast.js";
import { hasPlaceholder } from "../../../sql/names.js";
import { SAME_TYPE } from "../../../sql/parser/open-facts.js";
import { backquote } from "../../../sql/print.js";
import { openType } from "../../code/hosts/types.js";
import type { Sender } from "../../sending/sender.js";
import { CLAUSE, type ColumnSpec, columnSql, primaryKeySql } from "../../sending/specs.js";
import {
  autoField,
  columnName,
  isLarge,
  type Model,
  type ModelField,
  type Models,
  modelKey,
  PLAIN_FIELD,
} from "./fields.js";

const md5 = (text: string): string => createHash("md5").update(text).digest("hex");
const LONGEST_NAME = 64;

/** Django's name for an index or a constraint. */
function keyName(table: string, columns: readonly string[], suffix = ""): string {
  const tail = `${md5(table + columns.join("")).slice(0, 8)}${suffix}`;
  const whole = `${table}_${columns.join("_")}_${tail}`;
  if (whole.length <= LONGEST_NAME) return whole;
  const kept = tail.slice(0, Math.floor(LONGEST_NAME / 3));
  const share = Math.floor((LONGEST_NAME - kept.length) / 2) - 1;
  const name = `${table.slice(0, share)}_${columns.join("_").slice(0, share)}_${kept}`;
  return /^[_\d]/.test(name) ? `D${name.slice(0, -1)}` : name;
}

const shortened = (name: string): string =>
  name.length <= LONGEST_NAME ? name : name.slice(0, LONGEST_NAME - 4) + md5(name).slice(0, 4);

export const tableOf = ({ table, app, name }: Model): string => table ?? shortened(`${app}_${name.toLowerCase()}`);

const hasColumn = ({ relation, keyParts }: ModelField): boolean => !relation?.many && !keyParts;

/** Two types that are not known may differ, unless the same arguments give both. */
const hasSameType = (was: ModelField, now: ModelField, oldType: string, type: string): boolean =>
  oldType === type &&
  (!hasPlaceholder(type) ||
    Boolean(was.relation && was.relation.to === now.relation?.to) ||
    (was.signature !== undefined && was.signature === now.signature));

/** One field of one model. */
export interface Slot {
  model: Model;
  name: string;
  field: ModelField;
}

/** Sends what Django's schema editor would. */
export class Editor {
  /** Indexes and foreign keys wait for the end of the migration. */
  private readonly deferred: { table: string; column: string; send(): void }[] = [];

  constructor(
    readonly sender: Sender,
    private readonly autoFieldOf: (app: string) => string,
  ) {}

  finish(): void {
    const { schema } = this.sender;
    for (const { table, column, send } of this.deferred.splice(0))
      if (schema.hasColumn(table, column) !== false) send();
  }

  private later(table: string, column: string, work: () => void): void {
    this.deferred.push({ table, column, send: this.sender.postpone(work) });
  }

  /** A model outside the project, such as the stock user, has an integer `id`. */
  private target({ relation }: ModelField, models: Models): Slot & { table: string } {
    const [app = "", name = ""] = relation?.to.split(".") ?? [];
    const model = models.get(relation?.to ?? "") ?? {
      app,
      name,
      table: undefined,
      isStored: false,
      fields: new Map(),
      together: { unique: [], index: [] },
    };
    const [key, field] = [...model.fields].find(([own, { primary }]) =>
      relation?.toField ? own === relation.toField : primary,
    ) ?? ["id", autoField("AutoField")];
    return {
      model,
      name: key,
      field,
      table: relation?.to === "contenttypes.contenttype" ? "django_content_type" : tableOf(model),
    };
  }

  private typeOf(field: ModelField, models: Models, depth = 0): string {
    if (field.foreignClass !== undefined) return openType(field.foreignClass);
    return (
      field.type ??
      (depth < LIMITS.nesting ? this.typeOf(this.target(field, models).field, models, depth + 1) : "integer")
    );
  }

  private spec({ name, field }: Slot, models: Models): ColumnSpec {
    const { nullable, comment, collation, isSerial } = field;
    return {
      name: columnName(name, field),
      type: this.typeOf(field, models),
      nullable: field.generated ? undefined : nullable,
      generated: field.generated,
      comment,
      collation,
      autoIncrement: isSerial,
      default: field.default,
    };
  }

  private fullSpec(slot: Slot, models: Models): ColumnSpec {
    const [spec, { primary, unique, isPositive }] = [this.spec(slot, models), slot.field];
    return { ...spec, primary, unique, check: isPositive ? `${backquote(spec.name)} >= 0` : undefined };
  }

  private foreignKey({ model, name, field }: Slot, models: Models, suffix?: string): string[] {
    if (!field.relation?.hasConstraint) return [];
    const [column, to] = [columnName(name, field), this.target(field, models)];
    const reference = columnName(to.name, to.field);
    return [
      CLAUSE.addForeignKey({
        name: keyName(tableOf(model), [column], suffix ?? `_fk_${to.table}_${reference}`),
        columns: [column],
        table: to.table,
        references: [reference],
        onDelete: field.relation.onDelete,
      }),
    ];
  }

  /** MySQL indexes a foreign key itself, and cannot index a whole TEXT. */
  private needsIndex({ index, unique, primary, relation, type }: ModelField): boolean {
    return index && !unique && !primary && !relation?.hasConstraint && !isLarge(type);
  }

  addTogether(model: Model, kind: "unique" | "index", names: readonly string[]): void {
    const [table, parts] = [tableOf(model), this.columnsOf(model, names)];
    this.sender.alter(
      table,
      CLAUSE.addKey({ kind, name: keyName(table, parts, kind === "unique" ? "_uniq" : "_idx"), parts }),
    );
  }

  dropKeys(table: string, columns: readonly string[], kind: IndexType): void {
    const key = this.sender.schema.indexesOn(table, columns).find(({ type }) => type === kind);
    if (key) this.sender.alter(table, CLAUSE.dropIndex(key.name));
  }

  columnsOf({ fields }: Model, names: readonly string[]): string[] {
    return names.map((name) => (fields.has(name) ? columnName(name, fields.get(name) as ModelField) : name));
  }

  private index(table: string, column: string): void {
    this.sender.createIndex(table, { kind: "index", name: keyName(table, [column]), parts: [column] });
  }

  private indexLater({ model, name, field }: Slot): void {
    const [table, column] = [tableOf(model), columnName(name, field)];
    if (this.needsIndex(field)) this.later(table, column, () => this.index(table, column));
  }

  /** The model behind a many-to-many field, if Django makes it. */
  through({ model, name, field: { relation } }: Slot): Model | undefined {
    if (!relation?.many?.isAutomatic) return undefined;
    const own = modelKey(model.app, model.name);
    const [from = "", to = ""] = [own, relation.to].map((key) => key.split(".")[1]);
    const names = from === to ? [`from_${from}`, `to_${to}`] : [from, to];
    const key = (target: string): ModelField => ({
      ...PLAIN_FIELD,
      index: true,
      relation: { to: target, toField: undefined, hasConstraint: relation.hasConstraint },
    });
    const fields = new Map([
      ["id", autoField(this.autoFieldOf(model.app))],
      [names[0] ?? "", key(own)],
      [names[1] ?? "", key(relation.to)],
    ]);
    return {
      app: model.app,
      name: `${model.name}_${name}`,
      table: relation.many.table ?? shortened(`${tableOf(model)}_${name}`),
      isStored: model.isStored,
      fields,
      together: { unique: [names], index: [] },
    };
  }

  createModel(model: Model, models: Models): void {
    const { sender } = this;
    const table = tableOf(model);
    const slots = slotsOf(model);
    const stored = slots.filter(({ field }) => hasColumn(field));
    const keys = slots.flatMap(({ field }) => primaryKeySql(this.columnsOf(model, field.keyParts ?? [])));
    sender.about(table, () =>
      sender.createTable(table, [
        ...stored.flatMap((slot) => sender.tolerate(() => columnSql(this.fullSpec(slot, models))) ?? []),
        ...keys,
      ]),
    );
    for (const kind of ["unique", "index"] as const)
      for (const names of model.together[kind]) this.addTogether(model, kind, names);
    for (const slot of stored) {
      this.indexLater(slot);
      for (const clause of this.foreignKey(slot, models))
        this.later(table, columnName(slot.name, slot.field), () => sender.alter(table, clause));
    }
    for (const through of slots.flatMap((slot) => this.through(slot) ?? [])) this.createModel(through, models);
  }

  deleteModel(model: Model): void {
    for (const slot of slotsOf(model).filter(({ field }) => field.relation?.many)) this.removeField(slot);
    this.sender.dropTable(tableOf(model));
  }

  addField(slot: Slot, models: Models): void {
    const [table, through, { field }] = [tableOf(slot.model), this.through(slot), slot];
    if (through) this.createModel(through, models);
    if (!hasColumn(field)) return;
    const spec = this.fullSpec(slot, models);
    // A large column gets no empty default, and keeps any other.
    const isKept = isLarge(spec.type);
    const filler = spec.default === undefined && !(isKept && field.filler === "''") ? field.filler : undefined;
    this.sender.alter(table, [
      CLAUSE.add({ ...spec, default: spec.default ?? (filler && isKept ? `(${filler})` : filler) }),
      ...this.foreignKey(slot, models),
    ]);
    if (filler !== undefined && !isKept) this.sender.alter(table, CLAUSE.setDefault(spec.name, undefined));
    this.indexLater(slot);
  }

  removeField(slot: Slot): void {
    const [table, column, through] = [tableOf(slot.model), columnName(slot.name, slot.field), this.through(slot)];
    if (through)
      this.sender.dropTable(tableOf(through), false, "Django keeps a many-to-many field in a table of its own.");
    if (!hasColumn(slot.field)) return;
    this.sender.dropForeignKeysOn(table, column);
    this.sender.alter(table, CLAUSE.drop(column));
  }

  /** Every stored field whose type follows this one's. */
  private referrers({ model, name, field }: Slot, models: Models): Slot[] {
    const key = modelKey(model.app, model.name);
    const mayRefer = (own: Model): boolean =>
      own === model || [...own.fields.values()].some(({ relation }) => relation?.to === key);
    const all = [...models.values()]
      .filter(mayRefer)
      .flatMap((own) => [own, ...slotsOf(own).flatMap((slot) => this.through(slot) ?? [])])
      .filter(({ isStored }) => isStored);
    const refers = ({ relation }: ModelField): boolean =>
      relation?.to === key && !relation.many && (relation.toField ? relation.toField === name : field.primary);
    const direct = all.flatMap(slotsOf).filter((slot) => refers(slot.field));
    const keys = direct.filter((slot) => slot.field.primary && slot.model !== model);
    return [...direct, ...keys.flatMap((slot) => this.referrers(slot, models))];
  }

  private alterThrough(from: Model, to: Model, before: Models, after: Models): void {
    const tableNote = "Django names a many-to-many table after its model and its field.";
    const columnNote = "Django names a many-to-many table's columns after the two models.";
    if (tableOf(from) !== tableOf(to)) this.sender.renameTable(tableOf(from), tableOf(to), tableNote);
    const fields = slotsOf(to);
    for (const [index, old] of slotsOf(from).entries())
      if (index > 0 && fields[index]) this.alterField(old, fields[index], before, after, columnNote);
  }

  /** Sends nothing where the database is not concerned. */
  alterField(old: Slot, slot: Slot, before: Models, after: Models, note?: string): void {
    const { sender } = this;
    const [from, to] = [this.through(old), this.through(slot)];
    if (from && to) this.alterThrough(from, to, before, after);
    if (!hasColumn(slot.field)) return;
    const [table, was, now] = [tableOf(slot.model), old.field, slot.field];
    const [oldName, name] = [columnName(old.name, was), columnName(slot.name, now)];
    const [oldSpec, spec] = [this.spec(old, before), this.spec(slot, after)];
    const keepsType = was === now || hasSameType(was, now, oldSpec.type, spec.type);
    const isRetyped =
      !keepsType || oldSpec.autoIncrement !== spec.autoIncrement || oldSpec.collation !== spec.collation;
    const isRestated = isRetyped || was.nullable !== now.nullable || was.comment !== now.comment;
    const isRelinked =
      isRestated ||
      oldName !== name ||
      was.unique !== now.unique ||
      this.foreignKey({ ...slot, field: was }, before).join() !== this.foreignKey(slot, after).join();
    // Only a key can be referred to, and the search takes every model.
    const isKey = now.primary || now.unique || sender.schema.indexesOn(table, [oldName]).length > 0;
    const referrers = isRetyped && isKey ? this.referrers(slot, after) : [];
    if (isRelinked && was.relation) this.sender.dropForeignKeysOn(table, oldName);
    if (was.unique && !was.primary && (!now.unique || now.primary)) this.dropKeys(table, [oldName], "unique");
    for (const one of referrers) this.sender.dropForeignKeysOn(tableOf(one.model), columnName(one.name, one.field));
    if (was.index && !was.unique && !was.primary && (!now.index || now.unique))
      this.dropKeys(table, [oldName], "index");
    if (oldName !== name) sender.alter(table, CLAUSE.rename(oldName, name), note);
    const type = keepsType && hasPlaceholder(spec.type) ? SAME_TYPE : spec.type;
    if (isRestated) sender.alter(table, CLAUSE.modify({ ...spec, type }));
    else if (was.default !== now.default) sender.alter(table, CLAUSE.setDefault(name, now.default));
    if (was.primary && !now.primary) sender.alter(table, CLAUSE.dropPrimaryKey());
    if (now.unique && !now.primary && !was.unique) this.addTogether(slot.model, "unique", [slot.name]);
    if (this.needsIndex(now) && !this.needsIndex(was)) this.index(table, name);
    if (now.primary && !was.primary) sender.alter(table, CLAUSE.addKey({ kind: "primary", parts: [name] }));
    const why = `Django gives every column that refers to ${code(`${table}.${name}`)} its new type.`;
    for (const one of referrers) sender.alter(tableOf(one.model), CLAUSE.modify(this.spec(one, after)), why);
    if (isRelinked) sender.alter(table, this.foreignKey(slot, after));
    for (const one of referrers) sender.alter(tableOf(one.model), this.foreignKey(one, after, "_fk"));
  }
}

export const slotsOf = (model: Model): Slot[] => [...model.fields].map(([name, field]) => ({ model, name, field }));
