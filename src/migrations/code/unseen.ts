// What becomes of a call that cannot be followed.

import { clip, code } from "../../base/text.js";
import { textOfSql } from "../sending/sender.js";
import { isSchemaVerb, isVagueVerb, readsAsDdl } from "../text/signs.js";
import { type Call, notKnown, settle } from "./call.js";
import { askDialect } from "./databases.js";
import { forget, forgetText, handOver, isActive, liveLabel, mayHold } from "./escape.js";
import { findMember, isSetting, unknownMember } from "./members.js";
import {
  ClassValue,
  Closure,
  classesOf,
  Dict,
  Instance,
  NotKnown,
  oneOf,
  setting,
  UNKNOWN,
  Unknown,
  type Value,
} from "./values.js";

/** Runs a callback that may be called any number of times, with any arguments. */
export function perhapsInvoke(callback: Closure, call: Call): void {
  const { evaluator } = call;
  const args = callback.syntax.parameters.map(() => UNKNOWN);
  const round = (): Value => settle(call.invoke(callback, ...args), evaluator);
  evaluator.flow.until("break", () => evaluator.flow.repeatedly(round));
}

export const isLogging = (path: string): boolean =>
  /(^|\.)_?(console|log|logger|logging|stdout|stderr|output|command)\.(log|info|warn(ing)?|error|exception|debug|trace|notice|critical|fatal|success|line|comment|table|puts|print\w*|write(ln)?)$|^(puts|print|pp?|warn|say|say_with_time|announce|info|debug|error_log|var_dump|printf|raise|fail|\w*(Error|Exception))$/i.test(
    path,
  );

