import { Source } from "../../base/source.js";
import type { Node } from "../../sql/ast.js";
import { NameMap } from "../../sql/names.js";
import { readStatements } from "../../sql/reader.js";
import type { Inspector } from "./inspector.js";

/** One of the ways of a fork. */
export interface Way {
  fork: object;
  index: number;
}

/** The conditions that lead to what is being sent, and are not known. */
export interface Conditions {
  readonly isConditional: boolean;
  readonly ways: readonly Way[];
  perhaps(work: () => undefined): unknown;
}

const cannotBothRun = (some: readonly Way[], others: readonly Way[]): boolean =>
  some.some(({ fork, index }) => others.some((other) => other.fork === fork && other.index !== index));

/** `void`: it would drop a table that is not there. `rival`: it is for the case that the table was there already. */
type Standing = "as it is" | "sure" | "void" | "rival";

const tablesOf = (node: Node): string[] =>
  ("table" in node
    ? [node.table]
    : node.kind === "drop-table"
      ? node.tables
      : node.kind === "rename-table"
        ? node.pairs.map(({ from }) => from)
        : []
  ).map(({ name }) => name);

const onlyAdds = (node: Node): boolean =>
  node.kind === "alter-table" && node.clauses.every(({ kind }) => kind === "add-column" || kind === "add-constraint");

/** A guard on a table that no migration made counts both ways, except that creating and dropping that table take it for "no". */
export class GuardedTables {
  private readonly created = new NameMap<readonly Way[]>();

  constructor(
    private readonly schema: Inspector,
    private readonly flow: Conditions,
  ) {}

  /** What becomes of a statement that runs only under a condition. */
  judge(sql: string): Standing {
    const [statement, another] = this.schema.hasOpenQuestions ? readStatements(new Source("", sql)) : [];
    if (!statement || another) return "as it is";
    const { node } = statement;
    if (node.kind === "drop-table" && node.tables.every((table) => this.schema.isMissing(table))) return "void";
    if (node.kind === "create-table" && this.schema.isMissing(node.table)) {
      this.created.set(node.table.name, [...this.flow.ways]);
      return "sure";
    }
    const [ways] = tablesOf(node).flatMap((name) => (this.created.has(name) ? [this.created.get(name) ?? []] : []));
    if (!ways) return "as it is";
    if (!cannotBothRun(this.flow.ways, ways)) return onlyAdds(node) ? "sure" : "as it is";
    return onlyAdds(node) ? "as it is" : "rival";
  }
}
