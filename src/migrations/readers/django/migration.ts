import { alike, groupBy } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import { dirname, join } from "../../../repo/paths.js";
import { readText } from "../../../repo/tree.js";
import { backquote } from "../../../sql/print.js";
import { asList, emptyCall, giving, notKnown } from "../../code/call.js";
import type { Evaluator } from "../../code/evaluator.js";
import { codeReader } from "../../code/framework.js";
import { partialMap } from "../../code/hosts/questions.js";
import { sendRaw } from "../../code/hosts/sql.js";
import { python } from "../../code/languages/python/index.js";
import { findMember, itemsOf } from "../../code/members.js";
import {
  builder,
  ClassValue,
  Host,
  type Native,
  ObjectValue,
  OneOf,
  UNKNOWN,
  Unknown,
  type Value,
} from "../../code/values.js";
import { ToolVersion } from "../../project.js";
import type { Sender } from "../../sending/sender.js";
import { NotKnown } from "../../sending/unknown.js";
import { editorMethods } from "./by-hand.js";
import { Editor } from "./editor.js";
import { combine } from "./expressions.js";
import type { Models } from "./fields.js";
import { MODEL_OPERATIONS, type ModelContext } from "./operations.js";
import { appLabel, readSettings } from "./project.js";
import { DJANGO, WITHOUT_STATE } from "./spelling.js";

const NEWEST = "6.1";

const executing =
  (sender: Sender): Native =>
  (call) =>
    sendRaw(sender, call.bind("sql params").get("sql"));

function cursor(sender: Sender): Host {
  return builder("a cursor", {
    ...alike(["execute", "executemany"], executing(sender)),
    ...alike(["fetchall", "fetchone", "fetchmany", "close"], () => UNKNOWN),
  });
}

const connection = (sender: Sender): Host =>
  builder("the connection", {
    cursor: () => cursor(sender),
    schema_editor: giving(() => schemaEditor(sender)),
  });

function schemaEditor(sender: Sender, methods: Record<string, Native> = {}): Host {
  return builder("Django's schema editor", {
    ...methods,
    connection: connection(sender),
    execute: executing(sender),
    quote_name: ({ args: [name] }) => (typeof name === "string" ? backquote(name) : UNKNOWN),
    quote_value: () => UNKNOWN,
  });
}

/** What the parts of Django that lead to the database mean. */
function findInDjango({ name, path, call }: Unknown, { sender, net }: Evaluator): Value {
  if (name === "cursor" && call) return cursor(sender);
  if (path === "django.db.connection") return connection(sender);
  if (path === "django.db.connections")
    return new Host("the connections", {}, { isLive: true, other: () => connection(sender) });
  if (name !== "DATABASES") return undefined;
  net.answers.note(true);
  return partialMap({ default: partialMap({ ENGINE: "django.db.backends.mysql" }) });
}

/** The operations of a file's `Migration`, which its constructor may set. */
function findOperations(evaluator: Evaluator): Value {
  const type = evaluator.load(evaluator.main).get("Migration");
  if (!(type instanceof ClassValue)) throw new NotKnown("it defines no class `Migration`");
  if (findMember(type, "apply")) throw new NotKnown("it has an `apply` of its own");
  const operations = evaluator.member(
    evaluator.calls.construct(type, emptyCall(evaluator, UNKNOWN, UNKNOWN)),
    "operations",
  );
  const isPlain = type.lineage().every((base) => !(base instanceof Unknown) || /^django\b/.test(base.path));
  return isPlain && operations instanceof Unknown && operations.name === "operations" ? [] : operations;
}

function runSql(sql: Value, { sender }: Editor): void {
  if (sql instanceof Unknown && sql.name === "noop") return;
  for (const one of Array.isArray(sql) ? asList(sql) : [sql]) sendRaw(sender, Array.isArray(one) ? one[0] : one);
}

