import { NameSet } from "../../sql/names.js";
import { GUARD } from "./signs.js";

// What a pattern can tell of SQL, where a file is too large, too foreign or too unrelated to be worth a replay.

const NAME = '(?:(?:`[^`\n]+`|[\\w${}]+)\\.)?(?:`([^`\n]+)`|"?([\\p{L}\\w${}]+))';
const namesAfter = (start: string): ((text: string) => NameSet) => {
  const pattern = new RegExp(String.raw`\b(?:${start})\s+${GUARD}${NAME}`, "giu");
  return (text) => new NameSet(Array.from(text.matchAll(pattern), ([, quoted, bare = ""]) => quoted ?? bare));
};

export const tablesCreatedIn = namesAfter(String.raw`CREATE\s+TABLE`);
export const tablesChangedIn = namesAfter(String.raw`(?:ALTER|DROP|RENAME)\s+TABLE|TRUNCATE(?:\s+TABLE)?`);

export const holdsDdl = (text: string): boolean =>
  /\b(?:CREATE|ALTER|DROP|RENAME)\s+(?:\w+\s+){0,3}?(?:TABLES?|INDEX|DATABASE|SCHEMA|VIEW|TRIGGER|PROCEDURE|FUNCTION|EVENT|TYPE)\b|\bTRUNCATE\s+[^\s(]/i.test(
    text,
  );

/** It creates tables, and changes no others, as a dump or an install script does. */
export function describesSchema(text: string): boolean {
  const sql = text.replace(/^[ \t]*(--|#).*/gm, "");
  const created = tablesCreatedIn(sql);
  return created.size > 0 && [...tablesChangedIn(sql)].every((name) => created.has(name));
}
