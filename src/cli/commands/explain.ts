import { explain } from "../../adopt/explain.js";
import { EXPLAIN_FORMATS } from "../../adopt/formats.js";
import { misuse } from "../arguments.js";
import { type Command, chosenFormat, sharedOptions } from "../command.js";

export const explainCommand: Command = {
  name: "explain",
  usage: [["explain TABLE[.COLUMN]", "Say where it came from, which links read it, and what changing it would do."]],
  flags: {},
  mostOperands: 1,
  async run(invocation) {
    const [name] = invocation.operands;
    if (!name) throw misuse("explain takes a table, or TABLE.COLUMN");
    const render = EXPLAIN_FORMATS[chosenFormat(invocation)];
    return { status: 0, output: render(await explain(invocation.workspace.tree, sharedOptions(invocation), name)) };
  },
};
