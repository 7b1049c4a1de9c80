import { sameItems } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import { backquote } from "../../../sql/print.js";
import { asList, asText, asTexts, type Call, notKnown, type Options } from "../../code/call.js";
import { aliased, NotKnown, UNKNOWN, Unknown, type Value } from "../../code/values.js";
import { CLAUSE, createIndexSql, dropIndexSql, optionsSql } from "../../sending/specs.js";
import { type Editor, type Slot, slotsOf, tableOf } from "./editor.js";
import { type Field, type Model, type Models, modelKey, readField } from "./fields.js";
import { fieldSpelling } from "./spelling.js";

/** What one operation works on. `editor` is undefined for one that changes only Django's state. */
export interface Context {
  app: string;
  userModel: string;
  models: Models;
  editor: Editor | undefined;
  call: Call;
}

type Work = (given: Options, context: Context) => void;

function findModel({ models, app }: Context, name: string): Model {
  const model = models.get(modelKey(app, name));
  if (!model) throw new NotKnown(`no migration before it creates the model ${code(name)}`);
  return model;
}

function findSlot(context: Context, given: Options, key: string): Slot {
  const [model, name] = [findModel(context, given.text("model_name")), given.text(key)];
  const field = model.fields.get(name);
  if (!field) throw new NotKnown(`no migration before it adds the field ${code(name)}`);
  return { model, name, field };
}

const editorFor = ({ editor }: Context, { isStored }: Model): Editor | undefined => (isStored ? editor : undefined);
const fieldIn = (value: Value, { app, userModel, call }: Context): Field => readField(value, app, userModel, call);

/** One tuple, or a list of them. */
function readTogether(value: Value): string[][] {
  const items = asList(value);
  return items.every(Array.isArray) ? items.map((item) => asTexts(item)) : [asTexts(items)];
}

/** Replaces a model, and gives the models as they were. Models are never changed in place. */
function replace({ models }: Context, old: Model | undefined, model: Model | undefined): Models {
  const before = new Map(models);
  if (old) models.delete(modelKey(old.app, old.name));
  if (model) models.set(modelKey(model.app, model.name), model);
  return before;
}

