import { alike, byName, sameItems } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import { backquote } from "../../../sql/print.js";
import { type Arguments, asList, asText, asTexts, type Call, notKnown } from "../../code/call.js";
import { UNKNOWN, Unknown, type Value } from "../../code/values.js";
import { CLAUSE, optionsSql } from "../../sending/specs.js";
import { NotKnown } from "../../sending/unknown.js";
import { type Editor, type Slot, slotsOf, tableOf } from "./editor.js";
import { indexPartSql } from "./expressions.js";
import { type Model, type ModelField, type Models, modelKey, PLAIN_FIELD, readField } from "./fields.js";
import { fieldSpelling } from "./spelling.js";

/** What one operation works on. `editor` is undefined for one that changes only Django's state. */
export interface ModelContext {
  app: string;
  userModel: string;
  models: Models;
  editor: Editor | undefined;
  call: Call;
}

type ModelWork = (given: Arguments, context: ModelContext) => void;

function findModel({ models, app }: ModelContext, name: string): Model {
  const model = models.get(modelKey(app, name));
  if (!model) throw new NotKnown(`no migration before it creates the model ${code(name)}`);
  return model;
}

function findSlot(model: Model, name: string): Slot {
  const field = model.fields.get(name);
  if (!field) throw new NotKnown(`no migration before it adds the field ${code(name)}`);
  return { model, name, field };
}

const editorFor = ({ editor }: ModelContext, { isStored }: Model): Editor | undefined =>
  isStored ? editor : undefined;
const fieldIn = (value: Value, { app, userModel, call }: ModelContext): ModelField =>
  readField(value, app, userModel, call);

/** One tuple, or a list of them. */
function readTogether(value: Value): string[][] {
  const items = asList(value);
  return items.every(Array.isArray) ? items.map((item) => asTexts(item)) : [asTexts(items)];
}

/** Replaces a model, and gives the models as they were. Models are never changed in place. */
function replace({ models }: ModelContext, old: Model | undefined, model: Model | undefined): Models {
  const before = new Map(models);
  if (old) models.delete(modelKey(old.app, old.name));
  if (model) models.set(modelKey(model.app, model.name), model);
  return before;
}

/** Sends what follows for the many-to-many tables whose names or columns come from a model. `linked` are the models that the old foreign keys are taken to lead to. */
function followThrough(
  context: ModelContext,
  before: Models,
  counterpart: (model: Model) => Model | undefined,
  linked = before,
): void {
  for (const old of [...before.values()].flatMap(slotsOf).filter(({ field }) => field.relation?.many)) {
    const model = counterpart(old.model);
    const field = model?.fields.get(old.name);
    if (model && field)
      editorFor(context, model)?.alterField(old, { model, name: old.name, field }, linked, context.models);
  }
}

function moveModel(context: ModelContext, old: Model, model: Model): void {
  const [from, to, { models }] = [modelKey(old.app, old.name), modelKey(model.app, model.name), context];
  const before = replace(context, old, model);
  for (const [key, other] of from === to ? [] : models) {
    const fields = [...other.fields].map(([name, field]): [string, ModelField] => [
      name,
      field.relation?.to === from ? { ...field, relation: { ...field.relation, to } } : field,
    ]);
    models.set(key, { ...other, fields: new Map(fields) });
  }
  if (tableOf(old) !== tableOf(model)) editorFor(context, model)?.sender.renameTable(tableOf(old), tableOf(model));
  const successor = (one: Model): Model | undefined => models.get(one === old ? to : modelKey(one.app, one.name));
  // A new model name makes Django declare again each foreign key that leads to it. A new table name alone does not.
  for (const slot of from === to ? [] : [...before.values()].flatMap(slotsOf)) {
    const now = successor(slot.model);
    const field = now?.fields.get(slot.name);
    if (now && field && slot.field.relation?.to === from && !field.relation?.many)
      editorFor(context, now)?.alterField(slot, { model: now, name: slot.name, field }, before, models);
  }
  followThrough(context, before, successor, from === to ? models : before);
}

