// What becomes of a call that cannot be followed.

import { clip, code } from "../../base/text.js";
import { NotKnown } from "../sending/unknown.js";
import { isSchemaVerb, isVagueVerb, readsAsDdl } from "../text/signs.js";
import { type Call, notKnown, settle } from "./call.js";
import { askDialect } from "./databases.js";
import { forget, forgetText, handOver, isActive, liveLabel, mayHold } from "./escape.js";
import { sendRaw, textOfSql } from "./hosts/sql.js";
import { readSqlFile } from "./library/files.js";
import { findMember, unknownMember } from "./members.js";
import {
  ClassValue,
  Closure,
  classesOf,
  Dict,
  ObjectValue,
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

const RUNS_SQL = /query|exec|raw|sql|statement|^run$/i;
const CHANGES_TEXT =
  /^((g?sub|\w+case|[lr]?strip|cho[mp]+|squ\w+|tr|slice|delete\w*|capitalize|reverse)!|concat|insert|prepend|replace|clear)$/;
const STORES = /^(unshift|prepend|insert|splice|fill|add|set|store|put|replace|appendleft)$/;
/** The methods of a setting that only look things up, with whatever connection they are given. */
const LOOKS_UP = /^(get|has|is|list|quote)([_A-Z]|$)|^(table_names|sequence_list)$/;
const READS_FILE = /read|file_get_contents/i;

/** Whether a call of something that is not known is named like DDL, and is none of its namesakes. */
function looksLikeDdl({ name, of, chain, path }: Unknown, { args, named, block, evaluator }: Call): boolean {
  if (evaluator.vocabulary.has("namesakes", path)) return false;
  if (isSchemaVerb(name)) return true;
  if (/^(table|create)$/.test(name)) return /^(get)?_?schema(_?builder)?$/i.test(of?.name ?? "");
  const [first] = args;
  if (/^(alter|change)$/.test(name)) return args.length + named.size === 0;
  const isForced = first === true || (first instanceof Dict && (first.has("force") || first.has("alter")));
  if (/^sync(hronize)?$/.test(name)) return !block && (first === undefined || isForced);
  // A row's own value is shortened or renamed, and is given no table's name.
  const isOnRow = (!of || chain[0]?.name === "") && args.length > 0 && typeof first !== "string";
  return isVagueVerb(name) && typeof first !== "number" && !isOnRow;
}

/** Whether a call sends its first argument to a database. */
function runsSql({ name, of }: Unknown, { args: [sql], evaluator }: Call): boolean {
  const { vocabulary } = evaluator;
  if (vocabulary.has("statements", name)) return sql instanceof Unknown || readsAsDdl(textOfSql(sql));
  if (!RUNS_SQL.test(name)) return false;
  const isFromFile = sql instanceof Unknown && sql.chain.some((link) => link.call && READS_FILE.test(link.name));
  const isOnConnection = /^(query|raw|exec(ute)?)$/.test(name) && vocabulary.has("connections", of?.name ?? "");
  return readsAsDdl(textOfSql(sql)) || isFromFile || (isOnConnection && sql instanceof Unknown && !sql.call);
}

const shownName = ({ path }: Unknown): string => code(clip(path || "a function", 80));

/** Sends what is clear enough, and throws for what may change the schema in another way. */
function inspect(object: Value, result: Unknown, call: Call): void {
  const { bindings, sender, vocabulary } = call.evaluator;
  const { name, path, of, origin } = result;
  const [first] = call.args;
  const shown = shownName(result);
  if (origin?.kind === "unread") throw new NotKnown(`${shown} is in ${origin.label}`);
  // A pattern has an `exec` too.
  const isOnValue = path === name && object !== undefined && !(object instanceof ObjectValue);
  // A function that starts one may be wrapped first, as by `promisify`.
  const wrapped = result.chain.flatMap((link) => link.call?.args ?? []);
  const isWrapper = wrapped.some(
    (one) => one instanceof Unknown && !one.call && /\./.test(one.path) && vocabulary.has("programs", one.path),
  );
  if ((vocabulary.has("programs", path) && !isOnValue) || (isWrapper && name === ""))
    throw new NotKnown(`${shown} runs another program`);
  if (looksLikeDdl(result, call)) {
    const table =
      /^truncate(_table|Table)?$/.test(name) && (typeof first === "string" ? first : of && bindings.tableOfModel?.(of));
    if (table) sender.truncate(table);
    else if (name === "truncate") throw notKnown("the table that it truncates");
    else throw new NotKnown(`${shown} is named like DDL, and is not followed`);
  } else if (runsSql(result, call)) sendRaw(sender, first);
}

/** The calls by which a framework runs a job, a seeder or a command, and the methods that it then calls. */
const RUNS_CLASS = /^(perform\w*|dispatch\w*|call\w*|run\w*|execute|enqueue|push|queue|set)$/;
const ENTRIES = ["perform", "handle", "run", "call", "execute", "__invoke"];

/** Runs the jobs among some values, which are of the repository's own classes. */
function runJobs(values: readonly Value[], call: Call): void {
  for (const value of values.flat()) {
    const job = value instanceof ClassValue ? new ObjectValue(value) : value;
    if (!(job instanceof ObjectValue)) continue;
    // Its constructor has not run.
    job.fields.isPartial ||= job !== value;
    const entry = ENTRIES.map((name) => findMember(job, name)).find((method) => method instanceof Closure);
    if (entry && !call.evaluator.calls.isUnderWay(entry))
      perhapsInvoke(new Closure(entry.syntax, entry.scope, job), call);
  }
}

const givenTo = ({ args, named, block }: Call): Value[] => [...args, ...named.values(), block];

/** Throws if the values hold a connection. The functions among them may be called. */
function giveAway(values: readonly Value[], receiver: Unknown, call: Call): void {
  for (const callback of handOver(values, shownName(receiver), call.evaluator)) perhapsInvoke(callback, call);
}

/** A call of the tool's own package, or of a setting, only describes something. */
function describe(object: Value, result: Unknown, call: Call): Value {
  const { sender, net, vocabulary } = call.evaluator;
  // If that is an operation, the tool has yet to run it.
  if (call.node) net.await(call.node);
  if (sender.isSilent) return result;
  if (result.origin?.kind === "setting" && !LOOKS_UP.test(call.name)) giveAway(givenTo(call), result, call);
  if (call.name === "sync" || vocabulary.has("programs", result.path) || runsSql(result, call))
    inspect(object, result, call);
  return result;
}

function runDataCode(object: Value, result: Unknown, call: Call): Value {
  const { evaluator, name } = call;
  const { sender, net } = evaluator;
  const given = givenTo(call);
  net.missed(call.node);
  if (CHANGES_TEXT.test(name)) forgetText(object, evaluator);
  const held = forget([object], evaluator).filter((value) => value !== object && isActive(value));
  if (STORES.test(name)) mayHold(object, given, evaluator);
  if (sender.isSilent) forget(given, evaluator);
  else {
    inspect(object, result, call);
    sender.runDataCode();
    giveAway(object instanceof ObjectValue ? [...given, ...held] : given, result, call);
    if (typeof object === "string") net.expect(object);
    if (RUNS_CLASS.test(name)) runJobs([object, ...given], call);
  }
  return held.length > 0 ? oneOf([...held, result]) : result;
}

/** Code that cannot be seen is taken for data code, unless it has the name, the means or the text to change the schema. */
export function callUnseen(object: Value, call: Call): Value {
  const { evaluator, name } = call;
  const { bindings, language, vocabulary } = evaluator;
  const dialect = askDialect(name, object, call.args, evaluator);
  if (dialect !== undefined) return dialect;
  const label = liveLabel(object);
  if (label && vocabulary.has("settings", name) && call.args.length === 0) return setting(name);
  if (label) {
    const isForeign = object instanceof ObjectValue && classesOf(object).some((type) => type instanceof Unknown);
    const doubt = isForeign ? ", and may be inherited from code that cannot be seen" : "";
    throw new NotKnown(`${code(name || "a method")} is not a call of ${label} that syncguard knows${doubt}`);
  }
  const result = unknownMember(object, name, call, evaluator);
  if (!(result instanceof Unknown) || result.call !== call) return result;
  const standard = language.library.packages?.[result.path];
  if (standard) return standard(call) ?? undefined;
  const sql = readSqlFile(result, call);
  if (sql !== undefined) return sql;
  if (vocabulary.has("logging", result.path) && !call.callback) return result;
  const isDescription = result.origin?.kind === "setting" || bindings.ownPackages?.test(result.path);
  return isDescription ? describe(object, result, call) : runDataCode(object, result, call);
}
