import { code, listed } from "../base/text.js";
import type { Handover } from "../replay/spelling.js";
import type { Column, Table } from "../schema/table.js";
import { NameSet, nameKey, sameName } from "../sql/names.js";
import { printTokens } from "../sql/print.js";
import { positionIn, rewriteClauses, touchesMoved } from "./clauses.js";
import { addClause, alterTable, isRequired, type Keys, keysOn, type Subject, spareName, writeLeg } from "./leg.js";
import { type Break, changesOf, type Leg, type Proposal, type Replacement, type Scene } from "./proposal.js";
import { findRelocation, type Hop, type Relocation } from "./relocation.js";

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
function replace({ steps, subject, moved }: Relocation, hops: readonly Hop[]): Replacement[] {
  return steps.map((step) => {
    const own = hops.filter(({ journey }) => journey.first.step === step);
    const clauses = rewriteClauses(step, moved, (clause) => {
      const hop = own.find(({ journey }) => changesOf(journey.first)[0]?.span.start === clause.start);
      return hop && addClause(hop, subject, positionIn(clause));
    });
    return {
      step,
      statements: touchesMoved(step, moved) ? alterTable(subject, clauses) : [printTokens(step.statement.tokens)],
      state: own.flatMap((hop) => track(hop)?.add ?? []),
    };
  });
}

/** The column that a hop reaches first. It needs a spare name if the old column keeps its own. */
function firstStop({ journey, from, to }: Hop, table: Table): Column {
  if (!sameName(from.name, to.name)) return to;
  const name = spareName(to.name, new NameSet([...table.columns, ...journey.table.columns].map(({ key }) => key)));
  return { ...to, name, key: nameKey(name) };
}

const describeStop = ({ from, to }: Hop): string =>
  `The column ends up as ${code(from.name)}, since a sync cannot take the new type under the name ${code(to.name)}.`;

/** `goals` have the columns to end with. One that stops at a spare name gets its own back in a second leg. */
function propose(relocation: Relocation, goals: readonly Hop[], differences: readonly string[]): Proposal[] {
  const { breaks, oldKeys, table, subject } = relocation;
  const trips = goals.map((goal) => ({ ...goal, via: firstStop(goal, table) }));
  const out = trips.map(({ journey, from, via }) => ({ journey, from, to: via }));
  const detours = trips.flatMap(({ journey, via, to }) => (via === to ? [] : { journey, from: via, to }));
  const back = detours.filter(({ journey }) => !journey.retiresName);
  if (![...out, ...back].every(track)) return [];

  const stops = trips.map(({ via, to }) => ({ from: to, to: via }));
  const halfway = withColumns(table, stops);
  const end = withColumns(halfway, back);
  const spares = back.map(({ from }) => from);
  const legs = [makeLeg(out, oldKeys, halfway, subject)];
  if (back.length > 0) legs.push(makeLeg(back, keysOn(halfway, spares), end, subject));
  const stopped = detours.filter(({ journey }) => journey.retiresName).map(describeStop);
  return [{ breaks, replacements: replace(relocation, out), legs, end, differences: [...differences, ...stopped] }];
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
