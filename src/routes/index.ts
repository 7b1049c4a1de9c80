import { groupBy } from "../base/collections.js";
import { LIMITS } from "../base/limits.js";
import type { Snippet } from "../replay/spelling.js";
import type { SafeStep } from "../report/report.js";
import { tableKey } from "../schema/identity.js";
import { holdsSecret, maskPasswords } from "../sql/redact.js";
import { proposeColumns } from "./columns.js";
import { movedBy, onlyRenamedBy } from "./journeys.js";
import { printDelete, printMigration, printMoves } from "./print.js";
import { type Break, changesOf, type Proposal, type Scene } from "./proposal.js";
import { type Examiner, prove } from "./prove.js";
import { proposeDelete } from "./rows.js";

type Group = [Break, ...Break[]];

/** Whether a proposal's text would reach the server as it is meant. */
function isPrintable({ replacements, legs }: Proposal): boolean {
  const statements = [
    ...replacements.flatMap((replacement) => replacement.statements),
    ...legs.flatMap((leg) => Object.values(leg.statements).flat()),
  ];
  return replacements.every(({ step: { statement, spelling }, statements: own, state }) => {
    const written = statement.source.slice(statement);
    const texts = Object.values(printMigration(statements, state, spelling));
    const isMasked = holdsSecret(written) || texts.some((text) => maskPasswords(text) !== text);
    const needsEscapes = statement.takesNoEscapes && statements.some((sql) => sql.includes("\\"));
    const isCrowded = statement.isOneQuery && own.length > 1 && !spelling?.migration;
    return !isMasked && !needsEscapes && !isCrowded;
  });
}

/** The steps that reach what each break's author wants, and that break nothing. A break without proven ones gets none. */
export async function findRoutes(
  breaks: readonly Break[],
  scene: Scene,
  examiner: Examiner,
): Promise<Map<Break, SafeStep[]>> {
  const byTable = groupBy(breaks.filter(movedBy), (broken) =>
    tableKey(changesOf(broken)[0]?.table ?? { database: undefined, name: "" }),
  );
  const byStep = groupBy(
    breaks.filter((broken) => !movedBy(broken)),
    ({ step }) => step,
  );
  const choices = [
    ...[...byTable.values()].slice(0, LIMITS.routedTables).map((group) => proposeColumns(group as Group, scene)),
    ...[...byStep.values()].slice(0, LIMITS.routedTables).map((group) => proposeDelete(group as Group, scene)),
  ].map((proposals) => proposals.filter(isPrintable));
  const route = await prove(choices, scene, examiner);
  if (!route) return new Map();
  const moves = printMoves(route, scene);
  return new Map(
    route.proposals.flatMap((proposal) => {
      const steps = proposal.legs.length > 0 ? moves : printDelete(proposal, scene);
      return proposal.breaks.map((broken) => [broken, steps]);
    }),
  );
}

const IDENTIFIER = /^[a-z_]\w*$/i;

/** The cheapest route: the model gets the new name, and the column keeps its own. */
export function keepColumn(broken: Break): Snippet | undefined {
  const { column, to = "" } = onlyRenamedBy(broken) ?? {};
  const isSayable = column && IDENTIFIER.test(column.name) && IDENTIFIER.test(to);
  return isSayable ? broken.step.spelling?.keepColumn?.(column, to) : undefined;
}
