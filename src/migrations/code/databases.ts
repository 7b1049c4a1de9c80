// A test of the dialect is one whose subject came from the tool's connection or settings.

import type { Answer } from "../../base/answer.js";
import { isDialectName } from "../dialects.js";
import type { Evaluator } from "./evaluator.js";
import { Host, RegexValue, Unknown, type Value } from "./values.js";

export const isMysqlDriver = (word: string): boolean => /^(mysql2?|trilogy)$/i.test(word);

/** Whether a word names MySQL. Undefined for one that names no database, or one that may be run as MySQL. */
export function meansMysql(word: string): Answer {
  if (isMysqlDriver(word)) return true;
  const isOther = isDialectName(word) || /^(better-sqlite3|sqlsrv|oracledb|postgis|aurora-postgres)$/i.test(word);
  return isOther && !/^(tidb|mariadb|oceanbase|dm)$/i.test(word) ? false : undefined;
}

/** The setting from which a project usually takes its tool's own, as in `DB_CLIENT` and `config.db.type`. */
const namesDialect = (path: string): boolean =>
  /(^|\.)(db|database)[._]?(type|client|dialect|driver|connection|adapter|engine|default)(\.(to)?(lower|down)(case)?)?$/i.test(
    path,
  );

/** Settings that may be anything, `mysql` included. */
const FREE_TEXT = /(^|\.)((current_|get)?database(_?name)?|user(name)?|host|schema(Name)?|alias)$/i;

export const isDialect = (subject: Value): boolean =>
  subject instanceof Unknown &&
  (subject.origin?.kind === "setting" ? !FREE_TEXT.test(subject.path) : namesDialect(subject.path));

function mentionsMysql(value: Value): Answer {
  const words = value instanceof RegexValue ? value.source.split(/\W+/) : typeof value === "string" ? [value] : [];
  const answers = words.map(meansMysql);
  // It may be the driver in use, and need not be.
  const isOpen = (word: string): boolean => /^(trilogy|mariadb)$/i.test(word);
  if (words.some(isOpen) && !words.some((word) => /^mysql2?$/i.test(word))) return undefined;
  return answers.includes(true) ? true : answers.includes(false) ? false : undefined;
}

/** The answer to a comparison of the dialect with a name, in either order. */
export function compareDialect(left: Value, right: Value, { bindings, net }: Evaluator): Answer {
  if (!isDialect(left) && !isDialect(right)) return undefined;
  const answer = mentionsMysql(isDialect(left) ? right : left);
  return net.answers.note(answer && bindings.hasOtherDriver ? undefined : answer);
}

const SEARCHES = /^(starts?_?with|includes?|contains|match|test|eql|str_contains|str_starts_with)\??$/i;
const isConnection = (value: Value): boolean =>
  value instanceof Host ? value.traits.isLive === true : value instanceof Unknown && value.origin !== undefined;

/** The answer to a call such as `adapter.startsWith("mysql")`, `Database.mysql?` or `isPostgres(connection)`. */
export function askDialect(name: string, receiver: Value, args: readonly Value[], evaluator: Evaluator): Answer {
  if (SEARCHES.test(name))
    return receiver === undefined
      ? compareDialect(args[0], args[1], evaluator)
      : compareDialect(receiver, args[0], evaluator);
  const named = meansMysql(/^(?:is_?(\w+)|(\w+)\?)$/.exec(name)?.slice(1).join("") ?? "");
  const isAboutDatabase = receiver instanceof Unknown && /(^|\.)(db|database)\w*$/i.test(receiver.path);
  return isAboutDatabase || [receiver, ...args].some(isConnection) ? evaluator.net.answers.note(named) : undefined;
}
