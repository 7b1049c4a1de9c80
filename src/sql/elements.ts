import type { Clause, Statement, TableElement } from "./ast.js";

const clauseElements = (clause: Clause): TableElement[] =>
  "column" in clause ? [clause.column] : "constraint" in clause ? [clause.constraint] : [];

/** The columns and constraints that a CREATE or an ALTER TABLE defines. */
export const tableElements = (node: Statement["node"]): TableElement[] =>
  node.kind === "create-table"
    ? node.elements
    : node.kind === "alter-table"
      ? node.clauses.flatMap(clauseElements)
      : [];
