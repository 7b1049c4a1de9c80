import { unique, uniqueBy } from "../base/collections.js";
import type { Handover } from "../replay/spelling.js";
import type { Step } from "../replay/step.js";
import { findColumn, type Table } from "../schema/table.js";
import { NameSet, nameKey, sameName } from "../sql/names.js";
import { isSeparable, type MovedNames, touchesMoved } from "./clauses.js";
import { type Journey, traceJourneys } from "./journeys.js";
import { type Keys, keysOn, type MovingTable } from "./leg.js";
import { convertsAlike, hasRoom, isMovable, isWellKnown, reliesOn } from "./obstacles.js";
import { type Break, isReplaceable, nameFor, type Scene, stepsWith } from "./proposal.js";

/** A journey, or its part in one leg. */
export interface Hop extends Handover {
  journey: Journey;
}

/** The columns of one table that are renamed or retyped. */
export interface Relocation {
  breaks: Break[];
  /** The steps that a route replaces. */
  steps: Step[];
  /** From each old column to what the change makes of it. */
  hops: Hop[];
  oldKeys: Keys;
  moved: MovedNames;
  /** As the change leaves it. */
  table: Table;
  subject: MovingTable;
}

function findOldKeys(journeys: readonly Journey[]): Keys {
  const all = journeys.map(({ table, from }) => keysOn(table, [from]));
  const byName = ({ name }: { name: string }): string => nameKey(name);
  const [indexes, foreignKeys] = [all.flatMap((keys) => keys.indexes), all.flatMap((keys) => keys.foreignKeys)];
  return { indexes: uniqueBy(indexes, byName), foreignKeys: uniqueBy(foreignKeys, byName) };
}

function findMoved(hops: readonly Hop[], oldKeys: Keys, table: Table): MovedNames {
  const arriving = hops.map(({ to }) => to);
  const keys = [oldKeys, keysOn(table, arriving)].flatMap(({ indexes, foreignKeys }) => [...indexes, ...foreignKeys]);
  return {
    columns: new NameSet(hops.flatMap(({ journey }) => [...journey.names])),
    keys: new NameSet(keys.map(({ name }) => name)),
  };
}

const changesOnly = ({ changes }: Step, table: Table): boolean =>
  changes.every((change) => sameName(change.table?.name, table.name));

/** The steps of the statements and calls that hold the breaks, and of the later ones that go on with those columns. */
function findSteps(breaks: readonly Break[], moved: MovedNames, table: Table, scene: Scene): Step[] {
  const lastId = Math.max(...breaks.map(({ step }) => step.id));
  // Without such a step, a tool's own record of the models would miss what it does.
  const followers = scene.steps.filter(
    (step) =>
      step.id > lastId && !step.spelling?.recordsModels && changesOnly(step, table) && touchesMoved(step, moved),
  );
  return unique([...breaks.map(({ step }) => step), ...followers].flatMap((step) => stepsWith(step, scene)));
}

function isFeasible({ steps, hops, table }: Relocation, scene: Scene): boolean {
  const others = scene.steps.filter((step) => !steps.includes(step));
  const canHop = ({ journey, from, to }: Hop): boolean =>
    isWellKnown(journey.table) &&
    isMovable(from, journey.table, scene) &&
    isMovable(to, table, scene) &&
    convertsAlike({ from, to }) &&
    // Such code would find the new column empty.
    !scene.steps.some((step) => step.id >= journey.first.step.id && scene.beforeDataCode.has(step)) &&
    !others.some((step) => step.id > journey.first.step.id && reliesOn(step, table, journey.names));
  const extra = hops.flatMap(({ from, to }) => (sameName(from.name, to.name) ? [from, to] : from));
  return (
    steps.every((step) => isReplaceable(step) && isSeparable(step) && changesOnly(step, table)) &&
    isWellKnown(table) &&
    // Any other trigger would fire in the backfill, or may write one of the columns alone.
    table.triggers.every(({ verb }) => verb === "DELETE") &&
    hasRoom(table, extra) &&
    hops.every(canHop)
  );
}

/** `breaks` each move a column of the same table. Undefined where new columns cannot take over from those. */
export function findRelocation(breaks: [Break, ...Break[]], scene: Scene): Relocation | undefined {
  const [{ step }] = breaks;
  const { node } = step.statement;
  const journeys = traceJourneys(breaks, scene);
  if (!journeys || node.kind !== "alter-table") return undefined;
  const table = scene.schema.lookUp(step.qualify(node.table));
  const hops = journeys.flatMap((journey) => {
    const to = findColumn(table, journey.lastName);
    return to ? { journey, from: journey.from, to } : [];
  });
  if (hops.length < journeys.length) return undefined;

  const oldKeys = findOldKeys(journeys);
  const moved = findMoved(hops, oldKeys, table);
  const keepsCollation = journeys.every(
    (journey) => journey.table.charset === table.charset && journey.table.collation === table.collation,
  );
  const subject = { name: nameFor(node.table, step, scene), inherited: keepsCollation ? table : undefined };
  const relocation = { breaks, steps: findSteps(breaks, moved, table, scene), hops, oldKeys, moved, table, subject };
  return isFeasible(relocation, scene) ? relocation : undefined;
}