function changeField(context: ModelContext, old: Slot, name: string, field: ModelField): void {
  const fields = new Map([...old.model.fields].map(([key, own]) => (key === old.name ? [name, field] : [key, own])));
  const rename = (groups: string[][]): string[][] =>
    groups.map((names) => names.map((one) => (one === old.name ? name : one)));
  const model = {
    ...old.model,
    fields,
    together: { unique: rename(old.model.together.unique), index: rename(old.model.together.index) },
  };
  const before = replace(context, old.model, model);
  const editor = editorFor(context, model);
  const slot = { model, name, field };
  editor?.sender.spelled(fieldSpelling(old, slot), () => editor.alterField(old, slot, before, context.models));
}

const alterTogether =
  (kind: "unique" | "index"): ModelWork =>
  (given, context) => {
    const old = findModel(context, given.text("name"));
    const groups = readTogether(given.get(`${kind}_together`));
    const editor = editorFor(context, old);
    const lacking = (list: string[][]) => (names: string[]) => !list.some((other) => sameItems(names, other));
    replace(context, old, { ...old, together: { ...old.together, [kind]: groups } });
    for (const names of old.together[kind].filter(lacking(groups)))
      editor?.dropKeys(tableOf(old), editor.columnsOf(old, names), kind);
    for (const names of groups.filter(lacking(old.together[kind]))) editor?.addTogether(old, kind, names);
  };

/** MySQL has no partial index, so Django skips a key with a condition. */
function addKey(context: ModelContext, model: Model, value: Value): void {
  const editor = editorFor(context, model);
  const { name: kind, call } = value instanceof Unknown ? value : UNKNOWN;
  if (!call || !/^(Index|UniqueConstraint|CheckConstraint)$/.test(kind)) throw notKnown("its index or constraint");
  const given = call.bind("");
  if (kind === "CheckConstraint") editor?.sender.alter(tableOf(model), CLAUSE.addCheck(given.text("name"), "…"));
  if (!editor || kind === "CheckConstraint" || (kind !== "Index" && given.has("condition"))) return;
  const columnOf = (field: string): string => editor.columnsOf(model, [field])[0] ?? field;
  const expressions = call.args.map((value) => ({ sql: indexPartSql(value, columnOf) }));
  const parts = given.texts("fields").map((name) => ({
    sql: `${backquote(columnOf(name.replace(/^-/, "")))}${name.startsWith("-") ? " DESC" : ""}`,
  }));
  editor.sender.createIndex(tableOf(model), {
    kind: kind === "Index" ? "index" : "unique",
    name: given.text("name"),
    parts: [...expressions, ...parts],
  });
}

const createModel: ModelWork = (given, context) => {
  const options = given.nested("options");
  const pairs = asList(given.get("fields"), "fields").map((pair) => asList(pair));
  const fields = new Map(pairs.map(([name, field]) => [asText(name), fieldIn(field, context)]));
  if (options.has("order_with_respect_to")) fields.set("_order", ORDER);
  const isStored = !options.flag("proxy") && options.flag("managed") !== false;
  const model = {
    app: context.app,
    name: given.text("name"),
    table: options.maybeText("db_table"),
    isStored,
    fields,
    together: {
      unique: readTogether(options.get("unique_together")),
      index: readTogether(options.get("index_together")),
    },
  };
  // A key to a proxy points at the table behind it.
  const base = options.flag("proxy")
    ? context.models.get(modelKey(context.app, asList(given.get("bases")).find((one) => typeof one === "string") ?? ""))
    : undefined;
  const keys = new Map([...(base?.fields ?? [])].filter(([, { primary }]) => primary));
  replace(context, undefined, base ? { ...model, table: tableOf(base), fields: keys } : model);
  editorFor(context, model)?.createModel(model, context.models);
  for (const key of [...asList(options.get("indexes")), ...asList(options.get("constraints"))])
    addKey(context, model, key);
};

const ORDER: ModelField = { ...PLAIN_FIELD, type: "integer", filler: "0" };

function addField(context: ModelContext, old: Model, name: string, field: ModelField): void {
  const model = { ...old, fields: new Map(old.fields).set(name, field) };
  replace(context, old, model);
  editorFor(context, model)?.addField({ model, name, field }, context.models);
}

function removeField(context: ModelContext, slot: Slot): void {
  replace(context, slot.model, {
    ...slot.model,
    fields: new Map([...slot.model.fields].filter(([name]) => name !== slot.name)),
  });
  editorFor(context, slot.model)?.removeField(slot);
}

