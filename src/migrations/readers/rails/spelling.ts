import type { Spelling } from "../../../replay/spelling.js";
import { OPEN_PREFIX } from "../../sending/prefix.js";
import { callEach, modelLine, quoted } from "../common/spellings.js";

const rubyString = (text: string): string =>
  quoted(text)
    .replace(/#(?=[{$@])/g, "\\#")
    .replaceAll(OPEN_PREFIX, "#{ActiveRecord::Base.table_name_prefix}");

export const RAILS: Spelling = {
  migration: callEach("ruby", (sql) => `execute ${rubyString(sql)}`),
  placement: "Rails cannot roll `execute` back, so call the method `up` if it is `change`.",
  keepColumn: modelLine("ruby", (field, column) => `alias_attribute :${field}, :${column}`),
  // A running application remembers the table's columns, and goes on naming them.
  ignore: (columns) => `self.ignored_columns += [${columns.map(rubyString).join(", ")}]`,
};
