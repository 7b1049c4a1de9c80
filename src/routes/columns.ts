import { unique, uniqueBy } from "../base/collections.js";
import { code, listed } from "../base/text.js";
import type { Handover } from "../replay/spelling.js";
import type { Step } from "../replay/step.js";
import { type Column, findColumn, type Table } from "../schema/table.js";
import { NameSet, nameKey, sameName } from "../sql/names.js";
import { printTokens } from "../sql/print.js";
import { isSeparable, positionIn, rewriteClauses } from "./clauses.js";
import { type Journey, traceJourneys } from "./journeys.js";
import { addClause, alterTable, isRequired, type Keys, keysOn, type Subject, spareName, writeLeg } from "./leg.js";
import { convertsAlike, hasRoom, isMovable, isWellKnown, reliesOn } from "./obstacles.js";
import {
  type Break,
  changesOf,
  isReplaceable,
  type Leg,
  nameFor,
  type Proposal,
  type Replacement,
  type Scene,
  stepsWith,
} from "./proposal.js";

/** A journey's part in one leg. */
interface Hop extends Handover {
  journey: Journey;
}

/** The columns of one table that are renamed or retyped. */
interface Relocation {
  breaks: Break[];
  /** Every step of the statements and calls that hold the breaks. */
  steps: Step[];
  /** From each old column to what the change makes of it. */
  hops: Hop[];
  /** As the change leaves it. */
  table: Table;
  subject: Subject;
}

function isFeasible({ steps, hops, table }: Relocation, scene: Scene): boolean {
  const isOwn = ({ changes }: Step): boolean => changes.every((change) => sameName(change.table?.name, table.name));
  const others = scene.steps.filter((step) => !steps.includes(step));
  const canHop = ({ journey, from, to }: Hop): boolean =>
    isWellKnown(journey.table) &&
    isMovable(from, journey.table, scene) &&
    isMovable(to, table, scene) &&
    convertsAlike({ from, to }) &&
    !others.some((step) => step.id > journey.first.step.id && reliesOn(step, table, journey.names));
  return (
    steps.every((step) => isReplaceable(step) && isSeparable(step) && isOwn(step)) &&
    isWellKnown(table) &&
    // A trigger would fire in the backfill, and may name the columns.
    table.triggers.length === 0 &&
    hasRoom(
      table,
      hops.flatMap(({ from, to }) => (sameName(from.name, to.name) ? [from, to] : from)),
    ) &&
    hops.every(canHop)
  );
}

function findRelocation(breaks: [Break, ...Break[]], scene: Scene): Relocation | undefined {
  const [{ step }] = breaks;
  const { node } = step.statement;
  const journeys = traceJourneys(breaks, scene);
  if (!journeys || node.kind !== "alter-table") return undefined;
  const table = scene.schema.lookUp(step.qualify(node.table));
  const hops = journeys.flatMap((journey) => {
    const to = findColumn(table, journey.lastName);
    return to ? { journey, from: journey.from, to } : [];
  });
  const keepsCollation = journeys.every(
    (journey) => journey.table.charset === table.charset && journey.table.collation === table.collation,
  );
  const relocation = {
    breaks,
    steps: unique(breaks.flatMap((broken) => stepsWith(broken.step, scene))),
    hops,
    table,
    subject: { name: nameFor(node.table, step, scene), inherited: keepsCollation ? table : undefined },
  };
  return hops.length === journeys.length && isFeasible(relocation, scene) ? relocation : undefined;
}

/** The table with other columns in the place of some, and in their keys. */
function withColumns(table: Table, swaps: readonly Handover[]): Table {
  const successor = (name: string | undefined): Column | undefined =>
    swaps.find(({ from }) => sameName(from.name, name))?.to;
  return {
    ...table,
    columns: table.columns.map((column) => successor(column.name) ?? column),
    indexes: table.indexes.map((index) => ({
      ...index,
      parts: index.parts.map((part) => ({ ...part, column: successor(part.column)?.name ?? part.column })),
    })),
    foreignKeys: table.foreignKeys.map((key) => ({
      ...key,
      columns: key.columns.map((name) => successor(name)?.name ?? name),
    })),
  };
}

function oldKeys(hops: readonly Hop[]): Keys {
  const all = hops.map(({ journey, from }) => keysOn(journey.table, [from]));
  const byName = ({ name }: { name: string }): string => nameKey(name);
  return {
    indexes: uniqueBy(
      all.flatMap(({ indexes }) => indexes),
      byName,
    ),
    foreignKeys: uniqueBy(
      all.flatMap(({ foreignKeys }) => foreignKeys),
      byName,
    ),
  };
}

