import { explain } from "../../adopt/explain.js";
import { EXPLAIN_FORMATS } from "../../adopt/formats.js";
import { listLinks } from "../../adopt/inventory.js";
import { LINK_FORMATS, linksAsJson } from "../../adopt/inventory-formats.js";
import { UsageError } from "../../base/errors.js";
import { namesOfLink } from "../../links/standing.js";
import { sameName } from "../../sql/names.js";
import { misuse } from "../arguments.js";
import { type Command, chosenFormat, sharedOptions } from "../command.js";

export const explainCommand: Command = {
  name: "explain",
  usage: [
    ["explain TABLE[.COLUMN]", "Say where it came from, which syncs read it, and what changing it would do."],
    ["explain SYNC", "Show what was understood of one sync."],
  ],
  flags: {},
  mostOperands: 1,
  async run(invocation) {
    const [name] = invocation.operands;
    if (!name) throw misuse("explain takes a table, TABLE.COLUMN or a sync's name");
    const format = chosenFormat(invocation);
    const [{ tree }, options] = [invocation.workspace, sharedOptions(invocation)];
    const known = await listLinks(tree, options);
    const names = known.flatMap(({ link }) => (link === null ? [] : namesOfLink(link)));
    const links = known.filter(({ link }) => link !== null && namesOfLink(link).some((own) => sameName(own, name)));
    const matches = await explain(tree, options, name, names).catch((error) => {
      if (links.length > 0 && error instanceof UsageError) return [];
      throw error;
    });
    if (format === "json")
      return { status: 0, output: `${JSON.stringify({ version: 1, matches, links: linksAsJson(links) }, null, 2)}\n` };
    // A view often has its table's name.
    const parts = [
      matches.length > 0 && EXPLAIN_FORMATS[format](matches),
      links.length > 0 && LINK_FORMATS[format](links),
    ];
    return { status: 0, output: parts.filter(Boolean).join("\n") };
  },
};
