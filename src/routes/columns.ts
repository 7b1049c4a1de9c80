import { code, listed } from "../base/text.js";
import type { Column, Table } from "../schema/table.js";
import { NameMap, NameSet, nameKey, sameName } from "../sql/names.js";
import { printTokens } from "../sql/print.js";
import { hasModifiers, positionIn, rewriteClauses, touchesMoved } from "./clauses.js";
import {
  addClause,
  alterStatements,
  isRequired,
  type Keys,
  keysOn,
  type MovingTable,
  optional,
  spareName,
  writeLeg,
} from "./leg.js";
import { type Break, changesOf, type Leg, type Proposal, type Replacement, type Scene } from "./proposal.js";
import { findRelocation, type Hop, type Relocation } from "./relocation.js";

/** The table with other columns in the place of some, and in their keys. */
function withColumns(table: Table, successors: NameMap<Column>): Table {
  const successor = (name = ""): Column | undefined => successors.get(name);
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

const recordOf = ({ journey, from, to }: Hop): { add: string[]; release: string[] } | undefined =>
  journey.first.step.spelling?.record?.({ from, to });

const keepsRecordTrue = (hop: Hop): boolean =>
  !hop.journey.first.step.spelling?.recordsModels || recordOf(hop) !== undefined;

function makeLeg(hops: readonly Hop[], old: Keys, end: Table, subject: MovingTable): Leg {
  const table = { ...end, columns: [...end.columns, ...hops.map(({ from }) => from)] };
  const records = hops.flatMap((hop) => recordOf(hop) ?? []);
  return {
    moves: hops.map(({ journey, from, to }) => ({ from, to, table, written: journey.lastName })),
    statements: writeLeg(hops, old, end, subject),
    state: { add: records.flatMap(({ add }) => add), release: records.flatMap(({ release }) => release) },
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
      statements: touchesMoved(step, moved) ? alterStatements(subject, clauses) : [printTokens(step.statement.tokens)],
      state: own.flatMap((hop) => recordOf(hop)?.add ?? []),
    };
  });
}

/** The column that a hop reaches first. It needs a spare name if the old column keeps its own. */
function firstStop({ journey, from, to }: Hop, table: Table): Column {
  if (!sameName(from.name, to.name)) return to;
  const name = spareName(to.name, new NameSet([...table.columns, ...journey.table.columns].map(({ key }) => key)));
  return { ...to, name, key: nameKey(name) };
}

/** Where a column is to end, and the column that takes its values first. */
interface Goal extends Hop {
  stop: Column;
}

const describeEarlyEnd = ({ stop, to }: Goal): string =>
  `The column ends up as ${code(stop.name)}, since a sync cannot take the new type under the name ${code(to.name)}.`;

const WITHOUT_MODIFIERS = "`ALGORITHM` and `LOCK` are left out, since the server refuses one that does not fit a step.";

/** A column that stops at a spare name gets its own back in a second leg, unless a sync forbids that. */
function propose(relocation: Relocation, hops: readonly Hop[], differences: readonly string[]): Proposal[] {
  const { breaks, oldKeys, table, subject, steps } = relocation;
  const goals = hops.map((hop): Goal => ({ ...hop, stop: firstStop(hop, table) }));
  const atSpareName = goals.filter(({ stop, to }) => stop !== to);
  const out = goals.map((goal): Hop => ({ ...goal, to: goal.stop }));
  const back = atSpareName
    .filter(({ journey }) => !journey.retiresName)
    .map((goal): Hop => ({ ...goal, from: goal.stop }));
  if (![...out, ...back].every(keepsRecordTrue)) return [];

  const halfway = withColumns(table, new NameMap(goals.map(({ to, stop }) => [to.name, stop])));
  const end = withColumns(halfway, new NameMap(back.map(({ from, to }) => [from.name, to])));
  const spares = back.map(({ from }) => from);
  const legs = [makeLeg(out, oldKeys, halfway, subject)];
  if (back.length > 0) legs.push(makeLeg(back, keysOn(halfway, spares), end, subject));
  const remarks = [
    ...differences,
    ...atSpareName.filter(({ journey }) => journey.retiresName).map(describeEarlyEnd),
    ...(steps.some(hasModifiers) ? [WITHOUT_MODIFIERS] : []),
  ];
  return [{ breaks, replacements: replace(relocation, out), legs, end, differences: remarks }];
}

/** Ways to rename or retype columns of one table by adding new ones, best first. */
export function proposeColumns(breaks: [Break, ...Break[]], scene: Scene): Proposal[] {
  const relocation = findRelocation(breaks, scene);
  if (!relocation) return [];
  const { hops } = relocation;
  const required = hops.filter(({ to }) => isRequired(to)).map(({ to }) => code(to.name));
  const lenient = hops.map((hop) => ({ ...hop, to: optional(hop.to) }));
  const difference = `${listed(required)} will allow NULL, since a sync cannot take a new field that is required.`;
  return [...propose(relocation, hops, []), ...(required.length > 0 ? propose(relocation, lenient, [difference]) : [])];
}
