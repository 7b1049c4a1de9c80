import { checksForeignKeys } from "../replay/step.js";
import type { Change } from "../schema/change.js";
import { quoteIfNeeded } from "../sql/print.js";
import { isWellKnown } from "./obstacles.js";
import {
  type Break,
  changesOf,
  isReplaceable,
  nameFor,
  type Proposal,
  referencesTo,
  type Scene,
  stepsWith,
} from "./proposal.js";

/** The partitions whose rows a change removes: none for the whole table, and undefined if it removes no rows. */
function emptiedBy(change: Change | undefined): string[] | undefined {
  if (change?.kind === "truncate") return [];
  return change?.kind === "partition" && ["drop", "truncate"].includes(change.operation) ? change.names : undefined;
}

/** A DELETE removes the same rows, and the binlog shows each of them. `breaks` are all on one step. */
export function proposeDelete(breaks: [Break, ...Break[]], scene: Scene): Proposal[] {
  const [{ step }] = breaks;
  const { node } = step.statement;
  const [change] = changesOf(breaks[0]);
  const partitions = emptiedBy(change);
  const table = change?.table;
  if (!partitions || !table || (node.kind !== "truncate" && node.kind !== "alter-table")) return [];
  if (!isReplaceable(step) || stepsWith(step, scene).length > 1 || !isWellKnown(table)) return [];

  // Unlike the author's statement, a DELETE fires triggers and follows foreign keys.
  const isReferenced = referencesTo(table, scene).length > 0;
  if (table.triggers.some(({ verb }) => verb === "DELETE") || (isReferenced && checksForeignKeys(step.settings)))
    return [];

  const name = nameFor(node.table, step, scene);
  const list = partitions.map(quoteIfNeeded).join(", ");
  const statements = [`DELETE FROM ${name}${list && ` PARTITION (${list})`}`];
  if (change.kind === "partition" && change.operation === "drop")
    statements.push(`ALTER TABLE ${name} DROP PARTITION ${list}`);
  if (!list && table.columns.some(({ autoIncrement }) => autoIncrement))
    statements.push(`ALTER TABLE ${name} AUTO_INCREMENT = 1`);
  return [{ breaks, replacements: [{ step, statements, state: [] }], legs: [], end: undefined, differences: [] }];
}
