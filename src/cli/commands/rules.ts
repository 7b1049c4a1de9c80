import { rulesJson, rulesMarkdown, rulesText } from "../../report/formats/rules.js";
import { type Command, chosenFormat } from "../command.js";

export const rulesCommand: Command = {
  name: "rules",
  usage: [["rules [ID]", "List the rules, or explain one."]],
  flags: {},
  mostOperands: 1,
  async run(invocation) {
    const render = { text: rulesText, markdown: rulesMarkdown, json: rulesJson }[chosenFormat(invocation)];
    return { status: 0, output: await render(invocation.operands[0]) };
  },
};
