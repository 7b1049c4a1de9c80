import type { Step } from "../replay/step.js";
import type { Clause } from "../sql/ast.js";
import { printTokens, quoteIfNeeded } from "../sql/print.js";
import { tokensIn } from "../sql/token.js";

// How an ALTER is written again once its columns are moved by a route.

/** The names of the columns that move, and of their indexes and foreign keys. */
export interface MovedNames {
  columns: ReadonlySet<string>;
  keys: ReadonlySet<string>;
}

/** Whether the later steps of the route do what a clause does. */
function isTakenOver(clause: Clause, { columns, keys }: MovedNames): boolean {
  switch (clause.kind) {
    case "change-column":
    case "rename-column":
    case "column-default":
    case "column-visibility":
      return columns.has(clause.name);
    case "drop-index":
    case "drop-constraint":
    case "rename-index":
    case "index-visibility":
      return keys.has(clause.name);
    case "add-constraint": {
      const { constraint } = clause;
      if (constraint.kind === "index") return constraint.parts.some(({ column }) => columns.has(column ?? ""));
      return constraint.kind === "foreign-key" && constraint.columns.some((column) => columns.has(column));
    }
    default:
      return false;
  }
}

/** Clauses that would also act on the old columns, or on the name that later steps call the table by. */
const INSEPARABLE: readonly Clause["kind"][] = ["rename-table", "convert", "partition", "partition-by", "tablespace"];

export const isSeparable = ({ statement: { node } }: Step): boolean =>
  node.kind === "alter-table" && !node.clauses.some(({ kind }) => INSEPARABLE.includes(kind));

/** Where a clause puts its column, if it says. */
export function positionIn(clause: Clause): string | undefined {
  const position = clause.kind === "change-column" ? clause.position : undefined;
  return position && ("after" in position ? `AFTER ${quoteIfNeeded(position.after)}` : "FIRST");
}

const clausesOf = ({ statement: { node } }: Step): Clause[] => (node.kind === "alter-table" ? node.clauses : []);

export const hasModifiers = (step: Step): boolean => clausesOf(step).some(({ kind }) => kind === "modifier");

export const touchesMoved = (step: Step, moved: MovedNames): boolean =>
  clausesOf(step).some((clause) => isTakenOver(clause, moved));

/** The clauses that take the place of a step's own. `adding` gives the one that stands in for a clause that moves a column. */
export function rewriteClauses(
  step: Step,
  moved: MovedNames,
  adding: (clause: Clause) => string | undefined,
): string[] {
  return clausesOf(step).flatMap((clause) => {
    if (isTakenOver(clause, moved)) return adding(clause) ?? [];
    // `ALGORITHM` and `LOCK` were chosen for other clauses, and the server refuses one that does not fit.
    if (clause.kind === "modifier") return [];
    const own = tokensIn(step.statement.tokens, clause);
    const isInList = (clause.kind === "add-column" || clause.kind === "add-constraint") && own[0]?.key !== "ADD";
    return `${isInList ? "ADD " : ""}${printTokens(own)}`;
  });
}
