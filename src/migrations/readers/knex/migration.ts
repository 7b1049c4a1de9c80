import { codeReader, runStep } from "../../code/framework.js";
import { exportsOf, javascript } from "../../code/languages/javascript.js";
import { PROMISE } from "../../code/library/javascript.js";
import { makeKnex } from "./connection.js";
import { KNEX } from "./spelling.js";

export const read = codeReader({
  language: javascript,
  spelling: KNEX,
  prepare: async () => (evaluator, direction) =>
    runStep(
      evaluator,
      exportsOf(evaluator, direction),
      direction,
      [makeKnex(evaluator.sender), PROMISE],
      direction === "down",
    ),
});