function dropKey(context: ModelContext, model: Model, name: string): void {
  const [sender, table] = [editorFor(context, model)?.sender, tableOf(model)];
  if (sender?.schema.table(table).checks.some((check) => check.name === name))
    sender.alter(table, CLAUSE.dropCheck(name));
  else sender?.when(sender.schema.hasIndex(table, name), () => sender.dropIndex(table, name));
}

/** An operation whose first argument names a model that exists. */
function onModel(
  parameters: string,
  work: (model: Model, given: Arguments, context: ModelContext) => void,
): [string, ModelWork] {
  const [first = ""] = parameters.split(" ");
  return [parameters, (given, context) => work(findModel(context, given.text(first)), given, context)];
}

/** Each operation's arguments, and what it does to the models and the database. */
export const MODEL_OPERATIONS = byName<[parameters: string, work: ModelWork]>({
  CreateModel: ["name fields options bases", createModel],
  DeleteModel: onModel("name", (model, _, context) => {
    replace(context, model, undefined);
    editorFor(context, model)?.deleteModel(model);
  }),
  RenameModel: onModel("old_name new_name", (model, given, context) =>
    moveModel(context, model, { ...model, name: given.text("new_name") }),
  ),
  AlterModelTable: onModel("name table", (model, given, context) =>
    moveModel(context, model, { ...model, table: given.maybeText("table") }),
  ),
  AlterModelTableComment: onModel("name table_comment", (model, given, { editor }) =>
    editor?.sender.alter(tableOf(model), optionsSql({ comment: given.remark("table_comment") ?? "" })),
  ),
  AlterModelOptions: [
    "name options",
    (given, context) => {
      const model = context.models.get(modelKey(context.app, given.text("name")));
      const managed = given.nested("options").flag("managed");
      if (model && managed !== undefined) replace(context, model, { ...model, isStored: managed });
    },
  ],
  ...alike(["AlterModelManagers", "AlterConstraint"], ["", () => undefined]),
  AlterUniqueTogether: ["name unique_together", alterTogether("unique")],
  AlterIndexTogether: ["name index_together", alterTogether("index")],
  AlterOrderWithRespectTo: onModel("name order_with_respect_to", (model, given, context) => {
    const isOrdered = given.flag("order_with_respect_to");
    if (isOrdered && !model.fields.has("_order")) addField(context, model, "_order", ORDER);
    else if (!isOrdered && model.fields.has("_order")) removeField(context, { model, name: "_order", field: ORDER });
  }),
  AddField: onModel("model_name name field", (model, given, context) =>
    addField(context, model, given.text("name"), fieldIn(given.get("field"), context)),
  ),
  RemoveField: onModel("model_name name", (model, given, context) =>
    removeField(context, findSlot(model, given.text("name"))),
  ),
  AlterField: onModel("model_name name field", (model, given, context) => {
    const slot = findSlot(model, given.text("name"));
    changeField(context, slot, slot.name, fieldIn(given.get("field"), context));
  }),
  RenameField: onModel("model_name old_name new_name", (model, given, context) => {
    const slot = findSlot(model, given.text("old_name"));
    changeField(context, slot, given.text("new_name"), slot.field);
  }),
  AddIndex: onModel("model_name index", (model, given, context) => addKey(context, model, given.get("index"))),
  AddConstraint: onModel("model_name constraint", (model, given, context) =>
    addKey(context, model, given.get("constraint")),
  ),
  RemoveIndex: onModel("model_name name", (model, given, context) => dropKey(context, model, given.text("name"))),
  RemoveConstraint: onModel("model_name name", (model, given, context) => dropKey(context, model, given.text("name"))),
  RenameIndex: onModel("model_name new_name old_name old_fields", (model, given, context) => {
    const editor = editorFor(context, model);
    const old =
      given.maybeText("old_name") ??
      editor?.sender.schema.indexesOn(tableOf(model), editor.columnsOf(model, given.texts("old_fields")))[0]?.name;
    if (old) editor?.sender.alter(tableOf(model), CLAUSE.renameIndex(old, given.text("new_name")));
  }),
});
