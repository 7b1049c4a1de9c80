import { wordSet } from "../../base/collections.js";
import type { Option } from "../ast.js";
import { acceptCharset } from "./column.js";
import type { Cursor } from "./cursor.js";

// MySQL's own, then PolarDB's, then those that MariaDB's dumps carry.
const OPTIONS = wordSet(`
  AUTOEXTEND_SIZE AUTO_INCREMENT AVG_ROW_LENGTH CHECKSUM COLLATE COMMENT COMPRESSION CONNECTION DELAY_KEY_WRITE
  ENCRYPTION ENGINE ENGINE_ATTRIBUTE INSERT_METHOD KEY_BLOCK_SIZE MAX_ROWS MIN_ROWS NODEGROUP PACK_KEYS PASSWORD
  ROW_FORMAT SECONDARY_ENGINE SECONDARY_ENGINE_ATTRIBUTE STATS_AUTO_RECALC STATS_PERSISTENT STATS_SAMPLE_PAGES STORAGE
  TABLESPACE TABLE_CHECKSUM UNION
  TTL
  PAGE_CHECKSUM PAGE_COMPRESSED PAGE_COMPRESSION_LEVEL TRANSACTIONAL
`);

function optionName(cursor: Cursor): string | undefined {
  if (acceptCharset(cursor)) return "CHARSET";
  if (cursor.accept("STORAGE", "ENGINE")) return "ENGINE";
  const key = cursor.key();
  if (cursor.accept("READ", "ONLY")) return "READ ONLY";
  if ((key === "DATA" || key === "INDEX") && cursor.accept(key, "DIRECTORY")) return `${key} DIRECTORY`;
  return OPTIONS.has(key) ? cursor.take("an option").key : undefined;
}

/** [DEFAULT] name [=] value, for a table, partition or database. */
export function parseOption(cursor: Cursor): Option | undefined {
  const { start, index } = cursor;
  if (cursor.accept("START", "TRANSACTION")) return { name: "START TRANSACTION", value: "", start, end: cursor.end };
  cursor.accept("DEFAULT");
  const name = optionName(cursor);
  if (name === undefined) {
    cursor.index = index;
    return undefined;
  }
  cursor.accept("=");
  const value = name === "UNION" ? String(cursor.parenthesised().length) : cursor.value(`a value for ${name}`);
  return { name, value, start, end: cursor.end };
}

export function parseOptions(cursor: Cursor, commasSeparate = false): Option[] {
  const options: Option[] = [];
  for (let option = parseOption(cursor); option; option = parseOption(cursor)) {
    options.push(option);
    if (commasSeparate) cursor.accept(",");
  }
  return options;
}
