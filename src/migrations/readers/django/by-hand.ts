// What a `RunPython` function asks of the schema editor itself.

import { alike } from "../../../base/collections.js";
import { Arguments, type Call, notKnown } from "../../code/call.js";
import { type Native, Unknown, type Value } from "../../code/values.js";
import { MODEL_OPERATIONS, type ModelContext } from "./operations.js";

/** The editor's methods that do what an operation does, with the name of their second argument. */
const OPERATIONS: Record<string, [operation: string, parameter: string]> = {
  add_index: ["AddIndex", "index"],
  remove_index: ["RemoveIndex", "index"],
  add_constraint: ["AddConstraint", "constraint"],
  remove_constraint: ["RemoveConstraint", "constraint"],
  delete_model: ["DeleteModel", ""],
};

/** Only a model of the migration's own `apps` is as the history leaves it, unless the code gives it another table. */
function appAndModel(model: Value, apps: Unknown, { evaluator }: Call): string[] {
  const found = model instanceof Unknown && model.name === "get_model" && model.of === apps ? model.call : undefined;
  if (!found || /\bdb_table\s*=|\bsetattr\b/.test(evaluator.main.source.text)) throw notKnown("its model");
  const given = found.bind("app_label model_name");
  return [...given.texts("app_label"), ...given.texts("model_name")].flatMap((name) => name.split("."));
}

/** These change the database, and leave Django's state as it is. */
export function editorMethods(context: Omit<ModelContext, "call">, apps: Unknown): Record<string, Native> {
  return {
    ...alike(Object.keys(OPERATIONS), (call: Call) => {
      const [operation = "", parameter = ""] = OPERATIONS[call.name] ?? [];
      const given = call.bind(`model ${parameter}`);
      const [app = "", model] = appAndModel(given.get("model"), apps, call);
      const key = given.get(parameter);
      const name = parameter ? (key instanceof Unknown ? key.call : undefined)?.bind("").get("name") : model;
      const own = given.with(Arguments.from({ model_name: model, name }));
      MODEL_OPERATIONS[operation]?.[1](own, { ...context, app, models: new Map(context.models), call });
    }),
    alter_db_table(call) {
      const given = call.bind("model old_db_table new_db_table");
      const [from, to] = [given.text("old_db_table"), given.text("new_db_table")];
      if (from !== to) call.evaluator.sender.renameTable(from, to);
    },
  };
}