function track({ journey, from, to }: Hop): { add: string[]; release: string[] } | undefined {
  const { spelling } = journey.first.step;
  return spelling?.track ? spelling.track({ from, to }) : { add: [], release: [] };
}

function makeLeg(hops: readonly Hop[], old: Keys, end: Table, subject: Subject): Leg {
  const table = { ...end, columns: [...end.columns, ...hops.map(({ from }) => from)] };
  const tracked = hops.flatMap((hop) => track(hop) ?? []);
  return {
    moves: hops.map(({ journey, from, to }) => ({ from, to, table, written: journey.lastName })),
    statements: writeLeg(hops, old, end, subject),
    state: { add: tracked.flatMap(({ add }) => add), release: tracked.flatMap(({ release }) => release) },
  };
}

/** The author's statements, which now add the new columns and do all else as before. */
function replace({ steps, table, subject, hops: whole }: Relocation, hops: readonly Hop[]): Replacement[] {
  const keys = [
    oldKeys(whole),
    keysOn(
      table,
      whole.map(({ to }) => to),
    ),
  ];
  const moved = {
    columns: new NameSet(hops.flatMap(({ journey }) => [...journey.names])),
    keys: new NameSet(keys.flatMap(({ indexes, foreignKeys }) => [...indexes, ...foreignKeys].map(({ name }) => name))),
  };
  return steps.map((step) => {
    const own = hops.filter(({ journey }) => journey.first.step === step);
    const clauses = rewriteClauses(step, moved, (clause) => {
      const hop = own.find(({ journey }) => changesOf(journey.first)[0]?.span.start === clause.start);
      return hop && addClause(hop, subject, positionIn(clause));
    });
    return {
      step,
      statements: clauses ? alterTable(subject, clauses) : [printTokens(step.statement.tokens)],
      state: own.flatMap((hop) => track(hop)?.add ?? []),
    };
  });
}

/** `goals` are the columns to end with. One that keeps its name goes by way of a spare one, in two legs. */
function propose(relocation: Relocation, goals: readonly Hop[], differences: readonly string[]): Proposal[] {
  const { breaks, hops, table, subject } = relocation;
  const taken = new NameSet(
    [table, ...goals.map(({ journey }) => journey.table)].flatMap(({ columns }) => columns.map(({ name }) => name)),
  );
  const out = goals.map((goal) => {
    if (!sameName(goal.from.name, goal.to.name)) return goal;
    const name = spareName(goal.to.name, taken);
    return { ...goal, to: { ...goal.to, name, key: nameKey(name) } };
  });
  const detours = goals.flatMap((goal, index) =>
    out[index] === goal ? [] : { ...goal, from: (out[index] as Hop).to },
  );
  const back = detours.filter(({ journey }) => !journey.retiresName);
  if (![...out, ...back].every(track)) return [];

  const halfway = withColumns(
    table,
    hops.map(({ to }, index) => ({ from: to, to: (out[index] as Hop).to })),
  );
  const end = withColumns(halfway, back);
  const first = makeLeg(out, oldKeys(out), halfway, subject);
  const legs = [
    { statements: { ...first.statements, add: [] }, state: { ...first.state, add: [] }, moves: first.moves },
  ];
  const second =
    back.length > 0
      ? [
          makeLeg(
            back,
            keysOn(
              halfway,
              back.map(({ from }) => from),
            ),
            end,
            subject,
          ),
        ]
      : [];
  const renamed = detours
    .filter(({ journey }) => journey.retiresName)
    .map(
      ({ from, to }) =>
        `The column ends up as ${code(from.name)}, since a sync cannot take the new type under the name ${code(to.name)}.`,
    );
  return [
    {
      breaks,
      replacements: replace(relocation, out),
      legs: [...legs, ...second],
      end,
      differences: [...differences, ...renamed],
    },
  ];
}

/** Ways to rename or retype columns of one table by adding new ones, best first. */
export function proposeColumns(breaks: [Break, ...Break[]], scene: Scene): Proposal[] {
  const relocation = findRelocation(breaks, scene);
  if (!relocation) return [];
  const { hops } = relocation;
  const required = hops.filter(({ to }) => isRequired(to)).map(({ to }) => code(to.name));
  const lenient = hops.map((hop) => (isRequired(hop.to) ? { ...hop, to: { ...hop.to, nullable: true } } : hop));
  const difference = `${listed(required)} will allow NULL, since a sync cannot take a new field that is required.`;
  return [...propose(relocation, hops, []), ...(required.length > 0 ? propose(relocation, lenient, [difference]) : [])];
}