/** Runs a list of operations. One of the project's own classes counts as the one that it extends, unless it has its own way. */
function runOperations(list: Value, outer: Omit<ModelContext, "call">, evaluator: Evaluator): void {
  const { sender, flow } = evaluator;
  const runOne = (value: Value): undefined => {
    if (value instanceof OneOf) return void flow.either(...value.options.map((option) => () => runOne(option)));
    const { name, path, call } =
      (value instanceof ObjectValue ? value.base : value instanceof Unknown ? value : undefined) ?? UNKNOWN;
    if (!call) return void sender.unread({ cause: "call", detail: notKnown("its operations").message });
    evaluator.net.taken(call.node);
    sender.resume({ ...call.site, conditional: false }, () => {
      const { editor, models } = outer;
      const [parameters, work] = MODEL_OPERATIONS[name] ?? [];
      if (findMember(value, "database_forwards") !== undefined)
        throw new NotKnown("it is an operation with a `database_forwards` of its own");
      if (work) return work(call.bind(parameters ?? ""), { ...outer, call });
      if (name === "SeparateDatabaseAndState") {
        const given = call.bind("database_operations state_operations");
        if (editor) runOperations(given.get("database_operations"), { ...outer, models: new Map(models) }, evaluator);
        runOperations(given.get("state_operations"), { ...outer, editor: undefined }, evaluator);
      } else if (name === "RunSQL") {
        const given = call.bind("sql reverse_sql state_operations");
        const spelling = given.has("state_operations") ? DJANGO : WITHOUT_STATE;
        if (editor) sender.spelled(spelling, () => runSql(given.get("sql"), editor));
        runOperations(given.get("state_operations"), { ...outer, editor: undefined }, evaluator);
      } else if (name === "RunPython") {
        const apps = new Unknown("apps");
        if (editor) call.invoke(call.bind("code").get("code"), apps, schemaEditor(sender, editorMethods(outer, apps)));
      } else throw new NotKnown(`the operation ${code(path)} is defined in code that cannot be seen`);
    });
  };
  flow.each(itemsOf(list, "values"), runOne);
}

export const read = codeReader<Models>({
  language: python,
  spelling: DJANGO,
  words: {
    waysBack: /^(reverse_(sql|code)|state_operations|database_backwards)$/i,
    forwardFirst: /^Run(SQL|Python)$/,
    settings: /^(settings_dict|features|ops|introspection|display_name|mysql_\w+|in_atomic_block)$/,
    programs: /(^|\.)call_command$/,
  },
  async prepare(folder) {
    const settings = await readSettings(folder);
    const setting = (name: string, text: string): string | undefined =>
      new RegExp(`^\\s*${name}\\s*=\\s*["'](?:django\\.db\\.models\\.)?([\\w.]+)`, "mi").exec(text)?.[1];
    const pinned = /(?:^|")django"?\s*(?:\[\w+\]|version)?\s*[=~>^ "]+([\d.]+)/im;
    const version = await ToolVersion.find(
      folder,
      "Django",
      NEWEST,
      ["poetry.lock", "uv.lock", "requirements.txt", "pyproject.toml"].map((file) => [file, pinned]),
    );
    const fallback = setting("DEFAULT_AUTO_FIELD", settings) ?? (version.isAtLeast("6") ? "BigAutoField" : "AutoField");
    const [labels, autoFields] = [new Map<string, string>(), new Map<string, string>()];
    for (const [own, [file]] of groupBy(folder.candidates, ({ path }) => dirname(path))) {
      labels.set(own, await appLabel(folder, file?.path ?? ""));
      autoFields.set(
        labels.get(own) ?? "",
        setting("default_auto_field", await readText(folder.tree, join(dirname(own), "apps.py"))) ?? fallback,
      );
    }
    const userModel = setting("AUTH_USER_MODEL", settings) ?? "auth.user";
    return (evaluator, direction, models) => {
      // Django works its own way back out from the operations.
      if (direction === "down") return;
      const { sender, main } = evaluator;
      evaluator.bindings = {
        module: (specifier) => (/^django\b/.test(specifier) ? new Unknown(specifier) : undefined),
        ownPackages: /^django\b/,
        unknown: (value) => findInDjango(value, evaluator),
        combine: (left, sign, right) => combine(left, sign, right, evaluator),
      };
      const editor = new Editor(sender, (app) => autoFields.get(app) ?? fallback);
      const app = labels.get(dirname(main.source.path)) ?? "";
      runOperations(findOperations(evaluator), { app, userModel, models, editor }, evaluator);
      editor.finish();
    };
  },
});