/** Sends what follows for the many-to-many tables whose names or columns come from a model. */
/** `linked` are the models that the old foreign keys are taken to lead to. */
function followThrough(
  context: Context,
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

function moveModel(context: Context, old: Model, model: Model): void {
  const [from, to, { models }] = [modelKey(old.app, old.name), modelKey(model.app, model.name), context];
  const before = replace(context, old, model);
  for (const [key, other] of from === to ? [] : models) {
    const fields = [...other.fields].map(([name, field]): [string, Field] => [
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

function changeField(context: Context, old: Slot, name: string, field: Field): void {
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
  (kind: "unique" | "index"): Work =>
  (given, context) => {
    const old = findModel(context, given.text("name"));
    const groups = readTogether(given.get(`${kind}_together`));
    const [editor, lacking] = [
      editorFor(context, old),
      (list: string[][]) => (names: string[]) => !list.some((other) => sameItems(names, other)),
    ];
    replace(context, old, { ...old, together: { ...old.together, [kind]: groups } });
    for (const names of old.together[kind].filter(lacking(groups)))
      editor?.dropKeys(tableOf(old), editor.columnsOf(old, names), kind);
    for (const names of groups.filter(lacking(old.together[kind]))) editor?.addTogether(old, kind, names);
  };

/** MySQL has no partial index, so Django skips a key with a condition. */
function addKey(context: Context, model: Model, value: Value): void {
  const editor = editorFor(context, model);
  const { name: kind, call } = value instanceof Unknown ? value : UNKNOWN;
  if (!call || !/^(Index|UniqueConstraint|CheckConstraint)$/.test(kind)) throw notKnown("its index or constraint");
  const given = call.bind("");
  if (kind === "CheckConstraint") editor?.sender.alter(tableOf(model), CLAUSE.addCheck(given.text("name"), "…"));
  if (!editor || kind === "CheckConstraint" || (kind !== "Index" && given.has("condition"))) return;
  if (call.args.length > 0) throw new NotKnown("the SQL of an index's expression is not worked out");
  const parts = given.texts("fields").map((name) => ({
    sql: `${backquote(editor.columnsOf(model, [name.replace(/^-/, "")])[0] ?? "")}${name.startsWith("-") ? " DESC" : ""}`,
  }));
  editor.sender.send(
    createIndexSql(tableOf(model), { kind: kind === "Index" ? "index" : "unique", name: given.text("name"), parts }),
  );
}

const createModel: Work = (given, context) => {
  const options = given.nested("options");
  const fields = new Map(
    asList(given.get("fields"), "fields").map((pair): [string, Field] => [
      asText(asList(pair)[0]),
      fieldIn(asList(pair)[1], context),
    ]),
  );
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
  replace(
    context,
    undefined,
    base
      ? { ...model, table: tableOf(base), fields: new Map([...base.fields].filter(([, { primary }]) => primary)) }
      : model,
  );
  editorFor(context, model)?.createModel(model, context.models);
  for (const key of [...asList(options.get("indexes")), ...asList(options.get("constraints"))])
    addKey(context, model, key);
};

const ORDER: Field = {
  type: "integer",
  column: undefined,
  nullable: false,
  primary: false,
  unique: false,
  index: false,
  filler: "0",
};

function addField(context: Context, old: Model, name: string, field: Field): void {
  const model = { ...old, fields: new Map(old.fields).set(name, field) };
  replace(context, old, model);
  editorFor(context, model)?.addField({ model, name, field }, context.models);
}

function removeField(context: Context, slot: Slot): void {
  replace(context, slot.model, {
    ...slot.model,
    fields: new Map([...slot.model.fields].filter(([name]) => name !== slot.name)),
  });
  editorFor(context, slot.model)?.removeField(slot);
}

const dropKey: Work = (given, context) => {
  const [model, name] = [findModel(context, given.text("model_name")), given.text("name")];
  const [sender, table] = [editorFor(context, model)?.sender, tableOf(model)];
  if (sender?.schema.table(table).checks.some((check) => check.name === name))
    sender.alter(table, CLAUSE.dropCheck(name));
  else sender?.when(sender.schema.hasIndex(table, name), () => sender.send(dropIndexSql(table, name)));
};

/** Each operation's arguments, and what it does to the models and the database. */
export const MODEL_OPERATIONS = aliased<[parameters: string, work: Work]>({
  CreateModel: ["name fields options bases", createModel],
  DeleteModel: [
    "name",
    (given, context) => {
      const model = findModel(context, given.text("name"));
      replace(context, model, undefined);
      editorFor(context, model)?.deleteModel(model);
    },
  ],
  RenameModel: [
    "old_name new_name",
    (given, context) =>
      moveModel(context, findModel(context, given.text("old_name")), {
        ...findModel(context, given.text("old_name")),
        name: given.text("new_name"),
      }),
  ],
  AlterModelTable: [
    "name table",
    (given, context) =>
      moveModel(context, findModel(context, given.text("name")), {
        ...findModel(context, given.text("name")),
        table: given.maybeText("table"),
      }),
  ],
  AlterModelTableComment: [
    "name table_comment",
    (given, context) =>
      context.editor?.sender.alter(
        tableOf(findModel(context, given.text("name"))),
        optionsSql({ comment: given.remark("table_comment") ?? "" }),
      ),
  ],
  AlterModelOptions: [
    "name options",
    (given, context) => {
      const [model, managed] = [
        context.models.get(modelKey(context.app, given.text("name"))),
        given.nested("options").flag("managed"),
      ];
      if (model && managed !== undefined) replace(context, model, { ...model, isStored: managed });
    },
  ],
  "AlterModelManagers AlterConstraint": ["", () => undefined],
  AlterUniqueTogether: ["name unique_together", alterTogether("unique")],
  AlterIndexTogether: ["name index_together", alterTogether("index")],
  AlterOrderWithRespectTo: [
    "name order_with_respect_to",
    (given, context) => {
      const [model, isOrdered] = [findModel(context, given.text("name")), given.flag("order_with_respect_to")];
      if (isOrdered && !model.fields.has("_order")) addField(context, model, "_order", ORDER);
      else if (!isOrdered && model.fields.has("_order")) removeField(context, { model, name: "_order", field: ORDER });
    },
  ],
  AddField: [
    "model_name name field",
    (given, context) =>
      addField(
        context,
        findModel(context, given.text("model_name")),
        given.text("name"),
        fieldIn(given.get("field"), context),
      ),
  ],
  RemoveField: ["model_name name", (given, context) => removeField(context, findSlot(context, given, "name"))],
  AlterField: [
    "model_name name field",
    (given, context) =>
      changeField(context, findSlot(context, given, "name"), given.text("name"), fieldIn(given.get("field"), context)),
  ],
  RenameField: [
    "model_name old_name new_name",
    (given, context) =>
      changeField(
        context,
        findSlot(context, given, "old_name"),
        given.text("new_name"),
        findSlot(context, given, "old_name").field,
      ),
  ],
  AddIndex: [
    "model_name index",
    (given, context) => addKey(context, findModel(context, given.text("model_name")), given.get("index")),
  ],
  AddConstraint: [
    "model_name constraint",
    (given, context) => addKey(context, findModel(context, given.text("model_name")), given.get("constraint")),
  ],
  "RemoveIndex RemoveConstraint": ["model_name name", dropKey],
  RenameIndex: [
    "model_name new_name old_name old_fields",
    (given, context) => {
      const model = findModel(context, given.text("model_name"));
      const editor = editorFor(context, model);
      const old =
        given.maybeText("old_name") ??
        editor?.sender.schema.indexesOn(tableOf(model), editor.columnsOf(model, given.texts("old_fields")))[0]?.name;
      if (old) editor?.sender.alter(tableOf(model), CLAUSE.renameIndex(old, given.text("new_name")));
    },
  ],
});
