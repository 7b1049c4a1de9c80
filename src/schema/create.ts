import type { CreateTable, QualifiedName } from "../sql/ast.js";
import { NameMap, nameKey } from "../sql/names.js";
import { selectList } from "../sql/parser/session.js";
import { findOutermost, isName, type Token } from "../sql/token.js";
import { type Alteration, type AlterContext, renamed } from "./alter.js";
import { Recorder } from "./change.js";
import { collatedBy, resolveCollated } from "./charset.js";
import { columnFrom } from "./columns.js";
import { type Addition, resolveKeys } from "./keys.js";
import { type Column, emptyTable, findColumn, type Table } from "./table.js";

export function createTable(
  node: CreateTable,
  context: AlterContext,
  lookUp: (name: QualifiedName) => Table,
): Omit<Alteration, "conflicts"> {
  const name = context.qualify(node.table);
  if (node.like)
    return {
      table: { ...renamed(lookUp(node.like), name), presence: "created", foreignKeys: [], triggers: [] },
      changes: [],
    };

  const collated = resolveCollated(collatedBy(node.options), context.databaseDefaults);
  const recorder = new Recorder(emptyTable(name, "created"));
  const additions: Addition[] = [];
  let columns: Column[] = [];
  for (const element of node.elements) {
    if (element.kind === "column") columns.push(columnFrom(element, collated));
    for (const constraint of element.kind === "column" ? element.constraints : [element])
      additions.push({ constraint, clause: undefined });
  }
  const selected = node.query && selectedColumns(node.query, lookUp);
  if (selected) {
    const declared = new Map(columns.map((column) => [column.key, column]));
    const selectedKeys = new Set(selected.map((column) => column.key));
    columns = [
      ...columns.filter((column) => !selectedKeys.has(column.key)),
      ...selected.map((column) => declared.get(column.key) ?? column),
    ];
  }
  const table = {
    ...recorder.before,
    ...collated,
    ...resolveKeys(recorder, { columns, fates: new NameMap() }, [], additions),
    complete: !node.query || selected !== undefined,
    partitioning: node.partitioning,
  };
  return { table, changes: recorder.changes.map((change) => ({ ...change, table })) };
}

/** The columns of a query that only copies columns of one known table. Any other query leaves them unknown. */
function selectedColumns(query: Token[], lookUp: (name: QualifiedName) => Table): Column[] | undefined {
  const isTableStatement = query[0]?.key === "TABLE";
  const { items, end } = isTableStatement ? { items: [], end: 0 } : selectList(query);
  if (!isTableStatement && (query[0]?.key !== "SELECT" || query[end]?.key !== "FROM")) return undefined;
  const rest = query.slice(end + 1);
  const from = rest.slice(0, findOutermost(rest, "WHERE", "ORDER", "LIMIT", "GROUP")[0]);
  const [first, dot, second] = from;
  if (!first || !isName(first) || findOutermost(from, ",", "JOIN").length + findOutermost(rest, "UNION").length > 0)
    return undefined;
  const source = lookUp(
    dot?.key === "." && second
      ? { database: first.text, name: second.text }
      : { database: undefined, name: first.text },
  );
  if (!source.complete) return undefined;
  const columns = isTableStatement ? [source.columns] : items.map((item) => copied(item, source));
  if (columns.includes(undefined)) return undefined;
  return columns
    .flatMap((some) => some ?? [])
    .map((column) => ({ ...column, autoIncrement: false, generated: undefined }));
}

/** [qualifier .] { * | column [[AS] alias] } */
function copied(item: Token[], source: Table): readonly Column[] | undefined {
  const [first, ...rest] = item
    .slice(item.findLastIndex((token) => token.key === ".") + 1)
    .filter((token) => token.key !== "AS");
  if (first?.key === "*" && rest.length === 0) return source.columns;
  const isPlain = rest.length <= 1 && item.every((token) => isName(token) || token.key === ".");
  const column = first && isPlain ? findColumn(source, first.text) : undefined;
  const name = (rest[0] ?? first)?.text ?? "";
  return column && [{ ...column, name, key: nameKey(name) }];
}
