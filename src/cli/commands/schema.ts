import { count, listed } from "../../base/text.js";
import { masked } from "../../report/secrets.js";
import { buildSchema } from "../../review/schema.js";
import { exportSchema } from "../../schema/output/export.js";
import { type Command, chosenFormat, sharedOptions } from "../command.js";

export const schemaCommand: Command = {
  name: "schema",
  usage: [["schema", "Print the schema that the migrations build, as JSON."]],
  flags: {},
  mostOperands: 0,
  async run(invocation) {
    // The output is JSON in any format, but a format that does not exist is still wrong usage.
    chosenFormat(invocation);
    const { histories, unread } = await buildSchema(invocation.workspace.tree, sharedOptions(invocation));
    const complaint = `The schema lacks the effects of ${count(unread.length, "unread statement")}: ${listed(unread)}.`;
    return {
      status: 0,
      output: `${JSON.stringify(masked(exportSchema(histories)), null, 2)}\n`,
      complaint: unread.length > 0 ? complaint : undefined,
    };
  },
};
