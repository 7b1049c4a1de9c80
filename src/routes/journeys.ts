import type { Step } from "../replay/step.js";
import { printColumn } from "../schema/output/print.js";
import { type Column, findColumn, type Table } from "../schema/table.js";
import { sameType } from "../schema/types.js";
import { NameSet, sameName } from "../sql/names.js";
import { type Break, changesOf, type Scene, stepsWith } from "./proposal.js";

/** What the change under review does to one column, in one clause or in several. */
export interface Journey {
  /** Where it starts. */
  first: Break;
  /** The table before the statement or call that holds that clause. */
  table: Table;
  from: Column;
  /** Every name that it has on the way, and the last one. */
  names: NameSet;
  lastName: string;
  /** A link cannot take the new type under the old name, even after a detour. */
  retiresName: boolean;
}

const isRetyped = (before: Column, after: Column): boolean =>
  !sameType(before.type, after.type) || before.charset !== after.charset || before.collation !== after.collation;

/** The column that a break renames or retypes. */
export function movedBy(broken: Break): { name: string; to: string } | undefined {
  const changes = changesOf(broken);
  const renamed = changes.find((change) => change.kind === "rename-column");
  const modified = changes.find((change) => change.kind === "modify-column");
  const retyped = modified?.before && isRetyped(modified.before, modified.after) ? modified : undefined;
  return renamed ?? (retyped && { name: retyped.name, to: retyped.after.name });
}

/** The column and its new name, where a break does nothing but rename it. */
export function onlyRenamedBy(broken: Break): { table: Table; column: Column; to: string } | undefined {
  const changes = changesOf(broken);
  const { table, before, to } = changes.find((change) => change.kind === "rename-column") ?? {};
  const after = changes.find((change) => change.kind === "modify-column")?.after;
  if (!table || !before || !to) return undefined;
  return !after || printColumn({ ...after, name: before.name }) === printColumn(before)
    ? { table, column: before, to }
    : undefined;
}

const tableBefore = (step: Step, scene: Scene): Table | undefined =>
  stepsWith(step, scene).flatMap(({ changes }) => changes)[0]?.table;

/** `breaks` are in order, and each moves a column of the same table. Undefined if one of the columns is not known. */
export function traceJourneys(breaks: readonly Break[], scene: Scene): Journey[] | undefined {
  const journeys: Journey[] = [];
  for (const broken of breaks) {
    const { name = "", to = "" } = movedBy(broken) ?? {};
    const retiresName = broken.ruling.retiresName === true;
    const begun = journeys.find(({ names }) => names.has(name));
    const table = tableBefore(broken.step, scene);
    const from = findColumn(table, name);
    if (begun) {
      if (sameName(begun.lastName, name)) begun.lastName = to;
      begun.names.add(to);
      begun.retiresName ||= retiresName;
    } else if (table && from)
      journeys.push({ first: broken, table, from, names: new NameSet([name, to]), lastName: to, retiresName });
    else return undefined;
  }
  return journeys;
}
