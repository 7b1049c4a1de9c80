import { capitalised } from "../../../base/text.js";
import type { Spelling } from "../../../replay/spelling.js";
import { OPEN_PREFIX } from "../../sending/prefix.js";
import { callEach, camelCase, modelLine, phpQuoted } from "../common/spellings.js";

const phpString = (text: string): string => phpQuoted(text).replaceAll(OPEN_PREFIX, "' . DB::getTablePrefix() . '");

export const LARAVEL: Spelling = {
  // `DB::statement` would take a question mark in a comment for a parameter.
  migration: callEach("php", (sql) => `DB::unprepared(${phpString(sql)});`),
  placement: "If that is inside a table's callback, take it out, and put this after the callback.",
  keepColumn: modelLine("php", (field, column) =>
    [
      `public function get${capitalised(camelCase(field))}Attribute() { return $this->attributes['${column}']; }`,
      `public function set${capitalised(camelCase(field))}Attribute($value) { $this->attributes['${column}'] = $value; }`,
    ].join("\n"),
  ),
};
