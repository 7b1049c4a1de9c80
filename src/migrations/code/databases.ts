import { isDialectName } from "../dialects.js";
import type { Call } from "./call.js";
import { Pattern, type Truth, type Value } from "./values.js";

/** Whether a word names MySQL. Undefined for one that names no database. */
export const meansMysql = (word: string): Truth =>
  /^(mysql2?|trilogy)$/i.test(word)
    ? true
    : isDialectName(word) || /^(better-sqlite3|sqlsrv|oracledb|postgis|aurora-\w+)$/i.test(word)
      ? false
      : undefined;

/** For a call such as `mysql?` or `isPostgres()`. */
export const databaseTestNamed = (name: string): Truth =>
  meansMysql(/^(?:is_?(\w+)|(\w+)\?)$/.exec(name)?.slice(1).join("") ?? "");

export function mentionsMysql(value: Value): Truth {
  const words = (value instanceof Pattern ? value.source.split(/\W+/) : typeof value === "string" ? [value] : []).map(
    meansMysql,
  );
  return words.includes(true) ? true : words.includes(false) ? false : undefined;
}

/** For a call such as `adapter.startsWith("mysql")`. */
export const testsForDatabase = ({ name, args }: Call): Truth =>
  /^(starts?_?with|includes?|contains|match|test|eql|str_contains|str_starts_with)\??$/i.test(name)
    ? args.map(mentionsMysql).find((truth) => truth !== undefined)
    : undefined;
