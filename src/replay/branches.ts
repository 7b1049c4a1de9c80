import { unique } from "../base/collections.js";
import type { Catalog } from "../schema/catalog.js";
import type { Block } from "../sql/ast.js";
import type { Connection, Variables } from "./connection.js";
import { either, UNKNOWN } from "./values.js";

/**
 * Runs alternatives of which the server takes one. Each starts from the same state. When several change the schema, no
 * one knows which did, so their tables become uncertain.
 */
export function runRivals(rivals: readonly (() => void)[], catalog: Catalog, connection: Connection): void {
  const before = connection.variables;
  const outcomes = rivals.map((rival) => {
    connection.variables = new Map(before);
    return { patch: catalog.tryOut(rival), variables: connection.variables };
  });
  connection.variables = merged(outcomes.map((outcome) => outcome.variables));
  const patches = outcomes.map((outcome) => outcome.patch).filter((patch) => patch.size > 0);
  for (const patch of patches) catalog.apply(patch);
  if (patches.length > 1) catalog.doubt(patches.flatMap((patch) => [...patch.keys()]));
}

function merged([first = new Map(), ...others]: Variables[]): Variables {
  for (const other of others) {
    for (const [name, value] of other) {
      const existing = first.get(name);
      if (existing !== value) first.set(name, either(existing ?? [], value));
    }
  }
  return first;
}

/** A loop's body is run once, so what it assigns must be unknown on entry: it may hold an earlier round's value. */
export function forgetAssignedIn(body: Block, variables: Variables): void {
  for (const name of unique(assignedIn(body))) if (variables.has(name)) variables.set(name, UNKNOWN);
}

function assignedIn(body: Block): string[] {
  return body.flatMap((item) => {
    if (item.kind === "branches") return item.branches.flatMap((branch) => assignedIn(branch.body));
    if ("body" in item) return assignedIn(item.body);
    const node = item.kind === "statement" ? item.statement.node : undefined;
    return node?.kind === "assign"
      ? node.assignments.map(({ scope, name }) => (scope === "user" ? `@${name}` : name))
      : [];
  });
}
