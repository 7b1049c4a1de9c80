import { code } from "../../../base/text.js";
import type { Profile, SentTable } from "../../../links/profile.js";
import type { ListedLink } from "../../../links/standing.js";
import { mayBeSameTable } from "../../../schema/identity.js";
import { indexColumns, rowKeys, type Table } from "../../../schema/table.js";
import { type BindContext, bind, fieldNames, findDefect, unknownNames } from "./bind.js";
import type { ViewDefinition } from "./definition.js";
import type { Binding, SelectedField } from "./query/binding.js";

/** A stretch of the query, the same however it is laid out and whatever the case of its words. */
function textOf({ body }: ViewDefinition, start: number, end = Number.POSITIVE_INFINITY): string {
  if (body.kind !== "query") return "";
  const tokens = body.statement.tokens.filter((token) => start <= token.start && token.start < end);
  return code(tokens.map(({ key, text }) => (key ? key.toLowerCase() : text)).join(" "));
}

/** The query from its outermost FROM on, which decides what rows it gives. */
function rowsOf(definition: ViewDefinition, { items }: Binding): string {
  const last = items.at(-1);
  return last ? textOf(definition, last.end) : "";
}

/** A field's name. One that is worked out has its expression too, since that may be all that hides a value. */
function describeField(definition: ViewDefinition, binding: Binding, output: SelectedField): string {
  const { body } = definition;
  const name = body.kind === "query" ? fieldNames(body, binding)[binding.outputs.indexOf(output)] : output.name;
  const item = output.column ? undefined : binding.items.find(({ outputs }) => outputs.includes(output));
  return item ? `${code(name ?? "")} (${textOf(definition, item.start, item.end)})` : code(name ?? "");
}

function sendTable(definition: ViewDefinition, binding: Binding, table: Table): SentTable | undefined {
  const read = binding.tables.find(({ name }) => mayBeSameTable(name, table));
  if (!read) return undefined;
  const { body } = definition;
  const columns = [...read.columns.values()].flatMap((column) => {
    const fields = binding.outputs
      .filter(({ sources }) => sources.includes(column))
      .map((output) => describeField(definition, binding, output));
    return fields.length > 0 ? { name: column.name, as: `the field ${fields.join(" and ")}` } : [];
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
