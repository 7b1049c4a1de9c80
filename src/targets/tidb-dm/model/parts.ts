import type { Span } from "../../../base/source.js";
import { collatedBy } from "../../../schema/charset.js";
import type { Clause, Collated, ColumnDefinition, Node, Option, TableElement } from "../../../sql/ast.js";

// The parts of a statement that the rules look into.

/** A character set and its collation are one choice. */
function ofOptions(options: readonly Option[]): (Collated & Span)[] {
  const [first, ...others] = options.filter(({ name }) => name === "CHARSET" || name === "COLLATE");
  return first ? [{ start: first.start, end: (others.at(-1) ?? first).end, ...collatedBy(options) }] : [];
}

const namesOne = (place: TableElement): place is ColumnDefinition =>
  place.kind === "column" && (place.charset !== undefined || place.collation !== undefined);

export function collatedInClause(clause: Clause): readonly (Collated & Span)[] {
  if (clause.kind === "options") return ofOptions(clause.options);
  return clause.kind === "convert" ? [clause] : "column" in clause && namesOne(clause.column) ? [clause.column] : [];
}

/** Every place where a statement may name a character set or collation. */
export function collatedIn(node: Node): readonly (Collated & Span)[] {
  if (node.kind === "alter-table") return node.clauses.flatMap(collatedInClause);
  if (node.kind === "database") return ofOptions(node.options);
  if (node.kind !== "create-table") return [];
  return [...node.elements.filter(namesOne), ...ofOptions(node.options)];
}
