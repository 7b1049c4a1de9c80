import type { Spelling } from "../../../replay/spelling.js";
import { callEach, quoted } from "../common/spellings.js";

export const KNEX: Spelling = {
  migration: callEach("js", (sql) => `await knex.raw(${quoted(sql)});`),
  placement:
    "If that is inside a table's callback, take it out, and put this after the callback, in an `async` function.",
};
