import { listLinks } from "../../adopt/inventory.js";
import { LINK_FORMATS } from "../../adopt/inventory-formats.js";
import { type Command, chosenFormat, sharedOptions } from "../command.js";

export const linksCommand: Command = {
  name: "links",
  usage: [["links", "Show what was understood of each sync, and what was not read."]],
  flags: {},
  mostOperands: 0,
  async run(invocation) {
    const render = LINK_FORMATS[chosenFormat(invocation)];
    return { status: 0, output: render(await listLinks(invocation.workspace.tree, sharedOptions(invocation))) };
  },
};