const STARTS_PROCESS =
  /^(node:)?child_process\.|^(subprocess|Open3|PTY|execa|zx|cross-spawn|shelljs|pexpect|Rake)\b|^(this\.|Kernel\.|os\.|IO\.|Process\.)?(system|popen|spawn\w*|exec[lv]\w*)$|^(exec|shell_exec|passthru|proc_open|eval|Function|`)$|(^|\.|\\)(Artisan\.(call|queue)|Process(\.\w+)?|call_command)$|(^|\.)(command|app)\.call$|DatabaseTasks\./;
const FILES =
  /^(node:)?(fs|os|shutil|pathlib|open|File\w*|Dir|Path\w*|Storage|Str|Arr|glob|pandas|_|lodash|underscore|ramda)\b|(^|\\)(Storage|File|Str)\./;
const RUNS_SQL = /query|exec|raw|sql|statement|unprepared|^run$/i;
const CONNECTIONS =
  /^(db|database|pool|conn|connect|(get|create)?connection|createPool|(get)?pdo|cursor|sequelize|knex|dataSource)$/i;
const CHANGES_TEXT =
  /^((g?sub|\w+case|[lr]?strip|cho[mp]+|squ\w+|tr|slice|delete\w*|capitalize|reverse)!|concat|insert|prepend|replace|clear)$/;
const STORES = /^(unshift|prepend|insert|splice|fill|add|set|store|put|replace|appendleft)$/;
/** The methods of a setting that only look things up, with whatever connection they are given. */
const LOOKS_UP = /^(get|has|is|list|quote)([_A-Z]|$)|^(table_names|sequence_list)$/;
const READS_FILE = /read|file_get_contents/i;

/** Whether a call of something that is not known is named like DDL, and is none of its namesakes. */
function looksLikeDdl({ name, of, chain, path }: Unknown, { args, named, block }: Call): boolean {
  if (FILES.test(path)) return false;
  if (isSchemaVerb(name)) return true;
  if (/^(table|create)$/.test(name)) return /^(get)?_?schema(_?builder)?$/i.test(of?.name ?? "");
  const [first] = args;
  if (/^(alter|change)$/.test(name)) return args.length + named.size === 0;
  if (/^sync(hronize)?$/.test(name))
    return (
      !block &&
      (first === undefined || first === true || (first instanceof Dict && (first.has("force") || first.has("alter"))))
    );
  // A row's own value is shortened or renamed, and is given no table's name.
  const isOnRow = (!of || chain[0]?.name === "") && args.length > 0 && typeof first !== "string";
  return isVagueVerb(name) && typeof first !== "number" && !isOnRow;
}

/** Whether a call sends its first argument to a database. */
function runsSql({ name, of }: Unknown, sql: Value): boolean {
  if (!RUNS_SQL.test(name)) return false;
  const isFromFile = sql instanceof Unknown && sql.chain.some((link) => link.call && READS_FILE.test(link.name));
  const isOnConnection =
    /^(query|raw|exec(ute)?)$/.test(name) && CONNECTIONS.test(of?.name ?? "") && sql instanceof Unknown && !sql.call;
  const isStatement = /^(statement|unprepared)$/.test(name) && sql instanceof Unknown;
  return readsAsDdl(textOfSql(sql)) || isFromFile || isOnConnection || isStatement;
}

/** Sends what is clear enough, and throws for what may change the schema in another way. */
function inspect(object: Value, result: Unknown, call: Call): void {
  const { bindings, sender } = call.evaluator;
  const { name, path, of, origin } = result;
  const [first] = call.args;
  const shown = code(clip(path || "a function", 80));
  if (origin?.kind === "unread") throw new NotKnown(`${shown} is in ${origin.label}`);
  // A pattern has an `exec` too.
  const isOnValue = path === name && object !== undefined && !(object instanceof Instance);
  // A function that starts one may be wrapped first, as by `promisify`.
  const wrapped = result.chain.flatMap((link) => link.call?.args ?? []);
  const isWrapper = wrapped.some(
    (one) => one instanceof Unknown && !one.call && /\./.test(one.path) && STARTS_PROCESS.test(one.path),
  );
  if ((STARTS_PROCESS.test(path) && !isOnValue) || (isWrapper && name === ""))
    throw new NotKnown(`${shown} runs another program`);
  if (looksLikeDdl(result, call)) {
    const table =
      /^truncate(_table|Table)?$/.test(name) && (typeof first === "string" ? first : of && bindings.tableOfModel?.(of));
    if (table) sender.truncate(table);
    else if (name === "truncate") throw notKnown("the table that it truncates");
    else throw new NotKnown(`${shown} is named like DDL, and is not followed`);
  } else if (runsSql(result, first)) sender.raw(first);
}

/** The calls by which a framework runs a job, a seeder or a command, and the methods that it then calls. */
const RUNS_CLASS = /^(perform\w*|dispatch\w*|call\w*|run\w*|execute|enqueue|push|queue|set)$/;
const ENTRIES = ["perform", "handle", "run", "call", "execute", "__invoke"];

/** Runs the jobs among some values, which are of the repository's own classes. */
function runJobs(values: readonly Value[], call: Call): void {
  for (const value of values.flat()) {
    const job = value instanceof ClassValue ? new Instance(value) : value;
    if (!(job instanceof Instance)) continue;
    // Its constructor has not run.
    job.fields.isPartial ||= job !== value;
    const entry = ENTRIES.map((name) => findMember(job, name)).find((method) => method instanceof Closure);
    if (entry && !call.evaluator.calls.isUnderWay(entry))
      perhapsInvoke(new Closure(entry.syntax, entry.scope, job), call);
  }
}

/** Code that cannot be seen is taken for data code, unless it has the name, the means or the text to change the schema. */
export function callUnseen(object: Value, call: Call): Value {
  const { evaluator, name } = call;
  const { bindings, sender, net, language } = evaluator;
  const dialect = askDialect(name, object, call.args, evaluator);
  if (dialect !== undefined) return dialect;
  const label = liveLabel(object);
  if (label && isSetting(name) && call.args.length === 0) return setting(name);
  if (label) {
    const isForeign = object instanceof Instance && classesOf(object).some((type) => type instanceof Unknown);
    throw new NotKnown(
      `${code(name || "a method")} is not a call of ${label} that syncguard knows${isForeign ? ", and may be inherited from code that cannot be seen" : ""}`,
    );
  }
  const result = unknownMember(object, name, call, evaluator);
  if (!(result instanceof Unknown) || result.call !== call) return result;
  const standard = language.library.packages?.[result.path];
  if (standard) return standard(call) ?? undefined;
  if (isLogging(result.path) && !call.callback) return result;
  const given = [...call.args, ...call.named.values(), call.block];
  const shown = code(clip(result.path || "a function", 80));
  const isOfSetting = result.origin?.kind === "setting";
  if (isOfSetting && !LOOKS_UP.test(name) && !sender.isSilent)
    for (const callback of handOver(given, shown, evaluator)) perhapsInvoke(callback, call);
  if (isOfSetting || bindings.ownPackages?.test(result.path)) {
    // It only describes something. If that is an operation, the tool has yet to run it.
    if (call.node) net.await(call.node);
    if (!sender.isSilent && (name === "sync" || STARTS_PROCESS.test(result.path) || runsSql(result, call.args[0])))
      inspect(object, result, call);
    return result;
  }

  net.missed(call.node);
  if (CHANGES_TEXT.test(name)) forgetText(object, evaluator);
  const held = forget([object], evaluator).filter((value) => value !== object && isActive(value));
  if (STORES.test(name)) mayHold(object, given, evaluator);
  if (sender.isSilent) forget(given, evaluator);
  else {
    inspect(object, result, call);
    sender.runDataCode();
    const functions = handOver([...given, ...(object instanceof Instance ? held : [])], shown, evaluator);
    if (typeof object === "string") net.expect(object);
    for (const callback of functions) perhapsInvoke(callback, call);
    if (RUNS_CLASS.test(name)) runJobs([object, ...given], call);
  }
  return held.length > 0 ? oneOf([...held, result]) : result;
}
