import { clip, code } from "../../../base/text.js";
import type { Profile, SentTable } from "../../../links/profile.js";
import type { ListedLink } from "../../../links/standing.js";
import { mayBeSameTable } from "../../../schema/identity.js";
import { indexColumns, rowKeys, type Table } from "../../../schema/table.js";
import { type BindContext, bind, fieldNames, findDefect, unknownNames } from "./bind.js";
import type { ViewDefinition } from "./definition.js";
import type { Binding } from "./query/binding.js";

/** The query from its outermost FROM on, which decides what rows it gives. */
function rowsOf({ body }: ViewDefinition, { items }: Binding): string {
  const end = items.at(-1)?.end;
  if (body.kind !== "query" || end === undefined) return "";
  const tokens = body.statement.tokens.filter(({ start }) => start >= end);
  return code(clip(tokens.map(({ key, text }) => (key || text).toLowerCase()).join(" "), 2000));
}

function sendTable(definition: ViewDefinition, binding: Binding, table: Table): SentTable | undefined {
  const read = binding.tables.find(({ name }) => mayBeSameTable(name, table));
  if (!read) return undefined;
  const { body } = definition;
  const fields = body.kind === "query" ? fieldNames(body, binding) : binding.outputs.map(({ name }) => name);
  const columns = [...read.columns.values()].flatMap((column) => {
    const own = fields.filter((_, index) => binding.outputs[index]?.sources.includes(column));
    return own.length > 0 ? { name: column.name, as: `the field ${own.map(code).join(" and ")}` } : [];
  });
  const declared = body.kind === "query" ? (body.node.columns?.key ?? []) : [];
  const key = (declared.length > 0 ? declared : rowKeys(table).slice(0, 1).flatMap(indexColumns)).map(code);
  // What holds for the whole view is told of its first table.
  const isFirst = read === binding.tables[0];
  return {
    database: table.database,
    name: table.name,
    to: undefined,
    key: isFirst ? key : [],
    columns,
    traits: isFirst ? { rows: rowsOf(definition, binding) } : {},
  };
}

/** `contexts` are the histories that the view sees. It belongs to the one that holds most of what it names. */
export function profileOf(
  { link: definition, added }: ListedLink<ViewDefinition>,
  contexts: readonly BindContext[],
): Profile {
  const known = ({ tables }: Binding): number => tables.filter(({ isKnown }) => isKnown).length;
  const [binding] = contexts
    .map((context) => bind(definition, context))
    .sort((one, other) => known(other) - known(one) || unknownNames(one).length - unknownNames(other).length);
  const { source, start } = definition.place;
  return {
    link: definition.name,
    file: source.path,
    line: source.lineAt(start),
    added,
    version: undefined,
    assumptions: binding?.problem
      ? [`It is taken to read every column of its tables, because ${binding.problem}.`]
      : [],
    entries: [],
    defect: binding && findDefect(definition, binding),
    send: (table) => binding && sendTable(definition, binding, table),
  };
}
