import { unique } from "../../../base/collections.js";
import { codeReader, runStep } from "../../code/framework.js";
import { exportsOf, javascript } from "../../code/languages/javascript.js";
import { PROMISE } from "../../code/library/javascript.js";
import type { Unknown } from "../../code/values.js";
import { readAbove } from "../../project.js";
import { callEach, quoted } from "../common/spellings.js";
import { KNEX_WORDS, makeKnex } from "./connection.js";

export const read = codeReader({
  language: javascript,
  spelling: {
    migration: callEach("js", (sql) => `await knex.raw(${quoted(sql)});`),
    placement:
      "If that is inside a table's callback, take it out, and put this after the callback, in an `async` function.",
  },
  words: KNEX_WORDS,
  async prepare(folder) {
    const settings = await readAbove(folder, ...["js", "ts", "cjs", "mjs"].map((extension) => `knexfile.${extension}`));
    const [driver, another] = unique(settings.match(/(?<=\bclient["']?\s*:\s*["'])mysql2?\b/g) ?? []);
    return (evaluator, direction) => {
      // Knex has two names for MySQL, and a migration may test for just one.
      const isDriver = ({ path }: Unknown): boolean => path === "config.client" && driver !== undefined && !another;
      evaluator.bindings = {
        unknown: (value) => (isDriver(value) && evaluator.net.answers.note(true) ? driver : undefined),
      };
      const args = [makeKnex(evaluator), PROMISE];
      runStep(evaluator, exportsOf(evaluator, direction), direction, ...args);
    };
  },
});
